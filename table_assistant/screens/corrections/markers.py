"""A marker that is not where the rules have it, and the ways to settle that."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import _, joined
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import MarkerSet, Moved
from table_assistant.rules.market import follow_forecast
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.corrections.examples import offer_marker
from table_assistant.screens.corrections.moves import MOST_PLAYS, play_row
from table_assistant.screens.corrections.pairs import enter_pairs
from table_assistant.screens.pages import Action, pick
from table_assistant.screens.screen import Mark, Notice, Path, Paths, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name, phase_name, space_name
from table_assistant.tracking.card_plays import plays
from table_assistant.tracking.statements import MarkerMisread, MovedEarly
from table_assistant.tracking.story import Marker


def wrong_markers(session: GameSession) -> list[str]:
    """The markers in question, the likeliest first; none unless one is astray in every likely story."""
    astray = [story.marked(Marker.ASTRAY) for story in (session.story, *session.now.rivals())]
    surely = [company for company in COMPANIES if all(company in own for own in astray)]
    perhaps = dict.fromkeys(company for own in astray for company in COMPANIES if company in own)
    return surely[:1] or (list(perhaps) if all(astray) else [])


def alarm(session: GameSession, companies: list[str]) -> Notice:
    first, *others = companies
    if not others:
        return notice(session, first, Tone.BAD)
    text = _("The moves fit no deal. Check {company}, and then {others}.")
    return Notice(
        text.format(company=company_name(first), others=joined(", ", map(company_name, others))), Tone.BAD
    )


def misplaced(session: GameSession) -> list[str]:
    story, view = session.story, session.camera_view
    return [
        company
        for company in COMPANIES
        if (space := view.marker(company)) and not story.allows(company, space)
    ]


def notice(session: GameSession, company: str, tone: Tone) -> Notice:
    """Says where the marker goes, unless that hangs on a forecast that is not known."""
    story, track = session.story, session.game.setup.tracks[company]
    seen, name = session.camera_view.markers.get(company), company_name(company)
    astray = (one for one in session.now.rivals() if one.markers[company] is Marker.ASTRAY)
    is_guess = story.game.forecasts_applied and company in story.unknown
    if seen and (is_guess or any(one.belongs(company) != story.belongs(company) for one in astray)):
        text = _("Check {company}: nothing leads from {start} to {seen}")
        return Notice(
            text.format(
                company=name, start=space_name(track, story.starts[company]), seen=space_name(track, seen)
            ),
            tone,
        )
    return Notice(
        _("Move {company} to {space}").format(company=name, space=space_name(track, story.belongs(company))),
        tone,
    )


def early_notice(session: GameSession) -> Notice | None:
    game = session.game
    for company in () if game.forecasts_applied else sorted(session.story.marked(Marker.EARLY)):
        text = _("{company}'s marker moved early. Until Movement its price is {price}.")
        price = space_name(game.setup.tracks[company], game.spaces[company])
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
    seen = session.camera_view.markers.get(company) or expected

    def ends_on(space: int, *, after_forecast: bool = game.forecasts_applied) -> int:
        return follow_forecast(track, space, forecast).end if forecast and after_forecast else space

    def misread() -> None:
        session.do(MarkerMisread(company))
        offer_marker(session, company, expected)

    ways: list[tuple[Row, Callable[[], object]]] = [(Row("fix", _("We will fix the table")), tuple)]
    if game.phase in (Phase.MOVEMENT, Phase.ROUND_END):
        ways.append((Row("pair", _("Enter its pair")), partial(enter_pairs, session, company)))
    elif not game.forecasts_applied and ends_on(story.starts[company], after_forecast=True) == seen:
        ways.append(
            (Row("early", _("Moved early for its forecast")), partial(session.do, MovedEarly(company, seen)))
        )
    if story.has_reached(Phase.ACTION) and company not in game.round.closing:
        fitting = [
            play for play in plays(game, company, story.starts[company]) if ends_on(play.move.end) == seen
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
        stands=lambda: session.camera_view.markers.get(company) == seen,
    )
