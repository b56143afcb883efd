"""What the taught pieces look like: their colours, and how they cover a space."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from table_assistant.names import MARKER
from table_assistant.vision.arrays import Array
from table_assistant.vision.change import Change, difference
from table_assistant.vision.layout import PATCH_STEPS, Layout

LEVELS = 32  # of each colour, in the table that says whose a colour is
SHADING = (0.7, 1.35)  # how much darker or lighter a piece's faces may be
COLOUR_FLOOR, COLOUR_SHARE = 16, 0.13  # the spread of a piece's colour: grey levels, and share of it
MOST_COLOURS = 3
LESSER_COLOUR = 0.3  # share of a piece that a second colour must have
MOST_SAMPLES = 500
FARTHEST_OFF = 0.42  # widths of a space that a piece may lie off its centre
RING_WIDTH = 0.07  # the step, in widths of a space, of a piece's profile from its centre out
RINGS = 10

_PLACES = np.dstack(np.meshgrid(PATCH_STEPS, PATCH_STEPS)).reshape(-1, 2)
_STEPS = np.linspace(-FARTHEST_OFF, FARTHEST_OFF, 11)
OFFSETS = np.array([(x, y) for y in _STEPS for x in _STEPS if np.hypot(x, y) <= FARTHEST_OFF * 1.1])
_RADII = np.linalg.norm(_PLACES - OFFSETS[:, None], axis=2)  # a row an offset


@dataclass(frozen=True, eq=False)
class Kind:
    """One piece as it looks on one family of spaces: a marker is a ring on prices, a cross on rounds."""

    name: str
    spaces: Array  # the indices of the spaces that it may stand on
    colours: Array
    owns: Array  # for each colour index, from 0 to 1, how surely that colour is this piece's
    body: Array  # a column an offset: weights of the samples that it covers, one in all
    hole: Array | None  # the same for the samples that it surrounds
    fullness: float  # how much of `body` the taught pieces covered


def family(space: str) -> str:
    prefix = space.split("/")[0]
    return prefix if prefix in ("price", "round", "bid") else ""


def colour_index(image: Array) -> Array:
    levels = np.clip(image * (LEVELS / 256), 0, LEVELS - 1).astype(np.uint8)
    return (levels[..., 0].astype(np.int32) * LEVELS + levels[..., 1]) * LEVELS + levels[..., 2]


def tellable(colour: Array, expected: Array, leeway: Array) -> Array:
    """From 0 to 1, how well a piece of this colour would show on each pixel of print."""
    plain = np.tile(colour.astype(np.float32), expected.shape[1]).reshape(1, -1, 3)
    return difference(expected, plain, 1.3 * leeway)


@dataclass(frozen=True, eq=False)
class _Example:
    seen: Array
    expected: Array
    leeway: Array
    changed: Array
    weights: Array  # how likely each sample is to be the piece itself


def learn_kinds(layout: Layout, photos: Sequence[tuple[Change, Mapping[str, str]]]) -> tuple[Kind, ...]:
    examples: dict[tuple[str, str], list[_Example]] = defaultdict(list)
    for change, on in photos:
        planes = (change.seen, change.expected, change.leeway, change.changed, change.solid)
        seen, expected, leeway, changed, solid = (layout.patches(plane) for plane in planes)
        for space, name in on.items():
            at = layout.names.index(space)
            weights = (solid[at] + 0.15 * changed[at] + 0.01) * layout.inside[at]
            example = _Example(seen[at], expected[at], leeway[at], changed[at], weights / weights.sum())
            examples[name, family(space)].append(example)
    colours = {key: _colours(group) for key, group in examples.items()}
    distances = {key: _distances(_all_colours(), found) for key, found in colours.items()}
    families = np.array([family(space) for space in layout.names])
    homes = {key: _homes(key, list(examples), set(families)) for key in examples}
    kinds = []
    for key, group in examples.items():
        rivals = [distances[other] for other in examples if homes[other] & homes[key]]
        spaces = np.flatnonzero(np.isin(families, list(homes[key])))
        kinds.append(_kind(key[0], spaces, colours[key], _owns(distances[key], rivals), group))
    return tuple(kinds)


def _homes(key: tuple[str, str], taught: list[tuple[str, str]], families: set[str]) -> set[str]:
    """The families on which a kind is looked for: its own, and those where the piece was never shown."""
    name, own = key
    if own != next(shown for piece, shown in taught if piece == name):
        return {own}
    likely = {"price", "round", ""} if name == MARKER else {"bid", ""}
    return {own} | {other for other in likely & families if (name, other) not in taught}


def _all_colours() -> Array:
    levels = (np.arange(LEVELS, dtype=np.float32) + 0.5) * (256 / LEVELS)
    return np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1).reshape(-1, 3)


def _distance(pixels: Array, colour: Array) -> Array:
    """In spreads of the colour. A change of shade counts for less than one of hue."""
    shade = np.clip(pixels @ colour / (colour @ colour + 1), *SHADING)
    hue = np.linalg.norm(pixels - shade[:, None] * colour, axis=1)
    size = np.linalg.norm(colour)
    return np.asarray(np.hypot(hue, 0.3 * (shade - 1) * size) / (COLOUR_FLOOR + COLOUR_SHARE * size))


def _distances(pixels: Array, colours: Array) -> Array:
    return np.asarray(np.min([_distance(pixels, colour) for colour in colours], axis=0))


def _owns(distance: Array, rivals: list[Array]) -> Array:
    """Near this piece's colour, and nearer than to any other's. `rivals` includes the piece itself."""
    share = (distance + 0.1) ** -4 / sum((rival + 0.1) ** -4 for rival in rivals)
    return np.asarray(share / (1 + (distance / 1.5) ** 6), np.float32)


def _colours(examples: list[_Example]) -> Array:
    """The commonest colours of the pixels that the pieces changed."""
    weights = np.concatenate([example.weights for example in examples]).astype(float)
    picks = np.searchsorted(
        np.cumsum(weights) / weights.sum(), (np.arange(MOST_SAMPLES) + 0.5) / MOST_SAMPLES
    )
    pixels = np.concatenate([example.seen for example in examples])[picks]
    colours: list[Array] = []
    while len(colours) < MOST_COLOURS and len(pixels) >= LESSER_COLOUR * MOST_SAMPLES:
        members = max((_distance(pixels, seed) < 0.7 for seed in pixels[::12]), key=np.count_nonzero)
        if colours and members.sum() < LESSER_COLOUR * MOST_SAMPLES:
            break
        colours.append(np.median(pixels[members] if members.any() else pixels, axis=0))
        pixels = pixels[_distance(pixels, colours[-1]) > 1.5]
    return np.array(colours)


def _kind(name: str, spaces: Array, colours: Array, owns: Array, examples: list[_Example]) -> Kind:
    shown = np.array([each.changed * owns[colour_index(each.seen)] for each in examples])
    expected, leeway = np.array([e.expected for e in examples]), np.array([e.leeway for e in examples])
    telling = np.maximum(shown, tellable(colours[0], expected, leeway))
    rings = np.minimum(_RADII / RING_WIDTH, RINGS).astype(int)
    # Each example is centred where it is most nearly round, starting from a blur as wide as the space.
    profile = np.where(np.arange(RINGS + 1) * RING_WIDTH < 0.5, 1.0, 0.0)
    for _ in range(3):
        body = profile[rings].T / profile[rings].sum(axis=1)
        best = (shown @ body - 0.1 * np.linalg.norm(OFFSETS, axis=1)).argmax(axis=1)
        covered = np.bincount(rings[best].ravel(), shown.ravel(), RINGS + 1)
        share = covered / (np.bincount(rings[best].ravel(), telling.ravel(), RINGS + 1) + 0.5)
        # Whatever lies beyond the space's own edge may be a neighbour.
        share[np.arange(RINGS + 1) * RING_WIDTH > 0.55] = 0
        profile = np.clip(share / (share.max() + 1e-6) - 0.35, 0, 1) + 1e-6
    body = (profile[rings].T / profile[rings].sum(axis=1)).astype(np.float32)
    cover = (shown @ body / np.maximum(telling @ body, 0.3)).max(axis=1)
    inner = rings < np.argmax(profile > 0.1) - 1
    hole = (inner.T / inner.sum(axis=1)).astype(np.float32) if inner.any(axis=1).all() else None
    return Kind(name, spaces, colours, owns, body, hole, max(0.3, float(np.median(cover))))
