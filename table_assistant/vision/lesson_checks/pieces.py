"""Checks that a photo of the pieces shows them where the lesson says, and that the empty board was empty."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from table_assistant.core.errors import LessonError
from table_assistant.core.language import N_, _
from table_assistant.core.reading import Reading
from table_assistant.core.teaching import LessonWarning
from table_assistant.vision.board.change import Change
from table_assistant.vision.board.layout import Layout, family
from table_assistant.vision.board.pieces import PieceKind, blending, colour_index
from table_assistant.vision.lesson import PiecesLesson
from table_assistant.vision.lesson_checks.words import listed, space_words

SHOWS = 0.08  # share of its space that a piece must change
MOST_UNSEEN = 0.1  # share of the listed pieces that may be missing or hidden
A_PIECE = 0.15  # share of its space that a piece plainly changes
ITS_COLOUR = 0.6  # share of that change


def _unseen_warning(layout: Layout, change: Change, space: str, names: Mapping[str, str]) -> LessonWarning:
    """The warning for a listed piece that does not show. `names` has the `photo` and the `empty` one."""
    track = space.rpartition("/")[0] + "/"
    changed = zip(layout.shares(change.solid), layout.names, strict=True)
    most, other = max((share * (name.startswith(track) and name != space), name) for share, name in changed)
    if family(space) and most > A_PIECE:
        text = _(
            "In {photo} the piece that belongs on {space} stands on {other}. Move it and take the photo"
            " again; or, if it stands right, mark that track again."
        )
        return LessonWarning(
            text.format(space=space_words(space), other=space_words(other), **names), (space, other)
        )
    text = _(
        "In {photo} nothing shows on {space}. Put the piece there and take the photo again; or, if it was"
        " there in {empty} too, teach the empty board again."
    )
    return LessonWarning(text.format(space=space_words(space), **names), (space,))


def misread(reading: Reading, on: Mapping[str, str]) -> list[LessonWarning]:
    """Warns of the spaces where a photo of the pieces, once taught, does not read as the lesson lists it."""
    spaces = sorted({space for space, _piece in reading.pieces.items() ^ on.items()} | reading.unsure)
    text = _(
        "The camera sees something else on {spaces}. Check the pieces there and the light, and take it again."
    )
    return (
        [LessonWarning(text.format(spaces=listed(list(map(space_words, spaces)))), tuple(spaces))]
        if spaces
        else []
    )


def left_standing(
    layout: Layout, kinds: Sequence[PieceKind], change: Change, on: Mapping[str, str], empty: str
) -> Iterator[LessonWarning]:
    """Warns of each piece that stood on the board in the photo that should be empty.

    In a later photo, its space has lost that piece's colour.
    """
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
            yield LessonWarning(text.format(empty=empty, space=space_words(space)), (space,))


def _is_covered(layout: Layout, change: Change, at: int) -> bool:
    """Whether much has changed round a space too, as under a hand."""
    patch = layout.patches(change.changed, np.array([at]))[0]
    return bool(patch[layout.inside[at] == 0].mean() > 2 * A_PIECE)


class UnseenPieces(LessonError):
    """Too many of the pieces that a lesson lists do not show in its photo."""


def seen_pieces(
    layout: Layout, lesson: PiecesLesson, change: Change, empty_photo: str
) -> tuple[dict[str, str], list[LessonWarning]]:
    """Returns the listed pieces that show, and warnings about the rest. Raises if too many do not show."""
    changed = dict(zip(layout.names, layout.shares(change.changed), strict=True))
    seen = {space: piece for space, piece in lesson.on.items() if changed[space] >= SHOWS}
    unseen = [space for space in lesson.on if space not in seen]
    missing = [space for space in unseen if not _blends_in(layout, change, seen, space, lesson.on[space])]
    names = {"photo": lesson.photo.name, "empty": empty_photo}
    all_kinds = {(piece, family(space)) for space, piece in lesson.on.items()}
    kinds = {(piece, family(space)) for space, piece in seen.items()}
    if kinds != all_kinds or len(missing) > MOST_UNSEEN * len(lesson.on):
        first, *rest = missing or unseen
        text = N_("{warning} The same goes for {spaces}.") if rest else "{warning}"
        raise UnseenPieces(
            text, warning=_unseen_warning(layout, change, first, names).text, spaces=_listed(rest)
        )
    blind = dict(zip(layout.names, layout.shares(change.blind), strict=True))
    lost = [space for space in lesson.on if blind[space] > 0.5]
    if len(lost) > MOST_UNSEEN * len(lesson.on):
        raise LessonError(
            N_(
                "{photo}: glare or the photo's edge hides {spaces}. Move the lamp or the board and take"
                " it again."
            ),
            photo=lesson.photo.name,
            spaces=_listed(lost),
        )
    warnings = [_unseen_warning(layout, change, space, names) for space in missing if family(space)]
    return {space: piece for space, piece in seen.items() if space not in lost}, warnings


def _blends_in(layout: Layout, change: Change, seen: dict[str, str], space: str, piece: str) -> bool:
    """Whether a space's print has the piece's own colour, so that it may well not show."""
    pixels = change.seen[(layout.mask_of(at for at in seen if seen[at] == piece) * change.changed) > 0.9]
    return len(pixels) > 0 and bool(blending(layout, np.median(pixels, axis=0))[layout.names.index(space)])


def _listed(spaces: list[str]) -> str:
    return listed([space_words(space) for space in spaces])
