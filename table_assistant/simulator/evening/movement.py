"""Movement and the round's end: pairs are revealed in one way or another, and markers follow them."""

from collections.abc import Sequence

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules.events import PairRevealed
from table_assistant.rules.market import MarkerMove
from table_assistant.rules.phases import Phase
from table_assistant.screens.wording import company_name
from table_assistant.simulator.evening import dealing
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.markers import miscount, wait_off_track, wrong_space
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.evening.stage import DemoSteps

ALL_TOGETHER = 0.5  # the share of plain rounds in which all pairs are turned before a marker moves
AFTER_MOVEMENT = ("movement", "round_end", "count_shares")


def movement(evening: Evening, played: PlayedPhase) -> DemoSteps:
    pairs = evening.pairs
    secret = [pair for pair in pairs if not pair.public]
    if evening.has(Habit.OUT_OF_VIEW):
        unseen = evening.rng.sample(secret, evening.rng.randint(2, len(secret)))
        if evening.keeps_books:  # the books should not rest on a guess
            unseen = [pair for pair in unseen if not _journey(evening, pair.company).payouts]
        for pair in pairs:
            yield from _call_out(evening, pair) if pair in unseen else _in_turn(evening, pair)
    elif evening.has(Habit.LATE_PAIR):
        for pair in pairs:
            yield from _marker_first(evening, pair)
    elif evening.has(Habit.TWO_AT_ONCE) or evening.rng.random() < ALL_TOGETHER:
        yield from _all_together(evening, pairs)
    else:
        for pair in pairs:
            yield from _in_turn(evening, pair)
    yield evening.step(_("Every marker has been moved."))
    evening.expects.in_step(played.before, *AFTER_MOVEMENT)


def _journey(evening: Evening, company: str) -> MarkerMove:
    game = evening.played(Phase.MOVEMENT).after
    return game.movement(game.round)[company]


def _still_to_move(evening: Evening, company: str) -> bool:
    move = _journey(evening, company)
    return bool(move.visited) and evening.stage.markers[company] == move.start


def _reveal(evening: Evening, pair: PairRevealed, habit: Habit | None = None) -> DemoSteps:
    if not pair.public:
        dealing.turn_up(evening, pair.company)
        caption, name = _("A pair is revealed: {forecast} for {company}."), company_name(pair.company)
        # A miscount that is first seen together with its pair looks like a Boom or Bust.
        passing = not evening.has(Habit.WRONG_SPACE)
        yield evening.step(caption, habit=habit, passing=passing, forecast=pair.forecast, company=name)


def _in_turn(evening: Evening, pair: PairRevealed) -> DemoSteps:
    yield from _reveal(evening, pair)
    yield from _follow(evening, pair.company, passing=evening.pairs.index(pair) % 3 > 0)


def _marker_first(evening: Evening, pair: PairRevealed) -> DemoSteps:
    yield from _follow(evening, pair.company, passing=False, has_pair=False)
    yield from _reveal(evening, pair, Habit.LATE_PAIR)


def _call_out(evening: Evening, pair: PairRevealed) -> DemoSteps:
    dealing.pick_up(evening, pair.company)
    caption = _("A player calls out {forecast} for {company}, and keeps the cards in hand.")
    name = company_name(pair.company)
    yield evening.step(caption, habit=Habit.OUT_OF_VIEW, passing=True, forecast=pair.forecast, company=name)
    yield from _follow(evening, pair.company, passing=False, has_pair=False)


def _all_together(evening: Evening, pairs: Sequence[PairRevealed]) -> DemoSteps:
    for pair in pairs:
        if not pair.public:
            dealing.turn_up(evening, pair.company)
    yield evening.step(_("The pairs are laid down together."))
    if evening.sees_table:
        evening.expects.in_step(evening.played(Phase.MOVEMENT).before, *AFTER_MOVEMENT)
    companies = [pair.company for pair in pairs if _still_to_move(evening, pair.company)]
    hasty = [company for company in companies if not _journey(evening, company).payouts][:2]
    if evening.has(Habit.TWO_AT_ONCE) and len(hasty) == 2:
        for company in hasty:
            evening.stage.put_marker(company, _journey(evening, company).end)
        yield evening.step(_("Each marker is checked against its own forecast."), habit=Habit.TWO_AT_ONCE)
    for company in companies:
        yield from _follow(evening, company, passing=True)


def _follow(evening: Evening, company: str, *, passing: bool, has_pair: bool = True) -> DemoSteps:
    """Moves a marker by its forecast. Without `has_pair`, its cards are not in view."""
    if not _still_to_move(evening, company):
        return
    move, mover = _journey(evening, company), evening.anybody()
    if evening.has(Habit.WRONG_SPACE) and company == _miscounted(evening):
        yield from miscount(evening, company, move, mover, Habit.WRONG_SPACE)
        passing = False
    yield from wait_off_track(evening, company, move, mover, is_plain=has_pair and evening.reads_cards)
    evening.stage.put_marker(company, move.end)
    price = money(evening.setup.tracks[company].price(move.end))
    caption = _("{player} moves {company} to {price}.")
    yield evening.step(caption, mover, passing=passing, company=company_name(company), price=price)


def _miscounted(evening: Evening) -> str | None:
    companies = (pair.company for pair in evening.pairs)
    return next((c for c in companies if wrong_space(evening, c, _journey(evening, c))), None)


def round_end(evening: Evening, played: PlayedPhase) -> DemoSteps:
    stage, is_last = evening.stage, played.after.last_round
    habits = [habit for habit in (Habit.CARDS_LEFT, Habit.ROUND_MARKER_FORGOTTEN) if evening.has(habit)]
    if not (is_last or Habit.ROUND_MARKER_FORGOTTEN in habits):
        stage.put_round_marker(evening.setup.rounds - evening.round - 1)
    if Habit.CARDS_LEFT not in habits:
        stage.take(*dealing.PAIRS)
    for habit in habits or (None,):
        yield evening.step(_("The round is over, and the bank pays what it owes."), habit=habit)
    # Until now a marker might still have been to move, with its forecast passing for a Boom or Bust.
    if evening.sees_table and not habits:
        evening.expects.prices(played.after.prices)
