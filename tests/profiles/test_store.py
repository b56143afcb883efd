import errno
import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from table_assistant.core.errors import InputError
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.render import Look, in_frame, render
from table_assistant.simulator.view.scene import Hand, LaidCard, Piece, Scene
from table_assistant.store import examples, profiles
from table_assistant.store.profile_folder import DamagedProfile
from table_assistant.vision.lesson import Lesson, Photo
from table_assistant.vision.reader import Reader
from tests.profiles.kills import copied_before_each_change
from tests.teaching.tables import SIZE, laid_out, true_lesson

SAMPLE = Path(__file__).parents[1] / "samples" / "profile-1"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def card_names(folder, side=None):
    return [card.name for card in profiles.load_profile_lesson(folder, side).cards]


def small_lesson(*names):
    """Cards alone, each filling its photo: quick to write many times over."""
    crops = []
    for card in laid_out(names):
        (left, top), (right, bottom) = np.array(card.corners, int)[[0, 2]]
        crops.append(
            replace(card, photo=Photo(card.name, card.photo.image[top:bottom, left:right]), corners=None)
        )
    return Lesson(cards=tuple(crops))


def test_a_profile_gives_back_its_lesson_pixel_for_pixel(folder, lesson):
    loaded = profiles.load_profile_lesson(folder)
    assert np.array_equal(loaded.board.photo.image, lesson.board.photo.image)
    assert loaded.board.spaces == lesson.board.spaces
    assert loaded.board.card_area == lesson.board.card_area
    assert loaded.pieces[0].on == lesson.pieces[0].on


def test_the_stored_sample_of_format_1_opens():
    assert profiles.load_profile(SAMPLE).taught.cards == {"forecast/+4", "forecast/-2"}


def test_saving_replaces_the_profile_and_spares_the_owners_files(folder):
    (folder / "notes.txt").write_text("second edition")
    profiles.save_profile(small_lesson("fee/1"), folder)
    assert card_names(folder) == ["fee/1"]
    assert profiles.taught_sides(folder) == ()
    assert len(list((folder / "photos").iterdir())) == 1
    assert (folder / "notes.txt").read_text() == "second edition"


def test_a_bad_lesson_leaves_the_old_profile_and_makes_no_folder(folder, lesson, tmp_path):
    before = contents(folder)
    dark = Photo("dark.png", lesson.board.photo.image // 20)
    for place in (folder, tmp_path / "new"):
        with pytest.raises(InputError, match=r"dark\.png"):
            profiles.save_profile(Lesson(replace(lesson.board, photo=dark)), place)
    assert contents(folder) == before
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("name", ["holiday.jpg", "profile.json", "photos/holiday.jpg"])
def test_a_folder_of_other_files_is_never_touched(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("{}")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="not a profile"):
        profiles.save_profile(small_lesson("fee/1"), tmp_path)
    assert contents(tmp_path) == before


def test_a_later_format_is_refused_by_name_and_kept(folder):
    manifest = folder / "profile.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "format": 3}))
    before = contents(folder)
    with pytest.raises(InputError, match="format 3"):
        profiles.load_profile(folder)
    with pytest.raises(InputError, match="format 3"):
        profiles.save_profile(small_lesson("fee/1"), folder)
    assert contents(folder) == before


@pytest.mark.parametrize("pattern", ["profile.json", "lesson-*.json", "photos/*"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:40])])
def test_a_damaged_profile_is_reported_and_then_set_aside_whole(folder, pattern, harm):
    harm(next(folder.glob(pattern)))
    damaged = contents(folder)
    with pytest.raises(DamagedProfile, match="damaged"):
        profiles.load_profile(folder)
    assert contents(folder) == damaged
    profiles.save_profile(small_lesson("fee/1"), folder)
    assert contents(folder / "damaged-1") == damaged
    assert card_names(folder) == ["fee/1"]


@pytest.mark.parametrize("is_first", [True, False])
def test_the_disk_holds_the_old_profile_or_the_new_at_every_moment(tmp_path, is_first):
    """A copy taken before each change to the disk is what a kill at that moment would leave."""
    folder, old, new = tmp_path / "profile", small_lesson("fee/1"), small_lesson("fee/2", "fee/3")
    if not is_first:
        profiles.save_profile(old, folder)
    with copied_before_each_change(folder, tmp_path):
        profiles.save_profile(new, folder)
    found = set()
    for killed in tmp_path.glob("killed-*"):
        found.add(tuple(card_names(killed)) if profiles.has_profile(killed) else ())
        profiles.store_taught(old, killed, keep_other_side=False)
        assert len(contents(killed)) == 3  # the manifest, one lesson and its photo: nothing is left over
    assert found == {() if is_first else ("fee/1",), ("fee/2", "fee/3")}


def test_a_full_disk_leaves_the_old_profile(folder, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(folder)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        profiles.save_profile(small_lesson("fee/1"), folder)
    assert contents(folder) == before


def test_both_sides_share_one_deck(folder):
    advanced = replace(true_lesson(side="advanced", batches=()), cards=small_lesson("fee/1").cards)
    profiles.add_to_profile(advanced, folder)
    assert profiles.taught_sides(folder) == ("standard", "advanced")
    assert profiles.load_profile_lesson(folder).board.side == "advanced"
    assert profiles.load_profile_lesson(folder, "standard").board.side == "standard"
    assert card_names(folder, "standard") == card_names(folder) == ["forecast/+4", "forecast/+2", "fee/1"]


def test_a_kept_card_is_read_afterwards_and_nothing_else_of_the_frame_is_kept(folder):
    card = LaidCard("fee/3", layout.slot(2, 2), 130)
    frame = render(Scene(cards=(card, LaidCard("share/epic", layout.slot(5, 4)))), Look(), SIZE)
    profile = profiles.keep_card(folder, frame, "fee/3", in_frame(card.corners, Look(), SIZE))
    assert [seen.name for seen in Reader(profile).read(frame).cards if seen.name] == ["fee/3"]
    assert profiles.load_profile_lesson(folder).cards[-1].photo.image.shape[:2] == pytest.approx(
        (98, 70), abs=4
    )


def test_kept_examples_do_not_pile_up(lesson):
    first = lesson.cards[0]
    for _ in range(10):
        lesson = examples.with_card(lesson, first.photo.image, first.name, first.corners)
    assert sum(card.name == first.name for card in lesson.cards) == examples.MAX_CARD_EXAMPLES
    assert lesson.cards[0] is first


def test_kept_pieces_are_read_afterwards_and_only_the_board_is_kept(folder):
    on = {"price/epic/2": "marker", "bid/2/6": "purple"}
    scene = Scene(pieces=tuple(Piece(*entry) for entry in on.items()), cards=layout.spread(["share/epic"]))
    frame = render(scene, Look(), SIZE)
    assert Reader(profiles.keep_pieces(folder, frame, on)).read(frame, cards=False).pieces == on
    kept = profiles.load_profile_lesson(folder).pieces[-1].photo.image
    assert kept.shape[1] < 0.55 * SIZE[0]
    assert (kept[:, -examples.BLANK_MARGIN :] == examples.BLANK).all()


def test_a_covered_board_is_not_kept(folder):
    before = contents(folder)
    frame = render(Scene(hands=(Hand(layout.BOARD.center),)), Look(), SIZE)
    with pytest.raises(InputError, match="covered"):
        profiles.keep_pieces(folder, frame, {"price/epic/2": "marker"})
    assert contents(folder) == before
