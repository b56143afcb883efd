"""The command line. A command's module is imported only when it runs, so that `score` needs no OpenCV."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from table_assistant import __version__
from table_assistant.core.errors import AssistantError, InputError
from table_assistant.formats.addresses import unless_secret

COMMANDS = {
    "play": "run a game night",
    "demo": "watch or join a game on a simulated table",
    "calibrate": "teach the assistant your copy of the game",
    "profile": "export or import what it was taught",
    "read": "read photos of a table",
    "follow": "follow a filmed game, and print its record",
    "score": "score a finished game from a sheet",
    "history": "list or export stored games",
    "backup": "save or restore the games and the profile",
    "doctor": "check camera, buttons, screen and files",
    "benchmark": "time the reader and `play` on this machine",
}
CLOSED_PIPE, INTERRUPTED = 141, 130  # as a shell reports those signals


def main(arguments: Sequence[str] | None = None) -> int:
    # pygame greets on standard output, which belongs to --json.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if sys.stdout is None:  # closed by the caller
        sys.stdout = io.TextIOWrapper(io.BytesIO(), "utf-8")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show is no error
    try:
        try:
            options = _parse(sys.argv[1:] if arguments is None else list(arguments))
            return int(options.run(options))
        finally:
            sys.stdout.flush()  # here, where a refusal can still be told
    except AssistantError as error:
        return _fail(str(error), error.exit_status)
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        return _fail(
            "there is not enough memory for this; use fewer or smaller photos", InputError.exit_status
        )
    except OSError as error:
        _discard_unwritten(sys.stdout)
        cause = f"{error.filename or 'the output cannot be written'}: {error.strerror or error}"
        return _fail(cause, CLOSED_PIPE if isinstance(error, BrokenPipeError) else InputError.exit_status)


def _fail(message: str, status: int) -> int:
    try:
        print(f"table-assistant: {message}", file=sys.stderr, flush=True)
    except OSError:
        _discard_unwritten(sys.stderr)
    return status


def _discard_unwritten(stream: TextIO) -> None:
    """Or Python tries again as it exits, with a complaint and a status of its own."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _parse(arguments: list[str]) -> argparse.Namespace:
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
    options, unknown = parser.parse_known_args(arguments)
    if unknown:  # argparse would repeat a camera's password
        parser.error(f"unrecognized arguments: {unless_secret(' '.join(unknown))}")
    return options
