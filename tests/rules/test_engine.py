import json
import random
from dataclasses import replace
from itertools import groupby

import pytest

from table_assistant.core.names import COMPANIES
from table_assistant.rules import auction
from table_assistant.rules import events as e
from table_assistant.rules.auction import Refusal
from table_assistant.rules.engine import apply, new_game
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.phases import SIX_PHASES, Phase, round_phases
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.rules.tables import BOOM_CARDS, BUST_CARDS, FEE_CARDS, SHARES_A_COMPANY, Investor, Rules
from table_assistant.tracking.log import FORMAT, GameLog
from tests.screens.evening import PAIRS, players
from tests.screens.wander import any_setup
from tests.soak import SOAK

REVEAL = [e.PairRevealed(*pair) for pair in PAIRS.items()]


def at(phase, count=3, *happened, **setup):
    return apply(new_game(Setup(players(count), **setup)), *happened, e.Jumped(phase))


@pytest.mark.parametrize(("count", "rounds", "cards"), [(2, 6, 74), (3, 7, 66), (4, 6, 76), (5, 5, 80)])
def test_the_deck_lasts_the_game(count, rounds, cards):
    setup = Setup(players(count))
    assert setup.rounds == rounds
    assert count + rounds * (setup.piles + 2 * count * setup.draws) == cards
    assert cards <= 6 * SHARES_A_COMPANY + sum(FEE_CARDS.values()) + BOOM_CARDS + BUST_CARDS == 80


def test_phases_follow_in_order_and_the_first_player_passes_on():
    game, seen = apply(new_game(Setup(players(3), first=2)), e.Advanced()), []
    while game.phase is not Phase.COUNT:
        seen.append((game.turn_order[0], game.phase))
        game = apply(game, *(REVEAL if game.phase is Phase.MOVEMENT else []), e.Advanced())
    rounds = [(first, [phase for _, phase in steps]) for first, steps in groupby(seen, lambda step: step[0])]
    assert rounds == [(first, [Phase.BONDS, *SIX_PHASES, Phase.ROUND_END]) for first in (2, 0, 1, 2, 0, 1, 2)]


def test_bonds_can_be_bought_after_the_deal():
    setup = Setup(players(3), forecasts="dice", rules=replace(Rules(), bonds_after_deal=True))
    assert round_phases(setup)[:4] == [Phase.DICE, Phase.INFORMATION, Phase.BONDS, Phase.SUPPLY]


def test_bonds_add_up_over_the_rounds():
    game = at(Phase.ROUND_END)
    assert 2 * game.setup.bond_price == 12
    for count in (3, 3, 3, 2):
        game = apply(game, e.Advanced(), e.BondsBought(1, count), e.Jumped(Phase.ROUND_END))
    assert game.interest(1) == 11
    assert apply(game, e.BondsBought(1, 1, round=2)).sheet.players[1].bonds == 9
    with pytest.raises(IllegalMove):
        apply(game, e.BondsBought(1, 4))


def test_a_forecast_counts_from_where_action_ended_even_if_that_is_corrected_later():
    game = apply(at(Phase.MOVEMENT, 3, e.Moved("cosmic", 2)), e.PairRevealed("cosmic", "+4"))
    assert (game.prices["cosmic"], game.movement(game.round)["cosmic"].splits) == (6, 1)
    assert apply(game, e.MoveWithdrawn(0)).prices["cosmic"] == 9


def test_the_public_forecast_waits_for_movement_and_for_a_game_ended_early_never_comes():
    game = apply(at(Phase.INFORMATION), e.PairRevealed("epic", "-3", public=True))
    prices = [
        apply(game, e.Jumped(phase)).prices["epic"] for phase in (Phase.SELLING, Phase.MOVEMENT, Phase.COUNT)
    ]
    assert prices == [5, 2, 5]


@pytest.mark.parametrize(("forecasts", "last"), [("fixed", "$$"), ("dice", "+1"), ("drawn", None)])
def test_the_last_pair_follows_by_elimination_where_the_six_are_known(forecasts, last):
    dice = [e.DiceRolled(("+4", "+2", "+1", "-2", "-3", "+1"))] if forecasts == "dice" else []
    game = apply(at(Phase.MOVEMENT, 3, *dice, forecasts=forecasts), *REVEAL[:5])
    assert game.forecasts(game.round).get("epic") == last


@pytest.mark.parametrize(
    "event",
    [
        e.Advanced(),
        e.PairRevealed("epic", "+4"),
        e.PairRevealed("epic", "+3"),
        e.PairRevealed("acme", "+1"),
        e.MarkerSet("epic", 11),
        e.MoveWithdrawn(0),
        e.BondsBought(3, 1),
        e.Bid(0, 1, 0),
        e.Jumped(Phase.DICE),
        e.RulesChanged(replace(Rules(), split_bonus=1)),
    ],
)
def test_illegal_events_are_refused(event):
    with pytest.raises(IllegalMove):
        apply(at(Phase.MOVEMENT), REVEAL[0], event)


def test_a_bid_must_beat_the_standing_one():
    game = apply(at(Phase.DEMAND), e.Bid(0, 1, 0), e.Bid(1, 2, 25))
    for bid in (e.Bid(2, 1, 0), e.Bid(2, 2, 25)):
        assert auction.refusal(game, game.round.bids, bid) is Refusal.TOO_LOW
    assert auction.refusal(game, game.round.bids, e.Bid(0, 3, 0)) is Refusal.NO_MEEPLE
    assert auction.refusal(game, game.round.bids, e.Bid(2, 1, 6), cash=5) is Refusal.TOO_DEAR


def test_a_player_outbid_twice_bids_again():
    bids = [e.Bid(0, 1, 0), e.Bid(1, 1, 1), e.Bid(0, 2, 0), e.Bid(2, 2, 3)]
    game = apply(at(Phase.DEMAND), *bids)
    assert auction.still_to_bid(game) == [0]
    assert auction.still_to_bid(apply(game, e.Bid(0, 3, 0))) == []


def test_two_players_place_two_meeples_and_must_afford_both():
    game = apply(at(Phase.DEMAND, 2), e.Bid(0, 1, 20))
    assert (game.starting_cash(0), game.setup.piles, auction.still_to_bid(game)) == (30, 4, [1, 0])
    assert auction.refusal(game, game.round.bids, e.Bid(0, 1, 25)) is Refusal.OWN_BID
    assert auction.refusal(game, game.round.bids, e.Bid(0, 2, 15), cash=30) is Refusal.TOO_DEAR
    assert auction.refusal(game, game.round.bids, e.Bid(0, 2, 10), cash=30) is None


def test_investors_change_bids():
    rules = replace(Rules(), investors=(*Rules().investors, Investor("Wall", 14, 14, "blocks_bid")))
    kept = [e.InvestorKept(0, "Wall", 10), e.InvestorKept(1, "Discount Donald")]
    game = apply(at(Phase.DEMAND, 3, *kept, investors="auction", rules=rules), e.Bid(0, 1, 3))
    assert (max(auction.investor_bids(game, "Wall")), game.starting_cash(0)) == (10, 4)
    assert auction.refusal(game, game.round.bids, e.Bid(1, 1, 6)) is Refusal.BLOCKED
    assert [auction.cost(game, e.Bid(1, 1, amount)) for amount in (0, 1, 10)] == [0, 0, 6]


def test_two_players_add_the_cash_of_two_investors():
    kept = [e.InvestorKept(0, "Billionaire Bill"), e.InvestorKept(0, "Golden Graham")]
    assert at(Phase.SUPPLY, 2, *kept, investors="dealt").starting_cash(0) == 41


def test_an_investor_whose_cash_is_unknown_cannot_be_played():
    with pytest.raises(IllegalMove):
        at(Phase.SUPPLY, 3, e.InvestorKept(0, "Bid blocker"), investors="dealt")


def any_event(game, chance):
    company, seat = chance.choice(COMPANIES), chance.choice(game.setup.seats)
    value = chance.choice([*game.rules.fixed_forecasts, "+3", "$"])
    return chance.choice(
        [
            *[e.Advanced()] * 6,
            *[e.PairRevealed(company, value, public=not game.forecasts_applied)] * 8,
            e.InvestorKept(seat, chance.choice(game.rules.investors).name, chance.choice((0, 3))),
            e.BondsBought(seat, chance.randint(0, 4)),
            e.DiceRolled(tuple(chance.sample(game.rules.fixed_forecasts, 6))),
            e.Bid(seat, chance.randint(1, 5), chance.choice(game.rules.bids)),
            e.Moved(company, chance.choice((2, -2, 1))),
            e.MarkerSet(company, chance.randint(1, 10), "a note"),
            e.MoveWithdrawn(0),
            e.ScoreAdjusted(seat, chance.randint(-3, 3), "메모"),
            e.Counted(seat, replace(game.holdings[seat], cash=3, shares={company: 2})),
        ]
    )


@pytest.mark.parametrize("seed", range(25 if SOAK else 10))
def test_random_whole_games_undo_redo_and_replay(seed):
    chance = random.Random(seed)
    game_log = GameLog(any_setup(chance))
    log = [game_log.opening]
    while game_log.game.phase is not Phase.FINALE:
        before = game_log.game
        try:
            log.append(game_log.do(any_event(before, chance)))
        except IllegalMove:
            assert game_log.game is before
            continue
        after = game_log.game
        assert all(1 <= after.spaces[c] <= len(after.setup.tracks[c].prices) for c in COMPANIES)
        if chance.random() < 0.2:
            log.append(game_log.undo())
            assert game_log.game == before
            log.append(game_log.redo())
            assert game_log.game == after
    assert game_log.game.round_number == (
        1 if game_log.game.setup.kind is GameKind.SCORE_ONLY else game_log.game.setup.rounds
    )
    assert list(GameLog.replay(json.loads(json.dumps(log))).steps()) == list(game_log.steps())


@pytest.mark.parametrize(
    "damage", [{"do": [{"kind": "Unknown"}]}, {"do": [{"kind": "Stepped", "step": "x"}]}, {"undo": True}, {}]
)
def test_a_damaged_log_is_refused(damage):
    with pytest.raises(ValueError):
        GameLog.replay([GameLog(Setup(players(2))).opening, damage])


def test_a_later_format_is_refused_by_name():
    with pytest.raises(ValueError, match=f"format {FORMAT + 1}"):
        GameLog.replay([{"format": FORMAT + 1}])
