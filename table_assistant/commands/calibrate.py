"""`calibrate`: teach the assistant a copy of the game, on screen, from four photos or from a lesson file."""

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
from table_assistant.core.names import COMPANIES
from table_assistant.core.teaching import BoardRules
from table_assistant.formats.fields import Field
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_lesson_photo
from table_assistant.formats.settings import load_settings
from table_assistant.store.draft import has_draft
from table_assistant.store.profiles import add_to_profile, check_writable, lesson_file, save_profile
from table_assistant.vision.four_photos.board import find_board, lesson_from_photos
from table_assistant.vision.lesson import Lesson
from table_assistant.vision.profile import Profile, Progress, teach_checked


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
    source.add_argument(
        "--shown",
        type=Path,
        nargs=4,
        metavar=("EMPTY", "LOWEST", "HIGHEST", "START"),
        help="teach with no screen, from photos of the empty board and of the markers in three positions",
    )
    parser.add_argument(
        "--tracks",
        metavar="COMPANY,...",
        help="with --shown: whose the tracks are, from the top or the left, where their colours do not tell",
    )
    parser.add_argument(
        "--add", action="store_true", help="with no screen: keep the other board side and the other cards"
    )
    parser.add_argument(
        "--anyway", action="store_true", help="with no screen: warn of what looks mistaken, and save it"
    )
    parser.add_argument("--language", type=str.lower, choices=LANGUAGES, help="of the wizard")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    add_rules_flag(parser)
    add_profile_flags(parser)


def run(options: argparse.Namespace) -> int:
    folder, has_screen = chosen_profile(options), not (options.lesson or options.shown)
    if options.add and has_screen:
        raise InputError(
            "--add goes with --from or --shown; the wizard always adds to the profile that is there"
        )
    if options.anyway and has_screen:
        raise InputError("--anyway goes with --from or --shown; the wizard asks on its screen")
    if options.tracks and not options.shown:
        raise InputError("--tracks goes with --shown")
    check_writable(folder)
    if has_screen:
        with ExitStack() as closing:
            profile = _teach_on_screen(options, folder, closing)
    else:
        profile = _teach_from_files(options, folder)
    print(
        f"Taught {folder}: {summary(profile.taught)}" if profile else f"The profile in {folder} is unchanged"
    )
    if profile and not options.lesson:
        print(f"Its lesson is {lesson_file(folder)}")
    if has_draft(folder) and has_screen:
        print("The unfinished lesson is kept: run `calibrate` again to carry on")
    return 0


def _teach_from_files(options: argparse.Namespace, folder: Path) -> Profile:
    rules = chosen_rules(options)
    lesson = load_lesson(options.lesson, rules) if options.lesson else _shown(options, rules.board)

    def teach(whole: Lesson, progress: Progress | None) -> Profile:
        profile = teach_checked(whole, rules.board, progress)
        # What was taught before is not this lesson's fault.
        names = {card.name for card in lesson.cards}
        warnings = [d.text for d in profile.warnings if (names & set(d.cards) if d.cards else lesson.board)]
        if warnings and not options.anyway:
            source = options.lesson or options.shown[0]
            raise InputError(
                f"{source}: {' '.join(warnings)} If the lesson is right after all, add --anyway."
            )
        accepted.extend(warnings)
        return profile

    accepted: list[str] = []
    with progress_line() as progress:
        profile = (add_to_profile if options.add else save_profile)(lesson, folder, progress, teach)
    for warning in accepted:
        print(f"table-assistant: warning: {warning}", file=sys.stderr)
    return profile


def _shown(options: argparse.Namespace, rules: BoardRules) -> Lesson:
    companies = _companies(options.tracks) if options.tracks else []
    photos = [load_lesson_photo(path)[0] for path in options.shown]
    board = find_board(photos, rules)
    for track, company in enumerate(companies):
        if company not in board.companies[track]:
            seen = " or ".join(board.companies[track])
            raise InputError(
                f"--tracks: by its colour or its spaces, track {track + 1} is {seen}, not {company}"
            )
        board = board.naming(track, company)
    if board.unnamed is not None:
        raise InputError(
            f"{options.shown[0]}: the tracks' colours do not tell whose they are. Name them from the top or"
            f" the left of this photo, like --tracks {','.join(COMPANIES)}"
        )
    for note in board.notes:
        print(f"table-assistant: {note}", file=sys.stderr)
    return lesson_from_photos(board, photos, rules)


def _companies(listed: str) -> list[str]:
    companies = [Field(name.strip(), "--tracks").company() for name in listed.split(",") if name.strip()]
    if sorted(companies) != sorted(COMPANIES):
        raise InputError(f"--tracks: name each of the {len(COMPANIES)} companies once, with commas between")
    return companies


def _teach_on_screen(options: argparse.Namespace, folder: Path, closing: ExitStack) -> Profile | None:
    # Imported here, so that `--from` starts quickly and needs no screen, camera or pins.
    from table_assistant.app.loop import MainLoop
    from table_assistant.app.photo_sources import Album, LiveCamera
    from table_assistant.app.teaching import Teaching
    from table_assistant.devices.buttons import open_buttons
    from table_assistant.devices.cameras import ask_for_camera, open_camera
    from table_assistant.devices.feed import Feed
    from table_assistant.devices.webcam import permission_advice
    from table_assistant.display.sounds import Speaker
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
    speaker = Speaker()
    closing.callback(speaker.close)
    teaching = Teaching(
        album or LiveCamera(lambda: feed.latest), folder, rules, language, [speaker.play] * settings.sound
    )
    loop.open(teaching)
    loop.run()
    teaching.close(wait=True)
    return teaching.saved
