import io
from dataclasses import replace
from string import Formatter

import pytest
from babel.messages.mofile import read_mo, write_mo

from table_assistant.core.errors import InputError
from table_assistant.core.language import LANGUAGES, _, ngettext, translated
from table_assistant.display.figures.pictures import PICTURES
from table_assistant.display.painter import Painter
from table_assistant.screens.screen import Picture
from table_assistant.vision.lesson import Photo
from table_assistant.vision.lesson_checks.board import check_picture
from tests.display.legibility import faults, layout_of, needs_hangul_font, through_json
from tests.display.samples import IN_GAME
from tests.screens.tour import every_screen
from tests.teaching.owner import Owner
from tests.teaching.tables import true_lesson
from tools import catalogue

SMALLEST_TEXT = 11  # pixels at 800x480
EVERY_LANGUAGE = [pytest.param(code, marks=[needs_hangul_font] * (code == "ko")) for code in LANGUAGES]
REFRESH = "run `python tools/catalogue.py` and translate what it lists"
TERMS = {
    "Information": "정보",
    "Supply": "공급",
    "Demand": "수요",
    "Action": "액션",
    "Selling": "매매",
    "Movement": "변동",
    "Split": "주식 분할",
    "Bankruptcy": "부도",
    "Dividend": "배당금",
    "Majority": "대주주",
    "Bonds": "채권",
    "Commodities": "상품",
    "Taxes": "세금",
    "Fee": "거래수수료",
    "First player": "선플레이어",
    "Forecast": "주가전망",
    "Investors": "투자자",
}


def every_picture(language):
    return [replace(IN_GAME, figure=Picture(name)) for name in PICTURES]


def fields(message):
    return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(message) if name is not None}


@pytest.fixture(scope="module")
def marked():
    return {message.id for message in catalogue.extract() if message.id}


@pytest.mark.parametrize("code", catalogue.TRANSLATED)
class TestCatalogue:
    def test_it_translates_exactly_the_texts_of_the_source(self, code, marked):
        messages = catalogue.load(code)
        assert {message.id for message in messages if message.id} == marked, REFRESH
        assert catalogue.untranslated(messages) == [], REFRESH

    def test_each_translation_has_the_fields_of_its_source(self, code):
        for message in catalogue.load(code):
            source, texts = (
                (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
            )
            assert not source or all(fields(text) == fields(source) for text in texts if text), source

    def test_the_compiled_file_is_up_to_date(self, code):
        compiled = io.BytesIO()
        write_mo(compiled, catalogue.load(code))
        shipped = catalogue.po_path(code).with_suffix(".mo").read_bytes()
        assert translations(shipped) == translations(compiled.getvalue()), REFRESH


def translations(compiled):
    return {str(message.id): message.string for message in read_mo(io.BytesIO(compiled)) if message.id}


def test_korean_uses_the_games_own_terms_and_one_plural():
    assert {english: translated(_(english), "ko") for english in TERMS} == TERMS
    assert {translated(ngettext("{count} row", "{count} rows", count), "ko") for count in (1, 2)} == {
        "{count}줄"
    }


@pytest.mark.parametrize("code", EVERY_LANGUAGE)
@pytest.mark.parametrize("screens", [every_screen, every_picture], ids=["tour", "pictures"])
def test_every_screen_can_be_read_with_five_long_names_and_survives_json(code, screens):
    painter, found = Painter(), set()
    for screen in screens(code):
        # The painter draws nothing but the translated screen, so two that are equal look the same.
        assert translated(through_json(screen), code) == translated(screen, code)
        texts = layout_of(screen, painter=painter, language=code).texts
        found |= {f"{screen.name}: {fault}" for fault in faults(texts, smallest=SMALLEST_TEXT)}
    assert sorted(found) == []


def test_a_refused_photo_is_korean_in_the_wizard_and_english_on_the_command_line(tmp_path):
    owner = Owner(tmp_path, true_lesson(batches=()))
    owner.press("start", "by-hand")
    dark = Photo("dark", owner.truth.board.photo.image // 12)
    owner.show(dark)
    owner.press("next", "take", "next")
    assert "너무 어둡습니다" in translated(owner.screen.lines[0], "ko")
    with pytest.raises(InputError, match="the photo is too dark"):
        check_picture(dark.name, dark.image)
