"""Times the watching and the following of a film."""

import argparse
import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from table_assistant.app.follow import follow_film
from table_assistant.commands.follow import parse_players
from table_assistant.commands.timing.report import (
    FilmCost,
    Report,
    Timing,
    in_ms,
    time_baseline,
)
from table_assistant.core.errors import InputError
from table_assistant.core.names import COLOURS
from table_assistant.devices.recordings import film_frames, film_seconds
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.store.profiles import load_profile
from table_assistant.vision.arrays import size_of
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Progress
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher

KEPT_FRAMES = 4  # to twice as many


def film_report(options: argparse.Namespace, progress: Progress) -> Report:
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
        time_baseline(watched.frames, progress),
        Timing("a reading, median", in_ms(statistics.median(watched.seconds)), 8),
        Timing("a reading, 95% within", in_ms(float(np.percentile(watched.seconds, 95))), 2),
    ]
    progress(0, 1, "decoding")
    decode, follow = decoding_seconds(film), following_seconds(film, options.profile, setup, progress)
    return Report(size_of(watched.frames[0]), len(watched.seconds), timings, FilmCost(decode, follow))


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
