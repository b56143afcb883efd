"""Markers, meeples, a hand and a mug, from above. Each is drawn about the middle of its sheet."""

from table_assistant.simulator.art.canvas import BLACK, WHITE, Colour, Drawing, mix
from table_assistant.simulator.art.emblems import MEEPLE
from table_assistant.simulator.view.scene import MUG_RADIUS
from table_assistant.vision.lesson import Image

PAINTS: dict[str, Colour] = {
    "red": (206, 40, 40),
    "yellow": (244, 204, 30),
    "green": (36, 146, 70),
    "blue": (36, 88, 196),
    "orange": (240, 124, 24),
    "purple": (124, 58, 164),
    "white": WHITE,
    "black": BLACK,
    "pink": (240, 130, 176),
    "brown": (116, 72, 40),
    "grey": (130, 132, 138),
}
SKINS: tuple[Colour, ...] = ((232, 186, 156), (198, 144, 106), (134, 90, 62))
ARM_LENGTH = 680


def _sheet(width: float, height: float) -> Drawing:
    return Drawing((width, height), (-width / 2, -height / 2))


def draw_marker(width: float, is_disc: bool) -> Image:
    canvas = _sheet(width + 3, width + 3)
    canvas.ring((0, 0), width / 2, width if is_disc else width * 4.8 / 29, BLACK)
    canvas.ring((-0.3, -0.3), width / 2 - 1.9, 0.8, mix(BLACK, WHITE, 0.2))
    return canvas.image()


def draw_cross() -> Image:
    canvas = _sheet(32, 32)
    for slope in (-1, 1):
        canvas.line([(-9, -9 * slope), (9, 9 * slope)], 7, BLACK)
    return canvas.image()


def draw_meeple(colour: str, lying: bool) -> Image:
    canvas, paint = _sheet(32, 32), PAINTS[colour]
    if lying:
        canvas.polygon([(x * 13 + 1, y * 13 + 1) for x, y in MEEPLE], mix(paint, BLACK, 0.35))
        canvas.polygon([(x * 13, y * 13) for x, y in MEEPLE], paint)
    else:
        canvas.box(-12, -6, 12, 7, mix(paint, BLACK, 0.2), 2)
        canvas.box(-11, -6.5, 11, 5, paint, 2)
        canvas.box(-4.5, -7.5, 4.5, 4.5, mix(paint, WHITE, 0.2), 3)
    return canvas.image()


def draw_hand(sleeve: str) -> Image:
    canvas = _sheet(152, 2 * ARM_LENGTH)
    skin = SKINS[list(PAINTS).index(sleeve) % len(SKINS)]
    for shade, spare in ((mix(skin, BLACK, 0.22), 2), (skin, 0)):
        canvas.line([(0, 20), (0, 110)], 58 + spare, shade)
        canvas.line([(0, -6), (0, 12)], 78 + spare, shade)
        canvas.line([(-24, 26), (-50, -2), (-60, -30)], 20 + spare, shade)
        for x, tip in ((-28, -86), (-9, -95), (10, -88), (28, -68)):
            canvas.line([(x, -20), (x * 1.2, tip)], 17 + spare, shade)
    for x, tip in ((-28, -86), (-9, -95), (10, -88), (28, -68)):
        canvas.line([(x * 1.2, tip - 1), (x * 1.2, tip + 2)], 9, mix(skin, WHITE, 0.4))
    cloth = mix(PAINTS[sleeve], (70, 74, 90), 0.45)
    canvas.polygon([(-37, 84), (37, 84), (47, ARM_LENGTH), (-47, ARM_LENGTH)], cloth)
    canvas.box(-36, 72, 36, 92, mix(cloth, WHITE, 0.25), 4)
    for fold in range(130, ARM_LENGTH, 70):
        canvas.line([(-28, fold), (0, fold + 14), (24, fold + 10)], 2.5, mix(cloth, BLACK, 0.2))
    return canvas.image()


def draw_mug() -> Image:
    canvas, glaze = _sheet(140, 90), (226, 232, 236)
    canvas.line([(MUG_RADIUS, 0), (MUG_RADIUS + 18, 0)], 13, mix(glaze, BLACK, 0.1))
    canvas.disc((0, 0), MUG_RADIUS, glaze)
    canvas.disc((0, 0), MUG_RADIUS - 4, mix(glaze, BLACK, 0.25))
    canvas.disc((1, 1), MUG_RADIUS - 8, (150, 104, 62))
    canvas.disc((2, 2), MUG_RADIUS - 11, (74, 42, 24))
    canvas.line([(-16, -12), (-9, -19)], 3, (170, 140, 116))
    return canvas.image()
