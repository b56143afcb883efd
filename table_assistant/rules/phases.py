"""The phases of a game, and their order."""

from enum import StrEnum

from table_assistant.rules.setup import Setup


class Phase(StrEnum):
    INVESTORS = "investors"
    SETUP = "setup"
    BONDS = "bonds"
    DICE = "dice"
    INFORMATION = "information"
    SUPPLY = "supply"
    DEMAND = "demand"
    ACTION = "action"
    SELLING = "selling"
    MOVEMENT = "movement"
    ROUND_END = "round_end"
    PRICES = "prices"  # Score only begins with the closing prices
    COUNT = "count"
    FINALE = "finale"


SIX_PHASES = (Phase.INFORMATION, Phase.SUPPLY, Phase.DEMAND, Phase.ACTION, Phase.SELLING, Phase.MOVEMENT)
AFTER_SELLING = (Phase.MOVEMENT, Phase.ROUND_END, Phase.PRICES, Phase.COUNT, Phase.FINALE)


def round_phases(setup: Setup) -> list[Phase]:
    if not setup.has_rounds:
        return []
    phases = [*([Phase.DICE] if setup.forecasts == "dice" else []), *SIX_PHASES, Phase.ROUND_END]
    if setup.bonds:
        phases.insert(phases.index(Phase.SUPPLY) if setup.rules.bonds_after_deal else 0, Phase.BONDS)
    return phases


def evening_phases(setup: Setup) -> list[Phase]:
    """From the first screen to the last, with a round's phases once."""
    opening = [Phase.INVESTORS] if setup.investors_each else []
    play = [Phase.SETUP, *round_phases(setup)] if setup.has_rounds else [Phase.PRICES]
    return [*opening, *play, Phase.COUNT, Phase.FINALE]
