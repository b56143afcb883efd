"""A close look at the card that won, for the small things by which an untaught twin gives itself away.

Beating the other taught cards proves nothing against a card that was never taught. Each measure here is 0 for
a perfect likeness and above 1 for another card.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import halved, thrice
from table_assistant.vision.cards.compare import Comparison
from table_assistant.vision.cards.poses import Floats

# A card that fits better than these at first sight is spared the time that each measure takes.
FLAWLESS_BLEMISH, FLAWLESS_TONE, FLAWLESS_HUE = 0.012, 0.006, 0.03
# Strokes are measured in units of the card's mean print.
SMOOTHINGS = (0.6, 0.85, 1.1, 1.4)  # of whichever picture is the sharper
LOCAL_CONTRASTS = (0.4, 2.0)
LONGEST_SLIP = 0.8  # pixels by which a curled card's print may stray
INKED = 0.6
BOLD_PRINT = 4  # a stroke's error counts against this much print besides that around it
USUAL = 0.85  # of the inked places fit better than the usual one
LEAST_STROKE, STROKE_PER_USUAL = 0.04, 4.0
# Another lamp or printing turns an ink's hue by up to 50 degrees.
WIDEST_HUE = math.radians(54)
GREY_INK = 0.12  # colour over lightness; an ink with less has no hue to speak of
BURNT_HUE = 0.05  # with more of the card burnt out, its hues have shifted
TINT_SPREAD = 4  # how many times stronger a tint may come out than in the lesson
LEAST_TINT, TINT_PER_WEAR = 0.052, 0.3
SOLID_INK = 0.25  # glare can wash out solid ink, so a card that has any is not judged by tints


@dataclass(frozen=True)
class Details:
    stroke: float = 0.0
    tint: float = 0.0
    hue: float = 0.0


def look_closely(comparison: Comparison) -> Details:
    seen, taught, showing = comparison.tones
    inner = np.asarray(cv2.erode(showing, _square(5)))
    if not inner.any():
        return Details()
    greys = np.ascontiguousarray(seen[..., 0]), np.ascontiguousarray(taught[..., 0])
    stroke = tint = hue = 0.0
    if comparison.blemish > FLAWLESS_BLEMISH:
        stroke = _stroke(*greys, showing, inner * comparison.credit)
    if comparison.tone > FLAWLESS_TONE:
        tint = _tint(*greys, showing, inner) / (LEAST_TINT + TINT_PER_WEAR * comparison.wear)
    if comparison.hue > FLAWLESS_HUE and comparison.burnt < BURNT_HUE:
        hue = _hue(seen, taught, inner)
    return Details(stroke, tint, hue)


def _stroke(seen: Floats, taught: Floats, showing: Floats, inner: Floats) -> float:
    """The worst place in the print against the usual one: a 3 for a 2, or a plus for a minus."""
    one, other = _equally_sharp(seen, taught, showing)
    other = other * np.clip((_box(one * other, 11) + 0.1) / (_box(other * other, 11) + 0.1), *LOCAL_CONTRASTS)
    left = one - other
    for order in ((1, 0), (0, 1)):
        slope = cv2.Sobel(other, -1, *order, scale=1 / 8)
        slip = _box(left * slope, 15) / (_box(slope * slope, 15) + 0.03)
        left = left - np.clip(slip, -LONGEST_SLIP, LONGEST_SLIP) * slope
    errors, ink = _blur(left * left, 1.8), _box(other * other, 7)
    scale = _box(one * one + other * other, 9) + BOLD_PRINT
    usual = _quantile((errors / scale)[(ink > INKED) & (showing > 0)], USUAL)
    noise = _quantile(errors[showing > 0], 0.5)
    worst = float(((errors - 2 * noise) / scale * inner * np.minimum(ink / INKED, 1)).max())
    return worst / (LEAST_STROKE + STROKE_PER_USUAL * usual)


def _equally_sharp(seen: Floats, taught: Floats, showing: Floats) -> tuple[Floats, Floats]:
    """The fine print of both, of the same strength, with the sharper blurred to match the other."""
    cover, area = _blur(showing, 2.5) + 1e-4, float(showing.sum())

    def unit(detail: Floats) -> Floats:
        return np.asarray(detail * math.sqrt(area / (float(np.vdot(detail, detail)) + 1e-3)))

    details = [(grey - _blur(grey * showing, 2.5) / cover) * showing for grey in (seen, taught)]
    ones, others = ([unit(_blur(detail, sigma) * showing) for sigma in SMOOTHINGS] for detail in details)
    pairs = [(ones[0], other) for other in others] + [(one, others[0]) for one in ones[1:]]
    return max(pairs, key=lambda pair: float(np.vdot(*pair)))


def _tint(seen: Floats, taught: Floats, showing: Floats, inner: Floats) -> float:
    """A tint or hatching among thin lines on one card, where the other has bare paper."""
    cover = _blur(showing, 0.8) + 1e-4

    def inks(grey: Floats) -> tuple[Floats, Floats]:
        """All the ink, and what is left without thin lines."""
        paper = np.float32(_quantile(grey[showing > 0], 0.75))
        smooth = np.where(showing > 0, _blur(grey * showing, 0.8) / cover, paper)
        ink = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, _square(27)) * inner
        return ink, cv2.morphologyEx(ink, cv2.MORPH_OPEN, _square(5))

    other, other_broad = inks(taught)
    if other_broad.max() > SOLID_INK:
        return 0.0
    one, one_broad = inks(seen)
    lines = cv2.dilate(np.minimum(one, other), _square(15))
    judged = (lines > 0.4 * lines.max()) & (cv2.dilate(one_broad, _square(31)) < SOLID_INK)
    surplus = np.maximum(one_broad - TINT_SPREAD * _box(other, 3), other_broad - TINT_SPREAD * _box(one, 3))
    return float(_box(np.maximum(surplus, 0) * judged / (lines + 0.1), 5).max())


def _hue(seen: Floats, taught: Floats, inner: Floats) -> float:
    """How far the inks' hues have turned. Thin lines hold too little colour to count in a sum of errors."""
    weights = thrice(halved(inner))
    cover = _box(weights, 9) + 1e-3
    colours = []
    for tones in (halved(seen), halved(taught)):
        detail = (_box(tones, 3) - _box(tones * weights, 9) / cover) * weights
        colours.append(detail[..., 1] + 1j * detail[..., 2])
        if np.linalg.norm(colours[-1]) <= GREY_INK * np.linalg.norm(detail[..., 0]):
            return 0.0
    return abs(float(np.angle(np.vdot(*colours)))) / WIDEST_HUE


def _quantile(values: Floats, share: float) -> float:
    place = int(len(values) * share)
    return float(np.partition(values, place)[place]) if len(values) else 0.0


def _blur(image: Floats, sigma: float) -> Floats:
    side = 2 * math.ceil(2 * sigma) + 1
    return np.asarray(cv2.GaussianBlur(image, (side, side), sigma))


def _box(image: Floats, side: int) -> Floats:
    return np.asarray(cv2.blur(image, (side, side)))


def _square(side: int) -> Floats:
    return np.ones((side, side), np.uint8)
