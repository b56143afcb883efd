"""Finds cards of a known size by their straight edges, where they have no whole outline.

An untaught or nearly blank card shows so when it touches others, lies in a fan or is cut by shadows.
"""

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, shifting
from table_assistant.vision.cards.faces import LOG
from table_assistant.vision.cards.keypoints import Points
from table_assistant.vision.cards.poses import HEIGHT, WIDTH, CardPose, Floats, pose_of
from table_assistant.vision.cards.search_area import SearchArea

CARD_SIZE = 40.0  # pixels, in the image where corners are looked for
SHORTEST_EDGE, LONGEST_EDGE = 0.17, 1.7  # card sizes
CORNER_GAP = 0.14  # card sizes, between a rounded corner's tip and the ends of its edges
SQUARENESS = 0.2  # the cosine of a corner's angle
MOST_EDGES = 400
FEWEST_KEYPOINTS = 4
# Pixels of the standard card.
MARGIN = 14
REACH, SLANT = 8, 4  # how far a side may lie from where it is expected, and one end further than the other
FAINTEST_EDGE = 0.05  # in the logarithm of lightness
OVER_GRAIN = 2.5
FEWEST_SAMPLES = 10
LEAST_SUPPORT = 0.85  # of each side that is not covered
LEAST_BORDER = 0.3  # of the whole border must be in view
MOST_OVERRUN = 0.55  # edges that run on past the corners are a chequered cloth's or a board's

Corner = tuple[complex, complex, complex]  # its tip, and the directions of its edges, clockwise

_BEYOND = np.r_[: MARGIN - 4, 4 - MARGIN : 0]  # the parts of a strip past the two corners
_ENDS = np.array(
    [(a, b) for a in range(-REACH, REACH + 1) for b in range(-REACH, REACH + 1) if abs(a - b) <= SLANT]
)


def _lines(length: int) -> Array:
    """For each way that a side may lie, its pixels in a flattened strip along it."""
    along = np.arange(length + 2 * MARGIN)
    share = (along - MARGIN) / length
    across = np.rint(MARGIN + np.outer(_ENDS[:, 0], 1 - share) + np.outer(_ENDS[:, 1], share))
    return np.asarray(across.astype(np.intp) * len(along) + along)


_LINES = {length: _lines(length) for length in (WIDTH, HEIGHT)}


def find_corners(table: SearchArea, size: float, keypoints: Points | None) -> list[Corner]:
    """Finds right angles where no card is yet, those with the longest edges first.

    Given `keypoints`, it looks only near them.
    """
    scale = CARD_SIZE / size
    image: Array = table.pyramid.resized(scale)
    where: Array = cv2.resize(table.unexplained(), image.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    if keypoints is not None:
        where &= _near_clusters(keypoints * scale, where.shape)
    left, top, width, height = cv2.boundingRect(where)
    if min(width, height) < CARD_SIZE / 4:
        return []
    image, where = (whole[top : top + height, left : left + width] for whole in (image, where))
    ends = _straight_edges(image, where) + complex(left, top)
    starts, spans = ends.ravel(), (ends[:, ::-1] - ends).ravel()
    ways = spans / np.abs(spans)
    one, other = np.nonzero(np.abs(starts[:, None] - starts) < 1.5 * CORNER_GAP * CARD_SIZE)
    turns = ways[other] / ways[one]
    square = (np.abs(turns.real) < SQUARENESS) & (turns.imag > 0)
    one, other = one[square], other[square]
    run = ((starts[other] - starts[one]) / ways[other]).imag / (ways[one] / ways[other]).imag
    tips = (starts[one] + run * ways[one] + 0.5 + 0.5j) / scale - 0.5 - 0.5j
    order = np.argsort(-np.abs(spans[one] * spans[other]), kind="stable")
    return list(
        zip(tips[order].tolist(), ways[one][order].tolist(), ways[other][order].tolist(), strict=True)
    )


def _near_clusters(keypoints: Points, shape: tuple[int, ...]) -> Array:
    """A mask of where the corners may be of a card that holds several of these keypoints."""
    cell = CARD_SIZE / 4
    bins = [np.arange(0, side + cell, cell) for side in shape]
    counts = np.histogram2d(keypoints.imag, keypoints.real, bins)[0].astype(np.float32)
    crowded = cv2.boxFilter(counts, -1, (3, 3), normalize=False) * (counts > 0) >= FEWEST_KEYPOINTS
    near = cv2.dilate(crowded.astype(np.uint8) * 255, np.ones((11, 11), np.uint8))
    return np.asarray(cv2.resize(near, shape[::-1], interpolation=cv2.INTER_NEAREST))


def _straight_edges(image: Array, where: Array) -> Points:
    """Both ends of each line segment in the masked part of the image, the longest first."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    # The square root lets edges in dim light count, and blanking what is explained saves time.
    grey = cv2.bitwise_and(cv2.convertScaleAbs(cv2.sqrt(grey.astype(np.float32)), alpha=16), where)
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 1.0).detect(grey)[0]
    if found is None:
        return np.zeros((0, 2), np.complex64)
    ends: Points = np.ascontiguousarray(found.reshape(-1, 4), np.float32).view(np.complex64)
    middles, lengths = ends.mean(axis=1), np.abs(ends[:, 1] - ends[:, 0]) / CARD_SIZE
    clear = cv2.erode(where, np.ones((3, 3), np.uint8))
    x = np.clip(np.rint(middles.real).astype(np.intp), 0, clear.shape[1] - 1)
    y = np.clip(np.rint(middles.imag).astype(np.intp), 0, clear.shape[0] - 1)
    kept = np.flatnonzero((clear[y, x] > 0) & (lengths > SHORTEST_EDGE) & (lengths < LONGEST_EDGE))
    return ends[kept[np.argsort(-lengths[kept], kind="stable")[:MOST_EDGES]]]


def poses_at(corner: Corner, short: float, long: float) -> list[CardPose]:
    """The two ways that a card can lie in a corner."""
    tip, one, other = corner
    upright = tip + np.array([0, one * short, one * short + other * long, other * long])
    sideways = tip + np.array([other * short, 0, one * long, one * long + other * short])
    return [pose_of(np.column_stack([quad.real, quad.imag])) for quad in (upright, sideways)]


def fit_border(table: SearchArea, pose: CardPose) -> tuple[CardPose, float] | None:
    """Moves a pose onto a card's edges. Returns it with the share of the border that was seen.

    None unless every side in view has an edge.
    """
    origin, size = pose @ shifting(-MARGIN, -MARGIN), (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)
    picture, in_view = cv2.LUT(table.pyramid.cut(origin, 1.0, size), LOG), table.open_at(origin, size)
    lines, border, overruns = [], 0, []
    for turns in range(4):  # each side in turn is brought to the top, clockwise from the top
        strip, shown = (
            np.ascontiguousarray(np.rot90(part, turns)[: 2 * MARGIN]) for part in (picture, in_view)
        )
        length = strip.shape[1] - 2 * MARGIN
        places, middle = _LINES[length], slice(MARGIN + 5, -MARGIN - 5)
        seen = shown.ravel()[places] > 0
        counts = seen[:, middle].sum(axis=1)
        # A side along the edge of an accepted card cannot be seen, though lines beside it can.
        if np.count_nonzero(counts >= FEWEST_SAMPLES) < 0.75 * len(counts):
            lines.append(np.zeros(2))
            continue
        edges = _edges(strip).ravel()[places] * seen
        support = np.count_nonzero(edges[:, middle], axis=1) / np.maximum(counts, FEWEST_SAMPLES)
        if support.max() < LEAST_SUPPORT:
            return None
        steepness = edges[:, middle].sum(axis=1) / (counts + 1) / (REACH + np.abs(_ENDS).sum(axis=1))
        best = int(np.argmax(steepness * (support >= LEAST_SUPPORT)))
        lines.append(_ENDS[best])
        border += int(counts[best] * support[best])
        overruns += (edges[best, _BEYOND] > 0)[seen[best, _BEYOND]].tolist()
    share = border / (2 * (WIDTH + HEIGHT - 20))
    if share < LEAST_BORDER or sum(overruns) > MOST_OVERRUN * len(overruns):
        return None
    top, right, bottom, left = lines
    quad = [
        (left[1], top[0]),
        (WIDTH - right[0], top[1]),
        (WIDTH - right[1], HEIGHT - bottom[0]),
        (left[0], HEIGHT - bottom[1]),
    ]
    return pose @ pose_of(np.array(quad) - 0.5), share


def _edges(strip: Floats) -> Floats:
    """The steepness of edges that run along a strip, and 0 elsewhere."""
    slopes = cv2.split(np.abs(cv2.blur(cv2.Sobel(strip, -1, 0, 1, scale=1 / 4), (7, 1))))
    steep = np.maximum(np.maximum(slopes[0], slopes[1]), slopes[2])
    grain = np.sort(steep[::2, ::4], axis=None)
    ridge = steep >= cv2.dilate(steep, np.ones((3, 1), np.uint8))
    ridge &= steep > max(FAINTEST_EDGE, OVER_GRAIN * float(grain[len(grain) // 3]))
    return np.asarray(cv2.blur(steep * ridge, (1, 3)).clip(FAINTEST_EDGE / 4) - np.float32(FAINTEST_EDGE / 4))
