"""Neither log nor screen depends on a card in a hand, and no screen tells what the books hold."""

import pytest

from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.events import FACE_DOWN, BooksAdjusted
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from tests.screens.evening import PAIRS, PILES, Evening, in_lane


def log_of(evening):
    return list(evening.store.entries(evening.controller.session.game_id))


def played(secrets=(), adjustments=()):
    """A round in which the secret cards pass through the lanes, and beside them, unless piles are built."""
    evening, screens = Evening(kind=GameKind.BOOKS).note_starts("american", "cosmic"), []
    if adjustments:
        evening.controller.session.do(*adjustments, quietly=True)
    for act in (
        lambda: evening.go_to(Phase.BONDS),
        lambda: evening.go_to(Phase.INFORMATION),
        lambda: evening.deal(epic="$$").lay_piles(*PILES),
        lambda: evening.bid(red="1/3"),
        evening.auction,
        evening.lay,
        lambda: evening.move(leading=7),
        lambda: evening.go_to(Phase.SELLING),
        lambda: evening.reveal(**PAIRS),
        lambda: evening.move(**evening.game.spaces),
    ):
        act()
        screens.append(evening.screen)
        if secrets and evening.game.phase is not Phase.SUPPLY:
            lying, lanes = evening.cards, zip((1, 2, 8), secrets, strict=True)
            evening.lay(lying, *(in_lane(pile, [f"share/{company}"] * 4)[3:] for pile, company in lanes))
            screens.append(evening.screen)
            evening.lay(lying)
    return screens, evening


def test_other_secret_cards_change_no_screen_and_no_entry():
    (screens, evening), (others, other) = played(COMPANIES[:3]), played(["epic"] * 3)
    assert log_of(evening) == log_of(other)
    assert screens == others
    assert {"demand", "action", "movement", "round_end"} <= {screen.name for screen in screens}


def test_other_books_change_no_screen():
    windfall = [BooksAdjusted(0, "cash", 77), BooksAdjusted(1, FACE_DOWN, 3)]
    (plain, evening), (richer, changed) = played(), played(adjustments=windfall)
    assert changed.account(0).cash == evening.account(0).cash + 77
    assert plain == richer


def looking_at_a_pile(evening, secret):
    evening.go_to(Phase.SUPPLY).lay_piles(*PILES).lay_piles([*PILES[0][:2], secret], *PILES[1:])


def leaving_it_in_view(evening, secret):
    evening.win_piles().play_movement().lay_piles([secret])
    evening.go_to(Phase.INFORMATION)


@pytest.mark.parametrize("habit", [looking_at_a_pile, leaving_it_in_view])
def test_a_share_that_may_be_in_a_hand_is_logged_without_its_company(habit):
    evening = Evening(kind=GameKind.BOOKS, bonds=False)
    habit(evening, "share/stanford")
    assert "share/stanford" not in str(log_of(evening))
