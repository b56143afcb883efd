import json
from collections import Counter

import cv2
import pytest

from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.vision.cards.deck import teach_cards
from table_assistant.vision.cards.find import find_cards
from table_assistant.vision.cards.outlines import card_outlines
from table_assistant.vision.cards.pairs import pair_up
from tests.soak import SOAK

CHANGES = {
    "as taken": lambda image: image,
    "half size": lambda image: cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
    "quarter turn": lambda image: cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE),
    "warm and dim": lambda image: cv2.multiply(image, (0.4, 0.52, 0.6, 0)),
}


def photos(folder, every=1):
    truths = json.loads((folder / "truth.json").read_text())["photos"]
    return [(load_photo(folder / name).image, truth) for name, truth in list(truths.items())[::every]]


@pytest.mark.parametrize("change", CHANGES if SOAK else ["as taken"])
@pytest.mark.parametrize(("table", "every"), [("set-cards", 1), ("rendered-a", 1 if SOAK else 3)])
def test_cards_and_pairs_are_right_or_unnamed(photo_sets, table, every, change):
    deck = teach_cards(load_lesson(photo_sets / table / "lesson.json").cards)
    right = total = 0
    for image, truth in photos(photo_sets / table, every):
        cards = find_cards(deck, CHANGES[change](image))
        named = Counter(card.name for card in cards if card.name)
        assert named <= Counter(truth["cards"])
        assert len(cards) >= len(truth["cards"])
        assert pair_up(cards) == truth.get("pairs", {})
        right, total = right + named.total(), total + len(truth["cards"])
    assert right >= 0.97 * total


def test_outlines_of_real_cards(photo_sets):
    image, truth = photos(photo_sets / "set-cards", 6)[1]
    assert len(card_outlines(image)) == len(truth["cards"])


@pytest.mark.parametrize(
    ("table", "least_right", "most_wrong"),
    [("playing-cards-webcam", 0.95, 0), ("playing-cards-aces", 0.55, 2)],
)
def test_nearly_blank_cards_are_seen(photo_sets, table, least_right, most_wrong):
    deck = teach_cards(load_lesson(photo_sets / table / "lesson.json").cards)
    right = wrong = total = 0
    for image, truth in photos(photo_sets / table):
        cards, true = find_cards(deck, image), Counter(truth["cards"])
        named = Counter(card.name for card in cards if card.name)
        right, total = right + (named & true).total(), total + true.total()
        wrong += (named - true).total() + max(true.total() - len(cards), 0)
    assert right >= least_right * total and wrong <= most_wrong
