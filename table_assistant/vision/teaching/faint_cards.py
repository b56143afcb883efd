"""Looks for cards of a known size, whose edges are too faint or broken to be traced all round."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon, contains, middle, polygon, rectangle
from table_assistant.core.reading import Point
from table_assistant.vision.arrays import Array, moved, shifting
from table_assistant.vision.cards.faces import LOG
from table_assistant.vision.cards.outlines import snapped
from table_assistant.vision.cards.poses import Pyramid
from table_assistant.vision.lesson import Image

ROUGH_WIDTH, FINE_WIDTH = 22, 64  # working pixels across a card
ROUGH_TURNS, FINE_TURNS = np.arange(-18, 19, 6), np.arange(-3, 3.1, 1)  # degrees
ROUGH_SCALES, FINE_SCALES = (0.9, 1.0, 1.1), np.arange(0.88, 1.13, 0.02)
CLEAR_EDGE = 0.1  # the step in the logarithm of any channel that counts as half clear
OTHER_SIZE = 1.2  # how fast a fit counts for less as its size departs from the one given
STRAIGHT = 0.8  # of a side, since corners are rounded
GROWN = 1.03  # before the sides settle, so that the edge is within their reach
MOST_PLACES = 60
LARGEST_SEARCH = 900  # working pixels a side


def likely_cards(photo: Image, size: tuple[float, float], near: Point | None = None) -> list[Polygon]:
    """Rough outlines of about this width and height, the clearest first. With `near`, those that hold it."""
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


def fitted(photo: Image, card: Polygon, size: tuple[float, float]) -> tuple[Polygon, float]:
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
    """Each rectangle whose faintest side is clearer than that of its neighbours, with that clearness."""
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
                yield float(edge[y, x]), polygon(moved(rectangle(x, y, x + wide, y + high), to_photo))


def _steps(tones: Array, across: int, down: int) -> Array:
    blue, green, red = cv2.split(np.abs(cv2.Sobel(tones, cv2.CV_32F, across, down, scale=0.25)))
    return np.asarray(np.maximum(np.maximum(blue, green), red))


def _clearness(steps: Array, length: tuple[int, int]) -> Array:
    """How clear a straight edge is through each pixel, from 0 to 1."""
    steps = np.maximum(steps, 0)
    return cv2.blur(steps / (steps + CLEAR_EDGE), length)
