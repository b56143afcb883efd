"""Notices a board that only resembles the taught one, such as its other side."""

import math
from collections.abc import Collection

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, box, disc, grey, sampled
from table_assistant.vision.board.change import Change
from table_assistant.vision.board.fitting import WINDOW, Fit
from table_assistant.vision.board.layout import PATCH, PATCH_PLACES, Layout

GOOD_FIT, UNACCOUNTED = 0.6, 0.2  # shares of the landmarks
FEWEST_SPACES = 15
MISMATCH = 0.12  # below the usual space's correlation with its print
FIGURE = 60  # the detail in a space's middle, in grey levels over its samples, past which it has a figure
UNLIKE = 0.75  # a correlation that most spaces fall below only on another board
REPRINTED = 0.15  # share of the price spaces
UNDISTURBED = 0.1  # share of a space's surroundings that may have changed

_MIDDLE = np.abs(PATCH_PLACES).max(axis=1) < 0.3
_FIGURE_BLUR = 7  # samples
_ROUND_MIDDLE = np.flatnonzero(box(_MIDDLE.reshape(PATCH, PATCH).astype(np.float32), _FIGURE_BLUR) > 1e-3)


def is_unaccounted_for(layout: Layout, fit: Fit, covered: Array, pieces: Collection[str]) -> bool:
    """Whether many landmarks are missing with nothing on top of them."""
    if fit.share > GOOD_FIT:
        return False
    hidden = cv2.dilate((covered > 0).astype(np.uint8) | layout.mask_of(pieces), disc(WINDOW / 2))
    columns, rows = fit.missing.astype(int).T
    return bool((1 - fit.share) * (hidden[rows, columns] == 0).mean() > UNACCOUNTED)


def is_other_side(layout: Layout, change: Change, taken: Collection[str]) -> bool:
    """Whether many clear price spaces show other figures. A shadow would change their rims too."""
    clear = [
        at for at, space in enumerate(layout.names) if layout.families[at] == "price" and space not in taken
    ]
    if len(clear) < FEWEST_SPACES:
        return False
    spaces = np.array(clear)
    places = layout.samples[spaces].take(_ROUND_MIDDLE, axis=1)
    seen, taught = (_figures(sampled(grey(image), places)) for image in (change.seen, change.expected))
    figured = np.linalg.norm(taught, axis=1) > FIGURE
    alike = (seen * taught).sum(axis=1) / (np.linalg.norm(seen, axis=1) * np.linalg.norm(taught, axis=1) + 1)
    if (figured & (alike < UNLIKE)).mean() > 0.5:
        return True
    unlike = alike < np.percentile(alike, 75) - MISMATCH
    if unlike.mean() < REPRINTED:
        return False
    changed = layout.patches(change.changed, spaces)
    rims = (changed * layout.inside[spaces] * ~_MIDDLE).sum(axis=1)
    reprinted = (changed[:, _MIDDLE].max(axis=1) > 0.9) & unlike
    return bool((reprinted & (rims < UNDISTURBED)).mean() >= REPRINTED)


def _figures(patches: Array) -> Array:
    side, rim = math.isqrt(patches.shape[1]), _FIGURE_BLUR // 2
    plain = patches.reshape(-1, side)
    detail = (plain - box(plain, _FIGURE_BLUR)).reshape(-1, side, side)
    return np.asarray(detail[:, rim:-rim, rim:-rim].reshape(len(patches), -1))
