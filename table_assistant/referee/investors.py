"""Naming a player's investor."""

from collections.abc import Callable
from functools import partial

from table_assistant.language import _
from table_assistant.referee import box
from table_assistant.referee.desk import Desk
from table_assistant.referee.pages import Item, pick
from table_assistant.referee.screen import Row, Screen
from table_assistant.referee.wording import investor_name, money, name_of
from table_assistant.rules.auction import investor_bids
from table_assistant.rules.events import InvestorKept
from table_assistant.rules.tables import Investor


def investor_items(
    desk: Desk, seat: int, keep: Callable[[InvestorKept], object], *, but_for: str = ""
) -> list[Item]:
    """The investors that are free, and the one named `but_for`."""

    def choose(investor: Investor) -> None:
        game, name = desk.game, investor.name
        if game.investor_cash(name) is None and not game.setup.score_only:
            box.ask_investor(desk, investor, choose)
        elif game.setup.investors == "auction" and not game.setup.score_only:
            title = _("What did {player} bid?").format(player=name_of(game, seat))
            bids = [
                (Row(str(bid), money(bid)), InvestorKept(seat, name, bid))
                for bid in investor_bids(game, name)
            ]
            pick(desk, Screen("investor_bid", title), bids, keep)
        else:
            keep(InvestorKept(seat, name))

    def item(investor: Investor) -> Item:
        cash = desk.game.investor_cash(investor.name)
        row = Row(investor.name, investor_name(investor.name), "?" if cash is None else money(cash))
        return Item(row, partial(choose, investor))

    taken = {kept.name for kept in desk.game.investors} - {but_for}
    free = [item(investor) for investor in desk.game.rules.investors if investor.name not in taken]
    return [*free, Item(Row("add", _("Another investor…")), lambda: box.add_investor(desk, choose))]


def which_investor(desk: Desk, seat: int) -> str:
    return _("{player}: which investor?").format(player=name_of(desk.game, seat))
