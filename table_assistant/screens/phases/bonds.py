"""Bonds: how many each player buys this round."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules.events import BondsBought
from table_assistant.rules.game import Game
from table_assistant.rules.setup import Setup
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Grid, GridRow, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.tally import Count, Tally


def enter_bonds(
    session: GameSession, screen: Screen, round_number: int, done: Callable[[], object], cursor: int = 0
) -> Tally:
    def count(seat: int) -> Count:
        game = session.game
        player, bought = game.setup.players[seat], game.rounds[round_number - 1].bonds.get(seat, 0)
        label = _("{player} pays {money}") if bought else "{player}"
        label = label.format(player=player.name, money=money(bought * game.setup.bond_price))
        row = Row(f"player:{seat}", label, colour=player.colour)
        return Count(
            row, bought, game.rules.bond_limit, lambda n: session.do(BondsBought(seat, n, round_number))
        )

    tally = Tally(lambda: screen, lambda: list(map(count, session.game.turn_order)), done, cursor)
    session.stack.open(tally)
    return tally


def bond_terms(setup: Setup) -> str:
    return _("Buy bonds: {price} each, up to {limit}").format(
        price=money(setup.bond_price), limit=setup.rules.bond_limit
    )


def bonds(session: GameSession) -> Prompt:
    game, title = session.game, bond_terms(session.game.setup)
    go_on = onward(session, label="" if any(game.round.bonds.values()) else _("Nobody buys"))
    watched = session.auto_advance and session.camera.reads_markers(game.setup)
    lines = (_("Enter them here, or just play on: the count will ask."),) if watched else ()

    def enter(cursor: int = 0) -> Tally:
        return enter_bonds(session, Screen("bonds_tally", title), game.round_number, go_on.run, cursor)

    return Prompt(
        Screen("bonds", title, lines, _purchases(game)),
        go_on,
        Action(_("Enter bonds"), enter),
        typed=lambda text, _cursor: enter().type(text),
        values={f"player:{seat}": partial(enter, turn) for turn, seat in enumerate(game.turn_order)},
    )


def _purchases(game: Game) -> Grid:
    def row(seat: int) -> GridRow:
        player, bought = game.setup.players[seat], game.round.bonds.get(seat, 0)
        cells = (player.name, str(bought), money(bought * game.setup.bond_price), str(game.bonds(seat)))
        return GridRow(
            cells, colour=player.colour, tone=Tone.GOOD if bought else Tone.PLAIN, key=f"player:{seat}"
        )

    return Grid(("", _("Buys"), _("Pays"), _("Holds")), tuple(map(row, game.turn_order)))
