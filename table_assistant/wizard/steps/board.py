"""The steps about the board as a whole: aim, photo, corners, side and card area."""

from dataclasses import replace
from functools import partial

from table_assistant.core.language import N_, _
from table_assistant.core.names import SIDES
from table_assistant.display import theme
from table_assistant.screens.screen import Tone
from table_assistant.vision.lesson import BoardLesson, Lesson, Photo, Polygon
from table_assistant.wizard.aim import Aim, advice, gauges, measure_aim
from table_assistant.wizard.corners import guess_corners, propose_card_area, propose_corners
from table_assistant.wizard.geometry import flatten, turned
from table_assistant.wizard.page import Button, Notice, Outline, Page
from table_assistant.wizard.session import Session
from table_assistant.wizard.sources import LiveCamera
from table_assistant.wizard.steps.base import CornerEditor, CornerStep, Step

SIDE_NAMES = {"standard": N_("Standard side"), "advanced": N_("Advanced side")}


class AimStep(Step):
    wants_study = True
    aim: Aim | None = None

    def study(self, photo: Photo, now: float) -> None:
        self.aim = measure_aim(photo.image)

    def page(self) -> Page:
        aim = self.aim
        shapes = [*filter(None, [aim.board]), *aim.cards] if aim else []
        page = self.viewfinder(
            "aim",
            _("Aim the camera"),
            _("Look straight down on the whole board. Lay one card beside it."),
            buttons=[self.back_button(), self.next_button(self.session.advance)],
            outlines=[Outline(shape, theme.GOOD) for shape in shapes],
            notice=advice(aim) if aim else None,
        )
        return replace(page, gauges=gauges(aim)) if aim and page.picture is not None else page


class PhotoStep(Step):
    def page(self) -> Page:
        return self.viewfinder(
            "photo",
            _("The empty board"),
            _("Take every piece and card off the board, and keep your hands out of view."),
            buttons=[self.back_button(), self.take_button(self._use)],
        )

    def _use(self, photo: Photo) -> None:
        corners = propose_corners(photo.image)
        if isinstance(self.session.source, LiveCamera):
            photo = replace(photo, name="the empty board's photo")
        self.session.set_board(BoardLesson(photo, corners or guess_corners(photo.image), {}))
        if corners is None:
            self.session.notice = Notice(_("The board's edges were not found. Place all four corners."))
        self.session.advance()


class CornersStep(CornerStep):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor = CornerEditor(session.board.photo.image, session.board.corners)

    def page(self) -> Page:
        return Page(
            "corners",
            _("The board's corners"),
            _("Drag any corner that is off. The thick edge is the board's top."),
            self.editor.photo,
            outlines=[Outline(self.editor.corners, has_handles=True, shows_top=True)],
            magnified=self.editor.magnified,
            buttons=[
                Button("turn", _("Turn"), self._turn),
                self.back_button(),
                self.next_button(self._accept),
            ],
        )

    def _turn(self) -> None:
        self.editor.corners = turned(self.editor.corners)

    def _accept(self) -> None:
        board = replace(self.session.board, corners=self.editor.corners)
        self.session.teach(Lesson(board))  # a dark or blurred photo is refused before any work is put into it
        self.session.set_board(board)
        self.session.advance()


class SideStep(Step):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._picture = flatten(session.board.photo.image, session.board.corners).image

    def page(self) -> Page:
        sides = [
            Button(side, _(SIDE_NAMES[side]), partial(self._choose, side), is_main=side == SIDES[0])
            for side in reversed(SIDES)
        ]
        return Page(
            "side",
            _("Which side is up?"),
            _("On the standard side every price track runs from 1 to 10. On the advanced side they differ."),
            self._picture,
            buttons=[self.back_button(), *sides],
        )

    def _choose(self, side: str) -> None:
        if side != self.session.board.side:
            self.session.set_board(replace(self.session.board, side=side, spaces={}))
        self.session.advance()


class AreaStep(CornerStep):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        board = session.board
        taught = board.card_area if board.card_area and len(board.card_area) == 4 else None
        self.editor = CornerEditor(
            board.photo.image, taught or propose_card_area(board.photo.image, board.corners)
        )

    def page(self) -> Page:
        return Page(
            "area",
            _("The card area"),
            _("Drag the corners round the place where cards will be laid for the camera."),
            self.editor.photo,
            outlines=[Outline(self.editor.corners, has_handles=True)],
            magnified=self.editor.magnified,
            notice=Notice(_("Cards outside it are never read, so hands stay secret."), Tone.QUIET),
            buttons=[
                Button("everywhere", _("Read everywhere"), partial(self._accept, None)),
                self.back_button(),
                self.next_button(partial(self._accept, self.editor.corners)),
            ],
        )

    def _accept(self, area: Polygon | None) -> None:
        self.session.set_board(replace(self.session.board, card_area=area))
        self.session.advance()
