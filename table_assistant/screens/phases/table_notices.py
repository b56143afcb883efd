"""What every phase of a round adds to its prompt: reminders, markers that are wrong, and questions."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from table_assistant.core.language import N_, _
from table_assistant.core.money import money
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import DECLARED_DIVIDEND
from table_assistant.screens.corrections import markers, mistaught, questions
from table_assistant.screens.pages import Action, Item, pick
from table_assistant.screens.phases.page import Prompt, phases_shown
from table_assistant.screens.screen import Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import holders_must, name_of
from table_assistant.tracking.observations import OFF_TRACK
from table_assistant.tracking.story import Marker

LAST_ROUND = N_("Last round: shares that you keep count for majorities, and are then sold.")
ABILITIES = {
    "receives_fees": N_("{player} receives fees instead of paying them."),
    "nudges_price": N_("{player} may move one marker one space."),
    "pays_less": N_("{player} pays the space below the bid."),
    "declares_dividend": N_("{player} may have one company pay {dividend} a share to all."),
    "sells_higher": N_("{player} gets {sale_bonus} more a share."),
    "moves_card": N_("{player} may then move one card to another pile."),
    "peeks_at_pair": N_("{player} may look at one other pair this round."),
    "hides_both": N_("{player} may place both cards face down."),
    "peeks_at_pile": N_("{player} may then look through one pile."),
    "blocks_bid": N_("{player} puts the blocking token on the space above their bid."),
    "earns_variety": N_("{player} takes {variety_bonus} for each company held."),
}


def _reminders(game: Game, phases: Collection[Phase]) -> list[str]:
    rules, told = game.rules, []
    for kept in game.investors:
        investor, player = rules.investor(kept.name), name_of(game, kept.player)
        if investor.phase not in phases:
            continue
        if investor.reminder:
            told.append(f"{player}: {investor.reminder}")
        elif investor.ability in ABILITIES:
            told.append(
                _(ABILITIES[investor.ability]).format(
                    player=player,
                    dividend=money(DECLARED_DIVIDEND),
                    sale_bonus=money(rules.sale_bonus),
                    variety_bonus=money(rules.variety_bonus),
                )
            )
    return told


def with_reminders(session: GameSession, prompt: Prompt) -> Prompt:
    game = session.game
    shows_dice = game.round.dice and game.phase not in (Phase.DICE, Phase.ROUND_END)
    dice = [_("Dice: {values}").format(values="  ".join(game.round.dice))] if shows_dice else []
    shown = phases_shown(session)
    warns = game.last_round and not {Phase.DEMAND, Phase.SELLING}.isdisjoint(shown)
    prompt = prompt.with_lines(*prompt.screen.lines, *_reminders(game, shown), *dice)
    return prompt.saying(prompt.screen.notice or Notice(_(LAST_ROUND), Tone.PLAIN)) if warns else prompt


def with_table(session: GameSession, prompt: Prompt) -> Prompt:
    """Adds the most pressing notice about the table. Only a marker that is surely wrong raises an alarm."""
    own = prompt.screen.notice
    wrong = markers.wrong_markers(session)
    # It is the cause of such alarms, and is offered again at each round's start if nobody took it up.
    if (wrong or not session.story.has_reached(Phase.DEMAND)) and (offer := mistaught.offer(session)):
        return _offering(session, prompt, *offer)
    if wrong:
        return _offering(session, prompt, markers.alarm(session, wrong), markers.sort_out(session, wrong[0]))
    if own and own.tone is Tone.BAD:
        return prompt
    if duty := _duty_awaited(session):
        return prompt.saying(Notice(duty))
    if doubt := questions.open_question(session):
        answer = Action(_("Answer"), partial(questions.ask, session, doubt))
        asking = _offering(session, prompt, Notice(questions.wording(session.game, doubt)), answer)
        return replace(asking, is_question=asking.extra is answer)
    for company in markers.misplaced(session):
        notice, sort_out = markers.notice(session, company, Tone.WARN), markers.sort_out(session, company)
        if session.story.markers[company] is not Marker.OVERRULED:
            return _offering(session, prompt, notice, sort_out)
        return replace(prompt.saying(own or notice), extra=prompt.extra or sort_out)
    if session.story.is_behind_calendar(session.camera_view) and not own:
        return prompt.saying(Notice(_("The round marker is ahead. If it is right, press on to that round.")))
    return prompt if own else prompt.saying(markers.early_notice(session))


def _duty_awaited(session: GameSession) -> str:
    """What holders must do while a marker waits off its track."""
    for company, space in session.camera_view.markers.items():
        if space == OFF_TRACK and (move := session.story.last_move(company)):
            return holders_must(company, session.now.sure_of(company, move), session.game.rules)
    return ""


def _offering(session: GameSession, prompt: Prompt, notice: Notice, action: Action) -> Prompt:
    row = [Item(Row("sort_out", action.label, tone=Tone.WARN), action.run)] if prompt.items else []
    if session.game.phase in (Phase.BONDS, Phase.DICE) and prompt.extra:  # buttons have no other way to enter
        ways = [(Row(key, way.label), way) for key, way in (("sort_out", action), ("own", prompt.extra))]
        screen = Screen("more", notice.text)
        action = Action(_("More…"), partial(pick, session.stack, screen, ways, lambda way: way.run()))
    return replace(prompt.saying(notice), extra=action, items=[*prompt.items, *row])
