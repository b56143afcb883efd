"""What each reader may know of a game with sealed notes."""

from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.rules.engine import apply, new_game
from table_assistant.rules.events import Bid, BidsStand, Jumped
from table_assistant.rules.ledger.events import FACE_DOWN
from table_assistant.rules.ledger.notes import CardNoted, SaleNoted, StartNoted
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.rules.view import view
from tests.screens.evening import players

EPIC = Card("share/epic")
NOTES = (StartNoted(0, "cosmic"), CardNoted(0, 1, 0, EPIC, 2), SaleNoted(0, 1, {EPIC: 1}))
OPEN = (StartNoted(0, ""), CardNoted(0, 1, 0, FACE_DOWN, 2))


def bid_for():
    bids = BidsStand(tuple(Bid(seat, seat + 1, 0) for seat in range(3)))
    return apply(new_game(Setup(players(3), kind=GameKind.BOOKS)), Jumped(Phase.DEMAND), bids, *NOTES)


def test_the_table_and_other_seats_learn_only_that_a_card_was_laid():
    game = bid_for()
    assert [view(game, seat).notes for seat in (0, 1, 2, None)] == [NOTES, OPEN, OPEN, OPEN]


def test_a_pile_is_named_to_its_winner_once_the_auction_is_over():
    game = apply(bid_for(), Jumped(Phase.ACTION))
    assert [view(game, seat).notes for seat in (1, 2, None)] == [(OPEN[0], NOTES[1]), OPEN, OPEN]


def test_nothing_is_secret_after_the_game():
    assert view(replace(bid_for(), phase=Phase.FINALE), None).notes == NOTES


def test_equal_games_are_one_key():
    assert len({bid_for(), bid_for(), apply(bid_for(), Jumped(Phase.ACTION))}) == 2
