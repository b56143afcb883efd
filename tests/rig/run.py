"""Runs checks.py against the real picamera2, inside a root in which it has a modelled sensor under it."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import charset_normalizer
import platformdirs

HERE = Path(__file__).resolve().parent
NEEDS = """\
It needs:
  to be run as root, for chroot;
  ROOT, a Debian Trixie root with python3-libcamera, python3-opencv and python3-pytest, and with picamera2
    and a module `modelled_sensor` in /opt/py (docs/cameras.md says what that module does);
  PHOTO_SET, a folder with lesson.json, truth.json and the 2304x1296 photos that they name.
Neither is part of this project."""


def lacking(root: Path | None, photo_set: Path | None) -> str | None:
    if root is None or photo_set is None:
        return "give ROOT and PHOTO_SET"
    wanted = [root / "opt/py/picamera2", root / "opt/py/modelled_sensor.py"]
    wanted += [photo_set / "lesson.json", photo_set / "truth.json"]
    if absent := [path for path in wanted if not os.path.exists(path)]:
        return f"there is no {absent[0]}"
    return None if os.geteuid() == 0 else "this is not running as root"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=NEEDS, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("root", metavar="ROOT", type=Path, nargs="?")
    parser.add_argument("photo_set", metavar="PHOTO_SET", type=Path, nargs="?")
    options = parser.parse_args()
    if problem := lacking(options.root, options.photo_set):
        print(f"{parser.prog}: {problem}.\n{NEEDS}", file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory(dir=options.root / "tmp") as name:
        copy = Path(name)
        libraries = (Path(library.__file__).parent for library in (charset_normalizer, platformdirs))
        for package in (HERE.parents[1] / "table_assistant", *libraries):
            shutil.copytree(package, copy / package.name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copytree(options.photo_set, copy / "photo_set")
        shutil.copy(HERE / "checks.py", copy)
        inside = f"/tmp/{copy.name}"
        command = ["env", "-i", "-C", inside, "PATH=/usr/bin", f"PYTHONPATH=/opt/py:{inside}", "LANG=C.UTF-8"]
        command += ["python3", "-m", "pytest", "-v", "-s", "checks.py"]
        return subprocess.run(["chroot", options.root, *command]).returncode


if __name__ == "__main__":
    sys.exit(main())
