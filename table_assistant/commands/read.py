"""`read`: what the reader sees in photos or videos, by the code that reads the live camera."""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from table_assistant.commands.profile_flags import (
    add_profile_flags,
    add_rules_flag,
    chosen_profile,
    chosen_rules,
)
from table_assistant.commands.progress import erase_progress, progress_line
from table_assistant.core.errors import InputError
from table_assistant.core.names import COMPANIES, SIDES
from table_assistant.core.reading import Point, Reading, SeenCard, Taught
from table_assistant.devices.recordings import VIDEO_SUFFIXES, film_frames
from table_assistant.formats.atomic import write_atomically, writing
from table_assistant.formats.photos import load_frame, png_bytes
from table_assistant.rules.tables import Rules
from table_assistant.store.profiles import load_profile, taught_sides
from table_assistant.vision import overlay
from table_assistant.vision.lesson import Image
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher

Line = dict[str, Any]
MOST_SPACES_LISTED = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO", help="or a video, which is watched as in play")
    parser.add_argument("--json", action="store_true", help="print one JSON line a photo")
    parser.add_argument("--overlay", type=Path, metavar="DIR", help="save each photo with its reading drawn")
    parser.add_argument("--side", choices=SIDES, help="where both were taught (default: the one taught last)")
    add_rules_flag(parser)
    add_profile_flags(parser)


def run(options: argparse.Namespace) -> int:
    folder = chosen_profile(options)
    rules = chosen_rules(options)
    status = 0
    stems: Counter[str] = Counter()
    with progress_line() as progress:
        profile = load_profile(folder, options.side, progress)
        if options.side and options.side not in taught_sides(folder):
            raise InputError(f"{folder}: the {options.side} side was not taught; add it with `calibrate`")
        reader = Reader(profile)
        for done, photo in enumerate(options.photos):
            progress(done, len(options.photos), photo)
            for read in _reads(reader, Path(photo)):
                erase_progress()
                if isinstance(read, InputError):
                    print(f"table-assistant: {read}", file=sys.stderr)
                    if options.json:
                        print(json.dumps({"photo": photo, "error": str(read)}), flush=True)
                    status = read.exit_status
                    continue
                line = {
                    "photo": photo,
                    **read.times,
                    **describe(read.reading, profile.taught, rules, read.reduction),
                }
                if options.overlay:
                    drawn = png_bytes(overlay.draw(read.frame, reader, read.reading))
                    line["overlay"] = str(_save_overlay(options.overlay, Path(photo).stem, drawn, stems))
                print(json.dumps(line) if options.json else _in_words(line, profile.taught), flush=True)
                del read  # or its frame is held while the next is decoded
    return status


@dataclass(frozen=True, eq=False)
class _Read:
    frame: Image
    reading: Reading
    times: Mapping[str, float]  # `ms`, and in a video `at`
    reduction: int = 1  # how many times smaller the frame is than the photo


def _reads(reader: Reader, path: Path) -> Iterator[_Read | InputError]:
    try:
        if path.suffix.lower() in VIDEO_SUFFIXES:
            yield from _watched(reader, path)
        else:
            frame, reduction = load_frame(path)
            started = time.perf_counter()
            yield _Read(frame, reader.read(frame), {"ms": _ms_since(started)}, reduction)
    except InputError as error:
        yield error


def _watched(reader: Reader, video: Path) -> Iterator[_Read]:
    watcher = Watcher(reader)
    for at, frame in film_frames(video):
        started = time.perf_counter()
        if reading := watcher.feed(frame, at, cards=True):
            yield _Read(watcher.as_taught(frame), reading, {"ms": _ms_since(started), "at": at})


def _ms_since(started: float) -> float:
    return round(1000 * (time.perf_counter() - started), 1)


def _save_overlay(folder: Path, stem: str, content: bytes, stems: Counter[str]) -> Path:
    # Photos from two folders may share a name, and the folder may be the photos' own.
    stems[stem] += 1
    path = folder / f"{stem}-overlay{f'-{stems[stem]}' if stems[stem] > 1 else ''}.png"
    with writing(folder):
        write_atomically(path, content)
    return path


def describe(reading: Reading, taught: Taught, rules: Rules, reduction: int = 1) -> Line:
    return {
        "board": reading.board,
        "pieces": dict(reading.pieces),
        "unsure": sorted(reading.unsure),
        "cards": None if reading.cards is None else [_card(card, reduction) for card in reading.cards],
        "prices": _prices(reading.markers, taught, rules),
        "pairs": dict(reading.pairs),
    }


def _prices(markers: Mapping[str, int | None], taught: Taught, rules: Rules) -> dict[str, int | None]:
    """Dollars a share. A marker on a space that the rules do not know has no price."""
    return {
        company: dict(enumerate(rules.tracks[taught.side][company].prices, 1)).get(markers.get(company) or 0)
        for company in COMPANIES
        if any(space.startswith(f"price/{company}/") for space in taught.spaces)
    }


def _card(card: SeenCard, reduction: int) -> Line:
    return {
        "name": card.name,
        "center": _pixel(card.center, reduction),
        "corners": [_pixel(corner, reduction) for corner in card.corners],
        "candidates": [{"name": name, "score": round(float(score), 3)} for name, score in card.candidates],
    }


def _pixel(point: Point, reduction: int) -> list[int]:
    return [round((float(value) + 0.5) * reduction - 0.5) for value in point]


def _in_words(line: Line, taught: Taught) -> str:
    cards = Counter(card["name"] or "unnamed" for card in line["cards"] or ())
    pieces = [f"{piece} on {space}" for space, piece in line["pieces"].items()]
    rows = {
        "board": ["not found"] if taught.spaces and not line["board"] else [],
        "prices": [f"{company} {f'${price}' if price else '?'}" for company, price in line["prices"].items()],
        "pairs": [f"{company} {forecast or '?'}" for company, forecast in line["pairs"].items()],
        "cards": [name if count == 1 else f"{name} x{count}" for name, count in sorted(cards.items())],
        "pieces": _first_few(pieces),
        "unsure": _first_few(line["unsure"]) if line["board"] else [],
        "overlay": [line["overlay"]] if "overlay" in line else [],
    }
    found = [f"  {title:<8}{', '.join(items)}" for title, items in rows.items() if items]
    when = f" at {line['at']:.2f} s" if "at" in line else ""
    return "\n".join([f"{line['photo']}{when} ({line['ms']:.0f} ms)", *(found or ["  nothing seen"])])


def _first_few(items: list[str]) -> list[str]:
    rest = len(items) - MOST_SPACES_LISTED
    return [*items[:MOST_SPACES_LISTED], f"and {rest} more"] if rest > 0 else items
