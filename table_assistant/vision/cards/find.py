"""Finds and names the cards in a frame."""

import math
import statistics

import numpy as np

from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, polygon
from table_assistant.core.reading import SeenCard
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.keypoints import propose
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.cards.poses import middle_of, quad_of, quad_size
from table_assistant.vision.cards.search import FoundCard, Search, Work
from table_assistant.vision.cards.search_area import Backdrop, SearchArea
from table_assistant.vision.lesson import Image

SIZE_REACH = 1.22  # one search by keypoints finds cards this many times larger or smaller than it expects
CARDS_ACROSS = (2.5, 24.0)  # the frame's longer side, in card sizes: the range tried when the size is unknown
FEWEST_PRINTED_KEYPOINTS = 12  # with fewer, the table is empty
MOST_CARDS_ACROSS = 48  # bounds the time and memory of a search
SMALLEST_CARD = 30  # pixels
FEWEST_LOOSE_KEYPOINTS = 3  # with fewer, no card is left to look for by its outline
PROBING_KEYPOINTS = 1500
COARSE_SIDE, FINE_SIDE = 700, 1400  # of the images in which outlines are looked for


def find_cards(
    deck: Deck, frame: Image, *, area: Polygon | None = None, backdrop: Backdrop | None = None
) -> tuple[SeenCard, ...]:
    """Finds every card whose middle lies in the area. Nothing is remembered between frames."""
    if not deck.faces:
        return ()
    table = SearchArea(frame, area, backdrop)
    search = Search(deck, table)
    for _ in run_search(deck, table, search, backdrop):
        pass
    return with_mates([seen_card(card) for card in search.cards if table.in_area(card.quad)])


def taught_sizes(deck: Deck, frame_side: int, backdrop: Backdrop | None) -> list[float]:
    """How large the taught cards should look in this frame."""
    return [
        face.size * (frame_side / face.photo_side if backdrop is None else backdrop.scale)
        for face in deck.faces
        if face.size
    ]


def run_search(deck: Deck, table: SearchArea, search: Search, backdrop: Backdrop | None) -> Work:
    """Tries every way of finding cards in turn, until nothing is left to explain."""
    side = table.frame_side
    taught = taught_sizes(deck, side, backdrop)
    tried: list[float] = []
    smallest = min(search.sizes or taught, default=0)
    # A part of the frame is searched for outlines at the same scale as the whole.
    share = max(table.pyramid.width, table.pyramid.height) / side

    def by_keypoints(sizes: list[float]) -> Work:
        while sizes := [size for size in sizes if _is_new(size, tried) and _could_show(size, table)]:
            tried.append(statistics.median_low(sizes))
            yield from search.by_keypoints(
                propose(deck.keypoints, table.pyramid, tried[-1], table.unexplained())
            )

    if not table.has_room(smallest):
        return
    yield from by_keypoints(search.sizes or taught)
    if not table.has_room(smallest):
        return
    if not tried or len(search.loose_keypoints) >= FEWEST_LOOSE_KEYPOINTS:
        yield from search.by_outline(round(COARSE_SIDE * share))
    # With the board in view of the camera that took the lesson, the cards' size is not in doubt.
    settled = backdrop is not None and all(face.size and face.photo_side == side for face in deck.faces)
    lost = not (search.sizes or settled or (tried and len(search.loose_keypoints) < FEWEST_PRINTED_KEYPOINTS))
    if lost or not taught:
        yield from search.by_outline(round(FINE_SIDE * share))
    if lost and not search.sizes and (size := _likeliest_size(deck, table, tried)):
        yield from by_keypoints([size])
    yield from by_keypoints(search.sizes)
    yield from search.look_in_shadows()
    yield from search.admit_unnamed(search.sizes or taught)
    sizes = search.sizes or [quad_size(card.quad) for card in search.cards] or taught
    has_print = deck.gallery.has_plain_faces or len(search.loose_keypoints) >= FEWEST_LOOSE_KEYPOINTS
    if sizes and has_print and _could_show(statistics.median(sizes), table):
        yield from search.by_borders(statistics.median(sizes))
        search.admit_familiar(sizes)


def _is_new(size: float, tried: list[float]) -> bool:
    """Whether no earlier search by keypoints has covered this size."""
    return all(abs(math.log(size / other)) > math.log(SIZE_REACH) for other in tried)


def _could_show(size: float, table: SearchArea) -> bool:
    """Whether a card of this size is large enough to read, and small enough to fit in view."""
    short = min(table.pyramid.width, table.pyramid.height)
    return max(SMALLEST_CARD, table.frame_side / MOST_CARDS_ACROSS) < size < 1.5 * short


def _likeliest_size(deck: Deck, table: SearchArea, tried: list[float]) -> float | None:
    """The size at which one pose gets most votes, for cards with no outline and of no known size."""
    proposals = [
        proposal
        for size in table.frame_side / np.geomspace(*CARDS_ACROSS, 8)
        if _is_new(size, tried) and _could_show(size, table)
        for proposal in propose(
            deck.keypoints, table.pyramid, size, table.unexplained(), PROBING_KEYPOINTS
        ).proposals[:1]
    ]
    best = max(proposals, key=lambda proposal: len(proposal.keypoints), default=None)
    return quad_size(quad_of(best.pose)) if best else None


def seen_card(card: FoundCard) -> SeenCard:
    """A found card as the plain data of a reading."""
    x, y = middle_of(card.quad)
    return SeenCard(
        Card(card.name) if card.name else None,
        (round(x, 1), round(y, 1)),
        polygon(card.quad),
        tuple((Card(name), score) for name, score in card.candidates),
    )
