"""A drawn pack of playing cards and tables to lay it on: nothing like the game's own cards."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.lesson import CardLesson, Photo

WIDTH, HEIGHT = 250, 350
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
SUITS = ("spades", "hearts", "diamonds", "clubs")
PACK = (*(f"{rank}-{suit}" for suit in SUITS for rank in RANKS), "back/pack")
_SIDES = {"2": (), "3": (), "4": (-1, 1), "5": (-1, 1), "6": (-1, 0, 1), "7": (-1, 0, 1), "8": (-1, 0, 1)}
_MIDDLES = {"A": (0,), "2": (-1, 1), "3": (-1, 0, 1), "5": (0,), "7": (-0.5,), "8": (-0.5, 0.5), "9": (0,)}
_SIDES |= {"9": (-1, -1 / 3, 1 / 3, 1), "10": (-1, -1 / 3, 1 / 3, 1)}
_MIDDLES |= {"10": (-2 / 3, 2 / 3)}


@dataclass(frozen=True)
class Laid:
    name: str
    x: float
    y: float
    angle: float = 0.0
    width: float = 110.0

    @property
    def matrix(self):
        matrix = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), -self.angle, self.width / WIDTH)
        matrix[:, 2] += (self.x - WIDTH / 2, self.y - HEIGHT / 2)
        return matrix

    @property
    def corners(self):
        own = np.array([[[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]]], float)
        return tuple(map(tuple, cv2.transform(own, self.matrix)[0].tolist()))


def _pip(image, suit, x, y, size, ink):
    t = np.linspace(0, 2 * np.pi, 60)
    heart = np.column_stack([np.sin(t) ** 3, -(13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t)) / 15])
    ring = np.column_stack([np.cos(t), np.sin(t)]) * 0.45
    stem = np.array([[0, 0], [0.35, 1.1], [-0.35, 1.1]])
    shapes = {
        "hearts": [heart],
        "spades": [-heart * 0.95, stem],
        "diamonds": [np.array([[0, -1.1], [0.8, 0], [0, 1.1], [-0.8, 0]])],
        "clubs": [stem, *(ring + np.array(at) for at in ((0, -0.6), (-0.55, 0.2), (0.55, 0.2)))],
    }
    for shape in shapes[suit]:
        cv2.fillPoly(image, [np.int32(shape * size + (x, y))], ink, cv2.LINE_AA)


def face(name):
    """Names outside the pack are drawn as their own text on a dark card."""
    image = np.full((HEIGHT, WIDTH, 3), 240, np.uint8)
    rank, _, suit = name.partition("-")
    if suit not in SUITS:
        image[:] = (70, 30, 25)
        cv2.rectangle(image, (18, 18), (WIDTH - 18, HEIGHT - 18), (170, 150, 140), 4)
        cv2.circle(image, (WIDTH // 2, HEIGHT // 2), 50, (60, 170, 210), 10, cv2.LINE_AA)
        for _ in range(2):
            text = name.rpartition("/")[2].upper()
            cv2.putText(image, text, (32, 80), cv2.FONT_HERSHEY_SIMPLEX, 1.7, (220, 220, 220), 5, cv2.LINE_AA)
            image = cv2.rotate(image, cv2.ROTATE_180)
        return image
    ink = (40, 30, 200) if suit in ("hearts", "diamonds") else (30, 30, 30)
    for _ in range(2):
        place = (6, 52) if rank == "10" else (18, 52)
        cv2.putText(image, rank, place, cv2.FONT_HERSHEY_SIMPLEX, 1.3, ink, 4, cv2.LINE_AA)
        _pip(image, suit, 31, 80, 15, ink)
        image = cv2.rotate(image, cv2.ROTATE_180)
    places = [(x, y) for x in (-1, 1) for y in _SIDES.get(rank, ())] + [
        (0, y) for y in _MIDDLES.get(rank, ())
    ]
    for x, y in places:
        _pip(image, suit, WIDTH / 2 + 42 * x, HEIGHT / 2 + 105 * y, 21, ink)
    return image


def cloth(kind="felt", size=(1280, 720)):
    y, x = np.indices(size[::-1])
    if kind == "checked":
        return np.uint8(
            np.array([225, 225, 230]) - np.outer(x // 37 % 2 + y // 37 % 2, [85, 85, 25]).reshape(*x.shape, 3)
        )
    return np.full((*x.shape, 3), {"felt": (60, 110, 40), "dark": (52, 30, 28)}[kind], np.uint8)


def photograph(cards, table=None, *, light=(1.0, 1.0, 1.0), noise=2.0, seed=0, draw=face):
    """Later cards lie on earlier ones."""
    image = cloth() if table is None else table.copy()
    size = image.shape[1::-1]
    for card in cards:
        art = cv2.GaussianBlur(draw(card.name), (0, 0), 0.4 * WIDTH / card.width)
        cv2.polylines(image, [np.int32(card.corners)], True, (70, 70, 70), 2, cv2.LINE_AA)
        cv2.warpAffine(art, card.matrix, size, image, borderMode=cv2.BORDER_TRANSPARENT)
    grain = np.random.default_rng(seed).standard_normal(image.shape, np.float32) * noise
    return np.uint8(np.clip(cv2.GaussianBlur(image, (3, 3), 0.6) * np.float32(light) + grain, 0, 255))


def grid(names, *, width=110.0, angles=(0,)):
    return [
        Laid(name, 130 + 200 * (index % 6), 130 + 225 * (index // 6), angles[index % len(angles)], width)
        for index, name in enumerate(names)
    ]


def cropped_lesson(names=PACK):
    return [CardLesson(name, Photo(f"{name}.png", face(name))) for name in names]


def table_lesson(names=PACK):
    lessons = []
    for start in range(0, len(names), 18):
        cards = grid(names[start : start + 18], angles=(3, -2, 0, 5))
        photo = Photo(f"cards-{start // 18 + 1}.png", photograph(cards, seed=start + 1))
        lessons += [CardLesson(card.name, photo, card.corners) for card in cards]
    return lessons


def fan(names, step, *, start=(400, 330), angle=0.0, twist=0.0):
    """Each card lies `step` further on than the last: across and down the card, in shares of it."""
    cards, place = [], complex(*start)
    for index, name in enumerate(names):
        turn = angle + twist * index
        cards.append(Laid(name, place.real, place.imag, turn))
        place += complex(step[0] * 110, step[1] * 154) * np.exp(1j * np.radians(turn + twist / 2))
    return cards


def names_at(seen, cards):
    """The name read where each card lies, or "missed". No card may be named anywhere else."""
    left, names = list(seen), []
    for card in cards:
        there = [one for one in left if math.dist(one.center, (card.x, card.y)) < 0.15 * card.width]
        names.append(there[0].name if there else "missed")
        left = [one for one in left if one not in there[:1]]
    assert [one.name for one in left if one.name] == []
    return names
