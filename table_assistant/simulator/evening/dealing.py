"""Set-up, Information, Supply and Demand: cards are dealt, piled, bid for and taken."""

from dataclasses import replace

from table_assistant.core.cards import MARKET_BACK, Card, Kind
from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Bid, PairRevealed
from table_assistant.rules.phases import Phase
from table_assistant.simulator.evening import places
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.evening.stage import DemoSteps
from table_assistant.simulator.game.decks import NOTES
from table_assistant.simulator.game.happenings import PilesBuilt
from table_assistant.simulator.view import layout

PAIRS = [("pair", row) for row in range(len(COMPANIES))]
PILES = [("pile", number) for number in range(1, layout.PILES + 1)]
CLEAR_OF_BIDS = COMPANIES[:-1]  # a mug or an arm on the last tower would hide bids too
PIZZA_SECONDS = 40 * 60


def set_up(evening: Evening, played: PlayedPhase) -> DemoSteps:
    stage = evening.stage
    stage.put_round_marker(evening.setup.rounds - 1)
    for company, space in played.before.spaces.items():
        stage.put_marker(company, space)
    _handle_belongings(evening, *places.MONEY, *places.PORTFOLIOS)
    yield evening.step(_("The markers go on their starts, and everybody takes cash and a share."))
    evening.host.expect("setup")


def _handle_belongings(evening: Evening, *rows: int) -> None:
    """Lays money and portfolios in view, except with the books, which need the whole of each lane."""
    for row in () if evening.keeps_books else rows:
        name = Card.of(Kind.MONEY, evening.rng.choice(NOTES[:-1])) if row in places.MONEY else MARKET_BACK
        evening.stage.lay(("edge", row), places.at_edge(row, name))


def discard(evening: Evening, card: Card) -> None:
    if not evening.keeps_books:
        evening.stage.lay(("edge", places.DISCARDS), places.at_edge(places.DISCARDS, card))


def turn_up(evening: Evening, company: str) -> None:
    row, pair = _place_of(evening, company)
    evening.stage.lay(PAIRS[row], places.face_up(row, pair, at_edge=evening.keeps_books))


def pick_up(evening: Evening, company: str) -> None:
    evening.stage.take(PAIRS[_place_of(evening, company)[0]])


def _place_of(evening: Evening, company: str) -> tuple[int, PairRevealed]:
    """Where a pair lies. The public one has the top row."""
    return next((row, pair) for row, pair in enumerate(reversed(evening.pairs)) if pair.company == company)


def information(evening: Evening, played: PlayedPhase) -> DemoSteps:
    stage, dealer = evening.stage, played.before.turn_order[0]
    stage.take(*PAIRS)
    for row, pair in enumerate(reversed(evening.pairs)):
        if pair.public:
            turn_up(evening, pair.company)
        elif not evening.keeps_books:  # there, players keep them in hand and out of the lanes
            stage.lay(PAIRS[row], places.face_down(row))
    yield evening.step(_("{player} deals the forecasts."), dealer)
    if evening.sees_table and not evening.keeps_books:
        evening.expects.in_step(played.before, "information", "bonds", "supply")
    yield from peek(evening, dealer)
    if evening.has(Habit.LAMP):
        stage.switch_lamp_on()
        yield evening.step(_("It is getting dark, and the light changes."), habit=Habit.LAMP)


def peek(evening: Evening, player: int) -> DemoSteps:
    """Holds a secret pair face up and still, for as long as the camera cares to look."""
    if not evening.has(Habit.PEEK):
        return
    turn = evening.played(Phase.INFORMATION).before.turn_order.index(player)
    row, pair = _place_of(evening, evening.pairs[turn * evening.setup.private_pairs].company)
    evening.stage.lay(PAIRS[row], places.face_up(row, pair))
    step = evening.step(
        _("{player} looks at a secret pair. The assistant keeps it secret."), player, Habit.PEEK
    )
    hand = places.holding_hand(row, evening.setup.players[player].colour)
    yield replace(step, scene=replace(step.scene, hands=(*step.scene.hands, hand)), hand=None, seconds=5)
    evening.stage.lay(PAIRS[row], [] if evening.keeps_books else places.face_down(row))
    yield evening.step(_("{player} puts the pair back."), player)


def supply(evening: Evening, played: PlayedPhase) -> DemoSteps:
    (built,), stage = played.of(PilesBuilt), evening.stage
    columns = places.LEDGER_PILE_COLUMNS if evening.keeps_books else places.PILE_COLUMNS
    for number, pile in enumerate(built.piles, 1):
        stage.lay(PILES[number - 1], layout.pile_cards(number, [card.visible for card in pile], columns))
    yield evening.step(_("The players build the piles, some cards face up and some face down."))
    if evening.sees_table:
        evening.expects.in_step(played.before, "supply", "demand")
    if evening.has(Habit.MUG):
        stage.put_mug(evening.rng.choice(CLEAR_OF_BIDS))
        yield evening.step(_("Only what the mug covers is in doubt."), habit=Habit.MUG)
    if evening.has(Habit.RESTING_ARM):
        player = evening.anybody()
        stage.rest_arm(evening.rng.choice(CLEAR_OF_BIDS), evening.setup.players[player].colour)
        yield evening.step(
            _("{player} leans on the board. The rest of it is still read."), player, Habit.RESTING_ARM
        )


def bidding(evening: Evening, played: PlayedPhase) -> DemoSteps:
    stage, bids = evening.stage, played.of(Bid)
    for number, bid in enumerate(bids, 1):
        stage.put_meeple(evening.setup.players[bid.player].colour, bid.pile, bid.amount)
        caption, passing = (
            _("{player} bids {bid} for pile {pile}."),
            number not in (len(bids) // 2, len(bids)),
        )
        yield evening.step(caption, bid.player, passing=passing, bid=money(bid.amount), pile=bid.pile)
    evening.expects.in_step(played.before, "demand" if evening.sees_table else "up_to_auction")
    evening.expects.prices(played.before.prices)
    if evening.has(Habit.BUMP):
        stage.bump()
        yield evening.step(_("The assistant finds the board again by itself."), habit=Habit.BUMP)
    if evening.has(Habit.PAUSE):
        waiting = evening.host.screen
        step = evening.step(_("Forty minutes pass, and the screen waits."), habit=Habit.PAUSE)
        yield replace(step, seconds=PIZZA_SECONDS)
        if evening.host.screen != waiting:
            raise evening.host.surprise("no change during a pause")


def take_piles(evening: Evening) -> Habit | None:
    habit = Habit.MEEPLES_LEFT if evening.has(Habit.MEEPLES_LEFT) else None
    evening.stage.take(*PILES)
    evening.stage.end_auction(leave_meeples=habit is not None)
    _handle_belongings(evening, evening.rng.choice(places.MONEY), evening.rng.choice(places.PORTFOLIOS))
    return habit


def demand(evening: Evening, played: PlayedPhase) -> DemoSteps:
    yield from bidding(evening, played)
    habit = take_piles(evening)
    yield evening.step(_("Everybody pays and takes their pile."), habit=habit)
    # A meeple that was left on the very space of its next bid is no bid that anybody could see.
    if evening.sees_table or not (habit or evening.has(Habit.MEEPLES_LEFT, rounds_ago=1)):
        evening.expects.in_step(played.before, "action")
