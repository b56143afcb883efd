"""The final count: whose cards each step takes, what they add up to, and what the record rules out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from table_assistant.core.cards import TAX, Card, Kind
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.events import BondsHeld, Counted, CountState, MarkerSet
from table_assistant.rules.game import Game
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from table_assistant.rules.tables import CARDS_A_COMMODITY, TAX_CARDS
from table_assistant.tracking.doubts import company_rounds
from table_assistant.tracking.observations import CameraView, LyingCard
from table_assistant.tracking.story import Story


class Part(StrEnum):
    SHARES = "shares"
    SPLIT = "split"
    GOODS = "goods"
    BONDS = "bonds"
    MONEY = "money"


KINDS = {
    Part.SHARES: (Kind.SHARE,),
    Part.SPLIT: (Kind.SHARE,),
    Part.GOODS: (Kind.COMMODITY, Kind.TAX),
    Part.BONDS: (Kind.BOND,),
    Part.MONEY: (Kind.MONEY, Kind.FEE, Kind.BOND),
}


def steps(game: Game) -> list[tuple[int, Part]]:
    """Whose cards, and which of them, each step counts."""
    setup = game.setup
    # A game with a record has its bonds in that.
    optional = {Part.GOODS: setup.commodities, Part.BONDS: setup.bonds and not setup.has_rounds}
    return [(seat, part) for seat in game.seats for part in Part if optional.get(part, True)]


def step_of(game: Game, seat: int, part: str) -> int:
    """The step that counts this part of a player's cards; -1 if this game has none."""
    return next((at for at, step in enumerate(steps(game)) if step == (seat, part)), -1)


def is_by_hand(story: Story, seat: int, part: Part) -> bool:
    return step_of(story.game, seat, part) in story.cards.by_hand


def is_on_phone(game: Game, seat: int) -> bool:
    """Whether the player has begun or finished the count on their own phone."""
    return game.phone_counts.get(seat) in (CountState.BEGUN, CountState.FINISHED)


def is_entered(story: Story, seat: int) -> bool:
    """Whether the player's count is given by hand, so that nobody need lay it out."""
    is_typed = is_by_hand(story, seat, Part.SHARES) and is_by_hand(story, seat, Part.MONEY)
    return is_typed or is_on_phone(story.game, seat)


def still_counting(game: Game) -> list[int]:
    """Who has a phone and has not finished on it, unless the table has counted their cash for them."""
    return [
        seat
        for seat in game.seats
        if (state := game.phone_counts.get(seat)) is CountState.BEGUN
        or (state is CountState.AWAITED and not game.holdings[seat].cash)
    ]


def current(story: Story) -> tuple[int, Part] | None:
    """The player and part being counted; None outside the count, and while the whole sheet is checked."""
    every = steps(story.game) if story.game.phase is Phase.COUNT else []
    return every[story.step] if story.step < len(every) else None


def is_wanted(story: Story, name: Card | None) -> bool:
    return (step := current(story)) is not None and name is not None and name.kind in KINDS[step[1]]


def own_cards(story: Story, view: CameraView) -> list[LyingCard]:
    """The cards in view that were laid for this step, and unclear ones that may be of its kind."""
    laid = (card for card in view.cards if story.cards.recounted.get(card.number, card.step) == story.step)
    return [card for card in laid if card.name is None or is_wanted(story, card.name)]


def is_being_gathered(story: Story, view: CameraView) -> bool:
    """Whether only some of the cards that make up the count are still in view."""
    return Counter() < _names(own_cards(story, view)) < _names(story.cards.counted.get(story.step, ()))


def bonds_in(cards: Iterable[LyingCard], game: Game) -> int:
    return bonds_among(_names(cards), game)


def bonds_among(names: Counter[Card], game: Game) -> int:
    bonds = [name for name in names.elements() if name.kind is Kind.BOND]
    return sum(game.rules.big_bond if name.amount > 1 else 1 for name in bonds)


def holding_of(story: Story, cards: Sequence[LyingCard]) -> Holding:
    """The player's holding, with this step's part of it as these cards have it."""
    seat, part = steps(story.game)[story.step]
    return with_cards(story.game.holdings[seat], part, _names(cards), story.game)


def with_cards(held: Holding, part: Part, names: Counter[Card], game: Game) -> Holding:
    def dollars(kind: Kind) -> int:
        return sum(name.amount for name in names.elements() if name.kind is kind)

    shares = present({company: names[Card.of(Kind.SHARE, company)] for company in COMPANIES})
    goods = present(
        {kind: min(names[Card.of(Kind.COMMODITY, kind)], CARDS_A_COMMODITY) for kind in COMMODITIES}
    )
    return {
        Part.SHARES: replace(held, shares=shares),
        Part.SPLIT: replace(held, split=shares),
        Part.GOODS: replace(held, commodities=goods, tax_cards=min(names[TAX], TAX_CARDS)),
        Part.BONDS: replace(held, bonds=bonds_among(names, game)),
        Part.MONEY: replace(held, cash=dollars(Kind.MONEY), fees_owed=dollars(Kind.FEE)),
    }[part]


def present(counts: Mapping[str, int]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if count}


def read(story: Story, view: CameraView, *, afresh: bool = False) -> Story:
    """Enters this step's count from the cards in view.

    Cards that are gathered up keep their count. When a new one is laid, all in view are counted again.
    """
    if not (step := current(story)) or (is_on_phone(story.game, step[0]) and not afresh):
        return story
    cards = tuple(card for card in own_cards(story, view) if card.name)
    known = {(card.number, card.name) for card in story.cards.counted.get(story.step, ())}
    if not afresh and all((card.number, card.name) in known for card in cards):
        return story
    story = replace(story, cards=replace(story.cards, counted={**story.cards.counted, story.step: cards}))
    seat, part = step
    bonds = bonds_in(cards, story.game) if part is Part.MONEY else 0
    if bonds and story.bonds_passed:
        story = story.applying(BondsHeld(seat, bonds))
    only_bonds = part is Part.MONEY and all(name.kind is Kind.BOND for name in _names(cards))
    if not afresh and (story.step in story.cards.by_hand or only_bonds):
        return story
    return story.applying(Counted(seat, holding_of(story, cards)))


def recounted(story: Story, view: CameraView) -> Story:
    taken = {card.number: story.step for card in view.cards if is_wanted(story, card.name)}
    cards = replace(
        story.cards, recounted={**story.cards.recounted, **taken}, by_hand=story.cards.by_hand - {story.step}
    )
    return read(replace(story, cards=cards), view, afresh=True)


def _names(cards: Iterable[LyingCard]) -> Counter[Card]:
    return Counter(card.name for card in cards if card.name)


def may_be_split(story: Story) -> set[str]:
    """The companies that have split since they were last bankrupt, or whose record has a gap."""
    found: set[str] = set()
    for number in range(1, story.game.round_number + 1):
        for company, course in company_rounds(story.game, number).items():
            if _has_gap(story, number, company) or course.outcome[-1:] == (SPLIT,):
                found.add(company)
            elif course.outcome:
                found.discard(company)
    return found


def held_by_nobody(story: Story) -> set[str]:
    """The companies that went bankrupt after the last auction."""
    number = story.game.round_number
    told = company_rounds(story.game, number)
    return {c for c in COMPANIES if BANKRUPTCY in told[c].outcome and not _has_gap(story, number, c)}


def _has_gap(story: Story, number: int, company: str) -> bool:
    game = story.game
    played = game.rounds[number - 1]
    was_set = any(isinstance(made, MarkerSet) and made.company == company for made in played.moves)
    was_cut_short = number == game.round_number and not played.pairs
    is_unknown = company not in game.forecasts(played) and not was_cut_short
    return was_set or company in played.closing or is_unknown or (number, company, "outcome") in story.doubts
