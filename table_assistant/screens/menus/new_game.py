"""Choosing the players and the modules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from table_assistant.core.codec import decode
from table_assistant.core.language import N_, _, translated
from table_assistant.core.names import COLOURS, MARKER, SIDES
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, Player, Setup
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.keypads import TextPad
from table_assistant.screens.menus.house_rules import HouseRulesPage, house_rule_lines
from table_assistant.screens.pages import Choice, Item, ListPage, cycle, pick
from table_assistant.screens.screen import Picture, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import colour_name, yes_or_no

USUAL_PLAYERS = 4
NAMES_OFFERED = 20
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
    "open": N_("Yes, open books"),
}


def last_setup(session: GameSession) -> Setup | None:
    for stored in reversed(session.archive.games()):
        try:
            setup = decode(Setup, session.archive.entries(stored.id)[0].get("setup"))
        except (ValueError, IndexError):
            continue
        if not setup.score_only:
            return setup
    return None


def rematch(session: GameSession, setup: Setup) -> None:
    first = (setup.first + 1) % len(setup.players)
    session.begin(replace(setup, first=first, first_game=False, score_only=False, rules=session.house_rules))


def _colours(session: GameSession) -> list[str]:
    taught = session.camera.taught.pieces - {MARKER} if session.camera.taught else frozenset()
    return sorted(
        {*COLOURS, *taught}, key=lambda c: (c not in taught, COLOURS.index(c) if c in COLOURS else 0, c)
    )


def _unnamed(session: GameSession, colour: str) -> str:
    """What a player without a name is called."""
    return translated(colour_name(colour), session.stack.language)


def _seat(session: GameSession, players: Sequence[Player], count: int) -> tuple[Player, ...]:
    """The last game's players, as far as they go, and then the first colours that are free."""
    kept = list(players[:count])
    for colour in _colours(session):
        if len(kept) < count and all(
            colour != p.colour and _unnamed(session, colour) != p.name for p in kept
        ):
            kept.append(Player(_unnamed(session, colour), colour))
    return tuple(kept)


def ask_players(session: GameSession, *, score_only: bool = False, first_game: bool = False) -> None:
    last = last_setup(session)
    side = session.camera.taught.side if session.camera.taught else SIDES[0]
    modules = Setup((), side=side, bonds=not first_game) if first_game or last is None else last

    def chosen(count: int) -> None:
        players = _seat(session, last.players if last else (), count)
        fresh = replace(modules, players=players, first=0, score_only=score_only, first_game=first_game)
        session.stack.open(SetupPage(session, replace(fresh, ledger=False, open_books=False)))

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
        return Screen("new_game", _("Score only") if self.setup.score_only else _("New game"), lines)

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

        books = "open" if setup.open_books else "ledger" if setup.ledger else "guide"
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
                ("guide", "ledger", "open"),
                books,
                lambda new: self.change(ledger=new != "guide", open_books=new == "open"),
            ),
        ]
        needless = ("first", "forecasts", "ledger", "first_game") if setup.score_only else ()
        return [item for item in items if item.row.key not in needless]

    def seat(self, changed: dict[int, Player]) -> None:
        self.change(
            players=tuple(changed.get(seat, player) for seat, player in enumerate(self.setup.players))
        )

    def recolour(self, seat: int, colour: str) -> None:
        """A colour that is taken is swapped. Players without a name go by their colour."""
        unnamed = partial(_unnamed, self.session)

        def recoloured(player: Player, new: str) -> Player:
            named = player.name != unnamed(player.colour) or unnamed(new) in real_names
            return Player(player.name if named else unnamed(new), new)

        players = self.setup.players
        real_names = {player.name for player in players if player.name != unnamed(player.colour)}
        swapped = {
            s: recoloured(p, players[seat].colour) for s, p in enumerate(players) if p.colour == colour
        }
        changed = swapped | {seat: recoloured(players[seat], colour)}
        names = [changed.get(s, player).name for s, player in enumerate(players)]
        if len(set(names)) < len(names):
            changed = {s: replace(player, name=players[s].name) for s, player in changed.items()}
        self.seat(changed)

    def rename(self, seat: int, name: str) -> None:
        player = self.setup.players[seat]
        name = name or _unnamed(self.session, player.colour)
        if any(
            other.name.casefold() == name.casefold() for other in self.setup.players if other is not player
        ):
            self.session.stack.tell(_("That name is taken."))
        else:
            self.seat({seat: replace(player, name=name)})

    def edit_seat(self, seat: int) -> None:
        session = self.session

        def type_name() -> None:
            session.stack.open(
                TextPad(
                    session.stack,
                    Screen("name", _("What is your name?")),
                    lambda name: self.rename(seat, name),
                )
            )

        def items() -> list[Item]:
            player = self.setup.players[seat]
            results = (stored.result for stored in reversed(session.archive.games()) if stored.result)
            seated = {other.name for other in self.setup.players} | {_unnamed(session, c) for c in COLOURS}
            known = [
                *dict.fromkeys(
                    p["name"] for result in results for p in result["players"] if p["name"] not in seated
                )
            ]
            colours = [
                (Row(colour, colour_name(colour), colour=colour), colour) for colour in _colours(session)
            ]
            names = [(Row(f"name:{name}", name), name) for name in known[:NAMES_OFFERED]]
            listed = [
                Item(Row("name", _("Name"), player.name), type_name),
                Item(
                    Row("colour", _("Meeple"), colour_name(player.colour), colour=player.colour),
                    lambda: pick(
                        session.stack,
                        Screen("colour", _("Which colour?")),
                        colours,
                        lambda c: self.recolour(seat, c),
                        player.colour,
                    ),
                ),
            ]
            if names:
                screen = Screen("known_player", _("Who sits here?"))
                row = Row("known", _("Someone who has played before"))
                listed.append(
                    Item(
                        row, lambda: pick(session.stack, screen, names, lambda name: self.rename(seat, name))
                    )
                )
            return [*listed, Item(Row("done", _("Done"), tone=Tone.GOOD), lambda: page.close())]

        title = _("Seat {number}").format(number=seat + 1)
        page = Choice(Screen("seat", title, (_("Seats go clockwise round the table."),)), items)
        session.stack.open(page)
