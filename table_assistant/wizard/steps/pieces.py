"""Teaches the pieces from one photo of the set-up position."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.names import COLOURS, COMPANIES, MARKER, bid_space, price_space
from table_assistant.core.reading import Point
from table_assistant.display import theme
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.wording import colour_name
from table_assistant.vision.lesson import Lesson, Photo, PiecesLesson
from table_assistant.vision.reader import Reader
from table_assistant.wizard.geometry import circle, surroundings
from table_assistant.wizard.page import Button, Notice, Outline, Page
from table_assistant.wizard.steps.base import Step

RING = 0.55  # of the distance between neighbouring spaces


@dataclass
class _Shot:
    photo: Photo
    centers: Mapping[str, Point]
    radius: float
    doubts: set[str] = field(default_factory=set)  # spaces where the camera sees something else


def _track_of(space: str) -> str:
    return space.rpartition("/")[0]


class PiecesStep(Step):
    _shot: _Shot | None = None
    _on: dict[str, str] | None = None

    @property
    def on(self) -> dict[str, str]:
        if self._on is None:
            board, rules = self.session.board, self.session.rules
            starts = [price_space(company, rules.tracks[board.side][company].start) for company in COMPANIES]
            meeples = dict(zip(self._lowest_bids(), COLOURS, strict=False))
            wanted = {**dict.fromkeys([*starts, "round/1"], MARKER), **meeples}
            self._on = {space: piece for space, piece in wanted.items() if space in board.spaces}
        return self._on

    def _lowest_bids(self) -> list[str]:
        spaces = (bid_space(pile + 1, self.session.rules.bids[0]) for pile in range(max(PLAYER_COUNTS)))
        return [space for space in spaces if space in self.session.board.spaces]

    def page(self) -> Page:
        title, tiles = _("The set-up position"), [self._meeple_tile(space) for space in self._lowest_bids()]
        if not (shot := self._shot):
            text = (
                _("Put the markers on their starts, and these meeples on the lowest bids.")
                if tiles
                else _(
                    "Put each price marker on its start, and the round marker on the calendar's first day."
                )
            )
            buttons = [self.back_button(), self.take_button(self._use)]
            return self.viewfinder("pieces", title, text, tiles=tiles, buttons=buttons)
        rings = [
            Outline(
                circle(shot.centers[space], shot.radius), theme.BAD if space in shot.doubts else theme.GOOD
            )
            for space in {*self.on, *shot.doubts}
        ]
        doubt = Notice(_("The camera sees something else in the red rings. Mend them, or take it again."))
        return Page(
            "pieces-taken",
            title,
            _(
                "Is there a piece in every ring, and none outside? "
                "Tap a space to move its track's ring there."
            ),
            shot.photo.image,
            surroundings(shot.photo.image, [tuple(shot.centers.values())], 3 * shot.radius),
            rings,
            tiles=tiles,
            notice=doubt if shot.doubts else None,
            buttons=[
                self.retake_button(partial(setattr, self, "_shot", None)),
                Button(
                    "next",
                    _("Use it anyway") if shot.doubts else _("Next"),
                    partial(self._accept, shot),
                    True,
                ),
            ],
        )

    def _meeple_tile(self, lowest: str) -> Button:
        space = next((space for space in self.on if _track_of(space) == _track_of(lowest)), lowest)
        colour = self.on.get(space, "")
        label = colour_name(colour) if colour else _("None")
        caption = _("pile {pile}").format(pile=space.split("/")[1])
        return Button(_track_of(space), label, partial(self._recolour, space), caption=caption, meeple=colour)

    def _recolour(self, space: str) -> None:
        colour = self.on.pop(space, None)
        following = COLOURS[COLOURS.index(colour) + 1 :] if colour else COLOURS
        if following:
            self.on[space] = following[0]
        if self._shot:
            self._shot.doubts.clear()

    def _use(self, photo: Photo) -> None:
        reading = Reader(self.session.teach(Lesson(self.session.board))).read(photo.image, cards=False)
        if not reading.board:
            self.session.notice = Notice(_("The board was not found. Show all of it, with the same side up."))
            return
        centers = list(reading.centers.values())
        gaps = sorted(map(math.dist, centers, centers[1:])) or [photo.image.shape[0] / 20]
        self._shot = _Shot(photo, reading.centers, RING * gaps[len(gaps) // 2])

    def touch(self, point: Point, finger: float) -> None:
        if not (shot := self._shot) or not shot.centers:
            return
        space = min(shot.centers, key=lambda name: math.dist(shot.centers[name], point))
        if math.dist(shot.centers[space], point) > shot.radius + finger:
            return
        ringed = next((other for other in self.on if _track_of(other) == _track_of(space)), None)
        if ringed == space:
            del self.on[space]
        elif ringed:
            self.on[space] = self.on.pop(ringed)
        else:
            self.on[space] = COLOURS[0] if space.startswith("bid/") else MARKER
        shot.doubts.clear()

    def _accept(self, shot: _Shot) -> None:
        pieces = (PiecesLesson(shot.photo, dict(self.on)),)
        seen = Reader(self.session.teach(Lesson(self.session.board, pieces))).read(
            shot.photo.image, cards=False
        )
        doubts = {space for space, _piece in seen.pieces.items() ^ self.on.items()} | seen.unsure
        if doubts and not shot.doubts:
            shot.doubts = doubts
            return
        self.session.lesson = replace(self.session.lesson, pieces=pieces)
        self.session.advance()
