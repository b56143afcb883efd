"""However a table neglects the screen, nobody is accused and no wrong cash is called certain."""

from dataclasses import replace

import pytest

from table_assistant.rules.engine import apply
from table_assistant.rules.events import Advanced, BondsBought, Counted, Jumped
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from tests.ledger.evening import CALM, FACE_DOWN, PILES, LedgerEvening
from tests.ledger.players import Players
from tests.ledger.tour import RULES
from tests.screens.evening import NEXT
from tests.simulator.setups import random_setup
from tests.soak import SOAK

EPIC, COSMIC = "share/epic", "share/cosmic"
DEBORAH = {"investors": "dealt", "kept": ("Dividend Deborah", "Wise Warren", "Golden Graham")}
VARIETY = {"investors": "dealt", "kept": ("Variety earner", "Wise Warren", "Golden Graham")}
HOSTS = [(1, True), (0.6, True), (0, True), (0.9, False)]


def certain(evening):
    return [account.cash_certain for account in books_of(evening.game).accounts]


@pytest.mark.parametrize(("care", "auto_advance"), HOSTS)
@pytest.mark.parametrize("seed", range(40) if SOAK else [3])
def test_an_honest_table(seed, care, auto_advance):
    players = Players(random_setup(seed, kind=GameKind.BOOKS), seed, care, auto_advance=auto_advance)
    for _step in players.play(rounds=99 if SOAK else 2):
        pass
    seats, game = players.table.seats, players.evening.game
    assert all(certain(players.evening)) or care < 1 or SOAK
    held = (replace(seat.holding, bonds=0, investors=()) for seat in seats)
    game = apply(game, Jumped(Phase.COUNT), *(Counted(*one) for one in enumerate(held)), Advanced())
    assert findings(game) == ()
    for account, seat in zip(books_of(game).accounts, seats, strict=True):
        assert account.cash == seat.cash or not account.cash_certain


def test_a_round_needs_no_press_and_then_proves_nothing():
    evening, names = LedgerEvening(), []
    for act in (
        lambda: evening.deal(epic="$$"),
        lambda: evening.lay_in_lanes(*PILES),
        evening.auction,
        evening.lay,
        lambda: evening.move(leading=7),
        lambda: evening.reveal(**CALM),
        lambda: evening.move(**evening.game.spaces),
        evening.clear,
        lambda: evening.deal(cosmic="-2"),
    ):
        act()
        names.append(evening.screen.name)
    assert names == [
        "supply",
        "demand",
        *["ledger_fees"] * 2,
        "action",
        "movement",
        *["ledger_show"] * 2,
        "supply",
    ]
    assert (certain(evening), evening.account(0).portfolio.least["epic"]) == ([False] * 3, 0)


@pytest.mark.parametrize("shown", [LedgerEvening.to_fees, LedgerEvening.to_action])
def test_sales_on_an_earlier_screen_count_if_they_are_left_and_are_doubted_if_not(shown):
    evening = shown(LedgerEvening())
    evening.lay_in_lanes([EPIC], [COSMIC])
    assert "go on to Selling" in evening.notice
    evening.lay_in_lanes([EPIC])
    evening.go_to(Phase.MOVEMENT)
    assert (evening.account(0).cash, certain(evening)) == (22, [True, False, True])


def test_cards_that_no_press_confirms_accuse_nobody():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([COSMIC] * 5)
    evening.reveal(**CALM)
    assert (evening.game.phase, findings(evening.game), certain(evening)[0]) == (Phase.MOVEMENT, (), False)


def test_shares_shown_after_the_press_leave_the_cash_in_doubt():
    evening = LedgerEvening().to_selling().through_markers()
    evening.press(NEXT)
    evening.lay_in_lanes([EPIC, EPIC])
    evening.press(NEXT)
    assert certain(evening) == [False, True, True]


def test_bonds_that_nobody_entered_leave_the_cash_in_doubt_until_they_are():
    evening = LedgerEvening(bonds=True).go_to(Phase.BONDS).deal(epic="$$")
    evening.lay_in_lanes(*PILES)
    evening.bid(red="1/25")
    assert (certain(evening), evening.notice) == ([False] * 3, "")
    evening.say(BondsBought(0, 0, 1))
    assert certain(evening) == [True] * 3


def test_so_do_investors_that_nobody_entered():
    evening = LedgerEvening(investors="dealt").deal(epic="$$")
    assert certain(evening) == [False] * 3


def at_round_end(investors):
    evening = LedgerEvening(**investors, rules=RULES).to_selling().through_markers()
    evening.press(NEXT)
    evening.clear()
    return evening


@pytest.mark.parametrize(("investors", "reason"), [(DEBORAH, "dividends"), (VARIETY, "variety")])
def test_an_investor_is_paid_for_the_shares_laid_at_the_rounds_end(investors, reason):
    evening = at_round_end(investors)
    evening.lay_in_lanes([EPIC])
    evening.go_to(Phase.INFORMATION)
    assert (evening.account(0).flows[reason], certain(evening)) == (1, [True] * 3)


@pytest.mark.parametrize("investors", [DEBORAH, VARIETY])
def test_the_next_piles_are_not_held_against_them(investors):
    evening = at_round_end(investors)
    for cards in ([COSMIC], [COSMIC, COSMIC, "share/leading", "share/stanford", COSMIC, FACE_DOWN]):
        evening.lay_in_lanes(cards)
    evening.deal(cosmic="-2")
    assert (evening.game.round_number, findings(evening.game), certain(evening)[0]) == (2, (), False)


def test_with_no_bid_tracks_the_piles_and_bids_can_be_entered_after_the_screen_has_gone_on():
    evening = LedgerEvening(lanes=False).go_to(Phase.SUPPLY)
    evening.lay_in_lanes(*PILES)
    evening.lay()
    for seat, pile in enumerate(PILES):
        evening.choose("bid", f"player:{seat}", str(seat + 1), "1")
        evening.choose("piles", f"pile:{seat + 1}", *pile, "done", "done")
    assert not {"bid", "piles"} & set(evening.keys)
    evening.choose("done")
    assert ([evening.account(seat).cash for seat in range(3)], certain(evening)) == ([19, 17, 19], [True] * 3)
    evening.press(NEXT)
    evening.lay_in_lanes([EPIC])
    evening.choose("player:0", "done", "done")
    assert (evening.account(0).cash, certain(evening)) == (24, [True] * 3)


def test_a_screen_that_stays_behind_settles_nothing():
    evening = LedgerEvening(auto_advance=False).to_selling()
    evening.lay_in_lanes([EPIC])
    evening.reveal(**CALM)
    assert evening.controller.place.phase is Phase.SELLING
    evening.press(NEXT)
    assert (evening.screen.name, evening.account(0).cash, certain(evening)[0]) == ("movement", 22, False)
