"""`follow`, on a drawn round and on the filmed games."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import pytest

from table_assistant.cli import main
from table_assistant.core.names import COMPANIES
from table_assistant.rules.market import follow_forecast
from table_assistant.rules.tables import TRACKS
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.scene import Piece
from table_assistant.store.profiles import load_profile, save_profile
from table_assistant.vision.reader import Reader
from tests.soak import only_in_soak
from tests.vision.streams import Stream
from tests.vision.tables import SIZE, frame, lesson, rings

SAMPLES = Path(__file__).parents[1] / "samples"
PLAYERS = ["--players", "red,yellow,green"]
BIDS = (Piece("bid/1/3", "red"), Piece("bid/2/1", "yellow"), Piece("bid/3/0", "green"))
# A Boom, and then Movement with no pair in view and one miscount.
MOVES = [
    ("epic", 7),
    ("cosmic", 9),
    ("stanford", 2),
    ("leading", 6),
    ("american", 1),
    ("american", 3),
    ("epic", 9),
]
CLOSING = {"cosmic": 9, "bottomline": 5, "leading": 6, "american": 3, "stanford": 2, "epic": 9}
PAIRS = {
    "cosmic": "+4",
    "bottomline": "$$",
    "leading": "+1",
    "american": "-2",
    "stanford": "-3",
    "epic": "+2",
}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A profile and a folder of photos."""
    folder, spaces = tmp_path_factory.mktemp("follow"), dict.fromkeys(COMPANIES, 5)
    save_profile(replace(lesson(), cards=()), folder / "profile")
    tables = [rings(**spaces), (*rings(**spaces), *BIDS), rings(**spaces)]
    for company, space in MOVES:
        spaces[company] = space
        tables.append(rings(**spaces))
    (folder / "photos").mkdir()
    for number, pieces in enumerate(tables, 1):
        cv2.imwrite(str(folder / "photos" / f"{number}.jpg"), frame(pieces=pieces, shot=number))
    return folder


def video(made, path, photos):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 4, SIZE)
    for number in range(1, photos + 1):
        picture = cv2.imread(str(made / "photos" / f"{number}.jpg"))
        for _look in range(6):
            writer.write(picture)
    writer.release()
    return path


def follow(capsys, film, profile, *flags):
    assert main(["follow", str(film), "--profile", str(profile), *(flags or PLAYERS), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_folder_and_a_recording_of_the_first_format_give_the_round(made, tmp_path, capsys):
    recording = shutil.copytree(SAMPLES / "recording-1", tmp_path / "recording")
    shutil.copytree(made / "photos", recording / "frames")
    record = follow(capsys, made / "photos", made / "profile")
    assert record == follow(capsys, recording, made / "profile")
    assert record["rounds"] == [
        {
            "public": None,
            "bids": {"1": ["red", 3], "2": ["yellow", 1], "3": ["green", 0]},
            "after_action": dict.fromkeys(COMPANIES, 5) | {"epic": 7},
            "pairs": PAIRS,
            "closing": CLOSING,
            "splits": [],
            "bankruptcies": [],
        }
    ]
    shown = [(screen["phase"], screen["alert"]) for screen in record["screens"]]
    assert shown[:3] == [("setup", None), ("demand", None), ("action", None)]
    # Until Epic moves again, its first move passes for its forecast.
    assert shown[-3:] == [("movement", None), ("movement", "american"), ("round_end", None)]


def test_a_film_that_is_cut_short_shows_the_same_screens_and_claims_no_closing_price(made, tmp_path, capsys):
    whole = follow(capsys, video(made, tmp_path / "whole.avi", 10), made / "profile")
    cut = follow(capsys, video(made, tmp_path / "cut.avi", 4), made / "profile")
    assert whole["rounds"][0]["closing"] == CLOSING
    assert cut["screens"] == [screen for screen in whole["screens"] if screen["at"] < 6]
    assert set(cut["rounds"][0]["closing"].values()) == {None}


def test_read_watches_a_video_and_gives_each_reading_its_time(made, tmp_path, capsys):
    film = video(made, tmp_path / "film.avi", 4)
    assert main(["read", "--json", "--profile", str(made / "profile"), str(film)]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(int(line["at"] / 1.5), line["prices"]["epic"]) for line in lines] == [
        (0, 5),
        (1, 5),
        (2, 5),
        (3, 7),
    ]


def test_without_json_it_prints_a_table_and_the_slips(made, capsys):
    assert main(["follow", str(made / "photos"), "--profile", str(made / "profile"), *PLAYERS]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["Epic", "$7", "+2", "$9"] in lines
    assert any(" ".join(line).endswith("American was on a wrong space.") for line in lines)


@pytest.mark.parametrize(
    ("film", "flags", "message"),
    [
        ("photos", ["--players", "red,yelow"], "'yellow'"),
        ("photos", ["--players", "red,red"], "red is given twice"),
        ("photos", ["--players", "red"], "2 to 5 players"),
        ("photos", [*PLAYERS, "--side", "advanced"], "standard side"),
        ("missing.mp4", PLAYERS, "missing.mp4"),
        ("profile/profile.json", PLAYERS, "not a video"),
    ],
)
def test_bad_input_is_named(made, capsys, film, flags, message):
    assert main(["follow", str(made / film), "--profile", str(made / "profile"), *flags]) == 2
    printed = capsys.readouterr()
    assert (message in printed.err, printed.out) == (True, "")


def test_cards_are_learned_from_a_film_and_kept_only_on_request(made, tmp_path, capsys):
    """One pair a photo, each with its marker's move, and then the cards are cleared away."""
    profile, spaces, scenes = (
        shutil.copytree(made / "profile", tmp_path / "p"),
        dict.fromkeys(COMPANIES, 5),
        [],
    )
    for shift in (0, 3):
        scenes.append({"pieces": rings(**spaces)})
        cards = []
        for place, (company, forecast) in enumerate(
            zip(COMPANIES, [*PAIRS.values()][shift:] + [*PAIRS.values()][:shift], strict=True)
        ):
            cards += layout.pair_cards(place, company, forecast)
            spaces[company] = follow_forecast(TRACKS["standard"][company], spaces[company], forecast).end
            scenes.append({"pieces": rings(**spaces), "cards": tuple(cards)})
    for number, scene in enumerate([*scenes, {"pieces": rings(**spaces)}]):
        cv2.imwrite(str(tmp_path / f"{number}.jpg"), frame(**scene, shot=number))
    learned = follow(capsys, tmp_path, profile)["learned"]
    assert (len(learned) >= 8, load_profile(profile).learned) == (True, ())
    follow(capsys, tmp_path, profile, *PLAYERS, "--learn")
    kept = load_profile(profile)
    assert sorted({card.name for card in kept.learned}) == learned
    table = Stream(frame(), reading_with=Reader(kept))
    (pair,) = table.rest(frame(cards=layout.pair_cards(3, "cosmic", "-3")))[-1].things.pairs
    assert {look.name for look in pair.looks} == {"company/cosmic", "forecast/-3"}


@only_in_soak
def test_the_shortest_filmed_game_is_followed_with_nothing_wrong(filmed_games, tmp_path, capsys):
    truths = {path.parent: json.loads(path.read_text()) for path in filmed_games.glob("*/truth.json")}
    game, truth = min(truths.items(), key=lambda item: item[1]["seconds"])
    assert main(["calibrate", "--from", str(game / "lesson.json"), "--profile", str(tmp_path / "p")]) == 0
    capsys.readouterr()
    table = ["--players", ",".join(truth["players"]), "--side", truth["side"]]
    rounds, facts = follow(capsys, game / "film.mp4", tmp_path / "p", *table)["rounds"], Counter()
    for true, told in zip(truth["rounds"], rounds, strict=False):
        for part in ("bids", "after_action", "pairs", "closing"):
            for key, value in true[part].items():
                given = (told[part] or {}).get(key)
                facts["asked" if given is None else "right" if given == value else "wrong"] += 1
    assert len(rounds) >= len(truth["rounds"])
    assert (facts["wrong"], facts["right"] >= 0.95 * facts.total()) == (0, True)
