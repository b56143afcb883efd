"""Names spaces and cards in the game's words, for warnings."""

from collections.abc import Sequence

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import _, joined
from table_assistant.core.names import COMPANY_NAMES, bid_of, calendar_space, price_of

MOST_NAMED = 3


def space_words(space: str) -> str:
    if price := price_of(space):
        company = COMPANY_NAMES.get(price[0], price[0])
        return _("space {space} of {company}").format(space=price[1], company=company)
    if bid := bid_of(space):
        return _("the ${amount} bid of pile {pile}").format(amount=bid[1], pile=bid[0])
    if day := calendar_space(space):
        return _("space {space} of the calendar").format(space=day)
    return space


def card_words(card: Card) -> str:
    if card.kind is Kind.FORECAST:
        return _("the {forecast} forecast").format(forecast=card.value)
    words = _("the share of {company}") if card.kind is Kind.SHARE else _("the company card of {company}")
    return words.format(company=COMPANY_NAMES[card.company])


def listed(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    more = len(names) - MOST_NAMED
    rest = [_("and {count} more").format(count=more)] if more > 0 else []
    return joined(" ", [joined(", ", names[:MOST_NAMED]), *rest])
