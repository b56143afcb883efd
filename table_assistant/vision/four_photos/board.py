"""Works out the board's tracks and calendar from the four photos, or says which marker stands wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from table_assistant.core.errors import LessonError
from table_assistant.core.language import N_, _
from table_assistant.core.names import COMPANIES, MARKER, price_space, round_space
from table_assistant.core.teaching import BoardRules, FoundBoard, Shot
from table_assistant.vision.arrays import Array
from table_assistant.vision.four_photos.calendar import Calendar, find_calendar
from table_assistant.vision.four_photos.chains import Chain
from table_assistant.vision.four_photos.photos import MarkedPhotos, ShotError, marked_photos
from table_assistant.vision.four_photos.tracks import TrackMatch, faults, in_order, matches, named
from table_assistant.vision.lesson import BoardLesson, Lesson, Photo, PiecesLesson
from table_assistant.vision.teaching.printed import (
    BoardPrint,
    PrintedSpaces,
    numeral_likeness,
    track_direction,
)

OTHER_ORDER = 0.9  # the cost to a match of taking the photos in another order
NUMERALS_TELL = 0.06  # the lead in likeness by which they name a track
DARK_START = 28  # Lab lightness, under which a black marker may not show


def find_board(photos: Sequence[Photo], rules: BoardRules) -> FoundBoard:
    """Finds the board and its spaces. Raises LessonError, naming the photo to take again.

    `photos` are in the order of `Shot`; any other order is put right.
    """
    errors: list[LessonError] = []
    without_calendar = None
    for marked in marked_photos(photos):
        try:
            if isinstance(marked, LessonError):
                raise marked
            board = _board(marked, rules)
            if board.calendar:
                return board
            without_calendar = without_calendar or board
        except LessonError as error:
            errors.append(error)
            # A marker that is seen in the wrong place is no fault of the outline.
            if isinstance(error, ShotError) and error.place:
                break
    if without_calendar:
        return without_calendar
    text = N_("{photo}: no board was found. Show all of it, on a table that it stands out from.")
    of_markers = [error for error in errors if isinstance(error, ShotError)]
    raise [*of_markers, *errors, ShotError(text, Shot.EMPTY, photo=photos[0].name)][0]


def lesson_from_photos(board: FoundBoard, photos: Sequence[Photo], rules: BoardRules) -> Lesson:
    """Makes an ordinary lesson of a found board, once its tracks are all named."""
    tracks = {company: track for (company,), track in zip(board.companies, board.tracks, strict=True)}
    spaces = {
        price_space(company, number): outline
        for company in COMPANIES
        for number, outline in enumerate(tracks[company], 1)
    }
    spaces |= {round_space(day): outline for day, outline in enumerate(board.calendar, 1)}
    empty, *others = (photos[index] for index in board.order)
    positions = (
        (dict.fromkeys(COMPANIES, 1), min(len(board.calendar), 1)),
        ({company: len(tracks[company]) for company in COMPANIES}, len(board.calendar)),
        ({company: rules.tracks[board.side][company].start for company in COMPANIES}, board.start_day),
    )
    pieces = []
    for photo, (markers, day) in zip(others, positions, strict=True):
        on = [*(price_space(*marker) for marker in markers.items()), *([round_space(day)] if day else [])]
        pieces.append(PiecesLesson(photo, dict.fromkeys(on, MARKER)))
    return Lesson(BoardLesson(empty, board.corners, spaces, board.side), tuple(pieces))


def _board(marked: MarkedPhotos, rules: BoardRules) -> FoundBoard:
    """Finds the tracks and the calendar, for one guess at the board's outline."""
    home = marked.board.layout.home
    board = BoardPrint(marked.board.photo.image, marked.board.corners, 2 * marked.radius * home.zoom)
    places = {at: board.flat.from_photo(marked.in_photo(seen.places)) for at, seen in marked.markers.items()}
    printed = PrintedSpaces(board, np.vstack(list(places.values())))
    match = named(_best_match(marked, printed, places, rules))
    for fault in faults(match):
        raise fault
    calendar = find_calendar(match, rules.days)
    _check_direction(match, calendar)
    chains = in_order(list(match.tracks.values()))
    order = marked.empty, *match.order
    swapped = [_("The photos were in another order, which has been put right.")] * (order != tuple(Shot))
    found = FoundBoard(
        marked.board.corners,
        match.side,
        tuple(printed.outlines(chain.centers) for chain in chains),
        tuple(_companies(match, chain) for chain in chains),
        calendar.spaces,
        order,
        calendar.start_day,
        (*swapped, *calendar.notes),
    )
    return _named_by_numerals(found, match, chains)


def _best_match(
    marked: MarkedPhotos, printed: PrintedSpaces, places: Mapping[int, Array], rules: BoardRules
) -> TrackMatch:
    """Tries each photo as that of the starts, and returns the match that assumes the fewest mistakes."""

    def cost(match: TrackMatch) -> float:
        return match.cost + OTHER_ORDER * (match.order != tuple(places))

    found: list[TrackMatch] = []
    for start in reversed(list(places)):
        found += map(_with_unseen_starts, matches(marked, printed, places, start, rules))
        if not any(faults(min(found, key=cost))):
            break
    return min(found, key=cost)


def _with_unseen_starts(match: TrackMatch) -> TrackMatch:
    """Assumes a marker on each start that is printed so dark that a black one would not show."""
    tracks = dict(match.tracks)
    for company, chain in tracks.items():
        track = match.rules[company]
        if chain.start is None and len(chain.centers) == len(track.prices):
            x, y = chain.centers[track.start - 1].astype(int)
            reach = int(0.35 * match.printed.width)
            patch = match.printed.board.colours[y - reach : y + reach + 1, x - reach : x + reach + 1, 0]
            if (
                patch.size
                and np.median(patch)
                < DARK_START * np.percentile(match.printed.board.colours[..., 0], 98) / 100
            ):
                tracks[company] = replace(chain, start=track.start - 1)
    return replace(match, tracks=tracks)


def _check_direction(match: TrackMatch, calendar: Calendar) -> None:
    """Raises ShotError if the numerals or the calendar say that the tracks run the other way.

    Markers set a space off their starts can otherwise look just like the lowest and highest photos swapped.
    """
    ends = np.array([chain.centers[[0, -1]] for chain in match.tracks.values()])
    by_numerals = track_direction(match.printed, ends)
    days, day = len(calendar.spaces), calendar.start_day
    # A round marker on the last space was only left there.
    by_calendar = 0 if day in (None, days) else int(np.sign(days + 1 - 2 * (day or 0)))
    is_swapped = match.order[0] > match.order[1]
    if by_numerals + by_calendar < (1 if is_swapped else -1):
        text = N_(
            "{photo}: the markers are not on their starts, or the lowest and the highest prices were shown"
            " the wrong way round. Check both, and show them again."
        )
    elif by_calendar < 0:
        text = N_(
            "{photo}: the round marker stands near the calendar's end. Put it on the first space; or, if it"
            " is there, show the calendar's two ends the other way round."
        )
    else:
        return
    raise ShotError(text, match.order[2], photo=match.marked.photos[match.order[2]].name)


def _companies(match: TrackMatch, chain: Chain) -> tuple[str, ...]:
    """The companies that a track may belong to."""
    if match.is_named:
        return tuple(company for company, own in match.tracks.items() if own is chain)
    return tuple(company for company in COMPANIES if match.fits(company, chain))


def _named_by_numerals(board: FoundBoard, match: TrackMatch, chains: Sequence[Chain]) -> FoundBoard:
    """Names tracks of the same length and start by comparing their numerals with the named tracks'."""
    known = [(names[0], chain) for names, chain in zip(board.companies, chains, strict=True) if not names[1:]]
    if board.unnamed is None or not known:
        return board
    prices = np.concatenate([match.rules[company].prices for company, _chain in known])
    others = [chain.centers for _company, chain in known]
    for track, chain in enumerate(chains):
        if len(names := board.companies[track]) > 1:
            count = len(chain.centers)
            alike = numeral_likeness(match.printed, np.vstack([chain.centers, *others]))[:count, count:]
            same = {name: np.equal.outer(match.rules[name].prices, prices) for name in names}
            scores = sorted((alike[same[name]].mean() if same[name].any() else 0, name) for name in names)
            if scores[-1][0] > scores[-2][0] + NUMERALS_TELL:
                board = board.naming(track, scores[-1][1])
    return board
