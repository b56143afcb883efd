"""Compares the flattened board with the empty one, and finds things on it that are too large to be pieces."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import (
    Array,
    disc,
    edge_strength,
    grey,
    halved,
    ramp,
    size_of,
    three_channels,
)
from table_assistant.vision.board.layout import Layout
from table_assistant.vision.board.light import RelitBoard

# How far a pixel may stray from the print, in grey levels: a floor, then shares of noise, edges and colour.
FLOOR, PER_NOISE, PER_EDGE, PER_VIVIDNESS = 3.0, 1.6, 0.12, 0.05
DARKEST_SHADOW, BRIGHTEST_SHEEN = 0.5, 1.2
# Widths, in spaces, of the thinnest thing that is surely no piece, and of the fingers that it may have.
THICK, THIN = 1.25, 0.4
MOSTLY = 0.9
SMOOTH = 28  # grey levels across three half-size pixels


@dataclass(frozen=True, eq=False)
class Change:
    """How the flattened board differs from the empty one, pixel by pixel."""

    seen: Array
    expected: Array
    tolerance: Array  # the difference that means nothing
    changed: Array  # from 0 to 1
    solid: Array  # the same, leaving out what shadow or glare could have done
    blind: Array
    haze: Array
    burnt: Array | None


def difference(one: Array, other: Array, tolerance: Array) -> Array:
    """From 0 to 1, how surely two images differ at each pixel."""
    gap = one - other
    gap *= gap
    return ramp(cv2.sqrt(grey(gap)) / tolerance, 1, 2)


def print_tolerance(picture: Array) -> Array:
    """How far each pixel may differ from the taught picture without counting as changed.

    A slight misfit shows most along the print's edges, and a new lamp most on its strongest inks.
    """
    vividness = np.ptp(picture, axis=2)
    return np.asarray(FLOOR + PER_EDGE * edge_strength(picture) + PER_VIVIDNESS * vividness, np.float32)


def compare(relit: RelitBoard, least_tolerance: Array) -> Change:
    """Finds the pixels that differ from the empty board."""
    seen, expected = relit.seen, relit.expected
    tolerance = least_tolerance + PER_NOISE * relit.noise
    changed = difference(seen, expected, tolerance)
    solid = np.zeros_like(changed)
    at = np.flatnonzero(changed > 0)
    if len(at):
        planes = (_picked(image, at) for image in (seen, expected, tolerance, relit.haze))
        solid.ravel()[at] = np.minimum(changed.take(at), _not_light(*planes)[0])
    return Change(seen, expected, tolerance, changed, solid, relit.blind, relit.haze, relit.burnt)


def _picked(image: Array, at: Array) -> Array:
    """The pixels at these flat indices, as an image one row high."""
    return image.reshape(-1, *image.shape[2:]).take(at, axis=0)[None]


def _not_light(seen: Array, expected: Array, tolerance: Array, haze: Array) -> Array:
    """From 0 to 1, how surely each difference is more than shadow or glare could make."""
    lit, ink = grey(seen), np.abs(grey(expected)) + 1
    shade = np.clip(lit / ink, DARKEST_SHADOW, BRIGHTEST_SHEEN)
    veil = np.clip(lit - ink * shade, 0, haze)
    return difference(seen, expected * three_channels(shade) + three_channels(veil), tolerance)


def obstructions(layout: Layout, change: Change, is_foreign: Callable[[Array], Array]) -> Array:
    """A mask of hands, sleeves, mugs and cards. `is_foreign` picks the colours that no piece has.

    A crowd of pieces is thick too, but it has their colours, and edges between them. Stockpile's own
    tracks never hold a crowd.
    """
    seen = halved(change.seen)
    smooth = edge_strength(seen) < SMOOTH
    solid = halved(change.solid) > 0.5
    if "" in layout.families:
        solid &= is_foreign(seen)
    suspect = solid | (smooth & (halved(change.changed) > 0.5))
    width = layout.space_width / 2
    limbs = cv2.morphologyEx(suspect.astype(np.uint8), cv2.MORPH_OPEN, disc(THIN * width))
    whole = cv2.morphologyEx(limbs, cv2.MORPH_CLOSE, disc(2))
    # Print of the thing's own colour leaves holes in it, so it need only fill most of a disc.
    probe = disc(THICK * width).astype(np.float32)
    if cv2.boxFilter(whole, cv2.CV_32F, probe.shape, normalize=False).max() < MOSTLY * probe.sum():
        return np.zeros_like(change.changed)
    bodies = cv2.filter2D(whole * 100, -1, probe / probe.sum()) > 100 * MOSTLY
    count, labels = cv2.connectedComponents(whole)
    is_large = np.bincount(labels[bodies & (whole > 0)], minlength=count) > 0
    large = cv2.dilate(np.take(is_large, labels.astype(int)).astype(np.float32), disc(2))
    return cv2.resize(large, size_of(change.changed))


def is_overhung(layout: Layout, change: Change) -> bool:
    """Whether something reaches in over the board's edge, even the corner of a card."""
    depth = max(3, round(THIN * layout.space_width))
    solid = change.solid
    strips = (solid[:depth], solid[-depth:], solid[:, :depth].T, solid[:, -depth:].T)
    return any((strip.mean(axis=0) > 0.7).sum() > depth for strip in strips)
