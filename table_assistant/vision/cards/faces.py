"""The picture of a taught card, and a quick ranking of all such pictures against a card on the table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, grey, halved
from table_assistant.vision.cards.poses import Floats
from table_assistant.vision.lesson import Image

CONTRAST_GAIN = 4  # bold print levels off, so that faint print counts too
INKED, PLAIN = 0.15, 0.25  # the local contrast of ink, and the share of a plain card that has it
MOST_SUSPECTS = 24
# Blue, green, red to lightness, red against green, and blue against yellow.
OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.5, 0.5], [0.5, -0.25, -0.25]], np.float32)
LOG_FLOOR = 16  # keeps the noise of black from looking like print
LOG = np.log(np.arange(256, dtype=np.float32) + LOG_FLOOR)


@dataclass(frozen=True, eq=False)
class Face:
    """One taught picture of a card. A name may have several."""

    name: str
    picture: Image = field(repr=False)  # of the standard size
    shape: float  # length over width
    size: float | None  # in pixels of its photo; None for a card that filled its photo
    photo_side: int  # the photo's longer side
    sideways: bool  # the card's own top is the picture's left side

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is mostly bare paper, with too little print to be found by that alone."""
        return bool((np.abs(local_contrast(self.picture))[4:-4, 4:-4] > INKED).mean() < PLAIN)


def lightness(image: Array) -> Floats:
    """The mean of the channels' logarithms, in which yellow ink shows even under a warm lamp."""
    return grey(cv2.LUT(image, LOG))


def local_contrast(picture: Image, reach: int = 4) -> Floats:
    """Lightness less its mean nearby, which neither the lamp's strength nor its colour changes."""
    light = lightness(picture)
    detail = cv2.GaussianBlur(light, (5, 5), 0.9) - cv2.blur(light, (2 * reach + 1, 2 * reach + 1))
    return np.asarray(np.tanh(detail * CONTRAST_GAIN))


def _thumbnail(half: Image) -> Floats:
    """The coarse lightness and colour of a half-size picture, with a row for each pixel."""
    colours: Floats = cv2.transform(cv2.LUT(halved(cv2.GaussianBlur(half, (3, 3), 0)), LOG), OPPONENTS)
    # Most of the broad shading is the room's, not the card's.
    colours[..., 0] -= 0.7 * cv2.blur(colours[..., 0], (7, 7))
    return np.asarray(colours * np.array([1, 1.2, 1.2], np.float32)).reshape(-1, 3)


@dataclass(frozen=True, eq=False)
class RankedFace:
    """A face, either way up, and how well its thumbnail matches."""

    face: Face
    turned: bool  # upside down
    likeness: float


class Gallery:
    """Ranks faces by their thumbnails. It holds every face upright, then every face upside down."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self._faces = faces
        self.has_plain_faces = any(face.is_plain for face in faces)
        upright = np.array([_thumbnail(halved(face.picture)) for face in faces])
        self._colours = np.ascontiguousarray(np.concatenate([upright, upright[:, ::-1]]).transpose(2, 0, 1))
        self._energy = (self._colours**2).sum(axis=0)

    def rank(self, half: Image, visible: Floats) -> list[RankedFace]:
        """The faces most like a half-size picture of a card, best first."""
        likeness, count = self._likeness(half, visible), len(self._faces)
        order = np.argsort(-likeness)[:MOST_SUSPECTS].tolist()
        return [
            RankedFace(self._faces[index % count], index >= count, float(likeness[index])) for index in order
        ]

    def _likeness(self, half: Image, visible: Floats) -> Floats:
        """The correlation of each thumbnail with the part of a half-size cut that shows."""
        weights = cv2.resize(visible, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA).ravel()
        weights = weights / (weights.sum() + 1e-6)
        seen = _thumbnail(half)
        seen -= weights @ seen
        weighted = seen.T * weights
        shared = sum(colour @ own for colour, own in zip(self._colours, weighted, strict=True))
        spread = self._energy @ weights - ((self._colours @ weights) ** 2).sum(axis=0)
        return np.asarray(shared / np.sqrt((np.abs(spread) + 1e-4) * (np.vdot(weighted, seen.T) + 1e-4)))
