"""What a player touches on their own phone for each thing that happens at the table."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from table_assistant.core.cards import Card, Kind
from table_assistant.rules.events import BondsBought
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import PILE_CARDS
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.rules.phases import Phase
from table_assistant.screens.phone.panels import ControlKind, Panel
from table_assistant.screens.screen import Tone
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.game.happenings import DividendDeclared, PaidOut, PilesBuilt, PileWon, Sold

Controls = Mapping[str, tuple[str, int]]  # each one's value, and the most that it counts to


@dataclass(frozen=True)
class PhoneUse:
    """The player brings these controls to these values, as far as the phone offers them."""

    seat: int
    values: Mapping[str, str | int]  # a button's is empty

    def carry_out(self, look: Callable[[], Controls], touch: Callable[[str, str], object]) -> None:
        controls = None
        for key, wanted in self.values.items():
            controls = controls or look()
            if key in controls:
                shown, most = controls[key]
                value = str(min(wanted, most)) if isinstance(wanted, int) else wanted
                if not value or value != shown:
                    touch(key, value)
                    controls = None


def controls_of(panels: Iterable[Panel]) -> Controls:
    """A player presses a button only on a panel that waits for them."""
    return {
        one.key: (one.value, one.most)
        for panel in panels
        for one in panel.controls
        if panel.tone is Tone.WARN or one.kind is not ControlKind.BUTTON
    }


def uses_in(played: PlayedPhase) -> Iterator[PhoneUse]:
    game = played.before
    number = game.round_number
    for bought in played.of(BondsBought):
        yield PhoneUse(bought.player, {f"bonds/{number}": bought.count})
    for built in played.of(PilesBuilt):
        yield from _notes(game, built)
    for won in played.of(PileWon):
        key, cards = f"pile/{number}/{won.bid.pile}", Counter(card.name for card in won.cards)
        yield PhoneUse(
            won.bid.player, {**{f"{key}/{name}": cards[name] for name in PILE_CARDS}, f"{key}/right": ""}
        )
    for sold in played.of(Sold):
        kinds = ((Kind.SHARE, "ordinary"), (Kind.SPLIT, "split"), (Kind.HALF, "half"))
        sales = {
            f"sell/{number}/{Card.of(kind, sale.company)}": getattr(sale, how)
            for sale in sold.sales
            for kind, how in kinds
        }
        yield from [PhoneUse(sold.player, sales)] if sales else []
    for seat in game.able("declares_dividend") if played.phase is Phase.ROUND_END else ():
        yield PhoneUse(
            seat, {f"declare/{number}": next((one.company for one in played.of(DividendDeclared)), "none")}
        )
    for paid in (paid for paid in played.of(PaidOut) if paid.payout not in (SPLIT, BANKRUPTCY)):
        key = f"payout/{number}/{played.phase}/{paid.company}"
        for one in paid.shown:
            yield PhoneUse(
                one.player, {f"{key}/claim": "", f"{key}/ordinary": one.ordinary, f"{key}/split": one.split}
            )


def _notes(game: Game, built: PilesBuilt) -> Iterator[PhoneUse]:
    for seat in game.turn_order:
        own = (card for pile in built.piles for card in pile if card.player == seat and not card.face_up)
        for slot, card in enumerate(own):
            key = f"note/{game.round_number}/{slot}"
            yield PhoneUse(seat, {f"{key}/card": card.name, f"{key}/pile": str(card.laid_on)})


def count_of(seat: int, cells: Mapping[str, int]) -> PhoneUse:
    own = {key: figure for key, figure in cells.items() if key.startswith(f"cell/{seat}/")}
    return PhoneUse(seat, {**own, "count/done": "", "audit/answer": ""})
