"""Set-ups for simulated games, with made-up figures where only an owner's box has the real ones."""

from dataclasses import replace

from table_assistant.core.language import translated
from table_assistant.core.names import COLOURS
from table_assistant.rules import tables
from table_assistant.rules.setup import Player, Setup
from table_assistant.rules.tables import Rules
from table_assistant.screens.wording import colour_name
from table_assistant.simulator.view import layout

MADE_UP_SETS = (3, 8, 15, 24, 35, 48)
MADE_UP_TAXES = (1, 3, 6, 10, 15, 21, 28)
MADE_UP_INVESTOR_CASH = 18


def seated(count: int, language: str = "en") -> tuple[Player, ...]:
    """Players with the names that a new game gives its seats."""
    return tuple(Player(translated(colour_name(colour), language), colour) for colour in COLOURS[:count])


def with_made_up_figures(rules: Rules) -> Rules:
    """Fills in what an owner would copy from their box, and leaves alone what they have."""
    investors = tuple(
        replace(
            investor,
            cash=MADE_UP_INVESTOR_CASH if investor.cash is None else investor.cash,
            cash_two=MADE_UP_INVESTOR_CASH if investor.cash_two is None else investor.cash_two,
        )
        for investor in rules.investors
    )
    sets, taxes = rules.commodity_sets or MADE_UP_SETS, rules.tax_totals or MADE_UP_TAXES
    return replace(rules, commodity_sets=sets, tax_totals=taxes, investors=investors)


def with_module_figures(setup: Setup) -> Setup:
    """Adds made-up figures for the modules in play alone, so that a stored game carries no others."""
    rules, filled = setup.rules, with_made_up_figures(setup.rules)
    if setup.commodities:
        rules = replace(rules, commodity_sets=filled.commodity_sets, tax_totals=filled.tax_totals)
    if setup.investors_each:
        rules = replace(rules, investors=filled.investors)
    return replace(setup, rules=rules)


def made_up_tables(setup: Setup, given: Rules) -> list[str]:
    """The tables of a game that the owner did not give."""
    keys = [
        key for key in ("commodity_sets", "tax_totals") if getattr(setup.rules, key) != getattr(given, key)
    ]
    investors = ["cash of unnamed investors"] if setup.rules.investors != given.investors else []
    return [*keys, *investors, *(["forecast deck"] if setup.forecasts != "fixed" else [])]


def unplayable_rule(setup: Setup) -> str | None:
    """Why house rules cannot be played on the drawn board, if they cannot."""
    printed = tables.TRACKS[setup.side]
    for company, track in setup.tracks.items():
        if track.prices != printed[company].prices:
            return f"the track of {company}: the simulated board is printed with the usual prices"
    if not set(setup.rules.bids) <= set(layout.BIDS):
        return "bids: the simulated board is printed with the usual bid spaces"
    return None
