from collections import Counter
from dataclasses import replace

import pytest

from table_assistant.core.cards import Card, Kind
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import Rules
from table_assistant.simulator.game import decks
from table_assistant.simulator.game.happenings import PaidOut, PileWon
from table_assistant.simulator.game.seat import Seat
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from tests.simulator.setups import random_setup


def every_card(table):
    cards = Counter(table.deck + table.commodity_deck + table.discards)
    cards.update(card.name for pile in table.piles for card in pile)
    for seat in table.seats:
        cards.update(seat.actions + ["tax"] * seat.tax_cards)
        cards.update(Card.of(Kind.SHARE, company) for company in (seat.ordinary + seat.split).elements())
        cards.update(Card.of(Kind.COMMODITY, kind) for kind in seat.commodities.elements())
    return cards


@pytest.mark.parametrize("cheat", [False, True])
def test_no_card_is_lost_and_nobody_is_overdrawn(cheat):
    boxed = Counter(decks.market_deck() + decks.commodity_deck())
    for seed in range(25):
        table = Table(random_setup(seed), seed, cheat=cheat)
        for _ in table.play():
            assert every_card(table) == boxed
            assert min(seat.cash for seat in table.seats) >= 0
        assert len(table.cheats) == cheat


@pytest.mark.parametrize(("players", "used"), [(2, 74), (3, 66), (4, 76), (5, 80)])
def test_a_game_takes_as_many_cards_as_the_rules_say(players, used):
    table = Table(Setup(seated(players)), 1)
    list(table.play())
    assert len(table.deck) == 80 - used


def test_a_seed_fixes_the_game():
    games = [list(Table(random_setup(3), seed).play()) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_the_cheat_discards_nothing_of_a_company_won_face_up():
    table = Table(Setup(seated(4)), 5, cheat=True)
    face_up = Counter()
    for happening in table.play():
        if isinstance(happening, PileWon):
            face_up.update((happening.bid.player, card.visible) for card in happening.cards)
        if table.cheats:
            break
    (cheat,) = table.cheats
    assert isinstance(happening, PaidOut)
    assert (happening.company, happening.payout) == (cheat.company, BANKRUPTCY)
    assert [shown.ordinary + shown.split for shown in happening.shown if shown.player == cheat.player] == [0]
    assert face_up[cheat.player, Card.of(Kind.SHARE, cheat.company)] > 0
    assert table.seats[cheat.player].cards(cheat.company) > 0


def test_a_game_may_outlast_its_deck():
    table = Table(Setup(seated(5), commodities=True, rules=replace(Rules(), rounds=(7, 7, 7, 7))), 1)
    list(table.play())
    assert (table.deck, table.game.round_number) == ([], 7)


@pytest.mark.parametrize(
    ("order", "cash", "fees"), [("oldest", 2, [3, 1]), ("smallest", 1, [3]), ("partly", 0, [1, 1])]
)
def test_fees_wait_for_cash(order, cash, fees):
    seat = Seat("Red", order, fees=[3, 1])
    seat.receive(2)
    assert (seat.cash, seat.fees) == (cash, fees)
