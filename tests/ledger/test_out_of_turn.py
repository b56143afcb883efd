"""Honest players who lay their cards early, late, or a few at a time are never accused."""

import pytest

from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.phases import Phase
from tests.ledger.night import CALM, PILES, Night
from tests.screens.evening import BACK, DOWN, NEXT

EPIC, COSMIC = "share/epic", "share/cosmic"


def in_red_lane(night, *layouts):
    for cards in layouts:
        night.by_piles(cards)
    night.lay()
    return night


def epic_at_three():
    """Red has won two Epic face up."""
    night = Night().to_action()
    night.move(epic=3)
    return night


def findings_once_epic_fails(night):
    night.through_markers(epic="-3").press(NEXT)
    return list(findings(night.game))


def test_a_player_who_lays_nothing_is_still_found_out():
    assert [found.player for found in findings_once_epic_fails(epic_at_three())] == [0]


def test_sales_in_two_batches_add_up():
    night = in_red_lane(epic_at_three().go_to(Phase.SELLING), [EPIC, EPIC], [], [COSMIC])
    assert night.line(0)[1] == "gets $11"
    assert findings_once_epic_fails(night) == []


@pytest.mark.parametrize(
    ("phase", "layouts"),
    [
        (Phase.SELLING, ([EPIC, EPIC], [EPIC])),
        (Phase.SELLING, ([EPIC], [], [EPIC])),
        (Phase.ACTION, ([EPIC, EPIC],)),
        (Phase.MOVEMENT, ([EPIC, EPIC],)),
    ],
)
def test_a_sale_that_may_have_been_missed_widens_the_bounds(phase, layouts):
    night = in_red_lane(epic_at_three().go_to(phase), *layouts)
    assert findings_once_epic_fails(night) == []
    assert not night.account(0).cash_certain


def test_back_undoes_one_sale():
    night = in_red_lane(epic_at_three().go_to(Phase.SELLING), [EPIC, EPIC])
    night.by_piles([], [COSMIC])
    night.press(BACK)
    assert (night.line(0)[1], night.line(1)[1]) == ("gets $6", "")


def test_discards_laid_one_at_a_time():
    night = in_red_lane(Night().to_action().bankrupt("epic"), [EPIC], [], [EPIC])
    night.press(NEXT)
    assert not findings(night.game)


def test_discards_laid_after_the_press_are_no_sale():
    night = Night().to_action().bankrupt("epic")
    night.press(NEXT)
    in_red_lane(night, [EPIC, EPIC]).press(NEXT)
    assert (list(findings(night.game)), night.account(0).cash) == ([], 17)


def test_discards_for_a_bankruptcy_entered_during_selling_are_no_sale():
    night = epic_at_three()
    night.move(epic=1)
    night.go_to(Phase.SELLING).move(epic=5)
    night.press(DOWN)
    night.choose("story:-2")
    in_red_lane(night, [EPIC, EPIC]).press(NEXT)
    assert (list(findings(night.game)), night.account(0).cash) == ([], 17)


def test_shares_that_already_lay_there_may_be_the_discards():
    night = Night().go_to(Phase.SUPPLY)
    night.by_piles(*PILES)
    night.go_to(Phase.DEMAND).bid(red="1/3", yellow="2/1", green="3/0")
    night.press(NEXT)
    night.by_piles([EPIC, EPIC])
    night.go_to(Phase.ACTION).bankrupt("epic").press(NEXT)
    assert not findings(night.game)


def test_cash_that_the_books_are_unsure_of_is_asked_for():
    night = Night().go_to(Phase.INFORMATION)
    night.reveal(**CALM)
    night.press(NEXT)
    night.clear()
    night.to_count().next_until("count_money")
    assert (night.screen.buttons.next, "missed a payment" in night.notice) == ("Type the cash", True)
