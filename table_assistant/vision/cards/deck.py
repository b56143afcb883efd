"""Prepares the taught cards for searching, and refuses those that would be misread later."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from table_assistant.core.errors import LessonError
from table_assistant.core.language import N_
from table_assistant.vision.arrays import Array, halved
from table_assistant.vision.cards.align import align
from table_assistant.vision.cards.compare import compare, compare_details
from table_assistant.vision.cards.faces import Face, Gallery, RankedFace, lightness, local_contrast
from table_assistant.vision.cards.fans import FanMatcher
from table_assistant.vision.cards.keypoints import KeypointIndex
from table_assistant.vision.cards.poses import (
    HALF_TURN,
    NEARLY_SQUARE,
    WHOLE_CARD,
    Pyramid,
    Quad,
    pose_of,
    quad_size,
    sides_of,
)
from table_assistant.vision.lesson import CardLesson

NARROWEST = 32  # pixels
LONGEST_SHAPE = 4.0
DARKEST = 40  # level that the brightest print reaches
NO_PRINT, FAINTEST_PRINT = 0.05, 0.3  # local contrast
LEAST_SHARPNESS = 1.6  # how much steeper the steepest edges are before smoothing than after
# Two photos of one card differ by less than these.
SAME_BLEMISH, SAME_TONE, SAME_HUE, SAME_STROKE = 0.05, 0.012, 0.025, 1.2
TWIN_LIKENESS, TWIN_MATCH = 0.8, 0.93  # cards less alike than this need no close look
MOST_TWINS = 3


class Deck:
    """The taught faces, with an index for each way of finding them."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self.names = frozenset(face.name for face in faces)
        if faces:
            self.gallery = Gallery(faces)
            self.fans = FanMatcher(faces)
            # Fine keypoints find the end of a card in a fan; broad ones find a plain card of repeated pips.
            self.keypoints = (KeypointIndex(faces, 1), KeypointIndex(faces, 2))


def teach_cards(cards: Sequence[CardLesson], progress: Callable[[int, int, str], None] | None = None) -> Deck:
    """Builds the deck.

    Raises InputError for a card that cannot be read, or cannot be told from one of another name.
    """
    faces = []
    for done, card in enumerate(cards):
        if progress:
            progress(done, len(cards), card.name)
        faces.append(_face(card))
    deck = Deck(faces)
    if faces:
        _check_distinct(cards, faces, deck.gallery)
    return deck


def _face(card: CardLesson) -> Face:
    """Flattens a lesson's card to the standard size, long side upright."""
    height, width = card.photo.image.shape[:2]
    whole = np.array([[0, 0], [width, 0], [width, height], [0, height]]) - 0.5
    quad = whole if card.corners is None else np.array(card.corners, np.float64)
    _check_corners(card, quad)
    across, down = sides_of(quad)
    # Square cards keep their own top, or twins could be stored a quarter turn apart and never compared.
    sideways = across > NEARLY_SQUARE * down
    shape = across / down if sideways else down / across
    # Only the card's own part of the photo is halved, since one photo may hold dozens.
    left, top = np.clip(quad.min(axis=0) - 8, 0, (width - 1, height - 1)).astype(int)
    right, bottom = np.maximum(quad.max(axis=0) + 8, (left + 1, top + 1)).astype(int)
    nearby = Pyramid(card.photo.image[top:bottom, left:right])
    picture = nearby.picture(pose_of(np.roll(quad, -sideways, axis=0) - (left, top)))
    size = None if card.corners is None else quad_size(quad)
    face = Face(card.name, picture, shape, size, max(width, height), sideways)
    _check_print(card, face)
    return face


def _check_corners(card: CardLesson, quad: Quad) -> None:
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


def _check_print(card: CardLesson, face: Face) -> None:
    """Refuses a card that is too dark, blurred or blank."""
    if _peak(face.picture.max(axis=2)) < DARKEST:
        raise _refusal(N_("{photo}: card {card} is too dark. Add light and take the photo again."), card)
    boldness, grey = _peak(np.abs(local_contrast(face.picture))), lightness(face.picture)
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


def _check_distinct(cards: Sequence[CardLesson], faces: Sequence[Face], gallery: Gallery) -> None:
    """Refuses a card that cannot be told from an earlier one of another name."""
    earlier: dict[Face, CardLesson] = {}
    for card, face in zip(cards, faces, strict=True):
        ranked = gallery.rank(halved(face.picture), WHOLE_CARD)
        for other in [candidate for candidate in ranked if candidate.face.name != face.name][:MOST_TWINS]:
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


def _is_twin(face: Face, other: RankedFace) -> bool:
    pyramid = Pyramid(face.picture)
    pose, match = align(pyramid, other.face, HALF_TURN if other.turned else np.eye(3), WHOLE_CARD, 0.5)
    if match < TWIN_MATCH:
        return False
    pose, _ = align(pyramid, other.face, pose, WHOLE_CARD, 1.0)
    gap = compare(other.face, pyramid.cut(pose), WHOLE_CARD)
    alike = gap.blemish < SAME_BLEMISH and gap.tone < SAME_TONE and gap.hue < SAME_HUE
    return alike and compare_details(gap).stroke < SAME_STROKE


def _peak(values: Array) -> float:
    """The level that the highest hundredth of the values reaches, away from the card's edge."""
    inner = np.sort(values[6:-6, 6:-6], axis=None)
    return float(inner[-len(inner) // 100])


def _steepness(grey: Array, smoothing: float) -> float:
    smooth = cv2.GaussianBlur(grey, (0, 0), smoothing)
    return _peak(cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)))
