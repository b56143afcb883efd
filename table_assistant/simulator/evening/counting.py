"""The end of the game: each player lays out what they have, and the host checks the assistant's count."""

from collections.abc import Sequence
from dataclasses import dataclass

from table_assistant.core.cards import TAX, Card, Kind
from table_assistant.core.inputs import Press
from table_assistant.core.language import N_, _
from table_assistant.core.money import money
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.screens.screen import Grid
from table_assistant.simulator.evening import checks, entries
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.host import Host
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.evening.stage import DemoSteps
from table_assistant.simulator.game.decks import NOTES
from table_assistant.simulator.game.seat import Seat
from table_assistant.simulator.view import layout

SPREAD_SCATTER = (18.0, 8.0)  # with the whole table free, nobody minds where a spread begins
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
    return shown[: len(wanted)] == wanted and not checks.has_alarm(screen)


def _correct(host: Host, laid: LaidCount) -> DemoSteps:
    name, caption = host.screen.name, _("The host corrects the count.")
    yield from host.press(Press.DOWN, caption)
    if name == "count_money":
        cash, fees = laid.figures
        yield from host.choose("cash", caption)
        yield from host.type_number(cash, caption)
        if host.row("fees").value != money(fees):
            yield from host.choose("fees", caption)
            yield from host.nudge(fees - int(host.row("fees").value.lstrip("$")), caption)
            yield from host.press(Press.NEXT, caption)
        yield from host.choose("done", caption)
        return
    if host.screen.name == "count_correct":
        yield from host.choose("by_hand", caption)
    for index, figure in enumerate(laid.figures):
        host.expect("count_tally")
        yield from host.nudge(figure - int(host.screen.rows[index].value), caption)
        yield from host.go_on("count_tally", caption)


def count(evening: Evening, played: PlayedPhase) -> DemoSteps:
    host = evening.host
    yield from host.page_on(lambda screen: screen.name == "count_shares", _("The host presses on."))
    evening.expects.prices(played.before.prices)
    screens = [name for name in CAPTIONS if evening.setup.commodities or name != "count_goods"]
    for player, seat in enumerate(evening.table.seats):
        for name in screens:
            yield from _count(evening, player, name, _laid_count(name, seat))
    if host.screen.name == "count_bonds_held":
        yield from entries.bonds_held(evening)


def _count(evening: Evening, player: int, name: str, laid: LaidCount) -> DemoSteps:
    host, stage = evening.host, evening.stage
    host.expect(name)
    caption = _(CAPTIONS[name]) if laid.cards else _("{player} has none.")
    # A person would try laying the cards again before reaching for the buttons.
    for per_row in (7, 5 if len(laid.cards) <= 30 else 7, 6 if len(laid.cards) <= 36 else 7):
        if stage.take_all():
            yield evening.step(_("The cards are gathered up."), player)
        stage.lay("count", layout.spread(laid.cards, per_row), SPREAD_SCATTER)
        yield evening.step(caption, player)
        if _is_right(host, laid):
            break
    else:
        yield from _correct(host, laid)
    right = _("The count is right.")
    yield from host.go_on(name, right)
    while host.screen.name == "count_tally":  # with no camera on the cards, even none must be entered
        yield from host.press(Press.NEXT, right)
    if host.screen.name == "count_cash":  # asked of a player who laid out no money at all
        yield from host.press(Press.NEXT, right)
        yield from host.go_on(name, right)
