"""The page of house rules, and the words for rules that differ from the standard ones."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.rules.figures import Flag, Number, OneOf
from table_assistant.rules.tables import BOX_TABLES, FIGURES, INVESTORS, TIE_BREAKS, Rules
from table_assistant.screens.menus.investors import InvestorListPage
from table_assistant.screens.pages import Item, ListPage, cycle, pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet import box_tables
from table_assistant.screens.wording import yes_or_no

# What groups play differently, and the values to choose from. A rules file sets the rest.
ON_SCREEN: Mapping[str, Sequence[Any]] = {
    "half_sales": (1, 2, 3, 0),
    "bonds_after_deal": (False, True),
    "tie_break": tuple(TIE_BREAKS),
}
_FROM_THE_BOX = (*BOX_TABLES, "investors")  # copied from the owner's cards, so no house rules
_MOST_NAMED = 3  # on the set-up screens


def _shown(rules: Rules, key: str) -> str:
    """A rule's value in words; empty for the tracks, which are too much to show."""
    value = getattr(rules, key)
    match FIGURES[key].values:
        case Flag():
            return yes_or_no(value)
        case OneOf(labels):
            return _(labels[value])
        case Number(zero=zero) if zero and not value:
            return _(zero)
        case Number(is_money=is_money):
            return money(value) if is_money else str(value)
    return " ".join(map(str, value)) if isinstance(value, tuple) else ""


def _changed(rules: Rules) -> dict[str, Row]:
    """A row for each rule that differs from the standard one, by its key."""
    standard = Rules()
    rows = {
        key: Row(key, _(figure.label), _shown(rules, key), tone=Tone.WARN)
        for key, figure in FIGURES.items()
        if key not in _FROM_THE_BOX and getattr(rules, key) != getattr(standard, key)
    }
    if altered := [one.name for one in INVESTORS if one.cash is not None and one not in rules.investors]:
        label = _("Changed investors: {names}").format(names=", ".join(altered))
        rows["changed_investors"] = Row("changed_investors", label, tone=Tone.WARN)
    return rows


def house_rule_lines(rules: Rules) -> tuple[str, ...]:
    """One line that names the house rules in force, or none."""
    changed = [joined(": ", filter(None, (row.label, row.value))) for row in _changed(rules).values()]
    named = changed[:_MOST_NAMED]
    if len(changed) > len(named):
        named.append(_("and {count} more").format(count=len(changed) - len(named)))
    return (_("House rules: {rules}").format(rules=joined("; ", named)),) if named else ()


class HouseRulesPage(ListPage):
    """Changes the rules of `ON_SCREEN`, and lists any other that a file or an earlier release changed."""

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session

    def describe(self) -> Screen:
        line = _("They are remembered for new games. A rules file can set others.")
        return Screen("house_rules", _("House rules"), (line,))

    def items(self) -> list[Item]:
        session, rules = self.session, self.session.house_rules
        changed = _changed(rules)

        def choice(key: str) -> Item:
            row = changed.get(key, Row(key, _(FIGURES[key].label), _shown(rules, key)))
            return cycle(
                row, ON_SCREEN[key], getattr(rules, key), lambda new: session.change_house_rules(**{key: new})
            )

        tables = Row("box_tables", _(box_tables.TITLE), box_tables.tables_entered(rules))
        return [
            *map(choice, ON_SCREEN),
            *(Item(row) for key, row in changed.items() if key not in ON_SCREEN),
            Item(tables, partial(box_tables.edit_remembered_tables, session)),
            Item(Row("investors", _("Investors")), lambda: session.stack.open(InvestorListPage(session))),
            Item(Row("reset", _("Back to the standard rules")), self._offer_reset),
        ]

    def _offer_reset(self) -> None:
        session = self.session

        def reset(keys: Sequence[str]) -> None:
            session.change_house_rules(**{key: getattr(session.given_rules, key) for key in keys})

        options: list[tuple[Row, Sequence[str]]] = [
            (Row("no", _("No")), ()),
            (Row("yes", _("Yes")), [key for key in FIGURES if key not in _FROM_THE_BOX]),
            (Row("all", _("Yes, and forget the box's figures and investors")), list(FIGURES)),
        ]
        lines = (_("What the rules file sets will stay."),) if session.given_rules != Rules() else ()
        pick(session.stack, Screen("reset_rules", _("Back to the standard rules?"), lines), options, reset)
