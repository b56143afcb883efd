from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from table_assistant.rules.engine import new_game
from table_assistant.rules.market import BANKRUPTCY, SPLIT, Payout, follow_forecast, move
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import TRACKS
from table_assistant.tracking.card_plays import plays
from tests.screens.evening import players

STANDARD = TRACKS["standard"]["epic"]
ADVANCED = TRACKS["advanced"]
ANY_TRACK = st.sampled_from([STANDARD, *ADVANCED.values()])


@pytest.mark.parametrize(
    ("start", "steps", "end", "payouts"),
    [
        (9, 3, 7, (SPLIT,)),
        (10, 2, 7, (SPLIT,)),
        (9, 2, 6, (SPLIT,)),
        (8, 2, 10, ()),
        (3, -4, 5, (BANKRUPTCY,)),
        (3, -2, 1, ()),
        (1, -3, 5, (BANKRUPTCY,)),
    ],
)
def test_standard_moves(start, steps, end, payouts):
    way = move(STANDARD, start, steps)
    assert (way.end, way.payouts) == (end, payouts)


def test_a_short_track_can_split_twice_in_one_move():
    way = follow_forecast(ADVANCED["cosmic"], 5, "+4")
    assert (way.splits, way.visited) == (2, (3, 4, 5, 3))


def test_a_dividend_leaves_the_price_alone():
    way = follow_forecast(STANDARD, 4, "$$$")
    assert (way.end, way.dividend) == (4, 3)


def test_dividend_spaces_pay_only_on_the_way_up():
    stanford = ADVANCED["stanford"]
    assert move(stanford, 1, 4).dividend == 2
    assert move(stanford, 9, -4).payouts == ()
    assert move(stanford, 9, 3).payouts == (Payout("dividend", 2), SPLIT, Payout("dividend", 1))


@given(ANY_TRACK, st.integers(1, 10), st.integers(-9, 9))
def test_a_marker_never_leaves_its_track(track, start, steps):
    way = move(track, min(start, len(track.prices)), steps)
    assert all(1 <= space <= len(track.prices) for space in way.visited)
    assert way.end == track.start if way.bankrupt else len(way.visited) == abs(steps)


def ways(company, start, end, **setup):
    return [
        play for play in plays(new_game(Setup(players(3), **setup)), company, start) if play.move.end == end
    ]


@pytest.mark.parametrize(
    ("company", "start", "end", "outcomes"),
    [("cosmic", 1, 3, [(), (BANKRUPTCY,)]), ("american", 7, 5, [(SPLIT,), ()])],
)
def test_a_boom_and_a_bust_can_end_on_the_same_space(company, start, end, outcomes):
    found = ways(company, start, end, side="advanced")
    assert [(play.moves, play.move.payouts) for play in found[:2]] == [
        ((2,), outcomes[0]),
        ((-2,), outcomes[1]),
    ]


def test_the_shortest_play_comes_first_and_the_longer_one_is_kept():
    found = ways("epic", 3, 5)
    assert found[0].moves == (2,)
    assert (found[1].moves, found[1].move.bankrupt) == ((-2, -2), True)


def test_a_marker_one_space_off_takes_three_booms_or_an_investor():
    assert [play.moves for play in ways("epic", 5, 6)] == [(2, 2, 2)]
    assert ways("epic", 5, 6, investors="dealt")[0].moves == (1,)


def test_a_house_rule_changes_the_space_after_a_split():
    assert move(replace(ADVANCED["epic"], after_split=4), 10, 1).end == 4
