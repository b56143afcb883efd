"""Finds untaught cards on the table, with the help of what the lesson already shows."""

from functools import cached_property

import cv2
import numpy as np

from table_assistant.core.geometry import contains, middle, polygon
from table_assistant.vision.arrays import Array, area, disc, moved, shrunk
from table_assistant.vision.cards.outlines import card_outlines, in_reading_order
from table_assistant.vision.lesson import BoardLesson, Image, Lesson, Polygon
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from table_assistant.vision.teaching.flat import flatten, upright

WORK_SIDE = 1152
LEAST_PRINT = 0.3  # contrast within a card, as a share of its brightest parts
PRINT_SIDE = 48
STILL_TABLE = 0.7  # of the table beside the board must be unchanged, or the camera has moved
LEAST_CHANGE, OVER_NOISE = 10.0, 4.0  # grey levels, and times the usual pixel's change
LEAST_CHANGED = 0.5  # of a card's place
LEAST_CARD = 24  # working pixels
LEAST_FILL = 0.8  # of its rectangle, by a changed patch that is taken for a card
LONGEST_CARD = 2.4  # length over width
SIZE_SPREAD = 2.0  # between the areas of one photo's cards


class CardFinder:
    def __init__(self, board: BoardLesson | None) -> None:
        self.board = board
        self._empty = board.photo.image if board else None
        self._last: tuple[Image, list[Polygon]] | None = None

    @cached_property
    def _reader(self) -> Reader | None:
        return Reader(teach(Lesson(self.board))) if self.board else None

    def find(self, photo: Image) -> list[Polygon]:
        """Upright and in reading order. A photo that holds several batches is searched once."""
        last = self._last
        if last is None or last[0] is not photo:
            last = self._last = photo, self._search(photo)
        return last[1]

    def _search(self, photo: Image) -> list[Polygon]:
        small, to_small = shrunk(photo, WORK_SIDE)
        table = np.ones(small.shape[:2], np.uint8)
        if pose := self._reader.look(photo).pose if self._reader else None:
            # The board's printed boxes would pass for cards.
            cv2.fillPoly(table, [moved(pose.outline, to_small).round().astype(np.int32)], (0,))
        changed = self._changed(photo, small, table) if pose else None
        places = table if changed is None else changed

        def is_card(quad: Array) -> bool:
            corners = moved(quad, to_small)
            probes = np.vstack([corners.mean(axis=0), (corners + corners.mean(axis=0)) / 2]).astype(int)
            inside = places[tuple(np.clip(probes[:, ::-1], 0, np.array(places.shape) - 1).T)]
            return bool(inside.mean() >= LEAST_CHANGED) and has_print(photo, polygon(quad))

        cards = [upright(card) for card in card_outlines(photo, is_card)]
        if changed is not None:
            patches = [upright(moved(patch, np.linalg.inv(to_small))) for patch in _patches(changed)]
            cards = _joined(cards, [patch for patch in patches if has_print(photo, patch)])
        return [polygon(card) for card in in_reading_order([np.array(card) for card in cards])]

    def _changed(self, photo: Image, small: Array, table: Array) -> Array | None:
        """Where the table differs from the photo of the empty board. This finds cards on any cloth."""
        if self._empty is None or self._empty.shape != photo.shape or not table.any():
            return None
        now, before = (
            cv2.blur(image, (3, 3)).astype(np.float32) + 4
            for image in (small, shrunk(self._empty, WORK_SIDE)[0])
        )
        beside = table > 0
        gain = np.median((now / before)[beside][::7], axis=0)
        gap = np.abs(now - before * gain).max(axis=2)
        if (gap[beside] < 2 * LEAST_CHANGE).mean() < STILL_TABLE:
            return None
        changed = (gap > max(LEAST_CHANGE, OVER_NOISE * float(np.median(gap[beside])))) & beside
        contours = cv2.findContours(changed.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        filled = cv2.drawContours(np.zeros_like(table), contours, -1, (1,), -1)
        return cv2.morphologyEx(filled, cv2.MORPH_OPEN, disc(3))


def has_print(photo: Image, corners: Polygon) -> bool:
    """Bare table between two cards has four straight sides too."""
    face = flatten(photo, corners, PRINT_SIDE, -0.08).image.reshape(-1, 3)
    dark, bright = np.sort(face, axis=0)[[len(face) // 50, -1 - len(face) // 50]].astype(int)
    return bool((bright - dark).max() >= LEAST_PRINT * (bright.max() + 20))


def _patches(changed: Array) -> list[Array]:
    boxes = []
    for contour in cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        center, (width, height), angle = cv2.minAreaRect(contour)
        short, long = sorted((width, height))
        is_full = cv2.contourArea(cv2.convexHull(contour)) >= LEAST_FILL * short * long
        if short >= LEAST_CARD and long <= LONGEST_CARD * short and is_full:
            boxes.append(cv2.boxPoints((center, (width - 2, height - 2), angle)))  # less the smoothing
    return boxes


def _joined(outlined: list[Polygon], patches: list[Polygon]) -> list[Polygon]:
    """An outline is the more exact, unless it is only a panel on the card that the patch shows."""
    if not patches:
        return outlined
    usual = float(np.median([area(patch) for patch in patches]))
    cards = list(outlined)
    for patch in patches:
        inside = [card for card in cards if contains(patch, middle(card))]
        is_outlined = sum(map(area, inside)) >= LEAST_FILL * area(patch)
        if not is_outlined and 1 / SIZE_SPREAD < area(patch) / usual < SIZE_SPREAD:
            cards = [*(card for card in cards if card not in inside), patch]
    return cards
