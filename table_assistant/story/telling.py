"""Ranks a game's moments, and picks from them its highlights, each round's headline and the awards."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from table_assistant.rules.errors import MissingTable
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.story.market import bid_moments, price_moments
from table_assistant.story.moment import Known, Moment, MomentKind
from table_assistant.story.players import book_moments, count_moments

HIGHLIGHTS = 4
ONLY_FOR_AWARDS = (MomentKind.MOST_CASH, MomentKind.MOST_SHARES, MomentKind.MOST_BONDS, MomentKind.MAJORITY)
FOR_NO_AWARD = (MomentKind.LAST_MOVEMENT, MomentKind.LEAD)


@lru_cache(4)
def moments(known: Known) -> tuple[Moment, ...]:
    """All that the record supports, the weightiest first. The count and the books wait for the game's end."""
    game = known.game
    numbers = range(1, game.round_number + 1) if game.setup.has_rounds else ()
    found = [*price_moments(known, numbers), *bid_moments(known, numbers)]
    if game.phase is Phase.FINALE:
        with suppress(MissingTable):
            found += count_moments(known, score(game.sheet, game.rules))
            found += book_moments(known) if game.has_books else ()
    return _ranked(found)


def round_headline(known: Known, number: int) -> Moment | None:
    """A finished round's chief moment, of those that the whole table has seen."""
    return next(iter(_ranked((*price_moments(known, [number]), *bid_moments(known, [number])))), None)


def highlights(known: Known) -> list[Moment]:
    """The few that tell the game best: one of a kind, and one for a company's round."""
    chosen: list[Moment] = []
    for moment in moments(known):
        is_shared_win = moment.kind is MomentKind.MARGIN and moment.count != 1  # of which it names just one
        if moment.kind in ONLY_FOR_AWARDS or is_shared_win:
            continue
        is_market = moment.player is None
        repeats = (
            one.kind is moment.kind
            or (
                is_market
                and one.player is None
                and (one.round, one.company) == (moment.round, moment.company)
            )
            for one in chosen
        )
        chosen += [] if any(repeats) else [moment]
    return chosen[:HIGHLIGHTS]


def awards(known: Known) -> dict[int, Moment]:
    """By seat, one moment of that player's. Whoever has fewest chooses first, so that few are shared."""
    own = {
        seat: [one for one in moments(known) if one.player == seat and one.kind not in FOR_NO_AWARD]
        for seat in known.game.seats
    }
    given: dict[int, Moment] = {}
    for seat in sorted(filter(own.get, own), key=lambda seat: len(own[seat])):
        taken = {(one.kind, one.company) for one in given.values()}
        given[seat] = min(own[seat], key=lambda one: (one.kind, one.company) in taken)
    return dict(sorted(given.items()))


def _ranked(found: Iterable[Moment]) -> tuple[Moment, ...]:
    return tuple(sorted(found, key=lambda moment: (-moment.weight, moment.round)))
