"""`history`: the stored games, who won them, and one game's result."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from table_assistant.core.archive import Json, StoredGame
from table_assistant.core.errors import InputError
from table_assistant.core.money import money
from table_assistant.formats.atomic import write_atomically, writing
from table_assistant.formats.results import result_csv, result_json, result_table, text_table
from table_assistant.screens.menus.hall_of_fame import records
from table_assistant.store.folders import add_data_dir_flag, data_folder
from table_assistant.store.games import list_games

EXPORTS = {".csv": result_csv, ".json": result_json}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", type=int, metavar="ID", help="show this game's result alone")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument("--csv", action="store_true", help="print the result of --game, or of the last game")
    output.add_argument("--export", type=Path, metavar="FILE", help="save that result as .csv or .json")
    add_data_dir_flag(parser)


def run(options: argparse.Namespace) -> int:
    folder = data_folder(options.data_dir)
    games = list_games(folder, lambda fault: print(f"table-assistant: warning: {fault}", file=sys.stderr))
    if options.game is not None or options.csv or options.export:
        _give_result(_result(games, options.game, folder), options)
    elif options.json:
        print(json.dumps([asdict(game) for game in games]))
    elif games:
        print("\n\n".join(filter(None, [_games_table(games), _players_table(games)])))
    else:
        print(f"No games are stored in {folder} yet.")
    return 0


def _result(games: list[StoredGame], wanted: int | None, folder: Path) -> Json:
    results = {game.id: game.result for game in games if game.result}
    if wanted is None and results:
        return results[max(results)]
    if wanted is None:
        raise InputError(f"{folder}: no game has been played to the end yet")
    if wanted in results:
        return results[wanted]
    if any(game.id == wanted for game in games):
        raise InputError(f"{folder}: game {wanted} was not played to the end, so it has no result")
    raise InputError(f"{folder}: there is no game {wanted}; `history` lists those that there are")


def _give_result(result: Json, options: argparse.Namespace) -> None:
    if path := options.export:
        if path.suffix.lower() not in EXPORTS:
            raise InputError(f"{path}: --export needs a name that ends in .csv or .json")
        with writing(path):
            write_atomically(path, EXPORTS[path.suffix.lower()](result))
        print(f"Saved {path}")
    elif options.csv or options.json:
        sys.stdout.buffer.write(result_csv(result) if options.csv else result_json(result))
    else:
        print(result_table(result))


def _games_table(games: list[StoredGame]) -> str:
    rows = [["Game", "Started", "Events", "Winner", "Scores"]]
    for game in games:
        winner, scores = "(abandoned)" if game.finished else "(unfinished)", ""
        if game.result:
            ranked = sorted(game.result["players"], key=lambda player: -player["total"])
            winner = " and ".join(game.result["winners"])
            scores = ", ".join(f"{player['name']} {money(player['total'])}" for player in ranked)
        rows.append([str(game.id), game.started[:16].replace("T", " "), str(game.events), winner, scores])
    return text_table(rows, left=(1, 3, 4))


def _players_table(games: list[StoredGame]) -> str:
    rows = [[one.name, str(one.games), str(one.wins), money(one.best)] for one in records(games)]
    return text_table([["Player", "Games", "Wins", "Best"], *rows]) if rows else ""
