"""Tells a CSV sheet's rows of totals and averages from its players, by their names, figures and places."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import fmean, median
from typing import NamedTuple

from table_assistant.core.errors import InputError
from table_assistant.formats.fields import Field, fold

Column = tuple[str, str]  # a key, and under it a company or commodity, if the key has those
Statistic = Callable[[list[float]], float]

_STATISTICS: dict[str, Statistic] = {
    **dict.fromkeys(("total", "totals", "grandtotal", "subtotal", "sum", "합계", "총계", "계"), sum),
    **dict.fromkeys(("average", "averages", "avg", "mean", "평균"), fmean),
    **dict.fromkeys(("maximum", "highest", "최대"), max),  # Max and Min are people
    **dict.fromkeys(("minimum", "lowest", "최소"), min),
    "median": median,
}
TELLING_FIGURES = 3  # fewer may equal a sum by chance


class Row(NamedTuple):
    whole: Field
    cells: dict[Column, Field]

    @property
    def name(self) -> str:
        return str(self.cells["name", ""].value).strip() if ("name", "") in self.cells else ""

    @property
    def statistic(self) -> Statistic | None:
        return _STATISTICS.get(fold(self.name).rstrip(":."))

    @property
    def figures(self) -> dict[Column, float]:
        figures = {column: _figure(cell) for column, cell in self.cells.items() if column[0] != "name"}
        return {column: figure for column, figure in figures.items() if figure}


def player_rows(rows: Sequence[Row], prices: Row) -> list[Row]:
    """Leaves out each row whose name and figures both make it a summary.

    A row with only one of the two is a player, unless it lies below all the players: then it is refused.
    """
    plain = [row for row in rows if not row.statistic]
    players: list[Row] = []
    for at, row in enumerate(rows):
        groups = [players, plain, [*players, prices] if len(players) > 1 else []]
        if row.statistic and any(_sums_up(row, group, row.statistic) for group in groups):
            continue
        is_below = len(players) > 1 and all(later.statistic for later in rows[at + 1 :])
        if is_below and (row.statistic or _has_summary_figures(row, players)):
            raise row.whole.error(
                f"{row.name!r} may be a player or a summary of the rows above. "
                "Delete the row if it is a summary, or make it the first if it is a player"
            )
        players.append(row)
    return players


def _has_summary_figures(row: Row, above: Sequence[Row]) -> bool:
    if len(row.figures) < TELLING_FIGURES or any(row.figures == other.figures for other in above):
        return False
    return any(_sums_up(row, above, statistic) for statistic in (sum, fmean, max))


def _sums_up(row: Row, others: Sequence[Row], statistic: Statistic) -> bool:
    """Whether each figure of the row is that statistic of its column, with or without the empty cells."""
    # Only a row that is called an average may have been rounded.
    slack = 0.5 if row.statistic is fmean else 0.01
    table = [other.figures for other in others]

    def fits(column: Column, figure: float) -> bool:
        cells = [figures.get(column, 0) for figures in table]
        filled = [cell for cell in cells if cell]
        return any(abs(statistic(some) - figure) <= slack for some in (cells, filled) if some)

    return len(table) > 1 and bool(row.figures) and all(fits(*cell) for cell in row.figures.items())


def _figure(cell: Field) -> float | None:
    """Reads a cell as money, or else as an average may be written: 1.5, 1,5 or $26,500."""
    with suppress(InputError):
        return cell.money()
    with suppress(InputError):
        number = cell.with_value(str(cell.value).replace(",", ".", 1)).number()
        return number / 1000 if abs(number) >= 1000 else number
    return None
