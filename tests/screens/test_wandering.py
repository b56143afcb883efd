import random

import pytest

from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from table_assistant.tracking.log import GameLog
from tests.screens.evening import BACK, MENU, NEXT, UP, Evening
from tests.screens.wander import any_setup, wander
from tests.soak import SOAK

STEPS = 500
RUNS = 200 if SOAK else 2


def find_the_way_to_a_winner(evening):
    """From any screen, with the four buttons and whatever lies on the table."""
    for _ in range(100):
        if not evening.controller.session.stack.opened:
            break
        evening.press(MENU if evening.screen.name == "menu" else BACK)
    assert not evening.controller.session.stack.opened
    if evening.game is None:
        evening.choose("new", "3", "start")
    while evening.game is None:  # it asks for figures from the box
        evening.press(NEXT)
    if evening.game.setup.kind is GameKind.SCORE_ONLY and evening.game.phase is Phase.INVESTORS:
        evening.choose("done")
    if evening.game.phase not in (Phase.PRICES, Phase.COUNT, Phase.FINALE):
        evening.to_count()
    for _ in range(600):
        screen = evening.screen
        if screen.name in ("winner", "afterwards"):
            return
        if screen.name == "box_tables":
            evening.press(UP, NEXT)
        else:
            evening.press(NEXT)
    raise AssertionError(evening.screen)


@pytest.mark.parametrize("seed", range(RUNS))
def test_random_presses_and_readings_always_leave_a_way_on(seed):
    chance = random.Random(seed)
    setup = any_setup(chance)
    evening = Evening(begin=False, camera=seed % 4 > 0, side=setup.side)
    evening.controller.begin(setup)
    evening.look()
    for _ in range(STEPS):
        wander(evening, chance)
        screen = evening.screen
        assert screen.title
        assert screen.buttons.menu
        assert screen.buttons.next or screen.buttons.back
    if evening.game:
        assert GameLog.replay(evening.store.entries(evening.controller.session.game_id)).game == evening.game
    find_the_way_to_a_winner(evening)
