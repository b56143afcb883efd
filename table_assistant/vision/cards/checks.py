"""Refuses a lesson's cards that would be misread later, and says what to do about each."""

from collections.abc import Sequence

import cv2
import numpy as np

from table_assistant.core.errors import LessonError
from table_assistant.core.language import N_
from table_assistant.vision.arrays import Array, halved
from table_assistant.vision.cards.align import align
from table_assistant.vision.cards.compare import compare
from table_assistant.vision.cards.details import look_closely
from table_assistant.vision.cards.faces import Face, Gallery, Suspect, lightness, relief
from table_assistant.vision.cards.poses import HALF_TURN, WHOLE_CARD, Pyramid, Quad, sides_of
from table_assistant.vision.lesson import CardLesson

NARROWEST = 32  # pixels
LONGEST_SHAPE = 4.0
DARKEST = 40  # level that the brightest print reaches
NO_PRINT, FAINTEST_PRINT = 0.05, 0.3  # relief
LEAST_SHARPNESS = 1.6  # how much steeper the steepest edges are before smoothing than after
# Two photos of one card differ by less than these.
SAME_BLEMISH, SAME_TONE, SAME_HUE, SAME_STROKE = 0.05, 0.012, 0.025, 1.2
TWIN_LIKENESS, TWIN_MATCH = 0.8, 0.93  # cards less alike than this need no close look
MOST_TWINS = 3


def check_corners(card: CardLesson, quad: Quad) -> None:
    short, long = sorted(sides_of(quad))
    if short < NARROWEST:
        small = N_(
            "{photo}: card {card} is under {pixels} pixels across. "
            "Mark its four corners, or bring the camera nearer."
        )
        raise _refusal(small, card, pixels=NARROWEST)
    if long > LONGEST_SHAPE * short or not cv2.isContourConvex(quad.astype(np.float32)):
        misshapen = N_(
            "{photo}: the outline of {card} is not the shape of a card. "
            "Mark its four corners, clockwise from its top left."
        )
        raise _refusal(misshapen, card)


def check_print(card: CardLesson, face: Face) -> None:
    if _peak(face.picture.max(axis=2)) < DARKEST:
        raise _refusal(N_("{photo}: card {card} is too dark. Add light and take the photo again."), card)
    boldness, grey = _peak(np.abs(relief(face.picture))), lightness(face.picture)
    if boldness > NO_PRINT and _steepness(grey, 0.5) < LEAST_SHARPNESS * _steepness(grey, 2):
        blurred = N_(
            "{photo}: card {card} is blurred. Focus the camera, keep it still and take the photo again."
        )
        raise _refusal(blurred, card)
    if boldness < FAINTEST_PRINT:
        blank = N_(
            "{photo}: card {card} looks blank. Lay it printed side up, in focus and out of any glare, "
            "take the photo again and mark its corners."
        )
        raise _refusal(blank, card)


def check_distinct(cards: Sequence[CardLesson], faces: Sequence[Face], gallery: Gallery) -> None:
    earlier: dict[Face, CardLesson] = {}
    for card, face in zip(cards, faces, strict=True):
        suspects = gallery.suspects(halved(face.picture), WHOLE_CARD)
        for other in [suspect for suspect in suspects if suspect.face.name != face.name][:MOST_TWINS]:
            if other.face in earlier and other.likeness > TWIN_LIKENESS and _is_twin(face, other):
                twin = earlier[other.face]
                alike = N_(
                    "{photo}: card {card} cannot be told apart from {twin} in {twin_photo}. If one card was "
                    "shown twice, teach the right one in its place; if not, take both again, nearer and in "
                    "better light."
                )
                raise _refusal(alike, card, twin=twin.name, twin_photo=twin.photo.name)
        earlier[face] = card


def _refusal(template: str, card: CardLesson, **fields: object) -> LessonError:
    return LessonError(template, photo=card.photo.name, card=card.name, **fields)


def _is_twin(face: Face, other: Suspect) -> bool:
    pyramid = Pyramid(face.picture)
    pose, match = align(pyramid, other.face, HALF_TURN if other.turned else np.eye(3), WHOLE_CARD, 0.5)
    if match < TWIN_MATCH:
        return False
    pose, _ = align(pyramid, other.face, pose, WHOLE_CARD, 1.0)
    gap = compare(other.face, pyramid.cut(pose), WHOLE_CARD)
    alike = gap.blemish < SAME_BLEMISH and gap.tone < SAME_TONE and gap.hue < SAME_HUE
    return alike and look_closely(gap).stroke < SAME_STROKE


def _peak(values: Array) -> float:
    """What the highest hundredth reaches, away from the card's edge."""
    inner = np.sort(values[6:-6, 6:-6], axis=None)
    return float(inner[-len(inner) // 100])


def _steepness(grey: Array, smoothing: float) -> float:
    smooth = cv2.GaussianBlur(grey, (0, 0), smoothing)
    return _peak(cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)))
