"""Data flows one way, from the devices to the screen."""

import ast
from pathlib import Path

import pytest

import table_assistant

ROOT = Path(table_assistant.__file__).parent
PACKAGES = {path.parent.name for path in ROOT.glob("*/__init__.py")}
HEAVY = {"cv2", "numpy", "pygame", "sqlite3", "gpiozero", "picamera2"}


def imports(package):
    found = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name.removeprefix("table_assistant.").split(".")[0] for name in found} - {package}


@pytest.mark.parametrize(
    ("package", "allowed"),
    [
        ("core", set()),
        ("rules", {"core"}),
        ("vision", {"core", "cv2", "numpy"}),
        ("tracking", {"core", "rules"}),
        ("story", {"core", "rules", "tracking"}),
        ("screens", {"core", "rules", "tracking", "story"}),
        ("web", {"core", "rules", "tracking", "screens", "display"}),
        ("display", {"core", "screens", "vision", "cv2", "numpy", "pygame"}),
    ],
)
def test_the_pure_packages_stay_pure(package, allowed):
    assert imports(package) & (PACKAGES | HEAVY) == allowed


@pytest.mark.parametrize("package", sorted(PACKAGES - {"commands", "simulator"}))
def test_the_assistant_never_looks_inside_the_simulator(package):
    assert "simulator" not in imports(package)
