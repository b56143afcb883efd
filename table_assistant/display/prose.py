"""The words of a screen: its title, its lines and its notice. Each returns the room that is left."""

from table_assistant.display import icons, text, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import LEFT, MIDDLE, TOP, Canvas
from table_assistant.screens.screen import Notice, Tone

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
LINE_SIZE = 22
LARGE_LINE_SIZE = 26


def draw_title(canvas: Canvas, box: Box, title: str, *, crowded: bool, festive: bool) -> Box:
    if not title:
        return box
    most, least = _CROWDED_TITLE_SIZES if crowded else _TITLE_SIZES
    size = canvas.shared_size([title], box, most, bold=True)
    lines = 1
    if size < least:
        size, lines = least, 2
    place, rest = box.cut_top(size * text.LEADING * lines + 2, 2 if crowded else 8)
    colour, across = (theme.GOLD, MIDDLE) if festive else (theme.TEXT, LEFT)
    canvas.text(title, place, size, colour, bold=True, across=across, lines=lines)
    return rest


def draw_notice(canvas: Canvas, box: Box, notice: Notice) -> Box:
    room = Box(0, 0, box.w - 54, _NOTICE_HEIGHT)
    height = canvas.fit(notice.text, room, _NOTICE_SIZE).height / canvas.scale
    place, rest = box.cut_bottom(max(height, 25) + 8, 5)
    draw_banner(canvas, place, notice)
    return rest


def draw_banner(canvas: Canvas, place: Box, notice: Notice) -> None:
    colour = theme.SOFT if notice.tone in (Tone.PLAIN, Tone.QUIET) else theme.TONES[notice.tone]
    canvas.panel(place, colour, 9)
    sign, words = place.inset(8, 2).cut_left(24, 8)
    canvas.disc(sign.center, 12, theme.NIGHT)
    (icons.tick if notice.tone is Tone.GOOD else icons.exclamation)(canvas, sign.center, 7, colour)
    canvas.text(notice.text, words, _NOTICE_SIZE, theme.NIGHT)


def height_of_lines(canvas: Canvas, lines: tuple[str, ...], width: float) -> float:
    """What the lines would take at their ordinary size."""
    blocks = (text.wrap(line, canvas.pixels(width), max(canvas.pixels(LINE_SIZE), 1)) for line in lines)
    return sum(block.height for block in blocks) / canvas.scale


def draw_lines(canvas: Canvas, box: Box, lines: tuple[str, ...], most: float) -> Box:
    """Lines close together, above something else, in at most that height."""
    if not lines:
        return box
    room = box._replace(h=most)
    words, run_on = "\n".join(lines), _RUN_ON.join(lines)
    block, denser = canvas.fit(words, room, LINE_SIZE), canvas.fit(run_on, room, LINE_SIZE)
    if block.size < min(denser.size, canvas.pixels(_APART_DOWN_TO)):
        words, block = run_on, denser
    place, rest = box.cut_top((block.height + 1.5) / canvas.scale, 6)
    canvas.text(words, place, block.size / canvas.scale, theme.SOFT, down=TOP)
    return rest


def draw_points(canvas: Canvas, box: Box, lines: tuple[str, ...]) -> None:
    """Lines that have a column to themselves: larger, apart, and each with a bullet if there are several."""
    indent = _BULLET_INDENT if len(lines) > 1 else 0
    column = box.cut_left(indent)[1]
    size = max(canvas.pixels(LARGE_LINE_SIZE), _LEAST_PIXELS)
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
