"""Sorts what is laid on the table into pairs, piles and pieces, by its size, its place and its look."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product

import cv2
import numpy as np

from table_assistant.core.geometry import polygon
from table_assistant.core.reading import FacePair, Look, SeenCard, Things
from table_assistant.vision.arrays import Array, area, size_of, transformed
from table_assistant.vision.cards.learned import KnownFaces
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.cards.poses import Pyramid, middle_of
from table_assistant.vision.cards.silhouettes import USUAL_SHAPE, CardSize, PlacedCard, Silhouette
from table_assistant.vision.lesson import Image
from table_assistant.vision.teaching.palette import company_of, white_of
from table_assistant.vision.watching.layers import LARGEST, LARGEST_PAIR, Layer, Layers, Window

# A card's length, as a share of the board's: until one has been measured, and its limits.
USUAL_CARD, SHORTEST_CARD, LONGEST_CARD = 0.15, 0.08, 0.3
ENOUGH_SIZES = 5
# Areas, in cards.
SMALLEST_PIECE, SMALLEST_CARD, SMALLEST_PAIR = 0.02, 0.4, 1.3
# Distances, in card widths.
STACKED, SIDE_BY_SIDE = 0.45, 1.5  # between the middles of two cards
BY_THE_BOARD, IN_A_ROW, ON_A_TRACK = 1.0, 0.3, 0.45
LEAST_ROOM = 0.3  # of the view, beside the board


class Role(Enum):
    """What a thing on the table is taken for."""

    BACKS = auto()
    FACES = auto()
    PILE = auto()
    PIECE = auto()
    SINGLE = auto()  # a card, which another may join to make a pair
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Thing:
    """One or more layers that belong together, such as the two cards of a pair."""

    layers: tuple[Layer, ...]
    role: Role = Role.OTHER
    pairs: tuple[tuple[Look, ...], ...] = ()

    @property
    def numbers(self) -> list[int]:
        return [layer.number for layer in self.layers]

    @property
    def hull(self) -> Array:
        return cv2.convexHull(np.vstack([layer.outline for layer in self.layers]).astype(np.float32))[:, 0]

    @property
    def center(self) -> Array:
        return np.array(cv2.minAreaRect(self.hull)[0])

    @property
    def area(self) -> float:
        return sum(layer.area for layer in self.layers)


class Sorter:
    """Keeps the list of the things on the table, each with its role.

    Places are pixels of the layers' picture.
    """

    def __init__(self, layers: Layers, known_faces: KnownFaces, board: Array) -> None:
        self.board = board  # its outline
        self.tracks = np.zeros((0, 2))  # the middles of the spaces on which markers stand
        self.lying: list[Thing] = []
        length = USUAL_CARD * longest_side(board)
        self.card: CardSize = length / USUAL_SHAPE, length
        self._layers, self._known_faces = layers, known_faces
        self._sizes: list[CardSize] = []  # of the cards of the first pairs
        self._backs: set[frozenset[str]] = set()  # the labels of each kind of face-down pair
        self._faces = set(known_faces.names)  # those that have lain face up in a pair

    def sort(self, came: list[Layer], went: set[int], frame: Image) -> None:
        """Drops the things that went, and gives a role to those that came."""
        dealt = [thing.hull for thing in self.lying if thing.role is Role.BACKS]
        self.lying = [thing for thing in self.lying if went.isdisjoint(thing.numbers)]
        things = self._grouped(came)
        for thing in things:
            self._measure(thing)
        # A pile may be a row, which leads away from the board.
        for thing in sorted(things, key=lambda thing: -_depth(thing.center, self.board)):
            was_dealt = any(_depth(thing.center, hull) > -self.card[0] / 2 for hull in dealt)
            if (thing := self._sorted(thing, frame, was_dealt)).role is not Role.OTHER:
                self.lying.append(thing)
            if thing.role is Role.FACES:
                self._faces.update(*map(_labels, thing.pairs))

    def _cards_in(self, thing: Thing) -> float:
        return float(thing.area / math.prod(self.card))

    def _grouped(self, came: list[Layer]) -> list[Thing]:
        """Makes things of new layers. Two single cards side by side are one, even if they came in turn."""
        things = [Thing((layer,)) for layer in came]
        earlier = [thing for thing in self.lying if thing.role is Role.SINGLE]
        singles = [thing for thing in things if SMALLEST_CARD < self._cards_in(thing) < SMALLEST_PAIR]
        cards = singles + earlier
        gaps = [
            (math.dist(one.center, other.center) / self.card[0], at, other_at)
            for at, one in enumerate(singles)
            for other_at, other in enumerate(cards)
            if at < other_at
        ]
        for gap, at, other_at in sorted(gaps):
            one, other = cards[at], cards[other_at]
            if STACKED < gap < SIDE_BY_SIDE and one in things and other in things + self.lying:
                things = [thing for thing in things if thing not in (one, other)]
                things.append(Thing(other.layers + one.layers))
                self.lying = [thing for thing in self.lying if thing is not other]
        return things

    def _sorted(self, thing: Thing, frame: Image, was_dealt: bool) -> Thing:
        """The thing with its role. `was_dealt` is whether it has taken the place of a face-down pair."""
        cards, hull, center, width = self._cards_in(thing), thing.hull, thing.center, self.card[0]
        is_on_board = _depth(center, self.board) > 0
        if cards < SMALLEST_CARD:
            is_marker = (np.linalg.norm(self.tracks - center, axis=1) < ON_A_TRACK * width).any()
            is_piece = is_on_board and cards > SMALLEST_PIECE and not is_marker
            return replace(thing, role=Role.PIECE) if is_piece else thing
        piles = [one.hull for one in self.lying if one.role is Role.PILE]
        if any(_depth(center, pile) > -width / 2 for pile in piles):
            return replace(thing, role=Role.PILE)
        if SMALLEST_PAIR <= cards < LARGEST:
            thing = replace(thing, pairs=self._pairs(thing, frame))
        is_in_row = any(_gap(hull, pile) < IN_A_ROW * width for pile in piles)
        if thing.pairs and not is_in_row and self._is_backs(thing):
            return replace(thing, role=Role.BACKS)
        is_by_board = is_in_row or _gap(hull, self.board) < BY_THE_BOARD * width
        if is_by_board and not (is_on_board or was_dealt or self._is_known(thing)):
            return replace(thing, role=Role.PILE)
        if cards < SMALLEST_PAIR:
            return replace(thing, role=Role.SINGLE)
        if any(len(_labels(pair)) == 1 for pair in thing.pairs):  # two shares, or two banknotes
            return thing
        if thing.pairs or (was_dealt and cards < LARGEST_PAIR):
            return replace(thing, role=Role.FACES, pairs=thing.pairs or ((),))
        # On a cloth where no card can be made out, the size of a pair must do.
        is_backs = round(cards) == 2 and not (is_on_board or self._backs)
        return replace(thing, role=Role.BACKS) if is_backs else thing

    def _is_known(self, thing: Thing) -> bool:
        """Whether one of its cards has been seen face up in a pair before."""
        return any(look.label in self._faces for pair in thing.pairs for look in pair)

    def _is_backs(self, thing: Thing) -> bool:
        """Whether a thing is a face-down pair. Earlier things that look the same become so too.

        No two pairs have the same faces, so two that look alike lie face down.
        """
        unnamed = (
            pair for one in (*self.lying, thing) for pair in one.pairs if not any(look.name for look in pair)
        )
        for labels, count in Counter(map(_labels, filter(None, unnamed))).items():
            # It takes three where they could be banknotes, or where backs of another kind are known.
            if count > (2 if self._backs or len(labels) == 1 else 1):
                self._backs.add(labels)

        def is_backs(one: Thing) -> bool:
            # One of the two may be spoilt by a meeple; but by the board it may be a pile's face-down card.
            is_apart = _gap(one.hull, self.board) > BY_THE_BOARD * self.card[0]
            pairs = product(map(_labels, one.pairs), self._backs)
            return any(own == backs or (is_apart and len(own) == 2 and own & backs) for own, backs in pairs)

        self.lying = [replace(one, role=Role.BACKS) if is_backs(one) else one for one in self.lying]
        return is_backs(thing)

    def _silhouette(self, thing: Thing) -> tuple[Silhouette, Window]:
        layers = self._layers
        window = layers.window(thing.hull, self.card[0] / 4)
        picture = layers.picture[window].astype(np.float32)
        return Silhouette(picture, layers.mask_of(thing.numbers, window)), window

    def _measure(self, thing: Thing) -> None:
        """Learns the size of a card from the first pairs. Until there is one, a large single card will do."""
        least, most = (share * longest_side(self.board) for share in (SHORTEST_CARD, LONGEST_CARD))
        is_large = self._cards_in(thing) >= SMALLEST_PAIR
        is_wanted = len(self._sizes) < ENOUGH_SIZES and (is_large or not self._sizes)
        if is_wanted and least**2 < thing.area < 2 * most**2:
            silhouette = self._silhouette(thing)[0]
            if (size := silhouette.card_size(2)) and least < size[1] < most:
                self._sizes.append(size)
            elif is_large and not self._sizes and (size := silhouette.card_size(1)) and size[1] < most:
                self.card = size
            if self._sizes:
                widths, lengths = zip(*self._sizes, strict=True)
                self.card = statistics.median_low(widths), statistics.median_low(lengths)

    def _pairs(self, thing: Thing, frame: Image) -> tuple[tuple[Look, ...], ...]:
        """Finds the pairs of cards in a thing, and identifies their faces."""
        layers, (silhouette, window) = self._layers, self._silhouette(thing)
        picture, corner = layers.picture[window], (window[1].start, window[0].start)
        count = 2 * max(1, round(self._cards_in(thing) / 2))
        cards = silhouette.cards(self.card, count)
        to_frame, pyramid = np.linalg.inv(layers.from_frame), Pyramid(frame)
        white = white_of(layers.picture[layers.window(self.board, 0)][::4, ::4])

        def look_of(card: PlacedCard) -> Look | None:
            under = None if card.under is None else transformed(card.under + corner, to_frame)
            colour = company_of(picture[silhouette.visible(card)][::5], white)
            return self._known_faces.identify(
                pyramid, transformed(card.quad + corner, to_frame), under, colour
            )

        mates = with_mates([SeenCard(None, middle_of(card.quad), polygon(card.quad)) for card in cards])
        paired = [(cards[at], cards[one.mate]) for at, one in enumerate(mates) if one.mate and one.mate > at]
        pairs = [tuple(filter(None, map(look_of, pair))) for pair in paired]
        return tuple(pair if len(pair) == 2 else () for pair in pairs)

    @property
    def things(self) -> Things:
        """What lies on the table, as the plain data of a reading."""

        def having(role: Role) -> list[Thing]:
            return [thing for thing in self.lying if thing.role is role]

        return Things(
            backs=sum(2 * max(1, len(thing.pairs)) for thing in having(Role.BACKS)),
            piled=sum(max(1, round(self._cards_in(thing))) for thing in having(Role.PILE)),
            pairs=tuple(
                FacePair(looks, _depth(thing.center, self.board) > 0)
                for thing in having(Role.FACES)
                for looks in thing.pairs
            ),
            pieces=tuple(thing.numbers[0] for thing in having(Role.PIECE)),
            has_room=abs(area(self.board)) < (1 - LEAST_ROOM) * math.prod(size_of(self._layers.picture)),
        )


def _labels(pair: tuple[Look, ...]) -> frozenset[str]:
    return frozenset(look.label for look in pair)


def longest_side(outline: Array) -> float:
    return float(np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1).max())


def _depth(point: Array, outline: Array) -> float:
    """How far inside an outline a point lies; negative outside it."""
    return cv2.pointPolygonTest(outline.astype(np.float32), (float(point[0]), float(point[1])), True)


def _gap(one: Array, other: Array) -> float:
    """The distance between two convex outlines."""
    return min(-_depth(point, b) for a, b in ((one, other), (other, one)) for point in a)
