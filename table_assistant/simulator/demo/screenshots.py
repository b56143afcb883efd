"""The screens of a demo, painted as a Pi's display would show them."""

import hashlib
from pathlib import Path

import cv2
import numpy as np
import pygame

from table_assistant.display.painter import Painter
from table_assistant.display.theme import DESIGN_SIZE
from table_assistant.formats.atomic import writing
from table_assistant.formats.photos import png_bytes
from table_assistant.screens.screen import Screen


class Screenshots:
    """Paints each new screen, which tests the painter, and saves it if there is a folder."""

    def __init__(self, folder: Path | None, language: str = "en") -> None:
        self._folder, self._language = folder, language
        self._painter = Painter()
        self._surface = pygame.Surface(DESIGN_SIZE, 0, 32)
        self._screens: set[Screen] = set()
        self._pictures: set[bytes] = set()
        if folder:
            with writing(folder):
                folder.mkdir(parents=True, exist_ok=True)

    @property
    def count(self) -> int:
        return len(self._pictures)

    def add(self, screen: Screen) -> None:
        if screen in self._screens:
            return
        self._screens.add(screen)
        self._painter.paint(self._surface, screen, self._language)
        if not self._folder:
            return
        pixels = pygame.image.tostring(self._surface, "RGB")
        if (digest := hashlib.sha1(pixels, usedforsecurity=False).digest()) in self._pictures:
            return
        self._pictures.add(digest)
        picture = np.frombuffer(pixels, np.uint8).reshape(DESIGN_SIZE[1], DESIGN_SIZE[0], 3)
        path = self._folder / f"{self.count:03}-{screen.name}.png"
        with writing(path):
            path.write_bytes(png_bytes(np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), np.uint8)))
