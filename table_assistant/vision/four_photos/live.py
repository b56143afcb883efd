"""Takes the four photos from a live camera, each when the table is still and the markers are in place."""

from dataclasses import replace

from table_assistant.core.errors import LessonError
from table_assistant.core.geometry import polygon
from table_assistant.core.language import N_, Text, _
from table_assistant.core.names import COMPANIES
from table_assistant.core.teaching import BoardRules, CaptureState, Shot
from table_assistant.vision.arrays import Array
from table_assistant.vision.four_photos.board import find_board
from table_assistant.vision.four_photos.markers import SAME_PLACE, EmptyBoard, Markers, find_markers, shared
from table_assistant.vision.four_photos.photos import FEWEST_MARKERS, MOST_CHANGED, PLAIN, ShotError
from table_assistant.vision.lesson import Photo
from table_assistant.vision.teaching.aim import measure_aim
from table_assistant.vision.teaching.corners import guess_corners, propose_corners
from table_assistant.vision.watching.thumbnails import changed_cells, match_exposure, thumbnail_of

STILL_SECONDS = 1.0
EMPTY_SECONDS = 3.0  # time to read the screen, and to aim
ALL_MARKERS = len(COMPANIES) + 1
NEXT_SPACE = 3.4  # radii

PHOTO_NAMES = {
    Shot.EMPTY: N_("the empty board's photo"),
    Shot.LOWEST: N_("the photo of the lowest prices"),
    Shot.HIGHEST: N_("the photo of the highest prices"),
    Shot.START: N_("the photo of the starts"),
}


class PhotoCapture:
    """Collects the four photos, and finds the board in them.

    It has no thread and no clock. `state` is replaced whole, so another thread may read it.
    """

    def __init__(self, rules: BoardRules) -> None:
        self.state = CaptureState()
        self.photos: dict[Shot, Photo] = {}
        self._rules = rules
        self._empty: EmptyBoard | None = None
        self._owner_took_empty = False  # the owner took the empty board's photo, and we did not
        self._markers: dict[Shot, Markers] = {}
        self._thumbnail: Array | None = None
        self._moved_at = 0.0
        self._is_examined = False

    def watch(self, photo: Photo, now: float) -> None:
        """Looks at the camera's next picture, and takes it if it is the photo that is wanted."""
        thumbnail = thumbnail_of(photo.image)
        before = self._thumbnail
        if (
            before is None
            or before.shape != thumbnail.shape
            or changed_cells(thumbnail, match_exposure(before, thumbnail)).any()
        ):
            self._thumbnail, self._moved_at, self._is_examined = thumbnail, now, False
        still = now - self._moved_at
        if self.state.board:
            return
        if self.state.shot is Shot.EMPTY:
            aim = measure_aim(photo.image)
            self.state = replace(self.state, aim=aim)
            if aim.is_usable and still >= EMPTY_SECONDS and not self._is_examined and not self.state.is_held:
                self._is_examined = True
                self._take_empty(photo)
        elif still >= STILL_SECONDS and not self._is_examined:
            self._is_examined = True
            self._examine(photo)
        if not still and self.state.is_held:
            self.state = replace(self.state, is_held=False)

    def take(self, photo: Photo) -> None:
        """Takes this photo, whatever it seems to show."""
        self._is_examined = True
        if self.state.shot is Shot.EMPTY:
            self._owner_took_empty = True
            self._take_empty(photo)
        else:
            seen = self._seen(photo)
            self._keep(self.state.shot, photo, seen[0] if seen else None)

    def go_back(self) -> None:
        """Gives up the last photo taken."""
        shot = Shot.START if self.state.board else Shot(self.state.shot - 1)
        self.photos = {taken: photo for taken, photo in self.photos.items() if taken < shot}
        self._markers = {taken: markers for taken, markers in self._markers.items() if taken < shot}
        # Or the table that is still there would be taken again at once.
        self.state, self._is_examined = CaptureState(shot, is_held=True), True

    def _take_empty(self, photo: Photo) -> None:
        photo = _named(photo, Shot.EMPTY)
        try:
            self._empty = EmptyBoard(photo, propose_corners(photo.image) or guess_corners(photo.image))
        except LessonError as error:
            self.state = replace(self.state, fault=error.text)
        else:
            self.photos, self._markers, self.state = {Shot.EMPTY: photo}, {}, CaptureState(Shot.LOWEST)

    def _seen(self, photo: Photo) -> tuple[Markers, float] | None:
        """Finds the markers in a photo, and their radius. If it cannot, the state's hint says why."""
        found = self._empty.change(photo.image) if self._empty else None
        if found is None:
            hint = _("The board was not found. Show all of it, with the same side up.")
        elif (found[0].solid > 0.5).mean() > MOST_CHANGED:
            hint = _("Keep hands and cards off the board. If it was not empty before, go back.")
        else:
            (markers,), radius = find_markers([found[0]])
            places = polygon(found[1].to_frame(markers.places)) if len(markers.places) else ()
            self.state = replace(self.state, markers=places, radius=radius * found[1].zoom, hint="")
            return markers, radius
        self.state = replace(self.state, markers=(), hint=hint)
        return None

    def _examine(self, photo: Photo) -> None:
        """Keeps a photo of a still table if all the markers are there, and have moved since the last."""
        seen, shot = self._seen(photo), self.state.shot
        if seen is None:
            return
        markers, radius = seen
        count, gone = len(markers.places), ~markers.is_new & (markers.amounts > PLAIN)
        if shot is Shot.LOWEST and gone.any() and not self._owner_took_empty:
            if markers.is_new.any():
                self.state = replace(
                    self.state, hint=_("The board was not empty. Take everything off it first.")
                )
            else:
                self._take_empty(photo)
            return
        lowest = self._markers.get(Shot.LOWEST)
        is_mended = (
            lowest is not None and count >= ALL_MARKERS and shared(markers, lowest, NEXT_SPACE * radius).all()
        )
        if shot is Shot.HIGHEST and is_mended and Shot.START not in self.photos:
            self._keep(Shot.LOWEST, photo, markers)
            return
        # The round marker may stay where it is for the set-up position.
        unmoved = (
            shared(markers, other, SAME_PLACE * radius).sum() - (Shot.START in (shot, taken))
            for taken, other in self._markers.items()
            if taken != shot
        )
        ends = [len(other.places) for taken, other in self._markers.items() if taken != Shot.START]
        needed = FEWEST_MARKERS if shot is Shot.START else min([ALL_MARKERS, *ends])
        if (waiting := int(max(unmoved, default=0))) > 0:
            hint = _("Markers still to move: {count}.").format(count=waiting)
            self.state = replace(self.state, hint=hint if waiting < FEWEST_MARKERS else "")
        elif count >= needed:
            self._keep(shot, photo, markers)

    def _keep(self, shot: Shot, photo: Photo, markers: Markers | None) -> None:
        """Stores a photo, and asks for the next. With all four, finds the board or asks for one again."""
        self.photos[shot] = _named(photo, shot)
        self._markers.pop(shot, None)
        self._markers |= {shot: markers} if markers else {}
        if missing := [wanted for wanted in Shot if wanted not in self.photos]:
            self.state = replace(self.state, shot=missing[0], fault="", place=None)
            return
        try:
            self.state = CaptureState(shot, board=find_board([self.photos[one] for one in Shot], self._rules))
        except ShotError as error:
            self.state = replace(self.state, shot=Shot(error.index), fault=error.text, place=error.place)
        except LessonError as error:
            self.state = CaptureState(fault=error.text)
        self.state = replace(self.state, is_held=self.state.shot is Shot.EMPTY)


def _named(photo: Photo, shot: Shot) -> Photo:
    """Names a camera's picture after its shot, so that a message can say which photo is meant."""
    return replace(photo, name=_(PHOTO_NAMES[shot])) if isinstance(photo.name, Text) else photo
