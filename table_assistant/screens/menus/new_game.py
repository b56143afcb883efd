"""Choosing the players and the modules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from table_assistant.core.language import N_, _
from table_assistant.core.names import SIDES
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, Setup
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.menus.house_rules import HouseRulesPage, house_rule_lines
from table_assistant.screens.menus.seats import open_seat, seated
from table_assistant.screens.pages import Choice, Item, ListPage, cycle
from table_assistant.screens.records import Records
from table_assistant.screens.screen import Picture, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import yes_or_no

USUAL_PLAYERS = 4
WORDS = {
    "standard": N_("Standard"),
    "advanced": N_("Advanced"),
    "fixed": N_("The usual six"),
    "drawn": N_("Drawn from the deck"),
    "dice": N_("Rolled with dice"),
    "none": N_("None"),
    "dealt": N_("Dealt"),
    "auction": N_("Auctioned"),
    "guide": N_("No, guide only"),
    "ledger": N_("Yes, in secret"),
    "sealed": N_("Yes, sealed on phones"),
    "open": N_("Yes, open books"),
}


def books_kept(setup: Setup) -> str:
    return "sealed" if setup.sealed else "open" if setup.open_books else "ledger" if setup.ledger else "guide"


def last_setup(session: GameSession) -> Setup | None:
    records = Records(session.archive)
    setups = map(records.setup_of, reversed(records.games()))
    return next((setup for setup in setups if setup and not setup.score_only), None)


def rematch(session: GameSession, setup: Setup) -> None:
    first = (setup.first + 1) % len(setup.players)
    session.begin(replace(setup, first=first, first_game=False, score_only=False, rules=session.house_rules))


def ask_players(
    session: GameSession, *, score_only: bool = False, prompts_only: bool = False, first_game: bool = False
) -> None:
    last = last_setup(session)
    side = session.camera.taught.side if session.camera.taught else SIDES[0]
    modules = Setup((), side=side, bonds=not first_game) if first_game or last is None else last

    def chosen(count: int) -> None:
        players = seated(session, last.players if last else (), count)
        fresh = replace(modules, players=players, first=0, score_only=score_only, first_game=first_game)
        session.stack.open(
            SetupPage(
                session,
                replace(fresh, prompts_only=prompts_only, ledger=False, open_books=False, sealed=False),
            )
        )

    items = [
        Item(Row(str(count), _("{count} players").format(count=count)), partial(chosen, count))
        for count in PLAYER_COUNTS
    ]
    screen = Screen("players", _("How many are playing?"), figure=Picture("setup"))
    session.stack.open(Choice(screen, items, str(len(last.players) if last else USUAL_PLAYERS)))


class SetupPage(ListPage):
    def __init__(self, session: GameSession, setup: Setup) -> None:
        super().__init__()
        self.session = session
        self.setup = setup

    def describe(self) -> Screen:
        lines = house_rule_lines(self.session.house_rules)
        title = _("Prompts only") if self.setup.prompts_only else _("New game")
        return Screen("new_game", _("Score only") if self.setup.score_only else title, lines)

    def change(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)

    def option(self, key: str, label: str, values: Sequence[Any]) -> Item:
        value = getattr(self.setup, key)
        shown = yes_or_no(value) if isinstance(value, bool) else _(WORDS[value])
        return cycle(Row(key, label, shown), values, value, lambda new: self.change(**{key: new}))

    def items(self) -> list[Item]:
        session, setup = self.session, self.setup

        def seat_item(seat: int) -> Item:
            player = setup.players[seat]
            row = Row(
                f"player:{seat}",
                _("Seat {number}").format(number=seat + 1),
                player.name,
                colour=player.colour,
            )
            return Item(row, lambda: self.edit_seat(seat), verb=_("Change"))

        books = books_kept(setup)
        first = Row("first", _("First player"), setup.players[setup.first].name)
        start = Row("start", _("Start"), tone=Tone.GOOD)
        items = [
            Item(start, lambda: session.begin(replace(setup, rules=session.house_rules)), verb=_("Start")),
            *map(seat_item, setup.seats),
            cycle(first, setup.seats, setup.first, lambda seat: self.change(first=seat)),
            self.option("bonds", _("Bonds"), (False, True)),
            self.option("side", _("Board side"), SIDES),
            self.option("forecasts", _("Forecasts"), FORECAST_MODES),
            self.option("commodities", _("Commodities and taxes"), (False, True)),
            self.option("investors", _("Investors"), INVESTOR_MODES),
            self.option("first_game", _("Explain each phase"), (False, True)),
            Item(Row("house_rules", _("House rules")), lambda: session.stack.open(HouseRulesPage(session))),
            cycle(
                Row("ledger", _("Keep the books"), _(WORDS[books])),
                ("guide", "ledger", "open", "sealed"),
                books,
                lambda new: self.change(
                    ledger=new != "guide", open_books=new == "open", sealed=new == "sealed"
                ),
            ),
        ]
        needless: tuple[str, ...] = ("first", "forecasts", "ledger", "first_game") if setup.score_only else ()
        needless += ("ledger",) if setup.prompts_only else ()
        return [item for item in items if item.row.key not in needless]

    def edit_seat(self, seat: int) -> None:
        open_seat(
            self.session, seat, lambda: self.setup.players, lambda players: self.change(players=players)
        )
