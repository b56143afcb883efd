"""`calibrate`: teach the assistant a copy of the game, from a lesson file or on screen."""

import argparse
from pathlib import Path

from table_assistant.commands.profile_flags import add_profile_flags, chosen_profile, summary
from table_assistant.commands.progress import progress_line
from table_assistant.files.lessons import load_lesson
from table_assistant.store.profiles import add_to_profile, save_profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--from", dest="lesson", type=Path, metavar="LESSON", help="teach with no screen")
    parser.add_argument("--add", action="store_true", help="with --from: keep what the lesson leaves out")
    add_profile_flags(parser)


def run(options: argparse.Namespace) -> int:
    folder = chosen_profile(options)
    with progress_line() as progress:
        save = add_to_profile if options.add else save_profile
        profile = save(load_lesson(options.lesson), folder, progress)
    print(f"Taught {folder}: {summary(profile.taught)}")
    return 0
