"""Decides what stands on each space: a piece, nothing, or it cannot be told."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np

from table_assistant.core.names import COMPANIES, MARKER
from table_assistant.vision.arrays import Array, grey, sampled
from table_assistant.vision.board.change import Change
from table_assistant.vision.board.evidence import SURE_SCORE, Evidence
from table_assistant.vision.board.layout import Layout, family
from table_assistant.vision.board.pieces import OFFSETS, PieceKind, colour_index

PRESENT, ABSENT = 0.55, 0.28  # scores; between them a space is unsure
CLEAR, FAINT = 0.8, 0.4  # scores; a marker between two spaces is not so far ahead on either
LEAD = 0.25  # pieces whose scores are nearer than this are rivals
OUTWEIGHS = 1.3  # times as much of a piece must show as of any rival
COVERED, UNEXPLAINED = 0.35, 0.3  # shares of a space that hide it
PER_HINT = 0.6  # less that is unexplained is enough, where something also hints at a piece
UNEXPLAINED_ON_TRACK = 0.15  # pieces on tracks stand apart, so less of a space is put down to its neighbours
CLUTTERED = 0.2  # on a track, too much that is unexplained to believe in a piece beside it
BRUSHED = 0.15  # share under something large, whose edge is then what looks a little like a piece

RAYS = 16
WHOLE_OUTLINE, OUTLINE_LEAD = (
    0.8,
    0.25,
)  # shares of the rays: of a marker, and by which it must beat the rest of its track
FARTHEST_OFF = 0.34  # widths of a space; a marker that is further off may be between two
OUTSIDE, INSIDE = 0.15, 0.12  # widths of a space beyond the marker's edges
DIP, LEAST_DIP = 0.12, 7.0  # how much darker than its ground it must be: as a share, and in grey levels
BURNT, BURNT_DIP = 238, 14  # grey levels
HIDDEN_HOLE = 0.6

_DIRECTIONS = np.exp(2j * np.pi * np.arange(RAYS) / RAYS)
_NEAR = OFFSETS[np.linalg.norm(OFFSETS, axis=1) <= FARTHEST_OFF] @ (1, 1j)


@dataclass(frozen=True)
class SpaceVerdicts:
    """What stands on the spaces. A space that is listed nowhere is empty."""

    pieces: Mapping[str, str]
    doubtful: frozenset[str]  # there is something like a piece
    hidden: frozenset[str]

    @property
    def unsure(self) -> frozenset[str]:
        return self.doubtful | self.hidden

    def hiding(self, spaces: frozenset[str]) -> "SpaceVerdicts":
        """These verdicts, with some more spaces hidden."""
        return self.with_spaces_of(SpaceVerdicts({}, frozenset(), spaces), spaces)

    def with_spaces_of(self, other: "SpaceVerdicts", spaces: frozenset[str]) -> "SpaceVerdicts":
        """These verdicts, with those for some spaces taken from `other`."""
        pieces = {space: piece for space, piece in self.pieces.items() if space not in spaces}
        pieces |= {space: piece for space, piece in other.pieces.items() if space in spaces}
        doubtful = (self.doubtful - spaces) | (other.doubtful & spaces)
        return SpaceVerdicts(pieces, doubtful, (self.hidden - spaces) | (other.hidden & spaces))


NO_VERDICTS = SpaceVerdicts({}, frozenset(), frozenset())


def judge_spaces(spaces: tuple[str, ...], kinds: Sequence[PieceKind], evidence: Evidence) -> SpaceVerdicts:
    """Turns the evidence into a verdict for each space."""
    pieces = {}
    doubtful: set[str] = set()
    hidden: set[str] = set()
    tops = evidence.scores.max(axis=1, initial=0)
    for at in np.flatnonzero(tops + evidence.unexplained + evidence.covered + evidence.erased > 0).tolist():
        space = spaces[at]
        if _is_covered(space, evidence, at):
            hidden.add(space)
        elif tops[at] > ABSENT:
            best = _sure_kind(evidence, at)
            if best is None:
                doubtful.add(space)
            else:
                pieces[space] = kinds[best].name
        elif evidence.erased[at] or evidence.unexplained[at] > _most_unexplained(space, tops[at]):
            hidden.add(space)
    scores = dict(zip(spaces, tops.tolist(), strict=True))
    for track in price_tracks(spaces).values():
        rivals = _faint_rivals(track, pieces, doubtful, scores)
        doubtful, hidden = doubtful - rivals, hidden | rivals
        if pieces.keys().isdisjoint(track):
            # Its marker is somewhere, perhaps on print of its own colour.
            for kind in kinds:
                hidden |= track.keys() & compress(spaces, kind.blends & kind.spaces)
    return SpaceVerdicts(pieces, frozenset(doubtful), frozenset(hidden))


def _faint_rivals(
    track: Mapping[str, int], pieces: Mapping[str, str], doubtful: set[str], scores: Mapping[str, float]
) -> set[str]:
    """The doubtful spaces to disregard on a track whose marker is in plain view.

    What is only a little like a second marker is a finger or a shadow.
    """
    marked = [space for space in track if space in pieces]
    if len(marked) != 1 or scores[marked[0]] < CLEAR:
        return set()
    rivals = doubtful.intersection(track)
    return {space for space in rivals if abs(track[space] - track[marked[0]]) > 1 or scores[space] < FAINT}


def _is_covered(space: str, evidence: Evidence, at: int) -> bool:
    score = evidence.scores[at].max(initial=0)
    if evidence.covered[at] > (BRUSHED if ABSENT < score <= SURE_SCORE else COVERED):
        return True
    # Fingers can make a ring between them, but they leave much else on the space unexplained.
    clutter = evidence.unexplained[at] + evidence.covered[at]
    return bool(family(space) and score >= PRESENT and clutter > CLUTTERED)


def _most_unexplained(space: str, score: float) -> float:
    """The share of a space that may be unexplained while it is still called empty."""
    if not family(space):
        return UNEXPLAINED - PER_HINT * score
    # Half of a thin ring, lying between two spaces, is little enough.
    return UNEXPLAINED_ON_TRACK / 2 if score > ABSENT / 2 else UNEXPLAINED_ON_TRACK


def _sure_kind(evidence: Evidence, at: int) -> int | None:
    """The index of the kind of piece that clearly stands on a space, if one does."""
    scores = evidence.scores[at]
    amounts = evidence.amounts[at] * (scores > scores.max() - LEAD)
    best = int(np.argmax(amounts + 1e-3 * scores))
    is_alone = (amounts * OUTWEIGHS > amounts[best]).sum() <= 1
    return best if scores[best] >= PRESENT and is_alone and not evidence.misshapen[at, best] else None


def markers(spaces: tuple[str, ...], verdicts: SpaceVerdicts) -> dict[str, int | None]:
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


def find_by_outline(
    layout: Layout, kinds: Sequence[PieceKind], change: Change, flat: Array, verdicts: SpaceVerdicts
) -> SpaceVerdicts:
    """Looks for the marker's outline alone on each price track that is still in doubt.

    A track has one marker, and nothing else has that outline. This finds a ring that glare has left as a thin
    line, a dark one in shadow, and one that a finger touches.
    """
    found = markers(layout.names, verdicts)
    for company, track in price_tracks(layout.names).items():
        spaces = [space for space in track if space in verdicts.unsure or space in verdicts.pieces]
        if found[company] or not spaces:
            continue
        rows = np.array([layout.names.index(space) for space in spaces])
        kind = next((kind for kind in kinds if kind.name == MARKER and kind.spaces[rows[0]]), None)
        if kind is None or not kind.is_round:
            continue
        closed = _outline_share(layout, kind, change, flat, rows)
        best = int(closed.argmax())
        if (
            closed[best] >= WHOLE_OUTLINE
            and np.delete(closed, best).max(initial=0) <= closed[best] - OUTLINE_LEAD
        ):
            others = frozenset(spaces) - {spaces[best]}
            seen = SpaceVerdicts({spaces[best]: MARKER}, frozenset(), others)
            verdicts = verdicts.with_spaces_of(seen, frozenset(spaces))
    return verdicts


def _outline_share(layout: Layout, kind: PieceKind, change: Change, flat: Array, rows: Array) -> Array:
    """For each space, how much of a marker's outline shows: the share of rays that cross its edge."""
    inner, outer = kind.radii
    body = np.linspace(max(inner, outer / 2) + 0.03, outer - 0.01, 3)
    radii = np.array([max(inner, outer / 2) - INSIDE, *body, outer + OUTSIDE])
    rays = layout.space_width * (_NEAR[:, None, None] + _DIRECTIONS[:, None] * radii)
    places = (layout.centers[rows, None] + rays.view(float).reshape(-1, 2)).astype(np.float32)

    def along(image: Array) -> Array:
        """Samples an image along the rays. The axes are space, offset, ray, and distance from the centre."""
        return sampled(image, places).reshape(len(rows), *rays.shape, *image.shape[2:])

    colours = along(change.seen)
    seen, expected, raw = colours.mean(axis=-1), along(grey(change.expected)), along(grey(flat)).astype(float)
    changed = along(change.changed)
    is_own = kind.owns[colour_index(colours)] * changed > 0.5
    by_colour = is_own[..., 1:-1].any(axis=-1) & ~is_own[..., -1]
    ends = [0, -1] if kind.hole is not None else [-1]
    light = (seen + LEAST_DIP) / (expected + LEAST_DIP)
    ground = np.minimum(light[..., ends].min(axis=-1, keepdims=True), 1.1)
    dip = ground - light[..., 1:-1]
    by_shade = ((dip > DIP * ground) & (dip * expected[..., 1:-1] > LEAST_DIP)).any(axis=-1)
    # A plain sleeve over a pale space dips too, but only against the print that it hides.
    by_shade &= np.ptp(seen, axis=-1) > LEAST_DIP
    # Where the print is burnt out on both sides, a line that shows is darker than any of it.
    is_burnt = raw[..., [0, -1]].min(axis=-1, keepdims=True) > BURNT
    is_no_print = expected[..., 1:-1] > expected[..., [0, -1]].min(axis=-1, keepdims=True) - BURNT_DIP
    in_glare = (is_burnt & is_no_print & (raw[..., 1:-1] < 255 - BURNT_DIP)).any(axis=-1)
    if kind.hole is None:
        middle = is_own[..., 0]
        crossed = in_glare | (middle & (by_colour | by_shade))
    else:
        # Fingers may close in a ring, but the print does not show inside it.
        is_hidden = (along(change.solid)[..., 0] * (raw[..., 0] < BURNT)).mean(axis=-1, keepdims=True)
        crossed = in_glare | ((by_colour | by_shade) & (is_hidden < HIDDEN_HOLE))
    return np.asarray(crossed.mean(axis=-1).max(axis=-1))
