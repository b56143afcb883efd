"""Nobody presses anything, and the table has its habits."""

import json
from dataclasses import replace

import pytest

from table_assistant.core.inputs import Press
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Bid, Moved
from table_assistant.rules.market import follow_forecast
from table_assistant.rules.phases import Phase
from table_assistant.screens.requests import Chime
from table_assistant.screens.screen import Mark
from table_assistant.tracking import record
from tests.screens.evening import BACK, DOWN, NEXT, PAIRS, Evening, laid

BACKS = laid(*["back/company", "back/forecast"] * 3, row=5)
MOVED = {"cosmic": 9, "bottomline": 7, "leading": 6, "american": 3, "stanford": 2}  # by PAIRS, from the start


def in_action(**setup):
    """Leading's +1 is public."""
    return Evening(**setup).deal(leading="+1").auction()


def one_by_one(evening, **spaces):
    for company, space in spaces.items():
        evening.move(**{company: space})
    return evening


def board_first(evening, **markers):
    """As the watcher gives it, while the cards are still being read."""
    evening.markers |= markers
    reading = evening.controller.session.camera.reading
    evening.controller.see(replace(reading, markers=dict(evening.markers), cards=None, pairs={}))


def last_round(evening):
    return list(record.rounds(evening.controller.session.now))[-1]


def test_the_screen_gives_each_prompt_as_the_phase_before_is_done():
    evening, names = Evening(bonds=False), []
    for change in (
        lambda: evening.lay(BACKS),
        lambda: evening.deal(leading="+1"),
        lambda: evening.lay(BACKS, laid(*["back/market"] * 9)),
        lambda: evening.bid(red="1/3", yellow="2/1", green="3/0"),
        lambda: evening.lay(BACKS),
        lambda: evening.move(cosmic=9),
        lambda: one_by_one(evening, **MOVED),
        evening.clear,
    ):
        change()
        names.append(evening.screen.name)
    assert names == [
        "information",
        "supply",
        "demand",
        "demand",
        "action",
        "movement",
        "round_end",
        "information",
    ]
    assert Chime.ALERT not in evening.chimes()


@pytest.mark.parametrize("modules", [{}, {"forecasts": "dice"}, {"investors": "dealt", "commodities": True}])
def test_prompts_that_nobody_answers_are_passed_over(modules):
    evening = in_action(**modules)
    evening.reveal(**PAIRS)
    one_by_one(evening, **MOVED).clear()
    assert (evening.game.round_number, evening.game.prices["cosmic"]) == (2, 9)


def test_with_only_the_board_taught_a_game_reaches_the_count():
    evening = Evening(5, camera="board", bonds=False)
    for _round in range(5):
        tracks = evening.game.setup.tracks
        for company in ("leading", "stanford", "cosmic", "bottomline", "american"):
            move = follow_forecast(tracks[company], evening.markers[company], PAIRS[company])
            evening.move(**{company: move.end})
    assert evening.screen.name == "count_shares"
    assert next(played["pairs"] for played in record.rounds(evening.controller.session.now)) == PAIRS
    assert evening.game.spaces == evening.markers


def test_pairs_that_are_never_seen_follow_from_the_moves():
    evening = one_by_one(in_action(), **MOVED)
    assert (evening.screen.name, last_round(evening)["pairs"]) == ("round_end", PAIRS)


def test_a_forecast_followed_during_action_is_no_boom():
    evening = in_action()
    evening.move(bottomline=7)
    assert evening.game.round.moves == (Moved("bottomline", 2),)
    one_by_one(evening, **MOVED).clear()
    assert (evening.game.rounds[0].moves, evening.game.forecasts(evening.game.rounds[0])) == ((), PAIRS)


def test_a_boom_that_fits_the_public_forecast_is_told_by_what_follows():
    evening = Evening().deal(bottomline="+2").auction()
    one_by_one(evening, bottomline=7, **{c: space for c, space in MOVED.items() if c != "bottomline"})
    evening.move(bottomline=9)
    assert (evening.screen.name, evening.game.round.moves) == ("round_end", (Moved("bottomline", 2),))


def test_where_two_deals_fit_and_a_payout_hangs_on_it_the_screen_asks_quietly():
    evening = one_by_one(in_action(), cosmic=3, epic=3)
    one_by_one(evening, leading=6, stanford=9, american=3, cosmic=5, epic=5)
    assert (evening.screen.name, evening.notice) == ("round_end", "Did Cosmic go bankrupt in round 1?")
    assert not {Chime.ALERT, Chime.BANKRUPTCY} & set(evening.chimes())
    assert (last_round(evening)["pairs"]["epic"], last_round(evening)["bankruptcies"]) == (None, [])
    evening.clear()
    evening.press(DOWN)
    evening.choose("sort_out", "story:-2/+2")
    first = next(record.rounds(evening.controller.session.now))
    assert (first["pairs"]["epic"], first["bankruptcies"], evening.notice) == ("-3", ["epic"], "")


@pytest.mark.parametrize(
    ("card", "end", "chime"), [(7, 6, Chime.SPLIT), (3, 5, Chime.BANKRUPTCY)], ids=["split", "bankruptcy"]
)
def test_a_marker_that_waits_off_its_track_is_announced_and_not_flagged(card, end, chime):
    evening = one_by_one(in_action(), epic=card, leading=6)
    evening.move(epic=0)
    assert (chime in evening.chimes(), evening.notice[:5]) == (True, "Epic ")
    evening.move(epic=end)
    assert not {Chime.ALERT, chime} & set(evening.chimes())


def test_a_boom_that_is_taken_back_was_never_played():
    evening = one_by_one(in_action(), epic=7)
    evening.move(epic=5, cosmic=7)
    assert evening.game.round.moves == (Moved("cosmic", 2),)


def test_a_marker_that_moves_twice_under_a_hand_is_told_by_what_follows():
    evening = in_action()
    evening.move(epic=9, stanford=3)
    evening.reveal(**PAIRS)
    assert sorted(evening.game.round.moves, key=repr) == [
        Moved("epic", 2),
        Moved("epic", 2),
        Moved("stanford", -2),
    ]


@pytest.mark.parametrize("wrong", [8, 10])
def test_a_miscount_chimes_once_and_names_the_right_space_until_it_is_mended(wrong):
    evening = in_action()
    evening.reveal(cosmic="+4")
    evening.move(cosmic=wrong)
    assert (evening.notice, evening.controller.alert) == ("Move Cosmic to $9", "cosmic")
    assert Chime.ALERT in evening.chimes()
    one_by_one(evening, cosmic=None, leading=6).move(cosmic=wrong)
    assert (evening.controller.alert, Chime.ALERT in evening.chimes()) == ("cosmic", False)
    evening.move(cosmic=9)
    assert (evening.controller.alert, evening.game.round.moves) == (None, ())


def test_a_table_that_plays_on_from_a_miscount_is_followed():
    evening = in_action()
    evening.reveal(**PAIRS)
    one_by_one(evening, **{**MOVED, "stanford": 3}).clear()
    evening.lay(BACKS)
    evening.deal(epic="$$").auction().move(stanford=5)
    assert (evening.game.round_number, evening.game.prices["stanford"], evening.controller.alert) == (
        2,
        5,
        None,
    )


def test_a_meeple_left_from_an_earlier_auction_is_no_bid():
    evening = Evening().deal(leading="+1")
    evening.bid(red="1/3", yellow="2/1", green="3/0")
    one_by_one(evening, **MOVED).pairs = {}
    evening.look()
    evening.deal(epic="$$")
    assert evening.screen.name == "supply"
    evening.bid(red="1/3", yellow="1/0", green="3/0")
    assert (evening.game.round.bids, evening.notice) == ((Bid(1, 1, 0),), "")


def test_the_last_bidder_may_leave_a_meeple_where_it_lay():
    evening = Evening().deal(leading="+1")
    evening.bid(red="1/3", yellow="2/1", green="3/0")
    one_by_one(evening, **MOVED).pairs = {}
    evening.look()
    evening.deal(epic="$$").bid(red="2/0", yellow="1/0", green="3/0")
    evening.move(cosmic=7)
    assert evening.game.round.bids == (Bid(1, 1, 0), Bid(0, 2, 0), Bid(2, 3, 0))


def test_resuming_in_demand_raises_no_alarm_and_opens_no_help():
    evening = Evening(first_game=True).deal(leading="+1")
    evening.bid(red="1/3")
    evening.bid(red="1/3", yellow="1/6")
    evening.power_cut()
    assert (evening.screen.name, evening.notice, evening.chimes()) == ("demand", "", [])


def test_a_first_games_help_follows_the_table():
    evening = Evening(first_game=True, bonds=False).deal(leading="+1")
    assert (evening.screen.name, evening.screen.title) == ("help", "Supply")
    evening.auction().move(epic=7)
    assert evening.screen.name == "action"


@pytest.mark.parametrize("covered", [["stanford"], ["stanford", "cosmic"], COMPANIES])
def test_a_marker_covered_from_movement_into_the_next_round_gets_no_card(covered):
    evening = in_action()
    evening.move(**dict.fromkeys(covered))
    one_by_one(evening, **{c: space for c, space in MOVED.items() if c not in covered})
    evening.go_to(Phase.ROUND_END).clear()
    evening.deal(epic="$$").auction().move(**MOVED, epic=5)
    assert (evening.game.round_number, evening.game.round.moves, evening.controller.alert) == (2, (), None)
    assert evening.game.forecasts(evening.game.rounds[0]) == PAIRS


@pytest.mark.parametrize("boom_is_seen", [True, False])
def test_a_power_cut_as_the_pairs_are_revealed_loses_no_boom(boom_is_seen):
    evening = Evening().deal(leading="+1")
    evening.bid(red="1/3", yellow="2/1", green="3/0")
    if boom_is_seen:
        evening.move(american=7)
    evening.markers["american"], evening.pairs["american"] = 4, "-3"
    evening.power_cut()
    assert (evening.game.round.moves, evening.game.prices["american"]) == ((Moved("american", 2),), 4)


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("phase", [Phase.INFORMATION, Phase.SUPPLY, Phase.DEMAND, Phase.ACTION])
def test_a_secret_pair_that_is_lifted_reaches_neither_screen_nor_log(phase, count):
    evening = Evening(count).go_to(phase)
    before = evening.screen
    evening.reveal(cosmic="-3")
    evening.look()
    assert evening.screen == before
    evening.clear()
    assert "-3" not in json.dumps(evening.store.entries(1)[1:])


def test_a_public_pair_beside_the_board_is_taken_once_the_game_goes_on_around_it():
    evening = Evening().go_to(Phase.INFORMATION)
    evening.reveal(cosmic="-3")
    evening.lay(laid("share/epic", "fee/1", "share/epic"))
    assert (evening.game.round.public, evening.screen.name) == ("cosmic", "supply")


def test_bonds_that_nobody_entered_pay_by_the_bond_and_are_asked_for_at_the_count():
    evening = one_by_one(in_action(), **MOVED)
    assert "Each bond pays $1." in evening.screen.lines[0]
    evening.to_count()
    for cards in (["money/5", "bond/5", "bond/1"], ["money/10"], ["money/1"]):
        evening.press(NEXT, NEXT)
        evening.lay(laid(*cards))
        evening.press(NEXT)
    wanted = [cell.text for row in evening.screen.figure.rows for cell in row.cells if cell.is_wanted]
    assert (evening.screen.name, wanted) == ("count_bonds_held", ["6", "0", "0"])
    evening.press(DOWN, NEXT, NEXT, Press.UP, NEXT, NEXT)
    assert [player.bonds for player in evening.game.sheet.players] == [6, 0, 1]


def test_bonds_that_are_being_entered_stay_on_screen_while_the_cards_are_dealt():
    evening = Evening().go_to(Phase.BONDS)
    evening.press(DOWN, NEXT, Press.UP)
    evening.deal(leading="+1")
    evening.press(Press.UP, NEXT, NEXT)
    assert (evening.screen.name, evening.game.bonds(1), evening.story.bonds_passed) == ("supply", 2, set())


def test_a_count_keeps_cards_that_were_gathered_before_a_power_cut():
    evening, four = Evening().to_count(), laid("share/epic", "share/epic", "share/cosmic", "share/leading")
    evening.lay(four)
    evening.lay(four[:2])
    evening.power_cut()
    assert sum(evening.game.holdings[0].shares.values()) == 4


def test_money_and_discards_that_lie_in_view_are_not_counted():
    evening, lying = Evening(), laid("share/epic", "money/20", row=4)
    evening.lay(lying)
    evening.to_count().lay(lying, laid("share/cosmic"))
    evening.press(NEXT, NEXT)
    evening.lay(lying, laid("money/5", row=1))
    assert (evening.game.holdings[0].shares, evening.game.holdings[0].cash) == ({"cosmic": 1}, 5)


def test_back_undoes_what_the_camera_did_and_the_camera_leaves_it_undone():
    evening = Evening().deal(leading="+1")
    evening.bid(red="1/3")
    evening.bid(red="1/3", yellow="2/1")
    evening.press(BACK)
    evening.look()
    assert (evening.screen.name, evening.game.round.bids) == ("supply", ())
    evening.menu("redo")
    assert len(evening.game.round.bids) == 2


def test_with_the_setting_off_only_next_moves_the_screen_and_the_record_is_kept_all_the_same():
    evening = one_by_one(in_action(auto_advance=False, bonds=False), epic=7, **MOVED)
    names = []
    while evening.screen.name != "round_end":
        names.append(evening.screen.name)
        evening.press(NEXT)
    assert names == ["setup", "information", "supply", "demand", "action", "movement"]
    assert (evening.game.round.moves, last_round(evening)["pairs"]) == ((Moved("epic", 2),), PAIRS)


def test_the_menu_keeps_the_screen_where_it_is_and_that_is_remembered():
    evening = in_action()
    evening.menu("auto_advance")
    evening.power_cut()
    evening.move(cosmic=9)
    assert evening.screen.name == "action"
    evening.press(NEXT)
    assert evening.screen.figure.paths[0].mark is Mark.ARRIVED


def test_a_slip_of_the_public_companys_marker_before_the_auction_is_not_movement():
    evening = Evening(bonds=False).go_to(Phase.INFORMATION)
    evening.reveal(epic="+2")  # beside the board, so it may yet be a secret
    evening.move(epic=8)
    assert (evening.controller.alert, evening.game.round.public) == ("epic", "epic")
    evening.move(epic=5)
    assert (evening.controller.alert, evening.screen.name) == (None, "supply")


def test_a_marker_that_is_read_before_the_cards_still_follows_the_pair_that_lay_there():
    evening = Evening(bonds=False).go_to(Phase.INFORMATION).deal(cosmic="$$").auction()
    evening.reveal(epic="+1")
    board_first(evening, epic=7)
    assert (evening.controller.alert, evening.game.round.moves) == ("epic", ())


def test_a_bust_is_not_taken_back_once_its_bankruptcy_is_settled():
    evening = Evening(bonds=False).go_to(Phase.INFORMATION).deal(cosmic="$$").auction()
    for space in (3, 1, 0, 5, 3, 1):
        evening.move(epic=space)
    assert [made.steps for made in evening.game.round.moves] == [-2] * 5


def test_a_public_pair_beside_the_board_is_known_once_the_piles_grow_though_no_deal_was_seen():
    evening = Evening(bonds=False)
    evening.reveal(epic="+2")
    assert evening.game.round.pairs == {}
    evening.lay(laid(*["back/market"] * 9))
    assert (evening.game.round.public, evening.game.round.pairs) == ("epic", {"epic": "+2"})


def test_a_public_pair_beside_the_board_is_known_from_a_bid_that_is_read_before_the_cards():
    evening = Evening(bonds=False).go_to(Phase.INFORMATION)
    evening.reveal(epic="+2")
    reading = evening.controller.session.camera.reading
    evening.controller.see(
        replace(reading, pieces={**reading.pieces, "bid/1/3": "red"}, cards=None, pairs={})
    )
    evening.bid(red="1/3")
    assert (evening.game.round.public, evening.game.round.pairs) == ("epic", {"epic": "+2"})


def test_a_meeple_that_a_hand_hides_does_not_open_a_pair_that_is_being_looked_at():
    evening = Evening(bonds=False).go_to(Phase.INFORMATION)
    evening.bid(red="1/3")
    evening.reveal(epic="+2")
    for unsure, meeples in (({"bid/1/3"}, {}), (set(), {"red": "1/3"})):
        evening.unsure = unsure
        evening.bid(**meeples)
        assert evening.controller.session.camera_view.pairs == {}


def test_a_public_pair_that_was_missed_does_not_make_a_bust_into_movement():
    evening = Evening(bonds=False).go_to(Phase.INFORMATION).auction()
    evening.reveal(epic="+2")
    evening.move(epic=3)
    assert (evening.controller.alert, evening.game.round.public) == (None, "epic")
    assert evening.game.round.moves == (Moved("epic", -2),)


def test_a_pair_and_its_move_under_one_hand_are_no_boom_though_the_marker_is_read_first():
    evening = in_action()
    board_first(evening, epic=7)
    assert evening.game.round.moves == (Moved("epic", 2),)
    evening.reveal(epic="+2")
    assert (evening.game.round.moves, evening.game.spaces["epic"]) == ((), 7)
    evening.power_cut()
    assert (evening.game.round.moves, evening.game.spaces["epic"]) == ((), 7)


def test_a_boom_stands_when_the_pairs_are_revealed_after_it_was_read_in_full():
    evening = in_action()
    board_first(evening, epic=7)
    evening.look()
    evening.reveal(epic="+2", cosmic="+4", american="-2")
    assert (evening.game.round.moves, evening.game.spaces["epic"]) == ((Moved("epic", 2),), 9)


def test_what_is_said_between_a_move_and_its_pair_is_kept():
    evening = in_action()
    board_first(evening, epic=7)
    evening.controller.session.do(Moved("cosmic", -2))
    evening.reveal(epic="+2")
    assert Moved("cosmic", -2) in evening.game.round.moves
