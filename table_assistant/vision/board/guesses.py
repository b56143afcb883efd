"""Rough guesses at the board's pose. Any of them may be wild."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, area, grey, moved, padded, scaling, shifting, shrunk, size_of
from table_assistant.vision.board.fitting import relief
from table_assistant.vision.board.layout import Layout
from table_assistant.vision.board.pose import Pose

SEARCH_BOARD = 300  # pixels along the board in the picture that is searched for keypoints
SEARCH_LONGEST = 1000
SWEEP_BOARD = 56  # the same, for the sweep through every turn
SWEEP_DEGREES = 6
SWEEP_SCALES = (1.0, 0.9, 1.1)
SWEEP_GUESSES = 3
OUTLINE_GUESSES = 3


class Guesser:
    def __init__(self, layout: Layout, photo: Array) -> None:
        self._layout = layout
        self._size = layout.home.size
        # The board is likely to fill as much of a frame as it did of the lesson's photo.
        self._frame_in_boards = max(layout.photo_size) / (max(self._size) * layout.home.zoom)
        small, to_small = self._searched(photo)
        to_flat = np.linalg.inv(to_small @ layout.home.matrix)
        mask = cv2.warpPerspective(layout.on_board, np.linalg.inv(to_flat), size_of(small))
        self._keypoints = {}
        for thorough in (False, True):
            points, descriptors = _keypoints(small, mask, thorough)
            self._keypoints[thorough] = (moved(points, to_flat) if len(points) else points, descriptors)

    def guesses(self, frame: Array) -> Iterator[Pose]:
        small, to_small = self._searched(frame)
        for matrix in self._matrices(small):
            yield Pose(self._size, np.linalg.inv(to_small) @ matrix)

    def _searched(self, frame: Array) -> tuple[Array, Array]:
        return shrunk(frame, int(np.clip(SEARCH_BOARD * self._frame_in_boards, 400, SEARCH_LONGEST)))

    def _matrices(self, small: Array) -> Iterator[Array]:
        yield from self._matched(small, thorough=False)
        scale = max(small.shape[:2]) / max(self._layout.photo_size)
        yield scaling(scale, scale) @ self._layout.home.matrix
        yield from self._matched(small, thorough=True)
        yield from self._outlined(small)
        yield from self._swept(small)

    def _matched(self, small: Array, thorough: bool) -> Iterator[Array]:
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
        near = np.linalg.norm(moved(flat, rough) - seen, axis=1) < 0.1 * SEARCH_BOARD
        if near.sum() >= 8:
            matrix, _ = cv2.findHomography(flat[near], seen[near], cv2.RANSAC, 3, maxIters=500)
            if matrix is not None:
                yield matrix
        yield rough

    def _outlined(self, small: Array) -> Iterator[Array]:
        """The largest four-sided outlines, each way up: a board with plain print, seen from a new angle."""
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
        seen, taught = (_blotches(shrunk(image, SWEEP_BOARD)[0]) for image in (flat, self._layout.picture))
        return float((seen * taught).mean())

    def _swept(self, small: Array) -> Iterator[Array]:
        """A thumbnail of the board, slid over one of the frame at every turn."""
        thumbnail, to_thumbnail = shrunk(small, round(SWEEP_BOARD * self._frame_in_boards))
        margin = SWEEP_BOARD // 6
        scene = padded(grey(_blotches(thumbnail)), margin)
        back = np.linalg.inv(shifting(margin, margin) @ to_thumbnail)
        found = []
        for scale in SWEEP_SCALES:
            board, to_board = shrunk(self._layout.picture, round(SWEEP_BOARD * scale))
            blotches = grey(_blotches(board))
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


def _blotches(image: Array) -> Array:
    """Each colour's larger shapes, at one contrast."""
    smooth = cv2.GaussianBlur(image.astype(np.float32), (0, 0), 0.7)
    detail = smooth - cv2.GaussianBlur(smooth, (0, 0), 3)
    return np.asarray(detail / (cv2.GaussianBlur(np.abs(detail), (0, 0), 4) + 2))


def _keypoints(small: Array, mask: Array | None, thorough: bool) -> tuple[Array, Any]:
    detail = relief(small, 21)
    if thorough:
        detector: cv2.Feature2D = cv2.SIFT.create(1500)
    else:
        count = 1200 if mask is None else 500
        detector = cv2.ORB.create(count, nlevels=3, edgeThreshold=16, patchSize=25, fastThreshold=40)
    keypoints, descriptors = detector.detectAndCompute(detail, mask)
    return np.array([keypoint.pt for keypoint in keypoints]), descriptors
