"""A format 1 database, which every later release must still open: add samples, and never remake one."""

import json
import re
import shutil
from pathlib import Path

import pytest

from table_assistant.core.inputs import Press
from table_assistant.rules.events import Event
from table_assistant.rules.scoring import score
from table_assistant.screens.controller import Controller
from table_assistant.store.games import GameStore
from table_assistant.tracking.log import GameLog


@pytest.fixture
def store(tmp_path):
    sample = Path(__file__).parents[1] / "samples" / "games-1"
    with GameStore(shutil.copytree(sample, tmp_path / "data")) as store:
        yield store


def test_it_holds_every_kind_of_event(store):
    logs = json.dumps([store.entries(game.id) for game in store.games()])
    assert set(re.findall(r'"kind": "(\w+)"', logs)) >= set(Event.kinds) - {"BookEntry"}


def test_its_finished_game_replays_to_the_stored_result(store):
    game = GameLog.replay(store.entries(1)).game
    result = score(game.sheet, game.rules).to_json()
    assert result == store.games()[0].result
    assert [player["total"] for player in result["players"]] == [45, 32, 34]


def test_its_unfinished_game_resumes_with_what_was_remembered(store):
    controller = Controller(store)
    controller.press(Press.NEXT)
    assert (controller.screen.name, store.warning) == ("count_split", "")
    assert (controller.language, controller.session.house_rules.half_sales) == ("ko", 0)
    sight = controller.session.sight
    assert (sight.held_markers, sight.counted[0][0].name) == ({"epic": 7}, "share/epic")
