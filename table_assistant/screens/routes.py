"""Which prompt a game shows: the guide's, with what the ledger and the table add to it."""

from collections.abc import Callable
from dataclasses import replace

from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.corrections.menu import status_values
from table_assistant.screens.ledger import buying, paying, piles, round_end, sealed
from table_assistant.screens.ledger import count as ledger_count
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
    prompts_only,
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
LEDGER: dict[Phase, Callable[[GameSession, Prompt], Prompt]] = {
    Phase.BONDS: buying.bonds,
    Phase.SUPPLY: piles.supply,
    Phase.DEMAND: buying.demand,
    Phase.ACTION: paying.action,
    Phase.SELLING: paying.selling,
    Phase.MOVEMENT: paying.movement,
    Phase.ROUND_END: round_end.round_end,
    Phase.COUNT: ledger_count.checked_count,
}
SEALED: dict[Phase, Callable[[GameSession, Prompt], Prompt]] = {
    Phase.SETUP: sealed.set_up,
    Phase.SUPPLY: sealed.supply,
    Phase.DEMAND: sealed.demand,
    Phase.ACTION: sealed.trading,
    Phase.SELLING: sealed.trading,
}


def prompt_for(session: GameSession, *, is_behind: bool = False) -> Prompt:
    """A screen that is behind the table takes no corrections, which would land in another phase."""
    game = session.game
    if game.setup.prompts_only and game.phase in round_phases(game.setup):
        return with_reminders(session, prompts_only.reminders(session)).with_values(status_values(session))
    is_joint = Phase.DEMAND in phases_shown(session) and sees_only_the_board(session)
    prompt = (information.up_to_the_auction if is_joint and not game.round.bids else GUIDE[game.phase])(
        session
    )
    books = SEALED if game.setup.sealed else LEDGER
    if game.keeps_books and game.phase in books and not is_behind:
        prompt = books[game.phase](session, prompt)
    if game.phase in round_phases(game.setup):
        prompt = with_reminders(session, prompt)
    if is_behind:
        return replace(prompt, onward=onward(session), extra=None, values={})
    prompt = prompt.with_values(status_values(session))
    checks_markers = game.phase in (Phase.SETUP, *round_phases(game.setup))
    is_first_count = game.phase is Phase.COUNT and not session.story.step
    return (
        with_table(session, prompt)
        if game.setup.follows_prices and (checks_markers or is_first_count)
        else prompt
    )
