"""Bonds: how many each player buys this round."""

from table_assistant.core.language import _
from table_assistant.rules.events import BondsBought
from table_assistant.screens.pages import Item, cycle
from table_assistant.screens.phases.page import PhaseList, RoundPage
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import money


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


class BondsPage(PhaseList, RoundPage):
    def describe(self) -> Screen:
        setup = self.game.setup
        title = _("Buy bonds: {price} each, up to {limit}")
        return Screen("bonds", title.format(price=money(setup.bond_price), limit=setup.rules.bond_limit))

    def items(self) -> list[Item]:
        done = Row(
            "done", _("Done") if any(self.game.round.bonds.values()) else _("Nobody buys"), tone=Tone.GOOD
        )
        return [
            Item(done, self.finish, verb=self.onward().label),
            *bond_items(self.session, self.game.round_number),
        ]

    def type(self, text: str) -> None:
        if self.cursor and text in map(str, range(self.game.rules.bond_limit + 1)):
            self.session.do(BondsBought(self.game.turn_order[self.cursor - 1], int(text)))
