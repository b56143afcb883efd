"""Lifts cards from a frame one by one, from the top of each fan downwards.

A card is named when all of it that no lifted card covers agrees with one taught card.
"""

import math
from dataclasses import dataclass

import numpy as np

from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.fans import end_holding
from table_assistant.vision.cards.naming import Candidates, Fit, Verdict, guesses, judge, print_match
from table_assistant.vision.cards.outlines import find_quads
from table_assistant.vision.cards.poses import HALF_TURN, Pose, Quad, pose_of, quad_of, sides_of, size_of
from table_assistant.vision.cards.spots import Points
from table_assistant.vision.cards.table import Table
from table_assistant.vision.cards.votes import FEWEST_VOTES, Ballot, Proposal

LEAST_SHOWING = 0.13  # of a card's area
MOST_BARE = 0.6  # of what shows; more, and it is the board's own print
FEWEST_VOTES_COVERED = 7
MOST_COVERED_TRIES = 12
COVERED_MATCH = 0.45  # the far end of a covered card is no more like the taught one than this
DOUBT_MATCH = 0.72  # what is less like a taught card than this, and has no outline, is not a card
UNTAUGHT_SIZE = 1.25  # how far an untaught card's size and shape may be from the taught ones'
FAINT_PRINT, BOLD_PRINT = 0.08, 0.3  # relief; the grain of wood or cloth stays under the second
SIZE_SPREAD = 2.2  # between the largest and smallest cards of one frame
NEARLY_SQUARE = 1.2  # a tilted camera can make either side look the longer


@dataclass(frozen=True, eq=False)
class Sighting:
    name: str | None
    quad: Quad  # from the card's own top left, where that is known
    candidates: Candidates


class Search:
    def __init__(self, deck: Deck, table: Table) -> None:
        self._deck, self._table = deck, table
        self.cards: list[Sighting] = []
        self.sizes: list[float] = []  # of the named cards
        self._lifted: list[Fit] = []
        self._doubts: list[Verdict] = []
        self._outlines: list[Pose] = []
        self._spots: Points = np.zeros(0, np.complex64)

    @property
    def loose_spots(self) -> int:
        """How much print lies where no card has been found."""
        return len(self._table.still_open(self._spots))

    def by_outline(self, side: int) -> None:
        def wanted(quad: Quad) -> bool:
            if self.sizes and size_of(quad) < min(self.sizes) / SIZE_SPREAD:
                return False
            pose = pose_of(quad)
            return self._is_free(pose, 0.5) and self._table.boldness(pose) > FAINT_PRINT

        for quad in find_quads(self._table.pyramid, side, wanted):
            across, down = sides_of(quad)
            sideways = across > down
            poses = [pose_of(np.roll(quad, -sideways, axis=0))]
            if max(across, down) < NEARLY_SQUARE * min(across, down):
                poses.append(pose_of(np.roll(quad, sideways - 1, axis=0)))
            if not any(self._try(pose, outlined=True) for pose in poses):
                self._outlines.append(poses[0])

    def by_spots(self, ballot: Ballot) -> None:
        self._spots = ballot.familiar
        shown: dict[Proposal, int] = {}
        covered = iter(ballot.proposals)
        looked_under = tries = 0
        while True:
            before = len(self.cards)
            for proposal in ballot.proposals:
                if len(self._table.still_open(proposal.spots)) >= FEWEST_VOTES - 1:
                    showing = np.count_nonzero(self._table.showing(proposal.pose))
                    if showing < 0.95 * shown.get(proposal, math.inf):
                        shown[proposal] = showing
                        self._try(proposal.pose)
            while len(self.cards) == before and looked_under < len(self._lifted):
                self._look_under(self._lifted[looked_under])
                looked_under += 1
            while len(self.cards) == before:
                stuck = next(covered, None)
                if stuck is None or tries == MOST_COVERED_TRIES:
                    return
                if len(spots := self._table.still_open(stuck.spots)) >= FEWEST_VOTES_COVERED:
                    tries += 1
                    self._try_as_covered(stuck.pose, spots)

    def admit_unnamed(self, sizes: list[float]) -> None:
        """Reports what is clearly a card, though not clearly which."""
        for verdict in sorted(self._doubts, key=lambda verdict: -verdict.best.match):
            if verdict.best.match > DOUBT_MATCH and self._is_free(verdict.best.pose, 0.22):
                self._lift(verdict)
        shapes = [face.shape for face in self._deck.faces]
        for pose in sorted(self._outlines, key=lambda pose: -size_of(quad_of(pose))):
            across, down = sides_of(quad_of(pose))
            fits = _is_near(down / across, shapes) and (not sizes or _is_near(size_of(quad_of(pose)), sizes))
            if fits and self._is_free(pose, 0.5) and self._table.boldness(pose) > BOLD_PRINT:
                self._lift_unknown(pose)

    def _is_free(self, pose: Pose, least: float) -> bool:
        showing = self._table.showing(pose)
        return showing.mean() > least and self._table.bare_share(pose, showing) < MOST_BARE

    def _try(self, pose: Pose, *, outlined: bool = False) -> bool:
        if not self._is_free(pose, LEAST_SHOWING):
            return False
        verdict = judge(self._deck.gallery, self._table, pose, outlined=outlined)
        if verdict is None or not self._is_free(verdict.best.pose, LEAST_SHOWING):
            return False
        if verdict.sure:
            self._lift(verdict)
        else:
            self._doubts.append(verdict)
        return verdict.sure

    def _look_under(self, top: Fit) -> None:
        spots = self._table.still_open(self._spots)
        for pose in self._deck.ends.beneath(self._table, top.pose, top.face.shape, spots):
            self._try(pose)

    def _try_as_covered(self, pose: Pose, spots: Points) -> None:
        """One end shows, and the rest is under a hand, a glare or a card that was not found."""
        end = end_holding(pose, spots)
        if end is None or not self._is_free(pose, LEAST_SHOWING):
            return
        verdict = judge(self._deck.gallery, self._table, pose, end.part)
        if verdict is None:
            return
        pose = verdict.best.pose @ HALF_TURN if verdict.best.turned else verdict.best.pose
        showing = self._table.showing(pose)
        covered = max(
            print_match(self._table, verdict.best, showing * rest) for rest in (end.far, 1 - end.part)
        )
        if not verdict.sure or covered > COVERED_MATCH:
            self._doubts.append(verdict)
            return
        cover = pose @ end.step
        if not self._try(cover) and self._is_free(cover, 0.22) and self._table.boldness(cover) > BOLD_PRINT:
            self._lift_unknown(cover)
        self._lift(verdict)

    def _lift(self, verdict: Verdict) -> None:
        quad = np.roll(quad_of(verdict.best.pose), int(verdict.best.face.sideways), axis=0)
        self.cards.append(
            Sighting(verdict.best.face.name if verdict.sure else None, quad, verdict.candidates)
        )
        self._lifted.append(verdict.best)
        self._table.take(verdict.best.pose)
        if verdict.sure:
            self.sizes.append(size_of(quad))

    def _lift_unknown(self, pose: Pose) -> None:
        self.cards.append(Sighting(None, quad_of(pose), guesses(self._deck.gallery, self._table, pose)))
        self._table.take(pose)


def _is_near(value: float, known: list[float]) -> bool:
    return min(known) / UNTAUGHT_SIZE < value < max(known) * UNTAUGHT_SIZE
