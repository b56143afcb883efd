"""Which pairs in view are open to all. One that a player has lifted to look at must never be logged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import FacePair, Look, Point, Reading, SeenCard, Things
from table_assistant.rules.market import FORECAST, follow_forecast
from table_assistant.rules.phases import Phase
from table_assistant.tracking import bids
from table_assistant.tracking.explain import Explanation
from table_assistant.tracking.learning import PairHistory
from table_assistant.tracking.observations import Seen
from table_assistant.tracking.story import Marker, PairSource, Story

LIKELY_SCORE = 0.7  # a doubtful card's best candidate must reach this before the rules may settle it
RIVAL_MARGIN = 0.1  # candidates this near the best one are its rivals
TOO_MANY_TO_PEEK = 3  # pairs, once the auction is over


def open_pairs(
    now: Explanation, news: Seen, reading: Reading, before: Reading | None, *, has_gone_on: bool = False
) -> Mapping[str, str]:
    """The pairs that have gone, and those that the game itself shows to have been revealed.

    `news` is all else that has changed in this reading. `has_gone_on` is whether the piles have grown or
    a meeple has moved since `before`.
    """
    story, view, game = now.story, now.view, now.game
    gone = {company: "" for company in view.pairs if company not in reading.pairs}
    new = {c: forecast for c, forecast in _readable(story, reading).items() if view.pairs.get(c) != forecast}
    after_auction = story.has_reached(Phase.ACTION) or bids.is_complete(game)
    if not after_auction and game.round_number > 1:
        old = new.items() & game.forecasts(game.rounds[-2]).items()
        if len(old) == len(new) > 1:
            return gone  # last round's, which a hand had hidden for a while
    markers = view.after(news)
    stayed = {company for company in new if before and before.pairs.get(company) == reading.pairs[company]}
    is_lone = len(reading.pairs.keys() - view.pairs.keys()) <= 1 == len(new) and game.setup.public_pair
    has_begun = game.phase is Phase.MOVEMENT and (story.is_revealing or now.told >= story.at(Phase.MOVEMENT))
    # Nobody holds a pair still while the piles grow, a bid is made, or the host presses on from the deal.
    has_gone_on |= bool(news.meeples) or (
        before is reading and now.told == story.place < story.at(Phase.DEMAND)
    )

    astray = story.marked(Marker.ASTRAY)

    def is_open(company: str) -> bool:
        if has_begun or company in view.pairs or game.round.pairs.get(company) == new[company]:
            return True
        if company == on_board(reading) and game.setup.public_pair:
            return True
        if game.phase is Phase.ROUND_END:  # or is it the next round's?
            move = follow_forecast(game.setup.tracks[company], story.starts[company], new[company])
            return move.end == markers.marker(company)
        # Markers do not wait for cards, so the move may have come a reading before the pair.
        earlier = {view.markers.get(company), *([before.markers.get(company)] if before else ())} - {None}
        if ((space := markers.marker(company)) is not None and earlier - {space}) or company in astray:
            return story.place > story.at(Phase.SETUP)
        if after_auction:
            return len(new) >= TOO_MANY_TO_PEEK or (len(new) > 1 and bool(stayed))
        is_left = company in stayed and has_gone_on and story.has_reached(Phase.INFORMATION)
        return is_lone and is_left and game.round.public not in reading.pairs

    return gone | {company: forecast for company, forecast in new.items() if is_open(company)}


def open_faces(now: Explanation, things: Things) -> tuple[FacePair, ...]:
    """The pairs whose looks may be logged: all once markers follow forecasts, and till then the board's."""
    has_begun = now.game.phase in (Phase.MOVEMENT, Phase.ROUND_END) and now.story.is_revealing
    known = (
        replace(pair, looks=tuple(sorted(pair.looks, key=_label))) for pair in things.pairs if pair.looks
    )
    return tuple(pair for pair in known if has_begun or pair.on_board or pair in now.view.faces)


def _label(look: Look) -> str:
    return look.label


def named(reading: Reading, history: PairHistory) -> Reading:
    """Adds the pairs whose faces have names by now, but not those left from an earlier round."""
    if not reading.things:
        return reading
    old = {frozenset(map(_label, pair.looks)) for pair in history.left_lying}
    faces, pairs = [], dict[str, str | None]()
    for pair in (pair for pair in reading.things.pairs if frozenset(map(_label, pair.looks)) not in old):
        looks = tuple(replace(look, name=history.name_of(look)) for look in pair.looks)
        names = {look.name.kind: look.name.value for look in looks if look.name}
        faces.append(replace(pair, looks=looks))
        if company := names.get(Kind.COMPANY):
            pairs[company] = None if company in pairs else names.get(Kind.FORECAST)
    return replace(reading, pairs=pairs, things=replace(reading.things, pairs=tuple(faces)))


def followed_pairs(now: Explanation, news: Seen, before: Reading) -> Mapping[str, str]:
    """While cards are being read anew: the pairs that lay in view last, and whose markers have now moved."""
    view = now.view
    moved = {c for c, space in news.markers.items() if space not in (None, view.markers.get(c))}
    lying = open_pairs(now, news, before, before) if moved & before.pairs.keys() else {}
    return {company: forecast for company, forecast in lying.items() if forecast and company in moved}


def mate_of(company: str, reading: Reading) -> SeenCard | None:
    """The card that lies with this company's card."""
    card, cards = _company_card(company, reading), reading.cards or ()
    return cards[card.mate] if card and card.mate is not None else None


def _company_card(company: str, reading: Reading) -> SeenCard | None:
    return next((card for card in reading.cards or () if card.name == Card.of(Kind.COMPANY, company)), None)


def _readable(story: Story, reading: Reading) -> dict[str, str]:
    """The pairs in view, with doubts settled where only one of the likely forecasts is left."""
    game = story.game
    in_view = {company: seen for company, seen in reading.pairs.items() if company in COMPANIES}
    clear = {company: seen for company, seen in in_view.items() if seen and FORECAST.fullmatch(seen)}
    guessed = story.known_as(PairSource.GUESSED)
    sure = {c: forecast for c, forecast in game.round.pairs.items() if c not in guessed} | clear
    pairs = dict(clear)
    for company in in_view.keys() - sure.keys() if game.phase is Phase.MOVEMENT else ():
        left = game.unused_forecasts(game.round)
        left = [] if left is None else [*left, *game.round.pairs.values()]
        for forecast in sure.values():
            left = (
                [value for at, value in enumerate(left) if at != left.index(forecast)]
                if forecast in left
                else left
            )
        fitting = [name.value for name in _rivals(mate_of(company, reading)) if name.value in left]
        if len(fitting) == 1:
            pairs[company] = fitting[0]
    return pairs


def _rivals(card: SeenCard | None) -> list[Card]:
    if card is None or card.name is not None or not card.candidates:
        return []
    best = card.candidates[0][1]
    rivals = [name for name, score in card.candidates if score >= best - RIVAL_MARGIN]
    return rivals if best >= LIKELY_SCORE and all(name.kind is Kind.FORECAST for name in rivals) else []


def on_board(reading: Reading) -> str:
    """The company whose card lies alone on the board, if any does. Nobody lays a secret there."""
    cards = [card.name for card in reading.cards or () if _is_inside(card.center, reading.outline)]
    pairs = reading.things.pairs if reading.things else ()
    cards += [look.name for pair in pairs if pair.on_board for look in pair.looks]
    companies = {name.company for name in cards if name and name.kind is Kind.COMPANY}
    return companies.pop() if len(companies) == 1 else ""


def _is_inside(point: Point, outline: Sequence[Point]) -> bool:
    """Whether the point is inside a convex outline."""
    x, y = point
    edges = zip(outline, (*outline[1:], *outline[:1]), strict=True)
    return len({(x1 - x0) * (y - y0) > (y1 - y0) * (x - x0) for (x0, y0), (x1, y1) in edges}) == 1
