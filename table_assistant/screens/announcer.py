"""Tells the table what is new: by chime, by voice, and with the whole screen for a split or a bankruptcy."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from table_assistant.core.language import N_, _, joined
from table_assistant.core.money import money
from table_assistant.core.names import COMPANY_NAMES
from table_assistant.rules import auction
from table_assistant.rules.game import Game
from table_assistant.rules.market import BANKRUPTCY, SPLIT, MarkerMove, Payout
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens import headlines
from table_assistant.screens.phases.page import PhasePage
from table_assistant.screens.requests import Chime, Headline, Interlude, Request, Topic
from table_assistant.screens.screen import MarketEvent, Notice, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.story import headline
from table_assistant.screens.wording import holders_must, name_of, track_of
from table_assistant.tracking.story import Place

CHIMES = {SPLIT: Chime.SPLIT, BANKRUPTCY: Chime.BANKRUPTCY}
WITHDRAWALS = {
    SPLIT: (N_("{company} did not split after all."), N_("Give back the money, and move those cards back.")),
    BANKRUPTCY: (N_("{company} is not bankrupt after all."), N_("Take back the cards that you discarded.")),
}
DIVIDEND_WITHDRAWN = (N_("{company} pays no dividend after all."), N_("Give back the money."))

Paid = tuple[int, str, Payout]  # round and company


@dataclass(frozen=True)
class Announced:
    """What the table has been told of a game."""

    game_id: int = 0
    game: Game | None = None
    place: Place | None = None
    told: Counter[Paid] = field(default_factory=Counter)  # of this round and the last
    fresh: Counter[Paid] = field(default_factory=Counter)  # just now
    withdrawn: Counter[Paid] = field(default_factory=Counter)  # likewise
    alarm: Notice | None = None

    def followed_by(self, session: GameSession, page: PhasePage) -> "Announced":
        """What has been told once this page is shown. A payout stays told while it is merely in doubt."""
        notice, game = page.prompt.screen.notice, session.game
        alarm = notice if notice and notice.tone is Tone.BAD else None
        sure = Counter(_sure_payouts(session))
        recent = Counter(
            {paid: count for paid, count in self.told.items() if paid[0] >= game.round_number - 1}
        )
        told = recent if self.game_id == session.game_id else sure
        withdrawn = told
        for story in (session.story, *session.now.rivals()) if told else ():
            withdrawn = withdrawn - (withdrawn & Counter(_payouts(story.game)))
        return Announced(
            session.game_id, game, page.place, (told - withdrawn) | sure, sure - told, withdrawn, alarm
        )


def news(old: Announced, new: Announced, page: PhasePage, *, by_camera: bool) -> Iterator[Request]:
    game, place = new.game, new.place
    assert game and place
    before = old.game if old.game_id == new.game_id else None
    if new.alarm != old.alarm:
        yield Headline(Topic.ALARM, new.alarm.text if new.alarm else "")
        yield from [Chime.ALERT] if new.alarm else []
    if before and before.round_number == game.round_number:
        yield from _entries(before, game, page, by_camera=by_camera)
    yield from _withdrawn(new.withdrawn) if by_camera else ()
    yield from _paid(game, new.fresh) if before else [Headline(Topic.NEWS)]
    if before and old.place and old.place < (end := _end_of(game, old.place)) <= place:
        yield from (Headline(Topic.NEWS, text) for text in [headline(page.session.known, end.round)] if text)
    if place != old.place or not before:
        began = old.place.round if before and old.place and old.place.phase in round_phases(game.setup) else 0
        is_new_round = place.round > began and place.phase in round_phases(game.setup)
        yield Headline(Topic.TURN)
        shown = page.session.game
        yield Headline(
            Topic.PHASE, headlines.opening(shown, place.step, page.prompt.screen, is_new_round=is_new_round)
        )


def _end_of(game: Game, place: Place) -> Place:
    """The end of that place's round. Score only has none, and gives the place itself."""
    return Place.of(game.setup, place.round, Phase.ROUND_END) if game.setup.has_rounds else place


def _entries(before: Game, game: Game, page: PhasePage, *, by_camera: bool) -> Iterator[Request]:
    was, now = before.round, game.round
    if by_camera and len(now.moves) + len(now.pairs) > len(was.moves) + len(was.pairs):
        yield Chime.TICK
    if now.moves[: len(was.moves)] != was.moves:
        yield Headline(Topic.NEWS)
    elif game.phase in (Phase.DEMAND, Phase.ACTION, Phase.SELLING):
        for made, move in game.action(now)[len(was.moves) :]:
            if made.company not in (*page.session.now.doubted("before"), *page.session.now.unpriced):
                yield Headline(Topic.NEWS, headlines.move_told(game, made, move))
    if now.bids != was.bids and before.phase is game.phase is Phase.DEMAND:
        waiting = auction.still_to_bid(game)
        text = _("{player} to bid.").format(player=name_of(game, waiting[0])) if waiting else ""
        yield Headline(Topic.TURN, text or _("Pay and take your piles"))


def _marker_moves(game: Game, number: int) -> Iterator[tuple[str, MarkerMove]]:
    played = game.rounds[number - 1]
    yield from ((made.company, move) for made, move in game.action(played))
    if number < game.round_number or game.forecasts_applied:
        yield from game.movement(played).items()


def _payouts(game: Game) -> Iterator[Paid]:
    """The payouts of this round and of the last, which may have ended with the same reading."""
    for number in range(max(1, game.round_number - 1), game.round_number + 1):
        for company, move in _marker_moves(game, number):
            yield from ((number, company, payout) for payout in move.payouts)


def _sure_payouts(session: GameSession) -> Iterator[Paid]:
    for number, company, payout in _payouts(session.game):
        if (number, company, "outcome" if payout in CHIMES else "payouts") not in session.now.unsure:
            yield number, company, payout


def _withdrawn(payouts: Iterable[Paid]) -> Iterator[Request]:
    """Says that the camera has taken a payout back. Players who undo or correct one know that they have."""
    for _number, company, payout in payouts:
        title, line = (_(text) for text in WITHDRAWALS.get(payout, DIVIDEND_WITHDRAWN))
        title = title.format(company=COMPANY_NAMES[company])
        yield Chime.ALERT
        yield Interlude(Screen("withdrawn", title, (line,)))
        yield Headline(Topic.NEWS, joined(" ", (title, line)))


def _paid(game: Game, new: Counter[Paid]) -> Iterator[Request]:
    for number, company in dict.fromkeys(paid[:2] for paid in new):
        own = Counter(
            {payout: count for (*where, payout), count in new.items() if where == [number, company]}
        )
        for moved, move in reversed(list(_marker_moves(game, number))):
            if moved != company or not (due := tuple(payout for payout in move.payouts if own[payout] > 0)):
                continue
            own.subtract(due)
            for payout in dict.fromkeys(payout for payout in due if payout in CHIMES):
                yield CHIMES[payout]
                yield Interlude(event_screen(game, company, move, payout))
            yield Headline(Topic.NEWS, holders_must(company, MarkerMove(0, (), due), game.rules))


def event_screen(game: Game, company: str, move: MarkerMove, payout: Payout) -> Screen:
    figure = MarketEvent(payout.kind, track_of(game, company, move.start, move.visited))
    name = COMPANY_NAMES[company]
    if payout == BANKRUPTCY:
        line = _("Holders discard all its cards, split ones too.")
        return Screen("bankruptcy", _("{company} is bankrupt!").format(company=name), (line,), figure)
    line = _("Holders take {bonus} for each card already split, then split their ordinary cards.")
    line = line.format(bonus=money(game.rules.split_bonus))
    return Screen("split", _("{company} splits!").format(company=name), (line,), figure)
