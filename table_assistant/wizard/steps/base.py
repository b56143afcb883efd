"""What every step can do, and the two kinds that several are built on."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from table_assistant.core.language import _
from table_assistant.core.reading import Point
from table_assistant.screens.screen import Tone
from table_assistant.vision.lesson import Image, Photo, Polygon
from table_assistant.wizard.geometry import contains, is_outline, polygon, within
from table_assistant.wizard.page import Button, Notice, Outline, Page
from table_assistant.wizard.session import Session
from table_assistant.wizard.sources import Album

LEAST_SIDE = 12  # pixels of the photo


class Step:
    wants_study = False

    def __init__(self, session: Session) -> None:
        self.session = session

    def page(self) -> Page:
        raise NotImplementedError

    def touch(self, point: Point, finger: float) -> None:
        """A finger has come down on the picture, of whose pixels it covers `finger` on every side."""

    def drag(self, point: Point) -> None:
        """The finger has moved."""

    def lift(self) -> None:
        """The finger has left the screen."""

    def study(self, photo: Photo, now: float) -> None:
        """Slow work on the picture in view. It runs on another thread, so it only assigns its result."""

    def back_button(self, action: Callable[[], None] | None = None) -> Button:
        return Button("back", _("Back"), action or self.session.go_back)

    def next_button(self, action: Callable[[], None]) -> Button:
        return Button("next", _("Next"), action, is_main=True)

    def viewfinder(
        self,
        key: str,
        title: str,
        text: str,
        *,
        buttons: Sequence[Button],
        tiles: Sequence[Button] = (),
        outlines: Sequence[Outline] = (),
        notice: Notice | None = None,
    ) -> Page:
        """A page that shows the live picture, or one photo with the means to choose another."""
        source = self.session.source
        if source.photo is None:
            waiting = Notice(_("No picture from the camera. Check its cable, or teach from photos."))
            return Page(key, title, text, buttons=[b for b in buttons if not b.is_main], notice=waiting)
        if isinstance(source, Album):
            notice = notice or Notice(Path(source.photo.name).name[-40:], Tone.QUIET)
            if len(source.paths) > 1:
                earlier = Button("earlier", _("Earlier photo"), partial(source.turn, -1))
                buttons = [earlier, Button("later", _("Later photo"), partial(source.turn, 1)), *buttons]
        picture = source.photo.image
        return Page(key, title, text, picture, outlines=outlines, tiles=tiles, buttons=buttons, notice=notice)

    def take_button(self, use: Callable[[Photo], None]) -> Button:
        source = self.session.source

        def take() -> None:
            if source.photo:
                use(source.photo)
                if isinstance(source, Album):
                    source.turn(1)

        label = _("Use this photo") if isinstance(source, Album) else _("Take the photo")
        return Button("take", label, take, is_main=True)

    def retake_button(self, forget: Callable[[], None], *, is_main: bool = False) -> Button:
        return Button("retake", _("Take again"), forget, is_main=is_main)


class CornerEditor:
    """Four corners on a photo. A drag moves the nearest corner, or from well inside, the whole shape."""

    def __init__(self, photo: Image, corners: Polygon) -> None:
        self.photo, self.corners = photo, corners
        self._held: int | None = None  # None, while a finger is down, holds them all
        self._from: tuple[Point, Polygon] | None = None

    @property
    def magnified(self) -> Point | None:
        return None if self._from is None or self._held is None else self.corners[self._held]

    def touch(self, point: Point, finger: float) -> None:
        nearest = min(range(len(self.corners)), key=lambda n: math.dist(self.corners[n], point))
        is_far = math.dist(self.corners[nearest], point) > 2 * finger
        self._held = None if is_far and contains(self.corners, point) else nearest
        if is_far and self._held is not None:
            self._take([point if n == nearest else corner for n, corner in enumerate(self.corners)])
        # A near miss keeps its distance, so that the corner does not jump under the finger.
        self._from = point, self.corners

    def drag(self, point: Point) -> None:
        if self._from:
            start, corners = self._from
            across, down = point[0] - start[0], point[1] - start[1]
            self._take(
                [
                    (x + across, y + down) if self._held in (None, n) else (x, y)
                    for n, (x, y) in enumerate(corners)
                ]
            )

    def lift(self) -> None:
        self._from = None

    def _take(self, corners: Sequence[Point]) -> None:
        inside = polygon([within(self.photo, corner) for corner in corners])
        if is_outline(inside, least_side=LEAST_SIDE):
            self.corners = inside


class CornerStep(Step):
    """A step whose picture holds a `CornerEditor`."""

    editor: CornerEditor

    def touch(self, point: Point, finger: float) -> None:
        self.editor.touch(point, finger)

    def drag(self, point: Point) -> None:
        self.editor.drag(point)

    def lift(self) -> None:
        self.editor.lift()
