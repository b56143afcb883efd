"""How a card in the frame differs from one taught card, once the light is allowed for."""

from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.cards.faces import OPPONENTS, Face
from table_assistant.vision.cards.poses import HEIGHT, WIDTH, Floats, Pose
from table_assistant.vision.lesson import Image

BLACK = 0.25  # of the card's mean; added before the logarithm, so that noise in dark ink stays small
CONTRASTS = (0.5, 1.7)  # how much fainter or stronger print may be than in the lesson
COLOUR_WEIGHT = 2.0
SHADE_WINDOW = 21  # of a half-size picture
FAINT_PRINT = 0.035
_HALF = (WIDTH // 2, HEIGHT // 2)
_GRID = np.indices((HEIGHT, WIDTH), np.float32)[::-1].transpose(1, 2, 0).copy()


@dataclass(frozen=True, eq=False)
class Comparison:
    face: Face
    pose: Pose
    turned: bool
    errors: Floats  # half size; squared errors of fine print, of tone and of colour
    discord: float  # at the worst place: 0 if the print agrees, 1 if it has nothing in common
    cost: float  # the mean error


def _half(image: cv2.typing.MatLike) -> Floats:
    return np.asarray(cv2.resize(image, _HALF, interpolation=cv2.INTER_AREA))


def _tones(picture: Image, showing: Image) -> Floats:
    """Logarithms of lightness and colour, the same under a lamp of any strength and hue."""
    means = np.array(cv2.mean(picture, showing)[:3], np.float32) + 4
    scale = np.column_stack([np.diag(1 / means), np.full(3, BLACK)])
    smooth = cv2.GaussianBlur(picture.astype(np.float32), (5, 5), 0.8)
    return np.asarray(cv2.transform(cv2.log(cv2.transform(smooth, scale)), OPPONENTS))


def _detail(lightness: Floats, showing: Floats, spread: Floats) -> Floats:
    return np.asarray((lightness - cv2.blur(lightness * showing, (9, 9)) / spread) * showing)


def _bend(taught: Floats, seen: Floats, showing: Floats) -> Floats:
    """The taught card, gently bent onto the seen one: another printing sets its art a little differently."""
    places = _GRID.copy()
    bent = taught
    for sigma in (2.0, 1.5, 1.0, 1.0):
        one, other = (cv2.GaussianBlur(tones[..., 0], (0, 0), sigma) for tones in (bent, seen))
        one, other = ((image - cv2.blur(image, (13, 13))) * showing for image in (one, other))
        one, other = (image / (np.sqrt((image**2).mean()) + 1e-3) for image in (one, other))
        both, change = (one + other) / 2, other - one
        for axis in (0, 1):
            slope = cv2.Sobel(both, -1, 1 - axis, axis, scale=1 / 8)
            pull, hold = (cv2.blur(cv2.blur(slope * by, (13, 13)), (13, 13)) for by in (change, slope))
            places[..., axis] += pull / (hold + 0.01)
        bent = np.asarray(cv2.remap(taught, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
    return bent


def compare(
    face: Face, pose: Pose, picture: Image, showing: Floats, *, turned: bool = False, bend: bool = False
) -> Comparison:
    mask = (showing > 0.5).view(np.uint8)
    seen, taught = _tones(picture, mask), _tones(face.picture, mask)
    if bend:
        taught = _bend(taught, seen, showing)
    spread = np.asarray(cv2.blur(showing, (9, 9))) + 1e-3
    seen_detail, taught_detail = (
        _detail(seen[..., 0], showing, spread),
        _detail(taught[..., 0], showing, spread),
    )
    strength = np.sqrt(
        (np.vdot(seen_detail, seen_detail) + 1e-3) / (np.vdot(taught_detail, taught_detail) + 1e-3)
    )
    taught_detail *= np.clip(strength, *CONTRASTS)
    fine = cv2.blur(_half((seen_detail - taught_detail) ** 2), (3, 3))
    busy = cv2.blur(_half(seen_detail**2 + taught_detail**2), (3, 3))

    weights = _half(showing)
    seen, taught = _half(seen), _half(taught)
    left = seen - taught * _contrasts(seen, taught, weights)
    left = _without_shade(left, weights)
    left = np.asarray(cv2.GaussianBlur(left, (5, 5), 1.0)) ** 2
    errors = np.dstack([fine * 0.5, left[..., 0], (left[..., 1] + left[..., 2]) * COLOUR_WEIGHT**2])
    discord = fine / (busy + 2 * FAINT_PRINT**2 + 0.25 * busy.sum() / (weights.sum() + 1e-3))
    errors = errors[::-1, ::-1] if turned else errors
    return Comparison(
        face,
        pose,
        turned,
        errors,
        float(cv2.blur(discord, (3, 3)).max()),
        float(errors.sum() / (weights.sum() + 1e-3)),
    )


def _contrasts(seen: Floats, taught: Floats, weights: Floats) -> Floats:
    """How strong the seen print is against the taught: in lightness, and in both colours alike."""
    spread = cv2.blur(weights, (13, 13))[..., None] + 1e-3
    each = weights[..., None]
    one, other = (((t - cv2.blur(t * each, (13, 13)) / spread) * each).reshape(-1, 3) for t in (seen, taught))
    shared, own = np.diag(one.T @ other), np.diag(other.T @ other)
    colour = (shared[1:].sum() + 1e-3) / (own[1:].sum() + 1e-3)
    return np.clip([(shared[0] + 1e-3) / (own[0] + 1e-3), colour, colour], *CONTRASTS).astype(np.float32)


def _without_shade(left: Floats, weights: Floats) -> Floats:
    """A median follows the hard edge of a shadow, yet passes over anything as small as print."""
    means = np.array(cv2.mean(left, (weights > 0.5).view(np.uint8))[:3], np.float32)
    left = (left - means) * weights[..., None]
    levels = np.clip(left[::2, ::2] * 160 + 128.5, 0, 255).astype(np.uint8)
    shade = (cv2.medianBlur(levels, SHADE_WINDOW // 2 | 1).astype(np.float32) - 128) / 160
    return np.asarray((left - cv2.resize(shade, _HALF)) * weights[..., None])


def lead(one: Comparison, other: Comparison) -> float:
    """How many times better the first fits than the other, where the two fit differently."""
    gap = np.abs(other.errors - one.errors)
    return float((np.vdot(gap, other.errors) + 1e-9) / (np.vdot(gap, one.errors) + 1e-9))
