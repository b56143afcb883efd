"""Mangled files are read or refused with a one-line message, and never crash a parser."""

import io
import json
import random
import re
from collections import Counter

import PIL.Image
import pytest

from table_assistant.core.codec import encode
from table_assistant.core.errors import InputError
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.formats.rule_files import load_rules
from table_assistant.formats.sheets import load_sheet
from table_assistant.rules.scoring import score
from table_assistant.rules.tables import Rules
from tests.formats.samples import LESSON, RULES, SAMPLES
from tests.soak import SOAK

ROUNDS = 20_000 if SOAK else 200
ODD_VALUES = [
    *(
        "null",
        "true",
        "[]",
        "{}",
        "[[]]",
        '""',
        '" "',
        '"\\u0000"',
        '"\\udc80"',
        '"a\\nb"',
        '"/"',
        '"."',
        '"$"',
    ),
    *("-1", "0", "1", "7", "1e400", "-1e400", "1e-400", "nan", "NaN", "inf", "9" * 400, "0x" + "f" * 5000),
    *("1979-05-27", "07:32:00", '"１２"', '"²"', '"+-1"', '"price//"', '"forecast/"', '"' + "a" * 900 + '"'),
]
TOKEN = re.compile(rb'"[^"\n]*"|[\w.+-]+|\[[^][]*\]|\{[^{}]*\}')
EXAMPLE_RULES = load_rules(RULES)


def photo_file(kind):
    file = io.BytesIO()
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    PIL.Image.linear_gradient("L").resize((40, 30)).convert("RGB").save(file, kind, exif=exif)
    return file.getvalue()


def score_sheet(path):
    json.dumps(score(load_sheet(path, EXAMPLE_RULES), EXAMPLE_RULES).to_json(), ensure_ascii=False).encode()


TARGETS = {
    "sheet.json": (score_sheet, (SAMPLES / "sheet.json").read_bytes()),
    "sheet.toml": (score_sheet, (SAMPLES / "sheet.toml").read_bytes()),
    "rules.toml": (load_rules, re.sub(rb"(?m)^# (?=\w+ = |\[)", b"", RULES.read_bytes())),
    "rules.json": (load_rules, json.dumps(encode(Rules())).encode()),
    "lesson.json": (load_lesson, LESSON.read_bytes()),
    **{f"photo.{kind}": (load_photo, photo_file(kind)) for kind in ("jpeg", "png", "bmp", "webp")},
}


def mangled(content, dice):
    tokens = list(TOKEN.finditer(content))
    if tokens and dice.random() < 0.7:
        start, end = dice.choice(tokens).span()
        new = dice.choice(ODD_VALUES).encode() if dice.random() < 0.7 else dice.choice(tokens)[0]
    else:
        start = dice.randrange(len(content) + 1)
        length = dice.choice([0, 1, 1, 4, len(content)])
        end, new = start + length, dice.randbytes(min(length, 4))
    return content[:start] + new + content[end:]


@pytest.mark.parametrize("name", TARGETS)
def test_mangled_files_are_read_or_refused(tmp_path, name):
    read, content = TARGETS[name]
    (tmp_path / "photos").symlink_to(LESSON.parent / "photos")
    dice, outcomes = random.Random(name), Counter()
    for _ in range(ROUNDS):
        changed = mangled(content, dice)
        (tmp_path / name).write_bytes(mangled(changed, dice) if dice.random() < 0.3 else changed)
        try:
            read(tmp_path / name)
            outcomes["read"] += 1
        except InputError as error:
            assert name in str(error)
            assert "\n" not in str(error)
            outcomes["refused"] += 1
    assert outcomes["read"] and outcomes["refused"]
