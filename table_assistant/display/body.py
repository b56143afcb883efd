"""Draws the middle of a screen, sharing the room among its title, lines, figure, rows and notice."""

from dataclasses import replace

import numpy as np

from table_assistant.core.language import _, translated
from table_assistant.display import icons, rows, text, theme
from table_assistant.display.bars import draw_camera
from table_assistant.display.box import Box
from table_assistant.display.canvas import LEFT, MIDDLE, TOP, Canvas
from table_assistant.display.figures import (
    awards,
    board_view,
    cards,
    chart,
    entry,
    grid,
    pairs,
    paths,
    pictures,
    qr_code,
    sheet,
    standings,
)
from table_assistant.screens.screen import (
    Awards,
    BoardView,
    Cards,
    Chart,
    Entry,
    Figure,
    Grid,
    Mark,
    Notice,
    PairGrid,
    Paths,
    Picture,
    Progress,
    QrCode,
    ScoreSheet,
    Screen,
    Standings,
    Tone,
)

_GUTTER = 14
_TITLE_HEIGHT = 58
_ROWS_WORTH_ROOM = 4  # lines shrink to let so many rows show
_LEAST_SHARE_FOR_LINES = 0.72  # of their ordinary height
_PICTURE_SHARE = 0.41
_MOST_SQUEEZE = 1.1
_NARROW_GRID = 0.56  # of the width: such a table can stand beside the lines

# A title shrinks from the first size to the second, and then takes two lines.
_TITLE_SIZES = (40, 30)
_CROWDED_TITLE_SIZES = (33, 23)
_NOTICE_SIZE = 21
_NOTICE_HEIGHT = 46
_BULLET_INDENT = 18
_POINT_GAPS = (0.15, 0.45)  # the least and the most, in font sizes
_LEAST_PIXELS = 4
_APART_DOWN_TO = 19  # rather than shrink further, lines run on
_RUN_ON = "\u00a0 • \u00a0"
_LINE_SIZE = 22
_LARGE_LINE_SIZE = 26


def draw_body(
    canvas: Canvas, box: Box, screen: Screen, row_list: rows.RowList, board: np.ndarray | None
) -> None:
    if isinstance(screen.figure, ScoreSheet) and screen.figure.keys:
        _draw_sheet_entry(canvas, box, screen, screen.figure)
        return
    if isinstance(screen.figure, PairGrid):
        _draw_pair_entry(canvas, box, screen, screen.figure)
        return
    if screen.notice:
        box = _draw_notice(canvas, box, screen.notice)
    if isinstance(screen.figure, Picture) and _crowds_the_lines(canvas, box, screen):
        screen = replace(screen, figure=None)
    figure = screen.figure
    upright = box.h > box.w * 0.8
    aside = 0 if upright else _share_aside(canvas, box, screen)
    below = max(_least_height(figure), min(len(screen.rows), _ROWS_WORTH_ROOM) * rows.LEAST_PITCH)
    lines = _height_of_lines(canvas, screen.lines, box.w * (1 - aside))
    stacked = lines + below if screen.rows or not aside else max(lines, below)
    heading = box
    if screen.camera is not Mark.NONE and not screen.header:
        camera, heading = box.cut_right(28, 10)
        draw_camera(canvas, (camera.center[0], camera.y + 18), screen.camera)
    is_podium = isinstance(figure, Standings) and figure.podium
    if is_podium:  # its title stands over the winner
        heading = box.at_most(2 * heading.w - box.w, box.h)
    is_secret = isinstance(figure, Standings) and is_podium and standings.reveal_progress(canvas, figure) < 1
    title = translated(_("And the winner is…"), canvas.language) if is_secret else screen.title
    rest = _draw_title(canvas, heading, title, crowded=stacked + _TITLE_HEIGHT > box.h, is_podium=is_podium)
    box = rest._replace(x=box.x, w=box.w)
    if figure and aside:
        side, box = box.cut_right(box.w * aside, _GUTTER)
        _draw_figure(canvas, side, figure, board)
        figure = None
    if not figure and not screen.rows:
        _draw_bullets(canvas, box, screen.lines)
        return
    most = max(box.h - below - 8, min(lines * _LEAST_SHARE_FOR_LINES, box.h * 0.45), 26)
    box = _draw_lines(canvas, box, () if is_secret else screen.lines, most)
    if screen.rows and isinstance(figure, Paths) and len(figure.paths) == 1:
        place, box = box.cut_top(paths.LONE_HEIGHT, 6)
        _draw_figure(canvas, place, figure, board)
    elif figure and screen.rows:
        share = 0.64 if isinstance(figure, Paths | Entry) else 0.56
        place, box = box.rows(2, _GUTTER) if upright else box.columns((share, 1 - share), _GUTTER)
        _draw_figure(canvas, place, figure, board)
    elif figure:
        _draw_figure(canvas, box, figure, board)
    if screen.rows:
        row_list.draw(canvas, box, screen)


def _draw_pair_entry(canvas: Canvas, box: Box, screen: Screen, figure: PairGrid) -> None:
    """Draws the grid of pairs between words that have a fixed room, so that no cell moves."""
    title, box = box.cut_top(36)
    canvas.text(screen.title, title, 31, bold=True, lines=1)
    remark, box = box.cut_bottom(_NOTICE_HEIGHT + 2, 4)
    if screen.notice:
        words = " ".join((screen.notice.text, *screen.lines))
        _draw_banner(canvas, remark, replace(screen.notice, text=words))
    else:
        canvas.text(" ".join(screen.lines), remark, _LINE_SIZE, theme.SOFT)
    pairs.draw_pair_grid(canvas, box, figure)


def _draw_sheet_entry(canvas: Canvas, box: Box, screen: Screen, figure: ScoreSheet) -> None:
    """Draws a sheet that is being filled in. The words have a fixed room, so that no cell or key moves."""
    title, box = box.cut_top(38)
    canvas.text(screen.title, title, 31, bold=True, lines=1)
    remark, box = box.cut_top(33, 3)
    if screen.notice:
        _draw_banner(canvas, remark, screen.notice)
    else:
        canvas.text(" ".join(screen.lines), remark, _LINE_SIZE, theme.SOFT, lines=1)
    sheet.draw_sheet(canvas, box, figure)


def _crowds_the_lines(canvas: Canvas, box: Box, screen: Screen) -> bool:
    """Whether a picture would make the lines hard to read. It only illustrates, so it then gives way."""
    column = box.w * (1 - _PICTURE_SHARE) - 2 * _GUTTER
    return _height_of_lines(canvas, screen.lines, column) > (box.h - _TITLE_HEIGHT) * _MOST_SQUEEZE


def _share_aside(canvas: Canvas, box: Box, screen: Screen) -> float:
    """The share of the width for a figure that stands beside the lines; 0 for one that goes below them."""
    if not screen.lines and not screen.rows:
        return 0
    match screen.figure:
        case Picture():
            return _PICTURE_SHARE
        case QrCode():
            return 0.36
        case Cards(names):
            return 0.36 if len(names) <= 2 else 0.48
        case BoardView() if len(screen.lines) > 2 or screen.rows:
            return 0.56
        case Grid() as table if len(screen.lines) > 1 and not screen.rows:
            share = sum(grid.natural_widths(canvas, table)) / box.w
            return max(share + 0.02, 0.42) if share <= _NARROW_GRID else 0
    return 0


def _least_height(figure: Figure | None) -> float:
    match figure:
        case Paths():
            return len(figure.paths) * paths.LEAST_PITCH
        case Grid():
            return len(figure.rows) * grid.LEAST_PITCH + grid.HEADING_HEIGHT * any(figure.columns)
        case Standings():
            return standings.PODIUM_HEIGHT if figure.podium else len(figure.standings) * standings.LEAST_PITCH
        case Chart():
            return chart.LEAST_HEIGHT
        case ScoreSheet():
            return sheet.least_height(figure)
        case Entry():
            return entry.least_height(figure)
    return 0


def _draw_figure(canvas: Canvas, box: Box, figure: Figure, board: np.ndarray | None) -> None:
    match figure:
        case Cards():
            cards.draw_cards(canvas, box, figure)
            canvas.value_target(box, "figure")
        case ScoreSheet():
            sheet.draw_sheet(canvas, box, figure)
        case Paths():
            paths.draw_paths(canvas, box, figure)
        case Grid():
            grid.draw_grid(canvas, box, figure)
        case Standings():
            standings.draw_standings(canvas, box, figure)
            canvas.value_target(box, "figure")
        case Chart():
            chart.draw_chart(canvas, box, figure)
        case Awards():
            awards.draw_awards(canvas, box, figure.awards)
        case Picture():
            pictures.draw_picture(canvas, box, figure)
            canvas.value_target(box, "figure")
        case Entry():
            entry.draw_entry(canvas, box, figure)
        case QrCode():
            qr_code.draw_qr_code(canvas, box, figure)
        case Progress(share):
            icons.draw_meter(canvas, box.at_most(480, 20), share, theme.GOLD)
        case BoardView():
            board_view.draw_board_view(canvas, box, board)


def _draw_title(canvas: Canvas, box: Box, title: str, *, crowded: bool, is_podium: bool) -> Box:
    if not title:
        return box
    most, least = _CROWDED_TITLE_SIZES if crowded else _TITLE_SIZES
    size = canvas.shared_size([title], box, most, bold=True)
    lines = 1
    if size < least:
        size, lines = least, 2
    place, rest = box.cut_top(size * text.LEADING * lines + 2, 2 if crowded else 8)
    colour, across = (theme.GOLD, MIDDLE) if is_podium else (theme.TEXT, LEFT)
    canvas.text(title, place, size, colour, bold=True, across=across, lines=lines)
    return rest


def _draw_notice(canvas: Canvas, box: Box, notice: Notice) -> Box:
    room = Box(0, 0, box.w - 54, _NOTICE_HEIGHT)
    height = canvas.fit(notice.text, room, _NOTICE_SIZE).height / canvas.scale
    place, rest = box.cut_bottom(max(height, 25) + 8, 5)
    _draw_banner(canvas, place, notice)
    return rest


def _draw_banner(canvas: Canvas, place: Box, notice: Notice) -> None:
    colour = theme.SOFT if notice.tone in (Tone.PLAIN, Tone.QUIET) else theme.TONES[notice.tone]
    canvas.panel(place, colour, 9)
    sign, words = place.inset(8, 2).cut_left(24, 8)
    canvas.disc(sign.center, 12, theme.NIGHT)
    (icons.tick if notice.tone is Tone.GOOD else icons.exclamation)(canvas, sign.center, 7, colour)
    canvas.text(notice.text, words, _NOTICE_SIZE, theme.NIGHT)


def _height_of_lines(canvas: Canvas, lines: tuple[str, ...], width: float) -> float:
    """The height that the lines would take at their ordinary size."""
    blocks = (text.wrap(line, canvas.pixels(width), max(canvas.pixels(_LINE_SIZE), 1)) for line in lines)
    return sum(block.height for block in blocks) / canvas.scale


def _draw_lines(canvas: Canvas, box: Box, lines: tuple[str, ...], most: float) -> Box:
    """Draws the lines close together in at most that height, and returns the room below them."""
    if not lines:
        return box
    room = box._replace(h=most)
    words, run_on = "\n".join(lines), _RUN_ON.join(lines)
    block, denser = canvas.fit(words, room, _LINE_SIZE), canvas.fit(run_on, room, _LINE_SIZE)
    if block.size < min(denser.size, canvas.pixels(_APART_DOWN_TO)):
        words, block = run_on, denser
    place, rest = box.cut_top((block.height + 1.5) / canvas.scale, 6)
    canvas.text(words, place, block.size / canvas.scale, theme.SOFT, down=TOP)
    return rest


def _draw_bullets(canvas: Canvas, box: Box, lines: tuple[str, ...]) -> None:
    """Draws lines that have a column to themselves: larger, apart, and with bullets if several."""
    indent = _BULLET_INDENT if len(lines) > 1 else 0
    column = box.cut_left(indent)[1]
    size = max(canvas.pixels(_LARGE_LINE_SIZE), _LEAST_PIXELS)
    while True:
        blocks = [text.wrap(line, canvas.rect(column).w - 1, size, break_words=True) for line in lines]
        heights = [(block.height + 1.5) / canvas.scale for block in blocks]
        spare = (box.h - sum(heights)) / max(len(lines) - 1, 1)
        least, most = (share * size / canvas.scale for share in _POINT_GAPS)
        if spare >= least or size <= _LEAST_PIXELS:
            break
        size = text.smaller(size)
    gap = min(max(spare, 0), most)
    for line, height in zip(lines, heights, strict=True):
        place, column = column.cut_top(height, gap)
        canvas.text(line, place, size / canvas.scale, theme.SOFT, down=TOP)
        if indent and line:
            canvas.disc((box.x + 5, place.y + size * 0.64 / canvas.scale), 4, theme.GOLD)
