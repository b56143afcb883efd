"""The cards of one photo, matched in order with the names of a batch."""

from collections.abc import Sequence

import numpy as np

from table_assistant.core.reading import Point
from table_assistant.vision.lesson import Photo, Polygon
from table_assistant.wizard.batches import other_value
from table_assistant.wizard.geometry import middle, polygon, rectangle, sides, within

GUESSED_CARD = (0.09, 0.125)  # of the photo's shorter side, where no card was found to go by


class LaidCards:
    """The card at each place bears the name at that place. Either list may be the longer."""

    def __init__(self, photo: Photo, cards: Sequence[Polygon], names: Sequence[str]) -> None:
        self.photo, self.cards, self.names = photo, list(cards), list(names)

    @property
    def named(self) -> list[tuple[str, Polygon]]:
        return list(zip(self.names, self.cards, strict=False))

    @property
    def spare(self) -> list[Polygon]:
        return self.cards[len(self.names) :]

    @property
    def missing(self) -> bool:
        return len(self.cards) < len(self.names)

    def swap(self, one: int, other: int) -> None:
        if max(one, other) < len(self.cards):
            self.cards[one], self.cards[other] = self.cards[other], self.cards[one]
        elif max(one, other) < len(self.names):
            self.names[one], self.names[other] = self.names[other], self.names[one]

    def reshape(self, place: int, corners: Polygon) -> None:
        self.cards[place] = corners

    def drop_card(self, place: int) -> None:
        del self.cards[place]

    def drop_name(self, place: int) -> None:
        del self.names[place]

    def revalue(self, place: int) -> None:
        self.names[place] = other_value(self.names[place], set(self.names))

    def name_too(self, place: int) -> int | None:
        """Gives a spare card a further value of the batch's kind, and returns its new place."""
        name = other_value(self.names[-1], set(self.names))
        if name in self.names:
            return None
        self.swap(place, len(self.names))
        self.names.append(name)
        return len(self.names) - 1

    def add_at(self, point: Point) -> int:
        """Outlines a card that was not found, and returns its place in reading order."""
        image = self.photo.image
        sizes = [sides(card) for card in self.cards] or [np.array(GUESSED_CARD) * min(image.shape[:2])]
        half = np.median(sizes, axis=0) / 2
        box = rectangle(*(point - half), *(point + half))

        def comes_before(card: Polygon) -> bool:
            x, y = middle(card)
            return bool(x < point[0] if abs(y - point[1]) < half[1] else y < point[1])

        place = sum(map(comes_before, self.cards))
        self.cards.insert(place, polygon([within(image, corner) for corner in box]))
        return place
