"""Backups from the command line, which shares its code with the phones."""

import gzip
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from table_assistant.app.backup_checks import check_log
from table_assistant.cli import main
from table_assistant.rules.events import MarkerSet, ScoreAdjusted
from table_assistant.rules.setup import GameKind, Player, Setup
from table_assistant.screens.records import Records
from table_assistant.screens.session import HOUSE_RULES
from table_assistant.store import backup as backup_file
from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import StoredGames
from table_assistant.tracking.log import GameLog
from tests.screens.evening import Evening
from tests.store.test_history import result

SAMPLES = Path(__file__).parents[1] / "samples"
STEP = {"do": [{"kind": "ScoreAdjusted", "player": 0, "dollars": 1}]}
OTHER_STEP = {"do": [{"kind": "ScoreAdjusted", "player": 1, "dollars": 1}]}
NOTE = {"note": [{"kind": "StartNoted", "player": 0, "company": "epic"}]}


class Table:
    def __init__(self, folder, capsys):
        self.folder, self.capsys, self.saved = folder, capsys, 0

    def run(self, *arguments):
        status = main([*map(str, arguments), "--data-dir", str(self.folder)])
        return status, "".join(self.capsys.readouterr()).strip()

    def save(self):
        self.saved += 1
        file = Path(f"{self.folder}-{self.saved}.zip")
        assert self.run("backup", "save", file)[0] == 0
        return file

    def restore(self, file):
        status, said = self.run("backup", "restore", file)
        assert status == 0, said
        return said

    def play(self, *entries, game=None, names=("Ann", "Bob"), on=None, **totals):
        with GameStore(self.folder) as store:
            if not game:
                game = store.start(GameLog(Setup(tuple(map(Player, names, ("red", "blue"))))).opening)
                store._games[game].started = f"{on or '2025-01-01'}T20:00:00+00:00"
            for entry in (STEP, *entries):
                store.append(game, entry)
            store.mark(game, finished=bool(totals), result=result(**totals) if totals else None)

    @property
    def games(self):
        return json.loads(self.run("history", "--json")[1])

    @property
    def winners(self):
        return [game["result"] and game["result"]["winners"][0] for game in self.games]

    def log(self, game=1):
        return StoredGames(self.folder).entries(game)[1:]


@pytest.fixture
def here(tmp_path, capsys):
    return Table(tmp_path / "here", capsys)


@pytest.fixture
def there(tmp_path, capsys):
    return Table(tmp_path / "there", capsys)


def altered(file, member, old, new):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    assert old in members[member]
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text.replace(old, new, 1) if name == member else text)
    return file


def test_a_later_backup_brings_results_corrections_and_renames_and_an_earlier_takes_none_back(here, there):
    there.play(Ann=2, Bob=1)
    there.play(names=("Cy", "Di"), Cy=2, Di=1)
    there.play(NOTE)
    there.run("history", "--rename", "Cy", "Cyd")
    earlier = there.save()
    there.play(game=1, Ann=2, Bob=3)
    there.play(game=3, Ann=5, Bob=1)
    there.run("history", "--rename", "Cyd", "Cyril")
    there.play()
    later = there.save()
    assert here.restore(earlier) == "Games added: 3."
    assert here.restore(later) == "Games added: 1. Games brought up to date: 3."
    for again in (earlier, later):
        assert here.restore(again) == "Games added: 0."
        assert (here.games, here.winners) == (there.games, ["Bob", "Cyril", "Ann", None])
    assert here.log(3) == there.log(3) == [STEP, NOTE, STEP]
    assert StoredGames(here.folder).games()[-1].id == 4


def test_changes_to_the_records_at_both_tables_are_both_kept(here, there):
    there.play(Ann=2, Bob=1)
    here.restore(there.save())
    here.run("history", "--rename", "Ann", "Anna")
    there.run("history", "--rename", "Bob", "Rob")
    there.run("history", "--remove", "1")
    here.restore(there.save())
    (game,) = Records(StoredGames(here.folder)).games(removed=True)
    assert [player["name"] for player in game.result["players"]] == ["Anna", "Rob"]


def test_a_game_that_went_two_ways_is_kept_both_ways_once(here, there):
    there.play()
    here.restore(there.save())
    here.play(game=1, Ann=2, Bob=1)
    there.play(OTHER_STEP, game=1)
    here.play(game=1, Ann=2, Bob=1)
    assert here.restore(there.save()).endswith("kept both ways: 1 (1/2).")
    there.play(game=1, Ann=1, Bob=2)
    assert here.restore(there.save()) == "Games added: 0. Games brought up to date: 1."
    assert here.winners == ["Ann", "Bob"]
    there.restore(here.save())
    assert there.winners == ["Bob", "Ann"]


def test_our_notes_stay_when_the_game_was_carried_on_elsewhere_without_them(here, there):
    here.play(NOTE)
    there.restore(here.save())
    there.play(game=1, Ann=2, Bob=1)
    here.restore(there.save())
    assert (here.log(), here.winners) == ([STEP, NOTE, STEP], ["Ann"])


def test_a_sealed_game_that_was_given_up_leaves_its_notes_behind(here):
    with GameStore(here.folder) as store:
        Evening(store=store, kind=GameKind.BOOKS).note_starts("epic").menu("end", "abandon")
        assert "Noted" in json.dumps(store.entries(1))
    with zipfile.ZipFile(here.save()) as archive:
        assert b"Noted" not in archive.read("games/1.jsonl")


@pytest.mark.parametrize("tonight", ["1970-01-01", "2025-06-01", "2099-01-01"])
def test_tonight_s_game_stays_tonight_s_whatever_the_clock_said(here, there, tonight):
    there.play(names=("Old", "Older"), on="2024-05-05", Old=2, Older=1)
    there.play(names=("Old", "Older"), on="2024-01-01")
    here.play(on=tonight)
    here.restore(there.save())
    assert [game["started"][:10] for game in here.games] == sorted(["2024-01-01", "2024-05-05", tonight])
    with GameStore(here.folder) as store:
        for first in ("resume", "rematch"):
            evening = Evening(store=store, camera=False, begin=False)
            evening.choose(first)
            assert evening.game.setup.players[0].name == "Ann"
        evening.menu("end", "leave")
        evening.choose("past")
        assert evening.keys[0] == "game:4"


def test_our_own_backup_coming_back_with_another_table_s_old_games_leaves_ours_the_latest(here, there):
    here.play(on="2025-06-01")
    there.play(on="2024-01-01")
    there.restore(here.save())
    here.restore(there.save())
    assert StoredGames(here.folder).games()[-1].id == 1


def test_dates_are_ordered_across_time_zones(here, there):
    there.play(Ann=2, Bob=1)
    there.play(Ann=1, Bob=2)
    here.restore(altered(there.save(), "backup.json", "20:00:00+00:00", "19:00:00-05:00"))
    assert here.winners == ["Bob", "Ann"]


@pytest.mark.parametrize(
    ("member", "old", "new", "cause"),
    [
        ("backup.json", '"half_sales": 2', '"rounds": [6]', "changes.rounds: needs 4 figures"),
        ("backup.json", '"half_sales": 2', '"half_sales": "2"', "half_sales"),
        ("backup.json", '"half_sales": 2', '"bids": [5, 1]', "list the spaces from the low end"),
        ("backup.json", '"half_sales": 2', '"tracks": {"standard": {}}', "tracks"),
        ("backup.json", '"Anna"', "[]", "names.Ann: expected text"),
        ("backup.json", '"winners": ["Ann"]', '"winners": ["Zed"]', "none of the players"),
        ("backup.json", "2025-01-01T", "yesterday ", "is no date"),
        ("games/1.jsonl", '"side": "standard"', '"side": "upside"', "unknown side 'upside'"),
        ("games/1.jsonl", '"side": "standard"', '"side": "Standard"', "unknown side 'Standard'"),
        ("games/1.jsonl", '"first": 0', '"first": 7', "setup.first"),
        ("games/1.jsonl", '"rounds": [6, 7, 6, 5]', '"rounds": [6]', "needs 4 figures"),
        ("games/1.jsonl", '"company": "epic"', '"company": "acme"', "line 3: unknown company 'acme'"),
        ("games/1.jsonl", '"space": 9', '"space": 99', "has no space 99"),
        ("games/1.jsonl", '{"cosmic": 5}', '{"acme": 5}', "unknown company 'acme'"),
        ("games/1.jsonl", '{"cosmic": 5}', '{"cosmic": 55}', "has no space 55"),
        ("games/1.jsonl", '"player": 0', '"player": 4', "no seat 4"),
        ("games/1.jsonl", "MarkerSet", "MarkerLost", "does not open"),
        ("games/1.jsonl", '"format": 4', '"format": 99', "format 99"),
    ],
)
def test_a_bad_backup_is_refused_by_its_cause_and_nothing_is_written(here, there, member, old, new, cause):
    marker = GameLog(Setup((Player("A", "red"),) * 2)).do(MarkerSet("epic", 9), ScoreAdjusted(1, 1))
    there.play(marker, {"seen": {"markers": {"cosmic": 5}}}, Ann=2, Bob=1)
    with GameStore(there.folder) as store:
        store.remember(HOUSE_RULES, {"format": 1, "changes": {"half_sales": 2}})
        Records(store).rename("Ann", "Anna")
    status, said = here.run("backup", "restore", altered(there.save(), member, old, new))
    assert (status, cause in said, "\n" in said, here.folder.exists()) == (2, True, False, False), said


def test_what_does_not_open_at_its_own_table_costs_a_backup_no_other_game(here, there):
    there.play({"do": [{"kind": "Unheard"}]}, Ann=2, Bob=1)
    there.play()
    with GameStore(there.folder) as store:
        store.remember(HOUSE_RULES, {"format": 1, "changes": {"rounds": [6]}})
    assert here.restore(there.save()).endswith("only the result could be read: 1.")
    assert [game["events"] for game in here.games] == [0, 2] and here.winners == ["Ann", None]
    assert StoredGames(here.folder).recall(HOUSE_RULES) is None


def test_a_backup_brings_back_a_lost_log(here, there):
    there.play(Ann=2, Bob=1)
    whole = there.save()
    with zipfile.ZipFile(whole) as archive:
        log = archive.read("games/1.jsonl").decode()
    here.restore(altered(there.save(), "games/1.jsonl", log, ""))
    here.restore(whole)
    assert here.log() == [STEP]


def test_house_rules_follow_a_later_backup_until_they_are_changed_here(here, there):
    for half_sales, expected in ((2, 2), (3, 3), (0, 1)):
        with GameStore(there.folder) as store:
            store.remember(HOUSE_RULES, {"changes": {"half_sales": half_sales, "tax_totals": [1, 3]}})
        there.play()
        if expected == 1:
            with GameStore(here.folder) as store:
                store.remember(HOUSE_RULES, {"changes": {"half_sales": 1}})
        here.restore(there.save())
        assert StoredGames(here.folder).recall(HOUSE_RULES)["changes"]["half_sales"] == expected


@pytest.mark.parametrize("way", ["unpacked", "in a folder", "the archive in a folder"])
def test_a_backup_that_was_unpacked_or_zipped_again_is_restored(tmp_path, here, there, way):
    there.play(Ann=2, Bob=1)
    (folder := tmp_path / "outer" / "my backup").mkdir(parents=True)
    (shutil.copy if way.startswith("the archive") else shutil.unpack_archive)(there.save(), folder)
    again = shutil.make_archive(tmp_path / "again", "zip", folder.parent)
    with zipfile.ZipFile(again, "a") as archive:
        for name in ("._backup.json", "._there-1.zip"):
            archive.writestr(f"__MACOSX/my backup/{name}", b"\0")
    here.restore(folder if way == "unpacked" else again)
    assert here.games == there.games


def test_what_could_not_be_restored_is_not_written(tmp_path, here, monkeypatch):
    here.play()
    here.play()
    monkeypatch.setattr(backup_file, "MAX_GAMES", 1)
    status, said = here.run("backup", "save", tmp_path / "all.zip")
    assert (status, "over the limit of 1 games" in said, (tmp_path / "all.zip").exists()) == (2, True, False)


def test_the_limits_hold_thousands_of_the_longest_games():
    assert min(backup_file.MAX_GAMES, backup_file.MAX_ALL_MEGABYTES * 1024 // 100) >= 20_000


def test_a_backup_is_saved_during_a_game_but_not_restored(here):
    here.play()
    with GameStore(here.folder):
        status, said = here.run("backup", "restore", here.save())
    assert (status, "already running" in said) == (2, True)


@pytest.mark.parametrize("sample", ["backup-1.zip", "backup-2.zip"])
def test_the_stored_samples_are_restored(here, sample):
    assert here.restore(SAMPLES / sample) == "Games added: 2."
    assert [(game["finished"], game["events"] > 1) for game in here.games] == [(True, True), (False, True)]


def test_the_checks_pass_every_stored_sample_of_the_present_format():
    for name, sample in json.loads(gzip.decompress((SAMPLES / "played-4.json.gz").read_bytes())).items():
        assert check_log(name, sample["entries"], sample["result"]) is None
