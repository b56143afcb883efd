"""Finds the calendar's spaces, between the round marker's places in the lowest and highest photos."""

from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon
from table_assistant.core.language import N_, _
from table_assistant.vision.arrays import Array, sampled
from table_assistant.vision.four_photos.chains import ON_A_SPACE, RouteFinder
from table_assistant.vision.four_photos.photos import ShotError
from table_assistant.vision.four_photos.tracks import TrackMatch
from table_assistant.vision.teaching.printed import MARKER_WIDTH, OUTLINE_WIDTHS, BoardPrint, PrintedSpaces

MOST_DAYS = 12
EVEN = 1.4  # the longest step over the shortest
FEWEST_SEEN = 4
REPEATS, NEARLY = 0.35, 0.75  # a correlation, and a share of the best
FILLED = 0.92  # of the pitch, by a space


@dataclass(frozen=True)
class Calendar:
    """The calendar's spaces, or none and a note that says why."""

    spaces: tuple[Polygon, ...] = ()
    start_day: int | None = None
    notes: tuple[str, ...] = ()


def find_calendar(match: TrackMatch, days: int) -> Calendar:
    """Finds the calendar, which must have at least `days` spaces. Raises ShotError for a wrong marker."""
    first, last = (_round_marker(match, role) for role in (0, 1))
    if first is None and last is None:
        return Calendar(notes=(_("No round marker was shown, so the calendar is left out."),))
    if first is None or last is None or np.linalg.norm(first - last) < MARKER_WIDTH:
        index = match.order[first is not None]
        text = (
            N_("{photo}: the round marker is not on the calendar's first space. Put it there.")
            if first is None
            else N_("{photo}: the round marker is not on the calendar's last space. Put it there.")
        )
        raise ShotError(text, index, photo=match.marked.photos[index].name)
    board = match.printed.board
    found = _in_a_row(board, first, last) or _on_a_curve(board, first, last, days)
    if found is None:
        return Calendar(notes=(_("The calendar's spaces could not be counted, so it is left out."),))
    centers, outlines = found
    if len(centers) < days:
        raise _too_short(match, centers, days)
    gaps = np.linalg.norm(centers[:, None] - match.places[match.order[2]], axis=2).min(axis=1)
    is_on = gaps.min() < ON_A_SPACE * np.linalg.norm(centers[1] - centers[0])
    return Calendar(outlines, int(gaps.argmin()) + 1 if is_on else None)


def _round_marker(match: TrackMatch, role: int) -> Array | None:
    """Where the round marker is in the lowest photo (role 0) or the highest (1): it ends no price track."""
    index, spare = match.order[role], match.spare(role)
    # A stray thing lies in the same place in both photos, and a round marker should not.
    others = match.places[match.order[1 - role]]
    stays = np.linalg.norm(match.places[index][spare, None] - others, axis=2).min(axis=1) < MARKER_WIDTH
    rank = match.marked.markers[index].amounts[spare] - stays
    return match.places[index][spare[rank.argmax()]] if len(spare) else None


def _strip(board: BoardPrint, first: Array, way: Array, along: Array) -> Array:
    """The edges along a line, with a column for each place on it, less those that run the whole way."""
    aside = np.arange(-0.7 * MARKER_WIDTH, 0.7 * MARKER_WIDTH)[:, None, None] * way[::-1] * (1, -1)
    edges = sampled(board.edges, (first + along[:, None] * way + aside).astype(np.float32))
    edges = cv2.GaussianBlur(edges, (0, 0), 1.2)
    return np.asarray(edges - edges.mean(axis=1, keepdims=True))


def _correlation(one: Array, other: Array) -> float:
    return float(np.vdot(one, other) / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))


def _in_a_row(board: BoardPrint, first: Array, last: Array) -> tuple[Array, tuple[Polygon, ...]] | None:
    """The centres and outlines of a straight calendar, found by how its print repeats.

    Its spaces differ too much for one outline to fit them all.
    """
    length = float(np.linalg.norm(last - first))
    way = (last - first) / length
    strip = _strip(board, first, way, np.arange(-MARKER_WIDTH / 2, length + MARKER_WIDTH / 2))
    shifts = range(
        max(int(0.8 * MARKER_WIDTH), int(length / MOST_DAYS)), int(length / (FEWEST_SEEN - 1.4)) + 1
    )
    repeats = {shift: _correlation(strip[:, shift:], strip[:, :-shift]) for shift in shifts}
    if max(repeats.values(), default=0) < REPEATS:
        return None
    # Twice the pitch repeats as well.
    least = next(shift for shift in shifts if repeats[shift] > NEARLY * max(repeats.values()))
    pitch = max((shift for shift in shifts if least <= shift < 1.3 * least), key=lambda shift: repeats[shift])
    steps = round(length / pitch)
    step = way * (pitch + length / steps) / 2
    centers = (first + last) / 2 + np.outer(np.arange(steps + 1) - steps / 2, step)
    half = way * min(FILLED * pitch, OUTLINE_WIDTHS[1]) / 2
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ [half, half[::-1] * (-1, 1)]
    return centers, tuple(board.flat.to_photo(center + square) for center in centers)


def _on_a_curve(
    board: BoardPrint, first: Array, last: Array, days: int
) -> tuple[Array, tuple[Polygon, ...]] | None:
    """The centres and outlines of a curved calendar, traced as a price track is."""
    printed = PrintedSpaces(board, np.array([first, last]))
    routes = RouteFinder(printed, first[None], last[None], np.zeros((0, 2)), MOST_DAYS)
    for chain in routes.chains(range(days, MOST_DAYS + 1)):
        steps = np.linalg.norm(np.diff(chain.centers, axis=0), axis=1)
        if len(chain.centers) >= days - 1 and steps.max() < EVEN * steps.min():
            return chain.centers, printed.outlines(chain.centers)
    return None


def _too_short(match: TrackMatch, centers: Array, days: int) -> ShotError:
    """The error for a calendar with too few spaces. It blames the end past which the print goes on."""

    def goes_on(end: Array, before: Array) -> float:
        pitch = round(float(np.linalg.norm(end - before)))
        strip = _strip(match.printed.board, end, (end - before) / pitch, np.arange(2 * pitch) - pitch / 2)
        return _correlation(strip[:, :pitch], strip[:, pitch:])

    role = int(goes_on(centers[-1], centers[-2]) >= goes_on(centers[0], centers[1]))
    text = N_(
        "{photo}: the round marker is not at the calendar's end: it has gone over {seen} spaces, and the"
        " longest game has {days} rounds. Show it on the first space and on the last."
    )
    index, place = match.order[role], match.printed.board.flat.to_photo([centers[-role]])[0]
    return ShotError(text, index, place, photo=match.marked.photos[index].name, seen=len(centers), days=days)
