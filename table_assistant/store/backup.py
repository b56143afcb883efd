"""A backup as one ZIP archive: the games, what is remembered beside them, and the profile."""

import json
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from table_assistant.core.archive import NO_DATE, Json, moment_of
from table_assistant.core.errors import InputError
from table_assistant.formats.fields import Field, check_format
from table_assistant.store.database import LOST_LOG, GameRecord, LazyLog, checksum, events_in
from table_assistant.store.profile_archive import MAX_MEGABYTES, METHODS
from table_assistant.tracking.log import without_notes

FORMAT = 2  # format 1 has no checksums
INDEX, PROFILE = "backup.json", "profile.zip"
MAX_INDEX_MEGABYTES, MAX_LOG_MEGABYTES, MAX_ALL_MEGABYTES = 32, 8, 2048
MAX_GAMES = 20_000


@dataclass(frozen=True)
class Backup:
    games: Sequence[GameRecord]  # in the order of play
    memories: dict[str, Json]
    profile: Path | None  # an exported one
    as_written: frozenset[int] = frozenset()  # the games whose logs nothing has altered since


def write_backup(file: Path, backup: Backup) -> None:
    """Only a game with a result keeps its sealed notes: any other can be carried on.

    Raises OSError, sqlite3.Error, or InputError for more than `read_backup` takes.
    """
    games = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for game in backup.games:
            log = list(game.log or ())
            kept = log if game.result else [json.dumps(one) for one in without_notes(map(json.loads, log))]
            archive.writestr(_log_name(game.id), "".join(f"{entry}\n" for entry in kept))
            marks = {"finished": game.finished, "result": json.loads(game.result or "null")}
            facts = {"id": game.id, "token": game.token, "started": game.started}
            games.append(facts | marks | {"checksum": checksum(*kept)})
        archive.writestr(INDEX, json.dumps({"format": FORMAT, "games": games, "memories": backup.memories}))
        if backup.profile:
            archive.write(backup.profile, PROFILE, zipfile.ZIP_STORED)
        _check_sizes(file.name, archive.infolist())


def read_backup(file: Path, scratch: Path) -> Backup:
    """Takes a backup as it was written, unpacked, or packed again. Raises InputError.

    The profile, if there is one, is put in the folder `scratch`.
    """
    try:
        if (file / INDEX).is_file():
            return _read(file.name, Path(shutil.make_archive(str(scratch / "packed"), "zip", file)), scratch)
        if file.exists() and not file.is_file():
            raise InputError(f"{file.name}: not a backup: it holds no {INDEX}")
        return _read(file.name, file, scratch)
    except OSError as error:
        raise InputError(f"{file.name}: cannot be read: {error.strerror or error}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{file.name}: not a backup, or a damaged one ({error})") from error


def _read(name: str, file: Path, scratch: Path) -> Backup:
    with zipfile.ZipFile(file) as archive:
        _check_sizes(name, archive.infolist())
        paths = {PurePosixPath(one.filename.replace("\\", "/")): one for one in archive.infolist()}
        homes = [path.parent for path in paths if path.name == INDEX]
        inner = [path for path in paths if path.suffix == ".zip" and not path.name.startswith("._")]
        if len(homes) > 1:
            raise InputError(f"{name}: holds two backups, in {homes[0]} and {homes[1]}; restore each alone")
        if not homes and len(inner) == 1 and file != scratch / "inner.zip":
            return _read(name, _copied(archive, paths[inner[0]], scratch / "inner.zip"), scratch)

        def member(wanted: str) -> bytes:
            if not homes or homes[0] / wanted not in paths:
                raise ValueError(f"it holds no {wanted}")
            return archive.read(paths[homes[0] / wanted])

        index = Field(json.loads(member(INDEX)), f"{name}: {INDEX}")
        check_format(index, FORMAT)
        parts = index.record(("format", "games", "memories"), ("games",))
        memories = parts["memories"].value if "memories" in parts else {}
        if not isinstance(memories, dict) or not all(isinstance(one, dict) for one in memories.values()):
            raise ValueError("its memories are damaged")
        games, profile = list(_games(member, parts["games"])), paths.get(homes[0] / PROFILE)
        return Backup(
            [game for game, _is_as_written in games],
            memories,
            _copied(archive, profile, scratch / PROFILE) if profile else None,
            frozenset(game.id for game, is_as_written in games if is_as_written),
        )


def _log_name(game_id: int) -> str:
    return f"games/{game_id}.jsonl"


def _check_sizes(name: str, members: Sequence[zipfile.ZipInfo]) -> None:
    limits = {".json": MAX_INDEX_MEGABYTES, ".jsonl": MAX_LOG_MEGABYTES, ".zip": 2 * MAX_MEGABYTES}
    for member in members:
        most = limits.get(PurePosixPath(member.filename).suffix, MAX_ALL_MEGABYTES)
        if member.file_size > most << 20:
            raise InputError(f"{name}: {member.filename} is over the limit of {most} MB")
        if member.compress_type not in METHODS:
            raise InputError(f"{name}: {member.filename} is compressed by a method other than deflate")
    games = sum(member.filename.endswith(".jsonl") and "._" not in member.filename for member in members)
    if games > MAX_GAMES or sum(member.file_size for member in members) > MAX_ALL_MEGABYTES << 20:
        raise InputError(f"{name}: it is over the limit of {MAX_GAMES} games and {MAX_ALL_MEGABYTES} MB")


def _copied(archive: zipfile.ZipFile, member: zipfile.ZipInfo, file: Path) -> Path:
    with archive.open(member) as packed, file.open("wb") as copy:
        shutil.copyfileobj(packed, copy)
    return file


def _games(member: Callable[[str], bytes], listed: Field) -> Iterator[tuple[GameRecord, bool]]:
    """Each game, and whether its log is as it was written."""
    seen: set[object] = set()
    required = ("id", "token", "started", "finished")
    for game in listed.items(0, MAX_GAMES):
        parts = game.record((*required, "result", "checksum"), required)
        number, token = parts["id"].whole(1, 10**9), parts["token"].text(longest=64)
        if seen & {number, token}:
            raise game.error("this game is listed twice")
        seen |= {number, token}
        if moment_of(started := parts["started"].text(longest=40)) == NO_DATE:
            raise parts["started"].error(f"{started!r} is no date like 2025-03-01T19:30:00+09:00")
        entries = [json.loads(line) for line in member(_log_name(number)).splitlines()]
        if not all(isinstance(entry, dict) for entry in entries):
            raise ValueError(f"the log of game {number} is damaged")
        result = json.dumps(_result(parts["result"])) if "result" in parts else None
        log = [json.dumps(entry) for entry in entries] or [LOST_LOG]
        packed = LazyLog(partial(_unpacked, zlib.compress("\n".join(log).encode(), 1)))
        finished = parts["finished"].flag() or bool(result)
        record = GameRecord(number, token, started, finished, result, events_in(log), packed)
        yield record, "checksum" in parts and parts["checksum"].value == checksum(*log)


def _unpacked(log: bytes) -> list[str]:
    return zlib.decompress(log).decode().split("\n")


def _result(field: Field) -> Json:
    """The records read these without checking them again."""
    parts, players = field.record(("winners", "players"), ("winners", "players")), []
    for player in parts["players"].items(1, 5):
        own = player.record(("name", "total", "money"), ("name", "total", "money"))
        money = {key: amount.whole(-(10**9), 10**9) for key, amount in own["money"].entries()}
        players.append(
            {"name": own["name"].text(), "total": own["total"].whole(-(10**9), 10**9), "money": money}
        )
    names = [player["name"] for player in players]
    winners = [name.text() for name in parts["winners"].items(1, 5)]
    if strangers := [name for name in winners if name not in names]:
        raise parts["winners"].error(f"{strangers[0]!r} is none of the players")
    return {"winners": winners, "players": players}
