"""A card that cannot be named must come back unnamed: neither under a twin's name, nor not at all."""

import cv2
import numpy as np
import pytest

from table_assistant.vision.cards.deck import teach_cards
from table_assistant.vision.cards.find import find_cards
from table_assistant.vision.lesson import CardLesson, Photo
from tests.cards.drawn import HEIGHT, WIDTH, cloth, fan, grid, names_at, photograph, table_lesson

INKS = {"red": (40, 40, 215), "purple": (150, 30, 90)}
ANGLES = (10, 200, 75, 130)


def forecast(name):
    """The same busy picture on every card, and a small number."""
    random = np.random.default_rng(5)
    image = cv2.resize(random.integers(70, 230, (9, 7, 3), np.uint8), (WIDTH, HEIGHT))
    for start, end in random.integers(0, (WIDTH, HEIGHT), (30, 2, 2)).tolist():
        cv2.line(image, start, end, random.uniform(0, 255, 3).tolist(), 4, cv2.LINE_AA)
    cv2.circle(image, (125, 175), 60, (40, 60, 30), -1, cv2.LINE_AA)
    cv2.putText(image, name, (84, 190), cv2.FONT_HERSHEY_DUPLEX, 1.4, (240, 240, 240), 4, cv2.LINE_AA)
    return image


def lozenges(name):
    """Thin outlines, empty or with a pale tint."""
    colour, fill = name.split("-")
    image = np.full((HEIGHT, WIDTH, 3), 215, np.uint8)
    for y in (75, 175, 275):
        shape = [np.array([[40, y], [70, y - 36], [210, y - 36], [180, y + 36], [60, y + 36]])]
        if fill == "tinted":
            cv2.fillPoly(image, shape, (0.78 * 215 + 0.22 * np.array(INKS[colour])).tolist())
        cv2.polylines(image, shape, True, INKS[colour], 4, cv2.LINE_AA)
    return image


def deck_of(names, draw):
    cards = grid(names)
    photo = Photo("cards.png", photograph(cards, draw=draw, seed=1))
    return teach_cards([CardLesson(card.name, photo, card.corners) for card in cards])


def read(deck, names, draw, **conditions):
    cards = grid(names, angles=ANGLES)
    return names_at(find_cards(deck, photograph(cards, draw=draw, **conditions)), cards)


@pytest.mark.parametrize("light", [(1, 1, 1), (0.4, 0.52, 0.6)], ids=["day", "dim and warm"])
def test_an_untaught_number_does_not_pass_for_a_taught_one(light):
    deck = deck_of(["+2", "-3", "$$"], forecast)
    names = read(deck, ["+3", "-2", "$$$", "+2", "-3", "$$"], forecast, light=light)
    assert names == [None, None, None, "+2", "-3", "$$"]


@pytest.mark.parametrize(
    ("taught", "twin"),
    [("red-empty", "red-tinted"), ("red-tinted", "red-empty"), ("red-empty", "purple-empty")],
)
def test_an_untaught_tint_or_ink_is_noticed(taught, twin):
    assert read(deck_of([taught], lozenges), [twin, taught], lozenges) == [None, taught]


def test_a_burnt_out_tint_does_not_make_the_plainer_card():
    deck = deck_of(["red-empty", "red-tinted"], lozenges)
    assert read(deck, ["red-empty", "red-tinted"], lozenges) == ["red-empty", "red-tinted"]
    assert read(deck, ["red-tinted"], lozenges, light=1.5)[0] in (None, "red-tinted")


def test_overexposure_leaves_bold_print_readable(pack):
    cards = grid(["6-spades", "7-spades", "9-hearts"], angles=ANGLES)
    assert names_at(find_cards(pack, photograph(cards, light=1.3)), cards) == [card.name for card in cards]


def test_square_cards_are_all_taught_the_same_way_up():
    art = cv2.resize(forecast("+2"), (300, 301)), cv2.resize(forecast("-3"), (301, 300))
    deck = teach_cards([CardLesson(str(index), Photo("square.png", each)) for index, each in enumerate(art)])
    assert [face.sideways for face in deck.faces] == [False, False]


@pytest.mark.parametrize("step", [(1, 0), (0, 0.4)], ids=["touching", "fanned"])
def test_an_untaught_card_beside_or_under_taught_ones_is_counted(step):
    deck = teach_cards(table_lesson(("4-hearts", "8-clubs", "back/pack")))
    cards = fan(["back/other", "4-hearts", "8-clubs"], step, start=(400, 200), angle=10)
    assert names_at(find_cards(deck, photograph(cards)), cards) == [None, "4-hearts", "8-clubs"]


def test_a_chequered_cloth_has_no_cards_of_its_own(pack):
    cards = fan(["A-clubs", "2-hearts", "6-spades"], (1, 0))
    assert len(find_cards(pack, photograph(cards, cloth("checked")))) == 3
