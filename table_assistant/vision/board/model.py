"""The taught board: measures what lies on it, and notices a board that only resembles it."""

import math
from collections.abc import Collection, Sequence
from itertools import compress

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, box_blur, disc, grey, sampled
from table_assistant.vision.board.change import Change, compare, print_tolerance
from table_assistant.vision.board.evidence import SURE_SCORE, Evidence, weigh_evidence
from table_assistant.vision.board.layout import PATCH, PATCH_PLACES, Layout
from table_assistant.vision.board.light import Relighter
from table_assistant.vision.board.locate import WINDOW, BoardFit, BoardLocator
from table_assistant.vision.board.pieces import PieceKind
from table_assistant.vision.lesson import Image

# A share of the spaces: so many pieces sway the fit of the light, which is then done without them.
CROWDED = 0.2

GOOD_FIT, UNACCOUNTED = 0.6, 0.2  # shares of the landmarks
FEWEST_SPACES = 15
MISMATCH = 0.12  # below the usual space's correlation with its print
NUMERAL = 60  # the detail in a space's middle, in grey levels over its samples, past which it has a numeral
UNLIKE = 0.75  # a correlation that most spaces fall below only on another board
REPRINTED = 0.15  # share of the price spaces
UNDISTURBED = 0.1  # share of a space's surroundings that may have changed

_MIDDLE = np.abs(PATCH_PLACES).max(axis=1) < 0.3
_NUMERAL_BLUR = 7  # samples
_ROUND_MIDDLE = np.flatnonzero(
    box_blur(_MIDDLE.reshape(PATCH, PATCH).astype(np.float32), _NUMERAL_BLUR) > 1e-3
)


class Board:
    """The taught board, with all that is prepared once for reading it."""

    def __init__(self, layout: Layout, photo: Image) -> None:
        self.layout = layout
        self.locator = BoardLocator(layout, photo)
        self._relighter = Relighter(self.layout)
        self._tolerance = print_tolerance(self.layout.picture)

    def change(self, fit: BoardFit, taken: Array | None) -> Change:
        """Corrects the light and compares the board with the empty one.

        `taken` masks the parts that say nothing of the light.
        """
        return compare(self._relighter.relight(fit.flat, fit.in_view, taken), self._tolerance)

    def analyse(self, fit: BoardFit, kinds: Sequence[PieceKind]) -> tuple[Change, Evidence]:
        """Compares the board with the empty one, and scores the pieces on every space."""
        camouflage = self._camouflage(kinds)
        change = self.change(fit, camouflage)
        evidence = weigh_evidence(self.layout, kinds, change)
        occupied = list(compress(self.layout.names, evidence.scores.max(axis=1, initial=0) > SURE_SCORE))
        if len(occupied) > CROWDED * len(self.layout.names):
            taken = self.layout.mask_of(occupied)
            change = self.change(fit, taken if camouflage is None else taken | camouflage)
            evidence = weigh_evidence(self.layout, kinds, change)
        return change, evidence

    def _camouflage(self, kinds: Sequence[PieceKind]) -> Array | None:
        """A mask of the spaces where many pieces could pass for print in another light, as in draughts."""
        blends = [kind.blends & kind.spaces for kind in kinds]
        crowds = [spaces for spaces in blends if spaces.mean() > CROWDED]
        return self.layout.middles_of(np.flatnonzero(np.any(crowds, axis=0))) if crowds else None


def has_lost_landmarks(layout: Layout, fit: BoardFit, covered: Array, pieces: Collection[str]) -> bool:
    """Whether many landmarks are missing with nothing on top of them."""
    if fit.share > GOOD_FIT:
        return False
    hidden = cv2.dilate((covered > 0).astype(np.uint8) | layout.mask_of(pieces), disc(WINDOW / 2))
    columns, rows = fit.missing.astype(int).T
    return bool((1 - fit.share) * (hidden[rows, columns] == 0).mean() > UNACCOUNTED)


def is_other_side(layout: Layout, change: Change, taken: Collection[str]) -> bool:
    """Whether many empty price spaces show other numerals than the taught ones.

    Only their middles may differ: a shadow would change their rims too.
    """
    clear = [
        at for at, space in enumerate(layout.names) if layout.families[at] == "price" and space not in taken
    ]
    if len(clear) < FEWEST_SPACES:
        return False
    spaces = np.array(clear)
    places = layout.samples[spaces].take(_ROUND_MIDDLE, axis=1)
    seen, taught = (_numerals(sampled(grey(image), places)) for image in (change.seen, change.expected))
    numbered = np.linalg.norm(taught, axis=1) > NUMERAL
    alike = (seen * taught).sum(axis=1) / (np.linalg.norm(seen, axis=1) * np.linalg.norm(taught, axis=1) + 1)
    if (numbered & (alike < UNLIKE)).mean() > 0.5:
        return True
    unlike = alike < np.percentile(alike, 75) - MISMATCH
    if unlike.mean() < REPRINTED:
        return False
    changed = layout.patches(change.changed, spaces)
    rims = (changed * layout.inside[spaces] * ~_MIDDLE).sum(axis=1)
    reprinted = (changed[:, _MIDDLE].max(axis=1) > 0.9) & unlike
    return bool((reprinted & (rims < UNDISTURBED)).mean() >= REPRINTED)


def _numerals(patches: Array) -> Array:
    """The fine detail in the middle of each patch, where a space's numeral is printed."""
    side, rim = math.isqrt(patches.shape[1]), _NUMERAL_BLUR // 2
    plain = patches.reshape(-1, side)
    detail = (plain - box_blur(plain, _NUMERAL_BLUR)).reshape(-1, side, side)
    return np.asarray(detail[:, rim:-rim, rim:-rim].reshape(len(patches), -1))
