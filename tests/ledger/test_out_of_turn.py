"""Honest players who lay their cards early, late, or a few at a time are never accused."""

import pytest

from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.phases import Phase
from tests.ledger.evening import CALM, PILES, LedgerEvening
from tests.screens.evening import BACK, NEXT

EPIC, COSMIC = "share/epic", "share/cosmic"


def in_red_lane(evening, *layouts):
    for cards in layouts:
        evening.lay_in_lanes(cards)
    evening.lay()
    return evening


def epic_at_three():
    """Red has won two Epic face up."""
    evening = LedgerEvening().to_action()
    evening.move(epic=3)
    return evening


def findings_once_epic_fails(evening):
    evening.through_markers(epic="-3").press(NEXT)
    return list(findings(evening.game))


def test_a_player_who_lays_nothing_is_still_found_out():
    assert [found.player for found in findings_once_epic_fails(epic_at_three())] == [0]


def test_sales_in_two_batches_add_up():
    evening = in_red_lane(epic_at_three().go_to(Phase.SELLING), [EPIC, EPIC], [], [COSMIC])
    assert evening.line(0)[1] == "gets $11"
    assert findings_once_epic_fails(evening) == []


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
    evening = in_red_lane(epic_at_three().go_to(phase), *layouts)
    assert findings_once_epic_fails(evening) == []
    assert not evening.account(0).cash_certain


def test_back_undoes_one_sale():
    evening = in_red_lane(epic_at_three().go_to(Phase.SELLING), [EPIC, EPIC])
    evening.lay_in_lanes([], [COSMIC])
    evening.press(BACK)
    assert (evening.line(0)[1], evening.line(1)[1]) == ("gets $6", "")


def test_discards_laid_one_at_a_time():
    evening = in_red_lane(LedgerEvening().to_action().bankrupt("epic"), [EPIC], [], [EPIC])
    evening.press(NEXT)
    assert not findings(evening.game)


def test_discards_laid_after_the_press_are_no_sale():
    evening = LedgerEvening().to_action().bankrupt("epic")
    evening.press(NEXT)
    in_red_lane(evening, [EPIC, EPIC]).press(NEXT)
    assert (list(findings(evening.game)), evening.account(0).cash) == ([], 17)


def test_discards_for_a_bankruptcy_during_selling_are_no_sale():
    evening = epic_at_three()
    evening.move(epic=1)
    evening.go_to(Phase.SELLING).move(epic=0)
    evening.move(epic=5)
    in_red_lane(evening, [EPIC, EPIC]).press(NEXT)
    assert (list(findings(evening.game)), evening.account(0).cash) == ([], 17)


def test_shares_that_already_lay_there_may_be_the_discards():
    evening = LedgerEvening().go_to(Phase.SUPPLY)
    evening.lay_in_lanes(*PILES)
    evening.go_to(Phase.DEMAND).bid(red="1/3", yellow="2/1", green="3/0")
    evening.press(NEXT)
    evening.lay_in_lanes([EPIC, EPIC])
    evening.go_to(Phase.ACTION).bankrupt("epic").press(NEXT)
    assert not findings(evening.game)


def test_cash_that_the_books_are_unsure_of_is_asked_for():
    evening = LedgerEvening().go_to(Phase.INFORMATION)
    evening.reveal(**CALM)
    evening.press(NEXT)
    evening.clear()
    evening.to_count().next_until("count_money")
    assert (evening.screen.buttons.next, "missed a payment" in evening.notice) == ("Type the cash", True)
