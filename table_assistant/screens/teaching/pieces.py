"""Teaches the pieces from one photo of the set-up position."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from table_assistant.core.geometry import surroundings
from table_assistant.core.inputs import Finger, Touch
from table_assistant.core.language import _
from table_assistant.core.names import COLOURS, COMPANIES, MARKER, bid_space, price_of, price_space
from table_assistant.core.reading import Point, Reading
from table_assistant.core.teaching import LessonWarning
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.screen import Outline, PhotoKind, PhotoView, Row, Screen, Tile, Tone
from table_assistant.screens.teaching.page import LivePage, StepPage, step_screen, warn_or_go_on
from table_assistant.screens.teaching.session import TeachingSession
from table_assistant.screens.wording import colour_name

RING = 0.55  # of the distance between neighbouring spaces


class Position:
    """Which piece the owner says is on which space, at most one to a track."""

    def __init__(self, session: TeachingSession) -> None:
        board, rules = session.board, session.rules
        lowest = {pile: bid_space(pile, rules.bids[0]) for pile in range(1, max(PLAYER_COUNTS) + 1)}
        self._lowest_bids = {pile: space for pile, space in lowest.items() if space in board.spaces}
        starts = [price_space(company, rules.tracks[board.side][company].start) for company in COMPANIES]
        self.on = {space: MARKER for space in (*starts, "round/1") if space in board.spaces}
        self.on |= zip(self._lowest_bids.values(), COLOURS, strict=False)
        self.suspect: set[str] = set()  # spaces where the camera sees something else

    def meeples(self) -> list[Item]:
        """A row for each pile's meeple, which changes its colour when chosen."""
        items = []
        for pile, lowest in self._lowest_bids.items():
            space = self._taken_on_track(lowest) or lowest
            colour = self.on.get(space, "")
            label, caption = colour_name(colour) if colour else _("None"), _("pile {pile}").format(pile=pile)
            row = Row(f"pile:{pile}", label, caption, colour=colour, tile=Tile())
            items.append(Item(row, partial(self._recolour, space)))
        return items

    def toggle(self, space: str) -> None:
        """Moves the piece of this space's track to the space, or takes it off if it is there."""
        taken = self._taken_on_track(space)
        piece = self.on.pop(taken) if taken else COLOURS[0] if space.startswith("bid/") else MARKER
        if taken != space:
            self.on[space] = piece
        self.suspect.clear()

    def _taken_on_track(self, space: str) -> str | None:
        return next(
            (other for other in self.on if other.rpartition("/")[0] == space.rpartition("/")[0]), None
        )

    def _recolour(self, space: str) -> None:
        colour = self.on.pop(space, None)
        if following := COLOURS[COLOURS.index(colour) + 1 :] if colour else COLOURS:
            self.on[space] = following[0]
        self.suspect.clear()


class PiecesPage(LivePage):
    """Asks for the set-up position, and takes its photo."""

    def begin(self) -> None:
        self._position = Position(self.session)

    def describe(self) -> Screen:
        title = (
            _("Put the markers on their starts, and these meeples on the lowest bids.")
            if self._position.meeples()
            else _("Put each price marker on its start, and the round marker on the calendar's first day.")
        )
        return step_screen("pieces", _("The set-up position"), title, PhotoView(PhotoKind.LIVE))

    def items(self) -> list[Item]:
        return [*self._position.meeples(), *super().items()]

    def use_photo(self) -> None:
        self.session.wait_for(self.teacher.find_spaces, self._found)

    def _found(self, reading: Reading) -> None:
        if reading.board:
            self.session.stack.open(RingsPage(self.session, self._position, reading.centers))
        else:
            self.session.stack.tell(_("The board was not found. Show all of it, with the same side up."))


class RingsPage(StepPage):
    """Shows the photo taken, with a ring round each piece that it should show."""

    def __init__(self, session: TeachingSession, position: Position, centers: Mapping[str, Point]) -> None:
        super().__init__(session)
        self._position, self._centers, self._size = position, centers, self.teacher.size(PhotoKind.TAKEN)
        points = list(centers.values())
        gaps = sorted(map(math.dist, points, points[1:])) or [self._size[1] / 20]
        self._radius = RING * gaps[len(gaps) // 2]
        position.suspect.clear()

    def describe(self) -> Screen:
        on, suspect, points = self._position.on, self._position.suspect, tuple(self._centers.values())
        rings = tuple(
            Outline((center,), Tone.BAD if space in suspect else Tone.GOOD, radius=self._radius)
            for space, center in self._centers.items()
            if space in on or space in suspect
        )
        window = surroundings(self._size, [points], 3 * self._radius) if points else None
        return step_screen(
            "pieces-taken",
            _("The set-up position"),
            _("Is there a piece in every ring, and none outside? Tap a bid or a day to move its ring there."),
            PhotoView(PhotoKind.TAKEN, rings, window),
        )

    def items(self) -> list[Item]:
        return self._position.meeples()

    def back(self) -> Action:
        return Action(_("Take again"), self.close)

    def main(self) -> Action:
        check = partial(self.teacher.piece_warnings, self._position.on)
        return Action(_("Next"), lambda: self.session.wait_for(check, self._checked))

    def touch(self, touch: Touch) -> None:
        gaps = {space: math.dist(center, touch.point) for space, center in self._centers.items()}
        if touch.finger is Finger.DOWN and gaps and min(gaps.values()) <= self._radius + touch.reach:
            space = min(gaps, key=lambda space: gaps[space])
            if price_of(space):
                text = _("A price marker belongs on its start. If it is there, mark its track again.")
                self.session.stack.tell(text)
            else:
                self._position.toggle(space)

    def _checked(self, warnings: Sequence[LessonWarning]) -> None:
        self._position.suspect = {space for warning in warnings for space in warning.spaces}
        warn_or_go_on(self.session, warnings, self._accept)

    def _accept(self) -> None:
        # Meeples add to what the markers' photos have taught.
        self.teacher.add_pieces(self._position.on, keep_earlier="bids" in self.session.steps.names)
        self.session.advance()
