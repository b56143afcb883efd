"""Slips on top of slips: corrections, covered frames and power cuts."""

from dataclasses import replace

import pytest

from table_assistant.core.inputs import Typed
from table_assistant.rules.events import Bid, Moved
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import Rules
from tests.screens.evening import BACK, DOWN, NEXT, PAIRS, UP, Evening, laid
from tests.screens.test_end import finish

FOUR = laid("share/epic", "share/epic", "share/cosmic", "share/leading")


def test_a_forecast_that_passed_for_a_boom_is_not_applied_again():
    evening = Evening().go_to(Phase.ACTION)
    evening.move(cosmic=7)
    evening.press(NEXT)
    evening.reveal(cosmic="+2", epic="$$")
    evening.press(DOWN, BACK)
    evening.menu("correct", "moves", "move:0", "remove", "done")
    assert (evening.game.round.moves, evening.game.prices["cosmic"]) == ((), 7)


@pytest.mark.parametrize("count", [2, 3])
def test_the_pair_that_followed_by_elimination_is_not_the_next_rounds(count):
    evening = Evening(count).play_movement(dict(list(PAIRS.items())[:5]))
    evening.clear()
    evening.reveal(epic="$$")
    evening.clear()
    assert (evening.game.round_number, evening.go_to(Phase.INFORMATION).game.round.pairs) == (2, {})


def test_a_price_corrected_before_its_pair_is_revealed_still_follows_it():
    evening = Evening(camera=False).go_to(Phase.MOVEMENT)
    evening.menu("correct", "price", "cosmic", "7")
    evening.press(NEXT)
    evening.touch("pair/cosmic/+4")
    assert (evening.game.prices["cosmic"], evening.notice[:13]) == (6, "Cosmic splits")


def test_a_game_ended_early_is_scored_where_the_markers_are():
    evening = Evening().go_to(Phase.INFORMATION)
    evening.reveal(cosmic="+4")
    evening.go_to(Phase.ACTION).move(epic=8)
    evening.to_count().press(DOWN)
    evening.choose("accept")
    assert (evening.game.prices["cosmic"], evening.game.prices["epic"]) == (5, 8)


def test_what_a_jump_skips_is_said():
    evening = Evening(camera=False).go_to(Phase.BONDS)
    evening.menu("jump", "supply")
    assert "bonds" in evening.notice
    evening.menu("jump", "round_end")
    assert evening.notice.startswith("Pairs not entered: 6")


def test_an_undone_move_stays_undone_through_a_power_cut():
    evening = Evening().go_to(Phase.ACTION)
    evening.move(epic=7)
    evening.press(BACK)
    evening.power_cut()
    evening.move(cosmic=3)
    assert evening.game.round.moves == (Moved("cosmic", -2),)


def test_a_corrected_pair_outlasts_a_covered_frame_and_a_power_cut():
    evening = Evening().go_to(Phase.INFORMATION)
    evening.reveal(epic="-3")
    evening.press(DOWN)
    evening.set_pair("epic", "-2")
    evening.clear()
    evening.reveal(epic="-3")
    evening.power_cut()
    assert evening.game.round.pairs == {"epic": "-2"}


def test_a_corrected_bid_outlasts_a_covered_frame_and_a_power_cut():
    evening = Evening().go_to(Phase.DEMAND)
    evening.bid(red="1/6")
    evening.press(DOWN)
    evening.choose("player:0", "1", "3")
    evening.unsure = {"bid/1/6"}
    evening.bid()
    evening.unsure = set()
    evening.bid(red="1/6")
    evening.power_cut()
    assert evening.game.round.bids == (Bid(0, 1, 3),)


def test_a_passing_hand_does_not_lose_redo():
    evening = Evening().play_movement()
    evening.press(NEXT, BACK)
    evening.move(epic=None)
    evening.lay(FOUR)
    evening.menu("redo")
    assert evening.game.round_number == 2


def test_counted_cards_stay_counted_as_they_are_nudged_and_gathered_up():
    evening = Evening().to_count()
    evening.lay(FOUR)
    evening.press(NEXT)
    nudged = laid(*(card.name for card in FOUR), row=0.2)
    for cards in (nudged, nudged[:2], nudged[:1], []):
        evening.lay(cards)
    assert evening.game.holdings[0].split == {}


def test_going_back_in_the_count_does_not_hand_over_the_next_players_cards():
    evening = Evening().to_count()
    evening.press(NEXT, NEXT)
    evening.type(5)
    evening.press(NEXT)
    evening.lay(FOUR)
    evening.press(BACK, BACK, BACK)
    evening.lay(FOUR[:3])
    assert (evening.screen.name, evening.game.holdings[0].split) == ("count_split", {})


def test_the_money_step_doubts_what_does_not_add_up():
    evening = Evening().to_count()
    evening.press(NEXT, NEXT)
    evening.lay(laid("fee/2"))
    assert evening.screen.buttons.next == "Type the cash"
    evening.type(9)
    evening.lay(laid("fee/2", "fee/1"))
    assert evening.notice == "The camera sees $3 in fees."
    evening.lay(laid("bond/5", "bond/1"))
    assert evening.notice.startswith("Bonds in view: 6")


def test_a_typed_digit_replaces_a_count():
    evening = Evening(camera=False).to_count()
    evening.press(DOWN, UP, Typed("0"))
    assert evening.game.holdings[0].shares == {}


def test_more_booms_than_the_box_has_are_noticed():
    evening = Evening().go_to(Phase.ACTION)
    for company in ("cosmic", "epic", "leading", "american", "stanford"):
        evening.move(**{company: 7})
    assert evening.notice.startswith("Booms so far: 5")


def test_a_wrong_die_and_a_wrong_investor_are_corrected_in_place():
    evening = Evening(forecasts="dice", investors="dealt")
    evening.choose("Golden Graham", "done")
    evening.go_to(Phase.DICE).press(DOWN)
    evening.choose(*PAIRS.values())
    evening.go_to(Phase.SELLING).menu("correct", "dice", "die:0", "+3")
    evening.menu("correct", "investor", "player:0:0", "Wise Warren")
    game = evening.game
    assert (game.phase, game.round.dice[0], game.investors_of(0)) == (Phase.SELLING, "+3", ("Wise Warren",))


def test_a_power_cut_on_the_winners_screen_leads_back_to_it_once():
    evening = finish(Evening(2).to_count(), 30, 7)
    evening.power_cut()
    assert evening.screen.name == "winner"
    evening.menu("end", "leave")
    assert "resume" not in evening.keys


def test_the_checklist_names_house_rules_since_a_rematch_skips_the_set_up():
    assert Evening(rules=replace(Rules(), split_bonus=12)).screen.lines[-1] == "House rules: Split bonus: $12"


def test_a_count_survives_being_gathered_up_by_handfuls_unless_it_is_told_otherwise():
    evening = Evening().to_count()
    evening.lay(FOUR)
    evening.lay(FOUR[:1])
    assert (sum(evening.game.holdings[0].shares.values()), "taken away" in evening.notice) == (4, True)
    evening.press(DOWN)
    evening.choose("by_camera")
    assert evening.game.holdings[0].shares == {"epic": 1}


@pytest.mark.parametrize("moved", [[laid("share/epic", "share/cosmic", row=3)], [FOUR[:2], FOUR]])
def test_ordinary_shares_slid_aside_or_briefly_covered_are_not_split_ones(moved):
    evening = Evening().to_count()
    evening.lay(FOUR)
    evening.press(NEXT)
    for cards in moved:
        evening.lay(cards)
    assert evening.game.holdings[0].split == {}


def test_pairs_revealed_after_a_jump_to_the_rounds_end_skip_no_round():
    evening = Evening().go_to(Phase.SELLING)
    evening.menu("jump", "round_end")
    evening.reveal(**PAIRS)
    assert evening.screen.name == "round_end"


def test_bids_made_while_the_screen_lags_are_not_leftovers():
    evening = Evening().play_movement()
    evening.clear()
    evening.bid(red="1/3")
    assert evening.go_to(Phase.DEMAND).game.round.bids == (Bid(0, 1, 3),)


def test_a_space_once_misread_is_believed_again_in_movement():
    evening = Evening().go_to(Phase.SUPPLY)
    evening.move(epic=6)
    evening.press(DOWN)
    evening.choose("misread", "no")
    assert evening.go_to(Phase.MOVEMENT).game.round.pairs == {"epic": "+1"}


def test_an_undone_pair_is_read_when_it_is_laid_anew():
    evening = Evening().go_to(Phase.MOVEMENT)
    evening.reveal(epic="-3")
    evening.press(BACK)
    evening.clear()
    evening.reveal(epic="-3")
    assert evening.game.round.pairs == {"epic": "-3"}
