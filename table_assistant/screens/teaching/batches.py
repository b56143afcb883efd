"""The batches of cards that the owner is asked to lay out, and how laid cards get their names."""

from collections.abc import Sequence

from table_assistant.core.cards import BOOM, BUST, COMPANY_BACK, FORECAST_BACK, MARKET_BACK, TAX, Card, Kind
from table_assistant.core.geometry import Polygon, are_level, middle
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
    """The cards of a batch, in the order to lay them. Any other name is taken as that of one card."""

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


class LaidCards:
    """The cards of one photo, matched in order with the names of a batch. Those left over are spare."""

    def __init__(self, cards: Sequence[Polygon], names: Sequence[Card]) -> None:
        self.cards, self.names = list(cards), list(names)

    @property
    def found(self) -> int:
        """How many cards there are for the names. Where each batch has a row, only the first row counts."""
        return len(self._row_of(self.cards[0])) if self._is_a_batch_a_row else len(self.cards)

    @property
    def missing(self) -> bool:
        return self.found < len(self.names)

    @property
    def named(self) -> dict[Card, Polygon]:
        """Each name's card. Empty while one is missing, since all after it would bear the wrong names."""
        return {} if self.missing else dict(zip(self.names, self.cards, strict=False))

    @property
    def spare(self) -> list[Polygon]:
        return self.cards[min(len(self.names), self.found) :]

    @property
    def _is_a_batch_a_row(self) -> bool:
        lengths = [len(self._row_of(card)) for card in self.cards]
        return len(self.cards) > len(self.names) == max(lengths, default=0)

    def _row_of(self, card: Polygon) -> list[Polygon]:
        """The cards in this one's row, found from neighbour to neighbour, since a row is seldom level."""
        row = [card]
        for known in row:
            row += [other for other in self.cards if other not in row and are_level(other, known)]
        return row

    def swap(self, one: int, other: int) -> None:
        """Exchanges two cards' names. Where it can, it leaves the cards in the order in which they lie."""
        if max(one, other) < len(self.names):
            self.names[one], self.names[other] = self.names[other], self.names[one]
        else:
            self.cards[one], self.cards[other] = self.cards[other], self.cards[one]

    def pass_on(self) -> None:
        """Gives the names to the next row, or starts them one card later."""
        passed = self._row_of(self.cards[0]) if self._is_a_batch_a_row else self.cards[:1]
        self.cards.sort(key=lambda card: card in passed)

    def reshape(self, place: int, corners: Polygon) -> None:
        self.cards[place] = corners

    def revalue(self, place: int) -> None:
        self.names[place] = other_value(self.names[place], self.names)

    def name_too(self, place: int) -> None:
        """Gives a spare card a further value of the batch's kind, if one is left."""
        name = other_value(self.names[-1], self.names)
        if name not in self.names:
            self.swap(place, len(self.names))
            self.names.append(name)

    def add(self, card: Polygon) -> None:
        """Puts a card that was not found in its place in reading order."""
        x, y = middle(card)
        row = sorted(self._row_of(card)[1:], key=middle)
        if after := [other for other in row if middle(other)[0] > x]:
            place = self.cards.index(after[0])
        elif row:
            place = self.cards.index(row[-1]) + 1
        else:
            place = sum(middle(other)[1] < y for other in self.cards)
        self.cards.insert(place, card)
