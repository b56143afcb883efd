"""Our own faces for the game's cards, by name."""

import math

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import N_, _
from table_assistant.display import icons, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, TOP, Canvas
from table_assistant.display.icons import Pen, draw_emblem, short_name
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Cards

CARD_SIZE = (100, 140)
_LARGEST_ZOOM = 1.35
_GAP = 10
_CAPTION_HEIGHT = 46
_LEAST_WIDTH_FOR_WORDS = 58  # pixels
_SIGN, _SIGN_RADIUS = (50, 56), 34
_FIGURE = Box(12, 20, 76, 72)
_BACK: Colour = (44, 78, 140)

_VALUE_CARDS: dict[Kind, tuple[str, Colour]] = {
    Kind.FEE: (N_("Fee"), theme.WARN),
    Kind.MONEY: (N_("Money"), theme.GOOD),
    Kind.BOND: (N_("Bond"), (96, 208, 220)),
    Kind.TAX: (N_("Tax"), theme.BAD),
}
_COMMODITIES: dict[str, tuple[str, Colour]] = {
    "cattle": (N_("Cattle"), (204, 148, 104)),
    "corn": (N_("Corn"), (196, 216, 84)),
    "platinum": (N_("Platinum"), (200, 210, 222)),
    "gas": (N_("Gas"), (110, 190, 255)),
    "oil": (N_("Oil"), (150, 140, 176)),
    "gold": (N_("Gold"), theme.GOLD),
}


def draw_cards(canvas: Canvas, box: Box, cards: Cards) -> None:
    count = max(len(cards.names), 1)
    caption = _CAPTION_HEIGHT if cards.caption else 0
    pitch_x, pitch_y = CARD_SIZE[0] + _GAP, CARD_SIZE[1] + _GAP

    def zoom_with(columns: int) -> float:
        down = max(box.h - caption, 0) / (pitch_y * math.ceil(count / columns))
        return min(box.w / (pitch_x * columns), down, _LARGEST_ZOOM)

    columns = max((math.ceil(count / rows) for rows in range(1, count + 1)), key=zoom_with)
    zoom, rows = zoom_with(columns), math.ceil(count / columns)
    words, spread = box.at_most(box.w, rows * pitch_y * zoom + caption).cut_bottom(caption)
    for number, strip in enumerate(spread.rows(rows)):
        names = cards.names[number * columns : (number + 1) * columns]
        places = strip.at_most(len(names) * pitch_x * zoom, strip.h).columns(len(names))
        for name, place in zip(names, places, strict=True):
            draw_card(canvas, name, place.inset(_GAP * zoom / 2))
    canvas.text(cards.caption, words, 20, theme.SOFT, across=MIDDLE, down=TOP)


def draw_card(canvas: Canvas, name: str, box: Box, *, words: bool = True) -> None:
    """Draws one card. A kind alone, such as "forecast", is any such card; a covered one has no `words`."""
    card = canvas.inner(box, *CARD_SIZE)
    kind, value = Card(name).kind, Card(name).value
    card.panel(card.box.inset(-2).moved(0, 1.5), theme.NIGHT, 11)
    card.panel(card.box, theme.PAPER, 9)
    face = card.box.inset(5)
    if kind is Kind.BACK:
        _draw_back(card, face)
        return
    caption, colour = _describe(Card(name))
    card.panel(face, theme.mix(theme.PAPER, colour, 0.25) if kind is Kind.SHARE else theme.PANEL, 6)
    _draw_sign(card, kind, value, colour)
    band, _rest = face.cut_bottom(30)
    card.panel(band, colour, 6)
    if words and card.pixels(CARD_SIZE[0]) >= _LEAST_WIDTH_FOR_WORDS:
        card.label(caption, band.inset(2, 0), 19, theme.NIGHT)


def _describe(name: Card) -> tuple[str, Colour]:
    kind, value = name.kind, name.value
    if kind in (Kind.COMPANY, Kind.SHARE):
        return short_name(value) or _("Company"), theme.company_colour(value)
    if kind is Kind.FORECAST:
        return _("Dividend") if value.startswith("$") else _("Forecast"), icons.forecast_colour(value)
    if kind is Kind.ACTION:
        return (_("Boom"), theme.GOOD) if value == "boom" else (_("Bust"), theme.BAD)
    caption, colour = _VALUE_CARDS.get(kind) or _COMMODITIES.get(value) or (value or name, theme.QUIET)
    return _(caption), colour


def _draw_sign(card: Canvas, kind: Kind, value: str, colour: Colour) -> None:
    pen = Pen(card, _SIGN, _SIGN_RADIUS, colour)
    if not value and kind is not Kind.TAX:
        icons.question(card, _SIGN, _SIGN_RADIUS * 0.7, colour)
    elif kind in (Kind.COMPANY, Kind.SHARE):
        draw_emblem(card, value, _SIGN, _SIGN_RADIUS)
    elif kind is Kind.ACTION:
        up = 1 if value == "boom" else -1
        pen.line((-0.85, 0.7 * up), (-0.3, 0), (0.05, 0.35 * up), (0.55, -0.35 * up), width=0.26)
        pen.fill((0.92, -0.88 * up), (0.88, 0), (0.1, -0.58 * up))
    elif kind is Kind.COMMODITY:
        for x, y in ((-0.48, 0.3), (0.48, 0.3), (0, -0.3)):
            pen.fill((x - 0.3, y - 0.25), (x + 0.3, y - 0.25), (x + 0.44, y + 0.25), (x - 0.44, y + 0.25))
    elif kind is Kind.FORECAST or kind in _VALUE_CARDS:
        figures = {Kind.FEE: f"−${value}", Kind.MONEY: f"${value}", Kind.BOND: f"×{value}", Kind.TAX: "%"}
        card.label(figures.get(kind, value), _FIGURE, 56, colour)
    else:
        icons.star(card, _SIGN, _SIGN_RADIUS * 0.8, colour)


def _draw_back(card: Canvas, face: Box) -> None:
    pattern = theme.mix(_BACK, theme.TEXT, 0.3)
    card.panel(face, _BACK, 6)
    card.panel(face.inset(7), pattern, 4, 2)
    for bar, height in zip(face.at_most(48, 50).columns(3, 6), (0.4, 0.7, 1), strict=True):
        card.panel(bar.cut_bottom(bar.h * height)[0], pattern, 2)
