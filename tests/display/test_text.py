import unicodedata

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from table_assistant.display import fonts, text
from table_assistant.display.canvas import Canvas
from table_assistant.display.painter import NO_HANGUL_FONT
from table_assistant.screens.screen import Screen
from tests.display.legibility import faults, missing_glyphs, needs_hangul_font, paint
from tests.display.samples import plain_screens

AWKWARD = "Wi 한ᄒ中😀é\u0301\u200b\ufeff\ufffe\ud800\U0010ffff\0\t\r\n"
CACHES = (fonts.hangul_font, fonts.latin_font, fonts.font_for, text._runs, text._set, text.measure, text.fit)


@pytest.fixture
def bare_system(monkeypatch):
    """A machine with no font but pygame's own."""
    monkeypatch.setattr(fonts, "_installed", dict)
    monkeypatch.setattr(fonts, "_korean_by_fontconfig", list)
    monkeypatch.setattr(fonts, "find_spec", lambda name: None)
    monkeypatch.delenv(fonts.HANGUL_FONT_VARIABLE, raising=False)
    for cache in CACHES:
        cache.cache_clear()
    yield
    for cache in CACHES:
        cache.cache_clear()


def test_text_wraps_before_it_shrinks():
    block = text.fit("Move each marker to its price", 200, 100, 24)
    assert (block.size, len(block.lines)) == (24, 2)


def test_text_shrinks_to_keep_to_one_line():
    block = text.fit("Move each marker to its price", 200, 100, 24, lines=1)
    assert block.lines == ("Move each marker to its price",)
    assert 180 < block.width <= 200


def test_a_word_longer_than_the_box_is_broken_and_loses_nothing():
    block = text.fit("/home/" + "x" * 200, 200, 100, 24)
    assert "".join(block.lines) == "/home/" + "x" * 200
    assert block.width <= 200


@given(st.text(st.sampled_from(AWKWARD), max_size=40))
def test_any_text_is_drawn_within_the_width_of_its_box(words):
    canvas = Canvas(pygame.Surface((800, 480)))
    assert canvas.text(words, canvas.box.at_most(200, 300), 24).w <= 200


def test_a_missing_glyph_is_detected_though_the_font_reports_metrics():
    assert fonts.has_glyph(fonts.latin_font(), "A")
    assert not fonts.has_glyph(fonts.latin_font(), "한")
    assert missing_glyphs("$5 − \u0379") == "\u0379"


@needs_hangul_font
def test_a_hangul_name_is_drawn_on_an_english_screen():
    def drawn(name):
        return paint(Screen("", f"{name} wins"))[0].get_buffer().raw

    assert drawn("빨강") != drawn("노랑")
    assert drawn(unicodedata.normalize("NFD", "빨강")) == drawn("빨강")


def test_with_no_hangul_font_the_screen_says_how_to_get_one(bare_system):
    assert fonts.hangul_font() is None
    assert NO_HANGUL_FONT.text in [drawn.text for drawn in paint(Screen("", "빨강 wins"))[1].texts]
    assert NO_HANGUL_FONT.text not in [drawn.text for drawn in paint(Screen("", "Red wins"))[1].texts]


def test_pygames_own_font_serves_when_there_is_no_other(bare_system):
    assert fonts.latin_font().name == pygame.font.get_default_font()
    assert [fault for screen in plain_screens() for fault in faults(paint(screen)[1].texts)] == []


def test_a_chosen_hangul_font_that_is_no_font_is_passed_over(bare_system, monkeypatch, tmp_path):
    (tmp_path / "broken.ttf").write_text("not a font")
    monkeypatch.setenv(fonts.HANGUL_FONT_VARIABLE, str(tmp_path / "broken.ttf"))
    assert fonts.hangul_font() is None


def test_text_can_be_drawn_after_pygame_has_quit():
    paint(Screen("", "Before"))
    pygame.quit()
    assert paint(Screen("", "After"))[1].texts[-1].rect.w > 0
