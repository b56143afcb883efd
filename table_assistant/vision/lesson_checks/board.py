"""Refuses photos and outlines of the board that would make a bad profile, and says what to do instead."""

import cv2
import numpy as np

from table_assistant.core.errors import LessonError
from table_assistant.core.language import N_
from table_assistant.vision.arrays import Array, area, disc, grey
from table_assistant.vision.lesson import BoardLesson

SMALLEST_BOARD, SMALLEST_SPACE = 100, 6  # pixels across
DARKEST = 40  # grey level that the brightest twentieth of a board must reach
# The board's strongest edges, as a share of its brightness: too faint for print, and faint enough for grain.
PLAINEST, GRAIN = 0.08, 0.25
ONE_WAY = 0.3  # the strength of edges across the grain, as a share of those along it
# How much of their strength a board's edges lose to a blur: 2 or more when sharp, 1 when long since blurred.
LEAST_SHARPNESS = 1.4
BURNT, MOST_BURNT = 250, 0.5  # a grey level, and the share of a board that may reach it


def check_outlines(lesson: BoardLesson) -> None:
    """Refuses a board or a space that is too small, and a space that is far off the board."""
    name, corners = lesson.photo.name, np.array(lesson.corners, np.float32)
    if len(corners) != 4 or area(corners) < SMALLEST_BOARD**2 or not cv2.isContourConvex(corners):
        raise LessonError(
            N_(
                "{photo}: the board's corners enclose too little of the photo. Mark all four, clockwise"
                " from the board's top left, or bring the camera nearer."
            ),
            photo=name,
        )
    for space, polygon in lesson.spaces.items():
        if len(polygon) < 3 or abs(area(polygon)) < SMALLEST_SPACE**2:
            raise LessonError(
                N_(
                    "{photo}: space {space} is under {pixels} pixels across. Outline the whole space, or "
                    "bring the camera nearer."
                ),
                photo=name,
                space=space,
                pixels=SMALLEST_SPACE,
            )
        reach = min(cv2.pointPolygonTest(corners, (float(x), float(y)), True) for x, y in polygon)
        if reach < -np.sqrt(area(corners)) / 2:
            raise LessonError(
                N_(
                    "{photo}: space {space} lies far outside the board. Outline it again, or move the "
                    "corners."
                ),
                photo=name,
                space=space,
            )


def check_picture(name: str, flat: Array) -> None:
    """Refuses a photo whose flattened board is too dark, burnt out, blank or blurred."""
    plain = grey(flat.astype(np.float32))
    if np.percentile(plain, 95) < DARKEST:
        raise LessonError(N_("{photo}: the photo is too dark. Add light and take it again."), photo=name)
    if (plain > BURNT).mean() > MOST_BURNT and _is_plain(plain):
        raise LessonError(
            N_("{photo}: the photo is burnt out. Soften or move the light and take it again."), photo=name
        )
    if _is_plain(plain):
        raise no_print(name)
    if _sharpness(plain) < LEAST_SHARPNESS:
        raise LessonError(
            N_("{photo}: the photo is blurred. Focus the camera, keep it still and take it again."),
            photo=name,
        )


def no_print(name: str) -> LessonError:
    """The error for corners that enclose no board."""
    return LessonError(
        N_(
            "{photo}: there is no board between the corners, or it is too blurred to see. Lay the "
            "empty board in view, focus, take the photo again and mark the board's corners."
        ),
        photo=name,
    )


def _is_plain(plain: Array) -> bool:
    """Whether this is bare table: next to no edges, or faint ones that all run one way."""
    strength = np.percentile(np.hypot(*_slopes(plain, 2)), 98) / 2 / plain.mean()
    slopes = np.array([slope.ravel() for slope in _slopes(plain, 2)])
    across, along = np.linalg.eigvalsh(slopes @ slopes.T)
    return bool(strength < PLAINEST or (strength < GRAIN and across < ONE_WAY * along))


def _slopes(plain: Array, blur: float) -> tuple[Array, Array]:
    smooth = cv2.GaussianBlur(plain, (0, 0), blur)
    # The table beyond the board's edge is not its print.
    return cv2.Sobel(smooth, -1, 1, 0)[8:-8, 8:-8], cv2.Sobel(smooth, -1, 0, 1)[8:-8, 8:-8]


def _sharpness(plain: Array) -> float:
    """How many times weaker a blur makes the strongest edges."""
    fine, coarse = (cv2.dilate(np.hypot(*_slopes(plain, blur)), disc(5)) for blur in (0.6, 2))
    strongest = coarse >= np.percentile(coarse, 95)
    return float(np.median(fine[strongest] / coarse[strongest]))
