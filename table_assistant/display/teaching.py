"""The body of a screen with a `PhotoView` or `Tiles`. Words stand aside, so the photo never moves."""

import math

from table_assistant.core.inputs import Tap
from table_assistant.display import icons, rows, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import BOTTOM, MIDDLE, RIGHT, TOP, Canvas
from table_assistant.display.emblems import draw_emblem, draw_meeple
from table_assistant.display.figures.photo import draw_photo, draw_thumbnail
from table_assistant.screens.screen import Gauge, Mark, PhotoView, Row, Screen, Tile, Tiles
from table_assistant.vision.lesson import Image

_GAP = 8
_SIDE_WIDTH = 216
_ROW_PITCH = 47
_TITLE_SIZE, _NOTICE_SIZE = 25, 20
_STRIP_HEIGHT, _GAUGE_HEIGHT = 108, 56
_STRIP_TILE_WIDTH = 150
_LARGEST_TILE = (290, 190)
_ROUNDING = 9


def draw_step(
    canvas: Canvas, box: Box, screen: Screen, figure: PhotoView | Tiles, photo: Image | None
) -> None:
    side, box = box.cut_right(_SIDE_WIDTH, _GAP + 2)
    choices = [row for row in screen.rows if row.tile]
    _draw_side(canvas, side, screen, len(choices))
    tiles = choices or figure.legend
    if isinstance(figure, Tiles):
        across = min(len(tiles), figure.columns)
        down = math.ceil(len(tiles) / across)
        places = box.at_most(_LARGEST_TILE[0] * across, _LARGEST_TILE[1] * down).cells(across, down, 6)
    else:
        places = _draw_view(canvas, box, figure, len(tiles), photo)
    for index, (row, place) in enumerate(zip(tiles, places, strict=False)):
        _draw_tile(canvas, place, row, photo)
        if choices:
            canvas.target(place.inset(-2), Tap(index))
        if choices and index == screen.cursor:
            canvas.panel(place, theme.TEXT, _ROUNDING, 2)


def _draw_side(canvas: Canvas, box: Box, screen: Screen, first_row: int) -> None:
    if count := len(screen.rows) - first_row:
        place, box = box.cut_bottom(count * _ROW_PITCH - 4, 6)
        rows.draw_rows(canvas, place.rows(count, 4), screen, first_row)
    if isinstance(screen.figure, PhotoView) and screen.figure.company:
        emblem, box = box.cut_top(60, 4)
        draw_emblem(canvas, screen.figure.company, (emblem.x + 28, emblem.center[1]), 26)
    if notice := screen.notice:
        words = notice.text.replace(". ", ".\n")
        height = canvas.fit(words, box._replace(h=box.h * 0.45), _NOTICE_SIZE).height / canvas.scale
        place, box = box.cut_bottom(height + 1.5, 6)
        canvas.text(words, place, _NOTICE_SIZE, theme.TONES[notice.tone], down=BOTTOM)
    canvas.text(screen.title, box, _TITLE_SIZE, down=TOP)


def _draw_view(canvas: Canvas, box: Box, figure: PhotoView, tiles: int, photo: Image | None) -> list[Box]:
    """Returns the places of the tiles."""
    places = []
    if tiles:
        strip, box = box.cut_bottom(_STRIP_HEIGHT, 6)
        places = strip.at_most(_STRIP_TILE_WIDTH * tiles, strip.h).columns(tiles, 5)
    if figure.gauges:
        strip, box = box.cut_bottom(_GAUGE_HEIGHT, 6)
        for gauge, place in zip(figure.gauges, strip.columns(len(figure.gauges), 5), strict=True):
            _draw_gauge(canvas, place, gauge)
    if photo is not None:
        draw_photo(canvas, box, photo, figure)
    return places


def _draw_tile(canvas: Canvas, box: Box, row: Row, photo: Image | None) -> None:
    tile, room = row.tile or Tile(), box.inset(4)
    canvas.panel(box, theme.RAISED if row.tile else theme.PANEL, _ROUNDING)
    if tile.is_selected:
        canvas.panel(box, theme.GOLD, _ROUNDING, 4)
    if tile.is_ticked:
        icons.draw_mark(canvas, Mark.ARRIVED, (box.right - 11, box.y + 11), 8)
    if tile.thumbnail or row.company or row.colour:
        room, sign = room.cut_bottom(38, 2)
        if tile.thumbnail and photo is not None:
            draw_thumbnail(canvas, sign, photo, tile.thumbnail)
        elif row.company or row.colour:
            draw = draw_emblem if row.company else draw_meeple
            draw(canvas, row.company or row.colour, sign.center, 0.38 * min(sign.w, sign.h))
    size = 30 if room.h > 80 else 20
    if row.value:
        label, caption = room.rows((6, 5))
        canvas.text(row.label, label, size, bold=True, across=MIDDLE, down=BOTTOM, lines=1)
        canvas.text(row.value, caption, 0.68 * size, theme.SOFT, across=MIDDLE, down=TOP)
    else:
        canvas.text(row.label, room.inset(2, 0), size, bold=True, across=MIDDLE)


def _draw_gauge(canvas: Canvas, box: Box, gauge: Gauge) -> None:
    canvas.panel(box, theme.PANEL, _ROUNDING)
    meter, words = box.inset(7).cut_bottom(8, 4)
    value, label = words.cut_right(42, 2)
    canvas.text(gauge.label, label, 16, theme.SOFT, lines=1)
    canvas.text(gauge.value, value, 19, theme.TONES[gauge.tone], bold=True, across=RIGHT, lines=1)
    icons.draw_meter(canvas, meter, gauge.level, theme.TONES[gauge.tone])
