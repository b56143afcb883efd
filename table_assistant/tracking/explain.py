"""The tracker: one pure function from what was seen and said to the game, its phase and its doubts.

It keeps several stories of the game side by side. Each observation extends every one in every way that
fits, and the cheapest is shown. So later evidence mends an earlier guess with no code of its own.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Event
from table_assistant.rules.game import Game
from table_assistant.rules.market import BANKRUPTCY, SPLIT, MarkerMove
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from table_assistant.tracking import bids, costs, count, markers, phase_evidence, piles, progress
from table_assistant.tracking.apply_statement import apply_statement
from table_assistant.tracking.doubts import Doubt, company_rounds, differences, parts_in_doubt
from table_assistant.tracking.learning import PairHistory
from table_assistant.tracking.observations import CameraView, Seen
from table_assistant.tracking.statements import CardsRenamed
from table_assistant.tracking.story import Marker, Place, Story

MOST_STORIES = 32


@dataclass(frozen=True)
class Undone:
    """An observation that the players have undone. The table is as it says, but nothing follows from it."""

    seen: Seen


@dataclass(frozen=True)
class Explanation:
    stories: tuple[Story, ...]  # cheapest first
    view: CameraView
    told: Place  # how far the players have pressed on
    history: PairHistory = field(default_factory=PairHistory, compare=False)
    # The last event, if it saw markers move, and what came before it: its pairs may be yet to be read.
    unfinished: "tuple[Explanation, Seen] | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def opening(cls, game: Game) -> "Explanation":
        story = Story(game)
        return cls((story,), CameraView(), story.place)

    @property
    def story(self) -> Story:
        return self.stories[0]

    @property
    def game(self) -> Game:
        return self.story.game

    def rivals(self, margin: float = costs.DOUBT) -> list[Story]:
        """The stories that are about as good as the one on show, even if they wait for a last marker."""
        limit, waits = self.story.cost + margin, costs.HELD_UP * (not self.story.is_held_up)
        return [other for other in self.stories[1:] if other.cost - waits * other.is_held_up <= limit]

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        """Where the rivals differ, in this round and the last, other than on whether Movement has begun."""
        game = self.game
        rivals = [one.game for one in self.rivals() if one.game.forecasts_applied == game.forecasts_applied]
        doubts = {(doubt.round, doubt.company): doubt for doubt in differences(game, rivals, self._recent)}
        for doubt in self._disputed:
            shown, key = doubt.company_rounds[0], (doubt.round, doubt.company)
            is_made = doubt.round < game.round_number or self.view.markers.get(doubt.company) != shown.before
            if doubt.differs_in("outcome") and (is_made or not game.forecasts_applied):
                near = doubts.get(key, doubt).company_rounds
                doubts[key] = replace(doubt, company_rounds=tuple(dict.fromkeys(near + doubt.company_rounds)))
        return tuple(doubts.values())

    @cached_property
    def unsure(self) -> frozenset[tuple[int, str, str]]:
        """Each round, company and part of its course that is in doubt."""
        unpaid = (part for part in parts_in_doubt(self._disputed) if part[2] in ("outcome", "payouts"))
        unpriced = product([self.game.round_number], self.unpriced, ("outcome", "payouts"))
        return self.story.doubts.union(parts_in_doubt(self.doubts), unpaid, unpriced)

    @cached_property
    def unpriced(self) -> tuple[str, ...]:
        """The companies whose price nobody has told, and whose marker is not in sight."""
        return tuple(company for company in COMPANIES if self.story.lacks_price(company, self.view))

    @cached_property
    def _disputed(self) -> list[Doubt]:
        """The payouts that even a much dearer story lacks. Nobody takes money or discards cards on those."""
        rivals, disputed = [one.game for one in self.rivals(costs.PAYOUT_DOUBT)], []
        for number in self._recent if rivals else ():
            due = {company: own for company, own in company_rounds(self.game, number).items() if own.payouts}
            others = [company_rounds(game, number) for game in rivals if due and game.round_number >= number]
            for company, course in due.items():
                lacking = [
                    one[company] for one in others if Counter(course.payouts) - Counter(one[company].payouts)
                ]
                disputed += (
                    [Doubt(number, company, tuple(dict.fromkeys((course, *lacking))))] if lacking else []
                )
        return disputed

    @property
    def _recent(self) -> range:
        return range(max(1, self.game.round_number - 1), self.game.round_number + 1)

    def doubted(self, part: str) -> set[str]:
        """The companies of which this part of the present round is in doubt."""
        return {company for company in COMPANIES if (self.game.round_number, company, part) in self.unsure}

    def sure_of(self, company: str, move: MarkerMove) -> MarkerMove:
        """A move of this round, with only those of its payouts that are beyond doubt."""
        if company not in self.doubted("payouts"):
            return move
        kept = () if company in self.doubted("outcome") else (SPLIT, BANKRUPTCY)
        return replace(move, payouts=tuple(payout for payout in move.payouts if payout in kept))

    def held_back(self, place: Place) -> "Explanation":
        """The game as it is known now, for a screen that stays at an earlier place."""
        if place >= self.story.place:
            return self
        game = replace(self.game, rounds=self.game.rounds[: place.round], phase=place.phase)
        return replace(self, stories=(replace(self.story, game=game, step=place.step),))


def explain(explained: Explanation, trail: Iterable[Event | Undone]) -> Explanation:
    """Extends an explanation by what was seen and said. Raises IllegalMove for a refused statement."""
    for event in trail:
        unfinished = explained.unfinished
        explained = replace(explained, unfinished=None) if unfinished else explained
        if isinstance(event, Undone):
            explained = _ignore(explained, event.seen)
        elif isinstance(event, Seen):
            before, seen = explained, event
            if unfinished and event.with_last:
                before, seen = unfinished[0], unfinished[1].then(event)
            explained = _see(before, seen)
            if seen.markers and not (seen.cards or seen.cards_gone):
                explained = replace(explained, unfinished=(before, seen))
        elif isinstance(event, CardsRenamed):
            explained = replace(explained, history=PairHistory())
        else:
            explained = _state(explained, event)
    return _with_doubts(explained) if explained.game.setup.kind is GameKind.BOOKS else explained


def _with_doubts(explained: Explanation) -> Explanation:
    """Tells the books which payouts are only guessed, so that the audit does not rest on those."""
    story, doubts = explained.story, explained.unsure
    doubted = frozenset(company for _round, company, part in doubts if part == "payouts")
    if doubted == story.game.doubted:
        return explained
    return replace(
        explained, stories=(replace(story, game=replace(story.game, doubted=doubted)), *explained.stories[1:])
    )


def _see(explained: Explanation, seen: Seen) -> Explanation:
    before, stories = explained.view, explained.stories
    sighted = {company: space for company, space in seen.markers.items() if space is not None}
    moved = [company for company, space in sighted.items() if space != before.markers.get(company)]
    # Where much has changed at once, nobody knows in what order it did.
    is_gap = seen.after_gap or len(moved) > 1 or len(seen.pairs) > 1 or "" in seen.pairs.values()
    covered = {c: None for c in seen.markers if c not in sighted or (is_gap and c in moved)}
    view = before.after(replace(seen, markers=covered))
    if seen.cards or seen.cards_gone:
        stories = tuple(piles.read(story, view) for story in stories)
    for weigh in phase_evidence.weighings(phase_evidence.ViewChange(seen, before, view)):
        stories = _each(stories, view, weigh)
    # Markers that have merely come back into sight go first, so that they count as checked.
    for company in sorted(sighted, key=lambda company: company in moved):
        hidden = view.after_marker(company, None)
        sighting = markers.Sighting(
            company, sighted[company], view.markers.get(company), company in view.covered, hidden
        )
        view = view.after_marker(company, sighted[company])
        stories = _moved(stories, view, sighting)
    if not stories[0].ready and markers.is_set_out(stories[0], view):
        stories = tuple(replace(story, ready=True) for story in stories)
    stories = _settled(stories, view, may_end=bool(sighted or seen.pairs))
    history = explained.history.after(seen, before, view, stories[0].game.setup)
    return Explanation(stories, view, explained.told, history)


def _moved(stories: Sequence[Story], view: CameraView, sighting: markers.Sighting) -> tuple[Story, ...]:
    """Extends each story only as far as the best so far leaves room, which spares most of the search."""
    extended: list[Story] = []
    best = stories[0].cost + costs.LIFTED + costs.PLAYED_PAST * len(COMPANIES)
    for story in stories:
        for new in markers.explanations(story, replace(sighting, budget=best + costs.MARGIN)):
            if new.spent <= best + costs.MARGIN or not extended:
                extended.append(new.checked(view))
                best = min(best, extended[-1].cost)
    return _cheapest(extended)


def _ignore(explained: Explanation, seen: Seen) -> Explanation:
    before, view = explained.view, explained.view.after(seen)
    moved = {c for c in COMPANIES if view.markers.get(c) != before.markers.get(c)}

    def ignoring(story: Story) -> Story:
        story = story.marking(Marker.OVERRULED, moved)
        return bids.overruled(story, view) if seen.meeples else story

    return replace(explained, stories=tuple(map(ignoring, explained.stories)), view=view)


def _state(explained: Explanation, event: Event) -> Explanation:
    stories, told, may_end = apply_statement(explained.stories, explained.view, explained.told, event)
    kept = _cheapest(story.checked(explained.view) for story in stories)
    kept = _settled(kept, explained.view, may_end=may_end)
    return Explanation(kept, explained.view, told, explained.history)


def _settled(stories: Sequence[Story], view: CameraView, *, may_end: bool) -> tuple[Story, ...]:
    """Ends Movement once every marker has arrived, and enters the piles or the count that lie in view."""

    def ended(story: Story) -> list[Story]:
        is_over = progress.is_all_moved(story, view)
        return progress.advance_to(story, view, Phase.ROUND_END) if is_over else [story]

    def counting(story: Story) -> list[Story]:
        # With no cards to clear away, nothing would ever show that the last round is over.
        game = story.game
        is_over = game.phase is Phase.ROUND_END and game.last_round and not story.marked(Marker.ASTRAY)
        is_bare = view.markers and not view.has_open_pairs
        return progress.next_round(story, view) if is_over and is_bare else [story]

    if may_end:
        stories = _each(_each(stories, view, ended), view, counting)
    return tuple(count.read(piles.read(story, view), view) for story in stories)


def _each(
    stories: Sequence[Story], view: CameraView, extend: Callable[[Story], Iterable[Story]]
) -> tuple[Story, ...]:
    extended = [new for story in stories for new in extend(story)]
    if len(extended) == len(stories) and all(map(operator.is_, extended, stories)):
        return tuple(extended)
    return _cheapest(story.checked(view) for story in extended)


def _cheapest(stories: Iterable[Story]) -> tuple[Story, ...]:
    """The stories worth keeping. Of two that agree on the present, the dearer is kept only as a doubt."""
    ranked = sorted(stories, key=lambda story: round(story.cost, 6))
    alike: dict[object, list[Story]] = {}
    for story in ranked:
        if story.cost > ranked[0].cost + costs.MARGIN or len(alike) == MOST_STORIES:
            break
        group = alike.setdefault(story.merge_key if len(ranked) > 1 else None, [])
        if not group:
            group.append(story)
        elif story.cost <= group[0].cost + costs.DOUBT:
            _join(group, story)
    kept = sorted(
        (story for group in alike.values() for story in group), key=lambda story: round(story.cost, 6)
    )
    return tuple(kept[:MOST_STORIES])


def _join(group: list[Story], story: Story) -> None:
    """Adds a rival to its group while the screen may ask about it. After that, only its doubt is kept."""
    last = story.game.round_number - 1
    for index, other in enumerate(group):
        doubts = list(differences(other.game, [story.game], range(1, last + 1)))
        if not any(doubt.round == last and doubt.differs_in("payouts") for doubt in doubts):
            group[index] = replace(other, doubts=other.doubts | story.doubts | parts_in_doubt(doubts))
            return
    group.append(story)
