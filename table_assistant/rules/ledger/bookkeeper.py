"""Enters one round of a game's record in the players' accounts, phase by phase."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules import auction
from table_assistant.rules.events import MarkerSet
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.account import Account, fees_in, payout_dollars, sale_dollars
from table_assistant.rules.ledger.account_keeper import AccountKeeper
from table_assistant.rules.ledger.events import (
    ACTIONS,
    FACE_DOWN,
    FEES,
    GOODS,
    UNREAD,
    BooksAdjusted,
    Call,
    Glimpsed,
    Laid,
    Settled,
    claims_of,
    entries_of,
)
from table_assistant.rules.ledger.piles import Pile, calls_in, cards_in_piles, piles_in, taken, won_face_up
from table_assistant.rules.ledger.portfolio import ClueKind
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.rules.phases import Phase, evening_phases


def prices_at(game: Game, spaces: Mapping[str, int]) -> dict[str, int]:
    return {company: game.setup.tracks[company].price(space) for company, space in spaces.items()}


class Bookkeeper:
    def __init__(self, game: Game, number: int, opening: Sequence[Account]) -> None:
        self.game, self.number, self.played = game, number, game.rounds[number - 1]
        self.accounts = tuple(AccountKeeper(account, game.rules) for account in opening)
        self.phase = Phase.SETUP
        self.piles = piles_in(game, self.played)
        # Players who may have laid cards that are not on record.
        self.out_of_turn = {seen.player for seen in entries_of(self.played, Glimpsed)}
        self.laid: dict[int, Laid] = {}
        self.settled: Settled | None = None
        self.under_way = False  # what is missing from this phase may yet come
        self.steps: dict[Phase, Callable[[], None]] = {
            Phase.BONDS: self._bonds,
            Phase.DEMAND: self._demand,
            Phase.ACTION: self._action,
            Phase.SELLING: self._selling,
            Phase.MOVEMENT: self._movement,
            Phase.ROUND_END: self._round_end,
        }

    def keep(self, until: Phase | None = None, *, inclusive: bool = False) -> tuple[Account, ...]:
        """The accounts after the whole round, or up to a phase under way. Adjustments always count."""
        order = evening_phases(self.game.setup)
        reached = order.index(until) if until else len(order)
        for seat in self.played.not_bidding:  # nobody shows or discards the cards of a player who is away
            self.accounts[seat].portfolio.lose_track(*COMPANIES)
            self.accounts[seat].income_known = False
        for index, phase in enumerate(order):
            self.phase, self.under_way = phase, index == reached
            self._keep_phase(happened=index < reached + inclusive)
        return tuple(account.frozen() for account in self.accounts)

    def _keep_phase(self, *, happened: bool) -> None:
        before: list[BooksAdjusted] = []
        after: list[BooksAdjusted] = []
        self.laid, self.settled = {}, None
        for entry in (entry for when, entry in self.played.entries if when is self.phase):
            if isinstance(entry, Laid):
                self.laid[entry.player] = entry
            elif isinstance(entry, Settled):
                self.settled = entry
            elif isinstance(entry, BooksAdjusted):
                # Cash has to be there for a bid, but a pile has to be won before its cards can be mended.
                late = self.settled or (self.phase is Phase.DEMAND and entry.item != "cash")
                (after if late else before).append(entry)
        for account in self.accounts:
            account.portfolio.now = (self.number, self.phase)
        for made in before:
            self.accounts[made.player].adjust(made.item, made.change)
        if happened and self.phase in self.steps:
            self.steps[self.phase]()
        for made in after:
            self.accounts[made.player].adjust(made.item, made.change)

    def _laid(self, seat: int) -> Laid:
        return self.laid.get(seat) or Laid(seat)

    def _complete(self, seat: int, call: Call | None = None) -> bool:
        """Whether all that the player laid open in this phase is on record."""
        settled = self.settled
        if not settled or (call and call not in settled.calls):
            return False
        laid = self._laid(seat)
        return not laid.unsure and (laid.by_hand or not settled.unsure)

    def _is_proof(self, seat: int, call: Call | None = None) -> bool:
        """Cards that only the camera has read may be somebody else's, or laid for another purpose."""
        laid, is_open = self._laid(seat), self.under_way and self.game.keeps_books
        return not laid.unsure and (laid.by_hand or is_open or self._complete(seat, call))

    def _bonds(self) -> None:
        for seat, count in self.played.bonds.items():
            self.accounts[seat].bonds += count
            self.accounts[seat].pay("bonds", count * self.game.setup.bond_price)

    def _demand(self) -> None:
        if self.under_way and not (self.game.round.piles_taken and self.game.keeps_books):
            return  # the bids may still change
        finished = len(self.played.bids) >= self.game.piles_to_win(self.played)
        for pile in self.piles:
            if pile.bid:
                account = self.accounts[pile.bid.player]
                account.pay("bids", auction.cost(self.game, pile.bid))
                self._take_pile(account, replace(pile, certain=pile.certain and finished))
        for account in () if finished else self.accounts:
            # Even the bids on record may have been beaten, so anybody may have won anything.
            account.portfolio.win_face_down(cards_in_piles(self.game, self.played), certain=False)
            account.income_known = False
        for seat, account in enumerate(self.accounts):
            account.take_fees(fees_in(self._turn_over(seat, FEES, is_proof=self._is_proof(seat))))
            account.income_known &= self._complete(seat) or self.under_way

    @staticmethod
    def _take_pile(account: AccountKeeper, pile: Pile) -> None:
        for card, count in (+pile.cards).items():
            if card.kind is Kind.SHARE:
                for step, cards in (
                    (ClueKind.WON, count - pile.noted[card]),
                    (ClueKind.NOTED, pile.noted[card]),
                ):
                    if cards:
                        account.portfolio.win(card.company, cards, certain=pile.certain, step=step)
            elif card in GOODS:
                account.goods[card] += count
        account.portfolio.win_face_down(pile.cards[FACE_DOWN] + pile.cards[UNREAD], pile.number)
        account.portfolio.win_face_down(pile.room, pile.number, certain=False)

    def _turn_over(self, seat: int, names: tuple[Card, ...], *, is_proof: bool) -> Counter[Card]:
        cards, portfolio = taken(self.piles, self._laid(seat), names), self.accounts[seat].portfolio
        for name, count in (cards - won_face_up(self.piles, seat, names)).items():
            if is_proof:
                portfolio.turn_over(name, count)
            else:
                portfolio.doubt_face_down(count)
        return cards

    def _action(self) -> None:
        # Booms and Busts need no press: the markers confirm them, unless one was laid in the wrong place.
        seats = self.game.setup.seats
        laid = sum(taken(self.piles, self._laid(seat), ACTIONS).total() for seat in seats)
        for seat in seats:
            self._turn_over(seat, ACTIONS, is_proof=self._is_proof(seat) or laid <= len(self.played.moves))
        self._markers_set({made.company for made in self.played.moves if isinstance(made, MarkerSet)})
        self._answer_calls()

    def _markers_set(self, companies: set[str]) -> None:
        """A marker that was simply put right may have been through a split or a bankruptcy."""
        for account in self.accounts:
            account.portfolio.lose_track(*companies)
            account.portfolio.may_be_split |= companies

    def _selling(self) -> None:
        prices = prices_at(self.game, self.game.after_action(self.played))
        for seat, account in enumerate(self.accounts):
            cards, portfolio = Counter(self._laid(seat).cards), account.portfolio
            for company in COMPANIES if cards else ():
                sold = [cards[Card.of(kind, company)] for kind in (Kind.SHARE, Kind.SPLIT, Kind.HALF)]
                if any(sold):
                    (portfolio.sell if self._is_proof(seat) else portfolio.may_have_sold)(company, *sold)
            account.receive("sales", sale_dollars(cards, prices, account.investors, self.game.rules))
            is_whole = self._complete(seat) or (self.under_way and self._is_proof(seat))
            if seat in self.out_of_turn or not is_whole:
                portfolio.lose_track(*COMPANIES)
                account.income_known = False

    def _movement(self) -> None:
        self._markers_set(set(self.played.closing))
        self._answer_calls()
        unknown = set(COMPANIES).difference(self.game.forecasts(self.played))
        if unknown and not (self.under_way or self._cut_short()):  # they may have paid, split or failed
            self._markers_set(unknown)
            self._doubt_cash()

    def _doubt_cash(self) -> None:
        for account in self.accounts:
            account.income_known = False

    def _round_end(self) -> None:
        if len(self.game.forecasts(self.played)) < len(COMPANIES) and self._cut_short():
            return
        self._answer_calls()
        if self.game.able("declares_dividend") and not (self._is_declared() or self.under_way):
            self._doubt_cash()
        claims = claims_of(self.played)
        for seat, account in enumerate(self.accounts):
            account.receive("interest", account.bonds * self.game.rules.bond_interest)
            if seat in claims:
                account.income_known &= self.under_way or not claims[seat].unsure
                for company in () if claims[seat].unsure else claims[seat].shown:
                    split = min(1, account.portfolio.split[company])
                    account.portfolio.show(company, 1 - split, split)
                account.receive("variety", claims[seat].count * self.game.rules.variety_bonus)
            elif seat in self.game.able("earns_variety") and not self.under_way:
                known = sum(account.portfolio.known(company) > 0 for company in COMPANIES)
                account.receive("variety", known * self.game.rules.variety_bonus)
                account.income_known &= self._knows_hand(seat)

    def _is_declared(self) -> bool:
        return self.settled is not None

    def _knows_hand(self, seat: int) -> bool:
        return False

    def _cut_short(self) -> bool:
        return self.played is self.game.round and not self.under_way

    def _answer_calls(self) -> None:
        for call in calls_in(self.game, self.played, self.phase):
            for seat in self.game.setup.seats:
                if self._complete(seat, call) or not self.under_way:
                    self._answer(seat, call)

    def _answer(self, seat: int, call: Call) -> None:
        account, company = self.accounts[seat], call.company
        portfolio, cards = account.portfolio, Counter(self._laid(seat).cards)
        ordinary, split = cards[Card.of(Kind.SHARE, company)], cards[Card.of(Kind.SPLIT, company)]
        complete, bankrupt = self._complete(seat, call), BANKRUPTCY in call.payouts
        if complete or (ordinary + split and self._is_proof(seat, call)):
            portfolio.show(company, ordinary, split, ClueKind.DISCARDED if bankrupt else ClueKind.SHOWN)
        if not complete:
            # The likeliest is that they showed all that they are known to hold.
            ordinary, split = max(ordinary, portfolio.ordinary[company]), portfolio.split[company]
            account.income_known &= call.payouts == (BANKRUPTCY,)
        reason = "splits" if SPLIT in call.payouts else "dividends"
        account.receive(reason, payout_dollars(call.payouts, ordinary, split, self.game.rules))
        if bankrupt:
            checked = complete and seat not in self.out_of_turn
            portfolio.go_bankrupt(company, ordinary + split if checked else None)
        elif SPLIT in call.payouts:
            portfolio.split_up(company, ordinary)
