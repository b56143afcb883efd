"""What the holders of each company must act on in a phase: splits, bankruptcies and dividends."""

from collections import defaultdict
from dataclasses import dataclass

from table_assistant.rules.game import Game
from table_assistant.rules.ledger.notes import DividendDeclared, latest
from table_assistant.rules.market import BANKRUPTCY, SPLIT, Payout
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import DECLARED_DIVIDEND


@dataclass(frozen=True)
class PayoutDue:
    """All of one company's payouts in one phase. One showing of the cards serves them all."""

    company: str
    payouts: tuple[Payout, ...]

    @property
    def is_optional(self) -> bool:
        """A dividend is paid on the cards that a holder chooses to show. Anything else takes them all."""
        return SPLIT not in self.payouts and BANKRUPTCY not in self.payouts


def payouts_due(game: Game, number: int, phase: Phase) -> tuple[PayoutDue, ...]:
    played = game.rounds[number - 1]
    payouts: defaultdict[str, tuple[Payout, ...]] = defaultdict(tuple)
    if phase is Phase.ACTION:
        for made, move in game.action(played):
            payouts[made.company] += move.payouts
    elif phase is Phase.MOVEMENT:
        payouts.update({company: move.payouts for company, move in game.movement(played).items()})
    elif phase is Phase.ROUND_END and (declared := latest(game, DividendDeclared, round=number)):
        payouts[declared.paying] = (Payout("dividend", DECLARED_DIVIDEND),)
    return tuple(PayoutDue(company, due) for company, due in payouts.items() if company and due)
