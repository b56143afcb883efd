"""Small pictures for companies, commodities and actions, each within a circle of radius 1."""

import math
from collections.abc import Sequence

from table_assistant.core.reading import Point
from table_assistant.simulator.art.canvas import Colour, Drawing
from table_assistant.simulator.view.scene import turned

Shape = Sequence[Point]


def _oval(x: float, y: float, wide: float, high: float, angle: float = 0) -> Shape:
    rim = (
        turned((wide * math.cos(step * math.pi / 16), high * math.sin(step * math.pi / 16)), angle)
        for step in range(32)
    )
    return [(x + across, y + down) for across, down in rim]


def _bar(left: float, top: float, right: float, bottom: float) -> Shape:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _mirrored(*half: Point) -> Shape:
    return [*half, *((-x, y) for x, y in reversed(half))]


def _burst(points: int, inner: float) -> Shape:
    return [turned((0, -inner if step % 2 else -1), 180 * step / points) for step in range(2 * points)]


_ARROW = _mirrored((0, -0.95), (0.8, 0), (0.33, 0), (0.33, 0.85))
MEEPLE = _mirrored(
    (0.14, -0.98),
    (0.33, -0.78),
    (0.3, -0.42),
    (0.92, -0.16),
    (0.92, 0.1),
    (0.44, 0.14),
    (0.84, 0.92),
    (0.26, 0.92),
    (0, 0.5),
)

# The shapes in ink, then the holes in them.
EMBLEMS: dict[str, tuple[Sequence[Shape], Sequence[Shape]]] = {
    "cosmic": ([_oval(0, 0, 0.58, 0.58), _oval(0, 0, 1, 0.22, -25)], [_oval(0, 0.02, 0.78, 0.07, -25)]),
    "bottomline": (
        [
            _mirrored((0, -0.9), (0.9, -0.35)),
            *(_bar(x - 0.11, -0.25, x + 0.11, 0.5) for x in (-0.6, -0.2, 0.2, 0.6)),
            _bar(-0.85, 0.58, 0.85, 0.78),
        ],
        [_oval(0, -0.55, 0.1, 0.1)],
    ),
    "leading": (
        [_mirrored((0.34, -0.9), (0.34, -0.74), (0.2, -0.74), (0.2, -0.25), (0.76, 0.66), (0.64, 0.82))],
        [_oval(-0.2, 0.5, 0.13, 0.13), _oval(0.15, 0.25, 0.09, 0.09)],
    ),
    "american": (
        [
            [
                (-1, 0.35),
                (-0.95, -0.08),
                (-0.6, -0.15),
                (-0.35, -0.55),
                (0.3, -0.55),
                (0.58, -0.15),
                (1, 0),
                (1, 0.35),
            ],
            _oval(-0.52, 0.38, 0.25, 0.25),
            _oval(0.55, 0.38, 0.25, 0.25),
        ],
        [
            [(-0.44, -0.15), (-0.27, -0.43), (0.22, -0.43), (0.42, -0.15)],
            _oval(-0.52, 0.38, 0.1, 0.1),
            _oval(0.55, 0.38, 0.1, 0.1),
        ],
    ),
    "stanford": (
        [_mirrored((0.68, -0.75), (0.68, -0.45), (0.2, -0.35), (0.2, 0.35), (0.68, 0.45), (0.68, 0.75))],
        [_oval(x, y, 0.07, 0.07) for x in (-0.45, 0.45) for y in (-0.6, 0.6)],
    ),
    "epic": ([[(0.35, -1), (-0.6, 0.15), (-0.08, 0.15), (-0.35, 1), (0.6, -0.22), (0.08, -0.22)]], []),
    "cattle": (
        [_mirrored((0.3, -0.45), (0.65, -0.55), (0.75, -0.9), (0.9, -0.4), (0.5, -0.15), (0.3, 0.8))],
        [_oval(x, 0, 0.08, 0.08) for x in (-0.2, 0.2)],
    ),
    "corn": (
        [_oval(0, -0.15, 0.28, 0.8), _oval(-0.4, 0.4, 0.14, 0.6, -35), _oval(0.4, 0.4, 0.14, 0.6, 35)],
        [_oval(x, y / 4, 0.06, 0.06) for x in (-0.1, 0.1) for y in range(-2, 2)],
    ),
    "platinum": ([_mirrored((0.5, -0.6), (0.9, -0.15), (0, 0.85))], [_bar(-0.9, -0.19, 0.9, -0.11)]),
    "gas": (
        [_oval(0, 0.35, 0.55, 0.55), [(-0.55, 0.3), (-0.45, -0.45), (-0.2, -0.15), (0.15, -1), (0.55, 0.3)]],
        [_oval(0, 0.5, 0.18, 0.3)],
    ),
    "oil": (
        [_bar(-0.55, -0.8, 0.55, 0.8)],
        [_bar(-0.55, y, 0.55, y + 0.08) for y in (-0.45, 0.37)] + [_oval(0, 0, 0.15, 0.2)],
    ),
    "gold": (
        [
            [(x - 0.3, y), (x + 0.3, y), (x + 0.44, y + 0.48), (x - 0.44, y + 0.48)]
            for x, y in ((0, -0.58), (-0.47, 0), (0.47, 0))
        ],
        [],
    ),
    "up": ([_ARROW], []),
    "down": ([[(x, -y) for x, y in _ARROW]], []),
    "boom": ([_burst(10, 0.62)], [[(x / 2, y / 2) for x, y in _ARROW]]),
    "bust": (
        [
            *(_oval(x, y, 0.42, 0.4) for x, y in ((-0.5, -0.2), (0, -0.45), (0.5, -0.2))),
            [(x * 0.7, 0.3 - y * 0.7) for x, y in _ARROW],
        ],
        [],
    ),
    "coin": ([_oval(0, 0, 0.85, 0.85)], [[(x * 0.6, y * 0.6) for x, y in _burst(5, 0.42)]]),
    "seal": ([_burst(16, 0.82)], [_oval(0, 0, 0.5, 0.5)]),
    "receipt": (
        [[(-0.6, -0.8), (0.6, -0.8), *((0.6 - step * 0.15, 0.65 if step % 2 else 0.8) for step in range(9))]],
        [_bar(-0.4, y, 0.4 - y / 3, y + 0.1) for y in (-0.5, -0.2, 0.1)],
    ),
    "percent": (
        [_oval(-0.45, -0.45, 0.32, 0.32), _oval(0.45, 0.45, 0.32, 0.32), _oval(0, 0, 0.12, 1, 40)],
        [_oval(-0.45, -0.45, 0.14, 0.14), _oval(0.45, 0.45, 0.14, 0.14)],
    ),
}


def draw_emblem(
    canvas: Drawing, name: str, center: Point, radius: float, ink: Colour, ground: Colour
) -> None:
    for shapes, colour in zip(EMBLEMS[name], (ink, ground), strict=True):
        for shape in shapes:
            canvas.polygon([(center[0] + x * radius, center[1] + y * radius) for x, y in shape], colour)
