"""The builder's folder stays in step with the program. Nothing is installed here."""

import math
import re
import runpy
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from table_assistant.core.errors import InputError
from table_assistant.devices.pi import HEADER
from table_assistant.formats.settings import Settings

PROJECT = Path(__file__).parents[2]
HARDWARE = PROJECT / "hardware"
GUIDE = (HARDWARE / "README.md").read_text()
SCRIPT = (HARDWARE / "install.sh").read_text()
DRAWING = runpy.run_path(str(HARDWARE / "draw_wiring.py"))
MODULES = ((66, 41, 2304), (102, 67, 2304), (62, 49, 1640))  # degrees across and down, pixels across
APT_NAMES = {"opencv-python-headless": "opencv", "pillow": "pil", "pygame-ce": "pygame"}


def covered(degrees):
    return 2 * math.tan(math.radians(degrees / 2))


def test_the_diagram_is_drawn_from_the_default_pins():
    assert (HARDWARE / "wiring.svg").read_text() == DRAWING["diagram"]() + "\n"


def test_the_guides_table_has_the_default_pins_and_the_diagrams_grounds():
    rows = re.findall(r"^\| ([A-Z]+) \| (\d+) \| GPIO (\d+) \| (\d+) \|$", GUIDE, re.MULTILINE)
    pins = {press.name: pin for press, pin in Settings().pins.items()} | {"BUZZER": DRAWING["BUZZER_PIN"]}
    assert {name: int(gpio) for name, _, gpio, _ in rows} == pins
    assert {name: int(ground) for name, _, _, ground in rows} == DRAWING["GROUNDS"]
    for _, place, gpio, ground in rows:
        assert (HEADER[int(place) - 1], HEADER[int(ground) - 1]) == (int(gpio), "GND")


def test_the_guides_heights_follow_from_the_fields_of_view():
    rows = re.findall(r"^\| (\d+) x (\d+) \|(.+)$", GUIDE, re.MULTILINE)
    assert len(rows) == 4
    for length, width, cells in rows:
        for (across, down, pixels), cell in zip(MODULES, cells.strip(" |").split(" | "), strict=True):
            height = 5 * math.ceil(max(int(length) / covered(across), int(width) / covered(down)) / 5)
            assert cell == f"{height} cm ({round(6.3 * pixels / (height * covered(across)))})"
    for across, down, _ in MODULES:
        assert f"{1 / covered(across):.2f} x length, {1 / covered(down):.2f} x width" in GUIDE


def test_the_script_installs_every_dependency():
    lists = dict(re.findall(r"readonly (\w+)_PACKAGES=\((.+?)\)", SCRIPT, re.DOTALL))
    from_pip = re.findall(r"[a-z][\w-]+", f"{lists['PIP']} {lists['HEIC']} {lists['LEAGUE']}")
    for requirement in tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]:
        if "== 'darwin'" in requirement:
            continue
        name = re.match(r"[\w-]+", requirement)[0]
        assert f"python3-{APT_NAMES.get(name, name)}" in lists["APT"].split() or name in from_pip


def test_the_script_and_the_system_folder_name_the_same_files():
    named = set(re.findall(r"\$HERE/system/([\w.-]+)", SCRIPT))
    assert named == {path.name for path in (HARDWARE / "system").iterdir()}


@pytest.mark.parametrize("unit", ["console.service", "desktop.service"])
def test_the_units_restart_after_anything_but_bad_input(unit):
    lines = (HARDWARE / "system" / unit).read_text().splitlines()
    assert {"Restart=on-failure", f"RestartPreventExitStatus={InputError.exit_status}"} <= set(lines)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(("model", "is_kept"), [("whole", True), ("wh", False)])
def test_only_a_voice_that_speaks_is_kept(tmp_path, model, is_kept):
    (voice := tmp_path / "voice" / "bin").mkdir(parents=True)
    (voice / "piper").write_text('#!/bin/sh\ngrep -q whole "$2"\n')
    (voice / "piper").chmod(0o755)
    (voice.parent / "en.onnx").write_text(model)
    step = SCRIPT[SCRIPT.index("voice_speaks() {") : SCRIPT.index("prepare_user() {")]
    offline = step.replace("/usr/bin/python3", "false")
    script = f"VOICE_FOLDER=voice VOICE=en; say() {{ echo $1; }}; warn() {{ :; }}\n{offline}install_voice"
    said = subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (voice.exists(), "Fetching" in said.stdout) == (is_kept, not is_kept)


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_shellcheck_finds_nothing():
    scripts = [HARDWARE / "install.sh", HARDWARE / "system" / "table-assistant"]
    assert subprocess.run(["shellcheck", *scripts], capture_output=True, text=True).stdout == ""
