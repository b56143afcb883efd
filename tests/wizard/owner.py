"""A scripted owner, who sees the table as a true lesson describes it and has a finger's poor aim."""

import math
import random
from pathlib import Path

import numpy as np
import pygame
from pygame.event import Event

from table_assistant.core.inputs import Tap
from table_assistant.core.names import COMPANIES, bid_space
from table_assistant.rules.tables import Rules
from table_assistant.wizard.flow import Wizard
from table_assistant.wizard.geometry import flatten, middle
from table_assistant.wizard.run import Controls
from table_assistant.wizard.session import Session
from table_assistant.wizard.sources import Album, LiveCamera

TAP_ERROR = 7  # pixels of an 800x480 screen each way: 1.4 mm on a 7-inch one
DRAG_ERROR = 1.5  # under the magnifier
VISIBLE_ERROR = 0.2  # of the distance between two spaces: what an owner would notice and mend


class Owner:
    """Every touch goes in as pygame's events, at the place where the page was painted."""

    def __init__(self, folder, truth, *, photos=None, size=(800, 480), seed=1, rules=None, on_page=None):
        self.truth, self.rules, self.dice = truth, rules or Rules(), random.Random(seed)
        self.frame = None
        self.taps = 0
        self.now = 0.0
        self._on_page = on_page or (lambda owner: None)
        source = Album(photos) if photos else LiveCamera(lambda: self.frame)
        self.session = Session(source, folder, self.rules, lambda share: None)
        self.wizard = Wizard(self.session)
        self.surface = pygame.Surface(size)
        self.controls = Controls(self.wizard, self.surface)
        self._on_page(self)

    @property
    def page(self):
        return self.controls.painted.page

    def repaint(self):
        self.controls.paint(self.surface)
        self._on_page(self)

    def send(self, kind, **details):
        if self.controls.handle(Event(kind, **details)):
            self.repaint()

    def wait(self):
        """Lets the wizard look at the picture."""
        self.now += 1
        self.session.source.refresh()
        if job := self.wizard.job(self.now):
            job()
        self.repaint()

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
        for key in keys:
            offered = [button.key for button in self.page.choices]
            assert key in offered, f"{self.page.key} offers {offered}: {self.page.notice} {self.page.report}"
            targets = self.controls.painted.layout.targets
            rect = next(rect for rect, meaning in targets if meaning == Tap(offered.index(key)))
            self._stroke(self._miss(rect.center, TAP_ERROR))

    def tap(self, point):
        self._stroke(self._miss(self.controls.painted.view.to_surface(point), TAP_ERROR))

    def drag(self, start, end):
        """The finger lands beside the thing, and the eye steers the thing itself to its place."""
        view = self.controls.painted.view
        landed = self._miss(view.to_surface(start), TAP_ERROR)
        way = np.subtract(view.to_surface(end), view.to_surface(start))
        self._stroke(landed, self._miss(landed + way, DRAG_ERROR))

    def on_flat(self, spaces, name):
        board = self.session.board
        matrix_only = flatten(board.photo.image[:1, :1], board.corners)
        return tuple(matrix_only.from_photo(middle(spaces[name])))

    def tap_space(self, name):
        self.tap(self.on_flat(self.truth.board.spaces, name))

    def mend_spaces(self, prefix):
        """Drags the ring that is furthest off its space, until none is visibly off."""
        true = self.truth.board.spaces
        names = [name for name in self.session.board.spaces if name.startswith(prefix)]
        pitch = math.dist(middle(true[names[0]]), middle(true[names[1]]))
        for _ in names:
            marked = self.session.board.spaces
            off, worst = max((math.dist(middle(marked[name]), middle(true[name])), name) for name in names)
            if off < VISIBLE_ERROR * pitch:
                return
            self.drag(self.on_flat(marked, worst), self.on_flat(true, worst))

    def photograph_board(self):
        self.show(self.truth.board.photo)
        self.wait()
        self.press("next", "take")
        for proposed, true in zip(self.page.outlines[0].points, self.truth.board.corners, strict=True):
            if math.dist(proposed, true) * self.controls.painted.view.zoom > 3 * DRAG_ERROR:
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
        self.press("next" if self.truth.board.card_area else "everywhere")
        self.teach_pieces()

    def teach_cards(self):
        """The batch on the page, from the photo that shows its first card."""
        if self.page.key == "cards":
            self.show(next(card.photo for card in self.truth.cards if card.name == self.page.tiles[0].key))
            self.press("take")
        self.press("next")

    def teach_base_game(self):
        self.press("start")
        self.teach_board()
        for _ in range(3):
            self.teach_cards()

    def teach_bids(self):
        self.press("bids", "rows-2")
        for amount in (0, 6, 10, 25):
            self.tap_space(bid_space(1, amount))
        self.mend_spaces("bid/")
        for pile in range(2, 6):
            self.tap_space(bid_space(pile, 0))
        self.mend_spaces("bid/")
        self.press("next")
        self.teach_pieces()

    def save(self):
        self.press("check", "save")
        assert self.session.is_over
        return self.session.profile
