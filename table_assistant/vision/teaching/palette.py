"""Tells whose a track or a card is by the companies' colours, which are a fact of the rules.

It looks for places where several like things differ just as those colours do, so a background that they share
does not matter.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

import cv2
import numpy as np

from table_assistant.core.names import COMPANIES
from table_assistant.vision.arrays import Array, sampled
from table_assistant.vision.teaching.printed import PrintedSpaces

# Degrees round the Lab colour circle: the middle of a hue, and how far from it the name still fits.
HUES = {
    "cosmic": (258, 38),
    "bottomline": (148, 38),
    "leading": (316, 26),
    "american": (28, 26),
    "epic": (88, 22),
}
FAINTEST = 5.0  # the chroma of a pale tint
PLAINLY_COLOURED, LEAST_COLOURED = 18.0, 0.06  # a chroma, and the share of a card that has it
COLOURED, GREY = 0.35, 0.5  # the least chroma of a colour and the most of grey, as shares of the usual one
WORST_MISFIT = 1.25  # in those spans of hue
LEAD = 0.6  # of the best way to name them over the next, in squared spans
FEWEST_PLACES, MAJORITY = 4, 0.8
BEYOND = 3.2  # spaces past a track's ends, where its emblem may be


def white_of(image: Array) -> Array:
    """The light's colour, going by the palest print."""
    pixels = image.reshape(-1, 3)[::5].astype(np.float32)
    level = (pixels / (pixels.mean(axis=0) + 1) ** 0.5).min(axis=1)
    return np.asarray(np.median(pixels[level >= np.percentile(level, 98)], axis=0) + 1)


def companies_by_colour(samples: Array, white: Array) -> tuple[str, ...] | None:
    """Gives each of several like things a different company. None if their colours do not tell.

    `samples` has a row for each thing, with its colours at the same places.
    """
    count = len(samples)
    votes = np.zeros(len(_namings(count)))
    # The palest print may be cream, and then the camera's own balance is the better one.
    for light in (white, np.sqrt(white * white.max())):
        lab = cv2.cvtColor(np.clip(samples / light * 0.92, 0, 1).astype(np.float32), cv2.COLOR_BGR2Lab)
        misfits = _misfits(lab[..., 1] + 1j * lab[..., 2])
        hopeful = misfits.min(axis=1).max(axis=0) < WORST_MISFIT**2
        each = misfits[np.arange(count), _namings(count)][..., hopeful]  # namings, things, places
        totals = each.sum(axis=1)
        best, places = totals.argmin(axis=0), np.arange(totals.shape[1])
        leads = np.partition(totals, 1, axis=0)[1] - totals[best, places] > LEAD
        fits = each[best, :, places].max(axis=1, initial=0) < WORST_MISFIT**2
        votes += np.bincount(best[leads & fits], minlength=len(votes))
    if votes.max() < max(FEWEST_PLACES, MAJORITY * votes.sum()):
        return None
    return tuple(COMPANIES[index] for index in _namings(count)[votes.argmax()])


def company_of(pixels: Array, white: Array) -> str:
    """The company whose colour most of a card's coloured print has. With hardly any, it is the grey one."""
    lab = cv2.cvtColor(np.clip(pixels[None] / white * 0.92, 0, 1).astype(np.float32), cv2.COLOR_BGR2Lab)[0]
    tints = lab[:, 1] + 1j * lab[:, 2]
    hues = np.degrees(np.angle(tints[np.abs(tints) > PLAINLY_COLOURED]))
    if len(hues) < LEAST_COLOURED * len(tints):
        return next(company for company in COMPANIES if company not in HUES)
    counts = {c: (np.abs((hues - hue + 180) % 360 - 180) < span).sum() for c, (hue, span) in HUES.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > len(hues) / 2 else ""


@cache
def _namings(count: int) -> Array:
    """Every way to give `count` things different companies."""
    return np.array(list(permutations(range(len(COMPANIES)), count)))


def _misfits(tints: Array) -> Array:
    """How far each tint is from each company's colour: 0 at its middle, and 1 at its limit.

    The axes are thing, company and place.
    """
    chroma, hue = np.abs(tints), np.degrees(np.angle(tints))
    usual = np.median(chroma, axis=0)
    share = chroma / (usual + 1e-3)
    columns = []
    for company in COMPANIES:
        if company in HUES:
            middle, span = HUES[company]
            misfit = (((hue - middle + 180) % 360 - 180) / span) ** 2 + (COLOURED / (share + 1e-3)) ** 8
        else:
            misfit = (share / GREY) ** 2
        columns.append(np.where(usual > FAINTEST, np.minimum(misfit, 9), 9))
    return np.stack(columns, axis=1)


def track_companies(printed: PrintedSpaces, tracks: Sequence[Array]) -> tuple[str, ...] | None:
    """The company of each track by its colour, or None.

    `tracks` are the middles of their spaces, from the low end.
    """
    image = cv2.blur(printed.board.flat.image, (2, 2))
    places = np.array([_places(track, printed.width) for track in tracks], np.float32)
    return companies_by_colour(sampled(image, places), white_of(image))


def _places(track: Array, width: float) -> Array:
    """Where to sample a track's colour: in and between its spaces, and past its ends.

    None is so far aside as the next track.
    """
    points = track @ (1, 1j)
    aside = 1j * np.linspace(-0.5, 0.5, 7)
    places = []
    for share in np.linspace(0, 1, 5):
        at = min(int(share * (len(points) - 1)), len(points) - 2)
        step = points[at + 1] - points[at]
        way = step / (abs(step) + 1e-6)
        for along in (-0.3 * width, 0, 0.3 * width, abs(step) / 2):
            places.append(points[at] + way * (along + width * aside))
    for end, before, earlier in (points[:3], points[:-4:-1]):
        # A zigzag goes on in its general way, and a curve in its last.
        for step in (end - before, end - earlier):
            way = step / (abs(step) + 1e-6)
            places += [end + way * width * (past + 0.8 * aside) for past in np.arange(0.6, BEYOND, 0.2)]
    return np.concatenate(places).view(float).reshape(-1, 2)
