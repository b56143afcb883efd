"""The steps about the board as a whole: its photo, corners, side and card area."""

from dataclasses import replace
from functools import partial

from table_assistant.core.geometry import Polygon, turned
from table_assistant.core.language import N_, _
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.screen import Notice, PhotoKind, PhotoView, Row, Screen, Tone
from table_assistant.screens.teaching.page import LivePage, OutlinePage, StepPage, step_screen

SIDE_NAMES = {"standard": N_("Standard side"), "advanced": N_("Advanced side")}


class PhotoPage(LivePage):
    """Takes the photo of the empty board, for teaching by hand."""

    def describe(self) -> Screen:
        title = _("Take every piece and card off the board, and keep your hands out of view.")
        return step_screen("photo", _("The empty board"), title, PhotoView(PhotoKind.LIVE))

    def use_photo(self) -> None:
        self.session.wait_for(self.teacher.add_board, self._added)

    def _added(self, has_corners: bool) -> None:
        if not has_corners:
            self.session.stack.tell(_("The board's edges were not found. Place all four corners."))
        self.session.advance()


class CornersPage(OutlinePage):
    """Lets the owner drag the board's corners, and turn it upright."""

    def begin(self) -> None:
        self.corners = self.session.board.corners

    def describe(self) -> Screen:
        title = _("Drag any corner that is off. The thick edge is the board's top.")
        return step_screen("corners", _("The board's corners"), title, self.view())

    def items(self) -> list[Item]:
        return [Item(Row("turn", _("Turn")), partial(setattr, self, "corners", turned(self.corners)))]

    def main(self) -> Action:
        # A dark or blurred photo is refused before any work is put into it.
        check = partial(self.teacher.check_board, self.corners)
        return Action(_("Next"), lambda: self.session.wait_for(check, self._accept))

    def _accept(self, _checked: None) -> None:
        self.draft.set_board(replace(self.session.board, corners=self.corners))
        self.session.advance()


class SidePage(StepPage):
    """Asks which side of the board is up."""

    def begin(self) -> None:
        self.teacher.flatten_board()

    def describe(self) -> Screen:
        title = _(
            "On the standard side every price track runs from 1 to 10. On the advanced side they differ."
        )
        return step_screen("side", _("Which side is up?"), title, PhotoView(PhotoKind.FLAT_BOARD))

    def items(self) -> list[Item]:
        return [Item(Row(side, _(name)), partial(self._choose, side)) for side, name in SIDE_NAMES.items()]

    def main(self) -> Action:
        return Action(_(SIDE_NAMES["standard"]), partial(self._choose, "standard"))

    def _choose(self, side: str) -> None:
        if side != self.session.board.side:
            self.draft.set_board(replace(self.session.board, side=side, spaces={}))
        self.session.advance()


class AreaPage(OutlinePage):
    """Lets the owner outline where cards are read."""

    def begin(self) -> None:
        taught = self.session.board.card_area
        self.corners = taught if taught and len(taught) == 4 else self.teacher.propose_card_area()

    def describe(self) -> Screen:
        return step_screen(
            "area",
            _("The card area"),
            _("Drag the corners round the piles and the players' places."),
            self.view(shows_top=False),
            Notice(_("Cards outside it are never read, so hands stay secret."), Tone.QUIET),
        )

    def items(self) -> list[Item]:
        return [Item(Row("everywhere", _("Read everywhere")), partial(self._accept, None))]

    def main(self) -> Action:
        return Action(_("Next"), partial(self._accept, self.corners))

    def _accept(self, area: Polygon | None) -> None:
        self.draft.set_board(replace(self.session.board, card_area=area))
        self.session.advance()
