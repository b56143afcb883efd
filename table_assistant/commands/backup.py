"""`backup`: save the games, the records and the profile as one file, or restore such a file."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from table_assistant.app.backups import back_up, begin_restore, finish_restore
from table_assistant.commands.profile_flags import add_profile_flags, chosen_profile, summary
from table_assistant.commands.progress import progress_line
from table_assistant.core.errors import InputError
from table_assistant.formats.atomic import writing
from table_assistant.store.database import FILE_NAME
from table_assistant.store.folders import data_folder
from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import StoredGames


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("save", "restore"), help="write FILE, or add what FILE holds")
    parser.add_argument("file", type=Path, metavar="FILE", help="a ZIP archive; to restore, its folder too")
    add_profile_flags(parser)


def run(options: argparse.Namespace) -> int:
    act = _save if options.action == "save" else _restore
    act(options.file, data_folder(options.data_dir), chosen_profile(options))
    return 0


def _save(file: Path, folder: Path, profile: Path) -> None:
    if file.suffix.lower() != ".zip":  # so that a slip cannot overwrite the games themselves
        raise InputError(f"{file}: a backup needs a name that ends in .zip")
    stored = StoredGames(folder, lambda fault: print(f"table-assistant: warning: {fault}", file=sys.stderr))
    contents = stored.contents()
    with writing(file):
        back_up(contents, profile, file)
    print(f"Saved {file}. Games: {len(contents.games)}.")


def _restore(file: Path, folder: Path, profile: Path) -> None:
    with ExitStack() as closing:
        # A running game is refused before its profile is replaced, and a bad backup makes no data folder.
        store = closing.enter_context(GameStore(folder)) if (folder / FILE_NAME).exists() else None
        with progress_line() as progress:
            backup, taken = begin_restore(file, folder, profile, progress)
        if taken:
            print(f"Restored the profile: {summary(taken.taught)}")
        store = store or closing.enter_context(GameStore(folder))
        said = finish_restore(backup, store)
    if store.has_unsaved:
        raise InputError(f"{folder}: no game was restored, since the disk is full or read-only")
    print(said)
