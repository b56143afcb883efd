"""The simulated decks. The expansion's forecasts are made up, as the real ones are not known."""

from table_assistant.core.cards import BOOM, BUST, TAX, Card, Kind
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules import tables

NOTES = (1, 5, 10, 50)
MADE_UP_FORECASTS = (
    *("+4", "+3", "+2", "+2", "+1", "+1", "-1", "-2", "-2", "-3", "-4"),
    *("+4", "+3", "+2", "+1", "-1", "-3", "-4", "$", "$$", "$$", "$$$"),
)


def market_deck() -> list[Card]:
    return [
        *(Card.of(Kind.SHARE, company) for company in COMPANIES for _ in range(tables.SHARES_A_COMPANY)),
        *(Card.of(Kind.FEE, fee) for fee, count in tables.FEE_CARDS.items() for _ in range(count)),
        *[BOOM] * tables.BOOM_CARDS,
        *[BUST] * tables.BUST_CARDS,
    ]


def commodity_deck() -> list[Card]:
    commodities = [Card.of(Kind.COMMODITY, kind) for kind in COMMODITIES]
    return commodities * tables.CARDS_A_COMMODITY + [TAX] * tables.TAX_CARDS
