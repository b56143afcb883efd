"""How a card in the frame differs from one taught card, once the light is allowed for."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import halved, thrice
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


@dataclass(frozen=True, eq=False)
class Comparison:
    errors: Floats  # half size; squared errors of fine print, of tone and of hue
    cost: float  # their mean
    showing: Floats  # half size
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
        """Above 1, this is not the taught card."""
        blemish = self.blemish / min(LEAST_BLEMISH + BLEMISH_PER_WEAR * self.wear, WORST_BLEMISH)
        return max(blemish, math.hypot(self.wear / WORST_WEAR, self.tone / WORST_TONE, self.hue / WORST_HUE))


def compare(face: Face, picture: Image, showing: Floats) -> Comparison:
    """The picture is of the standard size, and aligned with the face."""
    mask = (showing > 0.5).view(np.uint8)
    burnt = burnt_places(picture) * mask
    burnt_share = cv2.countNonZero(burnt) / (cv2.countNonZero(mask) + 1)
    expected = _burnt_out(face.picture, burnt, mask) if burnt_share > LEAST_BURNT else face.picture
    seen, taught = _tones(picture, mask), _tones(expected, mask)
    full_size = seen, taught, mask.astype(np.float32)
    weights = halved(showing)
    area = float(weights.sum()) + 1e-3
    fine, busy, own = _fine_errors(seen[..., 0], taught[..., 0], showing)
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
    spread = sum(cv2.meanStdDev(tones, mask=mask)[1].ravel() ** 2 for tones in (seen, taught)) + np.full(
        3, 1e-4
    )
    errors = np.asarray(cv2.merge([fine * 0.5, tone, (red + blue) * COLOUR_WEIGHT**2]))
    return Comparison(
        errors,
        cost=float(errors.sum()) / area + 1e-9,
        showing=weights,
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
    """1 where at least two channels are at the top of their range."""
    blue, green, red = cv2.split(picture)
    middle = np.maximum(np.minimum(blue, green), np.minimum(np.maximum(blue, green), red))
    return np.asarray(middle >= BURNT).view(np.uint8)


def _burnt_out(taught: Image, burnt: Image, mask: Image) -> Image:
    """The taught card without the pale print that overexposure would hide, whose lack proves nothing."""
    paper = np.percentile(taught[mask > 0], 90, axis=0).astype(np.float32)
    bleached = np.maximum(np.minimum(taught * np.float32(OVEREXPOSURE), paper), taught)
    share = cv2.blur(cv2.dilate(burnt, np.ones((3, 3), np.uint8)).astype(np.float32), (3, 3))[..., None]
    return np.asarray(taught + share * (bleached - taught), np.uint8)


def _tones(picture: Image, mask: Image) -> Floats:
    """Logarithms of lightness and colour, the same under a lamp of any strength and hue."""
    blue, green, red, _ = (1 / (mean + 4) for mean in cv2.mean(picture, mask))
    scale = np.array([[blue, 0, 0, BLACK], [0, green, 0, BLACK], [0, 0, red, BLACK]])
    return np.asarray(cv2.transform(cv2.log(cv2.transform(picture.astype(np.float32), scale)), OPPONENTS))


def _fine_errors(seen: Floats, taught: Floats, showing: Floats) -> tuple[Floats, Floats, Floats]:
    """Around each place: the squared difference in fine print, the print on both cards, and the taught."""
    cover = cv2.blur(showing, (9, 9)) + 1e-3
    smooth = (cv2.GaussianBlur(lightness, (5, 5), 0.8) for lightness in (seen, taught))
    one, other = ((image - cv2.blur(image * showing, (9, 9)) / cover) * showing for image in smooth)
    other = other * _within_reason(float((np.vdot(one, one) + 1e-3) / (np.vdot(other, other) + 1e-3)) ** 0.5)
    fine, seen, taught = (cv2.blur(halved(part * part), (3, 3)) for part in (one - other, one, other))
    return fine, seen + taught, taught


def _within_reason(contrast: float) -> float:
    return min(max(contrast, CONTRASTS[0]), CONTRASTS[1])


def _with_contrast_of(seen: Floats, taught: Floats, weights: Floats, mask: Image) -> Floats:
    """The taught print, as strong as the seen. Both colours take one factor, so no hue turns into another."""
    each = thrice(weights)
    cover = cv2.blur(each, (13, 13)) + 1e-3
    one, other = ((tones - cv2.blur(tones * each, (13, 13)) / cover) for tones in (seen, taught))
    shared, own = cv2.mean(one * other, mask), cv2.mean(other * other, mask)
    light = _within_reason((shared[0] + 1e-6) / (own[0] + 1e-6))
    colour = _within_reason((shared[1] + shared[2] + 1e-6) / (own[1] + own[2] + 1e-6))
    return np.asarray(cv2.transform(taught, np.diag([light, colour, colour])))


def _without_shade(left: Floats, weights: Floats, mask: Image) -> Floats:
    """A median follows the hard edge of a shadow, yet passes over anything as small as print."""
    each = thrice(weights)
    left = np.asarray(cv2.subtract(left, np.array(cv2.mean(left, mask)))) * each
    steps = 200  # to a unit of the logarithm, since a wide median takes only bytes
    levels = np.clip(left[::2, ::2] * steps + 128.5, 0, 255).astype(np.uint8)
    shade = (cv2.medianBlur(levels, SHADE_WINDOW).astype(np.float32) - 128) / steps
    return np.asarray((left - cv2.resize(shade, _HALF)) * each)
