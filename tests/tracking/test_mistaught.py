"""Cards taught under each other's names, at a table that follows the real ones."""

import random

import pytest

from table_assistant.core.names import COMPANIES
from table_assistant.rules.market import follow_forecast
from table_assistant.screens.requests import RenameCards
from table_assistant.store import profiles
from tests.screens.evening import DOWN, PAIRS, Evening
from tests.vision.tables import lesson

WRONG_ORDER = "taught in the wrong order"


def play(evening, dice, read_as, miscounts=0):
    """A round with one Boom. `read_as` gives the names under which some cards were taught."""
    deal = dict(zip(dice.sample(COMPANIES, 6), dice.sample(list(PAIRS.values()), 6), strict=True))
    tracks = evening.game.setup.tracks
    seen = [{read_as.get(company, company): read_as.get(value, value)} for company, value in deal.items()]
    evening.deal(**seen[0]).auction()
    boomed = dice.choice(COMPANIES)
    evening.move(**{boomed: follow_forecast(tracks[boomed], evening.markers[boomed], "+2").end})
    for index, (pair, (company, value)) in enumerate(zip(seen, deal.items(), strict=True)):
        evening.reveal(**pair)
        end = follow_forecast(tracks[company], evening.markers[company], value).end
        evening.move(**{company: end % 10 + 1 if index < miscounts else end})
    evening.clear()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("kind", "read_as"),
    [
        ("forecast", {"+4": "+2", "+2": "+4"}),
        ("forecast", {"-2": "-3", "-3": "$$", "$$": "-2"}),
        ("company", {"epic": "leading", "leading": "epic"}),
    ],
)
def test_they_are_reported_and_one_press_has_them_renamed(kind, read_as, seed):
    evening, dice = Evening(bonds=False), random.Random(seed)
    for _round in range(4):
        if WRONG_ORDER not in evening.notice:
            play(evening, dice, read_as)
    evening.power_cut()
    assert WRONG_ORDER in evening.notice and evening.screen.buttons.down == "Mend them"
    evening.press(DOWN)
    (request,) = (one for one in evening.chimes() if isinstance(one, RenameCards))
    assert request.names == {f"{kind}/{name}": f"{kind}/{true}" for true, name in read_as.items()}
    assert WRONG_ORDER not in evening.notice


@pytest.mark.parametrize("seed", range(4))
def test_a_miscount_in_every_round_blames_no_card(seed):
    evening, dice = Evening(bonds=False), random.Random(seed)
    for _round in range(5):
        play(evening, dice, {}, miscounts=1)
        assert WRONG_ORDER not in evening.notice


def test_the_profile_keeps_the_new_names(tmp_path):
    profiles.store_taught(lesson(), tmp_path, keep_other_side=False)
    before = [card.name for card in profiles.load_profile_lesson(tmp_path).cards]
    profiles.rename_cards(tmp_path, dict(zip(before, before[::-1], strict=True)))
    assert [card.name for card in profiles.load_profile_lesson(tmp_path).cards] == before[::-1]
