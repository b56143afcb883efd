"""Where a marker may stop on its way, in Action or in Movement."""

from table_assistant.core.language import _
from table_assistant.rules.market import Journey
from table_assistant.screens.wording import company_name
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.stage import DemoSteps

WAITS = 0.7  # the share of splits and bankruptcies in which the marker does


def wait_off_track(
    evening: Evening, company: str, journey: Journey, player: int, *, is_plain: bool
) -> DemoSteps:
    """With `is_plain` the cause is in no doubt, and the assistant must say what holders do."""
    if not (journey.splits or journey.bankrupt) or evening.rng.random() > WAITS:
        return
    evening.stage.park_marker(company, has_split=not journey.bankrupt)
    caption = _("{company} waits on the dollar sign while its holders settle up.")
    if journey.bankrupt:
        caption = _("{company} waits on the bin while its holders settle up.")
    yield evening.step(caption, player, Habit.MARKER_WAITS, company=company_name(company))
    if is_plain:
        evening.expects.announced(company)


def wrong_space(evening: Evening, company: str, journey: Journey) -> int | None:
    """One space too far, or else one short. Nobody miscounts a move that everybody stops for."""
    if not journey.visited or journey.splits or journey.bankrupt:
        return None
    way, top = 1 if journey.end > journey.start else -1, len(evening.setup.tracks[company].prices)
    near = (journey.end + way, journey.end - way)
    return next((space for space in near if 1 <= space <= top and space != journey.start), None)


def miscount(evening: Evening, company: str, journey: Journey, player: int, habit: Habit) -> DemoSteps:
    """The assistant must say so if it can read the pair. Otherwise a forecast may have led there."""
    is_plain = habit is Habit.WRONG_SPACE and evening.reads_cards
    if space := wrong_space(evening, company, journey):
        evening.stage.put_marker(company, space)
        caption = (
            _("{player} miscounts, and the assistant says so.") if is_plain else _("{player} miscounts.")
        )
        yield evening.step(caption, player, habit)
        if is_plain:
            evening.expects.flagged(company)
