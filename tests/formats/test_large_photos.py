"""Photos as phones take them: very large, turned by a tag, or in HEIC."""

import json
import shutil
import sys

import numpy as np
import PIL.Image
import pytest

from table_assistant.core.errors import InputError
from table_assistant.devices.recordings import film_frames
from table_assistant.formats import lessons, photos
from table_assistant.formats.lessons import load_lesson, save_lesson
from table_assistant.formats.photos import load_photo, photo_bytes
from tests.formats.samples import SAMPLES

HEIC = SAMPLES / "red-left-blue-right.heic"
ORIENTATION, TURNED_LEFT = 0x0112, 6
CORNERS = [[400, 800], [1200, 800], [1200, 2000], [400, 2000]]


def lesson_of(folder, *names):
    cards = [{"name": "action/boom", "photo": name, "corners": CORNERS} for name in names]
    (folder / "lesson.json").write_text(json.dumps({"cards": cards}))
    return folder / "lesson.json"


@pytest.mark.parametrize("name", ["card.jpg", "card.png", "card.tif"])
def test_a_large_photo_is_reduced_with_its_points_and_stays_so_when_saved(tmp_path, name):
    upright, tags = np.zeros((3000, 2000, 3), np.uint8), PIL.Image.Exif()
    upright[800:2001, 400:1201], tags[ORIENTATION] = 255, TURNED_LEFT
    PIL.Image.fromarray(np.rot90(upright)).save(tmp_path / name, exif=tags)
    lesson = load_lesson(lesson_of(tmp_path, name))
    for (card,) in (lesson.cards, load_lesson(save_lesson(lesson, tmp_path / "saved")).cards):
        rows, columns = np.nonzero(card.photo.image[..., 0] > 100)
        assert card.photo.image.shape == (1500, 1000, 3)
        lit = [(columns.min(), rows.min()), (columns.max(), rows.max())]
        assert np.allclose(card.corners[::2], lit, atol=1)
    assert load_photo(tmp_path / name).image.shape == upright.shape


def test_a_lesson_past_the_pixel_limit_is_refused_before_a_photo_is_decoded(tmp_path, monkeypatch):
    PIL.Image.new("1", (8000, 6000)).save(tmp_path / "0.png")
    names = [shutil.copy(tmp_path / "0.png", tmp_path / f"{n}.png").name for n in range(1, 14)]
    monkeypatch.setattr(lessons, "load_lesson_photo", None)
    with pytest.raises(InputError, match=r"cards\[13\].photo: the photos pass the limit of 600 megapixels"):
        load_lesson(lesson_of(tmp_path, *names))


def test_a_photo_that_exhausts_the_memory_is_named(tmp_path, monkeypatch):
    PIL.Image.new("RGB", (20, 20)).save(tmp_path / "a.png")
    monkeypatch.setattr(photos, "_pixels", lambda _picture: np.empty(2**60, np.uint8))
    with pytest.raises(InputError, match=r"a\.png: there is not enough memory"):
        load_photo(tmp_path / "a.png")


@pytest.mark.parametrize("name", ["IMG_1.HEIC", "misnamed.jpg"])
def test_heic_is_read_and_is_kept_in_a_format_that_needs_no_plugin(tmp_path, name):
    pytest.importorskip("pi_heif", reason="needs pi-heif")
    photo = load_photo(shutil.copy(HEIC, tmp_path / name))
    assert np.allclose(photo.image[32, (16, 80)], [(0, 0, 255), (255, 0, 0)], atol=12)
    assert (photo.image.shape, photo_bytes(photo)[1]) == ((64, 96, 3), ".png")
    assert photos.stated_pixels(tmp_path / name) == 64 * 96


def test_a_heic_photo_that_is_cut_short_is_refused_by_name(tmp_path):
    (tmp_path / "IMG_1.HEIC").write_bytes(HEIC.read_bytes()[:-20])
    with pytest.raises(InputError, match=r"IMG_1\.HEIC: "):
        load_photo(tmp_path / "IMG_1.HEIC")


def test_with_no_decoder_a_heic_photo_or_a_folder_of_them_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    monkeypatch.setattr(PIL.Image, "registered_extensions", lambda: {".jpg": "JPEG"})
    monkeypatch.setattr(photos, "_available_formats", photos._available_formats.__wrapped__)
    shutil.copy(HEIC, tmp_path / "IMG_1.HEIC")
    for attempt in (lambda: load_photo(tmp_path / "IMG_1.HEIC"), lambda: film_frames(tmp_path)):
        with pytest.raises(InputError, match=r"IMG_1\.HEIC: a HEIC photo needs pi-heif.*export it as a JPEG"):
            attempt()
