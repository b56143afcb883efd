"""Players: picking regulars, putting seats right in play, and the records that follow from them."""

from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Player
from tests.screens.evening import BACK, NEXT, Evening
from tests.screens.test_end import finish


def played(*names, cash=(30, 7), store=None):
    evening = Evening(store=store, players=tuple(map(Player, names, ("red", "yellow"))))
    finish(evening.to_count(), *cash).menu("end", "leave")
    return evening


def in_round_two(count=3):
    evening = Evening(count).play_movement()
    evening.clear()
    assert evening.game.round_number == 2
    return evening


def league(evening):
    evening.choose("league")
    rows = [(row.label, row.value.split(" · ")[1]) for row in evening.screen.rows if "name:" in row.key]
    evening.press(BACK)
    return rows


def test_a_regular_is_picked_from_a_list_even_after_an_unfinished_game():
    evening = Evening(players=(Player("Sam", "red"), Player("Yellow", "yellow")))
    evening.menu("end", "abandon")
    evening.choose("new", "3", "player:2")
    assert evening.keys[:2] == ["name:Sam", "name"]
    evening.press(NEXT)
    evening.choose("start")
    assert [player.name for player in evening.game.setup.players] == ["Red", "Yellow", "Sam"]


def test_the_first_player_is_corrected_and_passes_on_from_there():
    evening = in_round_two()
    evening.menu("correct", "first", "player:2")
    assert evening.screen.header.first.name == "Green"
    evening.deal(epic="+4").auction().play_movement(
        {
            "epic": "+4",
            "cosmic": "$$",
            "bottomline": "+2",
            "leading": "+1",
            "american": "-2",
            "stanford": "-3",
        }
    )
    evening.clear()
    assert (evening.game.round_number, evening.game.turn_order) == (3, [0, 1, 2])


def test_a_corrected_name_and_colour_hold_for_bids_and_for_the_next_game():
    evening = in_round_two()
    evening.menu("correct", "player", "player:0", "colour", "blue", "name")
    evening.type("Sam")
    evening.go_to(Phase.DEMAND).bid(blue="1/3")
    assert evening.screen.figure.rows[0].cells[0] == "Sam"
    evening.menu("end", "abandon")
    evening.choose("rematch")
    assert evening.game.setup.players[0] == Player("Sam", "blue")


def test_a_game_for_four_goes_on_for_three():
    evening = in_round_two(4)
    evening.menu("correct", "retire", "player:3")
    assert evening.go_to(Phase.SUPPLY).screen.title == "Build 3 piles"
    evening.bid(red="1/3", yellow="2/1")
    assert evening.screen.lines == ("Still to bid: Green",)
    evening.auction().power_cut()
    assert evening.game.phase is Phase.ACTION
    finish(evening.to_count(), 1, 2, 30)
    result = evening.store.games()[0].result
    assert ([player["name"] for player in result["players"]], result["winners"]) == (
        ["Red", "Yellow", "Green"],
        ["Green"],
    )


def test_the_first_player_may_leave_in_the_middle_of_the_auction():
    evening = Evening(4).go_to(Phase.DEMAND)
    evening.bid(red="1/3", yellow="4/1")
    evening.menu("correct", "retire", "player:0")
    evening.bid(red="1/3", yellow="4/1", green="1/0", blue="2/0")
    assert (evening.screen.title, evening.notice.startswith("Green")) == ("Pay and take your piles", False)
    evening.bid()
    evening.play_movement().clear()
    assert (evening.game.turn_order, evening.game.piles) == ([1, 2, 3], 3)


def test_two_players_must_stay():
    evening = Evening(2)
    evening.menu("correct", "retire", "player:0")
    assert (evening.game.retired, evening.notice.startswith("A game needs two")) == (set(), True)


def test_the_round_end_picture_has_the_real_players():
    players = (Player("A", "purple"), Player("B", "white"), Player("C", "pink"))
    evening = Evening(players=players, first=1, camera=False, bonds=False).go_to(Phase.SELLING)
    evening.menu("jump", "round_end")
    assert [badge.colour for badge in evening.screen.figure.players[:2]] == ["white", "pink"]


def test_unnamed_seats_do_not_rank_in_either_language():
    assert league(played("노랑", "Sam", store=played("Red", "Sam").store)) == [("Sam", "won 0 of 2")]


def test_a_players_page_and_merging_two_spellings():
    evening = played("Sammy", "Jo", cash=(0, 40), store=played("Sam", "Jo").store)
    evening.choose("league", "name:Sammy", "merge")
    assert evening.keys == ["name:Sam"]
    evening.choose("name:Sam", "yes", "name:Sam")
    assert [row.cells for row in evening.screen.figure.rows] == [
        ("Games", "2"),
        ("Wins", "1"),
        ("Average", "$30"),
        ("Best", "$45"),
    ]
    evening.choose("meetings")
    assert [(row.label, row.value) for row in evening.screen.rows] == [("Jo", "ahead 1 · behind 1 · level 0")]
    evening.press(BACK, BACK, BACK)
    evening.choose("rematch")
    assert evening.game.setup.players[0].name == "Sam"


def test_a_finished_game_is_reopened_and_corrected_under_the_new_name():
    evening = played("Sam", "Jo")
    evening.choose("league", "name:Jo", "rename")
    evening.type("Joan")
    evening.press(BACK)
    evening.choose("past", "game:1", "reopen", "player:1")
    evening.touch("cell/1/money/cash", "key/7", "key/0", "key/11")
    evening.choose("yes")
    evening.menu("end", "leave")
    assert league(evening) == [("Joan", "won 1 of 1"), ("Sam", "won 0 of 1")]


def test_a_game_is_left_out_and_put_back():
    evening = played("Sam", "Jo")
    before = league(evening)
    evening.choose("past", "game:1", "remove")
    evening.press(BACK)
    assert (league(evening), "rematch" in evening.keys) == ([], False)
    evening.choose("past", "game:1", "restore")
    evening.press(BACK)
    assert league(evening) == before
