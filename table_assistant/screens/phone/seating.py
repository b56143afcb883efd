"""The secret code of the phones' address, and which phone holds which seat. Both outlast a power cut."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from table_assistant.core.archive import PRIVATE_MEMORY, Archive
from table_assistant.rules.setup import Player

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is mistaken for another
CODE_LENGTH = 16  # 79 bits
GAMES_KEPT = 8


def fingerprint(secret: str) -> str:
    """The hash of a seat's secret, which is all that is stored of it."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Seating:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.address = ""  # while the server runs
        self.has_network = True
        self.qr_code: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        if "code" not in self._memory:
            self.renew()
        return str(self._memory["code"])

    @property
    def port(self) -> int:
        """The port that the phones last knew; 0 if there was none."""
        return int(self._memory.get("port", 0))

    @property
    def was_left_on(self) -> bool:
        return bool(self._memory.get("on"))

    def note(self, **facts: object) -> None:
        self._archive.remember(PRIVATE_MEMORY, {**self._memory, **facts, "format": 1})

    def renew(self) -> None:
        """Makes a new address, which no phone knows."""
        self.note(code="".join(secrets.choice(LETTERS) for _letter in range(CODE_LENGTH)), games={})

    def holders(self, game_id: int) -> dict[int, str]:
        """Each taken seat's fingerprint."""
        return {int(seat): held for seat, held in self._memory.get("games", {}).get(str(game_id), {}).items()}

    def take(self, game_id: int, seat: int) -> str:
        secret = secrets.token_urlsafe(24)
        self.keep(game_id, {**self.holders(game_id), seat: fingerprint(secret)})
        return secret

    def free(self, game_id: int, seat: int) -> None:
        self.keep(game_id, {other: held for other, held in self.holders(game_id).items() if other != seat})

    def carry_over(self, game_id: int, players: Sequence[Player], *, is_new: bool) -> None:
        """Notes who is playing. In a new game, those who stay keep their seats, after a restart too."""
        names, last = [player.name for player in players], self._memory.get("last")
        if is_new and last and str(game_id) not in self._memory.get("games", {}):
            by_name = {last["names"][seat]: held for seat, held in self.holders(last["game"]).items()}
            self.keep(game_id, {seat: by_name[name] for seat, name in enumerate(names) if name in by_name})
        if is_new or (last and last["game"] == game_id):
            self.note(last={"game": game_id, "names": names})

    @property
    def _memory(self) -> dict[str, Any]:
        return self._archive.recall(PRIVATE_MEMORY) or {}

    def keep(self, game_id: int, holders: Mapping[int, str]) -> None:
        others = [pair for pair in self._memory.get("games", {}).items() if pair[0] != str(game_id)]
        self.note(
            games={
                **dict(others[-GAMES_KEPT:]),
                str(game_id): {str(seat): one for seat, one in holders.items()},
            }
        )
