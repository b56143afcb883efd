"""A round's six pairs: those that were seen or entered, and those that follow from their markers."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from table_assistant.rules.events import PairRevealed, PairWithdrawn
from table_assistant.rules.game import Game, Round
from table_assistant.rules.market import Journey, follow_forecast
from table_assistant.tracking import costs
from table_assistant.tracking.observations import OFF_TRACK, View
from table_assistant.tracking.story import Story

EXPANSION_FORECASTS = ("+4", "+3", "+2", "+1", "-1", "-2", "-3", "-4", "$", "$$", "$$$")


def possible_forecasts(game: Game, played: Round) -> list[str]:
    """Those that a pair which is still unknown may hold."""
    unused = game.unused_forecasts(played)
    return list(
        dict.fromkeys((*EXPANSION_FORECASTS, *game.rules.fixed_forecasts) if unused is None else unused)
    )


def ends_on(journey: Journey, space: int) -> bool:
    """A marker waits off its track while holders settle a split or a bankruptcy."""
    return bool(journey.splits or journey.bankrupt) if space == OFF_TRACK else journey.end == space


def guesses(story: Story, company: str, space: int) -> Iterator[Story]:
    """With each forecast that is left and would take the marker there."""
    game, alike = story.game, defaultdict(list)
    is_any = game.unused_forecasts(game.round) is None
    for forecast in possible_forecasts(game, game.round):
        journey = follow_forecast(game.setup.tracks[company], story.starts[company], forecast)
        if ends_on(journey, space):
            # Where taking one leaves no fewer for the others, those with one outcome need only one story.
            alike[journey.end, journey.payouts, is_any or forecast].append(forecast)
    for (_end, payouts, _which), (forecast, *others) in alike.items():
        doubts = story.doubts | {(game.round_number, company, "forecast")} if others else story.doubts
        guessed = replace(
            story.doing(PairRevealed(company, forecast)), guessed=story.guessed | {company}, doubts=doubts
        )
        yield guessed.paying(costs.PAYOUT * len(payouts))


def without_guess(story: Story, company: str) -> Story:
    if company not in story.guessed:
        return story
    doubts = story.doubts - {(story.game.round_number, company, "forecast")}
    return replace(story.doing(PairWithdrawn(company)), guessed=story.guessed - {company}, doubts=doubts)


def with_pair(story: Story, pair: PairRevealed) -> Story:
    """A pair that is seen or entered takes the place of any guess in its way. Raises IllegalMove."""
    story = without_guess(story, pair.company)
    played = story.game.round
    unused = story.game.unused_forecasts(played, but_for=pair.company)
    if unused is not None and pair.forecast not in unused:
        holders = sorted(company for company in story.guessed if played.pairs.get(company) == pair.forecast)
        story = without_guess(story, holders[0]) if holders else story
    return story.doing(pair)


def with_guesses(story: Story, view: View, *, unmoved: bool = False) -> list[Story]:
    """Tries a forecast for each marker that has moved without one, and with `unmoved` for the others too."""
    stories = [story]
    for company in story.unknown:
        space = view.marker(company)
        if not space or company in story.set_aside or (space == story.starts[company] and not unmoved):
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
        unresolved = story.unresolved.difference(game.forecasts(mended))
        yield replace(story, game=replace(game, rounds=rounds), unresolved=unresolved)
