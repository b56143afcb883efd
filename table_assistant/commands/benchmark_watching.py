"""The part of `benchmark` that times the watcher: on a film, or on a simulated table full of cards."""

import random
import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from table_assistant.app.follow import follow_film
from table_assistant.core.names import COMPANIES, price_space
from table_assistant.devices.recordings import LOOKS_A_SECOND, film_frames
from table_assistant.rules.setup import Setup
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import GUIDE_CARDS, PILE_CARDS, setup_scene
from table_assistant.simulator.view.render import render
from table_assistant.simulator.view.scene import untidy
from table_assistant.store.profiles import load_profile
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Progress
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher

CARDS_A_PILE = 8
KEPT_FRAMES = 4  # to twice as many
LOOKS_A_CHANGE = 12


@dataclass(frozen=True, eq=False)
class Watched:
    seconds: list[float]  # the CPU time of each reading
    frames: list[Image]  # some that gave a reading, evenly spread


def watch(reader: Reader, looks: Iterable[tuple[float, Image]]) -> Watched:
    """A reading is charged its own frame, and all that the frames since the last took beyond the usual."""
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
    """With the loading of the profile, and the decoding."""
    start = time.process_time()
    follow_film(film, Watcher(Reader(load_profile(folder, setup.side))), setup, progress)
    return time.process_time() - start


def full_table() -> list[Image]:
    """Five fanned piles. In turn, each gets its last card and a marker moves, until forty cards lie there."""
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
    looks = (frame for frame in frames for _ in range(LOOKS_A_CHANGE))
    return ((look / LOOKS_A_SECOND, frame) for look, frame in enumerate(looks))
