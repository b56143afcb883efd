"""The figures that a group sets one at a time, and how each is read from and written to `Rules`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from table_assistant.core.language import N_
from table_assistant.rules.figures import Number, Rule, Special, dollars
from table_assistant.rules.tables import FIGURES, Rules, Track


@dataclass(frozen=True)
class HouseRule:
    key: str
    figure: Rule

    def read(self, rules: Rules) -> Any:
        return getattr(rules, self.key)

    def changes(self, rules: Rules, value: Any) -> dict[str, Any]:
        """The fields of `Rules` that give it this value."""
        return {self.key: value}


def _with_advanced_track(rules: Rules, company: str, track: Track) -> dict[str, Any]:
    return {"tracks": {**rules.tracks, "advanced": {**rules.tracks["advanced"], company: track}}}


class _EpicAfterSplit(HouseRule):
    def read(self, rules: Rules) -> int:
        return rules.tracks["advanced"]["epic"].after_split

    def changes(self, rules: Rules, value: int) -> dict[str, Any]:
        track = rules.tracks["advanced"]["epic"]
        return _with_advanced_track(rules, "epic", replace(track, after_split=min(value, len(track.prices))))


class _StanfordTopDividend(HouseRule):
    def read(self, rules: Rules) -> int:
        return (rules.tracks["advanced"]["stanford"].dividends or (0,))[-1]

    def changes(self, rules: Rules, value: int) -> dict[str, Any]:
        track = rules.tracks["advanced"]["stanford"]
        dividends = track.dividends or (0,) * len(track.prices)
        return _with_advanced_track(rules, "stanford", replace(track, dividends=(*dividends[:-1], value)))


# The two places on the tracks about which sources differ.
_OF_TRACKS = (
    _EpicAfterSplit(
        "epic_after_split", Rule(N_("Advanced Epic: space after a split"), Number(1, 10, range(1, 11)))
    ),
    _StanfordTopDividend(
        "stanford_top_dividend", Rule(N_("Advanced Stanford: top dividend"), dollars(range(10)))
    ),
)


def _house_rules() -> Iterator[HouseRule]:
    for key, figure in FIGURES.items():
        if figure.values is Special.TRACKS:
            yield from _OF_TRACKS
        elif figure.offered:
            yield HouseRule(key, figure)


ON_SCREEN = tuple(_house_rules())
