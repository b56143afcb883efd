"""A stored game's result as a PNG, made in a process of its own so that the table never waits for it.

`python -m` reads the game from standard input and writes the picture to standard output.
"""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from table_assistant.core.archive import Json
from table_assistant.display.poster import poster_bytes
from table_assistant.rules.engine import apply
from table_assistant.rules.events import PlayersChanged
from table_assistant.screens.phases import results
from table_assistant.tracking.log import GameLog

PATIENCE_SECONDS = 120
NICENESS = 10


def make_poster(entries: list[Json], result: Json, language: str) -> bytes:
    """Draws the picture, with the names that `result` gives. Raises OSError or SubprocessError."""
    given = json.dumps({"entries": entries, "result": result, "language": language}).encode()
    environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    home = Path(__file__).parents[3]  # where the package is, whatever the working folder holds
    command = [sys.executable, "-m", __name__]
    return subprocess.run(
        command,
        input=given,
        capture_output=True,
        check=True,
        timeout=PATIENCE_SECONDS,
        env=environment,
        cwd=home,
    ).stdout


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    given = json.load(sys.stdin)
    game = GameLog.replay(given["entries"], given["result"]).game
    names = dict(zip(game.seats, (player["name"] for player in given["result"]["players"]), strict=True))
    players = tuple(
        replace(one, name=names.get(seat, one.name)) for seat, one in enumerate(game.setup.players)
    )
    game = apply(game, PlayersChanged(players))
    result = results.result_of(game)
    assert result
    sys.stdout.buffer.write(poster_bytes(results.summary(game, result), given["language"]))


if __name__ == "__main__":
    main()
