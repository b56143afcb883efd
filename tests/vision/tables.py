"""Drawn tables for the board reader's tests: the simulator's, and plain grid games unlike Stockpile."""

from functools import cache

import cv2
import numpy as np

from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.render import Look, render
from table_assistant.simulator.view.scene import Piece, Scene
from table_assistant.vision.lesson import BoardLesson, Lesson, Photo, PiecesLesson
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader

SIZE = (1280, 720)
CARDS = ("company/epic", "forecast/+4")
MARKERS = {"cosmic": 2, "bottomline": 5, "leading": 7, "american": 10, "stanford": 1, "epic": 4}


@cache
def lesson(side="standard"):
    return make_lesson(Look(), SIZE, side=side, cards=CARDS)


@cache
def reader():
    return Reader(teach(lesson()))


def rings(**moved):
    spaces = (MARKERS | moved).items()
    return tuple(Piece(f"price/{company}/{space}", "marker") for company, space in spaces if space)


def frame(*, look=None, shot=0, **scene):
    return render(Scene(**({"pieces": rings()} | scene)), look, SIZE, shot=shot)


class GridGame:
    """Round pieces on a chequered or ruled board, which looks the same turned and nearly so a row off."""

    CELL, EDGE, CELLS = 60, 30, 8
    SIDE = CELL * CELLS + 2 * EDGE
    COLOURS = (("black", (30, 28, 28)), ("white", (225, 235, 240)))
    HOME = ((230, 70), (730, 80), (740, 590), (220, 580))

    def __init__(self, chequered, dark_ink=(55, 85, 125)):
        self.cells = {
            f"cell/{column}/{row}": np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * self.CELL
            + (self.EDGE + column * self.CELL, self.EDGE + row * self.CELL)
            for column in range(self.CELLS)
            for row in range(self.CELLS)
        }
        self.board = np.full((self.SIDE, self.SIDE, 3), (50, 80, 120), np.uint8)
        for index, square in enumerate(self.cells.values()):
            dark = (index + index // self.CELLS) % 2
            ink = ((150, 195, 220), dark_ink)[dark] if chequered else (70, 130, 40)
            cv2.fillPoly(self.board, [square.astype(np.int32)], ink)
        if not chequered:
            cv2.polylines(self.board, np.int32(list(self.cells.values())), True, (20, 30, 20), 2)

    def position(self, seed, count):
        dice = np.random.default_rng(seed)
        cells = dice.choice(list(self.cells), count, replace=False)
        return {str(cell): self.COLOURS[index % 2][0] for index, cell in enumerate(cells)}

    def _view(self, corners):
        flat = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * self.SIDE
        return cv2.getPerspectiveTransform(flat, np.float32(corners))

    def photo(self, on, corners=HOME, light=(1, 1, 1)):
        dice, board = np.random.default_rng(len(on)), self.board.copy()
        for cell, name in on.items():
            x, y = np.int32(self.cells[cell].mean(axis=0) + dice.uniform(-5, 5, 2)).tolist()
            shadow = cv2.circle(np.ones_like(board, np.float32), (x + 4, y + 4), 23, (0.7,) * 3, -1)
            board = cv2.circle(np.uint8(board * shadow), (x, y), 22, dict(self.COLOURS)[name], -1)
        seen = cv2.warpPerspective(board, self._view(corners), (960, 660), borderValue=(150, 150, 140))
        seen = cv2.GaussianBlur(seen, (0, 0), 0.8) * np.float32(light)
        return np.uint8(np.clip(seen + 2 * dice.standard_normal(seen.shape, np.float32), 0, 255))

    def lesson(self):
        view, on = self._view(self.HOME), self.position(0, 8)
        spaces = {
            name: tuple(map(tuple, cv2.perspectiveTransform(np.float32([square]), view)[0].tolist()))
            for name, square in self.cells.items()
        }
        board = BoardLesson(Photo("empty", self.photo({})), self.HOME, spaces)
        return Lesson(board, (PiecesLesson(Photo("pieces", self.photo(on)), on),))
