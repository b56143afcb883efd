"""Measures how well each piece accounts for what is seen on each space."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, grey, ramp, sampled
from table_assistant.vision.board.change import Change, obstructions
from table_assistant.vision.board.layout import Layout
from table_assistant.vision.board.pieces import (
    HAZY,
    LEAST_VISIBLE,
    OFFSETS,
    RADII,
    Patches,
    PieceKind,
    colour_index,
)

OFF_CENTRE = 1.6  # score lost for the square of a piece's distance from the centre, in spaces
OFF_CENTRE_CAMOUFLAGED = (
    4  # the same, added on print of its own colour, where only a neighbour's edge may show
)
SURE_SCORE = 0.7  # a score past which a piece's pixels are its own, and no evidence for its neighbours
UNTOUCHED = 0.03  # share of a patch that may change with nothing there worth measuring
SQUARELY = 0.25  # spaces off the centre
CAMOUFLAGED = 0.75  # share of a piece that could show
HINT = 0.5  # the most that a hint may score: enough for doubt, and no more
FILLED_HOLE = 0.6
CLOSED, SHAPE_ALONE = (0.45, 0.8), 0.9  # from a bare hint of a ring to a whole one, and the score of that
SLIGHT = 0.4  # share of the change that the taught pieces made
BEYOND, SPILT = 0.12, 0.45  # widths of a space past a marker's edge, and the share there of its colour
PRINTED, ERASED = 10, 0.25  # the contrast of a space's print in grey levels, and the share of it that is left
NEIGHBOURING = 1.8  # widths of a space
BRIGHTER = 0.3  # share by which a burnt-out colour is tried brighter
LIMB, UNBROKEN = np.linspace(0.3, 1.7, 15), 0.9  # spaces from the centre, and the share of that stretch

_RAYS = np.outer(np.exp(2j * np.pi * np.arange(24) / 24), LIMB).view(float).reshape(-1, 2)
_DISTANCES = np.linalg.norm(OFFSETS, axis=1)
_CENTRAL = 1 - OFF_CENTRE * _DISTANCES**2


@dataclass(frozen=True, eq=False)
class Evidence:
    """The measurements by which spaces are judged. Each array but the last has a row for each space."""

    scores: Array  # a column a kind: 1 for a piece that shows as well as the taught ones did
    amounts: Array  # a column a kind: how much of the space's middle shows its colour
    misshapen: Array  # a column a kind: whether it lacks the piece's hole, bulk or true colour
    unexplained: Array  # share of the space that is neither print, nor shadow, nor a piece
    covered: Array  # share that is under something large, lost in glare or out of view
    erased: Array  # whether its lines and numerals are gone, as under skin of the board's own colour
    obstructed: Array  # mask of the flat picture


def weigh_evidence(layout: Layout, kinds: Sequence[PieceKind], change: Change) -> Evidence:
    """Scores every kind of piece on every space that has changed."""
    obstructed = obstructions(layout, change, lambda image: _foreign(kinds, image))
    count = len(layout.names)
    scores, amounts, misshapen = np.zeros((3, count, len(kinds)))
    unexplained, erased = np.zeros(count), np.zeros(count, bool)
    hiding = np.maximum(obstructed, change.blind)
    covered = layout.shares(hiding) if hiding.max() else np.zeros(count)
    if obstructed.max():
        # The edge of a green sleeve is no green meeple.
        change = replace(change, changed=change.changed * (1 - obstructed))
    touched = np.flatnonzero(layout.patches(change.changed).mean(axis=1) > UNTOUCHED)
    if len(touched):
        patches = Patches.cut(layout, change, touched)
        owned = np.zeros_like(patches.changed)
        for column, kind in enumerate(kinds):
            rows = np.flatnonzero(kind.spaces[touched])
            if len(rows):
                at = touched[rows]
                match = _match(layout, kind, at, patches.only(rows))
                scores[at, column], amounts[at, column] = match.scores, match.amounts
                misshapen[at, column] = match.misshapen
                owned[rows] += match.claimed
        # Glare can pale a dark piece into what looks like a shadow.
        odd = np.where(patches.haze > 2 * HAZY, patches.changed, patches.solid)
        unexplained[touched] = (odd * np.maximum(1 - owned, 0) * layout.inside[touched]).sum(axis=1)
        erased[_erased(layout, patches, touched, scores)] = True
        misshapen[_burnt_alike(layout, kinds, change, scores)] = 1
        covered[_under_fingers(layout, kinds, change, scores)] = 1
    return Evidence(scores, amounts, misshapen > 0, unexplained, covered, erased, obstructed)


def _erased(layout: Layout, patches: Patches, spaces: Array, scores: Array) -> Array:
    """The spaces whose print has vanished, as under an arm of the board's own colour.

    It takes several side by side, since a piece's edge may spoil the print of one.
    """
    inside = layout.inside[spaces]
    seen, expected = (grey(image) for image in (patches.seen, patches.expected))
    expected = expected - (expected * inside).sum(axis=1, keepdims=True)
    power = (expected * expected * inside).sum(axis=1)
    is_lost = (power > PRINTED**2) & ((seen * expected * inside).sum(axis=1) < ERASED * power)
    lost = spaces[is_lost & (scores[spaces].max(axis=1, initial=0) < HINT)]
    gaps = np.linalg.norm(layout.centers[lost, None] - layout.centers[lost], axis=2)
    return np.asarray(lost[(gaps < NEIGHBOURING * layout.space_width).sum(axis=1) > 2])


def _burnt_alike(layout: Layout, kinds: Sequence[PieceKind], change: Change, scores: Array) -> list[int]:
    """The spaces whose piece is so overexposed that it could be another, as orange turns yellow."""
    likely = np.flatnonzero(scores.max(axis=1, initial=0) > HINT)
    if change.burnt is None or len(kinds) < 2 or not len(likely):
        return []
    seen, burnt = layout.patches(change.seen, likely), layout.patches(change.burnt, likely)
    looks, might_be = colour_index(seen), colour_index(seen * (1 + BRIGHTER * burnt))
    weights = layout.patches(change.changed, likely) * layout.inside[likely]
    alike = []
    for row in np.flatnonzero(burnt.any(axis=(1, 2))):
        at = int(likely[row])
        best = kinds[scores[at].argmax()]
        own = weights[row] * best.owns[looks[row]]
        others = (kind for kind in kinds if kind.spaces[at] and kind.name != best.name)
        if any(own @ kind.owns[might_be[row]] > own.sum() / 2 for kind in others):
            alike.append(at)
    return alike


def _under_fingers(layout: Layout, kinds: Sequence[PieceKind], change: Change, scores: Array) -> list[int]:
    """The track spaces where the piece's colour runs on far past the space, as a finger's or cuff's does."""
    likely = np.flatnonzero(scores.max(axis=1, initial=0) > HINT).tolist()
    spaces = [at for at in likely if layout.families[at]]
    if not spaces:
        return []
    places = (layout.centers[spaces, None] + layout.space_width * _RAYS).astype(np.float32)
    colours = colour_index(sampled(change.seen, places))
    owned = [kinds[scores[at].argmax()].owns[row] for at, row in zip(spaces, colours, strict=True)]
    runs = (np.array(owned) > 0.5) & (sampled(change.changed, places) > 0.5)
    longest = runs.reshape(len(spaces), -1, len(LIMB)).mean(axis=2).max(axis=1)
    return list(compress(spaces, longest > UNBROKEN))


def _foreign(kinds: Sequence[PieceKind], image: Array) -> Array:
    """A mask of the pixels whose colour no taught piece has."""
    index = colour_index(image)
    owned = sum((kind.owns for kind in kinds), np.zeros(1, np.float32))
    return np.asarray(np.take(owned, index, mode="clip") < 0.5)


@dataclass(frozen=True, eq=False)
class _Match:
    """One kind of piece's column in each array of `Evidence`."""

    scores: Array
    amounts: Array
    misshapen: Array
    claimed: Array  # the samples that its likely pieces explain


def _match(layout: Layout, kind: PieceKind, spaces: Array, patches: Patches) -> _Match:
    """Scores one kind of piece on these spaces, each at its best offset from the centre."""
    owned = patches.owned_by(kind.owns)
    shown, visible, tinged = patches.evidence_of(kind.colour, owned)
    whole = np.maximum(visible @ kind.body, LEAST_VISIBLE) * kind.fullness
    by_shape = np.zeros_like(whole)
    if kind.hole is not None:
        # Sheen can give a ring any shade, but no shadow is a closed ring with clear print inside.
        closed = tinged @ kind.body - patches.changed @ kind.hole
        by_shape = SHAPE_ALONE * ramp(closed / kind.fullness, *CLOSED)

    middle = kind.body[:, _CENTRAL.argmax()]
    central = _CENTRAL - OFF_CENTRE_CAMOUFLAGED * np.outer(1 - visible @ middle, _DISTANCES**2)
    cover = np.clip(shown @ kind.body / whole, by_shape, 1.1) * central
    # Pieces that stand squarely on their spaces take their pixels first, and then those that stand aside.
    claimed = np.zeros_like(shown)
    waiting = np.ones(len(spaces), bool)
    for reach in (SQUARELY, 1):
        best = cover.argmax(axis=1)
        plain = waiting & (cover.max(axis=1) > SURE_SCORE) & (_DISTANCES[best] < reach)
        if plain.any():
            is_body = kind.body.T[best[plain]].ravel() > 1e-4
            bodies = layout.samples[spaces[plain]].reshape(-1, 2).compress(is_body, axis=0)
            claimed = np.maximum(claimed, _claimed(layout, bodies, spaces))
            waiting &= ~plain
            shown[waiting] *= 1 - claimed[waiting]
            cover = np.clip(shown @ kind.body / whole, by_shape, 1.1) * central
    best = cover.argmax(axis=1)
    filled = 0 if kind.hole is None else (patches.changed * owned * kind.hole.T[best]).sum(axis=1)
    slight = (patches.changed * layout.inside[spaces]).sum(axis=1) < SLIGHT * kind.bulk
    scores, on_track = cover.max(axis=1), np.array([layout.families[at] == "price" for at in spaces])
    claimed = np.maximum(claimed, (kind.body.T[best] > 1e-4) & (scores > HINT)[:, None])
    # On print of its own colour, even a hint of the piece is cause for doubt.
    scores = np.where(
        visible @ middle < CAMOUFLAGED, np.maximum(scores, np.minimum(2 * scores, HINT)), scores
    )
    # Dark print that has lost a glare is dark all round, where a marker ends.
    around = (RADII[best] > kind.radii[1] + BEYOND) & on_track[:, None]
    spills = (shown * around).sum(axis=1) > SPILT * ((visible * around).sum(axis=1) + 20)
    return _Match(scores, shown @ middle, (filled > FILLED_HOLE) | slight | spills, claimed)


def _claimed(layout: Layout, places: Array, spaces: Array) -> Array:
    """Marks the samples of these spaces' patches that lie on or beside these points."""
    mask = np.zeros(layout.on_board.shape, np.uint8)
    width, height = layout.home.size
    columns, rows = np.round(places).astype(int).T
    mask[rows.clip(0, height - 1), columns.clip(0, width - 1)] = 255
    return layout.patches(cv2.dilate(mask, np.ones((3, 3), np.uint8)), spaces) * np.float32(1 / 255)
