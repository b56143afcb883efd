"""What cards and meeples say about how far a round has come. Each function gives a story's successors.

Whatever comes or goes out of its phase has two: one in which the table has gone on, and one in which it was
money, a mug or a slip of the camera's. So no single sight moves the game on for good.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from table_assistant.core.names import COMPANIES
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import Jumped, PairRevealed
from table_assistant.rules.ledger.piles import cards_in_piles
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.tracking import bids, costs
from table_assistant.tracking.doubts import PARTS
from table_assistant.tracking.observations import A_PAIR, CameraView, Seen
from table_assistant.tracking.pairs import with_guesses, with_pair
from table_assistant.tracking.progress import (
    advance_to,
    may_be_over,
    missed_phases,
    next_round,
)
from table_assistant.tracking.story import PairSource, Story

FEWEST_PILES = 3


@dataclass(frozen=True)
class ViewChange:
    seen: Seen
    before: CameraView
    view: CameraView  # with the markers as they were, since those are explained last


def _is_in_play(story: Story) -> bool:
    return story.game.phase in (Phase.MOVEMENT, Phase.ROUND_END)


def _gone_on(story: Story, view: CameraView, phase: Phase) -> list[Story]:
    """Advances to this phase, from Movement on that of the next round, charging for what is passed over."""
    if not _is_in_play(story):
        return advance_to(story.charged(missed_phases(story, view, phase)), view, phase)
    if story.game.last_round:
        return []
    stories = next_round(
        story.charged(costs.PAIRS_LEFT * (view.has_open_pairs and phase is not Phase.INFORMATION)), view
    )
    excess = max(0, min(one.cost for one in stories) - story.cost - costs.ROUND_ABANDONED)
    return [reached for one in stories for reached in _gone_on(one.charged(-excess), view, phase)]


def _after_the_deal(story: Story, view: CameraView) -> list[Story]:
    phases = round_phases(story.game.setup)
    return advance_to(story, view, phases[phases.index(Phase.INFORMATION) + 1])


def _weigh_clearing(change: ViewChange, story: Story) -> list[Story]:
    """Weighs pairs that are gathered up, or a round marker that is moved on."""
    before, view = change.before, change.view
    gathered = before.has_open_pairs and not view.has_open_pairs
    moved_on = before.calendar and view.calendar and view.calendar > before.calendar
    if not ((gathered or moved_on) and _is_in_play(story)):
        return [story]
    stray = story.charged(costs.FALSE_END)
    if view.has_open_pairs:
        return [*advance_to(story, view, Phase.ROUND_END), stray]
    return [*next_round(story, view), stray]


def _weigh_round_marker(change: ViewChange, story: Story) -> list[Story]:
    """Puts all rounds so far in doubt if the round marker says that one has gone by unnoticed."""
    view = change.view
    if not (change.seen.calendar and story.game.phase is not Phase.SETUP and story.is_behind_calendar(view)):
        return [story]
    is_watched = view.coverage.pairs or view.coverage.bids or view.witnessed
    lost = set() if is_watched else set(product(range(1, story.game.round_number + 1), COMPANIES, PARTS))
    return [replace(story, doubts=story.doubts | lost).charged(costs.FALSE_END)]


def _weigh_deal(change: ViewChange, story: Story) -> list[Story]:
    """Weighs face-down pairs that appear."""
    view, phase = change.view, story.game.phase
    more = view.backs.value - change.before.backs.value
    if more <= 0 or view.backs.rise < A_PAIR or story.has_reached(Phase.COUNT):
        return [story]
    pairs = max(1, more // A_PAIR)
    if story.game.phase in (Phase.ACTION, Phase.SELLING):  # they were only looked at, or are no pairs at all
        strays = max(0, pairs - max(0, story.evidence.lifted))
        return [_lifting(story, -pairs).charged(strays * costs.STRAY)]
    stray = story.charged(costs.STRAY * min(view.backs.rise // A_PAIR, pairs + 1))
    if view.backs.rise < 2 * A_PAIR and phase is not Phase.INFORMATION:  # one pair is no deal
        return [stray if phase is Phase.MOVEMENT else story]
    if _is_in_play(story) and story.game.last_round:
        return [stray]
    if _is_in_play(story) or not story.has_reached(Phase.INFORMATION):
        return [
            *(s for one in _gone_on(story, view, Phase.INFORMATION) for s in _weigh_deal(change, one)),
            stray,
        ]
    if phase is Phase.INFORMATION:
        return _after_the_deal(story, view) if _is_all_dealt(view) else [story]
    return [story.charged(costs.COMMON_STRAY)]


def _is_all_dealt(view: CameraView) -> bool:
    return view.backs.rise // A_PAIR + (view.totals.faces if view.totals else 0) >= len(COMPANIES)


def _weigh_lifted_pairs(change: ViewChange, story: Story) -> list[Story]:
    """Weighs face-down pairs that leave: to be revealed, perhaps out of view, or only to be looked at."""
    before, view = change.before, change.view
    pairs = view.backs.fall // A_PAIR - before.backs.fall // A_PAIR
    if pairs <= 0 or story.has_reached(Phase.MOVEMENT):
        return [story]
    if not story.has_reached(Phase.DEMAND):  # players take their pairs in hand
        return [story.charged(costs.COMMON_STRAY)]
    begun = _gone_on(story.charged(costs.ACTION_ENDS + costs.PAIR_OUT_OF_VIEW), view, Phase.MOVEMENT)
    if not story.has_reached(Phase.ACTION):
        return [story.charged(pairs * costs.PAIR_LOOKED_AT), *begun]
    return [_lifting(story, pairs), *begun]


def _lifting(story: Story, pairs: int) -> Story:
    return replace(story, evidence=replace(story.evidence, lifted=story.evidence.lifted + pairs))


def _weigh_turned_pairs(change: ViewChange, story: Story) -> list[Story]:
    """Weighs pairs that turn face up, even where they have no names or may be secret."""
    before, now, view = change.before.totals, change.seen.totals, change.view
    if not (before and now and now.faces > before.faces) or story.has_reached(Phase.COUNT):
        return [story]
    is_public = now.on_board > before.on_board == 0 and story.game.setup.public_pair
    if _is_in_play(story):
        begun = _gone_on(story, view, Phase.INFORMATION) if is_public else []
        is_stray = begun and story.game.phase is Phase.ROUND_END
        stray = costs.STRAY if is_stray else costs.COMMON_STRAY * bool(begun)
        return [*(s for one in begun for s in _after_the_deal(one, view)), story.charged(stray)]
    if not story.has_reached(Phase.DEMAND):
        if is_public or (story.game.phase is Phase.INFORMATION and _is_all_dealt(view)):
            stray = costs.STRAY if story.place <= story.at(Phase.INFORMATION) else 0
            return [*_after_the_deal(story, view), story.charged(stray)]
        return [story]
    # Two shares or banknotes look like a pair too, but they take no face-down pair's place.
    is_plain = view.backs.fall >= A_PAIR or not (view.backs.value or view.coverage.pairs)
    stray = costs.STRAY if is_plain else 0
    begun = _gone_on(story.charged(costs.ACTION_ENDS), view, Phase.MOVEMENT)
    return [*begun, story.charged(stray)]


def _weigh_piles(change: ViewChange, story: Story) -> list[Story]:
    """Weighs piles that grow or go."""
    totals, before, view = change.seen.totals, change.before, change.view
    if not (totals and before.totals) or story.has_reached(Phase.COUNT):
        return [story]
    if story.has_reached(Phase.SETUP) and not _is_in_play(story):
        booms, busts = story.evidence.actions
        actions = (
            booms + max(0, totals.booms - before.totals.booms),
            busts + max(0, totals.busts - before.totals.busts),
        )
        story = (
            replace(story, evidence=replace(story.evidence, actions=actions))
            if actions != (booms, busts)
            else story
        )
    if view.piled.value > before.piled.value and view.piled.rise:
        return _piles_grown(story, view)
    if view.piled.value < before.piled.value and view.piled.fall:
        return _piles_shrunk(change, story)
    return [story]


def _piles_grown(story: Story, view: CameraView) -> list[Story]:
    game, grown = story.game, view.piled.rise
    is_setting_up = not story.has_reached(round_phases(game.setup)[0])
    # The starting shares and the deck are market cards too.
    if grown < min(game.piles, FEWEST_PILES) or (is_setting_up and grown <= len(game.setup.players) + 1):
        return [story]
    if story.at(Phase.DEMAND) < story.place and not _is_in_play(story):
        return [story.charged(costs.STRAY)]
    phase = Phase.DEMAND if grown >= cards_in_piles(game) else Phase.SUPPLY
    if game.phase in (Phase.SUPPLY, Phase.DEMAND):
        return advance_to(story, view, phase)
    built = [s for one in _gone_on(story, view, Phase.SUPPLY) for s in advance_to(one, view, phase)]
    return [*built, story.charged(costs.STRAY)]


def _piles_shrunk(change: ViewChange, story: Story) -> list[Story]:
    game, view, piles = story.game, change.view, change.view.piled
    if not story.at(Phase.SUPPLY) <= story.place <= story.at(Phase.DEMAND):
        return [story.charged(costs.COMMON_STRAY * (not story.has_reached(Phase.SUPPLY)))]
    is_most = piles.fall >= game.piles and 2 * piles.fall > piles.high - piles.low
    is_bid_for = bids.is_complete(game) if view.coverage.bids else len(change.before.pieces) >= A_PAIR
    stray = story.charged(costs.STRAY * (1 + is_most))
    return [*advance_to(story.charged(costs.PHASE_MISSED * (not is_bid_for)), view, Phase.ACTION), stray]


def _weigh_pieces(change: ViewChange, story: Story) -> list[Story]:
    """Weighs pieces that land on the board or leave it, where no bid track was taught."""
    before, view = change.before, change.view
    if change.seen.pieces is None or not story.ready or story.has_reached(Phase.COUNT):
        return [story]
    if story.game.phase is Phase.INVESTORS:
        return [story]
    if set(view.pieces) - set(before.pieces):
        if story.game.phase is Phase.DEMAND:
            return [story]
        is_too_late = story.at(Phase.DEMAND) < story.place and not _is_in_play(story)
        return [*([] if is_too_late else _gone_on(story, view, Phase.DEMAND)), story.charged(costs.STRAY)]
    if story.place == story.at(Phase.DEMAND) and not view.pieces:
        # With the piles in view, it is their going that ends the auction.
        early = costs.STRAY * (view.piled.rise >= FEWEST_PILES)
        return [*advance_to(story.charged(early), view, Phase.ACTION), story.charged(2 * costs.COMMON_STRAY)]
    return [story]


def _weigh_meeples(change: ViewChange, story: Story) -> list[Story]:
    """Weighs meeples that land on the bid tracks or leave them."""
    if not change.seen.meeples:
        return [story]
    view, game, evidence = change.view, story.game, story.evidence
    lying = view.bids(game)
    new = arrived = lying - change.before.bids(game)
    if game.phase is Phase.INVESTORS or (game.phase is Phase.SETUP and not story.ready):
        arrived = frozenset()  # they are bidding for investors, or have merely been put down there
    elif _is_in_play(story):
        arrived = arrived.difference(game.round.bids)
    elif game.round_number > 1 and view.coverage.pairs and not story.has_reached(Phase.SUPPLY):
        arrived = arrived.difference(game.rounds[-2].bids)  # they were only out of sight
    story = replace(story, evidence=replace(evidence, idle=(evidence.idle & lying) | (new - arrived)))
    stray = replace(story, evidence=replace(evidence, idle=story.evidence.idle | arrived))
    stray = stray.charged(costs.STRAY * len(arrived))
    if arrived and (_is_in_play(story) or not story.has_reached(Phase.DEMAND)):
        begun = _gone_on(story, replace(view, meeples=change.before.meeples), Phase.DEMAND)
        return [*(bids.follow_meeples(one, view)[0] for one in begun), stray]
    if story.place == story.at(Phase.DEMAND):
        story = bids.follow_meeples(story, view)[0]
        is_taken = bids.is_complete(story.game) and not lying.issuperset(story.game.round.bids)
        return advance_to(story, view, Phase.ACTION) if is_taken and not arrived else [story]
    if arrived and game.phase is Phase.ACTION and not game.round.moves:
        # A meeple was lifted for second thoughts, and not because its pile was taken.
        reopened, refused = bids.follow_meeples(replace(story.applying(Jumped(Phase.DEMAND)), step=0), view)
        if not refused and reopened.game.round.bids != game.round.bids:
            return [reopened, stray]
    return [stray]


def _weigh_named_pairs(change: ViewChange, story: Story) -> list[Story]:
    """Enters the pairs that have turned face up and were read."""
    seen, view, game = change.seen, change.view, story.game
    if story.conflicts.keys() & seen.pairs.keys():
        story = replace(story, conflicts={c: f for c, f in story.conflicts.items() if c not in seen.pairs})
    new = {company: forecast for company, forecast in seen.pairs.items() if forecast}
    if not new or story.has_reached(Phase.COUNT):
        return [story]
    entered = story.known_as(PairSource.ENTERED)
    if not game.forecasts_applied:
        new = {c: f for c, f in new.items() if game.round.pairs.get(c) != f and c not in entered}
    stories = []
    company = next(iter(new), "")
    has_moved = seen.markers.get(company) not in (None, change.before.markers.get(company))
    if len(new) == 1 and game.setup.public_pair and not has_moved:
        pair = PairRevealed(company, new[company], public=True)
        if game.forecasts_applied:
            if story.forecasts.get(company) != pair.forecast and may_be_over(story, view):
                ended = story.charged(costs.PAIRS_LEFT * min(2, len(view.pairs) - 1))
                stories = [s for later in next_round(ended, view) for s in _with_public(later, view, pair)]
        elif game.round.public in (None, company) or not (
            game.round.public in view.pairs or story.has_reached(Phase.ACTION)
        ):
            return _with_public(story, view, pair) if game.round.public not in entered else [story]
    if not new:
        return [story]
    if len(new) == 1 and game.setup.public_pair and not (game.round.public or game.forecasts_applied):
        # Its marker has moved too. Before any auction, that is more likely a slip than Movement.
        # After it, the public pair may have lain there unproven until a Boom or Bust.
        late = costs.PUBLIC_PAIR_LATE * story.has_reached(Phase.ACTION)
        stories = _with_public(story.charged(late), view, PairRevealed(company, new[company], public=True))
    if not game.forecasts_applied:
        story = story.charged(costs.ACTION_ENDS + missed_phases(story, view, Phase.MOVEMENT))
    for moving in advance_to(story, view, Phase.MOVEMENT):
        for company, forecast in new.items():
            moving = _with_seen(moving, PairRevealed(company, forecast))
        stories += with_guesses(moving, view, unmoved=moving.game.phase is Phase.ROUND_END)
    return stories


def _weigh_pair_on_board(change: ViewChange, story: Story) -> list[Story]:
    """Takes a pair that lies alone on the board as the public one, unless it is last round's."""
    view, game, company = change.view, story.game, change.view.on_board
    is_wanted = game.setup.public_pair and not (game.round.public or game.forecasts_applied)
    if not (is_wanted and company in view.pairs and story.has_reached(Phase.SUPPLY)):
        return [story]
    is_old = any(game.forecasts(last).get(company) == view.pairs[company] for last in game.rounds[-2:-1])
    if is_old and not story.has_reached(Phase.DEMAND):
        return [story]
    return [_with_seen(story, PairRevealed(company, view.pairs[company], public=True))]


def _with_public(story: Story, view: CameraView, pair: PairRevealed) -> list[Story]:
    return [_with_seen(one, pair) for one in _after_the_deal(story, view)]


def _with_seen(story: Story, pair: PairRevealed) -> Story:
    if story.sources.get(pair.company) is PairSource.ENTERED or pair.company in story.game.round.closing:
        return story
    is_late = story.sources.get(pair.company) is PairSource.GUESSED and not pair.forecast.startswith("$")
    try:
        return with_pair(story.charged(costs.PAIR_SHOWN_LATE * is_late), pair)
    except IllegalMove:
        return replace(story, conflicts={**story.conflicts, pair.company: pair.forecast})


def weighings(change: ViewChange) -> list[Callable[[Story], list[Story]]]:
    """Each kind of evidence in the order in which a round brings it."""
    kinds: tuple[Callable[[ViewChange, Story], list[Story]], ...]
    kinds = (
        _weigh_clearing,
        _weigh_round_marker,
        _weigh_deal,
        _weigh_piles,
        _weigh_pieces,
        _weigh_meeples,
        _weigh_lifted_pairs,
        _weigh_turned_pairs,
        _weigh_named_pairs,
        _weigh_pair_on_board,
    )
    if change.seen.after_gap and change.before.coverage.things:  # what seems to have gone was only forgotten
        kinds = (_weigh_round_marker, _weigh_meeples, _weigh_named_pairs)
    return [partial(weigh, change) for weigh in kinds]
