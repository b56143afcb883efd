"""`doctor`: checks everything that a game night needs, and says how to mend what is wrong."""

import argparse
import json
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import asdict

from table_assistant.app.doctor import camera, files, screen, wiring
from table_assistant.app.doctor.result import CheckResult, Status
from table_assistant.commands.profile_flags import add_profile_flags
from table_assistant.core.errors import DeviceError, InputError
from table_assistant.store.folders import data_folder, profile_folder

PRESS_SECONDS = 10
MOST_PRESS_SECONDS = 600
LINE_WIDTH = 100
STATUS_WIDTH, CHECK_WIDTH = 9, 13


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", metavar="SOURCE", help="pi, webcam, none, a video or a folder of photos")
    add_profile_flags(parser)
    parser.add_argument("--skip-buttons", action="store_true", help="do not wait for presses or a touch")
    parser.add_argument(
        "--wait",
        type=_seconds,
        default=PRESS_SECONDS,
        metavar="SECONDS",
        help=f"how long to wait for each button, and a touch (default {PRESS_SECONDS})",
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(options: argparse.Namespace) -> int:
    results = []
    for result in _examine(options):
        results.append(result)
        if not options.json:
            print(_lines(result), flush=True)
    failed = [result for result in results if result.status is Status.FAILED]
    if options.json:
        print(json.dumps({"ok": not failed, "checks": [asdict(result) for result in results]}))
    if bad_files := [result for result in failed if result.check in files.FILE_CHECKS]:
        raise InputError(bad_files[0].detail)
    if failed:
        raise DeviceError(f"failed: {', '.join(result.check for result in failed)}")
    return 0


def _examine(options: argparse.Namespace) -> Iterator[CheckResult]:
    result, settings = files.check_settings(options.settings)
    folder = data_folder(options.data_dir)
    yield result
    yield files.check_rules(settings.rules)
    yield files.check_data_folder(folder)
    result, profile = files.check_profile(options.profile or settings.profile or profile_folder(folder))
    yield result
    yield screen.check_display(settings)
    yield screen.check_fonts()
    yield screen.check_speaker(settings)
    yield screen.check_voice(settings)
    yield from camera.check_camera(options.camera, settings, profile)
    yield wiring.check_buzzer(settings)
    seconds = 0 if options.skip_buttons else options.wait
    yield from wiring.check_buttons(settings, seconds, _ask)
    yield screen.check_touch(settings, seconds, _ask)


def _ask(request: str) -> None:
    print(request, file=sys.stderr, flush=True)


def _lines(result: CheckResult) -> str:
    status = result.status.upper() if result.status is Status.FAILED else result.status
    indent = " " * (STATUS_WIDTH + CHECK_WIDTH)
    mend = textwrap.wrap(
        result.mend,
        LINE_WIDTH,
        initial_indent=f"{indent}-> ",
        subsequent_indent=f"{indent}   ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join([f"{status:{STATUS_WIDTH}}{result.check:{CHECK_WIDTH}}{result.detail}", *mend])


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) <= MOST_PRESS_SECONDS:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds from 0 to {MOST_PRESS_SECONDS}")
