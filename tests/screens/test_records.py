"""An announced result, and the records, change only when the table says so."""

import random

import pytest

from table_assistant.core.inputs import Press, Select, Tap, Typed
from table_assistant.rules.events import ScoreAdjusted
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Player
from table_assistant.screens.records import MEMORY, Records
from table_assistant.screens.requests import AppRequest
from table_assistant.store.games import GameStore
from tests.screens.evening import BACK, DOWN, MENU, NEXT, UP, Evening
from tests.screens.test_end import finish
from tests.store.benchmark import press_costs

PLAYERS = (Player("Ann", "red"), Player("Bob", "yellow"))


@pytest.fixture
def evening():
    return finish(Evening(players=PLAYERS).to_count(), 30, 7)


def kept(evening):
    return evening.store.game(1), evening.store.entries(1), evening.store.recall(MEMORY)


def winners(evening):
    return Records(evening.store).games()[0].result["winners"]


def from_phone(evening, *keys):
    for key in keys:
        evening.controller.press(Tap(evening.keys.index(key)) if type(key) is str else key, is_remote=True)


def give_bob_99(evening):
    evening.touch("sheet")
    evening.choose("player:1")
    evening.touch(next(key for key in evening.screen.values if "cash" in key and "1" in key))
    evening.press(Typed("99"))
    evening.touch("key/11")


@pytest.mark.parametrize("way", ["just finished", "back to the result", "past games"])
def test_no_run_of_back_takes_a_result_away(evening, way):
    before = kept(evening)
    if way == "back to the result":
        evening.power_cut()
    if way == "past games":
        evening.menu("end", "leave")
        evening.choose("past", "game:1", "reopen", "player:0")
    evening.press(NEXT, NEXT)
    evening.clear()
    evening.press(*[BACK] * (15 if way == "just finished" else 6))
    assert (evening.screen.name, kept(evening)) == ("start", before)


def test_the_reveal_can_be_seen_again(evening):
    evening.press(BACK, BACK)
    evening.look()
    assert evening.screen.name != "winner"
    evening.press(NEXT, NEXT)
    assert evening.screen.name == "winner"


@pytest.mark.parametrize("answer", [[BACK], [NEXT], [MENU, NEXT]])
def test_a_correction_is_stored_only_on_a_yes(evening, answer):
    before = kept(evening)
    give_bob_99(evening)
    assert evening.screen.lines == ("Bob wins!", "Bob $7 becomes Bob $99")
    evening.press(*answer)
    assert (evening.screen.title, kept(evening)) == ("Ann wins!", before)
    give_bob_99(evening)
    evening.choose("yes")
    evening.power_cut()
    assert (evening.screen.title, winners(evening)) == ("Bob wins!", ["Bob"])


def test_a_correction_keeps_a_rename(evening):
    evening.menu("end", "leave")
    Records(evening.store).rename("Bob", "Rob")
    evening.choose("past", "game:1", "reopen")
    evening.press(BACK)
    assert evening.screen.name == "winner"
    give_bob_99(evening)
    evening.choose("yes")
    assert winners(evening) == ["Rob"]


def test_counting_again_asks_first(evening):
    evening.menu("jump", "count")
    assert (evening.screen.name, winners(evening)) == ("reopen_sure", ["Ann"])
    evening.choose("yes")
    assert not evening.store.game(1).finished
    evening.power_cut()
    assert evening.game.phase is Phase.COUNT
    assert winners(evening.next_until("winner")) == ["Ann"]


def test_a_seat_s_phone_needs_the_table_s_yes_too(evening):
    evening.say(ScoreAdjusted(1, 50))
    from_phone(evening, "yes", DOWN, NEXT)
    assert (evening.screen.name, evening.screen.cursor, winners(evening)) == ("correct_sure", 0, ["Ann"])
    evening.choose("yes")
    assert winners(evening) == ["Bob"]


@pytest.mark.parametrize(
    "keys",
    [
        ("past", "game:1", "remove"),
        ("past", "game:2", "resume"),
        ("league", "name:Ann", "rename", Typed("Anna"), NEXT),
        ("league", "name:Ann", "merge", "name:Cy", "yes"),
    ],
)
def test_a_phone_changes_the_records_only_with_a_yes_at_the_table(evening, keys):
    evening.controller.session.leave()
    Evening(store=evening.store, players=(Player("Cy", "red"), Player("Di", "blue"))).menu("end", "abandon")
    evening.boot()
    before = kept(evening), evening.store.games()
    from_phone(evening, *keys, "yes")
    assert (evening.screen.name, (kept(evening), evening.store.games())) == ("allow_change", before)
    evening.choose("yes")
    assert (kept(evening), evening.store.games()) != before


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_a_phone_presses_alters_a_result(evening, seed):
    dice, before = random.Random(seed), kept(evening)
    for _press in range(200):
        screen = evening.screen
        if evening.controller.session.game_id != 1:
            evening.controller.session.leave()
            evening.boot()
            from_phone(evening, "past", "game:1", "reopen")
            continue
        options = [*Press, Typed("7"), *map(Tap, range(len(screen.rows))), *map(Select, screen.values[:4])]
        evening.controller.press(dice.choice(options), is_remote=True)
        assert kept(evening) == before


def test_past_games_come_a_page_at_a_time(evening):
    evening.menu("end", "leave")
    for _game in range(24):
        evening.store.start({})
    evening.choose("past")
    pages = []
    for _page in range(3):
        pages.append(evening.keys[:-2])
        evening.choose("older")
    assert [key for page in pages for key in page] == [f"game:{number}" for number in range(25, 0, -1)]
    evening.press(UP)
    evening.choose("newer")
    assert (evening.keys[:-2], evening.screen.lines) == (pages[2], ("Page 3 of 3",))


def test_a_press_does_the_same_work_with_many_games_as_with_few():
    few, many = (press_costs(games, counting=True) for games in (20, 300))
    for name, (calls, size) in many.items():
        assert calls < few[name][0] * 1.1 and size < few[name][1] * 1.1, name


@pytest.mark.parametrize("is_saved", [True, False])
def test_quit_asks_first_if_steps_would_be_lost(tmp_path, is_saved):
    (tmp_path / "no folder").touch()
    with GameStore(tmp_path if is_saved else tmp_path / "no folder" / "data") as store:
        evening = Evening(store=store, camera=False)
        evening.menu("quit")
        assert (AppRequest.QUIT in evening.chimes()) == is_saved
        if not is_saved:
            evening.choose("yes")
            assert AppRequest.QUIT in evening.chimes()
