"""Pieces that look like print, and things that look like pieces."""

import cv2
import numpy as np
import pytest

from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from tests.vision.tables import GridGame


def test_a_crowd_of_black_men_on_black_squares_is_not_taken_for_print():
    game = GridGame(chequered=True, dark_ink=(44, 42, 42))
    dark = [f"cell/{column}/{row}" for row in range(8) for column in range(8) if (column + row) % 2]
    on = dict.fromkeys(dark[:16], "black") | dict.fromkeys(dark[-12:], "white")
    reading = Reader(teach(game.lesson())).read(game.photo(on))
    assert reading.pieces.items() <= on.items()
    assert on.keys() <= reading.pieces.keys() | reading.unsure


@pytest.mark.parametrize("length", [0, 2, 3])
def test_a_finger_of_a_pieces_colour_is_not_that_piece(length):
    game = GridGame(chequered=False)
    game.cells = {name.replace("cell", "bid"): square for name, square in game.cells.items()}
    lesson = game.lesson()
    tip, base = (np.mean(lesson.board.spaces[f"bid/3/{row}"], axis=0) for row in (4, 4 + length))
    photo = cv2.line(game.photo({}), np.int32(tip).tolist(), np.int32(base).tolist(), game.COLOURS[0][1], 38)
    reading = Reader(teach(lesson)).read(photo)
    assert reading.pieces == ({} if length else {"bid/3/4": "black"})
    assert ("bid/3/4" in reading.unsure) == bool(length)


def test_an_overexposed_orange_piece_is_not_yellow():
    game = GridGame(chequered=False)
    game.COLOURS = (("orange", (45, 115, 215)), ("yellow", (50, 150, 175)))
    on = game.position(1, 8)
    reading = Reader(teach(game.lesson())).read(game.photo(on, light=(1.7, 1.7, 1.7)))
    assert reading.board
    assert reading.pieces.items() <= on.items()
    assert on.keys() <= reading.pieces.keys() | reading.unsure
