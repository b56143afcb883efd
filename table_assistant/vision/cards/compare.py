"""Measures how a card in the frame differs from one taught card, once the light is allowed for."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import box_blur, halved, three_channels
from table_assistant.vision.cards.faces import OPPONENTS, Face
from table_assistant.vision.cards.poses import HEIGHT, WIDTH, Floats
from table_assistant.vision.lesson import Image

BLACK = 0.5  # of the card's mean; added before the logarithm, so that noise in dark ink stays small
CONTRASTS = (0.5, 1.7)  # how much fainter or stronger print may be than in the lesson
COLOUR_WEIGHT = 2.0
FAINT_PRINT = 0.03
BURNT = 250  # a channel at this level may have been any amount brighter
LEAST_BURNT = 0.02  # of what shows
BURNT_PRINT = 0.33  # of a difference there is put down to it
OVEREXPOSURE = 1.5  # the most that is allowed for
SHADE_WINDOW = 11  # pixels of a quarter-size picture

# The most that the right card may differ. Wear, noise and another printing spoil a card all over,
# whereas another card of the same layout differs in one place: so one place may be worse than the
# whole only by so much.
LEAST_BLEMISH, WORST_BLEMISH = 0.15, 0.33
BLEMISH_PER_WEAR = 3.0
WORST_WEAR = 0.2
WORST_TONE = 0.22
WORST_HUE = 0.33
_HALF = (WIDTH // 2, HEIGHT // 2)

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


@dataclass(frozen=True, eq=False)
class Comparison:
    """The differences between a card in the frame and one taught face."""

    errors: Floats  # half size; squared errors of fine print, of tone and of hue
    cost: float  # their mean
    visible: Floats  # half size
    printed: Floats  # half size; 1 near the taught card's print, 0 on its bare paper
    # Each is 0 where the two agree and about 1 where they have nothing in common.
    blemish: float  # fine print, at the worst place
    wear: float  # fine print, all over
    tone: float
    hue: float
    burnt: float  # the share of what shows that is overexposed
    tones: tuple[Floats, Floats, Floats]  # full size: the seen, the taught and what shows
    credit: Floats  # full size: how much a difference at each place counts

    @property
    def misfit(self) -> float:
        """The worst difference as a share of its limit. Above 1, this is not the taught card."""
        blemish = self.blemish / min(LEAST_BLEMISH + BLEMISH_PER_WEAR * self.wear, WORST_BLEMISH)
        return max(blemish, math.hypot(self.wear / WORST_WEAR, self.tone / WORST_TONE, self.hue / WORST_HUE))


def compare(face: Face, picture: Image, visible: Floats) -> Comparison:
    """Compares a face with a picture that is of the standard size, and already aligned with it."""
    mask = (visible > 0.5).view(np.uint8)
    burnt = burnt_places(picture) * mask
    burnt_share = cv2.countNonZero(burnt) / (cv2.countNonZero(mask) + 1)
    expected = _burnt_out(face.picture, burnt, mask) if burnt_share > LEAST_BURNT else face.picture
    seen, taught = _tones(picture, mask), _tones(expected, mask)
    full_size = seen, taught, mask.astype(np.float32)
    weights = halved(visible)
    area = float(weights.sum()) + 1e-3
    fine, busy, own = _fine_errors(seen[..., 0], taught[..., 0], visible)
    nearby = cv2.blur(own, (7, 7))
    print_amount = float(busy.sum()) + 1e-6
    darkness = np.exp(-3 * halved(taught[..., 0]))  # dark ink is noisier
    shown = np.sort((fine / darkness)[weights > 0.5])
    noise = darkness * (shown[len(shown) // 2] if len(shown) else 0)
    blemishes = (fine - 2 * noise) / (busy + 2 * FAINT_PRINT**2 + 0.25 * print_amount / area)
    blemishes *= cv2.blur(weights, (5, 5), borderType=cv2.BORDER_CONSTANT)  # edges curl and cast shadows

    # Overexposure thins what print it leaves.
    credit = 1 - BURNT_PRINT * cv2.blur(burnt.astype(np.float32), (9, 9))
    blemishes *= halved(credit)

    seen, taught = (np.asarray(cv2.GaussianBlur(halved(tones), (3, 3), 0)) for tones in (seen, taught))
    mask = (weights > 0.5).view(np.uint8)
    left = _without_shade(seen - _with_contrast_of(seen, taught, weights, mask), weights, mask)
    tone, red, blue = cv2.split(np.square(cv2.GaussianBlur(left, (5, 5), 1.1)))
    variances = (cv2.meanStdDev(tones, mask=mask)[1].ravel() ** 2 for tones in (seen, taught))
    spread = sum(variances) + np.full(3, 1e-4)
    errors = np.asarray(cv2.merge([fine * 0.5, tone, (red + blue) * COLOUR_WEIGHT**2]))
    return Comparison(
        errors,
        cost=float(errors.sum()) / area + 1e-9,
        visible=weights,
        printed=nearby / (nearby + 0.15 * nearby.mean() + 1e-9),
        blemish=float(cv2.blur(blemishes, (3, 3)).max()),
        wear=float(fine.sum()) / print_amount,
        tone=float(tone.sum() / area / spread[0]),
        hue=float((red + blue).sum() / area / (spread[1] + spread[2] + 0.02 * spread[0])),
        burnt=burnt_share,
        tones=full_size,
        credit=credit,
    )


def burnt_places(picture: Image) -> Image:
    """A mask of overexposure: 1 where at least two channels are at the top of their range."""
    blue, green, red = cv2.split(picture)
    middle = np.maximum(np.minimum(blue, green), np.minimum(np.maximum(blue, green), red))
    return np.asarray(middle >= BURNT).view(np.uint8)


def _burnt_out(taught: Image, burnt: Image, mask: Image) -> Image:
    """The taught picture, with pale print bleached wherever the frame is overexposed."""
    paper = np.percentile(taught[mask > 0], 90, axis=0).astype(np.float32)
    bleached = np.maximum(np.minimum(taught * np.float32(OVEREXPOSURE), paper), taught)
    share = cv2.blur(cv2.dilate(burnt, np.ones((3, 3), np.uint8)).astype(np.float32), (3, 3))[..., None]
    return np.asarray(taught + share * (bleached - taught), np.uint8)


def _tones(picture: Image, mask: Image) -> Floats:
    """Logarithms of lightness and colour, the same under a lamp of any strength and hue."""
    blue, green, red, _ = (1 / (mean + 4) for mean in cv2.mean(picture, mask))
    scale = np.array([[blue, 0, 0, BLACK], [0, green, 0, BLACK], [0, 0, red, BLACK]])
    return np.asarray(cv2.transform(cv2.log(cv2.transform(picture.astype(np.float32), scale)), OPPONENTS))


def _fine_errors(seen: Floats, taught: Floats, visible: Floats) -> tuple[Floats, Floats, Floats]:
    """Three maps of fine print: its squared difference, its amount on both cards, and on the taught one."""
    cover = cv2.blur(visible, (9, 9)) + 1e-3
    smooth = (cv2.GaussianBlur(lightness, (5, 5), 0.8) for lightness in (seen, taught))
    one, other = ((image - cv2.blur(image * visible, (9, 9)) / cover) * visible for image in smooth)
    other = other * _within_reason(float((np.vdot(one, one) + 1e-3) / (np.vdot(other, other) + 1e-3)) ** 0.5)
    fine, seen, taught = (cv2.blur(halved(part * part), (3, 3)) for part in (one - other, one, other))
    return fine, seen + taught, taught


def _within_reason(contrast: float) -> float:
    return min(max(contrast, CONTRASTS[0]), CONTRASTS[1])


def _with_contrast_of(seen: Floats, taught: Floats, weights: Floats, mask: Image) -> Floats:
    """Scales the taught tones to the contrast of the seen ones.

    Both colour channels take one factor, so that no hue turns into another.
    """
    each = three_channels(weights)
    cover = cv2.blur(each, (13, 13)) + 1e-3
    one, other = ((tones - cv2.blur(tones * each, (13, 13)) / cover) for tones in (seen, taught))
    shared, own = cv2.mean(one * other, mask), cv2.mean(other * other, mask)
    light = _within_reason((shared[0] + 1e-6) / (own[0] + 1e-6))
    colour = _within_reason((shared[1] + shared[2] + 1e-6) / (own[1] + own[2] + 1e-6))
    return np.asarray(cv2.transform(taught, np.diag([light, colour, colour])))


def _without_shade(left: Floats, weights: Floats, mask: Image) -> Floats:
    """Removes shadows from a difference, by a median, which follows a hard edge but not small print."""
    each = three_channels(weights)
    left = np.asarray(cv2.subtract(left, np.array(cv2.mean(left, mask)))) * each
    steps = 200  # to a unit of the logarithm, since a wide median takes only bytes
    levels = np.clip(left[::2, ::2] * steps + 128.5, 0, 255).astype(np.uint8)
    shade = (cv2.medianBlur(levels, SHADE_WINDOW).astype(np.float32) - 128) / steps
    return np.asarray((left - cv2.resize(shade, _HALF)) * each)


@dataclass(frozen=True)
class Details:
    """The small differences that reveal an untaught card which is much like a taught one.

    Each is 0 for a perfect likeness, and above 1 for another card.
    """

    stroke: float = 0.0
    tint: float = 0.0
    hue: float = 0.0


def compare_details(comparison: Comparison) -> Details:
    """Measures the details of the best match, since beating the taught cards does not rule out others."""
    seen, taught, visible = comparison.tones
    inner = np.asarray(cv2.erode(visible, _square(5)))
    if not inner.any():
        return Details()
    greys = np.ascontiguousarray(seen[..., 0]), np.ascontiguousarray(taught[..., 0])
    stroke = tint = hue = 0.0
    if comparison.blemish > FLAWLESS_BLEMISH:
        stroke = _stroke(*greys, visible, inner * comparison.credit)
    if comparison.tone > FLAWLESS_TONE:
        tint = _tint(*greys, visible, inner) / (LEAST_TINT + TINT_PER_WEAR * comparison.wear)
    if comparison.hue > FLAWLESS_HUE and comparison.burnt < BURNT_HUE:
        hue = _hue(seen, taught, inner)
    return Details(stroke, tint, hue)


def _stroke(seen: Floats, taught: Floats, visible: Floats, inner: Floats) -> float:
    """How much worse the print fits at its worst place than elsewhere, as with a 3 for a 2."""
    one, other = _equally_sharp(seen, taught, visible)
    other = other * np.clip(
        (box_blur(one * other, 11) + 0.1) / (box_blur(other * other, 11) + 0.1), *LOCAL_CONTRASTS
    )
    left = one - other
    for order in ((1, 0), (0, 1)):
        slope = cv2.Sobel(other, -1, *order, scale=1 / 8)
        slip = box_blur(left * slope, 15) / (box_blur(slope * slope, 15) + 0.03)
        left = left - np.clip(slip, -LONGEST_SLIP, LONGEST_SLIP) * slope
    errors, ink = _blur(left * left, 1.8), box_blur(other * other, 7)
    scale = box_blur(one * one + other * other, 9) + BOLD_PRINT
    usual = _quantile((errors / scale)[(ink > INKED) & (visible > 0)], USUAL)
    noise = _quantile(errors[visible > 0], 0.5)
    worst = float(((errors - 2 * noise) / scale * inner * np.minimum(ink / INKED, 1)).max())
    return worst / (LEAST_STROKE + STROKE_PER_USUAL * usual)


def _equally_sharp(seen: Floats, taught: Floats, visible: Floats) -> tuple[Floats, Floats]:
    """The fine print of both, of the same strength, with the sharper blurred to match the other."""
    cover, area = _blur(visible, 2.5) + 1e-4, float(visible.sum())

    def unit(detail: Floats) -> Floats:
        return np.asarray(detail * math.sqrt(area / (float(np.vdot(detail, detail)) + 1e-3)))

    details = [(grey - _blur(grey * visible, 2.5) / cover) * visible for grey in (seen, taught)]
    ones, others = ([unit(_blur(detail, sigma) * visible) for sigma in SMOOTHINGS] for detail in details)
    pairs = [(ones[0], other) for other in others] + [(one, others[0]) for one in ones[1:]]
    return max(pairs, key=lambda pair: float(np.vdot(*pair)))


def _tint(seen: Floats, taught: Floats, visible: Floats, inner: Floats) -> float:
    """How much tint or hatching one card has among its thin lines, where the other has bare paper."""
    cover = _blur(visible, 0.8) + 1e-4

    def inks(grey: Floats) -> tuple[Floats, Floats]:
        """All the ink, and what is left without thin lines."""
        paper = np.float32(_quantile(grey[visible > 0], 0.75))
        smooth = np.where(visible > 0, _blur(grey * visible, 0.8) / cover, paper)
        ink = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, _square(27)) * inner
        return ink, cv2.morphologyEx(ink, cv2.MORPH_OPEN, _square(5))

    other, other_broad = inks(taught)
    if other_broad.max() > SOLID_INK:
        return 0.0
    one, one_broad = inks(seen)
    lines = cv2.dilate(np.minimum(one, other), _square(15))
    judged = (lines > 0.4 * lines.max()) & (cv2.dilate(one_broad, _square(31)) < SOLID_INK)
    surplus = np.maximum(
        one_broad - TINT_SPREAD * box_blur(other, 3), other_broad - TINT_SPREAD * box_blur(one, 3)
    )
    return float(box_blur(np.maximum(surplus, 0) * judged / (lines + 0.1), 5).max())


def _hue(seen: Floats, taught: Floats, inner: Floats) -> float:
    """How far the inks' hues have turned. Thin lines hold too little colour to count in a sum of errors."""
    weights = three_channels(halved(inner))
    cover = box_blur(weights, 9) + 1e-3
    colours = []
    for tones in (halved(seen), halved(taught)):
        detail = (box_blur(tones, 3) - box_blur(tones * weights, 9) / cover) * weights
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


def _square(side: int) -> Floats:
    return np.ones((side, side), np.uint8)
