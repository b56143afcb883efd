"""The wizard's unfinished work, kept beside the profile: a lesson so far, and the steps still to come."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from table_assistant.formats.atomic import write_atomically
from table_assistant.formats.fields import read_fields
from table_assistant.formats.lessons import LESSON_FILE, load_lesson, save_lesson
from table_assistant.store.profile_folder import DRAFT, place_aside
from table_assistant.vision.lesson import Lesson

FORMAT = 1
PLAN_FILE = "plan.json"
MAX_STEPS = 40
MAX_STEP_NAME = 120


@dataclass(frozen=True)
class Draft:
    lesson: Lesson
    plan: tuple[str, ...]
    done: int  # how many steps of the plan
    is_fresh: bool  # it replaces both sides of the profile


def save_draft(draft: Draft, profile_folder: Path) -> None:
    """Raises OSError. The lesson goes first: a kill in between only repeats a step."""
    save_lesson(draft.lesson, profile_folder / DRAFT)
    plan = {"format": FORMAT, "plan": draft.plan, "done": draft.done, "fresh": draft.is_fresh}
    write_atomically(profile_folder / DRAFT / PLAN_FILE, json.dumps(plan).encode())


def has_draft(profile_folder: Path) -> bool:
    return (profile_folder / DRAFT / PLAN_FILE).exists()


def load_draft(profile_folder: Path) -> Draft | None:
    if not has_draft(profile_folder):
        return None
    folder = profile_folder / DRAFT
    keys = ("plan", "done", "fresh")
    fields = read_fields(folder / PLAN_FILE, keys, keys, newest_format=FORMAT)
    plan = tuple(step.text(MAX_STEP_NAME) for step in fields["plan"].items(most=MAX_STEPS))
    done = fields["done"].whole(0, len(plan))
    return Draft(load_lesson(folder / LESSON_FILE), plan, done, fields["fresh"].flag())


def set_draft_aside(profile_folder: Path) -> None:
    (profile_folder / DRAFT).rename(place_aside(profile_folder))


def discard_draft(profile_folder: Path) -> None:
    folder = profile_folder / DRAFT
    # A folder of that name without our plan in it is somebody else's.
    if has_draft(profile_folder):
        (folder / PLAN_FILE).unlink()
        shutil.rmtree(folder, ignore_errors=True)
