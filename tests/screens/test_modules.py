"""Set-up, the modules and the first game."""

from table_assistant.core.inputs import Typed
from table_assistant.rules.events import Counted, Moved
from table_assistant.rules.phases import Phase
from tests.screens.evening import DOWN, NEXT, UP, Evening


def at_setup(count=3, **options):
    evening = Evening(begin=False, **options)
    evening.choose("new", str(count))
    return evening


def test_names_and_colours():
    evening = at_setup()
    evening.choose("player:0", "name")
    evening.key_in("AL")
    evening.choose("player:0", "colour", "green", "done", "player:1", "name")
    evening.type("al")
    assert evening.notice == "That name is taken."
    evening.choose("name")
    evening.type("  가나다라마바사아자차카타파하 ")
    evening.choose("first", "start")
    setup = evening.game.setup
    assert [(p.name, p.colour) for p in setup.players] == [
        ("Al", "green"),
        ("가나다라마바사아자차", "yellow"),
        ("Red", "red"),
    ]
    assert setup.first == 1


def test_investors_are_auctioned_and_reminded_in_their_phase():
    evening = Evening(investors="auction")
    evening.choose("Discount Donald")
    assert evening.keys == ["0", "1", "3", "6", "10"]
    evening.choose("3", "Crazy Cramer", "0", "Golden Graham", "1")
    assert [row.cells[1] for row in evening.screen.figure.rows] == ["$10", "$18", "$15"]
    evening.go_to(Phase.DEMAND).bid(red="1/10")
    assert evening.screen.figure.rows[0].cells == ("Red", "1", "$10", "$6")
    evening.press(NEXT)
    assert "Yellow may move one marker one space." in evening.screen.lines
    evening.move(epic=6)
    evening.move(cosmic=4)
    assert evening.game.round.moves == (Moved("epic", 1),)


def test_a_described_investor_is_asked_about_once_and_blocks_a_bid():
    evening = Evening(investors="dealt")
    evening.choose("Bid blocker")
    evening.type("Wall")
    evening.key_in(14)
    evening.choose("done")
    assert evening.controller.session.house_rules.investor("Wall").cash == evening.game.starting_cash(0) == 14
    evening.go_to(Phase.DEMAND).bid(red="1/3")
    evening.bid(red="1/3", green="1/6")
    assert evening.notice == "Green: $6 on pile 1 is blocked."


def test_an_owner_adds_an_investor():
    evening = Evening(investors="dealt")
    evening.choose("add")
    evening.type("Own {one}")
    evening.type(17)
    evening.choose("selling")
    evening.type("Takes {0} %s")
    evening.choose("done")
    assert "Red: Takes {0} %s" in evening.go_to(Phase.ACTION).screen.lines


def test_dice_stay_on_screen_and_narrow_the_forecasts():
    evening = Evening(forecasts="dice").go_to(Phase.DICE)
    evening.press(DOWN)
    evening.choose("+3", "+3", "-4", "$", "+1", "$$$")
    evening.deal(epic="+4")
    assert "not one of this round's" in evening.notice
    evening.clear()
    assert "Dice: +3  +3  -4  $  +1  $$$" in evening.go_to(Phase.MOVEMENT).screen.lines
    evening.press(DOWN)
    assert evening.screen.figure.forecasts == ("", "+3", "-4", "$", "+1", "$$$")


def test_an_unknown_card_moves_a_price_and_pays_with_a_note():
    evening = Evening(camera=False).go_to(Phase.ACTION)
    evening.menu("correct", "other_card", "epic", "-5")
    evening.type("Raid")
    assert evening.screen.figure.rows[0].cells == ("Epic", "Raid", "$5 to $5 · Bankrupt")
    evening.menu("correct", "score", "player:2", "subtract")
    evening.type(4)
    evening.type("Fine")
    evening.controller.session.do(Counted(2, evening.game.holdings[2]))
    assert evening.game.sheet.players[2].adjustment == -4


def test_dividends_before_and_after_a_split_are_told_apart():
    evening = Evening(side="advanced").go_to(Phase.MOVEMENT)
    evening.reveal(stanford="+4")
    assert [part.split(" ")[1:3] for part in evening.notice.split(". Then ")] == [
        ["pays", "$2"],
        ["splits:", "take"],
        ["pays", "$1"],
    ]
    stanford = next(path for path in evening.screen.figure.paths if path.company == "stanford")
    assert stanford.dividends == (0, 1, 0, 1, 0, 1, 0, 1, 0, 2)


def test_markers_of_the_other_board_side_are_not_believed():
    evening = Evening(begin=False)
    evening.choose("new", "3", "side", "start")
    assert "other side" in evening.notice
    assert evening.go_to(Phase.SELLING).game.round.moves == ()


def test_the_language_follows_the_locale_until_the_menu_chooses(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ko_KR.UTF-8")
    evening = Evening(begin=False, language=None)
    assert evening.controller.language == "ko"
    evening.choose("language")
    evening.boot()
    assert evening.controller.language == "en"


def test_digits_can_be_typed_into_a_count():
    evening = Evening(camera=False).to_count()
    evening.press(Typed("9"), UP, NEXT, Typed("3"))
    assert evening.game.holdings[0].shares == {"cosmic": 10, "bottomline": 3}
