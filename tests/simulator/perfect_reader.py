"""An assistant that needs no frames."""

from dataclasses import replace

from table_assistant.core.archive import Archive
from table_assistant.core.inputs import Press
from table_assistant.core.names import MARKER, bid_of
from table_assistant.core.reading import Taught
from table_assistant.rules.setup import Setup
from table_assistant.screens.controller import Controller
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import MEEPLES, cards_for
from table_assistant.simulator.view.scene import Hand, Scene
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.reader import with_cards
from tests.simulator.truth import true_reading, true_things


class PerfectReader:
    """Hands the controller the truth in place of frames, for playing many games quickly.

    It reads cards in a hand too, which the real watcher would hold back. Like the real one, when the
    board and the cards have both changed it gives the board first.
    """

    def __init__(self, setup: Setup, archive: Archive, language: str = "en", *, lesson: str = "full") -> None:
        """`lesson` may be "photos" for the four alone, or "board" for those with no table in view."""
        spaces = frozenset(layout.spaces(setup.side))
        taught = Taught(setup.side, spaces, frozenset((MARKER, *MEEPLES)), frozenset(cards_for(setup)))
        if lesson != "full":
            taught = Taught(setup.side, frozenset(s for s in spaces if not bid_of(s)), frozenset([MARKER]))
        self.controller = Controller(archive, rules=setup.rules, taught=taught, language=language)
        self._lesson, self._scene = lesson, None

    def show(self, scene: Scene, hand: Hand | None = None) -> None:
        if scene == self._scene:
            return
        self._scene, reading, last = scene, true_reading(scene), self.controller.session.camera.reading
        if self._lesson != "full":
            pieces = {space: piece for space, piece in reading.pieces.items() if not bid_of(space)}
            things = true_things(scene, has_room=self._lesson == "photos")
            self.controller.see(replace(reading, pieces=pieces, cards=None, pairs={}, things=things))
            return
        reading = with_cards(reading, with_mates(reading.cards))
        if reading.cards != last.cards and reading.pieces != last.pieces:
            self.controller.see(replace(reading, cards=None, pairs={}))
        self.controller.see(reading)

    def wait(self, seconds: float) -> None:
        """A still table gives no readings."""

    def give(self, said) -> None:
        self.controller.enter_from_seat(said)

    def press(self, press: Press) -> None:
        self.controller.press(press)
