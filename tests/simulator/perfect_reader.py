"""An assistant that needs no frames."""

from dataclasses import replace

from table_assistant.core.archive import Archive
from table_assistant.core.inputs import Press
from table_assistant.core.names import MARKER
from table_assistant.core.reading import Taught
from table_assistant.rules.setup import Setup
from table_assistant.screens.controller import Controller
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import MEEPLES, cards_for
from table_assistant.simulator.view.scene import Hand, Scene
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.reader import with_cards
from tests.simulator.truth import true_reading


class PerfectReader:
    """Hands the controller the truth in place of frames, for playing many games quickly.

    It reads cards in a hand too, which the real watcher would hold back. Like the real one, when the
    board and the cards have both changed it gives the board first.
    """

    def __init__(self, setup: Setup, archive: Archive, language: str = "en", *, cards: bool = True) -> None:
        spaces = frozenset(layout.spaces(setup.side))
        self._cards = frozenset(cards_for(setup) if cards else ())
        taught = Taught(setup.side, spaces, frozenset((MARKER, *MEEPLES)), self._cards)
        self.controller = Controller(archive, rules=setup.rules, taught=taught, language=language)
        self._scene: Scene | None = None

    def show(self, scene: Scene, hand: Hand | None = None) -> None:
        if scene != self._scene:
            self._scene = scene
            reading = true_reading(scene if self._cards else replace(scene, cards=()))
            reading, last = (
                with_cards(reading, with_mates(reading.cards)),
                self.controller.session.camera.reading,
            )
            if reading.cards != last.cards and reading.pieces != last.pieces:
                self.controller.see(replace(reading, cards=None, pairs={}))
            self.controller.see(reading)

    def wait(self, seconds: float) -> None:
        """A still table gives no readings."""

    def press(self, press: Press) -> None:
        self.controller.press(press)
