"""Wraps, shrinks and draws text, in pixels. Each character comes from the first font that has it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from table_assistant.display import fonts, sprites
from table_assistant.display.theme import Colour

LEADING = 1.2  # the height of a line, in font sizes
_BASELINE = 0.92  # from the top of a line: capitals and digits then sit in its middle
_FALLBACK_ZOOM = 0.92  # other fonts look larger than Source Sans at the same size
_MINUS = re.compile(r"(?<!\S)-(?=[\d$])")  # a hyphen is too small to tell a fall from a rise
_INK_ALPHA = 64
_SHRINK = 0.94
_SMALLEST = 4  # pixels
_WHOLE_WORDS_DOWN_TO = 0.42  # of the size asked for; below it, long words are broken


@dataclass(frozen=True)
class Block:
    """Text broken into lines at a size."""

    lines: tuple[str, ...]
    size: int
    bold: bool

    @cached_property
    def height(self) -> int:
        return round(len(self.lines) * self.size * LEADING)

    @cached_property
    def width(self) -> int:
        return max((measure(line, self.size, self.bold) for line in self.lines), default=0)


@dataclass(frozen=True)
class DrawnText:
    text: str
    rect: pygame.Rect  # the ink
    box: pygame.Rect  # the room that it was given
    size: int


@lru_cache(maxsize=2048)
def _runs(line: str, bold: bool) -> tuple[tuple[Path, str], ...]:
    runs: list[tuple[Path, str]] = []
    for character in line:
        if character == " " and runs:  # a font's own space suits its letters
            path = runs[-1][0]
        elif found := fonts.font_for(character, bold):
            path = found
        else:  # older pygames raise on some characters that no font has
            path, character = fonts.latin_font(bold), "\ufffd"
        before = runs.pop()[1] if runs and runs[-1][0] == path else ""
        runs.append((path, before + character))
    return tuple(runs)


def _font(path: Path, size: int, bold: bool) -> pygame.font.Font:
    return fonts.load(path, size if path == fonts.latin_font(bold) else round(size * _FALLBACK_ZOOM))


@lru_cache(maxsize=8192)
def measure(line: str, size: int, bold: bool = False) -> int:
    return sum(_font(path, size, bold).size(run)[0] for path, run in _runs(line, bold))


def _break_word(word: str, width: int, size: int, bold: bool) -> list[str]:
    pieces = [""]
    for character in word:
        if pieces[-1] and measure(pieces[-1] + character, size, bold) > width:
            pieces.append("")
        pieces[-1] += character
    return pieces


def as_drawn(text: str) -> str:
    """The text with its letters composed, and a true minus before a figure."""
    return _MINUS.sub("−", unicodedata.normalize("NFC", text))


def wrap(text: str, width: int, size: int, bold: bool = False, *, break_words: bool = False) -> Block:
    """Breaks the text into lines at spaces and newlines, in Korean as in English."""
    lines: list[str] = []
    for paragraph in as_drawn(text).splitlines():
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if measure(longer, size, bold) <= width:
                line = longer
                continue
            if line:
                lines.append(line.rstrip())
            *full, line = _break_word(word, width, size, bold) if break_words else [word]
            lines += full
        lines.append(line)
    return Block(tuple(lines), size, bold)


def smaller(size: int) -> int:
    return min(size - 1, round(size * _SHRINK))


@lru_cache(maxsize=2048)
def fit(text: str, width: int, height: int, size: int, bold: bool = False, lines: int | None = None) -> Block:
    """The text at the largest size, up to `size`, at which it fits the room in at most `lines` lines."""
    size = wanted = max(min(size, int(height / LEADING)), _SMALLEST)
    if lines == 1:
        text = " ".join(text.splitlines())
    while True:
        block = wrap(text, width, size, bold, break_words=size < wanted * _WHOLE_WORDS_DOWN_TO)
        few_enough = lines is None or len(block.lines) <= lines
        if size <= _SMALLEST or (few_enough and block.height <= height and block.width <= width):
            return block
        size = smaller(size)


class _Run(NamedTuple):
    """A stretch of a line in one font."""

    path: Path
    words: str
    size: int
    bold: bool
    colour: Colour

    def render(self) -> pygame.Surface:
        font = _font(self.path, self.size, self.bold)
        if not font.size(self.words)[0]:  # pygame refuses to draw a text of no width
            return pygame.Surface((1, 1), pygame.SRCALPHA, 32)
        return font.render(self.words, True, self.colour)


@lru_cache(maxsize=2048)
def _set(line: str, size: int, bold: bool, colour: Colour) -> tuple[tuple[_Run, int, pygame.Rect], ...]:
    """Each run of a line, with its ascent and the place of its ink."""
    runs = (_Run(path, words, size, bold, colour) for path, words in _runs(line, bold))
    return tuple(
        (
            run,
            _font(run.path, size, bold).get_ascent(),
            sprites.cache.get(run, run.render).get_bounding_rect(_INK_ALPHA),
        )
        for run in runs
    )


def draw(
    surface: pygame.Surface, block: Block, box: pygame.Rect, colour: Colour, across: float, down: float
) -> DrawnText:
    """Draws a block of text. `across` and `down` place it in the box, from 0 (left, top) to 1."""
    size, bold = block.size, block.bold
    top = box.y + (box.h - block.height) * down
    inks = []
    for number, line in enumerate(block.lines):
        x = round(box.x + (box.w - measure(line, size, bold)) * across)
        baseline = round(top + (number * LEADING + _BASELINE) * size)
        for run, ascent, ink in _set(line, size, bold, colour):
            sprite, y = sprites.cache.get(run, run.render), baseline - ascent
            surface.blit(sprite, (x, y))
            if ink:
                inks.append(ink.move(x, y))
            x += sprite.get_width()
    rect = inks[0].unionall(inks[1:]) if inks else pygame.Rect(box.topleft, (0, 0))
    return DrawnText(" ".join(block.lines), rect, box, size)
