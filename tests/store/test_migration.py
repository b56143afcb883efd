"""Games of every kind, finished and not, that the release with logs of format 2 played in its simulator.

What is "expected" is what that release made of them. Never remake the sample.
"""

import json

import pytest

from table_assistant.app.backups import begin_restore, finish_restore
from table_assistant.app.recording import STEPS_FILE
from table_assistant.app.replay import replay
from table_assistant.core.codec import encode
from table_assistant.rules.events import Bid, MoveWithdrawn
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.store.backup import Backup, write_backup
from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import list_games
from table_assistant.tracking.doubts import company_rounds
from table_assistant.tracking.log import GameLog, is_migration
from table_assistant.tracking.statements import Answered, Reached
from tests.screens.evening import Evening
from tests.store.described import as_expected, described, samples, store_of, store_with, unsighted
from tests.store.small_disk import run_on_small_disk

PLAYED = samples("played-2")


def reopened(store):
    evening = Evening(camera=False, store=store, begin=False)
    evening.choose("past", "game:1", "reopen")
    return evening


@pytest.mark.parametrize("name", PLAYED)
def test_a_game_of_format_2_is_migrated_once_and_opens_as_it_was_left(name):
    sample = PLAYED[name]
    store = store_of(sample)
    for _opening in range(2):
        assert as_expected(described(store, 1, with_doubts=True), sample["expected"])
        entries, length = store.entries(1), len(sample["entries"])
        assert entries[:length] == sample["entries"]
        assert [at for at, entry in enumerate(entries) if is_migration(entry)] == [length]
        assert store.games()[0].result == sample["result"]


@pytest.mark.parametrize(
    ("name", "missed"),
    [("guide with modules", "pairs"), ("board alone, with an answer", "markers"), ("open ledger", "totals")],
)
def test_a_result_survives_a_tracker_that_reads_the_game_otherwise(name, missed):
    sample = PLAYED[name]
    entries = sample["entries"][:20] + unsighted(sample["entries"][20:], missed, "markers")
    store = store_with(entries, finished=True, result=sample["result"])
    for _opening in range(2):
        game = reopened(store).game
        totals = [one.total for one in score(game.sheet, game.rules).scores]
        assert totals == [player["total"] for player in sample["result"]["players"]]
        assert store.games()[0].result["winners"] == sample["result"]["winners"]
    assert store.entries(1)[len(entries)]["amend"]


def test_a_closing_price_that_is_now_read_otherwise_follows_from_the_result():
    sample = PLAYED["guide with modules"]
    entries, game = sample["entries"], GameLog.replay(sample["entries"]).game
    company = next(company for company, count in game.holdings[0].shares.items() if count)
    misread = {"do": [{"kind": "MarkerSet", "company": company, "space": game.spaces[company] % 5 + 1}]}
    counting = next(at for at, entry in enumerate(entries) if entry.get("seen", {}).get("counting"))
    entries = [*entries[: counting + 1], misread, *entries[counting + 1 :]]
    assert GameLog.replay(entries).game.prices != game.prices
    store = store_with(entries, finished=True, result=sample["result"])
    evening = reopened(store)
    assert (evening.game.sheet, store.games()[0].result) == (game.sheet, sample["result"])
    evening.controller.session.undo()
    assert evening.game.sheet == game.sheet


def with_statement(event):
    entries = PLAYED["guide, given up"]["entries"]
    return [*entries, {"do": encode((event,))}]


def test_a_statement_takes_the_game_to_where_it_was_made():
    log = GameLog.replay(with_statement(Bid(0, 1, 3)))
    assert (log.game.phase, log.game.round.bids, log.unplaced) == (Phase.DEMAND, (Bid(0, 1, 3),), ())
    log = GameLog.replay(with_statement(Reached(3, Phase.COUNT)))
    assert (log.game.phase, log.game.round_number, log.unplaced) == (Phase.COUNT, 3, ())


def test_an_answer_binds_though_no_story_fits_it():
    log = GameLog.replay(with_statement(Answered(2, "epic", (2, 2), None)))
    assert (company_rounds(log.game, 2)["epic"].moves, log.unplaced) == ((2, 2), ())


def test_a_statement_with_no_place_is_kept_and_the_table_is_told():
    store = store_with(with_statement(MoveWithdrawn(9)))
    for _opening in range(2):
        evening = Evening(camera=False, store=store, begin=False)
        evening.choose("resume")
        assert evening.controller.session.log.unplaced == (MoveWithdrawn(9),)
        assert "no longer fit" in evening.notice


def test_a_backup_has_no_sealed_note_and_its_game_opens_before_and_after_migration(tmp_path):
    sample = PLAYED["sealed books, left in Movement"]
    store = store_of(sample)
    for _opening in range(2):
        write_backup(tmp_path / "backup.zip", Backup(store.contents().games, {}, None))
        restored = GameStore(None)
        finish_restore(begin_restore(tmp_path / "backup.zip", tmp_path, tmp_path / "profile")[0], restored)
        assert described(restored, 1)["rounds"] == sample["expected"]["rounds"]
        assert "Noted" not in json.dumps(restored.entries(1))
        assert described(store, 1)["books"] == sample["expected"]["books"]


def migrates_on_a_read_only_disk(disk):
    sample = PLAYED["no camera"]
    store_of(sample).copy_to(disk.folder)
    disk.make_read_only()
    with GameStore(disk.folder) as store:
        assert described(store, 1, with_doubts=True) == sample["expected"]
        assert list_games(disk.folder)[0].events == len(sample["entries"])
        disk.mend()
    assert is_migration(GameStore(disk.folder).entries(1)[-1])


def test_a_migration_is_held_in_memory_until_the_disk_takes_it(tmp_path):
    run_on_small_disk(migrates_on_a_read_only_disk, tmp_path)


def test_a_recording_that_resumed_a_game_of_format_2_still_replays(tmp_path):
    sample = PLAYED["no camera, left at a round's end"]
    store_of(sample).copy_to(tmp_path)
    step = {"press": "next", "then": {"screen": "round_end", "events": len(sample["entries"])}}
    lines = ({"format": 2, "language": "en"}, step)
    (tmp_path / STEPS_FILE).write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    assert replay(tmp_path).difference == ""
