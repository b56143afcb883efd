"""What players tell the sealed books from their phones. A later note on the same thing replaces the earlier.

Stored games hold these by class and field name: never rename one, and give a new field a default.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from table_assistant.core.cards import Card
from table_assistant.rules.events import SealedNote
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase

N = TypeVar("N", bound=SealedNote)


@dataclass(frozen=True)
class StartNoted(SealedNote):
    """The starting share. Whoever has noted it keeps their books by phone."""

    company: str


@dataclass(frozen=True)
class CardNoted(SealedNote):
    """A card that the player placed face down in Supply. It counts once it has a name and a pile."""

    round: int
    slot: int  # which of the player's face-down cards of that round
    card: Card | None
    pile: int = 0


@dataclass(frozen=True)
class PileChecked(SealedNote):
    """All the cards of a pile, as its winner found them."""

    round: int
    pile: int
    cards: Mapping[Card, int] = field(hash=False)


@dataclass(frozen=True)
class SaleNoted(SealedNote):
    round: int
    cards: Mapping[Card, int] = field(hash=False)


@dataclass(frozen=True)
class DividendClaimed(SealedNote):
    """The cards that the player chose to show."""

    round: int
    phase: Phase
    company: str
    ordinary: int
    split: int
    is_all: bool = False  # whatever the books hold then, even after a correction


@dataclass(frozen=True)
class DividendDeclared(SealedNote):
    """An investor's choice, which is made aloud and so is no secret. Empty for no company."""

    round: int
    paying: str


@dataclass(frozen=True)
class AuditAnswered(SealedNote):
    """The player has seen what the audit would ask of them, and has nothing to put right."""

    topics: tuple[str, ...]  # each finding's `topic`


def notes_of(game: Game, kind: type[N], round: int = 0, **wanted: object) -> Iterator[N]:
    """The notes of a kind that have the `wanted` values, latest first."""
    for note in game.filed_notes.get((kind, round), ()):
        if all(getattr(note, name) == value for name, value in wanted.items()):
            yield note


def latest(game: Game, kind: type[N], round: int = 0, **wanted: object) -> N | None:
    return next(notes_of(game, kind, round, **wanted), None)


def has_phone(game: Game, seat: int) -> bool:
    return latest(game, StartNoted, player=seat) is not None


def noted_cards(game: Game, number: int) -> list[tuple[int, Card]]:
    """The pile and name of each card that was noted in a round."""
    standing = {
        (note.player, note.slot): note for note in reversed([*notes_of(game, CardNoted, round=number)])
    }
    return [(note.pile, note.card) for note in standing.values() if note.card and note.pile]
