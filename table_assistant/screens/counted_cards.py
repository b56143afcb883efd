"""Cards that one step of the count has taken, so that no other step takes them again."""

from collections.abc import Iterable

from table_assistant.core.reading import SeenCard
from table_assistant.screens.sight import Sight
from table_assistant.tracking.card_tracking import among


class CountedCards:
    def __init__(self, sight: Sight, step: int) -> None:
        self.sight, self.step = sight, step

    def earlier(self) -> list[SeenCard]:
        others = [card for step, layout in self.sight.counted.items() if step != self.step for card in layout]
        return [card for card in self.sight.cards if among(card, others)]

    def new(self) -> list[SeenCard]:
        earlier = self.earlier()
        return [card for card in self.sight.cards if card not in earlier]

    def take(self, cards: Iterable[SeenCard]) -> bool:
        """Says whether any of them is new to this step."""
        own = self.sight.counted.get(self.step, [])
        added = [card for card in cards if not among(card, own)]
        self.sight.counted[self.step] = own + added
        return bool(added)

    def forget(self) -> None:
        self.sight.counted = {}
