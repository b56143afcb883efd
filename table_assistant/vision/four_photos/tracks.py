"""Matches the chains between the markers with the rules' tracks, and says which marker stands wrong."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from table_assistant.core.language import N_, _
from table_assistant.core.names import COMPANIES, COMPANY_NAMES
from table_assistant.core.teaching import BoardRules, PriceTrack
from table_assistant.vision.arrays import Array, assign
from table_assistant.vision.four_photos.chains import Chain, RouteFinder
from table_assistant.vision.four_photos.photos import MarkedPhotos, ShotError
from table_assistant.vision.teaching.palette import track_companies
from table_assistant.vision.teaching.printed import PrintedSpaces

# The cost to a match of each thing that the owner must have done wrong.
ONE_MARKER, A_SPACE_OFF, TWO_MARKERS, NO_TRACK = 1.0, 0.1, 2.6, 3.0
ROUGH_ROUTE = 0.08  # of a route's own cost
ODD_MARKER = 2.0  # the round marker has another shape
OTHER_SHAPE = 0.25  # in shares of a marker's middle and rim
OTHER_COLOUR = 0.8
SPARE_SPACES = 2
STRAY_ROUTE = 0.7  # a route that costs this a space, and crosses another, may have taken the other's spaces
EVEN_ROUTE = 1.0  # its cost a space; past this, the count itself is in doubt


@dataclass(frozen=True, eq=False)
class TrackMatch:
    """One interpretation of the photos: their order, the board's side, and each company's track."""

    marked: MarkedPhotos
    printed: PrintedSpaces
    places: Mapping[int, Array]  # each photo's markers, on the print
    order: tuple[int, int, int]  # the photos of the lowest, the highest and the start
    side: str
    rules: Mapping[str, PriceTrack]
    tracks: Mapping[str, Chain]  # like tracks are named at random unless `is_named`
    cost: float
    is_named: bool = False

    def fits(self, company: str, chain: Chain) -> bool:
        return not _mismatch(chain, self.rules[company])

    def spare(self, role: int) -> Array:
        """The markers of the lowest photo (0) or of the highest (1) that end no track."""
        used = [(chain.first, chain.last)[role] for chain in self.tracks.values()]
        return np.delete(np.arange(len(self.places[self.order[role]])), used)


def matches(
    marked: MarkedPhotos, printed: PrintedSpaces, places: Mapping[int, Array], start: int, rules: BoardRules
) -> Iterator[TrackMatch]:
    """Yields a match for each side of the board and each direction, taking photo `start` as the starts."""
    low, high = (index for index in places if index != start)
    longest = max(len(track.prices) for side in rules.tracks.values() for track in side.values())
    routes = cache(
        partial(RouteFinder, printed, places[low], places[high], places[start], longest + SPARE_SPACES)
    )
    unlike = np.abs(odd_shapes(marked, low)[:, None] - odd_shapes(marked, high))
    for side, tracks in rules.tracks.items():
        counts = {len(track.prices) for track in tracks.values()}
        chains = routes().chains(counts, unlike)
        if any(_is_stray(chain, chains) for chain in chains):
            winding = routes(zigzag=True).chains(counts, unlike)
            chains = chains if any(_crosses(chain, winding) for chain in winding) else winding
        for order, turned in (((low, high, start), chains), ((high, low, start), list(map(_turned, chains)))):
            yield _matched(TrackMatch(marked, printed, places, order, side, tracks, {}, 0), turned, {})


def named(match: TrackMatch) -> TrackMatch:
    """Gives each track to the company whose colour it has, unless the rules plainly forbid."""
    chains = list(match.tracks.values())
    colours = track_companies(match.printed, [chain.centers for chain in chains]) if chains[3:] else None
    if colours is None:
        return match
    coloured = _matched(match, chains, dict(zip(chains, colours, strict=True)))
    return replace(coloured, is_named=all(coloured.tracks.get(c) is chains[n] for n, c in enumerate(colours)))


def _turned(chain: Chain) -> Chain:
    start = None if chain.start is None else len(chain.centers) - 1 - chain.start
    return Chain(chain.centers[::-1], chain.last, chain.first, start, chain.cost)


def _matched(match: TrackMatch, chains: list[Chain], colours: Mapping[Chain, str]) -> TrackMatch:
    """Gives each company the chain that suits its track best."""
    lows, highs = (odd_shapes(match.marked, index) for index in match.order[:2])
    costs = [
        _mismatch(chain, match.rules[company])
        + ROUGH_ROUTE * chain.cost
        + ODD_MARKER * (lows[chain.first] + highs[chain.last]) / 2
        + OTHER_COLOUR * (colours.get(chain, company) != company)
        for company in COMPANIES
        for chain in chains
    ]
    total, chosen = assign(np.reshape(costs, (len(COMPANIES), len(chains))), NO_TRACK + 1)
    return replace(match, tracks={COMPANIES[row]: chains[at] for row, at in chosen.items()}, cost=total)


def odd_shapes(marked: MarkedPhotos, index: int) -> Array:
    """1 for the one marker of a photo that is plainly of another shape, if there is one; 0 for the rest."""
    markers = marked.markers[index]
    gaps = np.abs(markers.covers - np.median(markers.covers, axis=0)).sum(axis=1)
    return np.asarray((gaps == gaps.max()) & (gaps > np.sort(gaps)[-2] + OTHER_SHAPE), float)


def _offsets(chain: Chain, track: PriceTrack) -> tuple[int, int | None]:
    """How many spaces too many it has in all, and before its start marker."""
    before = None if chain.start is None else chain.start + 1 - track.start
    return len(chain.centers) - len(track.prices), before


def _mismatch(chain: Chain, track: PriceTrack) -> float:
    """The cost of the owner's mistakes that would explain this chain as this track; 0 if it fits."""
    more, before = _offsets(chain, track)
    if before is None:
        return TWO_MARKERS if more else ONE_MARKER
    if more and before and more != before:
        return TWO_MARKERS
    return ONE_MARKER + A_SPACE_OFF * abs(more or before) if more or before else 0


def faults(match: TrackMatch) -> Iterator[ShotError]:
    """Yields an error for each company whose track is missing, or does not fit the rules."""
    for company in COMPANIES:
        chain = match.tracks.get(company)
        if chain is None:
            yield _no_track(match, company)
        elif not match.fits(company, chain):
            yield _misplaced(match, company, chain)
        elif _is_stray(chain, match.tracks.values()):
            text = N_(
                "{photo}: {marker} could not be traced along its track. Add light, or place the tracks by"
                " hand."
            )
            yield _error(match, text, 1, chain.centers[-1], marker=_marker(match, company, chain.centers[0]))


def _is_stray(chain: Chain, chains: Iterable[Chain]) -> bool:
    """Whether a chain is uneven and crosses another, and so may have taken the other's spaces."""
    return chain.cost > STRAY_ROUTE * len(chain.centers) and _crosses(chain, chains)


def _crosses(chain: Chain, chains: Iterable[Chain]) -> bool:
    def straddles(one: Array, other: Array) -> Array:
        """For each step of one route, which steps of the other have an end on either side of it."""
        sides = ((other - one[:-1, None]) / np.diff(one)[:, None]).imag
        return np.asarray(sides[:, :-1] * sides[:, 1:] < 0)

    own = chain.centers @ (1, 1j)
    others = (other.centers @ (1, 1j) for other in chains if other is not chain)
    return any((straddles(own, other) & straddles(other, own).T).any() for other in others)


def in_order(chains: list[Chain]) -> list[Chain]:
    """Sorts tracks from the top or from the left, whichever way they lie side by side."""
    ends = np.array([chain.centers[0] for chain in chains])
    return [chains[at] for at in np.argsort(ends[:, np.ptp(ends, axis=0).argmax()])]


def _marker(match: TrackMatch, company: str, place: Array | None) -> str:
    """Names a marker for a message: by its company if that is sure, or else by its track's position."""
    is_alone = [(len(t.prices), t.start) for t in match.rules.values()].count(
        (len(match.rules[company].prices), match.rules[company].start)
    ) == 1
    if is_alone or (match.is_named and len(match.tracks) >= len(COMPANIES) - 1):
        return _("the marker of {company}").format(company=COMPANY_NAMES[company])
    if place is None:
        return _("a price marker")
    ends = np.array([place, *(chain.centers[0] for name, chain in match.tracks.items() if name != company)])
    axis = np.ptp(ends, axis=0).argmax()
    words = (
        _("the marker of track {number} from the top")
        if axis
        else _("the marker of track {number} from the left")
    )
    return words.format(number=1 + int((ends[:, axis] < place[axis]).sum()))


def _error(match: TrackMatch, text: str, role: int, place: Array | None, **fields: object) -> ShotError:
    """An error about the photo of the lowest prices (role 0), the highest (1) or the starts (2)."""
    names = [match.marked.photos[index].name for index in match.order]
    point = None if place is None else match.printed.board.flat.to_photo([place])[0]
    return ShotError(text, match.order[role], point, photo=names[role], other=names[role == 0], **fields)


def _misplaced(match: TrackMatch, company: str, chain: Chain) -> ShotError:
    """The error for a track that has the wrong length or start."""
    track, marker = match.rules[company], _marker(match, company, chain.centers[0])
    more, before = _offsets(chain, track)
    if not more:
        text = N_("{photo}: {marker} is not on its start. Put it on ${price}, space {space} of its track.")
        place, price = chain.centers[track.start - 1], track.prices[track.start - 1]
        return _error(match, text, 2, place, marker=marker, price=price, space=track.start)
    is_even = chain.cost < EVEN_ROUTE * len(chain.centers)
    if is_even and before == more:
        text = (
            N_("{photo}: {marker} stands before its lowest price. Put it on ${price}, not on the bin.")
            if more > 0
            else N_("{photo}: {marker} stands above its lowest price. Put it on ${price}.")
        )
        return _error(match, text, 0, chain.centers[0], marker=marker, price=track.prices[0])
    if is_even and before == 0:
        text = (
            N_("{photo}: {marker} stands past its highest price. Put it on ${price}, not on the dollar sign.")
            if more > 0
            else N_(
                "{photo}: {marker} stands short of its highest price. Put it on ${price}, the last space."
            )
        )
        return _error(match, text, 1, chain.centers[-1], marker=marker, price=track.prices[-1])
    text = N_(
        "{photo}: {marker} has gone over {seen} spaces since {other}, and its track has {spaces}. Check that"
        " it stands on the track's ends in both, and that no glare hides a space."
    )
    counts = {"seen": len(chain.centers), "spaces": len(track.prices)}
    return _error(match, text, 1, chain.centers[-1], marker=marker, **counts)


def _no_track(match: TrackMatch, company: str) -> ShotError:
    """The error for a company that has no track.

    The photo whose spare marker lies nearest to the other tracks' ends is taken to be right, and the other is
    blamed.
    """
    nearest: list[tuple[float, Array | None]] = []
    for role, end in enumerate((0, -1)):
        index, spare = match.order[role], match.spare(role)
        places, ends = match.places[index][spare], np.array([t.centers[end] for t in match.tracks.values()])
        gaps = np.linalg.norm(places[:, None] - ends.reshape(-1, 2), axis=2).min(axis=1, initial=1e3)
        gaps += 3 * match.printed.width * odd_shapes(match.marked, index)[spare]
        nearest.append((gaps.min(), places[gaps.argmin()]) if len(gaps) else (np.inf, None))
    role = int(nearest[0][0] <= nearest[1][0])
    text = (
        N_("{photo}: {marker} is not on its highest price. Put it on ${price}, the last space.")
        if role
        else N_("{photo}: {marker} is not on its lowest price. Put it on ${price}.")
    )
    marker = _marker(match, company, nearest[1 - role][1])
    return _error(match, text, role, None, marker=marker, price=match.rules[company].prices[-role])
