"""Small signs that several parts of a screen share."""

from table_assistant.display import theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import Canvas
from table_assistant.display.emblems import Pen, draw_emblem, draw_meeple, mirrored, turned
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Mark

RIGHTWARDS, DOWNWARDS, LEFTWARDS, UPWARDS = 0, 90, 180, 270

MARK_COLOURS = {
    Mark.NONE: theme.EDGE,
    Mark.WAITING: theme.QUIET,
    Mark.ARRIVED: theme.GOOD,
    Mark.UNSURE: theme.WARN,
    Mark.WRONG: theme.BAD,
}


def money(dollars: int) -> str:
    return f"−${-dollars}" if dollars < 0 else f"${dollars}"


def triangle(canvas: Canvas, center: Point, radius: float, colour: Colour, towards: float) -> None:
    Pen(canvas, center, radius, colour).fill(*turned([(0.85, 0), (-0.7, 0.9), (-0.7, -0.9)], towards))


def tick(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    Pen(canvas, center, radius, colour).line((-0.8, 0.05), (-0.25, 0.6), (0.8, -0.55), width=0.4)


def cross(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    pen = Pen(canvas, center, radius, colour)
    pen.line((-0.65, -0.65), (0.65, 0.65), width=0.4)
    pen.line((-0.65, 0.65), (0.65, -0.65), width=0.4)


def star(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    points = [turned([(0.48 if number % 2 else 1, 0)], 36 * number - 90)[0] for number in range(10)]
    Pen(canvas, center, radius, colour).fill(*points)


def crown(canvas: Canvas, center: Point, radius: float) -> None:
    pen = Pen(canvas, center, radius, theme.GOLD)
    pen.fill(*mirrored((0, -0.7), (0.42, 0), (0.95, -0.45), (0.72, 0.65)))
    for tip in ((0, -0.7), (0.92, -0.45), (-0.92, -0.45)):
        pen.dot(tip, 0.15)


def exclamation(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    pen = Pen(canvas, center, radius, colour)
    pen.line((0, -0.85), (0, 0.2), width=0.42)
    pen.dot((0, 0.85), 0.25)


def question(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    pen = Pen(canvas, center, radius, colour)
    hook = [
        (-0.5, -0.5),
        (-0.35, -0.8),
        (0, -0.92),
        (0.35, -0.8),
        (0.5, -0.5),
        (0.38, -0.2),
        (0, 0.08),
        (0, 0.3),
    ]
    pen.line(*hook, width=0.36)
    pen.dot((0, 0.88), 0.23)


def draw_mark(canvas: Canvas, mark: Mark, center: Point, radius: float) -> None:
    """What the camera makes of a marker. Each differs in shape as well as colour."""
    signs = {Mark.ARRIVED: tick, Mark.UNSURE: question, Mark.WRONG: cross}
    if mark in signs:
        canvas.disc(center, radius, MARK_COLOURS[mark])
        signs[mark](canvas, center, radius * 0.62, theme.NIGHT)
    elif mark is Mark.WAITING:
        canvas.disc(center, radius, theme.EDGE)
        for x in (-0.5, 0, 0.5):
            Pen(canvas, center, radius, theme.TEXT).dot((x, 0), 0.16)


def draw_meter(canvas: Canvas, box: Box, level: float, colour: Colour) -> None:
    canvas.panel(box, theme.NIGHT, box.h / 2)
    canvas.panel(box._replace(w=max(box.w * level, box.h)), colour, box.h / 2)


def forecast_colour(forecast: str) -> Colour:
    return {"+": theme.GOOD, "-": theme.BAD, "$": theme.GOLD}.get(forecast[:1], theme.QUIET)


def draw_forecast(canvas: Canvas, forecast: str, box: Box) -> None:
    """A chip such as +4 or $$, or an empty slot for one that is not yet known."""
    if forecast:
        canvas.panel(box, forecast_colour(forecast), box.h / 4)
        canvas.label(forecast, box.inset(2, 0), box.h, theme.NIGHT)
    else:
        canvas.panel(box, theme.EDGE, box.h / 4, 1.5)
        question(canvas, box.center, box.h * 0.26, theme.QUIET)


def draw_owner(canvas: Canvas, box: Box, company: str, colour: str) -> Box:
    """Draws a player's meeple, a company's emblem or both at the left of a line, and returns the rest."""
    radius = min(box.h * 0.42, 16)
    for draw, name in ((draw_meeple, colour), (draw_emblem, company)):
        if name:
            place, box = box.cut_left(2 * radius, 8)
            draw(canvas, name, place.center, radius)
    return box


def draw_event_badge(canvas: Canvas, event: str, center: Point, radius: float) -> None:
    """A split doubles shares, and a bankruptcy strikes them out."""
    if event == "split":
        canvas.disc(center, radius, theme.GOLD)
        canvas.label("×2", Box.around(center, 1.9 * radius, 1.7 * radius), 1.35 * radius, theme.NIGHT)
    else:
        canvas.panel(Box.around(center, 1.8 * radius, 1.8 * radius), theme.BAD, radius / 3)
        cross(canvas, center, radius * 0.62, theme.NIGHT)
