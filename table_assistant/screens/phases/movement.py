"""Movement and the round's end: forecasts come true, and bonds pay."""

from functools import partial

from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.market import MarkerMove
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.pairs import enter_pairs, pair_grid, pair_values, set_pair
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import Prompt, onward, phases_shown, reads_markers
from table_assistant.screens.screen import (
    Figure,
    Grid,
    GridRow,
    Mark,
    Notice,
    Path,
    Paths,
    Screen,
    Tone,
)
from table_assistant.screens.session import GameSession
from table_assistant.screens.status import is_settling, marks
from table_assistant.screens.story import headline
from table_assistant.screens.wording import company_name, duties, holders_must, name_of, outcome, picture

MOST_ROWS = 6


def movement(session: GameSession) -> Prompt:
    game, story, marked = session.game, session.story, marks(session)
    moves, sure = game.movement(game.round), _sure_moves(session)
    doubted = session.now.doubted("forecast")

    def path(company: str) -> Path:
        move = moves.get(company, MarkerMove(story.starts[company]))
        corrected = game.round.closing.get(company)
        return Path(
            company,
            game.setup.tracks[company].prices,
            move.start,
            (corrected.space,) if corrected else move.visited,
            "" if company in doubted else story.forecasts.get(company, ""),
            outcome(sure[company]) if company in sure else "",
            marked[company],
            session.camera_view.markers.get(company) or None if marked[company] is Mark.WRONG else None,
            game.setup.tracks[company].dividends,
        )

    # There is room for one duty: a marker still on its way comes first, then one that takes most explaining.
    due = sorted(
        sure.items(), key=lambda one: (marked[one[0]] is Mark.WAITING, one[1].splits or one[1].bankrupt)
    )
    notices = [Notice(holders_must(company, move, game.rules), Tone.PLAIN) for company, move in due]
    for company, forecast in story.conflicts.items():
        text = _("The camera reads {forecast} for {company}. Please check the pairs.")
        notices.append(Notice(text.format(company=company_name(company), forecast=forecast), Tone.BAD))
    is_known = len(story.forecasts) == len(COMPANIES)
    title = _("Move the markers") if is_known else _("Reveal the pairs, move the markers")
    notice = notices[-1] if notices else None
    if reads_markers(session):
        screen = Screen("movement", title, (), Paths(tuple(map(path, COMPANIES))), notice=notice)
        values = {f"path/{company}": partial(enter_pairs, session, company) for company in COMPANIES}
        return Prompt(
            screen, onward(session), Action(_("Edit pairs"), partial(enter_pairs, session)), values=values
        )
    screen = Screen("movement", title, (), pair_grid(session), notice=notice or _closing_steps(session))
    enter = Action(_("Edit pairs") if is_known else _("Enter pairs"), partial(enter_pairs, session))
    return Prompt(screen, onward(session), enter, values=pair_values(session, partial(set_pair, session)))


def _closing_steps(session: GameSession) -> Notice:
    """What is left of the round. It is always there, so that the grid does not move under a finger."""
    game = session.game
    if Phase.ROUND_END not in phases_shown(session):
        return Notice(_("Touch a forecast to enter it, or to put it right."), Tone.PLAIN)
    steps = (
        _("Settle dividends, splits and bankruptcies."),
        *([interest_by_the_bond(session)] if game.setup.bonds else []),
        *([] if game.last_round else [passing_on(game)]),
    )
    return Notice(joined(" ", steps), Tone.PLAIN)


def round_end(session: GameSession) -> Prompt:
    game, story = session.game, session.story
    lines = [] if game.last_round else [passing_on(game)]
    notice = None
    if story.unknown and not reads_markers(session):
        text = _("Pairs not entered: {count}. The count will ask for those prices.")
        notice = Notice(text.format(count=len(story.unknown)))
    elif story.without_forecast and game.unused_forecasts(game.round) is not None:
        notice = Notice(_("Not every marker has followed its forecast yet."))
    elif any(rival.is_held_up for rival in session.now.rivals()):
        notice = Notice(_("If a marker has yet to follow its forecast, move it now."))
    elif news := headline(session.known, game.round_number):
        notice = Notice(news, Tone.GOOD)
    due = unsettled(session)
    holders = [seat for seat in game.seats if game.bonds(seat)]
    title = (
        _("Take interest, clear the cards") if story.bonds_passed or holders else _("Clear the cards away")
    )
    title = _("Settle up, then clear the cards") if is_settling(session) else title
    figure: Figure = picture(game, "round_end")
    if story.bonds_passed:
        lines.insert(0, interest_by_the_bond(session))
    elif holders and due:
        each = (joined(" ", (name_of(game, seat), money(game.interest(seat)))) for seat in holders)
        lines.insert(0, _("Interest: {amounts}.").format(amounts=joined(", ", each)))
    elif holders:
        figure = Grid(("", _("Bonds"), _("Interest")), tuple(_interest(game, seat) for seat in game.seats))
    if due:
        rows = tuple(GridRow((duty,), company=company, key=f"path/{company}") for company, duty in due)
        figure, lines = Grid((_("Only if not settled yet"),), rows), [joined(" ", lines)] if lines else []
    values = {f"path/{company}": partial(enter_pairs, session, company) for company, _duty in due}
    return Prompt(
        Screen("round_end", title, tuple(lines), figure, notice=notice), onward(session), values=values
    )


def passing_on(game: Game) -> str:
    text = _("Move the round marker. The first-player token goes to {player}.")
    return text.format(player=name_of(game, game.next_first))


def _interest(game: Game, seat: int) -> GridRow:
    player = game.setup.players[seat]
    return GridRow(
        (player.name, str(game.bonds(seat)), money(game.interest(seat))), colour=player.colour, key="bonds"
    )


def interest_by_the_bond(session: GameSession) -> str:
    return _("Each bond pays {interest}.").format(interest=money(session.game.rules.bond_interest))


def unsettled(session: GameSession) -> list[tuple[str, str]]:
    """Each payout's company and duty. Movement ends by itself, perhaps before everybody has been paid."""
    due, rules = _sure_moves(session).items(), session.game.rules
    each = [(company, duty) for company, move in due for duty in duties(company, move, rules)]
    return each if len(each) <= MOST_ROWS else [(c, holders_must(c, move, rules)) for c, move in due]


def _sure_moves(session: GameSession) -> dict[str, MarkerMove]:
    """The markers' moves that bring a payout which is beyond doubt."""
    game = session.game
    sure = {c: session.now.sure_of(c, move) for c, move in game.movement(game.round).items()}
    return {company: move for company, move in sure.items() if move.payouts}
