"""Cards that were learned by watching, as the profile keeps them."""

import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from table_assistant.core.errors import InputError
from table_assistant.core.teaching import Steps
from table_assistant.formats.lessons import load_lesson, save_lesson
from table_assistant.store import profiles
from table_assistant.store.draft import StoredDraft
from table_assistant.store.profile_folder import learned_files
from table_assistant.vision.lesson import LearnedCard, Photo
from tests.profiles.kills import copied_before_each_change
from tests.profiles.test_store import card_names, contents

SAMPLES = Path(__file__).parents[1] / "samples"


def noise(seed):
    return Photo("seen", np.random.default_rng(seed).integers(0, 256, (48, 32, 3), np.uint8))


CARDS = (
    LearnedCard("company/epic", noise(1)),
    LearnedCard("company/epic", noise(2), ((20.5, -90.0), (200.0, 0.0), (20.0, 48.0))),
    LearnedCard("forecast/$$", noise(3)),
)


def plain(cards):
    return [(card.name, card.photo.image.tobytes(), card.hidden) for card in cards]


def learned(folder, side=None):
    return plain(profiles.load_profile_lesson(folder, side).learned)


@pytest.fixture
def small(tmp_path):
    """A profile of two taught cards, which has learned `CARDS`."""
    folder = shutil.copytree(SAMPLES / "profile-1", tmp_path / "small")
    profiles.keep_learned(folder, CARDS)
    return folder


def test_learned_cards_come_back_exactly_and_stay_out_of_the_deck(small):
    profile = profiles.load_profile(small)
    assert plain(profile.learned) == plain(CARDS)
    assert profile.taught.cards == {"forecast/+4", "forecast/-2"}
    assert json.loads((small / "profile.json").read_text())["format"] == 2


def test_the_stored_sample_of_format_2_opens():
    assert learned(SAMPLES / "profile-2") == plain(CARDS)


def test_forgetting_leaves_the_profile_as_it_was_taught(small):
    profiles.keep_learned(small, ())
    assert contents(small) == contents(SAMPLES / "profile-1")


def test_keeping_opens_no_taught_photo(folder, monkeypatch):
    taught, opened, really_open = set((folder / "photos").iterdir()), set(), Path.open
    monkeypatch.setattr(Path, "open", lambda path, *a, **k: opened.add(path) or really_open(path, *a, **k))
    profiles.keep_learned(folder, CARDS)
    assert opened
    assert not opened & taught


def test_nothing_is_learned_without_a_profile(tmp_path):
    with pytest.raises(InputError, match="no profile"):
        profiles.keep_learned(tmp_path / "none", CARDS)


def test_the_disk_holds_the_old_cards_or_the_new_at_every_moment(small, tmp_path):
    new = (CARDS[0], LearnedCard("forecast/+1", noise(4)))
    with copied_before_each_change(small, tmp_path):
        profiles.keep_learned(small, new)
    found = {tuple(learned(killed)) for killed in tmp_path.glob("killed-*")}
    assert found == {tuple(plain(CARDS)), tuple(plain(new))}


def test_a_full_disk_leaves_the_old_cards(small, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(small)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        profiles.keep_learned(small, [LearnedCard("forecast/+1", noise(4))])
    assert contents(small) == before


@pytest.mark.parametrize("which", [0, -1], ids=["lesson", "photo"])
def test_damage_costs_only_what_was_learned(small, tmp_path, which):
    (small / learned_files(small)[which]).write_bytes(b"torn")
    profiles.export_profile(small, tmp_path / "copy.zip")
    profiles.import_profile(tmp_path / "copy.zip", tmp_path / "copy")
    for folder in (small, tmp_path / "copy"):
        assert (learned(folder), card_names(folder)) == ([], ["forecast/+4", "forecast/-2"])
    profiles.keep_learned(small, CARDS)
    assert learned(small) == plain(CARDS)


def test_an_export_and_a_recorded_lesson_carry_them(small, tmp_path):
    profiles.export_profile(small, tmp_path / "copy.zip")
    assert plain(profiles.import_profile(tmp_path / "copy.zip", tmp_path / "copy").learned) == plain(CARDS)
    assert learned(tmp_path / "copy") == plain(CARDS)
    file = save_lesson(profiles.load_profile_lesson(small), tmp_path / "recorded")
    assert plain(load_lesson(file).learned) == plain(CARDS)


def test_both_sides_and_kept_examples_carry_them_and_a_new_profile_does_not(small, lesson):
    def accept(_lesson, _progress):
        """Teaching is slow, and no part of this."""

    card = lesson.cards[0]
    profiles.keep_card(small, card.photo.image, card.name, card.corners)
    for side in ("standard", "advanced"):
        board = replace(lesson.board, side=side)
        profiles.add_to_profile(replace(lesson, board=board, pieces=(), cards=()), small, teach=accept)
    assert learned(small, "standard") == learned(small, "advanced") == plain(CARDS)
    profiles.save_profile(profiles.load_profile_lesson(SAMPLES / "profile-1"), small)
    assert contents(small) == contents(SAMPLES / "profile-1")


def test_the_wizard_saves_what_has_been_learned_since_it_began(small):
    draft = StoredDraft(small)
    draft.lesson = replace(draft.lesson, cards=draft.lesson.cards[:1])
    draft.keep(Steps())
    resumed = StoredDraft(small)
    resumed.resume(carry_on=True)
    assert plain(resumed.lesson.learned) == plain(CARDS)
    profiles.keep_learned(small, CARDS[:1])
    resumed.save_as_profile()
    assert learned(small) == plain(resumed.lesson.learned) == plain(CARDS[:1])
    assert card_names(small) == ["forecast/+4"]
