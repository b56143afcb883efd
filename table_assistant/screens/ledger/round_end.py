"""The round's end, for the investors who make the bank pay then."""

from dataclasses import replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Event
from table_assistant.rules.ledger.events import Declared, VarietyClaimed, claims_of, settled_in
from table_assistant.rules.ledger.piles import calls_in
from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger.showing import LEFT_LYING, by_place, showing
from table_assistant.screens.pages import Action, Item, pick
from table_assistant.screens.phases import movement
from table_assistant.screens.phases.page import Prompt, next_step, onward
from table_assistant.screens.screen import Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name, name_of
from table_assistant.tracking.open_cards import is_declaring, left_lying


def round_end(session: GameSession, prompt: Prompt) -> Prompt:
    game, claims = session.game, claims_of(session.game.round)
    if is_declaring(session.story):
        return _declared_dividend(session)
    # The guide repeats what Movement pays, which would be paid twice.
    if settled_in(game.round, Phase.MOVEMENT):
        prompt = movement.round_end(session, with_payouts=False)
    for seat in game.able("earns_variety"):
        player, notice = name_of(game, seat), None
        enter = Action(_("Enter variety"), partial(_enter_variety, session, seat))
        is_doubted = bool(left_lying(session.story, session.view)) and not (
            seat in claims and claims[seat].by_hand
        )
        if is_doubted and seat in claims:
            notice = Notice(_(LEFT_LYING), Tone.PLAIN)
        elif seat in claims:
            dollars = money(claims[seat].count * game.rules.variety_bonus)
            notice = Notice(
                _("The bank pays {player} {money} for variety.").format(player=player, money=dollars),
                Tone.GOOD,
            )
        elif by_place(session):
            notice = Notice(
                _("{player}: lay one card of each company where your pile lay.").format(player=player),
                Tone.PLAIN,
            )
        prompt = prompt.saying(prompt.screen.notice or notice)
        if seat in claims:
            prompt = replace(
                prompt, onward=onward(session, replace(claims[seat], unsure=is_doubted)), extra=enter
            )
        else:
            prompt = replace(prompt, onward=enter)
    return prompt


def _declared_dividend(session: GameSession) -> Prompt:
    """The first shares that are laid say which company pays."""

    def go_on(session: GameSession, *before: Event) -> Action:
        return next_step(session, _("Round end"), *before)

    def choose_company() -> None:
        options = [(Row(company, company_name(company), company=company), company) for company in COMPANIES]
        options.append((Row("none", _("No dividend")), ""))
        screen = Screen("ledger_declare", _("Which company pays?"))
        pick(session.stack, screen, options, lambda company: session.do(Declared(company)))

    def company_item() -> list[Item]:
        paying = [
            company_name(call.company) for call in calls_in(session.game, session.game.round, Phase.ROUND_END)
        ]
        return [
            Item(
                Row("company", _("Company"), paying[0] if paying else _("None")),
                choose_company,
                verb=_("Change"),
            )
        ]

    for call in calls_in(session.game, session.game.round, Phase.ROUND_END):
        title = _("{company} pays {money} a share shown")
        title = title.format(company=company_name(call.company), money=money(call.payouts[0].dollars))
        return showing(session, Screen("ledger_declared", title), _("Nobody has any"), go_on, company_item)
    where = (_("Holders lay its shares where their pile lay."),) if by_place(session) else ()
    screen = Screen("ledger_declared", _("Does a company pay a dividend?"), where)
    prompt = showing(session, screen, _("No dividend"), go_on, company_item)
    items = [item for item in prompt.items if item.row.key in ("done", "company")]
    extra = Action(_("Company"), choose_company)
    return replace(prompt, screen=replace(prompt.screen, figure=None), items=items, extra=extra)


def _enter_variety(session: GameSession, seat: int) -> None:
    bonus = session.game.rules.variety_bonus
    options = [(Row(str(n), str(n), money(n * bonus)), n) for n in range(len(COMPANIES) + 1)]
    title = _("How many companies does {player} hold?").format(player=name_of(session.game, seat))
    screen = Screen("ledger_variety", title)
    pick(session.stack, screen, options, lambda count: session.do(VarietyClaimed(seat, count, by_hand=True)))
