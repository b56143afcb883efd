"""Turns a lesson into a profile, or says which photo to take again."""

from collections.abc import Callable
from dataclasses import dataclass

from table_assistant.core.cards import Card
from table_assistant.core.errors import InputError, LessonError
from table_assistant.core.language import N_
from table_assistant.core.reading import Taught
from table_assistant.core.teaching import Doubt
from table_assistant.vision import checks
from table_assistant.vision.board.change import Change
from table_assistant.vision.board.layout import lay_out
from table_assistant.vision.board.model import Board
from table_assistant.vision.board.pieces import PieceKind, learn_kinds
from table_assistant.vision.board.sides import is_other_side
from table_assistant.vision.cards.deck import Deck, teach_cards
from table_assistant.vision.doubts.pieces import left_standing
from table_assistant.vision.lesson import BoardLesson, LearnedCard, Lesson, PiecesLesson

Progress = Callable[[int, int, str], None]


@dataclass(frozen=True, eq=False)
class Profile:
    taught: Taught
    board: Board | None
    kinds: tuple[PieceKind, ...]
    deck: Deck | None
    doubts: tuple[Doubt, ...] = ()  # about the photos of the pieces
    learned: tuple[LearnedCard, ...] = ()  # no part of `deck`, nor of `taught`


def teach(lesson: Lesson, progress: Progress | None = None) -> Profile:
    """`progress` hears the steps done, the steps in all, and what is being learnt."""
    report = progress or (lambda done, total, what: None)
    board_steps = bool(lesson.board) + len(lesson.pieces)
    total = board_steps + len(lesson.cards)
    if not total:
        raise InputError("the lesson is empty: give it a board, or cards, or both")
    board, deck = None, None
    kinds: tuple[PieceKind, ...] = ()
    doubts: list[Doubt] = []
    if lesson.board:
        report(0, total, lesson.board.photo.name)
        board = _teach_board(lesson.board)
        photos = []
        for done, pieces in enumerate(lesson.pieces, start=1):
            report(done, total, pieces.photo.name)
            change = _see_pieces(board, pieces, lesson.board.photo.name)
            seen, unseen = checks.seen_pieces(board.layout, pieces, change, lesson.board.photo.name)
            photos.append((change, seen))
            doubts += unseen
        kinds = learn_kinds(board.layout, photos)
        for (change, _seen), pieces in zip(photos, lesson.pieces, strict=True):
            doubts += left_standing(board.layout, kinds, change, pieces.on, lesson.board.photo.name)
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
    return Profile(taught, board, kinds, deck, tuple(dict.fromkeys(doubts)), lesson.learned)


def _teach_board(lesson: BoardLesson) -> Board:
    checks.check_outlines(lesson)
    layout = lay_out(lesson)
    checks.check_picture(lesson.photo.name, layout.picture)
    board = Board(layout, lesson.photo.image)
    if not board.finder.has_landmarks:
        raise checks.no_print(lesson.photo.name)
    return board


def _see_pieces(board: Board, lesson: PiecesLesson, empty_photo: str) -> Change:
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
    fit = board.finder.find(lesson.photo.image)
    if fit is None:
        raise elsewhere
    checks.check_picture(name, fit.flat)
    change = board.change(fit, board.layout.mask_of(lesson.on))
    if is_other_side(board.layout, change, lesson.on):
        raise elsewhere
    return change
