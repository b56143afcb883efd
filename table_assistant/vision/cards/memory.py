"""A card that was found in an earlier frame, and a quick test of whether it still lies there."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from table_assistant.core.reading import SeenCard
from table_assistant.vision.arrays import halved
from table_assistant.vision.cards.faces import relief
from table_assistant.vision.cards.poses import Floats, Pose, Pyramid, Quad, size_of

REACH = 2  # half-size pixels: so short that a card laid on one end leaves the other end's relief alone
SMALLEST_PART = 0.06  # of a card, that can be recognised
PLAIN = 0.02  # mean squared relief, below which a place has no print to compare
ALTERED = 0.3  # squared difference, as a share of the print on both pictures
_PLACE = (5, 5)


@dataclass(frozen=True, eq=False)
class KnownCard:
    seen: SeenCard
    pose: Pose
    quad: Quad
    look: Floats  # its relief when it was found, at half size
    showing: Floats  # 1 where no other card lay on it

    @cached_property
    def size(self) -> float:
        return size_of(self.quad)


def look_of(pyramid: Pyramid, pose: Pose) -> Floats:
    return relief(pyramid.cut(pose, 0.5), REACH)


def altered_share(card: KnownCard, look: Floats, showing: Floats) -> float | None:
    """How much of the print that showed both then and now is different; None when too little did."""
    part = cv2.erode(halved(card.showing * showing), np.ones((3, 3), np.uint8)) > 0.9
    if part.mean() < SMALLEST_PART:
        return None
    then, now = card.look * part, look * part
    energy = cv2.blur(then * then + now * now, _PLACE)
    altered = cv2.blur((then - now) ** 2, _PLACE) > ALTERED * (energy + PLAIN)
    printed = np.count_nonzero((energy > PLAIN) & part)
    return np.count_nonzero(altered & part) / printed if printed else None
