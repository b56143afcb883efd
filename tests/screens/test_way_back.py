"""BACK retraces each list, and an undo says what it undid."""

import pytest

from table_assistant.rules import events
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from tests.screens.evening import BACK, DOWN, NEXT, Evening


def names_going_back(evening, presses):
    return [(evening.press(BACK), evening.screen.name)[1] for _press in range(presses)]


def test_back_retraces_the_lists_of_a_move_and_then_names_the_bust():
    evening = Evening(camera=False).go_to(Phase.ACTION)
    evening.press(DOWN)
    evening.choose("epic", "-2")
    evening.press(DOWN)
    evening.choose("add", "cosmic")
    assert names_going_back(evening, 3) == ["pick_company", "moves", "action"]
    assert evening.game.prices["epic"] == 3
    evening.press(BACK)
    assert evening.notice == "Undone: Bust on Epic. The menu can redo it."


def test_back_retraces_lists_and_keypads_to_the_menu():
    evening = Evening(camera=False)
    evening.menu("correct", "score", "player:1", "add")
    evening.type(5)
    assert names_going_back(evening, 7) == [
        "adjust_amount",
        "adjust_amount",
        "adjust",
        "pick_player",
        "correct",
        "menu",
        "setup",
    ]


@pytest.mark.parametrize(
    ("event", "named"),
    [
        (events.PairRevealed("epic", "+4", public=True), "the pair of Epic"),
        (events.BondsBought(1, 2), "the bonds of Yellow"),
        (events.Bid(2, 1, 3), "the bid of Green"),
        (events.FirstPlayerChanged(1), "the change of first player"),
        (events.SeatRetired(1), "the change of seats for Yellow"),
        (events.Counted(0, Holding("Red", 5)), "the count of Red"),
        (events.ScoreAdjusted(0, 5), "the adjustment for Red"),
        (None, "going on to Movement"),
    ],
)
def test_an_undo_says_what_it_undid(event, named):
    evening = Evening(camera=False).go_to(Phase.DEMAND)
    evening.controller.session.do(event) if event else evening.press(NEXT)
    evening.press(BACK)
    assert evening.notice == f"Undone: {named}. The menu can redo it."
