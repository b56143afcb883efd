"""The state of a game.

A round keeps what was done in it, and prices are worked out from that. So a move or a pair can be
corrected at any time, and a forecast always counts from the price at which Action ended.

A game never changes, and can be a cache's key. Its mappings count in equality, but not in the hash.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import (
    Bid,
    BondsNoted,
    BookEntry,
    CountState,
    InvestorKept,
    MarkerSet,
    Moved,
    ScoreAdjusted,
    SealedNote,
)
from table_assistant.rules.ledger.accounts import Books
from table_assistant.rules.market import MarkerMove, follow_forecast, move
from table_assistant.rules.phases import AFTER_SELLING, Phase
from table_assistant.rules.scoring import Holding, Sheet
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.rules.tables import Rules


@dataclass(frozen=True)
class Round:
    opening: Mapping[str, int] = field(hash=False)  # each marker's space
    first: int = 0
    absent: frozenset[int] = frozenset()  # seats for which no pile was built
    not_bidding: frozenset[int] = frozenset()  # seats that had retired before the auction ended
    bonds: Mapping[int, int] = field(default_factory=dict, hash=False)  # bought, by seat
    dice: tuple[str, ...] = ()
    public: str | None = None
    pairs: Mapping[str, str] = field(default_factory=dict, hash=False)  # in the order of revealing
    bids: tuple[Bid, ...] = ()  # standing
    outbid: tuple[Bid, ...] = ()  # those that were seen to stand, and then to be beaten
    moves: tuple[Moved | MarkerSet, ...] = ()
    closing: Mapping[str, MarkerSet] = field(default_factory=dict, hash=False)  # set after Movement
    entries: tuple[tuple[Phase, BookEntry], ...] = ()


@dataclass(frozen=True)
class Game:
    setup: Setup
    phase: Phase
    rounds: tuple[Round, ...]  # so far
    holdings: tuple[Holding, ...]  # as counted at the end
    investors: tuple[InvestorKept, ...] = ()
    adjustments: tuple[ScoreAdjusted, ...] = ()
    retired: frozenset[int] = frozenset()
    bonds_held: Mapping[int, int] = field(default_factory=dict, hash=False)  # as the count gave them
    bonds_ahead: tuple[BondsNoted, ...] = ()  # for a round that was undone
    phone_counts: Mapping[int, CountState] = field(default_factory=dict, hash=False)  # by seat
    notes: tuple[SealedNote, ...] = ()
    doubted: frozenset[str] = frozenset()  # to sealed books: companies with a payout that is in doubt
    ledger_closed: tuple[int, Phase] | None = None  # the round and phase in which it was
    stored_books: Books | None = field(default=None, hash=False)  # as an earlier release kept them

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def round_number(self) -> int:
        return len(self.rounds)

    @property
    def last_round(self) -> bool:
        return self.round_number >= self.setup.rounds

    @property
    def has_books(self) -> bool:
        """Whether there are books to audit, even if they were closed early."""
        return self.setup.kind is GameKind.BOOKS or self.stored_books is not None

    @property
    def keeps_books(self) -> bool:
        """Whether the books are being kept now."""
        return self.setup.kind is GameKind.BOOKS and self.ledger_closed is None

    @property
    def has_price_record(self) -> bool:
        """Whether the record tells how prices went. A table with no camera may have entered no pairs."""
        revealed = (played.pairs.keys() - {played.public} for played in self.rounds[:-1])
        return self.setup.has_rounds and all(revealed)

    @property
    def lacks_investors(self) -> bool:
        return len(self.investors) < len(self.setup.players) * self.setup.investors_each

    @property
    def seats(self) -> list[int]:
        """The seats that have not retired."""
        return [seat for seat in self.setup.seats if seat not in self.retired]

    @property
    def turn_order(self) -> list[int]:
        return sorted(self.seats, key=lambda seat: (seat - self.round.first) % len(self.setup.players))

    @property
    def next_first(self) -> int:
        return self.turn_order[0 if self.round.first in self.retired else 1]

    def piles_built(self, played: Round) -> int:
        return self.setup.piles - len(played.absent) * self.setup.meeples

    def piles_to_win(self, played: Round) -> int:
        """How many piles get a winner: fewer than were built, if a player left before the auction ended."""
        return self.setup.piles - len(played.not_bidding) * self.setup.meeples

    def is_auction_complete(self, played: Round) -> bool:
        return len(played.bids) >= self.piles_to_win(played)

    @property
    def piles(self) -> int:
        return self.piles_built(self.round)

    def investors_of(self, player: int) -> tuple[str, ...]:
        return tuple(kept.name for kept in self.investors if kept.player == player)

    def able(self, ability: str) -> list[int]:
        """The players who have an investor with this ability."""
        return [seat for seat in self.seats if ability in self.rules.abilities(self.investors_of(seat))]

    def investor_cash(self, name: str) -> int | None:
        investor = self.rules.investor(name)
        return investor.cash_two if self.setup.two_players else investor.cash

    def starting_cash(self, player: int) -> int:
        kept = [kept for kept in self.investors if kept.player == player]
        if kept:
            return sum((self.investor_cash(one.name) or 0) - one.bid for one in kept)
        return self.rules.two_player_cash if self.setup.two_players else self.rules.starting_cash

    def bonds(self, player: int) -> int:
        return self.bonds_held.get(player, sum(played.bonds.get(player, 0) for played in self.rounds))

    def interest(self, player: int) -> int:
        return self.bonds(player) * self.rules.bond_interest

    def unused_forecasts(self, played: Round, *, but_for: str = "") -> list[str] | None:
        """The forecasts that no revealed pair has taken; None when any may turn up."""
        dealt = self.rules.fixed_forecasts if self.setup.forecasts == "fixed" else played.dice
        if len(dealt) != len(COMPANIES):
            return None
        unused = list(dealt)
        for company, forecast in played.pairs.items():
            if company != but_for and forecast in unused:
                unused.remove(forecast)
        return unused

    def forecasts(self, played: Round) -> dict[str, str]:
        """The revealed pairs, and the last one where it follows by elimination."""
        hidden = [company for company in COMPANIES if company not in played.pairs]
        unused = self.unused_forecasts(played) if len(hidden) == 1 else None
        return {**played.pairs, hidden[0]: unused[0]} if unused and len(unused) == 1 else dict(played.pairs)

    def action(self, played: Round) -> list[tuple[Moved | MarkerSet, MarkerMove]]:
        """Each move made before the forecasts, with where it took its marker."""
        spaces = dict(played.opening)
        told: list[tuple[Moved | MarkerSet, MarkerMove]] = []
        for made in played.moves:
            start = spaces[made.company]
            if isinstance(made, Moved):
                way = move(self.setup.tracks[made.company], start, made.steps)
            else:
                way = MarkerMove(start, (made.space,))
            spaces[made.company] = way.end
            told.append((made, way))
        return told

    def after_action(self, played: Round) -> dict[str, int]:
        return {
            **played.opening,
            **{made.company: way.end for made, way in self.action(played)},
        }

    def movement(self, played: Round) -> dict[str, MarkerMove]:
        """Where each known forecast takes its marker."""
        spaces = self.after_action(played)
        return {
            company: follow_forecast(self.setup.tracks[company], spaces[company], forecast)
            for company, forecast in self.forecasts(played).items()
        }

    def after_movement(self, played: Round) -> dict[str, int]:
        return {
            **self.after_action(played),
            **{company: way.end for company, way in self.movement(played).items()},
            **{company: corrected.space for company, corrected in played.closing.items()},
        }

    @property
    def forecasts_applied(self) -> bool:
        return self.phase in AFTER_SELLING

    @cached_property
    def starts(self) -> Mapping[str, int]:
        """Where this round's Action has left the markers."""
        return self.after_action(self.round)

    @cached_property
    def known_forecasts(self) -> Mapping[str, str]:
        return self.forecasts(self.round)

    @cached_property
    def spaces(self) -> Mapping[str, int]:
        """Where the markers belong now."""
        return self.after_movement(self.round) if self.forecasts_applied else self.starts

    @cached_property
    def prices(self) -> Mapping[str, int]:
        return self.prices_at(self.spaces)

    def prices_at(self, spaces: Mapping[str, int]) -> dict[str, int]:
        return {company: self.setup.tracks[company].price(space) for company, space in spaces.items()}

    @cached_property
    def filed_notes(self) -> Mapping[tuple[type, int], Sequence[Any]]:
        """The notes by class and round, latest first."""
        filed = defaultdict(list)
        for note in reversed(self.notes):
            filed[type(note), note.round_number].append(note)
        return dict(filed)

    def holding(self, seat: int) -> Holding:
        """What was counted, with bonds, investors and adjustments from the record."""
        return self._whole_holdings[seat]

    @cached_property
    def _whole_holdings(self) -> tuple[Holding, ...]:
        """Kept, since every cell of the score sheet asks for its row's."""
        return tuple(
            replace(
                counted,
                bonds=counted.bonds + self.bonds(seat),
                investors=self.investors_of(seat),
                adjustment=sum(made.dollars for made in self.adjustments if made.player == seat),
            )
            for seat, counted in enumerate(self.holdings)
        )

    @property
    def sheet(self) -> Sheet:
        """The final position of the players in `seats`, in that order."""
        players = tuple(map(self.holding, self.seats))
        return Sheet(self.prices, players, self.setup.side, self.setup.bond_price)
