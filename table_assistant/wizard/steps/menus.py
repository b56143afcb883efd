"""The pages without a picture: welcome, resume, what else to teach, and which card."""

from dataclasses import replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.names import SIDES
from table_assistant.screens.screen import Tone
from table_assistant.wizard import batches
from table_assistant.wizard.page import Button, Notice, Page
from table_assistant.wizard.session import BOARD_PLAN
from table_assistant.wizard.steps.base import Step
from table_assistant.wizard.steps.board import SIDE_NAMES
from table_assistant.wizard.steps.cards import card_tile

CARDS_A_ROW, CARDS_A_PAGE = 6, 18


def _secrets() -> Notice:
    return Notice(_("The next screens show the camera's picture. Put secret cards away."), Tone.QUIET)


class WelcomeStep(Step):
    def page(self) -> Page:
        needs = [
            Button("board", _("The board"), caption=_("empty at first")),
            Button("markers", _("The markers"), caption=_("six for prices, one for the round")),
            Button("cards", _("18 cards"), caption=_("one of each company, share and forecast")),
        ]
        start = Button("start", _("Start"), self.session.start_afresh, is_main=True)
        return Page(
            "welcome",
            _("Teach it your copy"),
            _("It needs a touch screen or a mouse, and saves as you go. Have these at hand."),
            tiles=needs,
            notice=_secrets(),
            buttons=[self.back_button(), start] if self.session.plan else [start],
        )


class ResumeStep(Step):
    def page(self) -> Page:
        resume = self.session.resume
        return Page(
            "resume",
            _("An unfinished lesson"),
            _("The last lesson was left before it was saved as the profile."),
            tiles=[
                Button("carry-on", _("Carry on"), partial(resume, carry_on=True), is_main=True),
                Button("discard", _("Throw it away"), partial(resume, carry_on=False)),
            ],
            notice=_secrets(),
        )


class MenuStep(Step):
    def page(self) -> Page:
        session, board = self.session, self.session.lesson.board
        taught = {card.name for card in session.lesson.cards}
        tiles = [
            replace(
                self._tile(batch, _(title), f"cards:{batch}"),
                is_taught=bool(taught.intersection(batches.batch_cards(batch, session.rules))),
            )
            for batch, title in batches.BATCH_TITLES.items()
        ]
        tiles.append(self._tile("one-card", _("One card"), "pick"))
        buttons = [self._tile("afresh", _("Start afresh"), "welcome")]
        if board:
            has_bids = any(space.startswith("bid/") for space in board.spaces)
            tiles += [
                replace(self._tile("bids", _("Bids and meeples"), "bids", "pieces"), is_taught=has_bids),
                replace(
                    self._tile("tracks", _("Tracks and calendar"), "tracks"), is_taught=bool(board.spaces)
                ),
                replace(self._tile("pieces", _("Pieces"), "pieces"), is_taught=bool(session.lesson.pieces)),
                replace(self._tile("area", _("The card area"), "area"), is_taught=bool(board.card_area)),
            ]
            other = SIDES[1 - SIDES.index(board.side)]
            buttons.append(Button("other-side", _(SIDE_NAMES[other]), partial(session.turn_to, other)))
        tiles.append(replace(self._tile("board", _("The board"), *BOARD_PLAN), is_taught=bool(board)))
        return Page(
            "menu",
            _("Anything more to teach?"),
            _("A game needs the board and the first row. The rest can wait."),
            tiles=tiles,
            notice=Notice(_(SIDE_NAMES[board.side]), Tone.QUIET) if board else None,
            buttons=[*buttons, replace(self._tile("check", _("Check and save"), "check"), is_main=True)],
        )

    def _tile(self, key: str, label: str, *plan: str) -> Button:
        return Button(key, label, partial(self.session.start, plan))


class PickStep(Step):
    _first = 0

    def page(self) -> Page:
        session = self.session
        taught = [card.name for card in session.lesson.cards]
        known = [name for batch in batches.BATCH_TITLES for name in batches.batch_cards(batch, session.rules)]
        names = list(dict.fromkeys([*known, *taught]))
        tiles = [
            replace(
                card_tile(name), action=partial(session.start, [f"cards:{name}"]), is_taught=name in taught
            )
            for name in names[self._first : self._first + CARDS_A_PAGE]
        ]
        following = self._first + CARDS_A_PAGE if self._first + CARDS_A_PAGE < len(names) else 0
        more = Button("more", _("More cards"), partial(setattr, self, "_first", following), is_main=True)
        return Page(
            "pick",
            _("Which card?"),
            _("Its new photo replaces the old one. Every other card stays as it is."),
            tiles=tiles,
            columns=CARDS_A_ROW,
            buttons=[self.back_button(), more],
        )
