"""The round, phase, first player and six prices that stand around a game's screens."""

from collections.abc import Mapping
from dataclasses import replace

from table_assistant.language import _
from table_assistant.referee.desk import Desk
from table_assistant.referee.differences import expected_spaces
from table_assistant.referee.screen import Header, Mark, Quote, Screen, Standings
from table_assistant.referee.wording import badge, phase_name
from table_assistant.rules.phases import SIX_PHASES, Phase, round_phases


def _marks(desk: Desk) -> dict[str, Mark]:
    """What the camera makes of each marker."""
    game = desk.game
    if not desk.sight.reads_markers(game) or game.phase not in (Phase.SETUP, *round_phases(game.setup)):
        return {}
    seen = desk.sight.markers(game)
    right = Mark.ARRIVED if game.phase is Phase.SETUP else Mark.NONE
    return {
        company: Mark.UNSURE if company not in seen else right if seen[company] == space else Mark.WRONG
        for company, space in expected_spaces(game).items()
    }


def with_game(screen: Screen, desk: Desk, marks: Mapping[str, Mark] | None = None) -> Screen:
    game = desk.game
    if game.phase is Phase.FINALE and (not isinstance(screen.figure, Standings) or screen.figure.podium):
        return screen  # the prices have had their say, and the winner gets the whole screen
    in_round = game.phase in round_phases(game.setup)
    header = Header(
        _("Round {round} of {rounds}").format(round=game.round_number, rounds=game.setup.rounds)
        if in_round
        else "",
        phase_name(game.phase),
        SIX_PHASES.index(game.phase) if game.phase in SIX_PHASES else None,
        badge(game, game.turn_order[0]) if in_round or game.phase is Phase.SETUP else None,
    )
    if game.phase in (Phase.INVESTORS, Phase.PRICES):
        return replace(screen, header=header)
    marks = _marks(desk) if marks is None else marks
    played = game.round
    ticker = tuple(
        Quote(
            company,
            price,
            price - game.setup.tracks[company].price(played.opening[company]) if in_round else 0,
            played.pairs[company] if company == played.public and not game.forecasts_applied else "",
            marks.get(company, Mark.NONE),
        )
        for company, price in game.prices.items()
    )
    return replace(screen, header=header, ticker=ticker)
