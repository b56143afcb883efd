"""Builds the `ScoreSheet` figure, with its doubts. Commodities and taxes are on the sheet's reverse."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.tables import CARDS_A_COMMODITY, SHARES_A_COMPANY, TAX_CARDS
from table_assistant.screens.screen import Notice, ScoreSheet, SheetCell, SheetColumn, SheetRow, Tone
from table_assistant.screens.sheet.cells import FEES, TAX, Cell, all_cells, cells_of, item_name
from table_assistant.screens.wording import badge, name_of
from table_assistant.tracking.count import Part, held_by_nobody, may_be_split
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


IN_THE_BOX = {
    **dict.fromkeys(COMPANIES, SHARES_A_COMPANY),
    **dict.fromkeys(COMMODITIES, CARDS_A_COMMODITY),
    TAX: TAX_CARDS,
}


@dataclass(frozen=True)
class SheetDoubt:
    notice: Notice
    cells: tuple[Cell, ...]


def sheet_doubts(story: Story) -> list[SheetDoubt]:
    game = story.game
    filled = [cell for cell in all_cells(game) if cell.counts_cards and cell.value(game)]
    ruled_out = _ruled_out(story, filled) if game.has_price_record and filled else ()
    return [*_beyond_the_box(game, filled), *ruled_out]


def _beyond_the_box(game: Game, filled: list[Cell]) -> Iterator[SheetDoubt]:
    for item, most in IN_THE_BOX.items():
        cells = tuple(cell for cell in filled if cell.item == item)
        if (count := sum(cell.value(game) for cell in cells)) <= most:
            continue
        text, tone = _("That makes {count} {company} cards in all; the box has {most}."), Tone.BAD
        if not game.has_price_record and sum(_fewest_cards(game, cell) for cell in cells) <= most:
            text, tone = _("{count} {company} shares from {most} cards: are some of them split?"), Tone.WARN
            count = sum(game.holding(seat).shares_of(item) for seat in game.seats)
        yield SheetDoubt(Notice(text.format(count=count, company=item_name(item), most=most), tone), cells)


def _fewest_cards(game: Game, cell: Cell) -> int:
    """The fewest cards that a cell can stand for, where split cards are entered as two shares."""
    return math.ceil(cell.value(game) / 2) if cell.part is Part.SHARES else cell.value(game)


def _ruled_out(story: Story, filled: list[Cell]) -> Iterator[SheetDoubt]:
    game, split = story.game, may_be_split(story)
    gone = () if game.keeps_books else held_by_nobody(story)  # the audit speaks of those, after the scores
    for cell in filled:
        if cell.item in gone:
            text = _("{company} went bankrupt in the last round. Does {player} still hold it?")
        elif cell.part is Part.SPLIT and cell.item not in split:
            text = _("The record has no split of {company} for these cards. Are {player}'s ordinary?")
        else:
            continue
        text = text.format(company=item_name(cell.item), player=name_of(game, cell.seat))
        yield SheetDoubt(Notice(text), (cell,))
