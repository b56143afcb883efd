"""Each player's award, on a strip of its own."""

from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import Canvas
from table_assistant.display.icons import draw_meeple
from table_assistant.screens.screen import Award

PITCH = 72


def draw_awards(canvas: Canvas, box: Box, awards: tuple[Award, ...]) -> None:
    strips = box._replace(h=min(box.h, len(awards) * PITCH)).rows(len(awards), 4)
    for award, strip in zip(awards, strips, strict=True):
        canvas.panel(strip, theme.PANEL, 8)
        meeple, words = strip.inset(10, 2).cut_left(44, 10)
        draw_meeple(canvas, award.player.colour, meeple.center, min(20, meeple.h * 0.42))
        title, reason = words.rows(2)
        canvas.text(award.title, title, 25, theme.GOLD, bold=True, lines=1)
        canvas.text(award.reason, reason, 22, lines=1)
