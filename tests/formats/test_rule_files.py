import json
import re
from dataclasses import fields

import pytest

from table_assistant.core.codec import encode
from table_assistant.core.errors import InputError
from table_assistant.formats.rule_files import load_rules
from table_assistant.rules.tables import FIGURES, INVESTORS, TRACKS, Investor, Rules
from table_assistant.screens.menus.house_rules import ON_SCREEN
from tests.formats.samples import RULES


@pytest.fixture
def load(tmp_path):
    def run(text, name="rules.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load_rules(tmp_path / name)

    return run


def test_the_example_names_every_figure():
    named = re.findall(r"(?m)^(?:# )?\[*(\w+)(?: = |[].])", RULES.read_text())
    assert set(FIGURES) == {field.name for field in fields(Rules)}
    assert set(FIGURES) - set(named) == set()


@pytest.mark.parametrize("key", ON_SCREEN)
def test_a_file_takes_whatever_the_screen_offers(load, key):
    assert getattr(Rules(), key) in ON_SCREEN[key]
    for value in ON_SCREEN[key]:
        assert getattr(load(json.dumps({key: value}), "rules.json"), key) == value


def test_the_defaults_written_out_read_back_as_the_defaults(load):
    assert load(json.dumps(encode(Rules())), "rules.json") == Rules() == load("")


def test_the_defaults_that_the_example_quotes_are_true(load):
    uncommented = re.sub(r"(?m)^# (?=\w+ = |\[)", "", RULES.read_text())
    assert load(uncommented) == load_rules(RULES)


def test_a_track_changes_in_part_and_alone(load):
    rules = load('[Tracks.Advanced."Epic Electric"]\nAfter-Split = "5"')
    assert rules.tracks["advanced"]["epic"].after_split == 5
    assert rules.tracks["advanced"]["epic"].prices == TRACKS["advanced"]["epic"].prices
    assert rules.tracks["standard"] == TRACKS["standard"]
    assert TRACKS["advanced"]["epic"].after_split == 6


def test_loose_spellings(load):
    rules = load(
        'bonds_after_deal = True\nTie_Break = "CASH"\nfixed_forecasts = [4, "2", "+1", -2.0, "−3", "$"]'
    )
    assert rules == Rules(
        bonds_after_deal=True, tie_break="cash", fixed_forecasts=("+4", "+2", "+1", "-2", "-3", "$")
    )


def test_investors_are_changed_added_or_given_their_real_names(load):
    rules = load(
        """investors = [
          {name = "golden graham", cash = 17},
          {name = "우리 투자자", cash = 9, phase = "Round end", reminder = "True # story"},
          {name = "Real name", cash = 15, cash_two = 8, ability = "blocks_bid"}]"""
    )
    assert rules.investor("Golden Graham") == Investor("Golden Graham", 17, 6, "sells_higher", "selling")
    assert rules.investors[-1] == Investor("우리 투자자", 9, None, "", "round_end", "True # story")
    assert rules.investor("Real name") == Investor("Real name", 15, 8, "blocks_bid", "demand")
    assert len(rules.investors) == len(INVESTORS) + 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("comodity_sets = []", "the nearest known one is 'commodity_sets'"),
        ("commodity_sets = [1, 2, 3]", "commodity_sets: needs 6 figures"),
        ("tax_totals = [1, 2, 3, 4, 5, 6, -7]", "tax_totals[7]: -7 is negative"),
        ("bids = [0, 3, 3]", "bids[3]: 3 comes after 3"),
        ("bids = [1, 3]", "the lowest bid must be 0"),
        ("rounds = [0, 1, 1, 1]", "rounds[1]: 0 is too low"),
        ("two_player_piles = 3", "cannot share 3 piles"),
        ("bonds_after_deal = 'maybe'", "expected true or false"),
        ("fixed_forecasts = [1, 1, 1, 1, 1, 12]", "fixed_forecasts[6]: +12 is beyond the limits"),
        ("tracks.standard.epic.start = 11", "tracks.standard.epic: start is space 11, off a track of 10"),
        (
            "tracks.advanced.stanford.prices = [1, 2, 3, 4, 5, 6, 7, 8, 9]",
            "dividends needs a figure for each",
        ),
        ("investors = [{name = 'Goldn Graham'}]", "is a new investor, and so needs the key 'cash'"),
        (
            "investors = [{name = 'A', cash = 1}, {name = 'a', cash = 1}]",
            "investors[2].name: 'a' is given twice",
        ),
        ("investors = [{name = 'A', cash = 1, reminder = 'Look'}]", "a reminder needs a 'phase'"),
        ("format = 3", "format 3 is later"),
    ],
)
def test_refusals(load, text, message):
    with pytest.raises(InputError, match=r"rules\.toml: .*" + re.escape(message)):
        load(text)
