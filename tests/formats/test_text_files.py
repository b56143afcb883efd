"""The encodings in which editors and spreadsheets save a short file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from table_assistant.core.errors import InputError
from table_assistant.formats.text_files import read_text

SHEET = "Name,Cash,Cosmic\n{},12,3\nAnn,40,\nPrice,,8\n"
UNUSUAL = ("Tom형", "金", "★Max★", "ÉÉÉ", "Åke", "O’Brien", "Дима", "🙂", "coding: cp1252 é")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "file"

    def run(content):
        path.write_bytes(content)
        return read_text(path)

    return run


@pytest.mark.parametrize("name", UNUSUAL)
def test_unicode_is_read_whatever_the_names(read, name):
    text = SHEET.format(name)
    assert read(text.encode()) == text
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        assert read(f"\ufeff{text}".encode(encoding)) == text


@settings(max_examples=200, deadline=None)
@given(st.text("aZ9 \n,.#$(é߃’“€민형똠金★🙂\u0301\xa0"), st.sampled_from([1, 300]))
def test_utf_8_is_never_misread(read, text, repeats):
    assert read((text * repeats).encode()) == text * repeats


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "cp949") for text in ("# 점수 ※ 1번", "A팀 ①", "♥", SHEET.format("민수"), 'name = "똠"')),
        *((text, "cp1252") for text in ("José", "Müller € 5", SHEET.format("Zoë"), SHEET.format("“Red”"))),
        *((SHEET.format(name), "cp1252") for name in ("O’Brien", "Núñez", "Conceição", "Ángel")),
    ],
)
def test_windows_code_pages_are_told_apart(read, text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("content", [b"\x81\xff\x8d", SHEET.encode("utf-16-be"), SHEET.encode("utf-32-le")])
def test_what_cannot_be_told_is_refused_with_the_remedy(read, content):
    with pytest.raises(InputError, match=r"file: not text .* save the file as UTF-8"):
        read(content)
