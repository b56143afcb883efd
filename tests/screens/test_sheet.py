"""The score sheet, by touch and by the buttons."""

import pytest

from table_assistant.core.inputs import Press
from table_assistant.rules.events import Moved
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from table_assistant.screens.screen import Tone
from tests.screens.evening import BACK, DOWN, NEXT, UP, Evening, laid
from tests.screens.scoring_effort import presses_with_no_camera, taps_to_score
from tests.screens.test_end import finish


@pytest.mark.parametrize("seed", range(3))
def test_five_players_are_scored_in_80_taps(seed):
    assert taps_to_score(seed) <= 80


@pytest.mark.parametrize("seed", range(3))
def test_four_players_with_bonds_and_no_camera_take_170_presses(seed):
    assert presses_with_no_camera(seed) <= 170


def test_any_cell_can_be_put_right_while_the_camera_counts_another():
    evening = Evening().to_count()
    evening.touch("cell/2/shares/epic", "key/3", "key/11")
    evening.lay(laid("share/cosmic"))
    assert [holding.shares for holding in evening.game.holdings] == [{"cosmic": 1}, {}, {"epic": 3}]
    evening.power_cut()
    assert (evening.screen.name, evening.cell("cell/2/shares/epic").text) == ("count_shares", "3")


def test_a_player_whose_row_was_entered_is_not_asked_to_lay_out():
    evening = Evening().to_count()
    evening.touch("cell/1/shares/epic", "key/2", "cell/1/money/cash", "key/4", "key/5", "key/11")
    evening.press(NEXT, NEXT)
    evening.lay(laid("money/5"))
    evening.press(NEXT)
    assert (evening.screen.title, evening.game.holdings[1].cash) == ("Green: ordinary shares", 45)


def test_the_buttons_mean_the_same_for_bonds_prices_and_the_count():
    bonds = Evening(camera=False).go_to(Phase.BONDS)
    bonds.press(DOWN)
    prices = Evening(camera=False, kind=GameKind.SCORE_ONLY)
    prices.press(NEXT)
    count = Evening(camera=False).to_count()
    count.press(NEXT)
    for evening in (bonds, prices, count):
        evening.press(UP, UP, DOWN, NEXT)
        labels = [getattr(evening.screen.buttons, press.value) for press in Press][:4]
        assert labels == ["Next", "Previous", "More", "Less"]
    assert (bonds.game.bonds(0), prices.game.prices["cosmic"], count.game.holdings[0].shares) == (
        1,
        6,
        {"cosmic": 1},
    )


def test_split_cards_of_a_company_that_never_split_are_questioned():
    evening = Evening(camera=False).go_to(Phase.ACTION)
    evening.controller.session.do(*[Moved("cosmic", 2)] * 3)
    evening.to_count().touch("cell/0/split/cosmic", "key/1")
    assert evening.notice == ""
    evening.touch("cell/1/split/epic", "key/2", "key/11")
    assert evening.notice == "The record has no split of Epic for these cards. Are Yellow's ordinary?"
    assert evening.cell("cell/1/split/epic").tone is Tone.WARN


def test_a_bankruptcy_rules_out_earlier_splits_and_in_the_last_round_all_shares():
    evening = Evening(camera=False).go_to(Phase.ACTION)
    evening.controller.session.do(*[Moved("epic", 2)] * 3, *[Moved("epic", -2)] * 3)
    evening.to_count().touch("cell/0/shares/epic", "key/1")
    assert evening.notice == "Epic went bankrupt in the last round. Does Red still hold it?"


def test_a_question_is_put_once_more_before_the_score():
    evening = Evening(2).to_count()
    evening.press(NEXT)
    evening.lay(laid("share/epic"))
    for _step in range(20):
        if evening.screen.name != "count_check":
            evening.press(NEXT)
    assert (evening.game.phase, "no split of Epic" in evening.notice) == (Phase.COUNT, True)


def test_a_correction_that_adds_a_page_to_the_reveal_keeps_the_result():
    evening = finish(Evening(2).to_count(), 30, 7)
    evening.menu("correct", "sheet", "player:1")
    evening.touch("cell/1/bonds/bonds", "key/9", "key/11")
    evening.choose("yes")
    assert (evening.screen.title, evening.store.games()[0].result["winners"]) == ("Yellow wins!", ["Yellow"])
    evening.press(BACK)
    assert (evening.screen.name, evening.store.games()[0].result["winners"]) == ("final_bonds", ["Yellow"])


def test_values_on_the_screens_of_a_round_can_be_touched():
    evening = Evening(camera=False).go_to(Phase.ACTION)
    evening.touch("price/epic")
    evening.choose("+2")
    evening.touch("move:0")
    assert evening.screen.name == "edit_move"
    evening.press(BACK)
    evening.go_to(Phase.MOVEMENT).touch("pair/cosmic/-3")
    assert (evening.game.prices["epic"], evening.game.prices["cosmic"]) == (7, 2)
