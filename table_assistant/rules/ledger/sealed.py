"""Sealed books: a round's record with the players' own notes in place of cards that are laid open.

A player without a phone, and a card without a note, leave the same doubts as a skipped step of the ledger.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.account import Account, payout_dollars
from table_assistant.rules.ledger.bookkeeper import Bookkeeper
from table_assistant.rules.ledger.events import FACE_DOWN, UNREAD, Call, Laid
from table_assistant.rules.ledger.notes import (
    DividendClaimed,
    DividendDeclared,
    PileChecked,
    SaleNoted,
    has_phone,
    latest,
    noted_cards,
)
from table_assistant.rules.ledger.piles import Pile, calls_in, piles_in
from table_assistant.rules.ledger.portfolio import ClueKind, Portfolio
from table_assistant.rules.ledger.portfolio_keeper import PortfolioKeeper
from table_assistant.rules.market import BANKRUPTCY, SPLIT, Payout
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import DECLARED_DIVIDEND


def unsealed_piles(game: Game, number: int) -> list[Pile]:
    """With the face-down cards named, in the piles that a player with a phone has won."""
    played, notes = game.rounds[number - 1], noted_cards(game, number)
    piles = piles_in(game, played)
    # A card that was moved to another pile may hide behind one that has no note.
    may_mislead = bool(game.able("moves_card")) and len(notes) < sum(pile.cards[FACE_DOWN] for pile in piles)

    def unsealed(pile: Pile) -> Pile:
        if not (pile.bid and has_phone(game, pile.bid.player)):
            return pile
        if checked := latest(game, PileChecked, player=pile.bid.player, round=number, pile=pile.number):
            cards = Counter(checked.cards)
            return replace(pile, cards=cards, certain=True, room=0, noted=cards - pile.cards)
        noted = Counter(card for place, card in notes if place == pile.number)
        if may_mislead or noted.total() > pile.cards[FACE_DOWN]:
            return pile
        return replace(pile, cards=pile.cards - Counter({FACE_DOWN: noted.total()}) + noted, noted=noted)

    return list(map(unsealed, piles)) if len(played.bids) >= game.piles_to_win(played) else piles


def is_known(pile: Pile) -> bool:
    return pile.certain and not (pile.room or pile.cards[FACE_DOWN] or pile.cards[UNREAD])


def sealed_calls(game: Game, number: int, phase: Phase) -> tuple[Call, ...]:
    declared = latest(game, DividendDeclared, round=number) if phase is Phase.ROUND_END else None
    if declared and declared.paying:
        return (Call(declared.paying, (Payout("dividend", DECLARED_DIVIDEND),)),)
    return calls_in(game, game.rounds[number - 1], phase)


def is_optional(call: Call) -> bool:
    """A dividend is paid on the cards that a holder chooses to show. Anything else takes them all."""
    return SPLIT not in call.payouts and BANKRUPTCY not in call.payouts


def most_to_lay(portfolio: Portfolio | PortfolioKeeper, company: str) -> tuple[int, int]:
    """Ordinary cards, with any that were never named, and split ones."""
    return portfolio.most(company) - portfolio.split[company], portfolio.split[company]


class SealedBookkeeper(Bookkeeper):
    def __init__(self, game: Game, number: int, opening: Sequence[Account]) -> None:
        super().__init__(game, number, opening)
        self.piles = unsealed_piles(game, number)
        self.with_phones = {
            seat for seat in game.setup.seats if has_phone(game, seat)
        } - self.played.not_bidding

    def _complete(self, seat: int, call: Call | None = None) -> bool:
        own = (pile for pile in self.piles if pile.bid and pile.bid.player == seat)
        return seat in self.with_phones and (self.phase is not Phase.DEMAND or all(map(is_known, own)))

    def _is_proof(self, seat: int, call: Call | None = None) -> bool:
        return seat in self.with_phones

    def _is_declared(self) -> bool:
        return latest(self.game, DividendDeclared, round=self.number) is not None

    def _knows_hand(self, seat: int) -> bool:
        return seat in self.with_phones and not self.accounts[seat].portfolio.frozen().unknown

    def _selling(self) -> None:
        self.laid = {seat: Laid(seat, self._sale(seat)) for seat in self.with_phones}
        super()._selling()

    def _sale(self, seat: int) -> Counter[Card]:
        """No more than the books have: the round may have been corrected since the sale was noted."""
        note, account = latest(self.game, SaleNoted, player=seat, round=self.number), self.accounts[seat]
        noted, sold = Counter(note.cards if note else {}), Counter[Card]()
        for company in COMPANIES if noted else ():
            ordinary, split, half = (Card.of(kind, company) for kind in (Kind.SHARE, Kind.SPLIT, Kind.HALF))
            most_ordinary, most_split = most_to_lay(account.portfolio, company)
            sold[ordinary], sold[split] = min(noted[ordinary], most_ordinary), min(noted[split], most_split)
            sold[half] = min(noted[half], most_split - sold[split])
        account.income_known &= sold == noted
        return +sold

    def _answer_calls(self) -> None:
        for call in sealed_calls(self.game, self.number, self.phase):
            for seat in self.game.setup.seats:
                (self._settle if seat in self.with_phones else self._answer)(seat, call)

    def _settle(self, seat: int, call: Call) -> None:
        account, company = self.accounts[seat], call.company
        portfolio = account.portfolio
        ordinary, split = portfolio.ordinary[company], portfolio.split[company]
        is_exact = portfolio.most(company) == ordinary + split
        wanted = {"player": seat, "phase": self.phase, "company": company}
        if is_optional(call) and (claim := latest(self.game, DividendClaimed, self.number, **wanted)):
            ordinary, split = min(claim.ordinary, most_to_lay(portfolio, company)[0]), min(claim.split, split)
            is_exact = (ordinary, split) == (claim.ordinary, claim.split)
        elif is_optional(call):  # until it is claimed, the likeliest is that they showed all
            account.cash_agrees &= not portfolio.most(company)
        account.income_known &= is_exact or call.payouts == (BANKRUPTCY,)
        reason = "splits" if SPLIT in call.payouts else "dividends"
        account.receive(reason, payout_dollars(call.payouts, ordinary, split, self.game.rules))
        if BANKRUPTCY in call.payouts:
            portfolio.show(company, ordinary, split, ClueKind.DISCARDED)
            portfolio.go_bankrupt(company, None)
        elif SPLIT in call.payouts:
            portfolio.split_up(company, ordinary)
