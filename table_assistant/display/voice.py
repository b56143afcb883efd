"""Says headlines aloud, one at a time on a thread of its own, and drops those that have gone stale."""

import logging
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import pygame

from table_assistant.core.language import translated
from table_assistant.display.speech_engines import Engine, SpeechError
from table_assistant.screens.requests import Headline, Topic

STALE_SECONDS = 20.0  # a line that has waited so long is no longer news
MOST_WAITING = 6
PAUSE_SECONDS = 0.25

log = logging.getLogger(__name__)

_KOREAN_COMPANIES = {
    "Cosmic": "코스믹",
    "Computers": "컴퓨터",
    "Bottomline": "바텀라인",
    "Bank": "은행",
    "Leading": "리딩",
    "Laboratories": "연구소",
    "American": "아메리칸",
    "Automotive": "자동차",
    "Stanford": "스탠포드",
    "Steel": "철강",
    "Epic": "에픽",
    "Electric": "전기",
}
_MONEY = re.compile(r"([-−]?)\$(\d+)")
_STEPS = re.compile(r"(?<!\w)([-−+])(?=\d)")
_KOREAN_NUMBER = re.compile(r"(\d+) ?(장|칸|명|개|번(?!째| 더미| 칸)|)")
_SINO_KOREAN = "영일이삼사오육칠팔구"
_NATIVE_KOREAN = ("한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열")
# Square brackets start phonemes or commands in espeak-ng and macOS, so a name must not bring any.
_UNSPOKEN = re.compile(r"[\[\]<>·•→\x00-\x1f]")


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
        """Queues a headline in place of any on its topic, and returns at once."""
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


def spoken(text: str, language: str) -> str:
    """Rewrites a text to be pronounced. Engines drop a dollar sign and misread Korean numbers."""
    text = _UNSPOKEN.sub(" ", text)
    return " ".join((_korean(text) if language == "ko" else _english(text)).split())


def _english(text: str) -> str:
    text = _MONEY.sub(lambda m: f"{m[1]}{m[2]} dollar{'' if m[2] == '1' else 's'}", text)
    return _STEPS.sub(lambda m: "plus " if m[1] == "+" else "minus ", text)


def _korean(text: str) -> str:
    for english, korean in _KOREAN_COMPANIES.items():
        text = re.sub(rf"(?<![A-Za-z]){english}(?![A-Za-z])", korean, text)
    text = _MONEY.sub(r"\1\2 달러", text)
    text = _STEPS.sub(lambda m: "플러스 " if m[1] == "+" else "마이너스 ", text)
    return _KOREAN_NUMBER.sub(lambda m: f"{_korean_number(int(m[1]), counts=bool(m[2]))} {m[2]}", text)


def _korean_number(number: int, *, counts: bool) -> str:
    """Spells out a number. Cards, spaces, people and times are counted in native numerals."""
    if counts and 1 <= number <= len(_NATIVE_KOREAN):
        return _NATIVE_KOREAN[number - 1]
    if not 0 < number < 10_000:
        return "".join(_SINO_KOREAN[int(digit)] for digit in str(number))
    places = zip(f"{number:04}", ("천", "백", "십", ""), strict=True)
    return "".join(
        ("" if digit == "1" and unit else _SINO_KOREAN[int(digit)]) + unit
        for digit, unit in places
        if digit != "0"
    )
