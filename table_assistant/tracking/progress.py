"""Takes a story on from phase to phase and from round to round."""

from collections.abc import Iterable
from dataclasses import replace

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Advanced, Jumped, PilesTaken
from table_assistant.rules.ledger.piles import calls_in
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.tracking import bids, costs, count, laying
from table_assistant.tracking.observations import View
from table_assistant.tracking.pairs import with_guesses, without_guess
from table_assistant.tracking.story import Place, Signs, Story

MOST_UNMOVED = 3  # markers, in a round that is over


def advance(story: Story, view: View, place: Place) -> list[Story]:
    """Every way of being at least that far on."""
    if story.place >= place:
        return [story]
    if story.place[:2] == place[:2]:
        return [at_step(story, view, place.step)]
    return [reached for following in next_phase(story, view) for reached in advance(following, view, place)]


def advance_to(story: Story, view: View, phase: Phase) -> list[Story]:
    return advance(story, view, story.at(phase))


def at_step(story: Story, view: View, step: int) -> Story:
    game = story.game
    if game.phase is Phase.DEMAND and step:
        story = laying.piles_taken(bids.completed(story, view).doing(PilesTaken()), view)
    elif game.phase is Phase.ROUND_END and step:
        story = laying.closed(story, view)
    return replace(story, step=step)


def next_phase(story: Story, view: View) -> list[Story]:
    left = story.game.phase
    story = _leaving(story, view).doing(Jumped(Phase.ROUND_END) if left is Phase.MOVEMENT else Advanced())
    if left is Phase.ROUND_END:
        story = _new_round(story, view)
    return _entered(story, view)


def jump(story: Story, view: View, phase: Phase) -> list[Story]:
    """To any phase of this round, or to the count, on the players' word."""
    story = laying.closed(story, view)
    if story.at(phase) > story.place:
        return _entered(story.doing(Jumped(phase)), view)
    for company in story.guessed if story.at(phase) < story.at(Phase.MOVEMENT) else ():
        story = without_guess(story, company)
    story = count.begun(replace(story.doing(Jumped(phase)), step=0))
    return [with_markers_set_aside(story, view, COMPANIES)]


def with_markers_set_aside(story: Story, view: View, companies: Iterable[str]) -> Story:
    """The players have changed the record, and these markers may not have followed yet."""
    behind = {c for c in companies if (space := view.markers.get(c)) and not story.allows(c, space)}
    return replace(story, set_aside=story.set_aside | behind)


def next_round(story: Story, view: View) -> list[Story]:
    """After the last round comes the count."""
    game = story.game
    if game.last_round:
        return advance_to(story, view, Phase.COUNT)
    return advance(story, view, Place.of(game.setup, game.round_number + 1, round_phases(game.setup)[0]))


def may_be_over(story: Story, view: View) -> bool:
    """Whether a marker or a pair is worth trying as the next round's. It spares most of the search."""
    waiting = [c for c in story.unknown if view.marker(c) == story.starts[c]]
    return story.game.forecasts_applied and not story.game.last_round and len(waiting) <= MOST_UNMOVED


def end_movement(story: Story, view: View) -> list[Story]:
    """The ledger first has holders show their cards."""
    game = story.game
    if (
        game.lays_cards
        and game.phase is Phase.MOVEMENT
        and (story.unknown or calls_in(game, game.round, game.phase))
    ):
        return advance(story, view, story.at(Phase.MOVEMENT, 1))
    return advance_to(story, view, Phase.ROUND_END)


def is_all_moved(story: Story, view: View) -> bool:
    """Whether every marker has followed its forecast. One that pays a dividend has nowhere to go."""
    game = story.game
    if game.phase is not Phase.MOVEMENT or story.step or story.conflicts:
        return False
    # A marker that is set aside where it belongs was undone; one that is set aside elsewhere was misread.
    if not all((view.marker(c) == game.spaces[c]) != (c in story.set_aside) for c in COMPANIES):
        return False
    unused = game.unused_forecasts(game.round)
    return not story.unknown or (unused is not None and all(value.startswith("$") for value in unused))


def unseen_phases(story: Story, view: View) -> float:
    """The cost of being in Action or later, for what the camera should have seen of the round until then."""
    if story.has_reached(Phase.ACTION):
        return 0
    no_deal = view.coverage.pairs and not story.has_reached(Phase.INFORMATION)
    no_deal |= (
        view.coverage.pairs and story.place == story.at(Phase.INFORMATION) and not story.game.round.pairs
    )
    no_auction = view.coverage.bids and not bids.is_complete(story.game)
    return costs.PHASE_UNSEEN * (no_deal + no_auction)


def _leaving(story: Story, view: View) -> Story:
    story, game = laying.closed(story, view), story.game
    if game.phase is Phase.BONDS and not game.round.bonds:
        return replace(story, bonds_passed=story.bonds_passed | {game.round_number})
    if game.phase is Phase.DEMAND:
        return bids.completed(story, view)
    if game.phase is Phase.ROUND_END:
        story = story.checked(view)
        unresolved = frozenset(story.unknown) - story.unexplained
        lost = {(game.round_number - 1, company, "after") for company in story.unresolved}
        return replace(
            story,
            spent=story.cost - len(story.astray) ** 2 * costs.ASTRAY,
            guessed=frozenset(),
            conflicts={},
            unexplained=frozenset(),
            unresolved=unresolved,
            doubts=story.doubts | lost,
        )
    return story


def _new_round(story: Story, view: View) -> Story:
    piled = view.totals.piled if view.totals else None
    signs = Signs(story.signs.fewest_backs, fewest_piled=piled, idle=view.bids(story.game))
    # A card that is dealt where another once lay is not that card.
    spent = {
        card.number: story.cards.spent[card.number] for card in view.cards if card.number in story.cards.spent
    }
    story = replace(story, signs=signs, cards=replace(story.cards, spent=spent))
    return replace(story, entered=frozenset(), early=frozenset(), unchecked=frozenset())


def _entered(story: Story, view: View) -> list[Story]:
    story, game = replace(story, step=0), story.game
    if game.phase is Phase.MOVEMENT:
        story = story.paying(costs.PAIR_LIFTED * story.signs.lifted)
        signs = replace(story.signs, fewest_backs=view.totals.backs if view.totals else None, lifted=0)
        story = replace(story, unchecked=view.covered, set_aside=frozenset(), signs=signs)
        return with_guesses(story.paying(costs.NOT_MENDED * len(story.astray)), view)
    if game.phase is Phase.ROUND_END:
        return with_guesses(story, view, unmoved=True)
    return [count.begun(story)]
