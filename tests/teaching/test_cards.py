"""Teaching cards: a missed one shifts no name, and is mended by a tap or by the buttons."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from table_assistant.core.cards import Card
from table_assistant.core.geometry import middle, rectangle
from table_assistant.core.inputs import Press
from table_assistant.formats.photos import load_photo
from table_assistant.rules.tables import Rules
from table_assistant.screens.screen import Tone
from table_assistant.screens.teaching.batches import LaidCards, batch_cards
from table_assistant.simulator.view import layout
from table_assistant.store.profiles import save_profile
from table_assistant.vision.lesson import Photo
from table_assistant.vision.teaching import cards as finding
from table_assistant.vision.teaching.cards import CardFinder
from tests.teaching.owner import Owner
from tests.teaching.tables import BASE_BATCHES, laid_out, true_lesson

COMPANIES, SHARES, FORECASTS = (batch_cards(batch, Rules()) for batch in BASE_BATCHES)


@cache
def three_rows():
    """Companies and shares out of order, on a table with no board."""
    names = [*COMPANIES[::-1], *SHARES[2:], *SHARES[:2], *FORECASTS]
    cards = laid_out(names, cards=layout.spread(names, per_row=6))
    left, top = np.min([card.corners for card in cards], axis=(0, 1)).astype(int) - 12
    photo = Photo("cards", np.ascontiguousarray(cards[0].photo.image[top:, left:]))
    return [
        replace(card, photo=photo, corners=tuple((x - left, y - top) for x, y in card.corners))
        for card in cards
    ]


def teaching(folder, *batches, **options):
    owner = Owner(folder, None, **options)
    owner.session.start([f"cards:{batch}" for batch in batches])
    owner.wizard._open_step()
    owner.repaint()
    if not options:
        owner.show(three_rows()[0].photo)
    return owner


def overlook(monkeypatch, card=None):
    """Has the finder give the true outlines but this card's, which is also quicker than a search."""
    found = [other.corners for other in three_rows() if other is not card]
    monkeypatch.setattr(CardFinder, "find", lambda _finder, _photo: found)


def worst_error(owner, names):
    true = {card.name: card.corners for card in three_rows()}
    assert sorted(card.name for card in owner.lesson.cards) == sorted(names)
    return max(np.abs(np.subtract(card.corners, true[card.name])).max() for card in owner.lesson.cards)


def test_cards_laid_all_at_once_are_taught_a_row_at_a_time_and_companies_and_shares_in_any_order(tmp_path):
    owner = teaching(tmp_path, *BASE_BATCHES)
    for _batch in BASE_BATCHES:
        owner.show(replace(three_rows()[0].photo))  # a camera never gives the same picture twice
        owner.press("take", "next")
    assert worst_error(owner, [*COMPANIES, *SHARES, *FORECASTS]) < 7


@pytest.mark.parametrize("place", [0, 5])
def test_a_missed_card_shifts_no_name_and_one_tap_mends_it(tmp_path, monkeypatch, place):
    missed = three_rows()[12 + place]
    overlook(monkeypatch, missed)
    owner = teaching(tmp_path, "forecasts")
    owner.press("take", "others", "others")
    assert owner.screen.notice.text == "Cards found: 5. Wanted: 6."
    assert not any(outline.label for outline in owner.screen.figure.outlines)
    owner.tap(middle(missed.corners))
    owner.press("next")
    assert worst_error(owner, FORECASTS) < 7


def test_a_tap_on_a_missed_card_works_before_the_photo_is_taken(tmp_path, monkeypatch):
    overlook(monkeypatch, three_rows()[1])
    owner = teaching(tmp_path, "companies")
    owner.tap(middle(three_rows()[1].corners))
    owner.press("next")
    assert worst_error(owner, COMPANIES) < 7


def test_the_buttons_alone_mend_a_missed_card(tmp_path, monkeypatch):
    overlook(monkeypatch, three_rows()[4])
    owner = teaching(tmp_path, "companies")
    for label in ("Take the photo", "Look again", "Done", "Next"):
        assert owner.screen.buttons.next == label
        owner.teaching.press(Press.NEXT)
        owner.repaint()
    assert worst_error(owner, COMPANIES) < 7


def test_a_tap_on_the_bare_table_adds_no_card_unasked(tmp_path, monkeypatch):
    overlook(monkeypatch, three_rows()[0])
    owner = teaching(tmp_path, "companies")
    owner.press("take")
    owner.tap(np.add(middle(three_rows()[14].corners), (0, 150)))
    assert owner.screen.name == "cards-outline"
    owner.press("back")
    assert owner.screen.notice.text == "Cards found: 5. Wanted: 6."


def test_outlines_are_never_drawn_over_another_photo(tmp_path, monkeypatch):
    overlook(monkeypatch)
    image = three_rows()[0].photo.image
    cv2.imwrite(str(tmp_path / "1.png"), image)
    cv2.imwrite(str(tmp_path / "2.png"), np.full_like(image, 90))
    owner = teaching(tmp_path / "profile", "companies", "shares", photos=[tmp_path])
    owner.wait()
    assert len(owner.screen.figure.outlines) == 18
    owner.press("take", "back")
    assert (owner.screen.notice.text, owner.screen.figure.outlines) == ("2.png", ())
    owner.press("earlier", "take", "next")
    owner.wait()
    assert (owner.screen.notice.text, len(owner.screen.figure.outlines)) == ("1.png", 12)


def test_a_card_whose_outline_cannot_be_traced_is_found_by_the_size_of_the_others(monkeypatch):
    cards, trace = three_rows(), finding.card_outlines
    monkeypatch.setattr(finding, "card_outlines", lambda *given: trace(*given)[::2])
    found = CardFinder(None).find(cards[0].photo.image)
    assert np.abs(np.subtract(found, [card.corners for card in cards])).max() < 7


def test_cards_of_the_colour_of_a_checked_cloth_are_found(photo_sets):
    photo = photo_sets.parent / "faults" / "six-cards.jpg"
    if not photo.is_file():
        pytest.skip("the photo is not here: it belongs in `faults`, beside the photo sets")
    found = CardFinder(None).find(load_photo(photo).image)
    assert len(found) == 6
    areas = [cv2.contourArea(np.float32(card)) for card in found]
    assert max(areas) < 1.5 * min(areas)


def test_a_batch_may_start_anywhere_and_run_on_into_the_next_row():
    cards = [rectangle(100 * x, 150 * y, 100 * x + 60, 150 * y + 90) for y in range(2) for x in range(3)]
    laid = LaidCards(cards, [Card("bond/1"), Card("bond/5")])
    laid.pass_on()
    laid.pass_on()
    assert list(laid.named.values()) == cards[2:4]


@pytest.mark.parametrize("has_board", [False, True])
def test_photos_of_cards_alone_are_saved_with_no_word_of_a_missing_board(tmp_path, has_board):
    if has_board:
        save_profile(true_lesson(batches=()), tmp_path / "profile")
    cards = laid_out(SHARES, cards=layout.spread(SHARES, per_row=6))
    left, top = np.min([card.corners for card in cards], axis=(0, 1)).astype(int) - 12
    cv2.imwrite(str(tmp_path / "1.png"), cards[0].photo.image[top:, left:])
    owner = Owner(tmp_path / "profile", None, photos=[tmp_path / "1.png"])
    owner.press(*(("advanced", "shares") if has_board else ("cards",)), "take", "next", "check")
    owner.wait()
    assert owner.screen.notice.tone is Tone.GOOD
    owner.press("save")
    assert owner.teaching.saved.taught.cards == set(SHARES)
