"""Teaches a new lesson, with all that looks mistaken in it. A stored profile opens without these checks."""

from dataclasses import replace

from table_assistant.core.errors import LessonError
from table_assistant.core.teaching import BoardRules, Doubt
from table_assistant.vision import checks
from table_assistant.vision.doubts.cards import card_doubts
from table_assistant.vision.doubts.tracks import track_doubts
from table_assistant.vision.lesson import Lesson
from table_assistant.vision.profile import Profile, Progress, teach


def board_doubts(lesson: Lesson, rules: BoardRules) -> list[Doubt]:
    if lesson.board is None:
        return []
    checks.check_outlines(lesson.board)
    return track_doubts(lesson.board, lesson.pieces, rules)


def teach_checked(lesson: Lesson, rules: BoardRules, progress: Progress | None = None) -> Profile:
    """The profile's `doubts` hold them all."""
    tracks = board_doubts(lesson, rules)
    try:
        profile = teach(lesson, progress)
    except checks.UnseenPieces as error:
        # Pieces are not where a wrongly marked track would have them.
        if tracks:
            raise LessonError("{doubt}", doubt=tracks[0].text) from error
        raise
    return replace(profile, doubts=(*tracks, *profile.doubts, *card_doubts(lesson.cards)))
