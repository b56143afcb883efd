"""A round's six pairs: those that were seen or entered, and those that follow from their markers."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from table_assistant.rules.events import PairRevealed, PairWithdrawn
from table_assistant.rules.game import Game, Round
from table_assistant.rules.market import EXPANSION_FORECASTS, MarkerMove, follow_forecast, miscounts
from table_assistant.tracking import costs
from table_assistant.tracking.observations import OFF_TRACK, CameraView
from table_assistant.tracking.story import Marker, PairSource, Story


def possible_forecasts(game: Game, played: Round) -> list[str]:
    """The forecasts that a pair which is still unknown may hold."""
    unused = game.unused_forecasts(played)
    return list(
        dict.fromkeys((*EXPANSION_FORECASTS, *game.rules.fixed_forecasts) if unused is None else unused)
    )


def ends_on(move: MarkerMove, space: int) -> bool:
    """Whether a move leaves its marker there.

    A marker waits off its track while holders settle a split or a bankruptcy.
    """
    return bool(move.splits or move.bankrupt) if space == OFF_TRACK else move.end == space


def guesses(story: Story, company: str, space: int, *, miscounted: bool = False) -> Iterator[Story]:
    """A story for each unused forecast that would take the marker there, or would if it were `miscounted`."""
    game, alike = story.game, defaultdict(list)
    is_any = game.unused_forecasts(game.round) is None
    track, start = game.setup.tracks[company], story.starts[company]
    for forecast in possible_forecasts(game, game.round):
        move = follow_forecast(track, start, forecast)
        if ends_on(move, space) or (miscounted and space in miscounts(track, start, forecast)):
            # Where taking one leaves no fewer for the others, those with one outcome need only one story.
            alike[move.end, move.payouts, is_any or forecast].append(forecast)
    for (_end, payouts, _which), (forecast, *others) in alike.items():
        doubts = story.doubts | {(game.round_number, company, "forecast")} if others else story.doubts
        guessed = story.applying(PairRevealed(company, forecast)).knowing(company, PairSource.GUESSED)
        yield replace(guessed, doubts=doubts, spent=guessed.spent + costs.PAYOUT * len(payouts))


def without_guess(story: Story, company: str) -> Story:
    if story.sources.get(company) is not PairSource.GUESSED:
        return story
    if story.markers[company] is Marker.ASTRAY:  # it was no miscount of that forecast, then
        story = story.unmarking(Marker.ASTRAY, [company]).charged(-costs.MISCOUNT)
    doubts = story.doubts - {(story.game.round_number, company, "forecast")}
    return replace(story.applying(PairWithdrawn(company)).knowing(company, None), doubts=doubts)


def with_pair(story: Story, pair: PairRevealed) -> Story:
    """Enters a pair that was seen or told, in place of any guess in its way. Raises IllegalMove."""
    story = without_guess(story, pair.company)
    played = story.game.round
    unused = story.game.unused_forecasts(played, but_for=pair.company)
    if unused is not None and pair.forecast not in unused:
        holders = sorted(
            c for c in story.known_as(PairSource.GUESSED) if played.pairs.get(c) == pair.forecast
        )
        story = without_guess(story, holders[0]) if holders else story
    return story.applying(pair)


def with_guesses(story: Story, view: CameraView, *, unmoved: bool = False) -> list[Story]:
    """Tries a forecast for each marker that has moved without one, and with `unmoved` for the others too."""
    stories = [story]
    for company in story.unknown:
        space = view.marker(company)
        is_overruled = story.markers[company] is Marker.OVERRULED
        if not space or is_overruled or (space == story.starts[company] and not unmoved):
            continue
        if space == story.starts[company] and story.game.unused_forecasts(story.game.round) is None:
            continue  # any dividend would fit
        stories += [new for old in stories if company in old.unknown for new in guesses(old, company, space)]
    return stories


def recoveries(story: Story, company: str) -> Iterator[Story]:
    """Each forecast that a marker may have followed last round, while it was covered."""
    game = story.game
    *earlier, last, current = game.rounds
    for forecast in possible_forecasts(game, last):
        mended = replace(last, pairs={**last.pairs, company: forecast})
        rounds = (*earlier, mended, replace(current, opening=game.after_movement(mended)))
        yield replace(story, game=replace(game, rounds=rounds)).unmarking(Marker.LOST, game.forecasts(mended))
