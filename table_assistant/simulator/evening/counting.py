"""The end of the game: each player lays out what they have, and the host checks the assistant's count."""

from collections.abc import Sequence
from dataclasses import dataclass

from table_assistant.core.cards import TAX, Card, Kind
from table_assistant.core.inputs import Press
from table_assistant.core.language import N_, _
from table_assistant.core.money import money
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.screens.screen import Grid
from table_assistant.simulator.evening.host import DemoSteps, Host
from table_assistant.simulator.evening.stage import Stage
from table_assistant.simulator.game.decks import NOTES
from table_assistant.simulator.game.seat import Seat
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view import layout

CAPTIONS = {
    "count_shares": N_("{player} lays out ordinary shares."),
    "count_split": N_("{player} lays out split shares."),
    "count_goods": N_("{player} lays out commodities and taxes."),
    "count_money": N_("{player} lays out money."),
}


@dataclass(frozen=True)
class LaidCount:
    """What one player lays out for one screen, and the figures that the screen should then show."""

    cards: Sequence[Card]
    figures: Sequence[int]


def _counted(names: Sequence[Card], counts: Sequence[int]) -> LaidCount:
    return LaidCount(
        [name for name, count in zip(names, counts, strict=True) for _card in range(count)], counts
    )


def _laid_count(screen: str, seat: Seat) -> LaidCount:
    if screen == "count_goods":
        names = [*(Card.of(Kind.COMMODITY, kind) for kind in COMMODITIES), TAX]
        return _counted(names, [*(seat.commodities[kind] for kind in COMMODITIES), seat.tax_cards])
    if screen == "count_money":
        cards, left = [], seat.cash
        for note in sorted(NOTES, reverse=True):
            count, left = divmod(left, note)
            cards += [Card.of(Kind.MONEY, note)] * count
        return LaidCount(
            [*cards, *(Card.of(Kind.FEE, fee) for fee in seat.fees)], [seat.cash, sum(seat.fees)]
        )
    held = seat.split if screen == "count_split" else seat.ordinary
    return _counted(
        [Card.of(Kind.SHARE, company) for company in COMPANIES], [held[company] for company in COMPANIES]
    )


def _is_right(host: Host, laid: LaidCount) -> bool:
    screen = host.screen
    rows = screen.figure.rows if isinstance(screen.figure, Grid) else ()
    shown = [cell for row in rows for cell in row.cells[1::2]]
    wanted = list(map(money if screen.name == "count_money" else str, laid.figures))
    return shown[: len(wanted)] == wanted


def _nudge(host: Host, by: int, caption: str) -> DemoSteps:
    for _step in range(abs(by)):
        yield from host.press(Press.UP if by > 0 else Press.DOWN, caption)


def _correct(host: Host, laid: LaidCount) -> DemoSteps:
    name, caption = host.screen.name, _("The host corrects the count.")
    yield from host.press(Press.DOWN, caption)
    if name == "count_money":
        cash, fees = laid.figures
        yield from host.choose("cash", caption)
        yield from host.type_number(cash, caption)
        if host.row("fees").value != money(fees):
            yield from host.choose("fees", caption)
            yield from _nudge(host, fees - int(host.row("fees").value.lstrip("$")), caption)
            yield from host.press(Press.NEXT, caption)
        yield from host.choose("done", caption)
        return
    if host.screen.name == "count_correct":
        yield from host.choose("by_hand", caption)
    for index, figure in enumerate(laid.figures):
        yield from _nudge(host, figure - int(host.screen.rows[index].value), caption)
        yield from host.go_on("count_tally", caption)


def count_holdings(table: Table, stage: Stage, host: Host) -> DemoSteps:
    screens = [name for name in CAPTIONS if table.setup.commodities or name != "count_goods"]
    for player, seat in zip(table.setup.players, table.seats, strict=True):
        for name in screens:
            host.expect(name)
            laid, caption = _laid_count(name, seat), _(CAPTIONS[name]).format(player=player.name)
            # A person would try laying the cards again before reaching for the buttons.
            for per_row in (7, 5 if len(laid.cards) <= 30 else 7):
                stage.clear_cards()
                stage.lay(layout.spread(laid.cards, per_row))
                yield stage.step(
                    caption if laid.cards else _("{player} has none.").format(player=player.name),
                    player.colour,
                )
                if _is_right(host, laid):
                    break
            else:
                yield from _correct(host, laid)
            yield from host.go_on(name, _("The count is right."))
            if host.screen.name == "count_cash":  # asked of a player who laid out no money at all
                yield from host.press(Press.NEXT, caption)
                yield from host.go_on(name, _("The count is right."))
            if stage.cards:
                stage.clear_cards()
                yield stage.step(_("{player} gathers the cards.").format(player=player.name), player.colour)
