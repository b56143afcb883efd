"""What the camera knows and what it sees now. Nothing here is remembered: the game's log does that."""

from dataclasses import dataclass, field

from table_assistant.core.cards import Kind
from table_assistant.core.reading import Reading, SeenCard, Taught
from table_assistant.rules.game import Game
from table_assistant.rules.setup import Setup
from table_assistant.tracking import observe
from table_assistant.tracking.lanes import find_lanes


@dataclass
class CameraStatus:
    taught: Taught | None  # None without a camera
    lost: bool = False
    reading: Reading = field(default_factory=Reading)
    with_cards: Reading = field(default_factory=Reading)  # the last reading that had them

    @property
    def cards(self) -> tuple[SeenCard, ...]:
        return self.with_cards.cards or ()

    def reads(self, kind: Kind) -> bool:
        """Whether the camera works, and was taught a card of this kind."""
        return self.taught is not None and not self.lost and any(c.kind is kind for c in self.taught.cards)

    def reads_markers(self, setup: Setup) -> bool:
        return self.taught is not None and not self.lost and observe.reads_markers(self.taught, setup)

    @property
    def sees_shares(self) -> bool:
        taught = self.taught
        return taught is not None and self.reads(Kind.SHARE) and observe.sees_cards(taught, self.with_cards)

    def sees_lanes(self, game: Game) -> bool:
        return self.sees_shares and find_lanes(self.with_cards.centers, game.piles) is not None
