"""Bonds and Demand, with the books' knowledge of what each player can pay."""

from dataclasses import replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.screens.corrections.bids import enter_bid
from table_assistant.screens.ledger.piles import enter_piles, with_piles
from table_assistant.screens.ledger.showing import by_place, showing
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.phases.page import Prompt, next_step, onward
from table_assistant.screens.screen import Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of
from table_assistant.tracking.bids import is_complete, known_cash
from table_assistant.tracking.piles import are_known, recorded, total


def bonds(session: GameSession, prompt: Prompt) -> Prompt:
    game = session.game
    for seat, count in game.round.bonds.items():
        cash, cost = known_cash(game, seat), count * game.setup.bond_price
        if cash is not None and cost > cash:
            text = _("{player}: can you pay {money} for bonds?")
            return prompt.saying(Notice(text.format(player=name_of(game, seat), money=money(cost)), Tone.BAD))
    return prompt


def demand(session: GameSession, prompt: Prompt) -> Prompt:
    game = session.game
    if session.story.step:
        title = _("Leave your fees where your pile lay") if by_place(session) else _("Who has which fees?")
        screen = Screen("ledger_fees", title, (_("Pay fees at once, or as soon as you can."),))
        return showing(session, screen, _("No fees"), more=partial(_still_missing, session))
    if is_complete(game):
        if by_place(session):
            prompt = prompt.with_lines(_("Leave every fee face up where your pile lay."))
        return replace(prompt, onward=next_step(session, _("Fees")))
    extra = prompt.extra if prompt.screen.notice else onward(session, label=_("Skip bids"))
    if total(recorded(game)) and not game.round.bids:
        prompt = with_piles(game, prompt)
    return replace(prompt, onward=_enter_bid(session), extra=extra)


def _enter_bid(session: GameSession) -> Action:
    return Action(_("Enter a bid"), partial(enter_bid, session))


def _still_missing(session: GameSession) -> list[Item]:
    """The camera goes on as the piles are taken, whether or not it could read them and the bids."""
    lacking = {"bid": not is_complete(session.game), "piles": not are_known(session.game)}
    actions = {"bid": _enter_bid(session), "piles": enter_piles(session)}
    return [
        Item(Row(key, one.label, tone=Tone.WARN), one.run) for key, one in actions.items() if lacking[key]
    ]
