"""Backs up and restores a table's games, records and profile, for phones and the command line alike."""

import json
import tempfile
from pathlib import Path

from table_assistant.core.language import _
from table_assistant.formats.atomic import unused_path
from table_assistant.screens import records
from table_assistant.screens.session import HOUSE_RULES
from table_assistant.store import profiles
from table_assistant.store.backup import Backup, read_backup, write_backup
from table_assistant.store.database import Contents
from table_assistant.store.games import GameStore
from table_assistant.vision.profile import Profile


def back_up(contents: Contents, profile: Path, file: Path) -> None:
    """Slow, and safe in any thread. Raises InputError or OSError."""
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "profile.zip") if profiles.has_profile(profile) else None
        if exported:
            profiles.export_profile(profile, exported)
        memories = {
            key: json.loads(text)
            for key, text in contents.memories.items()
            if key in (HOUSE_RULES, records.MEMORY)
        }
        write_backup(file, Backup(contents.games, memories, exported))


def begin_restore(file: Path, data_dir: Path, profile: Path) -> tuple[Backup, Profile | None]:
    """Checks a backup, and then takes its profile. Slow, and safe in any thread. Raises InputError."""
    with tempfile.TemporaryDirectory() as scratch:
        backup = read_backup(file, Path(scratch))
        if backup.profile and profiles.has_profile(profile):
            profiles.export_profile(profile, unused_path(data_dir / "profile-before-restore.zip"))
        return backup, profiles.import_profile(backup.profile, profile) if backup.profile else None


def finish_restore(backup: Backup, store: GameStore) -> str:
    """Takes in the games and the records, in the store's own thread. Returns what to say."""
    added = store.add_games(backup.games)
    records.Records(store).adopt(backup.memories.get(records.MEMORY, {}), added)
    if HOUSE_RULES in backup.memories and not (store.recall(HOUSE_RULES) or {}).get("changes"):
        store.remember(HOUSE_RULES, backup.memories[HOUSE_RULES])
    return _("Games added: {count}.").format(count=len(added))
