"""Every page of the wizard, in both languages, on the smallest screen."""

import re
import shutil
from dataclasses import replace

import numpy as np
import pygame
import pytest

from table_assistant.core.geometry import middle
from table_assistant.core.language import LANGUAGES
from table_assistant.core.names import COMPANIES, COMPANY_NAMES
from table_assistant.screens.screen import PhotoView
from table_assistant.screens.teaching.batches import BATCH_TITLES
from table_assistant.simulator.view.lesson import four_photo_scenes
from table_assistant.store.profiles import store_taught
from table_assistant.vision.lesson import Photo
from tests.display.legibility import faults, needs_hangul_font, paint, through_json
from tests.teaching.owner import Owner
from tests.teaching.tables import four_photos, moved, photographed, true_lesson
from tests.teaching.test_capture import UNCOLOURED
from tests.teaching.test_wizard import SAMPLE

SMALLEST_TEXT = 11  # pixels
SMALLEST_TARGET = 44
NEVER_TRANSLATED = {*" ".join(COMPANY_NAMES.values()).split(), "NEXT", "BACK", "UP", "DOWN"}
PAGES = {
    *("welcome", "resume", "menu", "pick", "aim", "photo", "corners", "side", "area", "check", "refused"),
    *("tracks", "calendar", "tracks-marked", "bids", "bids-row", "bids-copy", "bids-marked"),
    *("show", "whose", "found", "swap", "warning"),
    *("advanced", "learned", "learned-none", "forget"),
    *("pieces", "pieces-taken", "cards", "cards-found", "cards-outline", "busy"),
}


def tour(folder, on_screen):
    lesson = true_lesson()
    Owner(shutil.copytree(SAMPLE, folder / "unfinished"), lesson, on_screen=on_screen).press(
        "discard", "start"
    )
    learned = shutil.copytree(SAMPLE.with_name("profile-2"), folder / "learned")
    Owner(learned, lesson, on_screen=on_screen).press("learned", "forget", "yes", "learned")
    store_taught(replace(lesson, cards=lesson.cards[6:]), folder / "taught", keep_other_side=False)
    owner = Owner(folder / "taught", lesson, on_screen=on_screen)
    owner.show(lesson.cards[0].photo)
    owner.press("counting", "skip", "back", "back", "advanced")
    for batch in BATCH_TITLES:
        owner.press(batch, "back")
    owner.press("afresh", "back", "area", "back", "one-card", "more", "more", "back")
    owner.press("commodities", "take", "tax", "done", "look", "back", "back")
    owner.press("money", "take", "money/1", "outline", "done")
    owner.tap(middle(lesson.cards[5].corners))
    owner.tap(np.add(middle(lesson.cards[2].corners), (0, 110)))
    owner.press("back", "back", "back", "tracks", "undo", "undo")
    owner.tap_space("price/epic/1")
    owner.tap_space("price/epic/1")
    owner.press("back", "back", "bids", *["undo"] * 6, "back", "advanced", "pieces")
    owner.show(lesson.pieces[0].photo)
    owner.press("take", "back", "back", "check")
    owner.wait()
    owner.show(lesson.board.photo)
    owner.press("save", "mend", "back", "board")
    photos = four_photos(UNCOLOURED)
    short = photographed(
        [*four_photo_scenes()[:2], moved(four_photo_scenes()[2], "epic", 9), four_photo_scenes()[3]],
        UNCOLOURED,
    )
    owner.show_board(short)
    owner.hold(photos[2])
    owner.press(*COMPANIES[:5], "swap", "epic", "cosmic", "back", "by-hand")
    owner.show(lesson.board.photo)
    owner.wait()
    owner.press("next", "take", "next", "back", "back")
    owner.show(Photo("dark", lesson.board.photo.image // 12))
    owner.press("take", "next")


def every_screen(folder):
    """Each with its photo."""
    found = {}

    def note(owner):
        screen = owner.screen
        photo = (
            owner.teaching.teacher.photo(screen.figure.photo)
            if isinstance(screen.figure, PhotoView)
            else None
        )
        found[replace(screen, figure=None)] = screen, photo and photo.image

    tour(folder, note)
    return list(found.values())


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    return every_screen(tmp_path_factory.mktemp("tour"))


def test_the_tour_meets_every_page(screens):
    assert {screen.name for screen, _photo in screens} == PAGES


@needs_hangul_font
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_is_legible_in_its_language_takes_a_finger_and_survives_json(screens, language):
    for screen, photo in screens:
        surface, layout = paint(screen, language=language, picture=photo)
        assert faults(layout.texts, smallest=SMALLEST_TEXT) == [], screen.name
        for rect, _meaning in layout.targets:
            assert min(rect.size) >= SMALLEST_TARGET and surface.get_rect().contains(rect), screen.name
        words = {word for text in layout.texts for word in re.findall("[A-Za-z]+", text.text)}
        assert language == "en" or words <= NEVER_TRANSLATED, screen.name
        again = paint(through_json(screen), language=language, picture=photo)[0]
        assert pygame.image.tostring(again, "RGB") == pygame.image.tostring(surface, "RGB"), screen.name
