"""The three kinds of game, from the start screen to the winner, and the guide with no camera."""

import pytest

from table_assistant.core.inputs import Select
from table_assistant.core.names import COMPANIES
from table_assistant.rules.setup import GameKind
from table_assistant.rules.tables import Rules
from table_assistant.screens.phases.bonds import bond_terms
from tests.screens.evening import BACK, DOWN, NEXT, PAIRS, UP, Evening

STARTS = {
    GameKind.GUIDE: ("new", "3", "start"),
    GameKind.BOOKS: ("new", "3", "kind", "start"),
    GameKind.SCORE_ONLY: ("score_only", "3", "start"),
}
CLOSING = {"cosmic": 9, "bottomline": 7, "leading": 6, "american": 3, "stanford": 2, "epic": 5}


def to_the_prices(evening, choose):
    """With nothing entered. The books ask for piles and bids first, which are passed by."""
    for _press in range(200):
        if evening.screen.name == "prices":
            return
        if evening.screen.name == "ledger_piles":
            choose("done")
        else:
            evening.press(DOWN if evening.screen.buttons.down == "Skip bids" else NEXT)
    raise AssertionError(evening.screen)


def totals(evening):
    evening.next_until("winner")
    return [player["total"] for player in evening.store.games()[0].result["players"]]


@pytest.mark.parametrize("kind", GameKind)
def test_each_kind_is_played_to_the_winner_by_the_buttons(kind):
    evening = Evening(camera=False, begin=False)
    evening.choose(*STARTS[kind])
    assert (evening.game.setup.kind, evening.game.setup.bonds) == (kind, False)
    to_the_prices(evening, evening.choose)
    evening.press(NEXT)
    for space in CLOSING.values():
        evening.press(*[UP] * (space - 5), *[DOWN] * (5 - space), NEXT)
    evening.fill_sheet({"cell/0/shares/cosmic": 2, "cell/1/money/cash": 31, "cell/2/shares/stanford": 1})
    assert totals(evening) == [18 + 10, 31, 2 + 10]


@pytest.mark.parametrize("kind", GameKind)
def test_each_kind_is_played_to_the_winner_by_touch(kind):
    evening = Evening(camera=False, begin=False)
    for key in STARTS[kind]:
        evening.tap(key)
    to_the_prices(evening, evening.tap)
    evening.touch(*(f"space/{company}/{space}" for company, space in CLOSING.items()))
    evening.press(*[NEXT] * (evening.screen.name == "prices"))
    evening.touch("cell/0/shares/cosmic", "key/2", "cell/2/shares/stanford", "key/1")
    evening.touch("cell/0/money/cash", "key/0", "cell/2/money/cash", "key/0")
    evening.touch("cell/1/money/cash", "key/3", "key/1", "key/11")
    assert totals(evening) == [18 + 10, 31, 2 + 10]


@pytest.mark.parametrize("kind", GameKind)
def test_no_ticker_comes_up_to_move_the_tracks_under_the_finger(kind):
    evening = Evening(camera=False, begin=False)
    evening.choose(*STARTS[kind])
    to_the_prices(evening, evening.choose)
    for company in COMPANIES[:5]:
        evening.touch(f"space/{company}/6")
        assert evening.screen.ticker == ()


@pytest.mark.parametrize("modules", [{"bonds": False}, {"bonds": True, "forecasts": "dice"}])
def test_a_table_that_enters_nothing_presses_three_times_a_round_and_is_then_asked_for_prices(modules):
    evening, screens = Evening(camera=False, **modules), []
    while (screen := evening.screen).name != "prices":
        screens.append(screen.name)
        evening.press(NEXT)
    assert screens == ["setup", *["deal", "action", "movement"] * evening.game.setup.rounds]
    assert evening.controller.session.now.unpriced == COMPANIES


def test_five_taps_set_six_pairs_on_a_grid_that_keeps_its_shape():
    evening = Evening(camera=False).next_until("movement")
    shape = evening.screen.values
    for company in COMPANIES[:5]:
        assert evening.screen.values == shape
        evening.press(Select(f"pair/{company}/{PAIRS[company]}"))
    assert (evening.game.known_forecasts, evening.game.prices) == (PAIRS, CLOSING)


def test_a_forecast_that_was_tapped_for_the_wrong_company_moves_to_the_right_one():
    evening = Evening(camera=False).next_until("movement")
    evening.touch("pair/epic/+4", "pair/cosmic/+4")
    assert evening.game.round.pairs == {"cosmic": "+4"}
    evening.press(BACK)
    assert evening.game.round.pairs == {"epic": "+4"}


def test_the_count_asks_only_for_the_prices_that_were_never_told():
    evening = Evening(camera=False, rules=Rules(rounds=(1,) * 4)).next_until("movement")
    evening.touch("pair/cosmic/+4", "pair/epic/$$")
    evening.next_until("prices_tally")
    assert [path.company for path in evening.screen.figure.paths] == list(COMPANIES[1:5])


def test_the_last_round_does_not_say_to_leave_the_markers_that_it_says_to_move():
    screen = Evening(camera=False, rules=Rules(rounds=(1,) * 4)).next_until("movement").screen
    assert "move the markers" in screen.title
    assert "Leave" not in " ".join((*screen.lines, screen.notice.text))


def test_bonds_are_offered_once_in_the_first_round():
    evening, offers = Evening(camera=False), []
    while evening.game.round_number == 1:
        offers += [evening.screen.name] * (bond_terms(evening.game.setup) in " ".join(evening.screen.lines))
        evening.press(NEXT)
    assert offers == ["deal"]
