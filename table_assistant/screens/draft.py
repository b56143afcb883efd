"""What is done to a game once its winner has been shown. None of it is stored until the table agrees."""

from dataclasses import dataclass, field, replace

from table_assistant.core.archive import Json
from table_assistant.rules.game import Game
from table_assistant.rules.setup import Player


@dataclass
class Draft:
    stored: list[Json]  # the log in the store
    players: tuple[Player, ...]  # as that log has them
    game: Game  # as its result was announced
    entries: list[Json] = field(default_factory=list)
    harmless: int = 0  # how many of them leave that game as it is, such as turning a page

    @property
    def has_changes(self) -> bool:
        return self.harmless < len(self.entries)

    def add(self, entry: Json, game: Game) -> None:
        self.entries.append(entry)
        if replace(game, notes=self.game.notes) == self.game:
            self.harmless = len(self.entries)

    def start_from(self, game: Game) -> None:
        """Counts all so far as no change."""
        self.game, self.harmless = game, len(self.entries)
