"""The cards to teach, in the batches and the order in which the owner is asked to lay them."""

from table_assistant.core.cards import BOOM, BUST, COMPANY_BACK, FORECAST_BACK, MARKET_BACK, TAX, Card, Kind
from table_assistant.core.language import N_, _
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.tables import FEE_CARDS, Rules
from table_assistant.screens.screen import Row

BATCH_TITLES = {
    "companies": N_("Company cards"),
    "shares": N_("Share cards"),
    "forecasts": N_("Forecast cards"),
    "market": N_("Fees and actions"),
    "money": N_("Money"),
    "bonds": N_("Bonds"),
    "backs": N_("Card backs"),
    "expansion": N_("More forecasts"),
    "commodities": N_("Commodities and tax"),
}
# What a box holds of these kinds is not known for sure, so the owner can change each card's value.
VALUES = {
    Kind.MONEY: ("1", "2", "3", "5", "10", "15", "20", "25", "50", "100"),
    Kind.FORECAST: ("+1", "+2", "+3", "+4", "+5", "-1", "-2", "-3", "-4", "-5", "$", "$$", "$$$"),
}
EXPANSION_FORECASTS = ("+3", "-1", "-4", "$", "$$$")
KINDS = {
    Kind.COMPANY: N_("company"),
    Kind.SHARE: N_("share"),
    Kind.FORECAST: N_("forecast"),
    Kind.FEE: N_("fee"),
    Kind.ACTION: N_("action"),
    Kind.MONEY: N_("money"),
    Kind.BOND: N_("bond"),
    Kind.BACK: N_("card back"),
    Kind.COMMODITY: N_("commodity"),
}
FACES: dict[str, str] = {
    BOOM: N_("Boom"),
    BUST: N_("Bust"),
    MARKET_BACK: N_("Market"),
    COMPANY_BACK: N_("Company"),
    FORECAST_BACK: N_("Forecast"),
    "commodity/cattle": N_("Cattle"),
    "commodity/corn": N_("Corn"),
    "commodity/platinum": N_("Platinum"),
    "commodity/gas": N_("Gas"),
    "commodity/oil": N_("Oil"),
    "commodity/gold": N_("Gold"),
    TAX: N_("Tax"),
}


def batch_cards(batch: str, rules: Rules) -> list[Card]:
    """Any name that is not a batch's is one card's."""

    def cards(kind: Kind, *values: str | int) -> list[Card]:
        return [Card.of(kind, value) for value in dict.fromkeys(values)]

    return {
        "companies": cards(Kind.COMPANY, *COMPANIES),
        "shares": cards(Kind.SHARE, *COMPANIES),
        "forecasts": cards(Kind.FORECAST, *rules.fixed_forecasts),
        "market": [*cards(Kind.FEE, *FEE_CARDS), BOOM, BUST],
        "money": cards(Kind.MONEY, 1, 5, 10, 20),
        "bonds": cards(Kind.BOND, 1, rules.big_bond),
        "backs": [MARKET_BACK, COMPANY_BACK, FORECAST_BACK],
        "expansion": cards(
            Kind.FORECAST, *(v for v in EXPANSION_FORECASTS if v not in rules.fixed_forecasts)
        ),
        "commodities": [*cards(Kind.COMMODITY, *COMMODITIES), TAX],
    }.get(batch, [Card(batch)])


def other_value(card: Card, taken: list[Card]) -> Card:
    """The next card of the same kind that is not taken, or else `card` itself."""
    cards = [Card.of(card.kind, value) for value in VALUES[card.kind]]
    start = cards.index(card) + 1 if card in cards else 0
    return next((other for other in cards[start:] + cards[:start] if other not in taken), card)


def card_face(card: Card) -> str:
    """What is printed large on the card."""
    if card in FACES:
        return _(FACES[card])
    if card.kind in (Kind.MONEY, Kind.FEE):
        return f"${card.value}"
    if card.kind is Kind.FORECAST:
        return card.value.replace("-", "−")
    return card.value.capitalize() if card.kind in KINDS and card.value else card


def card_row(card: Card) -> Row:
    return Row(card, card_face(card), _(KINDS.get(card.kind, "")), card.company)
