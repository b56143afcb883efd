"""The wizard's menus: welcome, resume, what more to teach, which card, and the learned cards."""

from dataclasses import replace
from functools import partial

from table_assistant.core.language import _, ngettext
from table_assistant.core.names import SIDES
from table_assistant.screens.pages import Action, Item, confirm
from table_assistant.screens.screen import (
    Notice,
    Outline,
    PhotoKind,
    PhotoView,
    Picture,
    Row,
    Screen,
    Tile,
    Tiles,
    Tone,
)
from table_assistant.screens.teaching.batches import BATCH_TITLES, batch_cards, card_face, card_row
from table_assistant.screens.teaching.board import SIDE_NAMES
from table_assistant.screens.teaching.page import StepPage, step_screen, warn_or_go_on
from table_assistant.screens.teaching.session import BOARD_STEPS, TeachingSession

CARDS_A_ROW, CARDS_A_PAGE = 6, 18
COUNTED_BATCHES = ("shares", "money")
SECRETS = Notice(_("The next screens show the camera's picture. Put secret cards away."), Tone.QUIET)


class FirstPage(StepPage):
    """A page on which the wizard may open, so that BACK leaves it."""

    def back(self) -> Action | None:
        return (
            super().back()
            if self.session.step_name in self.session.steps.names
            else Action(_("Leave"), self.session.leave)
        )


class WelcomePage(FirstPage):
    """Says what is needed, and starts a new lesson."""

    def describe(self) -> Screen:
        needs = (
            Row("board", _("The board"), _("empty at first")),
            Row("markers", _("The markers"), _("six for prices, one for the round")),
        )
        title = _("Show it the board, then the markers in three places. It takes the photos by itself.")
        return step_screen("welcome", _("Teach it your copy"), title, Tiles(len(needs), needs), SECRETS)

    def main(self) -> Action:
        return Action(_("Start"), self.session.start_afresh)

    def items(self) -> list[Item]:
        cards = Item(
            Row("cards", _("These photos are of cards")), partial(self.session.start, ["cards:shares"])
        )
        return [cards] if self.session.source.paths else []


class ResumePage(FirstPage):
    """Offers to carry on with an unfinished lesson."""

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


class MenuPage(FirstPage):
    """A menu whose tiles each start some steps. NEXT checks and saves what they have taught."""

    def main(self) -> Action:
        if self.teacher.has_saved and self.draft.is_saved:
            return Action(_("Done"), self.session.leave)
        return Action(_("Check and save"), partial(self.session.start, ["check"]))

    def notice(self) -> Notice | None:
        if not self.draft.is_saved:
            return Notice(_("Not saved yet."))
        return Notice(_(SIDE_NAMES[self.draft.board.side]), Tone.QUIET) if self.draft.board else None

    def tile(self, row: Row, taught: object, *steps: str) -> Item:
        return Item(replace(row, tile=Tile(is_ticked=bool(taught))), partial(self.session.start, steps))

    def cards_tile(self, row: Row, *batches: str) -> Item:
        taught = set(self.draft.cards)
        is_taught = all(taught.intersection(batch_cards(batch, self.session.rules)) for batch in batches)
        return self.tile(row, is_taught, *(f"cards:{batch}" for batch in batches))


class TeachingMenu(MenuPage):
    """The main menu, once there is a lesson."""

    def describe(self) -> Screen:
        if not self.draft.board:
            title = _("It needs the board to follow a game. Teach it under Advanced.")
            return step_screen("menu", _("Anything more to teach?"), title, Tiles(2), self.notice())
        title = _(
            "It follows the round from your first game, and learns the company and forecast cards by "
            "watching it. The rest is optional."
        )
        return step_screen("menu", _("Nothing more is needed"), title, Tiles(2), self.notice())

    def items(self) -> list[Item]:
        items = []
        if board := self.draft.board:
            bids = Row("bids", _("Bids"), _("Shows the standing bid on each pile"))
            items.append(self.tile(bids, any(at.startswith("bid/") for at in board.spaces), "bids", "pieces"))
        count = len(self.draft.learned)
        so_far = ngettext("{count} card so far", "{count} cards so far", count).format(count=count)
        learned = Row("learned", _("Learned cards"), so_far if count else _("None yet"), tile=Tile())
        counting = Row("counting", _("Count by camera"), _("Adds up shares and money at the end"))
        advanced = Row("advanced", _("Advanced"), _("Other cards, mending, the other side"), tile=Tile())
        return [
            *items,
            self.cards_tile(counting, *COUNTED_BATCHES),
            Item(learned, lambda: self.session.stack.open(LearnedPage(self.session))),
            Item(advanced, partial(self.session.open_menu, "advanced")),
        ]


class AdvancedMenu(MenuPage):
    """The menu from which each part of the lesson can be taught by itself."""

    def describe(self) -> Screen:
        title = _("Each of these replaces only its own part.")
        return step_screen("advanced", _("Advanced"), title, Tiles(3), self.notice())

    def back(self) -> Action:
        return Action(_("Back"), partial(self.session.open_menu, "menu"))

    def items(self) -> list[Item]:
        board = self.draft.board
        items = [self.cards_tile(Row(batch, _(title)), batch) for batch, title in BATCH_TITLES.items()]
        items.append(self.tile(Row("one-card", _("One card")), False, "pick"))
        if board:
            items += [
                self.tile(Row("tracks", _("Tracks and calendar")), board.spaces, "tracks"),
                self.tile(Row("pieces", _("Pieces")), self.draft.has_pieces, "pieces"),
                self.tile(Row("area", _("The card area")), board.card_area, "area"),
            ]
        items.append(self.tile(Row("board", _("The board")), board, *BOARD_STEPS))
        items.append(Item(Row("afresh", _("Start afresh")), partial(self.session.start, ["welcome"])))
        if board:
            other = SIDES[1 - SIDES.index(board.side)]
            items.append(Item(Row("other-side", _(SIDE_NAMES[other])), partial(self._turn_to, other)))
        return items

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
                self.teacher.learn, lambda warnings: warn_or_go_on(self.session, warnings, go_on)
            )


class PickPage(StepPage):
    """Asks which single card to teach."""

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


class LearnedPage(StepPage):
    """Shows the cards that were learned by watching games, and offers to forget them."""

    def __init__(self, session: TeachingSession) -> None:
        super().__init__(session)
        self._places = self.teacher.lay_out_learned() if self.draft.learned else {}

    def describe(self) -> Screen:
        if not self._places:
            how = _("Play a game. When a pair turns up, the move that follows tells it which cards they are.")
            return Screen("learned-none", _("No cards learned yet"), (how,), Picture("setup"))
        outlines = tuple(Outline(place, Tone.GOOD, card_face(name)) for name, place in self._places.items())
        title = _("It learned these by watching. If one bears the wrong name, forget them.")
        return step_screen("learned", _("Learned cards"), title, PhotoView(PhotoKind.LEARNED, outlines))

    def items(self) -> list[Item]:
        return [Item(Row("forget", _("Forget them")), self._ask)] if self._places else []

    def back(self) -> Action:
        return Action(_("Back"), self.close)

    def main(self) -> Action:
        return Action(_("Done"), self.close)

    def _ask(self) -> None:
        comfort = _("The next game teaches them again. What you taught stays.")
        question = Screen("forget", _("Forget the learned cards?"), (comfort,))
        forget = partial(self.session.wait_for, self.teacher.forget_learned, self._forgotten)
        confirm(self.session.stack, question, _("Forget them"), forget)

    def _forgotten(self, _nothing: None) -> None:
        self.close()
        self.session.stack.tell(_("Forgotten."), Tone.GOOD)
