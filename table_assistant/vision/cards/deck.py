"""The taught cards, made ready to be found."""

from collections.abc import Callable, Sequence

import numpy as np

from table_assistant.vision.cards.checks import check_corners, check_distinct, check_print
from table_assistant.vision.cards.faces import Face, Gallery
from table_assistant.vision.cards.fans import Ends
from table_assistant.vision.cards.poses import NEARLY_SQUARE, Pyramid, pose_of, sides_of, size_of
from table_assistant.vision.cards.votes import SpotIndex
from table_assistant.vision.lesson import CardLesson


class Deck:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self.names = frozenset(face.name for face in faces)
        if faces:
            self.gallery = Gallery(faces)
            self.ends = Ends(faces)
            # Fine spots find the end of a card in a fan; broad ones find a plain card of repeated pips.
            self.spots = (SpotIndex(faces, 1), SpotIndex(faces, 2))


def teach_cards(cards: Sequence[CardLesson], progress: Callable[[int, int, str], None] | None = None) -> Deck:
    """Raises InputError for a card that cannot be read, or cannot be told from one of another name."""
    faces = []
    for done, card in enumerate(cards):
        if progress:
            progress(done, len(cards), card.name)
        faces.append(_face(card))
    deck = Deck(faces)
    if faces:
        check_distinct(cards, faces, deck.gallery)
    return deck


def _face(card: CardLesson) -> Face:
    height, width = card.photo.image.shape[:2]
    whole = np.array([[0, 0], [width, 0], [width, height], [0, height]]) - 0.5
    quad = whole if card.corners is None else np.array(card.corners, np.float64)
    check_corners(card, quad)
    across, down = sides_of(quad)
    # Square cards keep their own top, or twins could be stored a quarter turn apart and never compared.
    sideways = across > NEARLY_SQUARE * down
    shape = across / down if sideways else down / across
    # Only the card's own part of the photo is halved, since one photo may hold dozens.
    left, top = np.clip(quad.min(axis=0) - 8, 0, (width - 1, height - 1)).astype(int)
    right, bottom = np.maximum(quad.max(axis=0) + 8, (left + 1, top + 1)).astype(int)
    nearby = Pyramid(card.photo.image[top:bottom, left:right])
    picture = nearby.picture(pose_of(np.roll(quad, -sideways, axis=0) - (left, top)))
    size = None if card.corners is None else size_of(quad)
    face = Face(card.name, picture, shape, size, max(width, height), sideways)
    check_print(card, face)
    return face
