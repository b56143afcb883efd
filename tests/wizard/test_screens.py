"""Every page of the wizard, in both languages, on the smallest screen."""

import shutil

import pygame
import pytest

from table_assistant.core.language import LANGUAGES
from table_assistant.store.profiles import store_taught
from table_assistant.vision.lesson import Photo
from table_assistant.wizard.batches import BATCH_TITLES
from table_assistant.wizard.geometry import middle
from table_assistant.wizard.painter import paint
from table_assistant.wizard.run import busy_page
from tests.display.legibility import faults, needs_hangul_font
from tests.wizard.owner import Owner
from tests.wizard.tables import true_lesson
from tests.wizard.test_wizard import SAMPLE

SMALLEST_TEXT = 11  # pixels
SMALLEST_TARGET = 44
PAGES = {
    *("welcome", "resume", "menu", "pick", "aim", "photo", "corners", "side", "area", "check", "refused"),
    *("tracks", "calendar", "tracks-marked", "bids", "bids-row", "bids-copy", "bids-marked"),
    *("pieces", "pieces-taken", "cards", "cards-found", "cards-outline", "busy"),
}


def tour(folder, on_page):
    lesson = true_lesson()
    Owner(shutil.copytree(SAMPLE, folder / "unfinished"), lesson, on_page=on_page).press("discard", "start")
    store_taught(lesson, folder / "taught", keep_other_side=False)
    owner = Owner(folder / "taught", lesson, on_page=on_page)
    owner.show(lesson.cards[0].photo)
    for batch in BATCH_TITLES:
        owner.press(batch, "back")
    owner.press("afresh", "back", "area", "back", "one-card", "more", "more", "back")
    owner.press("commodities", "take", "tax", "done", "back", "money", "take", "money/1", "outline", "done")
    owner.tap(middle(lesson.cards[5].corners))
    owner.press("done", "back", "tracks", "undo", "undo")
    owner.tap_space("price/epic/1")
    owner.tap_space("price/epic/1")
    owner.press("back", "bids", *["undo"] * 6, "back", "pieces")
    owner.show(lesson.pieces[0].photo)
    owner.press("take", "retake", "back", "check")
    owner.wait()
    owner.press("back", "board")
    owner.wait()
    owner.press("next", "take", "next", "back", "back")
    owner.show(Photo("dark", lesson.board.photo.image // 12))
    owner.press("take", "next")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    found = {language: {} for language in LANGUAGES}

    def note(owner):
        for language in LANGUAGES:
            for page in (owner.wizard.page(), busy_page(0.5)):
                words = [button.label for button in (*page.tiles, *page.buttons)]
                found[language][page.key, page.title, page.text, page.notice, *words] = page

    tour(tmp_path_factory.mktemp("tour"), note)
    return {language: list(shown.values()) for language, shown in found.items()}


def test_the_tour_meets_every_page(pages):
    assert {page.key for page in pages["en"]} == PAGES


@needs_hangul_font
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_legible_and_every_button_takes_a_finger(pages, language):
    surface = pygame.Surface((800, 480))
    for page in pages[language]:
        layout = paint(surface, page, language).layout
        assert faults(layout.texts, smallest=SMALLEST_TEXT) == [], page.key
        for rect, _meaning in layout.targets:
            assert min(rect.size) >= SMALLEST_TARGET and surface.get_rect().contains(rect), page.key
