"""The tabletop, and markers, meeples, a hand and a mug, each drawn about the middle of its sheet."""

import cv2
import numpy as np
from numpy.typing import NDArray

from table_assistant.simulator.art.canvas import BLACK, WHITE, Colour, Drawing, mix
from table_assistant.simulator.art.emblems import MEEPLE
from table_assistant.simulator.view.scene import MUG_RADIUS, VIEW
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


Plane = NDArray[np.float32]


def draw_tabletop(kind: str, seed: int) -> Image:
    """The whole view, at one pixel a millimetre."""
    rng = np.random.default_rng(seed)
    width, height = round(VIEW[0]), round(VIEW[1])
    y, x = np.indices((height, width), dtype=np.float32)

    def clouds(across: int, down: int) -> Plane:
        coarse = rng.standard_normal((down, across), dtype=np.float32)
        return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC), np.float32)

    weave = clouds(width // 2, height // 2)
    # Each kind blends two colours, given as blue, green, red.
    if kind == "wood":
        plank = rng.uniform(-0.12, 0.12, 8)[(y // 130).astype(int)] - 0.5 * (y % 130 < 1.5)
        share = 0.55 + 0.1 * clouds(7, 220) + 0.07 * np.sin(y / 3 + 3 * clouds(5, 9)) + plank
        ends = (38, 66, 104), (92, 142, 190)
    elif kind == "felt":
        share, ends = 0.5 + 0.15 * weave + 0.08 * clouds(9, 6), ((58, 84, 24), (84, 118, 42))
    elif kind == "dark":
        share, ends = 0.5 + 0.2 * weave + 0.1 * clouds(9, 6), ((24, 20, 20), (48, 40, 38))
    elif kind == "gingham":
        check = rng.uniform(16, 34)
        share, ends = (x // check % 2 + y // check % 2) / 2 + 0.03 * weave, ((222, 228, 234), (62, 56, 168))
    elif kind == "marble":
        share = np.abs(np.sin((x + y) / 90 + clouds(9, 6) + 0.2 * clouds(60, 40))) ** 0.3
        ends = (110, 108, 112), (228, 228, 226)
    elif kind == "floral":
        across, down = x % 70 - 35, (y + 35 * (x // 70 % 2)) % 70 - 35
        petals = 17 + 8 * np.cos(5 * np.arctan2(down, across)) - np.hypot(across, down)
        share, ends = np.clip(petals, 0, 1) * 0.8 + 0.05 * weave, ((70, 42, 30), (150, 190, 214))
    else:
        raise ValueError(f"no tabletop is called {kind!r}")
    palette = np.linspace(ends[0], ends[1], 256).astype(np.uint8)
    return np.asarray(palette[(np.clip(share, 0, 1) * 255).astype(np.uint8)], np.uint8)
