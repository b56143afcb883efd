"""Times the reader on photos, or on a simulated table."""

import argparse
import itertools
import random
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from table_assistant.commands.timing.film import watch
from table_assistant.commands.timing.report import (
    Job,
    Report,
    Timing,
    in_ms,
    median_time,
    time_baseline,
)
from table_assistant.core.names import COMPANIES, price_space
from table_assistant.devices.recordings import LOOKS_A_SECOND
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.rules.tables import Rules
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
from table_assistant.vision.arrays import size_of
from table_assistant.vision.four_photos.board import find_board, lesson_from_photos
from table_assistant.vision.lesson import CardLesson, Image, Lesson, Photo
from table_assistant.vision.profile import Progress, teach, teach_checked
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher
from table_assistant.vision.watching.motion import SETTLE_SECONDS

SIMULATED_FRAMES = 10
BASELINE_RUNS = 3
STILL_RUNS = 10
TIMES_THE_CARDS = 10
LARGE_FRAME = 12_000_000  # pixels
CARDS_A_PILE = 8
LOOKS_A_CHANGE = 12


def photo_report(options: argparse.Namespace, progress: Progress) -> Report:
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
        timings.append(median_time("40 cards, whole read", [partial(reader.read, table[-1])] * 3, progress))
        timings.append(Timing("40 cards, one change", in_ms(statistics.median(changes)), 8))
        shown = [Photo("shown", render(scene, shot=shot)) for shot, scene in enumerate(four_photo_scenes())]
        timings.append(
            median_time("teaching from four photos", [partial(_teach_from_photos, shown)], progress, 1 / 10)
        )
    return Report(size_of(frames[0]), len(frames), timings)


def _teach_from_photos(photos: Sequence[Photo]) -> None:
    rules = Rules().board
    teach_checked(lesson_from_photos(find_board(photos, rules), photos, rules), rules)


def _timings(
    lesson: Lesson, reader: Reader, frames: Sequence[Image], quick: bool, progress: Progress
) -> list[Timing]:
    def timed(what: str, jobs: Sequence[Job], target: int | None = None) -> Timing:
        return median_time(what, jobs, progress, target)

    def reads(reader: Reader, photos: Sequence[Image]) -> list[Job]:
        return [partial(reader.read, photo) for photo in photos]

    timings = [
        time_baseline([frames[0]] * BASELINE_RUNS, progress),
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
