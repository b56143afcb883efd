"""Seeded looks, and the simulator's seeded tables together with their true readings."""

import random
from dataclasses import dataclass, replace

from table_assistant.core.reading import Reading
from table_assistant.simulator.art.edition import HELD_OUT, REDESIGNED
from table_assistant.simulator.view import variety
from table_assistant.simulator.view.optics import Lens
from table_assistant.simulator.view.render import FULL_SIZE, Look
from tests.simulator.truth import truth

TABLETOPS = ("wood", "felt", "dark", "gingham")
HELD_OUT_TABLETOPS = ("marble", "floral")


@dataclass(frozen=True, eq=False)
class KnownSample(variety.Sample):
    truth: Reading


def varied_look(seed: int) -> Look:
    """An edition, tabletop and lens, in daylight. Seeds from `HELD_OUT` on are not for tuning."""
    rng = random.Random(f"look {seed}")
    tabletops = HELD_OUT_TABLETOPS if seed >= HELD_OUT else TABLETOPS
    tabletops += TABLETOPS * (seed >= REDESIGNED)
    lens = Lens(
        rng.uniform(0, 0.06), (rng.uniform(-0.03, 0.03), rng.uniform(-0.06, 0.06)), rng.uniform(0.2, 0.5)
    )
    return Look(seed, tabletops[seed // 2 % len(tabletops)], lens=lens)


def samples(look, count, size=FULL_SIZE, **options):
    """As `variety.samples`. The true name of a card from another game is None."""
    for sample in variety.samples(look, count, size, **options):
        true = truth(sample.scene, sample.look, size)
        seen = tuple(
            replace(card, name=None, candidates=()) if card.name == variety.UNTAUGHT else card
            for card in true.cards
        )
        yield KnownSample(**vars(sample), truth=replace(true, cards=seen))
