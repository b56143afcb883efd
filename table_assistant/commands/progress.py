"""A line of progress for long jobs, on a terminal's standard error and nowhere else."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BAR_WIDTH = 20


def show_progress(done: int, total: int, what: str) -> None:
    filled = BAR_WIDTH * min(done, total) // max(total, 1)
    _replace_line(f"[{'#' * filled:<{BAR_WIDTH}}] {done}/{total} {what}")


def erase_progress() -> None:
    _replace_line("")


@contextmanager
def progress_line() -> Iterator[Callable[[int, int, str], None]]:
    try:
        yield show_progress
    finally:
        erase_progress()


def _replace_line(text: str) -> None:
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        # Spaces, since Windows' older console prints an escape code as it is.
        print(f"\r{'':{width}}\r{text[:width]}", end="", file=sys.stderr, flush=True)
