"""The cells of the score sheet, what each is called, and how it is read from the game and written to it."""

from dataclasses import dataclass, replace

from table_assistant.core.language import N_, _
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.events import BondsHeld, Counted, Event
from table_assistant.rules.game import Game
from table_assistant.rules.scoring import Holding
from table_assistant.rules.tables import ALL_FEES, CARDS_A_COMMODITY, SHARES_A_COMPANY, TAX_CARDS
from table_assistant.screens import wording
from table_assistant.tracking.count import Part, may_be_split, present
from table_assistant.tracking.story import Story

MOST_CASH = 999
CASH, FEES, BONDS, TAX = "cash", "fees_owed", "bonds", "tax_cards"  # fields of a holding
_ITEM_NAMES = {
    **wording.COMMODITIES,
    TAX: N_("Tax"),
    BONDS: N_("Bonds"),
    CASH: N_("Cash"),
    FEES: N_("Fees owed"),
}
_BY_KIND = {Part.SHARES: "shares", Part.SPLIT: "split", Part.GOODS: "commodities"}


@dataclass(frozen=True)
class Cell:
    seat: int
    part: Part
    item: str  # a company, a commodity, or one of the fields above

    @property
    def key(self) -> str:
        return f"cell/{self.seat}/{self.part}/{self.item}"

    @property
    def counts_cards(self) -> bool:
        return self.part in _BY_KIND

    def of(self, holding: Holding) -> int:
        if self.item in (CASH, FEES, BONDS, TAX):
            return int(getattr(holding, self.item))
        return int(getattr(holding, _BY_KIND[self.part]).get(self.item, 0))

    def value(self, game: Game) -> int:
        return self.of(game.holding(self.seat))

    def most(self, game: Game) -> int:
        if self.part is Part.SHARES and not game.has_price_record:
            return 2 * SHARES_A_COMPANY  # split cards may be entered here, as two shares each
        bonds = game.setup.rounds * game.rules.bond_limit
        cards = CARDS_A_COMMODITY if self.part is Part.GOODS else SHARES_A_COMPANY
        return {CASH: MOST_CASH, FEES: ALL_FEES, TAX: TAX_CARDS, BONDS: bonds}.get(self.item, cards)

    def written(self, game: Game, value: int) -> Event:
        """The event that puts this value in the cell."""
        held = game.holdings[self.seat]
        if self.item == BONDS and game.setup.has_rounds:
            return BondsHeld(self.seat, value)
        if self.item in (CASH, FEES, BONDS, TAX):
            changed = replace(held, **{self.item: value})  # type: ignore[arg-type]
        else:
            field = _BY_KIND[self.part]
            changed = replace(held, **{field: present({**getattr(held, field), self.item: value})})  # type: ignore[arg-type]
        return Counted(self.seat, changed, by_hand=True, parts=(self.part.value,))


def cells_of(game: Game, seat: int) -> list[Cell]:
    """One player's cells, from left to right."""
    goods = (*COMMODITIES, TAX) if game.setup.commodities else ()
    return [
        *(Cell(seat, part, company) for company in COMPANIES for part in (Part.SHARES, Part.SPLIT)),
        *([Cell(seat, Part.BONDS, BONDS)] if game.setup.bonds else []),
        Cell(seat, Part.MONEY, CASH),
        *(Cell(seat, Part.GOODS, kind) for kind in goods),
        Cell(seat, Part.MONEY, FEES),
    ]


def all_cells(game: Game) -> list[Cell]:
    return [cell for seat in game.seats for cell in cells_of(game, seat)]


def usual_cells(story: Story) -> list[Cell]:
    """The cells that NEXT stops at: not those that the record fills, nor those that are nearly always 0."""
    game = story.game
    split = may_be_split(story) if game.has_price_record else ()

    def is_usual(cell: Cell) -> bool:
        if cell.part is Part.BONDS:
            return bool(story.bonds_passed) or not game.setup.has_rounds
        is_rare = cell.item == FEES or (cell.part is Part.SPLIT and cell.item not in split)
        return not is_rare or cell.value(game) > 0

    return list(filter(is_usual, all_cells(game)))


def item_name(item: str) -> str:
    return wording.company_name(item) if item in COMPANIES else _(_ITEM_NAMES[item])


def cell_title(game: Game, cell: Cell) -> str:
    texts = {Part.SHARES: _("{player}: {item} shares"), Part.SPLIT: _("{player}: split {item} cards")}
    text = texts.get(cell.part, _("{player}: {item}"))
    return text.format(player=wording.name_of(game, cell.seat), item=item_name(cell.item))
