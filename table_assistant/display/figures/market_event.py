"""Draws a split or a bankruptcy on the whole screen."""

import math
from itertools import pairwise

from table_assistant.display import icons, theme
from table_assistant.display.animation import eased, part_of
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, Canvas
from table_assistant.display.figures.paths import draw_track
from table_assistant.display.icons import draw_emblem, turned
from table_assistant.screens.screen import MarketEvent, Screen

MOVING_SECONDS = 2.6
_RAYS = 14
_FALL = ((0, 0.2), (0.14, 0.08), (0.27, 0.3), (0.38, 0.2), (0.55, 0.6), (0.66, 0.48), (0.86, 0.92), (1, 0.97))


def draw_market_event(canvas: Canvas, screen: Screen, figure: MarketEvent) -> None:
    share, is_split = canvas.animations.progress(figure, MOVING_SECONDS), figure.event == "split"
    accent = theme.GOLD if is_split else theme.BAD
    canvas.panel(canvas.box, theme.mix(theme.NIGHT, accent, 0.1))
    title, scene, track, line = canvas.box.at_most(1040, 600).inset(24, 14).rows((1.3, 3.5, 0.9, 1.5), 6)
    (_draw_split if is_split else _draw_crash)(canvas, scene, figure.path.company, share)
    canvas.label(screen.title, title, 60, accent)
    draw_track(canvas, track.at_most(640, 44), figure.path, part_of(share, 0, 0.6))
    canvas.panel(line, theme.NIGHT, 12)
    canvas.text(" ".join(screen.lines), line.inset(14, 4), 31, across=MIDDLE, bold=True)


def _draw_split(canvas: Canvas, scene: Box, company: str, share: float) -> None:
    (x, y), radius, apart = scene.center, scene.h * 0.4, eased(part_of(share, 0.3, 0.7))
    reach = math.hypot(canvas.box.w, canvas.box.h) * part_of(share, 0.25, 0.6)
    for ray in range(_RAYS):
        corners = turned(
            [(0, 0), (reach, -reach * 0.11), (reach, reach * 0.11)], 360 * ray / _RAYS + 30 * eased(share)
        )
        canvas.quick_polygon(
            [(x + dx, y + dy) for dx, dy in corners], theme.mix(theme.NIGHT, theme.GOLD, 0.2)
        )
    for side in (-1, 1):
        draw_emblem(canvas, company, (round(x + side * apart * radius * 1.6), y), radius)
    if apart == 1:
        icons.draw_event_badge(canvas, "split", (x, y), radius * 0.46)


def _draw_crash(canvas: Canvas, scene: Box, company: str, share: float) -> None:
    drawn, radius = part_of(share, 0, 0.6), scene.h * 0.36
    for (x0, y0), (x1, y1) in pairwise(_FALL):
        if part := part_of(drawn, x0, x1):
            (ax, ay), (bx, by) = scene.at(x0, y0), scene.at(x0 + (x1 - x0) * part, y0 + (y1 - y0) * part)
            canvas.quick_polygon(
                [(ax, ay), (bx, by), (bx, scene.bottom), (ax, scene.bottom)],
                theme.mix(theme.NIGHT, theme.BAD, 0.24),
            )
            canvas.quick_polygon([(ax, ay - 4), (bx, by - 4), (bx, by + 4), (ax, ay + 4)], theme.BAD)
    shake = math.sin(share * 70) * 9 * part_of(share, 0.2, 0.55) * (share < 0.6)
    drop = part_of(share, 0.6, 0.8) ** 2
    center = round(scene.center[0] + shake), round(scene.y + radius + drop * (scene.h - 2 * radius))
    draw_emblem(canvas, company, center, radius)
    if drop == 1:
        icons.cross(canvas, center, radius * 1.1, theme.NIGHT)
        icons.cross(canvas, center, radius * 0.95, theme.TEXT)
