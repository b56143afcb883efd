"""Teaches a batch of cards from one photo, and lets the owner mend what was found."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from table_assistant.core.geometry import Polygon, contains, sides, surroundings, turned, within
from table_assistant.core.inputs import Finger, Touch
from table_assistant.core.language import N_, _, ngettext
from table_assistant.core.teaching import Doubt
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.screen import Notice, Outline, PhotoKind, PhotoView, Row, Screen, Tile, Tone
from table_assistant.screens.teaching.aim import card_advice
from table_assistant.screens.teaching.batches import (
    BASE_BATCHES,
    BATCH_TITLES,
    VALUES,
    batch_cards,
    card_face,
    card_row,
)
from table_assistant.screens.teaching.doubts import unless_doubted
from table_assistant.screens.teaching.laid_cards import LaidCards
from table_assistant.screens.teaching.page import NO_ROW, LivePage, OutlinePage, StepPage, step_screen
from table_assistant.screens.teaching.session import TeachingSession


class LayPage(LivePage):
    """All the base cards in one photo. The steps after it go through them a row at a time."""

    def begin(self) -> None:
        self._rows = {batch: batch_cards(batch, self.session.rules) for batch in BASE_BATCHES}
        self._names = [name for row in self._rows.values() for name in row]
        self._in_view: list[Polygon] = []

    def study(self, now: float) -> None:
        self._in_view = self.teacher.find_cards(PhotoKind.LIVE, self._names)

    def describe(self) -> Screen:
        title = _("Lay these on the bare table, one row under another, upright and a finger apart.")
        orders = [_("in any order")] * 2 + [" ".join(map(card_face, self._rows["forecasts"]))]
        legend = (
            Row(batch, _(BATCH_TITLES[batch]), order) for batch, order in zip(self._rows, orders, strict=True)
        )
        outlines = tuple(Outline(card, Tone.GOOD) for card in self._in_view)
        return step_screen(
            "lay", _("The base cards"), title, PhotoView(PhotoKind.LIVE, outlines, legend=tuple(legend))
        )

    def items(self) -> list[Item]:
        return [*super().items(), Item(Row("rows", _("A row at a time")), self.session.advance)]

    def use_photo(self) -> None:
        self.session.wait_for(partial(self.teacher.find_cards, PhotoKind.TAKEN, self._names), self._found)

    def _found(self, cards: list[Polygon]) -> None:
        if len(cards) == len(self._names):
            self.session.spare_cards = cards
            self.session.advance()
        else:
            text = _("Cards found: {found}. Wanted: {wanted}.")
            self.session.stack.tell(text.format(found=len(cards), wanted=len(self._names)), Tone.BAD)


class CardsPage(LivePage):
    def begin(self) -> None:
        batch = self.session.step_name.removeprefix("cards:")
        self._heading = _(BATCH_TITLES.get(batch, N_("One card")))
        self._names = batch_cards(batch, self.session.rules)
        self._in_view: list[Polygon] = []
        spare = self.session.spare_cards
        if spare and len(spare) >= len(self._names):  # several batches were laid out at once, a row each
            self._review(spare)

    def study(self, now: float) -> None:
        self._in_view = self.teacher.find_cards(PhotoKind.LIVE, self._names)

    def describe(self) -> Screen:
        title = ngettext(
            "Lay this card on the bare table, upright as this screen shows it.",
            "Lay these {count} on the bare table in this order, left to right, upright and a finger apart.",
            len(self._names),
        )
        outlines = tuple(Outline(card, Tone.GOOD) for card in self._in_view)
        view = PhotoView(PhotoKind.LIVE, outlines, legend=tuple(map(card_row, self._names)))
        return step_screen("cards", self._heading, title.format(count=len(self._names)), view)

    def items(self) -> list[Item]:
        return [*super().items(), Item(Row("skip", _("Skip")), self.session.advance)]

    def use_photo(self) -> None:
        self.session.spare_cards = []  # they were in the photo before
        self.session.wait_for(partial(self.teacher.find_cards, PhotoKind.TAKEN, self._names), self._review)

    def _review(self, cards: list[Polygon]) -> None:
        self._in_view = []
        laid = LaidCards(
            self.teacher.size(PhotoKind.TAKEN), self.teacher.by_colour(cards, self._names), self._names
        )
        self.session.stack.open(ReviewPage(self.session, self._heading, laid))


class ReviewPage(StepPage):
    """The cards that were found, each above the name that it will be given."""

    def __init__(self, session: TeachingSession, heading: str, laid: LaidCards) -> None:
        super().__init__(session)
        self._heading, self._laid = heading, laid
        self._selected: int | None = None  # a place in the batch

    def describe(self) -> Screen:
        laid = self._laid
        outlines = [Outline(card, Tone.QUIET) for card in laid.spare]
        outlines += [
            Outline(
                card, Tone.PLAIN if place == self._selected else Tone.GOOD, card_face(name), shows_top=True
            )
            for place, (name, card) in enumerate(laid.named.items())
        ]
        if self._selected is not None:
            title = _("Tap another card to swap the two, or mend this one.")
        elif laid.missing:
            title = _("Tap a card that has no outline, or tap the name of one that you do not have.")
        else:
            title = _("Is each card upright above its name? Tap one to move, turn or outline it.")
        is_whole = laid.cards and not laid.missing
        window = surroundings(laid.size, laid.cards, max(sides(laid.cards[0])) / 2) if is_whole else None
        view = PhotoView(PhotoKind.TAKEN, tuple(outlines), window)
        return step_screen("cards-found", self._heading, title, view, self._verdict())

    def _verdict(self) -> Notice | None:
        found, wanted = len(self._laid.cards), len(self._laid.names)
        if found == wanted:
            return card_advice(self._laid.cards)
        text = _("Cards found: {found}. Wanted: {wanted}.").format(found=found, wanted=wanted)
        return Notice(text, Tone.BAD if self._laid.missing else Tone.WARN)

    def items(self) -> list[Item]:
        items = []
        for place, name in enumerate(self._laid.names):
            tile = Tile(is_selected=place == self._selected, thumbnail=self._laid.named.get(name, ()))
            items.append(Item(replace(card_row(name), tile=tile), partial(self._select, place)))
        return items if self._selected is None else [*items, *self._repairs(self._selected)]

    def _repairs(self, place: int) -> list[Item]:
        laid, items = self._laid, []
        if place < len(laid.cards):
            items += [
                Item(Row("turn", _("Turn")), partial(laid.reshape, place, turned(laid.cards[place]))),
                Item(Row("outline", _("Mend the outline")), partial(self._outline, place)),
                Item(Row("not-a-card", _("Not a card")), partial(self._drop, laid.cards.pop, place)),
            ]
        if place < len(laid.names):
            items.append(
                Item(Row("leave-out", _("I do not have it")), partial(self._drop, laid.names.pop, place))
            )
            if laid.names[place].kind in VALUES:
                items.append(Item(Row("value", _("Another value")), partial(laid.revalue, place)))
        elif laid.names and laid.names[-1].kind in VALUES:
            items.append(Item(Row("name", _("Teach this too")), partial(self._name_too, place)))
        return items

    def back(self) -> Action:
        return Action(_("Take again"), self.close) if self._selected is None else self.main()

    def main(self) -> Action:
        if self._selected is not None:
            return Action(_("Done"), partial(self._select, self._selected))
        if self._laid.missing or not self._laid.names:
            return Action(_("Take again"), self.close)
        check = partial(self.teacher.card_doubts, self._laid.named)
        return Action(_("Next"), lambda: self.session.wait_for(check, self._checked))

    def touch(self, touch: Touch) -> None:
        if touch.finger is not Finger.DOWN:
            return
        laid, point = self._laid, touch.point
        place = next((n for n, card in enumerate(laid.cards) if contains(card, point)), None)
        if place is not None:
            self._select(place)
        elif self._selected is not None:
            self._selected = None
        elif laid.missing and within(laid.size, point) == point:
            self._outline(laid.add_at(point))

    def _select(self, place: int) -> None:
        if self._selected is None:
            self._selected = place
        else:
            self._laid.swap(self._selected, place)
            self._selected, self.cursor = None, NO_ROW

    def _drop(self, drop: Callable[[int], object], place: int) -> None:
        drop(place)
        self._selected, self.cursor = None, NO_ROW

    def _name_too(self, place: int) -> None:
        self._selected = self._laid.name_too(place)

    def _outline(self, place: int) -> None:
        self._selected = None
        self.session.stack.open(CardOutlinePage(self.session, self._heading, self._laid, place))

    def _checked(self, doubts: Sequence[Doubt]) -> None:
        unless_doubted(self.session, doubts, self._accept)

    def _accept(self) -> None:
        self.teacher.add_cards(self._laid.named)
        self.session.spare_cards = self._laid.spare
        self.session.advance()


class CardOutlinePage(OutlinePage):
    photo = PhotoKind.TAKEN

    def __init__(self, session: TeachingSession, heading: str, laid: LaidCards, place: int) -> None:
        super().__init__(session)
        self._heading, self._laid, self._place, self.corners = heading, laid, place, laid.cards[place]
        self._window = surroundings(laid.size, [self.corners], 0.6 * max(sides(self.corners)))

    def describe(self) -> Screen:
        title = _("Drag each corner to where two edges of the card would meet. The thick edge is its top.")
        return step_screen("cards-outline", self._heading, title, replace(self.view(), window=self._window))

    def back(self) -> Action:
        return Action(_("Back"), self.close)

    def main(self) -> Action:
        return Action(_("Done"), self._accept)

    def _accept(self) -> None:
        self._laid.reshape(self._place, self.corners)
        self.close()
