"""An illustration for each step of the evening, on a canvas of 300 by 220 units.

Those shown beside a phase name no pair and no price that could be taken for this game's.
"""

import math
from collections.abc import Callable

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.display import icons, theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import MIDDLE, Canvas
from table_assistant.display.figures.cards import draw_card
from table_assistant.display.figures.paths import draw_track
from table_assistant.display.icons import Pen, arc, draw_emblem, draw_meeple, rounded_polygon
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Badge, Path, Picture

_SIZE = (300, 220)
_WIDEST, _TALLEST = 1.8, 1.3  # the panel behind a picture, as one side over the other
_BACK = "back/market"
_ANYBODY = (Badge("", "red"), Badge("", "yellow"))

Players = tuple[Badge, ...]


def draw_picture(canvas: Canvas, box: Box, picture: Picture) -> None:
    box = box.at_most(box.h * _WIDEST, box.w * _TALLEST)
    canvas.panel(box, theme.PANEL, 12)
    draw = PICTURES.get(picture.name, _title)
    draw(
        canvas.inner(
            box, _SIZE[0], max(_SIZE[1], _SIZE[0] * box.h / max(box.w, 1)) if draw is _title else _SIZE[1]
        ),
        picture.players or _ANYBODY,
    )


def _card(canvas: Canvas, name: str, x: float, y: float, width: float = 60, *, words: bool = True) -> None:
    draw_card(canvas, name, Box(x, y, width, width * 1.4), words=words)


def _fan(canvas: Canvas, names: list[str], x: float, y: float, width: float, step: Point) -> None:
    for number, name in enumerate(names):
        _card(canvas, name, x + number * step[0], y + number * step[1], width, words=False)


def _arrow(canvas: Canvas, *way: Point, colour: Colour = theme.GOLD, width: float = 4) -> None:
    (x0, y0), (x1, y1) = way[-2:]
    canvas.line(way, colour, width)
    icons.triangle(canvas, way[-1], width * 2.2, colour, math.degrees(math.atan2(y1 - y0, x1 - x0)))


def _coin(canvas: Canvas, center: Point, words: str, radius: float = 22) -> None:
    canvas.disc((center[0], center[1] + 3), radius, theme.mix(theme.GOLD, theme.NIGHT, 0.45))
    canvas.disc(center, radius, theme.GOLD)
    canvas.disc(center, radius * 0.86, theme.mix(theme.GOLD, theme.NIGHT, 0.25), radius / 16)
    canvas.label(words, Box.around(center, radius * 1.5, radius * 1.5), radius * 1.1, theme.NIGHT)


def _caption(canvas: Canvas, words: str, center: Point, width: float) -> None:
    canvas.text(words, Box.around(center, width, 22), 17, theme.SOFT, across=MIDDLE, lines=1)


def _track(canvas: Canvas, box: Box, company: str, start: int, *steps: int) -> None:
    draw_track(canvas, box, Path(company, tuple(range(1, 11)), start, steps))


def _title(canvas: Canvas, players: Players) -> None:
    """Six towers under a rising line. They grow to fill a taller canvas."""
    ground = canvas.box.inset(14)
    tops = [ground.at(0, down)[1] for down in (0.7, 0.56, 0.63, 0.43, 0.5, 0.27)]
    for company, top, column in zip(COMPANIES, tops, ground.columns(6, 6), strict=True):
        tower = Box(column.x, top, column.w, column.bottom - top)
        colour = theme.company_colour(company)
        canvas.panel(tower, theme.mix(theme.PANEL, colour, 0.3), 5)
        draw_emblem(canvas, company, (tower.center[0], top + 22), 16)
        for y in range(int(top) + 49, int(tower.bottom) - 6, 14):
            for x in (-10, 0, 10):
                canvas.panel(Box.around((tower.center[0] + x, y), 6, 7), theme.mix(theme.PANEL, colour, 0.7))
    way = ((0.04, 0.57), (0.23, 0.37), (0.4, 0.47), (0.58, 0.22), (0.73, 0.31), (0.93, 0.07))
    _arrow(canvas, *(ground.at(*point) for point in way), width=6)


def _setup(canvas: Canvas, players: Players) -> None:
    for company, strip in zip(COMPANIES[:3], Box(12, 14, 276, 90).rows(3, 4), strict=True):
        spaces = icons.draw_owner(canvas, strip, company, "").inset(0, 2).columns(10, 3)
        for space in spaces:
            canvas.panel(space, theme.mix(theme.PANEL, theme.company_colour(company), 0.35), 4)
        canvas.disc(spaces[4].center, 13, theme.TEXT, 7)
        canvas.disc(spaces[4].center, 12, theme.NIGHT, 5)
    draw_meeple(canvas, players[0].colour, (48, 162), 27)
    _card(canvas, _BACK, 94, 122, 56)
    _coin(canvas, (186, 161), "$", 24)
    _fan(canvas, [_BACK] * 4, 228, 132, 50, (2, -2.5))


def _dice(canvas: Canvas, players: Players) -> None:
    for number, turn in enumerate((-12, 8, -5, 10, -9, 14)):
        center = (60 + 90 * (number % 3), 66 + 88 * (number // 3))
        Pen(canvas, center, 40, theme.PAPER).fill(*rounded_polygon(4, 1, 0.24, 45 + turn))
        icons.question(canvas, center, 18, theme.PANEL)


def _bonds(canvas: Canvas, players: Players) -> None:
    for offset in (0, 7):
        canvas.panel(
            Box(16 + offset, 38 + offset, 88, 123), theme.mix(theme.PAPER, theme.PANEL, 0.5 - offset / 30), 8
        )
    _card(canvas, "bond/1", 30, 52, 88)
    _arrow(canvas, *arc((212, 110), 62, 62, -70, 235))
    _coin(canvas, (212, 108), "$", 36)


def _information(canvas: Canvas, players: Players) -> None:
    _card(canvas, "company", 14, 44, 72)
    _card(canvas, "forecast", 92, 44, 72)
    _caption(canvas, _("For everyone"), (89, 166), 150)
    _fan(canvas, [_BACK] * 2, 190, 30, 60, (32, 6))
    draw_meeple(canvas, players[0].colour, (236, 152), 20)
    _caption(canvas, _("Yours alone"), (232, 190), 120)


def _secret_pairs(canvas: Canvas, players: Players) -> None:
    for x, colour in ((28, players[0].colour), (176, players[1].colour)):
        _fan(canvas, [_BACK] * 2, x, 24, 62, (34, 6))
        draw_meeple(canvas, colour, (x + 48, 152), 22)
    _caption(canvas, _("Yours alone"), (150, 196), 200)


def _supply(canvas: Canvas, players: Players) -> None:
    piles = (["share/cosmic", _BACK], ["fee/2"], ["share/american", "share/epic"])
    for number, pile in enumerate(piles):
        _fan(canvas, pile, 34 + 90 * number, 122, 50, (6, 14))
    _card(canvas, "share/leading", 94, 12, 50, words=False)
    _card(canvas, _BACK, 156, 12, 50)
    _arrow(canvas, *arc((86, 102), 26, 52, 270, 180))
    _arrow(canvas, *arc((214, 102), 26, 52, 270, 360))


def _demand(canvas: Canvas, players: Players) -> None:
    _fan(canvas, ["share/bottomline", _BACK, "share/epic"], 20, 14, 62, (48, 0))
    spaces = Box(14, 164, 272, 42).columns(6, 4)
    for bid, space in zip((0, 1, 3, 6, 10, 15), spaces, strict=True):
        canvas.panel(space, theme.GOLD if bid == 10 else theme.RAISED, 7)
        canvas.label(f"${bid}", space.inset(2), 20, theme.NIGHT if bid == 10 else theme.TEXT)
    draw_meeple(canvas, players[1].colour, (spaces[2].center[0], 143), 19)
    draw_meeple(canvas, players[0].colour, (spaces[4].center[0], 139), 24)
    _arrow(canvas, *arc((262, 104), 43, 64, 275, 180))
    _arrow(canvas, (102, 140), (64, 130), colour=theme.QUIET, width=3)


def _action(canvas: Canvas, players: Players) -> None:
    for x, card, move in ((16, "bust", "-2"), (160, "boom", "+2")):
        _card(canvas, f"action/{card}", x, 22, 76)
        icons.draw_forecast(canvas, move, Box(x + 82, 60, 42, 30))
    _track(canvas, Box(6, 158, 288, 40), "cosmic", 5, 6, 7)


def _selling(canvas: Canvas, players: Players) -> None:
    for y, name, coins in ((12, _("Ordinary"), 1), (114, _("Split card"), 2)):
        _card(canvas, "share/leading", 28, y, 52, words=False)
        _caption(canvas, name, (54, y + 86), 92)
        _arrow(canvas, (104, y + 38), (144, y + 38))
        for number in range(coins):
            _coin(canvas, (194 + 56 * number, y + 36), "$", 25)


def _movement(canvas: Canvas, players: Players) -> None:
    _card(canvas, "company", 64, 18, 82)
    _card(canvas, "forecast/+4", 154, 18, 82)
    _track(canvas, Box(6, 158, 288, 40), "", 3, 4, 5, 6, 7)


def _round_end(canvas: Canvas, players: Players) -> None:
    _arrow(canvas, *arc((150, 124), 92, 80, 215, 322))
    draw_meeple(canvas, players[0].colour, (58, 122), 30)
    draw_meeple(canvas, players[1].colour, (242, 122), 30)
    for x, player in zip((58, 242), players, strict=False):
        _caption(canvas, player.name, (x, 170), 108)
    canvas.disc((150, 44), 24, theme.GOLD)
    canvas.label("1", Box.around((150, 44), 40, 40), 32, theme.NIGHT)
    _fan(canvas, [_BACK] * 4, 120, 122, 56, (2, -2.5))


def _count(canvas: Canvas, players: Players) -> None:
    groups = (
        (_("Ordinary"), ["share/cosmic", "share/epic"]),
        (_("Split card"), ["share/american", "share/leading"]),
        (_("Money"), ["money/5", "money/1"]),
    )
    for number, (column, (name, cards)) in enumerate(
        zip(canvas.box.inset(6).columns(3), groups, strict=True), 1
    ):
        x = column.center[0]
        canvas.disc((x, 24), 14, theme.GOLD)
        canvas.label(str(number), Box.around((x, 24), 26, 26), 20, theme.NIGHT)
        _fan(canvas, cards, x - 23, 46, 46, (0, 70))
        _caption(canvas, name, (x, 199), column.w - 4)


def _split(canvas: Canvas, players: Players) -> None:
    _track(canvas, Box(6, 16, 288, 40), "epic", 9, 10, 6)
    _card(canvas, "share/epic", 26, 78, 70)
    _caption(canvas, _("Ordinary"), (61, 196), 110)
    _arrow(canvas, (112, 126), (154, 126))
    _card(canvas, "share/epic", 178, 78, 70)
    _caption(canvas, _("Split card"), (213, 196), 110)
    _coin(canvas, (262, 90), "×2", 22)


def _bankruptcy(canvas: Canvas, players: Players) -> None:
    _track(canvas, Box(6, 16, 288, 40), "american", 2, 1, 5)
    _fan(canvas, ["share/american"] * 3, 20, 84, 66, (18, 6))
    _arrow(canvas, (140, 136), (176, 136), colour=theme.BAD)
    pen = Pen(canvas, (238, 138), 50, theme.QUIET)
    pen.fill((-0.66, -0.55), (0.66, -0.55), (0.52, 1), (-0.52, 1))
    pen.line((-0.76, -0.74), (0.76, -0.74), width=0.16)
    pen.line((-0.22, -0.92), (0.22, -0.92), width=0.16)
    icons.cross(canvas, (238, 148), 19, theme.PANEL)


def _majority(canvas: Canvas, players: Players) -> None:
    for y, player, cards in ((16, players[0], 4), (120, players[1], 2)):
        draw_meeple(canvas, player.colour, (38, y + 42), 24)
        _fan(canvas, ["share/cosmic"] * cards, 76, y, 58, (26, 0))
    _coin(canvas, (256, 58), "$", 30)
    icons.crown(canvas, (38, 22), 13)


def _commodities(canvas: Canvas, players: Players) -> None:
    for number, kind in enumerate(("cattle", "corn", "gold")):
        _card(canvas, f"commodity/{kind}", 14 + 66 * number, 22, 62)
    _card(canvas, "tax", 226, 22, 62)
    _coin(canvas, (111, 160), "+$", 30)
    _coin(canvas, (257, 160), "−$", 24)


PICTURES: dict[str, Callable[[Canvas, Players], None]] = {
    "title": _title,
    "setup": _setup,
    "bonds": _bonds,
    "dice": _dice,
    "information": _information,
    "secret_pairs": _secret_pairs,
    "supply": _supply,
    "demand": _demand,
    "action": _action,
    "selling": _selling,
    "movement": _movement,
    "round_end": _round_end,
    "count": _count,
    "majority": _majority,
    "commodities": _commodities,
    "split": _split,
    "bankruptcy": _bankruptcy,
}
