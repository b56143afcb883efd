"""Finds untaught cards on the table, with the help of what the lesson already shows."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np

from table_assistant.core.geometry import (
    Polygon,
    are_level,
    contains,
    middle,
    polygon,
    rectangle,
    sides,
    within,
)
from table_assistant.core.reading import Point
from table_assistant.vision.arrays import Array, area, disc, shifting, shrunk, size_of, transformed
from table_assistant.vision.cards.faces import LOG
from table_assistant.vision.cards.outlines import card_outlines, in_reading_order, snapped
from table_assistant.vision.cards.poses import Pyramid, shared_area
from table_assistant.vision.lesson import BoardLesson, CardLesson, Image, Lesson
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from table_assistant.vision.teaching.flat import flatten, upright

WORK_SIDE = 1152
LEAST_PRINT = 0.3  # contrast within a card, as a share of its brightest parts
PRINT_SIDE = 48
STILL_TABLE = 0.7  # of the table beside the board must be unchanged, or the camera has moved
LEAST_CHANGE, OVER_NOISE = 10.0, 4.0  # grey levels, and times the usual pixel's change
LEAST_CHANGED = 0.5  # of a card's place
LEAST_CARD = 24  # working pixels
LEAST_FILL = 0.8  # of its rectangle, by a changed patch that is taken for a card
LONGEST_CARD = 2.4  # length over width
SIZE_SPREAD = 2.0  # between the areas of one photo's cards
GUESSED_CARD = (0.09, 0.125)  # of the photo's shorter side, where no card was found to go by
CLEAR_OUTLINE = 0.45  # as `_fitted` measures it
TRIED_PLACES = 6  # for a tap
MOST_OVERLAP = 0.05  # of a card's place, by another's outline
PATTERN_SIDE = 320
SAME_PATTERN, MOST_ALIKE = 0.85, 8  # a correlation, and how many cards may be so like one
SAME_PICTURE = 0.97  # a correlation

ROUGH_WIDTH, FINE_WIDTH = 22, 64  # working pixels across a card
ROUGH_TURNS, FINE_TURNS = np.arange(-18, 19, 6), np.arange(-3, 3.1, 1)  # degrees
ROUGH_SCALES, FINE_SCALES = (0.9, 1.0, 1.1), np.arange(0.88, 1.13, 0.02)
CLEAR_EDGE = 0.1  # the step in the logarithm of any channel that counts as half clear
OTHER_SIZE = 1.2  # how fast a fit counts for less as its size departs from the one given
STRAIGHT = 0.8  # of a side, since corners are rounded
GROWN = 1.03  # before the sides settle, so that the edge is within their reach
MOST_PLACES = 60
LARGEST_SEARCH = 900  # working pixels a side


class CardFinder:
    """Finds the cards that an owner has laid out to be taught, off the board if there is one."""

    def __init__(self, board: BoardLesson | None) -> None:
        self.board = board
        self._empty = board.photo.image if board else None
        self._last: tuple[Image, list[Polygon]] | None = None

    @cached_property
    def _reader(self) -> Reader | None:
        return Reader(teach(Lesson(self.board))) if self.board else None

    def find(self, photo: Image) -> list[Polygon]:
        """The cards' outlines, upright and in reading order. The last photo's result is cached."""
        last = self._last
        if last is None or last[0] is not photo:
            last = self._last = photo, self._search(photo)
        return last[1]

    def missed(self, photo: Image, cards: Sequence[Polygon]) -> list[Polygon]:
        """Other places that may hold a card like these, however faint its edges, the likeliest first."""
        return [card for card, _edge in _further(photo, cards, self._places(photo)[0])]

    def _search(self, photo: Image) -> list[Polygon]:
        is_card, patches = self._places(photo)
        cards = _joined([upright(card) for card in card_outlines(photo, is_card)], patches)
        if cards:
            # Cards are laid in rows, so something clear but elsewhere is left for the owner to judge.
            clear = (card for card, edge in _further(photo, cards, is_card) if edge >= CLEAR_OUTLINE)
            cards += [card for card in clear if any(are_level(card, other) for other in cards)]
        return [polygon(card) for card in in_reading_order([np.array(card) for card in cards])]

    def _places(self, photo: Image) -> tuple[Callable[[Array], bool], list[Polygon]]:
        """A test of whether an outline may be a card's, and the card-shaped changes to the table."""
        small, to_small = shrunk(photo, WORK_SIDE)
        table = np.ones(small.shape[:2], np.uint8)
        if pose := self._reader.read_board(photo).pose if self._reader else None:
            # The board's printed boxes would pass for cards.
            cv2.fillPoly(table, [transformed(pose.outline, to_small).round().astype(np.int32)], (0,))
        changed = self._changed(photo, small, table) if pose else None
        places = table if changed is None else changed

        def is_card(quad: Array) -> bool:
            corners = transformed(quad, to_small)
            probes = np.vstack([corners.mean(axis=0), (corners + corners.mean(axis=0)) / 2]).astype(int)
            inside = places[tuple(np.clip(probes[:, ::-1], 0, np.array(places.shape) - 1).T)]
            return bool(inside.mean() >= LEAST_CHANGED) and has_print(photo, polygon(quad))

        boxes = [] if changed is None else _patches(changed)
        patches = [upright(transformed(box, np.linalg.inv(to_small))) for box in boxes]
        return is_card, [patch for patch in patches if has_print(photo, patch)]

    def _changed(self, photo: Image, small: Array, table: Array) -> Array | None:
        """A mask of where the table differs from the empty board's photo, which finds cards on any cloth.

        None if the camera has moved since.
        """
        if self._empty is None or self._empty.shape != photo.shape or not table.any():
            return None
        now, before = (
            cv2.blur(image, (3, 3)).astype(np.float32) + 4
            for image in (small, shrunk(self._empty, WORK_SIDE)[0])
        )
        beside = table > 0
        gain = np.median((now / before)[beside][::7], axis=0)
        gap = np.abs(now - before * gain).max(axis=2)
        if (gap[beside] < 2 * LEAST_CHANGE).mean() < STILL_TABLE:
            return None
        changed = (gap > max(LEAST_CHANGE, OVER_NOISE * float(np.median(gap[beside])))) & beside
        contours = cv2.findContours(changed.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        filled = cv2.drawContours(np.zeros_like(table), contours, -1, (1,), -1)
        return cv2.morphologyEx(filled, cv2.MORPH_OPEN, disc(3))


def card_at(photo: Image, point: Point, cards: Sequence[Polygon]) -> tuple[Polygon, bool]:
    """The outline of a card like these that holds the point, and whether one clearly lies there."""
    width, height = size = _usual_size(photo, cards)
    guess = rectangle(
        point[0] - width / 2, point[1] - height / 2, point[0] + width / 2, point[1] + height / 2
    )
    fits = (
        _fitted(photo, rough, size) for rough in _likely_cards(photo, size, point)[:TRIED_PLACES] or [guess]
    )
    card, edge = max(fits, key=lambda fit: fit[1])
    if cards and edge >= CLEAR_OUTLINE and _is_free(photo, card, cards) and has_print(photo, card):
        return card, not is_pattern(photo, card)
    return polygon(within(size_of(photo), corner) for corner in guess), False


def _further(
    photo: Image, cards: Sequence[Polygon], is_card: Callable[[Array], bool]
) -> Iterator[tuple[Polygon, float]]:
    """Printed rectangles of these cards' size that lie apart from them, each with how clear its edges are."""
    taken, size = list(cards), _usual_size(photo, cards)
    for rough in _likely_cards(photo, size):
        if _is_free(photo, rough, taken) and is_card(np.array(rough)) and not is_pattern(photo, rough):
            card, edge = _fitted(photo, rough, size)
            if _is_free(photo, card, taken):
                taken.append(card)
                yield card, edge


def _usual_size(photo: Image, cards: Sequence[Polygon]) -> tuple[float, float]:
    guess = np.multiply(GUESSED_CARD, min(photo.shape[:2]))
    width, height = np.median([sides(upright(card)) for card in cards] or [guess], axis=0)
    return float(width), float(height)


def _is_free(photo: Image, card: Polygon, others: Sequence[Polygon]) -> bool:
    """Whether the outline is wholly in the photo, and clear of the others."""
    return all(within(size_of(photo), corner) == corner for corner in card) and all(
        shared_area(np.array(card), np.array(other)) <= MOST_OVERLAP * area(card) for other in others
    )


def still_lies(photo: Image, card: CardLesson) -> bool:
    """Whether the photo shows a taught card just where its own photo does."""
    if not card.corners or card.photo.image.shape != photo.shape:
        return False
    now, before = (flatten(image, card.corners, PRINT_SIDE, 0).image for image in (photo, card.photo.image))
    return bool(cv2.matchTemplate(now, before, cv2.TM_CCOEFF_NORMED)[0, 0] >= SAME_PICTURE)


def is_pattern(photo: Image, corners: Polygon) -> bool:
    """Whether what lies in an outline repeats all over the photo, as a cloth's checks do."""
    small, to_small = shrunk(photo, PATTERN_SIDE)
    left, top, width, height = cv2.boundingRect(transformed(corners, to_small).clip(0).astype(np.float32))
    patch = small[top : top + height, left : left + width]
    alike = cv2.matchTemplate(small, patch, cv2.TM_CCOEFF_NORMED) > SAME_PATTERN
    return cv2.connectedComponents(alike.view(np.uint8))[0] - 1 > MOST_ALIKE


def has_print(photo: Image, corners: Polygon) -> bool:
    """Whether an outline holds any print. Bare table between two cards has four straight sides too."""
    face = flatten(photo, corners, PRINT_SIDE, -0.08).image.reshape(-1, 3)
    dark, bright = np.sort(face, axis=0)[[len(face) // 50, -1 - len(face) // 50]].astype(int)
    return bool((bright - dark).max() >= LEAST_PRINT * (bright.max() + 20))


def _patches(changed: Array) -> list[Array]:
    """The corners of each card-shaped patch in a mask."""
    boxes = []
    for contour in cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        center, (width, height), angle = cv2.minAreaRect(contour)
        short, long = sorted((width, height))
        is_full = cv2.contourArea(cv2.convexHull(contour)) >= LEAST_FILL * short * long
        if short >= LEAST_CARD and long <= LONGEST_CARD * short and is_full:
            boxes.append(cv2.boxPoints((center, (width - 2, height - 2), angle)))  # less the smoothing
    return boxes


def _joined(outlined: list[Polygon], patches: list[Polygon]) -> list[Polygon]:
    """Combines the cards found by outline with those found as changed patches.

    An outline is the more exact, unless it is only a panel on the card that the patch shows.
    """
    if not patches:
        return outlined
    usual = float(np.median([area(patch) for patch in patches]))
    cards = list(outlined)
    for patch in patches:
        inside = [card for card in cards if contains(patch, middle(card))]
        is_outlined = sum(map(area, inside)) >= LEAST_FILL * area(patch)
        if not is_outlined and 1 / SIZE_SPREAD < area(patch) / usual < SIZE_SPREAD:
            cards = [*(card for card in cards if card not in inside), patch]
    return cards


def _likely_cards(photo: Image, size: tuple[float, float], near: Point | None = None) -> list[Polygon]:
    """Rough outlines of about this width and height, however faint their edges; the clearest first.

    With `near`, only those that hold that point.
    """
    height, width = photo.shape[:2]
    center, reach = (
        (near, (1.3 * max(size),) * 2) if near else ((width / 2, height / 2), (width / 2, height / 2))
    )
    zoom = min(ROUGH_WIDTH / min(size), LARGEST_SEARCH / (2 * max(reach)))
    fits = _fits(Pyramid(photo), center, reach, zoom, size, ROUGH_TURNS, ROUGH_SCALES)
    cards: list[Polygon] = []
    for _edge, card in sorted(fits, reverse=True):
        is_wanted = contains(card, near) if near else True
        if is_wanted and all(math.dist(middle(card), middle(other)) > min(size) / 4 for other in cards):
            cards.append(card)
        if len(cards) == MOST_PLACES:
            break
    return cards


def _fitted(photo: Image, card: Polygon, size: tuple[float, float]) -> tuple[Polygon, float]:
    """A rough outline moved on to a card of about that size, and how clear its edges are, from 0 to 1."""
    across, down = np.subtract(card[1], card[0])
    turns = math.degrees(math.atan2(down, across)) + FINE_TURNS
    reach = 0.7 * size[0], 0.7 * size[1]
    pyramid = Pyramid(photo)
    fits = _fits(pyramid, middle(card), reach, FINE_WIDTH / min(size), size, turns, FINE_SCALES)
    edge, best = max(fits, default=(0, card))
    # Each side then settles by itself, as a tilted camera makes no card a rectangle.
    grown = np.array(middle(best)) + GROWN * np.subtract(best, middle(best))
    return polygon(snapped(pyramid, grown)[0]), edge


def _fits(
    pyramid: Pyramid,
    center: Point,
    reach: tuple[float, float],
    zoom: float,
    size: tuple[float, float],
    turns: Array,
    scales: Sequence[float] | Array,
) -> Iterator[tuple[float, Polygon]]:
    """Slides a rectangle over the photo at these turns and scales.

    Yields each place where its faintest side is clearer than nearby, with that clearness.
    """
    view = round(2 * reach[0] * zoom), round(2 * reach[1] * zoom)
    for turn in turns:
        turning = np.vstack([cv2.getRotationMatrix2D((0, 0), -float(turn), 1 / zoom), (0, 0, 1)])
        to_photo = shifting(*center) @ turning @ shifting(-view[0] / 2, -view[1] / 2)
        tones = cv2.LUT(pyramid.cut(to_photo, 1, view), LOG)
        across, down = _steps(tones, 1, 0), _steps(tones, 0, 1)
        # Grain and print change both ways, and an edge only across itself.
        upright = _clearness(across - down, (1, round(STRAIGHT * size[1] * zoom) | 1))
        level = _clearness(down - across, (round(STRAIGHT * size[0] * zoom) | 1, 1))
        for scale in scales:
            wide, high = (max(round(side * scale * zoom), 2) for side in size)
            if wide >= view[0] or high >= view[1]:
                continue
            rows = slice(high // 2, high // 2 + view[1] - high)
            columns = slice(wide // 2, wide // 2 + view[0] - wide)
            four = upright[rows, :-wide], upright[rows, wide:], level[:-high, columns], level[high:, columns]
            edge = np.minimum.reduce(four) * (1 - OTHER_SIZE * abs(scale - 1))
            ys, xs = np.nonzero((edge == cv2.dilate(edge, np.ones((7, 7)))) & (edge > 0))
            for best in np.argsort(-edge[ys, xs])[:MOST_PLACES]:
                x, y = xs[best], ys[best]
                yield float(edge[y, x]), polygon(transformed(rectangle(x, y, x + wide, y + high), to_photo))


def _steps(tones: Array, across: int, down: int) -> Array:
    blue, green, red = cv2.split(np.abs(cv2.Sobel(tones, cv2.CV_32F, across, down, scale=0.25)))
    return np.asarray(np.maximum(np.maximum(blue, green), red))


def _clearness(steps: Array, length: tuple[int, int]) -> Array:
    """How clear a straight edge is through each pixel, from 0 to 1."""
    steps = np.maximum(steps, 0)
    return cv2.blur(steps / (steps + CLEAR_EDGE), length)
