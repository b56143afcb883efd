"""Poses proposed by spots. Each spot that resembles a taught one votes for where its card must lie.

Votes do not say which card: those that share a layout vote together, and are told apart later.
"""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from table_assistant.vision.arrays import Array, halved
from table_assistant.vision.cards.faces import Face
from table_assistant.vision.cards.poses import HEIGHT, WIDTH, Floats, Pose, Pyramid, pose_of
from table_assistant.vision.cards.spots import CARD_SIZE, Points, find_spots
from table_assistant.vision.lesson import Image

# Each card is learnt at these sizes, turns and shades of table, since a spot near its edge sees the table.
VIEWS = ((0.86, 0.0, 40), (1.0, 0.6, 90), (1.16, 0.25, 150))
SPOTS_A_VIEW = 100
SPOTS_A_FRAME = 12000
LOOK_LENGTH = 32
KD_TREES = 1  # FLANN's number for them
NEIGHBOURS = 3
FURTHEST_LOOK = 0.3  # squared distance between looks of length 1
MOST_REPEATS = 25  # a spot seen more often than this is the pattern of the cloth
FAMILIAR = 0.4  # weight of a vote
CELL = 8  # pixels
TURNS = 12  # in a half turn
FEWEST_VOTES = 5
MOST_PROPOSALS = 200
SAME_TURN = 0.93  # a cosine
TRUST = 150  # square pixels of spread that the spots' own directions are worth
_HALF_PIXEL = 0.5 + 0.5j
STRAY = 3.0  # pixels between a spot and where its card's pose puts it


@dataclass(frozen=True, eq=False)
class Proposal:
    pose: Pose
    spots: Points  # in the frame


class SpotIndex:
    def __init__(self, faces: Sequence[Face], octave: int) -> None:
        self.octave = octave
        learnt = [(face, *_learn(face, *view, octave)) for face in faces for view in VIEWS]
        self.shapes = np.concatenate([np.full(len(places), face.shape) for face, places, _, _ in learnt])
        self.places = np.concatenate([places for _, places, _, _ in learnt])
        self.directions = np.concatenate([directions for _, _, directions, _ in learnt])
        looks = np.concatenate([looks for _, _, _, looks in learnt])
        self._axes = np.ascontiguousarray(np.linalg.eigh(looks.T @ looks)[1][:, -LOOK_LENGTH:])
        self._looks = looks @ self._axes
        cv2.setRNGSeed(0)  # the trees are random, and a photo must read the same every time
        self._trees = (
            cv2.flann.Index(self._looks, {"algorithm": KD_TREES, "trees": 2})
            if len(looks) >= NEIGHBOURS
            else None
        )

    def nearest(self, looks: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """Which looks resemble which taught spots, and how well, from 0 to 1."""
        if not len(looks) or self._trees is None:
            return np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32)
        taught, distances = self._trees.knnSearch(looks @ self._axes, NEIGHBOURS, params={"checks": 16})
        close = distances < FURTHEST_LOOK
        close &= np.bincount(taught[close], minlength=len(self._looks))[taught] <= MOST_REPEATS
        return np.nonzero(close)[0], taught[close], 1 - distances[close] / FURTHEST_LOOK


def _learn(face: Face, zoom: float, angle: float, table: int, octave: int) -> tuple[Points, Points, Floats]:
    """Places are from the card's middle, in pixels of a card of the standard size."""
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
    spots = find_spots(np.asarray(image), np.asarray(where), SPOTS_A_VIEW, teaching=True)
    places = (spots.places + _HALF_PIXEL) * octave - _HALF_PIXEL
    return (places - middle) / (turn * zoom), spots.directions / turn, spots.looks


def _pose(middle: complex, turn: complex, shape: float) -> Pose:
    corners = np.array([-1 - shape * 1j, 1 - shape * 1j, 1 + shape * 1j, -1 + shape * 1j])
    corners = middle + turn * corners * CARD_SIZE / 2 / np.sqrt(shape)
    return pose_of(np.column_stack([corners.real, corners.imag]))


@dataclass(frozen=True, eq=False)
class Votes:
    proposals: list[Proposal]  # most votes first
    familiar: Points  # every spot that resembles a taught one


def propose(
    indexes: Sequence[SpotIndex], pyramid: Pyramid, size: float, free: Image, most: int = SPOTS_A_FRAME
) -> Votes:
    """Poses for cards of about this size. `free` spans the frame and says where to look."""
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
        spots = find_spots(image, where, most // index.octave**2)
        seen, taught, weights = index.nearest(spots.looks)
        places = (spots.places[seen] + _HALF_PIXEL) * index.octave - _HALF_PIXEL + complex(left, top)
        turns = spots.directions[seen] / index.directions[taught]
        votes.append((places, index.places[taught], turns, index.shapes[taught], weights))
    places, offsets, turns, shapes, weights = (np.concatenate(column) for column in zip(*votes, strict=True))
    proposals = []
    for middle, turn, shape, voters in _count(places, offsets, turns, shapes, weights):
        pose = _pose((middle + _HALF_PIXEL) / scale - _HALF_PIXEL, turn / scale, shape)
        proposals.append(Proposal(pose, voters / scale))
    proposals.sort(key=lambda proposal: -len(proposal.spots))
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
        # Spots that lie close together say little of turn and size, so their own directions count too.
        shared = np.vdot(spread, places[agree] - mean_place)
        turn = (shared + TRUST * guess) / (np.vdot(spread, spread) + TRUST)
        middle = mean_place - turn * mean_offset
    return complex(middle), complex(turn), agree
