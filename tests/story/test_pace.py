"""The time left, and the nudge. Neither moves the game on."""

import pytest

from table_assistant.rules.phases import Phase
from tests.screens.evening import NEXT, Evening


def time_left_after(*minutes):
    """With no camera, each round is three presses. These are the minutes before each."""
    evening, now = Evening(camera=False, bonds=False), 0
    for passed in (30, *minutes):  # the set-up does not count
        evening.controller.keep_time(now)
        now += 60 * passed
        evening.controller.keep_time(now)
        evening.press(NEXT)
    evening.controller.keep_time(now)
    return evening.screen.header.time_left


@pytest.mark.parametrize(
    ("minutes", "left"),
    [
        ((4, 4), ""),
        ((4, 4, 2), "60 min left"),
        ((4, 4, 2, 4, 4), "50 min left"),
        ((4, 45, 2), "60 min left"),
        ((4, -600, 2), "60 min left"),
        ((4, 4, 2, 9, 9, 9), "50 min left"),
    ],
)
def test_the_time_left_goes_by_this_tables_rounds_and_not_by_a_break_or_a_jump(minutes, left):
    assert time_left_after(*minutes) == left


def test_the_voice_nudges_once_for_each_turn_and_only_if_asked_to():
    evening = Evening(bonds=False).go_to(Phase.DEMAND)
    keep_time, _said = evening.controller.keep_time, evening.heard()
    assert (keep_time(0), keep_time(999), evening.heard()) == (None, None, [])
    evening.menu("nudge", "nudge")
    evening.controller.session.stack.clear()
    evening.bid(red="1/1")
    before, _said = evening.game, evening.heard()
    assert [keep_time(now) for now in (1000, 1029, 1030, 1100)] == [1030, 1030, None, None]
    assert (evening.heard(), evening.game) == (["Yellow, it is your bid."], before)
