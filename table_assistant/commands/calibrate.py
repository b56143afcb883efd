"""`calibrate`: teach the assistant a copy of the game, on screen or from a lesson file."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from table_assistant.commands.profile_flags import (
    add_profile_flags,
    add_rules_flag,
    chosen_profile,
    chosen_rules,
    summary,
)
from table_assistant.commands.progress import progress_line
from table_assistant.core.errors import DeviceError, InputError
from table_assistant.core.language import LANGUAGES, locale_language
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.settings import load_settings
from table_assistant.store.draft import has_draft
from table_assistant.store.profiles import add_to_profile, check_writable, lesson_file, save_profile
from table_assistant.vision.profile import Profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--camera",
        metavar="pi|webcam|VIDEO|FOLDER",
        help="open the wizard on it (default: whichever there is)",
    )
    source.add_argument(
        "--photos", type=Path, nargs="+", metavar="FILE|FOLDER", help="open the wizard on these photos"
    )
    source.add_argument("--from", dest="lesson", type=Path, metavar="LESSON", help="teach with no screen")
    parser.add_argument(
        "--add", action="store_true", help="with --from: keep the other board side and the other cards"
    )
    parser.add_argument("--language", type=str.lower, choices=LANGUAGES, help="of the wizard")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    add_rules_flag(parser)
    add_profile_flags(parser)


def run(options: argparse.Namespace) -> int:
    folder = chosen_profile(options)
    if options.add and not options.lesson:
        raise InputError("--add goes with --from; the wizard always adds to the profile that is there")
    check_writable(folder)
    if options.lesson:
        lesson = load_lesson(options.lesson, chosen_rules(options))
        with progress_line() as progress:
            profile: Profile | None = (add_to_profile if options.add else save_profile)(
                lesson, folder, progress
            )
    else:
        with ExitStack() as closing:
            profile = _teach_on_screen(options, folder, closing)
    print(
        f"Taught {folder}: {summary(profile.taught)}" if profile else f"The profile in {folder} is unchanged"
    )
    if profile and not options.lesson:
        print(f"Its lesson is {lesson_file(folder)}")
    if has_draft(folder) and not options.lesson:
        print("The unfinished lesson is kept: run `calibrate` again to carry on")
    return 0


def _teach_on_screen(options: argparse.Namespace, folder: Path, closing: ExitStack) -> Profile | None:
    # Imported here, so that `--from` starts quickly and needs no screen, camera or pins.
    from table_assistant.app.loop import MainLoop
    from table_assistant.app.photo_sources import Album, LiveCamera
    from table_assistant.app.teaching import Teaching
    from table_assistant.devices.buttons import open_buttons
    from table_assistant.devices.cameras import ask_for_camera, open_camera
    from table_assistant.devices.feed import Feed
    from table_assistant.devices.webcam import permission_advice
    from table_assistant.display.window import Window

    settings = load_settings(options.settings)
    rules = chosen_rules(options)
    language = options.language or settings.language or locale_language()
    album = Album(options.photos) if options.photos else None
    feed = Feed(lambda: open_camera(options.camera, settings), lambda _frame: None, lambda _is_lost: None)
    closing.callback(feed.close)
    if not album:
        ask_for_camera(options.camera, settings)
    if not album and not feed.start():
        raise DeviceError(
            "camera: there is none. Connect one, or teach with --photos FOLDER or --from LESSON"
            + permission_advice()
        )
    window = Window(fullscreen=options.fullscreen or settings.fullscreen, rotation=settings.rotation)
    closing.callback(window.close)
    loop = MainLoop(window)
    try:
        if buttons := open_buttons(loop.presses.put, settings):
            closing.callback(buttons.close)
    except DeviceError as error:
        print(f"table-assistant: {error}; the wizard goes on by touch", file=sys.stderr)
    teaching = Teaching(album or LiveCamera(lambda: feed.latest), folder, rules, language)
    loop.open(teaching)
    loop.run()
    teaching.close(wait=True)
    return teaching.saved
