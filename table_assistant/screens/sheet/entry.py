"""Filling in the score sheet by hand, a cell at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.players import edit_player
from table_assistant.screens.pages import Action, Page, Values, pick
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.cells import CASH, Cell, all_cells, cells_of, usual_cells
from table_assistant.screens.sheet.doubts import sheet_doubts
from table_assistant.screens.sheet.figure import score_sheet
from table_assistant.screens.sheet.prices import enter_prices
from table_assistant.screens.sheet.words import cell_title
from table_assistant.screens.tally import counting_actions
from table_assistant.tracking import count
from table_assistant.tracking.count import Part

DIGITS = "0123456789"
TENS = 10


class SheetEntry(Page):
    """NEXT walks through `walk`. A touch on any other cell widens that to the whole sheet."""

    def __init__(
        self,
        session: GameSession,
        walk: Sequence[Cell],
        cursor: Cell | None = None,
        done: Callable[[], object] = tuple,
    ) -> None:
        self.session, self.walk, self.done = session, walk, done
        self.cursor, self.typed, self.step = walk[0], "", 1
        self._point(cursor or walk[0])

    def stands(self) -> bool:
        return self.session.game.phase in (Phase.COUNT, Phase.FINALE)

    def describe(self) -> Screen:
        story, cell = self.session.story, self.cursor
        lines = []
        if cell.item == CASH and not self.typed:
            lines = [_("UP and DOWN change it by $10.") if self.step == TENS else _("Now by $1.")]
        elif cell.part is Part.SHARES and not story.game.setup.follows_prices:
            lines = [_("Count a split card as two, or touch its own cell.")]
        keys = (*DIGITS, "10" if cell.counts_cards else _("Clear"), _("Done"))
        doubts = sorted(sheet_doubts(story), key=lambda doubt: cell not in doubt.cells)
        return Screen(
            "count_entry",
            cell_title(story.game, cell),
            tuple(lines),
            score_sheet(story, cursor=cell, drafts={cell: self._value}, keys=keys),
            editing=True,
            notice=doubts[0].notice if doubts else None,
        )

    def actions(self) -> dict[Press, Action]:
        is_tens, has_tens = self.step == TENS, self.cursor.item == CASH
        is_first = not self._beyond(-1) and (is_tens or not has_tens)
        return counting_actions(
            self._adjust, self._move, is_first=is_first, is_last=not (self._beyond(1) or is_tens)
        )

    def values(self) -> Values:
        last = partial(self._enter, TENS) if self.cursor.counts_cards else self._clear
        keys: list[Callable[[], object]] = [
            *(partial(self.type, digit) for digit in DIGITS),
            last,
            self._finish,
        ]
        cells = {cell.key: partial(self._touch, cell) for cell in all_cells(self.session.game)}
        return {**sheet_values(self.session), **cells, **{f"key/{at}": run for at, run in enumerate(keys)}}

    def type(self, text: str) -> None:
        for digit in (character for character in text if character in DIGITS):
            most = self.cursor.most(self.session.game)
            typed = self.typed + digit if int(self.typed + digit) <= most else digit
            if self.cursor.counts_cards or not 0 < int(typed) * TENS <= most:
                self._enter(int(typed))
            else:
                self._write(int(typed))
                self.typed, self.step = typed, 1

    @property
    def _value(self) -> int:
        """Cash that nobody has counted starts from the starting cash, which is nearer than nothing."""
        game, cell = self.session.game, self.cursor
        is_blank = cell.item == CASH and not (cell.value(game) or self._is_confirmed or game.setup.ledger)
        return game.rules.starting_cash if is_blank else cell.value(game)

    @property
    def _is_confirmed(self) -> bool:
        story, cell = self.session.story, self.cursor
        is_counted = story.game.phase is Phase.COUNT and count.step_of(story.game, cell.seat, cell.part) >= 0
        return not is_counted or count.is_by_hand(story, cell.seat, cell.part)

    def _write(self, value: int) -> bool:
        game, cell = self.session.game, self.cursor
        is_allowed = value >= 0 and (value <= cell.most(game) or value <= cell.value(game))
        if is_allowed and (value != cell.value(game) or not self._is_confirmed):
            self.session.do(cell.written(game, value))
        return is_allowed

    def _enter(self, value: int) -> None:
        if self._write(value):
            self.step = 1
            self._move(1)

    def _clear(self) -> None:
        self.typed = ""
        self._write(0)

    def _adjust(self, way: int) -> None:
        self.typed = ""
        self._write(max(self._value + way * self.step, 0))

    def _beyond(self, way: int) -> Cell | None:
        cells = all_cells(self.session.game)[::way]
        return next((cell for cell in cells[cells.index(self.cursor) + 1 :] if cell in self.walk), None)

    def _move(self, way: int) -> None:
        if way > 0:
            self._write(self._value)
        if self.cursor.item == CASH and (self.step == TENS) == (way > 0):
            self.typed, self.step = "", 1 if way > 0 else TENS
        elif cell := self._beyond(way):
            self._point(cell)
        elif way > 0:
            self._finish()
        else:
            self.go_back()

    def _point(self, cell: Cell) -> None:
        self.cursor, self.typed, self.step = cell, "", TENS if cell.item == CASH else 1

    def _touch(self, cell: Cell) -> None:
        if cell not in self.walk:
            self.walk, self.done = usual_cells(self.session.story), tuple
        self._point(cell)

    def _finish(self) -> None:
        self.close()
        self.done()


def enter_cells(
    session: GameSession, walk: Sequence[Cell], cursor: Cell | None = None, done: Callable[[], object] = tuple
) -> SheetEntry:
    session.stack.open(page := SheetEntry(session, walk, cursor, done))
    return page


def sheet_values(session: GameSession) -> Values:
    """Every cell, price and name."""
    game = session.game

    def enter(cell: Cell) -> None:
        enter_cells(session, usual_cells(session.story), cell)

    return {
        **{cell.key: partial(enter, cell) for cell in all_cells(game)},
        **{f"price/{company}": partial(enter_prices, session, [company]) for company in COMPANIES},
        **{f"player:{seat}": partial(edit_player, session, seat) for seat in game.seats},
    }


def correct_sheet(session: GameSession) -> None:
    """By the buttons: every cell of one player's, or the prices."""
    game = session.game
    options: list[tuple[Row, Callable[[], object]]] = [
        (
            Row(f"player:{seat}", game.setup.players[seat].name, colour=game.setup.players[seat].colour),
            partial(enter_cells, session, cells_of(game, seat)),
        )
        for seat in game.seats
    ]
    options.append((Row("prices", _("Closing prices")), partial(enter_prices, session)))
    pick(session.stack, Screen("count_whose", _("What needs correcting?")), options, lambda run: run())
