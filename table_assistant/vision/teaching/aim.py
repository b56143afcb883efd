"""Measures how well the camera is aimed."""

import math

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon, contains, middle, polygon
from table_assistant.core.teaching import Aim
from table_assistant.vision.arrays import Array, shrunk, size_of
from table_assistant.vision.cards.outlines import card_outlines
from table_assistant.vision.lesson import Image
from table_assistant.vision.teaching.cards import has_print, is_pattern
from table_assistant.vision.teaching.corners import propose_corners
from table_assistant.vision.teaching.flat import flatten

WORK_SIDE = 1280
FINE, COARSE = 1.0, 3.0  # the two smoothings whose slopes are compared
STRONGEST_EDGES = 99.5  # percentile
BURNT = 250  # grey level
EDGE_GAP = 3  # pixels between a board that is wholly in view and the picture's edge


def measure_aim(frame: Image) -> Aim:
    """Finds the board and any cards beside it, and measures blur, glare and light."""
    board = propose_corners(frame)
    # Without the board's outline, its printed boxes would be measured as cards.
    cards = _cards(frame, board) if board else []
    small = shrunk(frame, min(WORK_SIDE, max(frame.shape[:2])))[0]
    subject = flatten(frame, board, WORK_SIDE // 4, 0).image if board else small
    far = np.array(size_of(frame)) - 1 - EDGE_GAP
    return Aim(
        board,
        is_cut_off=bool(board and ((np.array(board) < EDGE_GAP) | (np.array(board) > far)).any()),
        cards=cards,
        blur=_blur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)),
        glare=float((subject.min(axis=2) >= BURNT).mean()),
        light=float(np.percentile(subject.mean(axis=2), 95)),
    )


def _cards(frame: Image, board: Polygon) -> list[Polygon]:
    cards = card_outlines(
        frame, lambda quad: not _shares_place(board, polygon(quad)) and has_print(frame, polygon(quad))
    )
    return [card for card in cards if not is_pattern(frame, card)]


def _shares_place(board: Polygon, card: Polygon) -> bool:
    return contains(board, middle(card)) or contains(card, middle(board))


def _blur(grey: Array) -> float:
    """The width of the strongest edges: smoothing flattens a sharp edge far more than a blurred one."""

    def slopes(smoothing: float) -> Array:
        smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), smoothing)
        return cv2.magnitude(cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1))

    fine, coarse = (float(np.percentile(slopes(width), STRONGEST_EDGES)) for width in (FINE, COARSE))
    ratio = max(fine / max(coarse, 1), 1.01) ** 2
    return math.sqrt(max((COARSE**2 - ratio * FINE**2) / (ratio - 1), 0))
