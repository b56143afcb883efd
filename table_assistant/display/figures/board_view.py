"""The camera's picture of the board."""

import numpy as np
import pygame

from table_assistant.core.language import _
from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, Canvas


def draw_board_view(canvas: Canvas, box: Box, board: np.ndarray | None) -> None:
    """Draws the camera's picture, which is in OpenCV's order (blue first), or says why there is none."""
    if board is None or not board.size:
        canvas.panel(box, theme.NIGHT, 10)
        canvas.panel(box, theme.RAISED, 10, 2)
        words = _("The board shows here when the camera sees it and nothing covers it.")
        canvas.text(words, box.inset(24), 20, theme.QUIET, across=MIDDLE)
        return
    place = box.inset(3).fitted(board.shape[1], board.shape[0])
    canvas.panel(place.inset(-3), theme.EDGE, 4)
    if rect := canvas.rect(place):
        import cv2  # only here, since the first screen does not wait for it

        blend = cv2.INTER_AREA if rect.w < board.shape[1] else cv2.INTER_LINEAR
        picture = cv2.resize(board, rect.size, interpolation=blend)
        canvas.surface.blit(pygame.image.frombuffer(picture.tobytes(), rect.size, "BGR"), rect)
