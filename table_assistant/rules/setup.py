"""What is settled before a game begins."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from table_assistant.rules.tables import PLAYER_COUNTS, Rules, Track

FORECAST_MODES = ("fixed", "drawn", "dice")
INVESTOR_MODES = ("none", "dealt", "auction")


class GameKind(StrEnum):
    GUIDE = auto()  # prompts each phase; cash and cards stay with the players
    BOOKS = auto()  # the guide, with each player's cash and cards kept sealed on their phone
    SCORE_ONLY = auto()  # the count alone


@dataclass(frozen=True)
class Player:
    name: str
    colour: str


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]  # clockwise
    first: int = 0
    side: str = "standard"
    forecasts: str = "fixed"
    bonds: bool = True
    commodities: bool = False
    investors: str = "none"
    kind: GameKind = GameKind.GUIDE
    first_game: bool = False  # each phase is explained as it first comes up
    rules: Rules = field(default_factory=Rules)

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def has_rounds(self) -> bool:
        """Whether rounds are played. Score only has no moves, pairs or bonds on record."""
        return self.kind is not GameKind.SCORE_ONLY

    @property
    def two_players(self) -> bool:
        return len(self.players) == 2

    @property
    def rounds(self) -> int:
        return self.rules.rounds[PLAYER_COUNTS.index(len(self.players))]

    @property
    def piles(self) -> int:
        """How many piles there are while every seat is taken. `Game.piles` has a round's."""
        return self.rules.two_player_piles if self.two_players else len(self.players)

    @property
    def meeples(self) -> int:
        """How many meeples each player has."""
        return self.piles // len(self.players)

    @property
    def private_pairs(self) -> int:
        return self.rules.two_player_pairs if self.two_players else 1

    @property
    def public_pair(self) -> bool:
        return not self.two_players or self.rules.two_player_public_pair

    @property
    def draws(self) -> int:
        """How many times each player draws and places two cards in Supply."""
        return self.rules.two_player_draws if self.two_players else 1

    @property
    def investors_each(self) -> int:
        if self.investors == "none":
            return 0
        return self.rules.two_player_investors if self.two_players else 1

    @property
    def bond_price(self) -> int:
        return self.rules.bond_price(len(self.players))

    @property
    def tracks(self) -> Mapping[str, Track]:
        return self.rules.tracks[self.side]
