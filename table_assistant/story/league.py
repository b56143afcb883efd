"""The league: ratings, streaks and records, derived from results in order of date and from nothing else."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations

from table_assistant.core.archive import Json

PROVISIONAL_BELOW = 3  # games
NEW_SKILL = (25.0, 25 / 3)  # openskill's: a mean, and how unsure that is
POINTS = 40  # of a rating for each of the mean's, so that everybody starts on 1000

Skill = tuple[float, float]


@dataclass
class Meeting:
    """How a player has done in the games shared with one other."""

    ahead: int = 0
    behind: int = 0
    level: int = 0


@dataclass
class Entrant:
    name: str
    skill: Skill = NEW_SKILL
    totals: list[int] = field(default_factory=list)
    wins: int = 0
    streak: int = 0  # of wins, up to their last game
    longest_streak: int = 0
    bests: dict[int, int] = field(default_factory=dict)  # by number of players
    meetings: dict[str, Meeting] = field(default_factory=dict)

    @property
    def rating(self) -> int:
        return round(self.skill[0] * POINTS)

    @property
    def games(self) -> int:
        return len(self.totals)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_BELOW

    @property
    def best(self) -> int:
        return max(self.totals)

    @property
    def average(self) -> int:
        return round(sum(self.totals) / self.games)

    def to_json(self) -> Json:
        figures = ("name", "rating", "games", "wins", "average", "best", "streak", "longest_streak")
        meetings = {name: vars(meeting) for name, meeting in self.meetings.items()}
        own = {figure: getattr(self, figure) for figure in figures}
        return own | {"provisional": self.is_provisional, "head_to_head": meetings}


@dataclass(frozen=True)
class HighScore:
    names: str
    total: int
    date: str


def ranks_in(result: Json) -> tuple[int, ...]:
    """For each player, how many came ahead of them. Whoever won a tie-break is ahead of the same total."""
    merits = [(player["total"], player["name"] in result["winners"]) for player in result["players"]]
    return tuple(sum(other > merit for other in merits) for merit in merits)


class League:
    """A name is one player in any letter case, and a shared win counts for each.

    A seat that `is_person` denies is a new opponent in every game, and is not listed.
    """

    def __init__(self, is_person: Callable[[str], bool], games: Iterable[tuple[str, Json]] = ()) -> None:
        self.records: dict[int, HighScore] = {}  # by number of players, since totals differ so much
        self._is_person, self._entrants = is_person, dict[str, Entrant]()
        for date, result in games:
            self.add(date, result)

    def entrant(self, name: str) -> Entrant | None:
        return self._entrants.get(name.casefold())

    def ranked(self) -> list[Entrant]:
        return sorted(self._entrants.values(), key=lambda one: (one.is_provisional, -one.rating, -one.wins))

    def leaders(self) -> list[str]:
        """Those who share the highest rating that is not provisional."""
        rated = [one for one in self.ranked() if not one.is_provisional]
        return [one.name for one in rated if one.rating == rated[0].rating]

    def add(self, date: str, result: Json) -> None:
        players, size = result["players"], len(result["players"])
        own = [self._entrant(player["name"]) for player in players]
        ranks = ranks_in(result)
        skills = _rated(tuple(one.skill for one in own), ranks)
        named = [(one, rank) for one, rank in zip(own, ranks, strict=True) if self.entrant(one.name) is one]
        for one, skill, player in zip(own, skills, players, strict=True):
            total, has_won = player["total"], player["name"] in result["winners"]
            one.skill, one.wins, one.streak = skill, one.wins + has_won, (one.streak + 1) * has_won
            one.longest_streak = max(one.longest_streak, one.streak)
            one.totals.append(total)
            one.bests[size] = max(total, one.bests.get(size, total))
        top = max(player["total"] for player in players)
        if size not in self.records or top > self.records[size].total:
            holders = (one.name for one in own if one.totals[-1] == top)
            self.records[size] = HighScore(", ".join(holders), top, date)
        for (one, rank), (other, theirs) in permutations(named, 2):
            meeting = one.meetings.get(other.name) or one.meetings.setdefault(other.name, Meeting())
            meeting.ahead += rank < theirs
            meeting.behind += rank > theirs
            meeting.level += rank == theirs

    def _entrant(self, name: str) -> Entrant:
        if not (entrant := self.entrant(name)):
            entrant = Entrant(name)
            self._entrants |= {name.casefold(): entrant} if self._is_person(name) else {}
        return entrant


@lru_cache(8192)  # so a league is worked out again only from the first game that changed
def _rated(skills: tuple[Skill, ...], ranks: tuple[int, ...]) -> Sequence[Skill]:
    """The skills after a game, which counts as the mean of a duel with each opponent.

    So a game of five weighs as much as a game of two. Plackett-Luce, the library's usual model, would
    rate a lone third above two who share the win.
    """
    from openskill.models import BradleyTerryFull  # only the league needs it

    if len(skills) < 2:
        return skills
    model, duels = BradleyTerryFull(), len(skills) - 1
    teams = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(map(float, ranks)))
    return [
        (mean + (new.mu - mean) / duels, doubt + (new.sigma - doubt) / duels)
        for (mean, doubt), (new,) in zip(skills, teams, strict=True)
    ]
