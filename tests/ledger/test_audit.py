import pytest

from table_assistant.rules import events
from table_assistant.rules.ledger.audit import bounds, findings, findings_json
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import FACE_DOWN, UNREAD, BooksAdjusted, Laid, Settled
from table_assistant.rules.phases import Phase
from tests.ledger.record import Record


def found(record):
    return [(f.kind, f.player, f.company, f.cards, f.bound) for f in findings(record.game)]


def epic_bounds(record):
    return bounds(books_of(record.game), 0, "epic")


def ruin(record, discarded=0, **doubts):
    return record.forecast("epic", "-9").lay({"share/epic": discarded}, **doubts).on()


def test_bounds_follow_what_is_won_sold_and_lost():
    record = Record()
    assert epic_bounds(record) == (0, 1)
    assert epic_bounds(record.win({"share/epic": 2, FACE_DOWN: 2})) == (2, 5)
    assert epic_bounds(record.lay({"fee/1": 1})) == (2, 4)
    assert epic_bounds(record.sell({"share/epic": 1})) == (1, 3)
    assert epic_bounds(ruin(record, 1)) == (0, 0)
    assert epic_bounds(record.win({FACE_DOWN: 1})) == (0, 1)


def test_nobody_can_hold_more_than_the_box_has_left():
    record = Record().win({"share/epic": 4})
    assert bounds(books_of(record.on().win({}).game), 2, "epic") == (0, 6)


def test_too_few_discarded_is_found_with_the_events_behind_it():
    record = ruin(Record().win({"share/epic": 3}).sell({"share/epic": 1}), 1)
    (finding,) = findings_json(record.game)
    assert (finding["player"], finding["kind"], finding["cards"], finding["bound"]) == ("Red", "kept", 1, 2)
    assert [(c["step"], c["cards"]) for c in finding["clues"]] == [("won", 3), ("sold", 1), ("discarded", 1)]


def test_a_card_once_shown_must_be_discarded_too():
    record = Record().forecast("epic", "$").lay({"share/epic": 1}).on()
    assert found(ruin(record)) == [("kept", 0, "epic", 0, 1)]


def test_kept_cards_that_turn_up_again_are_the_same_finding():
    record = ruin(Record().win({"share/epic": 2})).count({"epic": 2, "cosmic": 1})
    assert found(record) == [("kept", 0, "epic", 0, 2)]
    assert findings(record.game)[0].clues[-1].step == "counted"


def test_more_at_the_end_than_can_have_been_gained_is_found():
    record = ruin(Record().win({FACE_DOWN: 2})).win({FACE_DOWN: 1})
    assert found(record.on().count({"epic": 2, "cosmic": 2})) == [("extra", 0, "epic", 2, 1)]
    assert found(record.count({"epic": 1, "cosmic": 3})) == []


def test_a_face_down_card_explains_only_one_card():
    record = ruin(Record().win({FACE_DOWN: 1})).win({FACE_DOWN: 1}).lay({"fee/2": 1})
    assert found(record.sell({"share/epic": 1})) == [("extra", 0, "epic", 1, 0)]


def test_split_cards_of_a_company_that_never_split_are_found():
    assert found(Record().win({"share/epic": 1}).on().count(split={"epic": 1})) == [
        ("unsplit", 0, "epic", 1, 0)
    ]


def test_a_card_not_shown_at_a_split_is_no_finding():
    assert found(Record().forecast("epic", "+6").on().count({"epic": 1})) == []


def test_two_players_cannot_have_started_with_the_same_share():
    # Red's two cards can only be a starting Cosmic and an Epic won later, but Yellow started with Cosmic.
    record = Record().to(Phase.SELLING).do(Laid(1, {"share/cosmic": 1}))
    ruin(record).win({FACE_DOWN: 1}).on().count({"epic": 1, "cosmic": 1})
    assert found(record) == [("dealt", 0, "epic", 1, 0)]


def won_two(**doubts):
    return Record().win({"share/epic": 2}, **doubts)


DOUBTS = {
    "a card between two piles": lambda: ruin(won_two(unsure=True)),
    "more cards than were dealt": lambda: ruin(won_two(missing=-1)),
    "an unclear sale": lambda: ruin(won_two().sell({}, unsure=True)),
    "Selling skipped": lambda: ruin(won_two().to(Phase.SELLING).on(settle=False)),
    "an unclear discard": lambda: ruin(won_two(), unsure=True),
    "discards skipped": lambda: won_two().forecast("epic", "-9").on(settle=False),
    "cards that were nobody's": lambda: ruin(
        won_two().to(Phase.SELLING).do(Settled(unsure=True)).on(settle=False)
    ),
    "a bankruptcy entered afterwards": lambda: won_two().to(Phase.SELLING).do(events.Moved("epic", -9)),
    "a marker put right": lambda: ruin(won_two().on().do(events.MarkerSet("epic", 5))),
    "bids not finished": lambda: ruin(won_two().do(events.BidsStand((events.Bid(0, 1, 0),)))),
    "an adjustment": lambda: ruin(won_two().on().do(BooksAdjusted(0, "share/epic", -2))),
    "a card not read": lambda: ruin(Record()).win({UNREAD: 1}).on().count({"epic": 1}),
    "a card missed": lambda: ruin(Record()).win({}, missing=1).on().count({"epic": 1}),
    "a round skipped": lambda: (
        ruin(Record()).to(Phase.BONDS).do(events.Jumped(Phase.ROUND_END)).on().count({"epic": 3})
    ),
    "the ledger closed": lambda: ruin(Record()).do(events.LedgerClosed()).count({"epic": 3}),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_doubt_widens_the_bounds_and_accuses_nobody(doubt):
    assert found(DOUBTS[doubt]()) == []


def test_without_the_doubt_the_same_games_have_a_finding():
    assert found(ruin(won_two())) == [("kept", 0, "epic", 0, 2)]
    assert found(ruin(Record()).win({}).on().count({"epic": 1})) == [("extra", 0, "epic", 1, 0)]


def test_a_finding_outlives_the_ledger():
    assert found(ruin(won_two()).do(events.LedgerClosed()).count()) == [("kept", 0, "epic", 0, 2)]
