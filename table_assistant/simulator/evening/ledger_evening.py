"""An evening with the ledger: players also lay fees, actions, sales and shown shares where their pile lay."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from table_assistant.core.cards import Card, Kind
from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.rules.phases import Phase
from table_assistant.simulator.evening import action, dealing, guide_evening, movement
from table_assistant.simulator.evening.evening import Acting, Evening
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.evening.stage import DemoSteps
from table_assistant.simulator.game.happenings import ActionPlayed, PaidOut, PileWon, Sold, VarietyShown
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.scene import CARD_SIZE, LaidCard

# Degrees. A pile's row runs across the view, so a card that points at its track lies on its side.
CROSSWISE, SLANTED, POINTING = 0.0, 45.0, 90.0
ROOM = {CROSSWISE: 72.0, SLANTED: 112.0, POINTING: 96.0}  # millimetres of the row that a card takes
ROW_LENGTH = layout.CARD_AREA.width - 30
ROW_SCATTER = (12.0, 6.0)
ROWS = [("row", pile) for pile in range(1, layout.PILES + 1)]

Hands = Mapping[int, Sequence[tuple[Card, float]]]  # each player's cards, with their angles


def row_of(pile: int, cards: Sequence[tuple[Card, float]]) -> list[LaidCard]:
    """Side by side from the bid track on, closing up where the row would be too long."""
    rooms = [ROOM[angle] for _name, angle in cards]
    steps = [(a + b) / 2 for a, b in pairwise(rooms)]
    squeeze = min(1.0, (ROW_LENGTH - CARD_SIZE[1] * 1.2) / (sum(steps) or 1))
    x, laid = layout.slot(0, 0)[0] + 10, []
    for (name, angle), step in zip(cards, [0.0, *steps], strict=False):
        x += step * squeeze
        laid.append(LaidCard(name, (x, layout.pile_y(pile)), angle))
    return laid


def _shown(played: PlayedPhase) -> defaultdict[int, list[tuple[Card, float]]]:
    """One showing serves all of a company's payouts: its first, or its bankruptcy."""
    chosen: dict[str, PaidOut] = {}
    for paid in sorted(played.of(PaidOut), key=lambda paid: paid.payout != BANKRUPTCY):
        chosen.setdefault(paid.company, paid)
    hands: defaultdict[int, list[tuple[Card, float]]] = defaultdict(list)
    for paid in chosen.values():
        for one in paid.shown:
            hands[one.player] += [(Card.of(Kind.SHARE, paid.company), CROSSWISE)] * (one.ordinary + one.split)
    return hands


def _lay(evening: Evening, hands: Hands) -> None:
    won = evening.played(Phase.DEMAND).of(PileWon)
    for player, cards in hands.items():
        piles = [one.bid.pile for one in won if one.bid.player == player]
        for at, pile in enumerate(piles):
            evening.stage.lay(ROWS[pile - 1], row_of(pile, cards[at :: len(piles)]), ROW_SCATTER)


def _gather(evening: Evening) -> DemoSteps:
    if evening.stage.take(*ROWS):
        yield evening.step(_("The cards are gathered up."))


def _show(evening: Evening, hands: Hands, caption: str) -> DemoSteps:
    yield from _gather(evening)
    if any(hands.values()):
        _lay(evening, hands)
        yield evening.step(caption)


def information(evening: Evening, played: PlayedPhase) -> DemoSteps:
    """With the secret pairs in hand, nothing may show that the round has begun."""
    while evening.host.screen.name in ("setup", "round_end"):
        yield from evening.host.press(Press.NEXT, _("The host presses on."))
    yield from dealing.information(evening, played)


def _demand(evening: Evening, played: PlayedPhase) -> DemoSteps:
    if evening.has(Habit.MEEPLES_LEFT, rounds_ago=1):  # a bid on the very same space would never be seen
        evening.stage.end_auction()
        yield evening.step(_("Everybody takes their meeple back."))
    yield from dealing.bidding(evening, played)
    fees: defaultdict[int, list[tuple[Card, float]]] = defaultdict(list)
    for won in played.of(PileWon):
        fees[won.bid.player] += [(c.name, CROSSWISE) for c in won.cards if c.name.kind is Kind.FEE]
    habit = dealing.take_piles(evening)
    _lay(evening, fees)
    yield evening.step(_("Everybody takes their pile, and leaves its fees face up."), habit=habit)
    yield from evening.host.go_on("ledger_fees", _("On to Action."))


def _action(evening: Evening, played: PlayedPhase) -> DemoSteps:
    host = evening.host
    yield from _gather(evening)
    yield from action.action(evening, played)
    yield from host.answer_questions(played.after)
    hands = _shown(played)
    for one in played.of(ActionPlayed):
        hands[one.player] += [(one.card, CROSSWISE)] if one.card else []
    yield from _show(evening, hands, _("What was played, shown or discarded lies where each pile lay."))
    yield from host.go_on("action", _("Every Boom and Bust has been played."))
    if host.screen.name == "ledger_show":
        yield from host.go_on("ledger_show", _("The bank pays what the screen says."))


def _selling(evening: Evening, played: PlayedPhase) -> DemoSteps:
    yield from _gather(evening)
    yield from dealing.peek(evening, evening.anybody())
    for sold in played.of(Sold):
        cards = [
            (Card.of(Kind.SHARE, sale.company), angle)
            for kind, angle in (("half", SLANTED), ("ordinary", POINTING), ("split", CROSSWISE))
            for sale in sold.sales
            for _card in range(getattr(sale, kind))
        ]
        if cards:
            _lay(evening, {sold.player: cards})
            yield evening.step(_("{player} lays down the shares to sell."), sold.player, passing=True)
    yield evening.step(_("Nobody else sells."))
    yield from action.move_early(evening)
    if evening.host.screen.name != "movement":
        yield from evening.host.go_on("ledger_sales", _("The bank pays what the screen says."))
    yield from _gather(evening)


def _movement(evening: Evening, played: PlayedPhase) -> DemoSteps:
    host = evening.host
    yield from movement.movement(evening, played)
    yield from host.answer_questions(played.after)
    for pair in evening.pairs:  # the books need all six, and a marker cannot always tell its own
        yield from host.enter_pair(pair)
    if host.screen.name == "movement":
        yield from host.press(Press.NEXT, _("Every marker has been moved."))
    if played.of(PaidOut):
        yield from _show(evening, _shown(played), _("Holders lay their shares where their pile lay."))
        yield from host.go_on("ledger_show", _("The bank pays what the screen says."))


def _round_end(evening: Evening, played: PlayedPhase) -> DemoSteps:
    host = evening.host
    if played.before.able("declares_dividend"):
        yield from _show(evening, _shown(played), _("Holders lay their shares where their pile lay."))
        yield from host.go_on("ledger_declared", _("The bank pays what the screen says."))
    for variety in played.of(VarietyShown):
        cards = [(Card.of(Kind.SHARE, company), CROSSWISE) for company in variety.companies]
        yield from _show(evening, {variety.player: cards}, _("One card of each company is shown."))
        if not cards:
            yield from host.go_on("round_end", _("There is no card to show."))
            yield from host.choose("0", _("There is no card to show."))
    evening.stage.take(*ROWS)
    yield from movement.round_end(evening, played)


PHASES: dict[Phase, Acting] = guide_evening.PHASES | {
    Phase.INFORMATION: information,
    Phase.DEMAND: _demand,
    Phase.ACTION: _action,
    Phase.SELLING: _selling,
    Phase.MOVEMENT: _movement,
    Phase.ROUND_END: _round_end,
}
