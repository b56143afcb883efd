"""Figures that only the owner's box can tell. They are asked for once and remembered."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from table_assistant.core.language import _, ngettext
from table_assistant.core.money import money
from table_assistant.rules.events import RulesChanged
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import (
    BOX_TABLES,
    REMINDER_PHASES,
    SMALL_SETS_TOTAL,
    Investor,
    Rules,
)
from table_assistant.screens.keypads import LONGEST_NOTE, NumberPad, TextPad
from table_assistant.screens.pages import pick
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import DESCRIBED_INVESTORS, investor_name, phase_name

LONGEST_INVESTOR_NAME = 24


def rules_in_force(session: GameSession) -> Rules:
    return session.game.rules if session.log else session.house_rules


def _table_question(key: str, count: int) -> str:
    if key == "commodity_sets":
        text = ngettext(
            "What is a set of {count} kind worth?", "What is a set of {count} kinds worth?", count
        )
    else:
        text = ngettext("What does {count} tax card cost?", "What do {count} tax cards cost in all?", count)
    return text.format(count=count)


def ask_table(session: GameSession, key: str, needed: int | None = None) -> None:
    """The whole table, or what it lacks of the first `needed` figures. BACK returns to the last figure."""
    known: tuple[int, ...] = getattr(rules_in_force(session), key) or ()
    depth = len(session.stack.opened)

    def ask(figures: tuple[int, ...]) -> None:
        count = len(figures) + 1
        lines = (
            _("Copy it from your game's rules. You are asked only once."),
            "  ".join(map(money, figures)),
        )

        def entered(figure: int) -> None:
            if count == (needed or BOX_TABLES[key]):
                del session.stack.opened[depth:]
                keep((*figures, figure))
            else:
                session.stack.open(pad)
                ask((*figures, figure))

        screen = Screen(key, _table_question(key, count), tuple(filter(None, lines)))
        pad = NumberPad(session.stack, screen, entered, known[count - 1] if count <= len(known) else None)
        session.stack.open(pad)

    def keep(table: tuple[int, ...]) -> None:
        changes: dict[str, Any] = {key: table}
        session.change_house_rules(**changes)
        if session.log:
            session.do(RulesChanged(replace(session.game.rules, **changes)))
        if key == "commodity_sets" and rules_in_force(session).commodity_sets_disagree:
            text = _("Please check: sets of 1, 2 and 3 kinds should add up to {total}.")
            session.stack.tell(text.format(total=money(SMALL_SETS_TOTAL)))

    ask(known if needed else ())


def _with_investor(rules: Rules, old_name: str, investor: Investor) -> tuple[Investor, ...]:
    if any(other.name == old_name for other in rules.investors):
        return tuple(investor if other.name == old_name else other for other in rules.investors)
    return (*rules.investors, investor)


def keep_investor(session: GameSession, old_name: str, investor: Investor) -> None:
    session.change_house_rules(investors=_with_investor(session.house_rules, old_name, investor))
    if session.log:
        rules = session.game.rules
        session.do(RulesChanged(replace(rules, investors=_with_investor(rules, old_name, investor))))


def ask_name(session: GameSession, old_name: str, then: Callable[[str], object]) -> None:
    """An investor's name. Entering none keeps the old one."""

    def entered(name: str) -> None:
        everyone = (*rules_in_force(session).investors, *session.house_rules.investors)
        if name.casefold() in {other.name.casefold() for other in everyone if other.name != old_name}:
            session.stack.open(pad)
            session.stack.tell(_("That name is taken."))
        elif name or old_name:
            then(name or old_name)

    lines = (_("OK alone keeps “{name}”.").format(name=investor_name(old_name)),) if old_name else ()
    screen = Screen("investor_name", _("What is this investor called?"), lines)
    pad = TextPad(session.stack, screen, entered, longest=LONGEST_INVESTOR_NAME)
    session.stack.open(pad)


def ask_cash(
    session: GameSession, investor: Investor, two_players: bool, then: Callable[[Investor], object]
) -> None:
    def entered(cash: int) -> None:
        then(replace(investor, cash_two=cash) if two_players else replace(investor, cash=cash))

    title = _("Starting cash with two players?") if two_players else _("Starting cash with 3 to 5 players?")
    lines = (_("Copy it from the card of {name}.").format(name=investor_name(investor.name)),)
    known = investor.cash_two if two_players else investor.cash
    session.stack.open(NumberPad(session.stack, Screen("investor_cash", title, lines), entered, known))


def ask_reminder(session: GameSession, investor: Investor, then: Callable[[Investor], object]) -> None:
    def phase_chosen(phase: str) -> None:
        def worded(text: str) -> None:
            then(replace(investor, phase=phase, reminder=text))

        if phase:
            screen = Screen("investor_reminder", _("What should the reminder say?"))
            session.stack.open(TextPad(session.stack, screen, worded, investor.reminder, LONGEST_NOTE))
        else:
            worded("")

    options = [(Row(phase, phase_name(Phase(phase))), phase) for phase in REMINDER_PHASES]
    options.insert(0, (Row("none", _("No reminder")), ""))
    pick(
        session.stack,
        Screen("investor_phase", _("When should I remind you?")),
        options,
        phase_chosen,
        investor.phase,
    )


def _keep_then(
    session: GameSession, old_name: str, then: Callable[[Investor], object]
) -> Callable[[Investor], None]:
    def keep(investor: Investor) -> None:
        keep_investor(session, old_name, investor)
        then(investor)

    return keep


def ask_investor(session: GameSession, investor: Investor, then: Callable[[Investor], object]) -> None:
    """Asks for what this game needs to know of an investor."""

    def named(name: str) -> None:
        keep = _keep_then(session, investor.name, then)
        ask_cash(session, replace(investor, name=name), session.game.setup.two_players, keep)

    if investor.name in DESCRIBED_INVESTORS:
        ask_name(session, investor.name, named)
    else:
        named(investor.name)


def add_investor(session: GameSession, then: Callable[[Investor], object] = lambda investor: None) -> None:
    def named(name: str) -> None:
        two_players = session.log is not None and session.game.setup.two_players
        keep = _keep_then(session, name, then)
        ask_cash(
            session,
            Investor(name, None, None),
            two_players,
            lambda funded: ask_reminder(session, funded, keep),
        )

    ask_name(session, "", named)
