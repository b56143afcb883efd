"""Figures and names typed at a keyboard, slips and all."""

import pygame
import pytest
from pygame.event import Event

from table_assistant.display.canvas import Placements
from table_assistant.display.inputs import input_for
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.rules.setup import GameKind
from table_assistant.screens.screen import Tone
from tests.screens.evening import BACK, DOWN, NEXT, UP, Evening

KEYS = {"<": pygame.K_BACKSPACE, "\n": pygame.K_RETURN}


def keyboard(evening, keys):
    """As the window would pass them on; "<" is Backspace."""
    for key in keys:
        event = Event(pygame.KEYDOWN, key=KEYS[key]) if key in KEYS else Event(pygame.TEXTINPUT, text=key)
        evening.press(input_for(event, Placements(), evening.screen))


def at_prices(**setup):
    evening = Evening(2, camera=False, kind=GameKind.SCORE_ONLY, bonds=True, **setup)
    evening.press(NEXT)
    return evening


def at_sheet():
    evening = at_prices()
    evening.press(*[NEXT] * 6)
    return evening


@pytest.mark.parametrize(
    ("keys", "cash"),
    [("48<<35", 35), ("48<<<<<<35", 35), ("123<", 12), ("48<<", 0), ("007", 7), ("9999", 999)],
)
def test_backspace_rubs_out_and_stays_in_its_cell(keys, cash):
    evening = at_sheet()
    evening.touch("cell/0/money/cash")
    keyboard(evening, keys)
    held = evening.game.holding(0)
    assert (evening.screen.figure.cursor, held.cash, held.bonds) == ("cell/0/money/cash", cash, 0)
    assert evening.cell("cell/0/money/cash").text == f"${cash}"


def test_on_coming_back_to_a_cell_backspace_shortens_it_and_a_digit_replaces_it():
    evening = at_sheet()
    keyboard(evening, "12\n12\n")
    evening.press(BACK)
    keyboard(evening, "<4")
    evening.press(BACK)
    keyboard(evening, "4")
    assert evening.game.holdings[0].shares == {"cosmic": 4, "bottomline": 14}


@pytest.mark.parametrize("shares", [10, 12, 20])
@pytest.mark.parametrize(
    "enter",
    [
        lambda evening, shares: keyboard(evening, str(shares)),
        lambda evening, shares: evening.touch(*(f"key/{digit}" for digit in f"{shares}")),
        lambda evening, shares: evening.press(*[UP] * shares),
    ],
    ids=["keyboard", "touch", "buttons"],
)
def test_split_cards_counted_as_two_are_entered_and_scored(enter, shares):
    evening = at_sheet()
    enter(evening, shares)
    evening.power_cut()
    money = score(evening.game.sheet, evening.game.rules).scores[0].money
    assert (money["shares"], money["majority"]) == (5 * shares, 10)


def test_a_figure_that_is_too_large_is_refused_aloud_and_the_touch_key_rubs_out():
    evening = at_sheet()
    keyboard(evening, "21")
    assert (evening.game.holdings[0].shares, evening.notice) == (
        {"cosmic": 2},
        "21 is too much: the most is 20.",
    )
    evening.touch("key/10", "key/1")
    assert evening.game.holdings[0].shares == {"cosmic": 1}


@pytest.mark.parametrize(("split", "tone"), [(4, Tone.WARN), (5, Tone.BAD)])
def test_shares_are_called_impossible_only_if_no_ten_cards_could_make_them(split, tone):
    evening = at_sheet()
    keyboard(evening, "12")
    evening.touch("cell/1/split/cosmic", f"key/{split}")
    assert evening.screen.notice.tone is tone


def test_prices_are_typed_as_prices_on_either_side():
    evening = at_prices()
    keyboard(evening, "10\n7<<<")
    assert (evening.screen.figure.cursor, evening.screen.figure.paths[1].note) == ("bottomline", "$")
    keyboard(evening, "3\n")
    assert list(evening.game.prices.values())[:2] == [10, 3]
    evening = at_prices(side="advanced")
    keyboard(evening, "2")
    assert evening.notice == "Cosmic has no space for $2."
    keyboard(evening, "9\n\n\n13\n")
    assert (evening.game.prices["cosmic"], evening.game.prices["american"]) == (9, 13)


def test_bonds_are_rubbed_out_and_retyped():
    evening = Evening(camera=False, bonds=True).go_to(Phase.BONDS)
    evening.press(DOWN)
    keyboard(evening, "23\n1<<<")
    assert (evening.screen.cursor, evening.game.bonds(0), evening.game.bonds(1)) == (1, 3, 0)


def test_a_keypad_is_never_left_by_backspace():
    evening = Evening(begin=False)
    evening.choose("new", "3", "player:0", "name")
    keyboard(evening, "Ak<<<<<<<<Al\n")
    evening.choose("house_rules", "investors", "Billionaire Bill", "cash")
    keyboard(evening, "<5\n")
    evening.press(BACK, BACK, BACK)
    evening.choose("start")
    assert evening.game.setup.players[0].name == "Al"
    assert evening.game.rules.investor("Billionaire Bill").cash == 35
