"""A taught board: finds itself in a frame and says what lies on it."""

from table_assistant.vision.change import Change, compare, edge_strength
from table_assistant.vision.finding import Finder
from table_assistant.vision.fitting import Fit
from table_assistant.vision.layout import lay_out
from table_assistant.vision.lesson import BoardLesson
from table_assistant.vision.light import Relighter


class Board:
    def __init__(self, lesson: BoardLesson) -> None:
        self.layout = lay_out(lesson)
        self.finder = Finder(self.layout, lesson.photo.image)
        self._relighter = Relighter(self.layout)
        self._edges = edge_strength(self.layout.picture).astype("float32")

    def change(self, fit: Fit) -> Change:
        return compare(self._relighter.relight(fit.flat, fit.in_view), self._edges)
