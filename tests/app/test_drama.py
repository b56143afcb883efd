"""What moves, what a press does meanwhile, and presses that come in pairs."""

import pytest

from table_assistant.app.assistant import INTERLUDE_SECONDS
from table_assistant.core.inputs import Press
from table_assistant.formats.settings import Settings
from table_assistant.rules.events import Moved, PairRevealed
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.simulator.game.setups import seated
from tests.app.staged import staged
from tests.screens.evening import PAIRS, taught


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def at(tmp_path):
    """A game in a phase, whose clock only `wait` moves."""
    clock, opened = Clock(), []

    def game(phase, settings=None, **setup):
        opened.append(staged(tmp_path, tmp_path / "profile", settings=settings or Settings(), clock=clock))
        table = opened[-1].__enter__()

        def wait(seconds):
            clock.now += seconds
            table.night.loop.turn(0)
            return table.night.view.shown

        def say(*events):
            table.controller.session.do(*events)
            table.controller.see(table.controller.session.camera.reading)
            table.night.assistant.take_requests()
            return wait(0)

        table.wait, table.say = wait, say
        table.controller.begin(Setup(seated(3), **setup))
        table.controller.session.jump(phase)
        say()
        wait(1)
        return table

    yield game
    for one in opened:
        one.__exit__(None, None, None)


@pytest.mark.parametrize(
    ("phase", "kind", "then"),
    [(Phase.ROUND_END, GameKind.GUIDE, "deal"), (Phase.ACTION, GameKind.BOOKS, "selling")],
)
def test_next_twice_within_a_tenth_of_a_second_is_one_step(at, phase, kind, then):
    table = at(phase, kind=kind)
    table.key(Press.NEXT)
    table.wait(0.1)
    table.key(Press.NEXT)
    assert table.screen.name == then
    table.wait(0.2)
    table.key(Press.NEXT)
    assert table.screen.name != then


def test_quick_presses_that_count_something_up_all_count(at):
    table = at(Phase.BONDS)
    for press in (Press.DOWN, Press.UP, Press.UP, Press.NEXT, Press.NEXT, Press.UP):
        table.key(press)
    assert [table.controller.game.bonds(seat) for seat in range(3)] == [2, 0, 1]


def test_a_split_takes_the_screen_for_a_moment_and_then_all_is_still(at):
    table = at(Phase.ACTION)
    assert table.say(*[Moved("epic", 2)] * 3).name == "split"
    assert table.night.timeout < 0.05
    assert table.wait(INTERLUDE_SECONDS - 1).name == "split"
    assert (table.wait(1).name, table.night.timeout) == ("action", None)


@pytest.mark.parametrize("press", Press)
def test_any_press_skips_it_and_does_no_more(at, press):
    table = at(Phase.ACTION)
    table.say(*[Moved("epic", -2)] * 3)
    table.wait(1)
    table.key(press)
    assert (table.wait(0).name, len(table.controller.game.round.moves)) == ("action", 3)


@pytest.mark.parametrize("motion", [True, False])
def test_markers_travel_unless_the_setting_stills_them(at, motion):
    table = at(Phase.MOVEMENT, Settings(motion=motion))
    table.controller.set_camera(taught())
    table.say(PairRevealed("cosmic", PAIRS["cosmic"]))
    assert (table.night.timeout is not None) == motion
    table.wait(3)
    assert table.night.timeout is None


def test_the_winners_name_is_withheld_while_the_totals_count_up(at):
    table = at(Phase.COUNT)
    table.controller.session.reach(table.controller.session.story.at(Phase.FINALE, 7))
    table.say()
    table.wait(1)

    def words():
        return [text.text for text in table.night.view.layout.texts]

    assert "And the winner is…" in words()
    table.key(Press.NEXT)
    assert (table.screen.name, "A shared win!" in words()) == ("winner", True)
    table.wait(10)
    assert table.night.timeout is None
