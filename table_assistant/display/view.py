"""The screen as it was last painted."""

import numpy as np
import pygame

from table_assistant.core.inputs import Input
from table_assistant.display.inputs import input_for
from table_assistant.display.layout import Placements
from table_assistant.display.motion import Motion
from table_assistant.display.painter import Painter
from table_assistant.screens.screen import Screen


class ScreenView:
    def __init__(self) -> None:
        self.shown: Screen | None = None
        self.layout = Placements()
        self.motion = Motion()
        self._painter = Painter()
        self._picture: np.ndarray | None = None
        self._painted_as: object = None

    def paint(
        self,
        surface: pygame.Surface,
        screen: Screen,
        language: str,
        picture: np.ndarray | None,
        now: float | None = None,
    ) -> bool:
        """Paints only what has changed or moves, and says whether it did. Nothing moves without `now`."""
        painted_as = surface.get_size(), language
        is_same = (self.shown, self._painted_as) == (screen, painted_as) and picture is self._picture
        if is_same and not self.motion.is_moving:
            return False
        self.motion.begin_paint(now, screen.header.round if screen.header else "")
        self.layout = self._painter.paint(surface, screen, language, picture=picture, motion=self.motion)
        self.shown, self._painted_as, self._picture = screen, painted_as, picture
        return True

    def forget_paint(self) -> None:
        """For when something else has drawn on the surface, or it is another surface."""
        self._painted_as = None

    def input_for(self, event: pygame.event.Event) -> Input | None:
        return input_for(event, self.layout, self.shown) if self.shown else None
