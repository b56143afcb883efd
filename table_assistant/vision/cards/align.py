"""Moves a rough pose until the frame's print lies on the taught card's (inverse compositional alignment)."""

import math

import cv2
import numpy as np

from table_assistant.vision.arrays import halved
from table_assistant.vision.cards.faces import CONTRAST_GAIN, Face, lightness
from table_assistant.vision.cards.poses import HEIGHT, WIDTH, CardPose, Floats, Pyramid
from table_assistant.vision.lesson import Image

STEPS = 6
SETTLED = 0.4  # pixels of the level at work
LONGEST_STEP = 2.0
HOPELESS = 0.15  # the match must have grown by this much a step
# How firmly a pose is held: against shifts and turns, and against stretch, shear and perspective.
RIGID = np.eye(8) * 1e-5
BENDING = np.diag([0.0, 0, 1, 0.5, 0.5, 1, 4, 4]) * 5e-5
BENDING[3, 4] = BENDING[4, 3] = BENDING[3, 3]
_NEARBY = (9, 9)
_UNIT = HEIGHT / 2
_FROM_UNITS = np.array([[_UNIT, 0, (WIDTH - 1) / 2], [0, _UNIT, (HEIGHT - 1) / 2], [0, 0, 1]])
_TO_UNITS = np.linalg.inv(_FROM_UNITS)


def _jacobians(zoom: float) -> tuple[Floats, Floats]:
    """How each of a homography's eight numbers moves each pixel, across and down."""
    y, x = np.indices((round(HEIGHT * zoom), round(WIDTH * zoom))).reshape(2, -1) + 0.5
    x, y = (x / zoom - WIDTH / 2) / _UNIT, (y / zoom - HEIGHT / 2) / _UNIT
    one, nil = np.ones_like(x), np.zeros_like(x)
    across = [one, nil, x, y, nil, nil, -x * x, -x * y]
    down = [nil, one, nil, nil, x, y, -x * y, -y * y]
    return np.array(across, np.float32), np.array(down, np.float32)


_JACOBIANS = {zoom: _jacobians(zoom) for zoom in (0.5, 1.0)}


def align(
    pyramid: Pyramid, face: Face, pose: CardPose, visible: Floats, zoom: float
) -> tuple[CardPose, float]:
    """Refines a card's pose against a taught face. Returns it with the correlation of the print there.

    A zoom of 0.5 reaches further, and 1 is exact.
    """
    exact = zoom == 1
    mask = visible if exact else halved(visible)
    cover = 1 / (cv2.blur(mask, _NEARBY) + 1e-3)

    def local_contrast(image: Image) -> Floats:
        """Lightness against the visible part nearby, so that neither the table nor a card on top counts."""
        grey = lightness(image)
        detail = cv2.GaussianBlur(grey, (5, 5), 0.9) - cv2.blur(grey * mask, _NEARBY) * cover
        return np.asarray(np.tanh(CONTRAST_GAIN * detail))

    target = local_contrast(face.picture if exact else halved(face.picture))
    weights = (cv2.erode(mask, np.ones((3, 3))) if exact else mask).ravel()
    # The less of a card shows, the less its print can say about stretch.
    stiffness = (RIGID + BENDING / (float(mask.mean()) + 0.05) ** 2) * len(weights)
    across, down = _JACOBIANS[zoom]
    dx, dy = (cv2.Sobel(target, -1, *order, scale=1 / 8).ravel() for order in ((1, 0), (0, 1)))
    slopes = across * dx + down * dy
    weighted = slopes * weights
    solver = cv2.invert(weighted @ slopes.T + stiffness)[1]
    wanted = target.ravel()
    energy = float((wanted * weights) @ wanted) + 1e-6
    moved = np.zeros(8)
    for done in range(STEPS):
        seen = local_contrast(pyramid.cut(pose, zoom)).ravel()
        shown = seen * weights
        gain = math.sqrt(energy / (float(shown @ seen) + 1e-6))
        match = float(shown @ wanted) * gain / energy
        if match < HOPELESS * done:
            break
        step = solver @ (weighted @ (seen * gain - wanted) - stiffness @ moved)
        longest = float(np.abs(step).max())
        step /= max(match, 0.6, longest / LONGEST_STEP)
        moved += step
        a, b, c, d, e, f, g, h = (step / (-_UNIT * zoom)).tolist()
        pose = pose @ _FROM_UNITS @ np.array([[1 + c, d, a], [e, 1 + f, b], [g, h, 1]]) @ _TO_UNITS
        if longest < SETTLED:
            break
    return pose, match
