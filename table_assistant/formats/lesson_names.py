"""The names of spaces, pieces and cards, however a lesson spells them.

A name outside the game's own prefixes is the owner's, and keeps its spelling.
"""

import re

from table_assistant.core.cards import BOOM, BUST, TAX, Card, Kind
from table_assistant.core.names import COLOURS, COMMODITIES, MARKER, bid_space, price_space, round_space
from table_assistant.formats.fields import Field

MAX_NAME = 100


def space_name(field: Field) -> str:
    name = field.text(MAX_NAME)
    prefix, *parts = (part.strip() for part in name.split("/"))
    rest = [field.holding(part) for part in parts]
    match prefix.casefold(), rest:
        case "price", [company, space]:
            return price_space(company.company(), space.whole(1))
        case "bid", [pile, amount]:
            return bid_space(pile.whole(1), amount.whole(0))
        case "round", [space]:
            return round_space(space.whole(1))
        case "price" | "bid" | "round", [_, *_]:
            raise field.error(f"{name!r} must be like price/epic/7, bid/2/6 or round/3")
    return name


def piece_name(field: Field) -> str:
    name = field.text(MAX_NAME)
    return name.casefold() if name.casefold() in (MARKER, *COLOURS) else name


def card_name(field: Field) -> Card:
    name = field.text(MAX_NAME)
    prefix, slash, remainder = name.partition("/")
    kind, rest = Card(prefix.strip().casefold()).kind, field.holding(remainder)
    if not slash:
        return TAX if kind is Kind.TAX else Card(name)
    match kind:
        case Kind.COMPANY | Kind.SHARE:
            return Card.of(kind, rest.company())
        case Kind.FORECAST:
            return Card.of(kind, forecast_name(rest))
        case Kind.FEE | Kind.MONEY | Kind.BOND:
            return Card.of(kind, rest.whole(1))
        case Kind.ACTION:
            return Card.of(kind, rest.choice((BOOM.value, BUST.value), "action"))
        case Kind.COMMODITY:
            return Card.of(kind, rest.choice(COMMODITIES, "commodity"))
        case Kind.BACK:
            return Card.of(kind, rest.text().casefold())
    return Card(name)


def forecast_name(field: Field) -> str:
    """A move such as "+4" or "-2", or a dividend such as "$$"."""
    spelled = str(field.value).strip() if isinstance(field.value, str) else f"{field.whole(-99, 99):+d}"
    if re.fullmatch(r"\${1,9}", spelled):
        return spelled
    if not re.fullmatch(r"[-+−]?[0-9]{1,2}(\.0+)?", spelled):
        raise field.error(f"unknown forecast {spelled[:40]!r}; write it like +4, -2 or $$")
    steps = field.holding(spelled).whole()
    return f"{steps:+d}" if steps else "0"
