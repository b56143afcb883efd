"""A real file system, small enough to fill, in a mount namespace that only one test process sees."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

UNSHARE = ["unshare", "--map-root-user", "--mount"]


class SmallDisk:
    def __init__(self, folder):
        self.folder = Path(folder)
        self._mount("size=2m", "-t", "tmpfs", "none")

    def fill(self):
        with suppress(OSError), (self.folder / "ballast").open("ab", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))

    def make_read_only(self):
        self._mount("remount,ro")

    def mend(self):
        self._mount("remount,rw")
        (self.folder / "ballast").unlink(missing_ok=True)

    def _mount(self, options, *more):
        subprocess.run(["mount", "-o", options, *more, self.folder], check=True)


def run_on_small_disk(scenario, folder, *arguments):
    """Calls `scenario(SmallDisk(folder), *arguments)` in a process of its own."""
    try:
        subprocess.run([*UNSHARE, "mount", "-t", "tmpfs", "none", folder], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this system does not let a test mount a file system of its own")
    program = (
        f"from tests.store.small_disk import SmallDisk; import {scenario.__module__} as tests; "
        f"tests.{scenario.__name__}(SmallDisk({str(folder)!r}), *{arguments!r})"
    )
    root = Path(__file__).parents[2]
    done = subprocess.run([*UNSHARE, sys.executable, "-c", program], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
