"""Finds the board in a frame: guesses, cheapest first, each refined and checked before it is believed."""

from collections.abc import Iterator

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, halved, padded, scaling, shifting
from table_assistant.vision.board.fitting import FEWEST_LANDMARKS, Fit, Fitter
from table_assistant.vision.board.guesses import Guesser
from table_assistant.vision.board.layout import Layout
from table_assistant.vision.board.pose import Pose

# Shares of the board's landmarks that are seen in place.
CONVINCING = 0.7  # no other guess is tried
BELIEVABLE = 0.35
CLEAR_LEAD = 0.05
# A board looks alike from another pose when this share of its landmarks fit there too.
LOOKALIKE = 0.3
SYMMETRIC = 0.97
MOST_SHIFTS = 8
SMALLEST_FRAME = 32


class Finder:
    def __init__(self, layout: Layout, photo: Array) -> None:
        self._layout = layout
        self._fitter = Fitter(layout)
        self._guesser = Guesser(layout, photo)
        self.has_landmarks = len(self._fitter.landmarks) >= 2 * FEWEST_LANDMARKS
        self._turns = self._lookalikes(_turns(layout.home.size))
        self._shifts = self._lookalikes(_repeats(layout.picture))

    def find(self, frame: Array, near: Pose | None = None) -> Fit | None:
        """`near` is where the board lay a moment ago, which saves the search if it is still there."""
        if min(frame.shape[:2]) < SMALLEST_FRAME:
            return None
        best = self._fitter.refine(frame, near) if near else None
        if best and best.share >= self._beyond_lookalikes():
            return best
        # An arm hides landmarks, but those that show are exactly where they were: the board has not moved.
        if best and best.pose is near and best.share >= BELIEVABLE:
            return best
        earlier = best
        for guess in self._guesser.guesses(frame):
            fit = self._fitter.refine(frame, guess)
            if fit and (best is None or fit.share > best.share):
                best = self._unshifted(frame, fit)
            if best and best.share >= CONVINCING:
                break
        if best is None or best.share < BELIEVABLE:
            return None
        # With an arm over a grid, a pose a row off may fit a little better than the one that it has had.
        is_doubtful = earlier and best.share < min(self._beyond_lookalikes(), earlier.share + 3 * CLEAR_LEAD)
        if earlier and is_doubtful and _apart(earlier.pose, best.pose) > self._layout.space_width / 2:
            return None
        return self._upright(frame, best)

    def _beyond_lookalikes(self) -> float:
        """The fit that the board cannot reach from a wrong pose."""
        shares = [share for _, share in self._turns + self._shifts if share < SYMMETRIC]
        return max(CONVINCING, max(shares, default=0) + CLEAR_LEAD)

    def _lookalikes(self, moves: Iterator[Array]) -> list[tuple[Array, float]]:
        if not self.has_landmarks:
            return []
        picture, size = self._layout.picture, self._layout.home.size
        table = padded(picture, max(size) // 2)
        inset = shifting(max(size) // 2, max(size) // 2)
        fits = [(move, self._fitter.refine(table, Pose(size, inset @ move))) for move in moves]
        return [(move, fit.share) for move, fit in fits if fit and fit.share >= LOOKALIKE]

    def _rivals(self, frame: Array, fit: Fit, moves: list[Array]) -> list[Fit]:
        fits = (self._fitter.refine(frame, Pose(fit.pose.size, fit.pose.matrix @ move)) for move in moves)
        return [rival for rival in fits if rival]

    def _unshifted(self, frame: Array, fit: Fit) -> Fit:
        """A grid fits nearly as well a row or two off, so walk along its repeats while the fit improves."""
        while fit.share >= LOOKALIKE / 2:
            moves = [move for move, share in self._shifts if share + CLEAR_LEAD > fit.share]
            best = max(self._rivals(frame, fit, moves), key=lambda rival: rival.share, default=fit)
            if best.share <= fit.share:
                break
            fit = best
        return fit

    def _upright(self, frame: Array, fit: Fit) -> Fit:
        """Of the turns that fit about equally well, the one nearest to the lesson's."""
        moves = [move for move, share in self._turns if share + 2 * CLEAR_LEAD > fit.share]
        fits = [fit, *self._rivals(frame, fit, moves)]
        best = max(each.share for each in fits)
        alike = max((share for _, share in self._turns), default=0)
        # What little tells a nearly symmetric board's ends apart must be allowed to decide.
        lead = 3 * CLEAR_LEAD if alike >= SYMMETRIC else min(CLEAR_LEAD, (1 - alike) / 2)
        home = _heading(self._layout.home)
        return max((f for f in fits if f.share > best - lead), key=lambda f: float(_heading(f.pose) @ home))


def _apart(one: Pose, other: Pose) -> float:
    """In pixels of the flat picture."""
    return float(np.linalg.norm(one.outline - other.outline, axis=1).mean() / one.zoom)


def _heading(pose: Pose) -> Array:
    top_left, top_right, bottom_right, bottom_left = pose.outline
    along = top_right - top_left + bottom_right - bottom_left
    return np.asarray(along / np.linalg.norm(along))


def _turns(size: tuple[int, int]) -> Iterator[Array]:
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * (np.array(size, np.float32) - 1)
    for quarters in (1, 2, 3):
        yield cv2.getPerspectiveTransform(corners, np.roll(corners, quarters, axis=0))


def _repeats(picture: Array) -> Iterator[Array]:
    """The shifts that lay the print most nearly on itself."""
    small = halved(picture).astype(np.float32)
    detail = small - cv2.GaussianBlur(small, (0, 0), 4)
    reach = min(small.shape[:2]) // 3
    alike: Array = cv2.matchTemplate(padded(detail, reach), detail, cv2.TM_CCORR) / (
        float((detail**2).sum()) + 1
    )
    peaks = (alike == cv2.dilate(alike, np.ones((7, 7), np.uint8))) & (alike > LOOKALIKE)
    peaks[reach, reach] = False
    double = scaling(2, 2)
    for row, column in sorted(np.argwhere(peaks), key=lambda at: -alike[at[0], at[1]])[:MOST_SHIFTS]:
        yield double @ shifting(column - reach, row - reach) @ np.linalg.inv(double)
