"""Choosing the players and the modules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from table_assistant.language import N_, _
from table_assistant.names import COLOURS, MARKER, SIDES
from table_assistant.referee.desk import Desk
from table_assistant.referee.entry import TextPad
from table_assistant.referee.house_rules import HouseRulesPage, house_rule_lines
from table_assistant.referee.pages import Choice, Item, ListPage, cycle, pick
from table_assistant.referee.screen import Picture, Row, Screen, Tone
from table_assistant.referee.wording import colour_name, yes_or_no
from table_assistant.rules.codec import decode
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, Player, Setup
from table_assistant.rules.tables import PLAYER_COUNTS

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


def last_setup(desk: Desk) -> Setup | None:
    for stored in reversed(desk.archive.games()):
        try:
            setup = decode(Setup, desk.archive.entries(stored.id)[0].get("setup"))
        except (ValueError, IndexError):
            continue
        if not setup.score_only:
            return setup
    return None


def rematch(desk: Desk, setup: Setup) -> None:
    first = (setup.first + 1) % len(setup.players)
    desk.begin(replace(setup, first=first, first_game=False, score_only=False, rules=desk.house_rules))


def _colours(desk: Desk) -> list[str]:
    taught = desk.sight.taught.pieces - {MARKER} if desk.sight.taught else frozenset()
    return sorted(
        {*COLOURS, *taught}, key=lambda c: (c not in taught, COLOURS.index(c) if c in COLOURS else 0, c)
    )


def _seat(desk: Desk, players: Sequence[Player], count: int) -> tuple[Player, ...]:
    """The last game's players, as far as they go, and then the first colours that are free."""
    kept = list(players[:count])
    for colour in _colours(desk):
        if len(kept) < count and all(colour != p.colour and colour_name(colour) != p.name for p in kept):
            kept.append(Player(colour_name(colour), colour))
    return tuple(kept)


def ask_players(desk: Desk, *, score_only: bool = False, first_game: bool = False) -> None:
    last = last_setup(desk)
    side = desk.sight.taught.side if desk.sight.taught else SIDES[0]
    modules = Setup((), side=side, bonds=not first_game) if first_game or last is None else last

    def chosen(count: int) -> None:
        players = _seat(desk, last.players if last else (), count)
        fresh = replace(modules, players=players, first=0, score_only=score_only, first_game=first_game)
        desk.open(SetupPage(desk, replace(fresh, ledger=False, open_books=False)))

    items = [
        Item(Row(str(count), _("{count} players").format(count=count)), partial(chosen, count))
        for count in PLAYER_COUNTS
    ]
    screen = Screen("players", _("How many are playing?"), figure=Picture("setup"))
    desk.open(Choice(desk, screen, items, str(len(last.players) if last else USUAL_PLAYERS)))


class SetupPage(ListPage):
    def __init__(self, desk: Desk, setup: Setup) -> None:
        super().__init__(desk)
        self.setup = setup

    def describe(self) -> Screen:
        lines = house_rule_lines(self.desk.house_rules)
        return Screen("new_game", _("Score only") if self.setup.score_only else _("New game"), lines)

    def change(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)

    def option(self, key: str, label: str, values: Sequence[Any]) -> Item:
        value = getattr(self.setup, key)
        shown = yes_or_no(value) if isinstance(value, bool) else _(WORDS[value])
        return cycle(Row(key, label, shown), values, value, lambda new: self.change(**{key: new}))

    def items(self) -> list[Item]:
        desk, setup = self.desk, self.setup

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
            Item(start, lambda: desk.begin(replace(setup, rules=desk.house_rules)), verb=_("Start")),
            *map(seat_item, setup.seats),
            cycle(first, setup.seats, setup.first, lambda seat: self.change(first=seat)),
            self.option("bonds", _("Bonds"), (False, True)),
            self.option("side", _("Board side"), SIDES),
            self.option("forecasts", _("Forecasts"), FORECAST_MODES),
            self.option("commodities", _("Commodities and taxes"), (False, True)),
            self.option("investors", _("Investors"), INVESTOR_MODES),
            self.option("first_game", _("Explain each phase"), (False, True)),
            Item(Row("house_rules", _("House rules")), lambda: desk.open(HouseRulesPage(desk))),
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

        def recoloured(player: Player, new: str) -> Player:
            named = player.name != colour_name(player.colour) or colour_name(new) in real_names
            return Player(player.name if named else colour_name(new), new)

        players = self.setup.players
        real_names = {player.name for player in players if player.name != colour_name(player.colour)}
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
        name = name or colour_name(player.colour)
        if any(
            other.name.casefold() == name.casefold() for other in self.setup.players if other is not player
        ):
            self.desk.tell(_("That name is taken."))
        else:
            self.seat({seat: replace(player, name=name)})

    def edit_seat(self, seat: int) -> None:
        desk = self.desk

        def type_name() -> None:
            desk.open(
                TextPad(desk, Screen("name", _("What is your name?")), lambda name: self.rename(seat, name))
            )

        def items() -> list[Item]:
            player = self.setup.players[seat]
            results = (stored.result for stored in reversed(desk.archive.games()) if stored.result)
            seated = {other.name for other in self.setup.players} | set(map(colour_name, COLOURS))
            known = [
                *dict.fromkeys(
                    p["name"] for result in results for p in result["players"] if p["name"] not in seated
                )
            ]
            colours = [(Row(colour, colour_name(colour), colour=colour), colour) for colour in _colours(desk)]
            names = [(Row(f"name:{name}", name), name) for name in known[:NAMES_OFFERED]]
            listed = [
                Item(Row("name", _("Name"), player.name), type_name),
                Item(
                    Row("colour", _("Meeple"), colour_name(player.colour), colour=player.colour),
                    lambda: pick(
                        desk,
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
                    Item(row, lambda: pick(desk, screen, names, lambda name: self.rename(seat, name)))
                )
            return [*listed, Item(Row("done", _("Done"), tone=Tone.GOOD), lambda: page.close())]

        title = _("Seat {number}").format(number=seat + 1)
        page = Choice(desk, Screen("seat", title, (_("Seats go clockwise round the table."),)), items)
        desk.open(page)
