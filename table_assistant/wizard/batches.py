"""The cards to teach, in the batches and the order in which the owner is asked to lay them."""

from table_assistant.core.language import N_, _
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.tables import FEE_CARDS, Rules

BASE_BATCHES = ("companies", "shares", "forecasts")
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
    "money": ("1", "2", "3", "5", "10", "15", "20", "25", "50", "100"),
    "forecast": ("+1", "+2", "+3", "+4", "+5", "-1", "-2", "-3", "-4", "-5", "$", "$$", "$$$"),
}
EXPANSION_FORECASTS = ("+3", "-1", "-4", "$", "$$$")
KINDS = {
    "company": N_("company"),
    "share": N_("share"),
    "forecast": N_("forecast"),
    "fee": N_("fee"),
    "action": N_("action"),
    "money": N_("money"),
    "bond": N_("bond"),
    "back": N_("card back"),
    "commodity": N_("commodity"),
}
FACES = {
    "action/boom": N_("Boom"),
    "action/bust": N_("Bust"),
    "back/market": N_("Market"),
    "back/company": N_("Company"),
    "back/forecast": N_("Forecast"),
    "commodity/cattle": N_("Cattle"),
    "commodity/corn": N_("Corn"),
    "commodity/platinum": N_("Platinum"),
    "commodity/gas": N_("Gas"),
    "commodity/oil": N_("Oil"),
    "commodity/gold": N_("Gold"),
    "tax": N_("Tax"),
}


def batch_cards(batch: str, rules: Rules) -> list[str]:
    """Any name that is not a batch's is one card's."""
    return {
        "companies": [f"company/{company}" for company in COMPANIES],
        "shares": [f"share/{company}" for company in COMPANIES],
        "forecasts": [f"forecast/{value}" for value in dict.fromkeys(rules.fixed_forecasts)],
        "market": [*(f"fee/{fee}" for fee in FEE_CARDS), "action/boom", "action/bust"],
        "money": ["money/1", "money/5", "money/10", "money/20"],
        "bonds": ["bond/1", f"bond/{rules.big_bond}"],
        "backs": ["back/market", "back/company", "back/forecast"],
        "expansion": [f"forecast/{v}" for v in EXPANSION_FORECASTS if v not in rules.fixed_forecasts],
        "commodities": [*(f"commodity/{kind}" for kind in COMMODITIES), "tax"],
    }.get(batch, [batch])


def other_value(name: str, taken: set[str]) -> str:
    """The next card of the same kind that is not taken, or else `name` itself."""
    kind = name.partition("/")[0]
    names = [f"{kind}/{value}" for value in VALUES[kind]]
    start = names.index(name) + 1 if name in names else 0
    return next((other for other in names[start:] + names[:start] if other not in taken), name)


def card_face(name: str) -> str:
    """What is printed large on the card."""
    kind, _slash, value = name.partition("/")
    if name in FACES:
        return _(FACES[name])
    if kind in ("money", "fee"):
        return f"${value}"
    if kind == "forecast":
        return value.replace("-", "−")
    return value.capitalize() if kind in KINDS and value else name


def card_kind(name: str) -> str:
    return _(KINDS.get(name.partition("/")[0], ""))


def card_company(name: str) -> str:
    kind, _slash, company = name.partition("/")
    return company if kind in ("company", "share") else ""
