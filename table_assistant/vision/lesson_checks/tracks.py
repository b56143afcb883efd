"""Checks a lesson's price tracks against the rules and the board's print. Plain print raises no warning."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

import numpy as np

from table_assistant.core.language import N_, _
from table_assistant.core.names import COMPANIES, COMPANY_NAMES, SIDES, price_of, price_space
from table_assistant.core.teaching import BoardRules, LessonWarning
from table_assistant.vision.arrays import Array, area
from table_assistant.vision.lesson import BoardLesson, PiecesLesson
from table_assistant.vision.lesson_checks.words import listed
from table_assistant.vision.teaching.palette import track_companies
from table_assistant.vision.teaching.printed import (
    CLEAR_OUTLINE,
    MORE_INK,
    BoardPrint,
    PrintedSpaces,
    numeral_ink,
    numeral_likeness,
    track_direction,
)

SPACE_IN_MARKERS = 1.15
A_SPACE, NO_SPACE, LESS_A_SPACE = 0.75, 0.5, 0.3  # likenesses to a printed space
ON_IT = 0.36  # widths of a space
SAME_NUMERAL, LEAD = 0.86, 0.03  # likenesses of two numerals
FEWEST_NUMERALS = 3

SIDE = {"standard": N_("the standard side"), "advanced": N_("the advanced side")}
REVERSED = N_(
    "The track of {company} is marked from its high end. Mark it again, beginning with its ${price} space."
)
SHIFTED = N_(
    "The track of {company} is marked a space off. Mark it again, from its ${price} space to its last price,"
    " without the bin or the dollar sign."
)
OTHER_NUMERALS = N_(
    "The track marked as {company} bears other prices than the rules give it. Check whose it is, and mark it"
    " again from its ${price} space."
)
OFF_THE_PRINT = N_(
    "The track of {company} is marked with {marked} spaces, and they do not lie on the {printed} that are"
    " printed there. Mark it again, and check which side of the board is up."
)
OFF_START = N_(
    "In {photo} every marker is on its start but that of {company}. If it was on its start too, its track is"
    " marked wrongly: mark it again, from its ${price} space."
)


def track_warnings(
    board: BoardLesson, pieces: Sequence[PiecesLesson], rules: BoardRules
) -> list[LessonWarning]:
    """Warns of tracks that are marked backwards, a space off, as another company's or on the wrong side."""
    counts = Counter(price[0] for price in map(price_of, board.spaces) if price)
    other = SIDES[1 - SIDES.index(board.side)]
    as_on = {side: all(counts[c] == len(rules.tracks[side][c].prices) for c in COMPANIES) for side in SIDES}
    if as_on[other] and not as_on[board.side]:
        return [_other_side(board.side)]
    names = {
        company: [price_space(company, space) for space in range(1, len(track.prices) + 1)]
        for company, track in rules.tracks[board.side].items()
    }
    whole = {company: row for company, row in names.items() if row[2:] and board.spaces.keys() >= set(row)}
    return list(_Tracks(board, whole, rules).warnings(pieces)) if whole else []


def _other_side(side: str) -> LessonWarning:
    text = _("This looks like {other} of the board, and it is taught as {side}. Teach it as {other}.")
    return LessonWarning(text.format(side=_(SIDE[side]), other=_(SIDE[SIDES[1 - SIDES.index(side)]])))


class _Tracks:
    """The marked tracks of one board, with the likeness of every two numerals printed on them."""

    def __init__(self, board: BoardLesson, names: Mapping[str, list[str]], rules: BoardRules) -> None:
        self._side, self._names, self._rules = board.side, names, rules.tracks[board.side]
        self._other_rules = rules.tracks[SIDES[1 - SIDES.index(board.side)]]
        outlines = {company: [board.spaces[name] for name in row] for company, row in names.items()}
        width = 2 * np.sqrt(np.median([abs(area(one)) for row in outlines.values() for one in row]) / np.pi)
        picture = BoardPrint(board.photo.image, board.corners, width / SPACE_IN_MARKERS)
        self._marked = {
            company: np.array([picture.flat.from_photo(outline).mean(axis=0) for outline in row])
            for company, row in outlines.items()
        }
        examples = np.vstack([centers[[0, 1, -1]] for centers in self._marked.values()])
        self._printed = PrintedSpaces(picture, examples)
        self._centers = {company: self._nearest(marked)[0] for company, marked in self._marked.items()}
        alike = numeral_likeness(self._printed, np.vstack(list(self._centers.values())))
        ends = np.cumsum([len(row) for row in names.values()])[:-1]
        self._alike = {
            one: dict(zip(names, np.split(rows, ends, axis=1), strict=True))
            for one, rows in zip(names, np.split(alike, ends), strict=True)
        }

    def _nearest(self, points: Array) -> tuple[Array, Array]:
        """The printed space nearest to each point, and how like a space it is."""
        reach = ON_IT * self._printed.width if self._printed.fit > CLEAR_OUTLINE else 0
        return self._printed.nearest(points, reach)

    def warnings(self, pieces: Sequence[PiecesLesson]) -> Iterator[LessonWarning]:
        agreed = self._agreeing()
        others = [company for company in self._names if company not in agreed]
        miscounted = {company: count for company in others if (count := self._miscount(company)) is not None}
        as_other = [c for c, count in miscounted.items() if count == len(self._other_rules[c].prices)]
        misfits = [company for company in others if self._by_numerals(company, agreed) == OTHER_NUMERALS]
        if len(as_other) > 1 or len({*misfits, *miscounted}) >= len(COMPANIES) - 2:
            yield _other_side(self._side)
            return
        yield from self._swapped()
        for company in others:
            if company in miscounted:
                marked = len(self._names[company])
                yield self._warning(OFF_THE_PRINT, [company], marked=marked, printed=miscounted[company])
            elif text := self._by_numerals(company, agreed) or self._by_ends(company, agreed):
                yield self._warning(text, [company])
            elif photo := self._lone_off_start(company, pieces):
                yield self._warning(OFF_START, [company], photo=photo)
        if text := self._all_alike_wrong(agreed, pieces):
            yield self._warning(text, agreed)

    def _warning(self, text: str, companies: Sequence[str], **fields: object) -> LessonWarning:
        named, price = listed([COMPANY_NAMES[one] for one in companies]), self._rules[companies[0]].prices[0]
        spaces = tuple(space for company in companies for space in self._names[company])
        return LessonWarning(_(text).format(company=named, price=price, **fields), spaces)

    def _votes(self, one: str, other: str, prices: Sequence[int] | None = None) -> tuple[int, int]:
        """How many of one track's numerals are on the other at the same price, and how many at another."""
        alike = self._alike[one][other]
        same = np.equal.outer(prices or self._rules[one].prices, self._rules[other].prices)
        own, rival = (np.where(mask, alike, 0).max(axis=1) for mask in (same, ~same))
        is_for, is_against = (
            own > np.maximum(SAME_NUMERAL, rival - LEAD),
            rival > np.maximum(SAME_NUMERAL, own + LEAD),
        )
        return int(is_for.sum()), int((is_against & same.any(axis=1)).sum())

    def _agreeing(self) -> list[str]:
        """The largest group of tracks that bear equal numerals at equal prices."""
        groups = {company: {company} for company in self._names}
        for one, other in combinations(self._names, 2):
            pro, contra = np.add(self._votes(one, other), self._votes(other, one))
            if pro >= 2 * FEWEST_NUMERALS and pro > 3 * contra:
                joined = groups[one] | groups[other]
                groups |= dict.fromkeys(joined, joined)

        def rank(group: set[str]) -> tuple[bool, int]:
            return track_direction(self._printed, self._ends(list(group))) >= 0, len(group)

        group = max((group for group in groups.values() if len(group) > 1), key=rank, default=set())
        return [company for company in self._names if company in group]

    def _ends(self, companies: Sequence[str]) -> Array:
        return np.array([self._centers[company][[0, -1]] for company in companies])

    def _by_numerals(self, company: str, agreed: Sequence[str]) -> str | None:
        """The warning's text for a track whose numerals disagree with the other tracks', if they do."""
        witnesses = agreed or [other for other in self._names if other != company]

        def votes(prices: Sequence[int]) -> Array:
            return np.asarray(np.mean([self._votes(company, other, prices) for other in witnesses], axis=0))

        prices = self._rules[company].prices
        if not witnesses or (seen := votes(prices))[1] < max(FEWEST_NUMERALS - 1, seen[0] / 2):
            return None
        mistakes = [(REVERSED, prices[::-1]), (SHIFTED, (0, *prices[:-1])), (SHIFTED, (*prices[1:], 0))]
        text, told = max(mistakes, key=lambda mistake: votes(mistake[1])[0])
        return text if votes(told)[0] > seen[0] + 1 else OTHER_NUMERALS

    def _by_ends(self, company: str, agreed: Sequence[str]) -> str | None:
        """The warning's text for a track whose ends are unlike those of the tracks that agree, if they are.

        This is for a track with too few clear numerals.
        """
        if not agreed:
            return None
        own, usual = (track_direction(self._printed, self._ends(some)) for some in ([company], agreed))
        if own < 0 < usual:
            return REVERSED
        at = self._marked[company]
        before, first, last, after = self._nearest(
            np.array([2 * at[0] - at[1], at[0], at[-1], 2 * at[-1] - at[-2]])
        )[1]
        is_shifted = (first < A_SPACE < after and first < after - LESS_A_SPACE) or (
            last < A_SPACE < before and last < before - LESS_A_SPACE
        )
        return SHIFTED if is_shifted else None

    def _miscount(self, company: str) -> int | None:
        """How many spaces are printed along a track, if its marks do not lie on them."""
        if self._printed.fit < CLEAR_OUTLINE:
            return None
        marked, width = self._marked[company], self._printed.width
        places, likeness = self._printed.all()
        places = places[likeness > A_SPACE]
        line = np.concatenate([np.linspace(*step, 12) for step in pairwise(marked)])
        along = places[np.linalg.norm(places[:, None] - line, axis=2).min(axis=1) < ON_IT * width]
        unmarked = np.linalg.norm(along[:, None] - marked, axis=2).min(axis=1) > ON_IT * width
        bare = self._nearest(marked)[1] < NO_SPACE
        return len(along) if unmarked.sum() > 1 or bare.mean() > 1 / 3 else None

    def _swapped(self) -> Iterator[LessonWarning]:
        """Warns of each track that has another company's colour."""
        tracks = list(self._centers.values())
        colours = track_companies(self._printed, tracks) if tracks[3:] else None
        for company, seen in zip(self._names, colours or self._names, strict=True):
            if seen != company:
                text = N_("The track marked as {company} has the colour of {other}. Mark each as its own.")
                yield self._warning(text, [company], other=COMPANY_NAMES[seen])

    def _on_starts(self, shown: PiecesLesson) -> set[str]:
        """The companies whose marker is listed on its start in this photo."""
        return {c for c, row in self._names.items() if row[self._rules[c].start - 1] in shown.on}

    def _lone_off_start(self, company: str, pieces: Sequence[PiecesLesson]) -> str | None:
        """The name of a photo in which only this company's marker is off its start, as if mismarked."""
        row, start = self._names[company], self._rules[company].start
        mistaken = {row[at] for at in (start - 2, start, len(row) - start) if 0 <= at < len(row)}
        for shown in pieces:
            if self._on_starts(shown) == set(COMPANIES) - {company} and mistaken & shown.on.keys():
                return shown.photo.name
        return None

    def _all_alike_wrong(self, agreed: Sequence[str], pieces: Sequence[PiecesLesson]) -> str | None:
        """The warning's text if all the tracks that agree are marked wrongly in the same way.

        It goes by the amount of ink: a 1 has least, and a 10 most.
        """
        if not agreed:
            return None
        is_set_up = any(self._on_starts(shown) >= set(agreed) for shown in pieces)
        if not is_set_up and track_direction(self._printed, self._ends(agreed)) < 0:
            return REVERSED
        tens = [self._marked[company] for company in agreed if self._rules[company].prices[-1] == 10]
        if not tens or self._printed.fit < CLEAR_OUTLINE:
            return None
        ends = np.array([[2 * at[0] - at[1], *at[[0, 1, -2, -1]], 2 * at[-1] - at[-2]] for at in tens])
        centers, likeness = self._nearest(ends.reshape(-1, 2))
        is_space = np.median(likeness.reshape(-1, 6), axis=0) > A_SPACE
        before, first, second, ninth, last, after = np.median(
            numeral_ink(self._printed, centers).reshape(-1, 6), axis=0
        )
        is_high = is_space[0] and first > MORE_INK * before and ninth > MORE_INK * second
        is_low = is_space[-1] and first > MORE_INK * second and after > MORE_INK * last
        return SHIFTED if is_high or is_low else None
