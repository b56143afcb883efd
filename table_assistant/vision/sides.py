"""Notices a board that lies with its other side up: the art fits, but the prices are not the taught ones."""

from collections.abc import Collection

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, grey
from table_assistant.vision.change import Change
from table_assistant.vision.layout import PATCH, PATCH_PLACES, Layout

FEWEST_SPACES = 15
MISMATCH = 0.12  # below the usual space's correlation with its print
UNLIKE = 0.75  # a correlation that most spaces fall below only on another board
REPRINTED = 0.15  # share of the price spaces
UNDISTURBED = 0.1  # share of a space's surroundings that may have changed

_MIDDLE = np.abs(PATCH_PLACES).max(axis=1) < 0.3


def is_other_side(layout: Layout, change: Change, taken: Collection[str]) -> bool:
    """Whether many clear price spaces show other figures. A shadow would change their rims too."""
    clear = [
        at for at, space in enumerate(layout.names) if layout.families[at] == "price" and space not in taken
    ]
    if len(clear) < FEWEST_SPACES:
        return False
    spaces = np.array(clear)
    changed = layout.patches(change.changed, spaces)
    rim = layout.inside[spaces] * ~_MIDDLE
    suspect = changed[:, _MIDDLE].max(axis=1) > 0.9
    if suspect.mean() < REPRINTED:
        return False
    seen, taught = (_figures(layout.patches(image, spaces)) for image in (change.seen, change.expected))
    alike = (seen * taught).sum(axis=1)
    if (suspect & (alike < UNLIKE)).mean() > 0.5:
        return True
    suspect &= (changed * rim).sum(axis=1) < UNDISTURBED
    return bool((suspect & (alike < np.percentile(alike, 75) - MISMATCH)).mean() >= REPRINTED)


def _figures(patches: Array) -> Array:
    plain = grey(patches).reshape(-1, PATCH)
    detail = (plain - cv2.blur(plain, (7, 7))).reshape(len(patches), -1)[:, _MIDDLE]
    return np.asarray(detail / (np.linalg.norm(detail, axis=1, keepdims=True) + 1))
