"""Backs up and restores a table's games, records and profile, for phones and the command line alike."""

import json
import sqlite3
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from table_assistant.app.backup_checks import check_house_rules, check_log, checked_notes
from table_assistant.core.archive import Json
from table_assistant.core.errors import InputError
from table_assistant.core.language import _, joined
from table_assistant.formats.atomic import unused_path, write_atomically
from table_assistant.formats.fields import Field
from table_assistant.screens import records
from table_assistant.screens.session import HOUSE_RULES
from table_assistant.store import profiles
from table_assistant.store.backup import INDEX, PROFILE, Backup, read_backup, write_backup
from table_assistant.store.database import LOST_LOG, Contents, GameRecord
from table_assistant.store.games import GameStore
from table_assistant.store.merge import merged
from table_assistant.store.profile_folder import DamagedProfile
from table_assistant.vision.profile import Profile

TWINS_NAMED = 3


@dataclass(frozen=True)
class CheckedBackup:
    games: list[GameRecord]
    notes: dict[str, Json]
    house_rules: Json | None
    unreadable: int  # games whose logs did not open at the table that wrote them, and were left behind


def back_up(contents: Contents, profile: Path, file: Path) -> None:
    """Writes `file` whole or not at all. Slow, and safe in any thread. Raises InputError or OSError."""
    memories = {}
    for key, check in ((HOUSE_RULES, check_house_rules), (records.MEMORY, checked_notes)):
        with suppress(KeyError, InputError):  # what a restore would refuse must not cost it every game
            check(Field(memory := json.loads(contents.memories[key]), key))
            memories[key] = memory
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, PROFILE) if profiles.has_profile(profile) else None
        if exported:
            profiles.export_profile(profile, exported)
        try:
            write_backup(draft := Path(scratch, "backup.zip"), Backup(contents.games, memories, exported))
        except sqlite3.Error as error:
            raise InputError(f"{file}: the stored games cannot be read: {error}") from error
        write_atomically(file, draft.read_bytes())


def begin_restore(
    file: Path, data_dir: Path, profile: Path, progress: profiles.Progress | None = None
) -> tuple[CheckedBackup, Profile | None]:
    """Checks all of a backup, and then takes its profile. Slow, and safe in any thread. Raises InputError."""
    with tempfile.TemporaryDirectory() as scratch:
        backup = read_backup(file, Path(scratch))
        checked = _checked(backup, file.name, progress)
        if not backup.profile:
            return checked, None
        old = unused_path(data_dir / "profile-before-restore.zip")
        if profiles.has_profile(profile):
            with suppress(DamagedProfile):  # which importing sets aside
                profiles.export_profile(profile, old)
        try:
            return checked, profiles.import_profile(backup.profile, profile, progress)
        except InputError as error:
            old.unlink(missing_ok=True)
            raise InputError(str(error).replace(str(backup.profile), f"{file.name}: {PROFILE}")) from error


def finish_restore(backup: CheckedBackup, store: GameStore) -> str:
    """Takes in the games and the records at one stroke, in the store's own thread. Returns what to say.

    Raises InputError if the table's own games cannot be read.
    """
    try:
        merge = merged(store.contents().games, backup.games)
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"restore: the stored games cannot be read: {error}") from error
    notes = {
        merge.ids[game.id]: note
        for game in backup.games
        if (note := backup.notes.get(str(game.id), {})).get("started") == game.started
    }
    with store.together():
        store.take_in(merge.changed.values(), merge.order)
        updated = records.Records(store).adopt(notes, merge.changed) + len(merge.changed) - len(merge.added)
        own = store.recall(HOUSE_RULES) or {}
        if backup.house_rules and (not own.get("changes") or (own.get("restored") and merge.changed)):
            store.remember(HOUSE_RULES, backup.house_rules | {"restored": True})
    said = [_("Games added: {count}.").format(count=len(merge.added))]
    if updated:
        said.append(_("Games brought up to date: {count}.").format(count=updated))
    if merge.twins:
        text = _("Games that went two ways, and are kept both ways: {count} ({games}).")
        named = [f"{own_id}/{other_id}" for own_id, other_id in merge.twins]
        shown = [*named[:TWINS_NAMED], *(["…"] if named[TWINS_NAMED:] else [])]
        said.append(text.format(count=len(named), games=", ".join(shown)))
    if backup.unreadable:
        said.append(
            _("Games of which only the result could be read: {count}.").format(count=backup.unreadable)
        )
    return joined(" ", said)


def _checked(backup: Backup, name: str, progress: profiles.Progress | None) -> CheckedBackup:
    def memory(key: str) -> Field:
        return Field(backup.memories.get(key, {}), f"{name}: {INDEX}", f"memories.{key}")

    check_house_rules(memory(HOUSE_RULES))
    notes, games, unreadable = checked_notes(memory(records.MEMORY)), [], 0
    for done, game in enumerate(backup.games, 1):
        games.append(game)
        try:
            if game.events:
                entries = [json.loads(entry) for entry in game.log or ()]
                check_log(f"{name}: game {game.id}", entries, json.loads(game.result or "null"))
        except InputError:
            if game.id not in backup.as_written:
                raise
            games[-1], unreadable = replace(game, events=0, log=[LOST_LOG]), unreadable + 1
        if progress:
            progress(done, len(backup.games), "checking games")
    return CheckedBackup(games, notes, backup.memories.get(HOUSE_RULES), unreadable)
