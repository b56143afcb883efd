"""A reading to an observation: what has changed, less what may be somebody's secret."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from table_assistant.core.cards import BOOM, BUST, COMPANY_BACK, FORECAST_BACK
from table_assistant.core.names import COMPANIES, MARKER, bid_of, calendar_space, price_of
from table_assistant.core.reading import Reading, Taught
from table_assistant.rules.ledger.events import PILE_CARDS
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.tracking.explain import Explanation
from table_assistant.tracking.lanes import find_lanes
from table_assistant.tracking.observations import (
    OFF_TRACK,
    CameraView,
    CardTotals,
    Coverage,
    Seen,
)
from table_assistant.tracking.observe_cards import with_cards
from table_assistant.tracking.open_pairs import followed_pairs, named, on_board, open_faces, open_pairs

T = TypeVar("T")


def reads_markers(taught: Taught, setup: Setup) -> bool:
    return taught.side == setup.side and any(map(price_of, taught.spaces))


def sees_cards(taught: Taught, reading: Reading) -> bool:
    """Whether a card that the reading lacks is really not there."""
    return reading.cards is not None and bool(taught.cards) and (reading.board or not taught.spaces)


def observe(now: Explanation, taught: Taught, reading: Reading, before: Reading | None) -> Seen | None:
    """What a reading shows that the log lacks.

    `before` is the last reading that had cards; None if this is the first since the game was opened.
    """
    story, view, game = now.story, now.view, now.game
    if game.phase is Phase.FINALE:
        return None
    seen = Seen()
    # Until the first count is accepted, the last round may yet turn out not to be over.
    is_packed_away = game.phase is Phase.COUNT and bool(story.step or not game.setup.has_rounds)
    if not is_packed_away:
        seen = replace(seen, markers=_markers(view, taught, reading, game.setup))
    in_play = game.setup.has_rounds and not is_packed_away
    if in_play and reading.board:
        seen = _with_board(seen, view, taught, reading)
    if in_play:
        seen = _with_round(seen, now, taught, reading, before)
    if sees_cards(taught, reading):
        seen = with_cards(seen, story, view, reading.cards or (), find_lanes(reading.centers, game.piles))
    # A watcher that has started afresh knows nothing of what had been laid.
    is_afresh = before is None or bool(reading.things and not before.things)
    return None if seen == Seen() else replace(seen, after_gap=is_afresh and bool(view.markers))


def _with_board(seen: Seen, view: CameraView, taught: Taught, reading: Reading) -> Seen:
    things = reading.things
    coverage = Coverage(
        bids=any(map(bid_of, taught.spaces)),
        pairs=taught.reads_pairs,
        calendar=sum(calendar_space(space) is not None for space in taught.spaces),
        things=things is not None,
        table=things is not None and things.has_room,
    )
    marked = (calendar_space(space) for space, piece in reading.pieces.items() if piece == MARKER)
    calendar = [number for number in marked if number]
    return replace(
        seen,
        meeples=_meeples(view, reading),
        pieces=_if_new(things.pieces if things and not coverage.bids else (), view.pieces),
        calendar=_if_new(calendar[0], view.calendar) if len(calendar) == 1 else None,
        coverage=_if_new(coverage, view.coverage),
    )


def _with_round(
    seen: Seen, now: Explanation, taught: Taught, reading: Reading, before: Reading | None
) -> Seen:
    """Adds the totals of the cards, and the pairs that are open."""
    view, game = now.view, now.game
    if totals := _totals(taught, reading, game.piles):
        seen = replace(seen, totals=_if_new(totals, view.totals))
    if not taught.reads_pairs:
        if not (reading.things and reading.board):
            return seen
        seen = replace(seen, faces=_if_new(open_faces(now, reading.things), view.faces))
        is_same = before is reading
        reading = named(reading, now.history)
        before = reading if is_same else before and named(before, now.history)
    elif not sees_cards(taught, reading):
        return replace(seen, pairs=followed_pairs(now, seen, before)) if before else seen
    last = before if before and (before.things or sees_cards(taught, before)) else reading
    pairs = open_pairs(
        now, seen, reading, before, has_gone_on=_has_gone_on(taught, last, reading, game.piles)
    )
    is_late = last is not reading and bool(_markers(view, taught, last, game.setup))
    company = on_board(reading)
    return replace(
        seen,
        pairs=pairs,
        on_board=_if_new(company if {**view.pairs, **pairs}.get(company) else "", view.on_board),
        with_last=is_late and any(pairs.values()),
    )


def _if_new(value: T, old: T | None) -> T | None:
    return None if value == old else value


def _markers(view: CameraView, taught: Taught, reading: Reading, setup: Setup) -> Mapping[str, int | None]:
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


def _meeples(view: CameraView, reading: Reading) -> Mapping[str, str]:
    now = {space: piece for space, piece in reading.pieces.items() if bid_of(space) and piece != MARKER}
    gone = {space: "" for space in view.meeples if space not in now and space not in reading.unsure}
    return gone | {space: colour for space, colour in now.items() if view.meeples.get(space) != colour}


def _has_gone_on(taught: Taught, before: Reading, reading: Reading, piles: int) -> bool:
    """Whether the piles have grown or a meeple has moved.

    The log cannot say: it may have had this news already, from an earlier look or from the board alone.
    """
    was, now = ((_totals(taught, one, piles) or CardTotals()).piled for one in (before, reading))
    changed = {space for space, _piece in before.pieces.items() ^ reading.pieces.items() if bid_of(space)}
    has_landed = before.things and reading.things and set(reading.things.pieces) - set(before.things.pieces)
    return now > was or bool(has_landed or changed - before.unsure - reading.unsure)


def _totals(taught: Taught, reading: Reading, piles: int) -> CardTotals | None:
    if things := reading.things:
        on_the_board = sum(pair.on_board for pair in things.pairs)
        return CardTotals(things.backs, things.piled, faces=len(things.pairs), on_board=on_the_board)
    if not sees_cards(taught, reading):
        return None
    names, lanes = [card.name for card in reading.cards or ()], find_lanes(reading.centers, piles)
    market = [card for card in reading.cards or () if card.name in PILE_CARDS]
    piled = sum(map(len, lanes.sort(market).lanes.values())) if lanes else len(market)
    backs = names.count(COMPANY_BACK) + names.count(FORECAST_BACK)
    return CardTotals(backs, piled, names.count(BOOM), names.count(BUST), faces=len(reading.pairs))
