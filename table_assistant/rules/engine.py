"""The rules engine: `apply` gives the game after an event, or raises `IllegalMove`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import singledispatch
from typing import Any, TypeVar

from table_assistant.core.names import COMPANIES
from table_assistant.rules import auction, events
from table_assistant.rules.errors import IllegalMove, require
from table_assistant.rules.events import Event
from table_assistant.rules.game import Game, Round
from table_assistant.rules.market import FORECAST
from table_assistant.rules.phases import Phase, evening_phases, round_phases
from table_assistant.rules.scoring import Holding
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import PLAYER_COUNTS

T = TypeVar("T")


def new_game(setup: Setup) -> Game:
    require(len(setup.players) in PLAYER_COUNTS, "a game is for 2 to 5 players")
    opening = {company: setup.tracks[company].start for company in COMPANIES}
    holdings = tuple(Holding(player.name) for player in setup.players)
    return Game(setup, evening_phases(setup)[0], (Round(opening, setup.first),), holdings)


def apply(game: Game, *happened: Event) -> Game:
    for event in happened:
        require(getattr(event, "player", 0) in game.setup.seats, "there is no such player")
        require(getattr(event, "company", COMPANIES[0]) in COMPANIES, "there is no such company")
        game = _apply(event, game)
    return game


def _in_round(game: Game, **changes: Any) -> Game:
    return replace(game, rounds=(*game.rounds[:-1], replace(game.round, **changes)))


def _uncorrected(game: Game, company: str) -> Game:
    """Drops a closing price that was set by hand, which would hide a move or a forecast entered later."""
    return _in_round(game, closing={c: kept for c, kept in game.round.closing.items() if c != company})


@singledispatch
def _apply(event: Event, game: Game) -> Game:
    raise IllegalMove(f"the rules do not know {type(event).__name__}")


@_apply.register
def _advance(event: events.Advanced, game: Game) -> Game:
    require(game.phase is not Phase.FINALE, "the game is over")
    if game.phase is Phase.MOVEMENT:
        require(len(game.forecasts(game.round)) == len(COMPANIES), "not every pair has been revealed")
    if game.phase is Phase.ROUND_END and not game.last_round:
        rounds = (*game.rounds, Round(game.spaces, game.next_first, game.retired, game.retired))
        begun = replace(game, rounds=rounds, phase=round_phases(game.setup)[0], bonds_ahead=())
        return apply(begun, *game.bonds_ahead)
    order = evening_phases(game.setup)
    return replace(game, phase=order[order.index(game.phase) + 1])


@_apply.register
def _jump(event: events.Jumped, game: Game) -> Game:
    allowed = [*round_phases(game.setup), Phase.COUNT, *([] if game.setup.has_rounds else [Phase.PRICES])]
    require(event.phase in allowed, "this game has no such phase")
    if event.phase is Phase.COUNT and not (
        game.forecasts_applied and game.round.pairs.keys() - {game.round.public}
    ):
        # No marker has followed a forecast yet, so the public one moves nothing.
        game = _in_round(
            game, pairs={}, public=None, closing=game.round.closing if game.forecasts_applied else {}
        )
    return replace(game, phase=event.phase)


@_apply.register
def _change_rules(event: events.RulesChanged, game: Game) -> Game:
    new = event.rules
    supplied = replace(
        game.rules, investors=new.investors, commodity_sets=new.commodity_sets, tax_totals=new.tax_totals
    )
    require(supplied == new, "only figures from the box can change during a game")
    known = {investor.name for investor in new.investors}
    require(all(kept.name in known for kept in game.investors), "an investor in play cannot be removed")
    return replace(game, setup=replace(game.setup, rules=new))


@_apply.register
def _change_players(event: events.PlayersChanged, game: Game) -> Game:
    require(len(event.players) == len(game.setup.players), "the seats cannot change")
    holdings = tuple(replace(h, name=p.name) for h, p in zip(game.holdings, event.players, strict=True))
    return replace(game, setup=replace(game.setup, players=event.players), holdings=holdings)


@_apply.register
def _swap_seats(event: events.SeatsSwapped, game: Game) -> Game:
    require(event.other in game.setup.seats, "there is no such player")
    moved = event.moved

    def keyed(by_seat: Mapping[int, T]) -> dict[int, T]:
        return {moved(seat): item for seat, item in by_seat.items()}

    def owned(item: Any) -> Any:
        return replace(item, player=moved(item.player)) if hasattr(item, "player") else item

    rounds = tuple(
        replace(
            played,
            absent=frozenset(map(moved, played.absent)),
            not_bidding=frozenset(map(moved, played.not_bidding)),
            bonds=keyed(played.bonds),
            bids=tuple(map(owned, played.bids)),
            outbid=tuple(map(owned, played.outbid)),
            entries=tuple((phase, owned(entry)) for phase, entry in played.entries),
        )
        for played in game.rounds
    )
    return replace(
        game,
        rounds=rounds,
        holdings=tuple(game.holdings[moved(seat)] for seat in game.setup.seats),
        investors=tuple(map(owned, game.investors)),
        adjustments=tuple(map(owned, game.adjustments)),
        retired=frozenset(map(moved, game.retired)),
        bonds_held=keyed(game.bonds_held),
        bonds_ahead=tuple(map(owned, game.bonds_ahead)),
        phone_counts=keyed(game.phone_counts),
    )


@_apply.register
def _change_first_player(event: events.FirstPlayerChanged, game: Game) -> Game:
    require(event.player in game.seats, "that player has gone home")
    return _in_round(game, first=event.player)


@_apply.register
def _retire(event: events.SeatRetired, game: Game) -> Game:
    require(game.phase not in (Phase.COUNT, Phase.FINALE), "the count has begun")
    retired = game.retired | {event.player} if event.retired else game.retired - {event.player}
    require(len(game.setup.players) - len(retired) >= PLAYER_COUNTS[0], "a game needs two players")
    game, order = replace(game, retired=retired), evening_phases(game.setup)
    to_come = order[order.index(game.phase) :]
    if Phase.SUPPLY in to_come:
        game = _in_round(game, absent=retired)
    if Phase.DEMAND in to_come:
        away = retired | game.round.absent
        bids = tuple(bid for bid in game.round.bids if bid.player not in away)
        game = _in_round(game, not_bidding=away, bids=bids)
    return game


@_apply.register
def _keep_investor(event: events.InvestorKept, game: Game) -> Game:
    require(any(investor.name == event.name for investor in game.rules.investors), "no such investor")
    require(all(kept.name != event.name for kept in game.investors), "that investor is taken")
    require(len(game.investors_of(event.player)) < game.setup.investors_each, "no more investors are kept")
    is_known = game.investor_cash(event.name) is not None
    require(is_known or not game.setup.has_rounds, "its cash is not known")
    allowed = auction.investor_bids(game, event.name) if game.setup.investors == "auction" else []
    require(event.bid in (0, *allowed), "that bid is not allowed")
    return replace(game, investors=(*game.investors, event))


@_apply.register
def _return_investor(event: events.InvestorReturned, game: Game) -> Game:
    return replace(game, investors=tuple(kept for kept in game.investors if kept.name != event.name))


@_apply.register
def _buy_bonds(event: events.BondsBought, game: Game) -> Game:
    require(game.setup.bonds, "this game has no bonds")
    require(0 <= event.count <= game.rules.bond_limit, "that is more bonds than a round allows")
    at = (event.round or game.round_number) - 1
    if isinstance(event, events.BondsNoted) and game.round_number <= at < game.setup.rounds:
        return replace(game, bonds_ahead=(*game.bonds_ahead, event))
    require(0 <= at < game.round_number, "that round has not been played")
    bought = replace(game.rounds[at], bonds={**game.rounds[at].bonds, event.player: event.count})
    return replace(game, rounds=(*game.rounds[:at], bought, *game.rounds[at + 1 :]))


@_apply.register
def _hold_bonds(event: events.BondsHeld, game: Game) -> Game:
    require(game.setup.bonds, "this game has no bonds")
    require(event.count >= 0, "a count is negative")
    return replace(game, bonds_held={**game.bonds_held, event.player: event.count})


@_apply.register
def _roll(event: events.DiceRolled, game: Game) -> Game:
    require(game.setup.forecasts == "dice", "this game has no dice")
    require(len(event.values) <= len(COMPANIES), "there are six dice")
    require(all(map(FORECAST.fullmatch, event.values)), "there is no such forecast")
    game = _in_round(game, dice=event.values)
    if len(event.values) == len(COMPANIES):
        surplus = Counter(game.round.pairs.values()) - Counter(event.values)
        for company in [company for company, forecast in game.round.pairs.items() if forecast in surplus]:
            game = _withdraw_pair(events.PairWithdrawn(company), game)
    return game


@_apply.register
def _reveal(event: events.PairRevealed, game: Game) -> Game:
    require(FORECAST.fullmatch(event.forecast), "there is no such forecast")
    if event.public and game.round.public:
        game = _withdraw_pair(events.PairWithdrawn(game.round.public), game)
    unused = game.unused_forecasts(game.round, but_for=event.company)
    require(unused is None or event.forecast in unused, "that forecast is not among those left")
    return _in_round(
        _uncorrected(game, event.company),
        pairs={**game.round.pairs, event.company: event.forecast},
        public=event.company if event.public else game.round.public,
    )


@_apply.register
def _withdraw_pair(event: events.PairWithdrawn, game: Game) -> Game:
    pairs = {company: forecast for company, forecast in game.round.pairs.items() if company != event.company}
    return _in_round(game, pairs=pairs, public=game.round.public if game.round.public in pairs else None)


@_apply.register
def _bid(event: events.Bid, game: Game) -> Game:
    require(game.phase is Phase.DEMAND, "bids are made in Demand")
    if refused := auction.refusal(game, game.round.bids, event):
        raise IllegalMove(refused.value)
    return _with_bids(game, auction.with_bid(game.round.bids, event))


@_apply.register
def _take_bids(event: events.BidsStand, game: Game) -> Game:
    standing: tuple[events.Bid, ...] = ()
    for bid in event.bids:
        require(bid.player in game.setup.seats, "there is no such player")
        require(bid.amount in game.rules.bids and 1 <= bid.pile <= game.piles, "no such bid space")
        standing = auction.with_bid(standing, bid)
    require(len(standing) == len(event.bids), "a pile has one standing bid")
    return _with_bids(game, standing)


def _with_bids(game: Game, standing: tuple[events.Bid, ...]) -> Game:
    beaten = (
        old
        for old in game.round.bids
        if any(
            new.pile == old.pile and new.amount > old.amount and new.player != old.player for new in standing
        )
    )
    return _in_round(game, bids=standing, outbid=tuple(dict.fromkeys((*game.round.outbid, *beaten))))


@_apply.register
def _move(event: events.Moved, game: Game) -> Game:
    return _in_round(_uncorrected(game, event.company), moves=(*game.round.moves, event))


@_apply.register
def _set_marker(event: events.MarkerSet, game: Game) -> Game:
    require(1 <= event.space <= len(game.setup.tracks[event.company].prices), "the track has no such space")
    awaits_forecast = game.phase is Phase.MOVEMENT and event.company not in game.forecasts(game.round)
    if game.forecasts_applied and not awaits_forecast:
        return _in_round(game, closing={**game.round.closing, event.company: event})
    return _in_round(game, moves=(*game.round.moves, event))


@_apply.register
def _withdraw_move(event: events.MoveWithdrawn, game: Game) -> Game:
    moves = game.round.moves
    require(0 <= event.index < len(moves), "there is no such move")
    return _in_round(game, moves=moves[: event.index] + moves[event.index + 1 :])


@_apply.register
def _adjust(event: events.ScoreAdjusted, game: Game) -> Game:
    return replace(game, adjustments=(*game.adjustments, event))


@_apply.register
def _count(event: events.Counted, game: Game) -> Game:
    held = event.holding
    counts = (*held.shares.values(), *held.split.values(), *held.commodities.values())
    require(min(held.cash, held.bonds, held.tax_cards, held.fees_owed, *counts) >= 0, "a count is negative")
    holdings = tuple(held if seat == event.player else other for seat, other in enumerate(game.holdings))
    return replace(game, holdings=holdings)


@_apply.register
def _count_by_phone(event: events.PhoneCount, game: Game) -> Game:
    return replace(game, phone_counts={**game.phone_counts, event.player: event.state})


@_apply.register
def _close_ledger(event: events.LedgerClosed, game: Game) -> Game:
    require(game.keeps_books, "no books are being kept")
    return replace(game, ledger_closed=(game.round_number, game.phase))


@_apply.register
def _enter_in_books(event: events.BookEntry, game: Game) -> Game:
    event.check(game)
    return _in_round(game, entries=(*game.round.entries, (game.phase, event)))


@_apply.register
def _seal(event: events.SealedNote, game: Game) -> Game:
    """Files a note. None is refused, since it outlasts an undo: the books take what the round allows."""
    return replace(game, notes=(*game.notes, event))
