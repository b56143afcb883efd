"""Finds the board in a frame.

Rough guesses at its pose are tried, cheapest first. Each is refined by tracking landmarks, which are corners
in the board's own print, and is judged by the share of them that then lie in place.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from table_assistant.vision.arrays import (
    Array,
    area,
    box_blur,
    grey,
    halved,
    padded,
    sampled,
    scaling,
    shifting,
    shrunk,
    size_of,
    transformed,
)
from table_assistant.vision.board.layout import Layout
from table_assistant.vision.board.pose import Bend, Pose
from table_assistant.vision.memo import PictureMemo

LANDMARKS = 140
WINDOW = 17  # flat pixels across the print round a landmark
MATCHING = 0.6  # correlation at which a landmark counts as seen
FEWEST_LANDMARKS = 8
AT_REST = 0.3  # flat pixels: a pose that is this close needs no more work
IN_PLACE = 1.5  # flat pixels
MOST_BEND = 4.0  # flat pixels that lens and folds may add to a homography
ROUNDS = 4

SEARCH_BOARD = 300  # pixels along the board in the picture that is searched for keypoints
SEARCH_LONGEST = 1000
SWEEP_BOARD = 56  # the same, for the sweep through every turn
SWEEP_DEGREES = 6
SWEEP_SCALES = (1.0, 0.9, 1.1)
SWEEP_GUESSES = 3
OUTLINE_GUESSES = 3

# Shares of the board's landmarks that are seen in place.
CONVINCING = 0.7  # no other guess is tried
BELIEVABLE = 0.35
CLEAR_LEAD = 0.05
# A board looks alike from another pose when this share of its landmarks fit there too.
LOOKALIKE = 0.3
SYMMETRIC = 0.97
MOST_SHIFTS = 8
SMALLEST_FRAME = 32

Lookalikes = list[tuple[Array, float]]

_taught_keypoints: PictureMemo[dict[bool, tuple[Array, Any]]] = PictureMemo(8)
_taught_lookalikes: PictureMemo[tuple[Lookalikes, Lookalikes]] = PictureMemo(32)


@dataclass(frozen=True, eq=False)
class BoardFit:
    """A refined pose, the board as it flattens it, and how well that matches the taught board."""

    pose: Pose
    flat: Array
    in_view: Array
    share: float  # of the landmarks, that are where the pose puts them
    missing: Array  # the places of the others


def normalised_detail(image: Array, width: int = 11) -> Array:
    """The print's fine detail at one contrast everywhere, whatever the light."""
    plain: Array = cv2.GaussianBlur(grey(image.astype(np.float32)), (3, 3), 0)
    mean = box_blur(plain, width)
    contrast = cv2.addWeighted(box_blur(cv2.absdiff(plain, mean), width), 1, mean, 0.015, 0.5)
    plain -= mean
    plain /= contrast
    return cv2.convertScaleAbs(plain.clip(-2.8, 3, out=plain), alpha=45, beta=128)


class PoseFitter:
    """Refines a rough pose against the board's landmarks."""

    def __init__(self, layout: Layout) -> None:
        self._taught_detail = normalised_detail(layout.picture)
        self.landmarks = _landmarks(layout)
        steps = np.arange(WINDOW) - WINDOW // 2
        self._window = np.dstack(np.meshgrid(steps, steps)).ravel().astype(np.float32)
        self._prints = self._windows(self._taught_detail, self.landmarks)

    def refine(self, frame: Array, pose: Pose) -> BoardFit | None:
        """The nearest pose that fits, or None when there is none near."""
        for attempt in range(ROUNDS + 1):
            if not pose.is_possible(frame):
                break
            flat, in_view = pose.flatten(frame)
            detail = normalised_detail(flat)
            found = self._follow(detail, levels=0 if pose.bend else 2)
            good = self._match(detail, found) > MATCHING
            if good.sum() < FEWEST_LANDMARKS:
                break
            off = np.linalg.norm(found - self.landmarks, axis=1)
            if attempt == ROUNDS or (pose.bend and np.percentile(off[good], 75) < AT_REST):
                seen = good & (off < IN_PLACE)
                return BoardFit(pose, flat, in_view, float(seen.mean()), self.landmarks[~seen])
            better = _pose_through(self.landmarks[good], pose.to_frame(found[good]), pose)
            if better is None:
                break
            pose = better
        return None

    def _follow(self, detail: Array, levels: int) -> Array:
        """Tracks the landmarks into a flattened frame, by optical flow."""
        found, _, _ = cv2.calcOpticalFlowPyrLK(
            self._taught_detail,
            detail,
            self.landmarks,
            self.landmarks.copy(),
            winSize=(WINDOW - 1, WINDOW - 1),
            maxLevel=levels,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
        )
        return found

    def _windows(self, detail: Array, points: Array) -> Array:
        """The pixels round each point, as rows of mean 0 and length about 1."""
        places = np.tile(points, WINDOW**2) + self._window
        windows = sampled(detail, places.reshape(len(points), WINDOW**2, 2)).astype(np.float32)
        windows -= windows.mean(axis=1, keepdims=True)
        return np.asarray(windows / (np.sqrt(np.einsum("ij,ij->i", windows, windows))[:, None] + 1))

    def _match(self, detail: Array, points: Array) -> Array:
        """The correlation of each landmark's print with what lies at its point."""
        return np.asarray((self._windows(detail, points) * self._prints).sum(axis=1))


def _landmarks(layout: Layout) -> Array:
    """The strongest corner in each cell of a grid, so that landmarks cover the whole board."""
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
    """Fits a homography and a bend that carry these flat points to where they are seen."""
    flat = flat.astype(np.float64)
    matrix, _ = cv2.findHomography(flat, seen, cv2.RANSAC, 0.6 * MOST_BEND * rough.zoom, maxIters=300)
    if matrix is None or abs(np.linalg.det(matrix)) < 1e-9:
        return None
    shifts = transformed(seen, np.linalg.inv(matrix)) - flat
    near = np.linalg.norm(shifts, axis=1) < MOST_BEND
    if near.sum() < FEWEST_LANDMARKS:
        return None
    bend = Bend.through(flat[near], shifts[near], rough.size)
    # A landmark that slid along a piece's edge disagrees with its neighbours.
    agreed = np.linalg.norm(shifts - bend.at(flat), axis=1) < 1
    if agreed.sum() >= FEWEST_LANDMARKS and (agreed != near).any():
        bend = Bend.through(flat[agreed], shifts[agreed], rough.size)
    return Pose(rough.size, matrix, bend)


class PoseGuesser:
    """Makes rough guesses at the board's pose. Any of them may be far off."""

    def __init__(self, layout: Layout, photo: Array) -> None:
        self._layout = layout
        self._size = layout.home.size
        # The board is likely to fill as much of a frame as it did of the lesson's photo.
        self._frame_in_boards = max(layout.photo_size) / (max(self._size) * layout.home.zoom)
        small, to_small = self._searched(photo)
        to_flat = np.linalg.inv(to_small @ layout.home.matrix)
        mask = cv2.warpPerspective(layout.on_board, np.linalg.inv(to_flat), size_of(small))
        found = _taught_keypoints.get(
            (small, mask), lambda: {thorough: _keypoints(small, mask, thorough) for thorough in (False, True)}
        )
        self._keypoints = {}
        for thorough, (points, descriptors) in found.items():
            self._keypoints[thorough] = (transformed(points, to_flat) if len(points) else points, descriptors)

    def guesses(self, frame: Array) -> Iterator[Pose]:
        """Yields poses, the cheapest to find first."""
        small, to_small = self._searched(frame)
        for matrix in self._matrices(small):
            yield Pose(self._size, np.linalg.inv(to_small) @ matrix)

    def _searched(self, frame: Array) -> tuple[Array, Array]:
        """The frame at the size at which it is searched, and the homography to that."""
        return shrunk(frame, int(np.clip(SEARCH_BOARD * self._frame_in_boards, 400, SEARCH_LONGEST)))

    def _matrices(self, small: Array) -> Iterator[Array]:
        yield from self._matched(small, thorough=False)
        scale = max(small.shape[:2]) / max(self._layout.photo_size)
        yield scaling(scale, scale) @ self._layout.home.matrix
        yield from self._matched(small, thorough=True)
        yield from self._outlined(small)
        yield from self._swept(small)

    def _matched(self, small: Array, thorough: bool) -> Iterator[Array]:
        """Guesses from keypoint matches: ORB's, or SIFT's if `thorough`."""
        taught, taught_descriptors = self._keypoints[thorough]
        points, descriptors = _keypoints(small, None, thorough)
        if min(len(points), len(taught)) < 8:
            return
        matcher = cv2.BFMatcher(cv2.NORM_L2 if thorough else cv2.NORM_HAMMING)
        pairs = matcher.knnMatch(taught_descriptors, descriptors, k=2)
        matches = [best for best, second in pairs if best.distance < 0.85 * second.distance]
        if len(matches) < 8:
            return
        flat, seen = taught[[m.queryIdx for m in matches]], points[[m.trainIdx for m in matches]]
        # Two points fix a similarity, so it is found among far more false matches than a homography is.
        similar, _ = cv2.estimateAffinePartial2D(flat, seen, ransacReprojThreshold=8)
        if similar is None:
            return
        rough = np.vstack([similar, (0, 0, 1)])
        near = np.linalg.norm(transformed(flat, rough) - seen, axis=1) < 0.1 * SEARCH_BOARD
        if near.sum() >= 8:
            matrix, _ = cv2.findHomography(flat[near], seen[near], cv2.RANSAC, 3, maxIters=500)
            if matrix is not None:
                yield matrix
        yield rough

    def _outlined(self, small: Array) -> Iterator[Array]:
        """Guesses from the largest four-sided outlines, for a plain board seen from a new angle."""
        lifted = cv2.normalize(cv2.GaussianBlur(small, (5, 5), 0), np.empty(0), 0, 255, cv2.NORM_MINMAX)
        edges = cv2.dilate(cv2.Canny(lifted, 30, 80), np.ones((2, 2), np.uint8))
        contours, _ = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        hulls = sorted((cv2.convexHull(contour) for contour in contours), key=cv2.contourArea, reverse=True)
        quads = [cv2.approxPolyDP(hull, 0.02 * cv2.arcLength(hull, True), True) for hull in hulls[:10]]
        flat = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * np.array(self._size, np.float32)
        for quad in [quad.reshape(4, 2) for quad in quads if len(quad) == 4][:OUTLINE_GUESSES]:
            corners = (quad if area(quad) > 0 else quad[::-1]).astype(np.float32)
            ways = [cv2.getPerspectiveTransform(flat, np.roll(corners, turn, axis=0)) for turn in range(4)]
            yield max(ways, key=lambda matrix: self._likeness(small, matrix))

    def _likeness(self, small: Array, matrix: Array) -> float:
        flat, _ = Pose(self._size, matrix).flatten(small)
        seen, taught = (
            _coarse_shapes(shrunk(image, SWEEP_BOARD)[0]) for image in (flat, self._layout.picture)
        )
        return float((seen * taught).mean())

    def _swept(self, small: Array) -> Iterator[Array]:
        """Guesses by sliding a thumbnail of the board over one of the frame, at every angle."""
        thumbnail, to_thumbnail = shrunk(small, round(SWEEP_BOARD * self._frame_in_boards))
        margin = SWEEP_BOARD // 6
        scene = padded(grey(_coarse_shapes(thumbnail)), margin)
        back = np.linalg.inv(shifting(margin, margin) @ to_thumbnail)
        found = []
        for scale in SWEEP_SCALES:
            board, to_board = shrunk(self._layout.picture, round(SWEEP_BOARD * scale))
            blotches = grey(_coarse_shapes(board))
            for degrees in range(0, 360, SWEEP_DEGREES):
                turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), (0, 0, 1)])
                outline = Pose(size_of(board), turn).outline
                turn = shifting(*-outline.min(axis=0)) @ turn
                width, height = np.ceil(np.ptp(outline, axis=0)).astype(int)
                if width <= scene.shape[1] and height <= scene.shape[0]:
                    turned = cv2.warpAffine(blotches, turn[:2], (width, height))
                    _, peak, _, at = cv2.minMaxLoc(cv2.matchTemplate(scene, turned, cv2.TM_CCORR))
                    found.append((peak / blotches.size, back @ shifting(*at) @ turn @ to_board))
        for _, matrix in sorted(found, key=lambda each: -each[0])[:SWEEP_GUESSES]:
            yield matrix


def _coarse_shapes(image: Array) -> Array:
    """The larger shapes in each colour channel, at one contrast."""
    smooth = cv2.GaussianBlur(image.astype(np.float32), (0, 0), 0.7)
    detail = smooth - cv2.GaussianBlur(smooth, (0, 0), 3)
    return np.asarray(detail / (cv2.GaussianBlur(np.abs(detail), (0, 0), 4) + 2))


def _keypoints(small: Array, mask: Array | None, thorough: bool) -> tuple[Array, Any]:
    detail = normalised_detail(small, 21)
    if thorough:
        detector: cv2.Feature2D = cv2.SIFT.create(1500)
    else:
        count = 1200 if mask is None else 500
        detector = cv2.ORB.create(count, nlevels=3, edgeThreshold=16, patchSize=25, fastThreshold=40)
    keypoints, descriptors = detector.detectAndCompute(detail, mask)
    return np.array([keypoint.pt for keypoint in keypoints]), descriptors


class BoardLocator:
    """Finds the taught board in frames, even one that resembles itself when turned or shifted."""

    def __init__(self, layout: Layout, photo: Array) -> None:
        self._layout = layout
        self._fitter = PoseFitter(layout)
        self._guesser = PoseGuesser(layout, photo)
        self.has_landmarks = len(self._fitter.landmarks) >= 2 * FEWEST_LANDMARKS
        self._turns, self._shifts = _taught_lookalikes.get(
            (layout.picture, self._fitter.landmarks),
            lambda: (
                self._lookalikes(_quarter_turns(layout.home.size)),
                self._lookalikes(_repeats(layout.picture)),
            ),
        )

    def find(self, frame: Array, near: Pose | None = None) -> BoardFit | None:
        """The board's best fit in the frame, or None if it is not there.

        `near` is where it lay a moment ago, which saves the search if it is still there.
        """
        if min(frame.shape[:2]) < SMALLEST_FRAME:
            return None
        best = self._fitter.refine(frame, near) if near else None
        if best and best.share >= self._unambiguous_share():
            return best
        # An arm hides landmarks, but those that show are exactly where they were: the board has not moved.
        if best and best.pose is near and best.share >= BELIEVABLE:
            return best
        earlier = best
        for guess in self._guesser.guesses(frame):
            fit = self._fitter.refine(frame, guess)
            if fit and (best is None or fit.share > best.share):
                best = self._best_shift(frame, fit)
            if best and best.share >= CONVINCING:
                break
        if best is None or best.share < BELIEVABLE:
            return None
        # With an arm over a grid, a pose a row off may fit a little better than the one that it has had.
        is_doubtful = earlier and best.share < min(self._unambiguous_share(), earlier.share + 3 * CLEAR_LEAD)
        if earlier and is_doubtful and _apart(earlier.pose, best.pose) > self._layout.space_width / 2:
            return None
        return self._upright(frame, best)

    def _unambiguous_share(self) -> float:
        """The share of landmarks in place that no wrong pose can reach."""
        shares = [share for _, share in self._turns + self._shifts if share < SYMMETRIC]
        return max(CONVINCING, max(shares, default=0) + CLEAR_LEAD)

    def _lookalikes(self, moves: Iterator[Array]) -> Lookalikes:
        """Those of the moves under which the board resembles itself, each with the share that then fits."""
        if not self.has_landmarks:
            return []
        picture, size = self._layout.picture, self._layout.home.size
        table = padded(picture, max(size) // 2)
        inset = shifting(max(size) // 2, max(size) // 2)
        fits = [(move, self._fitter.refine(table, Pose(size, inset @ move))) for move in moves]
        return [(move, fit.share) for move, fit in fits if fit and fit.share >= LOOKALIKE]

    def _refined(self, frame: Array, fit: BoardFit, moves: list[Array]) -> list[BoardFit]:
        """The fits that result from applying each move to this one."""
        fits = (self._fitter.refine(frame, Pose(fit.pose.size, fit.pose.matrix @ move)) for move in moves)
        return [rival for rival in fits if rival]

    def _best_shift(self, frame: Array, fit: BoardFit) -> BoardFit:
        """Shifts the fit along the print's repeats while it improves: a grid also fits a row off."""
        while fit.share >= LOOKALIKE / 2:
            moves = [move for move, share in self._shifts if share + CLEAR_LEAD > fit.share]
            best = max(self._refined(frame, fit, moves), key=lambda rival: rival.share, default=fit)
            if best.share <= fit.share:
                break
            fit = best
        return fit

    def _upright(self, frame: Array, fit: BoardFit) -> BoardFit:
        """Of the turns that fit about equally well, the one nearest to the lesson's."""
        moves = [move for move, share in self._turns if share + 2 * CLEAR_LEAD > fit.share]
        fits = [fit, *self._refined(frame, fit, moves)]
        best = max(each.share for each in fits)
        alike = max((share for _, share in self._turns), default=0)
        # What little tells a nearly symmetric board's ends apart must be allowed to decide.
        lead = 3 * CLEAR_LEAD if alike >= SYMMETRIC else min(CLEAR_LEAD, (1 - alike) / 2)
        home = _heading(self._layout.home)
        return max((f for f in fits if f.share > best - lead), key=lambda f: float(_heading(f.pose) @ home))


def _apart(one: Pose, other: Pose) -> float:
    """The mean distance between two poses' corners, in pixels of the flat picture."""
    return float(np.linalg.norm(one.outline - other.outline, axis=1).mean() / one.zoom)


def _heading(pose: Pose) -> Array:
    """The unit vector along the board's top edge, in the frame."""
    top_left, top_right, bottom_right, bottom_left = pose.outline
    along = top_right - top_left + bottom_right - bottom_left
    return np.asarray(along / np.linalg.norm(along))


def _quarter_turns(size: tuple[int, int]) -> Iterator[Array]:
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
