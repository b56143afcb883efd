"""A whole game played ahead, phase by phase, and the rounds in which the players will slip."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TypeVar

from table_assistant.core.language import N_
from table_assistant.rules.game import Game, Round
from table_assistant.rules.phases import Phase
from table_assistant.simulator.game.happenings import Happening, PhaseBegan
from table_assistant.simulator.game.table import Table

T = TypeVar("T")


class Slip(Enum):
    FORGOT_NEXT = N_("nobody pressed NEXT")
    EARLY_MARKER = N_("a marker is moved before Movement")
    CARDS_LEFT = N_("last round's cards are still lying there")
    OUT_OF_VIEW = N_("a pair is revealed out of view")
    TWO_AT_ONCE = N_("two moves are made under one hand")
    WRONG_SPACE = N_("a marker lands on the wrong space")
    BUMP = N_("the board is bumped")
    LAMP = N_("a lamp goes on")
    MUG = N_("a mug is left on the board")


@dataclass
class PlayedPhase:
    """One phase of one round, with the game as it began and as it ended."""

    before: Game
    after: Game
    happenings: list[Happening] = field(default_factory=list)

    @property
    def phase(self) -> Phase:
        return self.before.phase

    def of(self, kind: type[T]) -> list[T]:
        return [happening for happening in self.happenings if isinstance(happening, kind)]


def play_ahead(table: Table) -> list[PlayedPhase]:
    played_phases: list[PlayedPhase] = []
    for happening in table.play():
        if isinstance(happening, PhaseBegan):
            played_phases.append(PlayedPhase(table.game, table.game))
        else:
            played_phases[-1].happenings.append(happening)
            played_phases[-1].after = table.game
    return played_phases


def is_quiet(game: Game, played: Round) -> bool:
    """Whether Action begins with two moves for which nobody has to stop and show cards."""
    return len(played.moves) > 1 and not any(journey.payouts for _move, journey in game.action(played)[:2])


def plan_slips(played_phases: Sequence[PlayedPhase], rng: random.Random) -> dict[Slip, int]:
    """The round of each slip. Those that would get in each other's way have rounds of their own."""
    last = played_phases[-1].before
    rounds = range(1, last.round_number + 1)
    apart = (Slip.FORGOT_NEXT, Slip.EARLY_MARKER, Slip.OUT_OF_VIEW, Slip.WRONG_SPACE)
    plan = dict(zip(apart, rng.sample(rounds, len(rounds)), strict=False))
    plan |= {slip: rng.choice(rounds) for slip in (Slip.BUMP, Slip.LAMP, Slip.MUG)}
    if len(rounds) > 1:
        plan[Slip.CARDS_LEFT] = rng.choice(rounds[:-1])
    quiet = [number for number in rounds if is_quiet(last, last.rounds[number - 1])]
    plan[Slip.TWO_AT_ONCE] = rng.choice(quiet or rounds)
    return plan
