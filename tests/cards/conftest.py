import pytest

from table_assistant.vision.cards.deck import teach_cards
from tests.cards.drawn import cropped_lesson, table_lesson


@pytest.fixture(scope="package")
def pack():
    """Taught from photos of the table, so the cards' size is known."""
    return teach_cards(table_lesson())


@pytest.fixture(scope="package")
def cropped_pack():
    return teach_cards(cropped_lesson())
