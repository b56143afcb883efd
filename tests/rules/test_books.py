"""The books' arithmetic. Red keeps theirs by phone, and starts with $20 and one American share."""

from dataclasses import replace

import pytest

from table_assistant.core.cards import Card
from table_assistant.rules import events
from table_assistant.rules.engine import apply
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import FACE_DOWN, BooksAdjusted, CountMended, PileSeen
from table_assistant.rules.ledger.notes import CardNoted, SaleNoted
from table_assistant.rules.ledger.worth import Bargain, bargains, worth_by_round
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from table_assistant.rules.tables import INVESTORS, Rules
from table_assistant.screens.phone.panels import Refused
from tests.ledger.record import Record

KNOWN_CASH = Rules(investors=tuple(replace(one, cash=one.cash or 20) for one in INVESTORS))
START = {"american": 1}


def test_two_ordinary_cards_sold_at_three_bring_six():
    red = Record.begin().win({"share/epic": 2}).move("epic", -2).sell({"share/epic": 2}).red
    assert (red.cash, red.holding.shares, red.cash_certain) == (20 + 6, START, True)


def test_an_ordinary_and_a_split_card_sold_at_three_bring_nine():
    record = Record.begin().with_split_epic().win({"share/epic": 1}).move("epic", -3)
    assert record.sell({"share/epic": 1, "split/epic": 1}).red.cash == 20 + 9


def test_a_half_sale_at_seven_and_the_card_sold_at_four():
    record = Record.begin().with_split_epic().move("epic", 1).sell({"half/epic": 1})
    assert record.red.cash == 20 + 7
    assert (record.red.holding.shares, record.red.holding.split) == (START | {"epic": 1}, {})
    assert record.on().move("epic", -3).sell({"share/epic": 1}).red.cash == 20 + 7 + 4


def test_an_ordinary_card_that_is_sold_leaves_the_split_ones():
    red = Record.begin().with_split_epic().win({FACE_DOWN: 1}).sell({"share/epic": 1}).red
    assert (red.holding.split, red.portfolio.hidden) == ({"epic": 1}, 0)


def test_a_card_that_has_no_name_at_a_split_stays_ordinary():
    record = Record.begin().win({"share/epic": 1, FACE_DOWN: 1}).forecast("epic", "+6").on()
    assert (record.red.holding.split, record.red.portfolio.hidden) == ({"epic": 1}, 1)


def test_a_second_half_sale_needs_the_house_rule():
    with pytest.raises(Refused, match="from 0 to 1"):
        Record.begin().with_split_epic(2).sell({"half/epic": 2})
    record = Record.begin(rules=Rules(half_sales=0)).with_split_epic(2)
    assert record.sell({"half/epic": 2}).red.cash == 20 + 12


def test_a_seller_may_think_again():
    record = Record.begin().win({"share/epic": 2}).sell({"share/epic": 2}).sell({"share/epic": 1})
    assert (record.red.cash, record.red.holding.shares) == (25, START | {"epic": 1})


def test_a_sale_of_more_than_the_books_have_pays_for_what_they_have_and_leaves_the_cash_in_doubt():
    red = Record.begin().win({"share/epic": 1}).on().do(SaleNoted(0, 1, {"share/epic": 3})).red
    assert (red.cash, red.holding.shares, red.cash_certain) == (25, START, False)


@pytest.mark.parametrize(("forecast", "shown", "dollars"), [("$$", 4, 8), ("$", 5, 5), ("$$", 0, 0)])
def test_a_dividend_pays_for_the_shares_shown(forecast, shown, dollars):
    record = Record.begin().win({"share/epic": 5}).forecast("epic", forecast)
    red = record.tap("payout/1/movement/epic/ordinary", shown).red
    assert (red.cash, red.cash_certain) == (20 + dollars, True)


def test_a_split_card_is_two_shares_in_a_dividend():
    record = Record.begin().with_split_epic().forecast("epic", "$$")
    assert record.tap("payout/2/movement/epic/claim").red.cash == 20 + 4


def test_a_split_pays_for_the_card_already_split_and_splits_the_rest():
    red = Record.begin().with_split_epic().win({"share/epic": 2}).forecast("epic", "+5").red
    assert (red.cash, red.holding.shares, red.holding.split) == (20 + 10, START, {"epic": 3})


def test_a_second_split_in_one_forecast_pays_for_the_cards_of_the_first():
    record = Record.begin(side="advanced").win({"share/cosmic": 2}).move("cosmic", 2)
    assert record.forecast("cosmic", "+4").red.cash == 20 + 20


def test_stanford_pays_at_each_dividend_space_that_it_passes():
    record = Record.begin(side="advanced").win({"share/stanford": 1}).forecast("stanford", "+3")
    assert record.red.cash == 20 + 2 + 2  # the last space, a split, and $1 on two shares


def test_a_bankruptcy_takes_ordinary_and_split_cards():
    red = Record.begin().with_split_epic().win({"share/epic": 2}).forecast("epic", "-9").red
    assert (red.cash, red.holding.shares, red.holding.split) == (20, START, {})


def test_bonds_cost_their_price_and_pay_every_round():
    record = Record.begin(rules=Rules(starting_cash=100)).to(Phase.BONDS).do(events.BondsBought(0, 2))
    assert record.red.cash == 88
    for _ in range(3):
        record.on().to(Phase.BONDS).do(events.BondsBought(0, 3))
    before = record.to(Phase.MOVEMENT).red
    assert (before.bonds, record.on().red.cash - before.cash) == (11, 11)


def test_the_last_round_pays_interest_and_one_cut_short_does_not():
    record = Record.begin().to(Phase.BONDS).do(events.BondsBought(0, 1))
    assert record.to(Phase.COUNT).red.flows["interest"] == 7
    record = Record.begin().to(Phase.BONDS).do(events.BondsBought(0, 1)).to(Phase.SELLING)
    assert record.do(events.Jumped(Phase.COUNT)).red.flows["interest"] == 0


@pytest.mark.parametrize(
    ("order", "cash", "debts"), [("oldest", 2, (3, 1)), ("smallest", 1, (3,)), ("partly", 0, (1, 1))]
)
def test_fees_wait_for_cash(order, cash, debts):
    record = Record.begin(rules=Rules(fee_order=order)).win({"fee/3": 1, "share/epic": 2}, bid=20)
    assert (record.red.cash, record.red.debts) == (0, (3,))
    record.win({"fee/1": 1}).move("epic", -3).sell({"share/epic": 1}).on()
    assert (record.red.cash, record.red.debts) == (cash, debts)
    record.move("epic", 7).sell({"share/epic": 1})
    assert (record.red.cash, record.red.debts) == (7, ())


def test_a_face_down_card_is_unknown_until_it_is_noted_sold_or_checked():
    record = Record.begin().win({FACE_DOWN: 3, "fee/1": 1})
    assert (record.red.portfolio.hidden, record.red.cash, record.red.cash_certain) == (3, 19, False)
    assert (record.do(CardNoted(1, 1, 0, Card("fee/1"), 1)).red.portfolio.hidden, record.red.cash) == (2, 18)
    assert record.do(CardNoted(2, 1, 0, Card("action/boom"), 1)).red.portfolio.hidden == 1
    assert (record.sell({"share/epic": 1}).red.portfolio.hidden, record.red.cash) == (0, 23)
    assert not record.red.cash_certain
    assert record.tap("pile/1/1/share/epic", 1).red.cash_certain


def test_the_winners_check_of_a_pile_overrules_a_wrong_note():
    record = Record.begin().win({FACE_DOWN: 1}).do(CardNoted(1, 1, 0, Card("fee/3"), 1))
    red = record.tap("pile/1/1/fee/3", 0).tap("pile/1/1/share/epic", 1).red
    assert (red.cash, red.holding.shares) == (20, START | {"epic": 1})


def test_investors_bring_their_cash_and_abilities():
    assert Record.begin(investor="Billionaire Bill", bid=6).red.cash == 26
    assert Record.begin(investor="Broker Bernie").win({"fee/3": 1}).red.cash == 16 + 3
    assert Record.begin(investor="Discount Donald").win({}, bid=10).red.cash == 13 - 6
    graham = Record.begin(investor="Golden Graham").with_split_epic().sell({"split/epic": 1})
    assert graham.red.flows["sales"] == 2 * (6 + 1)
    deborah = Record.begin(investor="Dividend Deborah").win({"share/epic": 3}).to(Phase.ROUND_END)
    assert deborah.tap("declare/1", "epic").tap("payout/1/round_end/epic/claim").red.flows["dividends"] == 3
    variety = Record.begin(investor="Variety earner", rules=KNOWN_CASH).win({"share/epic": 2})
    assert variety.to(Phase.BONDS).red.cash == 20 + 2


def test_two_players_start_with_thirty_and_commodities_are_kept():
    red = Record.begin(2, commodities=True).win({"commodity/oil": 1, "tax": 1}, bid=3).red.holding
    assert (red.cash, red.commodities, red.tax_cards) == (27, {"oil": 1}, 1)


def test_a_move_that_is_taken_back_takes_its_split_with_it():
    record = Record.begin().win({"share/epic": 1}).move("epic", 6).on()
    assert record.red.holding.split == {"epic": 1}
    assert record.do(events.MoveWithdrawn(0)).red.holding.shares == START | {"epic": 1}


@pytest.mark.parametrize("start", ["american", None])
def test_a_dividend_that_nobody_claimed_goes_by_the_known_cards_and_leaves_the_cash_in_doubt(start):
    red = Record.begin(start=start).win({"share/epic": 2}).forecast("epic", "$$").on().red
    assert (red.cash, red.cash_certain) == (24, False)


def test_the_table_wins_by_an_adjustment():
    record = Record.begin().win({"share/epic": 1, "fee/3": 1, FACE_DOWN: 1}, bid=20)
    changes = {"fees_owed": -1, "share/epic": -1, "split/cosmic": 2, FACE_DOWN: -1}
    red = record.do(*(BooksAdjusted(0, item, change) for item, change in changes.items())).red
    assert (red.debts, red.holding.shares, red.holding.split) == ((2,), START, {"cosmic": 2})
    assert red.portfolio.hidden == 0
    red = record.on().do(BooksAdjusted(0, "cash", 5, "a card of ours")).red
    assert (red.cash, red.debts) == (3, ())


def test_closed_books_keep_what_they_held():
    record = Record.begin().win({"share/epic": 1}, bid=3).to(Phase.SELLING).do(events.LedgerClosed())
    kept = record.red.holding
    assert record.forecast("epic", "-9").on().red.holding == kept
    assert (kept.cash, kept.shares) == (17, START | {"epic": 1})


@pytest.mark.parametrize(
    ("phase", "entry"),
    [
        (Phase.SUPPLY, PileSeen(4)),
        (Phase.SUPPLY, PileSeen(1, {"money/5": 1})),
        (Phase.SUPPLY, PileSeen(1, {"share/epic": -1})),
        (Phase.SELLING, PileSeen(1)),
        (Phase.ACTION, BooksAdjusted(0, "luck", 1)),
        (Phase.ACTION, BooksAdjusted(3, "cash", 1)),
        (Phase.ACTION, CountMended(0, "epic")),
    ],
)
def test_entries_that_make_no_sense_are_refused(phase, entry):
    record = Record.begin().to(phase)
    with pytest.raises(IllegalMove):
        record.do(entry)


def test_the_guide_takes_no_entries():
    with pytest.raises(IllegalMove, match="no books"):
        Record.begin(kind=GameKind.GUIDE, start=None).do(BooksAdjusted(0, "cash", 1))


def test_worth_and_piles_count_face_down_cards_as_what_they_turned_out_to_be():
    record = Record.begin(start=None).win({"share/epic": 1, FACE_DOWN: 1, "fee/1": 1}, bid=3)
    record.forecast("epic", "+2").on().win({"share/cosmic": 1}, bid=6).forecast("cosmic", "-5").on()
    game = record.to(Phase.BONDS).count({"epic": 3}).game
    assert len(books_of(game).positions) == 3
    assert worth_by_round(game)[0] == (20, 16 + 21 + 10, 10 + 21 + 10, 21 + 10)
    assert bargains(game)[0] == (Bargain(1, 1, 7 + 7 - 1, 3), Bargain(2, 1, 0, 6))


def test_the_books_that_callers_share_cannot_be_changed():
    red = Record.begin().with_split_epic().red
    with pytest.raises(AttributeError):
        red.bonds = 1
    for counts in (red.flows, red.goods, red.portfolio.split, red.portfolio.bankrupt_in):
        with pytest.raises(TypeError):
            counts["epic"] = 1


def test_two_ways_to_play_a_round_share_the_earlier_rounds_and_nothing_else():
    game = Record.begin().with_split_epic().to(Phase.SELLING).game
    sold, kept = books_of(apply(game, SaleNoted(0, 2, {"split/epic": 1}))), books_of(game)
    assert sold.positions[0] is kept.positions[0]
    assert (sold.accounts[0].holding.split, kept.accounts[0].holding.split) == ({}, {"epic": 1})
