"""What must hold at every moment of a simulated game with a camera, whatever the table's habits."""

import random
from dataclasses import dataclass, replace
from functools import cache
from unittest.mock import patch

import pytest

from table_assistant.core.inputs import Press, Tap
from table_assistant.core.reading import Reading, Taught
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.screens.controller import Controller
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.evening import guide_evening
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from table_assistant.tracking import record
from table_assistant.tracking.story import Place
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import random_setup
from tests.soak import SOAK

SEEDS = range(40) if SOAK else [1]
ROUNDS = 3 if SOAK else 2  # a restart replays the whole log


@dataclass(frozen=True)
class Film:
    setup: Setup
    taught: Taught
    readings: list[tuple[Reading, Place]]  # each with where the table really is

    def begin(self):
        controller = Controller(GameStore(None), taught=self.taught, language="en")
        controller.begin(self.setup)
        return controller


@cache
def film_of(seed):
    """Up to the count, of a game that needs nothing entered."""
    setup = random_setup(seed)
    rules = replace(setup.rules, rounds=(ROUNDS,) * 4)
    forecasts = "fixed" if setup.forecasts == "dice" else setup.forecasts
    setup = replace(setup, bonds=False, investors="none", forecasts=forecasts, rules=rules)
    places = [Place.of(setup, 1, Phase.SETUP)]

    def noting(act):
        def acted(evening, played):
            places.append(Place.of(setup, played.before.round_number, played.phase))
            return act(evening, played)

        return acted

    rig, readings = PerfectReader(setup, GameStore(None)), []
    with patch.dict(
        guide_evening.PHASES, {phase: noting(act) for phase, act in guide_evening.PHASES.items()}
    ):
        demo = Demo(Table(setup, seed), rig, seed)
        while (place := places[-1]).phase is not Phase.COUNT:
            demo.step()
            reading = rig.controller.session.camera.reading
            if rig.controller.game and not (readings and readings[-1][0] is reading):
                readings.append((reading, place))
    return Film(setup, rig.controller.session.camera.taught, readings)


def state(controller):
    return replace(controller.screen, notice=None), controller.game, controller.alert


def choose(controller, key):
    controller.press(Tap([row.key for row in controller.screen.rows].index(key)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_restart_after_any_step_changes_nothing(seed):
    film = film_of(seed)
    steady, restarted = film.begin(), film.begin()
    for reading, _place in film.readings:
        steady.see(reading)
        restarted.see(reading)
        restarted = Controller(restarted.session.archive, taught=film.taught, language="en")
        restarted.see(reading)
        choose(restarted, "resume")
        assert (restarted.screen, restarted.game) == (steady.screen, steady.game)
    assert steady.screen.name == "count_shares"


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_then_redo_changes_nothing(seed):
    film, chance = film_of(seed), random.Random(seed)
    steady, undone = film.begin(), film.begin()
    for reading, _place in film.readings:
        steady.see(reading)
        undone.see(reading)
        depth = 0
        while undone.session.log.can_undo and (not depth or chance.random() < 0.3):
            undone.press(Press.BACK)
            depth += 1
        for _step in range(depth):
            undone.press(Press.MENU)
            choose(undone, "redo")
        assert state(undone) == state(steady)
    stored = undone.session.stored(undone.session.game_id)
    assert stored.explanation == steady.session.now


def is_over(shown, true):
    """Whether the table has finished the phase on the screen, which for Action means Selling too."""
    return shown[:2] < true[:2] and not (shown.phase is Phase.ACTION and true.phase is Phase.SELLING)


@pytest.mark.parametrize("keenness", [0.3, 1])
@pytest.mark.parametrize("seed", range(100) if SOAK else [1, 2])
def test_a_truthful_press_of_next_at_any_moment_changes_nothing(seed, keenness):
    film, chance = film_of(seed), random.Random(seed)
    watched, pressed, presses = film.begin(), film.begin(), 0
    for reading, place in film.readings:
        while is_over(pressed.place, place) and chance.random() < keenness:
            pressed.press(Press.NEXT)
            presses += 1
        watched.see(reading)
        pressed.see(reading)
    assert presses or keenness < 1
    assert (pressed.screen.name, pressed.game.prices) == (watched.screen.name, watched.game.prices)
    for alone, told in zip(
        record.rounds(watched.session.now), record.rounds(pressed.session.now), strict=True
    ):
        # A press may settle what the camera alone leaves in doubt.
        assert told == settled_as(alone, told)


def settled_as(alone, told):
    doubted = [company for company, forecast in alone["pairs"].items() if forecast is None]
    settled = {"public": alone["public"] or told["public"]}
    for part in ("bids", "after_action", "pairs", "closing"):
        settled[part] = alone[part] and {key: value or told[part][key] for key, value in alone[part].items()}
    for part in ("splits", "bankruptcies"):
        settled[part] = sorted(
            alone[part] + [c for c in told[part] if c in doubted and c not in alone[part]],
            key=list(alone["pairs"]).index,
        )
    return settled
