"""The wizard's pages without a photo: welcome, resume, what else to teach, and which card."""

from dataclasses import replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.names import SIDES
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.screen import Notice, Picture, Row, Screen, Tile, Tiles, Tone
from table_assistant.screens.teaching.batches import BASE_BATCHES, BATCH_TITLES, batch_cards, card_row
from table_assistant.screens.teaching.board import SIDE_NAMES
from table_assistant.screens.teaching.doubts import unless_doubted
from table_assistant.screens.teaching.page import StepPage, step_screen
from table_assistant.screens.teaching.session import BASE_CARD_STEPS, BOARD_STEPS

CARDS_A_ROW, CARDS_A_PAGE = 6, 18
SECRETS = Notice(_("The next screens show the camera's picture. Put secret cards away."), Tone.QUIET)


class FirstPage(StepPage):
    def back(self) -> Action | None:
        return (
            super().back()
            if self.session.step_name in self.session.steps.names
            else Action(_("Leave"), self.session.leave)
        )


class WelcomePage(FirstPage):
    def describe(self) -> Screen:
        needs = (
            Row("board", _("The board"), _("empty at first")),
            Row("markers", _("The markers"), _("six for prices, one for the round")),
        )
        title = _("Show it the board, then the markers in three places. It takes the photos by itself.")
        return step_screen("welcome", _("Teach it your copy"), title, Tiles(len(needs), needs), SECRETS)

    def main(self) -> Action:
        return Action(_("Start"), self.session.start_afresh)


class ResumePage(FirstPage):
    def describe(self) -> Screen:
        lines = (_("The last lesson was left before it was saved as the profile."),)
        return Screen("resume", _("An unfinished lesson"), lines, Picture("setup"), notice=SECRETS)

    def items(self) -> list[Item]:
        options = (("carry-on", _("Carry on"), True), ("discard", _("Throw it away"), False))
        return [
            Item(Row(key, label), partial(self.session.resume, carry_on=on)) for key, label, on in options
        ]

    def main(self) -> Action:
        return Action(_("Carry on"), partial(self.session.resume, carry_on=True))


class TeachingMenu(FirstPage):
    def describe(self) -> Screen:
        board = self.draft.board
        return step_screen(
            "menu",
            _("Anything more to teach?"),
            _("A game needs only the board. Cards and bids are extras."),
            Tiles(3),
            Notice(_(SIDE_NAMES[board.side]), Tone.QUIET) if board else None,
        )

    def items(self) -> list[Item]:
        board, taught, rules = self.draft.board, set(self.draft.cards), self.session.rules
        base = [card for batch in BASE_BATCHES for card in batch_cards(batch, rules)]
        items = [self._tile("base", _("The base cards"), taught.issuperset(base), *BASE_CARD_STEPS)]
        items += [
            self._tile(batch, _(title), taught.intersection(batch_cards(batch, rules)), f"cards:{batch}")
            for batch, title in BATCH_TITLES.items()
            if batch not in BASE_BATCHES
        ]
        items.append(self._tile("one-card", _("One card"), False, "pick"))
        if board:
            has_bids = any(space.startswith("bid/") for space in board.spaces)
            items += [
                self._tile("bids", _("Bids and meeples"), has_bids, "bids", "pieces"),
                self._tile("tracks", _("Tracks and calendar"), board.spaces, "tracks"),
                self._tile("pieces", _("Pieces"), self.draft.has_pieces, "pieces"),
                self._tile("area", _("The card area"), board.card_area, "area"),
            ]
        items.append(self._tile("board", _("The board"), board, *BOARD_STEPS))
        items.append(Item(Row("afresh", _("Start afresh")), partial(self.session.start, ["welcome"])))
        if board:
            other = SIDES[1 - SIDES.index(board.side)]
            items.append(Item(Row("other-side", _(SIDE_NAMES[other])), partial(self._turn_to, other)))
        return items

    def main(self) -> Action:
        if self.teacher.has_saved and self.draft.is_saved:
            return Action(_("Done"), self.session.leave)
        return Action(_("Check and save"), partial(self.session.start, ["check"]))

    def _tile(self, key: str, label: str, taught: object, *steps: str) -> Item:
        return Item(Row(key, label, tile=Tile(is_ticked=bool(taught))), partial(self.session.start, steps))

    def _turn_to(self, side: str) -> None:
        """Saves the side in hand, then opens `side`, or begins to teach it."""

        def turn() -> bool:
            if not self.draft.is_saved:
                self.teacher.save()
            return self.draft.open_side(side)

        def go_on() -> None:
            self.session.wait_for(
                turn, lambda is_taught: self.session.start(() if is_taught else BOARD_STEPS)
            )

        if self.draft.is_saved:
            go_on()
        else:
            self.session.wait_for(
                self.teacher.learn, lambda doubts: unless_doubted(self.session, doubts, go_on)
            )


class PickPage(StepPage):
    _first = 0

    def begin(self) -> None:
        known = [card for batch in BATCH_TITLES for card in batch_cards(batch, self.session.rules)]
        self._cards = list(dict.fromkeys([*known, *self.draft.cards]))

    def describe(self) -> Screen:
        title = _("Its new photo replaces the old one. Every other card stays as it is.")
        return step_screen("pick", _("Which card?"), title, Tiles(CARDS_A_ROW))

    def items(self) -> list[Item]:
        taught = self.draft.cards
        return [
            Item(
                replace(card_row(card), tile=Tile(card in taught)),
                partial(self.session.start, [f"cards:{card}"]),
            )
            for card in self._cards[self._first : self._first + CARDS_A_PAGE]
        ]

    def main(self) -> Action:
        following = self._first + CARDS_A_PAGE if self._first + CARDS_A_PAGE < len(self._cards) else 0
        return Action(_("More cards"), partial(setattr, self, "_first", following))
