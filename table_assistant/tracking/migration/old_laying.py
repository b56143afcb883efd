"""Turns what the camera saw in a game of the old ledger into that ledger's entries.

Players laid their fees, sales and shown shares in the lane of the pile that they had won.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import BookEntry
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import books_at
from table_assistant.rules.ledger.events import (
    ACTIONS,
    FEES,
    HALF_SALES,
    PILE_CARDS,
    SHARES,
    entries_of,
    sale_cards,
)
from table_assistant.rules.ledger.portfolio import Portfolio
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.rules.phases import Phase
from table_assistant.tracking import bids, piles
from table_assistant.tracking.migration.old_books import (
    AuctionOver,
    Declared,
    Glimpsed,
    Laid,
    LaidBookkeeper,
    VarietyClaimed,
    claim_of,
    due_in,
    laid_by,
)
from table_assistant.tracking.observations import SOME_SHARE, CameraView, LyingCard
from table_assistant.tracking.observe_cards import SAME_PLACE, distance

ANY_SHARE = (*SHARES, SOME_SHARE)
BEFORE_SELLING = (Phase.DEMAND, Phase.ACTION)
LAYING_PHASES = (*BEFORE_SELLING, Phase.SELLING, Phase.MOVEMENT, Phase.ROUND_END)


class CardState(Enum):
    LYING = auto()
    CLEARED = auto()  # with all the rest of its lane
    WITHDRAWN = auto()  # while others stayed
    MOVED = auto()  # to another player's lane


@dataclass(frozen=True)
class LaneCard:
    seat: int  # in whose lane
    card: LyingCard
    state: CardState = CardState.LYING
    again: bool = False  # one of its name had been taken from that lane, and may be the same card


class Laying:
    """`game`, `step` and `view` are kept at the moment that is being read. Entries are added to the game."""

    def __init__(self, game: Game, angles: Mapping[LyingCard, str]) -> None:
        """`angles` has the cards that lay "slanted" or "crosswise" in their lane."""
        self.game, self.step, self.view, self._angles = game, 0, CameraView(), angles
        self._spent: dict[int, LyingCard] = {}  # as they lay when their step ended
        self._laid: list[LaneCard] = []  # in this step

    def enter(self, *entries: BookEntry) -> None:
        game = self.game
        played = replace(game.round, entries=(*game.round.entries, *((game.phase, one) for one in entries)))
        self.game = replace(game, rounds=(*game.rounds[:-1], played))

    def read(self) -> None:
        """Enters all that lies open."""
        game, earlier = self.game, self._laid
        if not (self.view.cards or earlier):
            return
        if game.phase is Phase.SUPPLY or (game.phase is Phase.DEMAND and not self.step):
            self.enter(*piles.changes(game, self._fresh(PILE_CARDS)))
        elif game.phase in LAYING_PHASES:
            shown = {card.name.company for card in self._fresh(SHARES) if card.name}
            if self._is_declaring and len(shown) == 1 and not entries_of(game.round, Declared):
                self.enter(Declared(shown.pop()))
            self._follow()
            self._claim_variety()
            names = self._asked_for()
            for seat in game.setup.seats if names else ():
                was, own = (
                    [one for one in laid if one.seat == seat and one.card.name in (None, *names)]
                    for laid in (earlier, self._laid)
                )
                if (was or own) and (new := self._entry(seat, own, was)) != self._booked(seat):
                    self.enter(new)

    def close(self) -> None:
        """Ends a step. Shares that lay in a lane and were not entered put the books in doubt."""
        game = self.game
        if game.phase not in LAYING_PHASES:
            return
        self.read()
        if game.phase is Phase.DEMAND and not self.step:
            self.enter(AuctionOver())
            names = [name for name in (*PILE_CARDS, *ANY_SHARE) if name.kind not in (Kind.FEE, Kind.ACTION)]
        else:
            self.enter(*(Glimpsed(seat) for seat in game.setup.seats if self._was_glimpsed(seat)))
            # Before Selling, shares that nobody asked for are the first sales.
            names = [*self._asked_for(), *(() if game.phase in BEFORE_SELLING else ANY_SHARE)]
        self._laid = []
        self.spend(
            c for c in (*self.view.cards, *self.view.vanished) if c.name in names and not self._is_spent(c)
        )

    def spend(self, cards: Iterable[LyingCard]) -> None:
        """Marks cards as dealt with, so that no later step books them."""
        self._spent |= {card.number: card for card in cards if card.name}

    def new_round(self) -> None:
        """Forgets the cards that have gone: one that is dealt where another once lay is not that card."""
        self._spent = {c.number: self._spent[c.number] for c in self.view.cards if c.number in self._spent}

    def give(self, seat: int) -> None:
        """Books the cards that lie in nobody's lane for this player."""
        booked = {laid.card.number for laid in self._laid}
        fresh = (card for card in self._fresh(self._asked_for()) if card.number not in booked)
        cards = [card for card in fresh if card.name and self._owner(card.pile) is None]
        is_sale = self.game.phase is Phase.SELLING
        new = self._as_sales(seat, cards) if is_sale else self._as_shown(seat, _names(cards))
        self._laid = [*self._laid, *(LaneCard(seat, card) for card in cards)]
        self.enter(Laid(seat, dict(new + Counter(self._booked(seat).cards)), by_hand=True))

    @property
    def _is_declaring(self) -> bool:
        """Whether this is the step in which an investor may declare a dividend."""
        return (
            self.game.phase is Phase.ROUND_END and not self.step and bool(self.game.able("declares_dividend"))
        )

    @property
    def _has_lanes(self) -> bool:
        return bids.is_complete(self.game) and self.view.coverage.bids

    def _owner(self, pile: int) -> int | None:
        won = (bid.player for bid in self.game.round.bids if bid.pile == pile)
        return next(won, None) if bids.is_complete(self.game) else None

    def _booked(self, seat: int) -> Laid:
        return laid_by(self.game.round, self.game.phase, seat)

    def _portfolio(self, seat: int) -> Portfolio:
        game = self.game
        return books_at(game, game.round_number, game.phase, False, LaidBookkeeper).accounts[seat].portfolio

    def _bankrupt(self, phase: Phase) -> list[str]:
        return [
            one.company
            for one in due_in(self.game, self.game.round_number, phase)
            if BANKRUPTCY in one.payouts
        ]

    def _asked_for(self) -> list[Card]:
        """The cards that this step books."""
        game, phase = self.game, self.game.phase
        if phase is Phase.DEMAND:
            return list(FEES) if self.step else []
        if phase is Phase.SELLING:  # those of a company that has just gone bankrupt are late discards
            return [n for c in COMPANIES if c not in self._bankrupt(Phase.ACTION) for n in sale_cards(c)]
        due = () if phase is Phase.ROUND_END and self.step else due_in(game, game.round_number, phase)
        shares = [name for one in due for name in sale_cards(one.company)[:2]]
        return [*shares, *(ACTIONS if phase is Phase.ACTION else ())]

    def _is_spent(self, card: LyingCard) -> bool:
        old = self._spent.get(card.number)
        return card.stale or (old is not None and card.pile in (old.pile, 0))

    def _fresh(self, names: Collection[Card]) -> list[LyingCard]:
        """The cards that no step has booked: those with these names, and those that could not be named."""
        return [card for card in self.view.cards if card.name in (None, *names) and not self._is_spent(card)]

    def _follow(self) -> None:
        """Notes what has become of every card that was laid in a lane in this step."""
        cards = self._fresh((*self._asked_for(), *ANY_SHARE))
        for card in self.view.cards if self.game.phase is Phase.SELLING else ():
            # A leftover that moves was either nudged or laid again to be sold.
            old = self._spent.get(card.number)
            is_left = self._is_spent(card) and card.name in (*self._asked_for(), SOME_SHARE)
            if (
                old
                and is_left
                and (distance(old, card) > SAME_PLACE or self._angles.get(old) != self._angles.get(card))
            ):
                cards.append(replace(card, name=None))
        lying = {(seat, card.number): card for card in cards if (seat := self._owner(card.pile)) is not None}

        def by_now(laid: LaneCard) -> LaneCard:
            if card := lying.get((laid.seat, laid.card.number)):
                return replace(laid, card=card, state=CardState.LYING)
            if any(number == laid.card.number for _seat, number in lying):
                return replace(laid, state=CardState.MOVED)
            others_stay = any(seat == laid.seat and card.name for (seat, _number), card in lying.items())
            gone = CardState.WITHDRAWN if others_stay else CardState.CLEARED
            return replace(laid, state=gone) if laid.state is CardState.LYING else laid

        now, known = list(map(by_now, self._laid)), {(laid.seat, laid.card.number) for laid in self._laid}
        for (seat, number), card in lying.items():
            if (seat, number) not in known:
                gone = [laid for laid in now if laid.seat == seat and laid.state is not CardState.LYING]
                # An unclear card that gives way to a clear one has been spread out.
                now = [laid for laid in now if laid not in gone or laid.card.name or not card.name]
                now.append(LaneCard(seat, card, again=any(laid.card.name == card.name for laid in gone)))
        self._laid = now

    def _entry(self, seat: int, own: Sequence[LaneCard], was: Sequence[LaneCard]) -> Laid:
        """What a player has laid by now. A seller may think again; any other card counts once it is shown."""
        old = self._booked(seat)
        if old.by_hand:  # it stands, but does not speak for a card that comes later
            has_more = {one.card.number for one in own if one.card.name} - {one.card.number for one in was}
            return replace(old, unsure=True) if has_more else old
        lying, cleared, withdrawn, moved = (
            [one.card for one in own if one.state is state] for state in CardState
        )
        unsure = bool(moved) or any(card.between for card in lying) or any(not one.card.name for one in own)
        if self.game.phase is not Phase.SELLING:
            before = () if moved else Counter(old.cards).elements()
            shown = Counter(Card.of(Kind.SHARE, name.company) if name.company else name for name in before)
            # Discards that are laid one at a time look like one card that is laid again.
            discards = [Card.of(Kind.SHARE, company) for company in self._bankrupt(self.game.phase)]
            unsure |= any(one.again and one.card.name in discards for one in own)
            return Laid(seat, dict(self._as_shown(seat, shown | _names(lying))), unsure)
        sold = self._as_sales(seat, sorted((*cleared, *lying), key=lambda card: card.number))
        if old.cards and not was:  # on a return to Selling, these may be the earlier sale's cards or more
            return Laid(seat, dict(sold | Counter(old.cards)), unsure=True, by_hand=True)
        return Laid(seat, dict(sold), unsure or bool(withdrawn) or any(one.again for one in own))

    def _as_shown(self, seat: int, shown: Counter[Card]) -> Counter[Card]:
        """Takes a player's split cards to be the first that they show, since those pay most."""
        for name in [name for name in shown if name in SHARES]:
            split = min(shown[name], self._portfolio(seat).split[name.company])
            shown[Card.of(Kind.SPLIT, name.company)], shown[name] = split, shown[name] - split
        return +shown

    def _as_sales(self, seat: int, cards: Sequence[LyingCard]) -> Counter[Card]:
        """Tells ordinary, split and half sales apart by their angle, where the player has split cards."""
        sold, portfolio = Counter[Card](), self._portfolio(seat)
        for company, angle in ((card.name.company, self._angles.get(card)) for card in cards if card.name):
            ordinary, split, half = sale_cards(company)
            split_left = portfolio.split[company] - sold[split] - sold[half]
            ordinary_left = portfolio.most(company) - portfolio.split[company] - sold[ordinary]
            may_halve = self.game.rules.half_sales_left(sum(sold[name] for name in HALF_SALES)) > 0
            is_ordinary = split_left <= 0 or (not angle and ordinary_left > 0)
            sold[ordinary if is_ordinary else half if may_halve and angle == "slanted" else split] += 1
        return sold

    def _claim_variety(self) -> None:
        is_due = self.game.phase is Phase.ROUND_END and not self._is_declaring
        for seat in self.game.able("earns_variety") if is_due else ():
            old = claim_of(self.game.round, seat) or VarietyClaimed(seat, 0)
            cards = (c for c in self._fresh(SHARES) if self._owner(c.pile) == seat or not self._has_lanes)
            laid = {name.company for name in _names(cards)}
            shown = tuple(company for company in COMPANIES if company in old.shown or company in laid)
            if shown != old.shown and not old.by_hand:
                self.enter(VarietyClaimed(seat, len(shown), shown, unsure=True))

    def _was_glimpsed(self, seat: int) -> bool:
        game, entry = self.game, self._booked(seat)
        own = [one for one in self._laid if one.seat == seat and one.card.name in ANY_SHARE]
        if game.phase in BEFORE_SELLING:  # the owner of those that still lie there is already selling
            own = [one for one in own if one.state is not CardState.LYING]
        entered = {name.company for name in entry.cards if name.company}
        if game.phase is Phase.ROUND_END and not self._is_declaring:
            if not due_in(game, game.round_number, Phase.MOVEMENT):
                return False  # nothing can be late, so these are the next round's
            entered = set((claim_of(game.round, seat) or VarietyClaimed(seat, 0)).shown)
        return not entry.by_hand and any(
            name.company not in entered for name in _names(one.card for one in own)
        )


def _names(cards: Iterable[LyingCard]) -> Counter[Card]:
    return Counter(card.name for card in cards if card.name)
