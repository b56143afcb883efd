"""Adds a correction made in play to the lesson, as another example.

A frame may show players' hands, so only the card or the board is cut out and kept.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from table_assistant.core.errors import InputError
from table_assistant.core.reading import Point
from table_assistant.vision.lesson import BoardLesson, CardLesson, Image, Lesson, Photo, PiecesLesson
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader

# Past these, a new example takes the place of the oldest but the first few, which came from the lesson.
MAX_CARD_EXAMPLES = 6
MAX_PIECES_PHOTOS = 8
MIN_CARD_PIXELS = 16
BLANK = 128
BLANK_MARGIN = 32  # pixels round the board, so that it is found as on any table


def with_card(lesson: Lesson, frame: Image, name: str, corners: Sequence[Point]) -> Lesson:
    card = CardLesson(name, Photo(f"the kept example of {name}", _cut_out_card(frame, corners)))
    examples = [example for example in lesson.cards if example.name == name]
    dropped = examples[MAX_CARD_EXAMPLES // 2] if len(examples) >= MAX_CARD_EXAMPLES else None
    return replace(lesson, cards=(*(kept for kept in lesson.cards if kept is not dropped), card))


def _cut_out_card(frame: Image, corners: Sequence[Point]) -> Image:
    points = np.array(corners, np.float32)
    if points.shape != (4, 2) or not ((points >= 0) & (points <= frame.shape[1::-1])).all():
        raise InputError("the card is not wholly in the picture: lay it nearer the middle")
    top, right, bottom, left = np.linalg.norm(np.roll(points, -1, axis=0) - points, axis=1)
    width, height = round(max(top, bottom)), round(max(left, right))
    if min(width, height) < MIN_CARD_PIXELS or not cv2.isContourConvex(points):
        raise InputError("the card's outline was not found: lay it apart from the others")
    upright = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    flatten = cv2.getPerspectiveTransform(points, upright)
    return np.asarray(cv2.warpPerspective(frame, flatten, (width, height), flags=cv2.INTER_CUBIC), np.uint8)


def with_pieces(lesson: Lesson, frame: Image, on: Mapping[str, str]) -> Lesson:
    if lesson.board is None:
        raise InputError("the profile has no board: teach one with `table-assistant calibrate`")
    reader = Reader(teach(replace(lesson, cards=())))
    reading = reader.read(frame, cards=False)
    if not reading.board or reader.board_view(frame) is None:
        raise InputError("the board is covered or out of view: clear it of hands and cards")
    photo = Photo("the kept example of the pieces", _cut_out_board(frame, lesson.board, reading.centers))
    pieces = list(lesson.pieces)
    if len(pieces) >= MAX_PIECES_PHOTOS:
        del pieces[MAX_PIECES_PHOTOS // 2]
    return replace(lesson, pieces=(*pieces, PiecesLesson(photo, dict(on))))


def _cut_out_board(frame: Image, board: BoardLesson, centers: Mapping[str, Point]) -> Image:
    taught = np.array([np.mean(board.spaces[name], axis=0) for name in centers])
    moved = cv2.findHomography(taught, np.array(list(centers.values())))[0] if len(centers) >= 4 else None
    if moved is None:
        raise InputError("the board has too few spaces to tell where its edges lie")
    outline = cv2.perspectiveTransform(np.array([board.corners], np.float64), moved).round().astype(np.int32)
    mask = np.zeros(frame.shape[:2], np.uint8)
    cv2.fillPoly(mask, [outline[0]], (1,))
    left, top, width, height = cv2.boundingRect(mask)
    alone = np.where(mask[..., None], frame, np.uint8(BLANK))[top : top + height, left : left + width]
    return np.pad(alone, ((BLANK_MARGIN,) * 2, (BLANK_MARGIN,) * 2, (0, 0)), constant_values=BLANK)
