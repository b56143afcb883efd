"""Rectangles in design units, and ways to divide them."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(center: Point, w: float, h: float) -> "Box":
        return Box(center[0] - w / 2, center[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def center(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """The point at these shares of the width and the height."""
        return self.x + self.w * across, self.y + self.h * down

    def inset(self, x: float, y: float | None = None) -> "Box":
        return Box.around(self.center, max(self.w - 2 * x, 0), max(self.h - 2 * (x if y is None else y), 0))

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.x + x, self.y + y, self.w, self.h)

    def at_most(self, w: float, h: float) -> "Box":
        return Box.around(self.center, min(self.w, w), min(self.h, h))

    def fitted(self, w: float, h: float) -> "Box":
        """The largest box of that shape in the middle of this one."""
        zoom = min(self.w / w, self.h / h)
        return Box.around(self.center, w * zoom, h * zoom)

    # Each cut gives the piece cut off, then what is left beyond the gap.

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(w=w), self._replace(x=self.x + w + gap, w=max(self.w - w - gap, 0))

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(x=self.right - w, w=w), self._replace(w=max(self.w - w - gap, 0))

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(h=h), self._replace(y=self.y + h + gap, h=max(self.h - h - gap, 0))

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(y=self.bottom - h, h=h), self._replace(h=max(self.h - h - gap, 0))

    def columns(self, shares: int | Sequence[float], gap: float = 0) -> list["Box"]:
        """That many equal columns, or columns in those proportions."""
        return [self._replace(x=x, w=w) for x, w in _divide(self.x, self.w, shares, gap)]

    def rows(self, shares: int | Sequence[float], gap: float = 0) -> list["Box"]:
        return [self._replace(y=y, h=h) for y, h in _divide(self.y, self.h, shares, gap)]

    def cells(self, across: int, down: int, gap: float = 0) -> list["Box"]:
        """Equal cells, in reading order."""
        return [cell for row in self.rows(down, gap) for cell in row.columns(across, gap)]


def _divide(start: float, length: float, shares: int | Sequence[float], gap: float) -> list[Point]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    room = max(length - gap * (len(weights) - 1), 0)
    spans = []
    for weight in weights:
        span = room * weight / sum(weights)
        spans.append((start, span))
        start += span + gap
    return spans
