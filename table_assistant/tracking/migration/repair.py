"""Brings a game of an earlier format to where its players left it, whatever today's tracker makes of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

from table_assistant.core.archive import Json
from table_assistant.core.codec import decode
from table_assistant.core.names import COMPANIES, bid_space
from table_assistant.core.reading import SeenCard
from table_assistant.rules.errors import IllegalMove, MissingTable
from table_assistant.rules.events import (
    Bid,
    BondsBought,
    BondsHeld,
    Counted,
    Event,
    Jumped,
    MarkerSet,
    Moved,
    MoveWithdrawn,
    PairRevealed,
    PairWithdrawn,
    ScoreAdjusted,
)
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.payouts import payouts_due
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.rules.scoring import sale_price, score
from table_assistant.tracking.doubts import company_rounds
from table_assistant.tracking.explain import Explanation, explain
from table_assistant.tracking.migration.old_books import Settled
from table_assistant.tracking.observations import Seen
from table_assistant.tracking.observe_cards import lying
from table_assistant.tracking.statements import Answered, Reached

ENDED_BY = {Phase.SELLING: Phase.ACTION, Phase.MOVEMENT: Phase.SELLING, Phase.ROUND_END: Phase.MOVEMENT}


@dataclass(frozen=True)
class _Notes:
    """What the store kept of the table beside a log of format 1."""

    format: int = 1
    game: int = 0
    paused: bool = False
    held_markers: Mapping[str, int] = field(default_factory=dict)
    held_pairs: Mapping[str, str | None] = field(default_factory=dict)
    held_meeples: tuple[Bid, ...] = ()
    idle_meeples: tuple[Bid, ...] = ()
    misread: Mapping[str, int] = field(default_factory=dict)
    spent_cards: tuple[SeenCard, ...] = ()
    counted: Mapping[int, tuple[SeenCard, ...]] = field(default_factory=dict)


def carried_over(stored: object, game: Game) -> Seen | None:
    """What the players had overruled or the assistant had dealt with, so that nothing is made of it again."""
    try:
        notes = decode(_Notes, stored)
    except ValueError:
        return None
    cards = [replace(lying(card, card.name), stale=True) for card in notes.spent_cards]
    cards += [
        replace(lying(card, card.name), step=step) for step, laid in notes.counted.items() for card in laid
    ]
    meeples = (bid for bid in (*notes.held_meeples, *notes.idle_meeples) if bid.player in game.setup.seats)
    held = {**notes.held_markers, **notes.misread}.items()
    seen = Seen(
        markers={c: space for c, space in held if c in COMPANIES and space != game.spaces[c]},
        meeples={bid_space(bid.pile, bid.amount): game.setup.players[bid.player].colour for bid in meeples},
        pairs={company: forecast for company, forecast in notes.held_pairs.items() if forecast},
        cards=tuple(replace(card, number=number) for number, card in enumerate(cards, 1)),
        counting=True if notes.counted and game.phase is Phase.COUNT else None,
    )
    return None if seen == Seen() else seen


def honoured(now: Explanation, events: Sequence[Event]) -> tuple[Explanation, list[Event]]:
    """The game after an old entry, and those of its statements for which no place could be found."""
    now, unplaced = as_settled(now, events), []
    for event in events:
        if isinstance(event, Reached | Answered | BondsBought) and not now.story.has_reached(Phase.COUNT):
            now = _caught_up(now, event.round or 0)
        elif isinstance(event, Reached):  # the count follows whichever round was the last
            event = replace(event, round=now.game.round_number)
        for start in _starts(now, event):
            with suppress(IllegalMove):
                if any(_fits(event, story.game) for story in start.stories):
                    now = explain(start, [event])
                    break
        else:
            unplaced.append(event)
    return now, unplaced


def as_settled(now: Explanation, events: Sequence[object]) -> Explanation:
    """Keeps the stories that fit a press which ended a step of the old ledger, if this entry is one."""
    match events:
        case [Settled(calls), Reached(number, phase, 0)] if phase in ENDED_BY:
            ended = ENDED_BY[phase]
        case _:
            return now

    def fits(game: Game) -> bool:
        if game.round_number != number or game.forecasts_applied != (ended is Phase.MOVEMENT):
            return False
        return not calls or set(calls) == set(payouts_due(game, number, ended))

    return replace(now, stories=tuple(story for story in now.stories if fits(story.game)) or now.stories)


def _caught_up(now: Explanation, number: int) -> Explanation:
    """Advances to a round that the players spoke of, one at a time so that guesses do not multiply."""
    setup = now.game.setup
    for following in range(now.game.round_number + 1, min(number, setup.rounds) + 1):
        now = next(_moved(now, Reached(following, round_phases(setup)[0])), now)
    return now


def _starts(now: Explanation, event: Event) -> Iterator[Explanation]:
    """Where the screen may have been, likeliest first: in any story, and then in any phase."""
    game = now.game
    is_counting = isinstance(event, Counted) or (isinstance(event, Seen) and event.counting)
    if is_counting and not now.story.has_reached(Phase.COUNT):
        yield from _moved(now, Reached(game.round_number, Phase.COUNT), Jumped(Phase.COUNT))
    yield from (replace(now, stories=now.stories[at:]) for at in range(len(now.stories)))
    if isinstance(event, Reached):  # the count, with rounds to play
        yield from _moved(now, Reached(event.round, Phase.ROUND_END), Jumped(Phase.COUNT))
    elif isinstance(event, Answered) and event.round == game.round_number:
        with suppress(IllegalMove):
            yield explain(now, _as_answered(game, event))
    else:
        phases = round_phases(game.setup)
        ahead = (Reached(game.round_number, phase) for phase in phases if not now.story.has_reached(phase))
        yield from _moved(now, *ahead, *map(Jumped, (*phases[::-1], Phase.COUNT)))


def _moved(now: Explanation, *ways: Event) -> Iterator[Explanation]:
    for way in ways:
        with suppress(IllegalMove):
            yield explain(now, [way])


def _as_answered(game: Game, answer: Answered) -> Iterator[Event]:
    company = answer.company
    own = [at for at, made in enumerate(game.round.moves) if made.company == company]
    yield from map(MoveWithdrawn, reversed(own))
    yield from (Moved(company, steps) for steps in answer.moves)
    yield PairRevealed(company, answer.forecast) if answer.forecast else PairWithdrawn(company)


def _fits(event: Event, game: Game) -> bool:
    """Whether a statement took effect.

    The tracker refuses no answer: it passes over one that fits none of its stories.
    """
    if not isinstance(event, Answered):
        return True
    course = (
        company_rounds(game, event.round).get(event.company)
        if 1 <= event.round <= game.round_number
        else None
    )
    return course is not None and (course.moves, course.forecast) == (event.moves, event.forecast)


def amendments(now: Explanation, result: Json) -> list[Event]:
    """What a finished game lacks to arrive at its stored result: mostly, nothing."""
    amended: list[Event] = []
    if len(result["players"]) != len(now.game.seats):
        return amended
    if not now.story.has_reached(Phase.COUNT):
        amended.append(Jumped(Phase.COUNT))
    if now.game.phase is not Phase.FINALE:
        amended.append(Reached(now.game.round_number, Phase.FINALE))
    paid = {seat: player["money"] for seat, player in zip(now.game.seats, result["players"], strict=True)}
    amended += _closing_prices(explain(now, amended), paid)
    amended += _money(explain(now, amended).game, paid)
    with suppress(MissingTable):
        game = explain(now, amended).game
        for seat, scored in zip(game.seats, score(game.sheet, game.rules).scores, strict=True):
            if rest := sum(paid[seat].values()) - scored.total:
                amended.append(ScoreAdjusted(seat, rest))
    return amended


def _closing_prices(now: Explanation, paid: Mapping[int, Json]) -> list[Event]:
    """Prices at which the shares fetch what they did: each as explained or as last seen, but for one."""
    game, tracks = now.game, now.game.setup.tracks
    holdings = {seat: game.holding(seat) for seat in paid}
    likely = [dict.fromkeys((game.spaces[c], now.view.markers.get(c) or game.spaces[c])) for c in COMPANIES]

    def fetches(seat: int, spaces: Mapping[str, int]) -> int:
        held = holdings[seat]
        return sum(
            held.shares_of(c) * sale_price(tracks[c].price(space), held.investors, game.rules)
            for c, space in spaces.items()
        )

    tried = [dict(zip(COMPANIES, spaces, strict=True)) for spaces in product(*likely)]
    tried += [one | {c: at + 1} for one in tried for c in COMPANIES for at in range(len(tracks[c].prices))]
    fits = (one for one in tried if all(fetches(seat, one) == paid[seat].get("shares") for seat in paid))
    return [MarkerSet(c, space) for c, space in next(fits, game.spaces).items() if space != game.spaces[c]]


def _money(game: Game, paid: Mapping[int, Json]) -> Iterator[Event]:
    """Corrections that bring a player's cash, fees and bonds to those of the result."""
    for seat, money in paid.items():
        held, bonds = game.holdings[seat], money.get("bonds", 0) // (game.setup.bond_price or 1)
        counted = replace(held, cash=money.get("cash", 0), fees_owed=-money.get("fees", 0))
        if counted != held:
            yield Counted(seat, counted)
        if game.setup.bonds and held.bonds <= bonds != game.holding(seat).bonds:
            yield BondsHeld(seat, bonds - held.bonds)
