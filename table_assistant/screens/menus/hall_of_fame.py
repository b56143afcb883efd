"""Wins and best scores by player."""

from collections.abc import Iterable
from dataclasses import dataclass

from table_assistant.core.archive import StoredGame


@dataclass
class Record:
    name: str
    best: int
    games: int = 0
    wins: int = 0


def records(games: Iterable[StoredGame]) -> list[Record]:
    """Most wins first. A name is one player in any letter case, and a shared win counts for each."""
    by_name: dict[str, Record] = {}
    for result in filter(None, (game.result for game in games)):
        for player in result["players"]:
            record = by_name.setdefault(player["name"].casefold(), Record(player["name"], player["total"]))
            record.games += 1
            record.wins += player["name"] in result["winners"]
            record.best = max(record.best, player["total"])
    return sorted(by_name.values(), key=lambda record: (-record.wins, -record.best))
