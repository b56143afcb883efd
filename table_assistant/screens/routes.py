"""Which prompt a game shows: the guide's, with what the books and the table add to it."""

from collections.abc import Callable
from dataclasses import replace

from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.corrections.menu import status_values
from table_assistant.screens.ledger import prompts as books
from table_assistant.screens.phases import (
    action,
    bonds,
    count,
    demand,
    finale,
    information,
    movement,
    opening,
    prices,
)
from table_assistant.screens.phases.page import Prompt, onward, phases_shown, sees_only_the_board
from table_assistant.screens.phases.table_notices import with_reminders, with_table
from table_assistant.screens.session import GameSession

GUIDE: dict[Phase, Callable[[GameSession], Prompt]] = {
    Phase.INVESTORS: opening.investors,
    Phase.SETUP: opening.checklist,
    Phase.BONDS: bonds.bonds,
    Phase.DICE: information.dice,
    Phase.INFORMATION: information.information,
    Phase.SUPPLY: information.supply,
    Phase.DEMAND: demand.demand,
    Phase.ACTION: action.action,
    Phase.SELLING: action.selling,
    Phase.MOVEMENT: movement.movement,
    Phase.ROUND_END: movement.round_end,
    Phase.PRICES: prices.prices,
    Phase.COUNT: count.count_prompt,
    Phase.FINALE: finale.finale,
}
BOOKS: dict[Phase, Callable[[GameSession, Prompt], Prompt]] = {
    Phase.SETUP: books.set_up,
    Phase.SUPPLY: books.supply,
    Phase.DEMAND: books.demand,
    Phase.ACTION: books.trading,
    Phase.SELLING: books.trading,
}


def prompt_for(session: GameSession, *, is_behind: bool = False) -> Prompt:
    """The prompt of the game's phase. One that is behind the table takes no corrections."""
    game, prompt = session.game, _guide(session)
    if game.keeps_books and game.phase in BOOKS and not is_behind:
        prompt = BOOKS[game.phase](session, prompt)
    if game.phase in round_phases(game.setup):
        prompt = with_reminders(session, prompt)
    if is_behind:
        return replace(prompt, onward=onward(session), extra=None, values={})
    prompt = prompt.with_values(status_values(session))
    checks_markers = game.phase in (Phase.SETUP, *round_phases(game.setup))
    is_first_count = game.phase is Phase.COUNT and not session.story.step
    return (
        with_table(session, prompt)
        if game.setup.has_rounds and (checks_markers or is_first_count)
        else prompt
    )


def _guide(session: GameSession) -> Prompt:
    phase, shown = session.game.phase, phases_shown(session)
    if phase is Phase.COUNT and session.now.unpriced:
        return prices.prices(session)
    if Phase.ACTION in shown:
        return action.action(session)
    if Phase.DEMAND in shown and sees_only_the_board(session) and not session.game.round.bids:
        return information.up_to_the_auction(session)
    if Phase.SUPPLY in shown[1:]:
        return information.dealing(session)
    return GUIDE[phase](session)
