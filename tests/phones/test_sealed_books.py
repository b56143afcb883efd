"""Sealed books against the simulated table. A soak run plays 1,000 games of each kind."""

import random
from dataclasses import replace

import pytest

from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from tests.ledger.cheats import CheatingTable, with_bankruptcies
from tests.phones.sealed_games import SealedGame, sealed_setup, use_directly
from tests.simulator.perfect_reader import PerfectReader
from tests.soak import SOAK

GAMES = range(1000 if SOAK else 6)


def kind_of(use):
    return next(iter(use.values)).split("/")[0]


def named(game):
    return {finding.player for finding in findings(game)}


@pytest.mark.parametrize("seed", GAMES)
def test_the_books_equal_the_table_before_the_count_and_name_nobody(seed):
    table = Table(sealed_setup(seed), seed)
    game = SealedGame(table).play()
    accounts = books_of(game).accounts
    assert [account.holding for account in accounts] == [seat.holding for seat in table.seats]
    assert all(account.cash_certain and not account.portfolio.unknown for account in accounts)
    assert named(game) == set()


# In game 51 the cheat bids with the kept share's money, and so overdraws the books.
@pytest.mark.parametrize("seed", sorted({*GAMES, 51}))
def test_a_kept_share_is_found_whether_or_not_it_was_seen_and_even_if_it_was_sold(seed):
    table = CheatingTable(with_bankruptcies(sealed_setup(seed)), seed)
    game = SealedGame(table).play()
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
    assert named(SealedGame(table, lambda use: kind_of(use) != "call").play()) == {table.cheats[0].player}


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

    return SealedGame(table, does).play(), left_out


@pytest.mark.parametrize("seed", range(300 if SOAK else 4))
def test_skipped_notes_and_players_without_phones_name_no_honest_player(seed):
    assert named(forgetful_game(seed, always=["sell"])[0]) == set()


@pytest.mark.parametrize("seed", range(300) if SOAK else [0, 42])
def test_a_sale_that_was_left_out_raises_at_most_a_question_about_that_players_cash(seed):
    # After that company's bankruptcy it looks just like a kept share that was sold.
    game, left_out = forgetful_game(seed, always=[])
    assert all(one.kind == "cash" and (one.player, "sell") in left_out for one in findings(game))


def test_a_round_takes_two_taps_a_player_and_no_pile_needs_putting_right():
    played = SealedGame(Table(Setup(seated(4), kind=GameKind.BOOKS), 1))
    played.play()
    assert (played.taps["note"], played.taps["pile"]) == (2 * 4 * 6, 0)


def evening(table, seed):
    reader = PerfectReader(table.setup, GameStore(None))
    return Demo(table, reader, seed, use_directly(reader.controller)).play()


@pytest.mark.parametrize("seed", range(40 if SOAK else 1))
def test_a_careless_table_under_the_camera_ends_with_its_own_books(seed):
    # The demo itself raises where the books or the score differ from the table.
    setup = replace(Setup(seated(2 + seed % 4)), kind=GameKind.BOOKS)
    assert evening(Table(setup, seed), seed)["audit"] == []


@pytest.mark.parametrize("seed", range(40 if SOAK else 1))
def test_the_demos_face_down_cheat_is_found(seed):
    setup = Setup(seated(2 + seed % 4), kind=GameKind.BOOKS)
    result = evening(Table(setup, seed, cheat=True, face_down=True), seed)
    assert {finding["player"] for finding in result["audit"]} == set(result["cheats"]) != set()
