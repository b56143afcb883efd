"""The cards of one photo, matched in order with the names of a batch."""

from collections.abc import Sequence

from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, are_level, middle
from table_assistant.screens.teaching.batches import other_value


class LaidCards:
    """The card at each place bears the name at that place. Cards beyond the last name are spare."""

    def __init__(self, cards: Sequence[Polygon], names: Sequence[Card]) -> None:
        self.cards, self.names = list(cards), list(names)

    @property
    def found(self) -> int:
        """How many cards there are for the names. Of several rows as long as the batch, one is the batch."""
        return len(self._row_of(self.cards[0])) if self._is_a_batch_a_row else len(self.cards)

    @property
    def missing(self) -> bool:
        return self.found < len(self.names)

    @property
    def named(self) -> dict[Card, Polygon]:
        """Empty while a card is missing, since all that lie after it would bear the wrong names."""
        return {} if self.missing else dict(zip(self.names, self.cards, strict=False))

    @property
    def spare(self) -> list[Polygon]:
        return self.cards[min(len(self.names), self.found) :]

    @property
    def _is_a_batch_a_row(self) -> bool:
        lengths = [len(self._row_of(card)) for card in self.cards]
        return len(self.cards) > len(self.names) == max(lengths, default=0)

    def _row_of(self, card: Polygon) -> list[Polygon]:
        """It goes from neighbour to neighbour, since a row is seldom level."""
        row = [card]
        for known in row:
            row += [other for other in self.cards if other not in row and are_level(other, known)]
        return row

    def swap(self, one: int, other: int) -> None:
        """Exchanges two cards' names. Where it can, it leaves the cards in the order in which they lie."""
        if max(one, other) < len(self.names):
            self.names[one], self.names[other] = self.names[other], self.names[one]
        else:
            self.cards[one], self.cards[other] = self.cards[other], self.cards[one]

    def pass_on(self) -> None:
        """Gives the names to the next row, or starts them one card later."""
        passed = self._row_of(self.cards[0]) if self._is_a_batch_a_row else self.cards[:1]
        self.cards.sort(key=lambda card: card in passed)

    def reshape(self, place: int, corners: Polygon) -> None:
        self.cards[place] = corners

    def revalue(self, place: int) -> None:
        self.names[place] = other_value(self.names[place], self.names)

    def name_too(self, place: int) -> None:
        """Gives a spare card a further value of the batch's kind, if one is left."""
        name = other_value(self.names[-1], self.names)
        if name not in self.names:
            self.swap(place, len(self.names))
            self.names.append(name)

    def add(self, card: Polygon) -> None:
        """Puts a card that was not found in its place in reading order."""
        x, y = middle(card)
        row = sorted(self._row_of(card)[1:], key=middle)
        if after := [other for other in row if middle(other)[0] > x]:
            place = self.cards.index(after[0])
        elif row:
            place = self.cards.index(row[-1]) + 1
        else:
            place = sum(middle(other)[1] < y for other in self.cards)
        self.cards.insert(place, card)
