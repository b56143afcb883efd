"""The taught board as a flat picture, with its spaces."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, area, disc, sampled, shifting, transformed
from table_assistant.vision.board.pose import Pose
from table_assistant.vision.lesson import BoardLesson

SPACE_PIXELS = 19  # across a typical space in the flat picture: enough for a ring, and quick
SHORTEST, LONGEST = 340, 1000  # limits on the flat picture's longer side
PATCH = 24  # samples across the patch that is cut round each space
PATCH_REACH = 0.8  # from a space's centre to its patch's edge, in widths of the space
OVERSIZED = 1 / 1.2
MIDDLE = 0.7  # share of a space's width
_STEPS = ((np.arange(PATCH) + 0.5) / PATCH * 2 - 1) * PATCH_REACH
PATCH_PLACES = np.dstack(np.meshgrid(_STEPS, _STEPS)).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Layout:
    """The flattened empty board, and where its spaces are.

    A space's patch is a small square grid of samples that covers the space and its surroundings.
    """

    picture: Array  # the empty board
    home: Pose  # where it lay in the lesson
    photo_size: tuple[int, int]
    on_board: Array  # mask of the picture; spaces may be taught beyond the board's corners
    names: tuple[str, ...]
    families: tuple[str, ...]
    outlines: tuple[Array, ...]
    centers: Array
    space_width: float
    samples: Array  # a row a space: the places of its patch's samples
    inside: Array  # a row a space: weights of those samples, nothing outside the space, one in all
    card_area: Array | None

    def patches(self, image: Array, spaces: Array | None = None) -> Array:
        """Samples a flat image over each space's patch. Returns a row for each space."""
        samples = self.samples if spaces is None else self.samples[spaces]
        return sampled(image, samples) if len(samples) else np.zeros((0, PATCH * PATCH), image.dtype)

    def shares(self, plane: Array) -> Array:
        """The mean of a one-channel flat image over each space."""
        return np.asarray((self.patches(plane) * self.inside).sum(axis=1))

    def middles_of(self, spaces: Array) -> Array:
        """A mask of the spaces with these indices, without their rims."""
        mask = np.zeros(self.on_board.shape, np.uint8)
        for at in spaces:
            middle = self.centers[at] + MIDDLE * (self.outlines[at] - self.centers[at])
            cv2.fillPoly(mask, [np.round(middle).astype(np.int32)], (1,))
        return mask

    def mask_of(self, spaces: Iterable[str]) -> Array:
        """A mask of these spaces, and as far round them as their pieces may hang over."""
        mask = np.zeros(self.on_board.shape, np.uint8)
        for space in spaces:
            cv2.fillPoly(mask, [np.round(self.outlines[self.names.index(space)]).astype(np.int32)], (1,))
        return cv2.dilate(mask, disc(0.3 * self.space_width))


def family(space: str) -> str:
    """The kind of track that a space is on, or "" for a space that means nothing to the rules."""
    prefix = space.split("/")[0]
    return prefix if prefix in ("price", "round", "bid") else ""


def lay_out(board: BoardLesson, shortest: int = SHORTEST) -> Layout:
    """Flattens a lesson's board. The picture's longer side has at least `shortest` pixels."""
    home = _home(board, shortest)
    to_flat = np.linalg.inv(home.matrix)
    outlines = tuple(transformed(polygon, to_flat) for polygon in board.spaces.values())
    outlines = _evened(outlines, [family(space) == "price" for space in board.spaces])
    picture, in_view = home.flatten(board.photo.image)
    on_board = np.zeros(picture.shape[:2], np.uint8)
    for polygon in (transformed(board.corners, to_flat), *outlines):
        cv2.fillPoly(on_board, [np.round(polygon).astype(np.int32)], (255,))
    patches = [_patch(outline) for outline in outlines]
    samples = np.array([places for places, _ in patches], np.float32).reshape(-1, PATCH * PATCH, 2)
    return Layout(
        picture=picture,
        home=home,
        photo_size=(board.photo.image.shape[1], board.photo.image.shape[0]),
        on_board=on_board & in_view,
        names=tuple(board.spaces),
        families=tuple(map(family, board.spaces)),
        outlines=outlines,
        centers=samples.mean(axis=1, dtype=np.float64),
        space_width=_typical_width(outlines) if outlines else SPACE_PIXELS,
        samples=samples,
        inside=np.array([inside for _, inside in patches], np.float32).reshape(-1, PATCH * PATCH),
        card_area=transformed(board.card_area, to_flat) if board.card_area else None,
    )


def _evened(outlines: tuple[Array, ...], is_price: list[bool]) -> tuple[Array, ...]:
    """Shrinks oversized price spaces to the usual size, since markers are all of one size."""
    if not any(is_price):
        return outlines
    usual = _typical_width(tuple(compress(outlines, is_price)))
    evened = []
    for outline, on_track in zip(outlines, is_price, strict=True):
        scale, center = usual / _typical_width((outline,)), outline.mean(axis=0)
        evened.append(center + scale * (outline - center) if on_track and scale < OVERSIZED else outline)
    return tuple(evened)


def _typical_width(outlines: tuple[Array, ...]) -> float:
    return float(np.sqrt(np.median([abs(area(outline)) for outline in outlines])))


def _home(board: BoardLesson, shortest: int) -> Pose:
    """Chooses the flat picture's size, and returns the board's pose in the lesson's photo."""
    corners = np.array(board.corners, np.float32)
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    upright = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * [(top + bottom) / 2, (left + right) / 2]
    straighten = cv2.getPerspectiveTransform(corners, upright.astype(np.float32))
    outlines = tuple(transformed(polygon, straighten) for polygon in board.spaces.values())
    points = np.vstack([upright, *outlines])
    low, span = points.min(axis=0), np.ptp(points, axis=0)
    wanted = span.max() * SPACE_PIXELS / _typical_width(outlines) if outlines else shortest
    scale = np.clip(wanted, shortest, LONGEST) / span.max()
    # Sides that halve twice keep the smaller copies of the picture in register with it.
    width, height = (max(32, round(side * scale / 4) * 4) for side in span)
    to_flat = np.diag([width / span[0], height / span[1], 1]) @ shifting(*-low) @ straighten
    return Pose((width, height), np.linalg.inv(to_flat))


def _patch(outline: Array) -> tuple[Array, Array]:
    """The sample points of a space's patch, and their weights inside the space.

    Samples run along the space's own axes, so that a long or slanted space looks like a square one.
    """
    corners = cv2.boxPoints(cv2.minAreaRect(outline.astype(np.float32)))
    axes = np.array([corners[1] - corners[0], corners[3] - corners[0]])
    center = corners.mean(axis=0)
    in_patch = ((outline - center) @ np.linalg.inv(axes) / PATCH_REACH + 1) * PATCH / 2 - 0.5
    inside = np.zeros((PATCH, PATCH), np.uint8)
    cv2.fillPoly(inside, [np.round(in_patch * 16).astype(np.int32)], (1,), shift=4)
    return center + PATCH_PLACES @ axes, inside.ravel() / inside.sum()
