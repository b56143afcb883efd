"""A card is booked once, however it comes and goes and whatever becomes of the screen."""

import pytest

from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.phases import Phase
from tests.ledger.evening import PILES, LedgerEvening
from tests.screens.evening import BACK, DOWN, NEXT

EPIC, AMERICAN, COSMIC = "share/epic", "share/american", "share/cosmic"


def after_selling_two_epic():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([EPIC, EPIC])
    evening.lay()
    return evening


def cash_once_settled(evening, seat=0):
    evening.press(NEXT)
    return evening.account(seat).cash, evening.account(seat).cash_certain


@pytest.mark.parametrize("interruption", [lambda evening: evening.press(NEXT, BACK), LedgerEvening.power_cut])
def test_cards_that_were_sold_and_cleared_stay_sold(interruption):
    evening = after_selling_two_epic()
    interruption(evening)
    evening.lay_in_lanes([AMERICAN])
    assert cash_once_settled(evening) == (32, True)


def test_a_sale_after_going_back_by_the_menu_is_added_and_to_be_confirmed():
    evening = after_selling_two_epic()
    evening.press(NEXT)
    evening.menu("jump", "selling")
    evening.lay_in_lanes([AMERICAN])
    assert "not all clear" in evening.notice
    evening.press(DOWN)
    evening.choose("player:0", "done", "done")
    assert (evening.account(0).cash, evening.account(0).cash_certain) == (32, True)


def test_cards_left_lying_that_vanish_for_a_frame_are_no_sale():
    evening = LedgerEvening().with_split_epic()
    evening.blink()
    assert (evening.line(0), evening.screen.buttons.next) == (("Red", ""), "Nobody sells")


def test_a_sale_that_vanishes_for_a_frame_is_not_sold_twice():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([EPIC, EPIC])
    evening.blink()
    assert cash_once_settled(evening) == (27, True)


def test_nor_is_it_if_another_player_sells_while_an_arm_hides_it():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([EPIC, EPIC])
    hidden = evening.cards
    evening.lay()
    evening.lay_in_lanes([], [COSMIC])
    evening.lay(hidden, evening.cards)
    assert cash_once_settled(evening) == (27, True)


def test_a_sale_that_is_hidden_at_the_press_is_not_shown_for_a_dividend():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([EPIC])
    hidden = evening.cards
    evening.lay()
    evening.through_markers().lay(hidden)
    assert (evening.screen.name, evening.line(0)) == ("ledger_show", ("Red", ""))


def test_a_leftover_that_is_moved_may_be_a_sale():
    evening = LedgerEvening().with_split_epic()
    evening.lay_in_lanes([EPIC, (EPIC, 90)])
    evening.lay()
    assert cash_once_settled(evening) == (17, False)


def test_a_share_laid_as_a_leftover_of_its_name_is_taken_up_is_a_sale():
    evening = LedgerEvening().with_split_epic()
    evening.lay_in_lanes([], [EPIC])
    assert [evening.line(seat)[1] for seat in (0, 1)] == ["", "gets $6"]


def test_a_sale_that_goes_to_the_discards_in_view_is_not_asked_about():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([EPIC])
    evening.lay_in_lanes([], [], [], [], [], [], [EPIC])
    assert (evening.notice, cash_once_settled(evening)) == ("", (22, True))


def test_an_unclear_card_is_in_doubt_until_it_is_spread_out():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([None], [None])
    evening.lay()
    evening.lay_in_lanes([EPIC])
    assert (cash_once_settled(evening), evening.account(1).cash_certain) == ((22, True), False)


def test_an_entry_by_hand_does_not_speak_for_cards_laid_after_it():
    evening = LedgerEvening().to_selling()
    evening.press(DOWN)
    evening.choose("player:0", EPIC, "done")
    evening.press(BACK)
    evening.lay_in_lanes([AMERICAN])
    assert cash_once_settled(evening) == (22, False)


def test_piles_that_vanish_for_a_frame_are_not_taken():
    evening = LedgerEvening().go_to(Phase.SUPPLY)
    evening.lay_in_lanes(*PILES)
    screen = evening.screen
    evening.blink()
    assert evening.screen == screen


def test_a_meeple_that_is_lifted_and_put_down_again_reopens_the_auction():
    evening = LedgerEvening().go_to(Phase.SUPPLY)
    evening.lay_in_lanes(*PILES)
    evening.bid(red="1/3", yellow="2/1", green="3/0")
    evening.bid(red="1/3", yellow="2/1")
    evening.bid(red="1/3", yellow="2/1", green="1/6")
    evening.bid(red="3/0", yellow="2/1", green="1/6")
    evening.clear()
    assert (cash_once_settled(evening, 2), evening.account(2).holding.shares) == ((14, True), {"epic": 2})
    assert not findings(evening.game)
