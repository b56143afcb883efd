"""The colours of a trading floor at night, and the size that screens are designed at."""

from table_assistant.screens.screen import Tone

Colour = tuple[int, int, int]

DESIGN_SIZE = (800, 480)

NIGHT: Colour = (7, 12, 24)  # the bars at the top and bottom, and text on anything bright
BACKGROUND: Colour = (14, 24, 44)
PANEL: Colour = (26, 41, 69)
RAISED: Colour = (42, 61, 97)
EDGE: Colour = (72, 94, 134)
TEXT: Colour = (244, 247, 252)
SOFT: Colour = (205, 216, 234)
QUIET: Colour = (148, 165, 194)
PAPER: Colour = (247, 242, 228)
GOLD: Colour = (255, 197, 61)
GOOD: Colour = (74, 222, 140)
WARN: Colour = (255, 170, 64)
BAD: Colour = (255, 112, 112)

TONES = {Tone.PLAIN: TEXT, Tone.QUIET: QUIET, Tone.GOOD: GOOD, Tone.WARN: WARN, Tone.BAD: BAD}

COMPANY_COLOURS: dict[str, Colour] = {
    "cosmic": (72, 158, 255),
    "bottomline": (54, 196, 112),
    "leading": (180, 124, 255),
    "american": (250, 88, 84),
    "stanford": (172, 183, 198),
    "epic": (255, 216, 56),
}

PLAYER_COLOURS: dict[str, Colour] = {
    "red": (240, 72, 72),
    "yellow": (255, 216, 56),
    "green": (54, 196, 112),
    "blue": (66, 142, 255),
    "orange": (255, 142, 46),
    "purple": (168, 108, 245),
    "white": (245, 245, 245),
    "black": (84, 86, 96),  # true black would vanish on the background
    "pink": (255, 138, 194),
    "brown": (164, 112, 70),
    "grey": (156, 164, 176),
}


def company_colour(company: str) -> Colour:
    return COMPANY_COLOURS.get(company, QUIET)


def player_colour(colour: str) -> Colour:
    return PLAYER_COLOURS.get(colour, PLAYER_COLOURS["grey"])


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """`base` with `share` of `other` stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
