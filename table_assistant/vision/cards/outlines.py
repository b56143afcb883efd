"""Finds the four-sided outlines of cards that lie apart, whatever their size or print."""

from collections.abc import Callable, Iterator
from itertools import combinations

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon, polygon
from table_assistant.vision.arrays import Array, shifting
from table_assistant.vision.cards.faces import LOG
from table_assistant.vision.cards.poses import (
    CORNERS,
    HEIGHT,
    WIDTH,
    Pyramid,
    Quad,
    pose_of,
    quad_size,
    shared_area,
    sides_of,
)
from table_assistant.vision.lesson import Image

SMALLEST_CARD = 18  # working pixels
LONGEST_SHAPE = 2.8  # length over width, with room for a tilted camera
LEAST_FILL = 0.93  # of the four corners' area by the shape itself
QUICK_EDGES = (70,)
THOROUGH_EDGES = (25, 40, 70, 120, 200)

WORKING_SIDE = 1300  # the frame is halved until it is no longer than this
SNAP = 3  # pixels of the standard card by which an outline may move
OUTWARD = 1.045  # favour per half pixel, since a printed border runs just inside the edge
FAINTEST_EDGE = 0.04  # a step in the logarithm of any channel
SAME_OUTLINE = 0.86  # overlap, as a share of the larger
SAME_SIZE = 0.15  # in the logarithm
SIZE_SPREAD = 1.45  # cards of one photo are no further from the usual size than this


def find_quads(
    pyramid: Pyramid, side: int, wanted: Callable[[Quad], bool], *, thorough: bool = False
) -> Iterator[Quad]:
    """Yields the four-sided shapes in a frame, halved until it is no longer than `side`.

    Panels printed on a card are among them. `wanted` is given each shape's rough corners first, to save
    measuring those of no interest.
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
    """Whether an outline overlaps one of the others by this share of the larger."""
    size = quad_size(quad)
    return any(shared_area(quad, other) > overlap * max(size, quad_size(other)) ** 2 for other in quads)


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
    """Fits a line to each side and returns where they meet, so that rounded corners do not matter."""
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
    return (
        quad if long < LONGEST_SHAPE * short and LEAST_FILL < filled / quad_size(quad) ** 2 < 1.05 else None
    )


def _is_inside(quad: Quad, image: Image) -> bool:
    """Whether no side lies along the frame's own edge."""
    middles = (quad + quad[[1, 2, 3, 0]]) / 2
    return bool((middles > 1).all() and (middles < (image.shape[1] - 2, image.shape[0] - 2)).all())


def card_outlines(frame: Image, wanted: Callable[[Quad], bool] = lambda quad: True) -> list[Polygon]:
    """The separate cards of a photo in reading order, each clockwise from its corner at the top left."""
    pyramid = Pyramid(frame)
    fits = [snapped(pyramid, quad) for quad in find_quads(pyramid, WORKING_SIDE, wanted, thorough=True)]
    # Of two outlines of one card, one that is 5% larger wins unless the other is twice as clear.
    distinct: list[Quad] = []
    for quad, edge in sorted(fits, key=lambda found: -found[1] * quad_size(found[0]) ** 14):
        if edge > FAINTEST_EDGE and not is_among(quad, distinct, SAME_OUTLINE):
            distinct.append(quad)
    quads = _outermost(distinct)
    if not quads:
        return []
    sizes = np.array([quad_size(quad) for quad in quads])
    alike = np.abs(np.log(sizes[:, None] / sizes)) < np.log(SIZE_SPREAD)
    usual = np.array(quads)[alike[np.argmax(alike @ sizes)]]
    cards = [np.roll(quad, -np.argmin(quad.sum(axis=1)), axis=0) for quad in usual]
    return [polygon(quad) for quad in in_reading_order(cards)]


def snapped(pyramid: Pyramid, quad: Quad) -> tuple[Quad, float]:
    """The outline moved onto the nearest edges, and how clear the faintest of the four is."""
    pose = pose_of(quad)
    width, height = WIDTH + 2 * SNAP, HEIGHT + 2 * SNAP
    cut = pyramid.cut(pose @ shifting(-SNAP, -SNAP), 2, (width, height))
    tones = cv2.GaussianBlur(cv2.LUT(cut, LOG), (3, 3), 0)
    lines, edges = [], []
    corners = (CORNERS + 0.5) * (width / WIDTH, height / HEIGHT) - 0.5 - SNAP
    for turn in range(4):
        band = np.rot90(tones, turn)[: 4 * SNAP + 1]
        length = band.shape[1]
        columns = np.linspace(0.15 * length, 0.85 * length, 24).astype(int)
        steps = np.abs(band[2:, columns] - band[:-2, columns]).max(axis=2)
        ends = np.indices((len(steps), len(steps))).reshape(2, -1, 1)
        rows = ends[0] + (ends[1] - ends[0]) * np.linspace(0, 1, len(columns))
        along = steps[np.rint(rows).astype(int), np.arange(len(columns))]
        best = int(np.argmax((np.sqrt(along) * OUTWARD**-rows).sum(axis=1)))
        edges.append(float(np.sort(along[best])[len(columns) // 4]))
        start, side, inward = (
            corners[turn],
            corners[turn - 3] - corners[turn],
            corners[turn - 1] - corners[turn],
        )
        points = [
            start
            + side * (columns[end] + 0.5) / length
            + inward / np.hypot(*inward) * (rows[best, end] + 1.5) / 2
            for end in (0, -1)
        ]
        lines.append(np.cross([*points[0], 1], [*points[1], 1]))
    meetings = np.cross(np.roll(lines, 1, axis=0), lines) @ pose.T
    return meetings[:, :2] / meetings[:, 2:], min(edges)


def _outermost(quads: list[Quad]) -> list[Quad]:
    """Drops the panels printed on cards, and whatever holds several cards."""
    kept: list[Quad] = []
    for quad in sorted(quads, key=quad_size, reverse=True):
        covered = any(shared_area(quad, other) > 0.3 * quad_size(quad) ** 2 for other in kept)
        if not covered and not _holds_cards(quad, quads):
            kept.append(quad)
    return kept


def _holds_cards(outer: Quad, quads: list[Quad]) -> bool:
    """Whether an outline surrounds several cards, and so is not a card itself.

    Cards that have run together fill their outline. A mat holds several like things, and has no like itself.
    """

    def alike(one: Quad, other: Quad) -> bool:
        return shared_area(one, other) == 0 and abs(np.log(quad_size(one) / quad_size(other))) < SAME_SIZE

    inner = [quad for quad in quads if shared_area(outer, quad) > 0.9 * quad_size(quad) ** 2]
    twins = [quad_size(one) for one, other in combinations(inner, 2) if alike(one, other)]
    if not twins:
        return False
    has_its_like = any(alike(outer, quad) for quad in quads)
    count = sum(abs(np.log(quad_size(quad) / max(twins))) < SAME_SIZE for quad in inner)
    return count * max(twins) ** 2 > 0.75 * quad_size(outer) ** 2 or (count >= 4 and not has_its_like)


def in_reading_order(quads: list[Quad]) -> list[Quad]:
    """Sorts outlines into rows from the top, and each row from the left."""
    waiting = sorted(quads, key=lambda quad: quad[:, 1].mean())
    ordered: list[Quad] = []
    while waiting:
        bottom = waiting[0][:, 1].max()
        row = [quad for quad in waiting if quad[:, 1].mean() <= bottom]
        ordered += sorted(row, key=lambda quad: quad[:, 0].mean())
        waiting = waiting[len(row) :]
    return ordered
