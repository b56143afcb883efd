"""Filling in the score sheet by hand, a cell at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from table_assistant.core.inputs import RUB_OUT, Press
from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.players import edit_player
from table_assistant.screens.pages import Action, Page, Values, pick
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.cells import CASH, Cell, all_cells, cell_title, cells_of, usual_cells
from table_assistant.screens.sheet.figure import score_sheet, sheet_doubts
from table_assistant.screens.sheet.prices import enter_prices
from table_assistant.screens.tally import DIGITS, Typing, counting_actions
from table_assistant.tracking import count
from table_assistant.tracking.count import Part

TENS = 10


class CellEntry(Page):
    """Fills in a grid of figures a cell at a time, over a row of keys: the digits, Rub out and Done."""

    def __init__(self) -> None:
        self.typing = Typing(self)

    def finish(self) -> None:
        raise NotImplementedError

    def keys(self) -> tuple[str, ...]:
        return (*DIGITS, _("Rub out"), _("Done"))

    def values(self) -> Values:
        typed = {f"key/{at}": partial(self.type, key) for at, key in enumerate(DIGITS + RUB_OUT)}
        return {**typed, f"key/{len(typed)}": self.finish}


class SheetEntry(CellEntry):
    """Fills in the score sheet. NEXT goes through `walk`; a touch elsewhere widens that to all rows."""

    def __init__(
        self,
        session: GameSession,
        walk: Sequence[Cell],
        cursor: Cell | None = None,
        done: Callable[[], object] = tuple,
    ) -> None:
        super().__init__()
        self.session, self.walk, self.done = session, walk, done
        self._point(cursor or walk[0])

    def stands(self) -> bool:
        return self.session.game.phase in (Phase.COUNT, Phase.FINALE)

    def describe(self) -> Screen:
        story, cell = self.session.story, self.cursor
        lines = []
        if cell.item == CASH and self.typing.digits is None:
            lines = [_("UP and DOWN change it by $10.") if self.step == TENS else _("Now by $1.")]
        elif cell.part is Part.SHARES and not story.game.has_price_record:
            lines = [_("Count a split card as two, or touch its own cell.")]
        doubts = sorted(sheet_doubts(story), key=lambda doubt: cell not in doubt.cells)
        return Screen(
            "count_entry",
            cell_title(story.game, cell),
            tuple(lines),
            score_sheet(story, cursor=cell, drafts={cell: self._value}, keys=self.keys()),
            editing=True,
            notice=doubts[0].notice if doubts else None,
        )

    def actions(self) -> dict[Press, Action]:
        is_tens, has_tens = self.step == TENS, self.cursor.item == CASH
        is_first = not self._neighbour(-1) and (is_tens or not has_tens)
        return counting_actions(
            self._adjust, self._move, is_first=is_first, is_last=not (self._neighbour(1) or is_tens)
        )

    def values(self) -> Values:
        cells = {cell.key: partial(self._touch, cell) for cell in all_cells(self.session.game)}
        return {**sheet_values(self.session), **cells, **super().values()}

    def type(self, text: str) -> None:
        if self.typing.take(text, self._value, self.cursor.most(self.session.game)):
            self.step = 1
            self._write(int(self.typing.digits or 0))

    def finish(self) -> None:
        self.close()
        self.done()

    @property
    def _value(self) -> int:
        """The figure under the cursor. Uncounted cash shows as the starting cash, to save presses."""
        game, cell = self.session.game, self.cursor
        has_phone = cell.seat in game.phone_counts
        is_blank = cell.item == CASH and not (cell.value(game) or self._is_confirmed or has_phone)
        return game.rules.starting_cash if is_blank else cell.value(game)

    @property
    def _is_confirmed(self) -> bool:
        """Whether a player has entered this part of the count, so that the camera leaves it alone."""
        story, cell = self.session.story, self.cursor
        is_counted = story.game.phase is Phase.COUNT and count.step_of(story.game, cell.seat, cell.part) >= 0
        return not is_counted or count.is_by_hand(story, cell.seat, cell.part)

    def _write(self, value: int) -> None:
        game, cell = self.session.game, self.cursor
        is_allowed = value <= max(cell.most(game), cell.value(game))  # the camera may have counted more
        if is_allowed and (value != cell.value(game) or not self._is_confirmed):
            self.session.do(cell.written(game, value))

    def _adjust(self, way: int) -> None:
        self.typing.reset()
        self._write(max(self._value + way * self.step, 0))

    def _neighbour(self, way: int) -> Cell | None:
        cells = all_cells(self.session.game)[::way]
        ahead = (cell for cell in cells[cells.index(self.cursor) + 1 :] if cell in self.walk)
        is_one_row = self.walk[0].seat == self.walk[-1].seat
        return next((cell for cell in ahead if is_one_row or not self._is_on_phone(cell)), None)

    def _is_on_phone(self, cell: Cell) -> bool:
        """Whether the cell's owner is counting for themself, so that NEXT passes it by."""
        return self.session.game.phase is Phase.COUNT and count.is_on_phone(self.session.game, cell.seat)

    def _move(self, way: int) -> None:
        if way > 0 and not self._is_on_phone(self.cursor):
            self._write(self._value)
        if self.cursor.item == CASH and (self.step == TENS) == (way > 0):
            self.typing.reset()
            self.step = 1 if way > 0 else TENS
        elif cell := self._neighbour(way):
            self._point(cell)
        elif way > 0:
            self.finish()
        else:
            self.go_back()

    def _point(self, cell: Cell) -> None:
        self.cursor = cell
        self.step = TENS if cell.item == CASH else 1  # of UP and DOWN
        self.typing.reset()

    def _touch(self, cell: Cell) -> None:
        if cell not in self.walk:
            self.walk, self.done = usual_cells(self.session.story), tuple
        self._point(cell)


def enter_cells(
    session: GameSession, walk: Sequence[Cell], cursor: Cell | None = None, done: Callable[[], object] = tuple
) -> SheetEntry:
    session.stack.open(page := SheetEntry(session, walk, cursor, done))
    return page


def sheet_values(session: GameSession) -> Values:
    """What a touch does on each cell, price and name of the sheet."""
    game = session.game

    def enter(cell: Cell) -> None:
        enter_cells(session, usual_cells(session.story), cell)

    return {
        **{cell.key: partial(enter, cell) for cell in all_cells(game)},
        **{f"price/{company}": partial(enter_prices, session, [company]) for company in COMPANIES},
        **{f"player:{seat}": partial(edit_player, session, seat) for seat in game.seats},
    }


def correct_sheet(session: GameSession) -> None:
    """Asks whose row needs correcting, or the prices, and opens it. The buttons reach every cell so."""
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
