"""Turns the cards that lie open into entries for the books. Only a press settles them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Event
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import books_before
from table_assistant.rules.ledger.events import (
    HALF_SALES,
    LAID_IN,
    MOST_CARDS,
    PILE_CARDS,
    SHARES,
    Declared,
    Glimpsed,
    Laid,
    VarietyClaimed,
    claims_of,
    entries_of,
    laid_by,
)
from table_assistant.rules.ledger.piles import bankrupt_in, calls_in
from table_assistant.rules.phases import Phase
from table_assistant.tracking import open_cards, piles
from table_assistant.tracking.lanes import Lie
from table_assistant.tracking.observations import LyingCard, View
from table_assistant.tracking.open_cards import ANY_SHARE, asked_for, fresh, is_declaring, spend
from table_assistant.tracking.story import Fate, LaneCard, Story

BEFORE_SELLING = (Phase.DEMAND, Phase.ACTION)


def read(story: Story, view: View) -> Story:
    """With all that lies open in the books."""
    if story.game.lays_cards and story.game.bonds_unknown != bool(story.bonds_passed):
        story = replace(story, game=replace(story.game, bonds_unknown=bool(story.bonds_passed)))
    game, earlier = story.game, story.cards.laid
    if not game.keeps_books or not (view.cards or earlier):
        return story
    if game.phase in (Phase.SUPPLY, Phase.DEMAND) and not game.round.piles_taken:
        return piles.read(story, fresh(story, view, piles.pile_names(game)))
    if game.phase not in LAID_IN or not game.lays_cards:
        return story
    if is_declaring(story) and not entries_of(game.round, Declared):
        shown = {card.name.company for card in fresh(story, view, SHARES) if card.name}
        story = story.doing(Declared(shown.pop())) if len(shown) == 1 else story
    story = open_cards.followed(story, view)
    names = asked_for(story)
    entries: list[Event] = list(_variety(story, view))
    for seat in game.setup.seats if names else ():
        was, own = (
            [one for one in laid if one.seat == seat and one.card.name in (None, *names)]
            for laid in (earlier, story.cards.laid)
        )
        if (was or own) and (new := _entry(story.game, seat, own, was)) != laid_by(game, seat):
            entries.append(new)
    return story.doing(*entries) if entries else story


def closed(story: Story, view: View) -> Story:
    """As a step ends. Shares that lay in a lane and were not entered put the books in doubt."""
    if not story.game.lays_cards or story.game.phase not in LAID_IN:
        return story
    story = read(story, view)
    game, names = story.game, asked_for(story)
    if game.phase is Phase.DEMAND and not story.step:
        return piles_taken(story, view)
    story = story.doing(*(Glimpsed(seat) for seat in game.setup.seats if _was_glimpsed(story, seat)))
    if game.phase not in BEFORE_SELLING:  # until then, shares that nobody asked for are the first sales
        names += ANY_SHARE
    return _spend_all(replace(story, cards=replace(story.cards, laid=())), view, names)


def piles_taken(story: Story, view: View) -> Story:
    """What is left of the piles is no sale. Their fees and actions are still to be laid."""
    taken = [name for name in (*PILE_CARDS, *ANY_SHARE) if name.kind not in (Kind.FEE, Kind.ACTION)]
    return _spend_all(story, view, taken)


def _spend_all(story: Story, view: View, names: Sequence[Card]) -> Story:
    """With those that are out of sight, which may be under a hand."""
    cards = (card for card in (*view.cards, *view.vanished) if card.name in names)
    return spend(story, (card for card in cards if not open_cards.is_spent(story, card)))


def given(story: Story, view: View, seat: int) -> Story:
    game, cards = story.game, open_cards.strays(story, view)
    new = (
        _as_sales(game, seat, cards) if game.phase is Phase.SELLING else _as_shown(game, seat, _names(cards))
    )
    laid = (*story.cards.laid, *(LaneCard(seat, card) for card in cards))
    story = replace(story, cards=replace(story.cards, laid=laid))
    return story.doing(Laid(seat, dict(new + Counter(laid_by(game, seat).cards)), by_hand=True))


def _entry(game: Game, seat: int, own: Sequence[LaneCard], was: Sequence[LaneCard]) -> Laid:
    """A seller may think again; any other card counts once it has been shown."""
    old, is_sale = laid_by(game, seat), game.phase is Phase.SELLING
    if old.by_hand:  # it stands, but does not speak for a card that comes later
        has_more = {one.card.number for one in own if one.card.name} - {one.card.number for one in was}
        return replace(old, unsure=True) if has_more else old
    lying, cleared, withdrawn, moved = ([one.card for one in own if one.fate is fate] for fate in Fate)
    unsure = bool(moved) or any(card.between for card in lying) or any(not one.card.name for one in own)
    if not is_sale:
        before = () if moved else Counter(old.cards).elements()
        shown = Counter(Card.of(Kind.SHARE, name.company) if name.company else name for name in before)
        # Discards that are laid one at a time look like one card that is laid again.
        discards = [Card.of(Kind.SHARE, company) for company in bankrupt_in(game, game.phase)]
        unsure |= any(one.again and one.card.name in discards for one in own)
        return Laid(seat, dict(_as_shown(game, seat, shown | _names(lying))), unsure)
    sold = _as_sales(game, seat, sorted((*cleared, *lying), key=lambda card: card.number))
    if old.cards and not was:  # on a return to Selling, these may be the earlier sale's cards or more
        return Laid(seat, dict(sold | Counter(old.cards)), unsure=True, by_hand=True)
    # Fewer cards may be second thoughts or a sale being cleared; a sold name may be a sale laid again.
    return Laid(seat, dict(sold), unsure or bool(withdrawn) or any(one.again for one in own))


def _names(cards: Iterable[LyingCard]) -> Counter[Card]:
    return Counter(card.name for card in cards if card.name)


def _as_shown(game: Game, seat: int, shown: Counter[Card]) -> Counter[Card]:
    """The split cards are no secret and pay most, so they are the first that anybody shows."""
    for name in [name for name in shown if name in SHARES]:
        split = min(shown[name], books_before(game).accounts[seat].portfolio.split[name.company])
        shown[Card.of(Kind.SPLIT, name.company)], shown[name] = split, shown[name] - split
    return +shown


def _as_sales(game: Game, seat: int, cards: Sequence[LyingCard]) -> Counter[Card]:
    """How a card lies matters only for a player who has split cards of its company."""
    sold, portfolio = Counter[Card](), books_before(game).accounts[seat].portfolio
    limit = game.rules.half_sales or len(cards)
    for company, lie in ((card.name.company, card.lie) for card in cards if card.name):
        ordinary, split, half = (Card.of(kind, company) for kind in (Kind.SHARE, Kind.SPLIT, Kind.HALF))
        split_left = portfolio.split[company] - sold[split] - sold[half]
        ordinary_left = portfolio.most(company) - portfolio.split[company] - sold[ordinary]
        may_halve = lie is Lie.SLANTED and sum(sold[name] for name in HALF_SALES) < limit
        is_ordinary = split_left <= 0 or (lie is Lie.STRAIGHT and ordinary_left > 0)
        sold[ordinary if is_ordinary else half if may_halve else split] += 1
    return Counter({name: min(count, MOST_CARDS) for name, count in sold.items()})


def _variety(story: Story, view: View) -> Iterator[VarietyClaimed]:
    game = story.game
    for seat in game.able("earns_variety"):
        old = claims_of(game.round).get(seat, VarietyClaimed(seat, 0))
        cards = (
            c for c in fresh(story, view, SHARES) if seat in open_cards.shows_variety(story, view, c.pile)
        )
        laid = {name.company for name in _names(cards)}
        shown = tuple(company for company in COMPANIES if company in old.shown or company in laid)
        if shown != old.shown and not old.by_hand:
            yield VarietyClaimed(seat, len(shown), shown, unsure=True)


def _was_glimpsed(story: Story, seat: int) -> bool:
    game, entry = story.game, laid_by(story.game, seat)
    own = [one for one in story.cards.laid if one.seat == seat and one.card.name in ANY_SHARE]
    if game.phase in BEFORE_SELLING:  # the owner of those that still lie there is already selling
        own = [one for one in own if one.fate is not Fate.LYING]
    entered = {name.company for name in entry.cards if name.company}
    if game.phase is Phase.ROUND_END and not is_declaring(story):
        if not calls_in(game, game.round, Phase.MOVEMENT):
            return False  # nothing can be late, so these are the next round's
        entered = set(claims_of(game.round).get(seat, VarietyClaimed(seat, 0)).shown)
    return not entry.by_hand and any(name.company not in entered for name in _names(one.card for one in own))
