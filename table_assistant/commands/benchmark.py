"""`benchmark`: times the reader on one thread, and measures what `play` costs."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from table_assistant.app.tuning import one_opencv_thread
from table_assistant.commands.progress import progress_line
from table_assistant.commands.timing.film import film_report
from table_assistant.commands.timing.photos import photo_report
from table_assistant.commands.timing.play import costs_as_text, play_costs
from table_assistant.commands.timing.report import as_json, as_text
from table_assistant.core.archive import Json
from table_assistant.core.errors import InputError

MOST_PHOTOS = 100  # they are all held in memory


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="*", type=Path, metavar="PHOTO", help="photos of the lesson's table")
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="(default: a simulated table)")
    parser.add_argument("--film", type=Path, help="time the watching and following of this video or folder")
    parser.add_argument("--profile", type=Path, metavar="DIR", help="the film's profile")
    parser.add_argument("--players", metavar="COLOURS", help="as for `follow` (default: the taught meeples)")
    parser.add_argument(
        "--quick", action="store_true", help="leave out more cards, the larger frame and `play`"
    )
    parser.add_argument("--play", action="store_true", help="measure only `play`, and a large photo")
    parser.add_argument("--json", action="store_true", help="print the times as JSON")


def run(options: argparse.Namespace) -> int:
    if bool(options.film) != bool(options.profile) or (options.players and not options.film):
        raise InputError("give --film and its --profile together; --players goes with them")
    if options.film and (options.lesson or options.photos):
        raise InputError("give either --film, or --lesson and its photos")
    if options.play and (options.film or options.lesson or options.quick):
        raise InputError("--play goes with no other flag but --json")
    if bool(options.lesson) != bool(options.photos):
        raise InputError("give both --lesson and its photos, or neither for a simulated table")
    if len(options.photos) > MOST_PHOTOS:
        raise InputError(f"{len(options.photos)} photos are too many to time: give at most {MOST_PHOTOS}")
    document: Json = {}
    texts = []
    with one_opencv_thread(), progress_line() as progress:
        if not options.play:
            report = film_report(options, progress) if options.film else photo_report(options, progress)
            document, texts = as_json(report), [as_text(report)]
        if not (options.film or options.lesson or options.quick):
            costs = play_costs(progress)
            document["play"] = [asdict(cost) for cost in costs]
            texts.append(costs_as_text(costs))
    print(json.dumps(document) if options.json else "\n\n".join(texts))
    return 0
