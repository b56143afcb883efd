"""A whole ledger game with four buttons and no camera."""

from collections import Counter

import pytest

from table_assistant.rules.events import Moved
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.books import counted_books
from table_assistant.rules.ledger.events import ACTIONS, FEES, Laid, laid_in, piles_of
from table_assistant.rules.ledger.piles import piles_in, taken
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.simulator.evening.counting import sheet_of
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from tests.ledger.evening import LedgerEvening
from tests.ledger.recorder import Recorder
from tests.screens.evening import NEXT
from tests.soak import SOAK


def lay(evening, played):
    phase, piles = evening.game.phase, piles_in(evening.game, evening.game.round)
    for seat, laid in laid_in(played, phase).items():
        if more := Counter(laid.cards) - taken(piles, Laid(seat), (*FEES, *ACTIONS)):
            evening.choose(f"player:{seat}", *more.elements(), "done")
    evening.choose("done")


def play_round(evening, played):
    evening.go_to(Phase.SUPPLY).press(NEXT)
    for number, pile in piles_of(played).items():
        evening.choose(f"pile:{number}", *Counter(pile.cards).elements(), "done")
    evening.choose("done")
    for bid in played.bids:
        evening.press(NEXT)
        evening.choose(f"player:{bid.player}", str(bid.pile), str(bid.amount))
    evening.press(NEXT)
    lay(evening, played)
    evening.say(*(Moved(made.company, made.steps) for made in played.moves))  # the guide's part
    evening.press(NEXT)
    if evening.screen.name == "ledger_show":
        lay(evening, played)
    lay(evening, played)
    for company, forecast in list(played.pairs.items())[:-1]:
        evening.press(NEXT)
        evening.choose(company, forecast)
    evening.press(NEXT)
    lay(evening, played)
    evening.press(NEXT)


@pytest.mark.parametrize("count", (2, 3, 4, 5) if SOAK else (3,))
def test_the_books_end_as_the_table(count):
    table = Table(Setup(seated(count), bonds=False, ledger=True), count)
    evening = LedgerEvening(count, camera=False)
    for played in Recorder(table).finish().rounds:
        play_round(evening, played)
    evening.press(NEXT)
    evening.fill_sheet(sheet_of(table))
    evening.press(NEXT)
    assert evening.game.phase is Phase.FINALE
    assert [a.holding for a in counted_books(evening.game).accounts] == [seat.holding for seat in table.seats]
    assert (evening.game.sheet, findings(evening.game)) == (table.sheet, ())
