"""What the wizard's pages need of the store and of the image work. No photo ever reaches a page."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, Size
from table_assistant.core.reading import Point, Reading
from table_assistant.core.teaching import (
    Aim,
    BoardMarks,
    CaptureState,
    FoundBoard,
    LessonWarning,
    SpaceRow,
    Steps,
)
from table_assistant.screens.screen import PhotoKind


class Source(Protocol):
    """Where the live photo comes from: a camera, or files."""

    has_photo: bool
    paths: Sequence[Path]  # none for a camera
    index: int
    turns: int  # how often another photo has been put on show

    def turn(self, by: int) -> None: ...


class Draft(Protocol):
    """The lesson so far, which is kept on disk until it is saved as the profile."""

    folder: Path  # the profile's
    warning: str  # of what could not be opened

    @property
    def board(self) -> BoardMarks | None: ...
    @property
    def cards(self) -> list[Card]: ...
    @property
    def learned(self) -> list[Card]: ...
    @property
    def has_pieces(self) -> bool: ...
    @property
    def is_saved(self) -> bool: ...
    @property
    def can_resume(self) -> bool: ...
    def resume(self, *, carry_on: bool) -> Steps:
        """Takes up the unfinished lesson or throws it away, and returns the steps to go on with."""

    def checkpoint(self) -> None:
        """Notes the lesson as it is, for `roll_back`."""

    def roll_back(self) -> None: ...
    def clear(self) -> None: ...
    def set_board(self, marks: BoardMarks) -> None: ...
    def swap_tracks(self, one: str, other: str) -> None: ...
    def draw_spaces(self, spaces: Mapping[str, Polygon]) -> None:
        """Stores spaces that are still being marked. Unlike `set_board`, it forgets no piece."""

    def open_side(self, side: str) -> bool:
        """Switches to the profile's lesson for that side of the board, and returns whether there is one."""

    def keep(self, steps: Steps) -> None:
        """Stores unsaved work, to be resumed at these steps. Raises OSError."""


class TrackFinder(Protocol):
    """Places rows of spaces on the flattened board.

    Points are pixels of the flattened board, but those of `spaces` are the photo's.
    """

    def taught_track(self, names: Sequence[str], spaces: Mapping[str, Polygon]) -> SpaceRow | None: ...
    def spaces(self, track: SpaceRow) -> dict[str, Polygon]: ...
    def snapped(self, track: SpaceRow) -> SpaceRow: ...
    def track_between(
        self, names: Sequence[str], first: Point, last: Point, *, in_block: bool
    ) -> SpaceRow | None:
        """A row of spaces between two taps. None if they are too close to hold that many."""

    def bent(self, track: SpaceRow, index: int, point: Point) -> SpaceRow:
        """Moves one space. Those that were never dragged follow, on a smooth curve between the ends."""

    def copies(self, rows: Sequence[SpaceRow], first_space: Point) -> list[Polygon]:
        """The centres of `rows` on the matching print that starts near that point, at any quarter turn."""

    def find_copies(self, rows: Sequence[SpaceRow], most: int) -> list[Point]:
        """Where else the print of these rows starts, each the nearest to the one before."""


class Capture(Protocol):
    """The taking of the four photos."""

    state: CaptureState

    def go_back(self) -> None:
        """Gives up the last photo taken. Call it as a slow job, since a study may be under way."""


class Teacher(Protocol):
    """Looks at photos, and adds them to the draft. It raises InputError for what it cannot learn from."""

    progress: float  # of the job in hand, from 0 to 1

    @property
    def has_saved(self) -> bool: ...
    @property
    def capture(self) -> Capture: ...
    def size(self, kind: PhotoKind) -> Size: ...
    def take_photo(self) -> None: ...
    def propose_card_area(self) -> Polygon: ...
    def flatten_board(self) -> TrackFinder: ...
    def begin_capture(self) -> Capture: ...
    def add_found_board(self, board: FoundBoard) -> None: ...
    def add_pieces(self, on: Mapping[str, str], *, keep_earlier: bool) -> None: ...
    def add_cards(self, cards: Mapping[Card, Polygon]) -> None: ...
    def by_colour(self, cards: Mapping[Card, Polygon]) -> list[Card]:
        """The names of these cards of the photo taken, reordered where their colours tell whose they are."""

    def lay_out_learned(self) -> dict[Card, Polygon]:
        """Makes the picture of the learned cards, and returns where each is in it."""

    # The rest are slow: call them from `LivePage.study`, or through `TeachingSession.wait_for`.

    def measure_aim(self) -> Aim | None: ...
    def watch_capture(self, now: float) -> None: ...
    def capture_photo(self) -> None: ...
    def check_board(self, corners: Polygon) -> None: ...
    def find_spaces(self) -> Reading:
        """Finds the board and its spaces in the photo taken."""

    def track_warnings(self) -> Sequence[LessonWarning]: ...
    def card_warnings(self, cards: Mapping[Card, Polygon]) -> Sequence[LessonWarning]: ...
    def learn(self) -> Sequence[LessonWarning]:
        """Teaches a profile from the draft, and returns what looks mistaken in it."""

    def read_afresh(self) -> Reading | None:
        """Reads the live picture as one photo, with the profile of the last `learn`."""

    def save(self) -> None: ...
    def forget_learned(self) -> None: ...
    def add_board(self) -> bool:
        """Makes the photo taken that of the empty board, and says whether its corners were found."""

    def piece_warnings(self, on: Mapping[str, str]) -> Sequence[LessonWarning]:
        """Warns of spaces that would be misread, if the photo taken were taught as showing these pieces."""

    def find_cards(self, kind: PhotoKind, batch: Collection[Card]) -> list[Polygon]:
        """The cards in a photo, in reading order, without other batches' that lie where they were taught."""

    def missed_cards(self, cards: Sequence[Polygon], batch: Collection[Card]) -> list[Polygon]:
        """Where else the photo taken may show a card like these, the likeliest place first."""

    def card_at(self, point: Point, cards: Sequence[Polygon]) -> tuple[Polygon, bool]:
        """The outline of a card like these in the photo taken, and whether one clearly lies there."""

    def read(self, now: float) -> Reading | None:
        """The live photo as the profile of the last `learn` reads it."""
