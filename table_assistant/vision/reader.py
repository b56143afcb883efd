"""Reads one frame: the board, the pieces on it, and the cards."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon
from table_assistant.core.reading import Reading, SeenCard
from table_assistant.vision.arrays import Array, disc, halved, scaling
from table_assistant.vision.board.change import is_overhung
from table_assistant.vision.board.model import has_lost_landmarks, is_other_side
from table_assistant.vision.board.pose import Pose
from table_assistant.vision.board.spaces import (
    NO_VERDICTS,
    SpaceVerdicts,
    find_by_outline,
    judge_spaces,
    markers,
)
from table_assistant.vision.cards.find import find_cards
from table_assistant.vision.cards.pairs import pair_up
from table_assistant.vision.cards.search_area import Backdrop
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Profile

BACKDROP_STEP = 8  # frame pixels to one of the mask that the card reader is given
VIEW_WIDTH = 800


@dataclass(frozen=True, eq=False)
class BoardReading:
    """A reading of the board, with what the card search and the next frame can use."""

    reading: Reading
    pose: Pose | None = None
    card_area: Polygon | None = None
    backdrop: Backdrop | None = None
    is_clear: bool = False  # nothing but pieces lies on the board or hangs over it
    verdicts: SpaceVerdicts = NO_VERDICTS


class Reader:
    """Reads frames with one profile.

    It keeps nothing between frames, so one photo cannot affect the reading of another.
    """

    def __init__(self, profile: Profile) -> None:
        self.profile = profile

    def read(self, frame: Image, *, cards: bool = True) -> Reading:
        board_reading = self.read_board(frame)
        return (
            with_cards(board_reading.reading, self.read_cards(frame, board_reading))
            if cards
            else board_reading.reading
        )

    def read_board(self, frame: Image, near: Pose | None = None) -> BoardReading:
        """Reads the board alone. `near`, its pose in an earlier frame, is checked before it is used."""
        board = self.profile.board
        if board is None:
            return BoardReading(Reading())
        layout = board.layout
        fit = board.locator.find(frame, near)
        if fit is None:
            return _no_board(layout.names)
        change, evidence = board.analyse(fit, self.profile.kinds)
        verdicts = judge_spaces(layout.names, self.profile.kinds, evidence)
        if is_other_side(layout, change, verdicts.unsure | verdicts.pieces.keys()):
            return _no_board(layout.names)
        covered = np.maximum(change.blind, evidence.obstructed)
        # A crowded grid may hide many landmarks under pieces that are themselves in doubt.
        if has_lost_landmarks(layout, fit, covered, verdicts.doubtful | verdicts.pieces.keys()):
            return _no_board(layout.names)
        verdicts = find_by_outline(layout, self.profile.kinds, change, fit.flat, verdicts)
        centers = _points(fit.pose, layout.centers)
        reading = Reading(
            board=True,
            pieces=verdicts.pieces,
            unsure=verdicts.unsure,
            markers=markers(layout.names, verdicts),
            centers=dict(zip(layout.names, centers, strict=True)),
            outline=tuple((x, y) for x, y in fit.pose.outline.tolist()),
        )
        not_bare = np.maximum(change.solid, covered)
        return BoardReading(
            reading,
            fit.pose,
            card_area=None if layout.card_area is None else _points(fit.pose, layout.card_area),
            backdrop=Backdrop(_bare(frame, fit.pose, not_bare), fit.pose.zoom / layout.home.zoom),
            is_clear=not evidence.obstructed.any() and not is_overhung(layout, change),
            verdicts=verdicts,
        )

    def can_read_cards(self, board_reading: BoardReading) -> bool:
        """Whether it is known where cards may be read.

        A card area moves with the board. While the board is not found, any card might be in a player's hand.
        """
        board = self.profile.board
        return board is None or board.layout.card_area is None or board_reading.card_area is not None

    def read_cards(self, frame: Image, board_reading: BoardReading) -> tuple[SeenCard, ...]:
        deck = self.profile.deck
        if deck is None or not self.can_read_cards(board_reading):
            return ()
        return find_cards(deck, frame, area=board_reading.card_area, backdrop=board_reading.backdrop)

    def board_view(self, frame: Image) -> Image | None:
        """The board alone, flattened, for showing on screen.

        None while anything but pieces is on it, which could be a secret card.
        """
        board_reading = self.read_board(frame)
        if board_reading.pose is None or not board_reading.is_clear:
            return None
        width, height = board_reading.pose.size
        scale = VIEW_WIDTH / max(width, height)
        size = round(width * scale), round(height * scale)
        return Pose(size, board_reading.pose.matrix @ scaling(1 / scale, 1 / scale)).flatten(frame)[0]


def with_cards(reading: Reading, cards: tuple[SeenCard, ...]) -> Reading:
    """The reading with these cards, and the pairs that they make."""
    return replace(reading, cards=cards, pairs=pair_up(cards))


def with_verdicts(reading: Reading, verdicts: SpaceVerdicts) -> Reading:
    """The reading with its pieces, unsure spaces and markers taken from these verdicts."""
    found = markers(tuple(reading.centers), verdicts)
    return replace(reading, pieces=verdicts.pieces, unsure=verdicts.unsure, markers=found)


def _no_board(spaces: tuple[str, ...]) -> BoardReading:
    nothing = SpaceVerdicts({}, frozenset(), frozenset(spaces))
    return BoardReading(Reading(unsure=nothing.unsure, markers=markers(spaces, nothing)))


def _points(pose: Pose, flat: Array) -> Polygon:
    return tuple((x, y) for x, y in pose.to_frame(flat).tolist()) if len(flat) else ()


def _bare(frame: Image, pose: Pose, not_bare: Array) -> Image:
    """A small mask of the whole frame: 255 where the board's own print shows."""
    bare = cv2.morphologyEx((halved(not_bare) < 0.3).astype(np.uint8) * 255, cv2.MORPH_OPEN, disc(5))
    size = frame.shape[1] // BACKDROP_STEP, frame.shape[0] // BACKDROP_STEP
    matrix = scaling(size[0] / frame.shape[1], size[1] / frame.shape[0]) @ pose.matrix @ scaling(2, 2)
    return np.asarray(cv2.warpPerspective(bare, matrix, size, flags=cv2.INTER_NEAREST), np.uint8)
