import json
import re
import struct
import zlib

import numpy as np
import PIL.Image
import pytest

from table_assistant.core.errors import InputError
from table_assistant.formats.lessons import load_lesson, save_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.rules.tables import Rules
from tests.formats.samples import LESSON

TEXT = LESSON.read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    (tmp_path / "photos").symlink_to(LESSON.parent / "photos")

    def run(text, encoding="utf-8"):
        (tmp_path / "lesson.json").write_text(text, encoding=encoding)
        return load_lesson(tmp_path / "lesson.json", Rules())

    return run


def gist(lesson):
    board = lesson.board
    return (
        (board.side, board.corners, board.spaces, board.card_area, board.photo.image.tobytes()),
        [pieces.on for pieces in lesson.pieces],
        [(card.name, card.corners) for card in lesson.cards],
    )


def test_the_stored_sample_opens():
    lesson = load_lesson(LESSON)
    assert lesson.board.spaces["price/epic/5"] == ((10, 10), (20, 10), (20, 20), (10, 20))
    assert lesson.pieces[0].on == {"price/epic/5": "marker", "bid/1/0": "red"}
    assert [card.name for card in lesson.cards] == ["forecast/+4", "company/epic", "Ace of Spades"]
    assert lesson.cards[0].photo is lesson.board.photo


def test_loose_spellings_give_the_same_lesson(load):
    loose = TEXT.upper().replace("/EPIC", "/Epic Electric").replace("ACE OF SPADES", "Ace of Spades")
    loose = loose.replace("PHOTOS/", "Photos\\\\").replace("[10, 10]", '["10", 10.0]').replace("\n", "\r\n")
    assert gist(load(loose, "utf-16")) == gist(load_lesson(LESSON))


def test_saving_loses_nothing_and_leaves_no_stale_photo(tmp_path):
    lesson = load_lesson(LESSON)
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos" / "old-0123456789ab.png").touch()
    (tmp_path / "photos" / "holiday.png").touch()
    again = load_lesson(save_lesson(load_lesson(save_lesson(lesson, tmp_path)), tmp_path))
    assert gist(again) == gist(lesson)
    assert sorted(path.stem.split("-")[0] for path in (tmp_path / "photos").iterdir()) == ["holiday", "table"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("price/epic/5", "price/epik/5", "the nearest known one is 'epic'"),
        ("price/epic/5", "price/epic/11", "board.spaces.price/epic/11: off the track"),
        ("price/epic/5", "price/epic", "must be like price/epic/7"),
        ("bid/1/0", "Price/Epic/5", "'price/epic/5' is given twice"),
        ('"bid/1/0": "red"', '"bid/1/1": "red"', "no space 'bid/1/1'; the nearest known one is 'bid/1/0'"),
        ("forecast/+4", "forecast/up", "cards[1].name: unknown forecast 'up'"),
        ("photos/table", "photos\\table", "write / between folders"),
        ("table.png", "gone.png", "gone.png: there is no such photo"),
        ("[60, 2], [60, 44]", "[60, 44], [60, 2]", "board.corners: corners must run top left"),
        (
            "[60, 2], [60, 44], [2, 44]",
            "[2, 44], [60, 44], [60, 2]",
            "board.corners: corners must run top left",
        ),
        ("[60, 2], ", "", "board.corners: must list 4, and lists 3"),
        ("[60, 2]", "[600, 2]", "board.corners[2]: [600, 2] lies outside"),
        ("[20, 10], [20, 20], [10, 20]", "[11, 11], [12, 12]", "the points enclose nothing"),
        ('"standard"', '"advnced"', "the nearest known one is 'advanced'"),
    ],
)
def test_refusals(load, old, new, message):
    with pytest.raises(InputError, match=r"lesson\.json: .*" + re.escape(message)):
        load(TEXT.replace(old, new))


def test_pieces_need_a_board(load):
    with pytest.raises(InputError, match="needs a 'board' too"):
        load(json.dumps({"pieces": json.loads(TEXT)["pieces"]}))


def test_a_photo_is_upright_and_blue_green_red(tmp_path):
    picture = PIL.Image.new("RGB", (64, 32), "blue")
    picture.paste("red", (0, 0, 32, 32))
    exif = picture.getexif()
    exif[0x0112] = 6  # the left side is the top
    picture.save(tmp_path / "사진.jpg", exif=exif, quality=95)
    image = load_photo(tmp_path / "사진.jpg").image
    assert image.shape == (64, 32, 3)
    assert np.allclose([image[8, 16], image[56, 16]], [(0, 0, 255), (255, 0, 0)], atol=8)


@pytest.mark.parametrize(("mode", "grey"), [("L", 128), ("I;16", 128 << 8), ("RGBA", (128, 128, 128, 255))])
def test_other_pixel_formats(tmp_path, mode, grey):
    PIL.Image.new(mode, (20, 20), grey).save(tmp_path / "a.png")
    assert load_photo(tmp_path / "a.png").image.tolist() == [[[128] * 3] * 20] * 20


def png_claiming(side):
    content = (LESSON.parent / "photos" / "table.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"hello", "not a JPEG, PNG"),
        (png_claiming(32)[:60], "the photo is damaged"),
        (png_claiming(9000), "9000x9000 pixels: the limit is 65 megapixels"),
        (png_claiming(90_000), "the limit is 65 megapixels"),
        (png_claiming(4), "at least 16 a side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_photos(tmp_path, content, message):
    (tmp_path / "a.png").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_photo(tmp_path / "a.png")
