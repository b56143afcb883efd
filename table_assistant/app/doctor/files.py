"""Checks of the settings, house rules, profile and data folder. They change nothing."""

import os
import shutil
import tempfile
from pathlib import Path

from table_assistant.app.doctor.result import CheckResult, Status
from table_assistant.core.errors import InputError
from table_assistant.devices.pi import has_overlay_root
from table_assistant.formats.rule_files import load_rules
from table_assistant.formats.settings import Settings, default_settings_path, load_settings
from table_assistant.store.profiles import has_profile, load_profile
from table_assistant.store.stored_games import list_games
from table_assistant.vision.profile import Profile

FILE_CHECKS = ("settings", "rules", "profile", "data folder")
LEAST_FREE_MEGABYTES = 200  # room for a profile's photos, twice while it is replaced


def check_settings(path: Path | None) -> tuple[CheckResult, Settings]:
    """Loads the settings. A bad file gives the defaults, so that the other checks still run."""
    try:
        settings = load_settings(path)
    except InputError as error:
        mend = "Mend the file; docs/settings.md lists every key. The checks below use the defaults."
        return CheckResult("settings", Status.FAILED, str(error), mend), Settings()
    path = path or default_settings_path()
    detail = str(path) if os.path.exists(path) else f"the defaults, as there is no {path}"
    return CheckResult("settings", Status.OK, detail), settings


def check_rules(path: Path | None) -> CheckResult:
    if path is None:
        return CheckResult("rules", Status.SKIPPED, "the settings name no house rules")
    try:
        load_rules(path)
    except InputError as error:
        return CheckResult(
            "rules", Status.FAILED, str(error), "Mend the file, or take rules out of the settings."
        )
    return CheckResult("rules", Status.OK, str(path))


def check_profile(folder: Path) -> tuple[CheckResult, Profile | None]:
    try:
        if not has_profile(folder):
            mend = "Run `table-assistant calibrate`. Until then, games are played by the buttons alone."
            return CheckResult("profile", Status.WARNING, f"nothing is taught in {folder}", mend), None
        profile = load_profile(folder)
    except InputError as error:
        mend = "Import a copy with `table-assistant profile import`, or teach it again."
        return CheckResult("profile", Status.FAILED, str(error), mend), None
    taught = profile.taught
    detail = f"{folder}; spaces: {len(taught.spaces)}, cards: {len(taught.cards)}"
    return CheckResult("profile", Status.OK, detail), profile


def check_data_folder(folder: Path) -> CheckResult:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"trial")
            os.fsync(trial.fileno())
        free = shutil.disk_usage(nearest).free // 1_000_000
    except OSError as error:
        mend = "Make room, give the folder to this user with chown, or choose another with --data-dir."
        return CheckResult(
            "data folder", Status.FAILED, f"{nearest}: cannot be written: {error.strerror}", mend
        )
    try:
        games = list_games(folder)
    except InputError as error:
        mend = f"Keep a copy of {folder} before you next play."
        return CheckResult("data folder", Status.FAILED, str(error), mend)

    detail = f"{folder}; games: {len(games)}, {free} MB free"
    if has_overlay_root() and nearest.stat().st_dev == Path("/").stat().st_dev:
        mend = "Switch it off: sudo raspi-config, Performance Options, Overlay File System."
        detail = f"{folder} is on the read-only overlay, which forgets every game at power-off"
        return CheckResult("data folder", Status.FAILED, detail, mend)
    if free < LEAST_FREE_MEGABYTES:
        return CheckResult("data folder", Status.WARNING, detail, f"Free at least {LEAST_FREE_MEGABYTES} MB.")
    return CheckResult("data folder", Status.OK, detail)
