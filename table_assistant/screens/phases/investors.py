"""Naming a player's investor."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules.auction import investor_bids
from table_assistant.rules.events import InvestorKept
from table_assistant.rules.tables import Investor
from table_assistant.screens.menus.investors import add_investor, ask_investor
from table_assistant.screens.pages import Item, pick
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import investor_name, name_of


def investor_items(
    session: GameSession, seat: int, keep: Callable[[InvestorKept], object], *, but_for: str = ""
) -> list[Item]:
    """The investors that are free, and the one named `but_for`."""

    def choose(investor: Investor) -> None:
        game, name = session.game, investor.name
        if game.investor_cash(name) is None and game.setup.has_rounds:
            ask_investor(session, investor, choose)
        elif game.setup.investors == "auction" and game.setup.has_rounds:
            title = _("What did {player} bid?").format(player=name_of(game, seat))
            bids = [
                (Row(str(bid), money(bid)), InvestorKept(seat, name, bid))
                for bid in investor_bids(game, name)
            ]
            pick(session.stack, Screen("investor_bid", title), bids, keep)
        else:
            keep(InvestorKept(seat, name))

    def item(investor: Investor) -> Item:
        cash = session.game.investor_cash(investor.name)
        row = Row(investor.name, investor_name(investor.name), "?" if cash is None else money(cash))
        return Item(row, partial(choose, investor))

    taken = {kept.name for kept in session.game.investors} - {but_for}
    free = [item(investor) for investor in session.game.rules.investors if investor.name not in taken]
    return [
        *free,
        Item(Row("add", _("Another investor…")), lambda: add_investor(session, choose)),
    ]


def which_investor(session: GameSession, seat: int) -> str:
    return _("{player}: which investor?").format(player=name_of(session.game, seat))
