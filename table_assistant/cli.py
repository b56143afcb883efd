"""The command line. A command's module is imported only when it runs, so that `score` needs no OpenCV."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from table_assistant import __version__
from table_assistant.core.errors import AssistantError

COMMANDS = {
    "play": "run a game night",
    "demo": "watch or join a game on a simulated table",
    "calibrate": "teach the assistant your copy of the game",
    "profile": "export or import what it was taught",
    "read": "read photos of a table",
    "follow": "follow a filmed game, and print its record",
    "score": "score a finished game from a sheet",
    "history": "list or export stored games",
    "doctor": "check camera, buttons, screen and files",
    "benchmark": "time the reader on this machine",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    # pygame greets on standard output, which belongs to --json.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show is no error
    parser = argparse.ArgumentParser(
        prog="table-assistant", description="An unofficial camera assistant for the board game Stockpile."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if arguments[:1] == [name]:
            module = importlib.import_module(f"table_assistant.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    try:
        return int(options.run(options))
    except AssistantError as error:
        print(f"table-assistant: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader of our output has gone; keep Python from complaining again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
