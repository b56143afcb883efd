"""The ledger's open cards: the piles, and what each player lays in the lane of the pile that they won."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Event
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import books_before
from table_assistant.rules.ledger.events import (
    ACTIONS,
    FACE_DOWN,
    FEES,
    GOODS,
    HALF_SALES,
    LAID_IN,
    SHARES,
    Declared,
    Glimpsed,
    Laid,
    VarietyClaimed,
    claims_of,
    entries_of,
    laid_in,
)
from table_assistant.rules.ledger.piles import calls_in
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.rules.phases import Phase
from table_assistant.tracking import bids, piles
from table_assistant.tracking.lanes import Lie
from table_assistant.tracking.observations import SOME_SHARE, LyingCard, View
from table_assistant.tracking.story import Fate, Story

ANY_SHARE = (*SHARES, SOME_SHARE)


def bankrupt_in(game: Game, phase: Phase) -> list[str]:
    return [call.company for call in calls_in(game, game.round, phase) if BANKRUPTCY in call.payouts]


def asked_for(story: Story) -> list[Card]:
    """The cards that this step of the round books."""
    game = story.game
    if game.phase is Phase.DEMAND:
        return list(FEES) if story.step else []
    if game.phase not in LAID_IN or (game.phase is Phase.ROUND_END and story.step):
        return []
    companies = [call.company for call in calls_in(game, game.round, game.phase)]
    if game.phase is Phase.SELLING:  # nobody can hold what has just gone bankrupt: those are late discards
        companies = [company for company in COMPANIES if company not in bankrupt_in(game, Phase.ACTION)]
    shares = [Card.of(kind, company) for company in companies for kind in (Kind.SHARE, Kind.SPLIT, Kind.HALF)]
    return [name for name in (*shares, *ACTIONS) if name in LAID_IN[game.phase]]


def is_declaring(story: Story) -> bool:
    """Whether the round's end is at its first step, in which an investor may declare a dividend."""
    game = story.game
    return game.phase is Phase.ROUND_END and not story.step and bool(game.able("declares_dividend"))


def fresh(story: Story, view: View, names: Collection[Card]) -> list[LyingCard]:
    """The cards that no step has booked: those with these names, and those that could not be named."""
    unspent = (card for card in view.cards if not card.stale and card.number not in story.cards.spent)
    return [card for card in unspent if card.name is None or card.name in names]


def owner(game: Game, card: LyingCard) -> int | None:
    owners = {bid.pile: bid.player for bid in game.round.bids} if bids.is_complete(game) else {}
    return owners.get(card.pile)


def strays(story: Story, view: View) -> list[LyingCard]:
    """Cards that this step asks for, and that lie in nobody's lane."""
    return [
        card for card in fresh(story, view, asked_for(story)) if card.name and owner(story.game, card) is None
    ]


def laid_by(game: Game, seat: int) -> Laid:
    return laid_in(game.round, game.phase).get(seat) or Laid(seat)


def read(story: Story, view: View) -> Story:
    """With all that lies open in the books."""
    game = story.game
    if not game.keeps_books or not (view.cards or story.cards.laid):
        return story
    if game.phase in (Phase.SUPPLY, Phase.DEMAND) and not game.round.piles_taken:
        return piles.read(story, fresh(story, view, piles.pile_names(game)))
    if game.phase not in LAID_IN:
        return story
    if is_declaring(story) and not entries_of(game.round, Declared):
        shown = {card.name.company for card in fresh(story, view, SHARES) if card.name}
        story = story.doing(Declared(shown.pop())) if len(shown) == 1 else story
    names = asked_for(story)
    story = _followed(
        story, fresh(story, view, (*names, *(ANY_SHARE if game.phase is not Phase.DEMAND else ())))
    )
    entries: list[Event] = []
    for seat in game.setup.seats if names else ():
        old = laid_by(story.game, seat)
        if not old.by_hand and (new := _entry(story, seat, names)) not in (old, None):
            entries += [new] if new else []
    if game.phase is Phase.ROUND_END and not is_declaring(story):
        entries += _variety(story, view)
    return story.doing(*entries) if entries else story


def closed(story: Story, view: View) -> Story:
    """As a step ends. Shares that lay in a lane and were not entered put the books in doubt."""
    if not story.game.keeps_books or story.game.phase not in LAID_IN or not (view.cards or story.cards.laid):
        return story
    story = read(story, view)
    game, names = story.game, asked_for(story)
    story = story.doing(*(Glimpsed(seat) for seat in game.setup.seats if _was_glimpsed(story, seat)))
    if game.phase is Phase.DEMAND:
        names += [*GOODS, FACE_DOWN]
    if game.phase is not Phase.ACTION:  # there, shares that no call asked for are the first sales
        names += ANY_SHARE
    return spend(replace(story, cards=replace(story.cards, laid={})), fresh(story, view, names))


def spend(story: Story, cards: Collection[LyingCard]) -> Story:
    spent = story.cards.spent.union(card.number for card in cards if card.name)
    return replace(story, cards=replace(story.cards, spent=spent))


def given(story: Story, view: View, seat: int) -> Story:
    cards, old = strays(story, view), laid_by(story.game, seat)
    new = Counter(
        _as_sales(story.game, seat, cards)
        if story.game.phase is Phase.SELLING
        else _as_shown(story.game, seat, cards)
    )
    return spend(story.doing(Laid(seat, dict(new + Counter(old.cards)), by_hand=True)), cards)


def _followed(story: Story, cards: Sequence[LyingCard]) -> Story:
    """Notes what has become of every card that was laid in a lane in this step."""
    game = story.game
    lying = {(seat, card.number): card for card in cards if (seat := owner(game, card)) is not None}
    laid = {key: (card, Fate.LYING) for key, card in lying.items()}
    for (seat, number), (card, fate) in story.cards.laid.items():
        if (seat, number) in lying or card.name is None:
            continue
        if any(number == other for _seat, other in lying):
            fate = Fate.MOVED
        elif fate is Fate.LYING:
            fate = (
                Fate.WITHDRAWN
                if any(seat == other and c.name for (other, _), c in lying.items())
                else Fate.CLEARED
            )
        laid[seat, number] = card, fate
    return story if laid == story.cards.laid else replace(story, cards=replace(story.cards, laid=laid))


def _entry(story: Story, seat: int, names: Collection[Card]) -> Laid | None:
    """A seller may think again; any other card counts once it has been shown. None if nothing was laid."""
    game = story.game
    own = [
        (c, fate) for (s, _), (c, fate) in story.cards.laid.items() if s == seat and c.name in (None, *names)
    ]
    if not own:
        return Laid(seat) if laid_by(game, seat) == Laid(seat, unsure=True) else None
    lying, cleared, withdrawn, moved = ([card for card, its in own if its is fate] for fate in Fate)
    unsure = any(card.name is None or card.between for card in lying) or bool(moved and not lying)
    if game.phase is Phase.SELLING:
        # Fewer cards may be second thoughts or a sale being cleared; a sold name may be a sale laid again.
        sold = sorted((*cleared, *lying), key=lambda card: card.number)
        again = any(
            old.name == new.name and old.number < new.number
            for old in cleared
            for new in sold
            if new not in cleared
        )
        return Laid(seat, _as_sales(game, seat, sold), unsure or again or bool(withdrawn))
    before = [] if moved else list(Counter(laid_by(game, seat).cards).elements())
    shown = Counter(Card.of(Kind.SHARE, name.company) if name.company else name for name in before)
    shown |= Counter(card.name for card in lying if card.name)
    # Discards that are laid one at a time look like one card that is laid again.
    for company in bankrupt_in(game, game.phase):
        name = Card.of(Kind.SHARE, company)
        unsure |= sum(card.name == name for card in (*lying, *cleared, *withdrawn)) > shown[name]
    return Laid(seat, _split_first(game, seat, shown), unsure)


def _as_shown(game: Game, seat: int, cards: Sequence[LyingCard]) -> dict[Card, int]:
    return _split_first(game, seat, Counter(card.name for card in cards if card.name))


def _split_first(game: Game, seat: int, shown: Counter[Card]) -> dict[Card, int]:
    """The split cards are no secret and pay most, so they are the first that anybody shows."""
    for name in [name for name in shown if name in SHARES]:
        split = min(shown[name], books_before(game).accounts[seat].portfolio.split[name.company])
        shown[Card.of(Kind.SPLIT, name.company)], shown[name] = split, shown[name] - split
    return dict(+shown)


def _as_sales(game: Game, seat: int, cards: Sequence[LyingCard]) -> dict[Card, int]:
    """How a card lies matters only for a player who has split cards of its company."""
    sold, portfolio = Counter[Card](), books_before(game).accounts[seat].portfolio
    limit = game.rules.half_sales or len(cards)
    for company, lie in ((card.name.company, card.lie) for card in cards if card.name):
        ordinary, split, half = (Card.of(kind, company) for kind in (Kind.SHARE, Kind.SPLIT, Kind.HALF))
        split_left = portfolio.split[company] - sold[split] - sold[half]
        ordinary_left = portfolio.most(company) - portfolio.split[company] - sold[ordinary]
        if split_left <= 0 or (lie is Lie.STRAIGHT and ordinary_left > 0):
            sold[ordinary] += 1
        else:
            sold[
                half if lie is Lie.SLANTED and sum(sold[name] for name in HALF_SALES) < limit else split
            ] += 1
    return dict(sold)


def _variety(story: Story, view: View) -> list[Event]:
    game, cards = story.game, fresh(story, view, SHARES)
    claims: list[Event] = []
    for seat in game.able("earns_variety"):
        old = claims_of(game.round).get(seat, VarietyClaimed(seat, 0))
        holder = seat if bids.is_complete(game) and view.coverage.bids else None
        laid = {card.name.company for card in cards if card.name and owner(game, card) == holder}
        shown = tuple(company for company in COMPANIES if company in old.shown or company in laid)
        if shown != old.shown and not old.by_hand:
            claims.append(VarietyClaimed(seat, len(shown), shown))
    return claims


def _was_glimpsed(story: Story, seat: int) -> bool:
    game, entry = story.game, laid_by(story.game, seat)
    own = [
        (c.name, fate) for (s, _), (c, fate) in story.cards.laid.items() if s == seat and c.name in ANY_SHARE
    ]
    if game.phase is Phase.ACTION:  # the owner of those that still lie there is already selling
        own = [(name, fate) for name, fate in own if fate is not Fate.LYING]
    missed = {name.company for name, _fate in own if name} - {
        name.company for name in entry.cards if name.company
    }
    if game.phase is Phase.ROUND_END:  # only discards can be late here; investors show the rest
        bankrupt = bankrupt_in(game, Phase.MOVEMENT)
        if game.able("earns_variety") or not bankrupt:
            missed &= set(bankrupt)
    return bool(missed) and not entry.by_hand
