"""The cards of one photo, matched in order with the names of a batch."""

from collections.abc import Sequence
from statistics import median

from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, Size, middle, polygon, rectangle, sides, within
from table_assistant.core.reading import Point
from table_assistant.screens.teaching.batches import other_value

GUESSED_CARD = (0.09, 0.125)  # of the photo's shorter side, where no card was found to go by


class LaidCards:
    """The card at each place bears the name at that place. Either list may be the longer."""

    def __init__(self, size: Size, cards: Sequence[Polygon], names: Sequence[Card]) -> None:
        self.size, self.cards, self.names = size, list(cards), list(names)

    @property
    def named(self) -> dict[Card, Polygon]:
        return dict(zip(self.names, self.cards, strict=False))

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

    def revalue(self, place: int) -> None:
        self.names[place] = other_value(self.names[place], self.names)

    def name_too(self, place: int) -> int | None:
        """Gives a spare card a further value of the batch's kind, and returns its new place."""
        name = other_value(self.names[-1], self.names)
        if name in self.names:
            return None
        self.swap(place, len(self.names))
        self.names.append(name)
        return len(self.names) - 1

    def add_at(self, point: Point) -> int:
        """Outlines a card that was not found, and returns its place in reading order."""
        guess = GUESSED_CARD[0] * min(self.size), GUESSED_CARD[1] * min(self.size)
        width, height = map(median, zip(*([sides(card) for card in self.cards] or [guess]), strict=True))
        box = rectangle(
            point[0] - width / 2, point[1] - height / 2, point[0] + width / 2, point[1] + height / 2
        )

        def comes_before(card: Polygon) -> bool:
            x, y = middle(card)
            return bool(x < point[0] if abs(y - point[1]) < height / 2 else y < point[1])

        place = sum(map(comes_before, self.cards))
        self.cards.insert(place, polygon([within(self.size, corner) for corner in box]))
        return place
