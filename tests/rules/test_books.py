from dataclasses import replace

import pytest

from table_assistant.rules import events
from table_assistant.rules.engine import apply
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import (
    FACE_DOWN,
    BooksAdjusted,
    Declared,
    Laid,
    PileSeen,
    VarietyClaimed,
)
from table_assistant.rules.ledger.worth import Bargain, bargains, worth_by_round
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import INVESTORS, Rules
from tests.ledger.record import Record

KNOWN_CASH = Rules(investors=tuple(replace(one, cash=one.cash or 20) for one in INVESTORS))


def test_two_ordinary_cards_sold_at_three_bring_six():
    record = Record().win({"share/epic": 2}).move("epic", -2).to(Phase.SELLING)
    assert record.gain({"share/epic": 2}) == 6
    assert record.red.holding.shares == {}


def test_an_ordinary_and_a_split_card_sold_at_three_bring_nine():
    record = Record().with_split_epic().win({"share/epic": 1}).move("epic", -3).to(Phase.SELLING)
    assert record.gain({"share/epic": 1, "split/epic": 1}) == 9


def test_a_half_sale_at_seven_and_the_card_sold_at_four():
    record = Record().with_split_epic().move("epic", 1).to(Phase.SELLING)
    assert record.gain({"half/epic": 1}) == 7
    assert (record.red.holding.shares, record.red.holding.split) == ({"epic": 1}, {})
    assert record.on().move("epic", -3).to(Phase.SELLING).gain({"share/epic": 1}) == 4


def test_an_ordinary_card_that_is_sold_leaves_the_split_ones():
    red = Record().with_split_epic().sell({"share/epic": 1}).red
    assert (red.holding.split, red.portfolio.hidden) == ({"epic": 1}, 0)


def test_a_card_that_is_not_shown_at_a_split_stays_ordinary():
    held = Record().win({"share/epic": 2}).forecast("epic", "+6").lay({"share/epic": 1}).on().red.holding
    assert (held.shares, held.split) == ({"epic": 1}, {"epic": 1})


def test_a_second_half_sale_needs_the_house_rule():
    with pytest.raises(IllegalMove, match="half sales"):
        Record().with_split_epic(2).sell({"half/epic": 2})
    assert Record(rules=Rules(half_sales=0)).with_split_epic(2).to(Phase.SELLING).gain({"half/epic": 2}) == 12


@pytest.mark.parametrize(("forecast", "shown", "dollars"), [("$$", 4, 8), ("$", 5, 5), ("$$", 0, 0)])
def test_a_dividend_pays_for_the_shares_shown(forecast, shown, dollars):
    assert Record().win({"share/epic": 5}).forecast("epic", forecast).gain({"share/epic": shown}) == dollars


def test_a_split_card_is_two_shares_in_a_dividend():
    assert Record().with_split_epic().forecast("epic", "$$").gain({"split/epic": 1}) == 4


def test_a_split_pays_for_the_card_already_split_and_splits_the_rest():
    record = Record().with_split_epic().win({"share/epic": 2}).forecast("epic", "+5")
    assert record.gain({"share/epic": 2, "split/epic": 1}) == 10
    assert (record.red.holding.shares, record.red.holding.split) == ({}, {"epic": 3})


def test_a_second_split_in_one_forecast_pays_for_the_cards_of_the_first():
    record = Record(side="advanced").win({"share/cosmic": 2}).move("cosmic", 2).forecast("cosmic", "+4")
    assert record.gain({"share/cosmic": 2}) == 20


def test_stanford_pays_at_each_dividend_space_that_it_passes():
    record = Record(side="advanced").win({"share/stanford": 1}).forecast("stanford", "+3")
    assert record.gain({"share/stanford": 1}) == 2 + 2  # the last space, a split, and $1 on two shares


def test_bonds_cost_their_price_and_pay_every_round():
    record = Record(rules=Rules(starting_cash=100)).to(Phase.BONDS).do(events.BondsBought(0, 2))
    assert record.red.cash == 88
    for _ in range(3):
        record.on().to(Phase.BONDS).do(events.BondsBought(0, 3))
    before = record.to(Phase.MOVEMENT).red
    assert (before.bonds, record.on().red.cash - before.cash) == (11, 11)


def test_the_last_round_pays_interest_and_one_cut_short_does_not():
    record = Record().to(Phase.BONDS).do(events.BondsBought(0, 1))
    assert record.to(Phase.COUNT).red.flows["interest"] == 7
    record = Record().to(Phase.BONDS).do(events.BondsBought(0, 1)).to(Phase.SELLING)
    assert record.do(events.Jumped(Phase.COUNT)).red.flows["interest"] == 0


@pytest.mark.parametrize(
    ("order", "cash", "debts"), [("oldest", 2, (3, 1)), ("smallest", 1, (3,)), ("partly", 0, (1, 1))]
)
def test_fees_wait_for_cash(order, cash, debts):
    record = Record(rules=Rules(fee_order=order)).win({"fee/3": 1, "share/epic": 2}, bid=20)
    assert (record.red.cash, record.red.debts) == (0, (3,))
    record.on().win({"fee/1": 1}).move("epic", -3).sell({"share/epic": 1})
    assert (record.red.cash, record.red.debts) == (cash, debts)
    record.move("epic", 7).sell({"share/epic": 1})
    assert (record.red.cash, record.red.debts) == (7, ())


def test_a_face_down_card_is_unknown_until_it_is_paid_played_sold_or_shown():
    record = Record().win({FACE_DOWN: 4, "fee/1": 1})
    assert (record.red.portfolio.hidden, record.red.cash) == (5, 19)
    assert (record.lay({"fee/1": 2}).red.portfolio.hidden, record.red.cash) == (4, 18)
    assert record.on().lay({"action/boom": 1}).red.portfolio.hidden == 3
    assert record.sell({"share/epic": 1}).red.portfolio.hidden == 2
    record.forecast("cosmic", "$").lay({"share/cosmic": 1}).on()
    assert (record.red.portfolio.hidden, record.red.holding.shares) == (1, {"cosmic": 1})


def test_investors_bring_their_cash_and_abilities():
    assert Record(investor="Billionaire Bill", bid=6).red.cash == 26
    assert Record(investor="Broker Bernie").win({"fee/3": 1}).red.cash == 16 + 3
    assert Record(investor="Discount Donald").win({}, bid=10).red.cash == 13 - 6
    graham = Record(investor="Golden Graham").with_split_epic().to(Phase.SELLING)
    assert graham.gain({"split/epic": 1}) == 2 * (6 + 1)
    deborah = Record(investor="Dividend Deborah").win({"share/epic": 3}).to(Phase.ROUND_END)
    assert deborah.do(Declared("epic")).gain({"share/epic": 3}) == 3
    variety = Record(investor="Variety earner", rules=KNOWN_CASH).to(Phase.ROUND_END)
    assert variety.do(VarietyClaimed(0, 1, ("epic",))).red.holding.cash == 21
    assert variety.red.holding.shares == {"epic": 1}


def test_two_players_start_with_thirty_and_commodities_are_kept():
    red = Record(2, commodities=True).win({"commodity/oil": 1, "tax": 1}, bid=3).red.holding
    assert (red.cash, red.commodities, red.tax_cards) == (27, {"oil": 1}, 1)


def test_a_move_that_is_taken_back_takes_its_split_with_it():
    record = Record().win({"share/epic": 1}).move("epic", 6).lay({"share/epic": 1}).on()
    assert record.red.holding.split == {"epic": 1}
    assert record.do(events.MoveWithdrawn(0)).red.holding.shares == {"epic": 1}


def test_a_skipped_payout_goes_by_the_known_cards_and_leaves_the_cash_in_doubt():
    red = Record().win({"share/epic": 2}).forecast("epic", "$$").on(settle=False).red
    assert (red.cash, red.cash_certain) == (24, False)


def test_the_table_wins_by_an_adjustment():
    record = Record().win({"share/epic": 1, "fee/3": 1}, bid=20)
    changes = {"fees_owed": -1, "share/epic": -1, "split/cosmic": 2, FACE_DOWN: -1}
    red = record.do(*(BooksAdjusted(0, item, change) for item, change in changes.items())).red
    assert (red.debts, red.holding.shares, red.holding.split) == ((2,), {}, {"cosmic": 2})
    assert red.portfolio.hidden == 0
    red = record.on().do(BooksAdjusted(0, "cash", 5, "a card of ours")).red
    assert (red.cash, red.debts) == (3, ())


def test_closed_books_keep_what_they_held():
    record = Record().win({"share/epic": 1}, bid=3).to(Phase.SELLING).do(events.LedgerClosed())
    kept = record.red.holding
    assert record.on(settle=False).forecast("epic", "-9").on(settle=False).red.holding == kept
    assert (kept.cash, kept.shares) == (17, {"epic": 1})


@pytest.mark.parametrize(
    ("phase", "entry"),
    [
        (Phase.SUPPLY, PileSeen(4)),
        (Phase.SUPPLY, PileSeen(1, {"money/5": 1})),
        (Phase.SUPPLY, Laid(0)),
        (Phase.SELLING, Laid(0, {"share/epic": -1})),
        (Phase.SELLING, Laid(3)),
        (Phase.MOVEMENT, Laid(0, {"half/epic": 1})),
        (Phase.ROUND_END, Declared("epic")),
        (Phase.ROUND_END, VarietyClaimed(0, 1)),
        (Phase.ACTION, BooksAdjusted(0, "luck", 1)),
    ],
)
def test_entries_that_make_no_sense_are_refused(phase, entry):
    record = Record().to(phase)
    with pytest.raises(IllegalMove):
        record.do(entry)


def test_the_guide_takes_no_entries():
    with pytest.raises(IllegalMove, match="no books"):
        Record(ledger=False).do(BooksAdjusted(0, "cash", 1))


def test_worth_and_piles_count_face_down_cards_as_what_they_turned_out_to_be():
    record = Record().win({"share/epic": 1, FACE_DOWN: 1, "fee/1": 1}, bid=3).forecast("epic", "+2").on()
    record.win({"share/cosmic": 1}, bid=6).forecast("cosmic", "-5").lay({"share/cosmic": 1}).on()
    game = record.to(Phase.BONDS).count({"epic": 3}).game
    assert len(books_of(game).positions) == 3
    assert worth_by_round(game)[0] == (20, 16 + 21 + 10, 10 + 21 + 10, 21 + 10)
    assert bargains(game)[0] == (Bargain(1, 1, 7 + 7 - 1, 3), Bargain(2, 1, 0, 6))


def test_the_books_that_callers_share_cannot_be_changed():
    red = Record().with_split_epic().red
    with pytest.raises(AttributeError):
        red.bonds = 1
    for counts in (red.flows, red.goods, red.portfolio.split, red.portfolio.bankrupt_in):
        with pytest.raises(TypeError):
            counts["epic"] = 1


def test_two_ways_to_play_a_round_share_the_earlier_rounds_and_nothing_else():
    game = Record().with_split_epic().to(Phase.SELLING).game
    sold, kept = books_of(apply(game, Laid(0, {"split/epic": 1}))), books_of(game)
    assert sold.positions[0] is kept.positions[0]
    assert (sold.accounts[0].holding.split, kept.accounts[0].holding.split) == ({}, {"epic": 1})
