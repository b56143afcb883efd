"""A whole ledger game with four buttons and no camera."""

import os
from collections import Counter

import pytest

from table_assistant.rules.events import Moved
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.books import counted_books
from table_assistant.rules.ledger.events import ACTIONS, FEES, Laid, laid_in, piles_of
from table_assistant.rules.ledger.piles import piles_in, taken
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from tests.ledger.night import Night
from tests.ledger.recorder import Recorder
from tests.screens.evening import NEXT, UP


def lay(night, played):
    phase, piles = night.game.phase, piles_in(night.game, night.game.round)
    for seat, laid in laid_in(played, phase).items():
        if more := Counter(laid.cards) - taken(piles, Laid(seat), (*FEES, *ACTIONS)):
            night.choose(f"player:{seat}", *more.elements(), "done")
    night.choose("done")


def play_round(night, played):
    night.go_to(Phase.SUPPLY).press(NEXT)
    for number, pile in piles_of(played).items():
        night.choose(f"pile:{number}", *Counter(pile.cards).elements(), "done")
    night.choose("done")
    for bid in played.bids:
        night.press(NEXT)
        night.choose(f"player:{bid.player}", str(bid.pile), str(bid.amount))
    night.press(NEXT)
    lay(night, played)
    night.controller.session.do(
        *(Moved(made.company, made.steps) for made in played.moves)
    )  # the guide's part
    night.press(NEXT)
    if night.screen.name == "ledger_show":
        lay(night, played)
    lay(night, played)
    for company, forecast in list(played.pairs.items())[:-1]:
        night.press(NEXT)
        night.choose(company, forecast)
    night.press(NEXT)
    lay(night, played)
    night.press(NEXT)


@pytest.mark.parametrize("count", (2, 3, 4, 5) if os.environ.get("TABLE_ASSISTANT_SOAK") else (3,))
def test_the_books_end_as_the_table(count):
    table = Table(Setup(seated(count), bonds=False, ledger=True), count)
    night = Night(count, camera=False)
    for played in Recorder(table).finish().rounds:
        play_round(night, played)
    for seat in table.seats:
        if night.screen.buttons.next == "Enter the count":
            night.press(NEXT)
            for row in night.screen.rows:
                night.press(*[UP] * (seat.ordinary[row.key] - int(row.value)), NEXT)
        else:
            night.press(NEXT)
        night.press(NEXT, NEXT)  # the split cards and the cash are as the books have them
    assert night.game.phase is Phase.FINALE
    assert [a.holding for a in counted_books(night.game).accounts] == [seat.holding for seat in table.seats]
    assert (night.game.sheet, findings(night.game)) == (table.sheet, ())
