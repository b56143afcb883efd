"""What the wizard's pages need of the store and of the image work. No photo ever reaches a page."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, Size
from table_assistant.core.reading import Point, Reading
from table_assistant.core.teaching import Aim, BoardMarks, SpaceRow, Steps
from table_assistant.screens.screen import PhotoKind


class Source(Protocol):
    """Where the live photo comes from: a camera, or files."""

    has_photo: bool
    paths: Sequence[Path]  # none for a camera
    index: int

    def turn(self, by: int) -> None: ...


class Draft(Protocol):
    """The lesson so far."""

    folder: Path  # the profile's
    warning: str  # of what could not be opened

    @property
    def board(self) -> BoardMarks | None: ...
    @property
    def cards(self) -> list[Card]: ...
    @property
    def has_pieces(self) -> bool: ...
    @property
    def is_saved(self) -> bool: ...
    @property
    def can_resume(self) -> bool: ...
    def resume(self, *, carry_on: bool) -> Steps: ...
    def checkpoint(self) -> None: ...
    def roll_back(self) -> None: ...
    def clear(self) -> None: ...
    def set_board(self, marks: BoardMarks) -> None: ...
    def draw_spaces(self, spaces: Mapping[str, Polygon]) -> None:
        """For spaces that are still being marked: unlike `set_board`, it forgets no piece."""

    def open_side(self, side: str) -> bool:
        """Becomes the profile's lesson for that side of the board, if it has one."""

    def keep(self, steps: Steps) -> None:
        """Stores unsaved work, to be resumed at these steps. Raises OSError."""


class TrackFinder(Protocol):
    """Points are pixels of the flattened board, but those of `spaces` are the photo's."""

    def taught_track(self, names: Sequence[str], spaces: Mapping[str, Polygon]) -> SpaceRow | None: ...
    def spaces(self, track: SpaceRow) -> dict[str, Polygon]: ...
    def snapped(self, track: SpaceRow) -> SpaceRow: ...
    def track_between(self, names: Sequence[str], first: Point, last: Point) -> SpaceRow | None:
        """None if the ends are too close together to hold that many spaces."""

    def bent(self, track: SpaceRow, index: int, point: Point) -> SpaceRow:
        """Moves one space. Those that were never dragged follow, on a smooth curve between the ends."""

    def copies(self, rows: Sequence[SpaceRow], first_space: Point) -> list[Polygon]:
        """The centres of `rows` on the matching print that starts near that point, at any quarter turn."""


class Teacher(Protocol):
    """Looks at photos, and adds them to the draft. It raises InputError for what it cannot learn from."""

    progress: float  # of the job in hand, from 0 to 1

    def size(self, kind: PhotoKind) -> Size: ...
    def take_photo(self) -> None: ...
    def propose_card_area(self) -> Polygon: ...
    def flatten_board(self) -> TrackFinder: ...

    # The rest are slow: call them from `LivePage.study`, or through `TeachingSession.wait_for`.

    def measure_aim(self) -> Aim | None: ...
    def check_board(self, corners: Polygon) -> None: ...
    def find_spaces(self) -> Reading: ...
    def add_pieces(self, on: Mapping[str, str]) -> None: ...
    def add_cards(self, cards: Mapping[Card, Polygon]) -> None: ...
    def learn(self) -> None: ...
    def save(self) -> None: ...
    def add_board(self) -> bool:
        """Makes the photo taken that of the empty board, and says whether its corners were found."""

    def misread_spaces(self, on: Mapping[str, str]) -> set[str]:
        """Where the photo taken would read otherwise, once it was taught as showing these pieces."""

    def find_cards(self, kind: PhotoKind, batch: Collection[Card]) -> list[Polygon]:
        """In reading order, without those that this photo has already taught to other batches."""

    def read(self, now: float) -> Reading | None:
        """The live photo as the profile of the last `learn` reads it."""
