"""Checks the names of a lesson's cards by their colours and their layout. It reads no word or number."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import cv2
import numpy as np

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES, COMPANY_NAMES
from table_assistant.core.teaching import LessonWarning
from table_assistant.vision.arrays import Array, assign, grey
from table_assistant.vision.lesson import CardLesson
from table_assistant.vision.lesson_checks.words import card_words
from table_assistant.vision.teaching.flat import flatten
from table_assistant.vision.teaching.palette import companies_by_colour, white_of

SIZE = (20, 28)
FEWEST = 4  # cards of a kind, for their colours to tell
OTHER_KIND = 0.02  # the lead in correlation by which a card has the other kind's layout
SAME_TINT, OTHER_TINT = 0.85, 0.5  # cosines between two cards' own tints
LEAST_TINT = 2.0  # Lab units
APART = 1.5  # times as far between the colours of two signs as within one


def card_warnings(lessons: Sequence[CardLesson]) -> list[LessonWarning]:
    """Warns of company, share and forecast cards that seem to bear each other's names."""
    firsts = {Card(card.name): card for card in reversed(lessons)}
    kinds = (Kind.COMPANY, Kind.SHARE, Kind.FORECAST)
    faces = {card: _face(firsts[card]) for card in sorted(firsts) if card.kind in kinds}
    companies, shares, forecasts = (
        {c: face for c, face in faces.items() if c.kind is kind} for kind in kinds
    )
    warnings = list(_of_other_kind(companies, shares))
    colours = [_colours(cards) for cards in (companies, shares)]
    for named in filter(None, colours):
        warnings += _of_other_colour(named)
    if not warnings and not all(colours):
        warnings += _unlike_its_company_card(companies, shares)
    return [*warnings, *_of_other_sign(forecasts)]


def card_companies(lessons: Sequence[CardLesson]) -> list[str] | None:
    """The company of each card of one kind, going by its colour and not its name. None if unclear."""
    colours = _colours({Card(card.name): _face(card) for card in lessons})
    return list(colours.values()) if colours else None


def _face(card: CardLesson) -> Array:
    image = card.photo.image
    face = flatten(image, card.corners, 4 * SIZE[1], -0.03).image if card.corners else image
    return cv2.resize(face, SIZE, interpolation=cv2.INTER_AREA)


def _colours(faces: Mapping[Card, Array]) -> dict[Card, str] | None:
    if len(faces) < FEWEST:
        return None
    samples = np.array([face.reshape(-1, 3) for face in faces.values()])
    seen = companies_by_colour(samples, white_of(samples))
    return dict(zip(faces, seen, strict=True)) if seen else None


def _of_other_colour(colours: Mapping[Card, str]) -> Iterator[LessonWarning]:
    """Warns of each card that has another company's colour."""
    for card, company in colours.items():
        if card.company != company:
            text = _("The card taught as {card} has the colour of {company}. Check the order of the cards.")
            yield LessonWarning(
                text.format(card=card_words(card), company=COMPANY_NAMES[company]), cards=(card,)
            )


def _tints(faces: Mapping[Card, Array]) -> Array:
    """Each card's mean colour, without its lightness."""
    labs = [cv2.cvtColor(face.astype(np.float32) / 255, cv2.COLOR_BGR2Lab) for face in faces.values()]
    return np.array([lab.mean(axis=(0, 1))[1:] for lab in labs]).reshape(-1, 2)


def _unlike_its_company_card(
    companies: Mapping[Card, Array], shares: Mapping[Card, Array]
) -> Iterator[LessonWarning]:
    """Warns of each share that has the colour of another company's card.

    This works in an edition whose colours are not those of the rules.
    """
    if min(len(companies), len(shares)) < len(COMPANIES):
        return
    own = [tints - tints.mean(axis=0) for tints in map(_tints, (shares, companies))]
    lengths = [np.linalg.norm(tints, axis=1) for tints in own]
    cosines = own[0] @ own[1].T / (np.outer(*lengths) + 1e-6)
    cards = list(shares)
    for row, column in assign(1 - cosines)[1].items():
        is_plain = min(lengths[0][row], lengths[1][column]) > LEAST_TINT
        if is_plain and cosines[row, column] > SAME_TINT and cosines[row, row] < OTHER_TINT:
            card, other = cards[row], list(companies)[column]
            text = _("The card taught as {card} has the colour of {other}. Check the order of the cards.")
            yield LessonWarning(
                text.format(card=card_words(card), other=card_words(other)), cards=(card, other)
            )


def _of_other_kind(companies: Mapping[Card, Array], shares: Mapping[Card, Array]) -> Iterator[LessonWarning]:
    """Warns of a share and a company card that have each other's layout."""
    if min(len(companies), len(shares)) < FEWEST:
        return
    faces = {**companies, **shares}
    # Edges, since the same layout is darker in one company's colour than in another's.
    edges = [cv2.morphologyEx(face, cv2.MORPH_GRADIENT, np.ones((3, 3))) for face in faces.values()]
    rows = np.array([np.sqrt(grey(edge.astype(np.float32))).ravel() for edge in edges])
    rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6
    alike = rows @ rows.T
    np.fill_diagonal(alike, np.nan)
    kinds = np.array([card.kind for card in faces])
    odd = [
        card
        for card, row, kind in zip(faces, alike, kinds, strict=True)
        if np.nanmedian(row[kinds != kind]) > np.nanmedian(row[kinds == kind]) + OTHER_KIND
    ]
    # One card's art may stand out by chance, but a swap makes one of each kind stand out.
    for card in odd if len({card.kind for card in odd}) > 1 else ():
        text = (
            _("The card taught as {card} looks like the company cards. Check the order of the cards.")
            if card.kind is Kind.SHARE
            else _("The card taught as {card} looks like the shares. Check the order of the cards.")
        )
        yield LessonWarning(text.format(card=card_words(card)), cards=(card,))


def _of_other_sign(forecasts: Mapping[Card, Array]) -> Iterator[LessonWarning]:
    """Warns of two swapped forecasts, where rises, falls and dividends each have a colour."""
    cards, tints = list(forecasts), _tints(forecasts)
    gaps = np.linalg.norm(tints[:, None] - tints, axis=2)

    def is_sorted(signs: Array) -> bool:
        same = signs[:, None] == signs
        return bool((~same).any() and gaps[~same].min() > max(APART * gaps[same].max(), LEAST_TINT))

    signs = np.array([card.value[0] for card in cards])
    if len(cards) < FEWEST or is_sorted(signs):
        return
    for one, other in combinations(range(len(cards)), 2):
        swapped = signs.copy()
        swapped[[one, other]] = signs[[other, one]]
        if is_sorted(swapped):
            text = _(
                "By their colours, the cards taught as {card} and {other} are swapped. Check their order."
            )
            pair = cards[one], cards[other]
            yield LessonWarning(text.format(card=card_words(pair[0]), other=card_words(pair[1])), cards=pair)
