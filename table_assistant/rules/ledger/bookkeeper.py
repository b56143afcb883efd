"""Enters one round of a game's record, and the players' notes on it, in their accounts.

For a player with no phone the books take the likeliest course, and widen their bounds.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules import auction
from table_assistant.rules.events import MarkerSet
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.accounts import (
    Account,
    AccountKeeper,
    Pile,
    fees_in,
    payout_dollars,
    sale_dollars,
)
from table_assistant.rules.ledger.events import (
    FACE_DOWN,
    GOODS,
    UNREAD,
    BooksAdjusted,
    entries_of,
    sale_cards,
)
from table_assistant.rules.ledger.notes import DividendClaimed, DividendDeclared, SaleNoted, has_phone, latest
from table_assistant.rules.ledger.payouts import PayoutDue, payouts_due
from table_assistant.rules.ledger.piles import cards_in_piles, piles_in
from table_assistant.rules.ledger.portfolio import ClueKind, Portfolio, PortfolioKeeper
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.rules.phases import Phase, evening_phases


def most_to_lay(portfolio: Portfolio | PortfolioKeeper, company: str) -> tuple[int, int]:
    """How many ordinary cards the player may have, with any that were never named, and how many split."""
    return portfolio.most(company) - portfolio.split[company], portfolio.split[company]


def cards_sold(noted: Mapping[Card, int], portfolio: Portfolio | PortfolioKeeper) -> Counter[Card]:
    """What was noted as sold, but no more than the books have, which a correction may have changed."""
    wanted, sold = Counter(noted), Counter[Card]()
    for company in COMPANIES if wanted else ():
        ordinary, split, half = sale_cards(company)
        most_ordinary, most_split = most_to_lay(portfolio, company)
        sold[ordinary], sold[split] = min(wanted[ordinary], most_ordinary), min(wanted[split], most_split)
        sold[half] = min(wanted[half], most_split - sold[split])
    return +sold


def cards_shown(claim: DividendClaimed, portfolio: Portfolio | PortfolioKeeper) -> tuple[int, int]:
    """The ordinary and split cards that a claim is paid for, by the books as they are now."""
    if claim.is_all:
        return portfolio.ordinary[claim.company], portfolio.split[claim.company]
    most_ordinary, most_split = most_to_lay(portfolio, claim.company)
    return min(claim.ordinary, most_ordinary), min(claim.split, most_split)


class Bookkeeper:
    def __init__(self, game: Game, number: int, opening: Sequence[Account]) -> None:
        self.game, self.number, self.played = game, number, game.rounds[number - 1]
        self.accounts = tuple(AccountKeeper(account, game.rules) for account in opening)
        self.piles = piles_in(game, number)
        self.with_phones = {s for s in game.setup.seats if has_phone(game, s)} - self.played.not_bidding
        self.phase = Phase.SETUP
        self.under_way = False  # what is missing from this phase may yet come
        self.is_last = False  # no round follows, so this one may have been cut short

    def keep(self, until: Phase | None = None, *, inclusive: bool = False) -> tuple[Account, ...]:
        """The accounts after the whole round, or up to a phase under way. Adjustments always count."""
        steps: dict[Phase, Callable[[], None]] = {
            Phase.BONDS: self.bonds,
            Phase.DEMAND: self.demand,
            Phase.ACTION: self.action,
            Phase.SELLING: self.selling,
            Phase.MOVEMENT: self.movement,
            Phase.ROUND_END: self.round_end,
        }
        order = evening_phases(self.game.setup)
        reached = order.index(until) if until else len(order)
        self.is_last = until is not None and self.number == self.game.round_number
        for seat in self.played.not_bidding:  # nobody shows or discards the cards of a player who is away
            self.lose_track(seat)
        for index, phase in enumerate(order):
            self.phase, self.under_way = phase, index == reached
            for account in self.accounts:
                account.portfolio.now = (self.number, phase)
            before, after = self.adjustments()
            self._adjust(before)
            if index < reached + inclusive and phase in steps:
                steps[phase]()
            self._adjust(after)
        return tuple(account.frozen() for account in self.accounts)

    def adjustments(self) -> tuple[list[BooksAdjusted], list[BooksAdjusted]]:
        """Those of this phase that count before it, and those that count after it."""
        made = entries_of(self.played, BooksAdjusted, self.phase)
        # Cash has to be there for a bid, but a pile has to be won before its cards can be mended.
        after = [one for one in made if self.phase is Phase.DEMAND and one.item != "cash"]
        return [one for one in made if one not in after], after

    def bonds(self) -> None:
        for seat, count in self.played.bonds.items():
            self.accounts[seat].bonds += count
            self.accounts[seat].pay("bonds", count * self.game.setup.bond_price)

    def demand(self) -> None:
        if self.under_way:
            return  # the bids may still change
        self.take_piles()
        for seat, account in enumerate(self.accounts):
            account.take_fees(fees_in(self.cards_won(seat)))
            account.income_known &= seat in self.with_phones and all(p.is_known for p in self._won_by(seat))

    def action(self) -> None:
        self._markers_set({made.company for made in self.played.moves if isinstance(made, MarkerSet)})
        self.settle_payouts()

    def selling(self) -> None:
        for seat in self.game.setup.seats:
            if seat in self.with_phones:
                self.sell(seat, self._sale(seat))
            else:
                self.lose_track(seat)

    def movement(self) -> None:
        self._markers_set(set(self.played.closing))
        self.settle_payouts()
        unknown = set(COMPANIES).difference(self.game.forecasts(self.played))
        if unknown and not (self.under_way or self.is_last):  # they may have paid, split or failed
            self._markers_set(unknown)
            self._doubt_cash()

    def round_end(self) -> None:
        if len(self.game.forecasts(self.played)) < len(COMPANIES) and self.is_last and not self.under_way:
            return
        self.settle_payouts()
        if self.game.able("declares_dividend") and not (self.is_declared() or self.under_way):
            self._doubt_cash()
        for seat, account in enumerate(self.accounts):
            account.receive("interest", account.bonds * self.game.rules.bond_interest)
            self.pay_for_variety(seat)

    def take_piles(self) -> None:
        """Has each winner pay their bid and take the pile's shares and commodities."""
        finished = self.game.is_auction_complete(self.played)
        for pile in self.piles:
            if pile.bid:
                account = self.accounts[pile.bid.player]
                account.pay("bids", auction.cost(self.game, pile.bid))
                _take_pile(account, replace(pile, certain=pile.certain and finished))
        for account in () if finished else self.accounts:
            # Even the bids on record may have been beaten, so anybody may have won anything.
            account.portfolio.win_face_down(cards_in_piles(self.game, self.played), certain=False)
            account.income_known = False

    def cards_won(self, seat: int) -> Counter[Card]:
        return sum((Counter(pile.cards) for pile in self._won_by(seat)), Counter())

    def sell(self, seat: int, cards: Counter[Card]) -> None:
        for company in COMPANIES:
            if any(sold := [cards[name] for name in sale_cards(company)]):
                self.accounts[seat].portfolio.sell(company, *sold)
        self.pay_for_sale(seat, cards)

    def pay_for_sale(self, seat: int, cards: Counter[Card]) -> None:
        account, prices = self.accounts[seat], self.game.prices_at(self.game.after_action(self.played))
        account.receive("sales", sale_dollars(cards, prices, account.investors, self.game.rules))

    def lose_track(self, seat: int) -> None:
        """Notes that the player may have sold anything."""
        self.accounts[seat].portfolio.lose_track(*COMPANIES)
        self.accounts[seat].income_known = False

    def is_declared(self) -> bool:
        return latest(self.game, DividendDeclared, round=self.number) is not None

    def pay_for_variety(self, seat: int) -> None:
        account = self.accounts[seat]
        if seat in self.game.able("earns_variety") and not self.under_way:
            known = sum(account.portfolio.known(company) > 0 for company in COMPANIES)
            account.receive("variety", known * self.game.rules.variety_bonus)
            account.income_known &= seat in self.with_phones and not account.portfolio.frozen().unknown

    def settle_payouts(self) -> None:
        for due in payouts_due(self.game, self.number, self.phase):
            for seat in self.game.setup.seats:
                self.settle(seat, due)

    def settle(self, seat: int, due: PayoutDue) -> None:
        """Pays one player for one company. Unless they claim otherwise, they show all that they hold."""
        account, company = self.accounts[seat], due.company
        portfolio, has_notes = account.portfolio, seat in self.with_phones
        ordinary, split = portfolio.ordinary[company], portfolio.split[company]
        is_exact = has_notes and portfolio.most(company) == ordinary + split
        if has_notes and due.is_optional:
            wanted = {"player": seat, "phase": self.phase, "company": company}
            if claim := latest(self.game, DividendClaimed, self.number, **wanted):
                (ordinary, split), is_exact = cards_shown(claim, portfolio), True
            else:
                account.cash_agrees &= not portfolio.most(company)
        account.income_known &= is_exact or due.payouts == (BANKRUPTCY,)
        if has_notes and BANKRUPTCY in due.payouts:
            portfolio.show(company, ordinary, split, ClueKind.DISCARDED)
        self.pay_out(seat, due, ordinary, split)

    def pay_out(self, seat: int, due: PayoutDue, ordinary: int, split: int) -> None:
        """Pays for these cards, and then splits or discards them."""
        account, reason = self.accounts[seat], "splits" if SPLIT in due.payouts else "dividends"
        account.receive(reason, payout_dollars(due.payouts, ordinary, split, self.game.rules))
        if BANKRUPTCY in due.payouts:
            account.portfolio.go_bankrupt(due.company)
        elif SPLIT in due.payouts:
            account.portfolio.split_up(due.company, ordinary)

    def _won_by(self, seat: int) -> list[Pile]:
        return [pile for pile in self.piles if pile.bid and pile.bid.player == seat]

    def _sale(self, seat: int) -> Counter[Card]:
        note, account = latest(self.game, SaleNoted, player=seat, round=self.number), self.accounts[seat]
        noted = Counter(note.cards if note else {})
        sold = cards_sold(noted, account.portfolio)
        account.cash_agrees &= sold == noted
        return sold

    def _adjust(self, adjustments: Iterable[BooksAdjusted]) -> None:
        for made in adjustments:
            self.accounts[made.player].adjust(made.item, made.change)

    def _markers_set(self, companies: set[str]) -> None:
        """Widens the bounds, since a marker that was simply put right may have split or gone bankrupt."""
        for account in self.accounts:
            account.portfolio.lose_track(*companies)
            account.portfolio.may_be_split |= companies

    def _doubt_cash(self) -> None:
        for account in self.accounts:
            account.income_known = False


def _take_pile(account: AccountKeeper, pile: Pile) -> None:
    for card, count in pile.cards.items():
        if card.kind is Kind.SHARE:
            for step, cards in ((ClueKind.WON, count - pile.noted[card]), (ClueKind.NOTED, pile.noted[card])):
                if cards:
                    account.portfolio.win(card.company, cards, certain=pile.certain, step=step)
        elif card in GOODS:
            account.goods[card] += count
    account.portfolio.win_face_down(pile.cards[FACE_DOWN] + pile.cards[UNREAD], pile.number)
    account.portfolio.win_face_down(pile.room, pile.number, certain=False)
