"""The demo's window: the table on the left, the assistant on the right, a caption and controls below."""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np
import pygame

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import RIGHT, Canvas
from table_assistant.vision.lesson import Image

DESIGN_SIZE = (1600, 720)
TABLE = Box(20, 52, 848, 477)
CASE = Box(884, 52, 696, 477)
DISPLAY = Box(897, 64, 670, 402)
KEYPAD = Box(960, 476, 544, 44)
CAPTION = Box(20, 543, 1560, 100)
CONTROLS = Box(20, 656, 860, 48)
HINT = Box(900, 652, 680, 56)
CASE_COLOUR = (38, 42, 52)


class Control(Enum):
    PLAY = auto()
    STEP = auto()
    SPEED = auto()
    HOST = auto()


@dataclass(frozen=True)
class DemoStatus:
    caption: str
    remark: str = ""  # the habit on show, or what a visitor should do
    playing: bool = True
    speed: float = 1
    hosting: bool = False
    lit: Press | None = None


class DemoWindow:
    """Lays itself out in the middle of a surface of any size."""

    def __init__(self, surface: pygame.Surface, language: str = "en") -> None:
        self.size = surface.get_size()
        self._whole = surface
        scale = min(self.size[0] / DESIGN_SIZE[0], self.size[1] / DESIGN_SIZE[1])
        self._rect = pygame.Rect((0, 0), [max(1, int(side * scale)) for side in DESIGN_SIZE])
        self._rect.center = surface.get_rect().center
        self._canvas = Canvas(surface.subsurface(self._rect.clip(surface.get_rect())), scale, language)
        self.table, self.display = self._placed(TABLE), self._placed(DISPLAY)
        presses = (Press.BACK, Press.UP, Press.DOWN, Press.NEXT)
        self._keys = dict(zip(presses, KEYPAD.columns((1, 1, 1, 1.6), 14), strict=True))
        self._controls = dict(zip(Control, CONTROLS.columns((1, 1, 1, 1.4), 12), strict=True))

    def _placed(self, box: Box) -> pygame.Rect:
        return self._canvas.rect(box).move(self._rect.topleft)

    def button_at(self, point: tuple[int, int]) -> Press | Control | None:
        buttons: list[tuple[Press | Control, Box]] = [*self._keys.items(), *self._controls.items()]
        return next((meaning for meaning, box in buttons if self._placed(box).collidepoint(point)), None)

    def paint(self, frame: Image, display: pygame.Surface, status: DemoStatus, address: str = "") -> None:
        canvas = self._canvas
        canvas.layout.texts.clear()
        self._whole.fill(theme.NIGHT)
        canvas.text(
            _("The simulated table, as the camera sees it"), Box(TABLE.x, 12, TABLE.w, 34), 22, theme.QUIET
        )
        canvas.text(_("The assistant"), Box(CASE.x, 12, CASE.w, 34), 22, theme.QUIET)
        if all(self.table.size):
            shrunk = cv2.resize(frame, self.table.size, interpolation=cv2.INTER_AREA)
            pixels = np.asarray(cv2.cvtColor(shrunk, cv2.COLOR_BGR2RGB)).tobytes()
            self._whole.blit(pygame.image.frombuffer(pixels, self.table.size, "RGB"), self.table)
        canvas.panel(CASE, CASE_COLOUR, 18)
        self._whole.blit(display, self.display, ((0, 0), self.display.size))
        for press, box in self._keys.items():
            self._button(box, _(press.name), lit=press is status.lit, radius=22)
        self._paint_caption(status)
        labels = {
            Control.PLAY: _("Pause (P)") if status.playing else _("Play (P)"),
            Control.STEP: _("Step (S)"),
            Control.SPEED: _("Speed ×{speed} (F)").format(speed=f"{status.speed:g}"),
            Control.HOST: _("I press the buttons (H)"),
        }
        for control, box in self._controls.items():
            lit = {Control.PLAY: not status.playing, Control.HOST: status.hosting}.get(control, False)
            self._button(box, labels[control], lit=lit, radius=10)
        hint = _("Join in: drag a marker to the wrong space, or touch the assistant's screen.")
        if address:
            canvas.text(
                _("Phones join at {address}").format(address=address), HINT, 22, bold=True, across=RIGHT
            )
        else:
            canvas.text(hint, HINT, 19, theme.QUIET, across=RIGHT)

    def _paint_caption(self, status: DemoStatus) -> None:
        self._canvas.panel(CAPTION, theme.PANEL, 14)
        words = CAPTION.inset(24, 10)
        if status.remark:
            remark, words = words.cut_top(32)
            self._canvas.text(status.remark, remark, 23, theme.WARN, bold=True, lines=1)
        self._canvas.text(status.caption, words, 30, bold=True)

    def _button(self, box: Box, label: str, *, lit: bool, radius: float) -> None:
        self._canvas.panel(box, theme.GOLD if lit else theme.RAISED, radius)
        self._canvas.label(label, box.inset(8, 4), 20, theme.NIGHT if lit else theme.TEXT)
