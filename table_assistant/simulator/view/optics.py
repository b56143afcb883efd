"""The room's light, and the camera that hangs over the table."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from table_assistant.core.reading import Point
from table_assistant.simulator.view.scene import VIEW
from table_assistant.vision.lesson import Image

Size = tuple[int, int]
UNIT_GAIN = 128  # gains are stored as bytes, so that lighting a frame is one multiplication
NOISE_ROWS = 64  # spare rows in the bank of noise, from which each frame takes another window


@dataclass(frozen=True)
class Light:
    brightness: float = 1.0
    warmth: float = 0.0  # 1 is a tungsten bulb that the camera has not balanced; below 0 is blue
    slope: Point = (0.0, 0.0)  # the gain from the middle to the right edge, and to the bottom edge
    glare: Point | None = None  # the middle of a reflection, on the table
    shadow: Point | None = None  # the middle of somebody's shadow
    noise: float = 1.5  # the sensor's, in grey levels


LIGHTS = {
    "day": Light(),
    "warm": Light(0.92, warmth=0.9),
    "dim": Light(0.45, warmth=0.4, noise=4),
    "uneven": Light(0.82, slope=(-0.38, 0.16)),
    "glare": Light(0.95, glare=(250, 230)),
    "shadow": Light(shadow=(420, 470)),
}
HELD_OUT_LIGHTS = {
    "cold": Light(0.8, warmth=-0.7, slope=(0.2, -0.25)),
    "late": Light(0.6, warmth=1, slope=(0.3, 0), glare=(820, 300), shadow=(150, 180), noise=3),
}


@dataclass(frozen=True)
class Lens:
    barrel: float = 0.0  # 0.06 is a wide lens; below 0 is pincushion
    tilt: Point = (0.0, 0.0)  # keystone, from a camera that is not straight above; 0.06 is plain to see
    blur: float = 0.0  # millimetres

    def to_table(self, points: NDArray[np.float64], size: Size) -> NDArray[np.float64]:
        """The place on the table that each pixel shows. The last axis is x, y."""
        flat = (points + 0.5 - np.array(size) / 2) / (pixels_a_millimetre(size) * VIEW[0] / 2)
        flat = flat * (1 + self.barrel * (flat**2).sum(axis=-1, keepdims=True))
        flat = flat / (1 + (flat * self.tilt).sum(axis=-1, keepdims=True))
        return np.asarray(flat * VIEW[0] / 2 + np.array(VIEW) / 2)

    def to_frame(self, points: NDArray[np.float64], size: Size) -> NDArray[np.float64]:
        scale = pixels_a_millimetre(size)
        pixels = (points - np.array(VIEW) / 2) * scale + np.array(size) / 2 - 0.5
        for _ in range(12):
            pixels = pixels + 0.8 * (points - self.to_table(pixels, size)) * scale
        return np.asarray(pixels)


def pixels_a_millimetre(size: Size) -> float:
    """The scale at which the whole view fits a frame of any shape."""
    return min(size[0] / VIEW[0], size[1] / VIEW[1])


def _coarse_grid(size: Size, step: int) -> NDArray[np.float64]:
    """Pixels to work at, such that enlarging the result to `size` puts each in its place."""
    counts = [-(-length // step) for length in size]
    across, down = (
        (np.arange(count) + 0.5) * length / count - 0.5 for count, length in zip(counts, size, strict=True)
    )
    return np.stack(np.meshgrid(across, down), axis=-1)


@lru_cache(maxsize=2)
def _lens_map(lens: Lens, size: Size) -> tuple[NDArray[Any], NDArray[Any]]:
    flat = (lens.to_table(_coarse_grid(size, 4), size) - np.array(VIEW) / 2) * pixels_a_millimetre(size)
    whole = cv2.resize((flat + np.array(size) / 2 - 0.5).astype(np.float32), size)
    return cv2.convertMaps(whole[..., 0], whole[..., 1], cv2.CV_16SC2)


@lru_cache(maxsize=2)
def _lighting(light: Light, lamp: bool, size: Size) -> tuple[Image, Image | None]:
    """What each pixel is multiplied by, and the glare that is then added."""
    table = Lens().to_table(_coarse_grid(size, 8), size)
    flat = table / np.array(VIEW) * 2 - 1

    def patch(center: Point, reach: Point) -> NDArray[np.float64]:
        return np.asarray((((table - center) / reach) ** 2).sum(axis=-1, keepdims=True))

    level = light.brightness * (1 + (flat * light.slope - 0.05 * flat**2).sum(axis=-1, keepdims=True))
    if light.shadow:
        level = level * (1 - 0.42 * np.clip(3 * (1.2 - patch(light.shadow, (150, 260))), 0, 1))
    gain = level * (1 + light.warmth * np.array([-0.36, -0.1, 0.06]))
    if lamp:
        gain = gain * 0.86 + np.exp(-patch((0, 0), (800, 700))) * np.array([0.02, 0.17, 0.3])

    def enlarged(field: NDArray[np.float64]) -> Image:
        return np.asarray(cv2.resize(np.clip(field, 0, 255).astype(np.uint8), size), np.uint8)

    glare = enlarged(np.exp(-patch(light.glare, (85, 60))) * np.full(3, 120)) if light.glare else None
    return enlarged(gain * UNIT_GAIN), glare


@lru_cache(maxsize=2)
def _noise(strength: float, size: Size) -> NDArray[np.int8]:
    tile = (np.random.default_rng(0).standard_normal((251, 509, 3)) * strength).round().astype(np.int8)
    rows = size[1] + NOISE_ROWS
    return np.ascontiguousarray(np.tile(tile, (rows // 251 + 1, size[0] // 509 + 1, 1))[:rows, : size[0]])


def photograph(flat: Image, lens: Lens, light: Light, *, lamp: bool, shot: int) -> Image:
    """What the camera makes of a table that was drawn flat and evenly lit. `shot` picks the noise."""
    size = flat.shape[1], flat.shape[0]
    frame: NDArray[Any] = flat
    if lens.barrel or any(lens.tilt):
        frame = cv2.remap(frame, *_lens_map(lens, size), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if lens.blur:
        frame = cv2.GaussianBlur(frame, (0, 0), lens.blur * pixels_a_millimetre(size))
    gain, glare = _lighting(light, lamp, size)
    frame = cv2.multiply(frame, gain, scale=1 / UNIT_GAIN)
    if glare is not None:
        frame = cv2.add(frame, glare)
    first = shot * 7 % NOISE_ROWS
    return np.asarray(
        cv2.add(frame, _noise(light.noise, size)[first : first + size[1]], dtype=cv2.CV_8U), np.uint8
    )
