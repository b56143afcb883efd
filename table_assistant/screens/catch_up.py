"""Pairs are being revealed, and nobody has pressed NEXT."""

from table_assistant.core.language import _
from table_assistant.rules.engine import apply
from table_assistant.rules.events import Advanced, Event
from table_assistant.rules.market import follow_forecast
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.markers import Difference, expected_spaces
from table_assistant.screens.corrections.pairs import last_rounds_pairs
from table_assistant.screens.pages import Action, Item, Question
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.session import GameSession


def revealing(session: GameSession) -> bool:
    """Whether more pairs lie in view than the public one."""
    game = session.game
    if game.phase is Phase.MOVEMENT or (game.phase is Phase.ROUND_END and game.last_round):
        return False
    pairs = session.sight.fresh_pairs(game)
    old = last_rounds_pairs(game)
    same = sum(old.get(company, forecast) == forecast for company, forecast in pairs.items())
    if game.phase is Phase.ROUND_END and 2 * same >= len(pairs):
        return False  # this round's, revealed late
    if len(pairs) > 1 and pairs.items() <= old.items():
        return False  # last round's, which a hand had hidden for a while
    public = None if game.phase is Phase.ROUND_END else game.round.public
    companies = set(pairs)
    if game.phase in (Phase.ACTION, Phase.SELLING) and not game.cards_left:
        # A company card is sign enough here, where its marker's move would pass for a Boom or Bust.
        companies |= session.sight.reading.pairs.keys() - session.sight.held_pairs.keys()
    others = len(companies - {public})
    # While the public pair is being dealt, a single pair is that one, or is put in its place.
    may_be_public = public is None or (game.phase is Phase.INFORMATION and len(pairs) == 1)
    return others > (1 if game.setup.public_pair and may_be_public else 0)


def _missed_moves(session: GameSession, *before: Event) -> list[Event]:
    """The Booms and Busts that were played before the pairs appeared, where they are evident."""
    game, sight = apply(session.game, *before), session.sight
    if game.phase is Phase.SELLING:
        return []
    pairs, now, missed = sight.pairs(game), sight.markers(game), []
    for company, expected in expected_spaces(game).items():
        seen = sight.before_pairs.get(company, expected)
        track = game.setup.tracks[company]
        by_forecast = company in pairs and follow_forecast(track, expected, pairs[company]).end == seen
        if seen == expected or (by_forecast and now.get(company) == seen):
            continue
        found = Difference(game, company, seen)
        if story := found.evident_story():
            missed += found.told_as(story)
    return missed


def offer_catch_up(session: GameSession) -> Question:
    def catch_up() -> None:
        before = [Advanced()] if session.game.phase is Phase.ROUND_END else []
        session.jump(Phase.MOVEMENT, *before, *_missed_moves(session, *before))

    def not_yet() -> None:
        session.sight.hold_pairs(*session.sight.reading.pairs)

    screen = Screen(
        "catch_up", _("Are you revealing pairs already?"), (_("Pairs lie face up, as they do in Movement."),)
    )
    yes = _("Yes, catch up to Movement")
    if session.game.phase is Phase.ROUND_END:
        yes = _("Yes, and round {round} has been played up to here").format(
            round=session.game.round_number + 1
        )
    items = [
        Item(Row("catch_up", yes), catch_up, verb=_("Catch up")),
        Item(Row("not_yet", _("No, not yet")), not_yet),
    ]
    return Question(screen, items, Action(_("Not yet"), not_yet))
