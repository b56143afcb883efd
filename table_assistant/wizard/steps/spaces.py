"""The steps that mark spaces: price tracks and calendar, and the bid tracks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from table_assistant.core.language import _, ngettext
from table_assistant.core.names import COMPANIES, COMPANY_NAMES, bid_space, price_space
from table_assistant.core.reading import Point
from table_assistant.display import theme
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.wizard.geometry import circle, flatten, middle, within
from table_assistant.wizard.page import Button, Notice, Outline, Page
from table_assistant.wizard.session import Session
from table_assistant.wizard.steps.base import Step
from table_assistant.wizard.track import Track, copy_near, taught_track, track_between

RESIZE = 1.12
TAP_WOBBLE, DRAG_WOBBLE = 0.3, 0.08  # of a finger: a touch that moves less moves no ring
FIRST_END_RADIUS = 14
MOST_DAYS = 12
MOST_BID_ROWS = 4
NEW_ROW = 1.3  # a step this much longer than the shortest goes to the next row
Row = tuple[str, ...]


@dataclass
class _Touch:
    start: Point
    point: Point
    wobble: float
    space: tuple[int, int] | None  # the track and space under it
    before: Track | None = None  # that track as it was, once the touch has become a drag


class SpacesStep(Step):
    """Rows of spaces are marked one after another, each from its two ends. Any space can be dragged."""

    prefixes: tuple[str, ...]  # of the spaces that this step owns

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.flat = flatten(session.board.photo.image, session.board.corners)
        self.tracks: list[Track] = []
        self.first_end: Point | None = None
        self._touch: _Touch | None = None
        for row in self.rows():
            if not (track := taught_track(row, session.board.spaces, self.flat)):
                break
            self.tracks.append(track)

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    @property
    def wanted(self) -> Row | None:
        rows = self.rows()
        return rows[len(self.tracks)] if len(self.tracks) < len(rows) else None

    def touch(self, point: Point, finger: float) -> None:
        reaches = {
            (row, index): math.dist(center, point) - track.radius
            for row, track in enumerate(self.tracks)
            for index, center in enumerate(track.centers)
        }
        nearest = min(reaches, key=lambda space: reaches[space], default=None)
        # While spaces are still wanted, a touch outside every ring may well be a tap on the next.
        may_be_tap = bool(self.wanted) and (nearest is None or reaches[nearest] > 0)
        is_near = nearest is not None and reaches[nearest] <= finger * (TAP_WOBBLE if may_be_tap else 1)
        wobble = finger * (TAP_WOBBLE if may_be_tap else DRAG_WOBBLE)
        self._touch = _Touch(point, point, wobble, nearest if is_near else None)

    def drag(self, point: Point) -> None:
        if not (touch := self._touch):
            return
        touch.point = point
        if touch.space and (touch.before or math.dist(touch.start, point) > touch.wobble):
            row, index = touch.space
            touch.before = touch.before or self.tracks[row]
            x, y = touch.before.centers[index] + np.subtract(point, touch.start)
            self.tracks[row] = touch.before.with_space_at(index, within(self.flat.image, (x, y)))

    def lift(self) -> None:
        touch, self._touch = self._touch, None
        if touch and touch.space and touch.before:
            row = touch.space[0]
            self.tracks[row] = replace(self.tracks[row].snapped(self.flat.image), radius=touch.before.radius)
        elif touch and (row_wanted := self.wanted):
            marked, point = len(self.tracks), within(self.flat.image, touch.point)
            if not self._is_taken(point, marked):
                self.tap(row_wanted, point)
            added = [(x, y) for track in self.tracks[marked:] for x, y in track.centers]
            if any(self._is_taken(spot, marked) for spot in (point, *added)):
                del self.tracks[marked:]
                self.session.notice = Notice(_("A ring is there already. Drag it, or tap another space."))
        self.keep()

    def _is_taken(self, point: Point, tracks: int) -> bool:
        return any(track.covers(point) for track in self.tracks[:tracks])

    def tap(self, row: Row, point: Point) -> None:
        if self.first_end is None:
            self.first_end = point
        elif track := track_between(row, self.first_end, point, self.flat.image):
            self.tracks.append(track)
            self.first_end = None
        else:
            self.session.notice = Notice(_("Those two ends are too close together. Tap the far end."))

    def keep(self) -> None:
        board = self.session.board
        spaces = {name: shape for name, shape in board.spaces.items() if not name.startswith(self.prefixes)}
        for track in self.tracks:
            spaces |= track.spaces(self.flat)
        self.session.draw_spaces(spaces)

    def undo(self) -> None:
        if self.first_end:
            self.first_end = None
        else:
            self.tracks.pop()
            self.keep()

    def _resize(self, factor: float) -> None:
        self.tracks = [track.resized(factor) for track in self.tracks]
        self.keep()

    def _accept(self) -> None:
        self.keep()
        self.session.set_board(self.session.board)
        self.session.advance()

    def marking_page(
        self, key: str, title: str, text: str, extra: Sequence[Button], *, is_enough: bool
    ) -> Page:
        outlines = [
            Outline(circle(center, track.radius), _colour(name))
            for track in self.tracks
            for name, center in zip(track.names, track.centers, strict=True)
        ]
        if self.first_end:
            outlines.append(Outline(circle(self.first_end, FIRST_END_RADIUS)))
        buttons = list(extra)
        if not self.wanted:
            text = _("Drag any ring that is off its space. On a curve, its neighbours follow.")
            buttons += [
                Button("smaller", _("Smaller rings"), partial(self._resize, 1 / RESIZE)),
                Button("larger", _("Larger rings"), partial(self._resize, RESIZE)),
            ]
        if self.tracks or self.first_end:
            buttons.append(Button("undo", _("Undo"), self.undo))
        buttons.append(self.back_button())
        if is_enough:
            skip = Button("skip", _("Skip the rest"), self._accept)
            buttons.append(skip if self.wanted else self.next_button(self._accept))
        return Page(
            key, title, text, self.flat.image, outlines=outlines, magnified=self._magnified(), buttons=buttons
        )

    def _magnified(self) -> Point | None:
        if not (touch := self._touch):
            return None
        if touch.space and (touch.before or not self.wanted):
            x, y = self.tracks[touch.space[0]].centers[touch.space[1]]
            return x, y
        return touch.point


def _colour(space: str) -> theme.Colour:
    return theme.company_colour(space.split("/")[1]) if space.startswith("price/") else theme.GOOD


class TracksStep(SpacesStep):
    prefixes = ("price/", "round/")

    def __init__(self, session: Session) -> None:
        taught = sum(name.startswith("round/") for name in session.board.spaces)
        self._days = max(taught, *session.rules.rounds, 2)
        super().__init__(session)

    def rows(self) -> list[Row]:
        tracks = self.session.rules.tracks[self.session.board.side]
        lengths = {company: len(tracks[company].prices) for company in COMPANIES}
        prices = [
            tuple(price_space(company, n + 1) for n in range(lengths[company])) for company in COMPANIES
        ]
        return [*prices, tuple(f"round/{n + 1}" for n in range(self._days))]

    def page(self) -> Page:
        if len(self.tracks) < len(COMPANIES):
            company = COMPANIES[len(self.tracks)]
            prices = self.session.rules.tracks[self.session.board.side][company].prices
            text = (
                _("Now tap its highest space, ${price}.").format(price=prices[-1])
                if self.first_end
                else _("Tap the lowest space of its price track, ${price}.").format(price=prices[0])
            )
            page = self.marking_page("tracks", COMPANY_NAMES[company], text, [], is_enough=False)
            return replace(page, company=company)
        if not self.wanted:
            return self.marking_page("tracks-marked", _("Tracks and calendar"), "", [], is_enough=True)
        text = (
            _("Now tap its last space, where the game ends.")
            if self.first_end
            else _("Count its spaces, then tap the first one, where the longest game starts.")
        )
        days = ngettext("{count} space", "{count} spaces", self._days).format(count=self._days)
        counter = Button("days", days, self._count_on, caption=_("tap to change"))
        return self.marking_page("calendar", _("The calendar"), text, [counter], is_enough=True)

    def _count_on(self) -> None:
        self._days = self._days + 1 if self._days < MOST_DAYS else max(*self.session.rules.rounds, 2)


class BidsStep(SpacesStep):
    prefixes = ("bid/",)

    def __init__(self, session: Session) -> None:
        first = (session.board.spaces.get(bid_space(1, amount)) for amount in session.rules.bids)
        centers = [middle(space) for space in first if space]
        steps = list(map(math.dist, centers, centers[1:]))
        self._row_count = min(1 + sum(step > NEW_ROW * min(steps) for step in steps), MOST_BID_ROWS)
        super().__init__(session)

    def rows(self) -> list[Row]:
        return [row for pile in range(1, max(PLAYER_COUNTS) + 1) for row in self._rows_of(pile)]

    def _rows_of(self, pile: int) -> list[Row]:
        names = [bid_space(pile, amount) for amount in self.session.rules.bids]
        return [tuple(map(str, row)) for row in np.array_split(np.array(names), self._row_count)]

    def tap(self, row: Row, point: Point) -> None:
        pile, model = len(self.tracks) // self._row_count + 1, self.tracks[: self._row_count]
        if pile == 1:
            super().tap(row, point)
            return
        copies = zip(self._rows_of(pile), copy_near(model, point, self.flat.image), model, strict=True)
        self.tracks += [Track(names, centers, like.radius) for names, centers, like in copies]

    def undo(self) -> None:
        if len(self.tracks) > self._row_count:
            del self.tracks[len(self.tracks) - self._row_count + 1 :]
        super().undo()

    def page(self) -> Page:
        row, piles = self.wanted, len(self.tracks) // self._row_count
        if row is None:
            return self.marking_page("bids-marked", _("Bid tracks"), "", [], is_enough=True)
        title = _("Bid track {pile}").format(pile=piles + 1)
        amount = row[-1 if self.first_end else 0].rpartition("/")[2]
        if piles:
            text = _("Tap its ${amount} space. The rest is copied from the first track.").format(
                amount=amount
            )
            return self.marking_page("bids-copy", title, text, [], is_enough=True)
        if self.tracks or self.first_end:
            text = _("Tap its ${amount} space.").format(amount=amount)
            return self.marking_page("bids-row", title, text, [], is_enough=False)
        text = _("Say how many rows one track lies in, then tap its ${amount} space.").format(amount=amount)
        layouts = [
            Button(
                f"rows-{count}",
                ngettext("{count} row", "{count} rows", count).format(count=count),
                partial(setattr, self, "_row_count", count),
                is_selected=count == self._row_count,
            )
            for count in range(1, max(min(MOST_BID_ROWS, len(self.session.rules.bids) // 2), 1) + 1)
        ]
        return self.marking_page("bids", title, text, layouts, is_enough=False)
