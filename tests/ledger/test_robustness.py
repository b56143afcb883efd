import json
import random
from pathlib import Path

import pytest

from table_assistant.rules.events import BookEntry, Event
from table_assistant.rules.ledger import events as ledger_events
from table_assistant.rules.ledger.audit import findings_json
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import PILE_CARDS
from table_assistant.rules.phases import Phase
from table_assistant.tracking.log import GameLog
from tests.ledger.evening import LedgerEvening
from tests.ledger.tour import INVESTORS, PILES, RULES
from tests.screens.evening import BACK, DOWN, MENU, NEXT, UP
from tests.soak import SOAK

SAMPLE = Path(__file__).parents[1] / "samples" / "ledger-1.json"


@pytest.mark.parametrize("seed", range(60 if SOAK else 1))
def test_any_cards_and_presses_leave_books_that_can_be_audited(seed):
    chance = random.Random(seed)
    evening = LedgerEvening(5, commodities=True, investors="dealt", kept=INVESTORS, rules=RULES).to_fees(
        PILES
    )
    names = [name for name in PILE_CARDS if name != ledger_events.UNREAD] + [None]
    for _ in range(300 if SOAK else 120):
        if evening.game is None:
            return
        game, what = evening.game, chance.random()
        if what < 0.3:
            rows = (
                [(chance.choice(names), chance.choice((0, 45, 90))) for _ in range(n)] for n in (3, 0, 1, 2)
            )
            evening.lay_in_lanes(*rows)
        elif what < 0.4 and game.phase is Phase.MOVEMENT and not evening.controller.session.stack.opened:
            evening.markers = game.spaces
            evening.reveal(**dict(zip(game.spaces, chance.sample(RULES.fixed_forecasts, 6), strict=True)))
            evening.move(**evening.game.spaces)
            evening.clear()
        elif what < 0.4 and game.phase in (Phase.SUPPLY, Phase.DEMAND):
            evening.bid(red="1/0", yellow="2/1", green="3/0", blue="4/0", orange="5/0")
        else:
            evening.press(chance.choices((NEXT, DOWN, UP, BACK, MENU), (12, 5, 1, 2, 0.3))[0])
        assert evening.screen.buttons.next or evening.screen.buttons.back
    for account in books_of(evening.game).accounts:
        portfolio = account.portfolio
        assert (
            min(0, *portfolio.ordinary.values(), *portfolio.split.values(), *portfolio.least.values(), 0) == 0
        )
    replayed = GameLog.replay(evening.store.entries(evening.controller.session.game_id)).game
    assert findings_json(replayed) == findings_json(evening.game)


def test_a_stored_game_with_every_kind_of_entry_still_opens():
    game = GameLog.replay(json.loads(SAMPLE.read_text())).game
    kinds = {kind for kind in Event.kinds.values() if issubclass(kind, BookEntry)} - {BookEntry}
    assert {type(entry) for _phase, entry in game.round.entries} == kinds
    assert books_of(game).accounts[0].cash == 19
    assert findings_json(game)[0]["kind"] == "kept"
