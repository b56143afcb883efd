"""A marker that is not where the rules have it, and the ways to settle that."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import MarkerSet, Moved
from table_assistant.rules.market import follow_forecast
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.corrections.examples import offer_marker
from table_assistant.screens.corrections.moves import MOST_PLAYS, play_row
from table_assistant.screens.corrections.pairs import pick_forecast
from table_assistant.screens.pages import Action, pick
from table_assistant.screens.screen import Mark, Notice, Path, Paths, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name, phase_name, place
from table_assistant.tracking.card_plays import plays
from table_assistant.tracking.statements import MarkerMisread, MovedEarly


def wrong_marker(session: GameSession) -> str | None:
    """A company whose marker is astray in every story that might be the true one."""
    stories = [session.story, *session.now.rivals()]
    return next((company for company in COMPANIES if all(company in one.astray for one in stories)), None)


def misplaced(session: GameSession) -> list[str]:
    story, view = session.story, session.view
    return [
        company
        for company in COMPANIES
        if (space := view.marker(company)) and not story.allows(company, space)
    ]


def notice(session: GameSession, company: str, tone: Tone) -> Notice:
    story, track = session.story, session.game.setup.tracks[company]
    seen, name = session.view.markers.get(company), company_name(company)
    expected = place(track, story.belongs(company))
    if not seen:
        return Notice(_("{company} belongs on {expected}").format(company=name, expected=expected), tone)
    text = _("{company} is on {seen}, not {expected}")
    if session.game.phase is Phase.MOVEMENT and company in story.unknown:
        text = _("{company} is on {seen}. Is that its forecast? Lay the pair in view.")
    return Notice(text.format(company=name, seen=place(track, seen), expected=expected), tone)


def early_notice(session: GameSession) -> Notice | None:
    game = session.game
    for company in () if game.forecasts_applied else sorted(session.story.early):
        text = _("{company}'s marker moved early. Until Movement its price is {price}.")
        price = place(game.setup.tracks[company], game.spaces[company])
        return Notice(text.format(company=company_name(company), price=price))
    return None


def choose_phase(session: GameSession, phases: list[Phase]) -> None:
    options = [(Row(phase.value, phase_name(phase)), phase) for phase in phases]
    screen = Screen("jump", _("Which phase are you in?"))
    pick(session.stack, screen, options, session.jump, session.game.phase.value)


def sort_out(session: GameSession, company: str) -> Action:
    return Action(_("Sort it out"), partial(_ask, session, company))


def _ask(session: GameSession, company: str) -> None:
    game, story = session.game, session.story
    track, expected, forecast = (
        game.setup.tracks[company],
        story.belongs(company),
        story.forecasts.get(company),
    )
    seen = session.view.markers.get(company) or expected

    def ends_on(space: int, *, after_forecast: bool = game.forecasts_applied) -> int:
        return follow_forecast(track, space, forecast).end if forecast and after_forecast else space

    def misread() -> None:
        session.do(MarkerMisread(company))
        offer_marker(session, company, expected)

    ways: list[tuple[Row, Callable[[], object]]] = [(Row("fix", _("We will fix the table")), tuple)]
    if game.phase in (Phase.MOVEMENT, Phase.ROUND_END):
        ways.append((Row("pair", _("Enter its pair")), partial(pick_forecast, session, company)))
    elif not game.forecasts_applied and ends_on(story.starts[company], after_forecast=True) == seen:
        ways.append(
            (Row("early", _("Moved early for its forecast")), partial(session.do, MovedEarly(company, seen)))
        )
    if story.has_reached(Phase.ACTION) and company not in game.round.closing:
        fitting = [
            play for play in plays(game, company, story.starts[company]) if ends_on(play.journey.end) == seen
        ]
        for play in fitting[:MOST_PLAYS]:
            ways.append((play_row(game, play), partial(session.do, *(Moved(company, n) for n in play.moves))))
    accept = partial(session.do, MarkerSet(company, seen), MovedEarly(company, None))
    ways.append((Row("accept", _("Accept the table")), accept))
    if later := [phase for phase in round_phases(game.setup) if not story.has_reached(phase)]:
        ways.append((Row("later", _("We are in a later phase")), partial(choose_phase, session, later)))
    ways.append((Row("misread", _("The camera has it wrong")), misread))
    path = Path(company, track.prices, expected, mark=Mark.WRONG, seen=seen, dividends=track.dividends)
    screen = Screen("difference", notice(session, company, Tone.BAD).text, figure=Paths((path,)))
    pick(
        session.stack,
        screen,
        ways,
        lambda run: run(),
        stands=lambda: session.view.markers.get(company) == seen,
    )
