"""Neither log nor screen depends on a card that was not shown, and no screen tells what the books hold."""

import pytest

from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import BooksAdjusted
from table_assistant.rules.ledger.piles import calls_in
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from tests.ledger.evening import FACE_DOWN, PILES, LedgerEvening, seen_card
from tests.ledger.players import Players
from tests.screens.evening import NEXT
from tests.simulator.setups import random_setup
from tests.soak import SOAK

SEEDS, ROUNDS = (range(20), 99) if SOAK else ([3], 1)


def asks_for_shares(game):
    calls = calls_in(game, game.round, game.phase)
    earns = game.able("declares_dividend") or game.able("earns_variety")
    return game.phase in (Phase.SUPPLY, Phase.SELLING) or calls or (game.phase is Phase.ROUND_END and earns)


def log_of(evening):
    return list(evening.store.entries(evening.controller.session.game_id))


def played(seed, secrets=(), adjustments=()):
    """The secret cards pass through the lanes, and beside them, whenever no share is asked for."""
    players, screens = Players(random_setup(seed, kind=GameKind.BOOKS), seed), []
    evening = players.evening
    if adjustments:
        evening.controller.session.do(*adjustments, quietly=True)
    for _step in players.play(ROUNDS):
        screens.append(evening.screen)
        if secrets and not asks_for_shares(evening.game) and evening.game.phase is not Phase.COUNT:
            lying = evening.cards
            evening.lay(
                lying, [seen_card(pile, 3, f"share/{c}") for pile, c in zip((1, 2, 8), secrets, strict=True)]
            )
            screens.append(evening.screen)
            evening.lay(lying)
    return screens, evening


@pytest.mark.parametrize("seed", SEEDS)
def test_other_secret_cards_change_no_screen_and_no_entry(seed):
    (screens, evening), (others, other) = played(seed, COMPANIES[:3]), played(seed, ["epic"] * 3)
    assert log_of(evening) == log_of(other)
    assert screens == others
    assert {"ledger_fees", "ledger_sales", "ledger_show"} <= {screen.name for screen in screens}


@pytest.mark.parametrize("seed", SEEDS)
def test_other_books_change_no_screen(seed):
    windfall = [BooksAdjusted(0, "cash", 77), BooksAdjusted(1, FACE_DOWN, 3)]
    (plain, evening), (richer, changed) = played(seed), played(seed, adjustments=windfall)
    assert books_of(changed.game).accounts[0].cash > books_of(evening.game).accounts[0].cash
    assert plain == richer


def looking_at_a_pile(evening, secret):
    evening.go_to(Phase.SUPPLY).lay_in_lanes(*PILES)
    evening.lay_in_lanes([*PILES[0][:2], secret], *PILES[1:])


def leaving_it_in_view(evening, secret):
    evening.to_selling().through_markers().lay_in_lanes([secret])
    evening.press(NEXT)
    evening.menu("jump", "selling")


@pytest.mark.parametrize("habit", [looking_at_a_pile, leaving_it_in_view])
def test_a_share_that_nobody_asked_for_is_logged_without_its_company(habit):
    evening = LedgerEvening()
    habit(evening, "share/stanford")
    assert "share/stanford" not in str(log_of(evening))
