"""Closing prices, set by touching the tracks, by typing or with the buttons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import MarkerSet
from table_assistant.rules.game import Game
from table_assistant.screens.pages import Values
from table_assistant.screens.screen import Path, Paths, Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.tally import Count, Tally
from table_assistant.screens.wording import company_name, track_of


def price_tracks(session: GameSession, companies: Sequence[str] = COMPANIES, cursor: str = "") -> Paths:
    game = session.game

    def track(company: str) -> Path:
        is_set = company == cursor or company not in session.now.unpriced
        note = money(game.prices[company]) if is_set else "?"
        return replace(track_of(game, company, game.spaces[company]), note=note, is_set=is_set)

    return Paths(tuple(map(track, companies)), cursor)


def track_values(game: Game, companies: Sequence[str], put: Callable[[str, int], object]) -> Values:
    return {
        f"space/{company}/{space}": partial(put, company, space)
        for company in companies
        for space in range(1, len(game.setup.tracks[company].prices) + 1)
    }


class PriceEntry(Tally):
    """Sets each company's marker in turn. The tracks are shown in place of a list."""

    def __init__(self, session: GameSession, companies: Sequence[str], done: Callable[[], object]) -> None:
        super().__init__(self._tracks, lambda: list(map(self._count, companies)), done)
        self.session, self.companies = session, companies

    def screen(self) -> Screen:
        return replace(super().screen(), rows=())

    def values(self) -> Values:
        return track_values(self.session.game, self.companies, self._touch)

    def move(self, step: int) -> None:
        company, game = self.companies[self.cursor], self.session.game
        if step > 0 and company in self.session.now.unpriced:
            self._put(company, game.spaces[company])
        super().move(step)

    def type(self, text: str) -> None:
        """Takes a price, not a space. While the figure is rubbed out, the marker stays where it is."""
        company, game = self.companies[self.cursor], self.session.game
        prices = game.setup.tracks[company].prices
        if self.typing.take(text, game.prices[company], max(prices)) and self.typing.digits:
            price = int(self.typing.digits)
            if price in prices:
                self._put(company, prices.index(price) + 1)
            else:
                refusal = _("{company} has no space for {price}.")
                self.session.stack.tell(refusal.format(company=company_name(company), price=money(price)))
                self.typing.reset()

    def _tracks(self) -> Screen:
        company = self.companies[self.cursor]
        figure = price_tracks(self.session, self.companies, company)
        if self.typing.digits == "":
            paths = (replace(path, note="$") if path.company == company else path for path in figure.paths)
            figure = replace(figure, paths=tuple(paths))
        return Screen("prices_tally", _("Closing prices"), figure=figure)

    def _count(self, company: str) -> Count:
        game = self.session.game
        spaces = len(game.setup.tracks[company].prices)
        return Count(
            Row(company, company), game.spaces[company], spaces, partial(self._put, company), least=1
        )

    def _put(self, company: str, space: int) -> None:
        self.session.do(MarkerSet(company, space))

    def _touch(self, company: str, space: int) -> None:
        self._put(company, space)
        self.point(self.companies.index(company))
        if self.cursor + 1 < len(self.companies) or not self.session.now.unpriced:
            self.move(1)


def enter_prices(
    session: GameSession, companies: Sequence[str] = COMPANIES, done: Callable[[], object] = tuple
) -> None:
    session.stack.open(PriceEntry(session, companies, done))
