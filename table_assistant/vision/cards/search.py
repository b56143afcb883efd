"""Finds the cards in a frame one by one, from the top of each fan downwards.

A card that is accepted no longer counts against those under it. So a card is named when all of it that no
accepted card covers agrees with one taught card.
"""

import math
import statistics
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from table_assistant.vision.cards.borders import find_corners, fit_border, poses_at
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.fans import VisibleEnd, end_holding
from table_assistant.vision.cards.keypoints import FEWEST_VOTES, Points, Proposal, Votes
from table_assistant.vision.cards.naming import (
    GOOD_MATCH,
    Candidates,
    CardVerdict,
    FaceFit,
    guesses,
    judge_card,
    judge_in_shadow,
    print_match,
)
from table_assistant.vision.cards.outlines import find_quads, is_among
from table_assistant.vision.cards.poses import (
    HALF_TURN,
    NEARLY_SQUARE,
    CardPose,
    Floats,
    Quad,
    middle_of,
    pose_of,
    quad_of,
    quad_size,
    shared_area,
    sides_of,
)
from table_assistant.vision.cards.search_area import SearchArea

# How much of a card must show: to be named, to be reported without a name, and to go by its outline.
LEAST_VISIBLE, LEAST_UNNAMED, LEAST_OUTLINED = 0.13, 0.2, 0.5
LEAST_FAMILIAR = 0.7  # and to go by some of its print alone
MOST_BARE = 0.6  # of what shows; more, and it is the board's own print
FEWEST_VOTES_COVERED = 7
MOST_COVERED_TRIES = 12
MOST_SHADOW_TRIES = 40
MOST_CORNERS = 60
MOST_RIVAL_POSES = 3
LEAST_FOREIGN = 0.04  # of a card, in colours that the table around it lacks
COVERED_MATCH = 0.45  # the far end of a covered card is no more like the taught one than this
LIKELY_MATCH = 0.72  # what is less like a taught card than this, and has no outline, is not a card
UNTAUGHT_SIZE = 1.3  # how far an untaught card's size and shape may be from the taught ones'
FAINT_PRINT, BOLD_PRINT = 0.08, 0.3  # local contrast; the grain of wood or cloth stays under the second
PLAIN_PRINT = 0.18  # a deck with nearly blank cards has no bolder
MOSTLY_PAPER = 0.8  # of what shows, in colours that the table lacks
SAME_OUTLINE = 0.96
SIZE_SPREAD = 2.2  # between the largest and smallest cards of one frame

Work = Iterator[None]  # work that pauses after each card that it tries, so that it can be spread over time


@dataclass(frozen=True, eq=False)
class FoundCard:
    """A card that the search has accepted, with or without a name."""

    name: str | None
    quad: Quad  # from the card's own top left, where that is known
    candidates: Candidates
    pose: CardPose
    visible: Floats  # 1 where no other card lies on it


class Search:
    """One search of a frame. Each public method is one way of finding cards, and adds to `cards`."""

    def __init__(
        self, deck: Deck, table: SearchArea, after_accept: Callable[[], None] = lambda: None
    ) -> None:
        self._deck, self._table, self._after_accept = deck, table, after_accept
        self.cards: list[FoundCard] = []
        self.sizes: list[float] = []  # of the named cards
        self._tops: list[FaceFit] = []  # accepted, and not yet looked under
        self._proposals: dict[Proposal, float] = {}  # and how much of each showed when it was last tried
        self._stuck: Iterator[Proposal] = iter(())
        self._covered_tries = 0
        self._uncertain: list[CardVerdict] = []
        self._outlines: list[CardPose] = []
        self._keypoints: Points = np.zeros(0, np.complex64)

    @property
    def loose_keypoints(self) -> Points:
        """The keypoints that lie on no accepted card."""
        return self._table.still_open(self._keypoints)

    def by_outline(self, side: int) -> Work:
        """Tries every four-sided shape in the frame, shrunk to at most `side` pixels."""

        def wanted(quad: Quad) -> bool:
            if self.sizes and quad_size(quad) < min(self.sizes) / SIZE_SPREAD:
                return False
            return self._is_printed(pose_of(quad), LEAST_OUTLINED, FAINT_PRINT)

        for quad in find_quads(self._table.pyramid, side, wanted):
            if is_among(quad, [quad_of(pose) for pose in self._outlines], SAME_OUTLINE):
                continue
            across, down = sides_of(quad)
            sideways = across > down
            poses = [pose_of(np.roll(quad, -sideways, axis=0))]
            if max(across, down) < NEARLY_SQUARE * min(across, down):
                poses.append(pose_of(np.roll(quad, sideways - 1, axis=0)))
            if not any(self._try(pose, outlined=True) for pose in poses):
                self._outlines.append(poses[0])
            yield
        yield from self._find_more()

    def by_keypoints(self, votes: Votes) -> Work:
        """Tries the poses that keypoints have voted for."""
        self._keypoints = np.concatenate([self._keypoints, votes.familiar])
        self._proposals |= dict.fromkeys(votes.proposals, math.inf)
        self._stuck = iter(votes.proposals)
        yield from self._find_more()

    def _find_more(self) -> Work:
        """Goes on until nothing more is found, always by the surest and cheapest way that still works."""
        while (yield from self._try_proposals()) or self._look_under() or self._try_as_covered():
            yield

    def _try_proposals(self) -> Generator[None, None, bool]:
        """Tries each proposal that is new, or more covered than at its last try."""
        found = False
        for proposal, shown_before in list(self._proposals.items()):
            if len(self._table.still_open(proposal.keypoints)) < FEWEST_VOTES - 1:
                del self._proposals[proposal]
            elif (shown := float(self._table.visible(proposal.pose).sum())) < 0.95 * shown_before:
                self._proposals[proposal] = shown
                found |= self._try(proposal.pose)
                yield
        return found

    def _look_under(self) -> bool:
        """Looks for the next card of a fan beside each card that has been accepted."""
        while self._tops and len(self._keypoints):
            top, keypoints = self._tops.pop(), self._table.still_open(self._keypoints)
            if sum(map(self._try, self._deck.fans.beneath(self._table, top.pose, top.face.shape, keypoints))):
                return True
        return False

    def _try_as_covered(self) -> bool:
        """Tries failed proposals as cards of which only one end shows.

        The rest may be under a hand, a glare or a card that was not found.
        """
        for proposal in self._stuck:
            keypoints = self._table.still_open(proposal.keypoints)
            if len(keypoints) >= FEWEST_VOTES_COVERED and self._covered_tries < MOST_COVERED_TRIES:
                self._covered_tries += 1
                end = end_holding(proposal.pose, keypoints)
                if end and self._is_free(proposal.pose, LEAST_VISIBLE) and self._try_end(proposal.pose, end):
                    return True
        return False

    def look_in_shadows(self) -> Work:
        """Tries the cards that are still uncertain again, with shadows evened out."""
        uncertain = sorted(self._uncertain, key=lambda unsure: -unsure.best.match)
        poses = (
            pose
            for pose in [*(unsure.best.pose for unsure in uncertain), *self._outlines]
            if self._is_free(pose, LEAST_UNNAMED)
        )
        for pose in islice(poses, MOST_SHADOW_TRIES):
            if self._try_in_shadow(pose):
                yield from self._find_more()
            yield

    def admit_unnamed(self, sizes: list[float]) -> Work:
        """Accepts without a name what is clearly a card, and searches on beneath it."""
        for unsure in sorted(self._uncertain, key=lambda unsure: -unsure.best.match):
            likely = unsure.best.match > LIKELY_MATCH and _is_near(
                quad_size(quad_of(unsure.best.pose)), sizes
            )
            if likely and self._is_free(unsure.best.pose, LEAST_UNNAMED):
                # Cards accepted since may have explained what looked like this one.
                verdict = judge_card(self._deck.gallery, self._table, unsure.best.pose, outlined=True)
                if verdict and verdict.best.match > LIKELY_MATCH:
                    self._accept(verdict)
                    yield from self._find_more()
        # A tilted camera stretches the named cards just as it does the others.
        sides = [sorted(sides_of(card.quad)) for card in self.cards if card.name]
        shapes = [face.shape for face in self._deck.faces] + [long / short for short, long in sides]
        for pose in sorted(self._outlines, key=lambda pose: -quad_size(quad_of(pose))):
            across, down = sides_of(quad_of(pose))
            fits = _is_near(down / across, shapes) and _is_near(quad_size(quad_of(pose)), sizes)
            if fits and self._is_printed(pose, LEAST_OUTLINED, BOLD_PRINT):
                self._accept_unknown(pose)

    def by_borders(self, size: float) -> Work:
        """Tries a card of this size in each right angle, as a last resort.

        Each card that is accepted, named or not, may complete the border of the next.
        """
        shape = statistics.median(face.shape for face in self._deck.faces)
        keypoints = None if self._deck.gallery.has_plain_faces else self.loose_keypoints
        waiting = [
            pose
            for corner in find_corners(self._table, size, keypoints)[:MOST_CORNERS]
            for pose in poses_at(corner, *self._sides_near(corner[0], size, shape))
        ]
        shown: dict[int, float] = {}
        bordered: dict[int, tuple[CardPose, float]] = {}
        while True:
            for index, pose in enumerate(waiting):
                visible = float(self._table.visible(pose).sum()) if shown.get(index, 1) else 0
                if visible != shown.get(index):
                    shown[index] = visible
                    bordered.pop(index, None)
                    found = self._is_free(pose, LEAST_UNNAMED) and fit_border(self._table, pose)
                    if found and self._is_foreign(found[0], LEAST_UNNAMED):
                        bordered[index] = found
            if not bordered:
                break
            ranked = sorted(bordered, key=lambda index: -bordered[index][1])
            index = ranked[self._accept_one_of([bordered[index][0] for index in ranked])]
            shown[index] = 0
            del bordered[index]
            yield from self._find_more()
        if keypoints is None:
            yield from self._by_corners(waiting)

    def _by_corners(self, poses: list[CardPose]) -> Work:
        """Accepts nearly blank cards that show from under another as a corner of paper with some print."""
        while True:
            shares = {index: self._paper_share(pose) for index, pose in enumerate(poses)}
            poses = [
                poses[at] for at in sorted(shares, key=lambda at: -shares[at]) if shares[at] > MOSTLY_PAPER
            ]
            if not poses:
                return
            del poses[self._accept_one_of(poses)]
            yield from self._find_more()

    def _accept_one_of(self, poses: list[CardPose]) -> int:
        """Accepts the first of the best few poses that can be named, or else the first without a name.

        Returns its index.
        """
        for index, pose in enumerate(poses[:MOST_RIVAL_POSES]):
            if self._try(pose, outlined=True) or self._try_in_shadow(pose):
                return index
        self._accept_unknown(poses[0])
        return 0

    def _paper_share(self, pose: CardPose) -> float:
        """How much of a printed card at this pose has colours that the table lacks."""
        is_printed = self._table.in_frame(quad_of(pose)) and self._is_printed(
            pose, LEAST_UNNAMED, self._boldness
        )
        return self._table.foreign_share(pose) if is_printed else 0

    @property
    def _boldness(self) -> float:
        return PLAIN_PRINT if self._deck.gallery.has_plain_faces else BOLD_PRINT

    def admit_familiar(self, sizes: list[float]) -> None:
        """Accepts without a name a card that has no edge and fits no taught one, but shares their print."""
        for proposal in self._proposals:
            voted = len(self._table.still_open(proposal.keypoints)) >= FEWEST_VOTES_COVERED
            sized = _is_near(quad_size(quad_of(proposal.pose)), sizes)
            if voted and sized and self._is_foreign(proposal.pose, LEAST_FAMILIAR):
                self._accept_unknown(proposal.pose)

    def _sides_near(self, place: complex, size: float, shape: float) -> list[float]:
        """The short and long side of a card at this place.

        They are those of the nearest named card, since a tilted camera changes them across the table.
        """
        quads = [card.quad for card in self.cards if card.name]
        nearest = min(quads, key=lambda quad: abs(complex(*middle_of(quad)) - place), default=None)
        if nearest is None:
            return [size / math.sqrt(shape), size * math.sqrt(shape)]
        return sorted(sides_of(nearest))

    def _try_in_shadow(self, pose: CardPose) -> bool:
        verdict = judge_in_shadow(self._deck.gallery, self._table, pose)
        if verdict is None or not verdict.sure:
            return False
        # What little print shows of a plain card is too little to bear both a cover and a shadow.
        if verdict.best.face.is_plain and not self._is_free(verdict.best.pose, LEAST_OUTLINED):
            return False
        self._accept(verdict)
        return True

    def _is_free(self, pose: CardPose, least: float) -> bool:
        """Whether more than `least` of a card here is uncovered, and it is not the board's own print."""
        visible = self._table.visible(pose)
        return visible.mean() > least and self._table.bare_share(pose, visible) < MOST_BARE

    def _is_printed(self, pose: CardPose, least: float, boldness: float) -> bool:
        """Whether the pose is free, and has print at least this bold."""
        return self._is_free(pose, least) and self._table.boldness(pose) > boldness

    def _is_foreign(self, pose: CardPose, least: float) -> bool:
        """Whether something printed lies here, wholly in the frame, that is not just more of the cloth."""
        return (
            self._table.in_frame(quad_of(pose))
            and self._is_printed(pose, least, self._boldness)
            and self._table.foreign_share(pose) > LEAST_FOREIGN
        )

    def _try(self, pose: CardPose, *, outlined: bool = False) -> bool:
        """Accepts the card at this pose if it can be named for sure, and notes it if it only nearly can."""
        if not self._is_free(pose, LEAST_VISIBLE):
            return False
        verdict = judge_card(self._deck.gallery, self._table, pose, outlined=outlined)
        if verdict is None or not self._is_free(verdict.best.pose, LEAST_VISIBLE):
            return False
        if verdict.sure:
            self._accept(verdict)
        else:
            self._uncertain.append(verdict)
        return verdict.sure

    def _try_end(self, pose: CardPose, end: VisibleEnd) -> bool:
        """Accepts a card by one end, if the rest really is covered; and its cover too, if that is a card."""
        # Repeated print can make the end of one card seem to show within another that was nearly named.
        quad = quad_of(pose)
        near_misses = [unsure.best.pose for unsure in self._uncertain if unsure.best.match > GOOD_MATCH]
        for other in near_misses:
            if shared_area(quad, quad_of(other)) > quad_size(quad) ** 2 / 3 and self._is_free(
                other, LEAST_OUTLINED
            ):
                return False
        verdict = judge_card(self._deck.gallery, self._table, pose, end.part)
        if verdict is None:
            return False
        pose = verdict.best.pose @ HALF_TURN if verdict.best.turned else verdict.best.pose
        visible = self._table.visible(pose)
        covered = max(
            print_match(self._table, verdict.best, visible * rest) for rest in (end.far, 1 - end.part)
        )
        if not verdict.sure or covered > COVERED_MATCH:
            self._uncertain.append(verdict)
            return False
        cover = pose @ end.step
        if not self._try(cover) and self._is_printed(cover, LEAST_UNNAMED, BOLD_PRINT):
            self._accept_unknown(cover)
        self._accept(verdict)
        return True

    def _accept(self, verdict: CardVerdict) -> None:
        quad = np.roll(quad_of(verdict.best.pose), int(verdict.best.face.sideways), axis=0)
        name, pose = verdict.best.face.name if verdict.sure else None, verdict.best.pose
        self._tops.append(verdict.best)
        self._take(FoundCard(name, quad, verdict.candidates, pose, self._table.visible(pose)))
        if verdict.sure:
            self.sizes.append(quad_size(quad))

    def _accept_unknown(self, pose: CardPose) -> None:
        candidates = guesses(self._deck.gallery, self._table, pose)
        self._take(FoundCard(None, quad_of(pose), candidates, pose, self._table.visible(pose)))

    def _take(self, card: FoundCard) -> None:
        self.cards.append(card)
        self._table.take(card.pose)
        self._after_accept()


def _is_near(value: float, known: list[float]) -> bool:
    return not known or min(known) / UNTAUGHT_SIZE < value < max(known) * UNTAUGHT_SIZE
