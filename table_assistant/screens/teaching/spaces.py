"""The steps that mark spaces: price tracks and calendar, and the bid tracks."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from table_assistant.core.geometry import middle, within
from table_assistant.core.inputs import Finger, Touch
from table_assistant.core.language import _, ngettext
from table_assistant.core.names import COMPANIES, COMPANY_NAMES, bid_space, price_space
from table_assistant.core.reading import Point
from table_assistant.core.teaching import LessonWarning, SpaceRow
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.pages import Action, Item, cycle
from table_assistant.screens.screen import Outline, PhotoKind, PhotoView, Row, Screen, Tone
from table_assistant.screens.teaching.page import StepPage, step_screen, warn_or_go_on

RESIZE = 1.12
LEAST_RADIUS, MOST_RADIUS = 5.0, 120.0  # pixels of the flattened board
FIRST_END_RADIUS = 14
WELL_WITHIN = 0.9  # of a ring's radius: a tap on a close neighbour may stray over its edge
TAP_WOBBLE, DRAG_WOBBLE = 0.3, 0.08  # of a finger's reach: a touch that moves less moves no ring
MOST_DAYS = 12
MOST_BID_ROWS = 4
NEW_ROW = 1.3  # a step this much longer than the shortest goes to the next row
Names = tuple[str, ...]  # of one row of spaces


@dataclass
class _Stroke:
    """One touch, from the finger's landing to its lifting."""

    start: Point
    point: Point
    wobble: float
    space: tuple[int, int] | None  # the track and space under it
    before: SpaceRow | None = None  # that track as it was, once the stroke has become a drag


class SpacesPage(StepPage):
    """Lets the owner mark rows of spaces one after another, by tapping their ends and dragging."""

    prefixes: tuple[str, ...]  # of the spaces that this step owns
    in_blocks = False  # its rows are straight, and lie close under each other
    first_end: Point | None = None
    _stroke: _Stroke | None = None

    def begin(self) -> None:
        self.finder = self.teacher.flatten_board()
        self.tracks: list[SpaceRow] = []
        self._later: dict[Names, SpaceRow] = {}  # rows that wait while an earlier one is marked again
        for names in self.all_rows():
            if not (track := self.finder.taught_track(names, self.session.board.spaces)):
                break
            self.tracks.append(track)

    def all_rows(self) -> Sequence[Names]:
        """The names of the spaces of every row, in the order in which they are marked."""
        raise NotImplementedError

    def has_enough(self) -> bool:
        """Whether the rows that are still unmarked may be skipped."""
        raise NotImplementedError

    @property
    def wanted(self) -> Names | None:
        """The row to mark next, if any."""
        return next(iter(self.all_rows()[len(self.tracks) :]), None)

    def marking_screen(self, name: str, heading: str, title: str = "", company: str = "") -> Screen:
        rings = [
            Outline(track.centers, Tone.GOOD, self.label_of(row), track.radius, self.company_of(row))
            for row, track in enumerate(self.tracks)
        ]
        if self.first_end:
            rings.append(Outline((self.first_end,), radius=FIRST_END_RADIUS))
        view = PhotoView(PhotoKind.FLAT_BOARD, tuple(rings), magnified=self._magnified(), company=company)
        title = title or _("Drag any ring that is off its space. On a curve, its neighbours follow.")
        return step_screen(name, heading, title, view)

    def company_of(self, row: int) -> str:
        return ""

    def label_of(self, row: int) -> str:
        return ""

    def _magnified(self) -> Point | None:
        stroke = self._stroke
        if stroke and stroke.space and (stroke.before or not self.wanted):
            return self.tracks[stroke.space[0]].centers[stroke.space[1]]
        return stroke.point if stroke else None

    def items(self) -> list[Item]:
        items = []
        if not self.wanted:
            items.append(Item(Row("smaller", _("Smaller rings")), partial(self._resize, 1 / RESIZE)))
            items.append(Item(Row("larger", _("Larger rings")), partial(self._resize, RESIZE)))
        elif self.has_enough():
            items.append(Item(Row("skip", _("Skip the rest")), self._accept))
        return [*items, Item(Row("undo", _("Undo")), self.undo)] if self.tracks or self.first_end else items

    def main(self) -> Action | None:
        return None if self.wanted else Action(_("Next"), self._accept)

    def touch(self, touch: Touch) -> None:
        if touch.finger is Finger.DOWN:
            self._stroke = self._begin_stroke(touch.point, touch.reach)
        elif stroke := self._stroke:
            self._drag(stroke, touch.point)
            if touch.finger is Finger.UP:
                self._stroke = None
                self._lift(stroke)

    def _begin_stroke(self, point: Point, reach: float) -> _Stroke:
        gaps = {
            (row, index): math.dist(center, point) - track.radius
            for row, track in enumerate(self.tracks)
            for index, center in enumerate(track.centers)
        }
        nearest = min(gaps, key=lambda space: gaps[space], default=None)
        # While spaces are still wanted, a touch outside every ring may well be a tap on the next.
        may_be_tap = bool(self.wanted) and (nearest is None or gaps[nearest] > 0)
        is_near = nearest is not None and gaps[nearest] <= reach * (TAP_WOBBLE if may_be_tap else 1)
        wobble = reach * (TAP_WOBBLE if may_be_tap else DRAG_WOBBLE)
        return _Stroke(point, point, wobble, nearest if is_near else None)

    def _drag(self, stroke: _Stroke, point: Point) -> None:
        stroke.point = point
        if stroke.space and (stroke.before or math.dist(stroke.start, point) > stroke.wobble):
            row, index = stroke.space
            stroke.before = stroke.before or self.tracks[row]
            x, y = stroke.before.centers[index]
            moved = self._on_board((x + point[0] - stroke.start[0], y + point[1] - stroke.start[1]))
            self.tracks[row] = self.finder.bent(stroke.before, index, moved)

    def _lift(self, stroke: _Stroke) -> None:
        """Ends a stroke: snaps a dragged row to the print, or takes a tap as the end of a row."""
        if stroke.space and stroke.before:
            row = stroke.space[0]
            self.tracks[row] = replace(self.finder.snapped(self.tracks[row]), radius=stroke.before.radius)
        elif names := self.wanted:
            marked, point = len(self.tracks), self._on_board(stroke.point)
            if not self._is_taken(point, marked):
                self.mark(names, point)
            added = [center for track in self.tracks[marked:] for center in track.centers]
            if any(self._is_taken(spot, marked) for spot in (point, *added)):
                del self.tracks[marked:]
                self.session.stack.tell(_("A ring is there already. Drag it, or tap another space."))
            self._resume_later_rows()
        self._keep()

    def mark_again(self, spaces: Collection[str]) -> None:
        """Asks again for the rows that hold any of these spaces, and keeps the rest."""
        self._later = {row.names: row for row in self.tracks if set(row.names).isdisjoint(spaces)}
        self.tracks = []
        self._resume_later_rows()

    def _resume_later_rows(self) -> None:
        while (names := self.wanted) and names in self._later:
            self.tracks.append(self._later.pop(names))

    def _on_board(self, point: Point) -> Point:
        return within(self.teacher.size(PhotoKind.FLAT_BOARD), point)

    def _is_taken(self, point: Point, rows: int) -> bool:
        tracks = self.tracks[:rows]
        return any(
            math.dist(at, point) < WELL_WITHIN * track.radius for track in tracks for at in track.centers
        )

    def mark(self, names: Names, point: Point) -> None:
        """Takes a tap as the first or the last space of the wanted row."""
        if self.first_end is None:
            self.first_end = point
        elif track := self.finder.track_between(names, self.first_end, point, in_block=self.in_blocks):
            self.tracks.append(track)
            self.first_end = None
        else:
            self.session.stack.tell(_("Those two ends are too close together. Tap the far end."))

    def undo(self) -> None:
        if self.first_end:
            self.first_end = None
        else:
            self.tracks.pop()
            self._keep()

    def _resize(self, factor: float) -> None:
        self.tracks = [
            replace(track, radius=min(max(track.radius * factor, LEAST_RADIUS), MOST_RADIUS))
            for track in self.tracks
        ]
        self._keep()

    def _keep(self) -> None:
        """Stores every change, so that leaving or a power cut loses no tap."""
        marked = self.session.board.spaces
        spaces = {name: shape for name, shape in marked.items() if not name.startswith(self.prefixes)}
        for track in (*self.tracks, *self._later.values()):
            spaces |= self.finder.spaces(track)
        self.draft.draw_spaces(spaces)
        self.session.keep_draft()

    def _accept(self) -> None:
        self._keep()
        self.draft.set_board(self.session.board)
        self.session.advance()


class TracksPage(SpacesPage):
    """Marks the six price tracks, and then the calendar."""

    prefixes = ("price/", "round/")

    def begin(self) -> None:
        board, rules = self.session.board, self.session.rules
        self._prices = {company: rules.tracks[board.side][company].prices for company in COMPANIES}
        self._fewest_days = max(*rules.rounds, 2)
        self._days = max(sum(name.startswith("round/") for name in board.spaces), self._fewest_days)
        super().begin()

    def all_rows(self) -> list[Names]:
        tracks = [tuple(price_space(c, n + 1) for n in range(len(self._prices[c]))) for c in COMPANIES]
        return [*tracks, tuple(f"round/{n + 1}" for n in range(self._days))]

    def has_enough(self) -> bool:
        return len(self.tracks) >= len(COMPANIES)

    def mark(self, names: Names, point: Point) -> None:
        super().mark(names, point)
        # A short track's spaces lie further apart than the others, but are no larger.
        prices = self.tracks[: len(COMPANIES)]
        most = RESIZE * min((track.radius for track in prices), default=0)
        self.tracks[: len(prices)] = [replace(track, radius=min(track.radius, most)) for track in prices]

    def _accept(self) -> None:
        self._keep()
        self.session.wait_for(self.teacher.track_warnings, self._checked)

    def _checked(self, warnings: Sequence[LessonWarning]) -> None:
        spaces = [space for warning in warnings for space in warning.spaces]
        other_side = partial(self.session.go_on_with, ("side", "tracks", "pieces", "found"))
        warn_or_go_on(
            self.session,
            warnings,
            super()._accept,
            partial(self.mark_again, spaces) if spaces else other_side,
        )

    def company_of(self, row: int) -> str:
        return COMPANIES[row] if row < len(COMPANIES) else ""

    def describe(self) -> Screen:
        if company := self.company_of(len(self.tracks)):
            title = (
                _("Now tap its highest space, ${price}.").format(price=self._prices[company][-1])
                if self.first_end
                else _("Tap the lowest space of its price track, ${price}.").format(
                    price=self._prices[company][0]
                )
            )
            return self.marking_screen("tracks", COMPANY_NAMES[company], title, company)
        if not self.wanted:
            return self.marking_screen("tracks-marked", _("Tracks and calendar"))
        title = (
            _("Now tap its last space, where the game ends.")
            if self.first_end
            else _("Count its spaces, then tap the first one, where the longest game starts.")
        )
        return self.marking_screen("calendar", _("The calendar"), title)

    def items(self) -> list[Item]:
        if len(self.tracks) != len(COMPANIES):
            return super().items()
        row = Row("days", ngettext("{count} space", "{count} spaces", self._days).format(count=self._days))
        counts = range(self._fewest_days, max(MOST_DAYS, self._days) + 1)
        return [cycle(row, counts, self._days, partial(setattr, self, "_days")), *super().items()]


class BidsPage(SpacesPage):
    """Marks one bid track row by row, and copies it to the others."""

    prefixes = ("bid/",)
    in_blocks = True

    def begin(self) -> None:
        first = (self.session.board.spaces.get(bid_space(1, amount)) for amount in self.session.rules.bids)
        centers = [middle(space) for space in first if space]
        steps = list(map(math.dist, centers, centers[1:]))
        self._row_count = min(1 + sum(step > NEW_ROW * min(steps) for step in steps), MOST_BID_ROWS)
        super().begin()

    def all_rows(self) -> list[Names]:
        return [row for pile in range(1, max(PLAYER_COUNTS) + 1) for row in self._rows_of(pile)]

    def _amounts(self) -> list[Sequence[int]]:
        """The bids in each row of one track. The first rows are the longer."""
        bids = self.session.rules.bids
        length, longer = divmod(len(bids), self._row_count)
        starts = [row * length + min(row, longer) for row in range(self._row_count + 1)]
        return [bids[starts[row] : starts[row + 1]] for row in range(self._row_count)]

    def _rows_of(self, pile: int) -> list[Names]:
        return [tuple(bid_space(pile, amount) for amount in row) for row in self._amounts()]

    def has_enough(self) -> bool:
        return len(self.tracks) >= self._row_count

    def mark(self, names: Names, point: Point) -> None:
        pile, model = len(self.tracks) // self._row_count + 1, self.tracks[: self._row_count]
        if pile > 1:
            self._copy(model, point)
            return
        super().mark(names, point)
        if len(self.tracks) == self._row_count:
            model = list(self.tracks)
            for first_space in self.finder.find_copies(model, max(PLAYER_COUNTS) - 1):
                self._copy(model, first_space)

    def _copy(self, model: Sequence[SpaceRow], first_space: Point) -> None:
        rows = self._rows_of(len(self.tracks) // self._row_count + 1)
        copies = zip(rows, self.finder.copies(model, first_space), model, strict=True)
        self.tracks += [SpaceRow(row, centers, like.radius) for row, centers, like in copies]

    def label_of(self, row: int) -> str:
        pile, within_pile = divmod(row, self._row_count)
        return _("pile {pile}").format(pile=pile + 1) if within_pile == self._row_count - 1 else ""

    def undo(self) -> None:
        if len(self.tracks) > self._row_count:
            del self.tracks[len(self.tracks) - self._row_count + 1 :]
        super().undo()

    def describe(self) -> Screen:
        if not self.wanted:
            return self.marking_screen("bids-marked", _("Bid tracks"))
        piles, row = divmod(len(self.tracks), self._row_count)
        if piles:
            name, title = "bids-copy", _("Tap its ${amount} space. The rest is copied from the first track.")
        elif self.tracks or self.first_end:
            name, title = "bids-row", _("Tap its ${amount} space.")
        else:
            name, title = "bids", _("Say how many rows one track lies in, then tap its ${amount} space.")
        amount = self._amounts()[row][-1 if self.first_end else 0]
        return self.marking_screen(
            name, _("Bid track {pile}").format(pile=piles + 1), title.format(amount=amount)
        )

    def items(self) -> list[Item]:
        if self.tracks or self.first_end:
            return super().items()
        items = []
        for count in range(1, max(min(MOST_BID_ROWS, len(self.session.rules.bids) // 2), 1) + 1):
            label = ngettext("{count} row", "{count} rows", count).format(count=count)
            row = Row(f"rows-{count}", label)
            row = replace(row, value="•", tone=Tone.GOOD) if count == self._row_count else row
            items.append(Item(row, partial(setattr, self, "_row_count", count)))
        return items
