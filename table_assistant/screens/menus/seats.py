"""Who sits in a seat, and with which meeple: before a game and during it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from table_assistant.core.language import _, translated
from table_assistant.core.names import COLOURS, MARKER
from table_assistant.rules.setup import Player
from table_assistant.screens.keypads import TextPad
from table_assistant.screens.pages import Choice, Item, pick
from table_assistant.screens.records import Records
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import colour_name

Players = tuple[Player, ...]

NAMES_OFFERED = 30


def _colours(session: GameSession) -> list[str]:
    taught = session.camera.taught.pieces - {MARKER} if session.camera.taught else frozenset()
    return sorted(
        {*COLOURS, *taught}, key=lambda c: (c not in taught, COLOURS.index(c) if c in COLOURS else 0, c)
    )


def _unnamed(session: GameSession, colour: str) -> str:
    """What a player without a name is called."""
    return translated(colour_name(colour), session.stack.language)


def seated(session: GameSession, players: Sequence[Player], count: int) -> Players:
    """The players of a new game: these as far as they go, and then the first colours that are free."""
    kept = list(players[:count])
    for colour in _colours(session):
        if len(kept) < count and all(
            colour != p.colour and _unnamed(session, colour) != p.name for p in kept
        ):
            kept.append(Player(_unnamed(session, colour), colour))
    return tuple(kept)


def _recoloured(session: GameSession, players: Players, seat: int, colour: str) -> Players:
    """Gives a seat a colour, swapping one that is taken. Players without a name go by their colour."""
    unnamed = partial(_unnamed, session)
    colours = [
        colour if s == seat else players[seat].colour if p.colour == colour else p.colour
        for s, p in enumerate(players)
    ]
    names = [
        unnamed(new) if p.name == unnamed(p.colour) else p.name
        for p, new in zip(players, colours, strict=True)
    ]
    if len(set(names)) < len(names):
        names = [player.name for player in players]
    return tuple(map(Player, names, colours))


def _renamed(session: GameSession, players: Players, seat: int, name: str) -> Players:
    """Gives a seat a name. If that player sits elsewhere, the two change places and the meeples stay."""
    old = players[seat]

    def displaced(player: Player) -> Player:
        own = _unnamed(session, player.colour)
        is_free = all(other.name != own for other in players)
        return replace(
            player, name=own if old.name == _unnamed(session, old.colour) and is_free else old.name
        )

    return tuple(
        replace(p, name=name) if s == seat else displaced(p) if p.name.casefold() == name.casefold() else p
        for s, p in enumerate(players)
    )


def open_seat(
    session: GameSession, seat: int, players: Callable[[], Players], change: Callable[[Players], object]
) -> None:
    stack, regulars = session.stack, Records(session.archive).regulars()[:NAMES_OFFERED]

    def sit(name: str) -> None:
        page.close()
        change(_renamed(session, players(), seat, name))

    def typed(name: str) -> None:
        name = name or _unnamed(session, players()[seat].colour)
        if any(s != seat and p.name.casefold() == name.casefold() for s, p in enumerate(players())):
            stack.tell(_("That name is taken."))
        else:
            sit(name)

    def type_name() -> None:
        screen = Screen("name", _("What is your name?"), (_("With no name, the seat goes by its colour."),))
        stack.open(TextPad(stack, screen, typed))

    def pick_colour() -> None:
        colours = [(Row(colour, colour_name(colour), colour=colour), colour) for colour in _colours(session)]
        screen, start = Screen("colour", _("Which colour?")), players()[seat].colour
        pick(
            stack,
            screen,
            colours,
            lambda colour: change(_recoloured(session, players(), seat, colour)),
            start,
        )

    def items() -> list[Item]:
        player, names = players()[seat], {other.name for other in players()}
        known = sorted((name for name in regulars if name != player.name), key=lambda name: name in names)
        return [
            *(
                Item(
                    Row(f"name:{name}", name, tone=Tone.QUIET if name in names else Tone.PLAIN),
                    partial(sit, name),
                )
                for name in known
            ),
            Item(Row("name", _("A new name…")), type_name),
            Item(Row("colour", _("Meeple"), colour_name(player.colour), colour=player.colour), pick_colour),
            Item(Row("done", _("Done"), tone=Tone.GOOD), page.close),
        ]

    def screen() -> Screen:
        title = _("Seat {number}: {player}").format(number=seat + 1, player=players()[seat].name)
        return Screen("seat", title, (_("Seats go clockwise round the table."),))

    page = Choice(screen, items)
    stack.open(page)
