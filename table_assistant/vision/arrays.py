"""Array types, and the small image and matrix helpers that the whole package shares."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's type stubs promise no element type, so neither do we.
Array = NDArray[Any]

_MEAN = np.full((1, 3), 1 / 3, np.float32)


def transformed(points: Any, matrix: Array) -> Array:
    """Applies a homography to points, given in an array of any shape that ends in (x, y)."""
    array = np.asarray(points, np.float64)
    return cv2.perspectiveTransform(array.reshape(-1, 1, 2), matrix).reshape(array.shape)


def scaling(across: float, down: float) -> Array:
    """The homography that maps pixel centres as `cv2.resize` does."""
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def shifting(right: float, down: float) -> Array:
    return np.array([[1.0, 0, right], [0, 1, down], [0, 0, 1]])


def area(polygon: Any) -> float:
    """A polygon's signed area: positive if its corners run clockwise on the screen."""
    return float(cv2.contourArea(np.asarray(polygon, np.float32), oriented=True))


def size_of(image: Array) -> tuple[int, int]:
    """An image's width and height."""
    return image.shape[1], image.shape[0]


def halved(image: Array) -> Array:
    """The image at half size.

    At exactly half, linear interpolation gives the mean of four pixels, and is the quickest way.
    """
    rows, columns = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: rows * 2, : columns * 2], (columns, rows))


def shrunk(image: Array, longest: int) -> tuple[Array, Array]:
    """Resizes an image to this longest side. Also returns the homography from the old image to the new."""
    scale = 1.0
    while max(image.shape[:2]) >= 1.8 * longest and min(image.shape[:2]) >= 2:
        image, scale = halved(image), scale / 2
    columns, rows = size_of(image)
    rest = longest / max(columns, rows)
    size = max(1, round(columns * rest)), max(1, round(rows * rest))
    return cv2.resize(image, size), scaling(scale * size[0] / columns, scale * size[1] / rows)


def box_blur(image: Array, width: int) -> Array:
    return cv2.blur(image, (width, width))


def grey(image: Array) -> Array:
    """The mean of the three colours, which unlike luminance does not lose blue print."""
    return cv2.transform(image, _MEAN)


def three_channels(plane: Array) -> Array:
    """Repeats one channel three times, since numpy broadcasts slowly over a short last axis."""
    return cv2.cvtColor(plane, cv2.COLOR_GRAY2BGR)


def ramp(values: Array, low: float, high: float) -> Array:
    """Maps values linearly to 0 at `low` and 1 at `high`, and clips the rest."""
    share: Array = (values - low) * (1 / (high - low))
    return share.clip(0, 1, out=share)


def disc(width: float) -> Array:
    """A round kernel about this wide, for erosion and dilation."""
    odd = int(width) // 2 * 2 + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (odd, odd))


def sampled(image: Array, places: Array) -> Array:
    """Interpolates the image at an array of float32 (x, y) points."""
    # The stubs want a second map, but OpenCV 5 misreads the first when given an empty one.
    no_map: Any = None
    return cv2.remap(image, places, no_map, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def padded(image: Array, margin: int) -> Array:
    return cv2.copyMakeBorder(image, margin, margin, margin, margin, cv2.BORDER_CONSTANT)


def mirrored(image: Array) -> Array:
    return cv2.flip(image, 1)


def edge_strength(image: Array) -> Array:
    """The range of levels within the 3 by 3 pixels round each pixel."""
    return grey(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))


def assign(costs: Array, unmatched: float = float("inf")) -> tuple[float, dict[int, int]]:
    """Gives each of a few rows a column of its own, at the least total cost.

    Returns the total, and each matched row's column. A row may go without one, at the cost `unmatched`.
    """
    ways: dict[int, tuple[float, dict[int, int]]] = {0: (0.0, {})}  # by the set of columns taken
    for row, prices in enumerate(costs.tolist()):
        longer = {taken: (total + unmatched, chosen) for taken, (total, chosen) in ways.items()}
        for taken, (total, chosen) in ways.items():
            for column, price in enumerate(prices):
                both = taken | 1 << column
                if both != taken and (both not in longer or total + price < longer[both][0]):
                    longer[both] = total + price, {**chosen, row: column}
        ways = longer
    return min(ways.values(), key=lambda way: way[0])
