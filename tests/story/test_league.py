"""Ratings, seasons, records and the podium's news, and the ways out to where players keep their games."""

import csv
import io
import json
import random
from urllib.parse import unquote

import numpy as np
import pygame
import pytest
import zxingcpp

from table_assistant.cli import main
from table_assistant.core.names import COLOURS
from table_assistant.display.front_page import draw_front_page
from table_assistant.rules.events import Advanced, Counted
from table_assistant.rules.scoring import Holding
from table_assistant.rules.setup import Player
from table_assistant.screens.phases.results import front_page, result_of
from table_assistant.screens.records import Records, is_person
from table_assistant.store.database import GameRecord
from table_assistant.store.games import GameStore
from table_assistant.story.league import League
from tests.display.legibility import faults, paint
from tests.screens.evening import DOWN, Evening
from tests.screens.tour import LONG_NAMES
from tests.store.test_history import result


def ratings(*results):
    return {one.name: one.rating for one in League(is_person, (("", one) for one in results)).ranked()}


def test_a_win_counts_the_same_in_a_game_of_two_as_in_one_of_five():
    two, five = ratings(result(A=9, B=1)), ratings(result(A=9, B=7, C=5, D=3, E=1))
    assert (five["A"], five["C"], five["E"]) == (two["A"], 1000, two["B"])


def test_those_who_tie_rate_alike_and_above_whoever_they_beat():
    tied = ratings(result(A=9, B=9, C=5, D=3, E=1))
    assert tied["A"] == tied["B"] > tied["C"]
    assert set(ratings(result(A=9, B=9)).values()) == {1000}


def test_a_tie_break_and_a_seat_without_a_name_both_count():
    assert ratings(result(A=9, B=9) | {"winners": ["B"]}) == ratings(result(A=1, B=9))
    assert ratings(result(Red=9, B=1)) == {"B": ratings(result(A=9, B=1))["B"]}


def test_a_record_that_two_set_together_names_both():
    league = League(is_person, [("", result(A=9, B=9, C=1)), ("", result(A=1, B=2, C=9))])
    assert league.records[3].names == "A, B"


def test_the_stronger_rate_higher_whatever_the_size_of_their_games():
    chance, skill = random.Random(1), {"A": 30, "B": 20, "C": 10, "D": 0, "E": -10}
    groups = (chance.sample([*skill], chance.choice((2, 5))) for _game in range(150))
    games = [result(**{name: round(chance.gauss(skill[name], 12)) for name in group}) for group in groups]
    assert [*ratings(*games)] == [*skill]


def stored(store, *games):
    """Each game is a date and the totals."""
    records = [
        GameRecord(at, str(at), f"{date}T20:00:00+00:00", True, json.dumps(result(**totals)), 0, ["{}"])
        for at, (date, totals) in enumerate(games, 1)
    ]
    store.take_in(records, [])
    return Records(store)


THREE_YEARS = (
    ("2026-03-01", {"Ann": 5, "Bob": 9}),
    ("2025-01-01", {"Ann": 9, "Bob": 5}),
    ("2026-02-01", {"Ann": 7, "Cy": 5}),
)


def test_the_league_goes_by_date_and_follows_a_removal_and_a_merge():
    records = stored(GameStore(None), *THREE_YEARS)
    by_date = [result(**totals) for _date, totals in sorted(THREE_YEARS)]
    assert {one.name: one.rating for one in records.league().ranked()} == ratings(*by_date)
    records.set_removed(records.game(1), True)
    records.rename("Cy", "Bob")
    ann = records.league().entrant("ann")
    assert (ann.rating, ann.streak, ann.is_provisional) == (
        ratings(*[result(Ann=9, Bob=5)] * 2)["Ann"],
        2,
        True,
    )


def test_a_season_ends_with_the_year_or_when_the_group_says_so_which_can_be_taken_back():
    records = stored(store := GameStore(None), *THREE_YEARS)
    evening = Evening(camera=False, store=store, begin=False)
    evening.choose("league")
    assert (evening.screen.title, evening.keys[:3]) == (
        "The league · 2026",
        ["name:Bob", "name:Ann", "name:Cy"],
    )
    evening.choose("new_season")
    assert {name: len(games) for name, games in records.seasons().items()} == {
        "2025": 1,
        "2026": 2,
        "2026/2": 0,
    }
    assert evening.screen.title == "The league · 2026/2"
    evening.choose("new_season", "season", "season")
    assert ([*records.seasons()], evening.screen.title) == (["2025", "2026"], "The league · All time")
    evening.choose("records")
    assert [(row.label, row.value) for row in evening.screen.rows] == [
        ("2 players", "$9 · Ann · 2025-01-01"),
        ("Most wins in a row", "2 · Ann"),
    ]


def played(store, **cash):
    evening = Evening(camera=False, store=store, players=tuple(map(Player, cash, COLOURS)), bonds=False)
    counts = (Counted(seat, Holding(*own), True) for seat, own in enumerate(cash.items()))
    return evening.to_count().next_until("count_entry").say(*counts, Advanced()).next_until("winner")


def test_the_podium_says_what_changed_and_compares_only_games_of_one_size():
    store = GameStore(None)
    games = [
        {"Ann": 50, "Bob": 40},
        {"Ann": 90, "Bob": 20, "Cy": 10},
        {"Ann": 60, "Bob": 45},
        {"Ann": 30, "Bob": 31},
    ]
    assert [" ".join(played(store, **cash).screen.lines) for cash in games] == [
        "",
        "",
        "A new record for 2 players! Ann now leads the league. Ann has won 3 in a row. Personal best: Bob.",
        "",
    ]


def history(capsys, folder, *flags):
    assert main(["history", "--data-dir", str(folder), *flags]) == 0
    return capsys.readouterr().out


def test_the_command_gives_the_league_all_games_a_link_and_the_front_page(tmp_path, capsys):
    with GameStore(tmp_path) as store:
        played(store, **{"=Ann": 50, "지 우": 50, "Green": 10})
        played(store, **{"=Ann": 5, "지 우": 9})
    league = json.loads(history(capsys, tmp_path, "--league", "--json"))
    assert [(one["name"], one["games"], one["wins"]) for one in league] == [("지 우", 2, 2), ("=Ann", 2, 1)]
    rows = list(csv.DictReader(io.StringIO(history(capsys, tmp_path, "--csv", "--all").lstrip("\ufeff"))))
    assert [(row["game"], row["name"], len(row["date"])) for row in rows[2:4]] == [
        ("1", "Green", 10),
        ("2", "'=Ann", 10),
    ]
    address, _mark, data = history(capsys, tmp_path, "--game", "1", "--bgstats").strip().partition("?data=")
    play = json.loads(unquote(data))
    assert (address, "+" in data, data.isascii()) == (
        "https://app.bgstatsapp.com/createPlay.html",
        False,
        True,
    )
    assert [(p["name"], p["rank"], p["winner"], p["startPlayer"]) for p in play["players"]] == [
        ("=Ann", 1, True, True),
        ("지 우", 1, True, False),
        ("Green", 3, False, False),
    ]
    assert (play["game"]["highestWins"], play["game"]["noPoints"], len(play["playDate"])) == (True, False, 19)
    history(capsys, tmp_path, "--export", str(tmp_path / "night.PNG"))
    assert pygame.image.load(tmp_path / "night.PNG").get_width() == 1080


@pytest.mark.parametrize("language", LONG_NAMES)
def test_five_long_tied_names_can_be_read_on_the_front_page_and_scanned_from_the_small_screen(language):
    evening = played(GameStore(None), **dict.fromkeys(LONG_NAMES[language], 123))
    page = front_page(evening.controller.session.known, result_of(evening.game), "2026-12-30")
    drawn = draw_front_page(page, language)
    assert not faults(drawn.layout.texts, drawn.surface.get_size(), smallest=28)
    evening.press(DOWN)
    evening.choose("bg_stats")
    shown = pygame.surfarray.array3d(paint(evening.screen)[0]).swapaxes(0, 1)
    link = Records(evening.store).bg_stats_link(evening.store.game(1))
    assert [code.text for code in zxingcpp.read_barcodes(np.ascontiguousarray(shown))] == [link]


def test_the_podium_keeps_to_its_season_though_the_game_that_ended_the_last_is_left_out():
    old = [(f"2026-01-0{day}", {"Ann": 9, "Bob": 5}) for day in (1, 2, 3)]
    records = stored(store := GameStore(None), *old)
    records.end_season()
    records.set_removed(records.game(3), True)
    stored(store, *old, ("2026-02-01", {"Ann": 8, "Bob": 5}))
    assert records.league("2026/2").leaders() == []
    assert records.news(4, result(Ann=8, Bob=5)) == ("Ann has won 3 in a row.",)
