"""The cards of one photo, matched in order with the names of a batch."""

from collections.abc import Sequence

import cv2
import numpy as np

from table_assistant.reading import Point
from table_assistant.vision.arrays import disc, moved, shrunk, size_of
from table_assistant.vision.cards.outlines import card_outlines
from table_assistant.vision.finding import Finder
from table_assistant.vision.lesson import Image, Photo, Polygon
from table_assistant.wizard.batches import other_value
from table_assistant.wizard.geometry import middle, polygon, rectangle, sides, upright, within

GUESSED_CARD = (0.09, 0.125)  # of the photo's shorter side, where no card was found to go by
PAINT_SIDE = 192  # pixels along the picture in which the board is painted out


def loose_cards(photo: Image, board_finder: Finder | None) -> list[Polygon]:
    """In reading order. A board in view is painted out first: its printed boxes would pass for cards."""
    if fit := board_finder.find(photo) if board_finder else None:
        small, to_small = shrunk(photo, PAINT_SIDE)
        outline = moved(fit.pose.outline, to_small).round().astype(np.int32)
        mask = cv2.dilate(cv2.fillPoly(np.zeros(small.shape[:2], np.uint8), [outline], (255,)), disc(3))
        table = cv2.resize(cv2.inpaint(small, mask, 2, cv2.INPAINT_TELEA), size_of(photo))
        photo = np.where(cv2.resize(mask, size_of(photo))[..., None] > 127, table, photo)
    return [upright(card) for card in card_outlines(photo)]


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
