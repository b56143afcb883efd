"""`benchmark`: times the reader on one thread, beside a baseline that cancels the machine's speed."""

import argparse
import itertools
import json
import os
import random
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from table_assistant.app.follow import follow_film
from table_assistant.app.tuning import one_opencv_thread
from table_assistant.commands.follow import parse_players
from table_assistant.commands.progress import progress_line
from table_assistant.core.archive import Json
from table_assistant.core.errors import InputError
from table_assistant.core.names import COLOURS, COMPANIES, price_space
from table_assistant.devices.recordings import LOOKS_A_SECOND, film_frames, film_seconds
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import PLAYER_COUNTS, Rules
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import (
    GUIDE_CARDS,
    PILE_CARDS,
    four_photo_scenes,
    make_lesson,
    setup_scene,
)
from table_assistant.simulator.view.render import Look, render
from table_assistant.simulator.view.scene import untidy
from table_assistant.simulator.view.variety import samples
from table_assistant.store.profiles import load_profile
from table_assistant.vision.arrays import size_of
from table_assistant.vision.four_photos.board import find_board, lesson_from_photos
from table_assistant.vision.lesson import CardLesson, Image, Lesson, Photo
from table_assistant.vision.profile import Progress, teach, teach_checked
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher
from table_assistant.vision.watching.motion import SETTLE_SECONDS

SIMULATED_FRAMES = 10
BASELINE_RUNS = 3
CLOCK_TICK = 0.01  # seconds
STILL_RUNS = 10
TIMES_THE_CARDS = 10
LARGE_FRAME = 12_000_000  # pixels
MOST_PHOTOS = 100  # they are all held in memory
TIMES_THE_DECODING = 2  # the most CPU that following a film should take

Job = Callable[[], object]

CARDS_A_PILE = 8
KEPT_FRAMES = 4  # to twice as many
LOOKS_A_CHANGE = 12


@dataclass(frozen=True)
class Timing:
    """One row of the report."""

    what: str
    ms: float
    target: float | None = None  # at most the baseline divided by this


@dataclass(frozen=True)
class FilmCost:
    """The CPU time of following a film, beside that of only decoding it."""

    decode: float  # CPU seconds
    follow: float

    @property
    def ratio(self) -> float:
        return self.follow / max(self.decode, CLOCK_TICK)


@dataclass(frozen=True)
class Report:
    size: tuple[int, int]
    frames: int
    timings: list[Timing]  # the baseline first
    film: FilmCost | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="*", type=Path, metavar="PHOTO", help="photos of the lesson's table")
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="(default: a simulated table)")
    parser.add_argument("--film", type=Path, help="time the watching and following of this video or folder")
    parser.add_argument("--profile", type=Path, metavar="DIR", help="the film's profile")
    parser.add_argument("--players", metavar="COLOURS", help="as for `follow` (default: the taught meeples)")
    parser.add_argument("--quick", action="store_true", help="leave out more cards and the larger frame")
    parser.add_argument("--json", action="store_true", help="print the times as JSON")


def run(options: argparse.Namespace) -> int:
    if bool(options.film) != bool(options.profile) or (options.players and not options.film):
        raise InputError("give --film and its --profile together; --players goes with them")
    if options.film and (options.lesson or options.photos):
        raise InputError("give either --film, or --lesson and its photos")
    if bool(options.lesson) != bool(options.photos):
        raise InputError("give both --lesson and its photos, or neither for a simulated table")
    if len(options.photos) > MOST_PHOTOS:
        raise InputError(f"{len(options.photos)} photos are too many to time: give at most {MOST_PHOTOS}")
    with one_opencv_thread(), progress_line() as progress:
        report = _film_report(options, progress) if options.film else _photo_report(options, progress)
    print(json.dumps(_as_json(report)) if options.json else _as_text(report))
    return 0


def _film_report(options: argparse.Namespace, progress: Progress) -> Report:
    film, length = options.film, int(film_seconds(options.film) or 0)
    looks, profile = film_frames(film), load_profile(options.profile, None, progress)
    taught = profile.taught
    colours = [colour for colour in COLOURS if colour in taught.pieces][: max(PLAYER_COUNTS)]
    if len(colours) < min(PLAYER_COUNTS):
        colours = list(COLOURS[: max(PLAYER_COUNTS)])
    setup = Setup(parse_players(options.players or ",".join(colours), taught), side=taught.side, bonds=False)

    def shown() -> Iterator[tuple[float, Image]]:
        for at, frame in looks:
            progress(int(at), max(length, int(at)), "seconds of film")
            yield at, frame

    watched = watch(Reader(profile), shown())
    if not watched.seconds:
        raise InputError(f"{film}: nothing in it lies still for long enough to be read")
    timings = [
        _baseline(watched.frames, progress),
        Timing("a reading, median", _ms(statistics.median(watched.seconds)), 8),
        Timing("a reading, 95% within", _ms(float(np.percentile(watched.seconds, 95))), 2),
    ]
    progress(0, 1, "decoding")
    decode, follow = decoding_seconds(film), following_seconds(film, options.profile, setup, progress)
    return Report(size_of(watched.frames[0]), len(watched.seconds), timings, FilmCost(decode, follow))


def _photo_report(options: argparse.Namespace, progress: Progress) -> Report:
    progress(0, 1, "laying the table")
    if options.lesson:
        lesson, frames = load_lesson(options.lesson), [load_photo(photo).image for photo in options.photos]
    else:
        lesson, frames = make_lesson(), [each.frame for each in samples(Look(), SIMULATED_FRAMES)]
    reader = Reader(teach(lesson, progress))
    timings = _timings(lesson, reader, frames, options.quick, progress)
    if not options.lesson:
        progress(0, 1, "filling the table")
        table = full_table()
        # The first two readings are of the board and of all the cards.
        changes = watch(reader, as_film(table)).seconds[2:]
        timings.append(_timed("40 cards, whole read", [partial(reader.read, table[-1])] * 3, progress))
        timings.append(Timing("40 cards, one change", _ms(statistics.median(changes)), 8))
        shown = [Photo("shown", render(scene, shot=shot)) for shot, scene in enumerate(four_photo_scenes())]
        timings.append(
            _timed("teaching from four photos", [partial(_teach_from_photos, shown)], progress, 1 / 10)
        )
    return Report(size_of(frames[0]), len(frames), timings)


def _teach_from_photos(photos: Sequence[Photo]) -> None:
    rules = Rules().board
    teach_checked(lesson_from_photos(find_board(photos, rules), photos, rules), rules)


def _timed(what: str, jobs: Sequence[Job], progress: Progress, target: float | None = None) -> Timing:
    """Runs the jobs, and takes their median CPU time."""
    times = []
    for done, job in enumerate(jobs):
        progress(done, len(jobs), what)
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return Timing(what, _ms(statistics.median(times)), target)


def _ms(seconds: float) -> float:
    return round(1000 * seconds, 2)


def _timings(
    lesson: Lesson, reader: Reader, frames: Sequence[Image], quick: bool, progress: Progress
) -> list[Timing]:
    def timed(what: str, jobs: Sequence[Job], target: int | None = None) -> Timing:
        return _timed(what, jobs, progress, target)

    def reads(reader: Reader, photos: Sequence[Image]) -> list[Job]:
        return [partial(reader.read, photo) for photo in photos]

    timings = [
        _baseline([frames[0]] * BASELINE_RUNS, progress),
        timed("whole read", reads(reader, frames), 4),
    ]
    known = [
        partial(reader.read_board, frame, pose) for frame in frames if (pose := reader.read_board(frame).pose)
    ]
    if known:
        timings.append(timed("markers, board moved", [partial(reader.read_board, frame) for frame in frames]))
        timings.append(timed("markers, pose known", known, 30))
    timings.append(timed("nothing has moved", _still_feeds(reader, frames[0]), 300))
    if not quick:
        if lesson.cards:
            larger = replace(lesson, cards=_multiplied(lesson.cards))
            what = f"whole read, {len(larger.cards)} cards for {len(lesson.cards)}"
            timings.append(timed(what, reads(Reader(teach(larger, progress)), frames)))
        large = [_enlarged(frame) for frame in frames[:: max(1, len(frames) // 5)]]
        timings.append(timed("whole read, 12 megapixels", reads(reader, large)))
    return timings


def _baseline(frames: Sequence[Image], progress: Progress) -> Timing:
    """Times OpenCV's SIFT on these frames.

    A first run and the kernel's time in finding it memory are left out: both would flatter the reader.
    """
    what, times = "SIFT baseline", []
    for done, frame in enumerate([frames[0], *frames]):
        progress(done, 1 + len(frames), what)
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        start = os.times().user
        cv2.SIFT.create().detectAndCompute(grey, None)
        times.append(max(os.times().user - start, CLOCK_TICK))
    return Timing(what, _ms(statistics.median(times[1:])))


def _still_feeds(reader: Reader, frame: Image) -> list[Job]:
    """Jobs that each feed a watcher one frame of an unchanged table, with a sensor's noise."""
    watcher, noise = Watcher(reader), np.random.default_rng(0)
    shots = [
        np.asarray(cv2.add(frame, noise.integers(0, 6, frame.shape, np.uint8)), np.uint8) for _ in range(2)
    ]
    clock = itertools.count(0, SETTLE_SECONDS)
    while watcher.is_busy:
        watcher.feed(shots[0], next(clock), cards=True)
    return [partial(watcher.feed, shots[turn % 2], next(clock), cards=True) for turn in range(STILL_RUNS)]


def _multiplied(cards: Sequence[CardLesson]) -> tuple[CardLesson, ...]:
    """The taught cards, and drawn cards of another game to make up the number."""
    others = [f"other/{number}" for number in range((TIMES_THE_CARDS - 1) * len(cards))]
    return (*cards, *make_lesson(cards=others).cards)


def _enlarged(frame: Image) -> Image:
    scale = (LARGE_FRAME / (frame.shape[0] * frame.shape[1])) ** 0.5
    return np.asarray(cv2.resize(frame, None, fx=scale, fy=scale), np.uint8)


def _as_json(report: Report) -> Json:
    baseline = report.timings[0].ms
    rows = [asdict(timing) | {"ratio": round(timing.ms / baseline, 5)} for timing in report.timings]
    result: Json = {"size": list(report.size), "frames": report.frames, "timings": rows}
    if film := report.film:
        seconds = {"decode_seconds": round(film.decode, 2), "follow_seconds": round(film.follow, 2)}
        result["film"] = seconds | {"ratio": round(film.ratio, 3), "target": TIMES_THE_DECODING}
    return result


def _as_text(report: Report) -> str:
    width, height = report.size
    counted, measure = ("readings", "CPU time") if report.film else ("frames", "median CPU time")
    lines = [
        f"{report.frames} {counted} of {width}x{height}, one thread, OpenCV {cv2.__version__}, {measure}"
    ]
    for timing in report.timings:
        times_faster = report.timings[0].ms / max(timing.ms, 0.01)
        ratio, target = _share(times_faster, ".1f"), timing.target
        verdict = _verdict(_share(target, "g"), times_faster >= target) if target else ""
        lines.append(f"{timing.what:<32}{timing.ms:>9.1f} ms  {ratio:<9}{verdict}".rstrip())
    if film := report.film:
        verdict = _verdict(str(TIMES_THE_DECODING), film.ratio <= TIMES_THE_DECODING)
        lines.append(f"{'decoding the film':<32}{film.decode:>9.1f} s   1.0")
        lines.append(f"{'following the film':<32}{film.follow:>9.1f} s   {film.ratio:<9.2f}{verdict}")
    return "\n".join(lines)


def _share(times_faster: float, style: str) -> str:
    return f"1/{times_faster:{style}}" if times_faster > 1 else f"{1 / times_faster:{style}}"


def _verdict(target: str, is_met: bool) -> str:
    return f"target {target}: {'met' if is_met else 'MISSED'}"


@dataclass(frozen=True, eq=False)
class Watched:
    """What it cost to watch a film."""

    seconds: list[float]  # the CPU time of each reading
    frames: list[Image]  # some that gave a reading, evenly spread


def watch(reader: Reader, looks: Iterable[tuple[float, Image]]) -> Watched:
    """Feeds a film to a watcher, and times each reading.

    A reading is charged its own frame, and all that the frames since the last took beyond the usual.
    """
    watcher, feeds, ends = Watcher(reader), [], [0]
    frames: list[Image] = []
    stride = 1
    for at, frame in looks:
        # This thread's time, since a video is decoded ahead on others.
        start = time.thread_time()
        reading = watcher.feed(frame, at, cards=True)
        feeds.append(time.thread_time() - start)
        if reading:
            if (len(ends) - 1) % stride == 0:
                frames.append(frame)
            if len(frames) == 2 * KEPT_FRAMES:
                frames, stride = frames[::2], 2 * stride
            ends.append(len(feeds))
    usual = statistics.median(feeds)
    spans = (feeds[start:end] for start, end in pairwise(ends))
    return Watched([span[-1] + sum(max(feed - usual, 0) for feed in span[:-1]) for span in spans], frames)


def decoding_seconds(film: Path) -> float:
    start = time.process_time()
    for _ in film_frames(film):
        pass
    return time.process_time() - start


def following_seconds(film: Path, folder: Path, setup: Setup, progress: Progress) -> float:
    """The CPU time of following a film, with loading the profile and decoding."""
    start = time.process_time()
    follow_film(film, Watcher(Reader(load_profile(folder, setup.side))), setup, progress)
    return time.process_time() - start


def full_table() -> list[Image]:
    """Draws frames of five fanned piles.

    In turn, each gets its last card and a marker moves, until forty cards lie there.
    """
    rng, scene = random.Random(0), setup_scene()
    names = (rng.choices((*GUIDE_CARDS, *PILE_CARDS), k=CARDS_A_PILE) for _ in range(layout.PILES))
    fans = (layout.pile_cards(pile, cards) for pile, cards in enumerate(names, 1))
    piles = [[untidy(card, rng, reach=1.5, turn=2) for card in fan] for fan in fans]
    scenes = [replace(scene, cards=tuple(card for pile in piles for card in pile[:-1]))]
    for turn, pile in enumerate(piles):
        scene = replace(scenes[-1], cards=(*scenes[-1].cards, pile[-1]))
        marker, *others = scene.pieces
        moved = replace(marker, space=price_space(COMPANIES[0], 1 + turn % 2))
        scenes += [scene, replace(scene, pieces=(moved, *others))]
    return [render(scene, shot=shot) for shot, scene in enumerate(scenes)]


def as_film(frames: Iterable[Image]) -> Iterator[tuple[float, Image]]:
    """Holds each frame still for a few seconds, and gives each look its time."""
    looks = (frame for frame in frames for _ in range(LOOKS_A_CHANGE))
    return ((look / LOOKS_A_SECOND, frame) for look, frame in enumerate(looks))
