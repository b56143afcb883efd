"""The link that logs a game in BG Stats, an app of the players' own. Only their phone ever opens it."""

import hashlib
import json
from collections.abc import Callable
from datetime import UTC, timedelta
from urllib.parse import quote

from table_assistant.core.archive import Json, StoredGame, moment_of
from table_assistant.story.league import ranks_in

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
LONGEST_GAME = timedelta(hours=6)  # a longer one was put aside, or the clock has jumped


def play_link(game: StoredGame, ended: str | None, first: str, is_person: Callable[[str], bool]) -> str:
    """Links to a game with a result. Where its end is not known, its start stands for it."""
    assert game.result
    winners, players, start = game.result["winners"], game.result["players"], game.date_order[0]
    length = moment_of(ended) - start if ended else timedelta()
    length = length if timedelta() < length < LONGEST_GAME else timedelta()
    play_id = _short_id(f"{game.started} {game.id}")

    def entry(player: Json, rank: int) -> Json:
        name = player["name"]
        return {
            "name": name,
            # The app remembers whom an id stands for, and a colour is somebody else every evening.
            "sourcePlayerId": _short_id(name.casefold() + ("" if is_person(name) else play_id)),
            "winner": name in winners,
            "startPlayer": name == first,
            "score": player["total"],
            "rank": 1 + rank,
        }

    play = {
        "sourceName": "Table Assistant",
        "sourcePlayId": play_id,
        "playDate": f"{(start + length).astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        **({"durationMin": minutes} if (minutes := length // timedelta(minutes=1)) else {}),
        "game": {"name": "Stockpile", "sourceGameId": "stockpile", "highestWins": True, "noPoints": False},
        "players": list(map(entry, players, ranks_in(game.result))),
    }
    return ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe=":,")


def _short_id(text: str) -> str:
    """Short, since the link has to fit a QR code on a small screen."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]
