"""Large photos and large lessons are handled in little memory, and give the same results."""

import itertools
import json
import weakref

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
import pytest

from table_assistant.cli import main
from table_assistant.formats import photos
from table_assistant.simulator.view import layout
from table_assistant.store.profiles import keep_pieces, load_profile_lesson, store_taught
from table_assistant.vision.memo import PictureMemo
from tests.vision.tables import CARDS, SIZE, frame, lesson, reader, rings

ORIENTATION, TURNED_LEFT = 0x0112, 6


@pytest.mark.parametrize("orientation", range(10))
@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_a_photo_is_turned_as_pillow_turns_it(tmp_path, name, orientation):
    tags, noise = PIL.Image.Exif(), np.random.default_rng(0).integers(0, 256, (150, 31, 3), np.uint8)
    tags[ORIENTATION] = orientation
    PIL.Image.fromarray(noise).save(tmp_path / name, exif=tags)
    with PIL.Image.open(tmp_path / name) as picture:
        upright = np.asarray(PIL.ImageOps.exif_transpose(picture))
    assert np.array_equal(photos.load_photo(tmp_path / name).image, upright[..., ::-1])


def test_a_huge_photo_is_read_at_half_size_and_told_in_its_own_upright_pixels(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(photos, "READING_MEGAPIXELS", 1)
    monkeypatch.setattr("table_assistant.commands.read.load_profile", lambda *_: reader().profile)
    table, tags = frame(cards=layout.spread(CARDS)), PIL.Image.Exif()
    tags[ORIENTATION] = TURNED_LEFT
    doubled = cv2.resize(table, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    PIL.Image.fromarray(np.rot90(doubled[..., ::-1])).save(tmp_path / "a.jpg", exif=tags, quality=95)
    assert photos.load_frame(tmp_path / "a.jpg")[0].shape[1::-1] == SIZE
    assert main(["read", "--json", "--profile", str(tmp_path), str(tmp_path / "a.jpg")]) == 0
    line, usual = json.loads(capsys.readouterr().out), reader().read(table)
    told = {card["name"]: card for card in line["cards"]}
    assert (line["pieces"], told.keys()) == (usual.pieces, set(CARDS))
    for card in usual.cards:
        points = [told[card.name]["center"], *told[card.name]["corners"]]
        assert np.allclose(points, 2 * np.array([card.center, *card.corners]) + 0.5, atol=2)


def test_keeping_an_example_holds_few_of_the_lessons_photos_at_once(tmp_path, monkeypatch):
    def pixels(picture):
        decoded.append(weakref.ref(image := real_pixels(picture)))
        held.append(sum(each() is not None for each in decoded))
        return image

    store_taught(lesson(), tmp_path, keep_other_side=False)
    before = {path.name for path in (tmp_path / "photos").iterdir()}
    decoded, held, real_pixels = [], [], photos._pixels
    with monkeypatch.context() as patch:
        patch.setattr(photos, "_pixels", pixels)
        keep_pieces(tmp_path, frame(), {ring.space: ring.name for ring in rings()})
    assert max(held) <= 2 < len(before)  # the last, and the one that replaces it
    assert before < {path.name for path in (tmp_path / "photos").iterdir()}
    assert len(load_profile_lesson(tmp_path).pieces) == len(lesson().pieces) + 1


def test_a_result_is_remembered_by_its_pixels_and_only_for_a_while():
    memo, results, blank = PictureMemo(2), itertools.count(), np.zeros((2, 3), np.uint8)
    pictures = (blank, blank.copy(), blank.T, blank, blank + 1, blank, blank.T)
    assert [memo.get((picture,), results.__next__) for picture in pictures] == [0, 0, 1, 0, 2, 0, 3]
