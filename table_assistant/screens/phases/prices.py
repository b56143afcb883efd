"""The closing prices of a game that is only being scored."""

from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import MarkerSet
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Grid, GridRow, Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.tally import Count, Tally
from table_assistant.screens.wording import company_name, place


def prices(session: GameSession) -> Prompt:
    game, unknown = session.game, _unknown(session)
    rows = tuple(
        GridRow(
            (company_name(company), "?" if company in unknown else money(price)),
            company=company,
            tone=Tone.WARN if company in unknown else Tone.PLAIN,
        )
        for company, price in game.prices.items()
    )
    doubt = unknown and session.camera.reads_markers(game.setup)
    notice = Notice(_("The camera does not see all six markers yet.")) if doubt else None
    screen = Screen("prices", _("Where are the markers?"), figure=Grid((), rows), notice=notice)
    enter = partial(_enter, session)
    go_on = Action(_("Enter the prices"), enter) if unknown else onward(session, label=_("That is right"))
    return Prompt(screen, go_on, Action(_("Correct"), enter))


def _unknown(session: GameSession) -> list[str]:
    return [company for company in COMPANIES if company not in session.game.round.closing]


def _enter(session: GameSession) -> None:
    def count(company: str, space: int) -> Count:
        track = session.game.setup.tracks[company]
        plain = track.prices == tuple(range(1, len(track.prices) + 1))
        row = Row(company, company_name(company), "" if plain else place(track, space), company=company)
        return Count(row, space, len(track.prices), lambda new: session.do(MarkerSet(company, new)), least=1)

    def counts() -> list[Count]:
        return [count(company, space) for company, space in session.game.spaces.items()]

    def confirmed() -> None:
        if unknown := _unknown(session):
            onward(session, *(MarkerSet(company, session.game.spaces[company]) for company in unknown)).run()

    session.stack.open(Tally(lambda: Screen("prices_tally", _("Closing prices")), counts, confirmed))
