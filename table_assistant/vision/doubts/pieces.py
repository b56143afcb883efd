"""Checks that a photo of the pieces shows them where the lesson says, and that the empty board was empty."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from table_assistant.core.language import _
from table_assistant.core.reading import Reading
from table_assistant.core.teaching import Doubt
from table_assistant.vision.board.change import Change
from table_assistant.vision.board.layout import Layout, family
from table_assistant.vision.board.pieces import PieceKind, colour_index
from table_assistant.vision.doubts.words import listed, space_words

A_PIECE = 0.15  # share of its space that a piece plainly changes
ITS_COLOUR = 0.6  # share of that change


def unseen_doubt(layout: Layout, change: Change, space: str, names: Mapping[str, str]) -> Doubt:
    """For a listed piece that does not show. `names` are those of the `photo` and the `empty` one."""
    track = space.rpartition("/")[0] + "/"
    changed = zip(layout.shares(change.solid), layout.names, strict=True)
    most, other = max((share * (name.startswith(track) and name != space), name) for share, name in changed)
    if family(space) and most > A_PIECE:
        text = _(
            "In {photo} the piece that belongs on {space} stands on {other}. Move it and take the photo"
            " again; or, if it stands right, mark that track again."
        )
        return Doubt(text.format(space=space_words(space), other=space_words(other), **names), (space, other))
    text = _(
        "In {photo} nothing shows on {space}. Put the piece there and take the photo again; or, if it was"
        " there in {empty} too, teach the empty board again."
    )
    return Doubt(text.format(space=space_words(space), **names), (space,))


def misread(reading: Reading, on: Mapping[str, str]) -> list[Doubt]:
    """For a photo of these pieces, read with what it has itself taught."""
    spaces = sorted({space for space, _piece in reading.pieces.items() ^ on.items()} | reading.unsure)
    text = _(
        "The camera sees something else on {spaces}. Check the pieces there and the light, and take it again."
    )
    return (
        [Doubt(text.format(spaces=listed(list(map(space_words, spaces)))), tuple(spaces))] if spaces else []
    )


def left_standing(
    layout: Layout, kinds: Sequence[PieceKind], change: Change, on: Mapping[str, str], empty: str
) -> Iterator[Doubt]:
    """A piece on the empty board shows in a later photo as print that has lost that piece's colour."""
    weights = layout.patches(change.solid * (1 - change.blind)) * layout.inside
    for at in np.flatnonzero(weights.sum(axis=1) > A_PIECE).tolist():
        space, row = layout.names[at], np.array([at])
        if space in on or not family(space):
            continue
        was, now = (colour_index(layout.patches(image, row))[0] for image in (change.expected, change.seen))
        lost = [weights[at] @ (kind.owns[was] - kind.owns[now]) for kind in kinds if kind.spaces[at]]
        # A hand over print of the piece's colour changes the rest of the space too.
        if max(lost, default=0) > ITS_COLOUR * weights[at].sum() and not _is_covered(layout, change, at):
            text = _(
                "In {empty} a piece stands on {space}. Take everything off, and teach the empty board again."
            )
            yield Doubt(text.format(empty=empty, space=space_words(space)), (space,))


def _is_covered(layout: Layout, change: Change, at: int) -> bool:
    patch = layout.patches(change.changed, np.array([at]))[0]
    return bool(patch[layout.inside[at] == 0].mean() > 2 * A_PIECE)
