"""The moments that the whole table saw: what the prices did, and the bids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Bid, MarkerSet, Moved
from table_assistant.rules.game import Round
from table_assistant.rules.market import BANKRUPTCY, SPLIT, MarkerMove, follow_forecast
from table_assistant.rules.phases import Phase
from table_assistant.story.moment import Known, Moment, MomentKind

EVENTS = {SPLIT: (MomentKind.SPLIT, 24), BANKRUPTCY: (MomentKind.BANKRUPTCY, 28)}
TURNED_BY_A_CARD = 32  # the weight of a company's being saved or sunk
SHARES_AT_STAKE = 3  # in a change of price
SHORTEST_WAR = 2

Price = tuple[int, Phase, int]  # a round, the phase that ended, and the dollars


def price_moments(known: Known, numbers: Sequence[int]) -> Iterator[Moment]:
    for number in numbers:
        for company in (company for company in COMPANIES if known.is_sure(number, company, "outcome")):
            yield from _events(known, number, company)
    changes = [
        (later[2] - earlier[2], company, earlier, later)
        for company in COMPANIES
        for stretch in _stretches(known, numbers, company)
        for earlier, later in combinations(stretch, 2)
    ]
    for kind, way in ((MomentKind.BEST_RUN, 1), (MomentKind.WORST_FALL, -1)):
        if those := [one for one in changes if way * one[0] > 0]:
            change, company, earlier, (number, phase, price) = max(those, key=lambda one: abs(one[0]))
            weight = abs(change) * SHARES_AT_STAKE
            yield Moment(kind, weight, number, company, dollars=price, was=earlier[2], phase=phase)


def bid_moments(known: Known, numbers: Sequence[int]) -> Iterator[Moment]:
    game = known.game
    won = [(n, bid) for n in numbers if _is_won(known, n) for bid in game.rounds[n - 1].bids]
    top = max((bid.amount for _number, bid in won), default=0)
    for player, number in {bid.player: n for n, bid in reversed(won) if bid.amount == top > 0}.items():
        yield Moment(MomentKind.BIGGEST_BID, top, number, player=player, dollars=top, phase=Phase.ACTION)
    wars = [(_times_outbid(game.rounds[n - 1], bid), n, bid) for n, bid in won]
    if wars and (war := max(wars, key=lambda one: (one[0], one[2].amount)))[0] >= SHORTEST_WAR:
        count, number, bid = war
        weight = bid.amount + 2 * count
        yield Moment(
            MomentKind.BIDDING_WAR,
            weight,
            number,
            "",
            bid.player,
            bid.amount,
            count=count,
            phase=Phase.ACTION,
        )
    free = [(number, bid.player) for number, bid in won if not bid.amount]
    counts = Counter(player for _number, player in free)
    for player in (player for player, count in counts.items() if count == max(counts.values())):
        first, count = min(number for number, own in free if own == player), counts[player]
        yield Moment(MomentKind.FREE_PILE, 2 * count, first, player=player, count=count, phase=Phase.ACTION)


def _times_outbid(played: Round, won: Bid) -> int:
    """How many lower bids on its pile were seen to stand."""
    return len({old.amount for old in played.outbid if old.pile == won.pile and old.amount < won.amount})


def _is_won(known: Known, number: int) -> bool:
    """Whether the round's auction is over, and all its bids are known."""
    game, played = known.game, known.game.rounds[number - 1]
    is_over = (
        number < game.round_number or game.forecasts_applied or game.phase in (Phase.ACTION, Phase.SELLING)
    )
    return is_over and len(played.bids) >= game.piles_to_win(played)


def _moves(known: Known, number: int, company: str) -> Iterator[tuple[Phase, MarkerMove]]:
    game, played = known.game, known.game.rounds[number - 1]
    yield from ((Phase.ACTION, move) for made, move in game.action(played) if made.company == company)
    if (number < game.round_number or game.forecasts_applied) and company in game.forecasts(played):
        yield Phase.MOVEMENT, game.movement(played)[company]


def _events(known: Known, number: int, company: str) -> Iterator[Moment]:
    game, moves = known.game, list(_moves(known, number, company))
    for phase, move in moves:
        for kind, weight in (EVENTS[payout] for payout in move.payouts if payout in EVENTS):
            yield Moment(kind, weight + number / 2, number, company, phase=phase)  # later, more is held
    played, steps = game.rounds[number - 1], game.rules.action_steps
    cards = {made for made in played.moves if made.company == company}
    has_forecast = any(phase is Phase.MOVEMENT for phase, _move in moves) and company not in played.closing
    if has_forecast and known.is_sure(number, company, "before", "forecast"):
        alone = follow_forecast(
            game.setup.tracks[company], played.opening[company], game.forecasts(played)[company]
        )
        failed = [phase for phase, move in moves if move.bankrupt]
        if alone.bankrupt and not failed and cards == {Moved(company, steps)}:
            yield Moment(MomentKind.SAVED, TURNED_BY_A_CARD, number, company)
        elif failed and not alone.bankrupt and cards == {Moved(company, -steps)}:
            yield Moment(MomentKind.SUNK, TURNED_BY_A_CARD + number / 2, number, company, phase=failed[0])


def _stretches(known: Known, numbers: Sequence[int], company: str) -> list[list[Price]]:
    """A company's prices, cut wherever it split or failed, or may have."""
    game, track = known.game, known.game.setup.tracks[company]
    stretches: list[list[Price]] = [[]]
    for number in numbers:
        played, moves = game.rounds[number - 1], list(_moves(known, number, company))
        if number == numbers[0] and known.is_sure(number - 1, company, "after"):
            stretches[-1].append((number, Phase.INFORMATION, track.price(played.opening[company])))
        is_set = any(isinstance(made, MarkerSet) and made.company == company for made in played.moves)
        has_moved = any(phase is Phase.MOVEMENT for phase, _move in moves) and company not in played.closing
        for phase, part, spaces, is_told in (
            (Phase.ACTION, "before", game.after_action(played), not is_set),
            (Phase.MOVEMENT, "after", game.after_movement(played), has_moved),
        ):
            is_event = any(move.splits or move.bankrupt for when, move in moves if when is phase)
            if is_event or not (is_told and known.is_sure(number, company, part, "outcome")):
                stretches.append([])
            if is_told and known.is_sure(number, company, part):
                stretches[-1].append((number, phase, track.price(spaces[company])))
    return stretches
