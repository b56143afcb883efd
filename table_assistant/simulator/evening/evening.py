"""An evening acted out: the game that was played ahead, the stage, the host and the players' habits."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace

from table_assistant.core.language import _
from table_assistant.rules.events import PairRevealed
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.screens.screen import Screen
from table_assistant.simulator.evening import checks
from table_assistant.simulator.evening.habits import MISCOUNTS, Habit, plan_habits
from table_assistant.simulator.evening.host import Host
from table_assistant.simulator.evening.script import PlayedPhase, play_ahead
from table_assistant.simulator.evening.stage import DemoStep, DemoSteps, Stage
from table_assistant.simulator.game.table import Table

Acting = Callable[["Evening", PlayedPhase], DemoSteps]


class Evening:
    """What the phases share. An assistant that has less to go on is held to less."""

    def __init__(
        self, table: Table, look: Callable[[], Screen], seed: int, *, reads_cards: bool, sees_table: bool
    ) -> None:
        self.table, self.setup, self.reads_cards = table, table.setup, reads_cards
        self.sees_table, self.keeps_books = sees_table, table.game.keeps_books
        self.rng = random.Random(f"evening {seed}")
        self.stage = Stage(self.setup.side, self.rng)
        self.host = Host(self.stage, look)
        self.expects = checks.Expectations(look)
        self.round = 1
        self._played = play_ahead(table)
        self._plan = plan_habits(table.game, self.rng)

    def steps(self, phases: Mapping[Phase, Acting]) -> DemoSteps:
        """The evening's steps. Each is carried out before the next is made, so checks see its effect."""
        yield self.step(_("The board is on the table, and the camera has been taught it."))
        yield from self.host.start_game(self.setup)
        for played in self._played:
            self.round = played.before.round_number
            for step in phases[played.phase](self, played):
                yield step
                # The count has its own check, and a misread card there deserves its alarm.
                if step.habit not in MISCOUNTS and played.phase is not Phase.COUNT:
                    self.expects.calm(step.caption)
        yield from self._finale()

    def has(self, habit: Habit, *, rounds_ago: int = 0) -> bool:
        return (habit, self.round - rounds_ago) in self._plan

    def played(self, phase: Phase) -> PlayedPhase:
        """A phase of this round, as it was played ahead."""
        return next(p for p in self._played if (p.phase, p.before.round_number) == (phase, self.round))

    @property
    def pairs(self) -> list[PairRevealed]:
        """This round's pairs as dealt: the players' in turn, then the spare ones, then the public one."""
        return self.played(Phase.MOVEMENT).of(PairRevealed)

    def step(
        self,
        caption: str,
        player: int = 0,
        habit: Habit | None = None,
        *,
        passing: bool = False,
        **fields: object,
    ) -> DemoStep:
        """Ends a change to the stage. The caption may use {player}."""
        who = self.setup.players[player]
        step = self.stage.step(caption.format(player=who.name, **fields), who.colour)
        return replace(step, habit=habit, passing=passing)

    def anybody(self) -> int:
        return self.rng.choice(self.setup.seats)

    def _finale(self) -> DemoSteps:
        caption = _("The score is revealed, step by step.")
        yield from self.host.page_on(lambda screen: screen.name == "winner", caption)
        result = score(self.table.sheet, self.setup.rules)
        checks.check_totals(self.host.screen, {line.name: line.total for line in result.scores})
        caption = _("The players look back over the game.")
        yield from self.host.page_on(lambda screen: screen.buttons.next == _("What next?"), caption)
