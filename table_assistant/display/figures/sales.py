"""Selling with the ledger: each seller's pile and cards, the three ways to lay a card, and the prices."""

from table_assistant.core.language import _
from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import Canvas
from table_assistant.display.figures.grid import draw_grid
from table_assistant.display.icons import Pen, turned
from table_assistant.screens.screen import Sales

LEAST_HEIGHT = 250
_LIES_HEIGHT = 40
_ANGLES = (0, 90, 45)  # of an ordinary card, a split one and a half sale, from pointing at the bid track
_CARD = ((-0.62, -0.9), (0.62, -0.9), (0.62, 0.9), (-0.62, 0.9))


def draw_sales(canvas: Canvas, box: Box, figure: Sales) -> None:
    sellers, prices = box.columns((1.08, 1), 10)
    draw_grid(canvas, sellers, figure.sellers)
    lies, table = prices.cut_top(_LIES_HEIGHT)
    names, *headings = draw_grid(canvas, table, figure.prices)
    _draw_bid_track(
        canvas, Box(names.x, lies.y, table.right - names.x - 6, 6), names._replace(y=lies.y + 7, h=22)
    )
    for heading, angle in zip(headings, _ANGLES, strict=True):
        center = heading.center[0], lies.y + 26
        Pen(canvas, center, 16, theme.PAPER).fill(*turned(_CARD, angle))
        Pen(canvas, center, 12, theme.EDGE).fill(*turned(_CARD, angle))


def _draw_bid_track(canvas: Canvas, strip: Box, label: Box) -> None:
    for space in strip.columns(8, 3):
        canvas.panel(space, theme.GOLD, 2)
    canvas.text(_("Bid track"), label, 16, theme.GOLD, lines=1)
