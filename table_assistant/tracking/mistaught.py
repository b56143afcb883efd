"""Cards that were taught under each other's names: round after round, the markers do not follow them.

It goes by what was seen and not by the story, which would put such a move down to a Boom or a miscount.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, permutations

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.market import FORECAST, follow_forecast
from table_assistant.tracking.observations import Seen, View
from table_assistant.tracking.pairs import EXPANSION_FORECASTS

FEWEST_ROUNDS = 2  # in one, swapped forecasts look just like swapped companies
FEWEST_PAIRS, MOST = 3, 2 / 3  # that a renaming must explain, and their share of those contradicted
MOST_SHUFFLED = 6


@dataclass(frozen=True, eq=False)
class _Round:
    pairs: Mapping[str, str]  # as the camera read them
    fitting: Mapping[str, frozenset[str]]  # for each marker in sight, the forecasts that it may have followed

    def contradicted(self, names: Mapping[str, str]) -> set[str]:
        """The companies, as read, whose marker did not follow the pair once its cards are so renamed."""
        return {
            company
            for company, forecast in self.pairs.items()
            if (own := names.get(company, company)) in self.fitting
            and names.get(forecast, forecast) not in self.fitting[own]
        }


@dataclass(frozen=True)
class PairHistory:
    rounds: tuple[_Round, ...] = ()
    number: int = 1  # of the round in play
    pairs: Mapping[str, str] = field(default_factory=dict)
    left: Mapping[str, frozenset[int]] = field(default_factory=dict)  # the spaces that each marker has left
    moved: frozenset[str] = frozenset()  # since a second pair was revealed

    def after(self, seen: Seen, before: View, game: Game) -> "PairHistory":
        """`game` is as it stands after the observation."""
        history = self
        # Such cards can keep the story from seeing a round end, so the pairs' going ends it too.
        is_cleared = len(self.pairs) > 1 and before.pairs and not before.after(seen).pairs
        if is_cleared or game.round_number > self.number:
            number = max(game.round_number, self.number + 1)
            history = PairHistory((*self.rounds, self._closed(before, game)), number)
        shown = {company: value for company, value in seen.pairs.items() if value}
        moves = {
            company: was
            for company, space in seen.markers.items()
            if space is not None and (was := before.markers.get(company)) and was != space
        }
        if not (shown or moves):
            return history
        pairs = {**history.pairs, **shown}
        left = {company: history.left.get(company, frozenset()) | {was} for company, was in moves.items()}
        moved = history.moved.union(moves if len(pairs) > 1 else ())
        return replace(history, pairs=pairs, left={**history.left, **left}, moved=moved)

    def _closed(self, view: View, game: Game) -> _Round:
        values = {
            *EXPANSION_FORECASTS,
            *game.rules.fixed_forecasts,
            *filter(FORECAST.fullmatch, self.pairs.values()),
        }

        def fitting(company: str, space: int) -> frozenset[str]:
            starts = self.left.get(company, frozenset()) | ({space} if company not in self.moved else set())
            track = game.setup.tracks[company]
            return frozenset(
                v for v in values if any(follow_forecast(track, at, v).end == space for at in starts)
            )

        return _Round(self.pairs, {c: fitting(c, space) for c in COMPANIES if (space := view.marker(c))})

    @property
    def true_names(self) -> Mapping[Card, Card]:
        """What each such card really is, if one renaming alone fits the markers."""
        return _true_names(self.rounds)


@lru_cache(maxsize=2)
def _true_names(rounds: tuple[_Round, ...]) -> Mapping[Card, Card]:
    faults = [played.contradicted({}) for played in rounds]
    if sum(map(bool, faults)) < FEWEST_ROUNDS:
        return {}
    forecasts = sorted({value for played in rounds for value in played.pairs.values()})
    fits = [
        {Card.of(kind, old): Card.of(kind, new) for old, new in names.items()}
        for kind, values in ((Kind.FORECAST, forecasts), (Kind.COMPANY, COMPANIES))
        for names in _renamings(values)
        if _is_mended_by(names, rounds, faults)
    ]
    fewest = [names for names in fits if len(names) == min(map(len, fits))]
    return fewest[0] if len(fewest) == 1 else {}


def _is_mended_by(names: Mapping[str, str], rounds: Sequence[_Round], faults: Sequence[set[str]]) -> bool:
    """A miscount that was played on from may stay; but none on a renamed card, and no new one."""
    mended = []
    for played, before in zip(rounds, faults, strict=True):
        after = played.contradicted(names)
        if not after <= before or any(names.keys() & {company, played.pairs[company]} for company in after):
            return False
        mended.append(len(before - after))
    return sum(map(bool, mended)) >= FEWEST_ROUNDS and sum(mended) >= max(
        FEWEST_PAIRS, MOST * sum(map(len, faults))
    )


def _renamings(values: Sequence[str]) -> Iterator[dict[str, str]]:
    if len(values) > MOST_SHUFFLED:
        yield from ({one: other, other: one} for one, other in combinations(values, 2))
        return
    for order in permutations(values):
        yield {old: new for old, new in zip(values, order, strict=True) if old != new}
