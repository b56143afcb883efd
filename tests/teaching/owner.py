"""A scripted owner, who sees the table as a true lesson describes it and has a finger's poor aim."""

import math
import random
from concurrent.futures import Executor, Future
from pathlib import Path
from unittest import mock

import numpy as np
import pygame
from pygame.event import Event

from table_assistant.app import teaching
from table_assistant.app.photo_sources import Album, LiveCamera
from table_assistant.core.geometry import middle
from table_assistant.core.inputs import Press, Tap
from table_assistant.core.names import COMPANIES, bid_space
from table_assistant.rules.tables import Rules
from table_assistant.vision.teaching.flat import flatten
from tests.teaching.tables import BASE_BATCHES

TAP_ERROR = 7  # pixels of an 800x480 screen each way: 1.4 mm on a 7-inch one
DRAG_ERROR = 1.5  # under the magnifier
VISIBLE_ERROR = 0.2  # of the distance between two spaces: what an owner would notice and mend

NEXT_LABELS = {
    "start": ["Start"],
    "next": ["Next"],
    "mend": ["Mend it"],
    "take": ["Take the photo", "Use this photo"],
    "done": ["Done"],
    "look": ["Look again"],
    "more": ["More cards"],
    "check": ["Check and save"],
    "save": ["Save"],
}


class Worker(Executor):
    """Runs its jobs when told to, on the caller's thread."""

    def __init__(self):
        self.jobs = []

    def submit(self, job, *given):
        future = Future()
        self.jobs.append((future, job, given))
        return future

    def run(self, *, studies):
        """A study, which is given the time, is the slowest part of a test and seldom needed."""
        for future, job, given in self.jobs:
            try:
                future.set_result(job(*given) if studies or not given else None)
            except Exception as error:
                future.set_exception(error)
        self.jobs.clear()


class Owner:
    """Every touch goes in as pygame's events, at the place where the screen was painted."""

    def __init__(self, folder, truth, *, photos=None, size=(800, 480), seed=1, rules=None, on_screen=None):
        self.truth, self.rules, self.dice = truth, rules or Rules(), random.Random(seed)
        self.frame = None
        self.taps = 0
        self.now = 0.0
        self._on_screen = on_screen or (lambda owner: None)
        self._worker = Worker()
        source = Album(photos) if photos else LiveCamera(lambda: self.frame)
        with mock.patch.object(teaching, "ThreadPoolExecutor", lambda *_: self._worker):
            self.teaching = teaching.Teaching(source, folder, self.rules, "en")
        self.wizard, self.view = self.teaching.wizard, self.teaching.view
        self.session = self.wizard.session
        self.surface = pygame.Surface(size)
        self.repaint()

    @property
    def screen(self):
        return self.view.shown

    @property
    def lesson(self):
        return self.session.draft.lesson

    @property
    def corners(self):
        return self.screen.figure.outlines[0].points

    def repaint(self):
        self.teaching.paint(self.surface)
        self._on_screen(self)
        if self.screen.name == "busy":
            self._work(studies=False)

    def _work(self, *, studies):
        self._worker.run(studies=studies)
        self.wizard.update(self.now)
        self.repaint()

    def send(self, kind, **details):
        if given := self.view.input_for(Event(kind, **details)):
            self.teaching.press(given)
            self.repaint()

    def wait(self):
        """Lets the wizard look at the picture."""
        self.now += 1
        self._worker.run(studies=isinstance(self.session.source, Album))  # a file is studied only once
        self.wizard.update(self.now)
        self._work(studies=True)

    def show(self, photo):
        """Lays the table as in that photo, or leafs to it."""
        source = self.session.source
        if isinstance(source, Album):
            ahead = ([path.name for path in source.paths].index(Path(photo.name).name) - source.index) % len(
                source.paths
            )
            for key in min(["later"] * ahead, ["earlier"] * (len(source.paths) - ahead), key=len):
                self.press(key)
        else:
            self.frame = photo.image
            source.refresh()
            self.repaint()

    def _miss(self, pixel, error):
        reach = error * self.surface.get_height() / 480
        return tuple(round(value + self.dice.uniform(-reach, reach)) for value in pixel)

    def _stroke(self, start, end=None):
        self.taps += 1
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        if end:
            self.send(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
        self.send(pygame.MOUSEBUTTONUP, pos=end or start, button=1)

    def press(self, *keys):
        """Each is a row's key, a key of `NEXT_LABELS`, or "back"."""
        for key in keys:
            offered = {row.key: Tap(index) for index, row in enumerate(self.screen.rows)} | {
                "back": Press.BACK
            }
            wanted = Press.NEXT if self.screen.buttons.next in NEXT_LABELS.get(key, ()) else offered.get(key)
            rects = [rect for rect, meaning in self.view.layout.targets if meaning == wanted]
            assert rects, f"{key} is not offered on {self.screen}"
            self._stroke(self._miss(rects[0].center, TAP_ERROR))

    def tap(self, point):
        self._stroke(self._miss(self.view.layout.photo.to_surface(point), TAP_ERROR))

    def drag(self, start, end):
        """The finger lands beside the thing, and the eye steers the thing itself to its place."""
        view = self.view.layout.photo
        landed = self._miss(view.to_surface(start), TAP_ERROR)
        way = np.subtract(view.to_surface(end), view.to_surface(start))
        self._stroke(landed, self._miss(landed + way, DRAG_ERROR))

    def on_flat(self, spaces, name):
        board = self.lesson.board
        matrix_only = flatten(board.photo.image[:1, :1], board.corners)
        return tuple(matrix_only.from_photo(middle(spaces[name])))

    def tap_space(self, name):
        self.tap(self.on_flat(self.truth.board.spaces, name))

    def mend_spaces(self, prefix):
        """Drags the ring that is furthest off its space, until none is visibly off."""
        true = self.truth.board.spaces
        names = [name for name in self.lesson.board.spaces if name.startswith(prefix)]
        pitch = math.dist(middle(true[names[0]]), middle(true[names[1]]))
        for _ in names:
            marked = self.lesson.board.spaces
            off, worst = max((math.dist(middle(marked[name]), middle(true[name])), name) for name in names)
            if off < VISIBLE_ERROR * pitch:
                return
            self.drag(self.on_flat(marked, worst), self.on_flat(true, worst))

    def hold(self, photo, seconds=2):
        """Lays the table so, and keeps still."""
        self.show(photo)
        for _ in range(seconds):
            self.wait()

    def show_board(self, photos):
        for photo, seconds in zip(photos, (4, 2, 2, 2), strict=True):
            self.hold(photo, seconds)

    def photograph_board(self):
        self.press("by-hand")
        self.show(self.truth.board.photo)
        self.wait()
        self.press("next", "take")
        for proposed, true in zip(self.corners, self.truth.board.corners, strict=True):
            if math.dist(proposed, true) * self.view.layout.photo.zoom > 3 * DRAG_ERROR:
                self.drag(proposed, true)
        self.press("next", self.truth.board.side)

    def mark_tracks(self, companies=COMPANIES):
        for company in companies:
            self.tap_space(f"price/{company}/1")
            self.tap_space(f"price/{company}/{len(self.rules.tracks[self.truth.board.side][company].prices)}")

    def finish_tracks(self):
        self.tap_space("round/1")
        self.tap_space("round/7")
        self.mend_spaces(("price/", "round/"))
        self.press("next")

    def teach_pieces(self):
        shown = self.truth.pieces[0]
        self.show(shown.photo)
        self.press("take")
        if "round/1" not in shown.on:
            self.tap(middle(self.truth.board.spaces[next(s for s in shown.on if s.startswith("round/"))]))
        self.press("next")

    def teach_board(self):
        self.photograph_board()
        self.mark_tracks()
        self.finish_tracks()
        self.teach_pieces()

    def teach_cards(self):
        """The batch on the page, from the photo that shows its first card."""
        if self.screen.name == "cards":
            first = self.screen.figure.legend[0].key
            self.show(next(card.photo for card in self.truth.cards if card.name == first))
            self.press("take")
        self.press("next")

    def teach_base_game(self):
        """By hand, with the company, share and forecast cards."""
        self.press("start")
        self.teach_board()
        self.press("save", "advanced")
        for batch in BASE_BATCHES:
            self.press(batch)
            self.teach_cards()

    def teach_bids(self):
        self.press("bids", "rows-2")
        for amount in (0, 6, 10, 25):
            self.tap_space(bid_space(1, amount))
        while self.screen.name == "bids-copy":
            self.tap_space(bid_space(int(self.screen.header.phase[-1]), 0))
        self.mend_spaces("bid/")
        self.press("next")
        self.teach_pieces()

    def save(self):
        self.press("check")
        self.show(self.truth.pieces[0].photo)
        self.press("save")
        assert self.session.is_over
        return self.teaching.saved
