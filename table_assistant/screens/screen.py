"""A plain description of one screen. Its words are `Text`s, in no language until they are drawn."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from table_assistant.core.cards import Card
from table_assistant.core.codec import Tagged, decode, encode
from table_assistant.core.geometry import Polygon
from table_assistant.core.reading import Point


class Tone(StrEnum):
    PLAIN = auto()
    QUIET = auto()
    GOOD = auto()
    WARN = auto()
    BAD = auto()


class Mark(StrEnum):
    """What the camera makes of a marker."""

    NONE = auto()
    WAITING = auto()  # has yet to be moved
    ARRIVED = auto()
    UNSURE = auto()
    WRONG = auto()


@dataclass(frozen=True)
class Badge:
    name: str
    colour: str  # one of names.COLOURS; any other is drawn grey


@dataclass(frozen=True)
class Header:
    round: str  # "Round 2 of 6"
    phase: str
    step: int | None  # which of the six phases, from 0
    first: Badge | None
    time_left: str = ""


@dataclass(frozen=True)
class Quote:
    """One company on the ticker."""

    company: str
    price: int | None  # None: nobody has told it
    change: int = 0  # dollars since the round began
    forecast: str = ""  # the public pair's, all round
    mark: Mark = Mark.NONE
    event: str = ""  # this round's "split" or "bankruptcy", which stands in place of the change


@dataclass(frozen=True)
class Tile:
    """Makes a row a tile of a `PhotoView` or of `Tiles`, with its value as a caption. Tiles come first."""

    is_ticked: bool = False
    is_selected: bool = False
    thumbnail: Polygon = ()  # the corners of a card in the photo


@dataclass(frozen=True)
class Row:
    """One line of a list. `key` is never shown and does not change with the language."""

    key: str
    label: str
    value: str = ""
    company: str = ""
    colour: str = ""
    tone: Tone = Tone.PLAIN
    adjustable: bool = False  # has a minus and a plus to touch
    tile: Tile | None = None


@dataclass(frozen=True)
class Notice:
    text: str
    tone: Tone = Tone.WARN


@dataclass(frozen=True)
class Buttons:
    """What each button will do; empty when it does nothing."""

    next: str = ""
    back: str = ""
    up: str = ""
    down: str = ""
    menu: str = ""


class Figure(Tagged):
    """What a screen shows beside its words."""


@dataclass(frozen=True)
class Cards(Figure):
    """A few cards side by side, by name, such as "company/epic" and "forecast/+4"."""

    names: tuple[Card, ...]
    caption: str = ""


@dataclass(frozen=True)
class Path:
    """One marker's way along its track; spaces count from 1."""

    company: str
    prices: tuple[int, ...]
    start: int
    steps: tuple[int, ...] = ()  # each space that it visits; the last is the target
    forecast: str = ""  # empty until the pair is revealed
    note: str = ""  # "Split! $7", "Pays $2 a share"
    mark: Mark = Mark.NONE
    seen: int | None = None  # where the camera sees a marker that is in the wrong place
    dividends: tuple[int, ...] = ()  # dollars a share by space, on a track that pays them
    is_set: bool = False  # the marker is shown standing on `start`


@dataclass(frozen=True)
class Paths(Figure):
    paths: tuple[Path, ...]
    cursor: str = ""  # the company that UP and DOWN move


@dataclass(frozen=True)
class PairRow:
    company: str
    forecast: str = ""  # empty until the pair is known
    note: str = ""  # "$5 → $9"
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class PairGrid(Figure):
    """A row for each company and a column for each forecast. A cell's key is `pair/<company>/<forecast>`."""

    forecasts: tuple[str, ...]  # the first is empty, for a pair that is not known
    rows: tuple[PairRow, ...]
    taken: tuple[str, ...] = ()  # forecasts of which none is left
    cursor: str = ""  # a cell's key


@dataclass(frozen=True)
class MarketEvent(Figure):
    """A "split" or a "bankruptcy", which takes the whole screen for a moment."""

    event: str
    path: Path


@dataclass(frozen=True)
class GridRow:
    cells: tuple[str, ...]
    company: str = ""
    colour: str = ""
    tone: Tone = Tone.PLAIN
    key: str = ""  # by which it is touched


@dataclass(frozen=True)
class Grid(Figure):
    """A table of at most six rows. With no `columns`, up to eight rows of a name and a figure are tiles."""

    columns: tuple[str, ...]
    rows: tuple[GridRow, ...]


@dataclass(frozen=True)
class SheetColumn:
    """A column of the score sheet. A company's has two cells a row, for ordinary and split cards."""

    label: str
    company: str = ""


@dataclass(frozen=True)
class SheetCell:
    key: str  # empty for a gap in the grid
    text: str
    tone: Tone = Tone.PLAIN
    is_wanted: bool = False  # it is being counted now


@dataclass(frozen=True)
class SheetRow:
    key: str
    player: Badge  # with no colour, a plain heading
    cells: tuple[SheetCell, ...]


@dataclass(frozen=True)
class ScoreSheet(Figure):
    """The score sheet, with the prices in place of the ticker. A key under it is `key/<its place>`."""

    columns: tuple[SheetColumn, ...]
    rows: tuple[SheetRow, ...]
    cursor: str = ""  # a cell's key
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Standing:
    player: Badge
    total: int
    gain: int = 0  # dollars that this step brings
    note: str = ""
    leads: bool = False


@dataclass(frozen=True)
class Standings(Figure):
    """Bars of dollars, or with a company of the shares held in it; or the winners' podium."""

    standings: tuple[Standing, ...]
    company: str = ""
    podium: bool = False


@dataclass(frozen=True)
class Series:
    values: tuple[int, ...]
    company: str = ""
    player: Badge | None = None
    splits: tuple[int, ...] = ()  # indexes into values
    bankruptcies: tuple[int, ...] = ()


@dataclass(frozen=True)
class ChartMark:
    label: str
    index: int  # into the values
    company: str = ""  # on whose line it stands; with none, on the axis


@dataclass(frozen=True)
class Chart(Figure):
    series: tuple[Series, ...]
    ticks: tuple[str, ...]  # one a value, most of them empty
    marks: tuple[ChartMark, ...] = ()


@dataclass(frozen=True)
class Award:
    player: Badge
    title: str
    reason: str


@dataclass(frozen=True)
class Awards(Figure):
    awards: tuple[Award, ...]


@dataclass(frozen=True)
class FrontPage:
    """A game as one picture to share. It is no screen's figure."""

    date: str
    headline: str
    subhead: str
    standings: tuple[Standing, ...]
    chart: Chart | None
    highlights: tuple[str, ...]
    awards: tuple[Award, ...]


@dataclass(frozen=True)
class Picture(Figure):
    """One of the drawings in `display.figures.pictures`. Its meeples are these players', in turn order."""

    name: str
    players: tuple[Badge, ...] = ()


@dataclass(frozen=True)
class Entry(Figure):
    """Text or a number being entered, over keys (at most 42) that can be touched or stepped through."""

    text: str
    keys: tuple[str, ...]
    cursor: int


@dataclass(frozen=True)
class QrCode(Figure):
    rows: tuple[str, ...]  # "1" for each dark module

    @classmethod
    def of(cls, text: str) -> "QrCode":
        import segno  # it is slow to import

        matrix = segno.make(text, micro=False, error="l").matrix
        return cls(tuple("".join("1" if module else "0" for module in row) for row in matrix))


@dataclass(frozen=True)
class BoardView(Figure):
    """The camera's picture of the board alone. The painter is handed the picture apart."""


class PhotoKind(StrEnum):
    LIVE = auto()  # the camera's picture, or the photo on show of those given
    TAKEN = auto()  # the last one taken
    BOARD = auto()  # of the empty board
    SHOWN = auto()  # of the empty board, in a showing that is not yet in the lesson
    FLAT_BOARD = auto()  # the empty board from straight above
    LEARNED = auto()  # the cards that were learned by watching, side by side


@dataclass(frozen=True)
class Outline:
    """A shape over a photo, or with a `radius` a ring round each point. PLAIN is the one being worked on."""

    points: Polygon
    tone: Tone = Tone.PLAIN
    label: str = ""
    radius: float = 0
    company: str = ""  # whose colour it has, in place of the tone's
    has_handles: bool = False
    shows_top: bool = False  # its first edge is drawn bold
    figures: tuple[str, ...] = ()  # in place of the rings, under the company's emblem


@dataclass(frozen=True)
class Gauge:
    label: str
    value: str
    level: float  # from 0 to 1
    tone: Tone


@dataclass(frozen=True)
class PhotoView(Figure):
    """What is drawn over a photo, in its pixels. The painter is handed the photo apart."""

    photo: PhotoKind
    outlines: tuple[Outline, ...] = ()
    window: tuple[Point, Point] | None = None  # the top left and bottom right of the part to show
    magnified: Point | None = None
    gauges: tuple[Gauge, ...] = ()
    legend: tuple[Row, ...] = ()  # tiles under the photo that cannot be chosen
    company: str = ""  # whose emblem stands over the title


@dataclass(frozen=True)
class Tiles(Figure):
    """The rows that are tiles, or else `legend`, which cannot be chosen, as a grid."""

    columns: int
    legend: tuple[Row, ...] = ()


@dataclass(frozen=True)
class Progress(Figure):
    share: float


@dataclass(frozen=True)
class Screen:
    name: str  # never shown; does not change with the language
    title: str  # the one large instruction
    lines: tuple[str, ...] = ()
    figure: Figure | None = None
    rows: tuple[Row, ...] = ()  # any number: the painter scrolls to the cursor
    cursor: int = 0  # -1: on no row
    editing: bool = False  # UP and DOWN change the figure under the cursor, and Backspace rubs out
    notice: Notice | None = None
    header: Header | None = None
    ticker: tuple[Quote, ...] = ()
    buttons: Buttons = Buttons()
    camera: Mark = Mark.NONE  # NONE: no camera; ARRIVED: sees the board; UNSURE: does not; WRONG: lost
    # What can be touched besides rows and buttons: "first" and "phase" in the header, "price/<company>",
    # "path/<company>", "space/<company>/<n>", "figure", and the keys that a figure's own parts have.
    values: tuple[str, ...] = ()

    def to_json(self) -> Any:
        return encode(self, texts=True)

    @classmethod
    def from_json(cls, data: object) -> "Screen":
        return decode(cls, data)
