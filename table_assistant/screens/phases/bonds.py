"""Bonds: how many each player buys this round, or holds at the end."""

from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules.events import BondsBought, BondsHeld
from table_assistant.rules.setup import Setup
from table_assistant.screens.pages import Item, counter, cycle
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession


def bond_items(session: GameSession, round_number: int) -> list[Item]:
    game = session.game

    def item(seat: int) -> Item:
        player, bought = game.setup.players[seat], game.rounds[round_number - 1].bonds.get(seat, 0)
        value = _("buys {count} for {cost} · holds {held}") if bought else _("buys 0 · holds {held}")
        value = value.format(count=bought, cost=money(bought * game.setup.bond_price), held=game.bonds(seat))
        row = Row(f"player:{seat}", player.name, value, colour=player.colour)
        counts = range(game.rules.bond_limit + 1)
        return cycle(row, counts, bought, lambda count: session.do(BondsBought(seat, count, round_number)))

    return [item(seat) for seat in game.turn_order]


def bond_terms(setup: Setup) -> str:
    return _("Buy bonds: {price} each, up to {limit}").format(
        price=money(setup.bond_price), limit=setup.rules.bond_limit
    )


def bonds(session: GameSession) -> Prompt:
    game, go_on = session.game, onward(session)
    watched = session.auto_advance and session.camera.reads_markers(game.setup)
    lines = (
        (_("Enter them here, or just play on: the count will ask."),)
        if watched and not game.keeps_books
        else ()
    )
    done = Row("done", _("Done") if any(game.round.bonds.values()) else _("Nobody buys"), tone=Tone.GOOD)

    def typed(text: str, cursor: int) -> None:
        if 1 <= cursor <= len(game.turn_order) and text in map(str, range(game.rules.bond_limit + 1)):
            session.do(BondsBought(game.turn_order[cursor - 1], int(text), game.round_number))

    items = [Item(done, go_on.run, verb=go_on.label), *bond_items(session, game.round_number)]
    return Prompt(Screen("bonds", bond_terms(game.setup), lines), go_on, items=items, typed=typed)


def bonds_held(session: GameSession) -> Prompt:
    """The count's last step, where a round's purchases were never entered."""
    game, go_on = session.game, onward(session)
    most = game.setup.rounds * game.rules.bond_limit

    def hold(seat: int, count: int) -> None:
        session.do(BondsHeld(seat, count))

    def item(seat: int) -> Item:
        player, held = game.setup.players[seat], game.bonds(seat)
        row = Row(f"player:{seat}", player.name, str(held), colour=player.colour)
        return counter(row, held, 0, most, partial(hold, seat))

    def typed(text: str, cursor: int) -> None:
        if cursor and len(text) == 1 and text in "0123456789":
            longer = int(f"{game.bonds(cursor - 1)}{text}")
            hold(cursor - 1, longer if longer <= most else min(int(text), most))

    done = Item(Row("done", _("That is right"), tone=Tone.GOOD), go_on.run, verb=go_on.label)
    screen = Screen(
        "count_bonds_held", _("How many bonds does each hold?"), (_("Not every purchase was entered."),)
    )
    return Prompt(screen, go_on, items=[done, *map(item, game.setup.seats)], typed=typed)
