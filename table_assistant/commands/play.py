"""`play`: the game night, or the replay of a recorded one."""

import argparse
import logging
import os
import re
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from table_assistant.app.tuning import frozen_heap, quick_imports, tune_process
from table_assistant.commands.progress import progress_line
from table_assistant.core.errors import InputError
from table_assistant.core.language import LANGUAGES
from table_assistant.formats.addresses import is_stream
from table_assistant.formats.rule_files import load_rules
from table_assistant.formats.settings import add_phones_flag, add_settings_flag, load_settings
from table_assistant.store.folders import add_data_dir_flag, data_folder, profile_folder

if TYPE_CHECKING:
    from table_assistant.app.opening import PlayOptions

SMALLEST_WINDOW = (320, 240)
LARGEST_WINDOW = (7680, 4320)
CAMERA_KINDS = ("auto", "pi", "webcam", "none")
FAREWELL_SECONDS = 0.1


class _Terminated(BaseException):
    """SIGTERM. Raised wherever the main thread is, so that it quits at once."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--camera", metavar="pi|webcam|none|ADDRESS|VIDEO|FOLDER", help="default: whichever there is"
    )
    parser.add_argument("--profile", type=Path, metavar="DIR", help="default: the one in the data folder")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="house rules, and tables from your box")
    parser.add_argument("--language", type=str.lower, choices=LANGUAGES, help="of the screens")
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--fullscreen", action="store_true", help="fill the screen")
    shape.add_argument("--size", type=_size, metavar="WxH", help="play in a window of this size")
    recording = parser.add_mutually_exclusive_group()
    recording.add_argument("--record", type=Path, metavar="DIR", help="keep the settled frames and presses")
    recording.add_argument(
        "--replay", type=Path, metavar="DIR", help="replay a recording with no screen; status 1 if it differs"
    )
    add_phones_flag(parser, "serve phones on the local network, and print the address to join by")
    add_settings_flag(parser)
    add_data_dir_flag(parser)


def run(options: argparse.Namespace) -> int:
    logging.basicConfig(format="table-assistant: %(message)s")
    logging.getLogger("table_assistant").setLevel(logging.INFO)
    if options.replay:
        return _replay(options.replay)
    tune_process()
    earlier, opening = signal.signal(signal.SIGTERM, _terminate), None
    try:
        with suppress(_Terminated), ExitStack() as closing:
            with quick_imports():
                from table_assistant.app.opening import Opening

                opening = Opening(_play_options(options), closing)
                closing.enter_context(frozen_heap())
            opening.load()
            opening.loop.run()
    finally:
        signal.signal(signal.SIGTERM, earlier)
    status = 0
    if opening and opening.store.has_unsaved:
        folder = opening.options.data_dir
        logging.error("%s: the latest steps are lost, since the disk would not take them", folder)
        status = InputError.exit_status
    _leave_busy_threads(status)
    return status


def _play_options(options: argparse.Namespace) -> "PlayOptions":
    """Refuses what is plainly wrong before there is a window. The rest is checked as it is opened."""
    from table_assistant.app.opening import PlayOptions

    settings = load_settings(options.settings)
    settings = replace(
        settings,
        language=options.language or settings.language,
        fullscreen=options.fullscreen or (settings.fullscreen and not options.size),
    )
    if options.profile and not os.path.exists(options.profile):
        raise InputError(f"{options.profile}: there is no such profile; make it with `calibrate --profile`")
    camera = options.camera or "auto"
    if not (camera.lower() in CAMERA_KINDS or is_stream(camera) or os.path.exists(camera)):
        from table_assistant.devices.cameras import open_camera

        open_camera(camera, settings)  # which says what is wrong with it
    rules = options.rules or settings.rules
    return PlayOptions(
        settings,
        data_folder(options.data_dir),
        options.profile or settings.profile or profile_folder(options.data_dir),
        camera=options.camera,
        rules=load_rules(rules) if rules else None,
        size=options.size,
        record=options.record,
        phones=options.phones,
        is_profile_named=bool(options.profile),
    )


def _replay(folder: Path) -> int:
    from table_assistant.app.replay import replay

    with progress_line() as progress:
        verdict = replay(folder, progress)
    if verdict.difference:
        print(f"The replay differs at step {verdict.steps}. {verdict.difference}")
        return 1
    print(f"The replay agrees with the recording: {verdict.steps} steps, {verdict.frames} of them frames.")
    return 0


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]{1,5})[x×]([0-9]{1,5})", text.strip().lower()):
        size = int(match[1]), int(match[2])
        if all(
            low <= side <= high for low, side, high in zip(SMALLEST_WINDOW, size, LARGEST_WINDOW, strict=True)
        ):
            return size
    raise argparse.ArgumentTypeError(f"{text!r} is not a size like 800x480, from 320x240 to 7680x4320")


def _terminate(_signal: int, _frame: object) -> None:
    raise _Terminated


def _leave_busy_threads(status: int) -> None:
    """Python can abort if it winds down while a thread is inside OpenCV. All is saved and closed by now."""
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join(FAREWELL_SECONDS)
            if thread.is_alive():
                with suppress(OSError):
                    sys.stdout.flush()
                os._exit(status)
