"""Applies what the players have said to the stories. It binds: a story that it does not fit is dropped."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from table_assistant.rules import events
from table_assistant.rules.engine import apply
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import Event
from table_assistant.rules.phases import Phase, evening_phases
from table_assistant.tracking import bids, count, progress, statements
from table_assistant.tracking.doubts import company_rounds
from table_assistant.tracking.observations import CameraView
from table_assistant.tracking.pairs import guesses, with_guesses, with_pair, without_guess
from table_assistant.tracking.story import Marker, PairSource, Place, Story

ABOUT_MOVES = (events.Moved, events.MarkerSet, events.MoveWithdrawn)
ABOUT_PAIRS = (events.PairRevealed, events.PairWithdrawn)
ABOUT_NO_PHASE = (
    events.BondsBought,
    events.DiceRolled,
    events.FirstPlayerChanged,
    events.PlayersChanged,
    events.SeatsSwapped,
    events.PhoneCount,
    events.SeatRetired,
    events.InvestorKept,
    events.InvestorReturned,
    events.RulesChanged,
    events.ScoreAdjusted,
    statements.MarkerMisread,
)
AFTER_PLAY = (Phase.PRICES, Phase.COUNT, Phase.FINALE)
PRESSING_ON = (statements.Stepped, events.Advanced, events.Jumped, events.LedgerClosed)


def apply_statement(
    stories: Sequence[Story], view: CameraView, told: Place, event: Event
) -> tuple[list[Story], Place, bool]:
    """Returns the stories that fit, how far the players have pressed on, and whether Movement may end."""
    shown = stories[0]
    if isinstance(event, statements.Reached):
        return (*_reached(stories, view, event), True)
    if isinstance(event, statements.Answered):
        return [story for story in stories if _agrees(story, event)] or list(stories), told, True
    after = _said(shown, view, event)
    for story in stories[1:]:
        if _is_meant_too(story, shown, event):
            with suppress(IllegalMove):
                after += _said(story, view, event)
    may_end = isinstance(event, (*ABOUT_MOVES, *ABOUT_PAIRS, statements.MarkerMisread))
    return after, after[0].place if isinstance(event, PRESSING_ON) else told, may_end


def _reached(
    stories: Sequence[Story], view: CameraView, event: statements.Reached
) -> tuple[list[Story], Place]:
    setup = stories[0].game.setup
    is_last = event.phase in (Phase.COUNT, Phase.FINALE)
    if event.phase not in evening_phases(setup) or not 1 <= event.round <= setup.rounds or event.step < 0:
        raise IllegalMove("this game has no such phase")
    place = Place.of(setup, event.round, event.phase, event.step)
    # Whoever presses on from the bonds has said what was bought, be it nothing.
    from_bonds = {event.round} if evening_phases(setup)[place.order - 1] is Phase.BONDS else set()
    reached = []
    for story in stories:
        if not is_last or story.game.last_round or story.game.phase in AFTER_PLAY or not setup.has_rounds:
            reached += progress.advance(story, view, place)
    if not reached:
        raise IllegalMove("there are rounds to play")
    return [replace(story, bonds_passed=story.bonds_passed - from_bonds) for story in reached], place


def _agrees(story: Story, answer: statements.Answered) -> bool:
    if not 1 <= answer.round <= story.game.round_number:
        return False
    course = company_rounds(story.game, answer.round).get(answer.company)
    return course is not None and (course.moves, course.forecast) == (answer.moves, answer.forecast)


def _is_meant_too(story: Story, shown: Story, event: Event) -> bool:
    """Whether a statement about the game on the screen fits this rival story as well."""
    if isinstance(event, ABOUT_NO_PHASE + ABOUT_PAIRS):
        return story.game.round_number == shown.game.round_number
    same_moves = story.game.round.moves == shown.game.round.moves
    return story.place == shown.place and (same_moves or not isinstance(event, ABOUT_MOVES))


def _said(story: Story, view: CameraView, event: Event) -> list[Story]:
    game = story.game
    match event:
        case events.Advanced():
            apply(game, event)  # for its refusals
            return [replace(one, bonds_passed=story.bonds_passed) for one in progress.next_phase(story, view)]
        case events.Jumped(phase):
            apply(game, event)
            return progress.jump(story, view, phase)
        case statements.Stepped(step):
            if step < 0:
                raise IllegalMove("there is no such step")
            return [replace(story, step=step)]
        case events.PairRevealed(company) | events.PairWithdrawn(company):
            said = (
                with_pair(story, event)
                if isinstance(event, events.PairRevealed)
                else without_guess(story, company).applying(event)
            )
            is_entered = isinstance(event, events.PairRevealed)
            said = replace(said.knowing(company, PairSource.ENTERED if is_entered else None), conflicts={})
            if not is_entered:
                return [progress.with_markers_overruled(said, view, [company])]
            return with_guesses(said, view) if game.forecasts_applied else [said]
        case events.MarkerSet(company):
            return _after_moves(story.applying(event), view, company)
        case events.Moved(company):
            return _after_moves(without_guess(story, company).applying(event), view, company)
        case events.MoveWithdrawn(index):
            said, company = story.applying(event), game.round.moves[index].company
            return _after_moves(without_guess(said, company), view, company)
    return [_noted(story, view, event)]


def _after_moves(story: Story, view: CameraView, company: str) -> list[Story]:
    story = story.unmarking(Marker.OVERRULED, [company]).unmarking(Marker.LOST, [company])
    space = view.marker(company)
    has_moved_on = (
        story.game.forecasts_applied and company in story.unknown and space != story.starts[company]
    )
    guessed = list(guesses(story, company, space)) if space and has_moved_on else []
    return guessed or [progress.with_markers_overruled(story, view, [company])]


def _noted(story: Story, view: CameraView, event: Event) -> Story:
    match event:
        case statements.MarkerMisread(company):
            return story.marking(Marker.OVERRULED, [company])
        case statements.MovedEarly(company, space):
            change = story.marking if space else story.unmarking
            return change(Marker.EARLY, [company])
        case statements.Recounted():
            return count.recounted(story, view)
    said = story.applying(event)
    match event:
        case events.BidsStand() | events.Bid():
            return bids.overruled(said, view)
        case events.BondsBought(round=number):
            return replace(said, bonds_passed=said.bonds_passed - {number or said.game.round_number})
        case events.Counted(seat, _, by_hand, parts) if parts or said.game.phase is Phase.COUNT:
            own = {count.step_of(said.game, seat, part) for part in parts} if parts else {said.step}
            steps = said.cards.by_hand | own if by_hand else said.cards.by_hand - own
            return replace(said, cards=replace(said.cards, by_hand=steps))
        case events.SeatsSwapped():
            entered = [step for at, step in enumerate(count.steps(story.game)) if at in story.cards.by_hand]
            steps = frozenset(count.step_of(said.game, event.moved(seat), part) for seat, part in entered)
            return replace(said, cards=replace(said.cards, by_hand=steps))
    return said
