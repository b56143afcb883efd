"""Pairs entered by hand."""

from functools import partial

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Event, PairRevealed, PairWithdrawn
from table_assistant.rules.market import EXPANSION_FORECASTS, FORECAST, follow_forecast
from table_assistant.screens.corrections.examples import offer_card
from table_assistant.screens.pages import pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name
from table_assistant.tracking.open_pairs import mate_of
from table_assistant.tracking.story import Marker, Source


def any_forecast(session: GameSession) -> list[str]:
    """Every value that can be picked when the six are not known: the usual ones and those taught."""
    taught = session.camera.taught.cards if session.camera.taught else ()
    values = sorted(card.value for card in taught if card.kind is Kind.FORECAST)
    own = [*session.game.rules.fixed_forecasts, *filter(FORECAST.fullmatch, values)]
    return list(dict.fromkeys([*EXPANSION_FORECASTS, *own]))


def enter_pair(session: GameSession, *, public: bool = False) -> None:
    story, known = session.story, session.story.forecasts
    options = [(Row(c, company_name(c), known.get(c, ""), company=c), c) for c in COMPANIES]
    # A marker that has moved is most likely the one whose pair was revealed.
    hidden = sorted(story.unknown, key=lambda company: story.markers[company] is not Marker.ASTRAY)
    screen = Screen("pick_company", _("Which company?"))
    pick(
        session.stack, screen, options, partial(pick_forecast, session, public=public), next(iter(hidden), "")
    )


def pick_forecast(session: GameSession, company: str, *, public: bool = False) -> None:
    game, story = session.game, session.story
    played, track = game.round, game.setup.tracks[company]
    others = {c: f for c, f in played.pairs.items() if c != company and not (public and c == played.public)}
    unused = game.unused_forecasts(played, but_for=company)
    if unused is not None and public and played.public not in (None, company):
        unused.append(played.pairs[played.public or ""])
    free = any_forecast(session) if unused is None else list(dict.fromkeys(unused))
    options = [(Row(value, value), value) for value in free]
    owners = {value: owner for owner, value in others.items() if value not in free}
    for value, owner in owners.items():
        taken = _("now with {company}").format(company=company_name(owner))
        options.append((Row(value, value, taken, tone=Tone.QUIET), value))
    if company in played.pairs:
        options.append((Row("hidden", _("Not revealed yet")), ""))

    def chosen(value: str) -> None:
        # A guess gives way by itself.
        is_held = value in owners and story.sources.get(owners[value]) is not Source.GUESSED
        happened: list[Event] = [PairWithdrawn(owners[value])] if is_held else []
        session.do(*happened, PairRevealed(company, value, public) if value else PairWithdrawn(company))
        if value and (card := mate_of(company, session.camera.with_cards)):
            offer_card(session, card, Card.of(Kind.FORECAST, value))

    start, seen = story.starts[company], session.view.marker(company)
    has_moved = game.forecasts_applied and seen != start
    fitting = [value for value in free if has_moved and follow_forecast(track, start, value).end == seen]
    title = _("Which forecast for {company}?").format(company=company_name(company))
    lines = (_("Not listed? The menu can correct a die."),) if played.dice else ()
    pick(session.stack, Screen("pick_forecast", title, lines), options, chosen, next(iter(fitting), ""))
