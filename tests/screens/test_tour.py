import re
from pathlib import Path

from table_assistant import screens
from table_assistant.screens.screen import Grid, PairGrid
from tests.screens.tour import every_screen


def test_the_tour_visits_every_screen_of_a_game():
    folder = Path(screens.__file__).parent
    source = "".join(
        path.read_text("utf-8") for path in folder.rglob("*.py") if path.parent.name != "teaching"
    )
    named = set(re.findall(r'Screen\(\s*"(\w+)"', source))
    assert len(named) > 50
    assert named - {screen.name for screen in every_screen("en")} == set()


def test_the_tour_has_each_form_of_the_screens_with_no_camera():
    tour = every_screen("en")
    grids = {(one.name, len(one.figure.forecasts)) for one in tour if isinstance(one.figure, PairGrid)}
    assert grids >= {(name, columns) for name in ("movement", "pairs") for columns in (7, 12)}
    assert any(one.title == "Bid, act and sell" and isinstance(one.figure, Grid) for one in tour)
    assert any(quote.price is None for one in tour for quote in one.ticker)
