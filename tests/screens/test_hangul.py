from functools import reduce

import pytest

from table_assistant.screens.hangul import add_letter
from tests.screens.evening import BACK, DOWN, NEXT, Evening


@pytest.mark.parametrize(
    ("letters", "text"),
    [
        ("ㅃㅏㄹㄱㅏㅇ", "빨강"),
        ("ㄴㅗㄹㅏㅇ", "노랑"),
        ("ㅎㅗㅣㅅㅐㄱ", "회색"),
        ("ㄷㅏㄹㄱ", "닭"),
        ("ㅇㅗㅃㅏ", "오빠"),
        ("ㅏㄱㄱ", "ㅏㄱㄱ"),
    ],
)
def test_letters_join_into_syllables(letters, text):
    assert reduce(add_letter, letters, "") == text


def naming(language):
    evening = Evening(begin=False, language=language)
    evening.choose("new", "2", "player:0", "name")
    return evening


def pick_keys(evening, *keys):
    for key in keys:
        entry = evening.screen.figure
        evening.press(*[DOWN] * ((entry.keys.index(key) - entry.cursor) % len(entry.keys)), NEXT)


def test_four_buttons_enter_a_name_in_hangul_and_latin():
    evening = naming("ko")
    pick_keys(evening, *"ㅍㅏㄹㅏㅇ", "Space", "ABC", "B", "한글", "ㄱ")
    evening.press(BACK)
    pick_keys(evening, "OK")
    assert evening.screen.rows[2].value == "파랑 B"


def test_the_last_syllable_of_a_full_name_can_still_be_finished():
    evening = naming("ko")
    pick_keys(evening, *"ㄱㅏ" * 12, *"ㅇㄴ")
    assert evening.screen.figure.text == "가" * 11 + "강"


def test_an_english_keypad_needs_no_hangul_font():
    assert "".join(naming("en").screen.figure.keys).isascii()
