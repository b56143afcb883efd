"""One evening on the simulated table, a step at a time, and the check of its result."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Protocol

from table_assistant.core.inputs import Press
from table_assistant.rules.events import Event
from table_assistant.rules.ledger.audit import findings_json
from table_assistant.rules.scoring import score
from table_assistant.screens.controller import Controller
from table_assistant.screens.phone.seat import SeatPage
from table_assistant.simulator.evening import guide_evening, sealed_evening
from table_assistant.simulator.evening.checks import Mismatch, check_books
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.phone_uses import PhoneUse, controls_of
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view.scene import Hand, Scene


class WatchingAssistant(Protocol):
    """An assistant that watches the table."""

    controller: Controller

    def show(self, scene: Scene, hand: Hand | None = None) -> None: ...

    def press(self, press: Press) -> None: ...

    def wait(self, seconds: float) -> None: ...

    def give(self, given: tuple[Event, ...]) -> None: ...


class Demo:
    def __init__(
        self,
        table: Table,
        rig: WatchingAssistant,
        seed: int,
        phones: Callable[[PhoneUse], object] | None = None,
        *,
        sees_table: bool = True,
    ) -> None:
        """Without `phones`, the players' taps reach their seats' pages with no server between."""
        self.table, self._phones = table, phones or self._use_page
        self.presses = 0
        self.result: dict[str, Any] = {}  # as `demo --json` prints it, once the evening is over
        self.habits: list[Habit] = []
        self._rig = rig
        taught = rig.controller.session.camera.taught
        reads_cards = bool(taught and taught.cards)
        evening = Evening(
            table, lambda: rig.controller.screen, seed, reads_cards=reads_cards, sees_table=sees_table
        )
        self.lapses = evening.expects.lapses
        self._steps = evening.steps(sealed_evening.PHASES if table.game.keeps_books else guide_evening.PHASES)
        self.upcoming = next(self._steps, None)

    def step(self, *, hurried: bool = False) -> None:
        step = self.upcoming
        assert step, "the evening is over"
        if step.press:
            self._rig.press(step.press)
            self.presses += step.counts
        elif step.phone:
            self._phones(step.phone)
        elif not (hurried and step.passing):
            self._rig.show(step.scene, step.hand)
        if step.seconds:
            self._rig.wait(step.seconds)
        if step.habit and step.habit not in self.habits:
            self.habits.append(step.habit)
        self.upcoming = next(self._steps, None)
        if not self.upcoming:
            self.result = self._checked_result()

    def play(self, after_each: Callable[[], None] = lambda: None) -> dict[str, Any]:
        """Plays to the end with players in a hurry, which spares the reader about half of its work."""
        after_each()
        while self.upcoming:
            self.step(hurried=True)
            after_each()
        return self.result

    def _use_page(self, use: PhoneUse) -> None:
        def page() -> SeatPage:
            return SeatPage(self._rig.controller.session.story_for(use.seat), use.seat)

        use.carry_out(
            lambda: controls_of(page().panels),
            lambda *set_to: self._rig.give(tuple(page().events_for(*set_to))),
        )

    def _checked_result(self) -> dict[str, Any]:
        """The assistant's own result, once it has been checked against what lies on the table."""
        game, table = self._rig.controller.game, self.table
        assert game
        counted, lying = _plain(asdict(game.sheet)), _plain(asdict(table.sheet))
        if counted != lying:
            raise Mismatch(f"demo: the assistant counted {counted}, but on the table lies {lying}")
        outcome = score(game.sheet, game.rules).to_json()
        outcome |= {"sheet": counted, "rounds": game.round_number, "presses": self.presses}
        outcome["slips"] = [habit.name.lower() for habit in self.habits]
        outcome["lapses"] = self.lapses
        if game.has_books:
            check_books(game, table)
            outcome["audit"] = findings_json(game)
        if game.has_books or table.cheats:
            outcome["cheats"] = [table.seats[cheat.player].name for cheat in table.cheats]
        return outcome


def _plain(value: Any) -> Any:
    """A result as a score sheet has it: lists for tuples, and no entry for what a player has none of."""
    if isinstance(value, dict):
        return {key: plain for key, item in value.items() if (plain := _plain(item))}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
