"""The outlines of untaught cards, from which the wizard makes a lesson."""

from collections.abc import Callable
from itertools import combinations

import cv2
import numpy as np

from table_assistant.vision.arrays import shifting
from table_assistant.vision.cards.faces import LOG
from table_assistant.vision.cards.poses import (
    CORNERS,
    HEIGHT,
    WIDTH,
    Pyramid,
    Quad,
    polygon_of,
    pose_of,
    shared_area,
    size_of,
)
from table_assistant.vision.cards.quads import find_quads, is_among
from table_assistant.vision.lesson import Image, Polygon

WORKING_SIDE = 1300  # the frame is halved until it is no longer than this
SNAP = 3  # pixels of the standard card by which an outline may move
OUTWARD = 1.045  # favour per half pixel, since a printed border runs just inside the edge
FAINTEST_EDGE = 0.04  # a step in the logarithm of any channel
SAME_OUTLINE = 0.86  # overlap, as a share of the larger
SAME_SIZE = 0.15  # in the logarithm
SIZE_SPREAD = 1.45  # cards of one photo are no further from the usual size than this


def card_outlines(frame: Image, wanted: Callable[[Quad], bool] = lambda quad: True) -> list[Polygon]:
    """The separate cards of a photo in reading order, each clockwise from its corner at the top left."""
    pyramid = Pyramid(frame)
    fits = [snapped(pyramid, quad) for quad in find_quads(pyramid, WORKING_SIDE, wanted, thorough=True)]
    # Of two outlines of one card, one that is 5% larger wins unless the other is twice as clear.
    distinct: list[Quad] = []
    for quad, edge in sorted(fits, key=lambda found: -found[1] * size_of(found[0]) ** 14):
        if edge > FAINTEST_EDGE and not is_among(quad, distinct, SAME_OUTLINE):
            distinct.append(quad)
    quads = _outermost(distinct)
    if not quads:
        return []
    sizes = np.array([size_of(quad) for quad in quads])
    alike = np.abs(np.log(sizes[:, None] / sizes)) < np.log(SIZE_SPREAD)
    usual = np.array(quads)[alike[np.argmax(alike @ sizes)]]
    cards = [np.roll(quad, -np.argmin(quad.sum(axis=1)), axis=0) for quad in usual]
    return [polygon_of(quad) for quad in in_reading_order(cards)]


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
    for quad in sorted(quads, key=size_of, reverse=True):
        covered = any(shared_area(quad, other) > 0.3 * size_of(quad) ** 2 for other in kept)
        if not covered and not _holds_cards(quad, quads):
            kept.append(quad)
    return kept


def _holds_cards(outer: Quad, quads: list[Quad]) -> bool:
    """Neighbours run together fill their outline. A mat holds several things alike, and is the only one."""

    def alike(one: Quad, other: Quad) -> bool:
        return shared_area(one, other) == 0 and abs(np.log(size_of(one) / size_of(other))) < SAME_SIZE

    inner = [quad for quad in quads if shared_area(outer, quad) > 0.9 * size_of(quad) ** 2]
    twins = [size_of(one) for one, other in combinations(inner, 2) if alike(one, other)]
    if not twins:
        return False
    has_its_like = any(alike(outer, quad) for quad in quads)
    count = sum(abs(np.log(size_of(quad) / max(twins))) < SAME_SIZE for quad in inner)
    return count * max(twins) ** 2 > 0.75 * size_of(outer) ** 2 or (count >= 4 and not has_its_like)


def in_reading_order(quads: list[Quad]) -> list[Quad]:
    waiting = sorted(quads, key=lambda quad: quad[:, 1].mean())
    ordered: list[Quad] = []
    while waiting:
        bottom = waiting[0][:, 1].max()
        row = [quad for quad in waiting if quad[:, 1].mean() <= bottom]
        ordered += sorted(row, key=lambda quad: quad[:, 0].mean())
        waiting = waiting[len(row) :]
    return ordered
