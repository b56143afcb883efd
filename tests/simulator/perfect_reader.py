"""An assistant that needs no frames."""

from table_assistant.core.archive import Archive
from table_assistant.core.inputs import Press
from table_assistant.core.names import MARKER
from table_assistant.core.reading import Taught
from table_assistant.rules.setup import Setup
from table_assistant.screens.controller import Controller
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import MEEPLES, cards_for
from table_assistant.simulator.view.scene import Hand, Scene
from tests.simulator.truth import true_reading


class PerfectReader:
    """Hands the controller the truth in place of frames, for playing many games quickly."""

    def __init__(self, setup: Setup, archive: Archive, language: str = "en") -> None:
        spaces = frozenset(layout.spaces(setup.side))
        taught = Taught(setup.side, spaces, frozenset((MARKER, *MEEPLES)), frozenset(cards_for(setup)))
        self.controller = Controller(archive, rules=setup.rules, taught=taught, language=language)
        self._scene: Scene | None = None

    def show(self, scene: Scene, hand: Hand | None = None) -> None:
        if scene != self._scene:
            self._scene = scene
            self.controller.see(true_reading(scene))

    def press(self, press: Press) -> None:
        self.controller.press(press)
