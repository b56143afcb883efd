"""Refines a rough pose against the board's own print, and says how well it then fits."""

from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, box, grey, moved, sampled
from table_assistant.vision.board.layout import Layout
from table_assistant.vision.board.pose import Bend, Pose

LANDMARKS = 140
WINDOW = 17  # flat pixels across the print round a landmark
MATCHING = 0.6  # correlation at which a landmark counts as seen
FEWEST_LANDMARKS = 8
AT_REST = 0.3  # flat pixels: a pose that is this close needs no more work
IN_PLACE = 1.5  # flat pixels
MOST_BEND = 4.0  # flat pixels that lens and folds may add to a homography
ROUNDS = 4


@dataclass(frozen=True, eq=False)
class Fit:
    pose: Pose
    flat: Array
    in_view: Array
    share: float  # of the landmarks, that are where the pose puts them
    missing: Array  # the places of the others


def relief(image: Array, width: int = 11) -> Array:
    """The print's detail at one contrast everywhere, whatever the light."""
    plain: Array = cv2.GaussianBlur(grey(image.astype(np.float32)), (3, 3), 0)
    mean = box(plain, width)
    contrast = cv2.addWeighted(box(cv2.absdiff(plain, mean), width), 1, mean, 0.015, 0.5)
    plain -= mean
    plain /= contrast
    return cv2.convertScaleAbs(plain.clip(-2.8, 3, out=plain), alpha=45, beta=128)


class Fitter:
    def __init__(self, layout: Layout) -> None:
        self._relief = relief(layout.picture)
        self.landmarks = _landmarks(layout)
        steps = np.arange(WINDOW) - WINDOW // 2
        self._window = np.dstack(np.meshgrid(steps, steps)).ravel().astype(np.float32)
        self._prints = self._windows(self._relief, self.landmarks)

    def refine(self, frame: Array, pose: Pose) -> Fit | None:
        """The nearest pose that fits, or None when there is none near."""
        for attempt in range(ROUNDS + 1):
            if not pose.is_possible(frame):
                break
            flat, in_view = pose.flatten(frame)
            detail = relief(flat)
            found = self._follow(detail, levels=0 if pose.bend else 2)
            good = self._match(detail, found) > MATCHING
            if good.sum() < FEWEST_LANDMARKS:
                break
            off = np.linalg.norm(found - self.landmarks, axis=1)
            if attempt == ROUNDS or (pose.bend and np.percentile(off[good], 75) < AT_REST):
                seen = good & (off < IN_PLACE)
                return Fit(pose, flat, in_view, float(seen.mean()), self.landmarks[~seen])
            better = _pose_through(self.landmarks[good], pose.to_frame(found[good]), pose)
            if better is None:
                break
            pose = better
        return None

    def _follow(self, detail: Array, levels: int) -> Array:
        found, _, _ = cv2.calcOpticalFlowPyrLK(
            self._relief,
            detail,
            self.landmarks,
            self.landmarks.copy(),
            winSize=(WINDOW - 1, WINDOW - 1),
            maxLevel=levels,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
        )
        return found

    def _windows(self, detail: Array, points: Array) -> Array:
        places = np.tile(points, WINDOW**2) + self._window
        windows = sampled(detail, places.reshape(len(points), WINDOW**2, 2)).astype(np.float32)
        windows -= windows.mean(axis=1, keepdims=True)
        return np.asarray(windows / (np.sqrt(np.einsum("ij,ij->i", windows, windows))[:, None] + 1))

    def _match(self, detail: Array, points: Array) -> Array:
        return np.asarray((self._windows(detail, points) * self._prints).sum(axis=1))


def _landmarks(layout: Layout) -> Array:
    """The best corner in each cell of a grid, so that every part of the board has its say."""
    strength = cv2.cornerMinEigenVal(grey(layout.picture), 7)
    margin = np.ones((WINDOW - 4, WINDOW - 4), np.uint8)
    strength[cv2.erode(layout.on_board, margin, borderValue=(0,)) == 0] = 0
    cell = int(np.sqrt(strength.size / LANDMARKS))
    best = []
    for top in range(0, strength.shape[0], cell):
        for left in range(0, strength.shape[1], cell):
            _, peak, _, (x, y) = cv2.minMaxLoc(
                strength[top : top + cell * 3 // 4, left : left + cell * 3 // 4]
            )
            best.append((left + x, top + y, peak))
    corners = np.array(best, np.float32)
    # Plain card has only noise for corners.
    return corners[corners[:, 2] > 0.02 * np.percentile(corners[:, 2], 90), :2].copy()


def _pose_through(flat: Array, seen: Array, rough: Pose) -> Pose | None:
    flat = flat.astype(np.float64)
    matrix, _ = cv2.findHomography(flat, seen, cv2.RANSAC, 0.6 * MOST_BEND * rough.zoom, maxIters=300)
    if matrix is None or abs(np.linalg.det(matrix)) < 1e-9:
        return None
    shifts = moved(seen, np.linalg.inv(matrix)) - flat
    near = np.linalg.norm(shifts, axis=1) < MOST_BEND
    if near.sum() < FEWEST_LANDMARKS:
        return None
    bend = Bend.through(flat[near], shifts[near], rough.size)
    # A landmark that slid along a piece's edge disagrees with its neighbours.
    agreed = np.linalg.norm(shifts - bend.at(flat), axis=1) < 1
    if agreed.sum() >= FEWEST_LANDMARKS and (agreed != near).any():
        bend = Bend.through(flat[agreed], shifts[agreed], rough.size)
    return Pose(rough.size, matrix, bend)
