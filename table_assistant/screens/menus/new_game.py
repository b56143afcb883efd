"""Choosing the players and the modules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from table_assistant.core.language import N_, _
from table_assistant.core.names import SIDES
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, GameKind, Setup
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.menus.house_rules import HouseRulesPage, house_rule_lines
from table_assistant.screens.menus.seats import open_seat, seated
from table_assistant.screens.pages import Choice, Item, ListPage, cycle
from table_assistant.screens.records import Records
from table_assistant.screens.screen import Picture, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.box_tables import begin_with_tables
from table_assistant.screens.wording import yes_or_no

USUAL_PLAYERS = 4
WORDS: dict[str, str] = {
    "standard": N_("Standard"),
    "advanced": N_("Advanced"),
    "fixed": N_("The usual six"),
    "drawn": N_("Drawn from the deck"),
    "dice": N_("Rolled with dice"),
    "none": N_("None"),
    "dealt": N_("Dealt"),
    "auction": N_("Auctioned"),
    GameKind.GUIDE: N_("No, guide only"),
    GameKind.BOOKS: N_("Yes, sealed on phones"),
}


def last_setup(session: GameSession) -> Setup | None:
    records = Records(session.archive)
    setups = map(records.setup_of, records.latest_first())
    return next((setup for setup in setups if setup and setup.has_rounds), None)


def rematch(session: GameSession, setup: Setup) -> None:
    first = (setup.first + 1) % len(setup.players)
    kind = setup.kind if setup.has_rounds else GameKind.GUIDE
    begin_with_tables(session, replace(setup, first=first, first_game=False, kind=kind))


def ask_players(session: GameSession, kind: GameKind = GameKind.GUIDE, *, first_game: bool = False) -> None:
    """Begins a new game's set-up, from the last game's modules or else from the base game."""
    last = last_setup(session)
    side = session.camera.taught.side if session.camera.taught else SIDES[0]
    modules = replace(session.first_modules, side=side) if first_game or last is None else last

    def chosen(count: int) -> None:
        players = seated(session, last.players if last else (), count)
        setup = replace(modules, players=players, first=0, kind=kind, first_game=first_game)
        session.stack.open(SetupPage(session, setup))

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
        return Screen("new_game", _("New game") if self.setup.has_rounds else _("Score only"), lines)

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

        first = Row("first", _("First player"), setup.players[setup.first].name)
        start = Row("start", _("Start"), tone=Tone.GOOD)
        items = [
            Item(start, partial(begin_with_tables, session, setup), verb=_("Start")),
            self.option("bonds", _("Bonds"), (False, True)),
            *map(seat_item, setup.seats),
            cycle(first, setup.seats, setup.first, lambda seat: self.change(first=seat)),
            self.option("side", _("Board side"), SIDES),
            self.option("forecasts", _("Forecasts"), FORECAST_MODES),
            self.option("commodities", _("Commodities and taxes"), (False, True)),
            self.option("investors", _("Investors"), INVESTOR_MODES),
            self.option("first_game", _("Explain each phase"), (False, True)),
            Item(Row("house_rules", _("House rules")), lambda: session.stack.open(HouseRulesPage(session))),
            self.option("kind", _("Keep the books"), (GameKind.GUIDE, GameKind.BOOKS))
            if setup.has_rounds
            else None,
        ]
        needless = () if setup.has_rounds else ("first", "forecasts", "first_game")
        return [item for item in items if item and item.row.key not in needless]

    def edit_seat(self, seat: int) -> None:
        open_seat(
            self.session, seat, lambda: self.setup.players, lambda players: self.change(players=players)
        )
