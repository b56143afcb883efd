"""`follow`: the record of a filmed game, as the assistant would have kept it with no presses."""

import argparse
import json
import sys
from pathlib import Path

from table_assistant.app.follow import follow_film
from table_assistant.app.tuning import one_opencv_thread
from table_assistant.commands.profile_flags import (
    add_profile_flags,
    add_rules_flag,
    chosen_profile,
    chosen_rules,
)
from table_assistant.commands.progress import progress_line
from table_assistant.core.archive import Json
from table_assistant.core.errors import InputError
from table_assistant.core.money import money
from table_assistant.core.names import COLOURS, COMPANIES, MARKER, SIDES, price_of
from table_assistant.core.reading import Taught
from table_assistant.formats.fields import suggestion
from table_assistant.formats.results import text_table
from table_assistant.rules.setup import FORECAST_MODES, Player, Setup
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.wording import company_name
from table_assistant.store.profiles import keep_learned, load_profile
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "film",
        type=Path,
        metavar="FILM",
        help="a video, a folder of photos or a recording, from the set-up on",
    )
    add(
        "--players",
        required=True,
        metavar="COLOURS",
        help="such as red,yellow,green: clockwise from the first",
    )
    add("--side", type=str.lower, choices=SIDES, help="of the board; default: the one that was taught last")
    add("--forecasts", type=str.lower, choices=FORECAST_MODES, default="fixed", help="how the six are chosen")
    add("--learn", action="store_true", help="keep the cards that it learns from the film in the profile")
    add("--json", action="store_true", help="print JSON")
    add_rules_flag(parser)
    add_profile_flags(parser)


@one_opencv_thread()
def run(options: argparse.Namespace) -> int:
    rules, folder = chosen_rules(options), chosen_profile(options)
    profile = load_profile(folder, options.side)
    taught = profile.taught
    if not any(map(price_of, taught.spaces)):
        raise InputError(f"{folder}: the profile has no price tracks; teach the board with `calibrate`")
    if options.side not in (None, taught.side):
        raise InputError(f"{folder}: the profile knows only the board's {taught.side} side")
    players = parse_players(options.players, taught)
    setup = Setup(players, side=taught.side, forecasts=options.forecasts, bonds=False, rules=rules)
    watcher = Watcher(Reader(profile))
    known = watcher.known_faces.names
    with progress_line() as progress:
        record = follow_film(options.film, watcher, setup, progress)
    if options.learn and watcher.known_faces.names != known:
        keep_learned(folder, watcher.known_faces.learned)
    record["learned"] = sorted(set(watcher.known_faces.names.values()))
    if not record["board"]:
        print(
            f"table-assistant: warning: {options.film}: the board of {folder} was never seen", file=sys.stderr
        )
    print(json.dumps(record) if options.json else _report(record))
    return 0


def parse_players(text: str, taught: Taught) -> tuple[Player, ...]:
    colours = text.replace(",", " ").casefold().split()
    known = list(dict.fromkeys([*sorted(taught.pieces - {MARKER}), *COLOURS]))
    for colour in colours:
        if colour not in known:
            raise InputError(f"--players: unknown colour {colour!r}{suggestion(colour, known)}")
        if colours.count(colour) > 1:
            raise InputError(f"--players: {colour} is given twice")
    if len(colours) not in PLAYER_COUNTS:
        raise InputError(f"--players: a game is for 2 to 5 players, and this names {len(colours)}")
    return tuple(Player(colour.capitalize(), colour) for colour in colours)


def _report(record: Json) -> str:
    parts = [_round(number, played) for number, played in enumerate(record["rounds"], 1)]
    screens = record["screens"]
    for before, screen in zip([{"alert": None}, *screens], screens, strict=False):
        if screen["alert"] not in (None, before["alert"]):
            what = (
                "an alarm"
                if screen["alert"] == "question"
                else f"{company_name(screen['alert'])} was on a wrong space"
            )
            minutes, seconds = divmod(int(screen["at"]), 60)
            parts.append(f"At {minutes}:{seconds:02}, in round {screen['round']}: {what}.")
    last = screens[-1]
    where = f"round {last['round']}, phase {last['phase'].replace('_', ' ')}"
    return "\n\n".join([*parts, f"The film ends in {where}. A ? is something that could not be told."])


def _round(number: int, played: Json) -> str:
    def dollars(price: int | None) -> str:
        return "?" if price is None else money(price)

    rows = [[f"Round {number}", "After Action", "Forecast", "Closing", ""]]
    for company in COMPANIES:
        notes = ["public"] * (played["public"] == company)
        notes += ["split"] * played["splits"].count(company) + ["bankrupt"] * played["bankruptcies"].count(
            company
        )
        before, after = dollars(played["after_action"][company]), dollars(played["closing"][company])
        rows.append([company_name(company), before, played["pairs"][company] or "?", after, ", ".join(notes)])
    bids = (
        f"pile {pile} " + (f"{won[0]} {money(won[1])}" if won else "?")
        for pile, won in (played["bids"] or {}).items()
    )
    return f"{text_table(rows, left=(0, 4))}\nBids: {', '.join(bids) or '?'}"
