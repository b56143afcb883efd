"""A scene goes in and a camera frame comes out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from table_assistant.core.names import MARKER, calendar_space
from table_assistant.core.reading import Point
from table_assistant.simulator.art import props
from table_assistant.simulator.art.board import draw_board
from table_assistant.simulator.art.canvas import DETAIL
from table_assistant.simulator.art.cards import draw_card
from table_assistant.simulator.art.edition import edition
from table_assistant.simulator.art.props import draw_tabletop
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.design import Design
from table_assistant.simulator.view.optics import Lens, Light, Size, photograph, pixels_a_millimetre
from table_assistant.simulator.view.scene import VIEW, Piece, Placement, Scene
from table_assistant.vision.lesson import Image

FULL_SIZE = (2304, 1296)  # a Camera Module 3's whole field of view, binned
SHADE = 0.4  # the share of the light that a thing's shadow takes


@dataclass(frozen=True)
class Look:
    """Everything about a frame but what lies on the table."""

    edition: int = 0
    tabletop: str = "wood"
    light: Light = field(default_factory=Light)
    lens: Lens = field(default_factory=Lens)


@lru_cache(maxsize=128)
def _sprite(scale: float, height: float, draw: Callable[..., Image], *subject: object) -> Image:
    """A drawing at a frame's scale, with the shadow of a thing `height` millimetres tall."""
    drawn = draw(*subject)
    size = round(drawn.shape[1] * scale / DETAIL), round(drawn.shape[0] * scale / DETAIL)
    edge = round(2 * height * scale) + 2
    sprite = np.pad(
        np.asarray(cv2.resize(drawn, size, interpolation=cv2.INTER_AREA), np.uint8),
        ((edge, edge), (edge, edge), (0, 0)),
    )
    alpha = np.ascontiguousarray(sprite[..., 3])
    reach = 2 * round(height * scale) + 1
    shadow = cv2.blur(np.roll(alpha, round(height * scale / 2), axis=(0, 1)), (reach, reach))
    sprite[..., 3] = cv2.add(alpha, cv2.multiply(shadow, 255 - alpha, scale=SHADE / 255))
    return sprite


def _stamp(flat: Image, sprite: Image, center: Point, angle: float) -> None:
    """Lays a sprite, whose colours are already multiplied by its alpha, about a pixel."""
    height, width = sprite.shape[:2]
    middle = ((width - 1) / 2, (height - 1) / 2)
    move = np.array(cv2.getRotationMatrix2D(middle, -angle, 1))
    move[:, 2] += np.subtract(center, middle)
    corners = np.array([(0, 0, 1), (width, 0, 1), (width, height, 1), (0, height, 1)]) @ move.T
    left, top = np.maximum(corners.min(axis=0), 0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0), flat.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    move[:, 2] -= (left, top)
    laid = cv2.warpAffine(sprite, move, (int(right - left), int(bottom - top)))
    clear = cv2.cvtColor(255 - laid[..., 3], cv2.COLOR_GRAY2BGR)
    under = cv2.multiply(flat[top:bottom, left:right], clear, scale=1 / 255)
    flat[top:bottom, left:right] = cv2.add(under, cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR))


def _flat_pixel(point: Point, size: Size) -> Point:
    scale = pixels_a_millimetre(size)
    return (point[0] - VIEW[0] / 2) * scale + (size[0] - 1) / 2, (point[1] - VIEW[1] / 2) * scale + (
        size[1] - 1
    ) / 2


@lru_cache(maxsize=2)
def _tabletop(kind: str, seed: int, size: Size) -> Image:
    return np.asarray(cv2.resize(draw_tabletop(kind, seed), size), np.uint8)


@lru_cache(maxsize=2)
def _backdrop(seed: int, tabletop: str, side: str, pose: Placement, size: Size) -> Image:
    flat = _tabletop(tabletop, seed, size).copy()
    board = _sprite(pixels_a_millimetre(size), 2.5, draw_board, edition(seed), side)
    _stamp(flat, board, _flat_pixel(pose.place(layout.BOARD.center), size), pose.angle)
    return flat


def _piece_sprite(piece: Piece, scale: float, design: Design) -> Image:
    if piece.name != MARKER:
        return _sprite(scale, 2 if piece.lying else 3.5, props.draw_meeple, piece.name, piece.lying)
    if calendar_space(piece.space):
        return _sprite(scale, 1.5, props.draw_cross)
    return _sprite(scale, 1.5, props.draw_marker, design.marker, design.has_discs)


def render(scene: Scene, look: Look | None = None, size: Size = FULL_SIZE, *, shot: int = 0) -> Image:
    """Draws a frame. The same arguments give the same one; another `shot` has other sensor noise."""
    look = look or Look()
    art, scale = edition(look.edition), pixels_a_millimetre(size)
    flat = _backdrop(look.edition, look.tabletop, scene.side, scene.pose, size).copy()

    def lay(sprite: Image, center: Point, angle: float) -> None:
        _stamp(flat, sprite, _flat_pixel(center, size), angle)

    for piece in scene.pieces:
        lay(
            _piece_sprite(piece, scale, art.design),
            layout.piece_center(scene, piece, art.design),
            piece.angle + scene.pose.angle,
        )
    for card in scene.cards:
        lay(_sprite(scale, 1, draw_card, art, card.name), card.center, card.angle)
    for mug in scene.mugs:
        lay(_sprite(scale, 9, props.draw_mug), mug.center, 30)
    for hand in scene.hands:
        lay(_sprite(scale, 12, props.draw_hand, hand.sleeve), hand.center, hand.angle)
    return photograph(flat, look.lens, look.light, lamp=scene.lamp, shot=shot)


def in_frame(points: Sequence[Point], look: Look, size: Size) -> tuple[Point, ...]:
    """The pixels at which points of the table appear."""
    pixels = look.lens.to_frame(np.array(points, dtype=np.float64).reshape(-1, 2), size)
    return tuple((float(x), float(y)) for x, y in pixels)
