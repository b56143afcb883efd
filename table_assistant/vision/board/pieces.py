"""Learns what the taught pieces look like: their colours, and how they cover a space."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

import cv2
import numpy as np

from table_assistant.core.names import MARKER
from table_assistant.vision.arrays import Array, grey, ramp, three_channels
from table_assistant.vision.board.change import Change
from table_assistant.vision.board.layout import PATCH_PLACES, Layout, family

LEVELS = 32  # of each colour, in the table that says whose a colour is
SHADING = (0.7, 1.35)  # how much darker or lighter a piece's faces may be
COLOUR_FLOOR, COLOUR_SHARE = 16, 0.13  # the spread of a piece's colour: grey levels, and share of it
MOST_COLOURS = 3
LESSER_COLOUR = 0.3  # share of a piece that a second colour must have
MOST_SAMPLES = 500
FARTHEST_OFF = 0.42  # widths of a space that a piece may lie off its centre
RING_WIDTH = 0.07  # the step, in widths of a space, of a piece's profile from its centre out
RINGS = 10
ROUND = 0.6  # how much of its circles a round piece fills
LEAST_VISIBLE = 0.3  # share of a piece that must be able to show, for it to be seen whole
SHADOWY = 0.7  # the worth of a change that a shadow could have made
VIVID, FADED = 30, 0.6  # grey levels from grey, and the worth lost by print that may only have faded
HAZY, MOST_HAZE = 20, 120  # grey levels of glare
GLOSS = (-0.6, 0.6, 1.2)  # shares of the glare that a piece may have more than the print
GLOSSY = 0.85  # the worth of a colour that is the piece's only so

_HUE_PLANE = np.array([[0, -0.707, 0.707], [0.816, -0.408, -0.408]], np.float32)
_STEPS = np.linspace(-FARTHEST_OFF, FARTHEST_OFF, 11)
OFFSETS = np.array([(x, y) for y in _STEPS for x in _STEPS if np.hypot(x, y) <= FARTHEST_OFF * 1.1])
RADII = np.linalg.norm(PATCH_PLACES - OFFSETS[:, None], axis=2)  # a row an offset


@dataclass(frozen=True, eq=False)
class PieceKind:
    """One piece as it looks on one kind of track: a marker may be a ring on prices, and a cross on rounds."""

    name: str
    spaces: Array  # for each space, whether it may stand there
    colour: Array  # its commonest
    owns: Array  # for each colour index, from 0 to 1, how surely that colour is this piece's
    body: Array  # a column an offset: weights of the samples that it covers, one in all
    hole: Array | None  # the same for the samples that it surrounds
    fullness: float  # how much of `body` the taught pieces covered
    blends: Array  # for each space, whether its print is mostly of this colour
    bulk: float  # how much of their spaces they changed
    radii: tuple[float, float]  # of its inner and outer edge, in widths of a space
    is_round: bool


def colour_index(image: Array) -> Array:
    """Each pixel's index in a table of all colours, such as `PieceKind.owns`."""
    levels = np.clip(image * (LEVELS / 256), 0, LEVELS - 1).astype(np.uint8)
    return (levels[..., 0].astype(np.int32) * LEVELS + levels[..., 1]) * LEVELS + levels[..., 2]


@dataclass(frozen=True, eq=False)
class Patches:
    """The images of a `Change`, sampled over some spaces. Each has a row for each space."""

    seen: Array
    expected: Array
    tolerance: Array
    changed: Array
    solid: Array
    haze: Array

    @classmethod
    def cut(cls, layout: Layout, change: Change, spaces: Array) -> "Patches":
        """Samples a change over these spaces."""
        cut = cls(*(layout.patches(getattr(change, plane.name), spaces) for plane in fields(cls)))
        # Nothing is darker than black: a matt piece had less glare than was taken from it.
        blue, green, red = cv2.split(cut.seen)
        excess = np.minimum(-np.minimum(np.minimum(blue, green), red), cut.haze).clip(0, np.inf)
        return replace(cut, seen=cut.seen + three_channels(excess))

    @classmethod
    def joined(cls, parts: Sequence["Patches"]) -> "Patches":
        return cls(*(np.concatenate([getattr(part, plane.name) for part in parts]) for plane in fields(cls)))

    def only(self, rows: Array) -> "Patches":
        return Patches(*(getattr(self, plane.name)[rows] for plane in fields(self)))

    def owned_by(self, owns: Array) -> Array:
        """From 0 to 1, how surely each sample has a colour of the piece whose table this is."""
        owned = np.take(owns, colour_index(self.seen))
        hazy = self.haze.max(axis=1) > HAZY
        if hazy.any():
            # A piece is more or less glossy than the print, by whose glare the frame was corrected.
            seen, haze = self.seen[hazy], three_channels(np.minimum(self.haze[hazy], MOST_HAZE))
            others = np.max([np.take(owns, colour_index(seen - more * haze)) for more in GLOSS], axis=0)
            owned[hazy] = np.maximum(owned[hazy], GLOSSY * others)
        return np.asarray(owned)

    def evidence_of(self, colour: Array, owned: Array) -> tuple[Array, Array, Array]:
        """Three measures from 0 to 1 of each sample, for a piece of this colour.

        They are whether it shows the piece, whether the piece would be visible against its print, and whether
        it has changed at all towards the colour.
        """
        gap = np.tile(colour, self.seen.shape[1]).reshape(1, -1, 3) - self.expected
        reach = grey(gap * gap) + 1
        towards = grey(gap * (self.seen - self.expected)) / reach
        shown = (
            (SHADOWY * self.changed + (1 - SHADOWY) * np.minimum(self.solid, self.changed))
            * owned
            * ramp(towards + self.haze / 400, 0.35, 0.65)
        )
        shown *= 1 - FADED * self._keeps_its_hue(colour)
        visible = np.maximum(shown, ramp(np.sqrt(reach) / self.tolerance, 1.3, 2.6))
        return shown, visible, self.changed * ramp(towards, 0, 0.15)

    def _keeps_its_hue(self, colour: Array) -> Array | float:
        """From 0 to 1, whether each sample has its print's hue rather than the piece's.

        Strong ink that glare has faded may come near a piece's colour, but keeps its own hue.
        """
        piece = _HUE_PLANE @ colour
        if np.linalg.norm(piece) < VIVID:
            return 0.0
        seen, ink = (cv2.split(cv2.transform(image, _HUE_PLANE)) for image in (self.seen, self.expected))
        vividness = np.sqrt(ink[0] ** 2 + ink[1] ** 2) + 1
        along_ink = (seen[0] * ink[0] + seen[1] * ink[1]) / vividness
        along_piece = (seen[0] * piece[0] + seen[1] * piece[1]) / np.linalg.norm(piece)
        lead = (along_ink - along_piece) / (np.abs(along_ink) + VIVID)
        return np.asarray(ramp(lead, 0, 0.04) * ramp(vividness, VIVID, 2 * VIVID), np.float32)


def blending(layout: Layout, colour: Array) -> Array:
    """For each space, whether its print is mostly of this colour."""
    ink = layout.patches(layout.picture).reshape(-1, 3).astype(np.float32)
    alike = (_distance(ink, colour) < 1).reshape(layout.inside.shape)
    return np.asarray((alike * layout.inside).sum(axis=1) > 0.5)


def learn_kinds(layout: Layout, photos: Sequence[tuple[Change, Mapping[str, str]]]) -> tuple[PieceKind, ...]:
    """Learns every kind of piece, from each photo's change and the pieces listed on its spaces."""
    parts: dict[tuple[str, str], list[Patches]] = defaultdict(list)
    insides: dict[tuple[str, str], list[Array]] = defaultdict(list)
    for change, on in photos:
        for space, name in on.items():
            at = layout.names.index(space)
            parts[name, family(space)].append(Patches.cut(layout, change, np.array([at])))
            insides[name, family(space)].append(layout.inside[at])
    examples = {key: Patches.joined(group) for key, group in parts.items()}
    colours = {key: _colours(examples[key], np.array(insides[key])) for key in examples}
    distances = {key: _distances(_all_colours(), found) for key, found in colours.items()}
    searched_on = {key: _families_of(key, list(examples), set(layout.families)) for key in examples}
    kinds = []
    for key, group in examples.items():
        rivals = [distances[other] for other in examples if searched_on[other] & searched_on[key]]
        spaces = np.isin(layout.families, list(searched_on[key]))
        owns, inside = _owns(distances[key], rivals), np.array(insides[key])
        kinds.append(_kind(layout, key[0], spaces, colours[key][0], owns, group, inside))
    return tuple(kinds)


def _families_of(key: tuple[str, str], taught: list[tuple[str, str]], families: set[str]) -> set[str]:
    """The kinds of track on which a kind of piece is looked for.

    They are its own, and likely ones on which that piece was never taught.
    """
    name, own = key
    if own != next(shown for piece, shown in taught if piece == name):
        return {own}
    likely = {"price", "round", ""} if name == MARKER else {"bid", ""}
    return {own} | {other for other in likely & families if (name, other) not in taught}


def _all_colours() -> Array:
    levels = (np.arange(LEVELS, dtype=np.float32) + 0.5) * (256 / LEVELS)
    return np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1).reshape(-1, 3)


def _distance(pixels: Array, colour: Array) -> Array:
    """How far each pixel is from a colour, in units of its spread. Shade counts for less than hue."""
    shade = np.clip(pixels @ colour / (colour @ colour + 1), *SHADING)
    hue = np.linalg.norm(pixels - shade[:, None] * colour, axis=1)
    size = np.linalg.norm(colour)
    return np.asarray(np.hypot(hue, 0.3 * (shade - 1) * size) / (COLOUR_FLOOR + COLOUR_SHARE * size))


def _distances(pixels: Array, colours: Array) -> Array:
    return np.asarray(np.min([_distance(pixels, colour) for colour in colours], axis=0))


def _owns(distance: Array, rivals: list[Array]) -> Array:
    """From 0 to 1 for each colour, whether it is near this piece's and nearer than to any other's.

    `rivals` includes the piece itself.
    """
    share = (distance + 0.1) ** -4 / sum((rival + 0.1) ** -4 for rival in rivals)
    return np.asarray(share / (1 + (distance / 1.5) ** 6), np.float32)


def _colours(examples: Patches, inside: Array) -> Array:
    """The commonest colours of the pixels that the pieces changed."""
    weights = (examples.solid + 0.15 * examples.changed + 0.01) * inside
    running = np.cumsum(weights / weights.sum(axis=1, keepdims=True), dtype=float)
    picks = np.searchsorted(running / running[-1], (np.arange(MOST_SAMPLES) + 0.5) / MOST_SAMPLES)
    pixels = examples.seen.reshape(-1, 3)[picks]
    colours: list[Array] = []
    while len(colours) < MOST_COLOURS and len(pixels) >= LESSER_COLOUR * MOST_SAMPLES:
        members = max((_distance(pixels, seed) < 0.7 for seed in pixels[::12]), key=np.count_nonzero)
        if colours and members.sum() < LESSER_COLOUR * MOST_SAMPLES:
            break
        colours.append(np.median(pixels[members] if members.any() else pixels, axis=0))
        pixels = pixels[_distance(pixels, colours[-1]) > 1.5]
    return np.array(colours)


def _kind(
    layout: Layout, name: str, spaces: Array, colour: Array, owns: Array, examples: Patches, inside: Array
) -> PieceKind:
    """Learns a piece's shape, as a profile from its centre outwards."""
    shown, visible, _ = examples.evidence_of(colour, examples.owned_by(owns))
    rings = np.minimum(RADII / RING_WIDTH, RINGS).astype(int)
    # Each example is centred where it is most nearly round, starting from a blur as wide as the space.
    profile = np.where(np.arange(RINGS + 1) * RING_WIDTH < 0.5, 1.0, 0.0)
    for _ in range(3):
        body = profile[rings].T / profile[rings].sum(axis=1)
        best = (shown @ body - 0.1 * np.linalg.norm(OFFSETS, axis=1)).argmax(axis=1)
        covered = np.bincount(rings[best].ravel(), shown.ravel(), RINGS + 1)
        share = covered / (np.bincount(rings[best].ravel(), visible.ravel(), RINGS + 1) + 0.5)
        # Whatever lies beyond the space's own edge may be a neighbour.
        share[np.arange(RINGS + 1) * RING_WIDTH > 0.55] = 0
        profile = np.clip(share / (share.max() + 1e-6) - 0.35, 0, 1) + 1e-6
    body = (profile[rings].T / profile[rings].sum(axis=1)).astype(np.float32)
    cover = (shown @ body / np.maximum(visible @ body, LEAST_VISIBLE)).max(axis=1)
    inner = rings < np.argmax(profile > 0.1) - 1
    # A letter on a tile is no hole: the print must show through.
    is_hollow = inner.any(axis=1).all() and examples.changed[inner[best]].mean() < 0.5
    hole = (inner.T / inner.sum(axis=1)).astype(np.float32) if is_hollow else None
    bulk = float(np.median((examples.changed * inside).sum(axis=1)))
    solid = np.flatnonzero(share >= share.max() / 2).tolist()
    return PieceKind(
        name,
        spaces,
        colour,
        owns,
        body,
        hole,
        max(0.3, float(np.median(cover))),
        blending(layout, colour),
        bulk,
        (solid[0] * RING_WIDTH, (solid[-1] + 1) * RING_WIDTH),
        bool(share[solid].mean() > ROUND),
    )
