"""The table's screens in a game with the books."""

import math
from dataclasses import replace

import pytest

from table_assistant.rules.events import Advanced, BondsBought, Counted
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.events import FACE_DOWN, piles_of
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from table_assistant.rules.setup import GameKind
from table_assistant.tracking.lanes import find_lanes
from tests.screens.evening import BACK, BID_TRACKS, DOWN, NEXT, PAIRS, PILES, UP, Evening, in_lane

EPIC = "share/epic"
FACE_DOWN_CARDS = ("share/leading", "share/cosmic", "fee/1")


def with_books(**options):
    return Evening(**{"kind": GameKind.BOOKS, "bonds": False, **options})


def with_phones(**options):
    """At Supply, where each has noted a face-down card on the pile that they will win."""
    evening = with_books(**options).note_starts("american", "cosmic", "stanford").go_to(Phase.SUPPLY)
    for seat, card in enumerate(FACE_DOWN_CARDS):
        evening.on_phone(seat, "note/1/0/card", card).on_phone(seat, "note/1/0/pile", seat + 1)
    return evening


def cash(evening):
    """Each player's, or None where the books are not sure of it."""
    return [account.cash if account.cash_certain else None for account in map(evening.account, range(3))]


def shifted(card, move):
    return replace(card, center=move(card.center), corners=tuple(map(move, card.corners)))


@pytest.mark.parametrize("angle", [0, 37, 90, 180, 260])
def test_lanes_follow_the_board(angle):
    cos, sin = 2 * math.cos(math.radians(angle)), 2 * math.sin(math.radians(angle))

    def move(point):
        return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos

    lanes = find_lanes({name: move(center) for name, center in BID_TRACKS.items()}, 5)
    rows = {pile: [shifted(card, move) for card in in_lane(pile, [EPIC] * 3)] for pile in (1, 2, 5)}
    found = lanes.sort(card for cards in rows.values() for card in cards)
    assert (found.lanes, found.doubtful) == (rows, set())


def test_a_row_that_wanders_stays_in_its_lane():
    slope = math.tan(math.radians(8))
    row = [shifted(card, lambda p: (p[0], p[1] + (p[0] - 600) * slope)) for card in in_lane(2, [EPIC] * 6)]
    assert find_lanes(BID_TRACKS, 5).sort(row).lanes == {2: row}


def test_there_are_no_lanes_without_every_piles_track():
    assert find_lanes({name: at for name, at in BID_TRACKS.items() if name != "bid/3/0"}, 3) is None


def test_the_piles_are_read_and_need_no_press_of_their_own():
    evening = with_books().go_to(Phase.SUPPLY).lay_piles(*PILES)
    assert piles_of(evening.game.round)[1].cards == {EPIC: 2, FACE_DOWN: 1}
    evening.lay_piles(PILES[0][:1], *PILES[1:])  # a hand, or a pile being taken
    assert evening.game.phase is Phase.DEMAND
    assert piles_of(evening.game.round)[1].cards == {EPIC: 2, FACE_DOWN: 1}
    evening.lay_piles(PILES[0][1:], [*PILES[1], EPIC], PILES[2])  # an investor moves a card
    assert piles_of(evening.game.round)[2].cards[EPIC] == 1


def test_the_piles_are_shown_as_they_grow():
    evening = with_books().go_to(Phase.SUPPLY).lay_piles(*PILES[:2])
    assert evening.screen.figure.rows[1].cells == ("2: Cosmic, Fee $2", "1")


def test_a_card_between_two_piles_is_flagged():
    evening = with_books().go_to(Phase.SUPPLY)
    evening.lay(in_lane(1, [EPIC]), [shifted(in_lane(1, [EPIC] * 2)[1], lambda p: (p[0], p[1] + 55))])
    assert "between two piles" in evening.notice
    assert evening.screen.buttons.next == "Enter piles"


def test_a_card_that_is_not_read_can_be_entered():
    evening = with_books().go_to(Phase.SUPPLY).lay_piles([None, *PILES[0][1:]], *PILES[1:])
    evening.press(NEXT)
    evening.choose("pile:1", EPIC, "done")
    assert piles_of(evening.game.round)[1].cards == {EPIC: 2, FACE_DOWN: 1}


def test_piles_that_vanish_for_a_frame_are_not_taken():
    evening = with_books().go_to(Phase.SUPPLY).lay_piles(*PILES)
    screen = evening.screen
    assert evening.lay_piles().lay_piles(*PILES).screen == screen


def test_the_table_is_told_whose_note_is_awaited():
    evening = with_books().note_starts("american", "cosmic")
    assert evening.notice == "Yet to note their starting share on a phone: Green"
    evening.go_to(Phase.SUPPLY).on_phone(0, "note/1/0/card", EPIC)
    assert evening.notice == "Yet to note their face-down card: Red, Yellow"
    assert evening.on_phone(0, "note/1/0/pile", 2).notice == "Yet to note their face-down card: Yellow"


def test_bids_and_fees_face_up_and_face_down_are_paid():
    assert cash(with_phones().win_piles()) == [20 - 3, 20 - 1 - 2, 20 - 1]


def test_a_meeple_that_is_lifted_and_put_down_again_reopens_the_auction():
    evening = with_phones().lay_piles(*PILES)
    evening.bid(red="1/3", yellow="2/1", green="3/0")
    evening.bid(red="1/3", yellow="2/1")
    evening.bid(red="1/3", yellow="2/1", green="1/6")
    evening.bid(red="3/0", yellow="2/1", green="1/6")
    evening.clear()
    assert (cash(evening), evening.account(2).holding.shares["epic"]) == ([19, 17, 14], 2)


def test_a_round_needs_no_press():
    evening = with_phones().deal(epic="$$").lay_piles(*PILES).auction()
    evening.lay()
    evening.on_phone(0, "sell/1/share/epic", 1).move(leading=7)
    evening.reveal(**PAIRS)
    evening.move(**evening.game.spaces)
    evening.clear()
    evening.deal(cosmic="-2").on_phone(0, "payout/1/movement/epic/claim")
    assert (evening.game.round_number, cash(evening)) == (2, [17 + 5 + 2, 17, 19])


def test_with_no_bid_tracks_the_piles_and_bids_are_entered():
    evening = with_phones(camera=False)
    evening.press(DOWN if evening.screen.buttons.down == "Enter piles" else NEXT)
    for number, pile in enumerate(PILES, 1):
        evening.choose(f"pile:{number}", *pile[:2], "done")
    evening.choose("done")
    evening.press(DOWN)
    assert "do not know who won" in evening.notice
    assert cash(evening) == [None] * 3
    for seat in range(3):
        evening.press(UP)
        evening.choose(f"player:{seat}", str(seat + 1), "1")
    assert cash(evening) == [19, 17, 18]


def test_bonds_are_paid_for_even_if_they_are_entered_late():
    evening = with_phones(bonds=True).win_piles()
    assert cash(evening.say(BondsBought(0, 2, 1))) == [17 - 12, 17, 19]


def test_investors_that_nobody_entered_leave_the_cash_in_doubt():
    evening = with_books(investors="dealt").note_starts("american", "cosmic", "stanford").deal(epic="$$")
    assert cash(evening) == [None] * 3


def test_a_power_cut_and_an_undo_lose_no_sale():
    evening = with_phones().win_piles().on_phone(0, "sell/1/share/epic", 1)
    shown = evening.screen, evening.page(0).panels
    evening.power_cut()
    assert (evening.screen, evening.page(0).panels) == shown
    evening.press(NEXT, BACK, NEXT)
    assert cash(evening)[0] == 22


def with_epic_bankrupt():
    evening = with_phones().win_piles()
    for space in (3, 1, 0, 5):
        evening.move(epic=space)
    evening.press(NEXT)
    return evening


def counted(evening, **shares):
    """On to the winner, with only Red's count."""
    return evening.to_count().say(Counted(0, Holding("Red", 17, shares)), Advanced()).next_until("winner")


def with_a_cheat():
    return counted(with_epic_bankrupt(), american=1, leading=1, epic=2)


def test_an_honest_count_after_a_bankruptcy_is_cleared():
    evening = counted(with_epic_bankrupt(), american=1, leading=1)
    assert evening.next_until("ledger_clear").screen.title == "The audit has nothing to check"


def test_a_finding_comes_after_the_scores_and_the_group_decides():
    evening = with_a_cheat()
    before = evening.screen.figure.standings
    finding = evening.next_until("ledger_finding").screen
    assert finding.title == "Something to check with Red"
    assert ("Won face up", "1", "2") in [row.cells for row in finding.figure.rows]
    evening.next_until("afterwards").choose("finding:0", "take_out", "yes")
    assert evening.screen.name == "winner"
    totals = [
        {s.player.name: s.total for s in standings} for standings in (before, evening.screen.figure.standings)
    ]
    assert totals[0]["Red"] - totals[1]["Red"] == 2 * 5 + 10
    assert evening.game.holdings[0].shares_of("epic") == 0
    assert "finding:0" not in evening.next_until("afterwards").keys


def test_the_group_may_let_the_score_stand():
    evening = with_a_cheat().next_until("afterwards")
    result = evening.store.games()[0].result
    evening.choose("finding:0", "stand")
    assert (evening.store.games()[0].result, "finding:0" in evening.keys) == (result, True)


def test_counting_again_keeps_the_count():
    evening = with_a_cheat().next_until("afterwards")
    holdings = evening.game.holdings
    evening.choose("finding:0", "recount", "yes")
    evening.lay(in_lane(1, ["tax"]))
    assert (evening.game.phase, evening.game.holdings) == (Phase.COUNT, holdings)


def test_the_audit_asks_nothing_of_a_player_who_went_home():
    evening = with_epic_bankrupt()
    evening.menu("correct", "retire", "player:0")
    assert findings(counted(evening, epic=2).game) == ()
    assert evening.next_until("ledger_clear").screen.title == "The audit has nothing to check"


def test_a_phone_fills_in_its_count_from_the_books():
    evening = with_phones().win_piles().to_count().on_phone(0, "count/books")
    held = evening.game.holdings[0]
    assert (held.shares, held.cash) == ({"american": 1, "epic": 2, "leading": 1}, 17)


def test_an_adjustment_is_logged_with_its_note():
    evening = with_books()
    evening.menu("adjust_books", "player:1", "cash", "less")
    evening.key_in(4)
    evening.type("Dropped")
    evening.menu("adjustments")
    (row,) = evening.screen.rows
    assert (evening.account(1).cash, row.label, row.value) == (16, "Yellow: round 1, Cash (Dropped)", "-$4")


def test_stopping_the_books_keeps_the_game_and_what_they_held():
    evening = with_phones().win_piles()
    rounds = evening.game.rounds
    evening.menu("close_ledger", "yes")
    assert (evening.screen.name, evening.game.rounds, cash(evening)) == ("action", rounds, [17, 17, 19])
    assert [panel.key for panel in evening.page(0).panels] == ["name"]
    clear = counted(evening.play_movement(), epic=9).next_until("ledger_clear").screen
    assert clear.lines == ("The books were kept until round 1.",)
