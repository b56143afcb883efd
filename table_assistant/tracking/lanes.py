"""Which pile a card belongs to, by where it lies.

The bid tracks stand in a line. A pile lies in the lane that runs away from its track, square to that line.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import fmean

from table_assistant.core.names import bid_of
from table_assistant.core.reading import Point, SeenCard

# Lengths are shares of the distance from one track to the next.
OUT_OF_LINE = 0.3  # tracks further than this from one line make no lanes
WELL_INSIDE = 0.4  # from the middle of a lane
OUTSIDE = 0.65
LONGEST_GAP = 2.5  # along a lane, from the track or the card before


@dataclass
class CardsByLane:
    lanes: defaultdict[int, list[SeenCard]] = field(default_factory=lambda: defaultdict(list))
    doubtful: set[int] = field(default_factory=set)  # lanes with a card on the line between them


@dataclass(frozen=True)
class Lanes:
    origin: Point
    step: Point  # from one track to the next
    middles: Mapping[int, float]  # by pile

    def coordinates(self, point: Point) -> tuple[float, float]:
        """How far a point is across the lanes, and how far along them."""
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        scale = self.step[0] ** 2 + self.step[1] ** 2
        return (x * self.step[0] + y * self.step[1]) / scale, abs(x * self.step[1] - y * self.step[0]) / scale

    def sort(self, cards: Iterable[SeenCard]) -> CardsByLane:
        found, middles, reach = CardsByLane(), dict(self.middles), dict.fromkeys(self.middles, 0.0)
        for card in sorted(cards, key=lambda card: self.coordinates(card.center)[1]):
            across, along = self.coordinates(card.center)
            (off, pile), (_, neighbour), *_rest = sorted((abs(m - across), n) for n, m in middles.items())
            if off > OUTSIDE or along - reach[pile] > LONGEST_GAP:
                continue
            found.lanes[pile].append(card)
            reach[pile] = along
            if off <= WELL_INSIDE:
                # A long row wanders, and so does a straight one under a tilted camera.
                middles[pile] = (middles[pile] + across) / 2
            elif abs(middles[neighbour] - across) <= OUTSIDE:
                found.doubtful |= {pile, neighbour}
        return found


def find_lanes(centers: Mapping[str, Point], piles: int) -> Lanes | None:
    """Each pile's lane; None unless the bid track of every pile in play is in view."""
    spaces: defaultdict[int, list[Point]] = defaultdict(list)
    for name, center in centers.items():
        if place := bid_of(name):
            spaces[place[0]].append(center)
    if len(spaces) < 2 or not all(pile in spaces for pile in range(1, piles + 1)):
        return None
    tracks = {n: (fmean(x for x, _ in points), fmean(y for _, y in points)) for n, points in spaces.items()}
    first, last = max(((a, b) for a in tracks.values() for b in tracks.values()), key=lambda p: math.dist(*p))
    if first == last:
        return None
    gaps = len(tracks) - 1
    line = Lanes(first, ((last[0] - first[0]) / gaps, (last[1] - first[1]) / gaps), {})
    places = {pile: line.coordinates(center) for pile, center in tracks.items()}
    if any(along > OUT_OF_LINE for _, along in places.values()):
        return None
    return Lanes(line.origin, line.step, {pile: across for pile, (across, _) in places.items()})
