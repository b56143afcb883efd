"""Draws a photo with its outlines and the magnifier, and turns touches back into the photo's pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import pygame

from table_assistant.core.reading import Point
from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import Canvas
from table_assistant.vision.arrays import Array, halved, size_of
from table_assistant.vision.lesson import Image
from table_assistant.wizard.page import Outline, Page

# In design units.
FINGER = 20
HANDLE = 11
MAGNIFIER = 150
LABEL_HEIGHT = 19
MAGNIFICATION = 3.5
SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class View:
    rect: pygame.Rect  # in pixels of the surface
    origin: Point  # the picture's point at the rect's top left
    zoom: float  # surface pixels to one of the picture's
    unit: float  # surface pixels to a design unit

    @property
    def finger(self) -> float:
        return FINGER * self.unit / self.zoom

    def to_picture(self, pixel: Point) -> Point:
        (x, y), (left, top) = pixel, self.origin
        return left + (x - self.rect.x) / self.zoom, top + (y - self.rect.y) / self.zoom

    def to_surface(self, point: Point) -> Point:
        (x, y), (left, top) = point, self.origin
        return self.rect.x + (x - left) * self.zoom, self.rect.y + (y - top) * self.zoom


def draw_image(canvas: Canvas, box: Box, image: Image) -> None:
    _blit(canvas, _view(canvas, box.fitted(*size_of(image)), (0, 0), size_of(image)), image, ())


def draw_picture(canvas: Canvas, box: Box, picture: Image, page: Page) -> View:
    view = _view(canvas, box, *(page.window or ((0, 0), size_of(picture))))
    _blit(canvas, view, picture, page.outlines)
    _labels(canvas, view, page.outlines)
    if page.magnified:
        _magnifier(canvas, box, view, picture, page.outlines, page.magnified)
    return view


def _view(canvas: Canvas, box: Box, low: Point, high: Point) -> View:
    """Fills the box, with the part between `low` and `high` as large as it will go in its middle."""
    rect = canvas.rect(box)
    rect.size = max(rect.w, 1), max(rect.h, 1)
    zoom = min(rect.w / max(high[0] - low[0], 1), rect.h / max(high[1] - low[1], 1))
    origin = (low[0] + high[0] - rect.w / zoom) / 2, (low[1] + high[1] - rect.h / zoom) / 2
    return View(rect, origin, zoom, canvas.scale)


def _blit(canvas: Canvas, view: View, picture: Image, outlines: Sequence[Outline]) -> None:
    source: Array = picture
    zoom = view.zoom
    while zoom < 0.5 and min(source.shape[:2]) >= 2:  # or fine print would shimmer
        source, zoom = halved(source), zoom * 2
    shift = (zoom - view.zoom) / 2 - np.array(view.origin) * view.zoom
    matrix = np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]]])
    shown = cv2.warpAffine(source, matrix, view.rect.size, borderValue=theme.BACKGROUND[::-1])
    for outline in outlines:
        _outline(shown, (np.array(outline.points) - view.origin) * view.zoom, outline, view.unit)
    pixels = cv2.cvtColor(shown, cv2.COLOR_BGR2RGB).tobytes()
    canvas.surface.blit(pygame.image.frombuffer(pixels, view.rect.size, "RGB"), view.rect)


def _outline(shown: Array, points: Array, outline: Outline, unit: float) -> None:
    fine = np.round(points * 2**SUBPIXEL_BITS).astype(np.int32)
    # A dark edge first, so that the line shows on print of its own colour.
    for colour, extra in ((theme.NIGHT, 2), (outline.colour, 0)):
        style = colour[::-1], round((2 + extra / 2) * unit) or 1, cv2.LINE_AA, SUBPIXEL_BITS
        cv2.polylines(shown, [fine], True, *style)
        if outline.shows_top:
            cv2.polylines(shown, [fine[:2]], False, style[0], round((6 + extra) * unit), *style[2:])
        for corner in fine if outline.has_handles else ():
            cv2.circle(shown, corner.tolist(), round(HANDLE * unit * 2**SUBPIXEL_BITS), *style)


def _labels(canvas: Canvas, view: View, outlines: Sequence[Outline]) -> None:
    taken: list[pygame.Rect] = []
    for outline in outlines:
        if not outline.label:
            continue
        points = np.array([view.to_surface(point) for point in outline.points]) / view.unit
        width = canvas.width_of(outline.label, 14, bold=True) + 8
        box = Box.around((points[:, 0].mean(), points[:, 1].max()), width, LABEL_HEIGHT)
        rect = canvas.rect(box)
        if view.rect.contains(rect) and rect.collidelist(taken) < 0:
            taken.append(rect)
            canvas.panel(box, theme.NIGHT, 5)
            canvas.label(outline.label, box, 14, outline.colour)


def _magnifier(
    canvas: Canvas, box: Box, view: View, picture: Image, outlines: Sequence[Outline], point: Point
) -> None:
    """At the top, on the side away from the finger."""
    is_left = view.to_surface(point)[0] < view.rect.centerx
    lens = Box(box.right - MAGNIFIER if is_left else box.x, box.y, MAGNIFIER, MAGNIFIER)
    reach = MAGNIFIER * view.unit / (2 * MAGNIFICATION * view.zoom)
    close = _view(canvas, lens, (point[0] - reach, point[1] - reach), (point[0] + reach, point[1] + reach))
    _blit(canvas, close, picture, [Outline(outline.points, outline.colour) for outline in outlines])
    x, y = lens.center
    for colour, width in ((theme.NIGHT, 3), (theme.TEXT, 1)):
        canvas.line([(x - 12, y), (x + 12, y)], colour, width)
        canvas.line([(x, y - 12), (x, y + 12)], colour, width)
    canvas.panel(lens, theme.TEXT, 0, 2)
