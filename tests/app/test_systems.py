"""The commands without what only POSIX has, and with an output that refuses them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.samples import RULES

SAMPLES = Path(__file__).parents[1] / "samples"
SHEET = str(SAMPLES / "files" / "sheet.toml")
SCORE = [sys.executable, "-m", "table_assistant", "score", SHEET, "--rules", str(RULES)]
AS_ON_WINDOWS = """
import importlib, os, sys
for name in ("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"):
    sys.modules[name] = None
for name in ("O_TMPFILE", "fork"):
    delattr(os, name) if hasattr(os, name) else None
import pygame
from table_assistant.app import startup
from table_assistant.cli import COMMANDS, main
from table_assistant.core.errors import InputError
from table_assistant.store.games import GameStore
from pathlib import Path

for name in COMMANDS:
    importlib.import_module(f"table_assistant.commands.{name}")
startup._say = lambda *lines: (print(*lines), pygame.event.post(pygame.event.Event(pygame.QUIT)))
for line, status in (
    ("calibrate --from recording/lesson-1/lesson.json", 0),
    ("profile export copy.zip", 0),
    ("profile import copy.zip", 0),
    ("read recording/frames/00001.jpg", 0),
    ("follow recording --players red,yellow", 0),
    ("history", 0),
    ("doctor --camera none --skip-buttons", 3),  # nobody would see the dummy display
):
    assert main([*line.split(), "--data-dir", "data"]) == status, line
with GameStore(Path("data")):
    try:
        GameStore(Path("data"))
    except InputError:
        print("locked", flush=True)
sys.exit(main(["play", "--camera", "none", "--data-dir", "data"]))
"""


def test_the_commands_run_without_the_modules_that_windows_lacks(tmp_path):
    shutil.copytree(SAMPLES / "recording-2", tmp_path / "recording")
    done = subprocess.run(
        [sys.executable, "-c", AS_ON_WINDOWS], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, "locked\nCamera: none" in done.stdout) == (0, True), done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("flag", ["--json", "--csv"])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_is_one_message_and_status_2(flag, unbuffered):
    with open("/dev/full", "w") as full:
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        done = subprocess.run([*SCORE, flag], stdout=full, stderr=subprocess.PIPE, text=True, env=environment)
    assert (done.returncode, done.stderr) == (
        2,
        "table-assistant: the output cannot be written: No space left on device\n",
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
def test_a_closed_pipe_is_one_message_and_status_141():
    reading, writing = os.pipe()
    os.close(reading)
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(SCORE, stdout=writing, stderr=subprocess.PIPE, text=True, env=environment)
    os.close(writing)
    assert (done.returncode, done.stderr.count("\n")) == (141, 1)
