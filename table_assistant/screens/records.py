"""The stored games as the records show them: less those left out, and under the players' present names.

No game's log is rewritten for that. What was changed is a memory of its own, by game.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from itertools import combinations
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from table_assistant.core.archive import Json, Library, StoredGame
from table_assistant.core.codec import decode, encode
from table_assistant.core.language import LANGUAGES, translated
from table_assistant.core.names import COLOURS
from table_assistant.rules.setup import Player, Setup
from table_assistant.screens.story import league_news
from table_assistant.screens.wording import colour_name
from table_assistant.story.bg_stats import play_link
from table_assistant.story.league import League
from table_assistant.tracking.migration.upgrade import setup_of

T = TypeVar("T")

MEMORY = "records"
ALL_TIME = ""  # in place of a season's name


@cache
def _colour_words() -> frozenset[str]:
    return frozenset(translated(colour_name(c), code).casefold() for c in COLOURS for code in LANGUAGES)


def is_person(name: str) -> bool:
    """Whether this is a real name. A seat that goes by its colour is somebody else every evening."""
    return name.casefold() not in _colour_words()


@dataclass
class _Worked:
    """What has been worked out from a store, so that a press does not go through every game again."""

    revision: int = -1
    answers: dict[str, Any] = field(default_factory=dict)  # that hold for this revision
    setups: dict[tuple[int, str], Setup] = field(default_factory=dict)  # a first entry never changes


_WORKED: WeakKeyDictionary[Library, _Worked] = WeakKeyDictionary()


def _edits(note: Json, part: str) -> int:
    """How often a part of a note was changed. Earlier releases did not count."""
    return int(note.get("edits", {}).get(part, part in note))


def _merged(ours: Json, theirs: Json, *, theirs_is_later: bool) -> Json:
    """Two stores' notes on one game. Of each part, the one that was changed more often is the later."""

    def by_age(*parts: str) -> list[Json]:
        notes = (ours, theirs) if theirs_is_later else (theirs, ours)
        return sorted(notes, key=lambda note: [_edits(note, part) for part in parts])

    earlier, later = by_age("players", "names")
    merged: Json = {part: later[part] for part in ("players", "names") if part in later}
    if "names" in earlier and earlier.get("players") == later.get("players"):
        merged["names"] = earlier["names"] | later.get("names", {})
    for part in ("removed", "ends_season", "ended"):
        if part in (last := by_age(part)[1]):
            merged[part] = last[part]
    return merged | {"edits": {part: max(_edits(ours, part), _edits(theirs, part)) for part in merged}}


def _league(games: Iterable[StoredGame]) -> League:
    return League(is_person, ((game.started[:10], game.result) for game in games if game.result))


class Records:
    def __init__(self, archive: Library) -> None:
        self._archive = archive
        self._worked = _WORKED.setdefault(archive, _Worked())

    def games(self, *, removed: bool = False) -> list[StoredGame]:
        """The games, oldest first by date. With `removed`, only those that were left out."""

        def listed() -> list[StoredGame]:
            chosen = (game for game in self._archive.games() if self.is_removed(game) == removed)
            return list(map(self._renamed, sorted(chosen, key=lambda game: game.date_order)))

        return list(self._once(f"games, removed: {removed}", listed))

    def latest_first(self) -> Iterator[StoredGame]:
        """The games from the last one played at this table backwards, whatever the clock said."""
        return (self._renamed(game) for game in reversed(self._archive.games()) if not self.is_removed(game))

    def game(self, game_id: int) -> StoredGame | None:
        game = self._archive.game(game_id)
        return game and self._renamed(game)

    def seasons(self) -> dict[str, list[StoredGame]]:
        """The games with a result, by season. One ends with the year, or where the group has ended it."""
        return self._once("seasons", self._divided)[0]

    def latest_season(self) -> str:
        return next(reversed(self.seasons()), ALL_TIME)

    def end_season(self, *, is_ended: bool = True) -> None:
        """Ends the season with the last game, or takes back the last such end."""
        games = sorted(self._archive.games(), key=lambda game: game.date_order)
        chosen = [
            game for game in games if (game.result if is_ended else self._note(game).get("ends_season"))
        ]
        self._keep({game.id: {"ends_season": is_ended} for game in chosen[-1:]})

    def league(self, season: str = ALL_TIME) -> League:
        def worked_out() -> League:
            return _league(self.seasons()[season] if season else self.games())

        return self._once(f"league {season}", worked_out)

    def news(self, game_id: int, result: Json) -> tuple[str, ...]:
        """What a game with this result changed. A record is of all time, and the lead is its season's."""

        def worked_out() -> tuple[str, ...]:
            game = self._archive.game(game_id)
            if not game or self.is_removed(game):
                return ()
            earlier = [one for one in self.games() if one.date_order < game.date_order]
            seasons, season_of = self._once("seasons", self._divided)
            season = [one for one in seasons.get(season_of[game_id], ()) if one.date_order < game.date_order]
            return league_news(_league(earlier), _league(season), result)

        return self._once(f"news {game_id} {result}", worked_out)

    def note_end(self, game_id: int) -> None:
        if (game := self._archive.game(game_id)) and "ended" not in self._note(game):
            self._keep({game_id: {"ended": datetime.now().astimezone().isoformat(timespec="seconds")}})

    def bg_stats_link(self, game: StoredGame) -> str:
        setup = self.setup_of(game)
        first = setup.players[setup.first].name if setup and setup.has_rounds else ""
        return play_link(game, self._note(game).get("ended"), first, is_person)

    def is_removed(self, game: StoredGame) -> bool:
        return bool(self._note(game).get("removed"))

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

    def adopt(self, notes: Mapping[int, Json], grown: Iterable[int]) -> int:
        """Takes what is newer in another store's notes, by our ids. Returns how many games that changes.

        The logs of the games in `grown` were longer there.
        """
        changes, later, changed = {}, set(grown), 0
        for game in self._archive.games():
            if theirs := notes.get(game.id):
                ours = self._note(game)
                new = _merged(ours, theirs, theirs_is_later=game.id in later)
                changes[str(game.id)] = new | {"started": game.started}
                is_same = all(
                    (new.get(part) or None) == (ours.get(part) or None)
                    for part in ("names", "removed", "ends_season")
                )
                changed += not is_same and game.id not in later
        self._remember(changes)
        return changed

    def regulars(self) -> list[str]:
        """Everybody who has been named in a game, the latest first."""

        def named() -> list[str]:
            games = (game for game in reversed(self._archive.games()) if not self.is_removed(game))
            latest: dict[str, str] = {}
            for name in filter(
                is_person, dict.fromkeys(name for game in games for name in self._names(game))
            ):
                latest.setdefault(name.casefold(), name)
            return list(latest.values())

        return self._once("regulars", named)

    def shared_game(self, one: str, other: str) -> int | None:
        """A game that both played in, which shows that they are two people."""

        def pairs() -> dict[tuple[str, str], int]:
            games = reversed(self._archive.games())
            seated = ((game.id, sorted({name.casefold() for name in self._names(game)})) for game in games)
            return {pair: game_id for game_id, names in seated for pair in combinations(names, 2)}

        first, second = sorted((one.casefold(), other.casefold()))
        return self._once("pairs", pairs).get((first, second))

    def rename(self, old: str, new: str) -> None:
        """In every game so far. Giving another player's name merges the two."""
        changes = {}
        for game in self._archive.games():
            names = {name: self.name_in(game, name) for name in self._stored_names(game)}
            if own := [name for name, shown in names.items() if shown.casefold() == old.casefold()]:
                changes[game.id] = {"names": {**self._note(game).get("names", {}), **dict.fromkeys(own, new)}}
        self._keep(changes)

    def _divided(self) -> tuple[dict[str, list[StoredGame]], dict[int, str]]:
        """The seasons, and the name of each game's, whether or not it counts there."""
        seasons, season_of, ended = dict[str, list[StoredGame]](), dict[int, str](), Counter[str]()

        def name_in(year: str) -> str:
            return f"{year}/{ended[year] + 1}" if ended[year] else year

        shown = {game.id: game for game in self.games() if game.result}
        for game in sorted(self._archive.games(), key=lambda game: game.date_order):
            season_of[game.id] = name_in(year := game.started[:4])
            if game.id in shown:
                seasons.setdefault(season_of[game.id], []).append(shown[game.id])
            if self._note(game).get("ends_season"):
                ended[year] += 1
                seasons.setdefault(name_in(year), [])
        last = [*seasons][-1:]
        return {name: games for name, games in seasons.items() if games or name in last}, season_of

    def _once(self, question: str, work_out: Callable[[], T]) -> T:
        worked = self._worked
        if worked.revision != self._archive.revision:
            worked.revision, worked.answers = self._archive.revision, {}
        if question not in worked.answers:
            worked.answers[question] = work_out()
        answer: T = worked.answers[question]
        return answer

    @property
    def _notes(self) -> dict[str, Json]:
        return self._once("notes", lambda: dict((self._archive.recall(MEMORY) or {}).get("games", {})))

    def _names(self, game: StoredGame) -> list[str]:
        renamed = self._note(game).get("names", {})
        return [renamed.get(name, name) for name in self._stored_names(game)]

    def _stored_setup(self, game: StoredGame) -> Setup | None:
        setups, key = self._worked.setups, (game.id, game.started)
        try:
            if key not in setups:
                setups[key] = setup_of(self._archive.entries(game.id)[0])
            setup, players = setups[key], self._note(game).get("players")
            return replace(setup, players=decode(tuple[Player, ...], players)) if players else setup
        except (ValueError, LookupError, TypeError):
            return None

    def _stored_names(self, game: StoredGame) -> list[str]:
        if game.result:
            return [player["name"] for player in game.result["players"]]
        setup = self._stored_setup(game)
        return [player.name for player in setup.players] if setup else []

    def _renamed(self, game: StoredGame) -> StoredGame:
        if not ((result := game.result) and (names := self._note(game).get("names"))):
            return game
        players = [{**one, "name": names.get(one["name"], one["name"])} for one in result["players"]]
        winners = [names.get(name, name) for name in result["winners"]]
        return replace(game, result={**result, "winners": winners, "players": players})

    def _note(self, game: StoredGame) -> Json:
        note = self._notes.get(str(game.id), {})
        return note if note.get("started") == game.started else {}  # the id of a lost game is given out again

    def _keep(self, changes: dict[int, Json]) -> None:
        notes = {}
        for game in filter(None, map(self._archive.game, changes)):
            old, new = self._note(game), changes[game.id]
            edits = old.get("edits", {}) | {part: _edits(old, part) + 1 for part in new}
            notes[str(game.id)] = {**old, **new, "started": game.started, "edits": edits}
        self._remember(notes)

    def _remember(self, notes: dict[str, Json]) -> None:
        if notes:
            self._archive.remember(MEMORY, {"format": 1, "games": self._notes | notes})
