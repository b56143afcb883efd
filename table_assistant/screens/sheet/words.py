"""What the score sheet calls its columns and cells."""

from table_assistant.core.language import N_, _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.screens.sheet.cells import BONDS, CASH, FEES, TAX, Cell
from table_assistant.screens.wording import COMMODITIES, company_name, name_of
from table_assistant.tracking.count import Part

ITEMS = {**COMMODITIES, TAX: N_("Tax"), BONDS: N_("Bonds"), CASH: N_("Cash"), FEES: N_("Fees owed")}


def item_name(item: str) -> str:
    return company_name(item) if item in COMPANIES else _(ITEMS[item])


def cell_title(game: Game, cell: Cell) -> str:
    texts = {Part.SHARES: _("{player}: {item} shares"), Part.SPLIT: _("{player}: split {item} cards")}
    text = texts.get(cell.part, _("{player}: {item}"))
    return text.format(player=name_of(game, cell.seat), item=item_name(cell.item))
