"""`play --record`: keeps the settled frames and the presses of an evening, and what came of each."""

import itertools
import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2

from table_assistant.core.archive import Archive, Json
from table_assistant.core.codec import encode
from table_assistant.core.errors import InputError
from table_assistant.core.inputs import Input, Press, Scroll, Select, Tap, Touch, Typed
from table_assistant.formats.lessons import save_lesson
from table_assistant.rules.tables import Rules
from table_assistant.screens.screen import Screen
from table_assistant.store.games import GameStore
from table_assistant.store.profiles import load_profile_lesson
from table_assistant.vision.lesson import Image

FORMAT = 3  # the logs of format 2 were never migrated; format 1 has no readings and no `auto_advance`
FRAMES_FOLDER = "frames"
STEPS_FILE = "steps.jsonl"
JPEG_QUALITY = 95  # loses less than the sensor's noise adds, at a fifth of a PNG's size

log = logging.getLogger(__name__)


def check_empty(folder: Path) -> None:
    try:
        if folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder}: is not empty; --record needs a new or empty folder")
    except OSError as error:
        raise InputError(f"{folder}: cannot record here: {error.strerror}") from error


def input_step(given: Input) -> Json:
    match given:
        case Press():
            return {"press": given.value}
        case Tap(index, step):
            return {"tap": [index, step]}
        case Select(key):
            return {"select": key}
        case Scroll(index):
            return {"scroll": index}
        case Typed(text):
            return {"typed": text}
        case Touch():  # only the wizard has photos to touch, and it is not recorded
            return {}


def outcome(screen: Screen, archive: Archive) -> Json:
    """What a replay must arrive at too. It holds no wording, so a reworded screen fails no recording."""
    latest = archive.games()[-1:]
    return {
        "screen": screen.name,
        "prices": {quote.company: quote.price for quote in screen.ticker},
        "forecasts": {quote.company: quote.forecast for quote in screen.ticker if quote.forecast},
        "events": sum(game.events for game in latest),
        "totals": [player["total"] for game in latest if game.result for player in game.result["players"]],
    }


class Recorder:
    """Writes a recording. If the disk fails, it stops, `has_failed` turns true and the game goes on."""

    def __init__(
        self,
        folder: Path,
        store: GameStore,
        rules: Rules | None,
        language: str,
        auto_advance: bool | None = None,
        can_shut_down: bool = False,
    ) -> None:
        self.has_failed = False
        self._folder = folder
        self._store = store
        self._frames = itertools.count(1)
        self._lessons = itertools.count(1)
        try:
            (folder / FRAMES_FOLDER).mkdir(parents=True, exist_ok=True)
            store.copy_to(folder)  # an evening may begin by resuming a game, or with a rematch
            self._write(
                {
                    "format": FORMAT,
                    "language": language,
                    "rules": encode(rules),
                    "auto_advance": auto_advance,
                    "can_shut_down": can_shut_down,
                }
            )
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{folder}: cannot record here: {error}") from error

    def note(self, step: Json, screen: Screen, *, is_local: bool = False) -> None:
        """Records a step. The pages about phones are no part of the game, so what they show is left out."""
        if not self.has_failed:
            with self._failing_softly():
                self._write({**step, "then": {} if is_local else outcome(screen, self._store)})

    def keep_frame(self, frame: Image) -> str | None:
        """Saves a frame, and returns the file's name."""
        name = f"{FRAMES_FOLDER}/{next(self._frames):05}.jpg"
        with self._failing_softly():
            content = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
            (self._folder / name).write_bytes(content.tobytes())
            return name
        return None

    def keep_lesson(self, profile_folder: Path, side: str) -> str:
        name = f"lesson-{next(self._lessons)}"
        if not self.has_failed:
            with self._failing_softly():
                save_lesson(load_profile_lesson(profile_folder, side), self._folder / name)
        return f"{name}/lesson.json"

    def _write(self, line: Json) -> None:
        with (self._folder / STEPS_FILE).open("a", encoding="utf-8") as file:
            file.write(json.dumps(line) + "\n")

    @contextmanager
    def _failing_softly(self) -> Iterator[None]:
        try:
            yield
        except (OSError, InputError) as error:
            log.warning("%s: the recording has stopped: %s", self._folder, error)
            self.has_failed = True
