"""A whole game played ahead, phase by phase."""

from dataclasses import dataclass, field
from typing import TypeVar

from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.simulator.game.happenings import Happening, PhaseBegan
from table_assistant.simulator.game.table import Table

T = TypeVar("T")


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
