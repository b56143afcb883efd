"""An evening with the ledger: players also lay fees, actions, sales and shown shares where their pile lay."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import _
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import counted_books
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.screens.screen import Screen
from table_assistant.simulator.evening.guide_evening import Evening
from table_assistant.simulator.evening.host import DemoSteps, Mismatch
from table_assistant.simulator.evening.script import PlayedPhase, Slip
from table_assistant.simulator.game.happenings import ActionPlayed, PaidOut, PileWon, Sold, VarietyShown
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.scene import CARD_SIZE, LaidCard

# Degrees. A pile's row runs across the view, so a card that points at its track lies on its side.
CROSSWISE, SLANTED, POINTING = 0.0, 45.0, 90.0
ROOM = {CROSSWISE: 72.0, SLANTED: 112.0, POINTING: 96.0}  # millimetres of the row that a card takes
ROW_LENGTH = layout.CARD_AREA.width - 30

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


def _shown(recorded: PlayedPhase) -> defaultdict[int, list[tuple[Card, float]]]:
    """One showing serves all of a company's payouts: its first, or its bankruptcy."""
    chosen: dict[str, PaidOut] = {}
    for paid in sorted(recorded.of(PaidOut), key=lambda paid: paid.payout != BANKRUPTCY):
        chosen.setdefault(paid.company, paid)
    hands: defaultdict[int, list[tuple[Card, float]]] = defaultdict(list)
    for paid in chosen.values():
        for one in paid.shown:
            hands[one.player] += [(Card.of(Kind.SHARE, paid.company), CROSSWISE)] * (one.ordinary + one.split)
    return hands


def check_books(game: Game, table: Table) -> None:
    """An honest player's books must end as what lies before them."""
    cheats = {cheat.player for cheat in table.cheats}
    for seat, account in enumerate(counted_books(game).accounts):
        lying = table.seats[seat].holding
        if seat not in cheats and (account.holding != lying or account.portfolio.hidden):
            raise Mismatch(f"demo: the books have {account.holding}, but on the table lies {lying}")


class LedgerEvening(Evening):
    def __init__(self, table: Table, look: Callable[[], Screen], seed: int) -> None:
        super().__init__(table, look, seed)
        # Catching up skips Selling, and books that miss a sale cannot be checked against the table.
        self.plan.pop(Slip.FORGOT_NEXT, None)
        self.piles: defaultdict[int, list[int]] = defaultdict(list)  # those that each player won this round

    def lay(self, hands: Hands) -> None:
        for player, cards in hands.items():
            piles = self.piles[player]
            for at, pile in enumerate(piles):
                self.stage.lay(row_of(pile, cards[at :: len(piles)]))

    def gather(self) -> DemoSteps:
        if self.stage.cards:
            self.stage.clear_cards()
            yield self.step(_("The cards are gathered up."))

    def show(self, hands: Hands, caption: str) -> DemoSteps:
        yield from self.gather()
        self.lay(hands)
        if self.stage.cards:
            yield self.step(caption)

    def demand(self, recorded: PlayedPhase) -> DemoSteps:
        yield from self.bidding(recorded)
        self.piles.clear()
        fees: defaultdict[int, list[tuple[Card, float]]] = defaultdict(list)
        for won in recorded.of(PileWon):
            self.piles[won.bid.player].append(won.bid.pile)
            fees[won.bid.player] += [(c.name, CROSSWISE) for c in won.cards if c.name.kind is Kind.FEE]
        yield from self.host.go_on("demand", _("Every pile has its buyer."))
        self.stage.clear_cards()
        self.stage.clear_meeples()
        self.stage.put_mug(None)
        self.lay(fees)
        yield self.step(_("Everybody takes their pile, and leaves its fees face up."))
        yield from self.host.go_on("ledger_fees", _("On to Action."))

    def action(self, recorded: PlayedPhase) -> DemoSteps:
        yield from self.gather()
        yield from self.play_actions(recorded)
        self.host.check_prices(recorded.after.prices)
        hands = _shown(recorded)
        for played in recorded.of(ActionPlayed):
            hands[played.player] += [(played.card, CROSSWISE)] if played.card else []
        yield from self.show(hands, _("What was played, shown or discarded lies where each pile lay."))
        yield from self.host.go_on("action", _("Every Boom and Bust has been played."))
        if self.host.screen.name == "ledger_show":
            yield from self.host.go_on("ledger_show", _("The bank pays what the screen says."))

    def selling(self, recorded: PlayedPhase) -> DemoSteps:
        yield from self.gather()
        for sold in recorded.of(Sold):
            cards = [
                (Card.of(Kind.SHARE, sale.company), angle)
                for kind, angle in (("half", SLANTED), ("ordinary", POINTING), ("split", CROSSWISE))
                for sale in sold.sales
                for _card in range(getattr(sale, kind))
            ]
            if cards:
                self.lay({sold.player: cards})
                yield self.step(_("{player} lays down the shares to sell."), sold.player)
        yield from self.move_early(recorded)
        yield from self.host.go_on("ledger_sales", _("The bank pays what the screen says."))
        yield from self.gather()

    def movement(self, recorded: PlayedPhase) -> DemoSteps:
        yield from super().movement(recorded)
        yield from self.host.leave_movement()
        if recorded.of(PaidOut):
            yield from self.show(_shown(recorded), _("Holders lay their shares where their pile lay."))
            yield from self.host.go_on("ledger_show", _("The bank pays what the screen says."))

    def round_end(self, recorded: PlayedPhase) -> DemoSteps:
        if recorded.before.able("declares_dividend"):
            yield from self.show(_shown(recorded), _("Holders lay their shares where their pile lay."))
            yield from self.host.go_on("ledger_declared", _("The bank pays what the screen says."))
        for variety in recorded.of(VarietyShown):
            cards = [(Card.of(Kind.SHARE, company), CROSSWISE) for company in variety.companies]
            yield from self.show({variety.player: cards}, _("One card of each company is shown."))
            if not cards:
                yield from self.host.go_on("round_end", _("There is no card to show."))
                yield from self.host.choose("0", _("There is no card to show."))
        yield from super().round_end(recorded)
