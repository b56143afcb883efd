"""What a phone is sent: the table's screen for everybody, and a seat's own page for its holder alone."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from table_assistant.core.archive import Json
from table_assistant.core.cards import Card
from table_assistant.core.codec import encode
from table_assistant.core.language import translated
from table_assistant.screens.phone.seat import SeatPage
from table_assistant.screens.screen import Screen
from table_assistant.screens.wording import unnamed_players
from table_assistant.tracking.story import Story
from table_assistant.web.art import drawing_of


def screen_json(screen: Screen, language: str) -> Json:
    shown = translated(screen, language, unnamed_players(language))
    return {**encode(shown), "drawing": drawing_of(shown.figure, language)}


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The table at one moment. Nothing in it changes, so the server's thread may read it."""

    code: str
    serial: int  # of the screen, which a press must name
    screen: Screen
    language: str  # the table's
    game_id: int = 0
    stories: tuple[Story, ...] = ()  # by seat, each with only what that player may know
    holders: Mapping[int, str] = field(default_factory=dict)
    shares_seats: bool = False
    taught: frozenset[Card] = frozenset()
    remark: str = ""  # for every phone
    result_link: str = ""  # to BG Stats, once the game has its result

    def seat_of(self, fingerprint: str) -> int | None:
        return next(
            (seat for seat, held in self.holders.items() if hmac.compare_digest(held, fingerprint)), None
        )

    def state(self, fingerprint: str, language: str, past: int = 0) -> Json:
        seat = self.seat_of(fingerprint)
        if (key := (seat, language, past)) not in self._states:
            panels = (
                ()
                if seat is None
                else SeatPage(self.stories[seat], seat, past=past, taught=self.taught).panels
            )
            shown = translated(panels, language, unnamed_players(language))
            self._states[key] = {**self._shared(language), "seat": seat, "panels": encode(shown)}
        return self._states[key]

    @cached_property
    def _states(self) -> dict[tuple[int | None, str, int], Json]:
        return {}

    @cached_property
    def _tables(self) -> dict[str, Json]:
        return {}

    def _shared(self, language: str) -> Json:
        if language not in self._tables:
            players = self.stories[0].game.setup.players if self.stories else ()
            self._tables[language] = {
                "serial": self.serial,
                "screen": screen_json(self.screen, language),
                "seats": [
                    {**encode(one), "is_taken": seat in self.holders and not self.shares_seats}
                    for seat, one in enumerate(translated(players, language, unnamed_players(language)))
                ],
                "remark": translated(self.remark, language),
                "result": {"id": self.game_id, "link": self.result_link} if self.result_link else None,
            }
        return self._tables[language]
