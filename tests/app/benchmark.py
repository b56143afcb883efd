"""What `play` costs at a Pi camera's full resolution: `python -m tests.app.benchmark`, on a quiet machine."""

import os
import statistics
import tempfile
import threading
import time
from contextlib import redirect_stdout
from pathlib import Path

from table_assistant.app.tuning import frozen_heap, tune_process
from table_assistant.core.inputs import Press
from table_assistant.formats.photos import png_bytes
from table_assistant.simulator.demo.rig import DEMO_LOOK
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.store.profiles import save_profile
from table_assistant.vision.reader import Reader
from tests.app.puppet import ENVIRONMENT, puppet, until_idle
from tests.app.staged import FULL_SIZE, staged

IDLE_SECONDS = 20
PRESSES = 200


def idle_share(folder):
    """Of one core, for the real command in the middle of a game, over a still table."""

    def cpu_seconds():
        user, system = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    flags = ("--camera", folder / "still", "--profile", folder / "profile")
    with puppet(folder / "idle", *flags, presses=8) as process:
        until_idle(process)
        time.sleep(8)  # for the one reading of the table
        before = cpu_seconds()
        time.sleep(IDLE_SECONDS)
        return (cpu_seconds() - before) / IDLE_SECONDS


def press_times(folder, frame):
    """Milliseconds from a key to the flip, on the clock and of work, with a reader busy all the while."""
    elapsed, worked, done = [], [], threading.Event()
    with redirect_stdout(None), staged(folder / "presses", folder / "profile") as table, frozen_heap():
        reader = Reader(table.night.profile)

        def read_for_ever():
            while not done.is_set():
                reader.read(frame)

        table.choose("new", "4", "start")
        reading = threading.Thread(target=read_for_ever, daemon=True)
        reading.start()
        for _ in range(PRESSES):
            time.sleep(0.03)
            began, work_began = time.perf_counter(), time.thread_time()
            table.key(Press.NEXT)
            elapsed.append(1000 * (time.perf_counter() - began))
            worked.append(1000 * (time.thread_time() - work_began))
        done.set()
        reading.join()
    return elapsed, worked


def main():
    os.environ.update(ENVIRONMENT)
    tune_process()
    with tempfile.TemporaryDirectory() as name:
        folder, lesson = Path(name), make_lesson(DEMO_LOOK, FULL_SIZE)
        frame = lesson.pieces[0].photo.image
        save_profile(lesson, folder / "profile")
        (folder / "still").mkdir()
        (folder / "still" / "table.png").write_bytes(png_bytes(frame))
        print(f"Idle table: {idle_share(folder):.1%} of a core (target: under 5%)")
        elapsed, worked = press_times(folder, frame)
    print("From a press to the screen, during a reading (target: one frame, 16.7 ms):")
    for what, times in (("on the clock", elapsed), ("of work on the screen's thread", worked)):
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"  {what}: median {statistics.median(times):.1f} ms, 95% within {slow:.1f} ms")
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
