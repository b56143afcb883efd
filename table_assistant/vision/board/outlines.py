"""A second look at a price track that is in doubt. It has one marker, and only a marker has that outline.

This finds a ring that glare has left as a thin line, a dark one in shadow, and one that a finger touches.
"""

from collections.abc import Sequence

import numpy as np

from table_assistant.core.names import MARKER
from table_assistant.vision.arrays import Array, grey, sampled
from table_assistant.vision.board.change import Change
from table_assistant.vision.board.layout import Layout
from table_assistant.vision.board.pieces import OFFSETS, PieceKind, colour_index
from table_assistant.vision.board.spaces import Verdicts, markers, price_tracks

RAYS = 16
CLOSED, LEAD = 0.8, 0.25  # shares of the rays: of a marker, and by which it must beat the rest of its track
FARTHEST_OFF = 0.34  # widths of a space; a marker that is further off may be between two
OUTSIDE, INSIDE = 0.15, 0.12  # widths of a space beyond the marker's edges
DIP, LEAST_DIP = 0.12, 7.0  # how much darker than its ground it must be: as a share, and in grey levels
BURNT, BURNT_DIP = 238, 14  # grey levels
HIDDEN_HOLE = 0.6

_WAYS = np.exp(2j * np.pi * np.arange(RAYS) / RAYS)
_NEAR = OFFSETS[np.linalg.norm(OFFSETS, axis=1) <= FARTHEST_OFF] @ (1, 1j)


def second_look(
    layout: Layout, kinds: Sequence[PieceKind], change: Change, flat: Array, verdicts: Verdicts
) -> Verdicts:
    found = markers(layout.names, verdicts)
    for company, track in price_tracks(layout.names).items():
        spaces = [space for space in track if space in verdicts.unsure or space in verdicts.pieces]
        if found[company] or not spaces:
            continue
        rows = np.array([layout.names.index(space) for space in spaces])
        kind = next((kind for kind in kinds if kind.name == MARKER and kind.spaces[rows[0]]), None)
        if kind is None or not kind.is_round:
            continue
        closed = _closed(layout, kind, change, flat, rows)
        best = int(closed.argmax())
        if closed[best] >= CLOSED and np.delete(closed, best).max(initial=0) <= closed[best] - LEAD:
            others = frozenset(spaces) - {spaces[best]}
            seen = Verdicts({spaces[best]: MARKER}, frozenset(), others)
            verdicts = verdicts.with_spaces_of(seen, frozenset(spaces))
    return verdicts


def _closed(layout: Layout, kind: PieceKind, change: Change, flat: Array, rows: Array) -> Array:
    """For each space, the share of the rays that cross a marker's edge, from its best place."""
    inner, outer = kind.radii
    body = np.linspace(max(inner, outer / 2) + 0.03, outer - 0.01, 3)
    radii = np.array([max(inner, outer / 2) - INSIDE, *body, outer + OUTSIDE])
    rays = layout.space_width * (_NEAR[:, None, None] + _WAYS[:, None] * radii)
    places = (layout.centers[rows, None] + rays.view(float).reshape(-1, 2)).astype(np.float32)

    def along(image: Array) -> Array:
        """Spaces, places, rays, then the samples from the inside out."""
        return sampled(image, places).reshape(len(rows), *rays.shape, *image.shape[2:])

    colours = along(change.seen)
    seen, expected, raw = colours.mean(axis=-1), along(grey(change.expected)), along(grey(flat)).astype(float)
    changed = along(change.changed)
    is_own = kind.owns[colour_index(colours)] * changed > 0.5
    by_colour = is_own[..., 1:-1].any(axis=-1) & ~is_own[..., -1]
    ends = [0, -1] if kind.hole is not None else [-1]
    light = (seen + LEAST_DIP) / (expected + LEAST_DIP)
    ground = np.minimum(light[..., ends].min(axis=-1, keepdims=True), 1.1)
    dip = ground - light[..., 1:-1]
    by_shade = ((dip > DIP * ground) & (dip * expected[..., 1:-1] > LEAST_DIP)).any(axis=-1)
    # A plain sleeve over a pale space dips too, but only against the print that it hides.
    by_shade &= np.ptp(seen, axis=-1) > LEAST_DIP
    # Where the print is burnt out on both sides, a line that shows is darker than any of it.
    is_burnt = raw[..., [0, -1]].min(axis=-1, keepdims=True) > BURNT
    is_no_print = expected[..., 1:-1] > expected[..., [0, -1]].min(axis=-1, keepdims=True) - BURNT_DIP
    in_glare = (is_burnt & is_no_print & (raw[..., 1:-1] < 255 - BURNT_DIP)).any(axis=-1)
    if kind.hole is None:
        middle = is_own[..., 0]
        crossed = in_glare | (middle & (by_colour | by_shade))
    else:
        # Fingers may close in a ring, but the print does not show inside it.
        is_hidden = (along(change.solid)[..., 0] * (raw[..., 0] < BURNT)).mean(axis=-1, keepdims=True)
        crossed = in_glare | ((by_colour | by_shade) & (is_hidden < HIDDEN_HOLE))
    return np.asarray(crossed.mean(axis=-1).max(axis=-1))
