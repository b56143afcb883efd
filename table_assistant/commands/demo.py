"""`demo`: a whole game on the simulated table, in a window or as an end-to-end test."""

import argparse
import contextlib
import json
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from table_assistant.app.sound import SoundSystem
from table_assistant.core.archive import Archive
from table_assistant.core.errors import InputError
from table_assistant.core.language import LANGUAGES, locale_language
from table_assistant.core.names import SIDES
from table_assistant.display.window import Window, has_display
from table_assistant.formats.atomic import unused_path
from table_assistant.formats.results import result_table
from table_assistant.formats.rule_files import load_rules
from table_assistant.formats.settings import ListenAddress, add_phones_flag
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, GameKind, Setup
from table_assistant.rules.tables import PLAYER_COUNTS, Rules
from table_assistant.screens.controller import Controller
from table_assistant.simulator.demo.demo_archive import DemoArchive
from table_assistant.simulator.demo.demo_window import DESIGN_SIZE
from table_assistant.simulator.demo.playback import Playback
from table_assistant.simulator.demo.rig import DrawnCamera, Rig
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.demo.screenshots import Screenshots
from table_assistant.simulator.game import setups
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.folders import data_folder
from table_assistant.store.games import GameStore

if TYPE_CHECKING:
    from table_assistant.simulator.demo.demo_phones import DemoPhones

USUAL_SCREENS = Path("screens", "demo")
DESKTOP_SHARE = 0.94


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--headless", action="store_true", help="play as fast as possible, with no window")
    add("--players", type=int, choices=PLAYER_COUNTS, default=4, help="default: 4")
    add("--seed", type=int, default=1, help="the same seed plays the same game; default: 1")
    add("--json", action="store_true", help="print the result as JSON")
    add("--screens", type=Path, metavar="DIR", help="save each distinct screen there as a PNG")
    add("--data-dir", type=Path, metavar="DIR", help="store the game there; otherwise it is not stored")
    add("--language", choices=LANGUAGES, help="of the screens; default: the locale's")
    add("--full-lesson", action="store_true", help="teach it the bids and every card, not just four photos")
    add = parser.add_argument_group("the game").add_argument
    add("--side", choices=SIDES, default="standard", help="of the board")
    add("--forecasts", choices=FORECAST_MODES, default="fixed", help="how the six forecasts are chosen")
    add("--bonds", action=argparse.BooleanOptionalAction, default=True, help="on unless switched off")
    add("--commodities", action="store_true", help="commodities and taxes, by made-up tables")
    add("--investors", choices=INVESTOR_MODES, nargs="?", const="dealt", default="none", help="alone: dealt")
    add("--rules", type=Path, metavar="FILE", help="house rules, and tables from your box")
    add("--ledger", action="store_true", help="keep the books too, and audit them")
    add(
        "--cheat",
        choices=("face-up", "face-down"),
        nargs="?",
        const="face-up",
        help="a player keeps shares of a bankrupt company; alone: ones that were won face up",
    )
    add_phones_flag(parser, "keep sealed books on simulated phones, and let your own browser join")


def run(options: argparse.Namespace) -> int:
    options.language = options.language or locale_language()
    given = load_rules(options.rules) if options.rules else Rules()
    setup = _setup(options, given)
    watched = not options.headless and has_display()
    folder = options.screens or (None if options.headless or watched else unused_path(USUAL_SCREENS))
    if not (options.headless or watched):
        _say("There is no display, so the demo plays without a window.")
    data_dir = options.data_dir and data_folder(options.data_dir)
    screenshots = Screenshots(folder, options.language)
    with GameStore(data_dir) as store:
        outcome = _play(options, setup, DemoArchive(store), screenshots, watched=watched)
        if store.warning:
            _say(f"warning: {options.data_dir}: {store.warning}")
    made_up = setups.made_up_tables(setup, given)
    if outcome and options.json:
        print(json.dumps(outcome | ({"made_up": made_up} if made_up else {})))
    elif outcome:
        print(_report(outcome, made_up))
    if folder:
        print(
            f"{screenshots.count} screens are saved in {folder.resolve()}",
            file=sys.stderr if options.json else sys.stdout,
        )
    return 0


def _say(text: str) -> None:
    print(f"table-assistant: {text}", file=sys.stderr, flush=True)


def _setup(options: argparse.Namespace, rules: Rules) -> Setup:
    setup = Setup(
        seated(options.players, options.language),
        side=options.side,
        forecasts=options.forecasts,
        bonds=options.bonds,
        commodities=options.commodities,
        investors=options.investors,
        kind=GameKind.BOOKS if options.ledger or options.phones else GameKind.GUIDE,
        rules=rules,
    )
    if reason := setups.unplayable_rule(setup):
        raise InputError(f"{options.rules}: {reason}")
    return setups.with_module_figures(setup)


def _play(
    options: argparse.Namespace, setup: Setup, archive: Archive, screenshots: Screenshots, *, watched: bool
) -> dict[str, Any]:
    """The result, which is empty when the window was closed before the end."""
    camera, language = DrawnCamera(setup, full_lesson=options.full_lesson), options.language

    def controller(archive: Archive) -> Controller:
        return Controller(archive, rules=setup.rules, taught=camera.taught, language=language)

    with contextlib.ExitStack() as stack:
        sound = stack.enter_context(contextlib.closing(SoundSystem())) if watched else None
        clock = time.monotonic if watched else None
        rig = stack.enter_context(
            contextlib.closing(Rig(controller(archive), camera, sound=sound, clock=clock))
        )
        phones = stack.enter_context(contextlib.closing(_phones(options, rig))) if options.phones else None
        table = Table(setup, options.seed, cheat=bool(options.cheat), face_down=options.cheat == "face-down")
        demo = Demo(table, rig, options.seed, phones.use if phones else None)
        if options.cheat and not demo.table.cheats:
            cause = f"{options.rules}: --cheat: no company can be made bankrupt under these rules"
            raise InputError(
                cause
                if options.rules
                else "--cheat: in this game no such company goes bankrupt; try another --seed"
            )

        def after_each() -> None:
            screenshots.add(rig.controller.screen)
            if phones:
                phones.serve()

        if options.headless or not (watched or phones):
            return demo.play(after_each)
        playback = Playback(demo, rig, lambda: controller(GameStore(None)))
        if phones:
            phones.current, phones.visit = lambda: playback.rig, playback.visit_with
        if watched:
            _watch(playback, after_each, phones)
        elif phones:
            phones.wake = (woken := threading.Event()).set
            playback.run_unseen(woken, after_each)
        return demo.result


def _phones(options: argparse.Namespace, rig: Rig) -> "DemoPhones":
    from table_assistant.simulator.demo.demo_phones import DemoPhones  # it is slow to import

    is_private = options.headless and options.phones == ListenAddress()
    return DemoPhones(rig, ListenAddress("127.0.0.1", 0) if is_private else options.phones, _say)


def _watch(playback: Playback, after_each: Callable[[], None], phones: "DemoPhones | None") -> None:
    pygame.display.init()
    desktop = pygame.display.get_desktop_sizes()[0]
    scale = min(1.15, *(DESKTOP_SHARE * room / side for room, side in zip(desktop, DESIGN_SIZE, strict=True)))
    with contextlib.closing(Window((round(DESIGN_SIZE[0] * scale), round(DESIGN_SIZE[1] * scale)))) as window:
        if phones:
            phones.wake = window.wake
        playback.run(window, after_each)


def _report(outcome: dict[str, Any], made_up: list[str]) -> str:
    lines = [result_table(outcome), ""]
    lines.append(
        f"{outcome['rounds']} rounds, {outcome['presses']} presses. The score matches what lies on the table."
    )
    lines += [f"The screen lapsed for a while. {lapse}" for lapse in outcome["lapses"]]
    if made_up:
        lines.append(f"Made up for the demo, and not the game's rules: {', '.join(made_up)}.")
    if outcome.get("cheats"):
        lines.append(f"Cheated: {', '.join(outcome['cheats'])}.")
    if "audit" in outcome:
        flagged = dict.fromkeys(finding["player"] for finding in outcome["audit"])
        lines.append(
            f"The audit asks to check: {', '.join(flagged)}." if flagged else "The audit found nothing."
        )
    return "\n".join(lines)
