"""The round, phase, first player and six prices that stand around a game's screens."""

from dataclasses import replace

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.phases import SIX_PHASES, Phase, round_phases
from table_assistant.screens.screen import Header, Mark, Quote, Screen, Standings
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import badge, phase_name
from table_assistant.tracking.doubts import courses


def marks(session: GameSession) -> dict[str, Mark]:
    """What the camera makes of each marker."""
    game, story, view = session.game, session.story, session.view
    if not session.camera.reads_markers(game.setup) or game.phase not in (
        Phase.SETUP,
        *round_phases(game.setup),
    ):
        return dict.fromkeys(COMPANIES, Mark.NONE)
    doubted = session.now.doubted("after")

    def mark(company: str) -> Mark:
        space = view.marker(company)
        if company in story.astray:
            return Mark.WRONG
        if (
            space is None
            or company in doubted
            or (company in story.set_aside and space != story.belongs(company))
        ):
            return Mark.UNSURE
        if game.phase is Phase.SETUP:
            return Mark.ARRIVED if space else Mark.UNSURE
        if game.phase is not Phase.MOVEMENT or company in story.unknown:
            return Mark.NONE
        return Mark.ARRIVED if space == story.belongs(company) else Mark.WAITING

    return {company: mark(company) for company in COMPANIES}


def _events(session: GameSession) -> dict[str, str]:
    """Each company's last split or bankruptcy of this round, after which a rise or a fall would mislead."""
    told = courses(session.game, session.game.round_number)
    return {company: course.outcome[-1].kind for company, course in told.items() if course.outcome}


def with_game(screen: Screen, session: GameSession) -> Screen:
    game = session.game
    if game.phase is Phase.FINALE and (not isinstance(screen.figure, Standings) or screen.figure.podium):
        return screen  # the prices no longer matter, and the winner gets the whole screen
    in_round = game.phase in round_phases(game.setup)
    header = Header(
        _("Round {round} of {rounds}").format(round=game.round_number, rounds=game.setup.rounds)
        if in_round
        else "",
        phase_name(game.phase),
        SIX_PHASES.index(game.phase) if game.phase in SIX_PHASES else None,
        badge(game, game.turn_order[0]) if in_round or game.phase is Phase.SETUP else None,
    )
    has_prices = game.setup.follows_prices or game.phase in (Phase.COUNT, Phase.FINALE)
    if game.phase is Phase.INVESTORS or not has_prices:
        return replace(screen, header=header)
    played, marked, events = game.round, marks(session), _events(session) if in_round else {}
    ticker = tuple(
        Quote(
            company,
            price,
            price - game.setup.tracks[company].price(played.opening[company]) if in_round else 0,
            played.pairs[company] if company == played.public and not game.forecasts_applied else "",
            marked[company],
            events.get(company, ""),
        )
        for company, price in game.prices.items()
    )
    return replace(screen, header=header, ticker=ticker)
