"""Where stories that are about as good as each other differ."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Moved
from table_assistant.rules.game import Game
from table_assistant.rules.market import BANKRUPTCY, SPLIT, MarkerMove, Payout

PARTS = ("before", "forecast", "after", "outcome", "payouts")


@dataclass(frozen=True)
class CompanyRound:
    """One company's round, as one story has it."""

    moves: tuple[int, ...]
    before: int  # its space as Movement begins
    forecast: str | None
    after: int
    payouts: tuple[Payout, ...]

    @property
    def outcome(self) -> tuple[Payout, ...]:
        """Its splits and bankruptcies."""
        return tuple(payout for payout in self.payouts if payout in (SPLIT, BANKRUPTCY))


@dataclass(frozen=True)
class Doubt:
    round: int
    company: str
    company_rounds: tuple[CompanyRound, ...]  # the one that is shown comes first

    def differs_in(self, part: str) -> bool:
        return len({getattr(course, part) for course in self.company_rounds}) > 1

    def differs_over(self, payout: Payout) -> bool:
        return len({course.payouts.count(payout) for course in self.company_rounds}) > 1


def company_rounds(game: Game, number: int) -> dict[str, CompanyRound]:
    played = game.rounds[number - 1]
    has_moved = number < game.round_number or game.forecasts_applied
    told, forecasts, before = game.action(played), game.forecasts(played), game.after_action(played)
    marker_moves, after = (game.movement(played), game.after_movement(played)) if has_moved else ({}, before)

    def course(company: str) -> CompanyRound:
        own = [(made, move) for made, move in told if made.company == company]
        ways = [*(move for _made, move in own), marker_moves.get(company, MarkerMove(0))]
        moves = tuple(made.steps for made, _move in own if isinstance(made, Moved))
        payouts = tuple(payout for way in ways for payout in way.payouts)
        return CompanyRound(moves, before[company], forecasts.get(company), after[company], payouts)

    return {company: course(company) for company in COMPANIES}


def differences(game: Game, rivals: Iterable[Game], numbers: Iterable[int]) -> Iterator[Doubt]:
    rivals = list(rivals)
    for number in numbers:
        others = [
            company_rounds(rival, number)
            for rival in rivals
            if rival.round_number >= number and rival.rounds[number - 1] is not game.rounds[number - 1]
        ]
        for company, course in company_rounds(game, number).items() if others else ():
            doubt = Doubt(
                number, company, tuple(dict.fromkeys((course, *(other[company] for other in others))))
            )
            if any(map(doubt.differs_in, PARTS)):
                yield doubt


def parts_in_doubt(doubts: Iterable[Doubt]) -> set[tuple[int, str, str]]:
    return {
        (doubt.round, doubt.company, part) for doubt in doubts for part in PARTS if doubt.differs_in(part)
    }
