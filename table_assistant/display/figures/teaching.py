"""Draws the body of a teaching screen: a photo with its outlines, or tiles, with the words beside them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import pygame

from table_assistant.core.geometry import Polygon
from table_assistant.core.inputs import Tap
from table_assistant.display import icons, rows, theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import BOTTOM, MIDDLE, RIGHT, TOP, Canvas, Viewport
from table_assistant.display.icons import draw_emblem, draw_meeple
from table_assistant.screens.screen import Gauge, Mark, Outline, PhotoView, Row, Screen, Tile, Tiles, Tone
from table_assistant.vision.arrays import Array, halved, size_of
from table_assistant.vision.lesson import Image
from table_assistant.vision.teaching.flat import flatten

_GAP = 8
_SIDE_WIDTH = 216
_ROW_PITCH = 47
_TITLE_SIZE, _NOTICE_SIZE = 25, 20
_STRIP_HEIGHT, _GAUGE_HEIGHT = 108, 56
_STRIP_TILE_WIDTH = 150
_LARGEST_TILE = (290, 190)
_ROUNDING = 9

# In design units.
_HANDLE = 11
_MAGNIFIER = 150
_LABEL_HEIGHT = 19

_MAGNIFICATION = 3.5
_THUMBNAIL_PIXELS = 160
_SUBPIXEL_BITS = 4


def draw_teaching(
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
        places = _draw_photo_view(canvas, box, figure, len(tiles), photo)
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


def _draw_photo_view(
    canvas: Canvas, box: Box, figure: PhotoView, tiles: int, photo: Image | None
) -> list[Box]:
    """Draws the photo and its gauges, and returns the places of the tiles under them."""
    places = []
    if tiles:
        strip, box = box.cut_bottom(_STRIP_HEIGHT, 6)
        places = strip.at_most(_STRIP_TILE_WIDTH * tiles, strip.h).columns(tiles, 5)
    if figure.gauges:
        strip, box = box.cut_bottom(_GAUGE_HEIGHT, 6)
        for gauge, place in zip(figure.gauges, strip.columns(len(figure.gauges), 5), strict=True):
            _draw_gauge(canvas, place, gauge)
    if photo is not None:
        _draw_photo(canvas, box, photo, figure)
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
            _draw_thumbnail(canvas, sign, photo, tile.thumbnail)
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


def _draw_thumbnail(canvas: Canvas, box: Box, photo: Image, corners: Polygon) -> None:
    card = flatten(photo, corners, _THUMBNAIL_PIXELS, 0).image
    _blit(canvas, _viewport(canvas, box.fitted(*size_of(card)), (0, 0), size_of(card)), card, ())


def _draw_photo(canvas: Canvas, box: Box, photo: Image, figure: PhotoView) -> None:
    view = canvas.layout.photo = _viewport(canvas, box, *(figure.window or ((0, 0), size_of(photo))))
    _blit(canvas, view, photo, figure.outlines)
    _draw_labels(canvas, view, figure.outlines)
    for outline in figure.outlines:
        if outline.figures:
            _draw_figures(canvas, view, outline)
    if figure.magnified:
        _draw_magnifier(canvas, box, view, photo, figure.outlines, figure.magnified)


def _outline_colour(outline: Outline) -> theme.Colour:
    if outline.company:
        return theme.company_colour(outline.company)
    return theme.GOLD if outline.tone is Tone.PLAIN else theme.TONES[outline.tone]


def _viewport(canvas: Canvas, box: Box, low: Point, high: Point) -> Viewport:
    """The view that fills the box, with the part between `low` and `high` as large as it will go."""
    rect = canvas.rect(box)
    rect.size = max(rect.w, 1), max(rect.h, 1)
    zoom = min(rect.w / max(high[0] - low[0], 1), rect.h / max(high[1] - low[1], 1))
    origin = (low[0] + high[0] - rect.w / zoom) / 2, (low[1] + high[1] - rect.h / zoom) / 2
    return Viewport(rect, origin, zoom, canvas.scale)


def _blit(canvas: Canvas, view: Viewport, photo: Image, outlines: Sequence[Outline]) -> None:
    source: Array = photo
    zoom = view.zoom
    while zoom < 0.5 and min(source.shape[:2]) >= 2:  # or fine print would shimmer
        source, zoom = halved(source), zoom * 2
    shift = (zoom - view.zoom) / 2 - np.array(view.origin) * view.zoom
    matrix = np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]]])
    shown = cv2.warpAffine(source, matrix, view.rect.size, borderValue=theme.NIGHT[::-1])
    for outline in outlines:
        if not outline.figures:
            _draw_outline(shown, view, outline)
    pixels = cv2.cvtColor(shown, cv2.COLOR_BGR2RGB).tobytes()
    canvas.surface.blit(pygame.image.frombuffer(pixels, view.rect.size, "RGB"), view.rect)


def _draw_outline(shown: Array, view: Viewport, outline: Outline) -> None:
    fine = np.round((np.array(outline.points) - view.origin) * view.zoom * 2**_SUBPIXEL_BITS).astype(np.int32)
    radius = outline.radius * view.zoom or _HANDLE * view.unit * outline.has_handles
    # A dark edge first, so that the line shows on print of its own colour.
    for colour, extra in ((theme.NIGHT, 2), (_outline_colour(outline), 0)):
        style = colour[::-1], round((2 + extra / 2) * view.unit) or 1, cv2.LINE_AA, _SUBPIXEL_BITS
        if not outline.radius:
            cv2.polylines(shown, [fine], True, *style)
        if outline.shows_top:
            cv2.polylines(shown, [fine[:2]], False, style[0], round((6 + extra) * view.unit), *style[2:])
        for point in fine if radius else ():
            cv2.circle(shown, point.tolist(), round(radius * 2**_SUBPIXEL_BITS), *style)


def _draw_labels(canvas: Canvas, view: Viewport, outlines: Sequence[Outline]) -> None:
    taken: list[pygame.Rect] = []
    for outline in outlines:
        if not outline.label:
            continue
        points = np.array([view.to_surface(point) for point in outline.points]) / view.unit
        width = canvas.width_of(outline.label, 14, bold=True) + 8
        below = outline.radius and outline.radius * view.zoom / view.unit + _LABEL_HEIGHT / 2
        box = Box.around((points[:, 0].mean(), points[:, 1].max() + below), width, _LABEL_HEIGHT)
        rect = canvas.rect(box)
        if view.rect.contains(rect) and rect.collidelist(taken) < 0:
            taken.append(rect)
            canvas.panel(box, theme.NIGHT, 5)
            canvas.label(outline.label, box, 14, _outline_colour(outline))


def _draw_figures(canvas: Canvas, view: Viewport, outline: Outline) -> None:
    """Draws each space's figure on its rim, so that the printed one can be seen beside it."""
    points = np.array([view.to_surface(point) for point in outline.points]) / view.unit
    radius = outline.radius * view.zoom / view.unit
    for (x, y), figure in zip(points.tolist(), outline.figures, strict=True):
        box = Box.around((x + radius, y + radius / 2), canvas.width_of(figure, 14, bold=True) + 7, 17)
        canvas.panel(box, theme.NIGHT, 5)
        canvas.panel(box, _outline_colour(outline), 5, 1)
        canvas.label(figure, box, 14)
    if outline.company and len(points) > 1:
        way = (points[0] - points[1]) / max(float(np.linalg.norm(points[0] - points[1])), 1)
        x, y = points[0] + 2.2 * radius * way
        canvas.disc((x, y), radius + 2, theme.NIGHT)
        draw_emblem(canvas, outline.company, (x, y), radius)


def _draw_magnifier(
    canvas: Canvas, box: Box, view: Viewport, photo: Image, outlines: Sequence[Outline], point: Point
) -> None:
    """Draws a close-up of the point at the top, on the side away from the finger."""
    is_left = view.to_surface(point)[0] < view.rect.centerx
    lens = Box(box.right - _MAGNIFIER if is_left else box.x, box.y, _MAGNIFIER, _MAGNIFIER)
    reach = _MAGNIFIER * view.unit / (2 * _MAGNIFICATION * view.zoom)
    close = _viewport(
        canvas, lens, (point[0] - reach, point[1] - reach), (point[0] + reach, point[1] + reach)
    )
    _blit(
        canvas, close, photo, [replace(outline, has_handles=False, shows_top=False) for outline in outlines]
    )
    x, y = lens.center
    for colour, width in ((theme.NIGHT, 3), (theme.TEXT, 1)):
        canvas.line([(x - 12, y), (x + 12, y)], colour, width)
        canvas.line([(x, y - 12), (x, y + 12)], colour, width)
    canvas.panel(lens, theme.TEXT, 0, 2)
