"""Action and Selling: Booms and Busts are played, some of them carelessly, and shares are sold."""

from collections.abc import Sequence

from table_assistant.core.cards import BOOM, Card, Kind
from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules import market
from table_assistant.rules.market import MarkerMove
from table_assistant.rules.phases import Phase
from table_assistant.screens.wording import card_played, company_name
from table_assistant.simulator.evening import dealing
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.habits import Habit, quiet_neighbours
from table_assistant.simulator.evening.markers import miscount, wait_off_track
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.evening.stage import DemoSteps
from table_assistant.simulator.game.happenings import ActionPlayed, Sold


def action(evening: Evening, played: PlayedPhase) -> DemoSteps:
    cards, hasty = played.of(ActionPlayed), _hasty_moves(evening, played)
    boom = next((index for index, one in enumerate(cards) if one.card == BOOM), None)
    index = 0
    while index < len(cards):
        together = cards[index : index + (2 if index in hasty else 1)]
        if boom is not None and index <= boom < index + len(together) and evening.has(Habit.TAKEN_BACK):
            yield from _take_back(evening, cards[boom])
        if index in hasty:
            yield from _play_together(evening, together, hasty[index])
        else:
            yield from _play(evening, cards[index], is_first=not index)
        index += len(together)
    if evening.stage.is_covered:
        evening.stage.uncover()
        yield evening.step(_("The board is clear again, and the assistant catches up."))
    # Two cards under one hand may look just like a forecast, until the pairs are revealed.
    if cards and not hasty:
        evening.expects.in_step(played.before, "action")
        evening.expects.prices(played.after.prices)


def _hasty_moves(evening: Evening, played: PlayedPhase) -> dict[int, Habit]:
    """The moves that are made together with the next one."""
    for habit, same_marker in ((Habit.TWICE_UNDER_A_HAND, True), (Habit.TWO_AT_ONCE, False)):
        suitable = quiet_neighbours(played.after, played.after.round, same_marker=same_marker)
        if evening.has(habit) and suitable:
            return {suitable[0]: habit}
    return {}


def _journey(evening: Evening, company: str, steps: int) -> MarkerMove:
    return market.move(evening.setup.tracks[company], evening.stage.markers[company], steps)


def _play(evening: Evening, one: ActionPlayed, *, is_first: bool) -> DemoSteps:
    company, steps = one.move.company, one.move.steps
    move = _journey(evening, company, steps)
    if one.card:
        dealing.discard(evening, one.card)
    if is_first and one.card and evening.has(Habit.CARD_MISCOUNTED):
        yield from miscount(evening, company, move, one.player, Habit.CARD_MISCOUNTED)
    yield from wait_off_track(evening, company, move, one.player, is_plain=True)
    evening.stage.put_marker(company, move.end)
    caption, card = _("{player} plays on {company}: {card}."), card_played(steps, evening.setup.rules)
    yield evening.step(caption, one.player, card=card, company=company_name(company))


def _play_together(evening: Evening, cards: Sequence[ActionPlayed], habit: Habit) -> DemoSteps:
    for one in cards:
        if one.card:
            dealing.discard(evening, one.card)
        evening.stage.put_marker(one.move.company, _journey(evening, one.move.company, one.move.steps).end)
    yield evening.step(_("The assistant explains each marker by the shortest story."), cards[0].player, habit)


def _take_back(evening: Evening, boom: ActionPlayed) -> DemoSteps:
    """Tries the Boom on another company first, and takes it back."""
    moves = {c: _journey(evening, c, boom.move.steps) for c in COMPANIES if c != boom.move.company}
    quiet = [company for company, move in moves.items() if not move.payouts]
    for company in evening.rng.sample(quiet, min(1, len(quiet))):
        evening.stage.put_marker(company, moves[company].end)
        caption, card = (
            _("{player} plays on {company}: {card}."),
            card_played(boom.move.steps, evening.setup.rules),
        )
        yield evening.step(caption, boom.player, card=card, company=company_name(company))
        evening.stage.put_marker(company, moves[company].start)
        yield evening.step(_("{player} thinks again, and takes it back."), boom.player, Habit.TAKEN_BACK)


def selling(evening: Evening, played: PlayedPhase) -> DemoSteps:
    yield from dealing.peek(evening, evening.anybody())
    for sold in played.of(Sold):
        if sold.sales:
            dealing.discard(evening, Card.of(Kind.SHARE, sold.sales[-1].company))
            caption = _("{player} sells shares for {dollars}.")
            yield evening.step(caption, sold.player, passing=True, dollars=money(sold.dollars))
    yield from move_early(evening)


def move_early(evening: Evening) -> DemoSteps:
    if evening.has(Habit.EARLY_MARKER):
        company = evening.pairs[-1].company
        evening.stage.put_marker(company, evening.played(Phase.MOVEMENT).after.spaces[company])
        caption = _("{player} cannot wait, and moves {company} for its forecast.")
        yield evening.step(caption, evening.anybody(), Habit.EARLY_MARKER, company=company_name(company))
