"""Moves a rough pose until the frame's print lies on the taught card's (inverse compositional alignment)."""

import cv2
import numpy as np

from table_assistant.vision.cards.faces import Face, relief
from table_assistant.vision.cards.poses import HEIGHT, WIDTH, Floats, Pose, Pyramid, halve

STEPS = 6
SETTLED = 0.15  # pixels of the level at work
# How firmly shift, stretch and perspective are held where they were. Print outweighs this wherever it has a say.
STIFFNESS = np.diag([0.5, 0.5, 1, 1, 1, 1, 4, 4]) * 2e-5
_UNIT = HEIGHT / 2
_FROM_UNITS = np.array([[_UNIT, 0, (WIDTH - 1) / 2], [0, _UNIT, (HEIGHT - 1) / 2], [0, 0, 1]])
_TO_UNITS = np.linalg.inv(_FROM_UNITS)


def _motions(zoom: float) -> tuple[Floats, Floats]:
    """How each of a homography's eight numbers moves each pixel, across and down."""
    y, x = np.indices((round(HEIGHT * zoom), round(WIDTH * zoom))).reshape(2, -1) + 0.5
    x, y = (x / zoom - WIDTH / 2) / _UNIT, (y / zoom - HEIGHT / 2) / _UNIT
    one, nil = np.ones_like(x), np.zeros_like(x)
    across = [one, nil, x, y, nil, nil, -x * x, -x * y]
    down = [nil, one, nil, nil, x, y, -x * y, -y * y]
    return np.array(across, np.float32), np.array(down, np.float32)


_MOTIONS = {zoom: _motions(zoom) for zoom in (0.5, 1.0)}


def align(pyramid: Pyramid, face: Face, pose: Pose, showing: Floats, zoom: float) -> tuple[Pose, float]:
    """The better pose, and the correlation of the print there. A zoom of 0.5 reaches further, 1 is exact."""
    target = relief(face.picture if zoom == 1 else halve(face.picture))
    weights = cv2.resize(showing, target.shape[::-1], interpolation=cv2.INTER_AREA).ravel()
    across, down = _MOTIONS[zoom]
    slopes = across * cv2.Sobel(target, -1, 1, 0, scale=1 / 8).ravel()
    slopes += down * cv2.Sobel(target, -1, 0, 1, scale=1 / 8).ravel()
    weighted = slopes * weights
    solver = np.linalg.inv(weighted @ slopes.T + STIFFNESS * len(weights))
    wanted = target.ravel()
    energy = float((wanted * weights) @ wanted) + 1e-6
    moved = np.zeros(8)
    for _ in range(STEPS):
        seen = relief(pyramid.cut(pose, zoom)).ravel()
        shown = seen * weights
        gain = np.sqrt(energy / (float(shown @ seen) + 1e-6))
        match = float(shown @ wanted) * gain / energy
        step = solver @ (weighted @ (seen * gain - wanted) - STIFFNESS @ moved * len(weights))
        step = np.clip(step / max(match, 0.6), -2, 2)
        moved += step
        a, b, c, d, e, f, g, h = step / (_UNIT * zoom)
        pose = pose @ _FROM_UNITS @ np.linalg.inv([[1 + c, d, a], [e, 1 + f, b], [g, h, 1]]) @ _TO_UNITS
        if np.abs(step).max() < SETTLED:
            break
    return pose, match
