"""What a player enters on their phone is theirs: the table neither finishes, undoes nor overwrites it."""

import pytest

from table_assistant.rules.events import Advanced, CountState, PhoneCount
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from table_assistant.screens.phone.panels import Refused
from table_assistant.screens.screen import Tone
from tests.screens.evening import BACK, NEXT, Evening


def tone(evening, seat, key="count"):
    return next(panel.tone for panel in evening.page(seat).panels if panel.key == key)


def counting(**setup):
    evening = Evening(camera=False, kind=GameKind.SCORE_ONLY, bonds=False, **setup)
    return evening.next_until("count_entry").say(*(PhoneCount(seat, CountState.AWAITED) for seat in (0, 1)))


def test_a_count_is_finished_only_when_its_owner_says_so():
    evening = counting().on_phone(0, "cell/0/shares/epic", 1).on_phone(0, "cell/0/money/fees_owed", 1)
    assert tone(evening, 0) is Tone.WARN
    assert tone(evening.on_phone(0, "count/done"), 0) is Tone.GOOD
    assert tone(evening.on_phone(0, "cell/0/shares/epic", 2), 0) is Tone.WARN


def test_next_writes_no_cash_for_a_player_with_a_phone_and_asks_before_the_score_takes_their_form():
    evening = counting().on_phone(0, "cell/0/shares/epic", 1).next_until("count_unfinished")
    assert [holding.cash for holding in evening.game.holdings] == [0, 0, 20]
    assert (evening.screen.title, tone(evening, 1)) == ("Still counting: Red, Yellow", Tone.WARN)
    evening.press(NEXT)
    assert evening.game.phase is Phase.COUNT
    evening.on_phone(0, "count/done").on_phone(1, "count/done").press(NEXT)
    assert evening.game.phase is Phase.FINALE


def test_the_table_can_go_on_without_a_phone_that_has_gone():
    evening = counting().next_until("count_unfinished")
    evening.choose("yes")
    assert evening.game.phase is Phase.FINALE


@pytest.mark.parametrize("typed", ["41", "41,000", "$41,000", "41000", " $41k "])
def test_cash_is_taken_however_it_is_typed(typed):
    assert counting().on_phone(0, "cell/0/money/cash", typed).game.holdings[0].cash == 41


@pytest.mark.parametrize("typed", ["41,500", "-4", "lots", "1000,000"])
def test_other_cash_is_refused_by_cause(typed):
    with pytest.raises(Refused, match="whole thousands"):
        counting().on_phone(0, "cell/0/money/cash", typed)


@pytest.mark.parametrize("camera", [False, True])
@pytest.mark.parametrize("backs", [1, 2, 4])
def test_the_tables_back_leaves_a_late_bond_and_a_name(camera, backs):
    evening = Evening(camera=camera).go_to(Phase.MOVEMENT).next_until("bonds" if camera else "deal")
    evening.go_to(Phase.DEMAND).on_phone(1, "bonds/2", 2).on_phone(1, "name", "Ann")
    place = evening.controller.place
    evening.press(*[BACK] * backs)
    assert evening.controller.place < place
    evening.power_cut()
    while evening.controller.place < place:
        evening.press(NEXT)
    assert (evening.game.bonds(1), evening.game.setup.players[1].name) == (2, "Ann")


def test_the_tables_back_leaves_a_count_even_if_it_leaves_the_count():
    evening = Evening(camera=False).to_count().on_phone(1, "cell/1/shares/epic", 1).on_phone(1, "count/done")
    evening.press(BACK)
    assert evening.game.phase is not Phase.COUNT
    assert (evening.to_count().game.holdings[1].shares, tone(evening, 1)) == ({"epic": 1}, Tone.GOOD)


def test_a_count_from_the_books_follows_a_sale_that_is_noted_later_and_waits_to_be_confirmed():
    evening = Evening(kind=GameKind.BOOKS, bonds=False).note_starts("cosmic").win_piles().play_movement()
    evening.to_count().on_phone(0, "count/books").on_phone(0, "count/done")
    before = evening.game.holdings[0]
    after = evening.on_phone(0, "sell/1/share/epic", 1).game.holdings[0]
    assert (after.cash, after.shares["epic"]) == (evening.account(0).cash, before.shares["epic"] - 1)
    assert (after.cash > before.cash, tone(evening, 0)) == (True, Tone.WARN)


@pytest.mark.parametrize("has_traded", [False, True])
def test_a_phone_and_its_books_follow_a_player_who_changes_seats(has_traded):
    evening = Evening(kind=GameKind.BOOKS).note_starts("cosmic", "epic")
    evening.on_phone(0, "name", "Ann").on_phone(1, "name", "Bob")
    seating = evening.controller.session.seating
    for seat in (0, 1):
        seating.take(1, seat)
    if has_traded:
        evening.win_piles().on_phone(0, "sell/1/share/epic", 1)
    holders, books = seating.holders(1), [evening.account(seat).holding for seat in (1, 0)]
    evening.menu("correct", "player", "player:0", "name:Bob")
    for _again in range(2):
        assert evening.controller.session.seating.holders(1) == {0: holders[1], 1: holders[0]}
        assert [evening.account(seat).holding for seat in (0, 1)] == books
        evening.power_cut()


def test_an_answer_to_the_audit_after_the_winner_is_stored_and_asks_the_table_nothing():
    evening = Evening(kind=GameKind.BOOKS, bonds=False).note_starts("cosmic").win_piles().play_movement()
    evening.to_count().on_phone(0, "count/books").on_phone(0, "cell/0/shares/american", 3).on_phone(
        0, "count/done"
    )
    evening.say(Advanced()).next_until("ledger_asking").on_phone(0, "audit/answer")
    assert evening.screen.name == "ledger_finding"
    assert "AuditAnswered" in str(evening.store.entries(1))
