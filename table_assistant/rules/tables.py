"""The rule tables. Money is in thousands, and spaces count from 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from table_assistant.core.names import COMPANIES

PLAYER_COUNTS = (2, 3, 4, 5)
SHARES_A_COMPANY = 10
FEE_CARDS = {1: 4, 2: 4, 3: 4}
BOOM_CARDS = BUST_CARDS = 4
CARDS_A_COMMODITY = 3
TAX_CARDS = 7
SMALL_SETS_TOTAL = 26  # commodity sets of 1, 2 and 3 kinds together: the one figure known of that table

FEE_ORDERS = ("oldest", "smallest", "partly")
TIE_BREAKS = ("shared", "cash", "shares")
REMINDER_PHASES = ("information", "supply", "demand", "action", "selling", "movement", "round_end")
ABILITIES = (
    "receives_fees",
    "nudges_price",
    "pays_less",
    "declares_dividend",
    "sells_higher",
    "moves_card",
    "peeks_at_pair",
    "hides_both",
    "peeks_at_pile",
    "blocks_bid",
    "earns_variety",
)


@dataclass(frozen=True)
class Track:
    prices: tuple[int, ...]
    start: int
    after_split: int
    dividends: tuple[int, ...] = ()  # dollars a share by space; empty on a track that pays none

    def price(self, space: int) -> int:
        return self.prices[space - 1]


@dataclass(frozen=True)
class Investor:
    name: str
    cash: int | None  # None until the owner has copied it from the card
    cash_two: int | None  # in a two-player game
    ability: str = ""  # one of ABILITIES, or nothing that the rules act on
    phase: str = ""  # one of REMINDER_PHASES: when the table is reminded
    reminder: str = ""  # the owner's own words; an ability brings its own


ONE_TO_TEN = Track(tuple(range(1, 11)), start=5, after_split=6)
TRACKS = {
    "standard": dict.fromkeys(COMPANIES, ONE_TO_TEN),
    "advanced": {
        "cosmic": Track((1, 3, 5, 7, 9), start=3, after_split=3),
        "bottomline": Track((1, 2, 3, 4, 5, 6), start=5, after_split=4),
        "leading": ONE_TO_TEN,
        "american": Track((1, 3, 5, 7, 9, 11, 13), start=3, after_split=4),
        "stanford": Track(
            (1, 1, 2, 2, 3, 3, 4, 4, 5, 5), start=9, after_split=5, dividends=(0, 1, 0, 1, 0, 1, 0, 1, 0, 2)
        ),
        "epic": Track((1, 3, 4, 5, 5, 6, 6, 7, 8, 10), start=5, after_split=6),
    },
}

INVESTORS = (
    Investor("Billionaire Bill", 32, 35),
    Investor("Broker Bernie", 16, 16, "receives_fees", "demand"),
    Investor("Crazy Cramer", 18, 12, "nudges_price", "action"),
    Investor("Discount Donald", 13, 4, "pays_less", "demand"),
    Investor("Dividend Deborah", 20, 14, "declares_dividend", "round_end"),
    Investor("Golden Graham", 16, 6, "sells_higher", "selling"),
    Investor("Maverick Mark", 25, 22, "moves_card", "supply"),
    Investor("Mayknow Martha", 22, 20, "peeks_at_pair", "information"),
    Investor("Secretive Stuart", 22, 16, "hides_both", "supply"),
    Investor("Wise Warren", 20, 23, "peeks_at_pile", "supply"),
    # Only the abilities of these two are known: the names describe them until the owner gives the real ones.
    Investor("Bid blocker", None, None, "blocks_bid", "demand"),
    Investor("Variety earner", None, None, "earns_variety", "round_end"),
)


@dataclass(frozen=True)
class Rules:
    tracks: Mapping[str, Mapping[str, Track]] = field(default_factory=lambda: TRACKS)
    rounds: tuple[int, ...] = (6, 7, 6, 5)  # by PLAYER_COUNTS
    starting_cash: int = 20
    bids: tuple[int, ...] = (0, 1, 3, 6, 10, 15, 20, 25)
    fixed_forecasts: tuple[str, ...] = ("+4", "+2", "+1", "-2", "-3", "$$")
    action_steps: int = 2
    split_bonus: int = 10
    majority_bonus: int = 10
    tied_majority_bonus: int = 5
    half_sales: int = 1  # a turn; 0 lifts the limit
    # How waiting fees are paid: whole cards, "oldest" or "smallest" first, or "partly" as cash comes.
    fee_order: str = "oldest"
    tie_break: str = "shared"  # or won by the most "cash" before scoring, or by the most "shares"

    two_player_cash: int = 30
    two_player_piles: int = 4  # each player has half as many meeples, and wins as many piles
    two_player_pairs: int = 2  # private pairs each
    two_player_public_pair: bool = False
    two_player_draws: int = 2  # times that each draws and places two cards
    two_player_outbid_self: bool = False
    two_player_afford_both: bool = True
    two_player_investors: int = 2  # kept, of twice as many dealt

    bond_prices: tuple[int, ...] = (7, 6, 5, 4)  # by PLAYER_COUNTS
    bond_limit: int = 3
    bond_interest: int = 1
    big_bond: int = 5  # how many bonds the "5" card stands for
    bonds_after_deal: bool = False

    commodity_sets: tuple[int, ...] | None = None  # a set of 1 to 6 kinds; None until the owner supplies it
    tax_totals: tuple[int, ...] | None = None  # owed in all for 1 to 7 cards; likewise

    investors: tuple[Investor, ...] = INVESTORS
    sale_bonus: int = 1  # "sells_higher": more for each share
    variety_bonus: int = 1  # "earns_variety": for each company held

    def bond_price(self, players: int) -> int:
        return self.bond_prices[PLAYER_COUNTS.index(players)]

    def investor(self, name: str) -> Investor:
        return {investor.name: investor for investor in self.investors}[name]

    def abilities(self, investors: tuple[str, ...]) -> set[str]:
        return {investor.ability for investor in self.investors if investor.name in investors}

    @property
    def commodity_sets_disagree(self) -> bool:
        return self.commodity_sets is not None and sum(self.commodity_sets[:3]) != SMALL_SETS_TOTAL
