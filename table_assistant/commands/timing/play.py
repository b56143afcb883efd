"""Measures what `play` costs at a Pi camera's full resolution, each thing in a process of its own."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from table_assistant.commands.timing.report import in_ms, verdict_on
from table_assistant.core.errors import DeviceError
from table_assistant.formats.photos import png_bytes
from table_assistant.simulator.demo.rig import DEMO_LOOK
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.store.profiles import save_profile
from table_assistant.vision.profile import Progress

FULL_SIZE = (2304, 1296)
LARGE_SIZE = (9440, 5310)  # 50 megapixels
STARTS = 9
PRESSES = 200
IDLE_SECONDS = 10.0
MOST_MEGABYTES = 300

# Nothing is shown, heard or pressed. Unless Python may keep what it compiles, every start is a first one.
_ENVIRONMENT = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYTHONDONTWRITEBYTECODE": ""}
_EMPTY_WINDOW = """
import time, pygame
pygame.display.init(), pygame.display.set_mode((800, 480)), pygame.display.flip()
print(time.process_time())
"""


@dataclass(frozen=True)
class Cost:
    """One row of the report."""

    what: str
    amount: float
    unit: str
    target: float | None = None  # the most that it should be


def play_costs(progress: Progress) -> list[Cost]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        progress(0, 1, "laying the table")
        _lay_table(folder)
        starts = []
        for done in range(1 + STARTS):  # in turn, so that other work on the machine slows both alike
            progress(done, 1 + STARTS, "the first screen")
            starts.append((_run("-c", _EMPTY_WINDOW), _probe("first_screen", folder)))
        empty, first = (statistics.median(times) for times in zip(*starts[1:], strict=True))
        progress(0, 1, "a game")
        game = _probe("game", folder, PRESSES, IDLE_SECONDS)
        progress(0, 1, "a large photo")
        peaks = {"keeping examples, peak": game["peak"], "50 megapixels read, peak": _probe("read", folder)}
    presses = game["presses"]
    return [
        Cost("an empty pygame window", in_ms(empty), "ms"),
        Cost("the first screen", in_ms(first), "ms"),
        Cost("the first screen, in windows", round(first / empty, 2), "times", 2),
        Cost("a press, median", in_ms(statistics.median(presses)), "ms", 16),
        Cost("a press, 95% within", in_ms(statistics.quantiles(presses, n=20)[-1]), "ms", 16),
        Cost("an idle table", round(100 * game["idle"], 1), "%", 5),
        *(Cost(what, peak, "MB", MOST_MEGABYTES) for what, peak in peaks.items() if peak),
    ]


def costs_as_text(costs: Sequence[Cost]) -> str:
    lines = ["`play` on frames of {}x{}, CPU time and resident memory".format(*FULL_SIZE)]
    for cost in costs:
        verdict = verdict_on(f"{cost.target:g}", cost.amount <= cost.target) if cost.target else ""
        lines.append(f"{cost.what:<32}{cost.amount:>9g} {cost.unit:<13}{verdict}".rstrip())
    return "\n".join(lines)


def _lay_table(folder: Path) -> None:
    lesson = make_lesson(DEMO_LOOK, FULL_SIZE)
    frame = lesson.pieces[0].photo.image
    save_profile(lesson, folder / "profile")
    (folder / "table.png").write_bytes(png_bytes(frame))
    (folder / "large.jpg").write_bytes(cv2.imencode(".jpg", cv2.resize(frame, LARGE_SIZE))[1].tobytes())
    (folder / "settings.toml").write_text("buttons = false\n")
    (folder / "pieces.json").write_text(json.dumps(dict(lesson.pieces[0].on)))


def _probe(name: str, *arguments: object) -> Any:
    return _run("-m", "table_assistant.commands.timing.probes", name, *map(str, arguments))


def _run(*arguments: str) -> Any:
    """Runs Python, and returns the JSON on the last line that it prints."""
    command = [sys.executable, *arguments]
    done = subprocess.run(command, env=os.environ | _ENVIRONMENT, capture_output=True, text=True)
    if done.returncode:
        cause = done.stderr.strip().splitlines()[-1:] or [f"exit status {done.returncode}"]
        raise DeviceError(f"benchmark: `play` could not be measured: {cause[0]}")
    return json.loads(done.stdout.splitlines()[-1])
