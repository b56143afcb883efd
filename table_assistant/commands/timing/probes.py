"""The processes that `play_costs` measures. Each imports only what it needs, since imports are costs too."""

import itertools
import json
import os
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NoReturn

from table_assistant import cli
from table_assistant.app.tuning import quick_imports, tune_process

BETWEEN_PRESSES_SECONDS = 0.03


def first_screen(folder: Path) -> None:
    """The CPU time of the real command up to its first flip, with a camera and a profile to load."""
    with quick_imports():
        import pygame

    flip = pygame.display.flip

    def flip_and_answer() -> None:
        flip()
        _answer(time.process_time())

    pygame.display.flip = flip_and_answer
    flags = {"camera": "table.png", "profile": "profile", "settings": "settings.toml", "data-dir": "first"}
    sys.exit(cli.main(["play", *(f"--{flag}={folder / name}" for flag, name in flags.items())]))


def read(folder: Path) -> None:
    if status := cli.main(["read", "--json", f"--profile={folder / 'profile'}", str(folder / "large.jpg")]):
        sys.exit(status)
    _answer(_peak_megabytes())


def game(folder: Path, presses: str, idle_seconds: str) -> None:
    """Sits at a still table, keeps an example of its pieces twice, and then presses beside a busy reader."""
    from table_assistant.app.opening import Opening, PlayOptions
    from table_assistant.core.inputs import Press
    from table_assistant.formats.photos import load_photo
    from table_assistant.formats.settings import Settings
    from table_assistant.rules.setup import Setup
    from table_assistant.screens.requests import KeepPieces
    from table_assistant.screens.screen import Tone
    from table_assistant.simulator.game.setups import seated
    from table_assistant.vision.reader import Reader

    tune_process()
    hours = itertools.count(step=3600.0).__next__  # so that no press is taken for a double one
    settings, table = Settings(buttons=False, motion=False), folder / "table.png"
    opening = Opening(
        PlayOptions(settings, folder / "game", folder / "profile", str(table), clock=hours), ExitStack()
    )
    opening.load()
    loop, session = opening.loop, opening.assistant.controller.session
    opening.assistant.controller.begin(Setup(seated(4)))
    while not session.camera.reading.board or session.camera.reading.cards is None:
        loop.turn(None)

    began, worked = time.monotonic(), time.process_time()
    while (left := began + float(idle_seconds) - time.monotonic()) > 0:
        loop.turn(left)
    idle = (time.process_time() - worked) / float(idle_seconds)

    for _ in range(2):
        before = opening.night.profile
        session.stack.ask_for(KeepPieces(json.loads((folder / "pieces.json").read_text())))
        opening.night.catch_up()
        while opening.night.profile is before or not session.camera.reading.board:
            loop.turn(None)
            if session.stack.notice and session.stack.notice.tone is Tone.WARN:
                sys.exit(session.stack.notice.text)
    peak = _peak_megabytes()

    assert opening.night.profile
    reader, frame = Reader(opening.night.profile), load_photo(table).image

    def read_for_ever() -> None:
        while True:
            reader.read(frame)

    threading.Thread(target=read_for_ever, daemon=True).start()
    times = []
    for _ in range(int(presses)):
        time.sleep(BETWEEN_PRESSES_SECONDS)
        worked = time.thread_time()
        loop.press(Press.NEXT)
        times.append(time.thread_time() - worked)
        loop.turn(0)
    _answer({"idle": idle, "peak": peak, "presses": times})


def _peak_megabytes() -> int | None:
    """Known only on Linux. `getrusage` would count the memory of the process that started this one."""
    with suppress(OSError, IndexError):
        return round(int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024)
    return None


def _answer(result: object) -> NoReturn:
    print(json.dumps(result), flush=True)
    os._exit(0)  # other threads may be inside OpenCV


if __name__ == "__main__":
    probe, place, *figures = sys.argv[1:]
    globals()[probe](Path(place), *figures)
