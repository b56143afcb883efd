"""Lists the investors, and asks for what only their cards can tell: names, cash and reminders."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules.events import RulesChanged
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import REMINDER_PHASES, Investor, Rules
from table_assistant.screens.keypads import LONGEST_NOTE, NumberPad, TextPad
from table_assistant.screens.pages import Choice, Item, ListPage, pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import DESCRIBED_INVESTORS, investor_name, phase_name

LONGEST_INVESTOR_NAME = 24


def _with_investor(rules: Rules, old_name: str, investor: Investor) -> tuple[Investor, ...]:
    if any(other.name == old_name for other in rules.investors):
        return tuple(investor if other.name == old_name else other for other in rules.investors)
    return (*rules.investors, investor)


def _keep_investor(session: GameSession, old_name: str, investor: Investor) -> None:
    """Remembers the investor, for the game in play too."""
    session.change_house_rules(investors=_with_investor(session.house_rules, old_name, investor))
    if session.log:
        rules = session.game.rules
        session.do(RulesChanged(replace(rules, investors=_with_investor(rules, old_name, investor))))


def _ask_name(session: GameSession, old_name: str, then: Callable[[str], object]) -> None:
    """Asks for an investor's name. Entering none keeps the old one."""

    def entered(name: str) -> None:
        in_game = session.game.rules.investors if session.log else ()
        everyone = (*in_game, *session.house_rules.investors)
        if name.casefold() in {other.name.casefold() for other in everyone if other.name != old_name}:
            session.stack.open(pad)
            session.stack.tell(_("That name is taken."))
        elif name or old_name:
            then(name or old_name)

    lines = (_("OK alone keeps “{name}”.").format(name=investor_name(old_name)),) if old_name else ()
    screen = Screen("investor_name", _("What is this investor called?"), lines)
    pad = TextPad(session.stack, screen, entered, longest=LONGEST_INVESTOR_NAME)
    session.stack.open(pad)


def _ask_cash(
    session: GameSession, investor: Investor, two_players: bool, then: Callable[[Investor], object]
) -> None:
    def entered(cash: int) -> None:
        then(replace(investor, cash_two=cash) if two_players else replace(investor, cash=cash))

    title = _("Starting cash with two players?") if two_players else _("Starting cash with 3 to 5 players?")
    lines = (_("Copy it from the card of {name}.").format(name=investor_name(investor.name)),)
    known = investor.cash_two if two_players else investor.cash
    session.stack.open(NumberPad(session.stack, Screen("investor_cash", title, lines), entered, known))


def _ask_reminder(session: GameSession, investor: Investor, then: Callable[[Investor], object]) -> None:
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
        _keep_investor(session, old_name, investor)
        then(investor)

    return keep


def ask_investor(session: GameSession, investor: Investor, then: Callable[[Investor], object]) -> None:
    """Asks for what this game needs to know of an investor."""

    def named(name: str) -> None:
        keep = _keep_then(session, investor.name, then)
        _ask_cash(session, replace(investor, name=name), session.game.setup.two_players, keep)

    if investor.name in DESCRIBED_INVESTORS:
        _ask_name(session, investor.name, named)
    else:
        named(investor.name)


def add_investor(session: GameSession, then: Callable[[Investor], object] = lambda investor: None) -> None:
    def named(name: str) -> None:
        two_players = session.log is not None and session.game.setup.two_players
        keep = _keep_then(session, name, then)
        _ask_cash(
            session,
            Investor(name, None, None),
            two_players,
            lambda funded: _ask_reminder(session, funded, keep),
        )

    _ask_name(session, "", named)


def _known(dollars: int | None) -> str:
    return "?" if dollars is None else money(dollars)


class InvestorListPage(ListPage):
    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session

    def describe(self) -> Screen:
        return Screen(
            "investor_list", _("Investors"), (_("Starting cash with 3 to 5 players, and with two."),)
        )

    def items(self) -> list[Item]:
        session = self.session

        def item(index: int, investor: Investor) -> Item:
            cash = f"{_known(investor.cash)} / {_known(investor.cash_two)}"
            return Item(
                Row(investor.name, investor_name(investor.name), cash), lambda: self.edit_investor(index)
            )

        listed = [item(index, investor) for index, investor in enumerate(session.house_rules.investors)]
        return [
            *listed,
            Item(Row("add", _("Another investor…")), lambda: add_investor(session)),
        ]

    def edit_investor(self, index: int) -> None:
        session = self.session

        def items() -> list[Item]:
            investor = session.house_rules.investors[index]
            keep = partial(_keep_investor, session, investor.name)

            def rename() -> None:
                _ask_name(session, investor.name, lambda name: keep(replace(investor, name=name)))

            def remove() -> None:
                page.close()
                session.change_house_rules(
                    investors=tuple(i for i in session.house_rules.investors if i != investor)
                )

            when = phase_name(Phase(investor.phase)) if investor.phase else _("No reminder")
            listed = [
                Item(Row("name", _("Name"), investor_name(investor.name)), rename),
                Item(
                    Row("cash", _("Cash, 3 to 5 players"), _known(investor.cash)),
                    partial(_ask_cash, session, investor, False, keep),
                ),
                Item(
                    Row("cash_two", _("Cash, two players"), _known(investor.cash_two)),
                    partial(_ask_cash, session, investor, True, keep),
                ),
                Item(
                    Row("reminder", _("Reminder"), when),
                    partial(_ask_reminder, session, investor, keep),
                ),
            ]
            own = index >= len(session.given_rules.investors)
            return [*listed, Item(Row("remove", _("Remove"), tone=Tone.WARN), remove)] if own else listed

        page = Choice(Screen("investor", _("Edit this investor")), items)
        session.stack.open(page)
