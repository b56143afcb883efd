"""`benchmark`: the reader's times on one thread, beside a baseline that cancels the machine's speed."""

import argparse
import json
import os
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from table_assistant.commands.progress import progress_line
from table_assistant.core.errors import InputError
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.render import Look
from table_assistant.simulator.view.variety import samples
from table_assistant.vision.lesson import CardLesson, Image, Lesson
from table_assistant.vision.profile import Progress, teach
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import SETTLE_SECONDS, Watcher

SIMULATED_FRAMES = 10
BASELINE_RUNS = 3
CLOCK_TICK = 0.01  # seconds
STILL_RUNS = 10
TIMES_THE_CARDS = 10
LARGE_FRAME = 12_000_000  # pixels
MOST_PHOTOS = 100  # they are all held in memory


@dataclass(frozen=True)
class Timing:
    what: str
    ms: float
    target: int | None = None  # at most the baseline divided by this


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="*", type=Path, metavar="PHOTO", help="photos of the lesson's table")
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="(default: a simulated table)")
    parser.add_argument("--quick", action="store_true", help="leave out more cards and the larger frame")
    parser.add_argument("--json", action="store_true", help="print the times as JSON")


def run(options: argparse.Namespace) -> int:
    if bool(options.lesson) != bool(options.photos):
        raise InputError("give both --lesson and its photos, or neither for a simulated table")
    if len(options.photos) > MOST_PHOTOS:
        raise InputError(f"{len(options.photos)} photos are too many to time: give at most {MOST_PHOTOS}")
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with progress_line() as progress:
            progress(0, 1, "laying the table")
            if options.lesson:
                lesson, frames = load_lesson(options.lesson), [load_photo(p).image for p in options.photos]
            else:
                lesson, frames = make_lesson(), [each.frame for each in samples(Look(), SIMULATED_FRAMES)]
            timings = _timings(lesson, frames, options.quick, progress)
    finally:
        cv2.setNumThreads(threads)
    _report(timings, frames, options.json)
    return 0


def _timings(lesson: Lesson, frames: Sequence[Image], quick: bool, progress: Progress) -> list[Timing]:
    def timed(what: str, jobs: Sequence[Callable[[], object]], target: int | None = None) -> Timing:
        times = []
        for done, job in enumerate(jobs):
            progress(done, len(jobs), what)
            start = time.process_time()
            job()
            times.append(time.process_time() - start)
        return Timing(what, round(1000 * statistics.median(times), 2), target)

    def reads(reader: Reader, photos: Sequence[Image]) -> list[Callable[[], object]]:
        return [partial(reader.read, photo) for photo in photos]

    reader = Reader(teach(lesson, progress))
    timings = [_baseline(frames[0], progress), timed("whole read", reads(reader, frames), 4)]
    known = [partial(reader.look, frame, pose) for frame in frames if (pose := reader.look(frame).pose)]
    if known:
        timings.append(timed("markers, board moved", [partial(reader.look, frame) for frame in frames]))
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


def _baseline(frame: Image, progress: Progress) -> Timing:
    """Without its first run, or the kernel's time in finding it memory: both would flatter the reader."""
    what, grey, times = "SIFT baseline", cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), []
    for done in range(1 + BASELINE_RUNS):
        progress(done, 1 + BASELINE_RUNS, what)
        start = os.times().user
        cv2.SIFT.create().detectAndCompute(grey, None)
        times.append(max(os.times().user - start, CLOCK_TICK))
    return Timing(what, round(1000 * statistics.median(times[1:]), 2))


def _still_feeds(reader: Reader, frame: Image) -> list[Callable[[], object]]:
    """Frames of a table that has been read, which differ as a sensor's do."""
    watcher, noise = Watcher(reader), np.random.default_rng(0)
    shots = [cv2.add(frame, noise.integers(0, 6, frame.shape, np.uint8)) for _ in range(2)]
    feeds: list[Callable[[], object]] = [
        partial(watcher.feed, np.asarray(shots[turn % 2], np.uint8), turn * SETTLE_SECONDS, cards=True)
        for turn in range(2 + STILL_RUNS)
    ]
    for settle in feeds[:2]:
        settle()
    return feeds[2:]


def _multiplied(cards: Sequence[CardLesson]) -> tuple[CardLesson, ...]:
    """The taught cards, and drawn cards of another game to make up the number."""
    others = [f"other/{number}" for number in range((TIMES_THE_CARDS - 1) * len(cards))]
    return (*cards, *make_lesson(cards=others).cards)


def _enlarged(frame: Image) -> Image:
    scale = (LARGE_FRAME / (frame.shape[0] * frame.shape[1])) ** 0.5
    return np.asarray(cv2.resize(frame, None, fx=scale, fy=scale), np.uint8)


def _report(timings: Sequence[Timing], frames: Sequence[Image], as_json: bool) -> None:
    baseline = timings[0].ms
    height, width = frames[0].shape[:2]
    if as_json:
        rows = [asdict(timing) | {"ratio": round(timing.ms / baseline, 5)} for timing in timings]
        print(json.dumps({"size": [width, height], "frames": len(frames), "timings": rows}))
        return
    print(f"{len(frames)} frames of {width}x{height}, one thread, OpenCV {cv2.__version__}, median CPU time")
    for timing in timings:
        times_faster = baseline / max(timing.ms, 0.01)
        ratio = f"1/{times_faster:.1f}" if times_faster > 1 else f"{1 / times_faster:.1f}"
        verdict = ""
        if timing.target:
            verdict = f"target 1/{timing.target}: {'met' if times_faster >= timing.target else 'MISSED'}"
        print(f"{timing.what:<32}{timing.ms:>9.1f} ms  {ratio:<9}{verdict}".rstrip())
