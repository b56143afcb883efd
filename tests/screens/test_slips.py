"""The slips that every evening has."""

from dataclasses import replace

import pytest

from table_assistant.core.cards import Card
from table_assistant.core.reading import Reading, SeenCard
from table_assistant.rules.events import Moved
from table_assistant.rules.phases import Phase
from table_assistant.screens.requests import AppRequest, Chime, KeepCard, KeepPieces
from table_assistant.screens.screen import Mark
from tests.screens.evening import DOWN, PAIRS, Evening, laid


def with_public(phase, company="leading", forecast="+1"):
    evening = Evening().go_to(Phase.INFORMATION)
    evening.deal(**{company: forecast})
    return evening.go_to(phase)


@pytest.mark.parametrize("phase", [Phase.SUPPLY, Phase.DEMAND, Phase.ACTION, Phase.SELLING])
def test_the_screen_catches_up_by_itself_and_a_forecast_is_no_boom(phase):
    evening = with_public(phase)
    evening.reveal(bottomline="+2")
    evening.move(bottomline=7)
    game = evening.game
    assert (game.phase, game.round.moves, game.prices["bottomline"]) == (Phase.MOVEMENT, (), 7)


def test_catching_up_keeps_the_booms_played_meanwhile():
    evening = with_public(Phase.DEMAND)
    evening.move(cosmic=3)
    evening.reveal(cosmic="+4")
    evening.move(cosmic=7)
    assert (evening.game.round.moves, evening.game.prices["cosmic"]) == ((Moved("cosmic", -2),), 7)


def test_a_question_opened_by_hand_closes_when_the_marker_arrives():
    evening = Evening().go_to(Phase.MOVEMENT)
    evening.reveal(**PAIRS)
    evening.move(cosmic=8)
    evening.press(DOWN)
    assert evening.screen.name == "difference"
    evening.move(**evening.game.spaces)
    assert evening.screen.name == "round_end"


def test_a_pair_shown_by_mistake_is_not_named():
    evening = with_public(Phase.SUPPLY)
    evening.reveal(cosmic="+4")
    assert "+4" not in repr(evening.screen)
    assert (evening.screen.name, evening.game.round.pairs) == ("supply", {"leading": "+1"})


def test_a_boom_during_demand_begins_action():
    evening = with_public(Phase.DEMAND)
    evening.move(epic=7)
    assert (evening.game.phase, evening.game.round.moves) == (Phase.ACTION, (Moved("epic", 2),))


def test_a_difference_goes_away_when_the_table_is_fixed():
    evening = with_public(Phase.SUPPLY)
    evening.move(epic=6)
    assert (evening.notice, Chime.ALERT in evening.chimes()) == ("Move Epic to $5", True)
    evening.press(DOWN)
    assert {"fix", "accept", "later"} <= set(evening.keys)
    evening.move(epic=5)
    assert evening.screen.name == "supply"


@pytest.mark.parametrize("phase", [Phase.SUPPLY, Phase.DEMAND])
def test_a_marker_moved_early_for_its_forecast_is_not_moved_twice(phase):
    evening = with_public(phase)
    evening.move(leading=6)
    assert (evening.game.prices["leading"], evening.screen.name) == (5, phase.value)
    evening.power_cut()
    evening.go_to(Phase.MOVEMENT)
    assert (evening.game.prices["leading"], evening.screen.figure.paths[2].mark) == (6, Mark.ARRIVED)


def test_a_boom_on_a_marker_that_moved_early_is_one_boom():
    evening = with_public(Phase.SUPPLY, "cosmic", "+2")
    evening.move(cosmic=7)
    evening.go_to(Phase.ACTION).move(cosmic=9)
    assert evening.game.round.moves == (Moved("cosmic", 2),)
    assert evening.go_to(Phase.MOVEMENT).game.prices["cosmic"] == 9


def test_last_rounds_cards_are_not_read_again():
    evening = Evening().play_movement().go_to(Phase.INFORMATION)
    evening.pairs = {"epic": "$$"}
    evening.look()
    evening.power_cut()
    assert (evening.game.round.pairs, evening.screen.name) == ({}, "information")
    evening.clear()
    evening.deal(epic="$$")
    assert evening.game.round.public == "epic"


def test_losing_the_board_is_not_a_cleared_table():
    evening = Evening().play_movement()
    evening.controller.see(Reading(cards=()))
    assert evening.screen.name == "round_end"


def test_a_covered_marker_is_unsure_and_the_rest_are_read():
    evening = with_public(Phase.ACTION)
    evening.move(cosmic=None, epic=7)
    assert [quote.mark for quote in evening.screen.ticker] == [Mark.UNSURE, *[Mark.NONE] * 5]
    assert evening.game.prices["epic"] == 7


def test_a_misread_marker_can_be_overruled_for_good_and_kept_as_an_example():
    evening = with_public(Phase.SUPPLY)
    evening.move(epic=6)
    evening.press(DOWN)
    evening.choose("misread", "yes")
    kept = next(request for request in evening.chimes() if isinstance(request, KeepPieces))
    assert [space for space in kept.on if "epic" in space] == ["price/epic/5"]
    assert evening.go_to(Phase.SELLING).game.round.moves == ()


def doubtful(evening, *candidates):
    company, forecast = laid("company/epic", None)
    evening.cards = [
        replace(company, mate=1),
        SeenCard(None, forecast.center, forecast.corners, candidates, 0),
    ]
    evening.reveal(epic=None)


def test_the_rules_settle_a_doubt_between_two_forecasts():
    evening = Evening().go_to(Phase.MOVEMENT)
    doubtful(evening, (Card("forecast/+2"), 0.9), (Card("forecast/-2"), 0.88))
    assert "epic" not in evening.game.round.pairs
    evening.reveal(cosmic="+2")
    assert evening.game.round.pairs["epic"] == "-2"


def test_a_card_named_by_hand_can_be_kept_as_an_example():
    evening = Evening().go_to(Phase.MOVEMENT)
    doubtful(evening, (Card("forecast/+2"), 0.3))
    evening.press(DOWN)
    evening.set_pair("epic", "-3")
    evening.choose("yes")
    assert KeepCard("forecast/-3", evening.cards[1].corners) in evening.chimes()


def test_teaching_puts_the_game_aside_because_it_shows_the_cameras_picture():
    evening = with_public(Phase.SUPPLY)
    evening.menu("teach", "yes")
    assert (evening.game, evening.chimes()[-1]) == (None, AppRequest.TEACH)
    evening.choose("resume")
    assert evening.game.phase is Phase.SUPPLY


def test_the_menu_jumps_to_any_phase():
    evening = with_public(Phase.SUPPLY)
    for phase in (Phase.ROUND_END, Phase.BONDS, Phase.SELLING):
        evening.menu("jump", phase.value)
        assert evening.game.phase is phase


def test_a_lost_camera_is_said_and_the_buttons_carry_on():
    evening = with_public(Phase.ACTION)
    evening.controller.camera_lost(True)
    assert "not answering" in evening.notice
    evening.press(DOWN)
    evening.choose("epic", "-2")
    assert evening.game.prices["epic"] == 3
