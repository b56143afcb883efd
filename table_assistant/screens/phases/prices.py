"""The closing prices: in Score only, and before the count of a game whose pairs were not all told."""

from functools import partial

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import MarkerSet
from table_assistant.rules.phases import Phase
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.count import enter_whole_sheet, is_watched, uncounted
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Notice, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.prices import enter_prices, price_tracks, track_values


def prices(session: GameSession) -> Prompt:
    game, unknown = session.game, session.now.unpriced

    def go_on() -> None:
        if session.game.phase is Phase.PRICES:
            onward(session).run()
        if not is_watched(session) and (missing := uncounted(session.story)):
            enter_whole_sheet(session, missing[0])

    doubt = unknown and session.camera.reads_markers(game.setup)
    notice = Notice(_("The camera does not see all six markers yet.")) if doubt else None
    screen = Screen("prices", _("Touch each marker's space"), figure=price_tracks(session), notice=notice)
    enter = Action(_("Enter the prices"), partial(enter_prices, session, unknown, go_on))
    return Prompt(
        screen,
        enter if unknown else Action(_("That is right"), go_on),
        Action(_("Correct"), partial(enter_prices, session)),
        values=track_values(game, COMPANIES, lambda company, space: session.do(MarkerSet(company, space))),
    )
