"""Watching and joining, by the events that a window would give."""

import time
from contextlib import closing

import pygame
import pytest
from pygame.event import Event

from table_assistant.core.inputs import Press
from table_assistant.rules.setup import Setup
from table_assistant.screens.controller import Controller
from table_assistant.screens.screen import Mark, Tone
from table_assistant.simulator.demo.demo_phones import DemoPhones
from table_assistant.simulator.demo.demo_window import DemoWindow
from table_assistant.simulator.demo.playback import VISIT_SECONDS, Playback
from table_assistant.simulator.demo.rig import DEMO_LOOK, FRAME_SIZE, DrawnCamera, Rig
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.render import in_frame
from table_assistant.store.games import GameStore
from tests.phones.conftest import LOOPBACK

SETUP = Setup(seated(3), bonds=False)


class Visitor:
    def __init__(self, show):
        self.show, self.now = show, 0.0
        self.surface = pygame.Surface((1200, 700))
        show.paint(self.surface, self.now)

    @property
    def screen(self):
        return self.show.rig.controller.screen

    def key(self, key):
        self.show.handle(Event(pygame.KEYDOWN, key=key), self.now)

    def wait_for(self, name):
        for _wake in range(300):
            wait = self.show.advance(self.now)
            if self.screen.name == name:
                return
            self.now += max(wait, 0.5)
        pytest.fail(f"never came to {name}")

    def drag(self, start, end):
        table = DemoWindow(self.surface).table
        for kind, space in (
            (pygame.MOUSEBUTTONDOWN, start),
            (pygame.MOUSEMOTION, end),
            (pygame.MOUSEBUTTONUP, end),
        ):
            ((x, y),) = in_frame([layout.spaces("standard")[space].center], DEMO_LOOK, FRAME_SIZE)
            pos = table.x + round(x * table.w / FRAME_SIZE[0]), table.y + round(y * table.h / FRAME_SIZE[1])
            self.show.handle(Event(kind, pos=pos, button=1), self.now)
            self.show.paint(self.surface, self.now)


@pytest.fixture(scope="module")
def camera():
    return DrawnCamera(SETUP)


@pytest.fixture
def visitor(camera):
    def controller():
        return Controller(GameStore(None), taught=camera.taught)

    with closing(Rig(controller(), camera)) as rig:
        show = Playback(Demo(Table(SETUP, 2), rig, 2), rig, controller)
        yield Visitor(show)
        show.end_visit()


def test_a_dragged_marker_is_caught_and_play_carries_on(visitor):
    visitor.wait_for("supply")
    visitor.drag("price/epic/5", "price/epic/8")
    assert visitor.screen.notice.tone is Tone.BAD
    assert [quote.company for quote in visitor.screen.ticker if quote.mark is Mark.WRONG] == ["epic"]
    assert visitor.show.advance(visitor.now + 60) is None
    visitor.drag("price/epic/8", "price/epic/5")
    assert (visitor.screen.name, visitor.screen.notice) == ("supply", None)
    visitor.drag("price/epic/5", "price/cosmic/1")
    visitor.key(pygame.K_p)
    visitor.wait_for("action")


def test_nothing_that_a_visitor_presses_derails_the_game(visitor):
    visitor.wait_for("supply")
    for key in [pygame.K_RIGHT] * 5 + [pygame.K_ESCAPE]:
        visitor.key(key)
    assert visitor.screen.name == "menu"
    visitor.key(pygame.K_p)
    assert visitor.screen.name == "supply"
    visitor.wait_for("demand")


def test_a_visitor_can_be_the_host(visitor):
    visitor.key(pygame.K_h)
    visitor.show.advance(0)
    assert visitor.show.advance(60) is None
    assert visitor.show.status.remark == "Your turn: press NEXT"
    visitor.key(pygame.K_RIGHT)
    assert (visitor.screen.name, visitor.show.visit) == ("players", None)


def test_pause_and_step(visitor):
    visitor.key(pygame.K_p)
    assert visitor.show.advance(60) is None
    visitor.key(pygame.K_s)
    assert visitor.screen.name == "start"
    visitor.key(pygame.K_s)
    assert visitor.screen.name == "players"


@pytest.mark.parametrize("size", [(40, 30), (800, 480), (500, 900)])
def test_any_size_of_window_can_be_painted(visitor, size):
    surface = pygame.Surface(size)
    visitor.show.paint(surface, 0)
    assert surface.get_rect().contains(DemoWindow(surface).display)


def test_a_phone_is_told_that_it_has_paused_the_demo_which_goes_on_by_itself_and_shows_its_address(camera):
    rig = Rig(Controller(GameStore(None), taught=camera.taught, language="en"), camera)
    show = Playback(
        Demo(Table(SETUP, 1), rig, 1), rig, lambda: Controller(GameStore(None), taught=camera.taught)
    )
    with closing(rig), closing(DemoPhones(rig, LOOPBACK, bool)) as phones:
        phones.current = lambda: show.rig
        show.visit_with(Press.NEXT)
        assert "The demo waits" in phones._host._snapshot().remark
        show.advance(time.monotonic() + VISIT_SECONDS)
        assert (phones._host._snapshot().remark, show.status.playing) == ("", True)
        show.paint(pygame.Surface((1600, 720)), 0)
        assert any(phones.address in drawn.text for drawn in show._demo_window._canvas.layout.texts)
