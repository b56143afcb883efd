"""Turns a lesson into a profile, or says which photo to take again."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from table_assistant.core.cards import Card
from table_assistant.core.errors import InputError, LessonError
from table_assistant.core.language import N_
from table_assistant.core.reading import Taught
from table_assistant.core.teaching import BoardRules, LessonWarning
from table_assistant.vision.board.change import Change
from table_assistant.vision.board.layout import lay_out
from table_assistant.vision.board.model import Board, is_other_side
from table_assistant.vision.board.pieces import PieceKind, learn_kinds
from table_assistant.vision.cards.deck import Deck, teach_cards
from table_assistant.vision.lesson import BoardLesson, LearnedCard, Lesson, PiecesLesson
from table_assistant.vision.lesson_checks.board import check_outlines, check_picture, no_print
from table_assistant.vision.lesson_checks.cards import card_warnings
from table_assistant.vision.lesson_checks.pieces import UnseenPieces, left_standing, seen_pieces
from table_assistant.vision.lesson_checks.tracks import track_warnings

Progress = Callable[[int, int, str], None]


@dataclass(frozen=True, eq=False)
class Profile:
    """What has been learned from a lesson, ready for reading frames."""

    taught: Taught
    board: Board | None
    kinds: tuple[PieceKind, ...]
    deck: Deck | None
    warnings: tuple[LessonWarning, ...] = ()  # about the photos of the pieces
    learned: tuple[LearnedCard, ...] = ()  # no part of `deck`, nor of `taught`


def teach(lesson: Lesson, progress: Progress | None = None) -> Profile:
    """Builds a profile from a lesson. Raises InputError for a lesson that cannot be used.

    `progress` is called with the steps done, the steps in all, and what is being learnt.
    """
    report = progress or (lambda done, total, what: None)
    board_steps = bool(lesson.board) + len(lesson.pieces)
    total = board_steps + len(lesson.cards)
    if not total:
        raise InputError("the lesson is empty: give it a board, or cards, or both")
    board, deck = None, None
    kinds: tuple[PieceKind, ...] = ()
    warnings: list[LessonWarning] = []
    if lesson.board:
        report(0, total, lesson.board.photo.name)
        board = _teach_board(lesson.board)
        photos = []
        for done, pieces in enumerate(lesson.pieces, start=1):
            report(done, total, pieces.photo.name)
            change = _see_pieces(board, pieces, lesson.board.photo.name)
            seen, unseen = seen_pieces(board.layout, pieces, change, lesson.board.photo.name)
            photos.append((change, seen))
            warnings += unseen
        kinds = learn_kinds(board.layout, photos)
        for (change, _seen), pieces in zip(photos, lesson.pieces, strict=True):
            warnings += left_standing(board.layout, kinds, change, pieces.on, lesson.board.photo.name)
        report(board_steps, total, lesson.board.photo.name)
    elif lesson.pieces:
        raise InputError(
            f"{lesson.pieces[0].photo.name}: pieces are taught on a board's spaces, and the lesson has no "
            "board. Add a photo of the empty board."
        )
    if lesson.cards:
        deck = teach_cards(lesson.cards, lambda done, _, what: report(board_steps + done, total, what))
    taught = Taught(
        side=lesson.board.side if lesson.board else "standard",
        spaces=frozenset(board.layout.names if board else ()),
        pieces=frozenset(kind.name for kind in kinds),
        cards=frozenset(Card(card.name) for card in lesson.cards),
    )
    return Profile(taught, board, kinds, deck, tuple(dict.fromkeys(warnings)), lesson.learned)


def _teach_board(lesson: BoardLesson) -> Board:
    check_outlines(lesson)
    layout = lay_out(lesson)
    check_picture(lesson.photo.name, layout.picture)
    board = Board(layout, lesson.photo.image)
    if not board.locator.has_landmarks:
        raise no_print(lesson.photo.name)
    return board


def _see_pieces(board: Board, lesson: PiecesLesson, empty_photo: str) -> Change:
    """Finds the board in a photo of the pieces, and returns how it differs from the empty board."""
    name = lesson.photo.name
    for space in lesson.on:
        if space not in board.layout.names:
            raise InputError(f"{name}: {space} is not one of the board's spaces. Outline it, or unlist it.")
    elsewhere = LessonError(
        N_(
            "{photo}: the board of {empty_photo} is not in this photo. Take it again with the same "
            "side of the same board in full view, sharp and well lit."
        ),
        photo=name,
        empty_photo=empty_photo,
    )
    fit = board.locator.find(lesson.photo.image)
    if fit is None:
        raise elsewhere
    check_picture(name, fit.flat)
    change = board.change(fit, board.layout.mask_of(lesson.on))
    if is_other_side(board.layout, change, lesson.on):
        raise elsewhere
    return change


def board_warnings(lesson: Lesson, rules: BoardRules) -> list[LessonWarning]:
    """Checks the lesson's price tracks against the rules."""
    if lesson.board is None:
        return []
    check_outlines(lesson.board)
    return track_warnings(lesson.board, lesson.pieces, rules)


def teach_checked(lesson: Lesson, rules: BoardRules, progress: Progress | None = None) -> Profile:
    """Teaches a new lesson, with a warning in the profile for everything that looks mistaken.

    A stored profile is opened by `teach` alone, without these checks.
    """
    tracks = board_warnings(lesson, rules)
    try:
        profile = teach(lesson, progress)
    except UnseenPieces as error:
        # Pieces are not where a wrongly marked track would have them.
        if tracks:
            raise LessonError("{warning}", warning=tracks[0].text) from error
        raise
    return replace(profile, warnings=(*tracks, *profile.warnings, *card_warnings(lesson.cards)))
