"""Tells the table what is new: by chime, by voice, and with the whole screen for a split or a bankruptcy."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMPANY_NAMES
from table_assistant.rules import auction
from table_assistant.rules.game import Game
from table_assistant.rules.market import BANKRUPTCY, SPLIT, Journey, Payout
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens import headlines
from table_assistant.screens.phases.page import PhasePage
from table_assistant.screens.requests import Chime, Headline, Interlude, Request, Topic
from table_assistant.screens.screen import MarketEvent, Notice, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import holders_must, name_of, track_of
from table_assistant.tracking.doubts import parts_in_doubt
from table_assistant.tracking.story import Place

CHIMES = {SPLIT: Chime.SPLIT, BANKRUPTCY: Chime.BANKRUPTCY}

Paid = tuple[int, str, Payout]  # round and company


@dataclass(frozen=True)
class Announced:
    """What the table has been told of a game."""

    game_id: int = 0
    game: Game | None = None
    place: Place | None = None
    payouts: Counter[Paid] = field(default_factory=Counter)
    alarm: Notice | None = None

    @classmethod
    def of(cls, session: GameSession, page: PhasePage) -> "Announced":
        notice = page.prompt.screen.notice
        alarm = notice if notice and notice.tone is Tone.BAD else None
        return cls(session.game_id, session.game, page.place, Counter(_payouts(session)), alarm)


def news(old: Announced, new: Announced, page: PhasePage, *, by_camera: bool) -> Iterator[Request]:
    game, place = new.game, new.place
    assert game and place
    before = old.game if old.game_id == new.game_id else None
    if new.alarm != old.alarm:
        yield Headline(Topic.ALARM, new.alarm.text if new.alarm else "")
        yield from [Chime.ALERT] if new.alarm else []
    if before and before.round_number == game.round_number:
        yield from _entries(before, game, page, by_camera=by_camera)
    yield from _paid(game, new.payouts - old.payouts) if before else [Headline(Topic.NEWS)]
    if place != old.place or not before:
        began = old.place.round if before and old.place and old.place.phase in round_phases(game.setup) else 0
        is_new_round = place.round > began and place.phase in round_phases(game.setup)
        yield Headline(Topic.TURN)
        shown = page.session.game
        yield Headline(
            Topic.PHASE, headlines.opening(shown, place.step, page.prompt.screen, is_new_round=is_new_round)
        )


def _entries(before: Game, game: Game, page: PhasePage, *, by_camera: bool) -> Iterator[Request]:
    was, now = before.round, game.round
    if by_camera and len(now.moves) + len(now.pairs) > len(was.moves) + len(was.pairs):
        yield Chime.TICK
    if now.moves[: len(was.moves)] != was.moves:
        yield Headline(Topic.NEWS)
    elif game.phase in (Phase.ACTION, Phase.SELLING):
        for made, journey in game.action(now)[len(was.moves) :]:
            if made.company not in page.session.now.doubted("before"):
                yield Headline(Topic.NEWS, headlines.move_told(game, made, journey))
    if now.bids != was.bids and before.phase is game.phase is Phase.DEMAND:
        waiting = auction.still_to_bid(game)
        text = _("{player} to bid.").format(player=name_of(game, waiting[0])) if waiting else ""
        yield Headline(Topic.TURN, text or _("Pay and take your piles"))


def _journeys(game: Game, number: int) -> Iterator[tuple[str, Journey]]:
    played = game.rounds[number - 1]
    yield from ((made.company, journey) for made, journey in game.action(played))
    if number < game.round_number or game.forecasts_applied:
        yield from game.movement(played).items()


def _payouts(session: GameSession) -> Iterator[Paid]:
    """Those beyond doubt, of this round and of the last, which may have ended with the same reading."""
    game = session.game
    doubts = session.story.doubts | parts_in_doubt(session.now.doubts)
    for number in range(max(1, game.round_number - 1), game.round_number + 1):
        for company, journey in _journeys(game, number):
            for payout in journey.payouts:
                if (number, company, "outcome" if payout in CHIMES else "payouts") not in doubts:
                    yield number, company, payout


def _paid(game: Game, new: Counter[Paid]) -> Iterator[Request]:
    for number, company in dict.fromkeys(paid[:2] for paid in new):
        own = Counter(
            {payout: count for (*where, payout), count in new.items() if where == [number, company]}
        )
        for moved, journey in reversed(list(_journeys(game, number))):
            if moved != company or not (
                due := tuple(payout for payout in journey.payouts if own[payout] > 0)
            ):
                continue
            own.subtract(due)
            for payout in dict.fromkeys(payout for payout in due if payout in CHIMES):
                yield CHIMES[payout]
                yield Interlude(event_screen(game, company, journey, payout))
            yield Headline(Topic.NEWS, holders_must(company, Journey(0, (), due), game.rules))


def event_screen(game: Game, company: str, journey: Journey, payout: Payout) -> Screen:
    figure = MarketEvent(payout.kind, track_of(game, company, journey.start, journey.visited))
    name = COMPANY_NAMES[company]
    if payout == BANKRUPTCY:
        line = _("Holders discard all its cards, split ones too.")
        return Screen("bankruptcy", _("{company} is bankrupt!").format(company=name), (line,), figure)
    line = _("Holders take {bonus} for each card already split, then split their ordinary cards.")
    line = line.format(bonus=money(game.rules.split_bonus))
    return Screen("split", _("{company} splits!").format(company=name), (line,), figure)
