"""The pages that teach the board from four photos, and ask whose each track is."""

from functools import partial

from table_assistant.core.geometry import middle, surroundings
from table_assistant.core.language import N_, _
from table_assistant.core.names import COMPANIES
from table_assistant.core.teaching import FoundBoard, Shot
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.requests import Chime
from table_assistant.screens.screen import Notice, Outline, PhotoKind, PhotoView, Row, Screen, Tile, Tone
from table_assistant.screens.teaching.aim import advice, gauges
from table_assistant.screens.teaching.found import track_rings
from table_assistant.screens.teaching.page import LivePage, StepPage, step_screen
from table_assistant.screens.teaching.session import HAND_STEPS, TeachingSession

SHOTS = {
    Shot.EMPTY: (
        N_("The empty board"),
        N_("Lay the empty board in full view, and take your hands away."),
    ),
    Shot.LOWEST: (
        N_("The lowest prices"),
        N_("Put each marker on its lowest price, and the round marker on the calendar's first space."),
    ),
    Shot.HIGHEST: (
        N_("The highest prices"),
        N_("Move each marker to its highest price, and the round marker to the calendar's last space."),
    ),
    Shot.START: (
        N_("The starts"),
        N_("Move each marker to its start, and the round marker back to the first space."),
    ),
}


class CapturePage(LivePage):
    """Asks for each of the four photos in turn, while the camera takes them by itself."""

    def begin(self) -> None:
        self.capture = self.teacher.begin_capture()
        self._shot = Shot.EMPTY

    def study(self, now: float) -> None:
        self.teacher.watch_capture(now)

    def follow(self) -> None:
        state = self.capture.state
        if state.shot != self._shot or state.board:
            self.session.stack.ask_for(Chime.ALERT if state.fault else Chime.TICK)
        self._shot = state.shot
        if state.board:
            name_tracks(self.session, state.board)

    def describe(self) -> Screen:
        state = self.capture.state
        heading, title = map(_, SHOTS[state.shot])
        aim = state.aim if state.shot is Shot.EMPTY else None
        outlines = [Outline(aim.board, Tone.GOOD)] if aim and aim.board else []
        outlines += [Outline(state.markers, Tone.GOOD, radius=1.3 * state.radius)] * bool(state.markers)
        outlines += [Outline((state.place,), Tone.BAD, radius=2 * state.radius)] if state.place else []
        if self.session.source.paths:  # what was seen is of the photo taken, and the next is on show
            aim, outlines = None, []
        view = PhotoView(PhotoKind.LIVE, tuple(outlines), gauges=gauges(aim)[:3] if aim else ())
        if state.fault and not state.hint:
            return step_screen("show", heading, state.fault, view)
        return step_screen("show", heading, title, view, self._notice())

    def _notice(self) -> Notice | None:
        state = self.capture.state
        if state.hint:
            return Notice(state.hint)
        if self.session.source.paths:
            return None
        if state.shot is not Shot.EMPTY:
            text = _("Markers seen: {seen} of {all}.").format(seen=len(state.markers), all=len(COMPANIES) + 1)
            return Notice(text, Tone.QUIET)
        if state.aim and (notice := advice(state.aim)).tone is not Tone.GOOD:
            return notice
        return Notice(_("The photo takes itself when all is still."), Tone.QUIET)

    def use_photo(self) -> None:
        self.session.wait_for(self.teacher.capture_photo, lambda _taken: self.follow())

    def items(self) -> list[Item]:
        by_hand = Item(Row("by-hand", _("Place it by hand")), partial(self.session.go_on_with, HAND_STEPS))
        return [*super().items(), by_hand]

    def back(self) -> Action | None:
        if self.capture.state.shot is Shot.EMPTY:
            return super().back()
        return Action(_("Back"), lambda: self.session.wait_for(self.capture.go_back, lambda _done: None))


def name_tracks(session: TeachingSession, board: FoundBoard) -> None:
    """Asks whose the next unnamed track is. Once all are named, adds the board to the lesson."""
    if board.unnamed is not None:
        session.stack.open(WhosePage(session, board, board.unnamed))
        return
    session.teacher.add_found_board(board)
    session.advance()
    if board.notes:
        session.stack.tell(board.notes[-1])


class WhosePage(StepPage):
    """Asks which company one track belongs to.

    No company is proposed: NEXT pressed blindly would name the tracks in an order that may be wrong.
    """

    def __init__(self, session: TeachingSession, board: FoundBoard, track: int) -> None:
        super().__init__(session)
        self._board, self._track = board, track

    def describe(self) -> Screen:
        tracks = self._board.tracks
        rings = [track_rings(tracks[self._track], "")]
        margin = 7 * rings[0].radius
        window = surroundings(
            self.teacher.size(PhotoKind.SHOWN), [tuple(map(middle, row)) for row in tracks], margin
        )
        title = _("The colours do not tell. Whose is the track with the gold rings?")
        return step_screen(
            "whose", _("The companies"), title, PhotoView(PhotoKind.SHOWN, tuple(rings), window)
        )

    def items(self) -> list[Item]:
        return [
            Item(
                Row(company, company.capitalize(), company=company, tile=Tile()), partial(self._name, company)
            )
            for company in self._board.companies[self._track]
        ]

    def _name(self, company: str) -> None:
        name_tracks(self.session, self._board.naming(self._track, company))

    def back(self) -> Action:
        is_first = isinstance(self.session.stack.opened[-2], CapturePage)
        again = partial(self.session.wait_for, self.teacher.capture.go_back, lambda _done: self.close())
        return Action(_("Back"), again if is_first else self.close)
