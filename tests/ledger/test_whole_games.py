"""Seeded games on the simulated table, which keeps its own cash and cards."""

import json
from collections import Counter

import pytest

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.audit import bounds, findings
from table_assistant.rules.ledger.books import books_of, counted_books
from table_assistant.rules.ledger.worth import worth_by_round
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.rules.setup import GameKind
from table_assistant.rules.tables import SHARES_A_COMPANY
from table_assistant.simulator.game.table import Table
from table_assistant.tracking.log import GameLog
from tests.ledger.cheats import CheatingTable, provable, with_bankruptcies
from tests.ledger.recorder import Recorder
from tests.simulator.setups import random_setup
from tests.soak import SOAK

BY_THE_DEAL = (13, 62)  # cheats that only the starting shares prove


@pytest.mark.parametrize("seed", range(1000 if SOAK else 36))
def test_honest_books_follow_the_table_and_find_nothing(seed):
    table = Table(random_setup(seed, kind=GameKind.BOOKS), seed)
    recorder = Recorder(table)
    for phase in recorder.phases():
        if phase not in (Phase.ACTION, Phase.SELLING, Phase.MOVEMENT, Phase.SUPPLY):
            continue
        books = books_of(recorder.game)
        for player, (account, seat) in enumerate(zip(books.accounts, table.seats, strict=True)):
            assert (account.cash, list(account.debts), account.bonds) == (seat.cash, seat.fees, seat.bonds)
            assert account.cash_certain
            assert account.portfolio.split == seat.split
            for company in COMPANIES:
                least, most = bounds(books, player, company)
                assert least <= seat.cards(company) <= most
    game = recorder.count()
    accounts = counted_books(game).accounts
    assert [account.holding for account in accounts] == [seat.holding for seat in table.seats]
    assert not any(account.portfolio.hidden for account in accounts)
    assert findings(game) == ()
    totals = [line.total for line in score(table.sheet, game.rules).scores]
    assert [worth[-1] for worth in worth_by_round(game)] == totals


@pytest.mark.parametrize("seed", range(200 if SOAK else 8))
def test_cards_and_money_are_conserved(seed):
    table = Table(random_setup(seed, kind=GameKind.BOOKS), seed)
    game = Recorder(table).finish()
    accounts, cards = counted_books(game).accounts, Counter([*table.deck, *table.discards])
    for company in COMPANIES:
        held = sum(account.portfolio.known(company) for account in accounts)
        assert held + cards[Card.of(Kind.SHARE, company)] == SHARES_A_COMPANY
    fees = sum(card.amount for card in table.discards if card.kind is Kind.FEE)
    assert sum(abs(account.flows["fees"]) + sum(account.debts) for account in accounts) == fees
    for player, account in enumerate(accounts):
        assert account.flows["bonds"] == -game.bonds(player) * game.setup.bond_price
        assert account.cash == table.seats[player].cash


@pytest.mark.parametrize("seed", range(50 if SOAK else 3))
def test_a_log_replays_and_undo_restores_the_books(seed):
    recorder = Recorder(Table(random_setup(seed, kind=GameKind.BOOKS), seed))
    earlier = {len(recorder.log): books_of(recorder.game) for _phase in recorder.phases()}
    game_log = GameLog.replay(json.loads(json.dumps(recorder.log)))
    assert game_log.game == recorder.game
    for steps in range(len(recorder.log), 1, -1):
        assert steps not in earlier or books_of(game_log.game) == earlier[steps]
        game_log.undo()


@pytest.mark.parametrize("seed", range(1000) if SOAK else (*range(12), *BY_THE_DEAL))
def test_a_cheat_is_found_exactly_when_open_information_proves_it(seed):
    table = CheatingTable(with_bankruptcies(random_setup(seed, kind=GameKind.BOOKS)), seed)
    recorder = Recorder(table)
    accused = {finding.player for finding in findings(recorder.finish())}
    assert accused == {
        cheat.player for cheat in table.cheats if provable(recorder.history, table, cheat.player)
    }
