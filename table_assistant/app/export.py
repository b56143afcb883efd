"""Saves a finished game as a picture, CSV or JSON, and says where."""

import logging
from datetime import datetime
from pathlib import Path

from table_assistant.core.language import _
from table_assistant.display.front_page import front_page_png
from table_assistant.formats.atomic import unused_path, write_atomically
from table_assistant.formats.results import result_csv, result_json
from table_assistant.screens.requests import SaveResult
from table_assistant.screens.screen import Notice, Tone

log = logging.getLogger(__name__)


def save_result(request: SaveResult, folder: Path | None, language: str) -> Notice:
    if folder is None:
        return Notice(_("Nothing is saved in this game, because it has no data folder."))
    path = unused_path(folder / f"stockpile-{datetime.now():%Y-%m-%d-%H%M}.{request.kind}")
    try:
        if request.kind == "png":
            write_atomically(path, front_page_png(request.page, language))
        else:
            write_atomically(path, (result_csv if request.kind == "csv" else result_json)(request.result))
    except OSError as error:
        log.warning("%s: cannot be written: %s", path, error)
        return Notice(_("The result could not be saved. Is the disk full or read-only?"), Tone.BAD)
    log.info("Saved %s", path)
    return Notice(_("Saved as {file}").format(file=short_path(path)), Tone.GOOD)


def short_path(path: Path) -> str:
    """A path with ~ for the home folder, to fit a small screen."""
    path, home = path.absolute(), Path("~").expanduser()
    return str("~" / path.relative_to(home) if path.is_relative_to(home) else path)
