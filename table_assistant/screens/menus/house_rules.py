"""The figures on which sources differ, or that only the box knows, for the owner to set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

from table_assistant.core.language import N_, _, joined
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import FEE_ORDERS, INVESTORS, TIE_BREAKS, Investor, Rules
from table_assistant.screens.menus import missing_figures
from table_assistant.screens.pages import Choice, Item, ListPage, confirm, counter, cycle
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import HOUSE_RULES, GameSession
from table_assistant.screens.wording import investor_name, money, phase_name, yes_or_no

WORDS = {
    "oldest": N_("Oldest first"),
    "smallest": N_("Smallest first"),
    "partly": N_("In parts"),
    "shared": N_("Shared"),
    "cash": N_("Most cash wins"),
    "shares": N_("Most shares win"),
}
YES_NO = (False, True)
HOUSE_RULES_SHOWN = 3


@dataclass(frozen=True)
class HouseRule:
    key: str
    label: str
    values: Sequence[Any]
    show: Callable[[Any], str] = str

    def read(self, rules: Rules) -> Any:
        advanced = rules.tracks["advanced"]
        if self.key == "epic_after_split":
            return advanced["epic"].after_split
        if self.key == "stanford_top_dividend":
            return (advanced["stanford"].dividends or (0,))[-1]
        return getattr(rules, self.key)

    def changes(self, rules: Rules, value: Any) -> dict[str, Any]:
        advanced = dict(rules.tracks["advanced"])
        epic, stanford = advanced["epic"], advanced["stanford"]
        if self.key == "epic_after_split":
            advanced["epic"] = replace(epic, after_split=min(value, len(epic.prices)))
        elif self.key == "stanford_top_dividend":
            dividends = stanford.dividends or (0,) * len(stanford.prices)
            advanced["stanford"] = replace(stanford, dividends=(*dividends[:-1], value))
        else:
            return {self.key: value}
        return {"tracks": {**rules.tracks, "advanced": advanced}}


def _word(key: str) -> str:
    return _(WORDS[key])


RULES = (
    HouseRule("half_sales", N_("Half sales a turn"), (1, 2, 3, 0), lambda n: str(n) if n else _("No limit")),
    HouseRule("fee_order", N_("Paying late fees"), FEE_ORDERS, _word),
    HouseRule("tie_break", N_("A tie for the win"), TIE_BREAKS, _word),
    HouseRule("bonds_after_deal", N_("Buy bonds after the deal"), YES_NO, yes_or_no),
    HouseRule("big_bond", N_("Bonds on the “5” card"), range(1, 11)),
    HouseRule("epic_after_split", N_("Advanced Epic: space after a split"), range(1, 11)),
    HouseRule("stanford_top_dividend", N_("Advanced Stanford: top dividend"), range(10), money),
    HouseRule("sale_bonus", N_("Golden Graham's bonus a share"), range(10), money),
    HouseRule("variety_bonus", N_("Investor's bonus a company held"), range(10), money),
    HouseRule("two_player_cash", N_("Two players: cash"), range(100), money),
    HouseRule("two_player_piles", N_("Two players: piles"), (2, 4)),
    HouseRule("two_player_pairs", N_("Two players: secret pairs each"), (1, 2)),
    HouseRule("two_player_public_pair", N_("Two players: a public pair"), YES_NO, yes_or_no),
    HouseRule("two_player_draws", N_("Two players: draws in Supply"), (1, 2)),
    HouseRule("two_player_outbid_self", N_("Two players: outbid yourself"), YES_NO, yes_or_no),
    HouseRule("two_player_afford_both", N_("Two players: afford both bids"), YES_NO, yes_or_no),
    HouseRule("two_player_investors", N_("Two players: investors kept"), (1, 2)),
)
TABLES = {"commodity_sets": N_("Commodity sets"), "tax_totals": N_("Taxes")}
# What a rules file can change besides.
OTHER_LABELS = {
    "rounds": N_("Rounds"),
    "starting_cash": N_("Starting cash"),
    "bids": N_("Bid spaces"),
    "fixed_forecasts": N_("Forecasts"),
    "action_steps": N_("Steps of a Boom or Bust"),
    "split_bonus": N_("Split bonus"),
    "majority_bonus": N_("Majority bonus"),
    "tied_majority_bonus": N_("Tied majority bonus"),
    "bond_prices": N_("Bond prices"),
    "bond_limit": N_("Bonds a round"),
    "bond_interest": N_("Interest"),
}


def changed_rules(rules: Rules) -> list[str]:
    """How these rules differ from the usual ones. Figures that only the box knows are no house rules."""
    usual = Rules()
    told = [
        joined(": ", (_(r.label), r.show(r.read(rules)))) for r in RULES if r.read(rules) != r.read(usual)
    ]
    for field in fields(Rules):
        value = getattr(rules, field.name)
        if field.name in OTHER_LABELS and value != getattr(usual, field.name):
            shown = " ".join(map(str, value)) if isinstance(value, tuple) else value
            told.append(joined(": ", (_(OTHER_LABELS[field.name]), str(shown))))
    for rule in RULES:
        usual = replace(usual, **rule.changes(usual, rule.read(rules)))
    if usual.tracks != rules.tracks:
        told.append(_("Changed price tracks"))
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
            value = rule.read(rules)
            tone = Tone.PLAIN if value == rule.read(Rules()) else Tone.WARN
            row = Row(rule.key, _(rule.label), rule.show(value), tone=tone)

            def change(new: Any) -> None:
                session.change_house_rules(**rule.changes(rules, new))

            if isinstance(rule.values, range):
                return counter(row, value, rule.values[0], rule.values[-1], change)
            return cycle(row, rule.values, value, change)

        def table(key: str) -> Item:
            figures = getattr(rules, key)
            row = Row(key, _(TABLES[key]), " ".join(map(str, figures)) if figures else _("Not entered"))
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
            *map(item, RULES),
            *map(table, TABLES),
            Item(Row("investors", _("Investors")), lambda: session.stack.open(InvestorListPage(session))),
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
