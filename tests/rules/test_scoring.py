from dataclasses import replace

import pytest

from table_assistant.core.names import COMPANIES
from table_assistant.rules.errors import MissingTable
from table_assistant.rules.scoring import Holding, Sheet, commodity_sets, majority, score
from table_assistant.rules.tables import Rules

FIVES = dict.fromkeys(COMPANIES, 5)
MADE_UP = replace(Rules(), commodity_sets=(2, 9, 15, 22, 30, 40), tax_totals=(2, 4, 7, 9, 12, 16, 20))


def money(*players, rules=MADE_UP):
    return [line.money for line in score(Sheet(FIVES, players), rules).scores]


@pytest.mark.parametrize(
    ("shares", "bonuses"), [([3, 1, 0], (10, 0, 0)), ([2, 2, 2], (5, 5, 5)), ([0, 0], (0, 0))]
)
def test_majorities(shares, bonuses):
    assert majority(shares, Rules()) == bonuses


def test_a_split_card_ties_with_two_ordinary_ones():
    both = money(Holding("Red", shares={"epic": 2}), Holding("Blue", split={"epic": 1}))
    assert [(items["majority"], items["shares"]) for items in both] == [(5, 10), (5, 10)]


@pytest.mark.parametrize(("count", "price"), [(2, 7), (3, 6), (4, 5), (5, 4)])
def test_bonds_are_redeemed_at_their_cost(count, price):
    assert money(*(Holding(str(seat), bonds=3) for seat in range(count)))[0]["bonds"] == 3 * price


def test_commodities_form_the_largest_sets_first():
    goods = {"cattle": 3, "platinum": 2, "gas": 1}
    assert commodity_sets(goods) == [3, 2, 1]
    assert money(Holding("Red", commodities=goods), Holding("Blue"))[0]["commodities"] == 26


def test_taxes_fees_and_adjustments_come_off_the_total():
    sheet = Sheet(FIVES, (Holding("Red", 20, tax_cards=3, fees_owed=2, adjustment=-1), Holding("Blue")))
    assert score(sheet, MADE_UP).scores[0].total == 20 - 7 - 2 - 1


@pytest.mark.parametrize(
    ("held", "key"), [({"commodities": {"oil": 1}}, "commodity_sets"), ({"tax_cards": 1}, "tax_totals")]
)
def test_a_table_from_the_box_is_never_guessed(held, key):
    with pytest.raises(MissingTable) as missing:
        money(Holding("Red", **held), Holding("Blue"), rules=Rules())
    assert missing.value.key == key


def test_a_commodity_table_that_misses_the_known_sum_is_noticed():
    assert not MADE_UP.commodity_sets_disagree
    assert replace(Rules(), commodity_sets=(1, 2, 3, 4, 5, 6)).commodity_sets_disagree


def test_the_sale_bonus_counts_for_every_share_of_the_final_sale():
    graham = Holding("Red", shares={"epic": 1}, split={"cosmic": 1}, investors=("Golden Graham",))
    assert money(graham, Holding("Blue"))[0]["shares"] == 3 * 6


@pytest.mark.parametrize(("tie_break", "winners"), [("shared", (0, 1)), ("cash", (0,)), ("shares", (1,))])
def test_ties(tie_break, winners):
    sheet = Sheet(FIVES, (Holding("Red", 15), Holding("Blue", shares={"epic": 1})))
    assert score(sheet, replace(Rules(), tie_break=tie_break)).winners == winners
