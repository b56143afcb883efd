"""The part of the table that the camera sees, as the players' hands change it."""

import random
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from table_assistant.core.inputs import Press
from table_assistant.core.names import MARKER, bid_of, bid_space, price_space, round_space
from table_assistant.core.reading import Point
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.phone_uses import PhoneUse
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug, Piece, Placement, Scene, placed, untidy

# How far a hand misses: the place for a group of cards, and each card's place and angle within the group.
GROUP_SCATTER, CARD_SCATTER, CARD_TURN = (7.0, 3.5), 2.5, 6.0
ELBOW_ROOM = 110.0  # whatever rests this near a marker's track is lifted before the marker is moved


@dataclass(frozen=True)
class DemoStep:
    """One step of an evening: the table comes to look like `scene`, or a button or a phone is used."""

    scene: Scene
    caption: str
    habit: Habit | None = None
    hand: Hand | None = None  # what is seen while the table changes
    press: Press | None = None
    phone: PhoneUse | None = None
    counts: bool = True  # false for a press that enters a purchase of bonds
    passing: bool = False  # players in a hurry make the next change before the table has come to rest
    seconds: float = 0  # for which the table is then left alone


DemoSteps = Iterator[DemoStep]


class Stage:
    def __init__(self, side: str, rng: random.Random) -> None:
        self.markers: dict[str, int] = {}
        self._bare = Scene(side)
        self._rng = rng
        self._pieces: dict[Hashable, Piece] = {}  # by the track that each stands on
        self._left: list[Piece] = []  # meeples from an earlier auction
        self._cards: dict[Hashable, list[LaidCard]] = {}  # in groups that are laid and taken together
        self._touched: Point | None = None

    @property
    def scene(self) -> Scene:
        cards = tuple(card for group in self._cards.values() for card in group)
        return replace(self._bare, pieces=(*self._pieces.values(), *self._left), cards=cards)

    @property
    def is_covered(self) -> bool:
        return bool(self._bare.mugs or self._bare.hands)

    def step(self, caption: str, colour: str = "grey") -> DemoStep:
        """Ends a change, made by the player of this colour."""
        touched, self._touched = self._touched, None
        hand = touched and Hand((touched[0] + 15, touched[1] + 80), self._rng.uniform(-25, 5), colour)
        return DemoStep(self.scene, caption, hand=hand)

    def put_marker(self, company: str, space: int) -> None:
        self.markers[company] = space
        self._put_marker(company, placed(price_space(company, space), MARKER, self._rng, reach=3))

    def park_marker(self, company: str, *, has_split: bool) -> None:
        self._put_marker(company, layout.waiting_marker(self._bare.side, company, has_split=has_split))

    def _put_marker(self, company: str, piece: Piece) -> None:
        x = self._center(piece.space)[0]
        self._bare = replace(
            self._bare,
            mugs=tuple(mug for mug in self._bare.mugs if abs(mug.center[0] - x) > ELBOW_ROOM),
            hands=tuple(hand for hand in self._bare.hands if abs(hand.center[0] - x) > ELBOW_ROOM),
        )
        self._put(company, piece)

    def put_round_marker(self, rounds_left: int) -> None:
        space = round_space(max(1, layout.CALENDAR_SPACES - rounds_left))
        self._put("calendar", placed(space, MARKER, self._rng, reach=3))

    def put_meeple(self, colour: str, pile: int, amount: int) -> None:
        """Places a meeple. Whoever was outbid, or had left one on that very space, takes it back."""
        space = bid_space(pile, amount)
        own = sorted((p for p in self._left if p.name == colour), key=lambda piece: piece.space != space)
        self._left = [piece for piece in self._left if piece not in own[:1] and piece.space != space]
        self._put(pile, placed(space, colour, self._rng, reach=3))

    def _put(self, track: Hashable, piece: Piece) -> None:
        self._pieces[track] = piece
        self._touched = self._center(piece.space)

    def _center(self, space: str) -> Point:
        return layout.spaces(self._bare.side)[space].center

    def end_auction(self, *, leave_meeples: bool = False) -> None:
        self._left = [piece for piece in self._pieces.values() if leave_meeples and bid_of(piece.space)]
        self._pieces = {track: piece for track, piece in self._pieces.items() if piece.name == MARKER}

    def lay(self, group: Hashable, cards: Iterable[LaidCard], scatter: Point = GROUP_SCATTER) -> None:
        """Lays a group of cards, in place of what it was."""
        self.take(group)
        x, y = (self._rng.uniform(-reach, reach) for reach in scatter)
        for card in cards:
            shifted = replace(card, center=(card.center[0] + x, card.center[1] + y))
            self._cards.setdefault(group, []).append(untidy(shifted, self._rng, CARD_SCATTER, CARD_TURN))
            self._touched = card.center

    def take(self, *groups: Hashable) -> bool:
        """Takes groups of cards away, and says whether any was there."""
        taken = [self._cards.pop(group) for group in groups if group in self._cards]
        self._touched = taken[0][0].center if taken else self._touched
        return bool(taken)

    def take_all(self) -> bool:
        return self.take(*self._cards)

    def bump(self) -> None:
        pose = Placement(self._rng.uniform(-9, -4), self._rng.uniform(-6, 6), self._rng.choice((-1.2, 1.2)))
        self._bare = replace(self._bare, pose=pose)

    def switch_lamp_on(self) -> None:
        self._bare = replace(self._bare, lamp=True)

    def put_mug(self, company: str) -> None:
        """Puts a mug on the company's marker."""
        self._bare = replace(self._bare, mugs=(Mug(self._center(self._pieces[company].space)),))

    def rest_arm(self, company: str, colour: str) -> None:
        """Rests an arm up the company's track, as far as its marker."""
        arm = Hand(self._center(self._pieces[company].space), 0, colour)
        self._bare = replace(self._bare, hands=(arm,))

    def uncover(self) -> None:
        self._bare = replace(self._bare, mugs=(), hands=())
