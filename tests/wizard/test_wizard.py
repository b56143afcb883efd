"""The wizard from the first tap to the last, on the simulated table."""

import errno
import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame.event import Event

from table_assistant.core.inputs import Press
from table_assistant.display.window import Window
from table_assistant.simulator.art.edition import HELD_OUT
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.render import Look
from table_assistant.simulator.view.scene import LaidCard
from table_assistant.store.profiles import (
    load_profile_lesson,
    load_profile_lessons,
    store_taught,
    taught_sides,
)
from table_assistant.vision.lesson import Photo
from table_assistant.vision.reader import Reader
from table_assistant.wizard.draft import has_draft, load_draft
from table_assistant.wizard.geometry import middle
from table_assistant.wizard.run import run_wizard
from tests.simulator.variety import samples, varied_look
from tests.wizard.owner import Owner
from tests.wizard.tables import SIZE, laid_out, true_lesson

MOST_TAPS = 40
SOAK = bool(os.environ.get("TABLE_ASSISTANT_SOAK"))
SAMPLE = Path(__file__).parents[1] / "samples" / "wizard-1"


@pytest.fixture
def taught(tmp_path):
    """A profile of the base game."""
    store_taught(true_lesson(), tmp_path, keep_other_side=False)
    return tmp_path


def corner_errors(taught_cards, true_cards):
    true = {card.name: card.corners for card in true_cards}
    return [
        np.abs(np.subtract(card.corners, true[card.name])).max() for card in taught_cards if card.name in true
    ]


@pytest.mark.parametrize("look", [Look(), *(varied_look(HELD_OUT + n) for n in range(6 * SOAK))])
def test_a_base_game_is_taught_in_forty_taps_and_then_read(tmp_path, look):
    owner = Owner(tmp_path, true_lesson(look))
    owner.teach_base_game()
    reader = Reader(owner.save())
    print(f"edition {look.edition} on {look.tabletop}: {owner.taps} taps")
    assert owner.taps <= MOST_TAPS
    assert not has_draft(tmp_path)
    assert len(load_profile_lesson(tmp_path).cards) == 18
    (sample,) = samples(look, 1, SIZE)
    reading = reader.read(sample.frame)
    assert reading.markers == sample.truth.markers
    assert reading.pairs == sample.truth.pairs


def test_work_is_kept_as_it_goes_and_taken_up_at_the_same_track(tmp_path):
    first = Owner(tmp_path, true_lesson())
    first.press("start")
    first.photograph_board()
    first.mark_tracks(["cosmic", "bottomline"])
    second = Owner(tmp_path, true_lesson(), size=(1280, 720))
    second.press("carry-on")
    assert second.page.title == "Leading Laboratories"
    second.press("undo")
    assert second.page.title == "Bottomline Bank"
    third = Owner(tmp_path, true_lesson())
    third.press("discard")
    assert third.page.key == "welcome" and not has_draft(tmp_path)


def test_the_stored_sample_of_an_unfinished_lesson_opens():
    draft = load_draft(SAMPLE)
    assert (draft.plan[draft.done], draft.lesson.cards[0].name) == ("cards:bonds", "fee/1")


def test_an_unfinished_lesson_that_is_damaged_is_set_aside(tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "draft" / "lesson.json").write_text("{")
    page = Owner(tmp_path, true_lesson()).page
    assert page.key == "welcome" and "set aside" in page.notice.text
    assert (tmp_path / "damaged-1" / "lesson.json").read_text() == "{"


def test_bids_and_meeples_are_added_later(taught):
    whole = true_lesson()
    spaces = {name: space for name, space in whole.board.spaces.items() if not name.startswith("bid/")}
    store_taught(
        replace(whole, board=replace(whole.board, spaces=spaces), pieces=()), taught, keep_other_side=False
    )
    owner = Owner(taught, whole)
    owner.teach_bids()
    lesson = owner.session.lesson
    assert lesson.pieces[0].on == whole.pieces[0].on
    for name, space in whole.board.spaces.items():
        assert middle(lesson.board.spaces[name]) == pytest.approx(middle(space), abs=10)


def test_order_orientation_and_outlines_can_be_mended(taught):
    names = ["money/5", "money/1", "money/10", "money/25"]
    cards = [replace(card, angle=180 * (card.name == "money/10")) for card in layout.spread(names)]
    true = laid_out(names, cards=tuple(cards))
    owner = Owner(taught, true_lesson())
    owner.press("money")
    owner.show(true[0].photo)
    owner.press(
        "take", "money/1", "money/5", "money/10", "turn", "turn", "done", "money/20", "value", "not-a-card"
    )
    assert "next" not in [button.key for button in owner.page.choices]
    owner.tap(middle(true[3].corners))
    for guessed, corner in zip(owner.page.outlines[0].points, true[3].corners, strict=True):
        owner.drag(guessed, corner)
    owner.press("done", "next")
    errors = corner_errors(owner.session.lesson.cards, true)
    assert len(errors) == 4 and max(errors) < 7


def test_one_card_is_taught_again_without_the_rest(taught):
    before = load_profile_lesson(taught)
    (again,) = laid_out(["share/epic"], cards=(LaidCard("share/epic", layout.slot(3, 3), 12),))
    owner = Owner(taught, true_lesson())
    owner.press("one-card", "share/epic")
    owner.show(again.photo)
    owner.press("take", "next")
    owner.save()
    after = load_profile_lesson(taught)
    assert [(card.name, card.corners) for card in after.cards[:-1]] == [
        (card.name, card.corners) for card in before.cards if card.name != "share/epic"
    ]
    assert corner_errors(after.cards[-1:], [again])[0] < 7
    assert after.board.spaces == before.board.spaces


def test_the_other_side_is_taught_without_the_cards_and_both_are_kept(taught):
    owner = Owner(taught, true_lesson(side="advanced", batches=()))
    owner.press("other-side")
    owner.teach_board()
    assert "price/american/7" in owner.save().taught.spaces
    assert taught_sides(taught) == ("standard", "advanced")
    assert [len(lesson.cards) for lesson in load_profile_lessons(taught).values()] == [18, 18]


def test_a_dark_photo_is_refused_and_going_back_restores_the_old_board(taught):
    owner = Owner(taught, true_lesson())
    old = owner.session.lesson
    owner.press("board")
    owner.show(Photo("dark", old.board.photo.image // 12))
    owner.press("next", "take", "next")
    assert "dark" in owner.page.report
    owner.press("understood", "back", "back", "back")
    assert owner.page.key == "menu" and owner.session.lesson is old and not has_draft(taught)


def test_a_full_disk_warns_and_the_wizard_goes_on(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    owner = Owner(tmp_path, true_lesson())
    owner.show(true_lesson().board.photo)
    owner.press("start", "next", "take")
    assert owner.page.key == "corners" and "cannot be saved" in owner.page.notice.text


def test_four_buttons_reach_every_button_and_back_leaves(taught):
    wizard = Owner(taught, true_lesson()).wizard
    reached = []
    for _ in wizard.page().choices:
        wizard.press(Press.DOWN)
        reached.append(wizard.page().focus.key)
    assert reached == [button.key for button in wizard.page().choices]
    wizard.press(Press.DOWN)
    wizard.press(Press.NEXT)
    assert wizard.page().title == "Company cards"
    wizard.press(Press.BACK)
    assert wizard.session.is_over


@pytest.mark.parametrize("is_closed", [True, False])
def test_the_window_loop_ends_on_back_and_leaves_a_quit_for_its_caller(tmp_path, is_closed):
    window = Window()
    script = iter([[Press.NEXT], [Press.NEXT], [Press.BACK]])
    try:
        if is_closed:
            pygame.event.post(Event(pygame.QUIT))
        assert run_wizard(window, None, tmp_path / "profile", presses=lambda: next(script)) is None
        assert any(event.type == pygame.QUIT for event in window.events(0)) == is_closed
    finally:
        window.close()
    assert not (tmp_path / "profile").exists()
