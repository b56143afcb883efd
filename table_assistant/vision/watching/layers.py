"""Remembers the bare table and what has been laid on it, so that a change tells what came and what went.

It compares each place with its own past, so the cloth's pattern does not matter.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import (
    Array,
    box_blur,
    disc,
    edge_strength,
    grey,
    halved,
    scaling,
    shifting,
    size_of,
    three_channels,
    transformed,
)
from table_assistant.vision.cards.silhouettes import CardSize
from table_assistant.vision.lesson import Image
from table_assistant.vision.watching.thumbnails import NEIGHBOURS, dilated, eroded, match_lighting

BOARD_LENGTH, WIDEST = 450, 1400  # pixels of the layers' picture, whatever the frame's size
HALVE_BELOW = 0.6  # a scale at which sampling would skip detail
# A pixel has changed when it differs by a few levels, and by shares of its brightness and local contrast.
LEAST_CHANGE, OF_BRIGHTNESS, OF_CONTRAST = 5.0, 0.06, 0.3
SHADE = (0.7, 1.15)  # how much of a change a shadow or a sheen may account for
GAP = 0.16  # of a card's width: what is closed up where a card matches the cloth
BARED, LEFT_VISIBLE = 0.25, 0.1  # shares of a layer: with more of it bare, or less of it left, it has gone
LARGEST = 7.0  # cards' area; what is larger may be an arm, even away from the edge of the view
LARGEST_PAIR, SMALLEST_CORE = 2.7, 0.25  # likewise
PLAIN = 0.1  # contrast, as a share of the brightness
REACH = 0.15  # of a card's width, round an arm
EDGE = 1  # pixels
FADED = 1.3  # times less contrast along its outline than before, and a change is something taken away

Window = tuple[slice, slice]


@dataclass(eq=False)
class Layer:
    """Something that was laid down at one go."""

    number: int
    outline: Array  # in pixels of the layers' picture
    area: float  # without the blur and the shadow round it


@dataclass(frozen=True, eq=False)
class LayerChange:
    """What came to one patch of the table, and what went from it."""

    came: list[Layer]
    went: set[int]  # their numbers
    arms: Array  # cells that were not taken in


class Layers:
    """A picture of the bare table, one of the table now, and which layer is on top at each pixel.

    Pictures are kept in the light of the first frame.
    """

    def __init__(self, frame: Image, thumbnail: Array, board_length: float) -> None:
        scale = min(1, BOARD_LENGTH / board_length, WIDEST / max(frame.shape[:2]))
        self.from_frame = scaling(scale, scale)
        self.thumbnail = thumbnail.copy()
        self._gain = np.ones_like(thumbnail)
        rows, columns = (int(side * scale) for side in frame.shape[:2])
        self._top = np.zeros((rows, columns), np.int32)  # the number of the layer that shows; 0 if none
        self.picture = self._seen(frame, (slice(0, rows), slice(0, columns))).astype(np.uint8)
        self._bare = self.picture.copy()
        self._layers = [Layer(0, np.zeros((0, 2)), 0)]  # by number

    def relit(self, thumbnail: Array) -> Array:
        """Notes the present light, and returns the thumbnail as it would be in the first frame's."""
        self._gain = self.thumbnail / match_lighting(self.thumbnail, thumbnail)
        return np.asarray(thumbnail * self._gain)

    def mask_of(self, numbers: list[int], window: Window) -> Array:
        """A mask, within the window, of where these layers are on top."""
        return np.isin(self._top[window], numbers)

    def window(self, outline: Array, margin: float) -> Window:
        """The rows and columns round an outline."""
        x, y, across, down = cv2.boundingRect(outline.astype(np.float32))
        rows, columns = self._top.shape
        return (
            slice(max(0, int(y - margin)), min(rows, int(y + down + margin))),
            slice(max(0, int(x - margin)), min(columns, int(x + across + margin))),
        )

    def move(self, frame: Image, was: Array, now: Array) -> None:
        """Moves the board, with all that lies on it, from one outline to the other."""
        was, now = was.astype(np.float32), now.astype(np.float32)
        matrix, size = cv2.getPerspectiveTransform(was, now), size_of(self._top)
        before, after = (_filled(outline, self._top.shape) for outline in (was, now))
        after = dilated(after, 2)
        bared = dilated(before, 4) & ~after
        seen = self._seen(frame, (slice(0, size[1]), slice(0, size[0]))).clip(0, 255).astype(np.uint8)
        for picture in (self._bare, self.picture):
            picture[after] = cv2.warpPerspective(picture, matrix, size)[after]
            picture[bared] = seen[bared]
        top = cv2.warpPerspective(self._top.astype(np.float32), matrix, size, flags=cv2.INTER_NEAREST)
        self._top[after], self._top[bared] = top[after], 0
        for layer in self._layers[1:]:
            if cv2.pointPolygonTest(was, layer.outline.mean(axis=0).tolist(), False) > 0:
                layer.outline = np.rint(transformed(layer.outline, matrix))

    def read(
        self, frame: Image, patch: Array, recent: Array, card: CardSize, uncovered: Collection[int]
    ) -> LayerChange:
        """Takes in one changed patch of the thumbnail, but for any arm among its `recent` cells.

        Nothing is laid on the `uncovered` layers, so one of those that has changed has been moved.
        """
        scale = size_of(self._top)[0] / patch.shape[1]
        window = self.window((cv2.findNonZero(patch.view(np.uint8)).reshape(-1, 2) + 0.5) * scale, scale + 1)
        inside, is_recent = (
            self._from_cells(cells.astype(np.float32), window) > 0.25 for cells in (patch, recent)
        )
        seen, top, before = self._seen(frame, window), self._top[window], self.picture[window]
        unlike = _differs(seen, self._bare[window]) & inside
        cover = _solid(unlike, GAP * card[0])
        changed = _solid(_differs(seen, before) & inside, GAP * card[0]) if top.any() else cover
        arms = self._arms(cover & changed & is_recent, seen, window, card)
        for part in _parts(cover & changed & is_recent & ~arms, unlike, card):
            arms |= part & self._is_at_edge(part, window)  # it may be fingers, with a card in them
        cover, changed = cover | arms, changed & ~arms
        went = set()
        for number in np.unique(top[changed & (top > 0)]).tolist():
            extent = self._top[self.window(self._layers[number].outline, 2)]
            whole, altered = (extent == number).sum(), (top == number) & changed
            lost = (altered if number in uncovered else altered & ~cover).sum()
            is_buried = whole - altered.sum() < LEFT_VISIBLE * self._layers[number].area
            if is_buried or lost > min(BARED * whole, math.prod(card) / 2):
                went.add(number)
                extent[extent == number] = top[top == number] = 0
        came = self._add(_parts(_opened(cover & (changed | (top == 0)) & ~arms), unlike, card), seen, window)
        cv2.copyTo(cv2.convertScaleAbs(seen), (inside & ~arms).view(np.uint8), before)
        waiting = np.zeros(self._top.shape, np.uint8)
        waiting[window] = arms
        return LayerChange(
            came, went, cv2.resize(waiting, size_of(patch), interpolation=cv2.INTER_NEAREST) > 0
        )

    def _arms(self, new: Array, seen: Array, window: Window, card: CardSize) -> Array:
        """A mask of arms: whatever has a plain part larger than a card, with all that is near it."""
        arms, area = np.zeros_like(new), math.prod(card)
        for outline in _outlines(dilated(new, round(REACH * card[0]))):
            joined = _filled(outline, new.shape)
            own = new & joined
            if np.count_nonzero(own) > (area if self._is_at_edge(own, window) else LARGEST * area):
                smooth = box_blur(seen, 3)
                plain = own & (edge_strength(smooth) < PLAIN * grey(smooth) + LEAST_CHANGE)
                arms |= joined & (max(map(cv2.contourArea, _outlines(_opened(plain))), default=0) > area)
        return arms

    def _is_at_edge(self, mask: Array, window: Window) -> bool:
        x, y, across, down = cv2.boundingRect(mask.view(np.uint8))
        left, top = x + window[1].start, y + window[0].start
        rows, columns = self._top.shape
        return bool(min(left, top, columns - left - across, rows - top - down) <= EDGE)

    def _add(self, parts: list[Array], seen: Array, window: Window) -> list[Layer]:
        """Makes a layer of each part, and returns those that are wholly in view."""
        top, bare, came = self._top[window], self._bare[window], []
        for own in parts:
            if _has_faded(seen, bare, own & (top == 0)):  # it lay there before the first frame
                cv2.copyTo(cv2.convertScaleAbs(seen), (dilated(own, 2) & (top == 0)).view(np.uint8), bare)
                continue
            top[own] = len(self._layers)
            outline = np.vstack(_outlines(own))[:, 0] + (window[1].start, window[0].start)
            self._layers.append(Layer(len(self._layers), outline, float(eroded(own).sum())))
            came += [] if self._is_at_edge(own, window) else self._layers[-1:]
        return came

    def _seen(self, frame: Image, window: Window) -> Array:
        """A window of the frame, at the pictures' scale and in their light."""
        scale, (rows, columns) = self.from_frame[0, 0], window
        top, left = int(rows.start / scale), int(columns.start / scale)
        part: Array = frame[top : int(rows.stop / scale) + 2, left : int(columns.stop / scale) + 2]
        matrix = shifting(-columns.start, -rows.start) @ self.from_frame @ shifting(left, top)
        while matrix[0, 0] < HALVE_BELOW:
            part, matrix = halved(part), matrix @ scaling(2, 2)
        size = columns.stop - columns.start, rows.stop - rows.start
        part = cv2.warpAffine(part, matrix[:2], size, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(part * self._from_cells(self._gain, window))

    def _from_cells(self, cells: Array, window: Window) -> Array:
        """Enlarges an array of the thumbnail's size to a window of the pictures."""
        rows, columns = window
        matrix = scaling(*np.divide(size_of(self._top), size_of(cells)))[:2]
        matrix[:, 2] -= columns.start, rows.start
        size = columns.stop - columns.start, rows.stop - rows.start
        return cv2.warpAffine(cells, matrix, size, borderMode=cv2.BORDER_REPLICATE)


def _differs(seen: Array, earlier: Array) -> Array:
    """A mask of where two pictures differ by more than a shadow or a sheen would make them."""
    seen, earlier = box_blur(seen, 3), box_blur(earlier.astype(np.float32), 3)
    now, then = grey(seen), grey(earlier)
    shade = np.clip(box_blur(now, 7) / (box_blur(then, 7) + 1), *SHADE)
    blue, green, red = cv2.split(cv2.absdiff(seen, earlier * three_channels(shade)))
    edges = np.minimum(*(cv2.morphologyEx(one, cv2.MORPH_GRADIENT, NEIGHBOURS) for one in (now, then)))
    return np.asarray(
        cv2.max(cv2.max(blue, green), red) > LEAST_CHANGE + OF_BRIGHTNESS * now + OF_CONTRAST * edges
    )


def _solid(mask: Array, gap: float) -> Array:
    """The mask without specks, and with its gaps and holes closed."""
    solid = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, disc(gap))
    return _opened(cv2.drawContours(solid, _outlines(solid), -1, (1,), cv2.FILLED).view(bool))


def _parts(mask: Array, unlike: Array, card: CardSize) -> list[Array]:
    """Splits a mask into one for each thing. Cards are parted where a strip of table shows between them."""
    parts = []
    for outline in _outlines(mask):
        whole, cores = _filled(outline, mask.shape), []
        if cv2.contourArea(outline) > LARGEST_PAIR * math.prod(card):
            inner = cv2.erode(_solid(unlike & whole, 1).view(np.uint8), disc(2 * REACH * card[0]))
            cores = [
                core for core in _outlines(inner) if cv2.contourArea(core) > SMALLEST_CORE * math.prod(card)
            ]
        if len(cores) < 2:
            parts.append(whole)
            continue
        distances = [
            cv2.distanceTransform((~_filled(core, mask.shape)).view(np.uint8), cv2.DIST_L2, 3)
            for core in cores
        ]
        nearest = np.argmin(distances, axis=0)
        parts += [whole & (nearest == at) for at in range(len(cores))]
    return parts


def _outlines(mask: Array) -> Sequence[Array]:
    return cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _opened(mask: Array) -> Array:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, disc(5)).view(bool)


def _filled(outline: Array, shape: tuple[int, ...]) -> Array:
    return cv2.fillPoly(np.zeros(shape, np.uint8), [np.rint(outline).astype(np.int32)], (1,)).view(bool)


def _has_faded(seen: Array, bare: Array, mask: Array) -> bool:
    """Whether a change has a fainter outline than the bare table had there: something was taken away."""
    rim = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    now, then = (cv2.mean(edge_strength(one.astype(np.float32)), rim)[0] for one in (seen, bare))
    return bool(then > FADED * now)
