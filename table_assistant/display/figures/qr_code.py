"""A QR code, in whole pixels a module so that a phone reads it easily."""

import pygame

from table_assistant.display.box import Box
from table_assistant.display.canvas import Canvas
from table_assistant.screens.screen import QrCode

_QUIET_MODULES = 4  # the blank border that the standard asks for
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


def draw_qr_code(canvas: Canvas, box: Box, code: QrCode) -> None:
    room, modules = canvas.rect(box), len(code.rows) + 2 * _QUIET_MODULES
    size = max(min(room.size) // modules, 1)
    square = pygame.Rect(0, 0, size * modules, size * modules)
    square.center = room.center
    canvas.surface.fill(_WHITE, square)
    for y, row in enumerate(code.rows, _QUIET_MODULES):
        for x, module in enumerate(row, _QUIET_MODULES):
            if module == "1":
                canvas.surface.fill(_BLACK, (square.x + x * size, square.y + y * size, size, size))
