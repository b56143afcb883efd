"""Takes a frame's light out of the flattened board, so that it can be compared with the taught one.

    frame = strength(place) * tint(place) * colours(print) + glare(place)

Every term is fitted only where the print itself shows, so pieces and hands do not pass for light.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, box_blur, disc, grey, halved, ramp, size_of, three_channels
from table_assistant.vision.board.layout import Layout

INKS = 32
INK_STRIDE = 7  # pixels between those that the inks are fitted to
INK_REACHES = (30, 25)  # grey levels
SAMPLES = 1500  # pixels that the colour matrix is fitted to
ROUNDS = 2
SETTLED = 3.0  # grey levels of error, under which a board with little on it needs no further round
WIDE_SPACE = 28  # flat pixels
WINDOW = 5  # pixels of the small copy: about half a space
GLARE_RELUCTANCE = 0.01
TINTS = (0.5, 2)  # how far the light on one part of the board may differ, in each colour
BURNT = 250
DAZZLING = 40  # grey levels of haze


@dataclass(frozen=True, eq=False)
class RelitBoard:
    """A frame's flattened board with its lighting corrected, beside the empty board."""

    seen: Array  # the frame's board in the lesson's light
    expected: Array  # the empty board
    blind: Array  # 1 where glare or the frame's edge leaves nothing to see
    haze: Array  # the glare that was taken out, in grey levels
    burnt: Array | None  # 1 for each colour of a pixel that may be brighter than it looks
    noise: Array  # how far bare print strays from what is expected, in grey levels


class Relighter:
    """Fits and removes the difference between a frame's lighting and the lesson's."""

    def __init__(self, layout: Layout) -> None:
        # Light is fitted on a copy so small that a piece has no plain middle to pass for plain print.
        self._step = 2 if layout.space_width < WIDE_SPACE else 4
        self._print = cv2.GaussianBlur(layout.picture, (3, 3), 0.6).astype(np.float32)
        self._small = self._reduced(self._print)
        self._on_board = (self._reduced(layout.on_board) == 255).astype(np.float32)
        self._darker = grey(self._small) < 0.7 * np.percentile(grey(self._small), 98)
        self._detail = _detail(self._small)
        self._power = box_blur(self._detail**2, WINDOW)
        self._inks = _inks(self._print)
        self._small_inks = self._inks[:: self._step, :: self._step].copy()
        self._stride = max(1, self._small_inks.size // SAMPLES) | 1
        taught = self._small.reshape(-1, 3)[:: self._stride].astype(float)
        self._terms = np.column_stack([taught, np.full(len(taught), 100)])
        self._some_inks = self._small_inks.ravel()[::INK_STRIDE].astype(np.intp)
        self._some_print = self._small.reshape(-1, 3)[::INK_STRIDE].T.copy()

    def relight(self, flat: Array, in_view: Array, taken: Array | None = None) -> RelitBoard:
        """Corrects the lighting of a flattened board. `taken` masks what may be pieces, and is not fitted."""
        whole = cv2.GaussianBlur(flat, (3, 3), 0.6).astype(np.float32)
        frame = self._reduced(whole)
        usable = self._on_board * (self._reduced(in_view) == 255)
        if taken is not None:
            usable *= self._reduced(taken) == 0
        alike = self._alike(frame) * usable
        trust = alike * alike + 1e-4
        expected = self._small
        strength = _ratio(grey(frame), grey(expected), trust, (1e-3, np.inf))
        unlit: Array = frame / three_channels(strength)
        for _ in range(ROUNDS):
            colours = self._colours(unlit, trust)
            painted = cv2.transform(expected, colours).clip(1, np.inf)
            trust = trust * _agreement(_hue_error(unlit, painted), trust) + 1e-6
            strength, glare = _strength_and_glare(frame, painted, trust)
            unlit = frame - three_channels(glare)
            unlit /= three_channels(strength)
            tint = _ratio(unlit, painted, trust, TINTS)
            unlit /= tint
            to_lesson = _inverse(colours)
            seen = cv2.transform(unlit, to_lesson)
            shifts = self._ink_shifts(seen, alike)
            expected = self._small + _by_ink(shifts, self._small_inks)
            error = grey(cv2.absdiff(seen, expected))
            trust = (alike + 0.1 * usable) * _agreement(error, alike) + 1e-4
            if taken is None and _usual(error, alike) < SETTLED:
                break
        size = size_of(whole)
        expected = _by_ink(shifts, self._inks)
        expected += self._print
        unlit = whole
        unlit -= three_channels(cv2.resize(glare, size))
        unlit /= cv2.resize(tint * three_channels(strength), size)
        haze = box_blur(glare / strength, WINDOW)
        blind = (in_view == 0).astype(np.float32)
        burnt = (flat >= BURNT).astype(np.uint8) if frame.max() >= BURNT else None
        if burnt is not None:
            # A burnt-out colour is at least as bright as it looks, and may be as bright as expected.
            np.maximum(unlit, cv2.transform(expected, colours), out=unlit, where=burnt > 0)
            blind = np.maximum(blind, cv2.resize(self._dazzled(frame, haze), size))
        return RelitBoard(
            seen=cv2.transform(unlit, to_lesson),
            expected=expected,
            blind=blind,
            haze=cv2.resize(haze, size),
            burnt=burnt,
            noise=cv2.resize(_spread(error * trust, trust, 4), size),
        )

    def _reduced(self, image: Array) -> Array:
        return halved(image) if self._step == 2 else halved(halved(image))

    def _dazzled(self, frame: Array, haze: Array) -> Array:
        """A mask of where glare has burnt out even the darker print.

        A white piece is burnt out too, but has no haze round it.
        """
        burnt = grey(frame) >= BURNT - 5
        lost = (
            burnt & self._darker & (cv2.dilate(haze, np.ones((3 * WINDOW, 3 * WINDOW), np.uint8)) > DAZZLING)
        )
        near = cv2.dilate(lost.astype(np.uint8), disc(2 * WINDOW)) > 0
        return np.asarray(near & burnt, np.float32)

    def _alike(self, frame: Array) -> Array:
        """From 0 to 1, how well the detail round each pixel matches the print's. Plain matches plain."""
        detail = _detail(frame)
        floor = 0.002
        both, power = box_blur(detail * self._detail, WINDOW), box_blur(detail * detail, WINDOW)
        return ramp((both + floor) / np.sqrt((power + floor) * (self._power + floor)), 0.55, 0.9)

    def _colours(self, unlit: Array, trust: Array) -> Array:
        """The 3 by 4 matrix from the lesson's colours to the frame's."""
        weighted = self._terms.T * trust.ravel()[:: self._stride].astype(float)
        own, seen = weighted @ self._terms, weighted @ unlit.reshape(-1, 3)[:: self._stride].astype(float)
        # A board of few colours says nothing of the others, which a lamp then simply scales.
        prior = np.eye(4, 3) * (seen[3] + 0.1) / (own[3, :3] + 0.1)
        pull = 25 * own[3, 3] / 100**2
        matrix = np.linalg.solve(own + pull * np.eye(4), seen + pull * prior).T
        return np.asarray(matrix * [1, 1, 1, 100])

    def _ink_shifts(self, seen: Array, alike: Array) -> Array:
        """Fits a colour offset for each ink.

        Under another lamp, or in another printing, inks shift in ways that one colour matrix cannot express.
        """
        inks, weights = self._some_inks, alike.ravel()[::INK_STRIDE]
        errors = np.subtract(seen.reshape(-1, 3)[::INK_STRIDE].T, self._some_print, order="C")
        shifts = np.zeros((3, INKS), np.float32)
        # Narrowing from no shift at all finds the print's own, though pieces cover most of an ink.
        for reach in INK_REACHES:
            gaps = np.full(3, reach**-2, np.float32) @ (errors - shifts.take(inks, axis=1)) ** 2
            near = weights / (1 + gaps * gaps)
            sums = np.array([np.bincount(inks, colour, INKS) for colour in near * errors])
            shifts = (sums / (np.bincount(inks, near, INKS) + 1)).astype(np.float32)
        return shifts.T


def _inks(picture: Array) -> Array:
    """Labels each pixel with the nearest of a few colours, by k-means.

    The colours start far apart, so that a rare ink gets its own.
    """
    pixels = picture.reshape(-1, 3)
    some = pixels[:: max(1, len(pixels) // 4000) | 1]
    inks = some[:1]
    for _ in range(INKS - 1):
        inks = np.vstack([inks, some[_distances(some, inks).min(axis=1).argmax()]])
    for _ in range(5):
        nearest = _distances(some, inks).argmin(axis=1)
        inks = np.array([some[nearest == n].mean(axis=0) if n in nearest else inks[n] for n in range(INKS)])
    rows = [_distances(row, inks).argmin(axis=1) for row in picture]
    return np.array(rows, np.uint8)


def _by_ink(values: Array, inks: Array) -> Array:
    """An image in which each pixel has the value of its ink."""
    table = np.zeros((256, 1, 3), np.float32)
    table[:INKS, 0] = values
    return cv2.LUT(three_channels(inks), table)


def _distances(pixels: Array, inks: Array) -> Array:
    return np.asarray((pixels**2).sum(axis=1)[:, None] - 2 * pixels @ inks.T + (inks**2).sum(axis=1))


def _detail(image: Array) -> Array:
    """The logarithm of brightness, less its local mean."""
    plain = grey(image)
    level = cv2.log(plain + (0.1 * cv2.mean(plain)[0] + 1))
    return np.asarray(level - box_blur(level, WINDOW))


def _hue_error(image: Array, expected: Array) -> Array:
    """The difference that is left when each pixel is given its best brightness."""
    return grey(
        cv2.absdiff(image * three_channels((grey(expected) + 5) / (np.abs(grey(image)) + 5)), expected)
    )


def _usual(error: Array, trust: Array) -> float:
    """The weighted mean error."""
    return float(np.vdot(error, trust) / (cv2.sumElems(trust)[0] + 1e-6))


def _agreement(error: Array, trust: Array) -> Array:
    """Weights from 0 to 1 that discount the pixels whose error is far above the usual."""
    excess = error * (1 / (2 * _usual(error, trust) + 2))
    excess *= excess
    return np.asarray(1 / (1 + excess * excess))


def _spread(weighted: Array, trust: Array, halvings: int) -> Array:
    """A smooth weighted mean, halved `halvings` times. `weighted` is the values times `trust`.

    Where nothing nearby is trusted, the mean is taken from further away.
    """
    levels = [(weighted, trust)]
    while min(levels[-1][1].shape) > 6 or len(levels) <= halvings:
        levels.append((cv2.pyrDown(levels[-1][0]), cv2.pyrDown(levels[-1][1])))
    each = (..., None) if weighted.ndim == 3 else (...,)
    mean: Array = levels[-1][0] / (levels[-1][1] + 1e-9)[each]
    for sums, counts in reversed(levels[halvings:-1]):
        mean = cv2.scaleAdd(cv2.resize(mean, size_of(sums)), 0.03, sums)
        mean = mean / cv2.merge([counts + 0.03] * (sums.size // counts.size))
    return np.asarray(mean)


def _ratio(over: Array, under: Array, trust: Array, limits: tuple[float, float]) -> Array:
    """How much brighter one image is than another, smoothed over a few spaces."""
    weights, total = trust if over.ndim == 2 else three_channels(trust), halved(trust)
    top, bottom = (_spread(halved(image * weights), total, 2) + 2 for image in (over, under))
    return np.asarray(cv2.resize((top / bottom).clip(*limits), size_of(over)))


def _strength_and_glare(frame: Array, painted: Array, trust: Array) -> tuple[Array, Array]:
    """Fits the light's strength and its glare, as a straight line from print to frame round each pixel.

    Only lost contrast is taken for glare.
    """
    moments = [grey(painted), grey(frame), grey(painted * painted), grey(painted * frame)]
    for moment in moments:
        moment *= trust
    ink, lit, ink_ink, ink_lit = cv2.split(_spread(cv2.merge(moments), trust, 1))
    keep = 1 - GLARE_RELUCTANCE
    free = (ink_lit - keep * ink * lit) / (ink_ink - keep * ink * ink + 1e-3)
    glare = cv2.min(cv2.medianBlur(lit - free * ink, 3).clip(0, np.inf), 0.95 * lit)
    return cv2.resize((lit - glare + 0.1) / (ink + 0.1), size_of(frame)), cv2.resize(glare, size_of(frame))


def _inverse(colours: Array) -> Array:
    """The inverse of a 3 by 4 colour matrix, leaving out directions that it nearly flattens."""
    gains, left, right = cv2.SVDecomp(colours[:, :3])
    back = right.T @ (left.T * (gains > 0.02 * gains[0]) / (gains + 1e-12))
    return np.column_stack([back, -back @ colours[:, 3]])
