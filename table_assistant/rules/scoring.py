"""The end of the game: majorities, shares, bonds and the rest, item by item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from table_assistant.core.names import COMPANIES
from table_assistant.rules.errors import MissingTable
from table_assistant.rules.market import shares_in
from table_assistant.rules.tables import Rules


@dataclass(frozen=True)
class Holding:
    """What one player ends with. `shares`, `split`, `commodities` and `tax_cards` count cards."""

    name: str
    cash: int = 0
    shares: Mapping[str, int] = field(default_factory=dict, hash=False)
    split: Mapping[str, int] = field(default_factory=dict, hash=False)
    bonds: int = 0
    commodities: Mapping[str, int] = field(default_factory=dict, hash=False)
    tax_cards: int = 0
    fees_owed: int = 0
    investors: tuple[str, ...] = ()
    adjustment: int = 0

    def shares_of(self, company: str) -> int:
        return shares_in(self.shares.get(company, 0), self.split.get(company, 0))

    @property
    def all_shares(self) -> int:
        return sum(map(self.shares_of, COMPANIES))


@dataclass(frozen=True)
class Sheet:
    prices: Mapping[str, int]  # dollars a share
    players: tuple[Holding, ...]
    side: str = "standard"
    bond_price: int | None = None  # None: it follows the number of players


@dataclass(frozen=True)
class Score:
    name: str
    money: Mapping[str, int]

    @property
    def total(self) -> int:
        return sum(self.money.values())


@dataclass(frozen=True)
class Result:
    scores: tuple[Score, ...]
    winners: tuple[int, ...]
    majorities: Mapping[str, tuple[int, ...]]  # each company's bonus, by seat

    def to_json(self) -> dict[str, Any]:
        return {
            "winners": [self.scores[seat].name for seat in self.winners],
            "players": [{"name": s.name, "total": s.total, "money": dict(s.money)} for s in self.scores],
        }


def majority(shares: Sequence[int], rules: Rules) -> tuple[int, ...]:
    most = max(shares)
    bonus = rules.majority_bonus if shares.count(most) == 1 else rules.tied_majority_bonus
    return tuple(bonus if held == most > 0 else 0 for held in shares)


def commodity_sets(cards: Mapping[str, int]) -> list[int]:
    """The number of kinds in each set, largest first."""
    deepest = max(cards.values(), default=0)
    return [sum(count > layer for count in cards.values()) for layer in range(deepest)]


def sale_price(price: int, investors: tuple[str, ...], rules: Rules) -> int:
    """What the bank pays this player for one share."""
    return price + (rules.sale_bonus if "sells_higher" in rules.abilities(investors) else 0)


def _look_up(rules: Rules, key: str, count: int) -> int:
    if not count:
        return 0
    table: tuple[int, ...] | None = getattr(rules, key)
    if table is None or count > len(table):
        raise MissingTable(key, count)
    return table[count - 1]


def score(sheet: Sheet, rules: Rules) -> Result:
    players = sheet.players
    majorities = {company: majority([p.shares_of(company) for p in players], rules) for company in COMPANIES}
    bond_price = rules.bond_price(len(players)) if sheet.bond_price is None else sheet.bond_price

    def itemise(seat: int, player: Holding) -> Score:
        held = {company: player.shares_of(company) for company in COMPANIES if player.shares_of(company)}
        money = {
            "cash": player.cash,
            "majority": sum(bonuses[seat] for bonuses in majorities.values()),
            "shares": sum(n * sale_price(sheet.prices[c], player.investors, rules) for c, n in held.items()),
            "bonds": player.bonds * bond_price,
            "commodities": sum(
                _look_up(rules, "commodity_sets", n) for n in commodity_sets(player.commodities)
            ),
            "taxes": -_look_up(rules, "tax_totals", player.tax_cards),
            "fees": -player.fees_owed,
            "adjustment": player.adjustment,
        }
        return Score(player.name, money)

    scores = tuple(itemise(seat, player) for seat, player in enumerate(players))
    ranks = [
        (line.total, {"cash": player.cash, "shares": player.all_shares}.get(rules.tie_break, 0))
        for line, player in zip(scores, players, strict=True)
    ]
    return Result(scores, tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks)), majorities)
