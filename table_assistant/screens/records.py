"""The stored games as the records show them: less those left out, and under the players' present names.

No game's log is rewritten for that. What was changed is a memory of its own, by game.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from table_assistant.core.archive import Json, Library, StoredGame
from table_assistant.core.codec import decode, encode
from table_assistant.core.language import LANGUAGES, translated
from table_assistant.core.names import COLOURS
from table_assistant.rules.setup import Player, Setup
from table_assistant.screens.wording import colour_name
from table_assistant.tracking.migration.upgrade import setup_of

MEMORY = "records"


@dataclass
class Meeting:
    """How a player has done in the games shared with one other."""

    ahead: int = 0
    behind: int = 0
    level: int = 0


@dataclass
class Record:
    name: str
    totals: list[int] = field(default_factory=list)
    wins: int = 0
    meetings: dict[str, Meeting] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return len(self.totals)

    @property
    def best(self) -> int:
        return max(self.totals)

    @property
    def average(self) -> int:
        return round(sum(self.totals) / self.games)


@cache
def _colour_words() -> frozenset[str]:
    return frozenset(translated(colour_name(c), code).casefold() for c in COLOURS for code in LANGUAGES)


def is_person(name: str) -> bool:
    """Whether this is a real name. A seat that goes by its colour is somebody else every evening."""
    return name.casefold() not in _colour_words()


def ranking(games: Iterable[StoredGame]) -> list[Record]:
    """The players, most wins first. A name is one player in any letter case; a shared win counts for each."""
    by_name: dict[str, Record] = {}
    for result in filter(None, (game.result for game in games)):
        people = [player for player in result["players"] if is_person(player["name"])]
        merits = [(player["total"], player["name"] in result["winners"]) for player in people]
        own = [by_name.setdefault(player["name"].casefold(), Record(player["name"])) for player in people]
        for record, merit in zip(own, merits, strict=True):
            record.totals.append(merit[0])
            record.wins += merit[1]
            for other, theirs in zip(own, merits, strict=True):
                if other is not record:
                    meeting = record.meetings.setdefault(other.name, Meeting())
                    meeting.ahead += merit > theirs
                    meeting.behind += merit < theirs
                    meeting.level += merit == theirs
    return sorted(by_name.values(), key=lambda record: (-record.wins, -record.best))


def _is_sound(note: Json) -> bool:
    names = note.get("names", {})
    return isinstance(names, dict) and all(isinstance(name, str) for name in names.values())


class Records:
    def __init__(self, archive: Library) -> None:
        self._archive = archive
        self._notes: dict[str, Json] = (archive.recall(MEMORY) or {}).get("games", {})

    def games(self, *, removed: bool = False) -> list[StoredGame]:
        """The games, oldest first. With `removed`, only those that were left out."""
        chosen = (game for game in self._archive.games() if self._note(game).get("removed", False) == removed)
        return [replace(game, result=self._renamed(game)) for game in chosen]

    def set_removed(self, game: StoredGame, removed: bool) -> None:
        self._keep({game.id: {"removed": removed}})

    def name_in(self, game: StoredGame, stored_name: str) -> str:
        return str(self._note(game).get("names", {}).get(stored_name, stored_name))

    def players_in(self, game: StoredGame, players: Iterable[Player]) -> tuple[Player, ...]:
        return tuple(replace(player, name=self.name_in(game, player.name)) for player in players)

    def setup_of(self, game: StoredGame) -> Setup | None:
        """A game's set-up, with the players as they were corrected since; None if it cannot be read."""
        setup = self._stored_setup(game)
        return setup and replace(setup, players=self.players_in(game, setup.players))

    def note_players(self, game_id: int, players: tuple[Player, ...]) -> None:
        """The game's own log has these names now. The note spares replaying it to learn them."""
        self._keep({game_id: {"players": encode(players), "names": {}}})

    def adopt(self, memory: Json, ids: Mapping[int, int]) -> None:
        """Takes another store's notes on the games that were added from it. Damaged ones are passed over."""
        notes = memory.get("games")
        changes = {new: notes.get(str(old)) for old, new in ids.items()} if isinstance(notes, dict) else {}
        self._keep(
            {game_id: note for game_id, note in changes.items() if isinstance(note, dict) and _is_sound(note)}
        )

    def regulars(self) -> list[str]:
        """Everybody who has been named in a game, the latest first."""
        games = (game for game in reversed(self._archive.games()) if not self._note(game).get("removed"))
        names = (self.name_in(game, name) for game in games for name in self._stored_names(game))
        latest: dict[str, str] = {}
        for name in filter(is_person, names):
            latest.setdefault(name.casefold(), name)
        return list(latest.values())

    def shared_game(self, one: str, other: str) -> int | None:
        """A game that both played in, which shows that they are two people."""
        both = {one.casefold(), other.casefold()}
        for game in self._archive.games() if len(both) == 2 else ():
            if both <= {self.name_in(game, name).casefold() for name in self._stored_names(game)}:
                return game.id
        return None

    def rename(self, old: str, new: str) -> None:
        """In every game so far. Giving another player's name merges the two."""
        changes = {}
        for game in self._archive.games():
            names = {name: self.name_in(game, name) for name in self._stored_names(game)}
            if own := [name for name, shown in names.items() if shown.casefold() == old.casefold()]:
                changes[game.id] = {"names": {**self._note(game).get("names", {}), **dict.fromkeys(own, new)}}
        self._keep(changes)

    def _stored_setup(self, game: StoredGame) -> Setup | None:
        try:
            setup, players = setup_of(self._archive.entries(game.id)[0]), self._note(game).get("players")
            return replace(setup, players=decode(tuple[Player, ...], players)) if players else setup
        except (ValueError, LookupError, TypeError):
            return None

    def _stored_names(self, game: StoredGame) -> list[str]:
        if game.result:
            return [player["name"] for player in game.result["players"]]
        setup = self._stored_setup(game)
        return [player.name for player in setup.players] if setup else []

    def _renamed(self, game: StoredGame) -> Json | None:
        if not (result := game.result):
            return None
        players = [{**player, "name": self.name_in(game, player["name"])} for player in result["players"]]
        return {
            **result,
            "winners": [self.name_in(game, name) for name in result["winners"]],
            "players": players,
        }

    def _note(self, game: StoredGame) -> Json:
        note = self._notes.get(str(game.id), {})
        return note if note.get("started") == game.started else {}  # the id of a lost game is given out again

    def _keep(self, changes: dict[int, Json]) -> None:
        for game in self._archive.games():
            if game.id in changes:
                self._notes[str(game.id)] = {**self._note(game), **changes[game.id], "started": game.started}
        self._archive.remember(MEMORY, {"format": 1, "games": self._notes})
