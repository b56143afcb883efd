"""Says headlines on a thread of its own, one at a time, and drops those that have gone stale."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import pygame

from table_assistant.core.language import translated
from table_assistant.display.speech.engines import Engine, SpeechError
from table_assistant.display.speech.words import spoken
from table_assistant.screens.requests import Headline, Topic

STALE_SECONDS = 20.0  # a line that has waited so long is no longer news
MOST_WAITING = 6
PAUSE_SECONDS = 0.25

log = logging.getLogger(__name__)


class Playing(Protocol):
    def get_length(self) -> float: ...

    def stop(self) -> None: ...


class Loudspeaker(Protocol):
    def is_open(self) -> bool: ...

    def play_wav(self, wav: bytes) -> Playing | None: ...


@dataclass(eq=False)
class _Line:
    topic: Topic
    words: str
    language: str
    given_at: float
    withdrawn: threading.Event = field(default_factory=threading.Event)


class Voice:
    def __init__(
        self,
        speaker: Loudspeaker,
        find_engines: Callable[[str], list[Engine]],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._speaker, self._find_engines, self._clock = speaker, find_engines, clock
        self._engines: dict[str, list[Engine]] = {}
        self._lines: list[_Line] = []  # the first is being said
        self._changed = threading.Condition()
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    def say(self, headline: Headline, language: str) -> None:
        """Returns at once."""
        words = spoken(translated(headline.text, language), language)
        with self._changed:
            if headline.topic is not Topic.NEWS or not words:
                self._withdraw(headline.topic)
            if words:
                line = _Line(headline.topic, words, language, self._clock())
                # An alarm goes before all that has not begun.
                self._lines.insert(1 if headline.topic is Topic.ALARM else len(self._lines), line)
                del self._lines[1:-MOST_WAITING]
                self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._withdraw(*Topic)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._withdraw(*Topic)
            self._changed.notify()
        self._thread.join(PAUSE_SECONDS)
        for engine in [engine for found in list(self._engines.values()) for engine in found]:
            engine.close()

    def _withdraw(self, *topics: Topic) -> None:
        for line in self._lines:
            if line.topic in topics:
                line.withdrawn.set()
        self._lines = [line for line in self._lines if line.topic not in topics]

    def _run(self) -> None:
        while line := self._next():
            if self._is_fresh(line) and self._speaker.is_open():
                self._speak(line)
            with self._changed:
                self._lines = [other for other in self._lines if other is not line]

    def _next(self) -> _Line | None:
        with self._changed:
            self._changed.wait_for(lambda: self._lines or self._is_closed)
            return None if self._is_closed else self._lines[0]

    def _is_fresh(self, line: _Line) -> bool:
        return not line.withdrawn.is_set() and self._clock() - line.given_at < STALE_SECONDS

    def _speak(self, line: _Line) -> None:
        if line.language not in self._engines:
            self._engines[line.language] = self._find_engines(line.language)
        engines = self._engines[line.language]
        while engines and not self._is_closed:
            try:
                wav = engines[0].render(line.words)
                if self._is_fresh(line) and (playing := self._speaker.play_wav(wav)):
                    line.withdrawn.wait(playing.get_length() + PAUSE_SECONDS)
                    playing.stop()
                return
            except (SpeechError, pygame.error) as error:
                if not self._is_closed:
                    log.warning("The voice failed, and the next best takes over: %s", error)
                engines.pop(0).close()
