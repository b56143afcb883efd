"""Memory grows in step with a log, and no run of readings can make the tracker raise."""

import tracemalloc

from table_assistant.rules.events import Moved
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from tests.screens.evening import Evening


def memory_for(steps):
    session = Evening(camera=False, bonds=False).go_to(Phase.ACTION).controller.session
    tracemalloc.start()
    for step in range(steps):
        session.do(Moved("epic", 2 if step % 2 else -2))
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used


def test_five_times_the_steps_in_a_round_take_about_five_times_the_memory():
    assert memory_for(1000) < 7 * memory_for(200)


def test_a_card_that_comes_and_goes_for_ever_is_no_error():
    evening = Evening(kind=GameKind.BOOKS).go_to(Phase.SUPPLY)
    for step in range(220):
        evening.lay_piles(["share/epic"] * (step % 2))
    assert evening.game.phase is Phase.SUPPLY
