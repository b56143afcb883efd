"""Asks for the commodity and tax figures, which only the owner's box can tell, and remembers them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from table_assistant.core.inputs import Press
from table_assistant.core.language import N_, _, ngettext
from table_assistant.core.money import money
from table_assistant.rules.events import RulesChanged
from table_assistant.rules.figures import MAX_DOLLARS
from table_assistant.rules.scoring import commodity_sets
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import BOX_TABLES, FIGURES, SMALL_SETS_TOTAL, Rules
from table_assistant.screens.pages import Action, Values
from table_assistant.screens.screen import (
    Badge,
    Notice,
    ScoreSheet,
    Screen,
    SheetCell,
    SheetColumn,
    SheetRow,
    Tone,
)
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.entry import CellEntry
from table_assistant.screens.tally import counting_actions

SETS, TAXES = "commodity_sets", "tax_totals"  # fields of `Rules`
TITLE = N_("Commodity and tax figures")
_COLUMNS = range(1, max(BOX_TABLES.values()) + 1)
_CHECKED_SETS = 3  # whose sum is known

# A table is filled from the left, and may stop short: figures for 1, 2, ... kinds or cards.
Tables = Mapping[str, tuple[int, ...]]
TableCell = tuple[str, int]  # the table, and the number of kinds or cards


def _tables_of(rules: Rules) -> Tables:
    return {table: getattr(rules, table) or () for table in BOX_TABLES}


def _as_fields(tables: Tables) -> dict[str, Any]:
    return {table: figures or None for table, figures in tables.items()}


def _key(cell: TableCell) -> str:
    return f"table/{cell[0]}/{cell[1]}"


def _blanks(tables: Tables, lengths: Mapping[str, int] = BOX_TABLES) -> list[TableCell]:
    return [(table, count) for table in tables for count in range(len(tables[table]) + 1, lengths[table] + 1)]


_ALL_CELLS = _blanks(dict.fromkeys(BOX_TABLES, ()))


def tables_entered(rules: Rules) -> str:
    """How many of the figures are known, as in "6 of 13"."""
    known = len(_ALL_CELLS) - len(_blanks(_tables_of(rules)))
    return _("{count} of {total}").format(count=known, total=len(_ALL_CELLS))


def _figure(tables: Tables, wanted: list[TableCell]) -> ScoreSheet:
    def drawn(table: str, count: int) -> SheetCell:
        cell = table, count
        if cell not in _ALL_CELLS:
            return SheetCell("", "", Tone.QUIET)
        if count > len(tables[table]):
            return SheetCell(_key(cell), "?", Tone.QUIET, cell in wanted)
        return SheetCell(_key(cell), money(tables[table][count - 1]))

    rows = (
        SheetRow(table, Badge(_(FIGURES[table].label), ""), tuple(drawn(table, count) for count in _COLUMNS))
        for table in tables
    )
    return ScoreSheet(tuple(SheetColumn(str(count)) for count in _COLUMNS), tuple(rows))


class BoxTablesEntry(CellEntry):
    """Fills in both tables on one screen. NEXT on a blank passes by the rest of its row."""

    def __init__(
        self,
        session: GameSession,
        tables: Tables,
        *,
        keep: Callable[[Tables], object] | None = None,
        done: Callable[[], object] = tuple,
    ) -> None:
        """`keep` is given the tables as the page is left, either way; `done` is for going on."""
        super().__init__()
        self.session, self.tables, self.keep, self.done = session, dict(tables), keep, done
        self._remembered = tables
        self.cursor = next(iter(_blanks(tables)), _ALL_CELLS[0])

    def describe(self) -> Screen:
        table, count = self.cursor
        if table == SETS:
            title = ngettext(
                "What is a set of {count} kind worth?", "What is a set of {count} kinds worth?", count
            )
        else:
            title = ngettext(
                "What does {count} tax card cost?", "What do {count} tax cards cost in all?", count
            )
        return Screen(
            "box_tables",
            title.format(count=count),
            (_("Copy it from your game's rules. You are asked only once."),),
            replace(_figure(self.tables, []), cursor=_key(self.cursor), keys=self.keys()),
            editing=True,
            notice=None if table == SETS and count <= _CHECKED_SETS else self._warning(),
        )

    def actions(self) -> dict[Press, Action]:
        is_first, is_last = not self._previous(), not self._next()
        actions = counting_actions(self._adjust, self._move, is_first=is_first, is_last=is_last)
        if self._value is None:
            actions[Press.NEXT] = replace(actions[Press.NEXT], label=_("Later"))
        return actions

    def values(self) -> Values:
        return {**{_key(cell): partial(self.point_at, cell) for cell in _ALL_CELLS}, **super().values()}

    def type(self, text: str) -> None:
        if self.typing.take(text, self._value, MAX_DOLLARS):
            self._write(int(self.typing.digits) if self.typing.digits else None)

    def point_at(self, cell: TableCell) -> None:
        """Moves the cursor to the cell, or to the first blank before it, so that a table has no gaps."""
        table, count = cell
        self.cursor = table, min(count, len(self.tables[table]) + 1)
        self.typing.reset()
        self._remember()

    def finish(self) -> None:
        self._leave()
        self.done()
        if warning := self._warning():
            self.session.stack.tell(warning.text)

    @property
    def _value(self) -> int | None:
        table, count = self.cursor
        return self.tables[table][count - 1] if count <= len(self.tables[table]) else None

    def _write(self, value: int | None) -> None:
        """Sets the figure under the cursor. None makes the last of a table blank again, and any other 0."""
        table, count = self.cursor
        before, after = self.tables[table][: count - 1], self.tables[table][count:]
        self.tables[table] = before if value is None and not after else (*before, value or 0, *after)

    def _adjust(self, way: int) -> None:
        """Steps the figure. A blank starts from the one before it, since both tables rise."""
        start = max(self.tables[self.cursor[0]], default=0) if self._value is None else self._value
        self.typing.reset()
        self._write(min(max(start + way, 0), MAX_DOLLARS))

    def _next(self) -> TableCell | None:
        later = _ALL_CELLS[_ALL_CELLS.index(self.cursor) + 1 :]
        if self._value is None:  # with nothing entered at all, one press passes by both tables
            later = [cell for cell in later if cell[0] != self.cursor[0] and any(self.tables.values())]
        return next(iter(later), None)

    def _previous(self) -> TableCell | None:
        at = _ALL_CELLS.index(self.cursor)
        return _ALL_CELLS[at - 1] if at else None

    def _move(self, way: int) -> None:
        if cell := self._next() if way > 0 else self._previous():
            self.point_at(cell)
        elif way > 0:
            self.finish()
        else:
            self._leave()

    def _leave(self) -> None:
        self._remember()
        self.close()
        if self.keep:
            self.keep(self.tables)

    def _remember(self) -> None:
        if self.tables != self._remembered:
            self.session.change_house_rules(**_as_fields(self.tables))
            self._remembered = dict(self.tables)

    def _warning(self) -> Notice | None:
        if not Rules(commodity_sets=self.tables[SETS]).commodity_sets_disagree:
            return None
        text = _("Please check: sets of 1, 2 and 3 kinds should add up to {total}.")
        return Notice(text.format(total=money(SMALL_SETS_TOTAL)))


def begin_with_tables(session: GameSession, setup: Setup) -> None:
    """Begins a game by the house rules, first asking for the tables if it will need them."""

    def begin() -> None:
        session.begin(replace(setup, rules=session.house_rules))

    tables = _tables_of(session.house_rules)
    if setup.commodities and _blanks(tables):
        session.stack.open(BoxTablesEntry(session, tables, done=begin))
    else:
        begin()


def edit_remembered_tables(session: GameSession) -> None:
    session.stack.open(BoxTablesEntry(session, _tables_of(session.house_rules)))


def edit_game_tables(session: GameSession, cursor: TableCell | None = None) -> BoxTablesEntry:
    """Opens the tables of the game in play. What they lack is proposed from those remembered since."""
    page = BoxTablesEntry(session, _proposed(session), keep=partial(_keep_in_game, session))
    if cursor:
        page.point_at(cursor)
    session.stack.open(page)
    return page


def _keep_in_game(session: GameSession, tables: Tables) -> None:
    if tables != _tables_of(session.game.rules):
        session.do(RulesChanged(replace(session.game.rules, **_as_fields(tables))))


def _proposed(session: GameSession) -> Tables:
    remembered = _tables_of(session.house_rules)
    own = _tables_of(session.game.rules)
    return {table: figures + remembered[table][len(figures) :] for table, figures in own.items()}


class MissingFigures:
    """The tables of a game that cannot be scored, with the figures that its score lacks marked."""

    def __init__(self, session: GameSession) -> None:
        self.session, self.tables = session, _proposed(session)
        holdings = session.game.holdings
        sets = (kinds for held in holdings for kinds in commodity_sets(held.commodities))
        needed = {SETS: max(sets, default=0), TAXES: max(held.tax_cards for held in holdings)}
        self.wanted = _blanks(self.tables, needed)

    @property
    def figure(self) -> ScoreSheet:
        return _figure(self.tables, self.wanted)

    @property
    def values(self) -> Values:
        return {_key(cell): partial(edit_game_tables, self.session, cell) for cell in _ALL_CELLS}

    def enter(self) -> BoxTablesEntry:
        return edit_game_tables(self.session, next(iter(self.wanted), None))

    def accept(self) -> None:
        _keep_in_game(self.session, self.tables)
