"""What 20 phones cost the table: `python -m tests.phones.benchmark`, on a quiet Linux machine.

The phones are sockets on loopback, in a process of their own. Five have seats, and half read Korean.
"""

import asyncio
import itertools
import json
import multiprocessing
import os
import statistics
import tempfile
import time
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path

import aiohttp
import cv2

from table_assistant.app.tuning import frozen_heap, tune_process
from table_assistant.core.inputs import Press
from table_assistant.core.names import COMPANIES
from table_assistant.formats.photos import png_bytes
from table_assistant.rules.ledger.notes import StartNoted
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.simulator.demo.rig import DEMO_LOOK
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.store.profiles import save_profile
from tests.app.puppet import ENVIRONMENT, memory_megabytes, puppet, until_idle
from tests.app.staged import FULL_SIZE, staged
from tests.phones.conftest import LOOPBACK

PHONES, PRESSES, PAUSE_SECONDS = 20, 200, 0.1
PROCESSES = multiprocessing.get_context("spawn")


async def phone(session, address, number, photo, arrivals):
    async with session.ws_connect(f"{address}/socket") as socket:
        await socket.send_json({"id": 1, "hello": "", "language": ("en", "ko")[number % 2]})
        await socket.send_json({"id": 2, **({"sit": number} if number < 5 else {"alive": True})})
        async for frame in socket:
            message = json.loads(frame.data)
            if "state" in message:
                arrivals.append((number, message["state"]["serial"], time.monotonic()))
            if "secret" in message and photo:
                secret = {"Authorization": f"Bearer {message['secret']}"}
                await session.post(f"{address}/count/shares", data=photo, headers=secret)


async def flood(session, address):
    while True:
        with suppress(aiohttp.ClientError, OSError):
            async with session.get(f"{address}/rules") as response:
                await response.read()


def run_crowd(address, count, floods, photo, pipe):
    async def run():
        arrivals = []
        async with aiohttp.ClientSession() as session:
            tasks = [asyncio.create_task(phone(session, address, n, photo, arrivals)) for n in range(count)]
            while len({number for number, *_rest in arrivals}) < count:
                await asyncio.sleep(0.05)
            tasks += [asyncio.create_task(flood(session, address)) for _flood in range(floods)]
            pipe.send("ready")
            await asyncio.to_thread(pipe.recv)
            pipe.send(arrivals)
            for task in tasks:
                task.cancel()

    asyncio.run(run())


@contextmanager
def crowd(address, count, meanwhile, floods=0, photo=None):
    """Gives a list that holds, afterwards, when each phone had each screen."""
    (near, far), arrivals = PROCESSES.Pipe(), []
    process = PROCESSES.Process(target=run_crowd, args=[address, count, floods, photo, far], daemon=True)
    process.start()
    while not near.poll():
        meanwhile()
    near.recv()
    yield arrivals
    near.send("over")
    arrivals += near.recv()
    process.join()


def idle(loop, seconds):
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        loop.turn(left)


def times(folder, count, floods):
    """Milliseconds from each key to the flip, and from the flip to the last phone."""
    with redirect_stdout(None), staged(folder, folder / "none", phones=LOOPBACK) as table, frozen_heap():
        loop, session, flips, drawn, flipped = table.night.loop, table.controller.session, [], [], {}
        real_flip = loop.window.flip
        loop.window.flip = lambda: (real_flip(), flips.append(time.monotonic()))
        table.controller.begin(Setup(seated(5), kind=GameKind.BOOKS))
        loop.turn(0)
        with crowd(session.seating.address, count, lambda: idle(loop, 0.1), floods) as arrivals:
            idle(loop, 1)
            table.controller.enter_from_seat([StartNoted(seat, COMPANIES[seat]) for seat in range(5)])
            while session.game.round_number < 5:  # the books are dearest in the last round
                session.reach(session.story.at(Phase.ROUND_END))
                table.key(Press.NEXT)
            session.jump(Phase.ACTION)
            for press in itertools.islice(itertools.cycle((Press.NEXT, Press.BACK)), PRESSES):
                idle(loop, PAUSE_SECONDS)
                began = time.monotonic()
                table.key(press)
                drawn.append(1000 * (flips[-1] - began))
                flipped[table.night._phones._seats.serial.number] = flips[-1]
            idle(loop, 1)
    first = {(number, serial): at for number, serial, at in reversed(arrivals)}

    def had(number, serial):
        return min(at for (own, later), at in first.items() if own == number and later >= serial)

    lags = [
        1000 * (max(had(n, serial) for n in range(count)) - at) for serial, at in flipped.items() if count
    ]
    return drawn, lags


def peak_megabytes(folder):
    """Of the real command, with a camera and a photo from each seat: before and after it keeps an example."""
    lesson = make_lesson(DEMO_LOOK, FULL_SIZE)
    frame = lesson.pieces[0].photo.image
    save_profile(lesson, folder / "profile")
    (folder / "still").mkdir()
    (folder / "still" / "table.png").write_bytes(png_bytes(frame))
    photo = cv2.imencode(".jpg", cv2.resize(lesson.cards[0].photo.image, (2304, 1728)))[1].tobytes()
    flags = ("--camera", folder / "still", "--profile", folder / "profile", "--phones", "127.0.0.1:0")
    with puppet(folder / "memory", *flags, presses=8) as process:
        address = next(line for line in process.stdout if "http://" in line).split()[-1]
        until_idle(process)
        with crowd(address, PHONES, lambda: time.sleep(0.1), photo=photo):
            playing, has_taught = 0, False
            for _press in range(600):
                print(file=process.stdin, flush=True)
                has_taught |= any(shown["screen"] == "keep_example" for shown in until_idle(process))
                playing = playing if has_taught else memory_megabytes("VmHWM", process.pid)
                time.sleep(0.03)
            return playing, memory_megabytes("VmHWM", process.pid)


def spread(milliseconds):
    slow = statistics.quantiles(milliseconds, n=20)[-1]
    middle = statistics.median(milliseconds)
    return f"median {middle:.1f} ms, 95% {slow:.1f} ms, most {max(milliseconds):.0f} ms"


def main():
    os.environ.update(ENVIRONMENT)
    tune_process()
    with tempfile.TemporaryDirectory() as name:
        for count, floods in ((0, 0), (PHONES, 0), (PHONES, 4)):
            drawn, lags = times(Path(name, f"{count}-{floods}"), count, floods)
            print(f"{count} phones, {floods} floods: key to screen {spread(drawn)}")
            if lags:
                print(f"  screen to the last phone (target: 200 ms) {spread(lags)}")
        playing, teaching = peak_megabytes(Path(name))
    print(f"Peak memory with {PHONES} phones: {playing:.0f} MB (target: under 300)")
    print(f"  with a correction kept as an example, which teaches the profile again: {teaching:.0f} MB")


if __name__ == "__main__":
    main()
