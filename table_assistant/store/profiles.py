"""Loads, saves and changes profiles. The lesson is stored and taught at loading, so any release opens it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from table_assistant.core.cards import Card
from table_assistant.core.errors import InputError
from table_assistant.core.names import SIDES
from table_assistant.core.reading import Point
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import photos_left_on_disk
from table_assistant.store.examples import with_card, with_pieces
from table_assistant.store.profile_archive import pack, unpacked
from table_assistant.store.profile_folder import (
    CARDS_ONLY,
    DamagedProfile,
    checked_files,
    locked,
    move_to_damaged_folder,
    read_learned,
    read_manifest,
    replace_learned,
    write_lessons,
)
from table_assistant.vision.lesson import Image, LearnedCard, Lesson
from table_assistant.vision.profile import Profile, teach

Progress = Callable[[int, int, str], None]
Teach = Callable[[Lesson, Progress | None], Profile]


def side_of(lesson: Lesson) -> str:
    return lesson.board.side if lesson.board else CARDS_ONLY


def has_profile(folder: Path) -> bool:
    """Whether there is anything to load. A damaged profile counts, so that loading it can say so."""
    try:
        return bool(read_manifest(folder))
    except DamagedProfile:
        return True


def taught_sides(folder: Path) -> tuple[str, ...]:
    return tuple(side for side in read_manifest(folder) if side in SIDES)


def lesson_file(folder: Path) -> Path:
    """Returns the lesson file of the side taught last, as `calibrate --from` takes it."""
    return folder / next(reversed(read_manifest(folder).values()))


def check_writable(folder: Path) -> None:
    """Refuses to write over a folder of other files, or a profile from a later release."""
    has_profile(folder)


def load_profile_lessons(folder: Path, side: str | None = None) -> dict[str, Lesson]:
    """Loads every side's lesson, the one taught last at the end; or one side's, as `load_profile`."""
    if not read_manifest(folder):
        raise InputError(f"{folder}: there is no profile here; make one with `table-assistant calibrate`")
    with locked(folder, writing=False):
        return _read(folder, side)


def _read(folder: Path, side: str | None = None, *, sparingly: bool = False) -> dict[str, Lesson]:
    """`sparingly` saves memory and costs time, and the lessons are good only while the profile is locked."""
    names = read_manifest(folder)
    if side is not None and names:
        chosen = side if side in names else next(reversed(names))
        names = {chosen: names[chosen]}
    checked_files(folder, names)
    learned = read_learned(folder)
    with photos_left_on_disk() if sparingly else nullcontext():
        return {side: replace(load_lesson(folder / name), learned=learned) for side, name in names.items()}


def load_profile_lesson(folder: Path, side: str | None = None) -> Lesson:
    (lesson,) = load_profile_lessons(folder, side or "").values()
    return lesson


def load_profile(folder: Path, side: str | None = None, progress: Progress | None = None) -> Profile:
    """Loads a board side's profile. With no side, or one that was not taught, the side taught last."""
    return teach(load_profile_lesson(folder, side), progress)


def save_profile(
    lesson: Lesson, folder: Path, progress: Progress | None = None, teach: Teach = teach
) -> Profile:
    """Replaces whatever profile is in `folder`, once the lesson has proved good and is wholly written."""
    return save_lessons([lesson], folder, progress, teach)


def save_lessons(
    lessons: Sequence[Lesson], folder: Path, progress: Progress | None = None, teach: Teach = teach
) -> Profile:
    """Like `save_profile`, for a lesson of each side. Returns the profile of the last."""
    check_writable(folder)
    for lesson in lessons:
        profile = teach(lesson, progress)
    with locked(folder, writing=True):
        write_lessons(folder, {side_of(lesson): lesson for lesson in lessons})
    return profile


def add_to_profile(
    lesson: Lesson, folder: Path, progress: Progress | None = None, teach: Teach = teach
) -> Profile:
    """Teaches this lesson's board side and cards again, and keeps the other side and the other cards."""

    def merged(old: Lesson) -> Lesson:
        again = {card.name for card in lesson.cards}
        cards = (*(card for card in old.cards if card.name not in again), *lesson.cards)
        return replace(lesson if lesson.board else old, cards=cards, learned=lesson.learned or old.learned)

    if not has_profile(folder):
        return save_profile(lesson, folder, progress, teach)
    return _change(folder, None, merged, progress, teach)


def keep_card(
    folder: Path, frame: Image, name: str, corners: Sequence[Point], side: str | None = None
) -> Profile:
    """Adds the card at `corners` as another example of `name`. Nothing else of the frame is kept."""
    return _change(folder, side, lambda lesson: with_card(lesson, frame, name, corners))


def keep_pieces(folder: Path, frame: Image, on: Mapping[str, str], side: str | None = None) -> Profile:
    """Adds the board in `frame` as another example; `on` lists every occupied space."""
    return _change(folder, side, lambda lesson: with_pieces(lesson, frame, on))


def keep_learned(folder: Path, cards: Sequence[LearnedCard]) -> None:
    """Replaces the cards that were learned by watching, for both sides. Quick enough to call during play."""
    if not has_profile(folder):
        raise InputError(f"{folder}: there is no profile to add to")
    with locked(folder, writing=True):
        replace_learned(folder, cards)


def rename_cards(folder: Path, names: Mapping[Card, Card], side: str | None = None) -> Profile:
    def renamed(lesson: Lesson) -> Lesson:
        cards = (replace(card, name=names.get(Card(card.name), card.name)) for card in lesson.cards)
        return replace(lesson, cards=tuple(cards))

    return _change(folder, side, renamed)


def _change(
    folder: Path,
    side: str | None,
    change: Callable[[Lesson], Lesson],
    progress: Progress | None = None,
    teach: Teach = teach,
) -> Profile:
    """Applies `change` to one side's lesson, and saves the profile if the result can be taught."""
    if not has_profile(folder):
        raise InputError(f"{folder}: there is no profile to add to")
    with locked(folder, writing=True):
        lessons = _read(folder, sparingly=True)
        lesson = change(lessons.get(side or "") or next(reversed(lessons.values())))
        profile = teach(lesson, progress)
        write_lessons(folder, _with_side(lessons, lesson))
    return profile


def store_taught(lesson: Lesson, folder: Path, *, keep_other_side: bool) -> Lesson:
    """Saves a lesson that `teach` has just accepted, which spares a Pi from teaching it twice.

    The learned cards are kept with the other side, as they now are on disk. Returns the lesson as saved.
    """
    check_writable(folder)
    with locked(folder, writing=True):
        lessons: dict[str, Lesson] = {}
        if keep_other_side:
            lesson = replace(lesson, learned=read_learned(folder))
            with suppress(DamagedProfile):  # which writing sets aside
                if set(taught_sides(folder)) - {side_of(lesson)}:
                    lessons = _read(folder)
        write_lessons(folder, _with_side(lessons, lesson))
    return lesson


def _with_side(lessons: Mapping[str, Lesson], newest: Lesson) -> dict[str, Lesson]:
    """Adds `newest` to the lessons. The other side gets its cards, since both share one deck."""
    others = (side for side in lessons if side not in (side_of(newest), CARDS_ONLY))
    return {**{side: replace(lessons[side], cards=newest.cards) for side in others}, side_of(newest): newest}


def set_aside(folder: Path) -> Path:
    """Moves a damaged profile out of the way, and returns where it now is."""
    check_writable(folder)
    with locked(folder, writing=True):
        return move_to_damaged_folder(folder)


def export_profile(folder: Path, file: Path) -> None:
    if not has_profile(folder):
        raise InputError(f"{folder}: there is no profile here to export")
    with locked(folder, writing=False):
        pack(folder, file)


def import_profile(file: Path, folder: Path, progress: Progress | None = None) -> Profile:
    """Replaces the profile in `folder`, once the one in `file` has proved whole and good."""
    check_writable(folder)
    with unpacked(file) as copy:
        try:
            lessons = load_profile_lessons(copy)
        except DamagedProfile as error:
            raise InputError(f"{file}: the profile in it is damaged: {error.cause}") from error
        except InputError as error:
            raise InputError(str(error).replace(str(copy), str(file))) from error
    return save_lessons(list(lessons.values()), folder, progress)
