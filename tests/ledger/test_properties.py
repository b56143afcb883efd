"""Nothing but the log remembers anything, at any moment of a ledger game with a camera."""

import pytest

from table_assistant.rules.setup import GameKind
from tests.ledger.players import Players
from tests.screens.evening import BACK
from tests.simulator.setups import random_setup
from tests.soak import SOAK

GAMES = [(seed, care) for seed in range(20) for care in (1, 0.5)] if SOAK else [(5, 0.7)]


def restart(evening):
    evening.power_cut()


def undo_and_redo(evening):
    if evening.controller.session.log.can_undo:
        evening.press(BACK)
        evening.menu("redo")


@pytest.mark.parametrize("interrupt", [restart, undo_and_redo])
@pytest.mark.parametrize(("seed", "care"), GAMES)
def test_an_interruption_after_any_step_changes_nothing(seed, care, interrupt):
    setup, rounds = random_setup(seed, kind=GameKind.BOOKS), 2 if SOAK else 1
    left_alone, interrupted = Players(setup, seed, care), Players(setup, seed, care)
    for _steps in zip(left_alone.play(rounds), interrupted.play(rounds), strict=True):
        interrupt(interrupted.evening)
        assert interrupted.evening.game == left_alone.evening.game
        assert interrupted.evening.screen == left_alone.evening.screen
