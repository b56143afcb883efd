"""Where things belong: a skyline of price tracks, bid tracks beside it, and the card area to their right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES, MARKER, bid_space, price_space, round_space
from table_assistant.core.reading import Point
from table_assistant.rules.tables import TRACKS, Rules
from table_assistant.simulator.view.design import SKYLINE, TOWER_PITCH, Design
from table_assistant.simulator.view.scene import CARD_SIZE, LaidCard, Piece, Scene, turned

BIDS = Rules().bids
PILES = 5
CALENDAR_SPACES = 7

PILE_PITCH = 110.0
CARD_PITCH = (72.0, 95.0)
FAN_STEP = CARD_SIZE[0] / 3  # a fanned card shows at least a third of itself
# From the middle of a track's highest space, and of its lowest.
DOLLAR_SIGN, BIN = (0.0, -38.0), (9.0, 40.0)


@dataclass(frozen=True)
class Area:
    center: Point
    width: float
    height: float
    angle: float = 0.0

    @property
    def left(self) -> float:
        return self.center[0] - self.width / 2

    @property
    def top(self) -> float:
        return self.center[1] - self.height / 2

    def at(self, x: float, y: float) -> Point:
        """The point this far right of and below the middle, in the area's own directions."""
        x, y = turned((x, y), self.angle)
        return self.center[0] + x, self.center[1] + y

    @property
    def corners(self) -> tuple[Point, ...]:
        x, y = self.width / 2, self.height / 2
        return self.at(-x, -y), self.at(x, -y), self.at(x, y), self.at(-x, y)


BOARD = Area((305.0, 324.0), 540.0, 576.0)
CARD_AREA = Area((852.0, 324.0), 544.0, 596.0)


def price_box(side: str, company: str, space: int, design: Design) -> Area:
    """A price space, its top to the higher prices. Those below 1 and past the last are a track's ends."""
    if not design.is_skyline:
        (x, y), lean = design.place(company, space, len(TRACKS[side][company].prices))
        width = design.fill * design.pitch
        return Area((BOARD.left + x, BOARD.top + y), width, width, lean)
    bend, pace = (9.0 if design.course == "wave" else 0.0), 0.62
    x = BOARD.left + 44 + 59 * COMPANIES.index(company) + bend * math.sin(space * pace)
    lean = math.degrees(math.atan(bend * pace * math.cos(space * pace) / TOWER_PITCH))
    return Area((x, BOARD.top + 474 - TOWER_PITCH * space), 44, 36, lean)


def pile_y(pile: int) -> float:
    return BOARD.center[1] + (pile - (PILES + 1) / 2) * PILE_PITCH


@cache
def spaces(side: str, design: Design = SKYLINE) -> dict[str, Area]:
    boxes = {
        price_space(company, space): price_box(side, company, space, design)
        for company, track in TRACKS[side].items()
        for space in range(1, len(track.prices) + 1)
    }
    for pile in range(1, PILES + 1):
        for index, amount in enumerate(BIDS):
            row, column = divmod(index, 4)
            center = (BOARD.left + 403 + 37 * column, pile_y(pile) - 11 + 38 * row)
            boxes[bid_space(pile, amount)] = Area(center, 34, 35)
    for day in range(1, CALENDAR_SPACES + 1):
        boxes[round_space(day)] = Area((BOARD.left + 68 + 40 * day, BOARD.top + 545), 36, 36)
    return boxes


def piece_center(scene: Scene, piece: Piece, design: Design = SKYLINE) -> Point:
    x, y = (length * design.pitch / TOWER_PITCH for length in piece.offset)
    return scene.pose.place(spaces(scene.side, design)[piece.space].at(x, y))


def waiting_marker(side: str, company: str, *, has_split: bool) -> Piece:
    """Where a marker waits: on the dollar sign above its track, or on the bin below it."""
    if has_split:
        return Piece(price_space(company, len(TRACKS[side][company].prices)), MARKER, DOLLAR_SIGN)
    return Piece(price_space(company, 1), MARKER, BIN)


def slot(column: float, row: float) -> Point:
    """A place in the card area's grid of seven columns and six rows, from 0."""
    return CARD_AREA.left + 56 + CARD_PITCH[0] * column, CARD_AREA.top + 60 + CARD_PITCH[1] * row


def spread(names: Sequence[Card], per_row: int = 7) -> tuple[LaidCard, ...]:
    """Cards side by side in rows; those beyond the card area's room are left out."""
    places = (slot(column, row) for row in range(6) for column in range(per_row))
    return tuple(LaidCard(name, place) for name, place in zip(names, places, strict=False))


def pair_cards(index: int, company: str, forecast: str) -> tuple[LaidCard, LaidCard]:
    """The `index`th of the six pairs, from 0."""
    row, column = divmod(index, 2)
    across, down = 0.6 + 3.8 * column, 0.5 + 2 * row
    return LaidCard(Card.of(Kind.COMPANY, company), slot(across, down)), LaidCard(
        Card.of(Kind.FORECAST, forecast), slot(across + 1, down)
    )


def pile_cards(pile: int, names: Sequence[Card], columns: float = 6.2) -> tuple[LaidCard, ...]:
    """A pile laid in a row beside its bid track, closing up into a fan where it would pass `columns`."""
    step = max(FAN_STEP, min(CARD_PITCH[0], columns * CARD_PITCH[0] / max(1, len(names) - 1)))
    left = slot(0, 0)[0]
    return tuple(LaidCard(name, (left + step * index, pile_y(pile))) for index, name in enumerate(names))
