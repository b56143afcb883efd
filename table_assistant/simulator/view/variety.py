"""Seeded tables, for timing and testing the reader."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from table_assistant.core.cards import Card
from table_assistant.core.names import COMPANIES, MARKER, bid_space, price_space, round_space
from table_assistant.rules.tables import TRACKS
from table_assistant.simulator.art.edition import HELD_OUT
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import BASE_FORECASTS, GUIDE_CARDS, MEEPLES
from table_assistant.simulator.view.optics import HELD_OUT_LIGHTS, LIGHTS, Size
from table_assistant.simulator.view.render import FULL_SIZE, Look, render
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug, Placement, Scene, placed, turned, untidy
from table_assistant.vision.lesson import Image

ARRANGEMENTS = ("pairs", "spread", "fanned", "touching", "piles")
TROUBLES = ("plain", "bumped", "hand", "mug", "turned", "lamp", "clutter")
UNTAUGHT = Card("joker/a")  # a card from another game


@dataclass(frozen=True, eq=False)
class Sample:
    scene: Scene
    look: Look
    frame: Image
    tags: frozenset[str]  # its light, arrangement of cards and trouble


def _arranged(arrangement: str, names: Sequence[Card], rng: random.Random) -> list[LaidCard]:
    if arrangement == "pairs":
        pairs = zip(rng.sample(COMPANIES, rng.randint(1, 6)), rng.sample(BASE_FORECASTS, 6), strict=False)
        return [
            untidy(card, rng, 2, 4)
            for index, pair in enumerate(pairs)
            for card in layout.pair_cards(index, *pair)
        ]
    if arrangement == "spread":
        places = [
            layout.slot(0.3 + 1.8 * column, 0.3 + 1.45 * row) for column in range(4) for row in range(4)
        ]
        return [untidy(LaidCard(rng.choice(names), place), rng, 8, 180) for place in rng.sample(places, 10)]
    if arrangement == "piles":
        piles = (layout.pile_cards(pile, rng.choices(names, k=rng.randint(1, 5))) for pile in range(1, 5))
        return [untidy(card, rng, 1.5, 2) for pile in piles for card in pile]
    cards = []
    for row in range(3):
        (x, y), lean = layout.slot(1, 0.7 + 1.8 * row), rng.uniform(-8, 8)
        step, twist = (rng.uniform(24, 32), 2) if arrangement == "fanned" else (63, 0)
        for index in range(rng.randint(3, 5)):
            across, down = turned((step * index, 0), lean)
            cards.append(LaidCard(rng.choice(names), (x + across, y + down), lean + twist * index))
    return cards


def varied_scene(
    rng: random.Random, side: str, names: Sequence[Card], arrangement: str, trouble: str
) -> Scene:
    on = {
        price_space(company, rng.randint(1, len(track.prices))): MARKER
        for company, track in TRACKS[side].items()
    }
    on[round_space(rng.randint(1, layout.CALENDAR_SPACES))] = MARKER
    for pile, colour in enumerate(rng.sample(MEEPLES, rng.randint(0, 5)), 1):
        on[bid_space(pile, rng.choice(layout.BIDS))] = colour
    shift, turn = (12, 1.8) if trouble == "bumped" else (2, 0.3)
    pose = Placement(
        rng.uniform(-shift, shift),
        rng.uniform(-shift, shift),
        rng.uniform(-turn, turn) + 180 * (trouble == "turned"),
    )
    cards = _arranged(arrangement, names, rng)
    if trouble == "clutter":
        cards[-1] = replace(cards[-1], name=UNTAUGHT)
    spot = (rng.uniform(100, 500), rng.uniform(150, 500))
    return Scene(
        side,
        tuple(placed(space, name, rng) for space, name in on.items()),
        tuple(LaidCard(card.name, pose.place(card.center), card.angle + pose.angle) for card in cards),
        (Hand(spot, rng.uniform(-30, 110), rng.choice(MEEPLES)),) if trouble == "hand" else (),
        (Mug(spot),) if trouble == "mug" else (),
        pose,
        lamp=trouble == "lamp",
    )


def samples(
    look: Look,
    count: int,
    size: Size = FULL_SIZE,
    *,
    side: str = "standard",
    cards: Sequence[Card] = GUIDE_CARDS,
    seed: int = 0,
) -> Iterator[Sample]:
    """Frames of the table that `make_lesson(look, size)` teaches, each in another light and state."""
    lights = LIGHTS | (HELD_OUT_LIGHTS if look.edition >= HELD_OUT else {})
    for index in range(count):
        rng = random.Random(f"sample {look.edition} {seed} {index}")
        light, arrangement, trouble = (
            kinds[index % len(kinds)] for kinds in (tuple(lights), ARRANGEMENTS, TROUBLES)
        )
        scene, lit = varied_scene(rng, side, cards, arrangement, trouble), replace(look, light=lights[light])
        yield Sample(
            scene, lit, render(scene, lit, size, shot=index), frozenset((light, arrangement, trouble))
        )
