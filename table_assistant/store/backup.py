"""A backup as one ZIP archive: the games, what is remembered beside them, and the profile."""

import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from table_assistant.core.archive import Json
from table_assistant.core.errors import InputError
from table_assistant.formats.fields import Field, check_format
from table_assistant.store.database import LOST_LOG, GameRecord, events_in
from table_assistant.store.profile_archive import MAX_BYTES, METHODS
from table_assistant.tracking.log import without_notes

FORMAT = 1
INDEX, PROFILE = "backup.json", "profile.zip"
MAX_INDEX_MEGABYTES, MAX_LOG_MEGABYTES, MAX_LOGS_MEGABYTES = 8, 8, 64
MAX_GAMES = 5000


@dataclass(frozen=True)
class Backup:
    games: Sequence[GameRecord]
    memories: dict[str, Json]
    profile: Path | None  # an exported one


def write_backup(file: Path, backup: Backup) -> None:
    """The sealed notes of a game that is not over are left out. Raises OSError."""
    games = [
        {
            "id": game.id,
            "token": game.token,
            "started": game.started,
            "finished": game.finished,
            "result": json.loads(game.result or "null"),
        }
        for game in backup.games
    ]
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(INDEX, json.dumps({"format": FORMAT, "games": games, "memories": backup.memories}))
        for game in backup.games:
            entries = [json.loads(entry) for entry in game.log or ()]
            kept = entries if game.finished else without_notes(entries)
            archive.writestr(_log_name(game.id), "".join(f"{json.dumps(entry)}\n" for entry in kept))
        if backup.profile:
            archive.write(backup.profile, PROFILE, zipfile.ZIP_STORED)


def read_backup(file: Path, scratch: Path) -> Backup:
    """The profile, if there is one, is put in the folder `scratch`. Raises InputError."""
    try:
        with zipfile.ZipFile(file) as archive:
            index = Field(json.loads(_member(archive, INDEX, MAX_INDEX_MEGABYTES << 20)), INDEX)
            check_format(index, FORMAT)
            parts = index.record(("format", "games", "memories"), ("games",))
            logs = (member for member in archive.infolist() if member.filename not in (INDEX, PROFILE))
            if sum(member.file_size for member in logs) > MAX_LOGS_MEGABYTES << 20:
                raise InputError(f"{file.name}: its games are over the limit of {MAX_LOGS_MEGABYTES} MB")
            games = list(_games(archive, parts["games"]))
            memories = parts["memories"].value if "memories" in parts else {}
            if not isinstance(memories, dict) or not all(isinstance(one, dict) for one in memories.values()):
                raise ValueError("its memories are damaged")
            if PROFILE not in archive.namelist():
                return Backup(games, memories, None)
            with (
                archive.open(_checked(archive, PROFILE, MAX_BYTES)) as packed,
                (scratch / PROFILE).open("wb") as copy,
            ):
                shutil.copyfileobj(packed, copy)
            return Backup(games, memories, scratch / PROFILE)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(f"{file.name}: not a backup, or a damaged one ({error})") from error


def _log_name(game_id: int) -> str:
    return f"games/{game_id}.jsonl"


def _checked(archive: zipfile.ZipFile, name: str, most_bytes: int) -> zipfile.ZipInfo:
    member = archive.getinfo(name)
    if member.file_size > most_bytes or member.compress_type not in METHODS:
        raise ValueError(f"{name} is over the limit of {most_bytes >> 20} MB, or is not packed by deflate")
    return member


def _member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    return archive.read(_checked(archive, name, most_bytes))


def _games(archive: zipfile.ZipFile, listed: Field) -> Iterator[GameRecord]:
    seen: set[object] = set()
    for game in listed.items(0, MAX_GAMES):
        parts = game.record(
            ("id", "token", "started", "finished", "result"), ("id", "token", "started", "finished")
        )
        number, token = parts["id"].whole(1, 10**9), parts["token"].text(longest=64)
        if seen & {number, token}:
            raise game.error("this game is listed twice")
        seen |= {number, token}
        entries = [
            json.loads(line)
            for line in _member(archive, _log_name(number), MAX_LOG_MEGABYTES << 20).splitlines()
        ]
        if not all(isinstance(entry, dict) for entry in entries):
            raise ValueError(f"the log of game {number} is damaged")
        result = json.dumps(_result(parts["result"])) if "result" in parts else None
        log = [json.dumps(entry) for entry in entries] or [LOST_LOG]
        yield GameRecord(
            number,
            token,
            parts["started"].text(longest=40),
            parts["finished"].flag(),
            result,
            events_in(log),
            log,
        )


def _result(field: Field) -> Json:
    """The records read these without checking them again."""
    parts, players = field.record(("winners", "players"), ("winners", "players")), []
    for player in parts["players"].items(1, 5):
        own = player.record(("name", "total", "money"), ("name", "total", "money"))
        money = {key: amount.whole(-(10**9), 10**9) for key, amount in own["money"].entries()}
        players.append(
            {"name": own["name"].text(), "total": own["total"].whole(-(10**9), 10**9), "money": money}
        )
    return {"winners": [name.text() for name in parts["winners"].items(1, 5)], "players": players}
