"""Where two stories fit and a payout hangs on it, the screen asks. Nobody has to answer."""

from table_assistant.core.language import _, joined
from table_assistant.rules.game import Game
from table_assistant.rules.market import BANKRUPTCY, SPLIT, MarkerMove
from table_assistant.rules.phases import Phase
from table_assistant.screens.pages import pick
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import card_played, company_name, outcome
from table_assistant.tracking.doubts import CompanyRound, Doubt
from table_assistant.tracking.statements import Answered


def open_question(session: GameSession) -> Doubt | None:
    """The question to ask now, if any.

    Last round's stays until the bidding. A dividend waits for Movement's end, which mostly settles it.
    """
    story, number = session.story, session.game.round_number
    for doubt in session.now.doubts:
        is_over = doubt.round < number or story.has_reached(Phase.ROUND_END)
        is_current = doubt.round == number or not story.has_reached(Phase.DEMAND)
        if is_current and (doubt.differs_in("payouts" if is_over else "outcome")):
            return doubt
    return None


def wording(game: Game, doubt: Doubt) -> str:
    text = _("Did {company} pay a dividend in round {round}?")
    if doubt.differs_over(BANKRUPTCY):
        text = _("Did {company} go bankrupt in round {round}?")
    elif doubt.differs_over(SPLIT):
        text = _("Did {company} split in round {round}?")
    return text.format(company=company_name(doubt.company), round=doubt.round)


def ask(session: GameSession, doubt: Doubt) -> None:
    game = session.game

    def option(course: CompanyRound) -> tuple[Row, Answered]:
        forecast = [_("Forecast {value}").format(value=course.forecast)] if course.forecast else []
        told = [*(card_played(steps, game.rules) for steps in course.moves), *forecast]
        key = ",".join(f"{steps:+}" for steps in course.moves) + f"/{course.forecast or ''}"
        row = Row(
            f"story:{key}", joined(", ", told) or _("No move"), outcome(MarkerMove(0, (), course.payouts))
        )
        return row, Answered(doubt.round, doubt.company, course.moves, course.forecast)

    title = _("What happened to {company}?").format(company=company_name(doubt.company))
    options = list(map(option, doubt.company_rounds))
    pick(
        session.stack,
        Screen("question", title),
        options,
        session.do,
        stands=lambda: doubt in session.now.doubts,
    )
