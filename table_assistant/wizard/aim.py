"""Judges how well the camera is aimed, and says what to change."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.core.language import _
from table_assistant.screens.screen import Tone
from table_assistant.vision.arrays import Array, shrunk, size_of
from table_assistant.vision.cards.outlines import card_outlines
from table_assistant.vision.lesson import Image, Polygon
from table_assistant.wizard.corners import propose_corners
from table_assistant.wizard.geometry import contains, flatten, middle, polygon, sides
from table_assistant.wizard.page import Gauge, Notice

WORK_SIDE = 1280
FINE, COARSE = 1.0, 3.0  # the two smoothings whose slopes are compared
STRONGEST_EDGES = 99.5  # percentile
BURNT = 250  # grey level
EDGE_GAP = 3  # pixels between a board that is wholly in view and the picture's edge
# For each measure: good as far as the first figure, and bad from the second.
BLUR = (1.3, 2.2)  # working pixels
GLARE = (0.005, 0.03)  # of the board
LIGHT = (90, 50)  # grey level that the brightest twentieth reaches
CARD_PIXELS = (70, 50)  # across the short side


@dataclass(frozen=True)
class Aim:
    board: Polygon | None
    is_cut_off: bool
    cards: list[Polygon]
    blur: float
    glare: float
    light: float


def measure_aim(frame: Image) -> Aim:
    board = propose_corners(frame)
    # Without the board's outline, its printed boxes would be measured as cards.
    cards = card_outlines(frame, lambda quad: not _shares_place(board, polygon(quad))) if board else []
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


def card_pixels(cards: list[Polygon]) -> int:
    return round(float(np.median([min(sides(card)) for card in cards]))) if cards else 0


def _tone(value: float, limits: tuple[float, float]) -> Tone:
    good, bad = limits
    share = (value - good) / (bad - good)
    return Tone.GOOD if share <= 0 else Tone.WARN if share < 1 else Tone.BAD


def gauges(aim: Aim) -> list[Gauge]:
    sharpness, pixels = max(1 - aim.blur / (2 * BLUR[1]), 0), card_pixels(aim.cards)
    size_tone = _tone(pixels, CARD_PIXELS) if pixels else Tone.QUIET
    return [
        Gauge(_("Sharpness"), f"{sharpness:.0%}", sharpness, _tone(aim.blur, BLUR)),
        Gauge(_("Light"), f"{aim.light / 255:.0%}", aim.light / 255, _tone(aim.light, LIGHT)),
        Gauge(_("Glare"), f"{aim.glare:.1%}", min(aim.glare / GLARE[1], 1), _tone(aim.glare, GLARE)),
        Gauge(_("Pixels a card"), str(pixels or "?"), min(pixels / (2 * CARD_PIXELS[0]), 1), size_tone),
    ]


def card_advice(cards: list[Polygon]) -> Notice | None:
    tone = _tone(card_pixels(cards), CARD_PIXELS) if cards else Tone.GOOD
    return None if tone is Tone.GOOD else Notice(_("Cards look small. Lower the camera."), tone)


def advice(aim: Aim) -> Notice:
    """The worst fault first; darkness comes before blur, which it causes."""
    cut_off = Tone.BAD if aim.is_cut_off else Tone.GOOD
    faults = [
        Notice(_("Too dark. Add a lamp, to one side."), _tone(aim.light, LIGHT)),
        Notice(_("Blurred. Focus, wipe the lens and steady the stand."), _tone(aim.blur, BLUR)),
        Notice(_("Glare. Move the lamp aside, or shade it."), _tone(aim.glare, GLARE)),
        Notice(_("The board is cut off. Move it, or raise the camera."), cut_off),
        Notice(_("No board seen. Bring all its corners into view."), Tone.GOOD if aim.board else Tone.WARN),
        *filter(None, [card_advice(aim.cards)]),
    ]
    worst = [fault for tone in (Tone.BAD, Tone.WARN) for fault in faults if fault.tone is tone]
    if worst:
        return worst[0]
    if not aim.cards:
        return Notice(_("Good. A card beside the board would show its size."), Tone.GOOD)
    return Notice(_("The picture is good."), Tone.GOOD)
