"""Formats a game's result as JSON, CSV or a text table. `result` is what `score --json` prints."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from table_assistant.core.archive import StoredGame
from table_assistant.core.money import money

FORMAT = 1
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def result_json(result: dict[str, Any]) -> bytes:
    return (json.dumps({"format": FORMAT, **result}, ensure_ascii=False, indent=2) + "\n").encode()


def result_csv(result: dict[str, Any]) -> bytes:
    return _csv([((), result)], ())


def games_csv(games: Iterable[StoredGame]) -> bytes:
    """Formats a dated row for each player of each game that has a result."""
    return _csv(
        [((game.id, game.started[:10]), game.result) for game in games if game.result], ("game", "date")
    )


def _csv(results: Sequence[tuple[tuple[object, ...], dict[str, Any]]], headings: tuple[str, ...]) -> bytes:
    """Formats a row for each player, with a byte order mark, without which Excel garbles Korean."""
    items = list(dict.fromkeys(item for _first, result in results for item in _money_items(result)))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*headings, "name", "winner", "total", *items])
    for first, result in results:
        for player in result["players"]:
            won = "yes" if player["name"] in result["winners"] else "no"
            amounts = (player["money"].get(item, 0) for item in items)
            writer.writerow([*first, _spreadsheet_text(player["name"]), won, player["total"], *amounts])
    return text.getvalue().encode("utf-8-sig")


def result_table(result: dict[str, Any]) -> str:
    """Formats a column for each player, leaving out the items that nobody has."""
    players = result["players"]
    rows = [["", *(player["name"] for player in players)]]
    for item in _money_items(result):
        if any(amounts := [player["money"].get(item, 0) for player in players]):
            rows.append([item.capitalize(), *map(money, amounts)])
    rows.append(["Total", *(money(player["total"]) for player in players)])
    winners = result["winners"]
    verdict = f"{winners[0]} wins." if len(winners) == 1 else f"{' and '.join(winners)} share the win."
    return f"{text_table(rows)}\n\n{verdict}"


def text_table(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> str:
    """Lines up columns for a terminal: those in `left` to the left, the rest to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - _width(cell))
        return cell + padding if column in left else padding + cell

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows)


def _money_items(result: dict[str, Any]) -> list[str]:
    return list(dict.fromkeys(item for player in result["players"] for item in player["money"]))


def _spreadsheet_text(name: str) -> str:
    """Puts an apostrophe before a name that a spreadsheet would run as a formula."""
    is_formula = name.startswith(_FORMULA_STARTS) or name.lstrip().startswith(_FORMULA_STARTS)
    return f"'{name}" if is_formula else name


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
