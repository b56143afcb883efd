"""Joins printed spaces into tracks: the most even route from a marker in one photo to one in another."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from table_assistant.vision.arrays import Array, assign, sampled
from table_assistant.vision.teaching.printed import PrintedSpaces

# In widths of a space.
ON_A_SPACE = 0.5
SHORTEST_STEP, USUAL_STEP, LONGEST_STEP = 0.7, 1.1, 4.6
NEIGHBOURS = 22
MOST_PLACES = 400
# The cost to a route of each thing that makes it less like a track.
UNLIKE_A_SPACE = 3.5
LONG_STEP = 0.15  # a width
PASSING_A_SPACE, BETWEEN = 4.0, -0.45  # the second is the cosine of the angle that the step makes there
TURN, SHARPEST_TURN = 0.8, 2.0  # a squared radian; radians
ZIGZAG_TURN, ZIGZAG_STEP = 0.15, 1.2  # in their place, where tracks turn at every space
UNEVEN, MOST_UNEVEN = 8.0, 2.0  # the squared logarithm of two steps' ratio
NEW_TINT, NEW_GROUND = 1 / 14, 1 / 40  # Lab units between spaces, and between the print that joins them
NO_START = 3.0
ODD_COUNT = 1.5
NO_ROUTE = 22.0
OTHER_MARKER = 12.0
TOLLS, DISPUTED = (0.5, 1, 2, 4, 50), 0.3  # on another route's space, round by round; and for ever after
WHOLE_STEPS = 0.3  # a long step this near to two or three usual ones has passed spaces lost in glare
_NEVER = np.float32(1e4)


@dataclass(frozen=True, eq=False)
class Chain:
    """A row of spaces that may be a track. The lower its cost, the more even it is."""

    centers: Array
    first: int  # the markers at its ends, by their number in their photos
    last: int
    start: int | None  # the place along it of a marker of the third photo
    cost: float


class RouteFinder:
    """Finds the cheapest routes over printed spaces from first markers to last ones (Viterbi)."""

    def __init__(
        self,
        printed: PrintedSpaces,
        firsts: Array,
        lasts: Array,
        starts: Array,
        most: int,
        *,
        zigzag: bool = False,
    ) -> None:
        self._turn, self._long_step = (ZIGZAG_TURN, ZIGZAG_STEP) if zigzag else (TURN, LONG_STEP)
        self._width, self._most = printed.width, most
        places, likeness = printed.all()
        best = np.argsort(-likeness)[:MOST_PLACES]
        self._places, self._likeness = places[best], likeness[best]
        self._firsts, self._lasts, self._starts = (
            [self._place_of(marker, printed) for marker in markers] for markers in (firsts, lasts, starts)
        )
        self._next, self._back, self._steps_on = self._steps(printed)
        self._turns = self._turn_costs(printed)

    def _place_of(self, marker: Array, printed: PrintedSpaces) -> int:
        """The index of the space that a marker stands on. If none was found there, one is added."""
        gaps = np.linalg.norm(self._places - marker, axis=1)
        if len(gaps) and gaps.min() < ON_A_SPACE * self._width:
            return int(gaps.argmin())
        center, likeness = printed.nearest(marker[None], 0.2 * self._width)
        self._places, self._likeness = np.vstack([self._places, center]), np.append(self._likeness, likeness)
        return len(gaps)

    def _steps(self, printed: PrintedSpaces) -> tuple[Array, Array, Array]:
        """For each place: its neighbours, its own column in their rows, and the cost of a step to each."""
        points = self._places @ (1, 1j)
        offsets = points - points[:, None]
        lengths = np.abs(offsets) / self._width
        count = min(2 * NEIGHBOURS, len(points))
        near = np.argsort(lengths, axis=1)[:, :count]
        to_near = np.take_along_axis(offsets, near, axis=1)
        # The angle at each neighbour between here and each other neighbour.
        here, there = -to_near[:, None, :], to_near[:, :, None] - to_near[:, None, :]
        cosine = (here * there.conj()).real / (np.abs(here * there) + 1e-6)
        sure = np.clip((self._likeness[near] - 0.55) / 0.3, 0, 1)[:, None, :]
        costs: Array = np.full(lengths.shape, _NEVER)
        np.put_along_axis(costs, near, PASSING_A_SPACE * ((cosine < BETWEEN) * sure).max(axis=2), axis=1)
        costs = np.minimum(costs, costs.T) + self._long_step * np.maximum(lengths - USUAL_STEP, 0)
        costs[(lengths < SHORTEST_STEP) | (lengths > LONGEST_STEP)] = _NEVER
        following = np.argsort(costs + 0.01 * lengths, axis=1)[:, :NEIGHBOURS]
        is_back = following[following] == np.arange(len(points))[:, None, None]
        steps = np.take_along_axis(costs, following, axis=1) + _NEVER * ~is_back.any(axis=2)
        rim = 0.33 * self._width * np.exp(2j * np.pi * np.arange(12) / 12)
        tints = np.median(_colours(printed, points[:, None] + rim), axis=1)[:, 1:]
        steps += np.minimum(NEW_TINT * np.linalg.norm(tints[following] - tints[:, None], axis=2), 1.5)
        steps += UNLIKE_A_SPACE * np.clip(0.85 - self._likeness[following], 0, 1)
        return following, is_back.argmax(axis=2), steps.astype(np.float32)

    def _turn_costs(self, printed: PrintedSpaces) -> Array:
        """For each place, the cost of coming from one neighbour and going on to another."""
        points = self._places @ (1, 1j)
        offsets = points[self._next] - points[:, None] + 1e-6
        ratio = -offsets[:, None, :] / offsets[:, :, None]
        turn = np.abs(np.angle(ratio))
        ground = _colours(printed, points[:, None] + offsets / 2)
        costs = self._turn * turn**2 + np.minimum(UNEVEN * np.log(np.abs(ratio)) ** 2, MOST_UNEVEN)
        costs += np.minimum(NEW_GROUND * np.linalg.norm(ground[:, None] - ground[:, :, None], axis=3), 1)
        return np.asarray(costs + _NEVER * (turn > SHARPEST_TURN), np.float32)

    def chains(self, counts: Collection[int], unlike: Array | float = 0) -> list[Chain]:
        """The best routes: at most one from each marker, with no space shared.

        `counts` are the lengths to be expected, and `unlike` is how much each first and last marker differ.
        """
        if not self._firsts or not self._lasts:
            return []
        tolls = np.zeros(len(self._places), np.float32)
        tables = self._tables(range(len(self._firsts)), tolls)
        costs = self._ends(tables, counts).min(axis=(0, 2, 4)) + OTHER_MARKER * unlike
        pairs = assign(costs, NO_ROUTE)[1]
        routes = {first: self._route(tables, first, last, counts) for first, last in pairs.items()}
        roughest = sorted(routes, key=lambda first: -costs[first, pairs[first]] / len(routes[first]))
        for toll in TOLLS:
            for first in roughest:
                others = [place for other in routes if other != first for place in routes[other]]
                if shared := list(set(others).intersection(routes[first])):
                    tolls[shared] += DISPUTED
                    dearer = tolls + toll * np.isin(np.arange(len(tolls)), others)
                    routes[first] = self._route(self._tables([first], dearer), 0, pairs[first], counts)
        for first in roughest:
            if any(other != first and set(routes[first]) & set(routes[other]) for other in routes):
                del routes[first]
        return [self._chain(route, first, pairs[first], counts) for first, route in routes.items()]

    def _tables(self, firsts: Sequence[int], tolls: Array) -> list[Array]:
        """After each number of steps, the least cost of having come to each place from each neighbour."""
        places = np.arange(len(self._places))
        steps = self._steps_on + tolls[self._next] + _NEVER * np.isin(self._next, self._firsts)
        steps = (steps + _NEVER * np.isin(places, self._lasts)[:, None]).astype(np.float32)
        is_start = np.isin(places, self._starts)
        leaving = np.full((len(firsts), 2, *steps.shape), _NEVER)
        for row, first in enumerate(firsts):
            leaving[row, 0, self._firsts[first]] = steps[self._firsts[first]]
        one_way = _NEVER * (self._next[self._next, self._back] != places[:, None])
        tables = []
        for _ in range(self._most - 1):
            table = leaving[:, :, self._next, self._back] + one_way
            table[:, 1, is_start], table[:, 0, is_start] = table[:, 0, is_start], _NEVER
            tables.append(table)
            leaving = np.full_like(leaving, _NEVER)
            for came in range(table.shape[3]):
                np.minimum(leaving, table[..., came, None] + self._turns[:, came], out=leaving)
            leaving += steps
        return tables

    def _ends(self, tables: Sequence[Array], counts: Collection[int]) -> Array:
        """The cost of each whole route.

        The axes are its steps, its first marker, whether it passed a start, its last marker, and the
        neighbour before that.
        """
        odd = ODD_COUNT * np.isin(np.arange(2, self._most + 1), list(counts), invert=True)
        odd[0] = _NEVER  # two spaces make no track
        ends = np.array([table[:, :, self._lasts] for table in tables])
        return np.asarray(ends + odd[:, None, None, None, None] + np.array([NO_START, 0])[:, None, None])

    def _route(self, tables: Sequence[Array], row: int, last: int, counts: Collection[int]) -> list[int]:
        """Traces the cheapest route back from a last marker, and returns its places in order."""
        ways = self._ends(tables, counts)[:, row, :, last]
        steps, passed, came = map(int, np.unravel_index(ways.argmin(), ways.shape))
        route = [self._lasts[last]]
        for table in reversed(tables[:steps]):
            here = route[-1]
            passed = passed and here not in self._starts
            before, goes = self._next[here, came], self._back[here, came]
            came = int((table[row, int(passed), before] + self._turns[before, :, goes]).argmin())
            route.append(int(before))
        return [int(self._next[route[-1], came]), *reversed(route)]

    def _chain(self, route: list[int], first: int, last: int, counts: Collection[int]) -> Chain:
        """Makes a chain of a route, filling in spaces that a long step must have passed over."""
        columns = [int((self._next[here] == there).argmax()) for here, there in pairwise(route)]
        came = self._back[route[:-2], columns[:-1]]
        cost = self._steps_on[route[:-1], columns].sum() + self._turns[route[1:-1], came, columns[1:]].sum()
        centers = self._places[route]
        start = next((at for at, place in enumerate(route) if place in self._starts), None)
        lengths = np.linalg.norm(np.diff(centers, axis=0), axis=1)
        steps = lengths / np.median(lengths)
        numbers = np.cumsum([0, *np.maximum(np.rint(steps), 1)]).astype(int)
        if numbers[-1] + 1 in counts and np.abs(steps - np.diff(numbers)).max() < WHOLE_STEPS:
            centers = np.column_stack(
                [np.interp(range(numbers[-1] + 1), numbers, axis) for axis in centers.T]
            )
            start = None if start is None else int(numbers[start])
        return Chain(centers, first, last, start, float(cost))


def _colours(printed: PrintedSpaces, points: Array) -> Array:
    return sampled(printed.board.colours, np.dstack([points.real, points.imag]).astype(np.float32))
