"""What the record rules out of the final count."""

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import MarkerSet
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.tracking.doubts import courses
from table_assistant.tracking.story import Story


def may_be_split(story: Story) -> set[str]:
    """The companies that have split since they were last bankrupt, or whose record has a gap."""
    found: set[str] = set()
    for number in range(1, story.game.round_number + 1):
        for company, course in courses(story.game, number).items():
            if _has_gap(story, number, company) or course.outcome[-1:] == (SPLIT,):
                found.add(company)
            elif course.outcome:
                found.discard(company)
    return found


def held_by_nobody(story: Story) -> set[str]:
    """The companies that went bankrupt after the last auction."""
    number = story.game.round_number
    told = courses(story.game, number)
    return {c for c in COMPANIES if BANKRUPTCY in told[c].outcome and not _has_gap(story, number, c)}


def _has_gap(story: Story, number: int, company: str) -> bool:
    game = story.game
    played = game.rounds[number - 1]
    was_set = any(isinstance(made, MarkerSet) and made.company == company for made in played.moves)
    was_cut_short = number == game.round_number and not played.pairs
    is_unknown = company not in game.forecasts(played) and not was_cut_short
    return was_set or company in played.closing or is_unknown or (number, company, "outcome") in story.doubts
