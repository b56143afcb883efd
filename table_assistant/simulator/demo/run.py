"""One evening on the simulated table, a beat at a time, and the check of its result."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Protocol

from table_assistant.core.archive import Archive
from table_assistant.core.cards import Card
from table_assistant.core.inputs import Press
from table_assistant.core.names import MARKER
from table_assistant.core.reading import Taught
from table_assistant.rules.ledger.audit import findings_json
from table_assistant.rules.scoring import score
from table_assistant.rules.setup import Setup
from table_assistant.screens.controller import Controller
from table_assistant.simulator.evening.guide_evening import Evening
from table_assistant.simulator.evening.host import Mismatch
from table_assistant.simulator.evening.ledger_evening import LedgerEvening, check_books
from table_assistant.simulator.evening.script import Slip
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import MEEPLES, cards_for
from table_assistant.simulator.view.scene import Hand, Scene
from table_assistant.simulator.view.truth import true_reading


class Watched(Protocol):
    """An assistant that watches the table, through a camera or with perfect sight."""

    controller: Controller

    def show(self, scene: Scene, hand: Hand | None = None) -> None: ...

    def press(self, press: Press) -> None: ...


class PerfectSight:
    """Hands the controller the truth in place of frames, for playing many games quickly."""

    def __init__(self, setup: Setup, archive: Archive, language: str = "en") -> None:
        spaces = frozenset(layout.spaces(setup.side))
        taught = Taught(
            setup.side, spaces, frozenset((MARKER, *MEEPLES)), frozenset(map(Card, cards_for(setup)))
        )
        self.controller = Controller(archive, rules=setup.rules, taught=taught, language=language)
        self._scene: Scene | None = None

    def show(self, scene: Scene, hand: Hand | None = None) -> None:
        if scene != self._scene:
            self._scene = scene
            self.controller.see(true_reading(scene))

    def press(self, press: Press) -> None:
        self.controller.press(press)


class Demo:
    def __init__(self, table: Table, rig: Watched, seed: int) -> None:
        self.table = table
        self.presses = 0
        self.result: dict[str, Any] = {}  # as `demo --json` prints it, once the evening is over
        self.slips: list[Slip] = []
        self._rig = rig
        evening = LedgerEvening if table.setup.ledger else Evening
        self._beats = evening(table, lambda: rig.controller.screen, seed).beats()
        self.upcoming = next(self._beats, None)

    def step(self, *, hurried: bool = False) -> None:
        beat = self.upcoming
        assert beat, "the evening is over"
        if beat.press:
            self._rig.press(beat.press)
            self.presses += beat.counts
        elif not (hurried and beat.passing):
            self._rig.show(beat.scene, beat.hand)
        if beat.slip and beat.slip not in self.slips:
            self.slips.append(beat.slip)
        self.upcoming = next(self._beats, None)
        if not self.upcoming:
            self.result = self._checked_result()

    def play(self, after_each: Callable[[], None] = lambda: None) -> dict[str, Any]:
        """Plays to the end with players in a hurry, which spares the reader about half of its work."""
        after_each()
        while self.upcoming:
            self.step(hurried=True)
            after_each()
        return self.result

    def _checked_result(self) -> dict[str, Any]:
        """The assistant's own result, once it has been checked against what lies on the table."""
        game, table = self._rig.controller.game, self.table
        assert game
        counted, lying = _plain(asdict(game.sheet)), _plain(asdict(table.sheet))
        if counted != lying:
            raise Mismatch(f"demo: the assistant counted {counted}, but on the table lies {lying}")
        outcome = score(game.sheet, game.rules).to_json()
        outcome |= {"sheet": counted, "rounds": game.round_number, "presses": self.presses}
        outcome["slips"] = [slip.name.lower() for slip in self.slips]
        if table.setup.ledger:
            check_books(game, table)
            outcome["audit"] = findings_json(game)
        if table.setup.ledger or table.cheats:
            outcome["cheats"] = [table.seats[cheat.player].name for cheat in table.cheats]
        return outcome


def _plain(value: Any) -> Any:
    """As a score sheet has it: lists for tuples, and no entry for what a player has none of."""
    if isinstance(value, dict):
        return {key: plain for key, item in value.items() if (plain := _plain(item))}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
