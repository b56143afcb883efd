"""The part of the table that the camera sees, as the players' hands change it."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from table_assistant.core.inputs import Press
from table_assistant.core.names import MARKER, bid_space, price_space
from table_assistant.core.reading import Point
from table_assistant.simulator.evening.script import Slip
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.scene import Card, Hand, Mug, Piece, Pose, Scene, placed, untidy


@dataclass(frozen=True)
class Beat:
    """One step of an evening: the table comes to look like `scene`, or the host presses a button."""

    scene: Scene
    caption: str
    slip: Slip | None = None
    hand: Hand | None = None  # what is seen while the table changes
    press: Press | None = None
    counts: bool = True  # false for a press that enters a purchase of bonds
    passing: bool = False  # players in a hurry make the next change before the table has come to rest


class Stage:
    def __init__(self, side: str, dice: random.Random) -> None:
        self.markers: dict[str, int] = {}
        self.cards: list[Card] = []
        self._bare = Scene(side)
        self._dice = dice
        self._pieces: dict[str, Piece] = {}  # by the track that each stands on
        self._touched: Point | None = None

    @property
    def scene(self) -> Scene:
        return replace(self._bare, pieces=tuple(self._pieces.values()), cards=tuple(self.cards))

    def beat(self, caption: str, colour: str = "grey", *, slip: Slip | None = None) -> Beat:
        """Ends a change, made by the player of this colour."""
        touched, self._touched = self._touched, None
        hand = touched and Hand((touched[0] + 15, touched[1] + 80), self._dice.uniform(-25, 5), colour)
        return Beat(self.scene, caption, slip, hand)

    def put_marker(self, company: str, space: int) -> None:
        self.markers[company] = space
        self._put(price_space(company, space), MARKER)

    def put_round_marker(self, rounds_left: int) -> None:
        self._put(f"round/{max(1, layout.CALENDAR_SPACES - rounds_left)}", MARKER)

    def put_meeple(self, colour: str, pile: int, amount: int) -> None:
        """Whoever stood on that pile's track takes their meeple back."""
        self._put(bid_space(pile, amount), colour)

    def _put(self, space: str, name: str) -> None:
        self._pieces[space.rpartition("/")[0]] = placed(space, name, self._dice, reach=3)
        self._touched = layout.spaces(self._bare.side)[space].center

    def clear_meeples(self) -> None:
        self._pieces = {track: piece for track, piece in self._pieces.items() if piece.name == MARKER}

    def lay(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self.cards.append(untidy(card, self._dice))
            self._touched = card.center

    def clear_cards(self) -> None:
        if self.cards:
            self._touched = self.cards[0].center
        self.cards = []

    def bump(self) -> None:
        pose = Pose(self._dice.uniform(-9, -4), self._dice.uniform(-6, 6), self._dice.choice((-1.2, 1.2)))
        self._bare = replace(self._bare, pose=pose)

    def switch_lamp_on(self) -> None:
        self._bare = replace(self._bare, lamp=True)

    def put_mug(self, space: str | None) -> None:
        """On a space of the board; None takes it away."""
        mugs = (Mug(layout.spaces(self._bare.side)[space].center),) if space else ()
        self._bare = replace(self._bare, mugs=mugs)
