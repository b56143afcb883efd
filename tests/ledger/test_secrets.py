"""No screen before the end depends on a card that has not been shown, or tells what the books hold."""

from collections import Counter
from dataclasses import replace

from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import BooksAdjusted
from table_assistant.rules.ledger.piles import calls_in
from table_assistant.rules.phases import Phase
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from tests.ledger.evening import seen_row
from tests.ledger.recorder import Recorder
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import random_setup

SEED = 7


def never_shown(table):
    """By seat, the cards that a player holds at the end and that nobody has seen."""
    recorder = Recorder(table)
    list(recorder.phases())
    pairs = zip(recorder.table.seats, books_of(recorder.game).accounts, strict=True)
    return [list((seat.ordinary - Counter(account.portfolio.ordinary)).elements()) for seat, account in pairs]


def asks_for_shares(game):
    calls = calls_in(game, game.round, game.phase)
    earns = game.able("declares_dividend") or game.able("earns_variety")
    return game.phase in (Phase.SUPPLY, Phase.SELLING) or calls or (game.phase is Phase.ROUND_END and earns)


def screens_before_the_end(secrets=(), adjustments=()):
    """The secret cards come into the camera's view at every moment at which no share is asked for."""
    setup = random_setup(SEED, ledger=True)
    rig = PerfectReader(setup, GameStore(None))
    demo, controller, screens = Demo(Table(setup, SEED), rig, SEED), rig.controller, []
    while not (controller.game and controller.game.phase is Phase.COUNT):
        game, reading = controller.game, controller.session.sight.reading
        if game and adjustments:
            controller.session.do(*adjustments, quietly=True)
            adjustments = ()
        screens.append(controller.screen)
        if game and secrets and not asks_for_shares(game):
            hands = [seen_row(seat, [f"share/{c}" for c in cards]) for seat, cards in enumerate(secrets, 1)]
            controller.see(
                replace(reading, cards=(*(reading.cards or ()), *(card for hand in hands for card in hand)))
            )
            screens.append(controller.screen)
            controller.see(reading)
        demo.step(hurried=True)
    return screens, controller.game


def test_other_secret_cards_change_no_screen_and_no_entry():
    secrets = never_shown(Table(random_setup(SEED, ledger=True), SEED))
    others = [[COMPANIES[COMPANIES.index(company) - 1] for company in cards] for cards in secrets]
    assert secrets != others
    screens, game = screens_before_the_end(secrets)
    assert (screens, game) == screens_before_the_end(others)
    assert {"ledger_fees", "ledger_sales", "ledger_show"} <= {screen.name for screen in screens}


def test_other_books_change_no_screen():
    windfall = [BooksAdjusted(0, "cash", 77), BooksAdjusted(1, "back/market", 3)]
    (plain, game), (richer, changed) = screens_before_the_end(), screens_before_the_end(adjustments=windfall)
    assert books_of(changed).accounts[0].cash > books_of(game).accounts[0].cash
    assert plain == richer
