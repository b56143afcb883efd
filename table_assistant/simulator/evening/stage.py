"""The part of the table that the camera sees, as the players' hands change it."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from table_assistant.core.inputs import Press
from table_assistant.core.names import MARKER, bid_space, price_space, round_space
from table_assistant.core.reading import Point
from table_assistant.simulator.evening.script import Slip
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug, Piece, Placement, Scene, placed, untidy


@dataclass(frozen=True)
class DemoStep:
    """One step of an evening: the table comes to look like `scene`, or the host presses a button."""

    scene: Scene
    caption: str
    slip: Slip | None = None
    hand: Hand | None = None  # what is seen while the table changes
    press: Press | None = None
    counts: bool = True  # false for a press that enters a purchase of bonds
    passing: bool = False  # players in a hurry make the next change before the table has come to rest


class Stage:
    def __init__(self, side: str, rng: random.Random) -> None:
        self.markers: dict[str, int] = {}
        self.cards: list[LaidCard] = []
        self._bare = Scene(side)
        self._rng = rng
        self._pieces: dict[str | int, Piece] = {}  # by the track that each stands on
        self._touched: Point | None = None

    @property
    def scene(self) -> Scene:
        return replace(self._bare, pieces=tuple(self._pieces.values()), cards=tuple(self.cards))

    def step(self, caption: str, colour: str = "grey", *, slip: Slip | None = None) -> DemoStep:
        """Ends a change, made by the player of this colour."""
        touched, self._touched = self._touched, None
        hand = touched and Hand((touched[0] + 15, touched[1] + 80), self._rng.uniform(-25, 5), colour)
        return DemoStep(self.scene, caption, slip, hand)

    def put_marker(self, company: str, space: int) -> None:
        self.markers[company] = space
        self._put(company, price_space(company, space), MARKER)

    def put_round_marker(self, rounds_left: int) -> None:
        self._put("calendar", round_space(max(1, layout.CALENDAR_SPACES - rounds_left)), MARKER)

    def put_meeple(self, colour: str, pile: int, amount: int) -> None:
        """Whoever stood on that pile's track takes their meeple back."""
        self._put(pile, bid_space(pile, amount), colour)

    def _put(self, track: str | int, space: str, name: str) -> None:
        self._pieces[track] = placed(space, name, self._rng, reach=3)
        self._touched = layout.spaces(self._bare.side)[space].center

    def clear_meeples(self) -> None:
        self._pieces = {track: piece for track, piece in self._pieces.items() if piece.name == MARKER}

    def lay(self, cards: Iterable[LaidCard]) -> None:
        for card in cards:
            self.cards.append(untidy(card, self._rng))
            self._touched = card.center

    def clear_cards(self) -> None:
        if self.cards:
            self._touched = self.cards[0].center
        self.cards = []

    def bump(self) -> None:
        pose = Placement(self._rng.uniform(-9, -4), self._rng.uniform(-6, 6), self._rng.choice((-1.2, 1.2)))
        self._bare = replace(self._bare, pose=pose)

    def switch_lamp_on(self) -> None:
        self._bare = replace(self._bare, lamp=True)

    def put_mug(self, space: str | None) -> None:
        """On a space of the board; None takes it away."""
        mugs = (Mug(layout.spaces(self._bare.side)[space].center),) if space else ()
        self._bare = replace(self._bare, mugs=mugs)
