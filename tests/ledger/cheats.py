"""Cheats of every size."""

import random
from dataclasses import replace

from table_assistant.rules.market import BANKRUPTCY
from table_assistant.simulator.game.table import Cheat, Table


class CheatingTable(Table):
    """One player keeps some or all of their cards at one bankruptcy, whether or not they were seen."""

    def __init__(self, setup, seed):
        super().__init__(setup, seed)
        self._sly = random.Random(f"sly {seed}")

    def _show(self, player, company, payout, *others, **named):
        seat = self.seats[player]
        if payout != BANKRUPTCY or self.cheats or not seat.cards(company) or self._sly.random() < 0.3:
            return super()._show(player, company, payout, *others, **named)
        self.cheats.append(Cheat(player, company))
        kept = self._sly.choice((1, 1, self._sly.randint(1, seat.cards(company))))
        seat.ordinary[company] += seat.split.pop(company, 0) - kept
        shown = super()._show(player, company, payout, *others, **named)
        seat.ordinary[company] = kept
        return shown


def with_bankruptcies(setup):
    """The same game with forecasts that ruin companies often."""
    rules = replace(setup.rules, fixed_forecasts=("+4", "+2", "-4", "-2", "-3", "$$"))
    return replace(setup, rules=rules)
