"""The rule tables. Money is in thousands, and spaces count from 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, get_args

from table_assistant.core.language import N_
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.core.teaching import BoardRules
from table_assistant.rules.figures import DOLLARS, Flag, ListOf, Number, OneOf, Rule, Special

PLAYER_COUNTS = (2, 3, 4, 5)
SHARES_A_COMPANY = 10
FEE_CARDS = {1: 4, 2: 4, 3: 4}  # how many there are of each
ALL_FEES = sum(fee * cards for fee, cards in FEE_CARDS.items())
BOOM_CARDS = BUST_CARDS = 4
CARDS_A_COMMODITY = 3
TAX_CARDS = 7
CARDS_A_DRAW = 2  # in Supply
DECLARED_DIVIDEND = 1  # "declares_dividend": dollars a share
SMALL_SETS_TOTAL = 26  # commodity sets of 1, 2 and 3 kinds together: the one figure known of that table

# Fees that wait are paid as whole cards in one of two orders, or in parts as cash comes.
FEE_ORDERS = {"oldest": N_("Oldest first"), "smallest": N_("Smallest first"), "partly": N_("In parts")}
TIE_BREAKS = {"shared": N_("Shared"), "cash": N_("Most cash wins"), "shares": N_("Most shares win")}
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

BONDS = (7, 6, 5, 4)  # their prices, by PLAYER_COUNTS


def _by_player_count(each: Number) -> ListOf:
    return ListOf(each, len(PLAYER_COUNTS), "for 2, 3, 4 and 5 players")


@dataclass(frozen=True)
class Rules:
    """Every figure that a rules file may change.

    Stored games hold these by name: never rename one, and give a new one the default that old games had.
    """

    rounds: Annotated[tuple[int, ...], Rule(N_("Rounds"), _by_player_count(Number(1, 20)))] = (6, 7, 6, 5)
    starting_cash: Annotated[int, Rule(N_("Starting cash"), DOLLARS)] = 20
    bids: Annotated[tuple[int, ...], Rule(N_("Bid spaces"), Special.BIDS)] = (0, 1, 3, 6, 10, 15, 20, 25)
    fixed_forecasts: Annotated[
        tuple[str, ...], Rule(N_("Forecasts"), ListOf(Special.FORECAST, len(COMPANIES), "one a company"))
    ] = ("+4", "+2", "+1", "-2", "-3", "$$")
    action_steps: Annotated[int, Rule(N_("Steps of a Boom or Bust"), Number(1, 9))] = 2
    split_bonus: Annotated[int, Rule(N_("Split bonus"), DOLLARS)] = 10
    majority_bonus: Annotated[int, Rule(N_("Majority bonus"), DOLLARS)] = 10
    tied_majority_bonus: Annotated[int, Rule(N_("Tied majority bonus"), DOLLARS)] = 5
    half_sales: Annotated[int, Rule(N_("Half sales a turn"), Number(0, 99, zero=N_("No limit")))] = 1
    fee_order: Annotated[str, Rule(N_("Paying late fees"), OneOf(FEE_ORDERS))] = "oldest"
    tie_break: Annotated[str, Rule(N_("A tie for the win"), OneOf(TIE_BREAKS))] = "shared"

    bond_prices: Annotated[tuple[int, ...], Rule(N_("Bond prices"), _by_player_count(DOLLARS))] = BONDS
    bond_limit: Annotated[int, Rule(N_("Bonds a round"), Number(1, 99))] = 3
    bond_interest: Annotated[int, Rule(N_("Interest"), DOLLARS)] = 1
    bonds_after_deal: Annotated[bool, Rule(N_("Buy bonds after the deal"), Flag())] = False
    big_bond: Annotated[int, Rule(N_("Bonds on the “5” card"), Number(1, 99))] = 5

    tracks: Annotated[Mapping[str, Mapping[str, Track]], Rule(N_("Changed price tracks"), Special.TRACKS)] = (
        field(default_factory=lambda: TRACKS, hash=False)
    )

    investors: Annotated[tuple[Investor, ...], Rule(N_("Investors"), Special.INVESTORS)] = INVESTORS
    sale_bonus: Annotated[int, Rule(N_("Golden Graham's bonus a share"), DOLLARS)] = 1
    variety_bonus: Annotated[int, Rule(N_("Investor's bonus a company held"), DOLLARS)] = 1

    two_player_cash: Annotated[int, Rule(N_("Two players: cash"), DOLLARS)] = 30
    # Each player has half as many meeples, and wins as many piles.
    two_player_piles: Annotated[
        int,
        Rule(
            N_("Two players: piles"),
            Number(2, 4, if_odd="two players cannot share {number} piles; choose 2 or 4"),
        ),
    ] = 4
    two_player_pairs: Annotated[int, Rule(N_("Two players: secret pairs each"), Number(1, 3))] = 2
    two_player_public_pair: Annotated[bool, Rule(N_("Two players: a public pair"), Flag())] = False
    two_player_draws: Annotated[int, Rule(N_("Two players: draws in Supply"), Number(1, 4))] = 2
    two_player_outbid_self: Annotated[bool, Rule(N_("Two players: outbid yourself"), Flag())] = False
    two_player_afford_both: Annotated[bool, Rule(N_("Two players: afford both bids"), Flag())] = True
    # Twice as many are dealt.
    two_player_investors: Annotated[int, Rule(N_("Two players: investors kept"), Number(1, 3))] = 2

    # None until the owner has copied them from the box, and then perhaps only as far as a game needed.
    commodity_sets: Annotated[
        tuple[int, ...] | None,
        Rule(
            N_("Commodity sets"),
            ListOf(DOLLARS, len(COMMODITIES), f"for a set of 1 to {len(COMMODITIES)} kinds"),
        ),
    ] = None
    tax_totals: Annotated[
        tuple[int, ...] | None,
        Rule(N_("Taxes"), ListOf(DOLLARS, TAX_CARDS, f"the total owed for 1 to {TAX_CARDS} cards")),
    ] = None

    @property
    def board(self) -> BoardRules:
        return BoardRules(self.tracks, max(self.rounds))

    @property
    def half_sale_limit(self) -> int | None:
        """How many half sales a turn allows; None where there is no limit."""
        return self.half_sales or None

    def half_sales_left(self, made: int) -> int:
        return (self.half_sale_limit or SHARES_A_COMPANY * len(COMPANIES)) - made

    def bond_price(self, players: int) -> int:
        return self.bond_prices[PLAYER_COUNTS.index(players)]

    def investor(self, name: str) -> Investor:
        return {investor.name: investor for investor in self.investors}[name]

    def abilities(self, investors: tuple[str, ...]) -> set[str]:
        return {investor.ability for investor in self.investors if investor.name in investors}

    @property
    def commodity_sets_disagree(self) -> bool:
        smallest = (self.commodity_sets or ())[:3]
        return len(smallest) == 3 and sum(smallest) != SMALL_SETS_TOTAL


FIGURES: Mapping[str, Rule] = {one.name: get_args(one.type)[1] for one in fields(Rules)}
# The tables that only the owner's box can tell, and how many figures each has.
BOX_TABLES = {
    key: figure.values.count
    for key, figure in FIGURES.items()
    if isinstance(figure.values, ListOf) and getattr(Rules, key) is None
}
