"""`history`: the stored games, who won them, one game's result, and changes to the records."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from table_assistant.core.archive import Json, StoredGame
from table_assistant.core.errors import InputError
from table_assistant.core.money import money
from table_assistant.formats.atomic import write_atomically, writing
from table_assistant.formats.fields import suggestion
from table_assistant.formats.results import result_csv, result_json, result_table, text_table
from table_assistant.screens.keypads import LONGEST_NAME
from table_assistant.screens.records import Record, Records, is_person, ranking
from table_assistant.store.folders import add_data_dir_flag, data_folder
from table_assistant.store.games import GameStore, StoredGames

EXPORTS = {".csv": result_csv, ".json": result_json}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--game", type=int, metavar="ID", help="show this game's result alone")
    add("--player", metavar="NAME", help="show this player's record")
    add("--removed", action="store_true", help="list the games that are left out")
    add("--remove", type=int, metavar="ID", help="leave this game out of the list and of all records")
    add("--restore", type=int, metavar="ID", help="put a game back that was left out")
    add("--rename", nargs=2, metavar=("OLD", "NEW"), help="rename a player; to a known name, merge the two")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument("--csv", action="store_true", help="print the result of --game, or of the last game")
    output.add_argument("--export", type=Path, metavar="FILE", help="save that result as .csv or .json")
    add_data_dir_flag(parser)


def run(options: argparse.Namespace) -> int:
    folder = data_folder(options.data_dir)
    records = Records(
        StoredGames(folder, lambda fault: print(f"table-assistant: warning: {fault}", file=sys.stderr))
    )
    if change := _change(options, records, folder):
        with GameStore(folder) as store:
            done = change(Records(store))
            if store.is_behind:
                raise InputError(f"{folder}: the change cannot be saved; is the disk full or read-only?")
            records = Records(store)
            games = records.games()
        print(json.dumps([asdict(game) for game in games]) if options.json else done)
        return 0
    games = records.games(removed=options.removed)
    if options.player is not None:
        _give_record(games, options, folder)
    elif options.game is not None or options.csv or options.export:
        if any(game.id == options.game for game in records.games(removed=True)):
            raise InputError(
                f"{folder}: game {options.game} is left out; `--restore {options.game}` puts it back"
            )
        _give_result(_result(list(records.latest_first()), options.game, folder), options)
    elif options.json:
        print(json.dumps([asdict(game) for game in games]))
    elif games:
        print("\n\n".join(filter(None, [_games_table(games), _players_table(ranking(games))])))
    else:
        print("No game is left out." if options.removed else f"No games are stored in {folder} yet.")
    return 0


def _change(options: argparse.Namespace, records: Records, folder: Path) -> Callable[[Records], str] | None:
    """The change that is asked for, once it has been checked. It returns what to say."""
    if options.rename:
        return _renaming(records, *(" ".join(name.split()) for name in options.rename), folder=folder)
    wanted, is_removed = (
        options.restore if options.remove is None else options.remove,
        options.remove is not None,
    )
    if wanted is None:
        return None
    game = records.game(wanted)
    if game is None:
        raise InputError(f"{folder}: there is no game {wanted}; `history` and `history --removed` list them")

    def change(stored: Records) -> str:
        stored.set_removed(game, is_removed)
        return (
            f"Game {wanted} is left out; `--restore {wanted}` puts it back."
            if is_removed
            else f"Game {wanted} is back."
        )

    return change


def _renaming(records: Records, old: str, new: str, *, folder: Path) -> Callable[[Records], str]:
    known = records.regulars()
    if old.casefold() not in map(str.casefold, known):
        raise InputError(f"{folder}: there is no player {old!r}{suggestion(old, known)}")
    if not (0 < len(new) <= LONGEST_NAME and new.isprintable() and is_person(new)):
        raise InputError(
            f"--rename: {new!r} is no name: it needs 1 to {LONGEST_NAME} characters, and is not a colour"
        )
    if shared := records.shared_game(old, new):
        raise InputError(f"{folder}: {old} and {new} both played in game {shared}, so they are two people")

    def change(stored: Records) -> str:
        stored.rename(old, new)
        return f"{old} is now {new} in every game."

    return change


def _give_record(games: list[StoredGame], options: argparse.Namespace, folder: Path) -> None:
    ranked = {one.name.casefold(): one for one in ranking(games)}
    if not (record := ranked.get(options.player.casefold())):
        hint = suggestion(options.player, [one.name for one in ranked.values()])
        raise InputError(f"{folder}: no player {options.player!r} has finished a game{hint}")
    figures = {"games": record.games, "wins": record.wins, "average": record.average, "best": record.best}
    meetings = {name: asdict(meeting) for name, meeting in record.meetings.items()}
    if options.json:
        print(json.dumps({"name": record.name, **figures, "head_to_head": meetings}))
        return
    rows = [[name, *map(str, meeting.values())] for name, meeting in meetings.items()]
    print(_players_table([record]))
    print("\n" + text_table([["Against", "Ahead", "Behind", "Level"], *rows]) if rows else "")


def _result(latest_first: list[StoredGame], wanted: int | None, folder: Path) -> Json:
    results = {game.id: game.result for game in latest_first if game.result}
    if wanted is None and results:
        return next(iter(results.values()))
    if wanted is None:
        raise InputError(f"{folder}: no game has been played to the end yet")
    if wanted in results:
        return results[wanted]
    if any(game.id == wanted for game in latest_first):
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


def _players_table(records: list[Record]) -> str:
    rows = [[one.name, str(one.games), str(one.wins), money(one.best), money(one.average)] for one in records]
    return text_table([["Player", "Games", "Wins", "Best", "Average"], *rows]) if rows else ""
