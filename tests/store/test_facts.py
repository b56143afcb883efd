"""What is written as fact stays, whatever a later tracker makes of the observations.

`played-3` and `played-4` hold games that were played with logs of those formats, and some migrated to them.
Never remake them.
"""

import json

import pytest

from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.rules.tables import Rules
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from table_assistant.tracking import costs, log
from table_assistant.tracking.log import GameLog
from tests.screens.evening import Evening
from tests.simulator.perfect_reader import PerfectReader
from tests.store.described import as_expected, described, samples, store_of, unsighted

RETIRED = ("open ledger", "secret ledger with modules", "ledger, left in Action", "prompts only")
FORMAT_3 = samples("played-3")
PLAYED = {name: sample for name, sample in FORMAT_3.items() if name not in RETIRED} | samples("played-4")
GUIDE = PLAYED["guide, corrected after the result"]["entries"]


@pytest.fixture
def other_costs(monkeypatch):
    """Each cost takes the value of another."""
    names = [name for name, cost in vars(costs).items() if isinstance(cost, float) and 1 <= cost <= 4]
    for name, cost in zip(names, [getattr(costs, name) for name in reversed(names)], strict=True):
        monkeypatch.setattr(costs, name, cost)


@pytest.fixture
def explained(monkeypatch):
    """The observations and statements that the tracker is given."""
    given, explain = [], log.explain

    def noting(before, trail):
        given.extend(event for event in trail if not isinstance(event, log.SealedNote))
        return explain(before, trail)

    monkeypatch.setattr(log, "explain", noting)
    return given


@pytest.mark.parametrize("name", [name for name in PLAYED if PLAYED[name]["result"]])
def test_a_finished_game_opens_as_it_was_left_with_no_explaining(name, explained):
    store = store_of(PLAYED[name])
    assert described(store, 1, with_doubts=True) == PLAYED[name]["expected"]
    assert (store.entries(1), store.games()[0].result) == (PLAYED[name]["entries"], PLAYED[name]["result"])
    assert explained == []


@pytest.mark.parametrize("name", [name for name in PLAYED if not PLAYED[name]["result"]])
def test_an_unfinished_game_opens_as_it_was_left_whatever_the_costs(name, other_costs):
    expected = {key: told for key, told in PLAYED[name]["expected"].items() if key != "record"}
    assert described(store_of(PLAYED[name]), 1) == expected


@pytest.mark.parametrize("name", RETIRED)
def test_a_retired_kind_of_game_is_migrated_once_to_a_guide_that_keeps_its_books(name):
    sample = FORMAT_3[name]
    store = store_of(sample)
    for _opening in range(2):
        assert as_expected(described(store, 1, with_doubts=True), sample["expected"])
        entries, length = store.entries(1), len(sample["entries"])
        assert entries[:length] == sample["entries"]
        assert sum(map(log.is_migration, entries[length:])) == 1
        assert store.games()[0].result == sample["result"]
    game = GameLog.replay(store.entries(1)).game
    assert (game.setup.kind, game.keeps_books) == (GameKind.GUIDE, False)


def test_an_unfinished_game_of_the_old_ledger_is_played_on_to_the_winner():
    sample = samples("played-2")["ledger, left in Action"]
    evening = Evening(camera=False, store=store_of(sample), begin=False)
    evening.choose("resume")
    evening.next_until("ledger_clear")
    assert "kept until round 2" in evening.screen.lines[0]
    assert described(evening.store, 1)["books"] == sample["expected"]["books"]


def test_only_what_follows_the_last_fact_is_explained(explained):
    last = [at for at, entry in enumerate(GUIDE) if entry.get("back")][-1]
    assert GameLog.replay(GUIDE[: last + 1]).game.round_number == 3
    assert len(explained) == GUIDE[last]["back"]


def test_a_correction_binds_though_the_tracker_now_refuses_it():
    at = next(at for at, entry in enumerate(GUIDE) if "MoveWithdrawn" in json.dumps(entry.get("do")))
    said = GUIDE[: at + 1]
    assert GameLog.replay(unsighted(said, "markers", "pairs")).game == GameLog.replay(said).game


def test_undo_and_redo_cross_facts_and_give_back_what_was_shown_whatever_the_tracker():
    setup = Setup(seated(3), bonds=False, rules=Rules(rounds=(3,) * 4))
    reader = PerfectReader(setup, GameStore(None))
    Demo(Table(setup, 1), reader, 1).play()
    entries = reader.controller.session.archive.entries(1)
    same, other = GameLog.replay(entries), GameLog.replay(unsighted(entries, "markers", "pairs"))
    finished, depth = same.explanation, 0
    while same.game.round_number > 2:
        same.undo(), other.undo()
        depth += 1
        assert (other.game.spaces, other.game.phase) == (same.game.spaces, same.game.phase)
    undone = GameLog.replay([*entries, *[{"undo": True}] * depth])
    assert undone.explanation == same.explanation
    for _step in range(depth):
        undone.redo()
    assert undone.explanation == finished


@pytest.mark.parametrize("name", ["guide, corrected after the result", "board alone, with an answer"])
def test_stepping_through_shows_no_round_that_differs_from_the_facts(name, other_costs):
    stored = GameLog.replay(PLAYED[name]["entries"])
    games = [step.game for step in stored.steps()]
    assert {game.round_number for game in games} == set(range(1, stored.game.round_number + 1))
    for game in (game for game in games if game.phase not in (Phase.COUNT, Phase.FINALE)):
        *earlier, fact = stored.game.rounds[: game.round_number]
        assert (list(game.rounds[:-1]), game.round.opening) == (earlier, fact.opening)
        assert game.round.moves == fact.moves[: len(game.round.moves)]
        assert game.round.pairs.items() <= fact.pairs.items()


@pytest.mark.parametrize(
    "damage",
    [
        {"fact": {"game": {"rounds": []}}, "back": 0},
        {"fact": {"game": {"rounds": {"length": 9}}}, "back": 0},
        {"fact": {"step": "x"}, "back": 0},
        {"fact": {}, "back": 99},
        {"state": {"unknown": 1}},
    ],
)
def test_a_damaged_snapshot_is_refused(damage):
    with pytest.raises(ValueError):
        GameLog.replay([GUIDE[0], {"do": [], **damage}])
