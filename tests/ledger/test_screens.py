import math
from dataclasses import replace

import pytest

from table_assistant.rules.events import Bid
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.events import BooksAdjusted, piles_of
from table_assistant.rules.phases import Phase
from table_assistant.tracking.lanes import Lie, find_lanes
from tests.ledger.evening import (
    CENTERS,
    CROSSWISE,
    FACE_DOWN,
    PILES,
    POINTING,
    SLANTED,
    LedgerEvening,
    seen_row,
    turned,
)
from tests.screens.evening import BACK, DOWN, NEXT, UP

EPIC = "share/epic"


def shifted(card, move):
    return replace(card, center=move(card.center), corners=tuple(map(move, card.corners)))


@pytest.mark.parametrize("angle", [0, 37, 90, 180, 260])
def test_lanes_and_the_way_a_card_points_follow_the_board(angle):
    def move(point):
        return turned((point[0] * 2, point[1] * 2), angle)

    lanes = find_lanes({name: move(center) for name, center in CENTERS.items()}, 5)
    row = [(EPIC, POINTING), (EPIC, SLANTED), (EPIC, CROSSWISE)]
    rows = {pile: [shifted(card, move) for card in seen_row(pile, row)] for pile in (1, 2, 5)}
    found = lanes.sort(card for cards in rows.values() for card in cards)
    assert (found.lanes, found.doubtful, found.strays) == (rows, set(), [])
    assert list(map(lanes.lie, rows[2])) == [Lie.STRAIGHT, Lie.SLANTED, Lie.CROSSWISE]


def test_a_row_that_wanders_stays_in_its_lane():
    slope = math.tan(math.radians(8))
    row = [shifted(card, lambda p: (p[0], p[1] + (p[0] - 600) * slope)) for card in seen_row(2, [EPIC] * 6)]
    assert find_lanes(CENTERS, 5).sort(row).lanes == {2: row}


def test_there_are_no_lanes_without_every_piles_track():
    assert find_lanes({name: at for name, at in CENTERS.items() if not name.startswith("bid/3")}, 3) is None


def test_the_piles_are_read_and_need_no_press_of_their_own():
    evening = LedgerEvening().go_to(Phase.SUPPLY)
    evening.lay_in_lanes(*PILES)
    assert piles_of(evening.game.round)[1].cards == {EPIC: 2, FACE_DOWN: 1}
    assert evening.screen.figure.rows[1].cells == ("2: Cosmic, Fee $2", "1")
    evening.lay_in_lanes(PILES[0][:1], *PILES[1:])  # a hand, or a pile being taken
    assert (evening.game.phase, piles_of(evening.game.round)[1].cards) == (
        Phase.DEMAND,
        {EPIC: 2, FACE_DOWN: 1},
    )
    evening.lay_in_lanes(PILES[0][1:], [*PILES[1], EPIC], PILES[2])  # an investor moves a card
    assert piles_of(evening.game.round)[2].cards[EPIC] == 1


def test_a_card_between_two_piles_is_flagged():
    evening = LedgerEvening().go_to(Phase.SUPPLY)
    evening.lay(seen_row(1, [EPIC]), [shifted(seen_row(1, [EPIC] * 2)[1], lambda p: (p[0], p[1] + 55))])
    assert "between two piles" in evening.notice
    assert evening.screen.buttons.next == "Enter piles"


def test_a_card_that_is_not_read_can_be_entered():
    evening = LedgerEvening().go_to(Phase.SUPPLY)
    evening.lay_in_lanes([None, *PILES[0][1:]], *PILES[1:])
    evening.press(NEXT)
    evening.choose("pile:1", EPIC, "done")
    assert piles_of(evening.game.round)[1].cards == {EPIC: 2, FACE_DOWN: 1}


def test_a_bid_beyond_the_books_is_questioned_without_telling_the_cash():
    evening = LedgerEvening().go_to(Phase.SUPPLY)
    evening.lay_in_lanes(*PILES)
    evening.go_to(Phase.DEMAND).bid(red="1/25")
    assert (evening.notice, evening.game.round.bids) == ("Red: can you pay $25 for pile 1?", ())
    evening.press(DOWN)
    assert evening.game.round.bids == (Bid(0, 1, 25),)


def test_bonds_beyond_the_books_are_questioned():
    evening = LedgerEvening(bonds=True).go_to(Phase.BONDS)
    evening.say(BooksAdjusted(0, "cash", -17))
    evening.press(DOWN, UP, BACK)
    assert evening.notice == "Red: can you pay $6 for bonds?"


def test_fees_are_those_face_up_and_those_turned_over():
    evening = LedgerEvening().to_fees()
    assert evening.line(1) == ("Yellow: Fee $2", "pays $2")
    evening.lay_in_lanes(["fee/3"], ["fee/2", "fee/2"])
    assert [evening.line(seat)[1] for seat in (0, 1)] == ["pays $3", "pays $4"]
    evening.press(NEXT)
    assert [evening.account(seat).cash for seat in range(3)] == [14, 15, 20]


def test_a_fee_left_at_the_far_end_of_a_row_is_still_its_buyers():
    evening = LedgerEvening().to_fees()
    evening.lay(seen_row(1, [EPIC] * 5 + ["fee/1"])[-1:])
    assert evening.line(0) == ("Red: Fee $1", "pays $1")


def test_a_boom_from_among_the_face_down_cards_is_asked_about():
    evening = LedgerEvening().to_action()
    evening.move(epic=7)
    assert evening.screen.buttons.next == "Selling"  # Green won that one face up
    evening.move(cosmic=7)
    evening.press(NEXT)
    evening.lay_in_lanes(["action/boom"])
    evening.press(NEXT)
    assert (evening.game.phase, evening.account(0).portfolio.hidden) == (Phase.SELLING, 1)


def test_a_seller_may_think_again_and_cards_taken_away_stay_sold():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([EPIC, EPIC], ["share/cosmic"])
    assert evening.line(0) == ("Red: Epic ×2", "gets $10")
    evening.lay_in_lanes([EPIC])
    evening.clear()
    assert [evening.line(seat)[1] for seat in range(3)] == ["gets $5", "gets $5", ""]


def test_cards_moved_to_another_place_change_hands():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([], [EPIC])
    evening.lay_in_lanes([EPIC])
    assert [evening.line(seat)[1] for seat in range(2)] == ["gets $5", ""]


def test_shares_shown_are_not_sold_unless_they_are_laid_again():
    evening = LedgerEvening().with_split_epic()
    assert (evening.line(0), evening.screen.buttons.next) == (("Red", ""), "Nobody sells")
    assert "from before" in evening.notice
    evening.clear()
    evening.lay_in_lanes([(EPIC, CROSSWISE), (EPIC, SLANTED), (EPIC, POINTING)])
    assert evening.line(0) == ("Red: Epic, Epic split, Epic half sale", "gets $24")


def test_a_sale_laid_before_the_host_presses_on_is_taken():
    evening = LedgerEvening().to_action()
    evening.lay_in_lanes([EPIC])
    evening.press(NEXT)
    assert evening.line(0) == ("Red: Epic", "gets $5")


def test_the_bank_pays_an_investor_more():
    evening = LedgerEvening(
        investors="dealt", kept=("Golden Graham", "Wise Warren", "Broker Bernie")
    ).to_selling()
    evening.lay_in_lanes([EPIC, EPIC])
    assert evening.line(0)[1] == "gets $12"


def test_a_second_half_sale_is_refused_with_the_reason():
    evening = LedgerEvening().with_split_epic()
    evening.press(DOWN)
    evening.choose("player:0", "half/epic", "half/epic")
    assert evening.notice == "1 half sale a turn."


def test_a_dividend_is_paid_for_cards_that_were_shown_and_taken_back():
    evening = LedgerEvening().with_split_epic().through_markers()
    evening.lay_in_lanes([EPIC] * 3)
    evening.lay_in_lanes([EPIC])
    assert evening.line(0) == ("Red: Epic, Epic split ×2", "gets $10")


def test_without_bid_tracks_the_cards_go_to_the_player_chosen():
    evening = LedgerEvening(lanes=False)
    evening.menu("jump", "selling")
    evening.lay_in_lanes([EPIC])
    assert "Whose cards" in evening.notice
    evening.choose("player:1")
    assert evening.screen.lines[0] == "The bank pays $5."
    evening.choose("done", "player:2", "done")
    assert [evening.line(seat)[1] for seat in range(3)] == ["", "gets $5", ""]


def test_a_power_cut_and_an_undo_lose_nothing():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([EPIC])
    screen = evening.screen
    evening.power_cut()
    assert evening.screen == screen
    evening.press(NEXT, BACK)
    assert evening.line(0) == ("Red: Epic", "gets $5")


def test_going_on_to_movement_with_no_press_keeps_the_sales_and_does_not_show_them_again():
    evening = LedgerEvening().to_selling()
    evening.lay_in_lanes([EPIC, EPIC])
    evening.reveal(epic="$$", cosmic="+1", leading="+2")
    assert (evening.account(0).flows["sales"], evening.game.phase) == (10, Phase.MOVEMENT)
    assert evening.through_markers().line(0) == ("Red", "")


def test_a_camera_that_fails_at_a_bankruptcy_accuses_nobody():
    evening = LedgerEvening().to_action().bankrupt("epic")
    evening.controller.camera_lost(True)
    evening.press(NEXT)
    assert (evening.game.phase, findings(evening.game)) == (Phase.SELLING, ())


def with_a_cheat():
    evening = LedgerEvening().to_action().bankrupt("epic")
    evening.press(NEXT)
    evening.to_count().lay_in_lanes([EPIC, EPIC, "share/cosmic", "share/leading"])
    evening.press(NEXT)
    evening.clear()
    return evening.to_winner()


def test_a_finding_comes_after_the_scores_and_the_group_decides():
    evening = with_a_cheat()
    before = evening.screen.figure.standings
    finding = evening.next_until("ledger_finding").screen
    assert finding.title == "Something to check with Red"
    assert ("Won face up", "1", "2") in [row.cells for row in finding.figure.rows]
    evening.next_until("afterwards").choose("finding:0", "take_out")
    assert evening.screen.name == "winner"
    totals = [
        {s.player.name: s.total for s in standings} for standings in (before, evening.screen.figure.standings)
    ]
    assert totals[0]["Red"] - totals[1]["Red"] == 2 * 5 + 10
    evening.next_until("afterwards").choose("finding:0")
    assert "take_out" not in evening.keys


def test_the_count_starts_from_the_books_and_says_where_it_differs():
    evening = LedgerEvening().to_selling().to_count()
    assert (evening.game.holdings[0].shares, evening.game.holdings[0].cash) == ({"epic": 2}, 17)
    assert evening.screen.lines[0].startswith("The books have: Epic 2. 2 cards were never shown.")
    evening.lay_in_lanes([EPIC, "share/cosmic", "share/cosmic"])
    assert "differs from the books" in evening.notice
    evening.lay_in_lanes([EPIC, EPIC, "share/cosmic", "share/cosmic"])
    assert evening.notice == ""


def test_an_adjustment_is_logged_with_its_note():
    evening = LedgerEvening()
    evening.menu("adjust_books", "player:1", "cash", "less")
    evening.key_in(4)
    evening.type("Dropped")
    evening.menu("adjustments")
    assert (evening.account(1).cash, evening.line(1)) == (16, ("Yellow: round 1, Cash (Dropped)", "-$4"))


def test_the_books_open_only_when_the_group_agrees():
    evening = LedgerEvening().to_selling()
    evening.menu("books", "no")
    assert evening.screen.name == "ledger_sales"
    evening.menu("books", "yes")
    assert evening.line(0) == ("Red", "$17")
    evening.choose("player:0")
    assert evening.screen.figure.rows[-1].cells == ("Epic", "2", "0", "2-4")
    chosen = LedgerEvening(open_books=True)
    chosen.menu("books")
    assert chosen.screen.name == "ledger_books"


def test_dropping_to_the_guide_keeps_the_game_and_the_findings():
    evening = LedgerEvening().to_action().bankrupt("epic")
    evening.press(NEXT)
    rounds = evening.game.rounds
    evening.menu("close_ledger", "yes")
    assert (evening.screen.name, evening.game.rounds) == ("selling", rounds)
    assert evening.to_winner().next_until("ledger_finding")


def test_counting_again_keeps_the_count():
    evening = with_a_cheat()
    evening.next_until("afterwards").choose("finding:0", "take_out")
    holdings = evening.game.holdings
    evening.controller.session.jump(Phase.COUNT)
    evening.lay(seen_row(1, ["tax"]))
    assert evening.game.holdings == holdings


def test_a_step_that_was_undone_is_read_again():
    evening = LedgerEvening().to_fees()
    evening.lay_in_lanes(["fee/3"])
    evening.press(NEXT, BACK)
    assert evening.line(0) == ("Red: Fee $3", "pays $3")


def test_two_busts_under_one_hand_do_not_begin_movement_before_the_sales():
    evening = LedgerEvening(forecasts="drawn")
    evening.to_action()
    evening.move(epic=1)
    assert evening.game.phase is Phase.ACTION
