"""The screen as it was last painted."""

import numpy as np
import pygame

from table_assistant.core.inputs import Input
from table_assistant.display.inputs import input_for
from table_assistant.display.layout import Placements
from table_assistant.display.painter import Painter
from table_assistant.screens.screen import Screen


class ScreenView:
    def __init__(self) -> None:
        self.shown: Screen | None = None
        self.layout = Placements()
        self._painter = Painter()
        self._picture: np.ndarray | None = None
        self._painted_as: object = None

    def paint(
        self, surface: pygame.Surface, screen: Screen, language: str, picture: np.ndarray | None
    ) -> bool:
        """Paints only if something has changed since the last time, and says whether it did."""
        painted_as = surface.get_size(), language
        if (self.shown, self._painted_as) == (screen, painted_as) and picture is self._picture:
            return False
        self.layout = self._painter.paint(surface, screen, language, picture=picture)
        self.shown, self._painted_as, self._picture = screen, painted_as, picture
        return True

    def forget_paint(self) -> None:
        """For when something else has drawn on the surface, or it is another surface."""
        self._painted_as = None

    def input_for(self, event: pygame.event.Event) -> Input | None:
        return input_for(event, self.layout, self.shown) if self.shown else None
