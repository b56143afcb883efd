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


@pytest.fixture
def no_library(monkeypatch):
    for name in ("pi_heif", "pillow_heif"):
        monkeypatch.setitem(sys.modules, name, None)


@pytest.mark.parametrize("decoder", ["library", "program"])
def test_heic_is_read_and_is_kept_as_a_jpeg(request, decoder):
    if decoder == "library":
        pytest.importorskip("pi_heif", reason="needs pi-heif")
    elif not shutil.which("heif-convert"):
        pytest.skip("needs heif-convert")
    else:
        request.getfixturevalue("no_library")
    photo = load_photo(HEIC)
    assert np.allclose(photo.image[32, (16, 80)], [(0, 0, 255), (255, 0, 0)], atol=12)
    assert (photo.image.shape, photo_bytes(photo)[1]) == ((64, 96, 3), ".jpg")


def test_with_no_decoder_a_heic_photo_or_a_folder_of_them_says_how_to_get_one(
    tmp_path, no_library, monkeypatch
):
    monkeypatch.setenv("PATH", "")
    shutil.copy(HEIC, tmp_path / "IMG_1.HEIC")
    for attempt in (lambda: load_photo(tmp_path / "IMG_1.HEIC"), lambda: film_frames(tmp_path)):
        with pytest.raises(
            InputError, match=r"IMG_1\.HEIC: a HEIC photo needs a decoder. Run `pip install pi-heif`"
        ):
            attempt()
