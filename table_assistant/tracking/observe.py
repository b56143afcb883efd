"""A reading to an observation: what has changed, less what may be somebody's secret."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from table_assistant.core.cards import BOOM, BUST, COMPANY_BACK, FORECAST_BACK, Kind
from table_assistant.core.names import COMPANIES, MARKER, bid_of, calendar_space, price_of
from table_assistant.core.reading import Reading, SeenCard, Taught
from table_assistant.rules.ledger.events import PILE_CARDS
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.tracking.explain import Explanation
from table_assistant.tracking.lanes import Lanes, find_lanes
from table_assistant.tracking.observations import (
    OFF_TRACK,
    CardTotals,
    Coverage,
    Seen,
    View,
)
from table_assistant.tracking.observe_cards import with_cards
from table_assistant.tracking.open_pairs import followed_pairs, open_pairs


def reads_markers(taught: Taught, setup: Setup) -> bool:
    return taught.side == setup.side and any(map(price_of, taught.spaces))


def sees_cards(taught: Taught, reading: Reading) -> bool:
    """Whether a card that the reading lacks is really not there."""
    return reading.cards is not None and bool(taught.cards) and (reading.board or not taught.spaces)


def observe(now: Explanation, taught: Taught, reading: Reading, before: Reading | None) -> Seen | None:
    """`before` is the last reading that had cards; None if this is the first since the game was opened."""
    story, view, game = now.story, now.view, now.game
    if game.phase is Phase.FINALE or (game.setup.prompts_only and not story.has_reached(Phase.PRICES)):
        return None
    seen = Seen()
    # Until the first count is accepted, the last round may yet turn out not to be over.
    is_packed_away = game.phase is Phase.COUNT and bool(story.step or not game.setup.follows_prices)
    if not is_packed_away:
        seen = replace(seen, markers=_markers(view, taught, reading, game.setup))
    in_play = game.setup.follows_prices and not is_packed_away
    if in_play and reading.board:
        coverage = Coverage(
            any(map(bid_of, taught.spaces)),
            any(c.kind is Kind.FORECAST for c in taught.cards),
            sum(calendar_space(space) is not None for space in taught.spaces),
        )
        calendar = [
            number
            for space, piece in reading.pieces.items()
            if piece == MARKER and (number := calendar_space(space))
        ]
        seen = replace(
            seen,
            meeples=_meeples(view, reading),
            calendar=calendar[0] if len(calendar) == 1 and calendar[0] != view.calendar else None,
            coverage=coverage if coverage != view.coverage else None,
        )
    if sees_cards(taught, reading):
        cards, lanes = reading.cards or (), find_lanes(reading.centers, game.piles)
        if in_play:
            totals = _totals(cards, lanes)
            seen = replace(seen, totals=totals if totals != view.totals else None)
            last = before if before and sees_cards(taught, before) else reading
            pairs = open_pairs(
                now, seen, reading, before, has_gone_on=_has_gone_on(last, reading, game.piles)
            )
            is_late = last is not reading and bool(_markers(view, taught, last, game.setup))
            seen = replace(seen, pairs=pairs, with_last=is_late and any(pairs.values()))
        seen = with_cards(seen, story, view, cards, lanes)
    elif in_play and before:
        seen = replace(seen, pairs=followed_pairs(now, seen, before))
    return None if seen == Seen() else replace(seen, after_gap=before is None and bool(view.markers))


def _markers(view: View, taught: Taught, reading: Reading, setup: Setup) -> Mapping[str, int | None]:
    doubted = {place[0] for space in reading.unsure if (place := price_of(space))}
    occupied = {place[0] for space in reading.pieces if (place := price_of(space))}

    def space_of(company: str) -> int | None:
        if not (reading.board and reads_markers(taught, setup)) or company not in reading.markers:
            return None
        space = reading.markers[company]
        if space is None:
            return None if company in doubted | occupied else OFF_TRACK
        return space if 1 <= space <= len(setup.tracks[company].prices) else None

    return {company: space_of(company) for company in COMPANIES if space_of(company) != view.marker(company)}


def _meeples(view: View, reading: Reading) -> Mapping[str, str]:
    now = {space: piece for space, piece in reading.pieces.items() if bid_of(space) and piece != MARKER}
    gone = {space: "" for space in view.meeples if space not in now and space not in reading.unsure}
    return gone | {space: colour for space, colour in now.items() if view.meeples.get(space) != colour}


def _has_gone_on(before: Reading, reading: Reading, piles: int) -> bool:
    """Whether the piles have grown or a meeple has moved.

    The log cannot say: it may have had this news already, from an earlier look or from the board alone.
    """
    was, now = (_totals(one.cards or (), find_lanes(one.centers, piles)).piled for one in (before, reading))
    changed = {space for space, _piece in before.pieces.items() ^ reading.pieces.items() if bid_of(space)}
    return now > was or bool(changed - before.unsure - reading.unsure)


def _totals(cards: Sequence[SeenCard], lanes: Lanes | None) -> CardTotals:
    names = [card.name for card in cards]
    market = [card for card in cards if card.name in PILE_CARDS]
    piled = sum(map(len, lanes.sort(market).lanes.values())) if lanes else len(market)
    return CardTotals(
        names.count(COMPANY_BACK) + names.count(FORECAST_BACK), piled, names.count(BOOM), names.count(BUST)
    )
