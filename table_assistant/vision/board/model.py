"""A taught board: finds itself in a frame and says what lies on it."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from table_assistant.vision.arrays import Array
from table_assistant.vision.board.change import Change, compare, print_leeway
from table_assistant.vision.board.evidence import PLAIN, Evidence, weigh
from table_assistant.vision.board.finding import Finder
from table_assistant.vision.board.fitting import Fit
from table_assistant.vision.board.layout import Layout
from table_assistant.vision.board.light import Relighter
from table_assistant.vision.board.pieces import PieceKind
from table_assistant.vision.lesson import Image

# A share of the spaces: so many pieces sway the fit of the light, which is then done without them.
CROWDED = 0.2


class Board:
    def __init__(self, layout: Layout, photo: Image) -> None:
        self.layout = layout
        self.finder = Finder(layout, photo)
        self._relighter = Relighter(self.layout)
        self._leeway = print_leeway(self.layout.picture)

    def change(self, fit: Fit, taken: Array | None) -> Change:
        """`taken` masks the parts that say nothing of the light."""
        return compare(self._relighter.relight(fit.flat, fit.in_view, taken), self._leeway)

    def study(self, fit: Fit, kinds: Sequence[PieceKind]) -> tuple[Change, Evidence]:
        hideouts = self._hideouts(kinds)
        change = self.change(fit, hideouts)
        evidence = weigh(self.layout, kinds, change)
        occupied = list(compress(self.layout.names, evidence.scores.max(axis=1, initial=0) > PLAIN))
        if len(occupied) > CROWDED * len(self.layout.names):
            taken = self.layout.mask_of(occupied)
            change = self.change(fit, taken if hideouts is None else taken | hideouts)
            evidence = weigh(self.layout, kinds, change)
        return change, evidence

    def _hideouts(self, kinds: Sequence[PieceKind]) -> Array | None:
        """Where a crowd of pieces could pass for print in another light, as on a draughts board."""
        blends = [kind.blends & kind.spaces for kind in kinds]
        crowds = [spaces for spaces in blends if spaces.mean() > CROWDED]
        return self.layout.middles_of(np.flatnonzero(np.any(crowds, axis=0))) if crowds else None
