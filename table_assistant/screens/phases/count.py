"""The count: each player lays out ordinary shares, split shares, commodities and money."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from table_assistant.core.language import _, ngettext
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.core.reading import SeenCard
from table_assistant.rules.events import Counted, Stepped
from table_assistant.rules.game import Game
from table_assistant.rules.scoring import Holding
from table_assistant.rules.tables import CARDS_A_COMMODITY, FEE_CARDS, SHARES_A_COMPANY, TAX_CARDS
from table_assistant.screens import wording
from table_assistant.screens.corrections import markers as differences
from table_assistant.screens.corrections.examples import lone_unclear_card, name_card
from table_assistant.screens.counted_cards import CountedCards
from table_assistant.screens.keypads import NumberPad
from table_assistant.screens.pages import Action, Choice, Item, Question, counter
from table_assistant.screens.phases.page import PhasePage
from table_assistant.screens.requests import Chime
from table_assistant.screens.screen import Grid, GridRow, Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.tally import Count, Tally
from table_assistant.screens.wording import company_name, money, name_of

CARD_KINDS = {
    "shares": ("share/",),
    "split": ("share/",),
    "goods": ("commodity/", "tax"),
    "bonds": ("bond/",),
    "money": ("money/", "fee/"),
}
ALL_FEES = sum(fee * cards for fee, cards in FEE_CARDS.items())


def count_steps(game: Game) -> list[tuple[int, str]]:
    """Whose cards, and which of them, each step counts."""
    setup = game.setup
    # Only a game that is merely scored has no record of its bonds.
    optional = {"goods": setup.commodities, "bonds": setup.bonds and setup.score_only}
    parts = [part for part in CARD_KINDS if optional.get(part, True)]
    return [(seat, part) for seat in setup.seats for part in parts]


def _present(counts: Mapping[str, int]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if count}


def _bonds(names: list[str], game: Game) -> int:
    return names.count("bond/1") + names.count("bond/5") * game.rules.big_bond


def beyond_the_box(game: Game) -> str:
    """Names a kind of card of which more have been counted than exist."""
    held = game.holdings
    kinds = [
        *(
            (company_name(c), sum(h.shares.get(c, 0) + h.split.get(c, 0) for h in held), SHARES_A_COMPANY)
            for c in COMPANIES
        ),
        *(
            (_(wording.COMMODITIES[k]), sum(h.commodities.get(k, 0) for h in held), CARDS_A_COMMODITY)
            for k in COMMODITIES
        ),
        (_("Tax"), sum(h.tax_cards for h in held), TAX_CARDS),
    ]
    text = _("That makes {count} {company} cards in all; the box has {most}.")
    return next(
        (text.format(count=count, company=name, most=most) for name, count, most in kinds if count > most), ""
    )


class CountPage(PhasePage):
    def __init__(self, session: GameSession) -> None:
        super().__init__(session)
        steps = count_steps(self.game)
        self.step = min(self.game.step, len(steps) - 1)
        self.is_last = self.step == len(steps) - 1
        self.seat, self.part = steps[self.step]
        self.cards = CountedCards(session.sight, self.step)
        self.taken: Counter[str] = Counter()

    @property
    def holding(self) -> Holding:
        return self.game.holdings[self.seat]

    @property
    def by_camera(self) -> bool:
        return self.session.sight.reads(CARD_KINDS[self.part][0])

    @property
    def by_hand(self) -> bool:
        return self.step in self.game.counted_by_hand

    def wanted(self, cards: list[SeenCard]) -> list[str]:
        return [card.name for card in cards if card.name and card.name.startswith(CARD_KINDS[self.part])]

    def read(self, names: list[str]) -> Holding:
        cards = Counter(names)

        def dollars(prefix: str) -> int:
            values = (name.removeprefix(prefix) for name in names if name.startswith(prefix))
            return sum(int(value) for value in values if value.isdecimal())

        shares = _present({company: cards[f"share/{company}"] for company in COMPANIES})
        goods = _present({kind: min(cards[f"commodity/{kind}"], CARDS_A_COMMODITY) for kind in COMMODITIES})
        return {
            "shares": replace(self.holding, shares=shares),
            "split": replace(self.holding, split=shares),
            "goods": replace(self.holding, commodities=goods, tax_cards=min(cards["tax"], TAX_CARDS)),
            "bonds": replace(self.holding, bonds=_bonds(names, self.game)),
            "money": replace(self.holding, cash=dollars("money/"), fees_owed=dollars("fee/")),
        }[self.part]

    def watch(self) -> None:
        names = self.wanted(self.cards.new())
        added = self.cards.take(card for card in self.cards.new() if self.wanted([card]))
        # Cards that are gathered up before NEXT is pressed keep their count, handful by handful too.
        if not names or self.by_hand or (self.gathering() and not added):
            return
        self.taken = Counter(names)
        if self.read(names) != self.holding:
            self.session.do(Counted(self.seat, self.read(names)), quietly=True)
            self.session.stack.ask_for(Chime.TICK)

    def gathering(self) -> bool:
        """Whether only some of the cards that make up the count are still in view."""
        return Counter() < Counter(self.wanted(self.cards.new())) < self.taken

    def title(self) -> str:
        text = {
            "shares": _("{player}: ordinary shares"),
            "split": _("{player}: split shares"),
            "goods": _("{player}: commodities and taxes"),
            "bonds": _("{player}: bonds"),
            "money": _("{player}: money"),
        }[self.part]
        return text.format(player=name_of(self.game, self.seat))

    def counts(self) -> list[Count]:
        holding = self.holding

        def of_kind(field: str, key: str, row: Row, most: int) -> Count:
            held: Mapping[str, int] = getattr(holding, field)
            return Count(
                row, held.get(key, 0), most, lambda n: self.correct(field, _present({**held, key: n}))
            )

        if self.part == "bonds":
            most = self.game.setup.rounds * self.game.rules.bond_limit
            return [Count(Row("bonds", _("Bonds")), holding.bonds, most, partial(self.correct, "bonds"))]
        if self.part == "goods":
            goods = [
                of_kind("commodities", kind, Row(kind, _(wording.COMMODITIES[kind])), CARDS_A_COMMODITY)
                for kind in COMMODITIES
            ]
            return [
                *goods,
                Count(Row("tax", _("Tax")), holding.tax_cards, TAX_CARDS, partial(self.correct, "tax_cards")),
            ]
        return [
            of_kind(self.part, c, Row(c, company_name(c), company=c), SHARES_A_COMPANY) for c in COMPANIES
        ]

    def correct(self, field: str, value: Any) -> None:
        self.session.do(Counted(self.seat, replace(self.holding, **{field: value}), by_hand=True))

    def figure(self) -> Grid:
        holding = self.holding
        if self.part == "money":
            rows = [
                GridRow((_("Cash"), money(holding.cash))),
                GridRow((_("Fees owed"), money(holding.fees_owed))),
            ]
            if self.game.setup.bonds:
                rows.append(GridRow((_("Bonds"), str(self.game.sheet.players[self.seat].bonds))))
            return Grid((), tuple(rows))
        cells = [(count.row, count.value) for count in self.counts()]
        return Grid(
            (),
            tuple(
                GridRow(
                    (row.label, str(value)), company=row.company, tone=Tone.PLAIN if value else Tone.QUIET
                )
                for row, value in cells
            ),
        )

    def describe(self) -> Screen:
        if self.by_hand:
            line = _("Counted by hand.")
        elif not self.by_camera:
            line = _("Count the cards, and enter them.")
        elif self.part == "money":
            line = _("Spread out your money and unpaid fees, or type the amount.")
        else:
            line = _("Spread out the cards in view. If you have none, go on.")
        return Screen(f"count_{self.part}", self.title(), (line,), self.figure(), notice=self.notice())

    def notice(self) -> Notice | None:
        if doubt := beyond_the_box(self.game) or self.price_doubt() or self.money_doubt():
            return Notice(doubt, Tone.BAD)
        if self.by_hand or not self.by_camera:
            return None
        if unclear := sum(card.name is None for card in self.cards.new()):
            text = ngettext(
                "{count} card is unclear and not counted. Move it, or correct the count.",
                "{count} cards are unclear and not counted. Spread them, or correct the count.",
                unclear,
            )
            return Notice(text.format(count=unclear), Tone.BAD)
        if self.gathering():
            return Notice(_("Cards were taken away, and still count. If they should not, correct it."))
        if earlier := len(self.wanted(self.cards.earlier())):
            text = ngettext(
                "{count} card from before is still there, and is not counted again.",
                "{count} cards from before are still there, and are not counted again.",
                earlier,
            )
            return Notice(text.format(count=earlier))
        return None

    def question(self) -> Question | None:
        found = [] if self.step or self.game.setup.score_only else differences.fresh_differences(self.session)
        return differences.ask_about(self.session, found[0]) if found else None

    def price_doubt(self) -> str:
        """Only as the count begins: later, the markers may be on their way back to the box."""
        return "" if self.step else next((found.text for found in differences.differences(self.session)), "")

    def money_doubt(self) -> str:
        if self.part != "money":
            return ""
        cards = self.cards.new()
        fees = self.read(self.wanted(cards)).fees_owed
        if fees and fees != self.holding.fees_owed:
            return _("The camera sees {fees} in fees.").format(fees=money(fees))
        bonds = _bonds([card.name or "" for card in cards], self.game)
        if bonds and bonds != self.game.sheet.players[self.seat].bonds:
            return _("Bonds in view: {count}. If the record is wrong, the menu can correct it.").format(
                count=bonds
            )
        return ""

    def untouched(self) -> bool:
        return not self.by_hand and self.read([]) == self.holding

    def onward(self) -> Action:
        # Nobody should be scored with no money merely because nothing was laid out.
        if self.part == "money" and not (self.by_hand or self.holding.cash):
            return Action(_("Type the cash"), self.type_cash)
        if self.untouched() and not self.by_camera:
            return Action(_("Enter the count"), lambda: self.session.stack.open(self.tally(self.finish)))
        return Action(_("Final score") if self.is_last else _("That is right"), self.finish)

    def finish(self) -> None:
        # An unclear card, such as a deck that was never taught, has now been mentioned once.
        self.cards.take(card for card in self.cards.new() if not card.name or self.wanted([card]))
        if self.is_last:
            self.session.advance()
        else:
            self.session.do(Stepped(self.step + 1))
            self.session.sight.release()

    def tally(self, done: Callable[[], object] | None = None) -> Tally:
        return Tally(lambda: Screen("count_tally", self.title()), self.counts, done)

    def type_cash(self) -> NumberPad:
        title = _("{player}: how much cash?").format(player=name_of(self.game, self.seat))
        pad = NumberPad(
            self.session.stack, Screen("count_cash", title), partial(self.correct, "cash"), self.holding.cash
        )
        self.session.stack.open(pad)
        return pad

    def type(self, text: str) -> None:
        if self.part == "money" and text.isascii() and text.isdecimal():
            self.type_cash().type(text)

    def extra(self) -> Action:
        def correct() -> None:
            nothing_else = [item.row.key for item in self.corrections()] == ["by_hand", "done"]
            choice = Choice(Screen("count_correct", self.title()), self.corrections)
            self.session.stack.open(self.tally() if nothing_else else choice)

        return Action(_("Correct"), correct)

    def corrections(self) -> list[Item]:
        session, holding = self.session, self.holding

        def by_hand() -> None:
            session.stack.clear()
            session.stack.open(self.tally())

        def by_camera() -> None:
            session.stack.clear()
            self.cards.forget()
            self.taken.clear()
            session.do(Counted(self.seat, self.read(self.wanted(self.cards.new()))))

        if self.part == "money":
            fees = Row("fees", _("Fees owed"), money(holding.fees_owed))
            items = [
                Item(Row("cash", _("Cash"), money(holding.cash)), self.type_cash),
                counter(fees, holding.fees_owed, 0, ALL_FEES, partial(self.correct, "fees_owed")),
            ]
        else:
            items = [Item(Row("by_hand", _("Correct the count")), by_hand)]
        if self.by_camera and (self.by_hand or self.gathering() or self.wanted(self.cards.earlier())):
            items.append(Item(Row("by_camera", _("Count all the cards in view")), by_camera))
        if card := lone_unclear_card(session):
            items.append(
                Item(Row("name_card", _("Teach the unclear card")), partial(name_card, session, card))
            )
        return [*items, Item(Row("done", _("Done"), tone=Tone.GOOD), session.stack.clear)]
