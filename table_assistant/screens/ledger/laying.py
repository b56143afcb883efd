"""Cards that players lay open: whose they are, what they mean, and what the bank pays for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import SeenCard
from table_assistant.rules.events import Event
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.account import fees_in, payout_dollars, sale_dollars
from table_assistant.rules.ledger.books import books_before
from table_assistant.rules.ledger.events import (
    ACTIONS,
    FACE_DOWN,
    FEES,
    GOODS,
    HALF_SALES,
    LAID_IN,
    SHARES,
    Call,
    Glimpsed,
    Laid,
    Settled,
    laid_in,
    settled_in,
)
from table_assistant.rules.ledger.piles import calls_in, piles_in, taken
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger.looking import (
    can_look,
    fresh_cards,
    lanes_in_view,
    left_lying,
    spend_cards,
)
from table_assistant.screens.session import GameSession
from table_assistant.tracking.card_tracking import among
from table_assistant.tracking.lanes import LONGEST_ROW, Lanes, Lie


class Laying:
    """One phase's cards. Each player's place is the lane of the pile that they won this round."""

    def __init__(self, session: GameSession) -> None:
        self.session = session
        self._last_seen: dict[int, Counter[str]] = {}
        self._in_lane: dict[int, list[SeenCard]] = {}
        self._sold: dict[int, list[SeenCard]] = {}  # cards that were cleared away after their sale
        self._lifted: set[int] = set()  # players who took up a card that had been read
        self._doubted: set[int] = set()
        self._glimpsed: dict[int, set[str]] = {}  # companies; never stored
        played = self.game.round
        skipped_out = laid_in(played, Phase.SELLING) and not settled_in(played, Phase.SELLING)
        if self.game.phase is Phase.MOVEMENT and skipped_out and not laid_in(played, Phase.MOVEMENT):
            spend_cards(
                session, SHARES
            )  # the table caught up from Selling, and its sales may still lie there

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def calls(self) -> tuple[Call, ...]:
        return calls_in(self.game, self.game.round, self.game.phase)

    def names(self) -> list[str]:
        """The entries that this step takes."""
        phase = self.game.phase
        if phase is Phase.DEMAND:
            return list(FEES)
        companies = [call.company for call in self.calls]
        if phase is Phase.SELLING:  # nobody can hold what has just gone bankrupt: those are late discards
            companies = [company for company in COMPANIES if company not in self.bankrupt_in(Phase.ACTION)]
        kinds = [f"{kind}/{company}" for company in companies for kind in ("share", "split", "half")]
        return [name for name in (*kinds, *ACTIONS) if name in LAID_IN[phase]]

    def bankrupt_in(self, phase: Phase) -> list[str]:
        return [
            call.company for call in calls_in(self.game, self.game.round, phase) if BANKRUPTCY in call.payouts
        ]

    def laid(self, seat: int) -> Laid:
        return laid_in(self.game.round, self.game.phase).get(seat) or Laid(seat)

    def cards(self, seat: int) -> dict[str, int]:
        """What the player has laid, with the fees and actions that lay face up on their pile."""
        laid = self.laid(seat)
        face_up = taken(piles_in(self.game, self.game.round), laid, (*FEES, *ACTIONS))
        cards = Counter(laid.cards) | face_up
        return {name: cards[name] for name in self.names() if cards[name]}

    def dollars(self, seat: int) -> int:
        """What the bank pays the player; below zero for what the player pays."""
        game, cards = self.game, Counter(self.cards(seat))
        if game.phase is Phase.DEMAND:
            return sum(fees_in(cards)) * (1 if seat in game.able("receives_fees") else -1)
        if game.phase is Phase.SELLING:
            return sale_dollars(cards, game.prices, game.investors_of(seat), game.rules)
        return sum(
            payout_dollars(c.payouts, cards[f"share/{c.company}"], cards[f"split/{c.company}"], game.rules)
            for c in self.calls
        )

    def lanes(self) -> Lanes | None:
        """None unless the camera can tell by place whose a card is."""
        return lanes_in_view(self.session) if len(self.game.round.bids) == self.game.setup.piles else None

    def places(self, names: Sequence[str]) -> tuple[dict[int, list[SeenCard]], set[int], list[SeenCard]]:
        """Each player's cards in view, the players whose lane is in doubt, and nobody's cards."""
        cards, lanes = fresh_cards(self.session, names), self.lanes()
        own: dict[int, list[SeenCard]] = {seat: [] for seat in self.game.setup.seats}
        if lanes is None:
            return own, set(), [card for card in cards if card.name]
        found, owners = lanes.sort(cards, LONGEST_ROW), {bid.pile: bid.player for bid in self.game.round.bids}
        for pile, lying in found.lanes.items():
            (own[owners[pile]] if pile in owners else found.strays).extend(lying)
        doubtful = {owners[pile] for pile in found.doubtful if pile in owners}
        return own, doubtful, [card for card in found.strays if card.name]

    def strays(self) -> list[SeenCard]:
        return self.places(self.names())[2]

    def _shares_in_lanes(self) -> dict[int, set[str]]:
        own = self.places(SHARES)[0]
        return {seat: {card.name.removeprefix("share/") for card in own[seat] if card.name} for seat in own}

    def glimpse(self) -> None:
        for seat, companies in self._shares_in_lanes().items():
            self._glimpsed.setdefault(seat, set()).update(companies)

    def note_glimpses(self) -> None:
        """As the step ends: shares that lay in a lane and were not entered put the books in doubt."""
        game, lying = self.game, self._shares_in_lanes()
        for seat, companies in self._glimpsed.items():
            missed = companies - {name.partition("/")[2] for name in self.laid(seat).cards}
            if game.phase is Phase.ACTION:
                missed -= lying[seat]  # their owner is already selling
            elif game.phase is Phase.ROUND_END:  # only discards can be late here; investors show the rest
                bankrupt = self.bankrupt_in(Phase.MOVEMENT)
                missed &= set(bankrupt if game.able("earns_variety") or not bankrupt else COMPANIES)
            if missed and not self.laid(seat).by_hand:
                self.session.do(Glimpsed(seat), quietly=True)
        self._glimpsed = {}

    def watch(self) -> None:
        if self.lanes() is None:
            return
        if self.game.phase is not Phase.DEMAND:
            self.glimpse()
        if not self.names():
            return
        own, doubtful, _strays = self.places(self.names())
        seen = {seat: Counter[str](card.name for card in cards if card.name) for seat, cards in own.items()}
        last, self._last_seen = self._last_seen, seen
        gained = sum((seen[seat] - last.get(seat, Counter()) for seat in seen), Counter[str]())
        changes: list[Event] = []
        for seat, cards in own.items():
            old = self.laid(seat)
            # Cards that leave one lane as the same appear in another were probably laid in the wrong place.
            moved = bool((last.get(seat, Counter()) - seen[seat]) & gained)
            so_far = self._follow(seat, cards, afresh=moved)
            if old.by_hand or not (cards or moved):
                continue
            new = self.read(seat, so_far, afresh=moved)
            doubt = seat in doubtful or seat in self._doubted or (moved and not cards)
            if (new := replace(new, unsure=new.unsure or doubt)) != old:
                changes.append(new)
        if changes:
            # Each sale is a step of its own, so that one BACK does not drop them all.
            self.session.do(*changes, quietly=self.game.phase is not Phase.SELLING)

    def _follow(self, seat: int, cards: list[SeenCard], *, afresh: bool) -> list[SeenCard]:
        """All that the player has laid in this step, as cards come and go; doubted where that is unclear."""
        before = self._in_lane.get(seat, [])
        self._in_lane[seat] = [card for card in cards if card.name]
        if afresh:
            self._sold.pop(seat, None)
            return cards
        gone = [card for card in before if not among(card, cards)]
        if self.game.phase is not Phase.SELLING:
            # Discards that are laid one at a time look like one card that is laid again.
            discards = {f"share/{company}" for company in self.bankrupt_in(self.game.phase)}
            if seat in self._lifted and any(c.name in discards and not among(c, before) for c in cards):
                self._doubted.add(seat)
            if any(card.name in discards for card in gone):
                self._lifted.add(seat)
            return cards
        sold = self._sold.setdefault(seat, [])
        if not cards:
            sold += [card for card in gone if not among(card, sold)]
        fresh = [card for card in cards if not among(card, sold)]
        # Fewer cards may be second thoughts or a sale being cleared; a sold name may be a sale laid again.
        if (gone and 0 < len(cards) < len(before)) or {c.name for c in cards} & {c.name for c in sold}:
            self._doubted.add(seat)
        return [*sold, *fresh]

    def read(self, seat: int, cards: Sequence[SeenCard], *, afresh: bool = False) -> Laid:
        """A seller may think again; any other card counts once it has been shown."""
        unsure = any(card.name is None for card in cards)
        if self.game.phase is Phase.SELLING:
            sold = self._as_sales(seat, [card for card in cards if card.name])
            if unsure and not afresh and sold.total() < sum(self.laid(seat).cards.values()):
                return replace(self.laid(seat), unsure=True)
            return Laid(seat, dict(sold), unsure)
        counts, before = Counter[str](card.name for card in cards if card.name), Counter[str]()
        for name, count in () if afresh else self.laid(seat).cards.items():
            before[name.replace("split/", "share/")] += count
        counts |= before
        portfolio = books_before(self.game).accounts[seat].portfolio
        for name in [name for name in counts if name in SHARES]:
            # The split cards are no secret and pay most, so they are the first that anybody shows.
            company = name.removeprefix("share/")
            counts[f"split/{company}"] = min(counts[name], portfolio.split[company])
            counts[name] -= counts[f"split/{company}"]
        return Laid(seat, dict(+counts), unsure)

    def _as_sales(self, seat: int, cards: Sequence[SeenCard]) -> Counter[str]:
        """How a card lies matters only for a player who has split cards of its company."""
        lanes, sold = self.lanes(), Counter[str]()
        portfolio = books_before(self.game).accounts[seat].portfolio
        limit = self.game.rules.half_sales or len(cards)
        for card in cards:
            company = str(card.name).removeprefix("share/")
            split_left = portfolio.split[company] - sold[f"split/{company}"] - sold[f"half/{company}"]
            ordinary_left = portfolio.most(company) - portfolio.split[company] - sold[f"share/{company}"]
            lie = lanes.lie(card) if lanes else Lie.STRAIGHT
            if split_left <= 0 or (lie is Lie.STRAIGHT and ordinary_left > 0):
                sold[f"share/{company}"] += 1
            elif lie is Lie.SLANTED and sum(sold[name] for name in HALF_SALES) < limit:
                sold[f"half/{company}"] += 1
            else:
                sold[f"split/{company}"] += 1
        return sold

    def spend(self) -> None:
        """Shares that no call asked for are left alone: their owner is already selling."""
        self.note_glimpses()
        leftovers = (*SHARES, *GOODS, FACE_DOWN) if self.game.phase is Phase.DEMAND else ()
        spend_cards(self.session, (*self.names(), *leftovers))

    def settlement(self) -> Settled:
        """Where the camera is relied on and cannot see, nobody can be said to have laid nothing."""
        sight = self.session.sight
        blind = (
            sight.taught is not None
            and any(n in sight.taught.cards for n in SHARES)
            and not can_look(self.session)
        )
        own = self.places(self.names())[0]
        unread = any(
            cards and not self.cards(seat) and not self.laid(seat).by_hand for seat, cards in own.items()
        )
        # Shares that lay there already may be meant for this step too.
        lying = left_lying(self.session, [name for name in self.names() if name in SHARES])
        return Settled(self.calls, unsure=blind or unread or lying or bool(self.strays()))
