"""Works out which card is which from the moves that follow them, be it a new face or one that has a name.

It goes by what was seen and not by a story, which would put a misnamed card's move down to a miscount.
Each pair that turned up is a company's card and the forecast that its marker then followed. Belief
propagation weighs all such pairs together with each card's colour, and with any name that it has.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import permutations
from math import prod

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import FacePair, Look
from table_assistant.rules.market import EXPANSION_FORECASTS, follow_forecast
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.tracking.observations import A_PAIR, CameraView, Seen

# Chances, or how many times likelier a thing is if a pair is that company's than if it is another's.
OTHER_START = 0.15  # a marker's forecast began elsewhere than where it stood as the first pair was lifted
MISCOUNTED = 0.01  # it was left on some wrong space
MISREAD = 0.002  # two faces were taken for a pair that they are not
MOVED_NEXT, MOVED_BEFORE, MOVED_APART = 4.0, 1.5, 0.5
OWN_COLOUR = 0.7
NO_PAIR_CARD = 0.1  # a face is a share, a banknote or a mug
NAMED_ODDS = 3000.0  # for the name that a card has, against any one other
FIRM, STILL_FIRM = 0.99, 0.9  # to give a name, and to keep one
MOST_MOVED = 4  # markers; after that, a pair that leaves is being cleared away
PASSES = 8

OTHER = Card("")
COMPANY_CARDS = {company: Card.of(Kind.COMPANY, company) for company in COMPANIES}

Chances = dict[Card, float]


@dataclass(frozen=True)
class _Sighting:
    looks: tuple[Look, ...]
    before: str = ""  # the marker that had moved last, if no other pair turned up between
    after: str = ""  # and the one that moved next


@dataclass(frozen=True, eq=False)
class _Round:
    sightings: tuple[_Sighting, ...]
    forecasts: Mapping[str, Chances]  # each company's, by the markers alone
    stayed: frozenset[str]


@dataclass(frozen=True)
class PairHistory:
    rounds: tuple[_Round, ...] = ()
    left_lying: frozenset[FacePair] = frozenset()  # from those rounds
    # The round in play.
    sightings: tuple[_Sighting, ...] = ()
    left: Mapping[str, frozenset[int]] = field(default_factory=dict)  # the spaces that each marker has left
    starts: Mapping[str, int] | None = None  # where the markers stood as Movement seemed to begin
    last: str | _Sighting = ""  # the marker that moved last, or the lone pair that has turned up since

    def after(self, seen: Seen, before: CameraView, view: CameraView, setup: Setup) -> "PairHistory":
        history, lying = self, frozenset(view.faces)
        has_left = len(view.pairs) < len(before.pairs) or len(view.faces) < len(before.faces)
        is_dealt = view.backs.value > before.backs.value and view.backs.rise > A_PAIR
        is_bare = has_left and self.starts and not view.has_open_pairs
        if is_dealt or is_bare or (has_left and len(self.left) >= MOST_MOVED and self.starts):
            is_played = self.sightings and self.left
            rounds = (*self.rounds, self._closed(before, setup)) if is_played else self.rounds
            history = PairHistory(rounds, lying) if is_played or not is_dealt else replace(self, left={})
        if not history.left_lying <= lying:
            history = replace(history, left_lying=history.left_lying & lying)
        new = [
            pair.looks for pair in view.faces if pair not in before.faces and pair not in history.left_lying
        ]
        if view.coverage.pairs:
            new = [_taught(company, forecast) for company, forecast in seen.pairs.items() if forecast]
        new = [looks for looks in new if all(looks != one.looks for one in history.sightings)]
        is_lifted = (
            view.backs.fall > before.backs.fall and not view.piled.rise and Phase.SUPPLY in view.witnessed
        )
        if history.starts is None and (is_lifted or len(history.sightings) + len(new) > setup.public_pair):
            history = replace(history, starts=before.markers)
        moved = [c for c, space in seen.markers.items() if space and before.markers.get(c, space) != space]
        return history._noting(new, moved, before)

    def _noting(
        self, new: Sequence[tuple[Look, ...]], moved: Sequence[str], before: CameraView
    ) -> "PairHistory":
        if not (new or moved):
            return self
        last, sightings = self.last, list(self.sightings)
        if new:
            sightings += [_Sighting(looks, last if isinstance(last, str) else "") for looks in new]
            last = sightings[-1] if len(new) == 1 and isinstance(last, str) else _Sighting(())
        if len(moved) == 1 and last in sightings:
            sightings[-1] = replace(sightings[-1], after=moved[0])
        left = {c: self.left.get(c, frozenset()) | {before.markers[c]} for c in moved if before.markers[c]}
        last = last if not moved else moved[0] if len(moved) == 1 else ""
        return replace(self, sightings=tuple(sightings), left={**self.left, **left}, last=last)

    def _closed(self, view: CameraView, setup: Setup) -> _Round:
        fixed, starts = setup.rules.fixed_forecasts, self.starts or {}
        values = fixed if setup.forecasts == "fixed" else tuple(dict.fromkeys((*EXPANSION_FORECASTS, *fixed)))

        def fit(company: str, forecast: str) -> float:
            if not (end := view.marker(company)):
                return 1
            track, spaces = setup.tracks[company], {*self.left.get(company, ()), end}
            fitting = [start for start in spaces if follow_forecast(track, start, forecast).end == end]
            return 1 if starts.get(company) in fitting else OTHER_START if fitting else MISCOUNTED

        fits = [{value: fit(company, value) for value in values} for company in COMPANIES]
        if setup.forecasts == "fixed":  # each is dealt once, so the other five markers speak for each too
            deals = {
                deal: prod(own[value] for own, value in zip(fits, deal, strict=True))
                for deal in permutations(values)
            }
            fits = [dict.fromkeys(values, 0.0) for _company in COMPANIES]
            for deal, chance in deals.items():
                for own, value in zip(fits, deal, strict=True):
                    own[value] += chance
        cards = ({Card.of(Kind.FORECAST, value): chance for value, chance in own.items()} for own in fits)
        stayed = frozenset(c for c in COMPANIES if view.marker(c) == starts.get(c) or c not in self.left)
        return _Round(self.sightings, dict(zip(COMPANIES, map(_normal, cards), strict=True)), stayed)

    @property
    def names(self) -> Mapping[str, Card | None]:
        """By label, for each face that has been weighed: its name, or None unless the evidence is firm."""
        return _names(self.rounds)

    def name_of(self, look: Look) -> Card | None:
        return self.names.get(look.label, look.name)

    @property
    def true_names(self) -> Mapping[Card, Card]:
        """What taught cards really are, where some were taught under each other's names."""
        taught = {
            Card(label): name for label, name in self.names.items() if Card(label).kind is not Kind.OTHER
        }
        wrong = {old: new for old, new in taught.items() if new and new != old}
        # In one round, swapped forecasts look just like swapped companies.
        return wrong if len(self.rounds) > 1 and set(wrong) == set(wrong.values()) else {}


def _taught(company: str, forecast: str) -> tuple[Look, ...]:
    return tuple(Look(name, name=name) for name in (COMPANY_CARDS[company], Card.of(Kind.FORECAST, forecast)))


@lru_cache(maxsize=4)
def _names(rounds: tuple[_Round, ...]) -> Mapping[str, Card | None]:
    # A face keeps the name that it came with: one that it was given since rests on these same rounds.
    looks = {look.label: look for one in rounds[::-1] for seen in one.sightings for look in seen.looks}
    forecasts = {name for one in rounds for name in one.forecasts[COMPANIES[0]]}
    names = sorted({OTHER, *COMPANY_CARDS.values(), *forecasts, *(k.name for k in looks.values() if k.name)})
    priors = {label: _prior(look, names, looks.values()) for label, look in looks.items()}
    said: dict[str, dict[object, Chances]] = defaultdict(dict)  # of each face, by each pair that it was in
    whose: dict[object, dict[str, float]] = {}  # each pair's chance of being each company's

    def belief(label: str, but_for: object = None) -> Chances:
        others = [chances for key, chances in said[label].items() if key != but_for]
        return _normal({n: priors[label][n] * prod(chances[n] for chances in others) for n in names})

    for _pass in range(PASSES):
        for number, played in enumerate(rounds):
            for index, sighting in enumerate(played.sightings):
                key, labels = (number, index), [look.label for look in sighting.looks]
                rivals = [whose.get((number, at), {}) for at in range(len(played.sightings)) if at != index]
                weights = {
                    c: _timing(sighting, c, played) * (MISREAD + prod(1 - one.get(c, 0) for one in rivals))
                    for c in COMPANIES
                }
                beliefs = [belief(label, key) for label in labels]
                for label, mate in zip(labels, beliefs[::-1], strict=True):
                    said[label][key] = _given_mate(mate, weights, played)
                shares = _normal(
                    {
                        name: sum(
                            own[name] * said[label][key][name]
                            for label, own in zip(labels, beliefs, strict=True)
                        )
                        for name in (OTHER, *COMPANY_CARDS.values())
                    }
                )
                whose[key] = {company: shares[name] for company, name in COMPANY_CARDS.items()}

    def firm(look: Look) -> Card | None:
        name, chance = max(belief(look.label).items(), key=lambda item: item[1])
        return name if name and chance >= (STILL_FIRM if name == look.name else FIRM) else None

    return {label: firm(look) for label, look in looks.items()}


def _prior(look: Look, names: Sequence[Card], looks: Iterable[Look]) -> Chances:
    """How likely each name is for a face, by its colour alone.

    A colour that many faces have, as forecasts do, says little for its company.
    """
    colours = Counter(one.colour for one in looks)
    common = (colours[look.colour] - 0.5) / (colours.total() / 2 + 3) if look.colour else 1

    def chance(name: Card) -> float:
        odds = NO_PAIR_CARD * len(names) if name == OTHER else NAMED_ODDS if name == look.name else 1
        if not (look.colour and name.company):
            return odds * min(common, 1)
        return odds * (OWN_COLOUR if name.company == look.colour else (1 - OWN_COLOUR) / len(COMPANIES))

    return {name: chance(name) for name in names}


def _timing(sighting: _Sighting, company: str, played: _Round) -> float:
    if company in played.stayed or not (sighting.after or sighting.before):
        return 1
    return (
        MOVED_NEXT
        if company == sighting.after
        else MOVED_BEFORE
        if company == sighting.before
        else MOVED_APART
    )


def _given_mate(mate: Chances, weights: Mapping[str, float], played: _Round) -> Chances:
    """How well each name for a face goes with what is believed of the other card of its pair."""
    chances = dict.fromkeys(mate, MISREAD * sum(weights.values()) / len(weights))
    chances[OTHER] += mate[OTHER] / len(COMPANIES)
    for company, forecasts in played.forecasts.items():
        card, weight = COMPANY_CARDS[company], weights[company]
        for forecast, chance in forecasts.items():
            chances[card] += weight * chance * mate[forecast]
            chances[forecast] += weight * chance * mate[card]
    return chances


def _normal(chances: Chances) -> Chances:
    total = sum(chances.values())
    return {name: chance / total for name, chance in chances.items()}
