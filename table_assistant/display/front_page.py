"""A game as a financial paper's front page, narrow enough to be read on a phone."""

import io

import pygame

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, RIGHT, TOP, Canvas
from table_assistant.display.figures.chart import draw_chart
from table_assistant.display.figures.standings import rank_of
from table_assistant.display.icons import draw_meeple
from table_assistant.screens.screen import FrontPage

WIDTH, SCALE = 540, 2  # design units, and pixels for each
_TALLEST = 1900
_MARGIN = 22
_NEWSPRINT, _INK, _FAINT_INK, _RED_INK = (255, 238, 222), (28, 26, 30), (104, 94, 92), (158, 24, 56)


def draw_front_page(page: FrontPage, language: str) -> Canvas:
    """The canvas's surface is as tall as the page turned out."""
    canvas = Canvas(pygame.Surface((WIDTH * SCALE, _TALLEST * SCALE), 0, 32), SCALE, language)
    canvas.surface.fill(_NEWSPRINT)
    rest = canvas.box.inset(_MARGIN, 14)

    def strip(height: float, gap: float = 0) -> Box:
        nonlocal rest
        place, rest = rest.cut_top(height, gap)
        return place

    def write(
        words: str, size: float, colour: theme.Colour = _INK, *, bold: bool = False, indent: float = 0
    ) -> Box:
        """Writes a paragraph of at most two lines."""
        room = Box(0, 0, rest.w - indent, size * 2.7)
        place = strip(canvas.fit(words, room, size, bold=bold, lines=2).height / SCALE + 1, 2)
        canvas.text(words, place.cut_left(indent)[1], size, colour, bold=bold, down=TOP, lines=2)
        return place

    def rule(width: float = 1) -> None:
        canvas.panel(strip(width + 12).at_most(rest.w, width), _INK)

    canvas.label(_("The Closing Bell"), strip(62), 52, _INK)
    dateline = strip(22)
    canvas.text(_("A game of Stockpile"), dateline, 17, _FAINT_INK, lines=1)
    canvas.text(page.date, dateline, 17, _FAINT_INK, across=RIGHT, lines=1)
    rule(3)
    write(page.headline, 46, bold=True)
    if page.subhead:
        write(page.subhead, 25, _RED_INK)
    rule()
    for standing in page.standings:
        rank = 1 + rank_of(standing, page.standings)
        place, meeple, name, total = strip(36).columns((1, 1.4, 9, 3.4))
        colour = _RED_INK if standing.leads else _INK
        canvas.text(str(rank), place, 24, _FAINT_INK, across=MIDDLE)
        canvas.disc(meeple.center, 16.5, theme.PANEL)
        draw_meeple(canvas, standing.player.colour, meeple.center, 11)
        canvas.text(standing.player.name, name, 26, colour, bold=standing.leads, lines=1)
        canvas.text(money(standing.total), total, 28, colour, bold=True, across=RIGHT, lines=1)
    rule()
    if page.chart:
        draw_chart(canvas, strip(400, 8), page.chart)
    for line in page.highlights:
        write(line, 21)
    for award in page.awards:
        if award is page.awards[0]:
            rule()
        center = write(award.title, 22, _RED_INK, bold=True, indent=48).cut_left(38)[0].at(0.5, 0.9)
        write(award.reason, 20, indent=48)
        canvas.disc(center, 19, theme.PANEL)
        draw_meeple(canvas, award.player.colour, center, 13)
    rule()
    write(_("Reported by Table Assistant, which is unofficial."), 15, _FAINT_INK)
    canvas.surface = canvas.surface.subsurface(0, 0, WIDTH * SCALE, round(rest.y + 12) * SCALE)
    return canvas


def front_page_png(page: FrontPage, language: str) -> bytes:
    picture = io.BytesIO()
    pygame.image.save(draw_front_page(page, language).surface, picture, "page.png")
    return picture.getvalue()
