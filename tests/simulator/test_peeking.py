"""A secret pair that a player lifts and looks at reaches neither screen nor log."""

import json
from contextlib import closing

import pytest

from table_assistant.core.cards import Kind
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.screens.controller import Controller
from table_assistant.simulator.demo.rig import DrawnCamera, Rig
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from tests.simulator.perfect_reader import PerfectReader
from tests.soak import SOAK

PEEKS = 2  # after the deal, and before selling


def peeks(demo, controller):
    """Checks each of the evening's peeks, and yields its company and forecast while the pair is held."""
    session = controller.session
    for _peek in range(PEEKS):
        while demo.upcoming.habit is not Habit.PEEK:
            demo.step(hurried=True)
        company, forecast = demo.upcoming.scene.cards[-2:]
        assert (company.name.kind, forecast.name.kind) == (Kind.COMPANY, Kind.FORECAST)
        logged = len(session.archive.entries(session.game_id))
        for is_held in (True, False):
            demo.step()
            told = json.dumps(
                [controller.screen.to_json(), session.archive.entries(session.game_id)[logged:]]
            )
            assert company.name not in told
            assert forecast.name not in told
            assert json.dumps(forecast.name.value) not in told
            assert company.name.value not in {*controller.game.round.pairs, *session.camera_view.pairs}
            if is_held:
                yield company.name.value, forecast.name.value


@pytest.mark.parametrize("kind", [GameKind.GUIDE, GameKind.BOOKS])
@pytest.mark.parametrize("players", [2, 3, 4, 5] if SOAK else [2, 5])
def test_the_tracker_keeps_a_pair_that_was_read_in_a_hand(players, kind):
    setup = Setup(seated(players), kind=kind)
    reader = PerfectReader(setup, GameStore(None))
    for company, forecast in peeks(Demo(Table(setup, players), reader, players), reader.controller):
        assert reader.controller.session.camera.reading.pairs[company] == forecast


def test_a_pair_in_a_hand_stays_secret_through_frames():
    setup, seed = Setup(seated(3)), 0  # they peek in the first round
    camera = DrawnCamera(setup)
    with closing(Rig(Controller(GameStore(None), taught=camera.taught), camera)) as rig:
        assert len(list(peeks(Demo(Table(setup, seed), rig, seed), rig.controller))) == PEEKS
