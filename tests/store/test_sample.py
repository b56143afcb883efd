"""Stored databases, which every later release must still open: add samples, and never remake one.

`games-1`, and `games-2` with the single logs in `logs-2`, hold every kind of entry of their formats.
`played-1` holds games that the first release played in front of its camera. What is "expected" is what the
release that stored them made of them.
"""

import json
import re
import shutil
from contextlib import ExitStack

import pytest

from table_assistant.core.codec import encode
from table_assistant.core.inputs import Press
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import Event, MoveWithdrawn
from table_assistant.rules.scoring import score
from table_assistant.screens.controller import Controller
from table_assistant.store.games import GameStore
from table_assistant.tracking.log import GameLog
from tests.store.described import SAMPLES, as_expected, described, samples, store_with

LOGS = sorted((SAMPLES / "logs-2").glob("*.json"))


@pytest.fixture
def stored(tmp_path):
    with ExitStack() as closing:
        yield lambda name: closing.enter_context(GameStore(shutil.copytree(SAMPLES / name, tmp_path / name)))


def test_the_samples_hold_every_kind_of_event(stored):
    stores = map(stored, ("games-1", "games-2"))
    logs = json.dumps([store.entries(game.id) for store in stores for game in store.games()])
    logs += "".join(path.read_text() for path in LOGS) + json.dumps(samples("played-4"))
    never_stored_by_name = {"BookEntry", "Seen", "AuctionOver", "SealedNote"}
    assert set(re.findall(r'"kind": "(\w+)"', logs)) >= set(Event.kinds) - never_stored_by_name
    assert all(f'"{key}": ' in logs for key in ("seen", "step", "aside", "also", "undo", "redo", "note"))


@pytest.mark.parametrize("name", ["played-1", "games-2"])
def test_games_open_as_they_were_left(stored, name):
    store = stored(name)
    expected = json.loads((SAMPLES / name / "expected.json").read_text())
    for game, then in zip(store.games(), expected, strict=True):
        assert as_expected(described(store, game.id), then)
    assert store.warning == ""


@pytest.mark.parametrize("name", ["games-1", "played-1", "games-2"])
def test_a_finished_game_replays_to_its_stored_result(stored, name):
    store = stored(name)
    game = GameLog.replay(store.entries(1)).game
    assert score(game.sheet, game.rules).to_json() == store.games()[0].result


def test_an_unfinished_game_of_format_1_resumes_with_what_was_remembered(stored):
    store = stored("games-1")
    assert [player["total"] for player in store.games()[0].result["players"]] == [45, 32, 34]
    for _start in range(2):
        controller = Controller(store)
        controller.press(Press.NEXT)
        assert (controller.screen.name, store.warning) == ("count_split", "")
        assert (controller.language, controller.session.house_rules.half_sales) == ("ko", 0)
        view = controller.session.camera_view
        assert (view.markers, [(card.name, card.step) for card in view.cards]) == (
            {"epic": 7},
            [("share/epic", 0)],
        )


def test_a_statement_that_the_observations_no_longer_allow_is_passed_over(stored):
    entries, refused = stored("games-2").entries(2), {"do": encode((MoveWithdrawn(9),))}
    assert GameLog.replay([*entries, refused, {"undo": True}]).game == GameLog.replay(entries).game
    with pytest.raises(IllegalMove):
        GameLog.replay([entries[0], refused])


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_a_single_log_opens_as_it_was_left(path):
    sample = json.loads(path.read_text())
    assert described(store_with(sample["entries"]), 1) == sample["expected"]
