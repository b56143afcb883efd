"""The reader's times, beside a baseline that cancels the machine's speed."""

import os
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

import cv2

from table_assistant.core.archive import Json
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Progress

CLOCK_TICK = 0.01  # seconds
TIMES_THE_DECODING = 2  # the most CPU that following a film should take

Job = Callable[[], object]


@dataclass(frozen=True)
class Timing:
    """One row of the report."""

    what: str
    ms: float
    target: float | None = None  # at most the baseline divided by this


@dataclass(frozen=True)
class FilmCost:
    """The CPU time of following a film, beside that of only decoding it."""

    decode: float  # CPU seconds
    follow: float

    @property
    def ratio(self) -> float:
        return self.follow / max(self.decode, CLOCK_TICK)


@dataclass(frozen=True)
class Report:
    size: tuple[int, int]
    frames: int
    timings: list[Timing]  # the baseline first
    film: FilmCost | None = None


def median_time(what: str, jobs: Sequence[Job], progress: Progress, target: float | None = None) -> Timing:
    """Runs the jobs, and takes their median CPU time."""
    times = []
    for done, job in enumerate(jobs):
        progress(done, len(jobs), what)
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return Timing(what, in_ms(statistics.median(times)), target)


def in_ms(seconds: float) -> float:
    return round(1000 * seconds, 2)


def time_baseline(frames: Sequence[Image], progress: Progress) -> Timing:
    """Times OpenCV's SIFT on these frames.

    A first run and the kernel's time in finding it memory are left out: both would flatter the reader.
    """
    what, times = "SIFT baseline", []
    for done, frame in enumerate([frames[0], *frames]):
        progress(done, 1 + len(frames), what)
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        start = os.times().user
        cv2.SIFT.create().detectAndCompute(grey, None)
        times.append(max(os.times().user - start, CLOCK_TICK))
    return Timing(what, in_ms(statistics.median(times[1:])))


def as_json(report: Report) -> Json:
    baseline = report.timings[0].ms
    rows = [asdict(timing) | {"ratio": round(timing.ms / baseline, 5)} for timing in report.timings]
    result: Json = {"size": list(report.size), "frames": report.frames, "timings": rows}
    if film := report.film:
        seconds = {"decode_seconds": round(film.decode, 2), "follow_seconds": round(film.follow, 2)}
        result["film"] = seconds | {"ratio": round(film.ratio, 3), "target": TIMES_THE_DECODING}
    return result


def as_text(report: Report) -> str:
    width, height = report.size
    counted, measure = ("readings", "CPU time") if report.film else ("frames", "median CPU time")
    lines = [
        f"{report.frames} {counted} of {width}x{height}, one thread, OpenCV {cv2.__version__}, {measure}"
    ]
    for timing in report.timings:
        times_faster = report.timings[0].ms / max(timing.ms, 0.01)
        ratio, target = _share(times_faster, ".1f"), timing.target
        verdict = verdict_on(_share(target, "g"), times_faster >= target) if target else ""
        lines.append(f"{timing.what:<32}{timing.ms:>9.1f} ms  {ratio:<9}{verdict}".rstrip())
    if film := report.film:
        verdict = verdict_on(str(TIMES_THE_DECODING), film.ratio <= TIMES_THE_DECODING)
        lines.append(f"{'decoding the film':<32}{film.decode:>9.1f} s   1.0")
        lines.append(f"{'following the film':<32}{film.follow:>9.1f} s   {film.ratio:<9.2f}{verdict}")
    return "\n".join(lines)


def _share(times_faster: float, style: str) -> str:
    return f"1/{times_faster:{style}}" if times_faster > 1 else f"{1 / times_faster:{style}}"


def verdict_on(target: str, is_met: bool) -> str:
    return f"target {target}: {'met' if is_met else 'MISSED'}"
