"""Decides which taught card lies at a pose, or that it cannot be told."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from table_assistant.vision.arrays import three_channels
from table_assistant.vision.cards.align import align
from table_assistant.vision.cards.compare import Comparison, Details, burnt_places, compare, compare_details
from table_assistant.vision.cards.faces import Face, Gallery, RankedFace, local_contrast
from table_assistant.vision.cards.poses import HALF_TURN, CardPose, Floats
from table_assistant.vision.cards.search_area import SearchArea
from table_assistant.vision.cards.shadows import EvenPaper, find_shadow, is_unevenly_lit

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
    """One taught face, aligned and compared with a card in the frame."""

    face: Face
    pose: CardPose
    turned: bool  # against the pose that was judged
    match: float
    comparison: Comparison

    @cached_property
    def details(self) -> Details:
        return compare_details(self.comparison)

    @property
    def misfit(self) -> float:
        """The worst difference as a share of its limit. Above 1, this is not the taught card.

        The details are measured only if the rough comparison passes.
        """
        rough = self.comparison.misfit
        return rough if rough > 1 else max(rough, self.details.stroke, self.details.tint, self.details.hue)

    def lead_over(self, rival: "FaceFit") -> float:
        """How many times smaller this one's errors are, where the two differ and either has print."""
        way = 1 if self.turned == rival.turned else -1
        own, other = self.comparison.errors, rival.comparison.errors[::way, ::way]
        printed = np.maximum(self.comparison.printed, rival.comparison.printed[::way, ::way])
        visible = np.minimum(self.comparison.visible, rival.comparison.visible[::way, ::way])
        gap = np.abs(other - own) * three_channels(printed * visible)
        return float((np.vdot(gap, other) + 1e-9) / (np.vdot(gap, own) + 1e-9))


@dataclass(frozen=True, eq=False)
class CardVerdict:
    """The face that fits a card best, and its rivals."""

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
        """Whether the best face fits, and every rival is ruled out."""
        return self.best.misfit <= 1 and all(map(self._rules_out, self.rivals))

    @property
    def candidates(self) -> Candidates:
        """The likely names with their scores, best first.

        A rival that is not ruled out scores nearly as the best does. If even the best is a misfit, the card
        may be untaught, so all score low.
        """
        top = min(max(self.best.match, 0), 1) * (1 if self.best.misfit <= 1 else UNTAUGHT_SCORE)
        scores = []
        for rival in self.rivals:
            lead = max(self.best.lead_over(rival), 1)
            share = 2 / max(lead, LEAST_LEAD) if self._rules_out(rival) else 1
            scores.append((rival.face.name, top * min(lead, LEAST_LEAD) ** -0.05 * share))
        ranked = [(self.best.face.name, top), *sorted(scores, key=lambda score: -score[1])]
        return tuple((name, round(float(score), 3)) for name, score in ranked[:MOST_CANDIDATES])


def judge_card(
    gallery: Gallery, table: SearchArea, pose: CardPose, part: Floats | None = None, *, outlined: bool = False
) -> CardVerdict | None:
    """Compares the card at a pose with the taught faces. None if nothing like one lies there.

    With a `part`, the rest of the card is taken to be covered. What is `outlined` like a card is compared
    closely even if its thumbnail matches badly.
    """

    def visible_at(pose: CardPose, turned: bool = False) -> Floats:
        way = -1 if turned else 1
        return table.visible(pose) if part is None else table.visible(pose) * part[::way, ::way]

    def rank_at(pose: CardPose) -> tuple[Floats, list[RankedFace]]:
        visible = visible_at(pose)
        return visible, gallery.rank(table.pyramid.cut(pose, 0.5), visible)

    visible, ranked = rank_at(pose)
    if ranked[0].likeness < LEAST_LIKENESS * (0.6 if outlined else 1):
        return None
    starts = []
    for tried in ranked[: OUTLINED_STARTS if outlined else 1]:
        starts.append((*align(table.pyramid, tried.face, *_facing(tried, pose, visible), 0.5), tried))
        if starts[-1][1] > GOOD_MATCH or tried.likeness < LEAST_LIKENESS:
            break
    own, closest, first = max(starts, key=lambda start: start[1])
    if closest < LEAST_MATCH:
        return None
    pose = own @ HALF_TURN if first.turned else own
    visible, ranked = rank_at(pose)
    # Burnt-out print spoils the right card's likeness most, so more rivals are compared.
    burnt = float(burnt_places(table.pyramid.cut(pose, 0.5)).mean())
    leeway = BURNT_ROOM * burnt
    others = [
        candidate
        for place, candidate in enumerate(ranked)
        if _is_close(
            candidate.likeness,
            ranked[0].likeness,
            LIKENESS_ROOM + (2 * leeway if place < BURNT_RIVALS else 0),
        )
        and (candidate.face, candidate.turned) != (first.face, first.turned)
    ]
    fits: dict[str, FaceFit] = {}
    waiting, finest = [first, *others], 0.0
    while candidate := _next_to_try(waiting, fits):
        waiting.remove(candidate)
        face = candidate.face
        own, shown = _facing(candidate, pose, visible)
        if candidate is not first:
            own, match = align(table.pyramid, face, own, shown, 0.5)
            if not _is_close(match, closest, MATCH_ROOM + leeway):
                continue
            closest = max(closest, match)
        own, match = align(table.pyramid, face, own, shown, 1.0)
        if fits and not _is_close(match, finest, LIKENESS_ROOM + leeway):
            continue
        finest = max(finest, match)
        comparison = compare(face, table.pyramid.picture(own), visible_at(own, candidate.turned))
        fit = FaceFit(face, own, candidate.turned, match, comparison)
        if face.name not in fits or fit.lead_over(fits[face.name]) > 1:
            fits[face.name] = fit
    by_cost = sorted(fits.values(), key=lambda fit: fit.comparison.cost)
    best = reduce(lambda leader, fit: fit if fit.lead_over(leader) > 1 else leader, by_cost)
    return CardVerdict(best, tuple(fit for fit in by_cost if fit is not best))


def judge_in_shadow(gallery: Gallery, table: SearchArea, pose: CardPose) -> CardVerdict | None:
    """Judges a card again with the shadow across it evened out. None if there is no shadow."""
    visible = table.visible(pose)
    candidate = gallery.rank(table.pyramid.cut(pose, 0.5), visible)[0]
    pose, visible = _facing(candidate, pose, visible)
    evened = copy(table)
    if gallery.has_plain_faces and is_unevenly_lit(table.pyramid, pose, visible):
        evened.pyramid = EvenPaper(table.pyramid)
        verdict = judge_card(gallery, evened, pose, outlined=True)
        # It may as well have evened out a tint, so it only confirms the card that led before.
        if verdict and verdict.sure and verdict.best.face.is_plain:
            before = judge_card(gallery, table, verdict.best.pose, outlined=True)
            if before and before.best.face.name == verdict.best.face.name:
                return verdict
    shadow = find_shadow(table.pyramid, candidate.face, pose, visible)
    if shadow is None:
        return None
    evened.pyramid = shadow.evened
    return judge_card(gallery, evened, pose, shadow.clear, outlined=True)


def _next_to_try(waiting: list[RankedFace], fits: dict[str, FaceFit]) -> RankedFace | None:
    """The next face to compare.

    While a name leads with a clean fit, it need not be tried upside down or from another photo.
    """
    leader = min(fits.values(), key=lambda fit: fit.comparison.cost, default=None)
    if leader is None or not waiting:
        return next(iter(waiting), None)
    others = (candidate for candidate in waiting if candidate.face.name != leader.face.name)
    return next(others, None) or (waiting[0] if leader.misfit >= CLEAN_FIT else None)


def guesses(gallery: Gallery, table: SearchArea, pose: CardPose) -> Candidates:
    """Names for a card that fits no taught one, by thumbnail alone and so with low scores."""
    scores: dict[str, float] = {}
    for candidate in gallery.rank(table.pyramid.cut(pose, 0.5), table.visible(pose)):
        scores.setdefault(candidate.face.name, round(max(candidate.likeness, 0) * UNTAUGHT_SCORE, 3))
    return tuple(scores.items())[:MOST_CANDIDATES]


def print_match(table: SearchArea, fit: FaceFit, part: Floats) -> float:
    """The correlation of seen and taught print in a part of the pose that was judged."""
    part = part[::-1, ::-1] if fit.turned else part
    seen, taught = local_contrast(table.pyramid.cut(fit.pose)) * part, local_contrast(fit.face.picture) * part
    return float(np.vdot(seen, taught) / np.sqrt(np.vdot(seen, seen) * np.vdot(taught, taught) + 1e-3))


def _facing(candidate: RankedFace, pose: CardPose, visible: Floats) -> tuple[CardPose, Floats]:
    """The pose and the mask, turned half round if the candidate is upside down."""
    return (pose @ HALF_TURN, visible[::-1, ::-1].copy()) if candidate.turned else (pose, visible)


def _is_close(score: float, leader: float, room: float) -> bool:
    """Whether a score is near enough to the leader's for its face to stay in the running."""
    return 1 - score <= 2 * (1 - leader) + room
