"""The photos and points with which an owner would teach the simulated table."""

import random
from collections.abc import Iterable, Sequence
from itertools import starmap

from table_assistant.core.cards import BOOM, BUST, COMPANY_BACK, FORECAST_BACK, MARKET_BACK, TAX, Card, Kind
from table_assistant.core.names import (
    COLOURS,
    COMMODITIES,
    COMPANIES,
    MARKER,
    bid_space,
    price_space,
    round_space,
)
from table_assistant.core.teaching import BoardRules
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import FEE_CARDS, TRACKS, Rules
from table_assistant.simulator.art.edition import edition
from table_assistant.simulator.game.decks import MADE_UP_FORECASTS, NOTES
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.optics import Size
from table_assistant.simulator.view.render import FULL_SIZE, Look, in_frame, render
from table_assistant.simulator.view.scene import Piece, Placement, Scene, placed
from table_assistant.vision.four_photos.board import find_board, lesson_from_photos
from table_assistant.vision.lesson import BoardLesson, CardLesson, Lesson, Photo, PiecesLesson


def _cards(kind: Kind, values: Iterable[str | int]) -> tuple[Card, ...]:
    return tuple(Card.of(kind, value) for value in values)


MEEPLES = COLOURS[:5]
BASE_FORECASTS = Rules().fixed_forecasts
GUIDE_CARDS = (
    *_cards(Kind.COMPANY, COMPANIES),
    *_cards(Kind.FORECAST, BASE_FORECASTS),
    *_cards(Kind.SHARE, COMPANIES),
)
PILE_CARDS = (*_cards(Kind.FEE, FEE_CARDS), BOOM, BUST, MARKET_BACK)
MONEY_CARDS = _cards(Kind.MONEY, NOTES)
EXPANSION_FORECAST_CARDS = _cards(Kind.FORECAST, ("+3", "-1", "-4", "$", "$$$"))
COMMODITY_CARDS = (*_cards(Kind.COMMODITY, COMMODITIES), TAX)
ALL_CARDS = (
    *GUIDE_CARDS,
    *PILE_CARDS,
    *MONEY_CARDS,
    *EXPANSION_FORECAST_CARDS,
    *COMMODITY_CARDS,
    *_cards(Kind.BOND, (1, 5)),
    COMPANY_BACK,
    FORECAST_BACK,
)
CARDS_A_PHOTO = 18


def setup_scene(side: str = "standard", *, lying: bool = False) -> Scene:
    """Markers on their starts, the round marker on the calendar and a meeple on each bid track."""
    markers = [Piece(price_space(company, track.start), MARKER) for company, track in TRACKS[side].items()]
    meeples = [
        Piece(bid_space(pile, layout.BIDS[pile + 2 if lying else 0]), colour, lying=lying)
        for pile, colour in enumerate(MEEPLES, 1)
    ]
    return Scene(side, (*markers, Piece(round_space(2), MARKER), *meeples))


def four_photo_scenes(side: str = "standard", seed: int = 0) -> list[Scene]:
    """The board empty, then with its markers lowest, highest and on their starts, as a hand sets them."""
    rng, tracks = random.Random(f"showing {seed}"), TRACKS[side]
    positions = (
        (dict.fromkeys(tracks, 1), 1),
        ({company: len(track.prices) for company, track in tracks.items()}, layout.CALENDAR_SPACES),
        ({company: track.start for company, track in tracks.items()}, rng.randint(1, 3)),
    )
    scenes = [Scene(side)]
    for markers, day in positions:
        spaces = (*starmap(price_space, markers.items()), round_space(day))
        nudge = Placement(rng.uniform(-6, 6), rng.uniform(-6, 6), rng.uniform(-1, 1))
        scenes.append(Scene(side, tuple(placed(space, MARKER, rng) for space in spaces), pose=nudge))
    return scenes


def four_photo_lesson(look: Look, size: Size, rules: BoardRules, side: str = "standard") -> Lesson:
    """What the wizard makes of the four photos, with which most owners stop."""
    scenes = enumerate(four_photo_scenes(side))
    photos = [Photo(f"photo {shot + 1}", render(scene, look, size, shot=shot)) for shot, scene in scenes]
    return lesson_from_photos(find_board(photos, rules), photos, rules)


def make_lesson(
    look: Look | None = None,
    size: Size = FULL_SIZE,
    *,
    side: str = "standard",
    cards: Sequence[str] = ALL_CARDS,
    card_area: bool = True,
) -> Lesson:
    """The empty board, the set-up position with meeples standing and then lying, and `cards` in batches."""
    look = look or Look()
    boxes = layout.spaces(side, edition(look.edition).design)
    board = BoardLesson(
        Photo("empty board", render(Scene(side), look, size)),
        in_frame(layout.BOARD.corners, look, size),
        {name: in_frame(box.corners, look, size) for name, box in boxes.items()},
        side,
        in_frame(layout.CARD_AREA.corners, look, size) if card_area else None,
    )
    pieces = tuple(
        PiecesLesson(
            Photo(f"set-up {shot}", render(scene, look, size, shot=shot)),
            {piece.space: piece.name for piece in scene.pieces},
        )
        for shot, scene in enumerate((setup_scene(side), setup_scene(side, lying=True)), 1)
    )
    taught: list[CardLesson] = []
    for batch, first in enumerate(range(0, len(cards), CARDS_A_PHOTO), 1):
        laid = layout.spread([Card(name) for name in cards[first : first + CARDS_A_PHOTO]], per_row=6)
        photo = Photo(f"cards {batch}", render(Scene(side, cards=laid), look, size, shot=2 + batch))
        taught += [CardLesson(card.name, photo, in_frame(card.corners, look, size)) for card in laid]
    return Lesson(board, pieces, tuple(taught))


def cards_for(setup: Setup) -> tuple[Card, ...]:
    """The cards that an owner would teach for this game."""
    drawn = setup.rules.fixed_forecasts if setup.forecasts == "fixed" else MADE_UP_FORECASTS
    cards = [
        *_cards(Kind.COMPANY, COMPANIES),
        *_cards(Kind.FORECAST, drawn),
        *_cards(Kind.SHARE, COMPANIES),
        *MONEY_CARDS,
    ]
    cards += [*PILE_CARDS, COMPANY_BACK, FORECAST_BACK, *(COMMODITY_CARDS if setup.commodities else ())]
    return tuple(dict.fromkeys(cards))
