"""Decides which taught card lies at a pose, or that it cannot be told."""

from dataclasses import dataclass

import numpy as np

from table_assistant.vision.cards.align import align
from table_assistant.vision.cards.compare import Comparison, compare, lead
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.faces import Face, relief
from table_assistant.vision.cards.poses import HALF_TURN, Floats, Pose
from table_assistant.vision.cards.table import Table

LEAST_LIKENESS = 0.55  # of thumbnails
LEAST_MATCH = 0.65  # of aligned print
MOST_RIVALS = 10
LEAST_LEAD = 2.0
WORST_DISCORD = 0.5
NO_RIVAL = 99.0

Candidates = tuple[tuple[str, float], ...]


@dataclass(frozen=True, eq=False)
class Verdict:
    face: Face  # the likeliest
    pose: Pose
    turned: bool  # against the pose that was judged
    match: float
    discord: float
    lead: float
    candidates: Candidates

    @property
    def sure(self) -> bool:
        return self.lead >= LEAST_LEAD and self.discord <= WORST_DISCORD


@dataclass(frozen=True, eq=False)
class Suspect:
    face: Face
    turned: bool  # upside down at the pose in question
    likeness: float


def suspects(deck: Deck, table: Table, pose: Pose, showing: Floats) -> list[Suspect]:
    """The faces whose thumbnails are most like what lies at the pose, best first."""
    likeness = deck.gallery.likeness(table.pyramid.cut(pose, 0.5), showing)
    count = len(deck.faces)
    order = np.argsort(-likeness)[: 2 * MOST_RIVALS].tolist()
    return [Suspect(deck.faces[index % count], index >= count, float(likeness[index])) for index in order]


def guesses(deck: Deck, table: Table, pose: Pose) -> Candidates:
    """Names for a card that fits no taught one, by thumbnail alone."""
    scores: dict[str, float] = {}
    for suspect in suspects(deck, table, pose, table.showing(pose)):
        scores.setdefault(suspect.face.name, round(max(suspect.likeness, 0) / 2, 3))
    return tuple(scores.items())[:3]


def print_match(table: Table, verdict: Verdict, part: Floats) -> float:
    """The correlation of seen and taught print in a part of the pose that was judged."""
    part = part[::-1, ::-1] if verdict.turned else part
    seen, taught = relief(table.pyramid.cut(verdict.pose)) * part, verdict.face.reliefs[1.0] * part
    return float(np.vdot(seen, taught) / np.sqrt(np.vdot(seen, seen) * np.vdot(taught, taught) + 1e-3))


def _turned(pose: Pose, showing: Floats) -> tuple[Pose, Floats]:
    return pose @ HALF_TURN, showing[::-1, ::-1].copy()


def judge(deck: Deck, table: Table, pose: Pose, part: Floats | None = None) -> Verdict | None:
    """None when nothing like a taught card lies there. With a `part`, the rest is taken to be covered."""
    showing = table.showing(pose) if part is None else table.showing(pose) * part
    first = suspects(deck, table, pose, showing)[0]
    if first.likeness < LEAST_LIKENESS:
        return None
    own, shown = _turned(pose, showing) if first.turned else (pose, showing)
    own, match = align(table.pyramid, first.face, own, shown, 0.5)
    if match < LEAST_MATCH:
        return None
    pose = own @ HALF_TURN if first.turned else own
    showing = table.showing(pose) if part is None else table.showing(pose) * part
    ranked = suspects(deck, table, pose, showing)
    floor = 1 - 2 * (1 - ranked[0].likeness) - 0.05
    best: dict[str, tuple[Comparison, float]] = {}
    for suspect in ranked:
        face = suspect.face
        if suspect.likeness < floor:
            break
        if face.name in best and best[face.name][0].discord < 0.15:
            continue
        own, shown = _turned(pose, showing) if suspect.turned else (pose, showing)
        if face is not first.face or suspect.turned != first.turned:
            own, match = align(table.pyramid, face, own, shown, 0.5)
        own, match = align(table.pyramid, face, own, shown, 1.0)
        result = compare(face, own, table.pyramid.picture(own), shown, turned=suspect.turned)
        if face.name not in best or result.cost < best[face.name][0].cost:
            best[face.name] = result, match
    (winner, match), *rest = sorted(best.values(), key=lambda entry: entry[0].cost)
    least = min((lead(winner, other) for other, _ in rest), default=NO_RIVAL)
    scores = [(result.face.name, match * winner.cost / result.cost) for result, _ in ((winner, 0), *rest)]
    candidates = tuple((name, round(score, 3)) for name, score in scores)
    return Verdict(winner.face, winner.pose, winner.turned, match, winner.discord, least, candidates)
