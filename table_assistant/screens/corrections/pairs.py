"""Pairs entered by hand, and pairs that are left over from the last round."""

from collections.abc import Mapping

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import CardsLeft, Event, PairRevealed, PairWithdrawn
from table_assistant.rules.game import Game
from table_assistant.rules.market import FORECAST, follow_forecast
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.examples import offer_card
from table_assistant.screens.pages import pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name

EXPANSION_FORECASTS = ("+4", "+3", "+2", "+1", "-1", "-2", "-3", "-4", "$", "$$", "$$$")


def any_forecast(session: GameSession) -> list[str]:
    """Every value that can be picked when the six are not known: the usual ones and those taught."""
    taught = session.sight.taught.cards if session.sight.taught else ()
    values = sorted(name.removeprefix("forecast/") for name in taught if name.startswith("forecast/"))
    own = [*session.game.rules.fixed_forecasts, *filter(FORECAST.fullmatch, values)]
    return list(dict.fromkeys([*EXPANSION_FORECASTS, *own]))


def last_rounds_pairs(game: Game) -> Mapping[str, str]:
    if game.phase is Phase.ROUND_END:
        return game.forecasts(game.round)
    return game.forecasts(game.rounds[-2]) if game.round_number > 1 else {}


def watch_for_clearing(session: GameSession) -> None:
    game, sight = session.game, session.sight
    old = last_rounds_pairs(game)
    if not game.cards_left and game.phase is Phase.ROUND_END:
        # The pair that followed by elimination may be laid down only now.
        if (
            any(
                sight.reading.pairs.get(company) == old[company]
                for company in old.keys() - game.round.pairs.keys()
            )
            and len(sight.reading.pairs) == 1
        ):
            session.do(CardsLeft(True), quietly=True)
        return
    if not (game.cards_left and sight.sees_cards):
        return
    same = sum(forecast in (None, old.get(company)) for company, forecast in sight.reading.pairs.items())
    # Mostly different pairs mean a new deal, though no empty table was seen in between.
    if same == 0 or same < len(sight.reading.pairs) - same:
        session.do(CardsLeft(False), quietly=True)


def waiting_for_clearing(session: GameSession) -> bool:
    return session.game.cards_left and session.sight.reads("forecast/") and bool(session.sight.reading.pairs)


def enter_pair(session: GameSession, *, public: bool = False) -> None:
    game = session.game
    known = game.forecasts(game.round)
    options = [
        (Row(company, company_name(company), known.get(company, ""), company=company), company)
        for company in COMPANIES
    ]
    waiting = [("wait", "")] if waiting_for_clearing(session) else []
    options += [(Row(key, _("Stop waiting: read the cards as they lie")), value) for key, value in waiting]
    hidden = [company for company in COMPANIES if company not in known]
    # A company card in view, or a marker that has moved, is most likely the one that was revealed.
    markers, spaces = session.sight.markers(game), game.spaces
    hidden.sort(key=lambda c: (c not in session.sight.reading.pairs, markers.get(c, spaces[c]) == spaces[c]))

    def chosen(company: str) -> None:
        if company:
            _pick_forecast(session, company, public)
        else:
            session.do(CardsLeft(False))

    start = "wait" if waiting else next(iter(hidden), "")
    pick(session.stack, Screen("pick_company", _("Which company?")), options, chosen, start)


def _pick_forecast(session: GameSession, company: str, public: bool) -> None:
    game = session.game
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
        happened: list[Event] = [PairWithdrawn(owners[value])] if value in owners else []
        happened.append(PairRevealed(company, value, public) if value else PairWithdrawn(company))
        session.do(*happened)
        # The camera must not put back what the players have just corrected.
        session.sight.hold_pairs(*(COMPANIES if public else [company, owners.get(value, company)]))
        if value and (card := session.sight.mate(company)):
            offer_card(session, card, f"forecast/{value}")

    start, seen = game.after_action(played)[company], session.sight.markers(game).get(company)
    fitting = [value for value in free if seen != start and follow_forecast(track, start, value).end == seen]
    title = _("Which forecast for {company}?").format(company=company_name(company))
    lines = (_("Not listed? The menu can correct a die."),) if played.dice else ()
    pick(session.stack, Screen("pick_forecast", title, lines), options, chosen, next(iter(fitting), ""))
