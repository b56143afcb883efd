"""`score`, from the file as people save it to what is printed."""

import codecs
import json
import unicodedata

import pytest

from table_assistant.cli import main
from tests.formats.samples import RULES, SAMPLES

SHEET = (SAMPLES / "sheet.json").read_text(encoding="utf-8")
NOTHING = dict.fromkeys(["bonds", "commodities", "taxes", "fees", "adjustment"], 0)
RESULT = {
    "winners": ["Red"],
    "players": [
        {
            "name": "Red",
            "total": 132,
            "money": NOTHING
            | {"cash": 27, "majority": 15, "shares": 50, "bonds": 30, "commodities": 12, "taxes": -2},
        },
        {"name": "노랑", "total": 81, "money": NOTHING | {"cash": 40, "majority": 15, "shares": 26}},
        {
            "name": "Green",
            "total": 37,
            "money": NOTHING | {"cash": 0, "majority": 10, "shares": 32, "fees": -3, "adjustment": -2},
        },
    ],
}


@pytest.fixture
def score(tmp_path, capsys):
    def run(content, *flags, name="sheet.json"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["score", str(tmp_path / name), *(flags or ("--rules", str(RULES), "--json"))])
        return status, *capsys.readouterr()

    return run


SAVED_AS = {
    "clean": str.encode,
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Korean Windows": lambda text: text.encode("cp949"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "decomposed Hangul": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "capitals": lambda text: text.upper().replace("RED", "Red").replace("GREEN", "Green"),
    "quoted": lambda text: text.replace("27", '" 27 "').replace("-2", '"−2"').replace("40", '"$40"'),
    "12.0": lambda text: text.replace("27", "27.0").replace("40", '"40.0"'),
    "full names": lambda text: text.replace('"epic"', "epic").replace("epic", '"Epic Electric"'),
}


@pytest.mark.parametrize("name", ["sheet.json", "sheet.toml"])
@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_a_sheet_gives_the_same_result(score, form, name):
    status, out, err = score(SAVED_AS[form]((SAMPLES / name).read_text(encoding="utf-8")), name=name)
    assert (status, err) == (0, "")
    assert json.loads(out) == RESULT


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"cash": 27', '"csah": 27', "players[1].csah: unknown key 'csah'; the nearest known one is 'cash'"),
        (
            '"cosmic": 3',
            '"cosmik": 3',
            "shares.cosmik: unknown company 'cosmik'; the nearest known one is 'cosmic'",
        ),
        ('"cash": 27', '"cash": 27, "Cash": 1', "players[1].Cash: 'cash' is given twice"),
        ('"epic": 4', '"epic": 4, "Epic Electric": 4', "prices.Epic Electric: 'epic' is given twice"),
        ('"epic": 4', '"epic": 11', "prices.epic: 11 is off the track"),
        ('"epic": 4', '"epic": 0', "prices.epic: 0 is off the track"),
        ('"format": 1', '"side": "Advanced"', "prices.cosmic: 8 is off the track: on the advanced side"),
        (', "epic": 4', "", "prices: 'epic' has no price, and Red holds its shares"),
        ('"bonds": 5', '"bonds": -1', "players[1].bonds: -1 is negative"),
        ('"bonds": 5', '"bonds": 1.5', "players[1].bonds: expected a whole number, found 1.5"),
        ('"bonds": 5', '"bonds": true', "players[1].bonds: expected a number, found true"),
        ('"bonds": 5', '"bonds": NaN', "players[1].bonds: expected a number, found nan"),
        ('"bonds": 5', '"bonds": 1e999', "players[1].bonds: inf is too high"),
        ('"cash": 27', '"cash": "1,250"', "players[1].cash: expected a whole number of thousands"),
        (
            '"cosmic": 3',
            '"cosmic": 9',
            "players[3].split.cosmic: that makes 11 cosmic cards, and the box holds 10",
        ),
        ('"corn": 2', '"corn": 4', "commodities.corn: that makes 4 corn cards, and the box holds 3"),
        ('"tax_cards": 1', '"tax_cards": 8', "players[1].tax_cards: that makes 8 tax cards"),
        (
            '"fees_owed": 3',
            '"fees_owed": 25',
            "players[3].fees_owed: all the fee cards in the box come to only $24",
        ),
        ("Golden Graham", "Goldn Graham", "the nearest known one is 'Golden Graham'"),
        ('"bonds": 5', '"investors": "golden graham"', "'Golden Graham' is already at players[1].investors"),
        ('"Green"', '"red"', "players[3].name: the name 'red' is already at players[1].name"),
        ('"Green"', '"\\ud800"', "players[3].name: '\\ud800' holds a character that is not text"),
        ('"name": "Green", ', "", "players[3]: the key 'name' is missing"),
        ('"format": 1', '"format": 2, "novelty": 1', "format 2 is later than format 1"),
        ("-2}", "-2},", "line 9, column 3: not valid JSON: remove the comma"),
        ('"bonds": 5', '"bonds": ' + "[" * 5000, "line 5: nested deeper than the limit of 16"),
        ('"bonds": 5', '"bonds": ' + "9" * 5000, "thousands of digits"),
        ('"Green"', '"' + "x" * 300_000 + '"', "larger than the limit of 256 KB"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input_gets_one_message_with_file_place_and_cause(score, old, new, message):
    if "comma" in message:
        message = message.split(": ", 1)[1]  # Python 3.13 points at the comma, and earlier ones after it
    status, out, err = score(SHEET.replace(old, new))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "sheet.json: " in err
    assert message in err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[prices]\nepic = 1\nepic = 2\n", "line 3: not valid TOML: this key is given twice: 'epic = 2'"),
        ("[prices]\nEpic Electric = 1\n", 'needs "quotes"'),
        ("a" + ".a" * 50_000 + " = 1", "line 1: nested deeper"),
        ("a = 1".encode("utf-16-le"), "save the file as UTF-8"),
        ('prices = {}\n[[players]]\nname = "Red"', "players: must list at least 2, and lists 1"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_toml_is_refused_by_line(score, content, message):
    status, _, err = score(content, name="sheet.toml")
    assert status == 2
    assert message in err


def test_a_missing_table_is_named_and_never_guessed(score):
    status, out, err = score(SHEET, "--json")
    assert (status, out) == (2, "")
    assert "commodity_sets and tax_totals" in err


def test_an_unlikely_commodity_table_warns_and_is_used(score, tmp_path):
    (tmp_path / "r.toml").write_text(
        "commodity_sets = [1, 2, 3, 4, 5, 6]\ntax_totals = [0, 0, 0, 0, 0, 0, 0]"
    )
    status, out, err = score(SHEET, "--rules", str(tmp_path / "r.toml"), "--json")
    assert (status, json.loads(out)["players"][0]["money"]["commodities"]) == (0, 3)
    assert "add up to 26" in err


def test_the_bond_price_can_be_given(score):
    _, out, _ = score(SHEET.replace('"format": 1', '"bond_price": 4'))
    assert json.loads(out)["players"][0]["money"]["bonds"] == 20


def test_without_json_it_prints_a_table(score):
    lines = score(SHEET, "--rules", str(RULES))[1].splitlines()
    assert lines[0].split() == ["Red", "노랑", "Green"]
    assert lines[-3:] == ["Total        $132   $81    $37", "", "Red wins."]


def test_csv_keeps_a_name_from_running_as_a_formula(score):
    out = score(SHEET.replace("Green", "=1+1, ok"), "--rules", str(RULES), "--csv")[1]
    assert out.startswith("\ufeffname,winner,total,cash,")
    assert out.splitlines()[3] == '"\'=1+1, ok",no,37,0,10,32,0,0,0,-3,-2'
