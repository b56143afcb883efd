"""The real `play` command, with a thumb on its mock GPIO pins and an eye on its screen.

    python -m tests.app.puppet SEED PRESSES PLAY-FLAGS...

It presses at random, mostly NEXT, and prints a JSON line each time that the window has been flipped.
After PRESSES presses it prints {"idle": true}, and then presses once for each line on its standard input.
"""

import json
import os
import random
import subprocess
import sys
import threading
import zlib
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from table_assistant.core.inputs import Press
from table_assistant.rules.phases import Phase
from table_assistant.screens.screen import Entry
from tests.soak import SOAK

ENVIRONMENT = {"GPIOZERO_PIN_FACTORY": "mock", "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
LONGEST_RUN_SECONDS = 1800 if SOAK else 180
HABITS = {Press.NEXT: 12, Press.DOWN: 2, Press.UP: 2, Press.BACK: 1}


@contextmanager
def puppet(data_dir, *flags, seed=1, presses=10**9, **environment):
    command = [sys.executable, "-m", "tests.app.puppet", str(seed), str(presses), "--data-dir", str(data_dir)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        [*command, *flags], cwd=root, env=os.environ | ENVIRONMENT | environment, **pipes
    ) as process:
        watchdog = threading.Timer(LONGEST_RUN_SECONDS, process.kill)  # so that a test fails, and never hangs
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def reports(process):
    return (json.loads(line) for line in process.stdout if line.startswith("{") and line.endswith("\n"))


def until_idle(process):
    """The screens shown until the puppet has no more presses to make."""
    shown = []
    for report in reports(process):
        if "idle" in report:
            return shown
        shown.append(report)
    raise AssertionError(f"play ended with status {process.wait()}")


def memory_megabytes(kind, process="self"):
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(kind)) / 1024


def state_of(game):
    return zlib.crc32(repr(game).encode())


def describe(controller):
    screen, session = controller.screen, controller.session
    return {
        "screen": screen.name,
        "look": repr(
            (
                screen.name,
                screen.title,
                screen.lines,
                screen.header and replace(screen.header, time_left=""),  # a restart measures it anew
                screen.ticker,
                screen.figure,
                screen.rows,
            )
        ),
        "notice": screen.notice.text if screen.notice else "",
        "is_dialog": bool(session.stack.opened),
        "game": session.game_id,
        "events": next((game.events for game in session.archive.games() if game.id == session.game_id), 0),
        "state": state_of(controller.game),
        "megabytes": memory_megabytes("VmRSS"),
    }


def main(seed, presses, *flags):
    from gpiozero import Device

    from table_assistant import cli
    from table_assistant.app import assistant, double_press
    from table_assistant.app.loop import MainLoop
    from table_assistant.app.opening import Opening
    from table_assistant.formats.settings import Settings

    dice, allowed = random.Random(seed), threading.Semaphore(int(presses))
    real_turn = MainLoop.turn

    def say(report):
        os.write(1, (json.dumps(report) + "\n").encode())

    def listen(window):
        for _line in sys.stdin:
            allowed.release()
            window.wake()

    def press(controller):
        # Between games, NEXT alone leads to the next one; other rows lead to the wizard.
        is_playing = controller.game and controller.game.phase is not Phase.FINALE
        button = dice.choices(list(HABITS), HABITS.values())[0] if is_playing else Press.NEXT
        keypad = controller.screen.figure
        if isinstance(keypad, Entry) and keypad.cursor and dice.random() < 0.8:
            button = Press.UP  # back to OK, or it would type digits for ever
        pin = Device.pin_factory.pin(Settings().pins[button])
        pin.drive_low()
        pin.drive_high()

    def controller_in(loop):
        return loop._activities[0].assistant.controller

    def load(opening):
        real_load(opening)
        while not opening.report.is_complete:
            real_turn(opening.loop, None)
        opening.view.forget_paint()

    def run(loop):
        window, controller = loop.window, controller_in(loop)
        real_flip = window.flip
        window.flip = lambda: (real_flip(), say(describe(controller)))
        threading.Thread(target=listen, args=[window], daemon=True).start()
        real_turn(loop, 0)
        real_run(loop)

    def turn(loop, timeout):
        nonlocal is_idle
        if allowed.acquire(blocking=False):
            press(controller_in(loop))
            is_idle, timeout = False, 0
        elif not is_idle:
            is_idle = True
            say({"idle": True})
        real_turn(loop, timeout)

    double_press.SETTLE_SECONDS, assistant.INTERLUDE_SECONDS = 0, 0  # this thumb is quicker than any other
    is_idle, real_run, real_load = False, MainLoop.run, Opening.load
    MainLoop.run, MainLoop.turn, Opening.load = run, turn, load
    return cli.main(["play", *flags])


if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    sys.exit(main(*sys.argv[1:]))
