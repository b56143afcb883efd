"""What a perfect reader would make of a scene, without drawing it."""

import math
import zlib
from collections.abc import Callable, Sequence
from functools import partial

from table_assistant.core.cards import COMPANY_BACK, FORECAST_BACK, Card, Kind
from table_assistant.core.names import COMPANIES, MARKER, bid_of, price_of
from table_assistant.core.reading import FacePair, Point, Reading, SeenCard, Things
from table_assistant.core.reading import Look as CardLook
from table_assistant.simulator.art.edition import edition
from table_assistant.simulator.evening.places import PAIR_GAP, PAIRS_X
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.design import SKYLINE
from table_assistant.simulator.view.optics import Size
from table_assistant.simulator.view.render import FULL_SIZE, Look, in_frame
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug, Scene

LEGIBLE = 0.3  # the share of a card that must show for it to be named
CLEARLY_NEARER = 1.5  # a rival must be this many times as far as a card's mate
_SAMPLES = [((across - 2.5) / 3, (down - 1.5) / 2) for across in range(6) for down in range(4)]


def showing(scene: Scene, index: int) -> float:
    """The share of a card that nothing covers."""
    card = scene.cards[index]
    near = (other for other in scene.cards[index + 1 :] if math.dist(other.center, card.center) < 110)
    above: list[LaidCard | Hand | Mug] = [*near, *scene.hands, *scene.mugs]
    if not above:
        return 1.0
    return sum(not any(thing.covers(card.at(*sample)) for thing in above) for sample in _SAMPLES) / len(
        _SAMPLES
    )


def _mates(cards: Sequence[LaidCard]) -> list[int | None]:
    def nearest(card: LaidCard) -> int | None:
        gaps = sorted(
            (math.dist(card.center, other.center), at) for at, other in enumerate(cards) if other is not card
        )
        return gaps[0][1] if gaps and (len(gaps) == 1 or gaps[1][0] > CLEARLY_NEARER * gaps[0][0]) else None

    choices = [nearest(card) for card in cards]
    return [other if other is not None and choices[other] == at else None for at, other in enumerate(choices)]


def _pairs(cards: Sequence[SeenCard]) -> dict[str, str | None]:
    pairs = {}
    for card in cards:
        if card.name.kind is Kind.COMPANY:
            mate = None if card.mate is None else cards[card.mate].name
            pairs[card.name.company] = mate.value if mate and mate.kind is Kind.FORECAST else None
    return pairs


def true_reading(
    scene: Scene, *, design=SKYLINE, project: Callable[[Sequence[Point]], tuple[Point, ...]] = tuple
) -> Reading:
    """Spaces that a hand or mug touches are unsure, and cards that hardly show are left out.

    Points are the table's millimetres unless `project` turns them into pixels.
    """
    boxes = layout.spaces(scene.side, design)
    above: list[Hand | Mug] = [*scene.hands, *scene.mugs]
    unsure = frozenset(
        name
        for name, box in boxes.items()
        if any(
            thing.covers(scene.pose.place(point)) for thing in above for point in (box.center, *box.corners)
        )
    )
    on_spaces = (piece for piece in scene.pieces if abs(piece.offset[1]) < boxes[piece.space].height / 2)
    pieces = {piece.space: piece.name for piece in on_spaces if piece.space not in unsure}
    markers: dict[str, int | None] = {}
    prices = [price for space, name in pieces.items() if name == MARKER and (price := price_of(space))]
    for company in COMPANIES:
        on = [space for track, space in prices if track == company]
        markers[company] = on[0] if len(on) == 1 else None
    legible = [card for index, card in enumerate(scene.cards) if showing(scene, index) >= LEGIBLE]
    cards = tuple(
        SeenCard(
            Card(card.name),
            project([card.center])[0],
            project(card.corners),
            ((Card(card.name), 1.0),),
            mate,
        )
        for card, mate in zip(legible, _mates(legible), strict=True)
    )
    centers = dict(zip(boxes, project([scene.pose.place(box.center) for box in boxes.values()]), strict=True))
    outline = project([scene.pose.place(corner) for corner in layout.BOARD.corners])
    return Reading(True, pieces, unsure, markers, cards, _pairs(cards), centers, outline)


def true_things(scene: Scene, *, has_room: bool = True) -> Things:
    """What lies there to a perfect watcher that was taught no card, and to which forecasts are grey."""
    cards = scene.cards if has_room else ()

    def look(card: LaidCard) -> CardLook:
        return CardLook(f"{zlib.crc32(card.name.encode()):08x}", Card(card.name).company or "stanford")

    faces = [card for card in cards if Card(card.name).kind in (Kind.COMPANY, Kind.FORECAST)]
    meeples = [piece for piece in scene.pieces if bid_of(piece.space)]
    return Things(
        backs=sum(card.name in (COMPANY_BACK, FORECAST_BACK) for card in cards),
        piled=sum(card.center[0] < PAIRS_X - PAIR_GAP for card in cards),
        pairs=tuple(
            FacePair((look(one), look(other))) for one, other in zip(faces[::2], faces[1::2], strict=True)
        ),
        pieces=tuple(zlib.crc32(repr(piece).encode()) for piece in meeples),
        has_room=has_room,
    )


def truth(scene: Scene, look: Look | None = None, size: Size = FULL_SIZE) -> Reading:
    """What a perfect reader makes of `render`'s frame."""
    look = look or Look()
    return true_reading(
        scene, design=edition(look.edition).design, project=partial(in_frame, look=look, size=size)
    )
