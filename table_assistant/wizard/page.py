"""A plain description of one screen of the wizard. Points are pixels of its picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from table_assistant.core.reading import Point
from table_assistant.display import theme
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Tone
from table_assistant.vision.lesson import Image, Polygon


@dataclass(frozen=True, eq=False)
class Button:
    key: str  # the same in every language
    label: str
    action: Callable[[], object] | None = None  # None: only shown
    is_main: bool = False  # what NEXT presses, until UP or DOWN chooses another
    is_selected: bool = False
    is_taught: bool = False
    caption: str = ""
    picture: Image | None = None
    company: str = ""  # whose emblem it bears
    meeple: str = ""


@dataclass(frozen=True)
class Outline:
    points: Polygon
    colour: Colour = theme.GOLD
    label: str = ""
    has_handles: bool = False
    shows_top: bool = False  # its first edge is drawn bold


@dataclass(frozen=True)
class Gauge:
    label: str
    value: str
    level: float  # from 0 to 1
    tone: Tone


@dataclass(frozen=True)
class Notice:
    text: str
    tone: Tone = Tone.WARN


@dataclass(frozen=True, eq=False)
class Page:
    key: str
    title: str
    text: str = ""
    picture: Image | None = None
    window: tuple[Point, Point] | None = None  # the top left and bottom right of the part to show
    outlines: Sequence[Outline] = ()
    magnified: Point | None = None
    tiles: Sequence[Button] = ()  # a strip under the picture, or a grid where there is none
    gauges: Sequence[Gauge] = ()
    buttons: Sequence[Button] = ()
    notice: Notice | None = None
    company: str = ""  # whose emblem stands by the title
    report: str = ""  # a long message, in place of a picture
    columns: int = 3  # of the grid
    place: tuple[int, int] | None = None  # this step, of how many
    progress: float | None = None  # of a long job, from 0 to 1
    focus: Button | None = None

    @property
    def choices(self) -> list[Button]:
        return [button for button in (*self.tiles, *self.buttons) if button.action]
