"""What the game is played on."""

import cv2
import numpy as np
from numpy.typing import NDArray

from table_assistant.simulator.view.scene import VIEW
from table_assistant.vision.lesson import Image

Plane = NDArray[np.float32]


def draw_tabletop(kind: str, seed: int) -> Image:
    """The whole view, at one pixel a millimetre."""
    rng = np.random.default_rng(seed)
    width, height = round(VIEW[0]), round(VIEW[1])
    y, x = np.indices((height, width), dtype=np.float32)

    def clouds(across: int, down: int) -> Plane:
        coarse = rng.standard_normal((down, across), dtype=np.float32)
        return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC), np.float32)

    weave = clouds(width // 2, height // 2)
    # Each kind blends two colours, given as blue, green, red.
    if kind == "wood":
        plank = rng.uniform(-0.12, 0.12, 8)[(y // 130).astype(int)] - 0.5 * (y % 130 < 1.5)
        share = 0.55 + 0.1 * clouds(7, 220) + 0.07 * np.sin(y / 3 + 3 * clouds(5, 9)) + plank
        ends = (38, 66, 104), (92, 142, 190)
    elif kind == "felt":
        share, ends = 0.5 + 0.15 * weave + 0.08 * clouds(9, 6), ((58, 84, 24), (84, 118, 42))
    elif kind == "dark":
        share, ends = 0.5 + 0.2 * weave + 0.1 * clouds(9, 6), ((24, 20, 20), (48, 40, 38))
    elif kind == "gingham":
        check = rng.uniform(16, 34)
        share, ends = (x // check % 2 + y // check % 2) / 2 + 0.03 * weave, ((222, 228, 234), (62, 56, 168))
    elif kind == "marble":
        share = np.abs(np.sin((x + y) / 90 + clouds(9, 6) + 0.2 * clouds(60, 40))) ** 0.3
        ends = (110, 108, 112), (228, 228, 226)
    elif kind == "floral":
        across, down = x % 70 - 35, (y + 35 * (x // 70 % 2)) % 70 - 35
        petals = 17 + 8 * np.cos(5 * np.arctan2(down, across)) - np.hypot(across, down)
        share, ends = np.clip(petals, 0, 1) * 0.8 + 0.05 * weave, ((70, 42, 30), (150, 190, 214))
    else:
        raise ValueError(f"no tabletop is called {kind!r}")
    palette = np.linspace(ends[0], ends[1], 256).astype(np.uint8)
    return np.asarray(palette[(np.clip(share, 0, 1) * 255).astype(np.uint8)], np.uint8)
