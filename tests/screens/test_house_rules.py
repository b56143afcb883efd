"""House rules, and the commodity and tax figures that only the box can tell."""

from dataclasses import replace

import pytest

from table_assistant.core.codec import encode
from table_assistant.core.inputs import Typed
from table_assistant.rules.events import Advanced
from table_assistant.rules.tables import Rules
from table_assistant.screens.controller import Controller
from table_assistant.screens.menus.new_game import rematch
from tests.screens.evening import BACK, DOWN, NEXT, UP, Evening, laid
from tests.screens.test_end import finish

SETS, TAXES = (3, 8, 15, 24, 35, 48), (1, 3, 6, 10, 15, 21, 28)


def at_setup(evening=None, kind="new"):
    evening = evening or Evening(begin=False)
    evening.choose(kind, "2")
    return evening


def at_tables(kind="new"):
    evening = at_setup(kind=kind)
    evening.choose("commodities", "start")
    assert evening.screen.name == "box_tables"
    return evening


def tables_of(rules):
    return rules.commodity_sets, rules.tax_totals


def by_keyboard(evening):
    for figure in SETS + TAXES:
        evening.type(figure)


def by_touch(evening):
    for table, figures in (("commodity_sets", SETS), ("tax_totals", TAXES)):
        for count, figure in enumerate(figures, 1):
            evening.touch(f"table/{table}/{count}", *(f"key/{digit}" for digit in str(figure)))
    evening.touch("key/11")


def by_buttons(evening):
    for figures in (SETS, TAXES):
        for before, figure in zip((0, *figures), figures, strict=False):
            evening.press(*[UP] * (figure - before), NEXT)


@pytest.mark.parametrize("kind", ["new", "score_only"])
@pytest.mark.parametrize("enter", [by_keyboard, by_touch, by_buttons])
def test_the_tables_are_asked_for_once_at_set_up(enter, kind):
    evening = at_tables(kind)
    enter(evening)
    assert (tables_of(evening.game.rules), evening.notice.count("$26")) == ((SETS, TAXES), 0)
    evening.boot()
    at_setup(evening).choose(*["commodities"] * (kind != "new"), "start")
    assert (evening.game.setup.commodities, tables_of(evening.game.rules)) == (True, (SETS, TAXES))


def test_one_press_passes_the_tables_by_and_a_score_without_commodities_never_asks():
    evening = at_tables()
    assert evening.screen.buttons.next == "Later"
    evening.press(NEXT)
    assert (evening.screen.name, tables_of(evening.game.rules)) == ("setup", (None, None))
    evening.to_count().controller.session.do(Advanced())
    evening.look()
    assert evening.screen.name != "missing_table"


def test_a_rematch_asks_and_leaves_the_finished_game_as_it_was():
    evening = finish(Evening(2).to_count(), 30, 7)
    session = evening.controller.session
    entries = evening.store.entries(1)
    rematch(session, replace(evening.game.setup, commodities=True))
    by_keyboard(evening)
    assert (session.game_id, tables_of(evening.game.rules)) == (2, (SETS, TAXES))
    assert evening.store.entries(1) == entries


def test_a_table_has_no_gaps_and_what_was_entered_outlasts_back_and_a_power_cut():
    evening = at_tables()
    evening.touch("table/commodity_sets/4", "key/3", "table/tax_totals/7", "key/9", "key/10")
    assert (evening.cell("table/commodity_sets/1").text, evening.cell("table/tax_totals/1").text) == (
        "$3",
        "?",
    )
    evening.press(BACK, BACK, BACK)
    assert evening.screen.name == "new_game"
    evening.boot()
    at_setup(evening).choose("commodities", "start")
    assert evening.screen.figure.cursor == "table/commodity_sets/2"


def test_a_table_that_disagrees_with_the_known_sum_is_kept_with_a_warning():
    evening = Evening(commodities=True)
    evening.menu("correct", "box_tables")
    for figure in range(1, 7):
        evening.type(figure)
    assert "$26" in evening.notice
    evening.press(NEXT)
    assert ("$26" in evening.notice, evening.game.rules.commodity_sets) == (True, (1, 2, 3, 4, 5, 6))


def with_goods_counted(*cards):
    evening = Evening(2, commodities=True).to_count()
    evening.press(NEXT, NEXT)
    evening.lay(laid(*cards))
    evening.controller.session.do(Advanced())
    evening.look()
    return evening


def test_a_score_that_lacks_figures_marks_them_and_takes_them_all_on_one_screen():
    evening = with_goods_counted("commodity/gold", "commodity/oil", "commodity/oil", "tax")
    wanted = [cell.key for row in evening.screen.figure.rows for cell in row.cells if cell.is_wanted]
    assert wanted == ["table/commodity_sets/1", "table/commodity_sets/2", "table/tax_totals/1"]
    evening.press(Typed("3"), NEXT, Typed("8"), NEXT, NEXT, Typed("1"), NEXT, NEXT)
    evening.press(*[NEXT] * 7)
    assert (evening.screen.name, evening.screen.figure.standings[0].gain) == ("final_commodities", 11)
    evening.boot()
    assert tables_of(evening.controller.session.house_rules) == (SETS[:2], TAXES[:1])


def test_the_score_can_wait_and_then_takes_figures_that_were_entered_meanwhile():
    evening = with_goods_counted("commodity/gold")
    evening.press(DOWN)
    at_setup(evening).choose("house_rules", "box_tables")
    by_keyboard(evening)
    evening.power_cut()
    assert (evening.screen.name, evening.screen.buttons.next) == ("missing_table", "That is right")
    evening.press(NEXT)
    assert tables_of(evening.game.rules) == (SETS, TAXES)


def test_a_house_rule_is_remembered_shown_and_stays_with_its_game():
    evening = at_setup()
    evening.choose("house_rules")
    assert evening.keys == ["half_sales", "bonds_after_deal", "tie_break", "box_tables", "investors", "reset"]
    evening.tap("half_sales", -1)
    evening.press(BACK)
    assert evening.screen.lines == ("House rules: Half sales a turn: No limit",)
    evening.choose("start")
    evening.controller.session.change_house_rules(half_sales=2)
    evening.power_cut()
    assert evening.game.rules.half_sales == 0


def test_what_an_earlier_release_remembered_applies_is_listed_and_can_be_given_up():
    tracks = encode(Rules())["tracks"]
    tracks["advanced"]["epic"]["after_split"] = 5
    changes = {"two_player_cash": 31, "fee_order": "partly", "tracks": tracks, "commodity_sets": [3, 8]}
    evening = Evening(begin=False)
    evening.store.remember("house_rules", {"format": 1, "changes": changes})
    at_setup(evening).choose("start")
    assert (evening.game.starting_cash(0), evening.game.rules.tracks["advanced"]["epic"].after_split) == (
        31,
        5,
    )
    evening.boot()
    at_setup(evening).choose("house_rules", "tie_break")
    assert [(row.label, row.value) for row in evening.screen.rows[3:7]] == [
        ("Paying late fees", "In parts"),
        ("Changed price tracks", ""),
        ("Two players: cash", "$31"),
        ("Commodity and tax figures", "2 of 13"),
    ]
    evening.choose("reset", "yes")
    assert evening.controller.session.house_rules == Rules(commodity_sets=(3, 8))
    evening.choose("reset", "all")
    assert evening.controller.session.house_rules == Rules()


def test_a_rules_file_is_shown_at_set_up_too():
    evening = Evening(begin=False)
    evening.controller = Controller(evening.store, rules=Rules(split_bonus=12))
    assert at_setup(evening).screen.lines == ("House rules: Split bonus: $12",)
