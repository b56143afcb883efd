"""`profile`: move what the assistant was taught between machines, as one file."""

import argparse
from pathlib import Path

from table_assistant.commands.profile_flags import add_profile_flags, chosen_profile, summary
from table_assistant.commands.progress import progress_line
from table_assistant.store.profiles import export_profile, import_profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action", choices=("export", "import"), help="write the profile to FILE, or replace it with FILE's"
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a ZIP archive; to import, its folder too")
    add_profile_flags(parser)


def run(options: argparse.Namespace) -> int:
    folder = chosen_profile(options)
    if options.action == "export":
        export_profile(folder, options.file)
        print(f"Exported {folder} to {options.file}")
    else:
        with progress_line() as progress:
            profile = import_profile(options.file, folder, progress)
        print(f"Imported into {folder}: {summary(profile.taught)}")
    return 0
