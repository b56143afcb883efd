"""What makes a painted screen hard to read."""

import json
from functools import cache
from itertools import combinations

import pygame
import pytest

from table_assistant.display import fonts
from table_assistant.display.painter import Painter
from table_assistant.screens.screen import Screen

OVERHANG = 0.06  # of the font size: a letter such as j reaches a little beyond its own place

needs_hangul_font = pytest.mark.skipif(
    fonts.hangul_font() is None, reason="this system has no Hangul font: install fonts-nanum"
)


def paint(screen, size=(800, 480), painter=None, **options):
    surface = pygame.Surface(size, 0, 32)
    return surface, (painter or Painter()).paint(surface, screen, **options)


@cache
def _unseen_surface(size):
    surface = pygame.Surface(size, 0, 32)
    surface.set_clip((0, 0, 0, 0))
    return surface


def layout_of(screen, size=(800, 480), painter=None, **options):
    """Where `paint` would put everything. All the same drawing runs, but clipped away, which is quicker."""
    return (painter or Painter()).paint(_unseen_surface(size), screen, **options)


def through_json(screen):
    copy = Screen.from_json(json.loads(json.dumps(screen.to_json())))
    assert copy == screen
    return copy


def faults(texts, size=(800, 480), smallest=0):
    """Every text that is clipped, overlaps another, lacks a glyph or is under `smallest` pixels."""
    found = []
    for text in texts:
        slack = 2 * max(round(text.size * OVERHANG), 1)
        if not text.box.inflate(slack, slack).contains(text.rect):
            found.append(f"{text.text!r} at {text.rect} spills out of {text.box}")
        if not pygame.Rect((0, 0), size).contains(text.rect):
            found.append(f"{text.text!r} at {text.rect} runs off the screen")
        if missing := missing_glyphs(text.text):
            found.append(f"{text.text!r} has no glyph for {missing!r}")
        if text.size < smallest:
            found.append(f"{text.text!r} shrank to {text.size} pixels")
    pairs = combinations(texts, 2)
    return found + [f"{a.text!r} overlaps {b.text!r}" for a, b in pairs if a.rect.colliderect(b.rect)]


def missing_glyphs(text):
    """The characters that would be drawn as empty boxes."""
    return "".join(c for c in dict.fromkeys(text) if not c.isspace() and fonts.font_for(c) is None)
