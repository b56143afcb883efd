"""A reading to an observation: what has changed, less what may be somebody's secret."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from table_assistant.core.cards import BOOM, BUST, COMPANY_BACK, FORECAST_BACK, Card, Kind
from table_assistant.core.names import COMPANIES, MARKER, bid_of, calendar_space, price_of
from table_assistant.core.reading import Reading, SeenCard, Taught
from table_assistant.rules.ledger.events import PILE_CARDS, SHARES
from table_assistant.rules.ledger.piles import cards_in_piles
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.rules.setup import Setup
from table_assistant.tracking import count, laying
from table_assistant.tracking.card_tracking import lying, recognised, updated
from table_assistant.tracking.explain import Explanation
from table_assistant.tracking.lanes import LONGEST_GAP, LONGEST_ROW, Lanes, find_lanes
from table_assistant.tracking.observations import (
    OFF_TRACK,
    SOME_SHARE,
    CardTotals,
    Coverage,
    LyingCard,
    Seen,
    View,
)
from table_assistant.tracking.open_pairs import open_pairs
from table_assistant.tracking.story import Story


def reads_markers(taught: Taught, setup: Setup) -> bool:
    return taught.side == setup.side and any(map(price_of, taught.spaces))


def sees_cards(taught: Taught, reading: Reading) -> bool:
    """Whether a card that the reading lacks is really not there."""
    return reading.cards is not None and bool(taught.cards) and (reading.board or not taught.spaces)


def observe(now: Explanation, taught: Taught, reading: Reading, before: Reading | None) -> Seen | None:
    """`before` is the last reading that had cards; None if this is the first since the game was opened."""
    story, view, game = now.story, now.view, now.game
    if game.phase is Phase.FINALE:
        return None
    seen = Seen()
    # Until the first count is accepted, the last round may yet turn out not to be over.
    is_packed_away = game.phase is Phase.COUNT and bool(story.step or game.setup.score_only)
    if not is_packed_away:
        seen = replace(seen, markers=_markers(view, taught, reading, game.setup))
    in_play = not (game.setup.score_only or is_packed_away)
    if in_play and reading.board:
        coverage = Coverage(
            any(map(bid_of, taught.spaces)), any(c.kind is Kind.FORECAST for c in taught.cards)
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
        cards, lanes = reading.cards or (), find_lanes(reading.centers, game.setup.piles)
        if in_play:
            totals = _totals(cards, lanes)
            seen = replace(seen, totals=totals if totals != view.totals else None)
            seen = replace(seen, pairs=open_pairs(now, seen, reading, before))
        seen = _with_cards(seen, story, view, cards, lanes)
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


def _totals(cards: Sequence[SeenCard], lanes: Lanes | None) -> CardTotals:
    names = [card.name for card in cards]
    market = [card for card in cards if card.name in PILE_CARDS]
    piled = sum(map(len, lanes.sort(market).lanes.values())) if lanes else len(market)
    return CardTotals(
        names.count(COMPANY_BACK) + names.count(FORECAST_BACK), piled, names.count(BOOM), names.count(BUST)
    )


def _with_cards(seen: Seen, story: Story, view: View, cards: Sequence[SeenCard], lanes: Lanes | None) -> Seen:
    """Cards are followed one by one only for the count and the ledger."""
    game, counting = story.game, story.game.phase is Phase.COUNT
    found: list[LyingCard] = []
    if counting:
        kinds = {kind for kinds in count.KINDS.values() for kind in kinds}
        found = [lying(card, card.name) for card in cards if card.name is None or card.name.kind in kinds]
    elif game.keeps_books and game.phase in round_phases(game.setup):
        found = _in_lanes(story, [card for card in cards if card.name in (None, *PILE_CARDS)], lanes)
    # What lies there as the count begins is money, discards or shares that were shown, and nobody's count.
    is_stale = counting and not view.counting and not game.setup.score_only
    followed, number = [], view.numbered
    for card, old in recognised(view, found):
        if old:
            card = updated(old, card)
            if counting and not (old.name or old.stale) and card.name:
                card = replace(card, step=story.step)
        elif counting and not (is_stale or card.name is None or count.is_wanted(story, card.name)):
            continue
        else:
            number += 1
            card = replace(card, number=number, step=story.step if counting else None)
        followed.append(replace(card, step=None, stale=True) if is_stale else card)
    numbers = {card.number for card in followed}
    return replace(
        seen,
        cards=tuple(card for card in followed if card not in view.cards),
        cards_gone=tuple(card.number for card in view.cards if card.number not in numbers),
        counting=counting if counting != view.counting else None,
    )


def _in_lanes(story: Story, cards: Sequence[SeenCard], lanes: Lanes | None) -> list[LyingCard]:
    game = story.game
    has_piles = story.place <= story.at(Phase.DEMAND)
    found = lanes.sort(cards, LONGEST_GAP if has_piles else LONGEST_ROW) if lanes else None
    piled = [(card, pile) for pile, row in found.lanes.items() for card in row] if found else []
    shown: Iterable[Card] = laying.asked_for(story)
    if (
        game.phase is Phase.SUPPLY
        or (has_piles and len(piled) == cards_in_piles(game.setup))
        or (game.phase is Phase.ROUND_END and (game.able("declares_dividend") or game.able("earns_variety")))
    ):
        shown = SHARES

    def open_name(card: SeenCard) -> Card | None:
        return SOME_SHARE if card.name in SHARES and card.name not in shown else card.name

    placed = [
        replace(lying(card, open_name(card)), pile=pile, between=pile in found.doubtful, lie=lanes.lie(card))
        for card, pile in piled
        if found and lanes
    ]
    strays = [] if has_piles else found.strays if found else cards
    return placed + [lying(card, open_name(card)) for card in strays if card.name]
