"""Finds untaught cards by fitting rectangles to the patch of table that they have covered."""

import math
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, sampled, transformed
from table_assistant.vision.cards.poses import Quad, quad_size, shared_area, sides_of

USUAL_SHAPE = 1.42  # length over width
SHAPES = (1.2, 1.75)
MOST_ANGLES = 3
STRONG_EDGE = 0.25  # of the logarithm of a level, over two pixels
LEAST_VISIBLE = 0.3  # of a card
LEAST_FILLED = 0.55
LEAST_EDGE, CLEAR_EDGE = 0.42, 0.5  # along a card's weakest side
MOST_TRIES = 3
# A place's score: the share of it that is newly accounted for, and these times its other merits.
ON_COVER, EDGES, WEAKEST_EDGE, ALONGSIDE = 0.5, 1.5, 1.0, 0.25
HIDDEN_EDGE = 0.45  # what a side under another card counts as
OF_PRINT, OF_RIM = 0.7, 0.3  # an edge's strength
SHARES = {1: (0.95,), 2: (0.64, 0.7, 0.76, 0.82)}  # a card's length, against that of one with the whole area
NEAT = 0.93  # of the rectangle round it, that a single card fills
STRETCH = 0.12  # by which one card's side may differ from the usual, under a tilted camera
_ALONG = np.linspace(0.12, 0.88, 16)[:, None]  # corners are rounded
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])

CardSize = tuple[float, float]  # width and length


@dataclass(frozen=True, eq=False)
class PlacedCard:
    """A card's outline within a silhouette."""

    quad: Quad  # its short sides are the top and the bottom
    under: Quad | None = None  # the card that lies on it


class Silhouette:
    """A patch of table that has been covered. `cover` is its mask in `picture`."""

    def __init__(self, picture: Array, cover: Array) -> None:
        self._cover = cover.astype(np.float32)
        levels = cv2.GaussianBlur(cv2.log(picture + 8), (3, 3), 0.7)
        slopes = [cv2.Sobel(levels, -1, *order, ksize=1) for order in ((1, 0), (0, 1))]
        steepest = (slopes[0] ** 2 + slopes[1] ** 2).argmax(axis=2)[..., None]
        across, down = (np.take_along_axis(slope, steepest, 2)[..., 0] for slope in slopes)
        near = cv2.dilate(self._cover, np.ones((5, 5), np.uint8))
        scale = near / np.maximum(np.hypot(across, down), STRONG_EDGE)
        rim = cv2.GaussianBlur(self._cover, (5, 5), 1.0)
        # Two slopes at each pixel, none longer than 1: the picture's, and that of the silhouette's rim.
        self._slopes = cv2.merge(
            [across * scale, down * scale, *(1.5 * cv2.Sobel(rim, -1, *o, ksize=1) for o in ((1, 0), (0, 1)))]
        )
        self._angles = self._likely_angles()
        self._known_edges: dict[float, Array] = {}

    def cards(self, size: CardSize, count: int) -> list[PlacedCard]:
        """Up to `count` cards, or none if cards of this size do not account for the silhouette."""
        best: tuple[float, list[PlacedCard]] = (LEAST_EDGE, [])
        # Two that overlap may make a square, in which a first card fits either way round.
        for first in self._likeliest(size, self._cover, [])[:MOST_TRIES]:
            quads = [self._fitted(first, size, [])]
            while (rest := self._rest(quads)).sum() > LEAST_VISIBLE * size[0] * size[1] and len(
                quads
            ) <= count:
                quads.append(self._fitted(self._likeliest(size, rest, quads)[0], size, quads))
            placed = [PlacedCard(quad, self._top_of(quad, quads)) for quad in quads]
            if len(placed) <= count and (edge := min(map(self._weakest_edge, placed))) > best[0]:
                best = edge, placed
            if best[0] > CLEAR_EDGE:
                break
        return best[1]

    def _rest(self, quads: list[Quad]) -> Array:
        """The part of the silhouette that these cards leave unexplained."""
        return cv2.morphologyEx(
            self._cover * (1 - self._mask(quads)), cv2.MORPH_OPEN, np.ones((7, 7), np.uint8)
        )

    def card_size(self, count: int) -> CardSize | None:
        """The width and length of a card, if `count` of them (1 or 2) make up the silhouette."""
        area = float(self._cover.sum())
        # The halves of one card may look like two, but no hand lays two so neatly.
        if (area > NEAT * math.prod(cv2.minAreaRect(cv2.findNonZero(self._cover))[1])) != (count == 1):
            return None
        side = (area * USUAL_SHAPE) ** 0.5
        sizes = [(side * share / USUAL_SHAPE, side * share) for share in SHARES[count]]
        quads = [self._fitted(self._likeliest(size, self._cover, [])[0], size, []) for size in sizes]
        quad = max(quads, key=lambda quad: self._sides(quad).mean(axis=1).min())
        width, length = sides_of(quad)
        # Two cards side by side have the shape of one, but for the edge between them.
        half = np.vstack([quad[:2], (quad[1:3].mean(axis=0), quad[[0, 3]].mean(axis=0))])
        seams = (
            np.quantile(self._sides(half + (quad[3] - quad[0]) * off)[2], 0.2) for off in (-0.03, 0, 0.03)
        )
        is_card = SHAPES[0] < length / width < SHAPES[1] and max(seams) < LEAST_EDGE
        return (width, length) if is_card and len(self.cards((width, length), count)) == count else None

    def visible(self, card: PlacedCard) -> Array:
        mask = self._mask([card.quad]) - self._mask([] if card.under is None else [card.under])
        return cv2.erode(mask, np.ones((9, 9), np.uint8)) > 0

    def _mask(self, quads: list[Quad]) -> Array:
        mask = np.zeros_like(self._cover)
        for quad in quads:
            cv2.fillConvexPoly(mask, np.rint(quad).astype(np.int32), (1,))
        return mask

    def _likely_angles(self) -> list[float]:
        """The angles, in degrees below 90, at which most edges run."""
        across, down, rim_across, rim_down = cv2.split(self._slopes)
        votes = np.zeros(90)
        for x, y in ((across, down), (rim_across, rim_down)):
            x, y = (cv2.GaussianBlur(part, (3, 3), 0) for part in (x, y))
            weights = (x * x + y * y).ravel()
            degrees = np.rint(np.degrees(np.arctan2(y, x))).astype(int).ravel() % 90
            votes += np.bincount(degrees, weights, 90) / (weights.sum() + 1e-6)
        votes = np.convolve(np.tile(votes, 3), np.hanning(9), "same")[90:180]
        angles: list[float] = []
        for _ in range(MOST_ANGLES):
            angles.append(float(votes.argmax()))
            votes[(np.arange(-6, 7) + int(angles[-1])) % 90] = 0
        return angles

    def _likeliest(self, size: CardSize, rest: Array, others: list[Quad]) -> list[Quad]:
        """Cards that cover much of `rest` and little that is bare, with edges at their sides; best first."""
        gain, taken = rest + ON_COVER * self._cover, self._mask(others) > 0
        found = []
        for angle in self._angles:
            turn, extent = _turning(rest.shape, angle)
            edges = self._edges(angle)
            edges[taken] = HIDDEN_EDGE
            inside = cv2.warpAffine(gain, turn[:2], extent)
            upright, level = cv2.split(cv2.warpAffine(edges, turn[:2], extent))
            for card_angle in (angle, angle + 90):
                across, down = (2 * round(one / 2) for one in (size if card_angle == angle else size[::-1]))
                sides = cv2.copyMakeBorder(cv2.blur(upright, (1, down)), 0, 0, across // 2, across // 2, 0)
                ends = cv2.copyMakeBorder(cv2.blur(level, (across, 1)), down // 2, down // 2, 0, 0, 0)
                four = sides[:, :-across], sides[:, across:], ends[:-down], ends[down:]
                scores: Array = cv2.blur(inside, (across, down), borderType=cv2.BORDER_CONSTANT)
                scores += EDGES / 4 * sum(four) + WEAKEST_EDGE * reduce(np.minimum, four)
                _least, score, _where, at = cv2.minMaxLoc(scores)
                quad = _quad(np.array([*transformed([at], np.linalg.inv(turn))[0], *size, card_angle]))
                # The two cards of a pair mostly point the same way.
                score += ALONGSIDE * sum(abs(float(_across(quad) @ _across(other))) for other in others[-1:])
                found.append((score, quad))
        return [quad for _score, quad in sorted(found, key=lambda one: -one[0])]

    def _edges(self, angle: float) -> Array:
        """The strength of the edges across this direction and along it. Print has both, so it cancels out."""
        if angle not in self._known_edges:
            x, y = np.cos(np.radians(angle)), np.sin(np.radians(angle))
            turning = np.array([[x, y, 0, 0], [-y, x, 0, 0], [0, 0, x, y], [0, 0, -y, x]])
            mixing = np.array([[OF_PRINT, -OF_PRINT, OF_RIM, 0], [-OF_PRINT, OF_PRINT, 0, OF_RIM]])
            edges = cv2.transform(np.abs(cv2.transform(self._slopes, turning)), mixing)
            self._known_edges[angle] = cv2.dilate(edges, np.ones((3, 3), np.uint8)).clip(0)
        return np.array(self._known_edges[angle])

    def _fitted(self, quad: Quad, size: CardSize, others: list[Quad]) -> Quad:
        """Turns an outline a little, and slides each side to where its edge is strongest."""
        way = quad[1] - quad[0]
        angle, center = float(np.degrees(np.arctan2(way[1], way[0]))), quad.mean(axis=0)
        reach = max(2, round(STRETCH * size[0]))
        slides = np.arange(-reach, reach + 0.1, 0.5)
        fits = []
        for turn in np.arange(-6, 6.1, 1.5):
            turned = _quad(np.array([*center, *size, angle + turn]))
            points, normals = _side_points(turned)
            places = points[:, None] + slides[None, :, None, None] * normals[:, None, None]
            strengths = self._strengths(places, normals[:, None, None]) * _uncovered(points, others)[:, None]
            profiles = strengths.mean(axis=2) - 0.1 * (slides / reach) ** 2
            shifts = normals * slides[profiles.argmax(axis=1), None]
            fits.append((profiles.max(axis=1).sum(), turned + shifts + np.roll(shifts, 1, axis=0)))
        return np.asarray(max(fits, key=lambda fit: fit[0])[1])

    def _strengths(self, places: Array, normals: Array) -> Array:
        slopes = sampled(self._slopes, places.reshape(1, -1, 2).astype(np.float32))
        parts = np.abs((slopes.reshape(*places.shape[:-1], 2, 2) * normals[..., None, :]).sum(axis=-1))
        return np.asarray(parts @ (OF_PRINT, OF_RIM))

    def _sides(self, quad: Quad) -> Array:
        """The strength of the edge at points along each side."""
        points, normals = _side_points(quad)
        nearby = [self._strengths(points + step * normals[:, None], normals[:, None]) for step in (-1, 0, 1)]
        return np.asarray(np.max(nearby, axis=0))

    def _top_of(self, quad: Quad, quads: list[Quad]) -> Quad | None:
        """The card that lies on this one, if any: the upper card's edge shows across the lower."""

        def shows(one: Quad, other: Quad) -> float:
            crossing = self._sides(one)[~_uncovered(_side_points(one)[0], [other])]
            return float(crossing.mean()) if len(crossing) else 0.0

        touching = (o for o in quads if o is not quad and shared_area(quad, o) > 0.02 * quad_size(quad) ** 2)
        return next((other for other in touching if shows(other, quad) >= shows(quad, other)), None)

    def _weakest_edge(self, card: PlacedCard) -> float:
        """The strength of a card's weakest visible side; 0 if it lies mostly on bare table."""
        if (self._cover * self._mask([card.quad])).sum() < LEAST_FILLED * quad_size(card.quad) ** 2:
            return 0
        points = _side_points(card.quad)[0]
        visible = _uncovered(points, [] if card.under is None else [card.under])
        # A white border that lies across another card is lost where that one's print is white too.
        inner = sampled(cv2.erode(self._cover, np.ones((9, 9))), points.astype(np.float32)).mean(axis=1) > 0.7
        sides = zip(self._sides(card.quad), visible, np.where(inner, 0.5, 0.3), strict=True)
        edges = [np.quantile(side[own], share) for side, own, share in sides if own.mean() > 0.3]
        return float(min(edges, default=0))


def _quad(card: Array) -> Quad:
    """A card's corners, from its centre, width, length and angle."""
    x, y = np.cos(np.radians(card[4])), np.sin(np.radians(card[4]))
    return np.asarray(_SQUARE * card[2:4] @ np.array([[x, y], [-y, x]]) + card[:2])


def _across(quad: Quad) -> Array:
    return np.asarray((quad[1] - quad[0]) / np.linalg.norm(quad[1] - quad[0]))


def _turning(shape: tuple[int, ...], angle: float) -> tuple[Array, tuple[int, int]]:
    """The rotation that makes lines at this angle level, and the size of the rotated picture."""
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), angle, 1), (0, 0, 1)])
    corners = transformed((_SQUARE + 0.5) * shape[::-1], turn)
    turn[:2, 2] -= corners.min(axis=0)
    across, down = np.ptp(corners, axis=0).astype(int).tolist()
    return turn, (across, down)


def _side_points(quad: Quad) -> tuple[Array, Array]:
    """Points along each side, and each side's outward direction."""
    ways = np.roll(quad, -1, axis=0) - quad
    normals = ways[:, ::-1] * (1, -1) / np.linalg.norm(ways, axis=1)[:, None]
    return quad[:, None] + _ALONG * ways[:, None], normals


def _uncovered(points: Array, quads: list[Quad]) -> Array:
    """Which of the points lie under none of these cards."""
    free = np.ones(points.shape[:-1], bool)
    for quad in quads:
        depths = ((points[..., None, :] - quad) * _side_points(quad)[1]).sum(axis=-1)
        free &= depths.max(axis=-1) > -1
    return free
