"""Card faces and backs. Each face repeats its mark down the left edge, where a fan leaves it showing."""

import math
from dataclasses import dataclass

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANY_NAMES
from table_assistant.simulator.art.canvas import BLACK, WHITE, Colour, Drawing, mix
from table_assistant.simulator.art.edition import Edition
from table_assistant.simulator.art.emblems import draw_emblem
from table_assistant.simulator.view.scene import CARD_SIZE, turned
from table_assistant.vision.lesson import Image

WIDTH, HEIGHT = CARD_SIZE
RISE: Colour = (24, 140, 110)
FALL: Colour = (196, 52, 72)
GOLD: Colour = (196, 142, 30)
COMMODITY_INKS: dict[str, Colour] = {
    "cattle": (140, 88, 52),
    "corn": (132, 164, 40),
    "platinum": (96, 140, 160),
    "gas": (232, 108, 36),
    "oil": (58, 62, 78),
    "gold": GOLD,
}


@dataclass(frozen=True)
class CardDesign:
    heading: str
    colour: Colour
    emblem: str
    figure: str = ""  # printed large, in place of the emblem
    footing: str = ""
    solid: bool = False  # printed on its colour, not on paper


def _face(edition: Edition, card: Card) -> CardDesign:
    kind, value = card.kind, card.value
    rng = edition.rng(card)
    own: Colour = (rng.randrange(30, 180), rng.randrange(30, 180), rng.randrange(30, 180))
    if kind in (Kind.COMPANY, Kind.SHARE) and card.company:
        first, second = COMPANY_NAMES[value].upper().split()
        if kind is Kind.COMPANY:
            return CardDesign(first, edition.company(value), value, footing=second, solid=True)
        return CardDesign("ONE SHARE", edition.company(value), value, footing=first)
    if kind is Kind.FORECAST:
        colour, emblem = {"+": (RISE, "up"), "-": (FALL, "down")}.get(value[0], (GOLD, "coin"))
        return CardDesign(
            "FORECAST", colour, emblem, value, "DIVIDEND" if emblem == "coin" else emblem.upper()
        )
    if kind is Kind.ACTION:
        return CardDesign(value.upper(), RISE if value == "boom" else FALL, value, "", "MOVE TWO", solid=True)
    if kind is Kind.COMMODITY:
        return CardDesign("COMMODITY", COMMODITY_INKS[value], value, footing=value.upper())
    return {
        Kind.FEE: CardDesign("TRADING FEE", (176, 84, 40), "receipt", f"${value}", "PAY AT ONCE"),
        Kind.MONEY: CardDesign("THE BANK", own, "coin", value, "THOUSAND", solid=True),
        Kind.BOND: CardDesign("BONDS", (52, 84, 132), "seal", value, "PAYS INTEREST"),
        Kind.TAX: CardDesign("TAX", (92, 44, 60), "percent", footing="DUE AT THE END", solid=True),
    }.get(kind, CardDesign(card.prefix.upper(), own, "seal", value[:3].upper(), "ANOTHER GAME"))


def _motif(canvas: Drawing, motif: str, colour: Colour) -> None:
    middle = (WIDTH / 2, HEIGHT / 2)
    for step in range(18):
        along = step * 9.0
        if motif == "rays":
            ends = [turned((0, 70), step * 20 + edge) for edge in (0, 9)]
            canvas.polygon([middle, *((middle[0] + x, middle[1] + y) for x, y in ends)], colour)
        elif motif == "dots":
            for column in range(8):
                canvas.disc((column * 9 + step % 2 * 4.5, step * 6), 1.6, colour)
        elif motif == "waves":
            canvas.line([(x, step * 6 + 2 * math.sin(x / 3)) for x in range(0, 66, 3)], 1.2, colour)
        else:
            canvas.line([(along, 0), (along - HEIGHT, HEIGHT)], 2.2, colour)
            if motif == "lattice":
                canvas.line([(along - HEIGHT, 0), (along, HEIGHT)], 1, colour)


def _border(canvas: Drawing, colour: Colour) -> None:
    canvas.line([(1, 1), (WIDTH - 1, 1), (WIDTH - 1, HEIGHT - 1), (1, HEIGHT - 1), (1, 1)], 3.5, colour)


def _draw_back(canvas: Drawing, edition: Edition, deck: str) -> None:
    rng = edition.rng(Card.of(Kind.BACK, deck))
    colour = mix((rng.randrange(160), rng.randrange(160), rng.randrange(160)), edition.sky[0], 0.5)
    canvas.box(0, 0, WIDTH, HEIGHT, colour)
    _motif(canvas, "lattice", mix(colour, WHITE, 0.18))
    canvas.box(7, 22, WIDTH - 7, 66, mix(colour, BLACK, 0.5), 5)
    for step in range(6):
        canvas.box(12 + step * 6.7, 50 - rng.uniform(6, 24), 17 + step * 6.7, 50, edition.trim)
    canvas.text(deck.upper(), (WIDTH / 2, 58), 8, WHITE, 44)


def _draw_face(canvas: Drawing, edition: Edition, face: CardDesign) -> None:
    style = edition.card_style
    solid = face.solid != (style == "solid")
    ground = mix(face.colour, BLACK, 0.15) if solid else edition.paper
    band = mix(face.colour, BLACK, 0.55) if solid else face.colour
    ink = WHITE if solid else mix(face.colour, edition.ink, 0.3)
    canvas.box(0, 0, WIDTH, HEIGHT, ground)
    _motif(canvas, edition.motif, mix(ground, ink, 0.12))
    if style == "sash":
        canvas.polygon([(0, 0), (WIDTH, 0), (WIDTH, 14), (0, 22)], band)
    elif style != "medal":
        canvas.box(0, 0, WIDTH, 17, band)
    heading = ink if style == "medal" else WHITE
    canvas.text(face.heading, (WIDTH / 2, 10), 8.5, heading, 53)
    canvas.text(face.footing, (WIDTH / 2, 79), 7.5, ink, 53)
    for y in (27, 65):
        if face.figure and y == 27:
            canvas.text(face.figure, (11, y), 12, ink, 15)
        else:
            draw_emblem(canvas, face.emblem, (11, y), 6.5, ink, ground)
    if style == "medal":
        canvas.disc((39, 46), 20.5, band)
        ink, ground = WHITE, band
    if face.figure:
        canvas.text(face.figure, (39, 46), 32, ink, 36)
    else:
        draw_emblem(canvas, face.emblem, (39, 46), 18.5, ink, ground)
    # Forecasts also show their size as pips, as a glance across the table needs.
    if face.heading == "FORECAST":
        pips = face.figure.count("$") or abs(int(face.figure))
        for pip in range(pips):
            draw_emblem(canvas, face.emblem, (39 + 8.5 * (pip - (pips - 1) / 2), 68), 4, ink, ground)


def draw_card(edition: Edition, name: str) -> Image:
    """Draws a card of any name, so that a scene can hold cards that no lesson teaches."""
    canvas = Drawing(CARD_SIZE)
    card = Card(name)
    if card.kind is Kind.BACK:
        _draw_back(canvas, edition, card.value)
    else:
        _draw_face(canvas, edition, _face(edition, card))
    _border(canvas, edition.paper)
    canvas.round_off(3.5)
    return canvas.image()
