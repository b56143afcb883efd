"""The taught cards, made ready to be found."""

from collections.abc import Callable, Sequence

import numpy as np

from table_assistant.vision.cards.faces import Face, Gallery
from table_assistant.vision.cards.fans import Ends
from table_assistant.vision.cards.poses import Pyramid, pose_of, sides_of, size_of
from table_assistant.vision.cards.votes import SpotIndex
from table_assistant.vision.lesson import CardLesson

Progress = Callable[[int, int, str], None]


class Deck:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self.names = frozenset(face.name for face in faces)
        if faces:
            self.gallery = Gallery(faces)
            self.ends = Ends(faces)
            self.spots = (SpotIndex(faces, 1), SpotIndex(faces, 2))


def teach_cards(cards: Sequence[CardLesson], progress: Progress | None = None) -> Deck:
    faces = []
    for done, card in enumerate(cards):
        if progress:
            progress(done, len(cards), card.name)
        faces.append(_face(card))
    return Deck(faces)


def _face(card: CardLesson) -> Face:
    height, width = card.photo.image.shape[:2]
    whole = np.array([[0, 0], [width, 0], [width, height], [0, height]]) - 0.5
    quad = whole if card.corners is None else np.array(card.corners, np.float64)
    across, down = sides_of(quad)
    sideways = across > down
    picture = Pyramid(card.photo.image).picture(pose_of(np.roll(quad, -sideways, axis=0)))
    size = None if card.corners is None else size_of(quad)
    return Face(card.name, picture, max(across, down) / min(across, down), size, max(width, height), sideways)
