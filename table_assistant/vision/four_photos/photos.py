"""Finds the board in the four photos, tells which is the empty one, and finds the others' markers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from table_assistant.core.errors import LessonError
from table_assistant.core.geometry import Polygon, middle, polygon, within
from table_assistant.core.language import N_
from table_assistant.core.reading import Point
from table_assistant.vision.arrays import Array, area, box_blur, grey, shrunk, size_of, transformed
from table_assistant.vision.board.change import Change, difference
from table_assistant.vision.board.pose import Pose
from table_assistant.vision.four_photos.markers import SAME_PLACE, EmptyBoard, Markers, find_markers, shared
from table_assistant.vision.lesson import Photo
from table_assistant.vision.teaching.corners import propose_corners
from table_assistant.vision.teaching.flat import upright

MOST_CHANGED = 0.07  # of the board; seven markers take about a fiftieth
FEWEST_MARKERS = 4
CLEARLY_EMPTIER = 0.9
PLAIN = 0.4  # of its circle, that a thing must change to be blamed
GROWTH = 0.15
WORK_SIDE = 640
SURROUND = 0.14  # of the part that changes, added all round for a board whose edges do not show
MOVED = 0.3  # a change of a pixel, as a share of the brightness


class ShotError(LessonError):
    """Something wrong with one of the four photos, which must be taken again."""

    def __init__(self, template: str, index: int, place: Point | None = None, **fields: object) -> None:
        """`index` counts the photos as they were given. `place` is in the photo of the empty board."""
        super().__init__(template, **fields)
        self.index, self.place = index, place


@dataclass(frozen=True, eq=False)
class MarkedPhotos:
    """The four photos, with the empty one picked out and the markers found in the others."""

    photos: Sequence[Photo]
    empty: int
    board: EmptyBoard
    markers: dict[int, Markers]  # by photo
    radius: float

    def in_photo(self, places: Array) -> Array:
        """Converts points of the flattened board to the empty board's photo."""
        return self.board.layout.home.to_frame(places) if len(places) else places

    def point(self, place: Array) -> Point:
        return polygon(self.in_photo(place[None]))[0]


def marked_photos(photos: Sequence[Photo]) -> Iterator[MarkedPhotos | LessonError]:
    """For each guess at the board's outline, yields the photos with their markers, or the error."""
    for corners in _outlines(photos):
        try:
            yield _marked(photos, corners)
        except LessonError as error:
            yield error


def _outlines(photos: Sequence[Photo]) -> Iterator[Polygon]:
    """Yields guesses at the board's corners in the first photo, the likeliest first."""
    corners = propose_corners(photos[0].image)
    if corners:
        yield corners
        # A dark strip along the board's edge may have passed for table.
        grown = np.array(corners) + GROWTH * (np.array(corners) - middle(corners))
        yield polygon(within(size_of(photos[0].image), corner) for corner in polygon(grown))
    if part := _changing_part(photos):
        yield part


def _marked(photos: Sequence[Photo], corners: Polygon) -> MarkedPhotos:
    board = EmptyBoard(photos[0], corners)
    changes, poses = _changes(photos, 0, board)
    empty = _emptiest(changes)
    if empty:
        board = EmptyBoard(photos[empty], polygon(poses[empty].outline))
        changes, _poses = _changes(photos, empty, board)
    found, radius = find_markers(list(changes.values()))
    marked = MarkedPhotos(photos, empty, board, dict(zip(changes, found, strict=True)), radius)
    for index, change in changes.items():
        _check_photo(marked, index, change)
    _check_repeats(marked)
    return marked


def _changes(
    photos: Sequence[Photo], empty: int, board: EmptyBoard
) -> tuple[dict[int, Change], dict[int, Pose]]:
    """How each other photo differs from the empty one, and the board's pose in it."""
    changes = {index: board.change(photo.image) for index, photo in enumerate(photos) if index != empty}
    lost = [index for index, change in changes.items() if change is None]
    if lost:
        odd, other = (empty, lost[0]) if len(lost) == len(changes) else (lost[0], empty)
        raise ShotError(
            N_(
                "{photo}: the board of {other} is not in this photo. Take it again with the same side of"
                " the same board in full view, sharp and well lit."
            ),
            odd,
            photo=photos[odd].name,
            other=photos[other].name,
        )
    found = {index: seen for index, seen in changes.items() if seen}
    poses = {index: pose for index, (_change, pose) in found.items()}
    return {index: change for index, (change, _pose) in found.items()}, poses


def _emptiest(changes: dict[int, Change]) -> int:
    """The index of the photo of the empty board.

    It differs from each other photo by one set of markers, and they from each other by two.
    """
    totals = np.zeros(len(changes) + 1)
    for index, change in changes.items():
        totals[[0, index]] += change.changed.sum()
    for (one, first), (other, second) in combinations(changes.items(), 2):
        gaps = difference(first.seen, second.seen, np.maximum(first.tolerance, second.tolerance))
        totals[[one, other]] += np.minimum(gaps, np.maximum(first.changed, second.changed)).sum()
    return int(totals.argmin()) if totals.min() < CLEARLY_EMPTIER * totals[0] else 0


def _check_photo(marked: MarkedPhotos, index: int, change: Change) -> None:
    """Refuses a photo that shows more than markers, or too few of them."""
    names = {"photo": marked.photos[index].name, "empty": marked.photos[marked.empty].name}
    if (change.solid > 0.5).mean() > MOST_CHANGED:
        text = N_(
            "{photo}: more than the markers differs from {empty}. Keep the same side up, and hands and"
            " cards off the board."
        )
        raise ShotError(text, index, None, **names)
    if len(marked.markers[index].places) < FEWEST_MARKERS:
        text = N_(
            "{photo}: it shows hardly a marker more than {empty}. One photo must show the empty board, and"
            " each of the others all the markers."
        )
        raise ShotError(text, index, None, **names)


def _check_repeats(marked: MarkedPhotos) -> None:
    """Refuses photos whose markers stand in the same places.

    Either one position was taken twice, or something stood on the empty board, which then differs from every
    other photo at that place.
    """
    is_new = np.concatenate([markers.is_new for markers in marked.markers.values()])
    for (one, first), (other, second) in combinations(marked.markers.items(), 2):
        same = shared(first, second, SAME_PLACE * marked.radius)
        gone = same & ~first.is_new & (first.amounts > PLAIN)
        if gone.any() and is_new.mean() > 1 / 3:
            raise ShotError(
                N_("{photo}: something stands on the empty board. Take everything off, and show it again."),
                marked.empty,
                marked.point(first.places[gone][0]),
                photo=marked.photos[marked.empty].name,
            )
        if same.sum() > FEWEST_MARKERS:
            raise ShotError(
                N_(
                    "{photo}: the markers stand as in {other}. Show them once on the lowest prices, once on"
                    " the highest and once on their starts."
                ),
                other,
                photo=marked.photos[other].name,
                other=marked.photos[one].name,
            )


def _changing_part(photos: Sequence[Photo]) -> Polygon | None:
    """A rectangle round all that changes between the photos, as a guess at the board.

    Under a camera that keeps still, only the markers change, and the board if it is nudged.
    """
    if len({photo.image.shape for photo in photos}) > 1:
        return None
    smalls = [shrunk(photo.image, WORK_SIDE) for photo in photos]
    levels = [cv2.GaussianBlur(grey(small.astype(np.float32)), (0, 0), 1) + 10 for small, _matrix in smalls]
    changed = np.zeros(levels[0].shape, np.uint8)
    for level in levels[1:]:
        ratio = np.log(level / levels[0])
        changed |= np.abs(ratio - box_blur(ratio, WORK_SIDE // 16)) > MOVED
    points = cv2.findNonZero(cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)))
    if points is None:
        return None
    center, (width, height), angle = cv2.minAreaRect(points)
    margin = 2 * SURROUND * min(width, height)
    corners = transformed(
        cv2.boxPoints((center, (width + margin, height + margin), angle)), np.linalg.inv(smalls[0][1])
    )
    inside = polygon(within(size_of(photos[0].image), corner) for corner in polygon(corners))
    return upright(inside) if area(inside) else None
