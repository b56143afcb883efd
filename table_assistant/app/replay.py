"""`play --replay`: puts a recording through today's reader and rules, and compares every step."""

import json
import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from table_assistant.app.recording import FORMAT, STEPS_FILE, outcome
from table_assistant.core.codec import decode
from table_assistant.core.errors import InputError
from table_assistant.core.inputs import Input, Press, Scroll, Select, Tap, Typed
from table_assistant.core.language import LANGUAGES
from table_assistant.core.reading import Reading
from table_assistant.formats.fields import Field, check_format
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.rules.events import Event
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import Rules
from table_assistant.screens.controller import Controller
from table_assistant.store.database import FILE_NAME
from table_assistant.store.games import GameStore
from table_assistant.tracking.log import is_migration
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader

T = TypeVar("T")

MAX_STEPS_MEGABYTES = 64
_STEP_KEYS = (
    "press",
    "tap",
    "select",
    "scroll",
    "typed",
    "remote",
    "said",
    "put_aside",
    "frame",
    "reading",
    "cards",
    "unread",
    "lesson",
    "lost",
    "then",
)


@dataclass(frozen=True)
class ReplayResult:
    steps: int
    frames: int
    difference: str = ""  # the first, since all that follows it would differ too


def replay(folder: Path, progress: Callable[[int, int, str], None] | None = None) -> ReplayResult:
    """Replays a recording, touching neither it nor the user's games."""
    header, *steps = _lines(folder / STEPS_FILE)
    check_format(header, FORMAT)
    opening = header.record(("format", "language", "rules", "auto_advance", "can_shut_down"), ("language",))
    # A log now holds observations too, so its length is not that of format 1.
    written_as = opening["format"].whole(1) if "format" in opening else 1
    ignored = ("events",) if written_as == 1 else ()
    language = opening["language"].choice(tuple(LANGUAGES), "language")
    rules = _decoded(Rules, opening["rules"]) if "rules" in opening else None
    auto_advance = opening["auto_advance"].flag() if "auto_advance" in opening else None
    # Presses are replayed in the menu as it was, which in earlier releases always had Shut down.
    can_shut_down = opening["can_shut_down"].flag() if "can_shut_down" in opening else True
    with tempfile.TemporaryDirectory() as scratch:
        if (folder / FILE_NAME).is_file():
            shutil.copyfile(folder / FILE_NAME, Path(scratch, FILE_NAME))
        with GameStore(Path(scratch)) as store:
            controller = Controller(
                store, rules=rules, language=language, auto_advance=auto_advance, can_shut_down=can_shut_down
            )
            if written_as < 3:  # the presses were made when a first game had bonds
                controller.session.first_modules = Setup((), bonds=True)
            player = _Player(controller)
            for done, step in enumerate(steps, 1):
                fields = step.record(_STEP_KEYS, ("then",))
                if misread := player.play(fields):
                    return ReplayResult(done, player.frames, f"{step.file}: {misread}")
                now = outcome(player.controller.screen, store)
                if written_as == 2 and now["events"]:  # a game that it opened has since gained an entry
                    now["events"] -= sum(map(is_migration, store.entries(store.games()[-1].id)))
                for key, recorded in fields["then"].record(now).items():
                    if recorded.value != now[key] and key not in ignored:
                        difference = f"{step.file}: {key} was {recorded.value} and is now {now[key]}"
                        return ReplayResult(done, player.frames, difference)
                if progress:
                    progress(done, len(steps), "replaying")
    return ReplayResult(len(steps), player.frames)


class _Player:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.frames = 0
        self._reader: Reader | None = None

    def play(self, step: dict[str, Field]) -> str:
        """Plays a step, and says how the reader now differs on its frame, if it does."""
        controller, stack = self.controller, self.controller.session.stack
        controller.take_requests()
        for page in [page for page in stack.opened if page.is_local][:1]:
            page.close()
        if (given := _input(step)) is not None:
            controller.press(given, is_remote="remote" in step)
        elif "said" in step and controller.game:
            controller.enter_from_seat([_decoded(Event, event) for event in step["said"].items(0, 10)])
        elif "put_aside" in step:
            controller.session.leave()
            controller.see(Reading())
        elif "lost" in step:
            self.controller.camera_lost(step["lost"].flag())
        elif "lesson" in step:
            profile = teach(load_lesson(step["lesson"].path()))
            self._reader = Reader(profile)
            self.controller.set_camera(profile.taught)
        elif "unread" in step:
            self.controller.see(Reading())
        elif "frame" in step:
            return self._see(step)
        return ""

    def _see(self, step: dict[str, Field]) -> str:
        """Reads a frame again. The game goes by the recorded reading, which drew on unkept frames."""
        if self._reader is None:
            raise step["frame"].error("a frame comes before any lesson")
        recorded = _decoded(Reading, step["reading"]) if "reading" in step else None
        cards = recorded.cards is not None if recorded else "cards" in step and step["cards"].flag()
        reading = self._reader.read(load_photo(step["frame"].path()).image, cards=cards)
        self.controller.see(recorded or reading)
        self.frames += 1
        return _contradiction(recorded, reading) if recorded else ""


def _input(step: dict[str, Field]) -> Input | None:
    if "press" in step:
        return Press(step["press"].choice([press.value for press in Press], "button"))
    if "tap" in step:
        index, direction = step["tap"].items(2, 2)
        return Tap(index.whole(0), direction.whole(-1, 1))
    if "select" in step:
        return Select(step["select"].text())
    if "scroll" in step:
        return Scroll(step["scroll"].whole())
    return Typed(str(step["typed"].value)) if "typed" in step else None


def _contradiction(old: Reading, new: Reading) -> str:
    """The first thing that both readings are sure of, and differently."""
    told: list[tuple[str, Mapping[str, object], Mapping[str, object]]] = [
        ("marker", old.markers, new.markers),
        ("pair", old.pairs, new.pairs),
        ("piece", old.pieces, new.pieces),
    ]
    for what, then, now in told:
        for name in then:
            if then[name] and now.get(name) and then[name] != now[name]:
                return f"the {what} of {name} was {then[name]} and is now {now[name]}"
    return ""


def _lines(path: Path) -> list[Field]:
    try:
        if path.stat().st_size > MAX_STEPS_MEGABYTES << 20:
            raise InputError(f"{path}: larger than the limit of {MAX_STEPS_MEGABYTES} MB")
        # What follows the last line break is empty, or a line that a power cut left unfinished.
        lines = path.read_bytes().split(b"\n")[:-1]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; --replay needs a folder made by --record") from error
    if not lines:
        raise InputError(f"{path}: the recording is empty")
    fields = []
    for number, line in enumerate(lines, 1):
        try:
            fields.append(Field(json.loads(line), f"{path}:{number}"))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}:{number}: not valid JSON") from error
    return fields


def _decoded(kind: type[T], field: Field) -> T:
    try:
        return decode(kind, field.value)
    except ValueError as error:
        raise field.error(str(error)) from error
