"""Teaches a batch of cards from one photo, and lets the owner mend what was found."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from table_assistant.core.language import N_, _, ngettext
from table_assistant.core.reading import Point
from table_assistant.display import theme
from table_assistant.screens.screen import Tone
from table_assistant.vision.lesson import CardLesson, Lesson, Photo, Polygon
from table_assistant.wizard import batches
from table_assistant.wizard.aim import card_advice
from table_assistant.wizard.geometry import contains, flatten, middle, sides, surroundings, turned, within
from table_assistant.wizard.laid_cards import LaidCards
from table_assistant.wizard.page import Button, Notice, Outline, Page
from table_assistant.wizard.session import Session
from table_assistant.wizard.steps.base import CornerEditor, Step

THUMBNAIL_SIDE = 160


def card_tile(name: str) -> Button:
    return Button(
        name, batches.card_face(name), caption=batches.card_kind(name), company=batches.card_company(name)
    )


class CardsStep(Step):
    def __init__(self, session: Session, batch: str) -> None:
        super().__init__(session)
        self._title = batches.BATCH_TITLES.get(batch, N_("One card"))
        self._names = batches.batch_cards(batch, session.rules)
        self._loose = session.loose_cards
        self._in_view: list[Polygon] = []
        self._laid: LaidCards | None = None
        self._selected: int | None = None  # a place in the batch
        self._editor: CornerEditor | None = None
        self._window: tuple[Point, Point] | None = None
        if session.spare_cards and len(session.spare_cards[1]) >= len(self._names):
            # Several batches were laid out at once, a row each.
            self._laid = LaidCards(*session.spare_cards, self._names)
        self.wants_study = not self._laid

    def _find(self, photo: Photo) -> list[Polygon]:
        """The photo's cards, but for those that it has taught other batches."""
        taught = [
            middle(card.corners)
            for card in self.session.lesson.cards
            if card.photo is photo and card.corners and card.name not in self._names
        ]
        found = self._loose.find(photo.image)
        return [card for card in found if not any(contains(card, center) for center in taught)]

    def study(self, photo: Photo, now: float) -> None:
        self._in_view = self._find(photo)

    def page(self) -> Page:
        if not self._laid:
            return self._laying_page()
        return self._outline_page(self._laid, self._editor) if self._editor else self._review_page(self._laid)

    def _laying_page(self) -> Page:
        count = len(self._names)
        text = ngettext(
            "Lay this card on the bare table, upright as this screen shows it.",
            "Lay these {count} on the bare table in this order, left to right, upright and a finger apart.",
            count,
        )
        skip = Button("skip", _("Skip"), self.session.advance)
        return self.viewfinder(
            "cards",
            _(self._title),
            text.format(count=count),
            tiles=[card_tile(name) for name in self._names],
            outlines=[Outline(card, theme.GOOD) for card in self._in_view],
            buttons=[skip, self.back_button(), self.take_button(self._use)],
        )

    def _use(self, photo: Photo) -> None:
        self.session.show_progress(0)
        self._laid = LaidCards(photo, self._find(photo), self._names)
        self.wants_study = False

    def _review_page(self, laid: LaidCards) -> Page:
        outlines = [Outline(card, theme.QUIET) for card in laid.spare]
        outlines += [
            Outline(
                card,
                theme.GOLD if place == self._selected else theme.GOOD,
                batches.card_face(name),
                shows_top=True,
            )
            for place, (name, card) in enumerate(zip(laid.names, laid.cards, strict=False))
        ]
        if self._selected is not None:
            text = _("Tap another card to swap the two, or mend this one.")
        elif laid.missing:
            text = _("Tap a card that has no outline, or tap the name of one that you do not have.")
        else:
            text = _("Is each card upright above its name? Tap one to move, turn or outline it.")
        image, is_whole = laid.photo.image, bool(laid.cards) and not laid.missing
        return Page(
            "cards-found",
            _(self._title),
            text,
            image,
            surroundings(image, laid.cards, max(sides(laid.cards[0])) / 2) if is_whole else None,
            outlines,
            tiles=[self._tile(laid, place) for place in range(len(laid.names))],
            notice=self._verdict(laid),
            buttons=self._review_buttons(laid),
        )

    def _tile(self, laid: LaidCards, place: int) -> Button:
        tile = replace(card_tile(laid.names[place]), action=partial(self._select, laid, place))
        if place < len(laid.named):
            tile = replace(
                tile, picture=flatten(laid.photo.image, laid.cards[place], THUMBNAIL_SIDE, 0).image
            )
        return replace(tile, is_selected=place == self._selected)

    def _verdict(self, laid: LaidCards) -> Notice | None:
        found, wanted = len(laid.cards), len(laid.names)
        if found == wanted:
            return card_advice(laid.cards)
        text = _("Cards found: {found}. Wanted: {wanted}.").format(found=found, wanted=wanted)
        return Notice(text, Tone.BAD if laid.missing else Tone.WARN)

    def _review_buttons(self, laid: LaidCards) -> list[Button]:
        place = self._selected
        if place is None:
            retake = self.retake_button(self._forget, is_main=laid.missing or not laid.names)
            if laid.missing or not laid.names:
                return [self.back_button(), retake]
            return [self.back_button(), retake, self.next_button(partial(self._accept, laid))]
        buttons = []
        if place < len(laid.cards):
            buttons += [
                Button("turn", _("Turn"), partial(laid.reshape, place, turned(laid.cards[place]))),
                Button("outline", _("Mend the outline"), partial(self._edit, laid, place)),
                Button("not-a-card", _("Not a card"), partial(self._drop, laid.drop_card, place)),
            ]
        if place < len(laid.names):
            buttons.append(
                Button("leave-out", _("I do not have it"), partial(self._drop, laid.drop_name, place))
            )
            if laid.names[place].partition("/")[0] in batches.VALUES:
                buttons.append(Button("value", _("Another value"), partial(laid.revalue, place)))
        elif laid.names and laid.names[-1].partition("/")[0] in batches.VALUES:
            buttons.append(Button("name", _("Teach this too"), partial(self._name_too, laid, place)))
        return [*buttons, Button("done", _("Done"), partial(self._select, laid, place), is_main=True)]

    def _outline_page(self, laid: LaidCards, editor: CornerEditor) -> Page:
        return Page(
            "cards-outline",
            _(self._title),
            _("Drag each corner to where two edges of the card would meet. The thick edge is its top."),
            editor.photo,
            self._window,
            [Outline(editor.corners, has_handles=True, shows_top=True)],
            editor.magnified,
            buttons=[Button("done", _("Done"), partial(self._finish_edit, laid, editor), is_main=True)],
        )

    def _forget(self) -> None:
        self._laid, self._in_view = None, []
        self.wants_study = True

    def _select(self, laid: LaidCards, place: int) -> None:
        if self._selected is None:
            self._selected = place
        else:
            laid.swap(self._selected, place)
            self._selected = None

    def _drop(self, drop: Callable[[int], None], place: int) -> None:
        drop(place)
        self._selected = None

    def _name_too(self, laid: LaidCards, place: int) -> None:
        self._selected = laid.name_too(place)

    def _edit(self, laid: LaidCards, place: int) -> None:
        card, image = laid.cards[place], laid.photo.image
        self._selected, self._editor = place, CornerEditor(image, card)
        self._window = surroundings(image, [card], 0.6 * max(sides(card)))

    def _finish_edit(self, laid: LaidCards, editor: CornerEditor) -> None:
        if self._selected is not None:
            laid.reshape(self._selected, editor.corners)
        self._selected = self._editor = None

    def touch(self, point: Point, finger: float) -> None:
        if self._editor:
            self._editor.touch(point, finger)
        elif laid := self._laid:
            place = next((n for n, card in enumerate(laid.cards) if contains(card, point)), None)
            if place is not None:
                self._select(laid, place)
            elif self._selected is not None:
                self._selected = None
            elif laid.missing and within(laid.photo.image, point) == point:
                self._edit(laid, laid.add_at(point))

    def drag(self, point: Point) -> None:
        if self._editor:
            self._editor.drag(point)

    def lift(self) -> None:
        if self._editor:
            self._editor.lift()

    def _accept(self, laid: LaidCards) -> None:
        session = self.session
        cards = tuple(CardLesson(name, laid.photo, corners) for name, corners in laid.named)
        session.teach(Lesson(cards=cards))  # refuses blurred cards, and two that are alike
        kept = (card for card in session.lesson.cards if card.name not in laid.names)
        session.lesson = replace(session.lesson, cards=(*kept, *cards))
        session.spare_cards = laid.photo, laid.spare
        session.advance()
