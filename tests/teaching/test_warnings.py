"""The mistakes that an owner can make in a lesson are named, and a right lesson raises no warning."""

import re
from dataclasses import replace

import numpy as np
import pytest

from table_assistant.cli import main
from table_assistant.core.names import COMPANIES
from table_assistant.formats.lessons import save_lesson
from table_assistant.rules.tables import Rules
from table_assistant.simulator.view.lesson import setup_scene
from table_assistant.simulator.view.render import Look, render
from table_assistant.simulator.view.scene import Piece, Scene
from table_assistant.store.profiles import has_profile, load_profile
from table_assistant.vision.lesson import Lesson, Photo
from table_assistant.vision.lesson_checks.cards import card_warnings
from table_assistant.vision.profile import board_warnings, teach, teach_checked
from table_assistant.vision.reader import Reader
from tests.teaching.tables import SIZE, moved, true_lesson

RULES = Rules().board


def tracks_of(side="standard"):
    spaces = true_lesson(side=side, batches=()).board.spaces
    return {c: [np.array(spaces[name]) for name in spaces if f"/{c}/" in name] for c in COMPANIES}


def marked(tracks, printed="standard", side="standard"):
    spaces = {
        f"price/{company}/{number}": tuple(map(tuple, outline.tolist()))
        for company, track in tracks.items()
        for number, outline in enumerate(track, 1)
    }
    return Lesson(replace(true_lesson(side=printed, batches=()).board, spaces=spaces, side=side))


def up(track):
    return [*track[1:], 2 * track[-1] - track[-2]]


def stretched(track, count):
    return list(np.linspace(track[0], track[-1], count))


TRACKS = {
    "Epic Electric is marked from its high end": lambda true: {"epic": true["epic"][::-1]},
    "Leading Laboratories is marked a space off": lambda true: {"leading": up(true["leading"])},
    "Cosmic Computers is marked a space off": lambda true: {"cosmic": up(true["cosmic"][::-1])[::-1]},
    "marked as Cosmic .* colour of Epic": lambda true: {"cosmic": true["epic"], "epic": true["cosmic"]},
    "3 more is marked from its high end": lambda true: {c: track[::-1] for c, track in true.items()},
    "3 more is marked a space off": lambda true: {c: up(track) for c, track in true.items()},
    "Stanford Steel": lambda true: {"stanford": stretched(true["stanford"][:8], 10)},
}


def told(warnings):
    return " ".join(warning.text for warning in warnings)


@pytest.mark.parametrize("message", TRACKS)
def test_a_wrongly_marked_track_is_named(message):
    true = tracks_of()
    assert re.search(message, told(board_warnings(marked(true | TRACKS[message](true)), RULES)))


@pytest.mark.parametrize("count", [None, 10])
def test_the_advanced_side_taught_as_standard_is_noticed(count):
    tracks = {c: stretched(track, count or len(track)) for c, track in tracks_of("advanced").items()}
    assert "looks like the advanced side" in told(board_warnings(marked(tracks, "advanced"), RULES))


@pytest.mark.parametrize("side", ["standard", "advanced"])
def test_a_right_lesson_raises_no_warning(side):
    assert teach_checked(true_lesson(side=side), RULES).warnings == ()


def test_a_track_outlined_too_large_is_read_all_the_same():
    lesson, spaces = true_lesson(batches=()), dict(true_lesson().board.spaces)
    for name in (name for name in spaces if "cosmic" in name):
        spaces[name] = tuple(map(tuple, 2 * np.array(spaces[name]) - np.mean(spaces[name], axis=0)))
    reader = Reader(teach(replace(lesson, board=replace(lesson.board, spaces=spaces))))
    assert reader.read(render(moved(setup_scene(), "cosmic", 8), Look(), SIZE)).markers["cosmic"] == 8


def with_photos(empty, pieces):
    lesson = true_lesson(batches=())
    board = replace(lesson.board, photo=Photo("empty.jpg", render(empty, Look(), SIZE)))
    return Lesson(
        board, (replace(lesson.pieces[0], photo=Photo("set-up.jpg", render(pieces, Look(), SIZE))),)
    )


def standing(space):
    return Scene(pieces=(Piece(space, "marker"),))


@pytest.mark.parametrize(
    ("empty", "pieces", "message"),
    [
        (standing("price/epic/8"), setup_scene(), "In empty.jpg a piece stands on space 8 of Epic"),
        (
            standing("price/epic/5"),
            setup_scene(),
            "nothing shows on space 5 of Epic .* there in empty.jpg too",
        ),
        (Scene(), moved(setup_scene(), "leading", 6), "belongs on space 5 of Leading .* stands on space 6"),
    ],
)
def test_pieces_out_of_place_are_named_in_the_games_words(empty, pieces, message):
    assert re.search(message, told(teach_checked(with_photos(empty, pieces), RULES).warnings))


@pytest.mark.parametrize(
    ("one", "other", "message"),
    [
        ("share/epic", "share/leading", "the share of Epic Electric has the colour of Leading"),
        ("company/cosmic", "company/stanford", "company card of Cosmic Computers has the colour of Stanford"),
        ("company/epic", "share/epic", "the share of Epic Electric looks like the company cards"),
        ("forecast/+1", "forecast/-2", r"\+1 forecast and the -2 forecast are swapped"),
    ],
)
def test_cards_out_of_order_are_named(one, other, message):
    names = {one: other, other: one}
    cards = [replace(card, name=names.get(card.name, card.name)) for card in true_lesson().cards]
    assert re.search(message, told(card_warnings(cards)))


def test_a_flagged_lesson_file_is_refused_unless_its_owner_insists_and_then_still_opens(tmp_path, capsys):
    true = tracks_of()
    lesson = save_lesson(marked(true | {"epic": true["epic"][::-1]}), tmp_path / "lesson")
    command = ["calibrate", "--from", str(lesson), "--profile", str(tmp_path / "profile")]
    assert main(command) == 2 and not has_profile(tmp_path / "profile")
    assert re.search("lesson.json: The track of Epic .* --anyway", capsys.readouterr().err)
    assert main([*command, "--anyway"]) == 0 and "warning: The track of Epic" in capsys.readouterr().err
    assert "price/epic/1" in load_profile(tmp_path / "profile").taught.spaces
