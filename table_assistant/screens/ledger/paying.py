"""Action, Selling and Movement: shares are shown, sold and discarded, and the bank pays."""

from dataclasses import replace

from table_assistant.core.language import _, joined
from table_assistant.rules.events import Moved
from table_assistant.rules.ledger.events import ACTIONS, Call
from table_assistant.rules.ledger.piles import calls_in
from table_assistant.rules.market import Journey
from table_assistant.screens.ledger.showing import by_place, cards_of, early_sales, showing
from table_assistant.screens.phases.action import sale_prices
from table_assistant.screens.phases.page import Prompt, next_step
from table_assistant.screens.screen import Grid, Notice, Sales, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name, holders_must, outcome


def action(session: GameSession, prompt: Prompt) -> Prompt:
    game = session.game
    if session.story.step:
        return _calls_prompt(session)
    prompt = prompt.saying(prompt.screen.notice or early_sales(session))
    if not game.round.moves and by_place(session):
        return prompt.with_lines(*prompt.screen.lines, _("Lay each card that you play where your pile lay."))
    moves = (made for made in game.round.moves if isinstance(made, Moved) and not made.note)
    played = sum(abs(made.steps) == game.rules.action_steps for made in moves)
    owned = sum(cards_of(session, seat).get(name, 0) for seat in game.setup.seats for name in ACTIONS)
    return _before_showing(session, prompt) if played > owned or _calls(session) else prompt


def movement(session: GameSession, prompt: Prompt) -> Prompt:
    if session.story.step:
        return _calls_prompt(session)
    if not _calls(session):
        return prompt
    is_entering = session.story.unknown and not session.camera.reads_markers(session.game.setup)
    shown = _before_showing(session, prompt)
    return replace(shown, onward=prompt.onward) if is_entering else shown


def selling(session: GameSession, _prompt: Prompt) -> Prompt:
    title = (
        _("To sell, lay shares where your pile lay") if by_place(session) else _("Sell any shares, in turn")
    )
    prompt = showing(session, Screen("ledger_sales", title), _("Nobody sells"))
    sellers, prices = prompt.screen.figure, sale_prices(session.game)
    return replace(
        prompt,
        screen=replace(prompt.screen, figure=Sales(sellers, prices) if isinstance(sellers, Grid) else prices),
    )


def _calls(session: GameSession) -> tuple[Call, ...]:
    return calls_in(session.game, session.game.round, session.game.phase)


def _calls_line(calls: tuple[Call, ...]) -> str:
    told = (
        joined(": ", (company_name(call.company), outcome(Journey(0, (), call.payouts)))) for call in calls
    )
    return joined(" · ", told)


def _before_showing(session: GameSession, prompt: Prompt) -> Prompt:
    """The phase's own prompt. Cards that are laid while markers still move are read at once."""
    prompt, notice = replace(prompt, onward=next_step(session, _("Show cards"))), prompt.screen.notice
    if not _calls(session) or (notice and notice.tone is Tone.BAD):
        return prompt
    text = _("{calls}. Keep those shares at hand: they are entered next.")
    if by_place(session):
        text = _("{calls}. Lay those shares where your pile lay, and leave them.")
    return prompt.saying(Notice(text.format(calls=_calls_line(_calls(session)))))


def _calls_prompt(session: GameSession) -> Prompt:
    """After the markers have moved, in Action or in Movement."""
    calls = _calls(session)
    title = _("Lay the shares where your pile lay") if by_place(session) else _("Who shows which shares?")
    lines = tuple(
        holders_must(call.company, Journey(0, (), call.payouts), session.game.rules) for call in calls
    )
    if not calls:
        title = _("Who played the Booms and Busts?")
        lines = (_("Lay each card that you played where your pile lay."),) if by_place(session) else ()
    return showing(session, Screen("ledger_show", title, lines), _("Nobody has any"))
