"""Draws a page of the wizard, at any size."""

from dataclasses import dataclass

import pygame

from table_assistant.core.inputs import Press, Tap
from table_assistant.core.language import _
from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import BOTTOM, MIDDLE, RIGHT, TOP, Canvas
from table_assistant.display.emblems import draw_emblem, draw_meeple
from table_assistant.display.layout import Layout
from table_assistant.wizard.page import Button, Gauge, Page
from table_assistant.wizard.pictures import View, draw_image, draw_picture

GAP = 8
HEADER = 86
SIDEBAR = 176
BUTTON, MAIN_BUTTON = 46, 58
STRIP, GAUGES = 116, 56
ROUNDING = 9
MOST_TILE = (290, 190)


@dataclass(frozen=True)
class Painted:
    page: Page
    layout: Layout  # a `Tap` is an index into the page's choices
    view: View | None


def paint(surface: pygame.Surface, page: Page, language: str = "en") -> Painted:
    canvas = Canvas(surface, language=language)
    surface.fill(theme.BACKGROUND)
    header, body = canvas.box.cut_top(HEADER)
    sidebar, main = body.inset(GAP).cut_right(SIDEBAR, GAP)
    _header(canvas, header, page)
    if page.progress is not None:
        _bar(canvas, body.at_most(480, 20), page.progress, theme.GOLD)
        return Painted(page, canvas.layout, None)
    _sidebar(canvas, sidebar, page)
    if page.report:
        canvas.panel(main, theme.PANEL, ROUNDING)
        canvas.text(page.report, main.inset(20), 24, theme.WARN)
    if page.picture is None:
        _grid(canvas, main, page)
        return Painted(page, canvas.layout, None)
    if page.tiles:
        strip, main = main.cut_bottom(STRIP, GAP)
        for tile, box in zip(
            page.tiles, strip.at_most(150 * len(page.tiles), STRIP).columns(len(page.tiles), 5), strict=True
        ):
            _button(canvas, box, tile, page)
    if page.gauges:
        strip, main = main.cut_bottom(GAUGES, GAP)
        for gauge, box in zip(page.gauges, strip.columns(len(page.gauges), GAP), strict=True):
            _gauge(canvas, box, gauge)
    return Painted(page, canvas.layout, draw_picture(canvas, main, page.picture, page))


def _header(canvas: Canvas, box: Box, page: Page) -> None:
    canvas.panel(box, theme.NIGHT)
    room = box.inset(12, 3).moved(0, -1)
    if page.progress is None:
        leave, room = room.cut_right(92, GAP)
        leave = leave.moved(4, 0).inset(0, 12)
        canvas.panel(leave, theme.PANEL, ROUNDING)
        word, hint = leave.inset(4).rows((3, 2))
        canvas.label(_("Leave"), word, 19)
        canvas.text(_("or press BACK"), hint, 13, theme.QUIET, across=MIDDLE, lines=1)
        canvas.target(leave.inset(-6), Press.BACK)
    if page.company:
        emblem, room = room.cut_left(56, GAP)
        draw_emblem(canvas, page.company, emblem.center, 26)
    title, text = room.cut_top(31)
    if page.place:
        count, title = title.cut_right(64, GAP)
        canvas.text("{} / {}".format(*page.place), count, 16, theme.QUIET, across=RIGHT, lines=1)
        canvas.panel(Box(box.x, box.bottom - 3, box.w * page.place[0] / page.place[1], 3), theme.GOLD)
    canvas.text(page.title, title, 26, theme.GOLD, bold=True, lines=1)
    canvas.text(page.text, text, 22, theme.TEXT)


def _sidebar(canvas: Canvas, box: Box, page: Page) -> None:
    for button in reversed(page.buttons):
        place, box = box.cut_bottom(MAIN_BUTTON if button.is_main or button.caption else BUTTON, 6)
        _button(canvas, place, button, page)
    if page.notice:
        canvas.text(page.notice.text, box.inset(2), 20, theme.TONES[page.notice.tone], down=TOP)


def _grid(canvas: Canvas, box: Box, page: Page) -> None:
    tiles = page.tiles
    if not tiles:
        return
    columns = min(len(tiles), page.columns)
    rows = -(-len(tiles) // columns)
    grid = box.at_most(MOST_TILE[0] * columns, MOST_TILE[1] * rows)
    places = [place for row in grid.rows(rows, 6) for place in row.columns(columns, 6)]
    for tile, place in zip(tiles, places, strict=False):
        _button(canvas, place, tile, page)


def _button(canvas: Canvas, box: Box, button: Button, page: Page) -> None:
    ground = theme.GOLD if button.is_main else theme.RAISED if button.action else theme.PANEL
    ink, quiet = (theme.NIGHT, theme.NIGHT) if button.is_main else (theme.TEXT, theme.SOFT)
    canvas.panel(box, ground, ROUNDING)
    if button.is_selected:
        canvas.panel(box, theme.GOLD, ROUNDING, 3)
    if button is page.focus and not button.is_main:
        canvas.panel(box, theme.TEXT, ROUNDING, 2)
    if button.action:
        canvas.target(box.inset(-2), Tap(page.choices.index(button)))
    if button.is_taught:
        x, y = box.right - 12, box.y + 12
        canvas.disc((x, y), 8, theme.GOOD)
        canvas.line([(x - 4, y), (x - 1, y + 3), (x + 4, y - 3)], theme.NIGHT, 2)
    room = box.inset(4)
    if button.picture is not None or button.company or button.meeple:
        room, figure = room.cut_bottom(38, 2)
        _figure(canvas, figure, button)
    size = 30 if room.h > 80 else 20
    if button.caption:
        label, caption = room.rows((6, 5))
        canvas.text(button.label, label, size, ink, bold=True, across=MIDDLE, down=BOTTOM, lines=1)
        canvas.text(button.caption, caption, 0.68 * size, quiet, across=MIDDLE, down=TOP)
    else:
        canvas.text(button.label, room.inset(2, 0), size, ink, bold=True, across=MIDDLE)


def _figure(canvas: Canvas, box: Box, button: Button) -> None:
    radius = 0.38 * min(box.w, box.h)
    if button.picture is not None:
        draw_image(canvas, box, button.picture)
    elif button.company:
        draw_emblem(canvas, button.company, box.center, radius)
    else:
        draw_meeple(canvas, button.meeple, box.center, radius)


def _gauge(canvas: Canvas, box: Box, gauge: Gauge) -> None:
    canvas.panel(box, theme.PANEL, ROUNDING)
    bar, words = box.inset(8, 7).cut_bottom(8, 4)
    value, label = words.cut_right(44, 2)
    canvas.text(gauge.label, label, 16, theme.SOFT, lines=1)
    canvas.text(gauge.value, value, 19, theme.TONES[gauge.tone], bold=True, across=RIGHT, lines=1)
    _bar(canvas, bar, gauge.level, theme.TONES[gauge.tone])


def _bar(canvas: Canvas, box: Box, level: float, colour: theme.Colour) -> None:
    canvas.panel(box, theme.NIGHT, box.h / 2)
    canvas.panel(box._replace(w=max(box.w * level, box.h)), colour, box.h / 2)
