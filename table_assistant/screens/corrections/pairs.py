"""Pairs entered by hand, on a grid in which every company and forecast keeps its place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from table_assistant.core.cards import Card, Kind
from table_assistant.core.inputs import Press
from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import PairRevealed, PairWithdrawn
from table_assistant.rules.market import EXPANSION_FORECASTS, FORECAST
from table_assistant.screens.corrections.examples import offer_card
from table_assistant.screens.corrections.moves import way_taken
from table_assistant.screens.pages import Action, Page, Values
from table_assistant.screens.screen import PairGrid, PairRow, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name, outcome
from table_assistant.tracking.open_pairs import mate_of
from table_assistant.tracking.story import Marker, PairSource


def any_forecast(session: GameSession) -> list[str]:
    """Every value that can be picked when the six are not known: the usual ones and those taught."""
    taught = session.camera.taught.cards if session.camera.taught else ()
    values = sorted(card.value for card in taught if card.kind is Kind.FORECAST)
    own = [*session.game.rules.fixed_forecasts, *filter(FORECAST.fullmatch, values)]
    return list(dict.fromkeys([*EXPANSION_FORECASTS, *own]))


def pair_grid(session: GameSession, cursor: str = "") -> PairGrid:
    game, now = session.game, session.now
    moves = game.movement(game.round) if game.forecasts_applied else {}
    unused = game.unused_forecasts(game.round)

    def row(company: str) -> PairRow:
        forecast = _shown_forecast(session, company)
        if not forecast or company not in moves or company in (*now.unpriced, *game.round.closing):
            return PairRow(company, forecast)
        move = now.sure_of(company, moves[company])
        if not move.payouts:
            return PairRow(company, forecast, way_taken(game, company, move))
        # There is room for one payout, and the notice tells them all.
        chief = [paid for paid in move.payouts if not paid.dollars] or move.payouts
        note = outcome(replace(move, payouts=tuple(chief)))
        price = money(game.setup.tracks[company].price(move.end))
        return PairRow(company, forecast, joined(" · ", (note, price)) if move.visited else note, Tone.WARN)

    columns = _columns(session)
    taken = tuple(value for value in columns if value and unused is not None and value not in unused)
    return PairGrid(columns, tuple(map(row, COMPANIES)), taken, cursor)


def pair_values(session: GameSession, put: Callable[[str, str], object]) -> Values:
    return {f"pair/{c}/{value}": partial(put, c, value) for c in COMPANIES for value in _columns(session)}


def set_pair(session: GameSession, company: str, forecast: str, *, public: bool = False) -> None:
    """Enters a pair, or with no forecast withdraws it. A company that had that forecast gives it up."""
    game, story = session.game, session.story
    played = game.round
    if not forecast:
        if company in played.pairs:
            session.do(PairWithdrawn(company))
        return
    if company in played.pairs and forecast == _shown_forecast(session, company):
        return
    unused = game.unused_forecasts(played, but_for=company)
    others = (c for c, own in played.pairs.items() if own == forecast and c != company)
    owner = next(others, None) if unused is not None and forecast not in unused else None
    # A guess gives way by itself.
    freed = [PairWithdrawn(owner)] if owner and story.sources.get(owner) is not PairSource.GUESSED else []
    session.do(*freed, PairRevealed(company, forecast, public))
    if card := mate_of(company, session.camera.with_cards):
        offer_card(session, card, Card.of(Kind.FORECAST, forecast))


class PairEntry(Page):
    """The grid with a cursor: UP and DOWN move along a company's row, and NEXT enters it and goes on."""

    def __init__(self, session: GameSession, company: str, *, public: bool) -> None:
        self.session, self.public = session, public
        # A camera tells the other pairs, and there is only one public pair.
        self.is_for_one = public or session.camera.reads_markers(session.game.setup)
        self._point(company)

    def describe(self) -> Screen:
        title = _("Which pair is public?") if self.public else _("Which forecast for {company}?")
        figure = pair_grid(self.session, f"pair/{self.company}/{self.forecast}")
        line = _("Touch a forecast, or move to it and press NEXT.")
        return Screen("pairs", title.format(company=company_name(self.company)), (line,), figure)

    def actions(self) -> dict[Press, Action]:
        at = COMPANIES.index(self.company)
        back = Action(_("Previous"), lambda: self._point(COMPANIES[at - 1]))
        return {
            Press.NEXT: Action(_("Next"), lambda: self._put(self.company, self.forecast)),
            Press.BACK: back if at else Action(_("Back"), self.go_back),
            Press.UP: Action(_("Left"), partial(self._step, -1)),
            Press.DOWN: Action(_("Right"), partial(self._step, 1)),
        }

    def values(self) -> Values:
        return pair_values(self.session, self._put)

    def _offered(self) -> list[str]:
        """The cells that the cursor stops on. For a new pair, it passes over the forecasts that are taken."""
        grid = pair_grid(self.session)
        is_new = not (self.is_for_one or _shown_forecast(self.session, self.company))
        return [value for value in grid.forecasts if not (is_new and value in grid.taken)]

    def _point(self, company: str) -> None:
        self.company, self.forecast = company, _shown_forecast(self.session, company)
        if not (self.forecast or self.is_for_one):
            self._step(1)

    def _step(self, way: int) -> None:
        offered = self._offered()
        at = offered.index(self.forecast) if self.forecast in offered else 0
        self.forecast = offered[(at + way) % len(offered)]

    def _put(self, company: str, forecast: str) -> None:
        session, later = self.session, COMPANIES[COMPANIES.index(company) + 1 :]
        is_change = forecast != _shown_forecast(session, company)
        if is_change and self.is_for_one:
            self.close()
        if is_change:
            set_pair(session, company, forecast, public=self.public)
        if later and (session.story.unknown or not is_change):
            self._point(later[0])
        else:
            self.close()


def enter_pairs(session: GameSession, company: str = "", *, public: bool = False) -> None:
    story = session.story
    # A marker that has moved is most likely the one whose pair was revealed.
    hidden = sorted(story.unknown, key=lambda one: story.markers[one] is not Marker.ASTRAY)
    first = story.game.round.public if public else next(iter(hidden), None)
    session.stack.open(PairEntry(session, company or first or COMPANIES[0], public=public))


def _columns(session: GameSession) -> tuple[str, ...]:
    game = session.game
    dealt = game.unused_forecasts(replace(game.round, pairs={})) or any_forecast(session)
    return tuple(dict.fromkeys(("", *dealt, *game.round.pairs.values())))


def _shown_forecast(session: GameSession, company: str) -> str:
    return "" if company in session.now.doubted("forecast") else session.story.forecasts.get(company, "")
