"""The board reader on photographs, held to the shares that the project aims for."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from table_assistant.cli import main
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from tests.soak import SOAK, only_in_soak


@pytest.mark.parametrize(
    ("table", "least_right", "most_wrong"),
    [
        ("scrabble-game", 0.98, 0.002),
        ("scrabble-light", 0.98, 0.002),
        ("trains", 0.95, 0.01),
        ("rendered-a", 0.98, 0.005),
    ],
)
def test_spaces_and_prices(photo_sets, table, least_right, most_wrong):
    reader = Reader(teach(replace(load_lesson(photo_sets / table / "lesson.json"), cards=())))
    pieces, empty, prices = Counter(), Counter(), Counter()
    photos = list(json.loads((photo_sets / table / "truth.json").read_text())["photos"].items())
    # The frames of a scrabble game are much alike, and slow to read.
    step = 3 if table.startswith("scrabble") and not SOAK else 1
    for photo, truth in photos[::step]:
        reading = reader.read(load_photo(photo_sets / table / photo).image, cards=False)
        for space in reader.profile.taught.spaces - set(truth.get("hidden", ())):
            piece = truth["pieces"].get(space)
            verdict = None if space in reading.unsure else reading.pieces.get(space) == piece
            (pieces if piece else empty)[verdict] += 1
        for company, price in truth.get("prices", {}).items():
            prices[reading.markers[company] and reading.markers[company] == price] += 1
    for tally in (pieces, empty):
        assert tally[True] >= least_right * tally.total()
        assert tally[False] <= most_wrong * tally.total()
    assert prices[True] >= 0.97 * prices.total()
    assert prices[False] == 0


@pytest.mark.parametrize("clip", ["chess", pytest.param("go", marks=only_in_soak)])
def test_real_hands_give_no_wrong_reading(photo_sets, tmp_path, capsys, clip):
    folder = photo_sets.parent / "clips" / clip
    if not folder.is_dir():
        pytest.skip("the real videos are not here: they belong in `clips`, beside the photo sets")
    assert main(["calibrate", "--from", str(folder / "lesson.json"), "--profile", str(tmp_path)]) == 0
    capsys.readouterr()
    assert main(["read", "--profile", str(tmp_path), "--json", str(folder / "clip.mp4")]) == 0
    readings = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    positions = json.loads((folder / "truth.json").read_text())["settled"]
    assert len(readings) >= len(positions)
    for reading in readings:
        last = max(sum(position["from"] <= reading["at"] for position in positions) - 1, 0)
        near = positions[last : last + 2]
        spaces = {*reading["pieces"], *near[0]["pieces"]} - {*reading["unsure"], *near[0]["hidden"]}
        for space in spaces:
            assert reading["pieces"].get(space) in [one["pieces"].get(space) for one in near], reading["at"]
