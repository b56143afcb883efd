"""Four-cornered shapes in a frame: the outlines of cards that lie apart, of any size, and much else."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from table_assistant.vision.arrays import Array
from table_assistant.vision.cards.poses import (
    Pyramid,
    Quad,
    shared_area,
    sides_of,
    size_of,
)
from table_assistant.vision.lesson import Image

SMALLEST_CARD = 18  # working pixels
LONGEST_SHAPE = 2.8  # length over width, with room for a tilted camera
LEAST_FILL = 0.93  # of the four corners' area by the shape itself
QUICK_EDGES = (70,)
THOROUGH_EDGES = (25, 40, 70, 120, 200)


def find_quads(
    pyramid: Pyramid, side: int, wanted: Callable[[Quad], bool], *, thorough: bool = False
) -> Iterator[Quad]:
    """Outlines in the frame, halved until no longer than `side`. Panels printed on a card are among them.

    `wanted` is shown each shape's box first, to save measuring those that are of no interest.
    """
    image, scale = pyramid.level(2 * max(pyramid.width, pyramid.height) / (side + 1))
    for shapes, margin in _shapes(image, thorough):
        contours = cv2.findContours(shapes, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        areas = [(-cv2.contourArea(contour, True), contour) for contour in contours if len(contour) >= 4]
        for area, contour in sorted(areas, key=lambda pair: -pair[0]):
            if area < SMALLEST_CARD**2:  # a hole's area is negative
                break
            hull = cv2.convexHull(contour)
            if area < 0.85 * cv2.contourArea(hull):
                continue
            rough = cv2.approxPolyDP(hull, 0.035 * cv2.arcLength(hull, True), True)[:, 0].astype(np.float64)
            if len(rough) == 4 and wanted((rough + 0.5) / scale - 0.5):
                quad = _four_corners(contour, rough, area, margin)
                if quad is not None and _is_inside(quad, image):
                    yield (quad + 0.5) / scale - 0.5


def is_among(quad: Quad, quads: list[Quad], overlap: float) -> bool:
    """Whether it and one of the others share this much of the larger."""
    size = size_of(quad)
    return any(shared_area(quad, other) > overlap * max(size, size_of(other)) ** 2 for other in quads)


def _shapes(image: Image, thorough: bool) -> Iterator[tuple[Image, float]]:
    """Masks in which a card may be one shape, each with how far the card's edge lies outside it."""
    small, wide = np.ones((3, 3), np.uint8), np.ones((7, 7), np.uint8)
    smooth = cv2.GaussianBlur(image, (3, 3), 0)
    grey = cv2.cvtColor(smooth, cv2.COLOR_BGR2GRAY)
    sample = grey[::4, ::4]
    split = cv2.threshold(sample, 0, 255, cv2.THRESH_OTSU)[0]
    pale = cv2.threshold(grey, split, 255, cv2.THRESH_BINARY)[1]
    yield np.asarray(cv2.erode(pale, small)), 1.5
    if thorough:
        table = np.sort(smooth[::8, ::8].reshape(-1, 3), axis=0)
        unlike = cv2.absdiff(smooth, np.full_like(smooth, table[len(table) // 2])).max(axis=2)
        for mask in (unlike > 12, unlike > 40, smooth.min(axis=2) > 0.75 * grey.max()):
            yield mask.astype(np.uint8), 0.5
    brightness = max(float(np.sort(sample, axis=None)[sample.size * 9 // 10]), 20.0) / 128
    for strength in THOROUGH_EDGES if thorough else QUICK_EDGES:
        edges = cv2.dilate(cv2.Canny(smooth, strength * brightness / 2, strength * brightness), small)
        yield np.asarray(cv2.bitwise_not(edges)), 2.0
        solid = np.zeros_like(edges)
        cv2.drawContours(
            solid, cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 255, -1
        )
        # Opening cuts off the grain and seams that touch a card.
        yield np.asarray(cv2.morphologyEx(solid, cv2.MORPH_OPEN, wide)), -1.0


def _four_corners(contour: Array, rough: Quad, area: float, margin: float) -> Quad | None:
    """Where the four straight sides meet, which rounded corners do not move."""
    ring = contour[:, 0].astype(np.float64)
    ring = np.vstack([ring, ring[:1]])
    walked = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(ring, axis=0).T))])
    steps = np.linspace(0, walked[-1], 200)
    points = np.column_stack([np.interp(steps, walked, ring[:, 0]), np.interp(steps, walked, ring[:, 1])])
    lines = []
    for start, end in zip(rough, rough[[1, 2, 3, 0]], strict=True):
        length = np.hypot(*(end - start))
        along = (end - start) / length
        outward = np.array([along[1], -along[0]])
        reach, offset = (points - start) @ along / length, (points - start) @ outward
        side = points[(np.abs(reach - 0.5) < 0.38) & (np.abs(offset) < 2 + 0.08 * np.sqrt(area))]
        if len(side) < 8:
            return None
        dx, dy, x, y = cv2.fitLine(side.astype(np.float32), cv2.DIST_L2, 0, 0.01, 0.01).ravel()
        normal = np.array([dy, -dx]) * np.sign(dy * outward[0] - dx * outward[1])
        if np.count_nonzero(np.abs((side - (x, y)) @ normal) > 0.5 + 0.008 * length) > len(side) / 2:
            return None
        lines.append([*normal, -normal @ (x, y) - margin])
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    if np.abs(meetings[:, 2]).min() < 0.7:  # the sine of the corner's angle
        return None
    quad: Quad = meetings[:, :2] / meetings[:, 2:]
    short, long = sorted(sides_of(quad))
    filled = area + 2 * margin * (short + long)
    return quad if long < LONGEST_SHAPE * short and LEAST_FILL < filled / size_of(quad) ** 2 < 1.05 else None


def _is_inside(quad: Quad, image: Image) -> bool:
    """The frame's own edge is not a card's."""
    middles = (quad + quad[[1, 2, 3, 0]]) / 2
    return bool((middles > 1).all() and (middles < (image.shape[1] - 2, image.shape[0] - 2)).all())
