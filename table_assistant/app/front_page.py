"""A stored game's front page as a PNG. For phones, a process of its own makes it, so the table never waits.

`python -m` reads the game from standard input and writes the picture to standard output.
"""

import json
import os
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

from table_assistant.core.archive import Json, StoredGame
from table_assistant.display.front_page import front_page_png
from table_assistant.rules.engine import apply
from table_assistant.rules.events import PlayersChanged
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.screens.phases import results
from table_assistant.story.moment import Known
from table_assistant.tracking.log import GameLog

PATIENCE_SECONDS = 120
NICENESS = 10


def picture_of(stored: StoredGame, entries: list[Json], language: str) -> bytes:
    """Draws it with the names that the stored result has. Raises ValueError if the log falls short."""
    log = GameLog.replay(entries, stored.result)
    game = log.game
    if not (stored.result and game.phase is Phase.FINALE and results.result_of(game)):
        raise ValueError("its log does not reach its result")
    names = dict(zip(game.seats, (player["name"] for player in stored.result["players"]), strict=True))
    players = tuple(
        replace(one, name=names.get(seat, one.name)) for seat, one in enumerate(game.setup.players)
    )
    game = apply(game, PlayersChanged(players))
    page = results.front_page(
        Known.of(log.explanation, game), score(game.sheet, game.rules), stored.started[:10]
    )
    return front_page_png(page, language)


def picture_by_process(stored: StoredGame, entries: list[Json], language: str) -> bytes:
    """Raises OSError or SubprocessError."""
    given = json.dumps([asdict(stored), entries, language]).encode()
    environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    home = Path(__file__).parents[2]  # where the package is, whatever the working folder holds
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
    stored, entries, language = json.load(sys.stdin)
    sys.stdout.buffer.write(picture_of(StoredGame(**stored), entries, language))


if __name__ == "__main__":
    main()
