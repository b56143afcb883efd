"""Decides which taught card lies at a pose, or that it cannot be told."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from table_assistant.vision.arrays import thrice
from table_assistant.vision.cards.align import align
from table_assistant.vision.cards.compare import Comparison, burnt_places, compare
from table_assistant.vision.cards.details import Details, look_closely
from table_assistant.vision.cards.faces import Face, Gallery, Suspect, relief
from table_assistant.vision.cards.poses import HALF_TURN, Floats, Pose
from table_assistant.vision.cards.shadows import EvenPaper, find_shadow, is_unevenly_lit
from table_assistant.vision.cards.table import SearchArea

LEAST_LIKENESS = 0.55  # of thumbnails
LEAST_MATCH, GOOD_MATCH = 0.65, 0.85  # of aligned print
OUTLINED_STARTS = 8
LEAST_LEAD = 2.5
BURNT_LEAD = 4  # more, for a card that is overexposed all over
# A rival is looked at unless its shortfall is over twice the leader's and this much more. Thumbnails
# get more room, since a lesson's corners may be a little off.
LIKENESS_ROOM, MATCH_ROOM = 0.15, 0.06
BURNT_ROOM, BURNT_RIVALS = 0.2, 10
MOST_CANDIDATES = 6
UNTAUGHT_SCORE = 0.4
CLEAN_FIT, CLEAR_MISFIT = 0.6, 1.5

Candidates = tuple[tuple[str, float], ...]


@dataclass(frozen=True, eq=False)
class FaceFit:
    face: Face
    pose: Pose
    turned: bool  # against the pose that was judged
    match: float
    comparison: Comparison

    @cached_property
    def details(self) -> Details:
        return look_closely(self.comparison)

    @property
    def misfit(self) -> float:
        """Above 1, this is not the taught card. The close look is spared where a glance says so."""
        rough = self.comparison.misfit
        return rough if rough > 1 else max(rough, self.details.stroke, self.details.tint, self.details.hue)

    def lead_over(self, rival: "FaceFit") -> float:
        """How many times smaller this one's errors are, where the two differ and either has print."""
        way = 1 if self.turned == rival.turned else -1
        own, other = self.comparison.errors, rival.comparison.errors[::way, ::way]
        printed = np.maximum(self.comparison.printed, rival.comparison.printed[::way, ::way])
        showing = np.minimum(self.comparison.showing, rival.comparison.showing[::way, ::way])
        gap = np.abs(other - own) * thrice(printed * showing)
        return float((np.vdot(gap, other) + 1e-9) / (np.vdot(gap, own) + 1e-9))


@dataclass(frozen=True, eq=False)
class Verdict:
    best: FaceFit
    rivals: tuple[FaceFit, ...]  # of other names, best first

    def _rules_out(self, rival: FaceFit) -> bool:
        lead = self.best.lead_over(rival)
        # Overexposure thins and recolours what print it leaves, so a small lead may be its doing.
        burnt = self.best.comparison.burnt if rival.comparison.misfit < CLEAR_MISFIT else 0
        if lead >= LEAST_LEAD + BURNT_LEAD * burnt:
            return True
        # In another light, errors of tone all over a card can swamp the one digit that settles the matter.
        return lead > 1 and rival.details.stroke > max(1, LEAST_LEAD * self.best.details.stroke)

    @cached_property
    def sure(self) -> bool:
        return self.best.misfit <= 1 and all(map(self._rules_out, self.rivals))

    @property
    def candidates(self) -> Candidates:
        """Rivals not ruled out score nearly as the best does. A misfit may be untaught, so all score low."""
        top = min(max(self.best.match, 0), 1) * (1 if self.best.misfit <= 1 else UNTAUGHT_SCORE)
        scores = []
        for rival in self.rivals:
            lead = max(self.best.lead_over(rival), 1)
            share = 2 / max(lead, LEAST_LEAD) if self._rules_out(rival) else 1
            scores.append((rival.face.name, top * min(lead, LEAST_LEAD) ** -0.05 * share))
        ranked = [(self.best.face.name, top), *sorted(scores, key=lambda score: -score[1])]
        return tuple((name, round(float(score), 3)) for name, score in ranked[:MOST_CANDIDATES])


def judge(
    gallery: Gallery, table: SearchArea, pose: Pose, part: Floats | None = None, *, outlined: bool = False
) -> Verdict | None:
    """None when nothing like a taught card lies there. With a `part`, the rest is taken to be covered.

    What has a card's outline is worth a close look even when its thumbnail misleads.
    """

    def showing_at(pose: Pose, turned: bool = False) -> Floats:
        way = -1 if turned else 1
        return table.showing(pose) if part is None else table.showing(pose) * part[::way, ::way]

    def look(pose: Pose) -> tuple[Floats, list[Suspect]]:
        showing = showing_at(pose)
        return showing, gallery.suspects(table.pyramid.cut(pose, 0.5), showing)

    showing, ranked = look(pose)
    if ranked[0].likeness < LEAST_LIKENESS * (0.6 if outlined else 1):
        return None
    starts = []
    for tried in ranked[: OUTLINED_STARTS if outlined else 1]:
        starts.append((*align(table.pyramid, tried.face, *_facing(tried, pose, showing), 0.5), tried))
        if starts[-1][1] > GOOD_MATCH or tried.likeness < LEAST_LIKENESS:
            break
    own, closest, first = max(starts, key=lambda start: start[1])
    if closest < LEAST_MATCH:
        return None
    pose = own @ HALF_TURN if first.turned else own
    showing, ranked = look(pose)
    # Burnt-out print spoils the right card's likeness most, so more rivals get a hearing.
    burnt = float(burnt_places(table.pyramid.cut(pose, 0.5)).mean())
    leeway = BURNT_ROOM * burnt
    others = [
        suspect
        for rank, suspect in enumerate(ranked)
        if _is_close(
            suspect.likeness, ranked[0].likeness, LIKENESS_ROOM + (2 * leeway if rank < BURNT_RIVALS else 0)
        )
        and (suspect.face, suspect.turned) != (first.face, first.turned)
    ]
    fits: dict[str, FaceFit] = {}
    waiting, finest = [first, *others], 0.0
    while suspect := _next_to_try(waiting, fits):
        waiting.remove(suspect)
        face = suspect.face
        own, shown = _facing(suspect, pose, showing)
        if suspect is not first:
            own, match = align(table.pyramid, face, own, shown, 0.5)
            if not _is_close(match, closest, MATCH_ROOM + leeway):
                continue
            closest = max(closest, match)
        own, match = align(table.pyramid, face, own, shown, 1.0)
        if fits and not _is_close(match, finest, LIKENESS_ROOM + leeway):
            continue
        finest = max(finest, match)
        comparison = compare(face, table.pyramid.picture(own), showing_at(own, suspect.turned))
        fit = FaceFit(face, own, suspect.turned, match, comparison)
        if face.name not in fits or fit.lead_over(fits[face.name]) > 1:
            fits[face.name] = fit
    by_cost = sorted(fits.values(), key=lambda fit: fit.comparison.cost)
    best = reduce(lambda leader, fit: fit if fit.lead_over(leader) > 1 else leader, by_cost)
    return Verdict(best, tuple(fit for fit in by_cost if fit is not best))


def judge_in_shadow(gallery: Gallery, table: SearchArea, pose: Pose) -> Verdict | None:
    """A second look, if a shadow crosses the card."""
    showing = table.showing(pose)
    suspect = gallery.suspects(table.pyramid.cut(pose, 0.5), showing)[0]
    pose, showing = _facing(suspect, pose, showing)
    evened = copy(table)
    if gallery.has_plain_faces and is_unevenly_lit(table.pyramid, pose, showing):
        evened.pyramid = EvenPaper(table.pyramid)
        verdict = judge(gallery, evened, pose, outlined=True)
        # It may as well have evened out a tint, so it only confirms the card that led before.
        if verdict and verdict.sure and verdict.best.face.is_plain:
            before = judge(gallery, table, verdict.best.pose, outlined=True)
            if before and before.best.face.name == verdict.best.face.name:
                return verdict
    shadow = find_shadow(table.pyramid, suspect.face, pose, showing)
    if shadow is None:
        return None
    evened.pyramid = shadow.evened
    return judge(gallery, evened, pose, shadow.clear, outlined=True)


def _next_to_try(waiting: list[Suspect], fits: dict[str, FaceFit]) -> Suspect | None:
    """While a name leads with a clean fit, it need not be tried upside down or from another photo."""
    leader = min(fits.values(), key=lambda fit: fit.comparison.cost, default=None)
    if leader is None or not waiting:
        return next(iter(waiting), None)
    others = (suspect for suspect in waiting if suspect.face.name != leader.face.name)
    return next(others, None) or (waiting[0] if leader.misfit >= CLEAN_FIT else None)


def guesses(gallery: Gallery, table: SearchArea, pose: Pose) -> Candidates:
    """Names for a card that fits no taught one, by thumbnail alone and so with low scores."""
    scores: dict[str, float] = {}
    for suspect in gallery.suspects(table.pyramid.cut(pose, 0.5), table.showing(pose)):
        scores.setdefault(suspect.face.name, round(max(suspect.likeness, 0) * UNTAUGHT_SCORE, 3))
    return tuple(scores.items())[:MOST_CANDIDATES]


def print_match(table: SearchArea, fit: FaceFit, part: Floats) -> float:
    """The correlation of seen and taught print in a part of the pose that was judged."""
    part = part[::-1, ::-1] if fit.turned else part
    seen, taught = relief(table.pyramid.cut(fit.pose)) * part, relief(fit.face.picture) * part
    return float(np.vdot(seen, taught) / np.sqrt(np.vdot(seen, seen) * np.vdot(taught, taught) + 1e-3))


def _facing(suspect: Suspect, pose: Pose, showing: Floats) -> tuple[Pose, Floats]:
    return (pose @ HALF_TURN, showing[::-1, ::-1].copy()) if suspect.turned else (pose, showing)


def _is_close(score: float, leader: float, room: float) -> bool:
    return 1 - score <= 2 * (1 - leader) + room
