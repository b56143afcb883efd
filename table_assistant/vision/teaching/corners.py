"""Proposes the board's corners and a card area. The owner can correct both."""

from collections.abc import Iterator

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon, is_outline, polygon, rectangle, within
from table_assistant.vision.arrays import Array, area, disc, shrunk, size_of, transformed
from table_assistant.vision.lesson import Image
from table_assistant.vision.teaching.flat import upright

WORK_SIDE = 640
RIM = 16  # pixels round the picture, taken to show the table
COLOUR_BIN = (24, 6, 6)
LEAST_BIN = 3  # pixels of one side's rim
EDGE_LEVELS = (30, 60, 120, 200)
COLOUR_LEVELS = (10, 18, 30, 45)  # distances from the table's colour
LEAST_BOARD = 0.06  # of the picture
EDGE_SAMPLES = 48
EDGE_REACH = 6  # pixels either side of a proposed edge in which the true one is sought
FULL_STEP = 20  # a change of colour across an edge that leaves no doubt
LEAST_SUPPORT = 0.55
CUT_OFF_SUPPORT = 0.85  # for a side along the picture's own edge, where no edge of the board can show
GUESS_INSET = 0.2
CARD_AREA_GAP = 0.01


def propose_corners(photo: Image) -> Polygon | None:
    """The largest four-sided shape with an edge all the way round, if there is one."""
    small, to_small = shrunk(photo, WORK_SIDE)
    colours = cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2Lab), (0, 0), 1).astype(np.float32)
    foreign = _unlike_table(colours)
    masks = (foreign, *_masks(small, colours))
    fitted = [_fit(colours, rough) for mask in masks for rough in _outlines(mask)]
    good = [
        (support**3 * area(corners) * _share_inside(foreign, corners) ** 2, corners)
        for corners, support in fitted
        if support >= LEAST_SUPPORT
    ]
    if not good:
        return None
    best = transformed(max(good, key=lambda scored: scored[0])[1], np.linalg.inv(to_small))
    corners = upright([within(size_of(photo), corner) for corner in polygon(best)])
    return corners if is_outline(corners, least_side=EDGE_SAMPLES) else None


def guess_corners(photo: Image) -> Polygon:
    """A rectangle in the middle of the photo, for the owner to drag when no board was found."""
    width, height = size_of(photo)
    near, far = GUESS_INSET, 1 - GUESS_INSET
    return rectangle(width * near, height * near, width * far, height * far)


def propose_card_area(photo: Image) -> Polygon:
    """The whole picture but its rim, since piles and players may be on any side of the board."""
    width, height = size_of(photo)
    gap = CARD_AREA_GAP * width
    return polygon(rectangle(gap, gap, width - gap, height - gap))


def _masks(small: Array, colours: Array) -> Iterator[Array]:
    """Yields several masks that may part board from table: no one way suits wood, cloth and patterns."""
    smooth = cv2.GaussianBlur(small, (0, 0), 1.2)
    for level in EDGE_LEVELS:
        yield cv2.morphologyEx(cv2.Canny(smooth, level / 2, level), cv2.MORPH_CLOSE, disc(5))
    apart = colours - np.median(np.concatenate(_rims(colours)), axis=0)
    # Uneven light changes the table's lightness far more than its hue.
    distance = np.linalg.norm(apart * (0.25, 1, 1), axis=2)
    for level in COLOUR_LEVELS:
        yield (distance > level).astype(np.uint8)


def _rims(picture: Array) -> list[Array]:
    """The pixels along each of the four sides."""
    strips = picture[:RIM], picture[-RIM:], picture[:, :RIM], picture[:, -RIM:]
    return [strip.reshape(-1, *picture.shape[2:]) for strip in strips]


def _unlike_table(colours: Array) -> Array:
    """A mask of the colours that the picture's rim lacks, which finds a board on a patterned cloth."""
    bins = np.ravel_multi_index(tuple((colours // COLOUR_BIN).astype(int).transpose(2, 0, 1)), (256,) * 3)
    # A colour along one side alone may be that of a board which is cut off there.
    rims = (np.unique(rim, return_counts=True) for rim in _rims(bins))
    seen, sides = np.unique(
        np.concatenate([found[count >= LEAST_BIN] for found, count in rims]), return_counts=True
    )
    return np.isin(bins, seen[sides > 1], invert=True).astype(np.uint8)


def _share_inside(mask: Array, corners: Array) -> float:
    inside = cv2.fillPoly(np.zeros_like(mask), [corners.round().astype(np.int32)], (1,))
    return float(cv2.mean(mask, inside)[0])


def _outlines(mask: Array) -> Iterator[Array]:
    """Yields rough corners for each large shape in a mask."""
    filled = np.zeros_like(mask)
    cv2.drawContours(
        filled, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1
    )
    solid = cv2.morphologyEx(filled, cv2.MORPH_OPEN, disc(11))
    for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull = cv2.convexHull(contour)
        if cv2.contourArea(hull) < LEAST_BOARD * mask.size:
            continue
        yield np.array(upright(cv2.boxPoints(cv2.minAreaRect(hull))))
        rough = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True).reshape(-1, 2)
        if len(rough) == 4:
            yield np.array(upright(rough))


def _fit(colours: Array, rough: Array) -> tuple[Array, float]:
    """The corners with each side moved on to the edge near it, and how well edges bear them out."""
    lines, supports = zip(*(_fit_side(colours, rough[n - 1], rough[n]) for n in range(4)), strict=True)
    crossings = np.array([np.cross(lines[n], lines[(n + 1) % 4]) for n in range(4)])
    if np.abs(crossings[:, 2]).min() < 1e-6:
        return rough, 0
    return crossings[:, :2] / crossings[:, 2:], float(np.mean(supports) + min(supports)) / 2


def _fit_side(colours: Array, start: Array, end: Array) -> tuple[Array, float]:
    """The line of the strongest edge near one side, and how well it is borne out, from 0 to 1."""
    ends, far = np.array([start, end]), np.array(size_of(colours)) - 1
    if ((ends < 2).all(axis=0) | (ends > far - 2).all(axis=0)).any():
        return np.cross((*start, 1), (*end, 1)), CUT_OFF_SUPPORT
    along = np.linspace(0.05, 0.95, EDGE_SAMPLES)
    normal = np.array([end[1] - start[1], start[0] - end[0]]) / max(float(np.linalg.norm(end - start)), 1)
    offsets = np.arange(-EDGE_REACH - 1, EDGE_REACH + 2)
    grid = (start + along[:, None, None] * (end - start) + offsets[:, None] * normal).astype(np.float32)
    across = cv2.remap(colours, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    steps = np.linalg.norm(across[:, 2:] - across[:, :-2], axis=2)
    first, last = np.indices((steps.shape[1],) * 2).reshape(2, -1, 1)
    lines = np.arange(EDGE_SAMPLES), np.rint(first + (last - first) * along).astype(int)
    # A lens bends an edge a little off the straight line.
    near = cv2.dilate(steps, np.ones((1, 3), np.uint8))
    support = np.minimum(near[lines] / FULL_STEP, 1).mean(axis=1)
    # Among lines that all lie on the edge, the sharpest is its middle.
    best = int(np.argmax(support + np.minimum(steps[lines] / FULL_STEP, 2).mean(axis=1) / 10))
    moved_ends = start + (first[best, 0] - EDGE_REACH) * normal, end + (last[best, 0] - EDGE_REACH) * normal
    return np.cross((*moved_ends[0], 1), (*moved_ends[1], 1)), float(support[best])
