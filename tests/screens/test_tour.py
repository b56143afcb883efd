import re
from pathlib import Path

from table_assistant import screens
from tests.screens.tour import every_screen


def test_the_tour_visits_every_screen_of_the_guide():
    folder = Path(screens.__file__).parent
    source = "".join(
        path.read_text("utf-8")
        for path in folder.rglob("*.py")
        if path.parent.name not in ("ledger", "teaching")
    )
    named = set(re.findall(r'Screen\(\s*"(\w+)"', source))
    assert len(named) > 50
    assert named - {screen.name for screen in every_screen()} == set()
