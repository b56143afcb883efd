"""Where games, the profile and saved results are kept."""

import argparse
from pathlib import Path

import platformdirs

from table_assistant.core.errors import InputError

APPLICATION = "table-assistant"


def add_data_dir_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="keep games and the profile here, not in your data folder",
    )


def data_folder(chosen: Path | None = None) -> Path:
    """The folder that --data-dir names, or else the user's own. It need not exist yet."""
    if chosen is None:
        return Path(platformdirs.user_data_dir(APPLICATION, appauthor=False))
    try:
        if chosen.exists() and not chosen.is_dir():
            raise InputError(f"{chosen}: --data-dir must name a folder, and this is a file")
    except OSError as error:
        raise InputError(f"{chosen}: cannot be the data folder: {error.strerror}") from error
    return chosen


def profile_folder(data_dir: Path | None = None) -> Path:
    """Where the profile is when --profile does not say."""
    return data_folder(data_dir) / "profile"


def results_folder(data_dir: Path | None = None) -> Path:
    return data_folder(data_dir) / "results"
