"""A round at the table, with the camera."""

from table_assistant.rules.events import Bid, Moved
from table_assistant.rules.phases import Phase
from table_assistant.screens.requests import Chime
from table_assistant.screens.screen import Mark, Tone
from tests.screens.evening import BACK, DOWN, NEXT, PAIRS, UP, Evening


def at(phase, *args, **setup):
    return Evening(*args, **setup).go_to(phase)


def marks(evening):
    return {path.company: path.mark for path in evening.screen.figure.paths}


def test_the_checklist_checks_the_markers():
    evening = Evening()
    assert evening.screen.notice.tone is Tone.GOOD
    evening.move(epic=4)
    assert evening.notice == "Move Epic to $5"
    assert Chime.ALERT in evening.chimes()


def test_bonds_start_at_zero_each_round_and_keep_a_running_total():
    evening = at(Phase.BONDS)
    evening.press(DOWN, NEXT, UP, UP, BACK, BACK)
    assert evening.screen.figure.rows[1].cells == ("Yellow", "2", "$12", "2")
    evening.play_movement()
    assert evening.screen.lines[0].startswith("Interest: Yellow $2.")
    assert "token goes to Yellow" in evening.screen.lines[-1]
    evening.press(NEXT)
    assert evening.screen.figure.rows[0].cells == ("Yellow", "0", "$0", "2")


def test_the_public_pair_stays_on_the_ticker():
    evening = at(Phase.INFORMATION)
    evening.reveal(epic="-3")
    evening.go_to(Phase.SELLING)
    assert [
        (quote.company, quote.forecast, quote.price) for quote in evening.screen.ticker if quote.forecast
    ] == [("epic", "-3", 5)]


def test_a_public_pair_laid_after_next_is_still_read():
    evening = at(Phase.SUPPLY)
    evening.deal(epic="-3")
    assert evening.game.round.public == "epic"


def test_the_public_pair_is_never_guessed_among_several():
    evening = at(Phase.INFORMATION)
    evening.reveal(epic="-3", cosmic=None)
    assert evening.game.round.pairs == {}
    assert "not clear" in evening.notice


def test_two_players_have_no_public_pair():
    evening = at(Phase.INFORMATION, 2)
    assert "Deal 2 secret pairs to each player." in evening.screen.lines
    evening.reveal(epic="-3")
    assert evening.game.round.pairs == {}


def test_a_corrected_public_pair_is_not_overwritten_by_the_camera():
    evening = at(Phase.INFORMATION)
    evening.reveal(epic="-3")
    evening.press(DOWN)
    evening.set_pair("epic", "-2")
    evening.look()
    assert evening.game.round.pairs == {"epic": "-2"}


def test_the_first_bid_begins_demand_and_an_outbid_player_must_bid_again():
    evening = at(Phase.SUPPLY)
    evening.bid(red="1/3")
    evening.bid(red="1/3", yellow="1/6")
    assert evening.game.round.bids == (Bid(1, 1, 6),)
    assert (evening.screen.lines, evening.notice) == (("Still to bid: Green, Red",), "")
    evening.bid(red="2/0", yellow="1/6", green="3/1")
    assert evening.screen.title == "Pay and take your piles"
    evening.bid()
    assert (evening.screen.name, len(evening.game.round.bids)) == ("action", 3)


def test_a_zero_bid_does_not_displace_a_zero_bid():
    evening = at(Phase.DEMAND)
    evening.bid(red="1/0")
    evening.bid(yellow="1/0")
    assert evening.game.round.bids == (Bid(0, 1, 0),)
    assert evening.notice == "Yellow: $0 does not beat the bid on pile 1."
    evening.press(DOWN)
    assert (evening.game.round.bids, evening.notice) == ((Bid(1, 1, 0),), "")


def test_two_players_move_one_meeple_and_keep_the_other():
    evening = at(Phase.DEMAND, 2)
    evening.bid(red="1/0", red2="2/1", yellow="3/0")
    evening.bid(red="4/0", red2="2/1", yellow="3/0", yellow2="1/1")
    assert evening.game.round.bids == (Bid(1, 1, 1), Bid(0, 2, 1), Bid(1, 3, 0), Bid(0, 4, 0))


def test_meeples_left_from_last_round_are_no_bids_even_after_a_power_cut():
    evening = at(Phase.DEMAND)
    evening.bid(red="1/3", yellow="2/0", green="3/0")
    evening.play_movement().go_to(Phase.SUPPLY)
    evening.power_cut()
    assert evening.game.phase is Phase.SUPPLY


def test_action_reads_booms_and_announces_a_split_once_it_is_sure():
    evening = at(Phase.ACTION)
    for space in (7, 9, 6):
        evening.move(epic=space)
    assert evening.game.round.moves == (Moved("epic", 2),) * 3
    # A -3 whose pair was revealed out of view would look the same.
    assert (evening.notice, Chime.SPLIT in evening.chimes()) == ("Did Epic split in round 1?", False)
    evening.reveal(epic="+1", cosmic="$$", leading="-3")
    assert Chime.SPLIT not in evening.chimes()  # and so would that +1, with one step too many
    evening.move(epic=7)
    assert Chime.SPLIT in evening.chimes()


def test_action_asks_when_two_stories_fit():
    evening = at(Phase.ACTION, side="advanced")
    evening.move(cosmic=1)
    evening.menu("correct", "price", "cosmic", "1")
    evening.press(NEXT)
    evening.move(cosmic=3)
    assert (evening.notice, evening.screen.name) == ("Did Cosmic go bankrupt in round 1?", "action")
    assert not {Chime.ALERT, Chime.BANKRUPTCY} & set(evening.chimes())
    evening.press(DOWN)
    evening.choose("story:-2,-2/")
    assert evening.notice.startswith("Cosmic is bankrupt")
    assert Chime.BANKRUPTCY in evening.chimes()


def test_a_boom_in_the_list_can_be_told_as_two_busts():
    evening = at(Phase.ACTION)
    evening.move(epic=7)
    evening.move(cosmic=7)
    evening.press(DOWN)
    evening.choose(
        "move:0", "remove", "add", "epic", "-2", "add", "epic", "+2", "move:2", "story:-2,-2", "done"
    )
    assert evening.game.round.moves == (Moved("cosmic", 2), *[Moved("epic", -2)] * 3)


def test_the_price_list():
    evening = at(Phase.ACTION)
    evening.move(cosmic=7)
    evening.go_to(Phase.SELLING)
    assert evening.screen.figure.rows[0].cells == ("Cosmic", "$7", "$14", "$7")


def test_movement_ticks_off_markers_and_flags_a_wrong_one():
    evening = at(Phase.MOVEMENT)
    evening.reveal(cosmic="+4", leading="+1", stanford="-3")
    evening.move(cosmic=9, leading=7)
    assert [marks(evening)[c] for c in ("cosmic", "leading", "stanford", "epic")] == [
        Mark.ARRIVED,
        Mark.WRONG,
        Mark.WAITING,
        Mark.NONE,
    ]
    assert evening.notice == "Move Leading to $6"


def test_the_table_can_be_accepted_and_the_next_round_starts_from_it():
    evening = at(Phase.MOVEMENT)
    evening.reveal(**PAIRS)
    evening.move(**{**evening.game.spaces, "leading": 7})
    evening.press(DOWN)
    evening.choose("accept")
    evening.press(NEXT)
    assert (evening.game.round_number, evening.game.prices["leading"]) == (2, 7)


def test_a_boom_that_was_missed_can_be_told_in_movement():
    evening = at(Phase.MOVEMENT)
    evening.reveal(**PAIRS)
    evening.move(**{**evening.game.spaces, "leading": 8})
    evening.press(DOWN)
    evening.choose("story:+2")
    assert (evening.game.round.moves, evening.game.phase) == ((Moved("leading", 2),), Phase.ROUND_END)


def test_a_forecast_read_twice_is_flagged_and_stops_the_round():
    evening = at(Phase.MOVEMENT)
    evening.reveal(**{**PAIRS, "epic": "+4"})
    evening.move(**evening.game.spaces)
    assert evening.game.phase is Phase.MOVEMENT
    assert evening.notice.startswith("The camera reads +4 for Epic")


def test_a_round_takes_six_presses_for_a_host_who_presses_on():
    evening, presses = at(Phase.BONDS), 0
    while evening.game.round_number == 1:
        if evening.game.phase is Phase.MOVEMENT:
            evening.play_movement()
        evening.press(NEXT)
        presses += 1
    assert presses == 6


def test_undo_is_not_redone_by_the_camera_but_by_the_menu():
    evening = at(Phase.ACTION)
    evening.move(epic=7)
    evening.press(BACK)
    evening.move(cosmic=3)
    assert evening.game.round.moves == (Moved("cosmic", -2),)
    evening.press(BACK)
    evening.look()
    evening.menu("redo")
    assert evening.game.round.moves == (Moved("cosmic", -2),)


def test_every_step_can_be_undone_to_the_screen_before_it():
    evening, screens = Evening(camera=False), []
    while evening.game.phase is not Phase.MOVEMENT:
        screens.append(evening.screen)
        evening.press(NEXT)
    for screen in reversed(screens):
        evening.press(BACK)
        assert (evening.screen.title, evening.screen.header) == (screen.title, screen.header)


def test_help_is_one_press_away_in_every_phase():
    evening = Evening(forecasts="dice")
    while evening.game.phase is not Phase.MOVEMENT:
        evening.press(UP)
        assert evening.screen.name == "help"
        evening.press(NEXT, NEXT)
