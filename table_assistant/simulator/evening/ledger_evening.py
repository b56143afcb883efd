"""An evening with the ledger: players also lay fees, actions, sales and shown shares where their pile lay."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from table_assistant.core.language import _
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import counted_books
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.screens.screen import Screen
from table_assistant.simulator.evening.guide_evening import Evening
from table_assistant.simulator.evening.host import Beats, Mismatch
from table_assistant.simulator.evening.script import Slip, Stretch
from table_assistant.simulator.game.happenings import ActionPlayed, PaidOut, PileWon, Sold, VarietyShown
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.scene import CARD_SIZE, Card

# Degrees. A pile's row runs across the view, so a card that points at its track lies on its side.
CROSSWISE, SLANTED, POINTING = 0.0, 45.0, 90.0
ROOM = {CROSSWISE: 72.0, SLANTED: 112.0, POINTING: 96.0}  # millimetres of the row that a card takes
ROW_LENGTH = layout.CARD_AREA.width - 30

Hands = Mapping[int, Sequence[tuple[str, float]]]  # each player's cards, with their angles


def row_of(pile: int, cards: Sequence[tuple[str, float]]) -> list[Card]:
    """Side by side from the bid track on, closing up where the row would be too long."""
    rooms = [ROOM[angle] for _name, angle in cards]
    steps = [(a + b) / 2 for a, b in pairwise(rooms)]
    squeeze = min(1.0, (ROW_LENGTH - CARD_SIZE[1] * 1.2) / (sum(steps) or 1))
    x, laid = layout.slot(0, 0)[0] + 10, []
    for (name, angle), step in zip(cards, [0.0, *steps], strict=False):
        x += step * squeeze
        laid.append(Card(name, (x, layout.pile_y(pile)), angle))
    return laid


def _shown(stretch: Stretch) -> defaultdict[int, list[tuple[str, float]]]:
    """One showing serves all of a company's payouts: its first, or its bankruptcy."""
    chosen: dict[str, PaidOut] = {}
    for paid in sorted(stretch.of(PaidOut), key=lambda paid: paid.payout != BANKRUPTCY):
        chosen.setdefault(paid.company, paid)
    hands: defaultdict[int, list[tuple[str, float]]] = defaultdict(list)
    for paid in chosen.values():
        for one in paid.shown:
            hands[one.player] += [(f"share/{paid.company}", CROSSWISE)] * (one.ordinary + one.split)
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

    def gather(self) -> Beats:
        if self.stage.cards:
            self.stage.clear_cards()
            yield self.beat(_("The cards are gathered up."))

    def show(self, hands: Hands, caption: str) -> Beats:
        yield from self.gather()
        self.lay(hands)
        if self.stage.cards:
            yield self.beat(caption)

    def demand(self, stretch: Stretch) -> Beats:
        yield from self.bidding(stretch)
        self.piles.clear()
        fees: defaultdict[int, list[tuple[str, float]]] = defaultdict(list)
        for won in stretch.of(PileWon):
            self.piles[won.bid.player].append(won.bid.pile)
            fees[won.bid.player] += [(c.name, CROSSWISE) for c in won.cards if c.name.startswith("fee/")]
        yield from self.host.go_on("demand", _("Every pile has its buyer."))
        self.stage.clear_cards()
        self.stage.clear_meeples()
        self.stage.put_mug(None)
        self.lay(fees)
        yield self.beat(_("Everybody takes their pile, and leaves its fees face up."))
        yield from self.host.go_on("ledger_fees", _("On to Action."))

    def action(self, stretch: Stretch) -> Beats:
        yield from self.gather()
        yield from self.play_actions(stretch)
        self.host.check_prices(stretch.after.prices)
        hands = _shown(stretch)
        for played in stretch.of(ActionPlayed):
            hands[played.player] += [(played.card, CROSSWISE)] if played.card else []
        yield from self.show(hands, _("What was played, shown or discarded lies where each pile lay."))
        yield from self.host.go_on("action", _("Every Boom and Bust has been played."))
        if self.host.screen.name == "ledger_show":
            yield from self.host.go_on("ledger_show", _("The bank pays what the screen says."))

    def selling(self, stretch: Stretch) -> Beats:
        yield from self.gather()
        for sold in stretch.of(Sold):
            cards = [
                (f"share/{sale.company}", angle)
                for kind, angle in (("half", SLANTED), ("ordinary", POINTING), ("split", CROSSWISE))
                for sale in sold.sales
                for _card in range(getattr(sale, kind))
            ]
            if cards:
                self.lay({sold.player: cards})
                yield self.beat(_("{player} lays down the shares to sell."), sold.player)
        yield from self.move_early(stretch)
        yield from self.host.go_on("ledger_sales", _("The bank pays what the screen says."))
        yield from self.gather()

    def movement(self, stretch: Stretch) -> Beats:
        yield from super().movement(stretch)
        yield from self.host.leave_movement()
        if stretch.of(PaidOut):
            yield from self.show(_shown(stretch), _("Holders lay their shares where their pile lay."))
            yield from self.host.go_on("ledger_show", _("The bank pays what the screen says."))

    def round_end(self, stretch: Stretch) -> Beats:
        if stretch.before.able("declares_dividend"):
            yield from self.show(_shown(stretch), _("Holders lay their shares where their pile lay."))
            yield from self.host.go_on("ledger_declared", _("The bank pays what the screen says."))
        for variety in stretch.of(VarietyShown):
            cards = [(f"share/{company}", CROSSWISE) for company in variety.companies]
            yield from self.show({variety.player: cards}, _("One card of each company is shown."))
            if not cards:
                yield from self.host.go_on("round_end", _("There is no card to show."))
                yield from self.host.choose("0", _("There is no card to show."))
        yield from super().round_end(stretch)
