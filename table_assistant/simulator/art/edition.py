"""Editions: the same game in other inks and another dress, so that nothing can rely on one artwork."""

import colorsys
import random
from dataclasses import dataclass
from functools import cache

from table_assistant.simulator.art.canvas import BLACK, WHITE, Colour, mix
from table_assistant.simulator.view.design import SKYLINE, WAVY_SKYLINE, Design, varied_design

COMPANY_INKS: dict[str, Colour] = {
    "cosmic": (44, 118, 214),
    "bottomline": (38, 152, 92),
    "leading": (142, 78, 188),
    "american": (212, 58, 56),
    "stanford": (120, 132, 146),
    "epic": (236, 178, 28),
}
MOTIFS = ("rays", "dots", "stripes", "waves")
CARD_STYLES = ("banner", "medal", "solid")
# From this seed on, editions have a motif and a card style that no earlier one has.
HELD_OUT = 1000
REDESIGNED = 2000  # from this seed on, each lays out its tracks in a way of its own


@dataclass(frozen=True)
class Edition:
    seed: int
    sky: tuple[Colour, Colour]  # the top and the bottom of the board
    paper: Colour
    ink: Colour
    trim: Colour
    motif: str
    card_style: str
    design: Design = SKYLINE
    tint: float = 0.0  # how much of its company's colour a price space has
    fade: float = 0.0  # how far the companies' inks lean towards the trim

    def company(self, name: str) -> Colour:
        return mix(COMPANY_INKS[name], self.trim, self.fade)

    def rng(self, subject: str) -> random.Random:
        """Chance that is the same whenever this edition draws this subject."""
        return random.Random(f"{self.seed} {subject}")


def _hue(hue: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation))
    return red, green, blue


@cache
def edition(seed: int) -> Edition:
    """An edition by its number, 0 for the demo's.

    Every third skyline has curved tracks, and every fourth edition dark cards.
    """
    if seed == 0:
        return Edition(
            0,
            ((20, 34, 78), (226, 124, 96)),
            (248, 242, 226),
            (28, 34, 56),
            (226, 180, 84),
            "rays",
            "banner",
            tint=0.2,
        )
    rng = random.Random(f"edition {seed}")
    hue, day, dark, held_out = rng.random(), rng.random() < 0.5, seed % 4 == 0, seed >= HELD_OUT
    return Edition(
        seed,
        sky=(
            _hue(hue, 0.62 if day else 0.16, 0.45),
            _hue(hue + rng.uniform(0.1, 0.4), 0.85 if day else 0.42, 0.5),
        ),
        paper=_hue(hue, 0.14, 0.25) if dark else _hue(rng.random(), rng.uniform(0.88, 0.96), 0.4),
        ink=WHITE if dark else mix(BLACK, _hue(hue, 0.3, 0.6), 0.3),
        trim=_hue(rng.uniform(0.04, 0.16), 0.6, rng.uniform(0.1, 0.7)),
        motif="lattice" if held_out else MOTIFS[seed % 7 % 4],
        card_style="sash" if held_out and seed % 2 else CARD_STYLES[seed % 5 % 3],
        design=varied_design(seed) if seed >= REDESIGNED else SKYLINE if seed % 3 else WAVY_SKYLINE,
        tint=rng.uniform(0.05, 0.6),
        fade=rng.uniform(0, 0.2),
    )
