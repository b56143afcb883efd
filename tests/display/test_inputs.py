from dataclasses import replace

import pygame
import pytest
from pygame.event import Event

from table_assistant.core.inputs import Press, Tap, Typed
from table_assistant.display.inputs import HoldDetector, input_for
from table_assistant.screens.screen import Entry
from tests.display.legibility import paint
from tests.display.samples import IN_GAME, ROWS

LIST = replace(IN_GAME, rows=ROWS[:3])
NAMING = replace(IN_GAME, figure=Entry("Re", ("A", "Done"), 0))


def key(code, mod=0):
    return Event(pygame.KEYDOWN, key=code, mod=mod)


def typed(text):
    return Event(pygame.TEXTINPUT, text=text)


def touch(meaning, button=1):
    rect = next(rect for rect, target in paint(LIST)[1].targets if target == meaning)
    return Event(pygame.MOUSEBUTTONDOWN, pos=rect.center, button=button)


def meaning_of(event, screen=LIST):
    return input_for(event, paint(screen)[1], screen)


@pytest.mark.parametrize(
    ("codes", "press"),
    [
        ((pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_RIGHT), Press.NEXT),
        ((pygame.K_BACKSPACE, pygame.K_LEFT), Press.BACK),
        ((pygame.K_UP,), Press.UP),
        ((pygame.K_DOWN,), Press.DOWN),
        ((pygame.K_ESCAPE, pygame.K_TAB), Press.MENU),
        ((pygame.K_q,), None),
    ],
)
def test_keys_are_the_buttons(codes, press):
    assert {meaning_of(key(code)) for code in codes} == {press}


def test_switching_windows_presses_nothing():
    assert meaning_of(key(pygame.K_TAB, pygame.KMOD_LALT)) is None


def test_an_entry_takes_typing_and_an_input_methods_text():
    events = (typed("d"), typed("빨강"), key(pygame.K_SPACE), typed(" "), key(pygame.K_BACKSPACE))
    assert [meaning_of(event, NAMING) for event in events] == [
        Typed("d"),
        Typed("빨강"),
        Typed(" "),
        None,
        Typed("\b"),
    ]


@pytest.mark.parametrize("change", [{"figure": Entry("", ("A",), 0)}, {"editing": True}])
def test_backspace_only_rubs_out_where_something_is_entered_and_left_is_still_back(change):
    screen = replace(IN_GAME, **change)
    assert meaning_of(key(pygame.K_BACKSPACE), screen) == Typed("\b")
    assert meaning_of(key(pygame.K_LEFT), screen) is Press.BACK


def test_elsewhere_only_digits_are_typed():
    assert [meaning_of(typed(text)) for text in "7a ²"] == [Typed("7"), None, None, None]


def test_a_touch_or_a_turn_of_the_wheel_counts_once():
    assert meaning_of(touch(Tap(1, 1))) == Tap(1, 1)
    assert meaning_of(Event(pygame.FINGERDOWN, x=0.7, y=0.95)) is None
    assert meaning_of(touch(Press.NEXT, button=pygame.BUTTON_WHEELUP)) is None
    assert [meaning_of(Event(pygame.MOUSEWHEEL, x=0, y=y)) for y in (1, -1, 0)] == [
        Press.UP,
        Press.DOWN,
        None,
    ]


def held(event, seconds):
    """What comes of holding a key or a finger down that long."""
    now = 0.0
    holds = HoldDetector(lambda _event: now < seconds)
    events = holds.filter([event], now)
    while now < seconds + 1:
        now += 1 / 64
        events += holds.filter([], now)
    layout = paint(LIST)[1]
    return [meaning for event in events if (meaning := input_for(event, layout, LIST))]


@pytest.mark.parametrize(("seconds", "press"), [(0, Press.NEXT), (0.3, Press.NEXT), (3, Press.MENU)])
def test_next_held_opens_the_menu_and_nothing_else(seconds, press):
    assert held(key(pygame.K_RETURN), seconds) == held(touch(Press.NEXT), seconds) == [press]


def test_up_down_minus_and_plus_repeat_while_held():
    for event, meaning in (
        (key(pygame.K_DOWN), Press.DOWN),
        *((touch(m), m) for m in (Press.UP, Tap(0, -1))),
    ):
        assert held(event, 0.3) == [meaning]
        repeats = held(event, 2)
        assert len(repeats) > 10
        assert set(repeats) == {meaning}


def test_undo_and_rows_never_repeat():
    assert held(key(pygame.K_BACKSPACE), 3) == held(touch(Press.BACK), 3) == [Press.BACK]
    assert held(touch(Tap(2)), 3) == [Tap(2)]


def test_quick_typing_keeps_its_order():
    keys = [key(pygame.K_RETURN), key(pygame.K_RETURN), key(pygame.K_LEFT)]
    assert HoldDetector(lambda _event: True).filter(keys, 0) == keys
