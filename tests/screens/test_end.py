"""The count, the finale and what comes after."""

from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Player
from table_assistant.screens.requests import Chime, SaveResult
from tests.screens.evening import BACK, DOWN, NEXT, UP, Evening, laid

EPICS = laid("share/epic", "share/epic", "share/cosmic")


def held(evening, seat=0):
    return evening.game.holdings[seat]


def finish(evening, *cash):
    """From the first step of the count to the winner, with one Epic share for the first player."""
    evening.lay(laid("share/epic"))
    for dollars in cash:
        evening.press(NEXT, NEXT)
        evening.type(dollars)
        evening.press(NEXT)
    while evening.screen.name != "winner":
        evening.press(NEXT)
    return evening


def test_the_camera_counts_shares_split_shares_and_money():
    evening = Evening().to_count()
    for cards in (EPICS, laid("share/leading"), laid("money/20", "money/5", "money/5", "fee/2")):
        evening.lay(cards)
        evening.clear()
        evening.press(NEXT)
    red = held(evening)
    assert (red.shares, red.split, red.cash, red.fees_owed) == (
        {"cosmic": 1, "epic": 2},
        {"leading": 1},
        30,
        2,
    )


def test_ordinary_cards_left_lying_are_not_counted_as_split_even_after_a_power_cut():
    evening = Evening().to_count()
    evening.lay(EPICS)
    evening.press(NEXT)
    evening.power_cut()
    assert held(evening).split == {}
    evening.lay(EPICS, laid("share/epic", row=1))
    assert held(evening).split == {"epic": 1}
    evening.press(DOWN)
    evening.choose("by_camera")
    assert held(evening).split == {"cosmic": 1, "epic": 3}


def test_an_unclear_card_is_said_once_and_a_correction_stands():
    evening = Evening().to_count()
    evening.lay(laid("share/cosmic", None))
    assert evening.notice.startswith("1 card is unclear")
    evening.press(DOWN)
    evening.choose("by_hand")
    evening.press(UP, BACK)
    evening.look()
    assert held(evening).shares == {"cosmic": 2}
    evening.press(NEXT)
    assert "unclear" not in evening.notice


def test_more_cards_than_the_box_holds_are_flagged():
    evening = Evening().to_count()
    evening.lay(laid(*["share/epic"] * 11))
    assert evening.notice == "That makes 11 Epic cards in all; the box has 10."


def test_the_reveal_shows_what_each_step_brings_and_no_total_before_the_winner():
    evening = Evening(2).go_to(Phase.BONDS)
    evening.buy_bonds(0, 1)
    finish(evening.to_count(), 10, 19)
    assert (evening.screen.title, Chime.WINNER in evening.chimes()) == ("Yellow wins!", True)
    assert [standing.total for standing in evening.screen.figure.standings] == [26, 25]
    steps = []
    while evening.story.step:
        evening.press(BACK)
        figures = [(one.total, one.gain, one.leads) for one in evening.screen.figure.standings]
        steps.insert(0, (evening.screen.name, figures))
    nothing = (0, 0, False)
    assert steps == [
        *[("majority", [nothing, nothing])] * 5,
        ("majority", [(1, 10, True), nothing]),  # the holder stands out, though the other is richer
        ("final_sale", [(5, 5, False), nothing]),
        ("final_bonds", [nothing, (7, 7, False)]),
    ]
    assert evening.store.games()[0].result["winners"] == ["Yellow"]


def test_the_chart_marks_splits_and_bankruptcies():
    evening = Evening(2).play_movement()
    evening.clear()
    evening.press(NEXT)
    finish(evening.play_movement().to_count(), 1, 2).press(NEXT, NEXT)
    cosmic, *_, stanford, _ = evening.screen.figure.series
    assert (cosmic.values, cosmic.splits, stanford.bankruptcies) == ((5, 5, 9, 9, 8), (4,), (4,))


def test_a_result_is_stored_saved_and_honoured_and_a_rematch_is_one_press():
    evening = finish(Evening(players=(Player("A", "red"), Player("B", "yellow"))).to_count(), 30, 7)
    evening.press(DOWN)
    evening.choose("csv")
    saved = evening.chimes()[-1]
    assert isinstance(saved, SaveResult)
    assert saved.result == evening.store.games()[0].result
    evening.press(UP)
    assert (evening.game.phase, evening.game.turn_order) == (Phase.SETUP, [1, 0])
    evening.menu("end", "abandon")
    evening.choose("league")
    assert [(row.label, row.value) for row in evening.screen.rows[:2]] == [
        ("A", "1105, provisional · won 1 of 1"),
        ("B", "895, provisional · won 0 of 1"),
    ]


def test_a_past_game_can_be_stepped_through_and_is_not_changed():
    evening = finish(Evening(2).play_movement().to_count(), 30, 7)
    evening.menu("end", "leave")
    log = evening.store.entries(1)
    evening.choose("past", "game:1", "steps")
    names = []
    while evening.screen.name != "past_game":
        names.append(evening.screen.name)
        evening.press(NEXT)
    assert (names[0], names[-1], names.count("movement")) == ("setup", "winner", 2)
    assert evening.store.entries(1) == log


def test_score_only_reads_the_prices_and_counts_bond_cards():
    evening = Evening(begin=False)
    evening.move(epic=9)
    evening.choose("score_only", "2", "bonds", "start")
    evening.press(NEXT, NEXT, NEXT)
    evening.lay(laid("bond/5", "bond/1"))
    assert (evening.game.sheet.prices["epic"], evening.game.sheet.players[0].bonds) == (9, 6)
