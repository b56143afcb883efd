"""The round, phase, first player and six prices that stand around a game's screens."""

from dataclasses import replace

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.phases import SIX_PHASES, Phase, round_phases
from table_assistant.screens.screen import Header, Mark, Paths, Quote, Screen, Standings
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import badge, phase_name
from table_assistant.tracking.doubts import company_rounds
from table_assistant.tracking.story import Marker

MINUTES_SHOWN = 5  # the time left is no more exact than that


def marks(session: GameSession) -> dict[str, Mark]:
    """What the camera makes of each marker."""
    game, story, view = session.game, session.story, session.camera_view
    if not session.camera.reads_markers(game.setup) or game.phase not in (
        Phase.SETUP,
        *round_phases(game.setup),
    ):
        return dict.fromkeys(COMPANIES, Mark.NONE)
    doubted = session.now.doubted("after")

    def mark(company: str) -> Mark:
        space = view.marker(company)
        if story.markers[company] is Marker.ASTRAY:
            return Mark.WRONG
        if (
            space is None
            or company in doubted
            or (story.markers[company] is Marker.OVERRULED and space != story.belongs(company))
        ):
            return Mark.UNSURE
        if game.phase is Phase.SETUP:
            return Mark.ARRIVED if space else Mark.UNSURE
        if game.phase is not Phase.MOVEMENT or company in story.unknown:
            return Mark.NONE
        return Mark.ARRIVED if space == story.belongs(company) else Mark.WAITING

    return {company: mark(company) for company in COMPANIES}


def is_settling(session: GameSession) -> bool:
    """Whether the markers have all moved with no stop for a split or bankruptcy, which is settled next."""
    game, view = session.game, session.camera_view
    if game.phase is not Phase.ROUND_END or not view.has_open_pairs:
        return False
    moves = (session.now.sure_of(c, way) for c, way in game.movement(game.round).items() if c in view.swept)
    return any(move.splits or move.bankrupt for move in moves)


def phase_shown(session: GameSession) -> Phase:
    return Phase.MOVEMENT if is_settling(session) else session.game.phase


def _events(session: GameSession) -> dict[str, str]:
    """Each company's last split or bankruptcy of this round, after which a rise or a fall would mislead."""
    told = company_rounds(session.game, session.game.round_number)
    sure = told.keys() - session.now.doubted("outcome")
    return {company: told[company].outcome[-1].kind for company in sure if told[company].outcome}


def _time_left(session: GameSession) -> str:
    seconds = session.pace.seconds_left(session.game.round_number, session.game.setup.rounds)
    minutes = 0 if seconds is None else max(round(seconds / 60 / MINUTES_SHOWN), 1) * MINUTES_SHOWN
    return _("{count} min left").format(count=minutes) if minutes else ""


def with_game(screen: Screen, session: GameSession) -> Screen:
    game = session.game
    if game.phase is Phase.FINALE and (not isinstance(screen.figure, Standings) or screen.figure.podium):
        return screen  # the prices no longer matter, and the winner gets the whole screen
    in_round, phase = game.phase in round_phases(game.setup), phase_shown(session)
    header = Header(
        _("Round {round} of {rounds}").format(round=game.round_number, rounds=game.setup.rounds)
        if in_round
        else "",
        phase_name(phase),
        SIX_PHASES.index(phase) if phase in SIX_PHASES else None,
        badge(game, game.turn_order[0]) if in_round or game.phase is Phase.SETUP else None,
        _time_left(session) if in_round else "",
    )
    unpriced = session.now.unpriced
    # The tracks show the prices, and a ticker that came with the first would move them under the finger.
    has_tracks = not in_round and isinstance(screen.figure, Paths)
    if has_tracks or game.phase in (Phase.INVESTORS, Phase.PRICES) or len(unpriced) == len(COMPANIES):
        return replace(screen, header=header)
    played, marked, events = game.round, marks(session), _events(session) if in_round else {}
    opening = game.prices_at(played.opening)
    ticker = tuple(
        Quote(
            company,
            None if company in unpriced else price,
            0 if company in unpriced or not in_round else price - opening[company],
            played.pairs[company] if company == played.public and not game.forecasts_applied else "",
            marked[company],
            events.get(company, ""),
        )
        for company, price in game.prices.items()
    )
    return replace(screen, header=header, ticker=ticker)
