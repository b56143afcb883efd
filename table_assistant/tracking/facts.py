"""What a log keeps of an explanation, in terms that outlast the tracker, and the way back to one.

Stored games hold a `Snapshot` by field name: never rename one, and give a new field a default.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from table_assistant.rules.engine import apply
from table_assistant.rules.events import Advanced, Event
from table_assistant.rules.game import Game, Round
from table_assistant.rules.phases import Phase
from table_assistant.tracking import costs
from table_assistant.tracking.doubts import differences, parts_in_doubt
from table_assistant.tracking.explain import Explanation, Undone, explain
from table_assistant.tracking.learning import PairHistory
from table_assistant.tracking.observations import LyingCard, Seen
from table_assistant.tracking.statements import CardsRenamed
from table_assistant.tracking.story import CountCards, Marker, PairSource, PhaseEvidence, Place, Story


@dataclass(frozen=True)
class Snapshot:
    """The game at one moment."""

    game: Game
    step: int = 0
    told: tuple[int, Phase, int] | None = None  # how far the players have pressed on: round, phase, step
    doubts: frozenset[tuple[int, str, str]] = frozenset()  # round, company and part
    bonds_passed: frozenset[int] = frozenset()  # rounds in which nobody said what was bought
    entered: frozenset[str] = frozenset()  # this round's pairs that the players gave
    guessed: frozenset[str] = frozenset()  # this round's pairs that only their marker has told
    misread: frozenset[str] = frozenset()  # markers whose present reading the players have overruled
    early: frozenset[str] = frozenset()  # markers that are ahead of their forecast
    unseen: frozenset[str] = frozenset()  # markers that were covered through their last forecast
    by_hand: frozenset[int] = frozenset()  # steps of the count
    counted: tuple[tuple[LyingCard, ...], ...] = ()  # by step of the count
    recounted: frozenset[tuple[int, int]] = frozenset()  # a card's number, and the step that took it over

    def is_shown_by(self, now: Explanation) -> bool:
        return (self.game, self.step) == (replace(now.game, doubted=frozenset()), now.story.step)


def snapshot_of(now: Explanation) -> Snapshot:
    story, game, counted = now.story, now.game, now.story.cards.counted
    rivals = differences(game, (rival.game for rival in now.rivals()), range(1, game.round_number + 1))
    return Snapshot(
        replace(game, doubted=frozenset()),
        story.step,
        (now.told.round, now.told.phase, now.told.step),
        story.doubts | parts_in_doubt(rivals),
        story.bonds_passed,
        entered=story.known_as(PairSource.ENTERED),
        guessed=story.known_as(PairSource.GUESSED),
        misread=story.marked(Marker.OVERRULED),
        early=story.marked(Marker.EARLY),
        unseen=story.marked(Marker.LOST),
        by_hand=story.cards.by_hand,
        counted=tuple(counted.get(step, ()) for step in range(max(counted, default=-1) + 1)),
        recounted=frozenset(story.cards.recounted.items()),
    )


def restored(snapshot: Snapshot, table: Explanation) -> Explanation:
    """An explanation of one story, which starts from a snapshot. `table` gives the view."""
    game, view = snapshot.game, table.view
    states = {Marker.EARLY: snapshot.early, Marker.OVERRULED: snapshot.misread, Marker.LOST: snapshot.unseen}
    story = Story(
        game,
        snapshot.step,
        ready=game.phase not in (Phase.INVESTORS, Phase.SETUP) or table.story.ready,
        sources=dict.fromkeys(snapshot.guessed, PairSource.GUESSED)
        | dict.fromkeys(snapshot.entered, PairSource.ENTERED),
        bonds_passed=snapshot.bonds_passed,
        doubts=snapshot.doubts,
        evidence=PhaseEvidence(idle=view.bids(game).difference(game.round.bids)),
        cards=CountCards(
            counted={step: cards for step, cards in enumerate(snapshot.counted) if cards},
            recounted=dict(snapshot.recounted),
            by_hand=snapshot.by_hand,
        ),
    )
    for state, companies in states.items():
        story = story.marking(state, companies)
    told = Place.of(game.setup, *snapshot.told) if snapshot.told else story.place
    # With nothing to explain, this only tells sealed books what is in doubt.
    return explain(Explanation((story.checked(view),), view, told, table.history), ())


def skimmed(start: Explanation, trail: Iterable[Event | Undone]) -> Explanation:
    """Takes from a trail only what `restored` needs, since a fact explains the rest."""
    view, history = start.view, start.history
    for event in trail:
        if isinstance(event, Undone):
            view = view.after(event.seen)
        elif isinstance(event, Seen):
            before, view = view, view.after(event)
            history = history.after(event, before, view, start.game.setup)
        elif isinstance(event, CardsRenamed):
            history = PairHistory()
    return Explanation((start.story,), view, start.told, history)


def is_play_over(now: Explanation) -> bool:
    """Whether the count is under way. Until then, the last round may yet turn out not to be over."""
    story, phase = now.story, now.game.phase
    return phase is Phase.FINALE or (phase is Phase.COUNT and bool(story.step or story.cards.by_hand))


def rounds_past_mending(now: Explanation) -> int:
    """How many rounds are final: the next auction has begun at sure prices, or the next round is over."""
    story, last = now.story, now.game.round_number - 1
    if not last:
        return 0
    rivals = (rival.game for rival in now.rivals(costs.MARGIN / 2))
    is_agreed = all(
        game.round_number > last and game.rounds[last].opening == now.game.round.opening for game in rivals
    )
    return (
        last if is_agreed and story.has_reached(Phase.DEMAND) and not story.marked(Marker.LOST) else last - 1
    )


def round_opened(then: Explanation, now: Explanation, over: int) -> Snapshot:
    """The moment `then`, at which round `over` gave way to the next, with that round as it is known `now`."""
    old, new = snapshot_of(then), snapshot_of(now)
    game = replace(old.game, rounds=new.game.rounds[:over], phase=Phase.ROUND_END)
    return Snapshot(
        apply(game, Advanced()),
        told=old.told,
        doubts=frozenset(doubt for doubt in new.doubts if doubt[0] <= over),
        bonds_passed=frozenset(number for number in new.bonds_passed if number <= over),
        misread=old.misread,
    )


def looking_back(then: Explanation, now: Explanation) -> Explanation:
    """An earlier moment, with the rounds as they are known `now` in place of what was guessed then."""
    *earlier, known = now.game.rounds[: then.game.round_number]
    rounds = (*earlier, _so_far(known, then.story))
    if rounds == then.game.rounds:
        return then
    snapshot = snapshot_of(then)
    doubts = frozenset(doubt for doubt in snapshot_of(now).doubts if doubt[0] <= len(rounds))
    # Markers are not checked, since they may not have come as far as the mended round.
    unchecked = replace(then, view=replace(then.view, covered=frozenset(then.view.markers)))
    return restored(replace(snapshot, game=replace(snapshot.game, rounds=rounds), doubts=doubts), unchecked)


def _so_far(known: Round, story: Story) -> Round:
    then, phase = story.game.round, story.game.phase
    if story.has_reached(Phase.COUNT):
        return known
    booked = tuple(entry for entry in known.entries if story.at(entry[0]) <= story.at(phase))
    if phase is Phase.ROUND_END:
        return replace(known, entries=booked)
    is_open = then.pairs.keys() if phase is Phase.MOVEMENT else then.pairs.keys() & {known.public}
    return replace(
        known,
        bonds={seat: count for seat, count in known.bonds.items() if seat in then.bonds},
        dice=known.dice[: len(then.dice)],
        public=known.public if known.public in is_open else None,
        pairs={company: forecast for company, forecast in known.pairs.items() if company in is_open},
        bids=known.bids if story.has_reached(Phase.ACTION) else then.bids,
        moves=known.moves if phase is Phase.MOVEMENT else known.moves[: len(then.moves)],
        closing={},
        entries=booked,
    )
