"""Cards that one step of the count has taken, so that the next does not take them again."""

from collections.abc import Iterable, Mapping

from table_assistant.reading import SeenCard
from table_assistant.referee.desk import Desk
from table_assistant.referee.sight import same_card

# Kept in the store, or after a power cut the ordinary cards still lying there would be counted as split.
COUNTED_CARDS = "counted_cards"


class CountedCards:
    def __init__(self, desk: Desk, step: int) -> None:
        self.desk, self.step = desk, step
        kept = desk.archive.recall(COUNTED_CARDS) or {}
        steps = kept.get("steps", {}) if kept.get("game") == desk.game_id else {}
        self.by_step = {
            int(at): [
                SeenCard(name, tuple(center), tuple(map(tuple, corners))) for name, center, corners in cards
            ]
            for at, cards in steps.items()
            if int(at) < step
        }

    def earlier(self) -> list[SeenCard]:
        """The cards in view that were counted before and still lie where they lay."""
        found: list[SeenCard] = []
        for layout in self.by_step.values():
            lying = [card for card in self.desk.sight.cards if any(same_card(old, card) for old in layout)]
            unclear = [old for old in layout if old.name is None]
            # Such as a deck that was never taught: it has been mentioned once, and stays all evening.
            fixtures = [
                card for card in lying if not card.name and any(same_card(old, card) for old in unclear)
            ]
            # A few in the same places are a new layout that happens to coincide with the old.
            stayed = 2 * (len(lying) - len(fixtures)) > len(layout) - len(unclear)
            found += lying if stayed else fixtures
        return found

    def new(self) -> list[SeenCard]:
        earlier = self.earlier()
        return [card for card in self.desk.sight.cards if card not in earlier]

    def add(self, cards: Iterable[SeenCard]) -> None:
        self._store({**self.by_step, self.step: list(cards)})

    def forget(self) -> None:
        if self.by_step:
            self.by_step = {}
            self._store({})

    def _store(self, by_step: Mapping[int, list[SeenCard]]) -> None:
        steps = {
            str(at): [
                [c.name, list(map(float, c.center)), [list(map(float, p)) for p in c.corners]] for c in cards
            ]
            for at, cards in by_step.items()
            if cards
        }
        self.desk.archive.remember(COUNTED_CARDS, {"format": 1, "game": self.desk.game_id, "steps": steps})
