"""The wizard on photos that were not made here: a ray-traced edition with another layout."""

import json
from collections import Counter

import pytest

from table_assistant.cli import main
from table_assistant.formats.lessons import load_lesson
from table_assistant.store.profiles import lesson_file
from tests.soak import only_in_soak
from tests.teaching.owner import Owner
from tests.teaching.test_wizard import MOST_TAPS


def grade(truth, line, tally):
    def mark(what, got, wanted):
        tally[what, "asked" if got is None else "right" if got == wanted else "wrong"] += 1

    for key in ("prices", "pairs"):
        for company, wanted in truth.get(key, {}).items():
            mark(key, line[key].get(company), wanted)
    for space in {*truth["pieces"], *line["pieces"]} - set(truth["hidden"]):
        got = None if space in line["unsure"] else line["pieces"].get(space, "empty")
        mark("pieces", got, truth["pieces"].get(space, "empty"))
    wanted, named = Counter(truth["cards"]), Counter(card["name"] for card in line["cards"] if card["name"])
    tally["cards", "right"] += (wanted & named).total()
    tally["cards", "wrong"] += (named - wanted).total()
    tally["cards", "asked"] += max((wanted - named).total() - (named - wanted).total(), 0)


@only_in_soak
@pytest.mark.parametrize("seed", range(1, 6))
def test_scripted_taps_on_the_rendered_lesson_give_a_profile_that_reads_well(
    photo_sets, tmp_path, capsys, seed
):
    table = photo_sets / "rendered-a"
    owner = Owner(tmp_path, load_lesson(table / "lesson.json"), photos=[table / "lesson"], seed=seed)
    owner.teach_base_game()
    base_taps = owner.taps + len(("check", "save"))
    owner.press("back")
    owner.teach_bids()
    owner.press("advanced")
    for batch in ("market", "money", "bonds", "backs"):
        owner.press(batch)
        owner.teach_cards()
    owner.save()
    assert base_taps <= MOST_TAPS
    assert [card.name for card in load_lesson(lesson_file(tmp_path)).cards] == [
        c.name for c in owner.truth.cards
    ]

    truths = json.loads((table / "truth.json").read_text())["photos"]
    photos = [photo for photo in truths if "fanned" not in truths[photo]["tags"]]
    assert (
        main(["read", "--profile", str(tmp_path), "--json", *(str(table / photo) for photo in photos)]) == 0
    )
    tally = Counter()
    for photo, line in zip(photos, capsys.readouterr().out.splitlines(), strict=True):
        grade(truths[photo], json.loads(line), tally)
    print(f"{base_taps} taps for the base game, {owner.taps} in all: {sorted(tally.items())}")
    for what in ("prices", "pairs", "pieces", "cards"):
        assert tally[what, "wrong"] == 0
        assert tally[what, "right"] >= 9 * tally[what, "asked"] and tally[what, "right"] > 0
