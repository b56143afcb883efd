"""Lays the learned cards side by side in one picture, for the owner to look over."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, rectangle
from table_assistant.vision.lesson import Image, LearnedCard

WIDTH, HEIGHT = 128, 192
GAP = 48  # leaves room for a name under each card
CARDS_A_ROW = 6
GROUND = 40  # grey level


def card_sheet(cards: Sequence[LearnedCard]) -> tuple[Image, dict[Card, Polygon]]:
    """One picture of each name, an uncovered one if there is one, and where each lies."""
    pictures = {Card(card.name): card.photo.image for card in sorted(cards, key=lambda card: not card.hidden)}
    rows = math.ceil(len(pictures) / CARDS_A_ROW)
    sheet = np.full((rows * (HEIGHT + GAP) + GAP, CARDS_A_ROW * (WIDTH + GAP) + GAP, 3), GROUND, np.uint8)
    places = {}
    for index, name in enumerate(sorted(pictures)):
        row, column = divmod(index, CARDS_A_ROW)
        left, top = GAP + column * (WIDTH + GAP), GAP + row * (HEIGHT + GAP)
        sheet[top : top + HEIGHT, left : left + WIDTH] = cv2.resize(pictures[name], (WIDTH, HEIGHT))
        places[name] = rectangle(left, top, left + WIDTH, top + HEIGHT)
    return sheet, places
