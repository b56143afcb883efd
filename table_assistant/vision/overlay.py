"""Draws a reading on the frame that it was read from."""

import cv2
import numpy as np

from table_assistant.core.reading import Reading
from table_assistant.vision.arrays import Array
from table_assistant.vision.lesson import Image
from table_assistant.vision.reader import Reader

Colour = tuple[int, int, int]

EMPTY, SURE, UNSURE, AREA = (235, 235, 235), (80, 230, 60), (0, 170, 255), (255, 210, 60)
INK = (20, 20, 20)
USUAL_WIDTH = 2000  # of a frame on which lines and letters have their plain size


def draw(frame: Image, reader: Reader, reading: Reading) -> Image:
    """Returns a copy of the frame with the reading drawn on it.

    Empty spaces are white, pieces and named cards green, what is unsure orange, and the board and card area
    blue.
    """
    pen = _Pen(frame.copy())
    board, seen = reader.profile.board, reader.read_board(frame)
    if board and seen.pose:
        pen.outline(seen.pose.outline, AREA)
        for space, outline in zip(board.layout.names, board.layout.outlines, strict=True):
            polygon = seen.pose.to_frame(outline)
            if space in reading.unsure:
                pen.outline(polygon, UNSURE)
                pen.label("?", polygon.mean(axis=0), UNSURE)
            elif space in reading.pieces:
                pen.outline(polygon, SURE)
                pen.label(reading.pieces[space], np.array([polygon[:, 0].mean(), polygon[:, 1].max()]), SURE)
            else:
                pen.outline(polygon, EMPTY, weight=1)
    elif board:
        pen.label("board not found", np.array(frame.shape[1::-1]) / 2, UNSURE, size=1.5)
    if seen.card_area:
        pen.outline(np.array(seen.card_area), AREA)
    cards = reading.cards or ()
    for card in cards:
        if card.corners:
            pen.outline(np.array(card.corners), SURE if card.name else UNSURE)
        if card.mate is not None:
            pen.outline(np.array([card.center, cards[card.mate].center]), AREA)
    for card in cards:
        guess = f"? {card.candidates[0][0]}" if card.candidates else "?"
        pen.label(card.name or guess, np.array(card.center), SURE if card.name else UNSURE)
    return pen.image


class _Pen:
    """Draws outlines and labels at a size that suits the image."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self._scale = max(0.6, max(image.shape[:2]) / USUAL_WIDTH)

    def outline(self, polygon: Array, colour: Colour, weight: int = 2) -> None:
        points = np.round(polygon).astype(np.int32)
        cv2.polylines(self.image, [points], True, colour, max(1, round(weight * self._scale)), cv2.LINE_AA)

    def label(self, text: str, center: Array, colour: Colour, size: float = 0.45) -> None:
        font, scale, weight = cv2.FONT_HERSHEY_SIMPLEX, size * self._scale, max(1, round(self._scale))
        (width, height), below = cv2.getTextSize(text, font, scale, weight)
        x, y = round(center[0] - width / 2), round(center[1] + height / 2)
        cv2.rectangle(self.image, (x - 2, y - height - 2), (x + width + 2, y + below), INK, cv2.FILLED)
        cv2.putText(self.image, text, (x, y), font, scale, colour, weight, cv2.LINE_AA)
