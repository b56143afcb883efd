"""The figures on which sources differ, or that only the box knows, for the owner to set."""

from dataclasses import replace
from functools import partial
from typing import Any

from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.rules.figures import Flag, Number, OneOf, Rule, Special
from table_assistant.rules.house_rules import ON_SCREEN, HouseRule
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import BOX_TABLES, FIGURES, INVESTORS, Investor, Rules
from table_assistant.screens.menus import missing_figures
from table_assistant.screens.pages import Choice, Item, ListPage, confirm, counter, cycle
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import HOUSE_RULES, GameSession
from table_assistant.screens.wording import investor_name, phase_name, yes_or_no

HOUSE_RULES_SHOWN = 3
TABLES = {key: FIGURES[key].label for key in BOX_TABLES}


def _shown(figure: Rule, value: Any) -> str:
    match figure.values:
        case Flag():
            return yes_or_no(value)
        case OneOf(labels):
            return _(labels[value])
        case Number(zero=zero) if zero and not value:
            return _(zero)
        case Number(is_money=True):
            return money(value)
    return _figures(value)


def _figures(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def changed_rules(rules: Rules) -> list[str]:
    """How these rules differ from the usual ones. Figures that only the box knows are no house rules."""
    usual = Rules()
    told = [
        joined(": ", (_(rule.figure.label), _shown(rule.figure, rule.read(rules))))
        for rule in ON_SCREEN
        if rule.read(rules) != rule.read(usual)
    ]
    for key, figure in FIGURES.items():
        told_apart = (
            figure.offered or key in BOX_TABLES or figure.values in (Special.TRACKS, Special.INVESTORS)
        )
        if not told_apart and getattr(rules, key) != getattr(usual, key):
            told.append(joined(": ", (_(figure.label), _figures(getattr(rules, key)))))
    for rule in ON_SCREEN:
        usual = replace(usual, **rule.changes(usual, rule.read(rules)))
    if usual.tracks != rules.tracks:
        told.append(_(FIGURES["tracks"].label))
    altered = [one.name for one in INVESTORS if one.cash is not None and one not in rules.investors]
    if altered:
        told.append(_("Changed investors: {names}").format(names=", ".join(altered)))
    return told


def house_rule_lines(rules: Rules) -> tuple[str, ...]:
    changed = changed_rules(rules)
    shown = changed[:HOUSE_RULES_SHOWN]
    if len(changed) > len(shown):
        shown.append(_("and {count} more").format(count=len(changed) - len(shown)))
    return (_("House rules: {rules}").format(rules=joined("; ", shown)),) if shown else ()


def _known(dollars: int | None) -> str:
    return "?" if dollars is None else money(dollars)


class HouseRulesPage(ListPage):
    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session

    def describe(self) -> Screen:
        return Screen("house_rules", _("House rules"), (_("They are remembered, and hold for new games."),))

    def items(self) -> list[Item]:
        session, rules = self.session, self.session.house_rules

        def item(rule: HouseRule) -> Item:
            value, offered = rule.read(rules), rule.figure.offered
            tone = Tone.PLAIN if value == rule.read(Rules()) else Tone.WARN
            row = Row(rule.key, _(rule.figure.label), _shown(rule.figure, value), tone=tone)

            def change(new: Any) -> None:
                session.change_house_rules(**rule.changes(rules, new))

            if isinstance(offered, range):
                return counter(row, value, offered[0], offered[-1], change)
            return cycle(row, offered, value, change)

        def table(key: str) -> Item:
            figures = getattr(rules, key)
            row = Row(key, _(TABLES[key]), _figures(figures) if figures else _("Not entered"))
            return Item(row, partial(missing_figures.ask_table, session, key))

        def reset() -> None:
            screen = Screen("reset_rules", _("Forget all house rules?"), (_("Figures from the box go too."),))
            confirm(
                session.stack,
                screen,
                _("Yes, forget them"),
                lambda: session.archive.remember(HOUSE_RULES, {"format": 1}),
            )

        return [
            *map(item, ON_SCREEN),
            *map(table, TABLES),
            Item(
                Row("investors", _(FIGURES["investors"].label)),
                lambda: session.stack.open(InvestorListPage(session)),
            ),
            Item(Row("reset", _("Forget all house rules")), reset),
        ]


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
            Item(Row("add", _("Another investor…")), lambda: missing_figures.add_investor(session)),
        ]

    def edit_investor(self, index: int) -> None:
        session = self.session

        def items() -> list[Item]:
            investor = session.house_rules.investors[index]
            keep = partial(missing_figures.keep_investor, session, investor.name)

            def rename() -> None:
                missing_figures.ask_name(
                    session, investor.name, lambda name: keep(replace(investor, name=name))
                )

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
                    partial(missing_figures.ask_cash, session, investor, False, keep),
                ),
                Item(
                    Row("cash_two", _("Cash, two players"), _known(investor.cash_two)),
                    partial(missing_figures.ask_cash, session, investor, True, keep),
                ),
                Item(
                    Row("reminder", _("Reminder"), when),
                    partial(missing_figures.ask_reminder, session, investor, keep),
                ),
            ]
            own = index >= len(session.given_rules.investors)
            return [*listed, Item(Row("remove", _("Remove"), tone=Tone.WARN), remove)] if own else listed

        page = Choice(Screen("investor", _("Edit this investor")), items)
        session.stack.open(page)
