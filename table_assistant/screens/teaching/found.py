"""Shows the board as it has been understood, with each price and company, before it is saved."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from table_assistant.core.geometry import Polygon, middle, surroundings
from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES, COMPANY_NAMES, calendar_space, price_space
from table_assistant.core.teaching import LessonWarning
from table_assistant.screens.pages import Action, Item, pick
from table_assistant.screens.screen import Outline, PhotoKind, PhotoView, Row, Screen, Tone
from table_assistant.screens.teaching.board import SIDE_NAMES
from table_assistant.screens.teaching.page import StepPage, WarningPage, step_screen


def track_rings(spaces: Sequence[Polygon], company: str) -> Outline:
    """A ring on each of these spaces, in the company's colour."""
    radius = median(min(math.dist(middle(space), point) for point in space) for space in spaces)
    return Outline(
        tuple(map(middle, spaces)), radius=radius * (0.75 if len(spaces[0]) == 4 else 1), company=company
    )


class FoundPage(StepPage):
    """Shows each space's price and each track's company, and saves the profile."""

    _warnings: Sequence[LessonWarning] = ()

    def begin(self) -> None:
        self.session.wait_for(self.teacher.learn, self._learnt, if_refused=self.session.go_back)

    def _learnt(self, warnings: Sequence[LessonWarning]) -> None:
        self._warnings = [warning for warning in warnings if not warning.cards]

    def describe(self) -> Screen:
        board, rings = self.session.board, []
        flagged = {space for warning in self._warnings for space in warning.spaces}
        for company, track in self.session.rules.tracks[board.side].items():
            prices = {price_space(company, n): str(price) for n, price in enumerate(track.prices, 1)}
            if marked := [space for space in prices if space in board.spaces]:
                outline = track_rings([board.spaces[space] for space in marked], company)
                rings.append(replace(outline, figures=tuple(prices[space] for space in marked)))
        if days := {day: board.spaces[space] for space in board.spaces if (day := calendar_space(space))}:
            outline = track_rings(list(days.values()), "")
            rings.append(replace(outline, tone=Tone.GOOD, figures=tuple(map(str, days))))
        margin = 4.5 * max((ring.radius for ring in rings), default=0)
        size = self.teacher.size(PhotoKind.BOARD)
        window = surroundings(size, [ring.points for ring in rings], margin) if rings else None
        if flagged:
            rings.append(replace(track_rings([board.spaces[space] for space in flagged], ""), tone=Tone.BAD))
        title = _("Does each space bear its printed price, and each track its own company?")
        view = PhotoView(PhotoKind.BOARD, tuple(rings), window)
        return step_screen(
            "found", _(SIDE_NAMES[board.side]), self._warnings[0].text if self._warnings else title, view
        )

    def items(self) -> list[Item]:
        return [
            Item(Row("swap", _("Swap two tracks")), self._swap),
            Item(Row("by-hand", _("Mend by hand")), partial(self.session.go_on_with, ("tracks", "found"))),
            *[Item(Row("anyway", _("Save it anyway")), self._warn)] * bool(self._warnings),
        ]

    def main(self) -> Action:
        return (
            Action(_("Show again"), self.session.go_back) if self._warnings else Action(_("Save"), self._save)
        )

    def _warn(self) -> None:
        self.session.stack.open(WarningPage(self.session, self._warnings, self._save))

    def _save(self) -> None:
        self.session.wait_for(self.teacher.save, self._saved)

    def _saved(self, _nothing: None) -> None:
        self.session.open_menu("menu")
        self.session.stack.tell(_("Saved."), Tone.GOOD)

    def _swap(self) -> None:
        """Asks for two tracks of the same length, and exchanges their companies."""
        tracks = self.session.rules.tracks[self.session.board.side]
        alike = {
            one: [
                other
                for other in COMPANIES
                if other != one and len(tracks[other].prices) == len(track.prices)
            ]
            for one, track in tracks.items()
        }

        def choose(title: str, companies: Sequence[str], then: Callable[[str], object]) -> None:
            options = [
                (Row(company, COMPANY_NAMES[company], company=company), company) for company in companies
            ]
            pick(self.session.stack, Screen("swap", title), options, then)

        def swap(one: str, other: str) -> None:
            self.draft.swap_tracks(one, other)
            self.session.keep_draft()
            self.begin()

        choose(
            _("Which track is named wrongly?"),
            [company for company in COMPANIES if alike[company]],
            lambda one: choose(_("Whose is it?"), alike[one], partial(swap, one)),
        )
