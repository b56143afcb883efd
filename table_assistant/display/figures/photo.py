"""A photo with its outlines and the magnifier."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import pygame

from table_assistant.core.geometry import Polygon
from table_assistant.display import theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import Canvas
from table_assistant.display.emblems import draw_emblem
from table_assistant.display.layout import Viewport
from table_assistant.screens.screen import Outline, PhotoView, Tone
from table_assistant.vision.arrays import Array, halved, size_of
from table_assistant.vision.lesson import Image
from table_assistant.vision.teaching.flat import flatten

# In design units.
HANDLE = 11
MAGNIFIER = 150
LABEL_HEIGHT = 19

MAGNIFICATION = 3.5
THUMBNAIL_PIXELS = 160
SUBPIXEL_BITS = 4


def draw_thumbnail(canvas: Canvas, box: Box, photo: Image, corners: Polygon) -> None:
    card = flatten(photo, corners, THUMBNAIL_PIXELS, 0).image
    _blit(canvas, _view(canvas, box.fitted(*size_of(card)), (0, 0), size_of(card)), card, ())


def draw_photo(canvas: Canvas, box: Box, photo: Image, figure: PhotoView) -> None:
    view = canvas.layout.photo = _view(canvas, box, *(figure.window or ((0, 0), size_of(photo))))
    _blit(canvas, view, photo, figure.outlines)
    _labels(canvas, view, figure.outlines)
    for outline in figure.outlines:
        if outline.figures:
            _figures(canvas, view, outline)
    if figure.magnified:
        _magnifier(canvas, box, view, photo, figure.outlines, figure.magnified)


def _colour(outline: Outline) -> theme.Colour:
    if outline.company:
        return theme.company_colour(outline.company)
    return theme.GOLD if outline.tone is Tone.PLAIN else theme.TONES[outline.tone]


def _view(canvas: Canvas, box: Box, low: Point, high: Point) -> Viewport:
    """Fills the box, with the part between `low` and `high` as large as it will go in its middle."""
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
            _outline(shown, view, outline)
    pixels = cv2.cvtColor(shown, cv2.COLOR_BGR2RGB).tobytes()
    canvas.surface.blit(pygame.image.frombuffer(pixels, view.rect.size, "RGB"), view.rect)


def _outline(shown: Array, view: Viewport, outline: Outline) -> None:
    fine = np.round((np.array(outline.points) - view.origin) * view.zoom * 2**SUBPIXEL_BITS).astype(np.int32)
    radius = outline.radius * view.zoom or HANDLE * view.unit * outline.has_handles
    # A dark edge first, so that the line shows on print of its own colour.
    for colour, extra in ((theme.NIGHT, 2), (_colour(outline), 0)):
        style = colour[::-1], round((2 + extra / 2) * view.unit) or 1, cv2.LINE_AA, SUBPIXEL_BITS
        if not outline.radius:
            cv2.polylines(shown, [fine], True, *style)
        if outline.shows_top:
            cv2.polylines(shown, [fine[:2]], False, style[0], round((6 + extra) * view.unit), *style[2:])
        for point in fine if radius else ():
            cv2.circle(shown, point.tolist(), round(radius * 2**SUBPIXEL_BITS), *style)


def _labels(canvas: Canvas, view: Viewport, outlines: Sequence[Outline]) -> None:
    taken: list[pygame.Rect] = []
    for outline in outlines:
        if not outline.label:
            continue
        points = np.array([view.to_surface(point) for point in outline.points]) / view.unit
        width = canvas.width_of(outline.label, 14, bold=True) + 8
        below = outline.radius and outline.radius * view.zoom / view.unit + LABEL_HEIGHT / 2
        box = Box.around((points[:, 0].mean(), points[:, 1].max() + below), width, LABEL_HEIGHT)
        rect = canvas.rect(box)
        if view.rect.contains(rect) and rect.collidelist(taken) < 0:
            taken.append(rect)
            canvas.panel(box, theme.NIGHT, 5)
            canvas.label(outline.label, box, 14, _colour(outline))


def _figures(canvas: Canvas, view: Viewport, outline: Outline) -> None:
    """Each sits on its space's rim, so that the printed figure can be seen beside it."""
    points = np.array([view.to_surface(point) for point in outline.points]) / view.unit
    radius = outline.radius * view.zoom / view.unit
    for (x, y), figure in zip(points.tolist(), outline.figures, strict=True):
        box = Box.around((x + radius, y + radius / 2), canvas.width_of(figure, 14, bold=True) + 7, 17)
        canvas.panel(box, theme.NIGHT, 5)
        canvas.panel(box, _colour(outline), 5, 1)
        canvas.label(figure, box, 14)
    if outline.company and len(points) > 1:
        way = (points[0] - points[1]) / max(float(np.linalg.norm(points[0] - points[1])), 1)
        x, y = points[0] + 2.2 * radius * way
        canvas.disc((x, y), radius + 2, theme.NIGHT)
        draw_emblem(canvas, outline.company, (x, y), radius)


def _magnifier(
    canvas: Canvas, box: Box, view: Viewport, photo: Image, outlines: Sequence[Outline], point: Point
) -> None:
    """At the top, on the side away from the finger."""
    is_left = view.to_surface(point)[0] < view.rect.centerx
    lens = Box(box.right - MAGNIFIER if is_left else box.x, box.y, MAGNIFIER, MAGNIFIER)
    reach = MAGNIFIER * view.unit / (2 * MAGNIFICATION * view.zoom)
    close = _view(canvas, lens, (point[0] - reach, point[1] - reach), (point[0] + reach, point[1] + reach))
    _blit(
        canvas, close, photo, [replace(outline, has_handles=False, shows_top=False) for outline in outlines]
    )
    x, y = lens.center
    for colour, width in ((theme.NIGHT, 3), (theme.TEXT, 1)):
        canvas.line([(x - 12, y), (x + 12, y)], colour, width)
        canvas.line([(x, y - 12), (x, y + 12)], colour, width)
    canvas.panel(lens, theme.TEXT, 0, 2)
