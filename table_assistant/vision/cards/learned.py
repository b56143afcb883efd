"""Remembers the faces of untaught cards that turn up in play, and the names that a game gives them."""

import math
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, polygon, rectangle
from table_assistant.core.reading import Look
from table_assistant.vision.arrays import Array, halved, scaling, transformed
from table_assistant.vision.cards.align import align
from table_assistant.vision.cards.compare import compare
from table_assistant.vision.cards.faces import Face, Gallery
from table_assistant.vision.cards.naming import FaceFit
from table_assistant.vision.cards.poses import (
    CORNERS,
    HALF_TURN,
    HEIGHT,
    WIDTH,
    CardPose,
    Floats,
    Pyramid,
    Quad,
    pose_of,
)
from table_assistant.vision.lesson import Image, LearnedCard, Photo

ZOOM = 2  # of a kept picture, against the standard size
INSET = 0.92  # keeps the table out of it
COVER_MARGIN = 1.18  # round a card that lies on another, for its shadow
RIM = 6  # pixels of the standard size that are not compared, as an outline is never exact
LEAST_SHARED = 0.25  # of a card, that must show in both pictures
LEAST_MATCH = 0.7
SAME_FACE = 1.0  # a misfit. To take one face for two only slows learning; to take two for one misleads
MOST_TRIED = 5
MOST_UNNAMED, MOST_OF_A_NAME = 80, 3
FULLER = 1.1  # times more of it shows, and a new picture replaces the old

SHEET_CARD_WIDTH, SHEET_CARD_HEIGHT = 128, 192
SHEET_GAP = 48  # leaves room for a name under each card
CARDS_A_ROW = 6
SHEET_GROUND = 40  # grey level


@dataclass(frozen=True, eq=False)
class _Picture:
    """The best picture so far of one face."""

    look: Look
    image: Image
    hidden: Polygon

    @cached_property
    def face(self) -> Face:
        image = cv2.resize(self.image, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        return Face(self.look.label, np.asarray(image, np.uint8), HEIGHT / WIDTH, None, HEIGHT, False)

    @cached_property
    def visible(self) -> Floats:
        to_face = scaling(WIDTH / self.image.shape[1], HEIGHT / self.image.shape[0])
        return _visible(transformed(self.hidden, to_face) if self.hidden else None)


class KnownFaces:
    """The faces seen so far, each recognised by a label whether or not it has a name.

    One thread may identify cards while another names them: each only swaps a reference.
    """

    def __init__(self, learned: Sequence[LearnedCard] = ()) -> None:
        self._pictures = {
            (label := _label(card.photo.image)): _Picture(Look(label), card.photo.image, card.hidden)
            for card in learned
        }
        self.names: Mapping[str, Card] = {_label(card.photo.image): Card(card.name) for card in learned}
        self._gallery: Gallery | None = None

    @property
    def learned(self) -> list[LearnedCard]:
        """The named faces, to be stored. Of each name, it keeps the few that are least covered."""
        pictures, by_name = self._pictures, defaultdict[Card, list[_Picture]](list)
        for label, name in self.names.items():
            by_name[name] += [pictures[label]] if label in pictures else []
        return [
            LearnedCard(name, Photo(name, picture.image), picture.hidden)
            for name, own in sorted(by_name.items())
            for picture in sorted(own, key=lambda one: -one.visible.mean())[:MOST_OF_A_NAME]
        ]

    def rename(self, names: Mapping[str, Card | None]) -> bool:
        """Names faces by their labels; None takes a name away. Returns whether any name changed."""
        before, pictures = self.names, self._pictures
        named = [(label, name) for label, name in {**before, **names}.items() if name and label in pictures]
        self.names = dict(named)
        return self.names != before

    def identify(self, frame: Pyramid, quad: Quad, under: Quad | None, colour: str) -> Look | None:
        """Recognises the card at these corners, or remembers it as a new face. None if it cannot be told.

        `under` is the outline of a card that lies on it.
        """
        pose = pose_of(_grown(quad, INSET))
        cover = None if under is None else _grown(under, COVER_MARGIN)
        visible = _visible_at(pose, cover)
        if visible.mean() < LEAST_SHARED:
            return None
        fits = sorted(self._fits(frame, pose, cover), key=lambda fit: fit.comparison.cost)
        if not fits:
            image, hidden = _cut_out(frame, pose, cover)
            return self._keep(_Picture(Look(_label(image), colour), image, hidden))
        known = self._pictures[fits[0].face.name]
        # What shows may be the same on two cards.
        if len({self.names.get(fit.face.name) for fit in fits} - {None}) > 1:
            return None
        if visible.mean() > FULLER * known.visible.mean():
            self._keep(_Picture(known.look, *_cut_out(frame, pose, cover)))
        return replace(known.look, name=self.names.get(known.look.label))

    def _fits(self, frame: Pyramid, pose: CardPose, cover: Quad | None) -> list[FaceFit]:
        """The known faces that this one cannot be told from."""
        if not self._pictures:
            return []
        self._gallery = self._gallery or Gallery([picture.face for picture in self._pictures.values()])
        fits = []
        for candidate in self._gallery.rank(frame.cut(pose, 0.5), _visible_at(pose, cover))[:MOST_TRIED]:
            own, match = pose @ HALF_TURN if candidate.turned else pose, 1.0
            picture = self._pictures[candidate.face.name]
            shared = _visible_at(own, cover) * picture.visible
            for zoom in (0.5, 1.0) if shared.mean() >= LEAST_SHARED else ():
                own, match = align(frame, candidate.face, own, shared, zoom)
                if match < LEAST_MATCH:
                    break
            if shared.mean() >= LEAST_SHARED and match >= LEAST_MATCH:
                # An outline that is a little out leaves a strip of the other card at the rim of what shows.
                shared = cv2.erode(_visible_at(own, cover) * picture.visible, np.ones((5, 5), np.uint8))
                comparison = compare(candidate.face, frame.picture(own), shared)
                fits.append(FaceFit(candidate.face, own, candidate.turned, match, comparison))
        return [fit for fit in fits if fit.misfit <= SAME_FACE]

    def _keep(self, picture: _Picture) -> Look:
        """Stores a picture, and forgets the oldest unnamed one if there are too many."""
        pictures = {**self._pictures, picture.look.label: picture}
        unnamed = [label for label in pictures if label not in self.names]
        if len(unnamed) > MOST_UNNAMED:
            del pictures[unnamed[0]]
        self._pictures, self._gallery = pictures, None
        return picture.look


def _label(image: Image) -> str:
    return f"{zlib.crc32(image.tobytes()):08x}"


def _grown(quad: Quad, by: float) -> Quad:
    return np.asarray(quad.mean(axis=0) + by * (quad - quad.mean(axis=0)))


def _visible(hidden: Array | None) -> Floats:
    visible = np.pad(np.ones((HEIGHT - 2 * RIM, WIDTH - 2 * RIM), np.float32), RIM)
    return visible if hidden is None else cv2.fillPoly(visible, [np.rint(hidden).astype(np.int32)], (0,))


def _visible_at(pose: CardPose, cover: Quad | None) -> Floats:
    return _visible(None if cover is None else transformed(cover, np.linalg.inv(pose)))


def _cut_out(frame: Pyramid, pose: CardPose, cover: Quad | None) -> tuple[Image, Polygon]:
    """The card's own pixels, and the part that another card hides, which is painted over."""
    image = frame.cut(pose, ZOOM)
    if cover is None:
        return image, ()
    over = transformed(cover, np.linalg.inv(pose)).astype(np.float32)
    area, corners = cv2.intersectConvexConvex(over, CORNERS.astype(np.float32))
    if area <= 0:
        return image, ()
    hidden = transformed(corners.reshape(-1, 2), scaling(ZOOM, ZOOM)).clip(0, (ZOOM * WIDTH, ZOOM * HEIGHT))
    plain = halved(image)[_visible_at(pose, cover) > 0].mean(axis=0)
    cv2.fillPoly(image, [np.rint(hidden).astype(np.int32)], plain.tolist())
    return image, polygon(hidden)


def card_sheet(cards: Sequence[LearnedCard]) -> tuple[Image, dict[Card, Polygon]]:
    """Lays the learned cards side by side in one picture. Also returns where each name lies in it.

    Each name appears once, uncovered if possible.
    """
    pictures = {Card(card.name): card.photo.image for card in sorted(cards, key=lambda card: not card.hidden)}
    rows = math.ceil(len(pictures) / CARDS_A_ROW)
    sheet = np.full(
        (
            rows * (SHEET_CARD_HEIGHT + SHEET_GAP) + SHEET_GAP,
            CARDS_A_ROW * (SHEET_CARD_WIDTH + SHEET_GAP) + SHEET_GAP,
            3,
        ),
        SHEET_GROUND,
        np.uint8,
    )
    places = {}
    for index, name in enumerate(sorted(pictures)):
        row, column = divmod(index, CARDS_A_ROW)
        left, top = (
            SHEET_GAP + column * (SHEET_CARD_WIDTH + SHEET_GAP),
            SHEET_GAP + row * (SHEET_CARD_HEIGHT + SHEET_GAP),
        )
        sheet[top : top + SHEET_CARD_HEIGHT, left : left + SHEET_CARD_WIDTH] = cv2.resize(
            pictures[name], (SHEET_CARD_WIDTH, SHEET_CARD_HEIGHT)
        )
        places[name] = rectangle(left, top, left + SHEET_CARD_WIDTH, top + SHEET_CARD_HEIGHT)
    return sheet, places
