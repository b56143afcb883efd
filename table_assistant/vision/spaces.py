"""Decides what stands on each space: a piece, nothing, or it cannot be told."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from table_assistant.names import COMPANIES, MARKER
from table_assistant.vision.arrays import Array
from table_assistant.vision.change import Change, obstructions
from table_assistant.vision.layout import Layout
from table_assistant.vision.pieces import OFFSETS, Kind, colour_index, tellable

# Scores are 1 for a piece that shows as well as the taught ones did.
PRESENT, ABSENT = 0.55, 0.38
LEAD = 0.2  # over any other piece
OFF_CENTRE = 1.6  # score lost for the square of a piece's distance from the centre, in spaces
LEAST_TELLING = 0.3
# Shares of a space.
COVERED = 0.35
STRANGE = 0.3
FILLED_HOLE = 0.7


@dataclass(frozen=True, eq=False)
class Verdicts:
    pieces: Mapping[str, str]
    unsure: frozenset[str]
    hidden: frozenset[str]  # those of the unsure that cannot be seen, rather than seen and in doubt
    obstructed: Array  # mask of the flat picture


def judge(layout: Layout, kinds: Sequence[Kind], change: Change) -> Verdicts:
    index = colour_index(change.seen)
    any_piece = np.sum([kind.owns for kind in kinds], axis=0) if kinds else np.zeros(index.max() + 1)
    foreign = 1 - np.take(np.minimum(any_piece, 1).astype(np.float32), index)
    obstructed = obstructions(layout, change, foreign)
    if not layout.names:
        return Verdicts({}, frozenset(), frozenset(), obstructed)
    planes = (change.seen, change.expected, change.leeway, change.changed, change.solid)
    seen, expected, leeway, changed, solid = (layout.patches(plane) for plane in planes)
    index = colour_index(seen)
    scores = np.zeros((len(layout.names), len(kinds) + 2))
    filled = np.zeros(scores.shape, bool)
    owned = np.zeros_like(changed)
    for column, kind in enumerate(kinds):
        at = kind.spaces
        owns = np.take(kind.owns, index[at])
        owned[at] += owns
        shown = changed[at] * owns
        telling = np.maximum(shown, tellable(kind.colours[0], expected[at], leeway[at]))
        cover = shown @ kind.body / np.maximum(telling @ kind.body, LEAST_TELLING) / kind.fullness
        cover = np.minimum(cover, 1.1) * (1 - OFF_CENTRE * (OFFSETS**2).sum(axis=1))
        best = cover.argmax(axis=1)
        scores[at, column] = cover.max(axis=1)
        if kind.hole is not None:
            filled[at, column] = (shown * kind.hole.T[best]).sum(axis=1) > FILLED_HOLE
    strange = (solid * np.maximum(1 - owned, 0) * layout.inside).sum(axis=1)
    covered = (layout.patches(np.maximum(obstructed, change.blind)) * layout.inside).sum(axis=1)
    pieces, unsure, hidden = {}, set(), set()
    for at, space in enumerate(layout.names):
        second, first = np.argsort(scores[at])[-2:]
        if covered[at] > COVERED:
            hidden.add(space)
        elif scores[at, first] >= max(PRESENT, scores[at, second] + LEAD) and not filled[at, first]:
            pieces[space] = kinds[first].name
        elif scores[at, first] > ABSENT:
            unsure.add(space)
        elif strange[at] > STRANGE:
            hidden.add(space)
    return Verdicts(pieces, frozenset(unsure | hidden), frozenset(hidden), obstructed)


def markers(spaces: Sequence[str], verdicts: Verdicts) -> dict[str, int | None]:
    """The space of each company's marker: the one seen, if no other space of its track may hold one.

    A hidden space is no rival to a marker in plain view, since a track has only one.
    """
    tracks: dict[str, dict[str, int]] = defaultdict(dict)
    for space in spaces:
        match space.split("/"):
            case ["price", company, number] if company in COMPANIES and number.isdecimal():
                tracks[company][space] = int(number)
    found: dict[str, int | None] = {}
    for company, track in tracks.items():
        marked = [number for space, number in track.items() if verdicts.pieces.get(space) == MARKER]
        in_doubt = (verdicts.unsure - verdicts.hidden) & track.keys()
        found[company] = marked[0] if len(marked) == 1 and not in_doubt else None
    return found
