"""Teaches a batch of cards from one photo, and lets the owner mend what was found."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

from table_assistant.core.geometry import Polygon, contains, sides, surroundings, turned, within
from table_assistant.core.inputs import Finger, Touch
from table_assistant.core.language import N_, _, ngettext
from table_assistant.core.reading import Point
from table_assistant.core.teaching import LessonWarning
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.screen import Notice, Outline, PhotoKind, PhotoView, Row, Screen, Tile, Tone
from table_assistant.screens.teaching.aim import card_advice
from table_assistant.screens.teaching.batches import (
    BATCH_TITLES,
    VALUES,
    LaidCards,
    batch_cards,
    card_face,
    card_row,
)
from table_assistant.screens.teaching.page import (
    NO_ROW,
    LivePage,
    OutlinePage,
    StepPage,
    step_screen,
    warn_or_go_on,
)
from table_assistant.screens.teaching.session import TeachingSession


class CardsPage(LivePage):
    """Asks for a batch of cards to be laid out, and takes their photo."""

    def begin(self) -> None:
        batch = self.session.step_name.removeprefix("cards:")
        self._heading = _(BATCH_TITLES.get(batch, N_("One card")))
        self._names = batch_cards(batch, self.session.rules)
        self._in_view: list[Polygon] = []

    def study(self, now: float) -> None:
        self._in_view = self.teacher.find_cards(PhotoKind.LIVE, self._names)

    def describe(self) -> Screen:
        title = ngettext(
            "Lay this card on the bare table, upright as this screen shows it.",
            "Lay these {count} on the bare table in this order, left to right, upright and a finger apart.",
            len(self._names),
        )
        outlines = tuple(Outline(card, Tone.GOOD) for card in self._in_view if self.is_studied)
        view = PhotoView(PhotoKind.LIVE, outlines, legend=tuple(map(card_row, self._names)))
        return step_screen("cards", self._heading, title.format(count=len(self._names)), view)

    def items(self) -> list[Item]:
        return [*super().items(), Item(Row("skip", _("Skip")), self.session.advance)]

    def touch(self, touch: Touch) -> None:
        """Takes the photo at a tap, and outlines the card there if none was found."""
        if touch.finger is Finger.DOWN and self.session.source.has_photo:
            self.teacher.take_photo()
            self.use_photo(touch.point)

    def use_photo(self, tapped: Point | None = None) -> None:
        def review(cards: list[Polygon]) -> None:
            page = ReviewPage(self.session, self._heading, LaidCards(cards, self._names))
            self.session.stack.open(page)
            if tapped and not any(contains(card, tapped) for card in cards):
                page.outline_at(tapped)

        self.session.wait_for(partial(self.teacher.find_cards, PhotoKind.TAKEN, self._names), review)


class ReviewPage(StepPage):
    """Shows the cards that were found, each above the name that it will be given, for mending."""

    def __init__(self, session: TeachingSession, heading: str, laid: LaidCards) -> None:
        super().__init__(session)
        self._heading, self._laid, self._size = heading, laid, self.teacher.size(PhotoKind.TAKEN)
        # What is selected, by its place in each list. While a card is missing, the two do not go together.
        self._card: int | None = None
        self._name: int | None = None
        self._name_by_colour()

    @property
    def _has_selection(self) -> bool:
        return self._card is not None or self._name is not None

    def describe(self) -> Screen:
        laid = self._laid
        labels = {card: card_face(name) for name, card in laid.named.items()}
        outlines = []
        for place, card in enumerate(laid.cards):
            tone = Tone.GOOD if place < laid.found and place < len(laid.names) else Tone.QUIET
            tone = Tone.PLAIN if place == self._card else tone
            outlines.append(Outline(card, tone, labels.get(card, ""), shows_top=card in labels))
        if laid.missing and self._has_selection:
            title = _("What is wrong with this one?")
        elif laid.missing:
            title = _("Tap a card that has no outline, or tap the name of one that you do not have.")
        elif self._has_selection:
            title = _("Tap another card to swap the two, or mend this one.")
        else:
            title = _("Is each card upright above its name? Tap one to move, turn or outline it.")
        reach = 1 if laid.spare else 0.5  # in cards; beside spare ones, another may have been missed
        window = surroundings(self._size, laid.cards, reach * max(sides(laid.cards[0]))) if labels else None
        view = PhotoView(PhotoKind.TAKEN, tuple(outlines), window)
        return step_screen("cards-found", self._heading, title, view, self._verdict())

    def _verdict(self) -> Notice | None:
        laid = self._laid
        if self._has_selection:
            return None
        if laid.missing:
            text = _("Cards found: {found}. Wanted: {wanted}.")
            return Notice(text.format(found=laid.found, wanted=len(laid.names)), Tone.BAD)
        return (
            Notice(_("More cards lie here. Are the green ones those asked for?"))
            if laid.spare
            else card_advice(laid.cards)
        )

    def items(self) -> list[Item]:
        laid, items = self._laid, []
        for place, name in enumerate(laid.names):
            tile = Tile(is_selected=place == self._name, thumbnail=laid.named.get(name, ()))
            items.append(Item(replace(card_row(name), tile=tile), partial(self._select, place, is_name=True)))
        if laid.spare and not self._has_selection:
            items.append(Item(Row("others", _("Other cards")), partial(self._change, laid.pass_on)))
        return [*items, *self._card_repairs(), *self._name_repairs()]

    def _card_repairs(self) -> list[Item]:
        laid, place = self._laid, self._card
        if place is None:
            return []
        items = [
            Item(Row("turn", _("Turn")), partial(laid.reshape, place, turned(laid.cards[place]))),
            Item(Row("outline", _("Mend the outline")), partial(self._mend_outline, place)),
            Item(Row("not-a-card", _("Not a card")), partial(self._change, partial(laid.cards.pop, place))),
        ]
        if laid.named and self._name is None and laid.names[-1].kind in VALUES:
            name_too = partial(self._change, partial(laid.name_too, place))
            items.append(Item(Row("name", _("Teach this too")), name_too))
        return items

    def _name_repairs(self) -> list[Item]:
        laid, place = self._laid, self._name
        if place is None:
            return []
        leave_out = partial(self._change, partial(laid.names.pop, place))
        items = [Item(Row("leave-out", _("I do not have it")), leave_out)]
        if laid.names[place].kind in VALUES:
            items.append(Item(Row("value", _("Another value")), partial(laid.revalue, place)))
        return items

    def back(self) -> Action:
        return self.main() if self._has_selection else Action(_("Take again"), self.close)

    def main(self) -> Action:
        laid = self._laid
        if self._has_selection:
            return Action(_("Done"), self._deselect)
        if not laid.names:
            return Action(_("Skip"), self.session.advance)
        if laid.missing:
            search = partial(self.teacher.missed_cards, laid.cards, laid.names)
            return Action(_("Look again"), partial(self.session.wait_for, search, self._propose))
        check = partial(self.teacher.card_warnings, laid.named)
        return Action(_("Next"), partial(self.session.wait_for, check, self._checked))

    def touch(self, touch: Touch) -> None:
        if touch.finger is not Finger.DOWN:
            return
        place = next((n for n, card in enumerate(self._laid.cards) if contains(card, touch.point)), None)
        if place is None:
            self.outline_at(touch.point)
        else:
            self._select(place, is_name=False)

    def outline_at(self, point: Point) -> None:
        """Adds the card that lies there. Where none clearly does, the owner is shown the outline first."""

        def found(answer: tuple[Polygon, bool]) -> None:
            card, is_clear = answer
            if is_clear:
                self._add(card)
            else:
                self._propose([card])

        self._deselect()
        if within(self._size, point) == point:
            self.session.wait_for(partial(self.teacher.card_at, point, self._laid.cards), found)

    def _propose(self, cards: Sequence[Polygon]) -> None:
        if cards:
            title = _("Is this a card? Drag its corners to fit, or go back.")
            self.session.stack.open(CardOutlinePage(self.session, self._heading, title, cards, self._add))
        else:
            self.session.stack.tell(_("No other card shows. Lay them on plain paper, and take it again."))

    def _add(self, card: Polygon) -> None:
        self._change(partial(self._laid.add, card))

    def _mend_outline(self, place: int) -> None:
        self._deselect()
        title = _("Drag each corner to where two edges of the card would meet. The thick edge is its top.")
        cards, reshape = [self._laid.cards[place]], partial(self._laid.reshape, place)
        self.session.stack.open(CardOutlinePage(self.session, self._heading, title, cards, reshape))

    def _select(self, place: int, *, is_name: bool) -> None:
        """Selects a card or a name. Selecting a second card swaps the two."""
        laid = self._laid
        if not laid.named:
            self._card, self._name = (None, place) if is_name else (place, None)
        elif self._card is None:
            self._card, self._name = place, place if place < len(laid.names) else None
        else:
            laid.swap(self._card, place)
            self._deselect()

    def _deselect(self) -> None:
        self._card, self._name, self.cursor = None, None, NO_ROW

    def _change(self, change: Callable[[], object]) -> None:
        """Applies a change to the cards or the names, and clears the selection."""
        change()
        self._card = self._name = None
        self._name_by_colour()
        if self.cursor >= len(self.items()) or self.cursor < len(self._laid.names):
            self.cursor = NO_ROW

    def _name_by_colour(self) -> None:
        if self._laid.named:
            self._laid.names = self.teacher.by_colour(self._laid.named)

    def _checked(self, warnings: Sequence[LessonWarning]) -> None:
        warn_or_go_on(self.session, warnings, self._accept)

    def _accept(self) -> None:
        self.teacher.add_cards(self._laid.named)
        if self._laid.spare:  # the next batch is likely to be in the same photo
            self.session.source.turn(-1)
        self.session.advance()


class CardOutlinePage(OutlinePage):
    """Shows one card's outline to mend or accept. With several, the owner may ask for the next."""

    photo = PhotoKind.TAKEN

    def __init__(
        self,
        session: TeachingSession,
        heading: str,
        title: str,
        cards: Sequence[Polygon],
        accept: Callable[[Polygon], object],
    ) -> None:
        super().__init__(session)
        self._heading, self._title, self._accept = heading, title, accept
        self._has_others, self._cards = len(cards) > 1, cycle(cards)
        self._show_next()

    def _show_next(self) -> None:
        self.corners = next(self._cards)
        size = self.teacher.size(self.photo)
        self._window = surroundings(size, [self.corners], 0.6 * max(sides(self.corners)))

    def describe(self) -> Screen:
        view = replace(self.view(), window=self._window)
        return step_screen("cards-outline", self._heading, self._title, view)

    def items(self) -> list[Item]:
        return [Item(Row("elsewhere", _("Another place")), self._show_next)] * self._has_others

    def back(self) -> Action:
        return Action(_("Back"), self.close)

    def main(self) -> Action:
        return Action(_("Done"), self._done)

    def _done(self) -> None:
        self.close()
        self._accept(self.corners)
