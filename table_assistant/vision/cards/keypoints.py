"""Proposes where cards lie by matching keypoints: small blobs of print, each with a direction.

Keypoints are looked for at a known card size, which makes them far cheaper than SIFT's. Each that resembles a
taught one votes for where its card must lie. Votes do not say which card: those that share a layout vote
together, and are told apart later.
"""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from table_assistant.vision.arrays import Array, halved, sampled
from table_assistant.vision.cards.faces import LOG, Face, lightness
from table_assistant.vision.cards.poses import HEIGHT, WIDTH, CardPose, Floats, Pyramid, pose_of
from table_assistant.vision.lesson import Image

CARD_SIZE = 64.0  # pixels, in the images where keypoints are looked for
FAINTEST = 0.028  # contrast, as a share of the brightness nearby
OVER_NOISE = 14  # in a noisy frame, the contrast needed, as a multiple of that of the plainest fifth
NOISIEST = 0.065  # but never more than this
RINGS = np.array([1.8, 3.8, 6.0, 8.5], np.float32)
SPOKES = 16
DIRECTIONS = 24
SECOND_BEST = 0.8
TILE = 32
STRAIGHTEST = 0.85  # a keypoint on a plain edge could lie anywhere along it

Points = Array  # x + iy, so that a product turns and scales

# Each card is learnt at these sizes, turns and table shades, since a keypoint near its edge sees the table.
VIEWS = ((0.86, 0.0, 40), (1.0, 0.6, 90), (1.16, 0.25, 150))
KEYPOINTS_A_VIEW = 100
KEYPOINTS_A_FRAME = 12000
DESCRIPTOR_LENGTH = 32
KD_TREES = 1  # FLANN's number for them
NEIGHBOURS = 3
FURTHEST_DESCRIPTOR = 0.3  # squared distance between looks of length 1
MOST_REPEATS = 25  # a keypoint seen more often than this is the pattern of the cloth
FAMILIAR = 0.4  # weight of a vote
CELL = 8  # pixels
TURNS = 12  # in a half turn
FEWEST_VOTES = 5
MOST_PROPOSALS = 200
SAME_TURN = 0.93  # a cosine
TRUST = 150  # square pixels of spread that the keypoints' own directions are worth
_HALF_PIXEL = 0.5 + 0.5j
STRAY = 3.0  # pixels between a keypoint and where its card's pose puts it


def _slopes() -> tuple[Points, Floats, Floats]:
    """A grid round a keypoint, and the matrices that turn its samples into gradients within a disc."""
    line = np.arange(-7, 8, 2)
    grid = (line + 1j * line[:, None]).ravel()
    cells = grid + 1 + 1j
    offsets = grid[:, None] - cells[np.abs(cells) <= 6.5]
    corner = np.abs(offsets) < 1.5
    across, down = ((part * corner).astype(np.float32) for part in (offsets.real, offsets.imag))
    return grid.astype(np.complex64), across, down


_GRID, _ACROSS, _DOWN = _slopes()
_SMOOTHING = sum(
    weight * np.roll(np.eye(DIRECTIONS), step - 2, 0) for step, weight in enumerate((1, 4, 6, 4, 1))
)


@dataclass(frozen=True, eq=False)
class Keypoints:
    """The keypoints of an image, with descriptors that the light does not change."""

    places: Points
    directions: Points  # of length 1
    descriptors: Floats


_NO_KEYPOINTS = Keypoints(
    np.zeros(0, np.complex64), np.zeros(0, np.complex64), np.zeros((0, len(RINGS) * SPOKES * 3), np.float32)
)


def find_keypoints(image: Array, where: Array, most: int, *, teaching: bool = False) -> Keypoints:
    """Finds up to `most` keypoints in the masked part of an image.

    When teaching, faint keypoints are kept, and each is listed for every likely direction.
    """
    smooth = cv2.GaussianBlur(image, (5, 5), 1.1)
    grey = lightness(smooth)
    strength = cv2.absdiff(grey, cv2.GaussianBlur(grey, (9, 9), 1.8))
    faintest = FAINTEST
    if not teaching:
        usual = np.sort(strength[::7, ::7], axis=None)
        faintest = min(max(faintest, OVER_NOISE * float(usual[len(usual) // 5])), NOISIEST)
    highest = cv2.max(cv2.dilate(strength, np.ones((5, 5), np.uint8)), faintest)
    found: Array | None = cv2.findNonZero(cv2.bitwise_and(cv2.compare(strength, highest, cv2.CMP_GE), where))
    if found is None:
        return _NO_KEYPOINTS
    x, y = found.reshape(-1, 2).T
    chosen = _evenly(x, y, strength[y, x])[:most]
    places = (x + 1j * y)[chosen].astype(np.complex64)
    which, directions = _directions(np.asarray(grey), places, SECOND_BEST if teaching else 1.0)
    if not len(which):
        return _NO_KEYPOINTS
    places = places[which]
    rings = places[:, None] + directions[:, None] * _rings(RINGS, SPOKES)
    around: Floats = cv2.LUT(_sample(smooth, rings), LOG)
    around -= np.ones((1, around.shape[1]), np.float32) @ around / around.shape[1]
    descriptors = around.reshape(len(places), -1)
    descriptors /= np.sqrt(np.einsum("ij,ij->i", descriptors, descriptors))[:, None] + 1e-3
    return Keypoints(places, directions, descriptors)


def _evenly(x: NDArray[np.int32], y: NDArray[np.int32], strength: Floats) -> NDArray[np.intp]:
    """Orders keypoints by their rank within their tile, so that a bold cloth cannot crowd out a pale card."""
    tiles = y // TILE * (x.max() + 1) + x // TILE
    order = np.lexsort((-strength, tiles))
    ranks = np.arange(len(order)) - np.searchsorted(tiles[order], tiles[order])
    return order[np.argsort(ranks, kind="stable")]


def _rings(radii: Floats, spokes: int) -> Points:
    return np.outer(radii, np.exp(2j * np.pi * np.arange(spokes) / spokes)).ravel().astype(np.complex64)


def _sample(image: Array, points: Points) -> Array:
    pairs = np.ascontiguousarray(points, np.complex64).view(np.float32)
    return sampled(image, pairs.reshape(*points.shape, 2))


def _directions(grey: Floats, places: Points, second_best: float) -> tuple[NDArray[np.intp], Points]:
    """The peaks of each keypoint's histogram of gradient directions."""
    values = _sample(grey, places[:, None] + _GRID)
    dx, dy = values @ _ACROSS, values @ _DOWN
    xx, yy, xy = (np.einsum("ij,ij->i", a, b) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    cornered = np.flatnonzero(np.hypot(xx - yy, 2 * xy) < STRAIGHTEST * (xx + yy))
    dx, dy = dx[cornered], dy[cornered]
    steepness, angle = np.sqrt(dx * dx + dy * dy), np.arctan2(dy, dx)
    bins = (angle * (DIRECTIONS / (2 * np.pi)) + (DIRECTIONS + 0.5)).astype(np.int32) % DIRECTIONS
    bins += np.arange(len(dx), dtype=np.int32)[:, None] * DIRECTIONS
    totals = np.bincount(bins.ravel(), steepness.ravel(), len(dx) * DIRECTIONS)
    counts = totals.reshape(-1, DIRECTIONS) @ _SMOOTHING
    before, after = np.roll(counts, 1, axis=1), np.roll(counts, -1, axis=1)
    tops = (counts > before) & (counts >= after) & (counts >= second_best * counts.max(axis=1, keepdims=True))
    which, peak = np.nonzero(tops)
    left, middle, right = before[tops], counts[tops], after[tops]
    exact = peak + (left - right) / (2 * (left - 2 * middle + right))
    return cornered[which], np.exp(2j * np.pi * exact / DIRECTIONS).astype(np.complex64)


@dataclass(frozen=True, eq=False)
class Proposal:
    """A pose at which a card may lie, and the keypoints that voted for it."""

    pose: CardPose
    keypoints: Points  # in the frame


class KeypointIndex:
    """The taught cards' keypoints, in k-d trees. `octave` is 1 for fine ones and 2 for broad ones."""

    def __init__(self, faces: Sequence[Face], octave: int) -> None:
        self.octave = octave
        learnt = [(face, *_learn(face, *view, octave)) for face in faces for view in VIEWS]
        self.shapes = np.concatenate([np.full(len(places), face.shape) for face, places, _, _ in learnt])
        self.places = np.concatenate([places for _, places, _, _ in learnt])
        self.directions = np.concatenate([directions for _, _, directions, _ in learnt])
        descriptors = np.concatenate([descriptors for _, _, _, descriptors in learnt])
        self._axes = np.ascontiguousarray(
            np.linalg.eigh(descriptors.T @ descriptors)[1][:, -DESCRIPTOR_LENGTH:]
        )
        self._descriptors = descriptors @ self._axes
        cv2.setRNGSeed(0)  # the trees are random, and a photo must read the same every time
        self._trees = (
            cv2.flann.Index(self._descriptors, {"algorithm": KD_TREES, "trees": 2})
            if len(descriptors) >= NEIGHBOURS
            else None
        )

    def nearest(self, descriptors: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """Matches descriptors. Returns their indices, the taught keypoints', and weights from 0 to 1."""
        if not len(descriptors) or self._trees is None:
            return np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32)
        taught, distances = self._trees.knnSearch(descriptors @ self._axes, NEIGHBOURS, params={"checks": 16})
        close = distances < FURTHEST_DESCRIPTOR
        close &= np.bincount(taught[close], minlength=len(self._descriptors))[taught] <= MOST_REPEATS
        return np.nonzero(close)[0], taught[close], 1 - distances[close] / FURTHEST_DESCRIPTOR


def _learn(face: Face, zoom: float, angle: float, table: int, octave: int) -> tuple[Points, Points, Floats]:
    """The places, directions and descriptors of a face's keypoints, in one view of it.

    Places are measured from the card's middle, in pixels of a card of `CARD_SIZE`.
    """
    width, height = CARD_SIZE * zoom / np.sqrt(face.shape), CARD_SIZE * zoom * np.sqrt(face.shape)
    side = int(np.hypot(width, height)) + 8
    turn, middle = np.exp(1j * angle), side / 2 * (1 + 1j)
    pose = _pose(middle, turn * zoom, face.shape)[:2]
    image = cv2.warpAffine(face.picture, pose, (side, side), borderValue=(table,) * 3)
    inner = np.zeros((HEIGHT, WIDTH), np.uint8)
    inner[4:-4, 4:-4] = 255
    where = cv2.warpAffine(inner, pose, (side, side), flags=cv2.INTER_NEAREST)
    if octave > 1:
        image, where = halved(image), halved(where)
    keypoints = find_keypoints(np.asarray(image), np.asarray(where), KEYPOINTS_A_VIEW, teaching=True)
    places = (keypoints.places + _HALF_PIXEL) * octave - _HALF_PIXEL
    return (places - middle) / (turn * zoom), keypoints.directions / turn, keypoints.descriptors


def _pose(middle: complex, turn: complex, shape: float) -> CardPose:
    corners = np.array([-1 - shape * 1j, 1 - shape * 1j, 1 + shape * 1j, -1 + shape * 1j])
    corners = middle + turn * corners * CARD_SIZE / 2 / np.sqrt(shape)
    return pose_of(np.column_stack([corners.real, corners.imag]))


@dataclass(frozen=True, eq=False)
class Votes:
    proposals: list[Proposal]  # most votes first
    familiar: Points  # every keypoint that resembles a taught one


def propose(
    indexes: Sequence[KeypointIndex],
    pyramid: Pyramid,
    size: float,
    free: Image,
    most: int = KEYPOINTS_A_FRAME,
) -> Votes:
    """Proposes poses for cards of about this size. `free` is a mask of the frame, of where to look."""
    scale = CARD_SIZE / size
    image: Array = pyramid.resized(scale)
    where: Array = cv2.resize(free, image.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    left, top, width, height = cv2.boundingRect(where)
    if min(width, height) < CARD_SIZE / 4:
        return Votes([], np.zeros(0, np.complex64))
    image, where = (whole[top : top + height, left : left + width] for whole in (image, where))
    votes = []
    for index in indexes:
        if index.octave > 1:
            image, where = halved(image), halved(where)
        keypoints = find_keypoints(image, where, most // index.octave**2)
        seen, taught, weights = index.nearest(keypoints.descriptors)
        places = (keypoints.places[seen] + _HALF_PIXEL) * index.octave - _HALF_PIXEL + complex(left, top)
        turns = keypoints.directions[seen] / index.directions[taught]
        votes.append((places, index.places[taught], turns, index.shapes[taught], weights))
    places, offsets, turns, shapes, weights = (np.concatenate(column) for column in zip(*votes, strict=True))
    proposals = []
    for middle, turn, shape, voters in _count(places, offsets, turns, shapes, weights):
        pose = _pose((middle + _HALF_PIXEL) / scale - _HALF_PIXEL, turn / scale, shape)
        proposals.append(Proposal(pose, voters / scale))
    proposals.sort(key=lambda proposal: -len(proposal.keypoints))
    return Votes(proposals, _distinct(places[weights > FAMILIAR]) / scale)


def _count(
    places: Points, offsets: Points, turns: Points, shapes: Floats, weights: Floats
) -> Iterator[tuple[complex, complex, float, Points]]:
    """The middle, turn, shape and voters of each card that enough votes agree on."""
    middles = places - turns * offsets
    spent = np.zeros(len(places), bool)
    for middle, turn in _peaks(middles, turns, weights):
        near = np.flatnonzero((np.abs(middles - middle) < 1.8 * CELL) & ~spent)
        facing = (turns[near] / turn).real
        # Many cards look alike after a half turn, so both ways round vote together.
        near, ways = near[np.abs(facing) > SAME_TURN], np.sign(facing[np.abs(facing) > SAME_TURN])
        if len(set(places[near].tolist())) < FEWEST_VOTES:
            continue
        middle, turn, agree = _fit(offsets[near] * ways, places[near], turns[near] * ways)
        voters = _distinct(places[near[agree]])
        if len(voters) >= FEWEST_VOTES:
            spent[near[agree]] = True
            yield middle, turn, statistics.median(shapes[near[agree]].tolist()), voters


def _distinct(points: Points) -> Points:
    return np.array(list(dict.fromkeys(points.tolist())), np.complex64)


def _peaks(middles: Points, turns: Points, weights: Floats) -> list[tuple[complex, complex]]:
    """The places and turns with most votes, counted in blocks of two cells each way."""
    if not len(middles):
        return []
    origin = complex(middles.real.min(), middles.imag.min()) - CELL * (1 + 1j)
    cells = (middles - origin) / CELL
    x, y = cells.real.astype(np.intp), cells.imag.astype(np.intp)
    t = np.floor(np.angle(turns) / np.pi * TURNS).astype(np.intp) % TURNS
    shape = (y.max() + 2, x.max() + 2, TURNS)
    votes = np.bincount(np.ravel_multi_index((y, x, t), shape), weights, np.prod(shape))
    votes = votes.reshape(shape).astype(np.float32)
    votes = votes + np.roll(votes, 1, axis=2)
    votes = np.asarray(cv2.boxFilter(votes, -1, (2, 2), normalize=False))
    highest = np.asarray(cv2.dilate(votes, np.ones((3, 3), np.uint8)))
    highest = np.maximum(highest, np.maximum(np.roll(highest, 1, axis=2), np.roll(highest, -1, axis=2)))
    tops = np.flatnonzero((votes >= highest) & (votes > 0.4 * FEWEST_VOTES))
    tops = tops[np.argsort(-votes.ravel()[tops], kind="stable")[:MOST_PROPOSALS]]
    y, x, t = np.unravel_index(tops, shape)
    return list(zip(origin + (x + 1j * y) * CELL, np.exp(1j * np.pi * t / TURNS), strict=True))


def _fit(offsets: Points, places: Points, turns: Points) -> tuple[complex, complex, NDArray[np.bool_]]:
    """The middle and turn that carry most offsets to their places, and which those are."""
    turn = guess = turns.sum() / abs(turns.sum())
    middle = (places - turn * offsets).mean()
    for stray in (3 * STRAY, 1.7 * STRAY, STRAY):
        agree = np.abs(middle + turn * offsets - places) < stray
        count = np.count_nonzero(agree)
        if count < FEWEST_VOTES:
            break
        mean_offset, mean_place = offsets[agree].sum() / count, places[agree].sum() / count
        spread = offsets[agree] - mean_offset
        # Keypoints that lie close together say little of turn and size, so their own directions count too.
        shared = np.vdot(spread, places[agree] - mean_place)
        turn = (shared + TRUST * guess) / (np.vdot(spread, spread) + TRUST)
        middle = mean_place - turn * mean_offset
    return complex(middle), complex(turn), agree
