"""What the books add to the guide's prompts: the piles, the bids, and whose note is awaited."""

from dataclasses import replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.rules.ledger.notes import CardNoted, has_phone, latest
from table_assistant.screens.corrections.bids import enter_bid
from table_assistant.screens.ledger.piles import with_pile_entry
from table_assistant.screens.menus.phones import open_phones
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Notice, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import names_of
from table_assistant.tracking.bids import is_complete


def set_up(session: GameSession, prompt: Prompt) -> Prompt:
    game = session.game
    waiting = [seat for seat in game.seats if not has_phone(game, seat)]
    text = _("Yet to note their starting share on a phone: {players}").format(players=names_of(game, waiting))
    prompt = replace(prompt, extra=Action(_("Phones"), partial(open_phones, session)))
    return prompt.saying(Notice(text, Tone.PLAIN)) if waiting else prompt


def supply(session: GameSession, prompt: Prompt) -> Prompt:
    prompt = with_pile_entry(session, prompt)
    return prompt.saying(prompt.screen.notice or _notes_awaited(session))


def demand(session: GameSession, prompt: Prompt) -> Prompt:
    if not is_complete(session.game):
        extra = prompt.extra if prompt.screen.notice else onward(session, label=_("Skip bids"))
        prompt = replace(prompt, onward=_enter_bid(session), extra=extra)
    return prompt.saying(prompt.screen.notice or _notes_awaited(session))


def trading(session: GameSession, prompt: Prompt) -> Prompt:
    if is_complete(session.game) or prompt.screen.notice:
        return prompt.with_lines(*prompt.screen.lines, _("Note your sales on your phone."))
    notice = Notice(_("The books do not know who won each pile. UP enters the bids."))
    return replace(prompt.saying(notice), up=_enter_bid(session))


def _enter_bid(session: GameSession) -> Action:
    return Action(_("Enter a bid"), partial(enter_bid, session))


def _notes_awaited(session: GameSession) -> Notice | None:
    game = session.game

    def has_noted(seat: int) -> bool:
        notes = (
            latest(game, CardNoted, player=seat, round=game.round_number, slot=slot)
            for slot in range(game.setup.draws)
        )
        return all(note and note.card and note.pile for note in notes)

    waiting = [seat for seat in game.turn_order if has_phone(game, seat) and not has_noted(seat)]
    text = _("Yet to note their face-down card: {players}").format(players=names_of(game, waiting))
    return Notice(text, Tone.PLAIN) if waiting else None
