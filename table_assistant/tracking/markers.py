"""Every way to explain that a marker is now seen where it is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import MarkerSet, Moved, MoveWithdrawn
from table_assistant.rules.market import follow_forecast, miscounts
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import BOOM_CARDS, BUST_CARDS
from table_assistant.tracking import costs
from table_assistant.tracking.card_plays import Play, cards_played, plays
from table_assistant.tracking.observations import A_PAIR, OFF_TRACK, CameraView
from table_assistant.tracking.pairs import ends_on, guesses, possible_forecasts, recoveries, without_guess
from table_assistant.tracking.progress import advance_to, may_be_over, missed_phases, next_round
from table_assistant.tracking.story import Marker, PairSource, Story


@dataclass(frozen=True)
class Sighting:
    company: str
    space: int
    was: int | None  # where it was seen last
    unwatched: bool  # it may have made several moves since
    view: CameraView  # with this marker covered
    budget: float = math.inf  # a story that costs more would be dropped, and need not be made


def explanations(story: Story, seen: Sighting) -> Iterator[Story]:
    company, game, state = seen.company, story.game, story.markers[seen.company]
    if seen.space != seen.was:
        story = story.charged(costs.PLAYED_PAST * len(story.marked(Marker.ASTRAY) - {company}))
    if state is Marker.OVERRULED:
        if seen.space == seen.was:
            yield story
            return
        story = story.unmarking(state, [company])
    is_found = state is Marker.LOST and seen.space
    if game.phase is Phase.PRICES and seen.space:
        yield story.applying(MarkerSet(company, seen.space))
    elif not game.setup.has_rounds or game.phase is Phase.FINALE:
        yield story
    elif game.phase is Phase.COUNT or (is_found and game.phase is Phase.ROUND_END):
        found = story.unmarking(state, [company]) if is_found else story
        yield story if game.phase is Phase.COUNT else found
        if is_found and company in story.unknown:
            yield from guesses(found, company, seen.space)
    elif not (story.ready or story.place > story.at(Phase.SETUP)):
        yield story  # the markers are still being set out
    elif is_found:
        for recovered in recoveries(story, company):
            yield from _in_any_round(recovered, replace(seen, was=None))
    else:
        for explained in _in_any_round(story, seen):
            yield explained.unmarking(Marker.COVERED, [company])


def is_set_out(story: Story, view: CameraView) -> bool:
    return all(view.markers.get(company) == story.game.rounds[0].opening[company] for company in COMPANIES)


def _in_any_round(story: Story, seen: Sighting) -> Iterator[Story]:
    company, space, game = seen.company, seen.space, story.game
    state, is_guessed = story.markers[company], story.sources.get(company) is PairSource.GUESSED
    is_put_back = is_guessed and space == story.starts[company] != story.belongs(company)
    if is_put_back and game.phase is Phase.MOVEMENT:
        yield without_guess(story, company).charged(costs.PUT_BACK)
        return
    if space == seen.was or (space and space == story.belongs(company)):
        yield story
        return
    if state is Marker.EARLY and space == story.starts[company]:
        yield story.unmarking(state, [company])
    yield _unexplained(story, seen)
    # A card that was miscounted has been paid for, as its marker went astray.
    is_mended = (
        state is Marker.ASTRAY and not game.forecasts_applied and abs(space - (seen.was or space)) == 1
    )
    yield from _in_this_round(story.unmarking(Marker.ASTRAY, [company]), seen, paid=costs.CARD * is_mended)
    if seen.was and space and not story.allows(company, seen.was):
        accepted = story.applying(MarkerSet(company, seen.was)).charged(costs.PLAYED_ON)
        yield from _in_this_round(accepted.unmarking(Marker.ASTRAY, [company]), seen)
    if may_be_over(story, seen.view):
        has_arrived = seen.was == story.belongs(company)
        is_hasty = not has_arrived or (seen.unwatched and game.phase is Phase.MOVEMENT)
        ending = story.charged(costs.ROUND_UNDER_A_HAND * is_hasty)
        if (has_arrived or seen.unwatched) and ending.cost + costs.CARD <= seen.budget:
            view = seen.view.after_marker(company, seen.was) if has_arrived else seen.view
            for following in next_round(ending, view):
                is_lost = following.markers[company] is Marker.LOST
                for start in recoveries(following, company) if is_lost else [following]:
                    yield from _in_this_round(start, replace(seen, unwatched=False))


def _unexplained(story: Story, seen: Sighting) -> Story:
    """The story in which the marker is simply misplaced.

    `Story.checked` charges for a marker that goes astray, but not for one that is astray already.
    """
    company = seen.company
    if seen.space == OFF_TRACK:
        move = story.last_move(company)
        is_due = move and ends_on(move, OFF_TRACK) and (seen.was != move.end or move.start == move.end)
        return story if is_due else story.charged(costs.LIFTED)
    if story.game.phase is Phase.MOVEMENT and seen.space == story.starts[company] and seen.was:
        return story.charged(costs.PUT_BACK)
    cost = story.going_astray(company, seen.space)
    if seen.was != story.starts[company] and not story.allows(company, seen.space):
        # Only its first move can be a miscount.
        return story.marking(Marker.ASTRAY, [company]).charged(
            cost if seen.was == OFF_TRACK else max(cost, costs.KNOCKED)
        )
    return story.charged(cost * (story.markers[company] is Marker.ASTRAY))


def _in_this_round(story: Story, seen: Sighting, paid: float = 0) -> Iterator[Story]:
    company, space, game = seen.company, seen.space, story.game
    if company in game.round.closing:
        return
    undone = list(_taken_back(story, seen))
    yield from undone
    if story.sources.get(company) is PairSource.GUESSED:  # the move that it was guessed from was a slip
        story = without_guess(story, company).charged(
            costs.MISCOUNT if abs(space - (seen.was or 0)) == 1 else costs.KNOCKED
        )
    yield from _by_forecast(story, seen)
    lateness = _lateness(story, company)
    if lateness is None:
        return
    is_early = story.markers[company] is Marker.EARLY
    may_follow_too = is_early or story.markers[company] is Marker.COVERED or seen.unwatched
    for play in plays(game, company, story.starts[company]):
        lands = ends_on(play.move, space) and game.phase is not Phase.ROUND_END and not is_early
        follows = may_follow_too and len(play.moves) < 3 and _forecast_fits(story, seen, play.move.end)
        # Unless the camera can tell the cards, the opposite one would be the same story over again.
        lands &= not undone or seen.view.coverage.pairs or bool(play.move.payouts)
        if not (lands or follows):
            continue
        cost = lateness + _cost_of(play, story) - paid
        moves = [Moved(company, steps) for steps in play.moves]
        cost += missed_phases(story, seen.view, Phase.ACTION)
        if story.cost + cost + (not lands) * costs.CARD_UNDER_A_HAND > seen.budget:
            continue
        for played in advance_to(story.charged(cost), seen.view, Phase.ACTION):
            played = played.applying(*moves)
            if lands:
                yield played
            if follows and is_early:
                yield played
            elif follows:
                yield from _by_forecast(played.charged(costs.CARD_UNDER_A_HAND), seen, after_cards=True)


def _lateness(story: Story, company: str) -> float | None:
    """What it costs on top to have a card played on this marker by now; None where that is past belief."""
    game = story.game
    if not story.has_reached(Phase.SELLING) or story.markers[company] is Marker.COVERED:
        return costs.CARD_WHILE_LIFTED if story.evidence.lifted > 0 else 0
    has_begun = story.is_revealing or game.phase is Phase.ROUND_END
    return None if has_begun else costs.CARD_TOO_LATE


def _cost_of(play: Play, story: Story) -> float:
    game, hidden = story.game, len(play.moves) - 1
    cost = (
        costs.CARD * len(play.moves)
        + costs.CARD_UNDER_A_HAND * hidden
        + costs.PAYOUT * len(play.move.payouts)
    )
    if hidden and (play.move.splits or play.move.bankrupt):
        cost += costs.PAYOUT_UNDER_A_HAND
    card = game.rules.action_steps
    for steps, in_the_box in ((card, BOOM_CARDS), (-card, BUST_CARDS)):
        if count := play.moves.count(steps):
            cost += costs.CARD_BEYOND_THE_BOX * min(
                count, max(0, cards_played(game, steps) + count - in_the_box)
            )
    if any(abs(steps) != card for steps in play.moves) and not game.able("nudges_price"):
        cost += costs.UNKNOWN_INVESTOR
    return cost


def _taken_back(story: Story, seen: Sighting) -> Iterator[Story]:
    game = story.game
    told = game.action(game.round)
    own = [index for index, (made, _way) in enumerate(told) if made.company == seen.company]
    made, way = told[own[-1]] if own and not game.forecasts_applied else (None, None)
    if isinstance(made, Moved) and way and way.start == seen.space and seen.was in (way.end, OFF_TRACK):
        # Once other cards have been played, it is as likely that a rival has played the opposite one.
        later = len(told) - 1 - own[-1]
        was_settled = seen.was == way.end and bool(way.splits or way.bankrupt)
        cost = costs.TAKEN_BACK + later * costs.TAKEN_BACK_LATER + was_settled * costs.PAYOUT_TAKEN_BACK
        yield story.applying(MoveWithdrawn(own[-1])).charged(cost)


def _forecast_fits(story: Story, seen: Sighting, start: int, *, miscounted: bool = False) -> bool:
    game, known = story.game, story.forecasts.get(seen.company)
    track = game.setup.tracks[seen.company]
    forecasts = [known] if known else possible_forecasts(game, game.round)
    marker_moves = (follow_forecast(track, start, forecast) for forecast in forecasts)
    if miscounted and any(seen.space in miscounts(track, start, forecast) for forecast in forecasts):
        return True
    return any(move.visited and ends_on(move, seen.space) for move in marker_moves)


def _by_forecast(story: Story, seen: Sighting, *, after_cards: bool = False) -> Iterator[Story]:
    company, view = seen.company, seen.view
    if not _forecast_fits(story, seen, story.starts[company], miscounted=not after_cards):
        return
    # The first such pair is paid for with Movement's start.
    is_missed = view.coverage.pairs or (view.backs.value >= A_PAIR and not view.backs.fall)
    begun = [story.charged(costs.PAIR_OUT_OF_VIEW * (is_missed and company not in story.forecasts))]
    if not story.game.forecasts_applied:
        is_known = company in story.forecasts
        if is_known and not after_cards and _forecast_fits(story, seen, story.starts[company]):
            yield story.marking(Marker.EARLY, [company]).charged(costs.MOVED_EARLY)
        cost = costs.ACTION_ENDS + costs.FIRST_MOVER * is_known + missed_phases(story, view, Phase.MOVEMENT)
        is_unturned = view.backs.value >= A_PAIR and story.evidence.lifted <= 0
        cost += costs.PAIR_AFTER_ITS_MOVE if is_unturned else costs.PAIR_OUT_OF_VIEW
        begun = (
            advance_to(story.charged(cost), view, Phase.MOVEMENT) if story.cost + cost <= seen.budget else []
        )
    for moving in begun:
        if company not in moving.forecasts:
            yield from guesses(moving, company, seen.space, miscounted=not after_cards)
        elif not story.game.forecasts_applied or after_cards:
            yield moving
