"""Which open cards the ledger's present step asks for, whose they are, and what has become of them.

A player's place is the lane of the pile that they won.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import ACTIONS, FEES, LAID_IN, SHARES
from table_assistant.rules.ledger.piles import bankrupt_in, calls_in
from table_assistant.rules.phases import Phase
from table_assistant.tracking import bids
from table_assistant.tracking.card_tracking import has_moved
from table_assistant.tracking.observations import SOME_SHARE, LyingCard, View
from table_assistant.tracking.story import Fate, LaneCard, Story

ANY_SHARE = (*SHARES, SOME_SHARE)
MOST_LAID = 100  # in one step; more than the box holds, so the rest were flicker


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


def has_places(game: Game, view: View) -> bool:
    """Whether it is known whose lane is which."""
    return bids.is_complete(game) and view.coverage.bids


def owner(game: Game, pile: int) -> int | None:
    won = (bid.player for bid in game.round.bids if bid.pile == pile)
    return next(won, None) if bids.is_complete(game) else None


def shows_variety(story: Story, view: View, pile: int) -> list[int]:
    """The players who may be laying one card of each company in this lane."""
    game = story.game
    seats = game.able("earns_variety") if game.phase is Phase.ROUND_END and not is_declaring(story) else []
    return [seat for seat in seats if owner(game, pile) == seat or not has_places(game, view)]


def is_spent(story: Story, card: LyingCard) -> bool:
    """A card that has gone to another lane is most likely another of its name, laid as it was taken up."""
    old = story.cards.spent.get(card.number)
    return card.stale or (old is not None and card.pile in (old.pile, 0))


def spend(story: Story, cards: Iterable[LyingCard]) -> Story:
    spent = {card.number: card for card in cards if card.name}
    return replace(story, cards=replace(story.cards, spent={**story.cards.spent, **spent}))


def fresh(story: Story, view: View, names: Collection[Card]) -> list[LyingCard]:
    """The cards that no step has booked: those with these names, and those that could not be named."""
    return [card for card in view.cards if card.name in (None, *names) and not is_spent(story, card)]


def left_lying(story: Story, view: View) -> list[LyingCard]:
    """Cards from an earlier step that lie where they might be meant for this one."""
    names, has_lanes = asked_for(story), has_places(story.game, view)
    names += [SOME_SHARE] if any(name in SHARES for name in names) else []
    left = (card for card in view.cards if is_spent(story, card) and (card.pile or not has_lanes))
    return [
        c for c in left if c.name in names or (c.name in ANY_SHARE and shows_variety(story, view, c.pile))
    ]


def strays(story: Story, view: View) -> list[LyingCard]:
    """Cards that this step asks for and that are nobody's. Those taken from a lane are being put away."""
    booked = {laid.card.number for laid in story.cards.laid}
    cards = (card for card in fresh(story, view, asked_for(story)) if card.number not in booked)
    return [card for card in cards if card.name and owner(story.game, card.pile) is None]


def followed(story: Story, view: View) -> Story:
    """Notes what has become of every card that was laid in a lane in this step."""
    game, spent, earlier = story.game, story.cards.spent, story.cards.laid
    cards = fresh(story, view, (*asked_for(story), *ANY_SHARE))
    if game.phase is Phase.SELLING:  # a leftover that moves was either nudged or laid again to be sold
        left = (card for card in left_lying(story, view) if card.number in spent)
        cards += [replace(card, name=None) for card in left if has_moved(spent[card.number], card)]
    lying = {(seat, card.number): card for card in cards if (seat := owner(game, card.pile)) is not None}

    def by_now(laid: LaneCard) -> LaneCard:
        if card := lying.get((laid.seat, laid.card.number)):
            return replace(laid, card=card, fate=Fate.LYING)
        if any(number == laid.card.number for _seat, number in lying):
            return replace(laid, fate=Fate.MOVED)
        others_stay = any(seat == laid.seat and card.name for (seat, _number), card in lying.items())
        gone = Fate.WITHDRAWN if others_stay else Fate.CLEARED
        return replace(laid, fate=gone) if laid.fate is Fate.LYING else laid

    now, known = [by_now(laid) for laid in earlier], {(laid.seat, laid.card.number) for laid in earlier}
    for (seat, number), card in lying.items():
        if (seat, number) not in known:
            gone = [laid for laid in now if laid.seat == seat and laid.fate is not Fate.LYING]
            # An unclear card that gives way to a clear one has been spread out.
            now = [laid for laid in now if laid not in gone or laid.card.name or not card.name]
            now.append(LaneCard(seat, card, again=any(laid.card.name == card.name for laid in gone)))
    now = now[-MOST_LAID:]
    return story if tuple(now) == earlier else replace(story, cards=replace(story.cards, laid=tuple(now)))
