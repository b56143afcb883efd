"""Decides which taught card lies at a pose, or that it cannot be told."""

from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.cards.align import align
from table_assistant.vision.cards.compare import Comparison, compare, lead
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.faces import Face
from table_assistant.vision.cards.poses import HALF_TURN, Floats, Pose, Pyramid
from table_assistant.vision.cards.table import Table

LEAST_LIKENESS = 0.5
LEAST_MATCH = 0.6
MOST_RIVALS = 8
LEAST_LEAD = 2.0
WORST_DISCORD = 0.5


@dataclass(frozen=True, eq=False)
class Verdict:
    face: Face  # the likeliest
    pose: Pose
    match: float
    discord: float
    lead: float
    candidates: tuple[tuple[str, float], ...]

    @property
    def sure(self) -> bool:
        return self.lead >= LEAST_LEAD and self.discord <= WORST_DISCORD


def _ranked(deck: Deck, pyramid: Pyramid, pose: Pose, showing: Floats) -> list[tuple[float, Face, bool]]:
    """The faces worth a close look, each with its likeness and whether it is upside down."""
    likeness = deck.gallery.likeness(pyramid.cut(pose, 0.5), showing)
    order = np.argsort(-likeness)[: 2 * MOST_RIVALS]
    floor = 1 - 2 * (1 - likeness[order[0]]) - 0.06
    count = len(deck.faces)
    return [
        (float(likeness[i]), deck.faces[i % count], bool(i >= count)) for i in order if likeness[i] >= floor
    ]


def judge(deck: Deck, table: Table, pose: Pose) -> Verdict | None:
    """None when nothing like a taught card lies there."""
    pyramid = table.pyramid
    showing = table.showing(pose)
    likeness, face, turned = _ranked(deck, pyramid, pose, showing)[0]
    if likeness < LEAST_LIKENESS:
        return None
    if turned:
        pose, showing = pose @ HALF_TURN, showing[::-1, ::-1].copy()
    pose, match = align(pyramid, face, pose, showing, 0.5)
    if match < LEAST_MATCH:
        return None
    showing = table.showing(pose)
    best: dict[str, tuple[Comparison, float, bool]] = {}
    for _, face, turned in _ranked(deck, pyramid, pose, showing):
        own, shown = (pose @ HALF_TURN, showing[::-1, ::-1].copy()) if turned else (pose, showing)
        own, match = align(pyramid, face, own, shown, 0.5)
        own, match = align(pyramid, face, own, shown, 1.0)
        result = compare(face, own, pyramid.picture(own), shown)
        if turned:
            result = Comparison(face, own, result.errors[::-1, ::-1], result.discord[::-1, ::-1], result.cost)
        if face.name not in best or result.cost < best[face.name][0].cost:
            best[face.name] = result, match, turned
    (first, match, _), *rest = sorted(best.values(), key=lambda entry: entry[0].cost)
    least = min((lead(first, other) for other, _, _ in rest), default=99.0)
    discord = float(cv2.blur(first.discord, (3, 3)).max())
    candidates = tuple(
        (c.face.name, round(float(match) * first.cost / c.cost, 3)) for c in (first, *(r[0] for r in rest))
    )
    return Verdict(first.face, first.pose, match, discord, least, candidates)
