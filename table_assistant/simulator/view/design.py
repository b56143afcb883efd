"""How an edition lays out its price tracks. We have never seen the real board, so all of it varies."""

import math
import random
from dataclasses import dataclass

from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import Point
from table_assistant.simulator.view.scene import turned

COURSES = ("straight", "arc", "wave", "slant", "zigzag")
COLOURINGS = ("band", "spaces", "emblem", "band", "spaces", "none", "band")
MIDDLE, ROOM = (188.0, 279.0), (366.0, 456.0)  # of the part of the board that holds the tracks
LONGEST = 10  # spaces; the emblem, the bin and the dollar sign take three more places
TOWER_PITCH = 39.0


@dataclass(frozen=True)
class Design:
    is_skyline: bool = True  # the demo's towers, which take only their course from here
    course: str = "straight"
    heading: int = 0  # degrees clockwise from the board's top, from low prices to high
    order: tuple[str, ...] = COMPANIES
    is_round: bool = False
    colouring: str = "band"  # what bears a company's colour
    is_stretched: bool = False  # a short track is as long as the others, with wider gaps
    has_dark_start: bool = False
    has_dark_spaces: bool = False
    turns_figures: bool = False  # they follow a curve
    has_discs: bool = False  # for price markers, in place of rings
    lane: float = 1.3  # between two tracks, in pitches
    fill: float = 0.88  # a space's width, in pitches
    marker: float = 29.0  # millimetres across

    @property
    def pitch(self) -> float:
        return TOWER_PITCH if self.is_skyline else ROOM[self.heading % 180 == 0] / (LONGEST + 3)

    def place(self, company: str, space: int, spaces: int) -> tuple[Point, float]:
        """A space's place from the board's corner, with the way to the next. Space 0 is the bin."""
        stretch = (LONGEST - 1) / (spaces - 1) if self.is_stretched else 1
        step = 1 + stretch * (min(max(space, 1), spaces) - 1) + min(space - 1, 0) + max(space - spaces, 0)
        (x, y), (u, v) = (self._point(company, step + on) for on in (0, 0.01))
        lean = self.heading if self.course == "zigzag" else math.degrees(math.atan2(u - x, y - v))
        return (x, y), lean

    def _point(self, company: str, step: float) -> Point:
        along = (step - LONGEST / 2) / (LONGEST / 2 + 1)
        lanes = self.lane * self.pitch
        swing = min((ROOM[self.heading % 180 != 0] - 6 * lanes) / 2, 1.6 * self.pitch)
        aside = {
            "straight": 0,
            "arc": swing * (2 * along**2 - 1),
            "wave": 0.6 * swing * math.sin(4 * along),
            "slant": swing * along,
            "zigzag": 0.22 * self.pitch * math.cos(math.pi * step),
        }[self.course]
        across = lanes * (self.order.index(company) - 2.5) + aside
        x, y = turned((across, (LONGEST / 2 - step) * self.pitch), self.heading)
        return MIDDLE[0] + x, MIDDLE[1] + y


SKYLINE, WAVY_SKYLINE = Design(), Design(course="wave")


def varied_design(seed: int) -> Design:
    """A design of tracks. Any 35 seeds in a row have every course with every colouring."""
    rng = random.Random(f"design {seed}")
    heading, fill = rng.choice((0, 90, 180, 270)), rng.uniform(0.8, 0.95)
    return Design(
        is_skyline=False,
        course=COURSES[seed % len(COURSES)],
        heading=heading,
        order=tuple(rng.sample(COMPANIES, len(COMPANIES))),
        is_round=rng.random() < 0.5,
        colouring=COLOURINGS[seed % len(COLOURINGS)],
        is_stretched=rng.random() < 0.6,
        has_dark_start=rng.random() < 0.4,
        has_dark_spaces=rng.random() < 0.15,
        turns_figures=rng.random() < 0.4,
        has_discs=rng.random() < 0.4,
        lane=rng.uniform(1.2, 1.45),
        fill=fill,
        marker=round(Design(False, heading=heading).pitch * fill * rng.uniform(0.75, 1.02), 1),
    )
