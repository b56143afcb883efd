"""`history`: the stored games, who won them, one game's result, and changes to the records."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from table_assistant.core.archive import StoredGame
from table_assistant.core.errors import InputError
from table_assistant.core.language import LANGUAGES, locale_language
from table_assistant.core.money import money
from table_assistant.formats.atomic import write_atomically, writing
from table_assistant.formats.fields import suggestion
from table_assistant.formats.results import games_csv, result_csv, result_json, result_table, text_table
from table_assistant.screens.keypads import LONGEST_NAME
from table_assistant.screens.records import ALL_TIME, Records, is_person
from table_assistant.store.folders import add_data_dir_flag, data_folder
from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import StoredGames
from table_assistant.story.league import Entrant, League

EXPORTS = {".csv": result_csv, ".json": result_json}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--game", type=int, metavar="ID", help="show this game's result alone")
    add("--player", metavar="NAME", help="show this player's record")
    add("--league", action="store_true", help="list the players by rating")
    add("--all", action="store_true", help="with --csv, a dated row for each player of each finished game")
    add("--removed", action="store_true", help="list the games that are left out")
    add("--remove", type=int, metavar="ID", help="leave this game out of the list and of all records")
    add("--restore", type=int, metavar="ID", help="put a game back that was left out")
    add("--rename", nargs=2, metavar=("OLD", "NEW"), help="rename a player; to a known name, merge the two")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument("--csv", action="store_true", help="print the result of --game, or of the last game")
    output.add_argument("--export", type=Path, metavar="FILE", help="save that result as .csv, .json or .png")
    output.add_argument(
        "--bgstats", action="store_true", help="print the link that logs that game in BG Stats"
    )
    parser.add_argument("--season", metavar="NAME", help="of --league, such as 2026; default: all time")
    parser.add_argument("--language", choices=LANGUAGES, help="of a .png; default: the locale's")
    add_data_dir_flag(parser)


def run(options: argparse.Namespace) -> int:
    folder = data_folder(options.data_dir)
    stored = StoredGames(folder, lambda fault: print(f"table-assistant: warning: {fault}", file=sys.stderr))
    records = Records(stored)
    if options.all and not options.csv:
        raise InputError("--all needs --csv")
    if options.season and not options.league:
        raise InputError("--season needs --league")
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
        _give_record(records.league(), options, folder)
    elif options.league:
        _give_league(records, options)
    elif options.all:
        sys.stdout.buffer.write(games_csv(games))
    elif options.game is not None or options.csv or options.export or options.bgstats:
        if any(game.id == options.game for game in records.games(removed=True)):
            raise InputError(
                f"{folder}: game {options.game} is left out; `--restore {options.game}` puts it back"
            )
        _give_result(_finished(list(records.latest_first()), options.game, folder), stored, options)
    elif options.json:
        print(json.dumps([asdict(game) for game in games]))
    elif games:
        players = [] if options.removed else records.league().ranked()
        print("\n\n".join(filter(None, [_games_table(games), _players_table(players)])))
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


def _give_league(records: Records, options: argparse.Namespace) -> None:
    if options.csv or options.export or options.bgstats:
        raise InputError("--league is printed as a table, or with --json")
    if options.season and options.season not in records.seasons():
        known = ", ".join(records.seasons()) or "none"
        raise InputError(f"--season: there is no season {options.season!r}; there are: {known}")
    ranked = records.league(options.season or ALL_TIME).ranked()
    table = _players_table(ranked) or "No named player has finished a game yet."
    print(json.dumps([one.to_json() for one in ranked]) if options.json else table)


def _give_record(league: League, options: argparse.Namespace, folder: Path) -> None:
    if not (player := league.entrant(options.player)):
        hint = suggestion(options.player, [one.name for one in league.ranked()])
        raise InputError(f"{folder}: no player {options.player!r} has finished a game{hint}")
    if options.json:
        print(json.dumps(player.to_json()))
        return
    rows = [[name, *map(str, vars(meeting).values())] for name, meeting in player.meetings.items()]
    print(_players_table([player]))
    print("\n" + text_table([["Against", "Ahead", "Behind", "Level"], *rows]) if rows else "")


def _finished(latest_first: list[StoredGame], wanted: int | None, folder: Path) -> StoredGame:
    results = {game.id: game for game in latest_first if game.result}
    if wanted is None and results:
        return next(iter(results.values()))
    if wanted is None:
        raise InputError(f"{folder}: no game has been played to the end yet")
    if wanted in results:
        return results[wanted]
    if any(game.id == wanted for game in latest_first):
        raise InputError(f"{folder}: game {wanted} was not played to the end, so it has no result")
    raise InputError(f"{folder}: there is no game {wanted}; `history` lists those that there are")


def _give_result(game: StoredGame, stored: StoredGames, options: argparse.Namespace) -> None:
    assert game.result
    if path := options.export:
        kind = path.suffix.lower()
        if kind not in (*EXPORTS, ".png"):
            raise InputError(f"{path}: --export needs a name that ends in .csv, .json or .png")
        content = EXPORTS[kind](game.result) if kind in EXPORTS else _picture(game, stored, options.language)
        with writing(path):
            write_atomically(path, content)
        print(f"Saved {path}")
    elif options.bgstats:
        print(Records(stored).bg_stats_link(game))
    elif options.csv or options.json:
        sys.stdout.buffer.write(result_csv(game.result) if options.csv else result_json(game.result))
    else:
        print(result_table(game.result))


def _picture(game: StoredGame, stored: StoredGames, language: str | None) -> bytes:
    from table_assistant.app.front_page import picture_of  # it needs pygame, which is slow to import

    try:
        return picture_of(game, stored.entries(game.id), language or locale_language())
    except ValueError as error:
        raise InputError(f"game {game.id}: only its result can be read, so it has no picture") from error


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


def _players_table(players: list[Entrant]) -> str:
    def row(one: Entrant) -> list[str]:
        rating = f"{one.rating}{' (provisional)' * one.is_provisional}"
        return [one.name, str(one.games), str(one.wins), money(one.best), money(one.average), rating]

    headings = ["Player", "Games", "Wins", "Best", "Average", "Rating"]
    return text_table([headings, *map(row, players)], left=(0, 5)) if players else ""
