"""The end of the game: each player lays out what they have, and the host checks the assistant's count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from table_assistant.core.cards import TAX, Card, Kind
from table_assistant.core.inputs import Press
from table_assistant.core.language import N_, _
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.screens.screen import ScoreSheet
from table_assistant.simulator.evening import checks, entries
from table_assistant.simulator.evening.evening import Evening
from table_assistant.simulator.evening.host import Host
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.evening.stage import DemoSteps
from table_assistant.simulator.game.decks import NOTES
from table_assistant.simulator.game.seat import Seat
from table_assistant.simulator.game.table import Table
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
    figures: Mapping[str, int]  # by what the sheet's cells count


def _counted(cards: Mapping[str, Card], figures: Mapping[str, int]) -> LaidCount:
    return LaidCount([cards[item] for item, count in figures.items() for _card in range(count)], figures)


def _laid_count(screen: str, seat: Seat) -> LaidCount:
    if screen == "count_goods":
        goods = {kind: Card.of(Kind.COMMODITY, kind) for kind in COMMODITIES}
        figures = {kind: seat.commodities[kind] for kind in COMMODITIES}
        return _counted(goods | {"tax_cards": TAX}, figures | {"tax_cards": seat.tax_cards})
    if screen == "count_money":
        cards, left = [], seat.cash
        for note in sorted(NOTES, reverse=True):
            count, left = divmod(left, note)
            cards += [Card.of(Kind.MONEY, note)] * count
        cards += [Card.of(Kind.FEE, fee) for fee in seat.fees]
        return LaidCount(cards, {"cash": seat.cash, "fees_owed": sum(seat.fees)})
    held = seat.split if screen == "count_split" else seat.ordinary
    return _counted({c: Card.of(Kind.SHARE, c) for c in COMPANIES}, {c: held[c] for c in COMPANIES})


def _is_right(host: Host, cells: Mapping[str, int]) -> bool:
    sheet = host.screen.figure
    shown = {cell.key for row in sheet.rows for cell in row.cells} if isinstance(sheet, ScoreSheet) else ()
    # With commodities, fees owed are on the sheet's other side.
    is_shown_right = all(host.cell(key) == figure for key, figure in cells.items() if key in shown)
    return is_shown_right and not checks.has_alarm(host.screen)


def _correct(host: Host, cells: Mapping[str, int]) -> DemoSteps:
    caption = _("The host corrects the count.")
    yield from host.press(Press.DOWN, caption)
    if host.screen.name == "count_correct":
        yield from host.choose("by_hand", caption)
    yield from host.fill_sheet(cells, caption)


def _cells(player: int, screen: str, laid: LaidCount) -> dict[str, int]:
    return {f"cell/{player}/{screen.removeprefix('count_')}/{item}": n for item, n in laid.figures.items()}


def sheet_of(table: Table) -> dict[str, int]:
    """What every cell of the score sheet should hold."""
    cells = {f"cell/{player}/bonds/bonds": seat.bonds for player, seat in enumerate(table.seats)}
    for (player, seat), screen in product(enumerate(table.seats), CAPTIONS):
        cells |= _cells(player, screen, _laid_count(screen, seat))
    return cells


def _by_hand(evening: Evening) -> DemoSteps:
    """Enters the count with no camera, and then the cells that NEXT passed over."""
    host, cells, caption = evening.host, sheet_of(evening.table), _("The host corrects the count.")
    yield from host.press(Press.NEXT, caption)
    yield from host.fill_sheet(cells, caption)
    for player, seat in enumerate(evening.table.seats):
        split = (f"cell/{player}/split/{company}" for company in COMPANIES)
        if seat.fees or any(host.cell(key) != cells[key] for key in split):
            yield from host.press(Press.DOWN, caption)
            yield from host.choose(f"player:{player}", caption)
            yield from host.fill_sheet(cells, caption)


def count(evening: Evening, played: PlayedPhase) -> DemoSteps:
    host = evening.host
    yield from host.page_on(lambda screen: screen.name == "count_shares", _("The host presses on."))
    evening.expects.prices(played.before.prices)
    screens = [name for name in CAPTIONS if evening.setup.commodities or name != "count_goods"]
    if not evening.reads_cards:
        yield from _by_hand(evening)
    for player, seat in enumerate(evening.table.seats) if evening.reads_cards else ():
        for name in screens:
            yield from _count(evening, player, name, _laid_count(name, seat))
    if host.screen.name == "count_bonds_held":
        yield from entries.bonds_held(evening)


def _count(evening: Evening, player: int, name: str, laid: LaidCount) -> DemoSteps:
    host, stage = evening.host, evening.stage
    host.expect(name)
    cells = _cells(player, name, laid)
    caption = _(CAPTIONS[name]) if laid.cards else _("{player} has none.")
    # A person would try laying the cards again before reaching for the buttons.
    for per_row in (7, 5 if len(laid.cards) <= 30 else 7, 6 if len(laid.cards) <= 36 else 7):
        if stage.take_all():
            yield evening.step(_("The cards are gathered up."), player)
        stage.lay("count", layout.spread(laid.cards, per_row), SPREAD_SCATTER)
        yield evening.step(caption, player)
        if _is_right(host, cells):
            break
    else:
        yield from _correct(host, cells)
    right = _("The count is right.")
    yield from host.go_on(name, right)
    if host.screen.name == "count_entry":  # asked of a player who laid out no money at all
        yield from host.fill_sheet(cells, right)
        if host.screen.name == name:
            yield from host.go_on(name, right)
