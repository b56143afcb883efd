"""Movement and the round's end: forecasts come true, and bonds pay."""

from functools import partial

from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.market import Journey
from table_assistant.screens.corrections.pairs import enter_pair
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Grid, GridRow, Mark, Notice, Path, Paths, Picture, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.status import marks
from table_assistant.screens.wording import company_name, holders_must, name_of, outcome

DUTIES_IN_FULL = 1


def movement(session: GameSession) -> Prompt:
    game, story, marked = session.game, session.story, marks(session)
    journeys, sure = game.movement(game.round), _sure_journeys(session)
    doubted = session.now.doubted("forecast")

    def path(company: str) -> Path:
        journey = journeys.get(company, Journey(story.starts[company]))
        corrected = game.round.closing.get(company)
        return Path(
            company,
            game.setup.tracks[company].prices,
            journey.start,
            (corrected.space,) if corrected else journey.visited,
            "" if company in doubted else story.forecasts.get(company, ""),
            outcome(sure[company]) if company in sure else "",
            marked[company],
            session.view.markers.get(company) or None if marked[company] is Mark.WRONG else None,
        )

    # There is room for one duty: a marker still on its way comes first, then one that takes most explaining.
    due = sorted(
        sure.items(), key=lambda one: (marked[one[0]] is Mark.WAITING, one[1].splits or one[1].bankrupt)
    )
    notices = [Notice(holders_must(company, journey, game.rules), Tone.PLAIN) for company, journey in due]
    for company, forecast in story.conflicts.items():
        text = _("The camera reads {forecast} for {company}. Please check the pairs.")
        notices.append(Notice(text.format(company=company_name(company), forecast=forecast), Tone.BAD))
    is_known = len(story.forecasts) == len(COMPANIES)
    title = _("Move the markers") if is_known else _("Reveal the pairs, move the markers")
    screen = Screen(
        "movement", title, (), Paths(tuple(map(path, COMPANIES))), notice=notices[-1] if notices else None
    )
    enter = partial(enter_pair, session)
    # With no camera on the markers, the pairs are all that tells the prices.
    go_on = (
        onward(session)
        if is_known or session.camera.reads_markers(game.setup)
        else Action(_("Enter pair"), enter)
    )
    return Prompt(screen, go_on, Action(_("Edit pairs"), enter))


def round_end(session: GameSession) -> Prompt:
    game, story = session.game, session.story
    lines = unsettled(session)
    if not game.last_round:
        following = name_of(game, game.turn_order[1])
        lines.append(_("Move the round marker. {player} is first next.").format(player=following))
    notice = None
    if story.unknown and not session.camera.reads_markers(game.setup):
        text = _("Forecasts not entered: {count}. Those prices have not moved; the menu can correct that.")
        notice = Notice(text.format(count=len(story.unknown)), Tone.BAD)
    elif story.unexplained and game.unused_forecasts(game.round) is not None:
        notice = Notice(_("Not every marker has followed its forecast yet."))
    title, figure = _("Take interest, clear the cards"), None
    if story.bonds_passed:
        lines.insert(0, interest_by_the_bond(session))
    elif any(map(game.bonds, game.setup.seats)):
        rows = tuple(
            GridRow((player.name, str(game.bonds(seat)), money(game.interest(seat))), colour=player.colour)
            for seat, player in enumerate(game.setup.players)
        )
        figure = Grid(("", _("Bonds"), _("Interest")), rows)
    else:
        title = _("Clear the cards away")
    return Prompt(
        Screen("round_end", title, tuple(lines), figure or Picture("round_end"), notice=notice),
        onward(session),
    )


def interest_by_the_bond(session: GameSession) -> str:
    return _("Each bond pays {interest}.").format(interest=money(session.game.rules.bond_interest))


def unsettled(session: GameSession) -> list[str]:
    """Movement ends by itself as the last marker arrives, perhaps before everybody has been paid."""
    due, rules = _sure_journeys(session), session.game.rules
    if len(due) > DUTIES_IN_FULL:
        each = (joined(": ", (company_name(company), outcome(due[company]))) for company in due)
        duties = joined("", (joined(" · ", each), "."))
    else:
        duties = joined(" ", (holders_must(company, journey, rules) for company, journey in due.items()))
    return [_("Only if not settled yet: {duties}").format(duties=duties)] if due else []


def _sure_journeys(session: GameSession) -> dict[str, Journey]:
    """Those with a payout that is beyond doubt."""
    game = session.game
    sure = {c: session.now.sure_of(c, journey) for c, journey in game.movement(game.round).items()}
    return {company: journey for company, journey in sure.items() if journey.payouts}
