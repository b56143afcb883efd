"""Takes a story on from phase to phase and from round to round."""

from collections.abc import Iterable
from dataclasses import replace

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Advanced, Jumped
from table_assistant.rules.phases import AFTER_SELLING, Phase, round_phases
from table_assistant.tracking import bids, costs
from table_assistant.tracking.observations import A_PAIR, CameraView
from table_assistant.tracking.pairs import with_guesses, without_guess
from table_assistant.tracking.story import Marker, PairSource, PhaseEvidence, Place, Story

MOST_UNMOVED = 3  # markers, in a round that is over


def advance(story: Story, view: CameraView, place: Place) -> list[Story]:
    """Takes the story on to a place, in every way that fits. One that is further on stays as it is."""
    if story.place >= place:
        return [story]
    if story.place[:2] == place[:2]:
        return [replace(story, step=place.step)]
    return [reached for following in next_phase(story, view) for reached in advance(following, view, place)]


def advance_to(story: Story, view: CameraView, phase: Phase) -> list[Story]:
    return advance(story, view, story.at(phase))


def next_phase(story: Story, view: CameraView) -> list[Story]:
    left = story.game.phase
    story = _leaving(story, view).applying(Jumped(Phase.ROUND_END) if left is Phase.MOVEMENT else Advanced())
    if left is Phase.ROUND_END:
        story = _new_round(story, view)
    return _entered(story, view)


def jump(story: Story, view: CameraView, phase: Phase) -> list[Story]:
    """Takes the story to any phase of this round, or to the count, on the players' word."""
    if story.at(phase) > story.place:
        return _entered(story.applying(Jumped(phase)), view)
    for company in () if phase in AFTER_SELLING else story.known_as(PairSource.GUESSED):
        story = without_guess(story, company)
    story = replace(story.applying(Jumped(phase)), step=0)
    return [with_markers_overruled(story, view, COMPANIES)]


def with_markers_overruled(story: Story, view: CameraView, companies: Iterable[str]) -> Story:
    """Overrules those of these markers that have yet to follow a change that the players made."""
    behind = {c for c in companies if (space := view.markers.get(c)) and not story.allows(c, space)}
    return story.marking(Marker.OVERRULED, behind)


def next_round(story: Story, view: CameraView) -> list[Story]:
    """Takes the story on to the next round, or after the last one to the count."""
    game = story.game
    if game.last_round:
        return advance_to(story, view, Phase.COUNT)
    return advance(story, view, Place.of(game.setup, game.round_number + 1, round_phases(game.setup)[0]))


def may_be_over(story: Story, view: CameraView) -> bool:
    """Whether a marker or a pair is worth trying as the next round's. It spares most of the search."""
    waiting = [c for c in story.unknown if view.marker(c) == story.starts[c]]
    return story.game.forecasts_applied and not story.game.last_round and len(waiting) <= MOST_UNMOVED


def is_all_moved(story: Story, view: CameraView) -> bool:
    """Whether every marker has followed its forecast. One that pays a dividend has nowhere to go."""
    game = story.game
    if game.phase is not Phase.MOVEMENT or story.conflicts:
        return False
    # A marker that is overruled where it belongs was undone; one that is overruled elsewhere was misread.
    overruled = story.marked(Marker.OVERRULED)
    if not all((view.marker(c) == game.spaces[c]) != (c in overruled) for c in COMPANIES):
        return False
    unused = game.unused_forecasts(game.round)
    return not story.unknown or (unused is not None and all(value.startswith("$") for value in unused))


def missed_phases(story: Story, view: CameraView, phase: Phase) -> float:
    """The cost of going on to this phase, for all that the camera should have seen on the way and did not."""

    def passes(one: Phase) -> bool:
        return story.place <= story.at(one) < story.at(phase)

    def missed(one: Phase) -> float:
        if one in view.witnessed:
            return costs.PHASE_MISSED
        return costs.PHASE_OUT_OF_VIEW * (coverage.pairs or coverage.table)

    coverage, has_piles, cost = view.coverage, view.piled.rise > A_PAIR, 0.0
    if passes(Phase.INFORMATION) and view.backs.value < view.backs.low + A_PAIR:
        cost += missed(Phase.INFORMATION)
    if passes(Phase.SUPPLY) and not has_piles:
        cost += missed(Phase.SUPPLY)
    if passes(Phase.DEMAND):
        has_bids = bids.is_complete(story.game) if coverage.bids else story.game.phase is Phase.DEMAND
        unseen = costs.PHASE_MISSED if coverage.bids else costs.PHASE_OUT_OF_VIEW * coverage.things
        cost += unseen * (not has_bids) + costs.PILES_LEFT * has_piles
    return cost


def _leaving(story: Story, view: CameraView) -> Story:
    game = story.game
    if game.phase is Phase.BONDS and not game.round.bonds:
        return replace(story, bonds_passed=story.bonds_passed | {game.round_number})
    if game.phase is Phase.DEMAND:
        return bids.completed(story, view)
    if game.phase is Phase.ROUND_END:
        story = story.checked(view)
        lost = set(story.unknown).difference(story.without_forecast)
        return replace(story.marking(Marker.LOST, lost), spent=story.cost, sources={}, conflicts={})
    if game.phase is Phase.MOVEMENT:
        # By now it is too late to tell what these did in the round before.
        doubts = story.doubts | {(game.round_number - 1, c, "after") for c in story.marked(Marker.LOST)}
        return replace(story.unmarking(Marker.LOST), doubts=doubts)
    return story


def _new_round(story: Story, view: CameraView) -> Story:
    story = replace(story, evidence=PhaseEvidence(idle=view.bids(story.game)))
    return story.unmarking(Marker.EARLY).unmarking(Marker.COVERED)


def _entered(story: Story, view: CameraView) -> list[Story]:
    story, game = replace(story, step=0), story.game
    if game.phase is Phase.MOVEMENT:
        story = story.unmarking(Marker.OVERRULED)
        story = story.marking(Marker.COVERED, view.covered & story.marked(Marker.IN_PLACE))
        story = story.charged(costs.NOT_MENDED * len(story.marked(Marker.ASTRAY)))
        return with_guesses(replace(story, evidence=replace(story.evidence, lifted=0)), view)
    if game.phase is Phase.ROUND_END:
        unseen = story.marked(Marker.IN_PLACE).intersection(c for c in story.unknown if not view.marker(c))
        return with_guesses(story.marking(Marker.LOST, unseen), view, unmoved=True)
    return [story]
