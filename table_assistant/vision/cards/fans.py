"""Finds cards of which only an end or a side shows, as in a fan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from table_assistant.vision.arrays import halved, shifting
from table_assistant.vision.cards.faces import Face, local_contrast
from table_assistant.vision.cards.keypoints import Points
from table_assistant.vision.cards.poses import HALF_TURN, HEIGHT, WIDTH, CardPose, Floats
from table_assistant.vision.cards.search_area import SearchArea

BAND = 0.27  # of the card: the end or side that is looked for
DEEPEST = 0.75  # a card that shows more than this has keypoints enough
DEPTHS = 3
SWAY = 8  # pixels of the standard card, across the fan
TWISTS = (0, -7, 7, -14, 14)  # degrees against the card on top
FEWEST_KEYPOINTS = 1
FAINTEST_BAND = 0.002  # mean squared local contrast
LEAST_LIKENESS = 0.55
HOPELESS_LIKENESS, CLEAR_LIKENESS = 0.35, 0.75  # outside these, no other twist is tried
_RIM = 2  # half-size pixels
_BANDS = {  # by whether the fan runs along the card; rows and columns of a half-size picture
    True: (round(HEIGHT / 2 * BAND) - _RIM, WIDTH // 2 - 2 * _RIM),
    False: (HEIGHT // 2 - 2 * _RIM, round(WIDTH / 2 * BAND) - _RIM),
}


@dataclass(frozen=True, eq=False)
class VisibleEnd:
    """The end or side that shows of a covered card."""

    part: Floats  # 1 where the card shows
    far: Floats  # 1 at the opposite end
    step: CardPose  # to where a card would lie that covered the rest


def end_holding(pose: CardPose, keypoints: Points) -> VisibleEnd | None:
    """The shallowest end or side of a card that holds nearly all these keypoints."""
    x, y = _on_card(pose, keypoints)
    rows, columns = (np.indices((HEIGHT, WIDTH), np.float32) + 0.5) / np.array([[[HEIGHT]], [[WIDTH]]])
    ways = (
        (y, rows, (0, HEIGHT)),
        (1 - y, 1 - rows, (0, -HEIGHT)),
        (x, columns, (WIDTH, 0)),
        (1 - x, 1 - columns, (-WIDTH, 0)),
    )
    depths = [float(np.sort(inward)[int(len(keypoints) * 0.9)]) for inward, _, _ in ways]
    _, inward, (across, down) = ways[int(np.argmin(depths))]
    depth = max(min(depths) + 0.03, BAND + 0.03)
    if depth > DEEPEST:
        return None
    part, far = (inward < depth).astype(np.float32), (inward > DEEPEST).astype(np.float32)
    return VisibleEnd(part, far, shifting(across * (depth + 0.08), down * (depth + 0.08)))


class FanMatcher:
    """Finds the next card of a fan by matching the ends and sides of every face.

    Such a card shows too few keypoints to be found by those.
    """

    def __init__(self, faces: Sequence[Face]) -> None:
        halves = np.array(
            [
                local_contrast(halved(face.picture), _RIM)[::way, ::way][_RIM:, _RIM:]
                for face in faces
                for way in (1, -1)
            ]
        )
        self._bands = {}
        for lengthwise, (rows, columns) in _BANDS.items():
            bands = halves[:, :rows, :columns].reshape(len(halves), -1)
            self._bands[lengthwise] = (bands / _lengths(bands)[:, None]).T

    def beneath(
        self, table: SearchArea, top: CardPose, shape: float, keypoints: Points
    ) -> Iterator[CardPose]:
        """Likely poses of a card under this one, on each side where some of these keypoints lie."""
        for pose in (top, top @ HALF_TURN) if len(keypoints) else ():
            x, y = _on_card(pose, keypoints)
            for lengthwise, out, along in ((True, y, x), (False, x, y)):
                beside = (out > -0.45) & (out < -0.08) & (np.abs(along - 0.5) < 0.45)
                if np.count_nonzero(beside) < FEWEST_KEYPOINTS:
                    continue
                yield from self._beyond(table, pose, shape, lengthwise)

    def _beyond(self, table: SearchArea, top: CardPose, shape: float, lengthwise: bool) -> list[CardPose]:
        """The best pose at each distance beyond one edge, nearest first: the nearer card is the upper."""
        best = [(LEAST_LIKENESS, top)] * DEPTHS
        most = 0.0
        for twist in TWISTS:
            for depth, found in enumerate(self._slide(table, top @ _twisting(twist, shape), lengthwise)):
                best[depth] = max(best[depth], found, key=lambda entry: entry[0])
                most = max(most, found[0])
            if most < HOPELESS_LIKENESS or max(likeness for likeness, _ in best[:2]) > CLEAR_LIKENESS:
                break
        return [pose for likeness, pose in best if likeness > LEAST_LIKENESS]

    def _slide(self, table: SearchArea, top: CardPose, lengthwise: bool) -> Iterator[tuple[float, CardPose]]:
        """Slides every band over the strip beyond a card's top or left edge."""
        if lengthwise:
            size = WIDTH + 2 * SWAY, round(HEIGHT * DEEPEST)
            origin = top @ shifting(-SWAY, -size[1])
        else:
            size = round(WIDTH * DEEPEST), HEIGHT + 2 * SWAY
            origin = top @ shifting(-size[0], -SWAY)
        strip = (
            local_contrast(table.pyramid.cut(origin, 0.5, size), _RIM) * table.open_at(origin, size)[::2, ::2]
        )
        if np.vdot(strip, strip) < FAINTEST_BAND * strip.size / 2:
            return
        windows = sliding_window_view(strip[_RIM:-1, _RIM:-1], _BANDS[lengthwise])
        rows = windows.reshape(-1, len(self._bands[lengthwise]))
        likeness = ((rows @ self._bands[lengthwise]).max(axis=1) / _lengths(rows)).reshape(windows.shape[:2])
        axis = 0 if lengthwise else 1
        for places in np.array_split(np.arange(likeness.size).reshape(likeness.shape), DEPTHS, axis)[::-1]:
            best = places.flat[np.argmax(likeness.flat[places.ravel()])]
            down, across = divmod(int(best), likeness.shape[1])
            yield float(likeness.flat[best]), origin @ shifting(2 * across, 2 * down)


def _lengths(rows: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", rows, rows) + FAINTEST_BAND * rows.shape[1]))


def _on_card(pose: CardPose, keypoints: Points) -> Floats:
    """Where keypoints lie on a card: across and down, each from 0 to 1 within it."""
    places = cv2.perspectiveTransform(
        np.column_stack([keypoints.real, keypoints.imag])[None], cv2.invert(pose)[1]
    )
    return np.asarray((places[0] / (WIDTH, HEIGHT)).T)


def _twisting(degrees: float, shape: float) -> CardPose:
    """A turn about the middle of a card whose pixels are stretched to the standard size."""
    cos, sin, stretch = np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), shape * WIDTH / HEIGHT
    turn = np.array([[cos, -sin * stretch, 0], [sin / stretch, cos, 0], [0, 0, 1]])
    return np.asarray(shifting(WIDTH / 2, HEIGHT / 2) @ turn @ shifting(-WIDTH / 2, -HEIGHT / 2))
