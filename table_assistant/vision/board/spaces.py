"""Decides what stands on each space: a piece, nothing, or it cannot be told."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np

from table_assistant.core.names import COMPANIES, MARKER
from table_assistant.vision.board.evidence import PLAIN, Evidence
from table_assistant.vision.board.layout import family
from table_assistant.vision.board.pieces import PieceKind

PRESENT, ABSENT = 0.55, 0.28  # scores; between them a space is unsure
CLEAR, FAINT = 0.8, 0.4  # scores; a marker between two spaces is not so far ahead on either
LEAD = 0.25  # pieces whose scores are nearer than this are rivals
OUTWEIGHS = 1.3  # times as much of a piece must show as of any rival
COVERED, STRANGE = 0.35, 0.3  # shares of a space that hide it
PER_HINT = 0.6  # less that is strange is enough, where something also hints at a piece
STRANGE_ON_TRACK = 0.15  # pieces on tracks stand apart, so less of a space is put down to its neighbours
CLUTTERED = 0.2  # on a track, too much that is strange to believe in a piece beside it
BRUSHED = 0.15  # share under something large, whose edge is then what looks a little like a piece


@dataclass(frozen=True)
class Verdicts:
    pieces: Mapping[str, str]
    doubtful: frozenset[str]  # there is something like a piece
    hidden: frozenset[str]

    @property
    def unsure(self) -> frozenset[str]:
        return self.doubtful | self.hidden

    def hiding(self, spaces: frozenset[str]) -> "Verdicts":
        return self.with_spaces_of(Verdicts({}, frozenset(), spaces), spaces)

    def with_spaces_of(self, other: "Verdicts", spaces: frozenset[str]) -> "Verdicts":
        """These verdicts, but the other's for some of the spaces."""
        pieces = {space: piece for space, piece in self.pieces.items() if space not in spaces}
        pieces |= {space: piece for space, piece in other.pieces.items() if space in spaces}
        doubtful = (self.doubtful - spaces) | (other.doubtful & spaces)
        return Verdicts(pieces, doubtful, (self.hidden - spaces) | (other.hidden & spaces))


NO_VERDICTS = Verdicts({}, frozenset(), frozenset())


def judge(spaces: tuple[str, ...], kinds: Sequence[PieceKind], evidence: Evidence) -> Verdicts:
    pieces = {}
    doubtful: set[str] = set()
    hidden: set[str] = set()
    tops = evidence.scores.max(axis=1, initial=0)
    for at in np.flatnonzero(tops + evidence.strange + evidence.covered + evidence.erased > 0).tolist():
        space = spaces[at]
        if _is_covered(space, evidence, at):
            hidden.add(space)
        elif tops[at] > ABSENT:
            best = _sure_kind(evidence, at)
            if best is None:
                doubtful.add(space)
            else:
                pieces[space] = kinds[best].name
        elif evidence.erased[at] or evidence.strange[at] > _most_strange(space, tops[at]):
            hidden.add(space)
    scores = dict(zip(spaces, tops.tolist(), strict=True))
    for track in price_tracks(spaces).values():
        rivals = _faint_rivals(track, pieces, doubtful, scores)
        doubtful, hidden = doubtful - rivals, hidden | rivals
        if pieces.keys().isdisjoint(track):
            # Its marker is somewhere, perhaps on print of its own colour.
            for kind in kinds:
                hidden |= track.keys() & compress(spaces, kind.blends & kind.spaces)
    return Verdicts(pieces, frozenset(doubtful), frozenset(hidden))


def _faint_rivals(
    track: Mapping[str, int], pieces: Mapping[str, str], doubtful: set[str], scores: Mapping[str, float]
) -> set[str]:
    """Beside a marker in plain view, what is a little like one is a finger or a shadow."""
    marked = [space for space in track if space in pieces]
    if len(marked) != 1 or scores[marked[0]] < CLEAR:
        return set()
    rivals = doubtful.intersection(track)
    return {space for space in rivals if abs(track[space] - track[marked[0]]) > 1 or scores[space] < FAINT}


def _is_covered(space: str, evidence: Evidence, at: int) -> bool:
    score = evidence.scores[at].max(initial=0)
    if evidence.covered[at] > (BRUSHED if ABSENT < score <= PLAIN else COVERED):
        return True
    # Fingers can make a ring between them, but they leave much else on the space unexplained.
    clutter = evidence.strange[at] + evidence.covered[at]
    return bool(family(space) and score >= PRESENT and clutter > CLUTTERED)


def _most_strange(space: str, score: float) -> float:
    if not family(space):
        return STRANGE - PER_HINT * score
    # Half of a thin ring, lying between two spaces, is little enough.
    return STRANGE_ON_TRACK / 2 if score > ABSENT / 2 else STRANGE_ON_TRACK


def _sure_kind(evidence: Evidence, at: int) -> int | None:
    scores = evidence.scores[at]
    amounts = evidence.amounts[at] * (scores > scores.max() - LEAD)
    best = int(np.argmax(amounts + 1e-3 * scores))
    is_alone = (amounts * OUTWEIGHS > amounts[best]).sum() <= 1
    return best if scores[best] >= PRESENT and is_alone and not evidence.misshapen[at, best] else None


def markers(spaces: tuple[str, ...], verdicts: Verdicts) -> dict[str, int | None]:
    """The space of each company's marker: the one seen, if nothing else on its track looks like one.

    A hidden space is no rival to a marker in plain view, since a track has only one.
    """
    found: dict[str, int | None] = {}
    for company, track in price_tracks(spaces).items():
        marked = [number for space, number in track.items() if verdicts.pieces.get(space) == MARKER]
        found[company] = marked[0] if len(marked) == 1 and verdicts.doubtful.isdisjoint(track) else None
    return found


@lru_cache(maxsize=2)
def price_tracks(spaces: tuple[str, ...]) -> dict[str, dict[str, int]]:
    """Each company's price spaces, with their numbers."""
    tracks: dict[str, dict[str, int]] = defaultdict(dict)
    for space in spaces:
        match space.split("/"):
            case ["price", company, number] if company in COMPANIES and number.isdecimal():
                tracks[company][space] = int(number)
    return tracks
