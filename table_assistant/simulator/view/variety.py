"""Seeded tables with their truth, for testing and timing the reader."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from table_assistant.core.names import COMPANIES, MARKER, bid_space, price_space
from table_assistant.core.reading import Reading
from table_assistant.rules.tables import TRACKS
from table_assistant.simulator.art.edition import HELD_OUT
from table_assistant.simulator.art.tabletop import HELD_OUT_TABLETOPS, TABLETOPS
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import BASE_FORECASTS, GUIDE_CARDS, MEEPLES
from table_assistant.simulator.view.optics import HELD_OUT_LIGHTS, LIGHTS, Lens, Size
from table_assistant.simulator.view.render import FULL_SIZE, Look, render, truth
from table_assistant.simulator.view.scene import Card, Hand, Mug, Pose, Scene, placed, turned, untidy
from table_assistant.vision.lesson import Image

ARRANGEMENTS = ("pairs", "spread", "fanned", "touching", "piles")
TROUBLES = ("plain", "bumped", "hand", "mug", "turned", "lamp", "clutter")
UNTAUGHT = "joker/a"  # a card from another game; its true name is None


@dataclass(frozen=True, eq=False)
class Sample:
    scene: Scene
    frame: Image
    truth: Reading
    tags: frozenset[str]  # its light, arrangement of cards and trouble


def varied_look(seed: int) -> Look:
    """An edition, tabletop and lens, in daylight. Seeds from `HELD_OUT` on are not for tuning."""
    dice = random.Random(f"look {seed}")
    tabletops = HELD_OUT_TABLETOPS if seed >= HELD_OUT else TABLETOPS
    lens = Lens(
        dice.uniform(0, 0.06), (dice.uniform(-0.03, 0.03), dice.uniform(-0.06, 0.06)), dice.uniform(0.2, 0.5)
    )
    return Look(seed, tabletops[seed // 2 % len(tabletops)], lens=lens)


def _arranged(arrangement: str, names: Sequence[str], dice: random.Random) -> list[Card]:
    if arrangement == "pairs":
        pairs = zip(dice.sample(COMPANIES, dice.randint(1, 6)), dice.sample(BASE_FORECASTS, 6), strict=False)
        return [
            untidy(card, dice, 2, 4)
            for index, pair in enumerate(pairs)
            for card in layout.pair_cards(index, *pair)
        ]
    if arrangement == "spread":
        places = [
            layout.slot(0.3 + 1.8 * column, 0.3 + 1.45 * row) for column in range(4) for row in range(4)
        ]
        return [untidy(Card(dice.choice(names), place), dice, 8, 180) for place in dice.sample(places, 10)]
    if arrangement == "piles":
        piles = (layout.pile_cards(pile, dice.choices(names, k=dice.randint(1, 5))) for pile in range(1, 5))
        return [untidy(card, dice) for pile in piles for card in pile]
    cards = []
    for row in range(3):
        (x, y), lean = layout.slot(1, 0.7 + 1.8 * row), dice.uniform(-8, 8)
        step, twist = (dice.uniform(24, 32), 2) if arrangement == "fanned" else (63, 0)
        for index in range(dice.randint(3, 5)):
            across, down = turned((step * index, 0), lean)
            cards.append(Card(dice.choice(names), (x + across, y + down), lean + twist * index))
    return cards


def varied_scene(
    dice: random.Random, side: str, names: Sequence[str], arrangement: str, trouble: str
) -> Scene:
    on = {
        price_space(company, dice.randint(1, len(track.prices))): MARKER
        for company, track in TRACKS[side].items()
    }
    on[f"round/{dice.randint(1, layout.CALENDAR_SPACES)}"] = MARKER
    for pile, colour in enumerate(dice.sample(MEEPLES, dice.randint(0, 5)), 1):
        on[bid_space(pile, dice.choice(layout.BIDS))] = colour
    shift, turn = (12, 1.8) if trouble == "bumped" else (2, 0.3)
    pose = Pose(
        dice.uniform(-shift, shift),
        dice.uniform(-shift, shift),
        dice.uniform(-turn, turn) + 180 * (trouble == "turned"),
    )
    cards = _arranged(arrangement, names, dice)
    if trouble == "clutter":
        cards[-1] = replace(cards[-1], name=UNTAUGHT)
    spot = (dice.uniform(100, 500), dice.uniform(150, 500))
    return Scene(
        side,
        tuple(placed(space, name, dice) for space, name in on.items()),
        tuple(Card(card.name, pose.place(card.center), card.angle + pose.angle) for card in cards),
        (Hand(spot, dice.uniform(-30, 110), dice.choice(MEEPLES)),) if trouble == "hand" else (),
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
    cards: Sequence[str] = GUIDE_CARDS,
    seed: int = 0,
) -> Iterator[Sample]:
    """Frames of the table that `make_lesson(look, size)` teaches, each in another light and state."""
    lights = LIGHTS | (HELD_OUT_LIGHTS if look.edition >= HELD_OUT else {})
    for index in range(count):
        dice = random.Random(f"sample {look.edition} {seed} {index}")
        light, arrangement, trouble = (
            kinds[index % len(kinds)] for kinds in (tuple(lights), ARRANGEMENTS, TROUBLES)
        )
        scene, lit = varied_scene(dice, side, cards, arrangement, trouble), replace(look, light=lights[light])
        true = truth(scene, lit, size)
        seen = tuple(
            replace(card, name=None, candidates=()) if card.name == UNTAUGHT else card
            for card in true.cards or ()
        )
        yield Sample(
            scene,
            render(scene, lit, size, shot=index),
            replace(true, cards=seen),
            frozenset((light, arrangement, trouble)),
        )
