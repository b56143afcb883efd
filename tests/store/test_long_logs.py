"""Memory grows in step with a log, and no run of readings can make the tracker raise."""

import tracemalloc

from tests.ledger.evening import LedgerEvening

from table_assistant.rules.events import Moved
from table_assistant.rules.phases import Phase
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
    evening = LedgerEvening().to_selling()
    for step in range(220):
        evening.lay_in_lanes(["share/epic"] * (step % 2))
    assert not evening.account(0).cash_certain
