import pytest

from table_assistant.core.cards import Card
from table_assistant.core.reading import SeenCard
from table_assistant.vision.cards.pairs import pair_up, with_mates
from tests.cards.drawn import Laid

EPIC, COSMIC, UP, DOWN = "company/epic", "company/cosmic", "forecast/+4", "forecast/-2"


def row(*cards):
    return [SeenCard(name and Card(name), (x, 0), Laid("", x, 0).corners) for name, x in cards]


@pytest.mark.parametrize(
    ("cards", "pairs"),
    [
        (row((EPIC, 0), (UP, 120), (COSMIC, 400), (DOWN, 520)), {"epic": "+4", "cosmic": "-2"}),
        (row((UP, -120), (EPIC, 0), (DOWN, 130)), {"epic": None}),
        (row((EPIC, 0), (UP, 120), (COSMIC, 250)), {"epic": None, "cosmic": None}),
        (row((EPIC, 0), (UP, 120), (COSMIC, 330)), {"epic": "+4", "cosmic": None}),
        (row((None, -125), (EPIC, 0), (UP, 120)), {"epic": None}),
        (row((EPIC, 0), (UP, 120), (None, 245)), {"epic": None}),
        (row(("back/forecast", -115), (EPIC, 0), (UP, 250)), {"epic": None}),
        (row(("share/epic", -115), (EPIC, 0), (UP, 120)), {"epic": "+4"}),
        (row((EPIC, 0), ("share/epic", 115), (UP, 230)), {"epic": None}),
        (row((EPIC, 0), (UP, 900)), {"epic": None}),
        (row((EPIC, 0), (UP, 120), (EPIC, 600), (DOWN, 720)), {"epic": None}),
        (row((UP, 0)), {}),
    ],
    ids=[
        "clear",
        "between two forecasts",
        "between two companies",
        "a company to spare",
        "unnamed beside the company",
        "unnamed beside the forecast",
        "its own forecast face down",
        "a share is no rival",
        "a share between them",
        "far apart",
        "one company twice",
        "no company",
    ],
)
def test_pairs(cards, pairs):
    assert pair_up(cards) == pairs


def test_an_unnamed_card_can_be_a_mate():
    cards = with_mates(row((EPIC, 0), (None, 120), (COSMIC, 700)))
    assert [card.mate for card in cards] == [1, 0, None]
    assert pair_up(cards) == {"epic": None, "cosmic": None}
