"""Builds the `ScoreSheet` figure from a game. Commodities and taxes are on the sheet's reverse."""

from collections.abc import Collection, Mapping
from itertools import groupby

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.screens.screen import ScoreSheet, SheetCell, SheetColumn, SheetRow, Tone
from table_assistant.screens.sheet.cells import FEES, Cell, cells_of, item_name
from table_assistant.screens.sheet.doubts import sheet_doubts
from table_assistant.screens.wording import badge
from table_assistant.tracking.count import Part
from table_assistant.tracking.story import Story


def is_on_reverse(game: Game, cell: Cell) -> bool:
    return game.setup.commodities and (cell.part is Part.GOODS or cell.item == FEES)


def score_sheet(
    story: Story,
    wanted: Collection[Cell] = (),
    *,
    cursor: Cell | None = None,
    drafts: Mapping[Cell, int] | None = None,
    keys: tuple[str, ...] = (),
) -> ScoreSheet:
    """The side of the sheet with the cursor or the `wanted` cells. A last column leads to the other."""
    game = story.game
    shown = [cursor] if cursor else wanted
    reverse = bool(shown) and all(is_on_reverse(game, cell) for cell in shown)
    tones = {cell: doubt.notice.tone for doubt in reversed(sheet_doubts(story)) for cell in doubt.cells}

    def drawn(cell: Cell) -> SheetCell:
        value = (drafts or {}).get(cell, cell.value(game))
        text = money(value) if cell.part is Part.MONEY else str(value)
        return SheetCell(cell.key, text, tones.get(cell, Tone.PLAIN if value else Tone.QUIET), cell in wanted)

    def sides(seat: int) -> tuple[list[Cell], list[Cell]]:
        own = cells_of(game, seat)
        front = [cell for cell in own if is_on_reverse(game, cell) == reverse]
        return front, [cell for cell in own if cell not in front]

    def row(seat: int) -> SheetRow:
        front, back = sides(seat)
        cards = sum(cell.value(game) for cell in back if cell.counts_cards)
        tone = next((tones[cell] for cell in back if cell in tones), Tone.PLAIN if cards else Tone.QUIET)
        other = [SheetCell(back[0].key, str(cards), tone)] if back else []
        return SheetRow(f"player:{seat}", badge(game, seat), (*map(drawn, front), *other))

    front, back = sides(game.seats[0])
    columns = [
        SheetColumn(money(game.prices[item]), item) if item in COMPANIES else SheetColumn(item_name(item))
        for item, _cells in groupby(cell.item for cell in front)
    ]
    columns += [SheetColumn(_("Shares") if reverse else _("Other"))] if back else []
    return ScoreSheet(tuple(columns), tuple(map(row, game.seats)), cursor.key if cursor else "", keys)
