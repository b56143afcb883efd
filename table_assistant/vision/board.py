"""A taught board: finds itself in a frame and says what lies on it."""

from collections.abc import Collection, Sequence

from table_assistant.vision.change import Change, compare, print_leeway
from table_assistant.vision.evidence import PLAIN, Evidence, weigh
from table_assistant.vision.finding import Finder
from table_assistant.vision.fitting import Fit
from table_assistant.vision.layout import Layout
from table_assistant.vision.lesson import Image
from table_assistant.vision.light import Relighter
from table_assistant.vision.pieces import Kind

CROWDED = (
    0.2  # share of the spaces: so many pieces sway the fit of the light, which is then done without them
)


class Board:
    def __init__(self, layout: Layout, photo: Image) -> None:
        self.layout = layout
        self.finder = Finder(layout, photo)
        self._relighter = Relighter(self.layout)
        self._leeway = print_leeway(self.layout.picture)

    def change(self, fit: Fit, occupied: Collection[str] = ()) -> Change:
        taken = self.layout.mask_of(occupied) if occupied else None
        return compare(self._relighter.relight(fit.flat, fit.in_view, taken), self._leeway)

    def study(self, fit: Fit, kinds: Sequence[Kind]) -> tuple[Change, Evidence]:
        change = self.change(fit)
        evidence = weigh(self.layout, kinds, change)
        scores = evidence.scores.max(axis=1, initial=0)
        occupied = [space for space, score in zip(self.layout.names, scores, strict=True) if score > PLAIN]
        if len(occupied) > CROWDED * len(scores):
            change = self.change(fit, occupied)
            evidence = weigh(self.layout, kinds, change)
        return change, evidence
