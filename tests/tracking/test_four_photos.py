"""No card was taught, so the round shows only in what comes and goes, and in the markers."""

import pytest

from table_assistant.core.reading import FacePair, Reading
from table_assistant.rules.events import Bid, Moved
from table_assistant.screens.requests import Chime, Interlude
from table_assistant.screens.screen import Tone
from tests.screens.evening import DOWN, NEXT, PAIRS, Evening
from tests.tracking.test_hands_free import BACKS, MOVED, in_action, one_by_one

PUBLIC, TURNED = FacePair(on_board=True), FacePair()


def after_the_auction(**setup):
    evening = Evening(camera="photos", bonds=False, **setup).put(backs=10).put(pairs=(PUBLIC,))
    return evening.put(piled=9).put(pieces=(1, 2, 3)).put(piled=0, pieces=())


def in_movement(**boomed):
    return one_by_one(after_the_auction(), **boomed).put(backs=0, pairs=(PUBLIC, *[TURNED] * 5))


def interludes(evening):
    return [one.screen.title for one in evening.controller.take_requests() if isinstance(one, Interlude)]


def test_the_screen_follows_what_comes_and_goes():
    evening, names = Evening(camera="photos", bonds=False), []
    for things in (
        {"backs": 10},
        {"pairs": (PUBLIC,)},
        {"piled": 3},
        {"piled": 7, "pieces": (1,)},
        {"pieces": (1, 2, 3)},
        {"piled": 0},
        {"backs": 8, "pairs": (PUBLIC, TURNED)},
    ):
        names.append(evening.put(**things).screen.name)
    names.append(one_by_one(evening, **MOVED).screen.name)
    names.append(evening.put(backs=0, pairs=()).screen.name)
    assert " ".join(names) == "information supply supply demand demand action movement round_end information"
    assert evening.game.forecasts(evening.game.rounds[0]) == PAIRS


@pytest.mark.parametrize(
    "stray", [{"backs": 12}, {"piled": 4}, {"pieces": (7,)}, {"pairs": (PUBLIC, TURNED)}, {"backs": 8}]
)
def test_money_shown_shares_a_stray_piece_or_a_look_at_a_pair_do_not_end_action(stray):
    evening = after_the_auction().put(**stray)
    assert evening.screen.name == "action"
    assert one_by_one(evening.put(backs=10), epic=7).game.round.moves == (Moved("epic", 2),)


def test_shares_that_are_shown_by_the_board_are_not_the_next_rounds_piles():
    evening = one_by_one(in_movement(), **MOVED).put(piled=4).put(piled=0)
    assert (evening.game.round_number, evening.screen.name) == (1, "round_end")


def test_a_sight_that_moved_the_screen_on_is_outweighed_by_what_follows():
    evening = Evening(camera="photos", bonds=False).put(backs=10).put(piled=4).put(pieces=(1, 2)).put(piled=2)
    assert evening.screen.name == "action"
    assert evening.put(piled=6).put(piled=9).put(pieces=(1, 2, 3)).screen.name == "demand"


def test_a_camera_that_starts_afresh_ends_no_phase():
    evening = one_by_one(in_movement(), cosmic=9, stanford=2, american=3, leading=6)
    evening.controller.see(Reading())
    assert (evening.put(pairs=()).game.round_number, evening.screen.name) == (1, "movement")


def test_with_only_the_board_in_view_one_prompt_lasts_until_the_auction_is_over():
    evening = Evening(camera="board", bonds=False)
    evening.press(NEXT)
    names = [
        evening.put(**things).screen.name for things in ({}, {"pairs": (PUBLIC,)}, {"pieces": (1, 2, 3)})
    ]
    assert (names, evening.screen.buttons.next) == (["up_to_auction"] * 3, "Action")
    assert evening.put(pieces=()).screen.name == "action"


def test_a_table_whose_piles_are_never_in_view_gets_that_prompt_from_the_second_round():
    evening = one_by_one(Evening(camera="photos", bonds=False).put(pieces=(1, 2)).put(pieces=()), **MOVED)
    evening.press(NEXT)
    assert (evening.game.round_number, evening.screen.name) == (2, "up_to_auction")


def test_a_move_that_is_a_split_or_a_miscount_is_asked_about_and_nothing_is_announced():
    evening = one_by_one(in_movement(cosmic=7), cosmic=6)
    assert evening.notice == "Did Cosmic split in round 1?"
    assert evening.controller.payouts == [{"kind": "split", "company": "cosmic", "sure": False}]
    assert (evening.controller.alert, [quote.event for quote in evening.screen.ticker]) == (None, [""] * 6)
    evening.move(cosmic=5)
    assert (evening.game.round.pairs, evening.controller.payouts) == ({"cosmic": "-2"}, [])
    assert not {Chime.SPLIT, Chime.ALERT} & set(evening.chimes())


def test_that_split_is_announced_once_no_miscount_fits_the_other_moves():
    evening = one_by_one(in_movement(cosmic=7), cosmic=6, bottomline=7)
    assert interludes(evening) == []
    one_by_one(evening, american=3, stanford=2, leading=6)
    assert interludes(evening) == ["Cosmic Computers splits!"]
    assert evening.controller.payouts == [{"kind": "split", "company": "cosmic", "sure": True}]


def test_an_answer_that_it_was_a_miscount_names_the_right_space():
    evening = one_by_one(in_movement(cosmic=7), cosmic=6)
    evening.press(DOWN)
    evening.choose("story:+2/-2")
    assert (evening.notice, evening.controller.alert) == ("Move Cosmic to $5", "cosmic")


def test_an_announcement_that_the_camera_takes_back_is_withdrawn_aloud():
    evening = in_action()
    for space in (7, 9, 0):
        evening.move(epic=space)
    assert interludes(evening) == ["Epic Electric splits!"]
    evening.move(epic=9)
    assert interludes(evening) == ["Epic Electric did not split after all."]


def test_moves_that_fit_no_deal_chime_and_name_the_markers():
    evening = one_by_one(in_movement(), cosmic=9, stanford=2, american=3, leading=6, epic=6)
    assert (evening.screen.notice.tone, Chime.ALERT in evening.chimes()) == (Tone.BAD, True)
    assert evening.notice == "The moves fit no deal. Check Epic, and then Leading."
    evening.move(epic=7)
    assert (evening.controller.alert, evening.screen.name) == (None, "round_end")


def test_a_move_that_no_forecast_makes_is_flagged_though_the_right_space_is_unknown():
    evening = one_by_one(in_movement(), cosmic=8)
    assert (evening.notice, evening.controller.alert) == (
        "Check Cosmic: nothing leads from $5 to $8",
        "cosmic",
    )


def test_movement_lasts_while_a_split_that_nobody_stopped_for_is_settled():
    evening = one_by_one(in_movement(cosmic=7), bottomline=7, leading=6, american=3, stanford=2, cosmic=6)
    assert (evening.screen.title, evening.screen.header.phase) == (
        "Settle up, then clear the cards",
        "Movement",
    )
    assert evening.put(pairs=(PUBLIC,)).screen.title == "Clear the cards away"


@pytest.mark.parametrize("public", ["bottomline", "leading"])
def test_a_forecast_that_was_followed_early_and_passed_for_a_boom_does_not_hold_movement_up(public):
    evening = one_by_one(Evening(bonds=False).deal(**{public: PAIRS[public]}).auction(), bottomline=7)
    evening.reveal(**PAIRS)
    one_by_one(evening, **{company: space for company, space in MOVED.items() if company != "bottomline"})
    assert (evening.screen.name, evening.game.spaces) == ("round_end", evening.markers)
    assert evening.notice == "If a marker has yet to follow its forecast, move it now."


def test_a_forecast_that_undoes_a_boom_is_no_card_taken_back():
    evening = one_by_one(Evening(camera="board", bonds=False), american=7)
    one_by_one(evening, **{"american": 5} | {c: space for c, space in MOVED.items() if c != "american"})
    assert (evening.screen.name, evening.game.round.moves) == ("round_end", (Moved("american", 2),))
    assert evening.story.forecasts == PAIRS


def test_the_first_rounds_bids_are_read_though_neither_deal_nor_piles_were_seen():
    evening = Evening(bonds=False)
    evening.bid(red="1/3")
    evening.bid(red="1/3", yellow="2/1")
    assert evening.game.round.bids == (Bid(0, 1, 3), Bid(1, 2, 1))


@pytest.mark.parametrize("left", [{}, {"epic": "$$"}], ids=["alone", "beside a pair that was left lying"])
def test_a_public_pair_that_is_the_same_as_last_rounds_is_shown_once_the_auction_begins(left):
    evening = one_by_one(in_action(bonds=False), **MOVED)
    evening.reveal(**left)
    evening.lay(BACKS)
    evening.bid(red="1/0", yellow="2/0")
    assert (evening.game.round_number, evening.game.round.pairs) == (2, {"leading": "+1"})


def test_a_boom_stays_a_boom_where_its_marker_then_rests_for_a_drawn_dividend():
    evening = one_by_one(after_the_auction(forecasts="drawn"), epic=7, cosmic=3)
    evening.put(backs=0, pairs=(PUBLIC, *[TURNED] * 5))
    one_by_one(evening, stanford=2, american=6, leading=9, bottomline=4).put(pairs=())
    assert evening.game.rounds[0].moves == (Moved("epic", 2), Moved("cosmic", -2))
