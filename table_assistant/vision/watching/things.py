"""Sorts what is laid on the table into pairs, piles and pieces, by its size, place and colours alone."""

import math
import statistics
from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np

from table_assistant.core.reading import FacePair, Look, SeenCard, Things
from table_assistant.vision.arrays import Array, area, moved, size_of
from table_assistant.vision.board.pose import Pose
from table_assistant.vision.cards.looks import Looks
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.cards.poses import Pyramid, middle_of, polygon_of
from table_assistant.vision.cards.silhouettes import USUAL_SHAPE, Placed, Silhouette, Size
from table_assistant.vision.reader import BoardReading
from table_assistant.vision.teaching.palette import company_of, white_of
from table_assistant.vision.watching.covers import LIFELESS_SECONDS
from table_assistant.vision.watching.glance import (
    GlanceCells,
    differing,
    joined_to,
    patches_of,
    widened,
)
from table_assistant.vision.watching.layers import LARGEST, LARGEST_PAIR, Layer, Layers, Window
from table_assistant.vision.watching.motion import Moment

# A card's length, as a share of the board's: until one has been measured, and its limits.
USUAL_CARD, SHORTEST_CARD, LONGEST_CARD = 0.15, 0.08, 0.3
ENOUGH_SIZES = 5
# Areas, in cards.
SMALLEST_PIECE, SMALLEST_CARD, SMALLEST_PAIR = 0.02, 0.4, 1.3
# Distances, in card widths.
STACKED, SIDE_BY_SIDE = 0.45, 1.5  # between the middles of two cards
BY_THE_BOARD, IN_A_ROW, ON_A_TRACK = 1.0, 0.3, 0.45
LEAST_ROOM = 0.3  # of the view, beside the board
PUSHED = 1.0  # pixels of the layers' picture


class Role(Enum):
    BACKS = auto()
    FACES = auto()
    PILE = auto()
    PIECE = auto()
    SINGLE = auto()  # a card, which another may join to make a pair
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Thing:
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


class ThingWatch:
    def __init__(self, looks: Looks, grid: GlanceCells) -> None:
        self.things: Things | None = None  # until the board has been seen
        self._looks, self._grid = looks, grid
        self._layers: Layers
        self._lying: list[Thing] = []
        self._card: Size
        self._sizes: list[Size] = []  # of the cards of the first pairs
        # The labels of the looks that have lain face down, and face up, in a pair.
        self._backs: set[str] = set()
        self._faces = set(looks.names)
        self._pose: Pose | None = None
        self._board = self._tracks = np.zeros((0, 2))
        self._unread = np.zeros(grid.shape, bool)
        self._postponed = np.zeros(grid.shape, bool)  # what may be a hand
        self._retry_at = math.inf

    def update(self, moment: Moment, board: BoardReading) -> bool:
        """Whether `things` has changed. `moment.moving` includes all of the board that is still to be read."""
        self._unread |= moment.settled
        if moment.now >= self._retry_at:
            self._unread, self._retry_at = self._unread | self._postponed, math.inf
        due, before = self._unread & ~moment.moving, self.things
        if board.pose and (due.any() or board.pose is not self._pose):
            if before is None:
                self._begin(moment, _longest_side(board.pose.outline))
            self._unread &= moment.moving
            self._look(moment, board, due)
            self.things = self._summary()
        return self.things != before

    def _begin(self, moment: Moment, board_length: float) -> None:
        self._layers = Layers(moment.frame, moment.glance, board_length)
        length = USUAL_CARD * board_length * self._layers.from_frame[0, 0]
        self._card = length / USUAL_SHAPE, length

    def _cards_in(self, thing: Thing) -> float:
        return float(thing.area / math.prod(self._card))

    def _cells(self, thing: Thing) -> Array:
        return self._grid.under([moved(thing.hull, np.linalg.inv(self._layers.from_frame))])

    def _look(self, moment: Moment, board: BoardReading, due: Array) -> None:
        layers = self._layers
        if board.pose is not self._pose:
            self._follow_board(moment, board)
        glance = layers.relit(moment.glance)
        changed = differing(glance, layers.glance)
        self._postponed &= changed
        came: list[Layer] = []
        young = moment.now - moment.settled_at < LIFELESS_SECONDS  # no arm keeps still for longer
        paired = [n for thing in self._lying if thing.role in (Role.BACKS, Role.FACES) for n in thing.numbers]
        dealt = [thing.hull for thing in self._lying if thing.role is Role.BACKS]
        for patch in patches_of(joined_to(widened(due), widened(changed))):
            own = patch & changed
            if (own & moment.moving).any():
                self._unread |= own & moment.moving
                continue
            # What is touched is looked at whole, since it may have been nudged.
            touched = [cells for thing in self._lying if ((cells := self._cells(thing)) & own).any()]
            whole = (patch | widened(np.any([own, *touched], axis=0)) & ~changed) & ~moment.moving
            change = layers.read(moment.frame, whole, young, self._card, paired)
            taken_in = patch & ~change.arms
            layers.glance[taken_in] = glance[taken_in]
            self._postponed = (self._postponed & ~patch) | change.arms
            self._lying = [thing for thing in self._lying if change.went.isdisjoint(thing.numbers)]
            came += change.came
        if self._postponed.any():
            self._retry_at = min(self._retry_at, moment.now + LIFELESS_SECONDS)
        things = self._grouped(came)
        for thing in things:
            self._measure(thing)
        # A pile may be a row, which leads away from the board.
        for thing in sorted(things, key=lambda thing: -_depth(thing.center, self._board)):
            was_dealt = any(_depth(thing.center, hull) > -self._card[0] / 2 for hull in dealt)
            if (thing := self._sorted(thing, moment, was_dealt)).role is not Role.OTHER:
                self._lying.append(thing)
            if thing.role is Role.FACES:
                self._faces.update(*map(_labels, thing.pairs))

    def _follow_board(self, moment: Moment, board: BoardReading) -> None:
        assert board.pose
        layers, was = self._layers, self._board
        self._pose, self._board = board.pose, moved(board.pose.outline, layers.from_frame)
        tracks = [at for space, at in board.reading.centers.items() if not space.startswith("bid/")]
        self._tracks = moved(tracks, layers.from_frame) if tracks else np.zeros((0, 2))
        if len(was) and np.abs(self._board - was).max() > PUSHED:
            layers.move(moment.frame, was, self._board)
            outlines = [moved(one, np.linalg.inv(layers.from_frame)) for one in (was, self._board)]
            cells = widened(self._grid.under(outlines)) & ~moment.moving
            layers.glance[cells] = layers.relit(moment.glance)[cells]

    def _grouped(self, came: list[Layer]) -> list[Thing]:
        """Single cards that lie together are a pair, whether they came at once or in turn."""
        things = [Thing((layer,)) for layer in came]
        earlier = [thing for thing in self._lying if thing.role is Role.SINGLE]
        singles = [thing for thing in things if SMALLEST_CARD < self._cards_in(thing) < SMALLEST_PAIR]
        cards = singles + earlier
        gaps = [
            (math.dist(one.center, other.center) / self._card[0], at, other_at)
            for at, one in enumerate(singles)
            for other_at, other in enumerate(cards)
            if at < other_at
        ]
        for gap, at, other_at in sorted(gaps):
            one, other = cards[at], cards[other_at]
            if STACKED < gap < SIDE_BY_SIDE and one in things and other in things + self._lying:
                things = [thing for thing in things if thing not in (one, other)]
                things.append(Thing(other.layers + one.layers))
                self._lying = [thing for thing in self._lying if thing is not other]
        return things

    def _sorted(self, thing: Thing, moment: Moment, was_dealt: bool) -> Thing:
        """`was_dealt` is whether it has taken the place of a face-down pair."""
        cards, hull, center, width = self._cards_in(thing), thing.hull, thing.center, self._card[0]
        is_on_board = _depth(center, self._board) > 0
        if cards < SMALLEST_CARD:
            is_marker = (np.linalg.norm(self._tracks - center, axis=1) < ON_A_TRACK * width).any()
            is_piece = is_on_board and cards > SMALLEST_PIECE and not is_marker
            return replace(thing, role=Role.PIECE) if is_piece else thing
        piles = [one.hull for one in self._lying if one.role is Role.PILE]
        if any(_depth(center, pile) > -width / 2 for pile in piles):
            return replace(thing, role=Role.PILE)
        if SMALLEST_PAIR <= cards < LARGEST:
            thing = replace(thing, pairs=self._pairs(thing, moment))
        is_in_row = any(_gap(hull, pile) < IN_A_ROW * width for pile in piles)
        if thing.pairs and not is_in_row and self._is_backs(thing):
            return replace(thing, role=Role.BACKS)
        is_by_board = is_in_row or _gap(hull, self._board) < BY_THE_BOARD * width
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
        return any(look.label in self._faces for pair in thing.pairs for look in pair)

    def _is_backs(self, thing: Thing) -> bool:
        """No two pairs have the same faces, so two that look alike lie face down."""
        lying = [_labels(pair) for one in (*self._lying, thing) for pair in one.pairs]
        self._backs.update(*(labels for labels in lying if len(labels) == 2 and lying.count(labels) > 1))

        def is_backs(one: Thing) -> bool:
            # A pile's face-down cards may look much like one of the backs.
            needed = 2 if _gap(one.hull, self._board) < BY_THE_BOARD * self._card[0] else 1
            return any(len(own) == 2 and len(own & self._backs) >= needed for own in map(_labels, one.pairs))

        self._lying = [replace(one, role=Role.BACKS) if is_backs(one) else one for one in self._lying]
        return is_backs(thing)

    def _silhouette(self, thing: Thing) -> tuple[Silhouette, Window]:
        layers = self._layers
        window = layers.window(thing.hull, self._card[0] / 4)
        return Silhouette(
            layers.picture[window].astype(np.float32), layers.mask_of(thing.numbers, window)
        ), window

    def _measure(self, thing: Thing) -> None:
        """Pairs give the size of a card. Until one has, a card that is larger than supposed does."""
        least, most = (share * _longest_side(self._board) for share in (SHORTEST_CARD, LONGEST_CARD))
        is_large = self._cards_in(thing) >= SMALLEST_PAIR
        is_wanted = len(self._sizes) < ENOUGH_SIZES and (is_large or not self._sizes)
        if is_wanted and least**2 < thing.area < 2 * most**2:
            silhouette = self._silhouette(thing)[0]
            if (size := silhouette.card_size(2)) and least < size[1] < most:
                self._sizes.append(size)
            elif is_large and not self._sizes and (size := silhouette.card_size(1)) and size[1] < most:
                self._card = size
            if self._sizes:
                widths, lengths = zip(*self._sizes, strict=True)
                self._card = statistics.median_low(widths), statistics.median_low(lengths)

    def _pairs(self, thing: Thing, moment: Moment) -> tuple[tuple[Look, ...], ...]:
        layers, (silhouette, window) = self._layers, self._silhouette(thing)
        picture, corner = layers.picture[window], (window[1].start, window[0].start)
        count = 2 * max(1, round(self._cards_in(thing) / 2))
        cards = silhouette.cards(self._card, count)
        to_frame, frame = np.linalg.inv(layers.from_frame), Pyramid(moment.frame)

        white = white_of(layers.picture[layers.window(self._board, 0)][::4, ::4])

        def look_of(card: Placed) -> Look | None:
            under = None if card.under is None else moved(card.under + corner, to_frame)
            colour = company_of(picture[silhouette.showing(card)][::5], white)
            return self._looks.identify(frame, moved(card.quad + corner, to_frame), under, colour)

        mates = with_mates([SeenCard(None, middle_of(card.quad), polygon_of(card.quad)) for card in cards])
        paired = [(cards[at], cards[one.mate]) for at, one in enumerate(mates) if (one.mate or 0) > at]
        pairs = [tuple(filter(None, map(look_of, pair))) for pair in paired]
        return tuple(pair if len(pair) == 2 else () for pair in pairs)

    def _summary(self) -> Things:
        def having(role: Role) -> list[Thing]:
            return [thing for thing in self._lying if thing.role is role]

        return Things(
            backs=sum(2 * max(1, len(thing.pairs)) for thing in having(Role.BACKS)),
            piled=sum(max(1, round(self._cards_in(thing))) for thing in having(Role.PILE)),
            pairs=tuple(
                FacePair(looks, _depth(thing.center, self._board) > 0)
                for thing in having(Role.FACES)
                for looks in thing.pairs
            ),
            pieces=tuple(thing.numbers[0] for thing in having(Role.PIECE)),
            has_room=abs(area(self._board)) < (1 - LEAST_ROOM) * math.prod(size_of(self._layers.picture)),
        )


def _labels(pair: tuple[Look, ...]) -> frozenset[str]:
    return frozenset(look.label for look in pair)


def _longest_side(outline: Array) -> float:
    return float(np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1).max())


def _depth(point: Array, outline: Array) -> float:
    """How far inside it the point lies."""
    return cv2.pointPolygonTest(outline.astype(np.float32), (float(point[0]), float(point[1])), True)


def _gap(one: Array, other: Array) -> float:
    """Between two convex outlines."""
    return min(-_depth(point, b) for a, b in ((one, other), (other, one)) for point in a)
