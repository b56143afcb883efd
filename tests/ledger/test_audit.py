"""What the books can prove of a player with a phone, and of one without."""

import pytest

from table_assistant.core.cards import Card
from table_assistant.rules import events
from table_assistant.rules.ledger.audit import findings, findings_json
from table_assistant.rules.ledger.events import FACE_DOWN, UNREAD, BooksAdjusted
from table_assistant.rules.ledger.notes import CardNoted
from table_assistant.rules.phases import Phase
from tests.ledger.record import Record

WITH_AND_WITHOUT_A_PHONE = pytest.mark.parametrize("start", ["american", None])


def found(record):
    return [(f.kind, f.player, f.company, f.cards, f.bound) for f in findings(record.game)]


def epic_bounds(record):
    return record.red.portfolio.least["epic"], record.red.portfolio.most("epic")


def ruin(record):
    return record.forecast("epic", "-9").on()


def test_bounds_follow_what_is_won_sold_and_lost():
    record = Record.begin()
    assert epic_bounds(record) == (0, 0)
    assert epic_bounds(record.win({"share/epic": 2, FACE_DOWN: 2})) == (2, 4)
    assert epic_bounds(record.do(CardNoted(1, 1, 0, Card("fee/1"), 1))) == (2, 3)
    assert epic_bounds(record.sell({"share/epic": 1})) == (1, 2)
    assert epic_bounds(ruin(record)) == (0, 0)
    assert epic_bounds(record.win({FACE_DOWN: 1})) == (0, 1)


def test_a_player_with_no_phone_may_have_started_with_anything_and_sold_anything():
    record = Record.begin(start=None)
    assert epic_bounds(record) == (0, 1)
    assert epic_bounds(record.win({"share/epic": 2, FACE_DOWN: 2})) == (2, 5)
    assert epic_bounds(record.do(CardNoted(1, 1, 0, Card("fee/1"), 1))) == (2, 5)  # the note stays sealed
    assert epic_bounds(record.to(Phase.MOVEMENT)) == (0, 5)
    assert epic_bounds(ruin(record)) == (0, 0)
    assert epic_bounds(record.win({FACE_DOWN: 1})) == (0, 1)
    assert not record.red.cash_certain


def test_a_kept_card_is_found_with_the_events_behind_it():
    record = ruin(Record.begin().win({"share/epic": 3}).sell({"share/epic": 1})).count({"epic": 1})
    (finding,) = findings_json(record.game)
    assert (finding["player"], finding["kind"], finding["cards"], finding["bound"]) == ("Red", "extra", 1, 0)
    assert [(c["step"], c["cards"]) for c in finding["clues"]] == [
        ("won", 3),
        ("sold", 1),
        ("discarded", 2),
        ("counted", 1),
    ]


@WITH_AND_WITHOUT_A_PHONE
def test_more_at_the_end_than_can_have_been_gained_is_found(start):
    record = ruin(Record.begin(start=start).win({FACE_DOWN: 2})).win({FACE_DOWN: 1})
    assert found(record.on().count({"epic": 2, "cosmic": 2})) == [("extra", 0, "epic", 2, 1)]
    assert found(record.count({"epic": 1, "cosmic": 2, "american": 1})) == []


def test_a_face_down_card_explains_only_one_card():
    record = Record.begin().win({FACE_DOWN: 1}).sell({"share/cosmic": 1})
    assert found(record.count({"epic": 1})) == [("extra", 0, "epic", 1, 0)]


@WITH_AND_WITHOUT_A_PHONE
def test_split_cards_of_a_company_that_never_split_are_found(start):
    record = Record.begin(start=start).win({"share/epic": 1}).on().count(split={"epic": 1})
    assert found(record) == [("unsplit", 0, "epic", 1, 0)]


@pytest.mark.parametrize("part", ["shares", "split"])
def test_a_card_that_had_no_name_at_a_split_may_be_counted_either_way(part):
    assert found(Record.begin(start=None).forecast("epic", "+6").on().count(**{part: {"epic": 1}})) == []


def test_two_players_cannot_have_started_with_the_same_share():
    # Red's two cards can only be a starting Cosmic and an Epic won later, but Yellow started with Cosmic.
    record = Record.begin(start=None).tap("start", "cosmic", seat=1)
    ruin(record).win({FACE_DOWN: 1}).on().count({"epic": 1, "cosmic": 1})
    assert found(record) == [("dealt", 0, "epic", 1, 0)]


def test_more_cash_than_the_books_have_is_found_unless_a_share_is_missing_too():
    record = Record.begin().win({"share/epic": 1}, bid=3).on()
    assert found(record.count({"american": 1, "epic": 1}, cash=22)) == [("cash", 0, "", 22, 17)]
    assert found(record.count({"american": 1}, cash=22)) == []


def after_epics_ruin(start):
    return ruin(Record.begin(start=start))


DOUBTS = {
    "a card between two piles": lambda record: record.win({"share/cosmic": 1}, unsure=True),
    "more cards than were dealt": lambda record: record.win({"share/cosmic": 1}, missing=-1),
    "a card not read": lambda record: record.win({UNREAD: 1}),
    "a card missed": lambda record: record.win({}, missing=1),
    "bids not finished": lambda record: record.win({}).do(events.BidsStand((events.Bid(0, 1, 0),))),
    "an adjustment": lambda record: record.win({}).do(BooksAdjusted(0, "share/epic", 1)),
    "a round skipped": lambda record: record.to(Phase.BONDS).do(events.Jumped(Phase.ROUND_END)),
    "the books closed": lambda record: record.do(events.LedgerClosed()),
}


@WITH_AND_WITHOUT_A_PHONE
@pytest.mark.parametrize("doubt", DOUBTS)
def test_doubt_widens_the_bounds_and_accuses_nobody(doubt, start):
    assert found(DOUBTS[doubt](after_epics_ruin(start)).on().count({"epic": 1})) == []


@WITH_AND_WITHOUT_A_PHONE
def test_without_the_doubt_the_same_game_has_a_finding(start):
    record = after_epics_ruin(start).win({"share/cosmic": 1}).on().count({"epic": 1})
    assert found(record) == [("extra", 0, "epic", 1, 0)]


def test_a_marker_that_was_put_right_may_have_split():
    record = Record.begin().win({"share/epic": 1}).do(events.MarkerSet("epic", 6)).on()
    assert found(record.count(split={"epic": 1})) == []
