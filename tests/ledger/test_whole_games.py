"""Sealed books against the simulated table, which keeps its own cash and cards. A soak plays 1,000 games."""

import json
import random
from collections import Counter

import pytest

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import SealedNote
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.worth import worth_by_round
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.rules.tables import SHARES_A_COMPANY
from table_assistant.rules.view import view
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.tracking.log import GameLog
from tests.ledger.cheats import CheatingTable, with_bankruptcies
from tests.ledger.record import Record, played_out
from tests.simulator.setups import sealed_setup
from tests.soak import SOAK

# The books pay for a phase as it begins or ends, and the table in the middle, so only these end alike.
SETTLED = (Phase.SUPPLY, Phase.ACTION, Phase.SELLING, Phase.MOVEMENT)


def kind_of(use):
    return next(iter(use.values)).split("/")[0]


def named(game):
    return {finding.player for finding in findings(game)}


def check_conserved(game, table):
    accounts, cards = books_of(game).accounts, Counter([*table.deck, *table.discards])
    for company in COMPANIES:
        held = sum(account.portfolio.known(company) for account in accounts)
        assert held + cards[Card.of(Kind.SHARE, company)] == SHARES_A_COMPANY
    fees = sum(card.amount for card in table.discards if card.kind is Kind.FEE)
    assert sum(abs(account.flows["fees"]) + sum(account.debts) for account in accounts) == fees
    for player, account in enumerate(accounts):
        assert account.flows["bonds"] == -game.bonds(player) * game.setup.bond_price


@pytest.mark.parametrize("seed", range(1000 if SOAK else 8))
def test_honest_books_follow_the_table_from_each_seats_view_and_name_nobody(seed):
    table = Table(sealed_setup(seed), seed)
    record = Record(table.setup)
    for phase in record.follow(table):
        accounts = books_of(record.game).accounts
        for player, (account, seat) in enumerate(zip(accounts, table.seats, strict=True)):
            assert books_of(view(record.game, player)).accounts[player] == account
            if phase in SETTLED:
                assert (account.holding, list(account.debts)) == (seat.holding, seat.fees)
                assert account.cash_certain
    game, accounts = record.game, books_of(record.game).accounts
    assert [account.holding for account in accounts] == [seat.holding for seat in table.seats]
    assert all(account.cash_certain and not account.portfolio.unknown for account in accounts)
    assert findings(game) == ()
    totals = [line.total for line in score(table.sheet, game.rules).scores]
    assert [worth[-1] for worth in worth_by_round(game)] == totals
    check_conserved(game, table)


@pytest.mark.parametrize("seed", range(1000 if SOAK else 16))
def test_players_with_no_phones_stay_within_their_bounds_and_are_not_named(seed):
    table = Table(with_bankruptcies(sealed_setup(seed)), seed)
    record = Record(table.setup)
    for phase in record.follow(table, lambda use: kind_of(use) == "bonds"):
        for account, seat in zip(books_of(record.game).accounts, table.seats, strict=True):
            for company in COMPANIES if phase in SETTLED else ():
                assert account.portfolio.least[company] <= seat.cards(company)
                assert seat.cards(company) <= account.portfolio.most(company)
    assert findings(record.game) == ()


@pytest.mark.parametrize("seed", range(50) if SOAK else [1, 2])
def test_a_log_replays_and_undo_restores_the_books(seed):
    table = Table(sealed_setup(seed), seed)
    record, log = Record(table.setup), GameLog(table.setup)
    # Notes outlast an undo, so the books before the starting shares were noted do not come back.
    earlier = {
        len(record.steps): books_of(record.game) for _phase in record.follow(table) if record.game.notes
    }
    are_notes = [isinstance(step[0], SealedNote) for step in record.steps]
    entries = [
        (log.note if is_note else log.do)(*step)
        for step, is_note in zip(record.steps, are_notes, strict=True)
    ]
    replayed = GameLog.replay(json.loads(json.dumps([log.opening, *entries])))
    assert replayed.game == record.game
    for steps in range(len(record.steps), 0, -1):
        assert steps not in earlier or books_of(replayed.game) == earlier[steps]
        if not are_notes[steps - 1]:
            replayed.undo()


# In game 51 the cheat bids with the kept share's money, and so overdraws the books.
@pytest.mark.parametrize("seed", range(1000) if SOAK else [*range(4), 51])
def test_a_kept_share_is_found_whether_or_not_it_was_seen_and_even_if_it_was_sold(seed):
    table = CheatingTable(with_bankruptcies(sealed_setup(seed)), seed)
    game = played_out(table).game
    accounts = books_of(game).accounts
    # A share that was lost again in a later bankruptcy, before it had paid anything, has changed nothing.
    gained = {
        cheat.player
        for cheat in table.cheats
        if accounts[cheat.player].holding != table.seats[cheat.player].holding
    }
    assert named(game) == gained


def test_leaving_dividends_unclaimed_hides_no_kept_share():
    table = CheatingTable(with_bankruptcies(sealed_setup(51)), 51)
    assert named(played_out(table, lambda use: kind_of(use) != "payout").game) == {table.cheats[0].player}


def forgetful_game(seed, always):
    """Seat 0 has no phone, and the others leave out three taps in ten."""
    chance, table = random.Random(seed), Table(with_bankruptcies(sealed_setup(seed)), seed)
    left_out = set()

    def does(use):
        is_done = kind_of(use) == "bonds" or (
            use.seat > 0 and (chance.random() < 0.7 or kind_of(use) in always)
        )
        left_out.update([] if is_done else [(use.seat, kind_of(use))])
        return is_done

    return played_out(table, does).game, table, left_out


@pytest.mark.parametrize("seed", range(300 if SOAK else 4))
def test_skipped_notes_name_no_honest_player_and_no_wrong_cash_is_called_certain(seed):
    game, table, _left_out = forgetful_game(seed, always=["sell"])
    assert named(game) == set()
    for account, seat in zip(books_of(game).accounts, table.seats, strict=True):
        assert account.cash == seat.cash or not account.cash_certain


def test_a_round_takes_two_taps_a_player_and_no_pile_needs_putting_right():
    taps = played_out(Table(Setup(seated(4), kind=GameKind.BOOKS), 1)).taps
    assert (taps["note"], taps["pile"]) == (2 * 4 * 6, 0)
