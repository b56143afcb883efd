"""The books outlast interruptions and random presses."""

import random

import pytest

from table_assistant.core.inputs import Press, Tap
from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.audit import findings_json
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import PILE_CARDS, UNREAD
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from table_assistant.screens.controller import Controller
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from table_assistant.tracking.log import GameLog
from tests.screens.evening import BACK, DOWN, MENU, NEXT, UP, Evening
from tests.screens.tour import BOOKED_INVESTORS, FULL_PILES, PRICED
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import sealed_setup
from tests.soak import SOAK


def choose(controller, key):
    controller.press(Tap([row.key for row in controller.screen.rows].index(key)))


def restart(rig):
    session = rig.controller.session
    rig.controller = Controller(
        session.archive, rules=session.given_rules, taught=session.camera.taught, language="en"
    )
    rig.controller.see(session.camera.reading)
    choose(rig.controller, "resume")


def undo_and_redo(rig):
    if rig.controller.session.log.can_undo:
        rig.press(Press.BACK)
        rig.press(Press.MENU)
        choose(rig.controller, "redo")


@pytest.mark.parametrize("interrupt", [restart, undo_and_redo])
@pytest.mark.parametrize("seed", range(20) if SOAK else [5])
def test_an_interruption_after_any_step_changes_nothing(seed, interrupt):
    setup, rounds, checked = sealed_setup(seed), 2 if SOAK else 1, set()
    steady, shaken = rigs = [PerfectReader(setup, GameStore(None)) for _rig in range(2)]
    demos = [Demo(Table(setup, seed), rig, seed) for rig in rigs]
    while not (game := steady.controller.game) or game.round_number <= rounds:
        for demo in demos:
            demo.step(hurried=True)
        # A list that is open, or being filled in, is the page's own and is not stored.
        if game and game.phase is not Phase.INVESTORS and not steady.controller.session.stack.opened:
            interrupt(shaken)
            assert shaken.controller.game == steady.controller.game
            assert shaken.controller.screen == steady.controller.screen
            checked.add(game.phase)
    assert checked >= {Phase.SETUP, Phase.DEMAND, Phase.ACTION, Phase.MOVEMENT}


def touch_a_phone(evening, chance):
    seat = chance.choice(evening.game.setup.seats)
    controls = [one for panel in evening.page(seat).panels for one in panel.controls if one.key]
    if controls := [one for one in controls if one.key != "name"]:
        control = chance.choice(controls)
        values = [option.value for option in control.options] or range(control.most + 1)
        evening.on_phone(seat, control.key, chance.choice(values))


@pytest.mark.parametrize("seed", range(60 if SOAK else 1))
def test_any_cards_taps_and_presses_leave_books_that_can_be_audited(seed):
    chance = random.Random(seed)
    evening = Evening(5, kind=GameKind.BOOKS, commodities=True, investors="dealt", rules=PRICED)
    evening.choose(*BOOKED_INVESTORS)
    evening.note_starts(*COMPANIES[:4]).go_to(Phase.SUPPLY).lay_piles(*FULL_PILES)
    names = [name for name in PILE_CARDS if name != UNREAD] + [None]
    for _ in range(300 if SOAK else 120):
        if evening.game is None:
            return
        game, what = evening.game, chance.random()
        if what < 0.1:
            evening.lay_piles(*(chance.choices(names, k=count) for count in (3, 0, 1, 2)))
        elif what < 0.4:
            touch_a_phone(evening, chance)
        elif what < 0.6 and game.phase is Phase.MOVEMENT and not evening.controller.session.stack.opened:
            evening.markers = game.spaces
            evening.reveal(**dict(zip(game.spaces, chance.sample(PRICED.fixed_forecasts, 6), strict=True)))
            evening.move(**evening.game.spaces)
            evening.clear()
        elif what < 0.6 and game.phase in (Phase.SUPPLY, Phase.DEMAND):
            evening.bid(red="1/0", yellow="2/1", green="3/0", blue="4/0", orange="5/0")
            evening.bid()
        else:
            evening.press(chance.choices((NEXT, DOWN, UP, BACK, MENU), (12, 5, 1, 2, 0.3))[0])
        assert evening.screen.buttons.next or evening.screen.buttons.back
    for account in books_of(evening.game).accounts:
        portfolio = account.portfolio
        assert (
            min([0, *portfolio.ordinary.values(), *portfolio.split.values(), *portfolio.least.values()]) == 0
        )
    session = evening.controller.session
    unconfirmed = session.draft.entries if session.draft else []
    replayed = GameLog.replay([*evening.store.entries(session.game_id), *unconfirmed]).game
    assert (books_of(replayed), findings_json(replayed)) == (
        books_of(evening.game),
        findings_json(evening.game),
    )
