"""Where a marker may stop on its way, in Action or in Movement."""

from table_assistant.core.language import _
from table_assistant.rules.market import MarkerMove
from table_assistant.screens.wording import company_name
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.stage import DemoSteps

WAITS = 0.7  # the share of splits and bankruptcies in which the marker does


def wait_off_track(
    evening: Evening, company: str, move: MarkerMove, player: int, *, is_plain: bool
) -> DemoSteps:
    """Parks a marker while holders settle up. With `is_plain` the assistant must say what they do."""
    if not (move.splits or move.bankrupt) or evening.rng.random() > WAITS:
        return
    evening.stage.park_marker(company, has_split=not move.bankrupt)
    caption = _("{company} waits on the dollar sign while its holders settle up.")
    if move.bankrupt:
        caption = _("{company} waits on the bin while its holders settle up.")
    yield evening.step(caption, player, Habit.MARKER_WAITS, company=company_name(company))
    if is_plain:
        evening.expects.announced(company)


def wrong_space(evening: Evening, company: str, move: MarkerMove) -> int | None:
    """Where a miscount ends: one too far, or else one short. None for a move that everybody stops for."""
    if not move.visited or move.splits or move.bankrupt:
        return None
    way, top = 1 if move.end > move.start else -1, len(evening.setup.tracks[company].prices)
    near = (move.end + way, move.end - way)
    return next((space for space in near if 1 <= space <= top and space != move.start), None)


def miscount(evening: Evening, company: str, move: MarkerMove, player: int, habit: Habit) -> DemoSteps:
    """Miscounts a move. The assistant must say so if it can read the pair."""
    is_plain = habit is Habit.WRONG_SPACE and evening.reads_cards
    if space := wrong_space(evening, company, move):
        evening.stage.put_marker(company, space)
        caption = (
            _("{player} miscounts, and the assistant says so.") if is_plain else _("{player} miscounts.")
        )
        yield evening.step(caption, player, habit)
        if is_plain:
            evening.expects.flagged(company)
