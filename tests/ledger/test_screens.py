import math
from dataclasses import replace

import pytest

from table_assistant.rules.events import Bid
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.events import piles_of
from table_assistant.rules.phases import Phase
from table_assistant.simulator.evening.ledger_evening import CROSSWISE, POINTING, SLANTED
from table_assistant.simulator.view.scene import turned
from table_assistant.tracking.lanes import Lie, find_lanes
from tests.ledger.night import BACK_UP, CENTERS, PILES, Night, seen_row
from tests.screens.evening import BACK, DOWN, NEXT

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
    night = Night().go_to(Phase.SUPPLY)
    night.by_piles(*PILES)
    assert piles_of(night.game.round)[1].cards == {EPIC: 2, BACK_UP: 1}
    assert night.screen.figure.rows[1].cells == ("2: Cosmic, Fee $2", "1")
    night.by_piles(PILES[0][:1], *PILES[1:])  # a hand, or a pile being taken
    night.press(NEXT)
    assert (night.game.phase, piles_of(night.game.round)[1].cards) == (Phase.DEMAND, {EPIC: 2, BACK_UP: 1})
    night.by_piles(PILES[0][1:], [*PILES[1], EPIC], PILES[2])  # an investor moves a card
    assert piles_of(night.game.round)[2].cards[EPIC] == 1


def test_a_card_between_two_piles_is_flagged():
    night = Night().go_to(Phase.SUPPLY)
    night.lay(seen_row(1, [EPIC]), [shifted(seen_row(1, [EPIC] * 2)[1], lambda p: (p[0], p[1] + 55))])
    assert "between two piles" in night.notice
    assert night.screen.buttons.next == "Enter piles"


def test_a_card_that_is_not_read_can_be_entered():
    night = Night().go_to(Phase.SUPPLY)
    night.by_piles([None, *PILES[0][1:]], *PILES[1:])
    night.press(NEXT)
    night.choose("pile:1", EPIC, "done")
    assert piles_of(night.game.round)[1].cards == {EPIC: 2, BACK_UP: 1}


def test_a_bid_beyond_the_books_is_questioned_without_telling_the_cash():
    night = Night().go_to(Phase.SUPPLY)
    night.by_piles(*PILES)
    night.go_to(Phase.DEMAND).bid(red="1/25")
    assert (night.notice, night.game.round.bids) == ("Red: can you pay $25 for pile 1?", ())
    night.press(DOWN)
    assert night.game.round.bids == (Bid(0, 1, 25),)


def test_bonds_beyond_the_books_are_questioned():
    night = Night(2, bonds=True, investors="dealt", kept=("Discount Donald", "Golden Graham")).go_to(
        Phase.BONDS
    )
    night.choose("player:0")
    assert night.notice == "Red: can you pay $7 for bonds?"


def test_fees_are_those_face_up_and_those_turned_over():
    night = Night().to_fees()
    assert night.line(1) == ("Yellow: Fee $2", "pays $2")
    night.by_piles(["fee/3"], ["fee/2", "fee/2"])
    assert [night.line(seat)[1] for seat in (0, 1)] == ["pays $3", "pays $4"]
    night.press(NEXT)
    assert [night.account(seat).cash for seat in range(3)] == [14, 15, 20]


def test_a_fee_left_at_the_far_end_of_a_row_is_still_its_buyers():
    night = Night().to_fees()
    night.lay(seen_row(1, [EPIC] * 5 + ["fee/1"])[-1:])
    assert night.line(0) == ("Red: Fee $1", "pays $1")


def test_a_boom_from_among_the_face_down_cards_is_asked_about():
    night = Night().to_action()
    night.move(epic=7)
    assert night.screen.buttons.next == "Selling"  # Green won that one face up
    night.move(cosmic=7)
    night.press(NEXT)
    night.by_piles(["action/boom"])
    night.press(NEXT)
    assert (night.game.phase, night.account(0).portfolio.hidden) == (Phase.SELLING, 1)


def test_a_seller_may_think_again_and_cards_taken_away_stay_sold():
    night = Night().to_selling()
    night.by_piles([EPIC, EPIC], ["share/cosmic"])
    assert night.line(0) == ("Red: Epic ×2", "gets $10")
    night.by_piles([EPIC])
    night.clear()
    assert [night.line(seat)[1] for seat in range(3)] == ["gets $5", "gets $5", ""]


def test_cards_moved_to_another_place_change_hands():
    night = Night().to_selling()
    night.by_piles([], [EPIC])
    night.by_piles([EPIC])
    assert [night.line(seat)[1] for seat in range(2)] == ["gets $5", ""]


def with_split_epic(**options):
    night = Night(**options).to_action()
    for space in (7, 9, 6):
        night.move(epic=space)
    night.by_piles([EPIC, EPIC])
    night.press(NEXT, NEXT)
    assert night.account(0).holding.split == {"epic": 2}
    return night


def test_shares_shown_are_not_sold_unless_they_are_laid_again():
    night = with_split_epic()
    assert (night.line(0), night.screen.buttons.next) == (("Red", ""), "Nobody sells")
    assert "from before" in night.notice
    night.clear()
    night.by_piles([(EPIC, CROSSWISE), (EPIC, SLANTED), (EPIC, POINTING)])
    assert night.line(0) == ("Red: Epic, Epic split, Epic half sale", "gets $24")


def test_a_sale_laid_before_the_host_presses_on_is_taken():
    night = Night().to_action()
    night.by_piles([EPIC])
    night.press(NEXT)
    assert night.line(0) == ("Red: Epic", "gets $5")


def test_the_bank_pays_an_investor_more():
    night = Night(investors="dealt", kept=("Golden Graham", "Wise Warren", "Broker Bernie")).to_selling()
    night.by_piles([EPIC, EPIC])
    assert night.line(0)[1] == "gets $12"


def test_a_second_half_sale_is_refused_with_the_reason():
    night = with_split_epic()
    night.press(DOWN)
    night.choose("player:0", "half/epic", "half/epic")
    assert night.notice == "1 half sale a turn."


def test_a_dividend_is_paid_for_cards_that_were_shown_and_taken_back():
    night = with_split_epic().through_markers()
    night.by_piles([EPIC] * 3)
    night.by_piles([EPIC])
    assert night.line(0) == ("Red: Epic, Epic split ×2", "gets $10")


def test_without_bid_tracks_the_cards_go_to_the_player_chosen():
    night = Night(lanes=False)
    night.menu("jump", "selling")
    night.by_piles([EPIC])
    assert "Whose cards" in night.notice
    night.choose("player:1")
    assert night.screen.lines[0] == "The bank pays $5."
    night.choose("done", "player:2", "done")
    assert [night.line(seat)[1] for seat in range(3)] == ["", "gets $5", ""]


def test_a_power_cut_and_an_undo_lose_nothing():
    night = Night().to_selling()
    night.by_piles([EPIC])
    screen = night.screen
    night.power_cut()
    assert night.screen == screen
    night.press(NEXT, BACK)
    assert night.line(0) == ("Red: Epic", "gets $5")


def test_catching_up_keeps_the_sales_and_does_not_show_them_again():
    night = Night().to_selling()
    night.by_piles([EPIC, EPIC])
    night.reveal(epic="$$", cosmic="+1", leading="+2")
    night.choose("catch_up")
    assert (night.account(0).flows["sales"], night.game.phase) == (10, Phase.MOVEMENT)
    assert night.through_markers().line(0) == ("Red", "")


def test_a_camera_that_fails_at_a_bankruptcy_accuses_nobody():
    night = Night().to_action().bankrupt("epic")
    night.controller.camera_lost(True)
    night.press(NEXT)
    assert (night.game.phase, findings(night.game)) == (Phase.SELLING, ())


def cheating_night():
    night = Night().to_action().bankrupt("epic")
    night.press(NEXT)
    night.to_count().by_piles([EPIC, EPIC, "share/cosmic", "share/leading"])
    night.press(NEXT)
    night.clear()
    return night.to_winner()


def test_a_finding_comes_after_the_scores_and_the_group_decides():
    night = cheating_night()
    before = night.screen.figure.standings
    finding = night.next_until("ledger_finding").screen
    assert finding.title == "Something to check with Red"
    assert ("Won face up", "1", "2") in [row.cells for row in finding.figure.rows]
    night.next_until("afterwards").choose("finding:0", "take_out")
    assert night.screen.name == "winner"
    totals = [
        {s.player.name: s.total for s in standings} for standings in (before, night.screen.figure.standings)
    ]
    assert totals[0]["Red"] - totals[1]["Red"] == 2 * 5 + 10
    night.next_until("afterwards").choose("finding:0")
    assert "take_out" not in night.keys


def test_the_count_starts_from_the_books_and_says_where_it_differs():
    night = Night().to_selling().to_count()
    assert (night.game.holdings[0].shares, night.game.holdings[0].cash) == ({"epic": 2}, 17)
    assert "2 cards were never shown." in night.screen.lines
    night.by_piles([EPIC, "share/cosmic", "share/cosmic"])
    assert "differs from the books" in night.notice
    night.by_piles([EPIC, EPIC, "share/cosmic", "share/cosmic"])
    assert night.notice == ""


def test_an_adjustment_is_logged_with_its_note():
    night = Night()
    night.menu("adjust_books", "player:1", "cash", "less")
    night.key_in(4)
    night.type("Dropped")
    night.menu("adjustments")
    assert (night.account(1).cash, night.line(1)) == (16, ("Yellow: round 1, Cash (Dropped)", "-$4"))


def test_the_books_open_only_when_the_group_agrees():
    night = Night().to_selling()
    night.menu("books", "no")
    assert night.screen.name == "ledger_sales"
    night.menu("books", "yes")
    assert night.line(0) == ("Red", "$17")
    night.choose("player:0")
    assert night.screen.figure.rows[-1].cells == ("Epic", "2", "0", "2-4")
    chosen = Night(open_books=True)
    chosen.menu("books")
    assert chosen.screen.name == "ledger_books"


def test_dropping_to_the_guide_keeps_the_game_and_the_findings():
    night = Night().to_action().bankrupt("epic")
    night.press(NEXT)
    rounds = night.game.rounds
    night.menu("close_ledger", "yes")
    assert (night.screen.name, night.game.rounds) == ("selling", rounds)
    assert night.to_winner().next_until("ledger_finding")


def test_counting_again_keeps_the_count():
    night = cheating_night()
    night.next_until("afterwards").choose("finding:0", "take_out")
    holdings = night.game.holdings
    night.controller.session.jump(Phase.COUNT)
    night.lay(seen_row(1, ["tax"]))
    assert night.game.holdings == holdings


def test_a_step_that_was_undone_is_read_again():
    night = Night().to_fees()
    night.by_piles(["fee/3"])
    night.press(BACK, NEXT)
    assert night.line(0) == ("Red: Fee $3", "pays $3")
