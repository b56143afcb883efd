"""The files of a profile: a manifest, a lesson for each board side, one of learned cards, and photos.

Lessons and photos are named after their content, so new ones never overwrite old ones and damage shows.
Renaming the manifest into place is the one step that replaces a profile.
"""

import hashlib
import itertools
import json
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from table_assistant.core.errors import InputError
from table_assistant.core.names import SIDES
from table_assistant.formats.atomic import write_atomically
from table_assistant.formats.lessons import lesson_document, load_lesson
from table_assistant.formats.photos import photo_bytes
from table_assistant.store.folders import LOCK_NAME, lock_folder
from table_assistant.vision.lesson import LearnedCard, Lesson, Photo

FORMAT = 2  # which adds `learned`; a profile that has learned nothing is written as format 1
KIND = "table-assistant profile"
MANIFEST = "profile.json"
PHOTOS = "photos"
DRAFT = "draft"  # the wizard's unfinished work
WINDOWS_FILES = ("Thumbs.db", "desktop.ini")
CARDS_ONLY = "cards"  # stands for the side of a lesson that has no board
MAX_MANIFEST_BYTES = 4096
DIGEST_DIGITS = 16
LESSON_NAME = re.compile(r"lesson-([0-9a-f]{16})\.json")
PHOTO_NAME = re.compile(r"photos/([0-9a-f]{16})\.[a-z]{3,4}")
HALF_WRITTEN_NAME = re.compile(r"(photos/)?\.draft-[0-9a-f]{32}")  # left by a kill in `write_atomically`
SET_ASIDE_NAME = re.compile(r"damaged-\d+")

log = logging.getLogger(__name__)


class DamagedProfile(InputError):
    """A profile whose files are missing or are not what was written."""

    def __init__(self, folder: Path, cause: str) -> None:
        super().__init__(
            f"{folder}: the profile is damaged: {cause}. Import a copy of it, or run "
            "`table-assistant calibrate`; the damaged files will be set aside"
        )
        self.cause = cause


@contextmanager
def locked(folder: Path, *, writing: bool) -> Iterator[None]:
    """Locks the profile, so that a second program cannot clear away files that this one is using."""
    try:
        if writing:
            folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as unlocking:
            # A reader makes no file, and in a folder that cannot be written has nothing to fear.
            if writing or (folder / LOCK_NAME).exists():
                with nullcontext() if writing else suppress(OSError):
                    unlocking.callback(lock_folder(folder, wait=True).release)
            yield
    except OSError as error:
        verb = "write" if writing else "read"
        raise InputError(f"{folder}: cannot {verb} the profile: {error.strerror or error}") from error


def read_manifest(folder: Path) -> dict[str, str]:
    """Returns the lesson file of each side, the one taught last at the end. Empty if none is taught."""
    try:
        names = [entry.name for entry in folder.iterdir() if not entry.name.startswith(".")]
        if all(name in (DRAFT, *WINDOWS_FILES) or SET_ASIDE_NAME.fullmatch(name) for name in names):
            return {}
        manifest = _parse_manifest(folder / MANIFEST) if MANIFEST in names else {}
    except FileNotFoundError:
        return {}
    except NotADirectoryError:
        raise InputError(f"{folder}: a profile is a folder, and this is not one") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot read the profile: {error.strerror}") from error
    if manifest.get("kind") != KIND:
        if any(LESSON_NAME.fullmatch(name) for name in names):
            raise DamagedProfile(folder, f"{MANIFEST} is missing or unreadable")
        raise InputError(
            f"{folder}: this folder is not a profile and holds other files, such as {min(names)}; "
            "name a profile, or a new or empty folder"
        )
    version, lessons = manifest.get("format", 1), manifest.get("lessons")
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{folder / MANIFEST}: format {version} is from a later release, and this one reads "
            f"format {FORMAT}; update Table Assistant"
        )
    if not isinstance(lessons, dict) or not all(
        side in (*SIDES, CARDS_ONLY) and LESSON_NAME.fullmatch(str(name)) for side, name in lessons.items()
    ):
        raise DamagedProfile(folder, f"{MANIFEST} does not list its lessons")
    return lessons


def _parse_manifest(path: Path) -> dict[str, object]:
    if not path.is_file() or path.stat().st_size > MAX_MANIFEST_BYTES:
        return {}
    try:
        manifest = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def checked_files(folder: Path, lessons: Mapping[str, str]) -> list[str]:
    """Lists the lessons and their photos. Raises DamagedProfile if any is not as it was written."""
    photos = _photos_of(folder, lessons.values())
    for name in photos:
        _read_checked(folder, name, PHOTO_NAME)
    return [*lessons.values(), *sorted(photos)]


def learned_files(folder: Path) -> list[str]:
    """Lists the learned cards' lesson, then its photos. Empty if damaged: games will teach them again."""
    name = _parse_manifest(folder / MANIFEST).get("learned")
    try:
        return checked_files(folder, {"learned": str(name)}) if name else []
    except DamagedProfile as error:
        log.warning("%s: the learned cards are left out: %s", folder, error.cause)
        return []


def read_learned(folder: Path) -> tuple[LearnedCard, ...]:
    files = learned_files(folder)
    try:
        return load_lesson(folder / files[0]).learned if files else ()
    except InputError as error:
        log.warning("the learned cards are left out: %s", error)
        return ()


def _photos_of(folder: Path, lessons: Iterable[str]) -> set[str]:
    photos: set[str] = set()
    for name in lessons:
        try:
            json.loads(
                _read_checked(folder, name, LESSON_NAME),
                object_hook=lambda entry: _collect_photos(entry, photos),
            )
        except (ValueError, RecursionError):
            raise DamagedProfile(folder, f"{name} is not a lesson") from None
    return photos


def _collect_photos(entry: dict[str, object], photos: set[str]) -> None:
    photos.update(str(value) for key, value in entry.items() if "photo" in key.casefold())


def _read_checked(folder: Path, name: str, form: re.Pattern[str]) -> bytes:
    named = form.fullmatch(name)
    if not named:
        raise DamagedProfile(folder, f"{name[:80]!r} is not a file of the profile")
    if not (folder / name).is_file():
        raise DamagedProfile(folder, f"{name} is missing")
    data = (folder / name).read_bytes()
    if _digest(data) != named[1]:
        raise DamagedProfile(folder, f"{name} has changed since it was written")
    return data


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_DIGITS]


def write_photo(folder: Path, photo: Photo) -> str:
    """Stores a photo under `folder`, unless it is there already, and returns its relative path."""
    data, suffix = photo_bytes(photo)
    name = f"{PHOTOS}/{_digest(data)}{suffix}"
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.is_file() or path.read_bytes() != data:
        write_atomically(path, data)
    return name


def write_lessons(folder: Path, lessons: Mapping[str, Lesson]) -> None:
    """Makes these lessons the profile, with the learned cards of the last. The caller holds the lock."""
    try:
        old = checked_files(folder, read_manifest(folder))
    except DamagedProfile:
        move_to_damaged_folder(folder)
        old = []
    if not old:
        # Marks the folder as ours, so that a first save that is cut short can be tried again.
        _write_manifest(folder, {})
    path_of = cache(partial(write_photo, folder))
    learned = list(lessons.values())[-1].learned
    with _removing_unused_files(folder):
        names = {
            side: _write_lesson(folder, replace(lesson, learned=()), path_of)
            for side, lesson in lessons.items()
        }
        _write_manifest(folder, names, _write_learned(folder, learned))


def replace_learned(folder: Path, cards: Sequence[LearnedCard]) -> None:
    """Replaces the learned cards, and opens none of the other photos. The caller holds the lock."""
    lessons = read_manifest(folder)
    with _removing_unused_files(folder):
        _write_manifest(folder, lessons, _write_learned(folder, cards))


def _write_learned(folder: Path, cards: Sequence[LearnedCard]) -> str | None:
    return (
        _write_lesson(folder, Lesson(learned=tuple(cards)), partial(write_photo, folder)) if cards else None
    )


def _write_lesson(folder: Path, lesson: Lesson, path_of: Callable[[Photo], str]) -> str:
    data = json.dumps(lesson_document(lesson, path_of), ensure_ascii=False).encode()
    name = f"lesson-{_digest(data)}.json"
    write_atomically(folder / name, data)
    return name


def _write_manifest(folder: Path, lessons: Mapping[str, str], learned: str | None = None) -> None:
    manifest = {"kind": KIND, "format": 1, "lessons": lessons}
    if learned:
        manifest |= {"format": FORMAT, "learned": learned}
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=2).encode() + b"\n")


@contextmanager
def _removing_unused_files(folder: Path) -> Iterator[None]:
    """After a write, or a failed one, removes the files that the manifest does not lead to."""
    try:
        yield
    finally:
        # A file left behind does no harm, and goes at the next save. A damaged profile is kept whole.
        with suppress(OSError, DamagedProfile):
            lessons = read_manifest(folder).values()
            used = {*lessons, *_photos_of(folder, lessons), *learned_files(folder)}
            for name in set(_files_like(folder, LESSON_NAME, PHOTO_NAME, HALF_WRITTEN_NAME)) - used:
                (folder / name).unlink()


def _files_like(folder: Path, *forms: re.Pattern[str]) -> list[str]:
    names = [path.relative_to(folder).as_posix() for path in (*folder.glob("*"), *folder.glob(f"{PHOTOS}/*"))]
    return [name for name in names if any(form.fullmatch(name) for form in forms)]


def next_damaged_folder(folder: Path) -> Path:
    """Returns the first `damaged-N` inside `folder` that does not exist yet."""
    return next(path for n in itertools.count(1) if not (path := folder / f"damaged-{n}").exists())


def move_to_damaged_folder(folder: Path) -> Path:
    """Moves the profile's files into a new `damaged-N` inside it. The caller holds the lock."""
    aside = next_damaged_folder(folder)
    aside.mkdir()
    # Lessons go last: while one is left, a move that was cut short still counts as a damaged profile.
    for name in (PHOTOS, MANIFEST):
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    for name in _files_like(folder, LESSON_NAME):
        (folder / name).rename(aside / name)
    _write_manifest(folder, {})
    return aside
