"""Cards are named by the moves that follow them: new ones, and ones that were taught under wrong names."""

import json
import random

import pytest

from table_assistant.core.cards import Card
from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import FacePair, Look
from table_assistant.rules.market import follow_forecast
from table_assistant.screens.requests import RenameCards
from table_assistant.store import profiles
from tests.screens.evening import DOWN, PAIRS, Evening
from tests.soak import SOAK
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


def look(name, known):
    """Labels here are the true names, spelt backwards so that they mean nothing to the tracker."""
    return Look(name[::-1], Card(name).company or "stanford", known.get(name) and Card(known[name]))


def watch(evening, dice, known=(), miscounts=0, values=None):
    """A round before a camera that was taught no card. `known` has the names that its profile holds."""
    deal, known = (
        zip(dice.sample(COMPANIES, 6), dice.sample(values or [*PAIRS.values()], 6), strict=True),
        dict(known),
    )
    evening.put(backs=12).put(piled=9).put(pieces=(1, 2, 3)).put(piled=0, pieces=())
    for company, value in deal:
        pair = FacePair((look(f"company/{company}", known), look(f"forecast/{value}", known)))
        evening.put(backs=evening.things.backs - 2, pairs=(*evening.things.pairs, pair))
        start = evening.markers[company]
        end = follow_forecast(evening.game.setup.tracks[company], start, value).end
        is_miscounted = miscounts > 0 and end != start
        evening.move(**{company: (end - 1 or 2) if is_miscounted else end})
        miscounts -= is_miscounted
    evening.put(pairs=())


def learned(evening):
    return {label[::-1]: name for label, name in evening.controller.card_names.items() if name}


@pytest.mark.parametrize("seed", range(4 if SOAK else 2))
def test_the_cards_are_learned_in_three_rounds_and_a_miscount_is_then_caught(seed):
    evening, dice = Evening(camera="photos", bonds=False), random.Random(seed)
    for _round in range(3):
        watch(evening, dice)
    assert list(learned(evening)) == list(learned(evening).values())
    assert len(learned(evening)) == 12
    evening.put(backs=12).put(piled=9).put(pieces=(1, 2, 3)).put(piled=0, pieces=())
    company = next(company for company in COMPANIES if evening.markers[company] < 8)
    evening.put(backs=10, pairs=(FacePair((look(f"company/{company}", {}), look("forecast/+2", {}))),))
    right = evening.markers[company] + 2
    evening.move(**{company: right - 1})
    assert (evening.controller.alert, evening.notice.endswith(f" to ${right}")) == (company, True)


@pytest.mark.parametrize("forecasts", ["fixed", "drawn"])
@pytest.mark.parametrize("seed", range(4 if SOAK else 2))
def test_a_miscount_that_is_played_on_from_teaches_no_wrong_name(seed, forecasts):
    evening, dice = Evening(camera="photos", bonds=False, forecasts=forecasts), random.Random(seed)
    values = (
        ("+4", "+3", "+2", "+1", "-1", "-2", "-3", "-4") if forecasts == "drawn" else tuple(PAIRS.values())
    )
    for number in range(5):
        watch(evening, dice, miscounts=number == seed % 2, values=values)
        assert list(learned(evening)) == list(learned(evening).values())
    assert len(learned(evening)) >= 10


@pytest.mark.parametrize("seed", range(3 if SOAK else 1))
def test_learned_names_that_the_markers_contradict_are_put_right(seed):
    evening, dice = Evening(camera="photos", bonds=False), random.Random(seed)
    names = [*(f"company/{company}" for company in COMPANIES), *(f"forecast/{v}" for v in PAIRS.values())]
    known = dict(zip(names, names, strict=True)) | {"forecast/+1": "forecast/-3"}
    for _round in range(3):
        watch(evening, dice, known)
    assert learned(evening) == dict(zip(names, names, strict=True))


def test_the_looks_of_a_pair_that_is_only_looked_at_stay_out_of_the_log():
    evening = Evening(camera="photos", bonds=False).put(backs=12).put(piled=9).put(pieces=(1,)).put(piled=0)
    known = {"company/epic": "company/epic", "forecast/-3": "forecast/-3"}
    evening.put(backs=10, pairs=(FacePair(tuple(look(name, known) for name in known)),))
    evening.put(backs=12, pairs=()).move(cosmic=7)
    logged = json.dumps(evening.store.entries(1)[1:])
    assert ("looks" in logged, "-3" in logged, evening.screen.name) == (False, False, "action")


@pytest.mark.parametrize("seed", range(3 if SOAK else 1))
@pytest.mark.parametrize(
    ("kind", "read_as"),
    [
        ("forecast", {"+4": "+2", "+2": "+4"}),
        ("forecast", {"-2": "-3", "-3": "$$", "$$": "-2"}),
        ("company", {"epic": "leading", "leading": "epic"}),
    ],
)
def test_mistaught_cards_are_reported_and_one_press_has_them_renamed(kind, read_as, seed):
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


@pytest.mark.parametrize("seed", range(4 if SOAK else 2))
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
