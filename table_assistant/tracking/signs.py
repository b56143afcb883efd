"""What cards and meeples say about how far a round has come. Each function gives a story's successors."""

from dataclasses import dataclass, replace
from itertools import product

from table_assistant.core.names import COMPANIES
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import Jumped, PairRevealed
from table_assistant.rules.ledger.piles import cards_in_piles
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.tracking import bids, costs
from table_assistant.tracking.doubts import PARTS
from table_assistant.tracking.observations import Seen, View
from table_assistant.tracking.pairs import with_guesses, with_pair
from table_assistant.tracking.progress import (
    advance,
    advance_to,
    end_movement,
    may_be_over,
    next_round,
    unseen_phases,
)
from table_assistant.tracking.story import OpenCards, Story

A_PAIR = 2  # cards


@dataclass(frozen=True)
class ViewChange:
    seen: Seen
    before: View
    view: View  # with the markers as they were, since those are explained last


def _in_next_round(story: Story, view: View, phase: Phase | None = None) -> list[Story]:
    """For a sign that the round is over, which may be false."""
    stories = next_round(story, view)
    if phase and not story.game.last_round:
        stories = [reached for following in stories for reached in advance_to(following, view, phase)]
        excess = min(one.cost for one in stories) - story.cost - costs.ROUND_ABANDONED
        stories = [one.paying(-max(0, excess)) for one in stories]
    return [*stories, story.paying(costs.FALSE_SIGN)]


def _is_in_play(story: Story) -> bool:
    return story.game.phase in (Phase.MOVEMENT, Phase.ROUND_END)


def cleared(story: Story, change: ViewChange) -> list[Story]:
    """The pairs are gathered up, or the round marker is moved on."""
    before, view, game = change.before, change.view, story.game
    gathered = before.pairs and not view.pairs
    moved_on = before.calendar and view.calendar and view.calendar > before.calendar
    if not ((gathered or moved_on) and _is_in_play(story)):
        return [story]
    if game.lays_cards and game.phase is Phase.MOVEMENT:
        return [*end_movement(story, view), story.paying(costs.FALSE_SIGN)]
    if view.pairs or (game.lays_cards and (game.able("declares_dividend") or game.able("earns_variety"))):
        return [*advance_to(story, view, Phase.ROUND_END), story.paying(costs.FALSE_SIGN)]
    return _in_next_round(story, view)


def dated(story: Story, change: ViewChange) -> list[Story]:
    """The round marker says that a round has gone by unnoticed, so nothing so far is sure."""
    if not (
        change.seen.calendar and story.game.phase is not Phase.SETUP and story.is_behind_calendar(change.view)
    ):
        return [story]
    is_watched = change.view.coverage.pairs or change.view.coverage.bids
    lost = set() if is_watched else set(product(range(1, story.game.round_number + 1), COMPANIES, PARTS))
    return [replace(story, doubts=story.doubts | lost).paying(costs.FALSE_SIGN)]


def dealt(story: Story, change: ViewChange) -> list[Story]:
    """Face-down pairs appear."""
    totals, fewest = change.seen.totals, story.signs.fewest_backs
    if not totals:
        return [story]
    if fewest is None or totals.backs < fewest:
        return [replace(story, signs=replace(story.signs, fewest_backs=totals.backs))]
    more, phase = totals.backs - fewest, story.game.phase
    if change.before.totals and totals.backs <= change.before.totals.backs:
        return [story]
    # In Movement, one pair that comes back was only lifted.
    if more >= A_PAIR * (2 if phase is Phase.MOVEMENT else 1) and _is_in_play(story):
        return _in_next_round(story, change.view, Phase.INFORMATION)
    return advance_to(story, change.view, Phase.INFORMATION) if more >= A_PAIR else [story]


def lifted(story: Story, change: ViewChange) -> list[Story]:
    """Face-down pairs leave their places: to be revealed, perhaps out of view, or only to be looked at."""
    totals, before, game, signs = change.seen.totals, change.before.totals, story.game, story.signs
    if not (totals and before) or game.lays_cards:
        return [story]
    if game.phase is Phase.MOVEMENT:
        return [
            story.paying(
                costs.FALSE_SIGN * (totals.backs >= before.backs + A_PAIR and not story.is_revealing)
            )
        ]
    if game.phase is not Phase.ACTION:
        return [story]
    most = max(signs.most_backs, before.backs, totals.backs)
    away = (most - totals.backs) // A_PAIR
    begun = []
    if away > signs.lifted:
        start = replace(story, signs=replace(signs, lifted=0)).paying(costs.UNSEEN_START)
        begun = advance_to(start, change.view, Phase.MOVEMENT)
    return [replace(story, signs=replace(signs, most_backs=most, lifted=away)), *begun]


def piled(story: Story, change: ViewChange) -> list[Story]:
    """The piles grow, and go."""
    totals, before, view, game = change.seen.totals, change.before.totals, change.view, story.game
    if not totals or story.has_reached(Phase.MOVEMENT):
        return [story]
    signs = story.signs
    fewest = totals.piled if signs.fewest_piled is None else min(signs.fewest_piled, totals.piled)
    turned_up = ((1, totals.booms > before.booms), (-1, totals.busts > before.busts)) if before else ()
    actions = signs.actions.union(
        way for way, is_new in turned_up if is_new and story.has_reached(Phase.SETUP)
    )
    most = max(signs.most_piled, totals.piled) if story.has_reached(Phase.SUPPLY) else totals.piled
    story = replace(story, signs=replace(signs, fewest_piled=fewest, most_piled=most, actions=actions))
    grown, gone = totals.piled - fewest, most - totals.piled
    if not story.has_reached(round_phases(game.setup)[0]) and grown <= len(game.setup.players) + 1:
        return [story]  # the starting shares and the deck are market cards too
    if bids.is_complete(game):
        is_taken = gone >= A_PAIR
    else:
        is_taken = gone >= game.piles and 2 * gone > most - (signs.fewest_piled or 0)
    if is_taken:
        return _piles_taken(story, view)
    if story.place == story.at(Phase.DEMAND, 1) and not (gone or bids.is_complete(game)):
        story = _piles_back(story).doing(Jumped(Phase.DEMAND if game.round.bids else Phase.SUPPLY))
    if grown >= cards_in_piles(game):
        return advance_to(story, view, Phase.DEMAND)
    return advance_to(story, view, Phase.SUPPLY) if grown >= min(game.piles, 3) else [story]


def _piles_taken(story: Story, view: View) -> list[Story]:
    """The ledger first has the winners show their fees."""
    return advance(
        story, view, story.at(Phase.DEMAND, 1) if story.game.lays_cards else story.at(Phase.ACTION)
    )


def _piles_back(story: Story) -> Story:
    """They had not been taken after all."""
    return replace(story.doing(Jumped(Phase.DEMAND)), step=0, cards=OpenCards())


def bid(story: Story, change: ViewChange) -> list[Story]:
    """Meeples land, and leave."""
    if not change.seen.meeples:
        return [story]
    view, game, signs = change.view, story.game, story.signs
    lying = view.bids(game)
    arrived = lying - change.before.bids(game)
    if game.phase in (Phase.INVESTORS, Phase.SETUP) and (
        view.coverage.pairs or not story.ready or game.phase is Phase.INVESTORS
    ):
        arrived = frozenset()  # they are bidding for investors, or have merely been put down there
    elif _is_in_play(story):
        arrived = arrived.difference(game.round.bids)
    elif game.round_number > 1 and view.coverage.pairs and not story.has_reached(Phase.SUPPLY):
        arrived = arrived.difference(game.rounds[-2].bids)  # they were only out of sight
    idle = (signs.idle & lying) | (lying - change.before.bids(game) - arrived)
    story = replace(story, signs=replace(signs, idle=idle))
    if arrived and _is_in_play(story) and not game.last_round:
        *later, same = _in_next_round(story, change.before, Phase.DEMAND)
        return [*(bids.follow_meeples(one, view)[0] for one in later), same]
    if story.place <= story.at(Phase.DEMAND):
        if not (arrived or game.phase is Phase.DEMAND):
            return [story]
        (story,) = advance_to(story, view, Phase.DEMAND)
        story = bids.follow_meeples(story, view)[0]
        is_taken = bids.is_complete(story.game) and not lying.issuperset(story.game.round.bids)
        return _piles_taken(story, view) if is_taken and not arrived else [story]
    if arrived and game.phase in (Phase.DEMAND, Phase.ACTION) and not game.round.moves:
        # A meeple was lifted for second thoughts, and not because its pile was taken.
        reopened, refused = bids.follow_meeples(_piles_back(story), view)
        if not refused and reopened.game.round.bids != game.round.bids:
            return [reopened, story.paying(costs.FALSE_SIGN)]
    return [story]


def revealed(story: Story, change: ViewChange) -> list[Story]:
    """Pairs turn face up."""
    seen, view, game = change.seen, change.view, story.game
    if story.conflicts.keys() & seen.pairs.keys():
        story = replace(story, conflicts={c: f for c, f in story.conflicts.items() if c not in seen.pairs})
    new = {company: forecast for company, forecast in seen.pairs.items() if forecast}
    if not new or story.has_reached(Phase.COUNT):
        return [story]
    if not game.forecasts_applied:
        new = {c: f for c, f in new.items() if game.round.pairs.get(c) != f and c not in story.entered}
    stories = []
    company = next(iter(new), "")
    has_moved = seen.markers.get(company) not in (None, change.before.markers.get(company))
    if len(new) == 1 and game.setup.public_pair and not has_moved:
        pair = PairRevealed(company, new[company], public=True)
        if game.forecasts_applied:
            if story.forecasts.get(company) != pair.forecast and may_be_over(story, view):
                stories = [s for later in next_round(story, view) for s in _with_public(later, view, pair)]
        elif game.round.public in (None, company) or not (
            game.round.public in view.pairs or story.has_reached(Phase.ACTION)
        ):
            return _with_public(story, view, pair) if game.round.public not in story.entered else [story]
    if not new:
        return [story]
    if (
        len(new) == 1
        and game.setup.public_pair
        and not (game.round.public or story.has_reached(Phase.MOVEMENT))
    ):
        # Its marker has moved too. Before any auction, that is more likely a slip than Movement.
        # After it, the public pair may have lain there unproven until a Boom or Bust.
        late = costs.PUBLIC_PAIR_LATE * story.has_reached(Phase.ACTION)
        stories = _with_public(story.paying(late), view, PairRevealed(company, new[company], public=True))
        story = story.paying(unseen_phases(story, view))
    for moving in advance_to(story, view, Phase.MOVEMENT):
        for company, forecast in new.items():
            moving = _with_seen(moving, PairRevealed(company, forecast))
        stories += with_guesses(moving, view, unmoved=moving.game.phase is Phase.ROUND_END)
    return stories


def _with_public(story: Story, view: View, pair: PairRevealed) -> list[Story]:
    phases = round_phases(story.game.setup)
    following = phases[phases.index(Phase.INFORMATION) + 1]
    return [_with_seen(one, pair) for one in advance_to(story, view, following)]


def _with_seen(story: Story, pair: PairRevealed) -> Story:
    if pair.company in story.entered or pair.company in story.game.round.closing:
        return story
    try:
        return with_pair(story, pair)
    except IllegalMove:
        return replace(story, conflicts={**story.conflicts, pair.company: pair.forecast})
