"""Cheats of every size, and a judge of them that shares nothing with the audit."""

import random
from dataclasses import replace
from itertools import product

from table_assistant.core.cards import Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.simulator.game import happenings as seen
from table_assistant.simulator.game.table import Cheat, Table


class CheatingTable(Table):
    """One player keeps some or all of their cards at one bankruptcy, whether or not they were seen."""

    def __init__(self, setup, seed):
        super().__init__(setup, seed)
        self._sly = random.Random(f"sly {seed}")

    def _show(self, player, company, payout, *others, **named):
        seat = self.seats[player]
        if payout != BANKRUPTCY or self.cheats or not seat.cards(company) or self._sly.random() < 0.3:
            return super()._show(player, company, payout, *others, **named)
        self.cheats.append(Cheat(player, company))
        kept = self._sly.choice((1, 1, self._sly.randint(1, seat.cards(company))))
        seat.ordinary[company] += seat.split.pop(company, 0) - kept
        shown = super()._show(player, company, payout, *others, **named)
        seat.ordinary[company] = kept
        return shown


def with_bankruptcies(setup):
    """The same game with forecasts that ruin companies often."""
    rules = replace(setup.rules, fixed_forecasts=("+4", "+2", "-4", "-2", "-3", "$$"))
    return replace(setup, rules=rules)


def starts_that_fit(history, player, final, *, honest):
    """The starting shares with which this player could have done all that was seen.

    It follows every hand that they could hold, as (starting share, cards of each company).
    """

    def changed(hand, company, by):
        return tuple(n + by * (c == company) for c, n in zip(COMPANIES, hand, strict=True))

    def holding(hands, company, cards):
        return {(start, hand) for start, hand in hands if hand[COMPANIES.index(company)] >= cards}

    hands = {(start, changed((0,) * 6, start, 1)) for start in COMPANIES}
    split = dict.fromkeys(COMPANIES, 0)  # shown to everybody as they were split
    for happening in history:
        match happening:
            case seen.PileWon(bid, _, cards) if bid.player == player:
                # Fees are paid and actions played in the open, so the other face-down cards are shares.
                for card in (card for card in cards if card.name.kind is Kind.SHARE):
                    could_be = [card.name.company] if card.face_up else COMPANIES
                    hands = {(start, changed(hand, c, 1)) for start, hand in hands for c in could_be}
            case seen.Sold(seller, sales, _) if seller == player:
                for sale in sales:
                    hands = holding(hands, sale.company, sale.ordinary + split[sale.company])
                    split[sale.company] -= sale.split + sale.half
                    gone = sale.ordinary + sale.split
                    hands = {(start, changed(hand, sale.company, -gone)) for start, hand in hands}
            case seen.PaidOut(company, payout, shown):
                cards = next(one.ordinary + one.split for one in shown if one.player == player)
                hands = holding(hands, company, cards)
                split[company] = {SPLIT: cards, BANKRUPTCY: 0}.get(payout, split[company])
                if payout == BANKRUPTCY:
                    hands -= holding(hands, company, cards + 1) if honest else set()
                    hands = {(start, changed(hand, company, -cards)) for start, hand in hands}
            case seen.VarietyShown(shower, companies) if shower == player:
                for company in companies:
                    hands = holding(hands, company, 1)
    return {start for start, hand in hands if hand == tuple(map(final.cards, COMPANIES))}


def provable(history, table, cheat):
    """Whether no game in which this player is honest looks like this one, whatever the others did."""
    own = starts_that_fit(history, cheat, table.seats[cheat], honest=True)
    if len(own) in (0, len(COMPANIES)):
        return not own
    others = [
        starts_that_fit(history, player, seat, honest=False)
        for player, seat in enumerate(table.seats)
        if player != cheat
    ]
    return not any(len(set(deal)) == len(deal) for deal in product(own, *others))
