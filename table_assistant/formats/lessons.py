"""Reads and writes a lesson: one JSON file, and the photos that it names."""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from table_assistant.core.cards import BOOM, BUST, TAX, Card, Kind
from table_assistant.core.errors import InputError
from table_assistant.core.geometry import Polygon
from table_assistant.core.names import (
    COLOURS,
    COMMODITIES,
    MARKER,
    SIDES,
    bid_space,
    price_of,
    price_space,
    round_space,
)
from table_assistant.core.reading import Point
from table_assistant.formats.atomic import write_atomically
from table_assistant.formats.fields import Field, fold, read_fields, suggestion
from table_assistant.formats.photos import load_lesson_photo, photo_bytes, stated_pixels
from table_assistant.rules.tables import Rules
from table_assistant.vision.lesson import BoardLesson, CardLesson, LearnedCard, Lesson, Photo, PiecesLesson

FORMAT = 2  # which adds `learned`; a lesson without it is written as format 1
LESSON_FILE = "lesson.json"
PHOTO_FOLDER = "photos"
MAX_LESSON_KILOBYTES = 4096
MAX_LESSON_MEGAPIXELS = 600
MAX_SPACES = 2000
MAX_CARDS = 2000
MAX_PIECES_PHOTOS = 100
MAX_POLYGON_POINTS = 200
MIN_AREA = 4  # square pixels
OVERHANG = 0.25  # how far a corner may lie beyond its photo, as a share of the photo's side
_FINGERPRINT = re.compile(r"-[0-9a-f]{12}$")

MAX_NAME = 100


def load_lesson(path: Path | str, rules: Rules | None = None) -> Lesson:
    """Reads a lesson and its photos. Given `rules`, a price space beyond its track is refused."""
    path = Path(path)
    fields = read_fields(
        path,
        ("board", "pieces", "cards", "learned"),
        newest_format=FORMAT,
        max_kilobytes=MAX_LESSON_KILOBYTES,
    )
    pieces = fields["pieces"].items(most=MAX_PIECES_PHOTOS) if "pieces" in fields else []
    cards = fields["cards"].items(most=MAX_CARDS) if "cards" in fields else []
    learned = fields["learned"].items(most=MAX_CARDS) if "learned" in fields else []
    _check_pixels([*([fields["board"]] if "board" in fields else []), *pieces, *cards, *learned])
    loader = _PhotoLoader()
    board = _board(fields["board"], loader, rules) if "board" in fields else None
    return Lesson(
        board,
        tuple(_pieces(field, board, loader) for field in pieces),
        tuple(_card(field, loader) for field in cards),
        tuple(_learned_card(field, loader) for field in learned),
    )


def save_lesson(lesson: Lesson, folder: Path) -> Path:
    """Writes lesson.json and its photos. Saving again writes only new photos. Raises OSError."""
    saved: dict[Photo, str] = {}

    def photo(shown: Photo) -> str:
        if shown not in saved:
            saved[shown] = _save_photo(shown, folder / PHOTO_FOLDER)
        return f"{PHOTO_FOLDER}/{saved[shown]}"

    document = lesson_document(lesson, photo)
    write_atomically(folder / LESSON_FILE, (_readable_json(document) + "\n").encode())
    for stale in (folder / PHOTO_FOLDER).glob("*"):
        if _FINGERPRINT.search(stale.stem) and stale.name not in saved.values():
            stale.unlink()
    return folder / LESSON_FILE


def lesson_document(lesson: Lesson, path_of: Callable[[Photo], str]) -> dict[str, object]:
    """Turns a lesson into JSON values. `path_of` stores a photo and returns its path."""
    document: dict[str, object] = {"format": FORMAT if lesson.learned else 1}
    if board := lesson.board:
        document["board"] = {
            "photo": path_of(board.photo),
            "side": board.side,
            "corners": board.corners,
            **({"card_area": board.card_area} if board.card_area else {}),
            "spaces": dict(board.spaces),
        }
    document["pieces"] = [{"photo": path_of(pieces.photo), "on": dict(pieces.on)} for pieces in lesson.pieces]
    document["cards"] = [
        {
            "name": card.name,
            "photo": path_of(card.photo),
            **({"corners": card.corners} if card.corners else {}),
        }
        for card in lesson.cards
    ]
    if lesson.learned:
        document["learned"] = [
            {
                "name": card.name,
                "photo": path_of(card.photo),
                **({"hidden": [(float(x), float(y)) for x, y in card.hidden]} if card.hidden else {}),
            }
            for card in lesson.learned
        ]
    return document


def _save_photo(photo: Photo, folder: Path) -> str:
    digest = hashlib.sha256(repr(photo.image.shape).encode())
    digest.update(np.ascontiguousarray(photo.image).data)
    stem = re.sub(r"[^a-z0-9]+", "-", _FINGERPRINT.sub("", Path(photo.name).stem).lower())[:40].strip("-")
    stem = f"{stem or 'photo'}-{digest.hexdigest()[:12]}"
    if already := next(folder.glob(f"{stem}.*"), None):
        return already.name
    content, suffix = photo_bytes(photo)
    write_atomically(folder / (stem + suffix), content)
    return stem + suffix


def _readable_json(value: object, indent: str = "") -> str:
    """Formats JSON with one polygon a line, so that people can read and edit it."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = (
            f"{inner}{_readable_json(key)}: {_readable_json(item, inner)}" for key, item in value.items()
        )
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _readable_json(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False, default=lambda array: array.tolist())


def _check_pixels(parts: list[Field]) -> None:
    """Refuses a lesson with too many pixels in all, before any photo is decoded.

    Other faults are named later, when the part is read.
    """
    pixels: dict[Path, int] = {}
    for field in (field for part in parts for key, field in part.entries() if fold(key) == "photo"):
        with contextlib.suppress(InputError):
            if (path := _as_on_disk(field.path())) not in pixels:
                pixels[path] = stated_pixels(path)
        if sum(pixels.values()) > MAX_LESSON_MEGAPIXELS * 1e6:
            raise field.error(
                f"the photos pass the limit of {MAX_LESSON_MEGAPIXELS} megapixels a lesson; "
                "show several cards in each, or scale them down"
            )


@dataclass(frozen=True)
class _LoadedPhoto:
    photo: Photo
    reduction: int  # the lesson's points are in pixels of the file


class _PhotoLoader:
    """Loads each photo of a lesson once."""

    def __init__(self) -> None:
        self._photos: dict[Path, _LoadedPhoto] = {}

    def load(self, field: Field) -> _LoadedPhoto:
        path = _as_on_disk(field.path())
        if path not in self._photos:
            try:
                self._photos[path] = _LoadedPhoto(*load_lesson_photo(path))
            except InputError as error:
                raise field.error(str(error)) from error
        return self._photos[path]


def _as_on_disk(path: Path) -> Path:
    """Finds a file as Windows would: with backslashes, or in another letter case."""
    if os.path.exists(path):
        return path
    found = Path()
    for part in Path(str(path).replace("\\", "/")).parts:
        alike = []
        with contextlib.suppress(OSError):
            alike = [name for name in os.listdir(found) if name.casefold() == part.casefold()]
        found /= alike[0] if len(alike) == 1 else part
    return found if os.path.exists(found) else path


def _board(field: Field, loader: _PhotoLoader, rules: Rules | None) -> BoardLesson:
    fields = field.record(("photo", "side", "corners", "spaces", "card_area"), ("photo", "corners"))
    shown = loader.load(fields["photo"])
    side = fields["side"].choice(SIDES, "side") if "side" in fields else SIDES[0]
    spaces = fields["spaces"].table(_space_name) if "spaces" in fields else {}
    if len(spaces) > MAX_SPACES:
        raise fields["spaces"].error(f"{len(spaces)} spaces are more than the limit of {MAX_SPACES}")
    for company, track in rules.tracks[side].items() if rules else ():
        printed = {price_space(company, n + 1) for n in range(len(track.prices))}
        for name, space in spaces.items():
            if (price := price_of(name)) and price[0] == company and name not in printed:
                raise space.error(f"off the track: on the {side} side, {company} has {len(printed)} spaces")
    return BoardLesson(
        shown.photo,
        _corners(fields["corners"], shown),
        {name: _polygon(space, shown) for name, space in spaces.items()},
        side,
        _polygon(fields["card_area"], shown) if "card_area" in fields else None,
    )


def _pieces(field: Field, board: BoardLesson | None, loader: _PhotoLoader) -> PiecesLesson:
    if board is None:
        raise field.error("pieces stand on spaces, so the lesson needs a 'board' too")
    fields = field.record(("photo", "on"), ("photo", "on"))
    on = fields["on"].table(lambda key: _taught_space(key, board.spaces))
    return PiecesLesson(loader.load(fields["photo"]).photo, {space: _piece_name(on[space]) for space in on})


def _taught_space(field: Field, spaces: Collection[str]) -> str:
    name = _space_name(field)
    alike = [name] if name in spaces else [space for space in spaces if space.casefold() == name.casefold()]
    if len(alike) != 1:
        raise field.error(f"the board has no space {name!r}{suggestion(name, spaces)}")
    return alike[0]


def _card(field: Field, loader: _PhotoLoader) -> CardLesson:
    fields = field.record(("name", "photo", "corners"), ("name", "photo"))
    name, shown = _card_name(fields["name"]), loader.load(fields["photo"])
    return CardLesson(name, shown.photo, _corners(fields["corners"], shown) if "corners" in fields else None)


def _learned_card(field: Field, loader: _PhotoLoader) -> LearnedCard:
    fields = field.record(("name", "photo", "hidden"), ("name", "photo"))
    # The covering card may reach far beyond this one, or only touch it, so any points will do.
    points = fields["hidden"].items(most=MAX_POLYGON_POINTS) if "hidden" in fields else []
    hidden = tuple((x.number(), y.number()) for x, y in (point.items(2, 2) for point in points))
    return LearnedCard(_card_name(fields["name"]), loader.load(fields["photo"]).photo, hidden)


def _corners(field: Field, shown: _LoadedPhoto) -> Polygon:
    field.items(4, 4)
    corners = _polygon(field, shown)
    outline = np.array(corners, np.float32)
    if not cv2.isContourConvex(outline) or cv2.contourArea(outline, oriented=True) < 0:
        raise field.error("corners must run top left, top right, bottom right, bottom left")
    return corners


def _polygon(field: Field, shown: _LoadedPhoto) -> Polygon:
    points = tuple(_point(point, shown) for point in field.items(3, MAX_POLYGON_POINTS))
    if cv2.contourArea(cv2.convexHull(np.array(points, np.float32))) < MIN_AREA:
        raise field.error("the points enclose nothing; give them in pixels of the photo")
    return points


def _point(field: Field, shown: _LoadedPhoto) -> Point:
    x, y = (part.number() for part in field.items(2, 2))
    height, width = (side * shown.reduction for side in shown.photo.image.shape[:2])
    if max(abs(x / width - 0.5), abs(y / height - 0.5)) > 0.5 + OVERHANG:
        raise field.error(f"[{x:g}, {y:g}] lies outside {shown.photo.name}, which is {width}x{height} pixels")
    inset = (shown.reduction - 1) / 2  # to the middle of a reduced pixel
    return (x - inset) / shown.reduction, (y - inset) / shown.reduction


def _space_name(field: Field) -> str:
    """Reads a space's name. One outside the game's prefixes is the owner's, and keeps its spelling."""
    name = field.text(MAX_NAME)
    prefix, *parts = (part.strip() for part in name.split("/"))
    rest = [field.with_value(part) for part in parts]
    match prefix.casefold(), rest:
        case "price", [company, space]:
            return price_space(company.company(), space.whole(1))
        case "bid", [pile, amount]:
            return bid_space(pile.whole(1), amount.whole(0))
        case "round", [space]:
            return round_space(space.whole(1))
        case "price" | "bid" | "round", [_, *_]:
            raise field.error(f"{name!r} must be like price/epic/7, bid/2/6 or round/3")
    return name


def _piece_name(field: Field) -> str:
    name = field.text(MAX_NAME)
    return name.casefold() if name.casefold() in (MARKER, *COLOURS) else name


def _card_name(field: Field) -> Card:
    """Reads a card's name. One outside the game's prefixes is the owner's, and keeps its spelling."""
    name = field.text(MAX_NAME)
    prefix, slash, remainder = name.partition("/")
    kind, rest = Card(prefix.strip().casefold()).kind, field.with_value(remainder)
    if not slash:
        return TAX if kind is Kind.TAX else Card(name)
    match kind:
        case Kind.COMPANY | Kind.SHARE:
            return Card.of(kind, rest.company())
        case Kind.FORECAST:
            return Card.of(kind, rest.forecast())
        case Kind.FEE | Kind.MONEY | Kind.BOND:
            return Card.of(kind, rest.whole(1))
        case Kind.ACTION:
            return Card.of(kind, rest.choice((BOOM.value, BUST.value), "action"))
        case Kind.COMMODITY:
            return Card.of(kind, rest.choice(COMMODITIES, "commodity"))
        case Kind.BACK:
            return Card.of(kind, rest.text().casefold())
    return Card(name)
