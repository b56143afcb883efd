"""The drawings that the pages use, by name or by figure."""

from functools import lru_cache

from table_assistant.core.names import COLOURS, COMPANIES
from table_assistant.display.canvas import Canvas
from table_assistant.display.figures import cards, chart, pictures
from table_assistant.display.icons import draw_emblem, draw_meeple
from table_assistant.display.svg import drawn
from table_assistant.rules.ledger.events import PILE_CARDS
from table_assistant.screens.screen import Cards, Chart, Figure, Picture

CARDS = (*PILE_CARDS, "bond/1")


@lru_cache(maxsize=128)
def named_art(name: str, language: str) -> str | None:
    kind, _slash, which = name.partition("/")
    if kind == "company" and which in COMPANIES:
        return drawn(40, 40, language, lambda canvas: draw_emblem(canvas, which, (20, 20), 18.5))
    if kind == "meeple":
        colour = which if which in COLOURS else "grey"
        return drawn(40, 40, language, lambda canvas: draw_meeple(canvas, colour, (20, 20), 19))
    if kind == "card" and which in CARDS:
        return drawn(
            52, 72, language, lambda canvas: cards.draw_card(canvas, which, canvas.box.inset(1), words=False)
        )
    return None


@lru_cache(maxsize=32)
def drawing_of(figure: Figure | None, language: str) -> str | None:
    """For a figure that is only looked at. The page lays out the others, which can be touched."""

    def draw(canvas: Canvas) -> None:
        match figure:
            case Picture():
                pictures.draw_picture(canvas, canvas.box, figure)
            case Cards():
                cards.draw_cards(canvas, canvas.box, figure)
            case Chart():
                chart.draw_chart(canvas, canvas.box, figure)

    size = (500, 400) if isinstance(figure, Chart) else (396, 220)
    return drawn(*size, language, draw) if isinstance(figure, Picture | Cards | Chart) else None
