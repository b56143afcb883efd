"""The round, phase, first player and six prices that stand around a game's screens."""

from collections.abc import Mapping
from dataclasses import replace

from table_assistant.core.language import _
from table_assistant.rules.phases import SIX_PHASES, Phase, round_phases
from table_assistant.screens.corrections.markers import expected_spaces
from table_assistant.screens.screen import Header, Mark, Quote, Screen, Standings
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import badge, phase_name


def _marks(session: GameSession) -> dict[str, Mark]:
    """What the camera makes of each marker."""
    game = session.game
    if not session.sight.reads_markers(game) or game.phase not in (Phase.SETUP, *round_phases(game.setup)):
        return {}
    seen = session.sight.markers(game)
    right = Mark.ARRIVED if game.phase is Phase.SETUP else Mark.NONE
    return {
        company: Mark.UNSURE if company not in seen else right if seen[company] == space else Mark.WRONG
        for company, space in expected_spaces(game).items()
    }


def with_game(screen: Screen, session: GameSession, marks: Mapping[str, Mark] | None = None) -> Screen:
    game = session.game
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
    marks = _marks(session) if marks is None else marks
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
