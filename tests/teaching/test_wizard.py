"""The wizard from the first tap to the last, on the simulated table."""

import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame.event import Event

from table_assistant.app.loop import MainLoop
from table_assistant.app.photo_sources import LiveCamera
from table_assistant.app.teaching import Teaching
from table_assistant.core.geometry import middle
from table_assistant.core.inputs import Press
from table_assistant.display.window import Window
from table_assistant.simulator.art.edition import HELD_OUT
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.render import Look
from table_assistant.simulator.view.scene import LaidCard
from table_assistant.store.draft import StoredDraft, has_draft
from table_assistant.store.profiles import (
    load_profile_lesson,
    load_profile_lessons,
    store_taught,
    taught_sides,
)
from table_assistant.vision.lesson import Photo
from table_assistant.vision.reader import Reader
from tests.simulator.variety import samples, varied_look
from tests.soak import SOAK
from tests.teaching.owner import Owner
from tests.teaching.tables import SIZE, four_photos, laid_out, true_lesson

MOST_TAPS = 42
SAMPLE = Path(__file__).parents[1] / "samples" / "wizard-1"


@pytest.fixture(scope="module")
def base_game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base-game")
    store_taught(true_lesson(), folder, keep_other_side=False)
    return folder


@pytest.fixture
def taught(base_game, tmp_path):
    """A profile of the base game."""
    return shutil.copytree(base_game, tmp_path / "profile")


def corner_errors(taught_cards, true_cards):
    true = {card.name: card.corners for card in true_cards}
    return [
        np.abs(np.subtract(card.corners, true[card.name])).max() for card in taught_cards if card.name in true
    ]


@pytest.mark.parametrize("look", [Look(), *(varied_look(HELD_OUT + n) for n in range(6 * SOAK))])
def test_a_base_game_is_placed_by_hand_and_then_read(tmp_path, look):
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
    assert second.screen.header.phase == "Leading Laboratories"
    second.press("undo")
    assert second.screen.header.phase == "Bottomline Bank"
    third = Owner(tmp_path, true_lesson())
    third.press("discard")
    assert third.screen.name == "welcome" and not has_draft(tmp_path)


def test_the_stored_sample_of_an_unfinished_lesson_resumes(tmp_path):
    draft = StoredDraft(SAMPLE)
    steps = draft.resume(carry_on=True)
    assert (steps.names[steps.done], draft.cards[0]) == ("cards:bonds", "fee/1")
    owner = Owner(shutil.copytree(SAMPLE, tmp_path / "profile"), true_lesson())
    owner.press("carry-on")
    assert owner.screen.header.phase == "Bonds"


@pytest.mark.parametrize(("done", "batch"), [(0, "Company cards"), (1, "Company cards"), (2, "Share cards")])
def test_an_unfinished_lesson_with_a_retired_step_resumes(tmp_path, done, batch):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    plan = {"format": 1, "plan": ["lay", "cards:companies", "cards:shares"], "done": done, "fresh": False}
    (tmp_path / "draft" / "plan.json").write_text(json.dumps(plan))
    owner = Owner(tmp_path, true_lesson())
    owner.press("carry-on")
    assert owner.screen.header.phase == batch


def test_learned_cards_are_shown_and_forgotten_only_when_asked_twice(tmp_path):
    folder = shutil.copytree(SAMPLE.with_name("profile-2"), tmp_path / "profile")
    owner = Owner(folder, true_lesson())
    assert [row.value for row in owner.screen.rows if row.key == "learned"] == ["2 cards so far"]
    owner.press("learned")
    assert [outline.label for outline in owner.screen.figure.outlines] == ["Epic", "$$"]
    owner.press("forget", "no")
    assert len(load_profile_lesson(folder).learned) == 3
    owner.press("forget", "yes")
    assert load_profile_lesson(folder).learned == owner.teaching.saved.learned == ()
    assert owner.teaching.saved.taught.cards == {"forecast/+4", "forecast/-2"}
    assert (owner.screen.name, owner.screen.buttons.next, has_draft(folder)) == ("menu", "Done", False)


def test_an_unfinished_lesson_that_is_damaged_is_set_aside(tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "draft" / "lesson.json").write_text("{")
    screen = Owner(tmp_path, true_lesson()).screen
    assert screen.name == "welcome" and "set aside" in screen.notice.text
    assert (tmp_path / "damaged-1" / "lesson.json").read_text() == "{"


def test_bids_and_meeples_are_added_later(taught):
    whole = true_lesson()
    spaces = {name: space for name, space in whole.board.spaces.items() if not name.startswith("bid/")}
    store_taught(
        replace(whole, board=replace(whole.board, spaces=spaces), pieces=()), taught, keep_other_side=False
    )
    owner = Owner(taught, whole)
    owner.teach_bids()
    lesson = owner.lesson
    assert owner.taps <= 12
    assert lesson.pieces[0].on == whole.pieces[0].on
    for name, space in whole.board.spaces.items():
        assert middle(lesson.board.spaces[name]) == pytest.approx(middle(space), abs=10)


def test_order_orientation_and_outlines_can_be_mended(taught):
    names = ["money/5", "money/1", "money/10", "money/25"]
    cards = [replace(card, angle=180 * (card.name == "money/10")) for card in layout.spread(names)]
    true = laid_out(names, cards=tuple(cards))
    owner = Owner(taught, true_lesson())
    owner.press("advanced", "money")
    owner.show(true[0].photo)
    owner.press(
        "take", "money/1", "money/5", "money/10", "turn", "turn", "done", "money/20", "value", "not-a-card"
    )
    assert owner.screen.buttons.next == "Look again"
    owner.tap(middle(true[3].corners))
    owner.press("money/25", "outline")
    for guessed, corner in zip(owner.corners, true[3].corners, strict=True):
        owner.drag(guessed, corner)
    owner.press("done", "next")
    errors = corner_errors(owner.lesson.cards, true)
    assert len(errors) == 4 and max(errors) < 7


def test_one_card_is_taught_again_without_the_rest(taught):
    before = load_profile_lesson(taught)
    (again,) = laid_out(["share/epic"], cards=(LaidCard("share/epic", layout.slot(3, 3), 12),))
    owner = Owner(taught, true_lesson())
    owner.press("advanced", "one-card", "share/epic")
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
    owner.press("advanced", "other-side")
    owner.show_board(four_photos(side="advanced"))
    owner.press("save")
    assert "price/american/7" in owner.teaching.saved.taught.spaces
    assert taught_sides(taught) == ("standard", "advanced")
    assert [len(lesson.cards) for lesson in load_profile_lessons(taught).values()] == [18, 18]


def test_saving_after_a_passed_self_check_still_warns_of_what_looks_mistaken(tmp_path):
    lesson, swap = true_lesson(), {"share/epic": "share/leading", "share/leading": "share/epic"}
    shares = tuple(replace(card, name=swap.get(card.name, card.name)) for card in lesson.cards[6:12])
    store_taught(replace(lesson, cards=shares), tmp_path, keep_other_side=False)
    owner = Owner(tmp_path, lesson)
    owner.press("check")
    owner.show(lesson.pieces[0].photo)
    owner.press("save")
    assert "the share of Epic Electric has the colour of Leading" in owner.screen.lines[0]


def test_a_dark_photo_is_refused_and_going_back_restores_the_old_board(taught):
    owner = Owner(taught, true_lesson())
    old = owner.lesson
    owner.press("advanced", "board", "by-hand")
    owner.show(Photo("dark", old.board.photo.image // 12))
    owner.press("next", "take", "next")
    assert "dark" in owner.screen.lines[0]
    owner.press("back", "back", "back", "back")
    assert owner.screen.name == "advanced" and owner.lesson is old and not has_draft(taught)


def test_a_full_disk_warns_and_the_wizard_goes_on(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    owner = Owner(tmp_path, true_lesson())
    owner.show(true_lesson().board.photo)
    owner.press("start", "by-hand", "next", "take")
    assert owner.screen.name == "corners" and "cannot be saved" in owner.screen.notice.text


def test_four_buttons_reach_every_row_and_back_leaves_from_the_first_page(taught):
    wizard = Owner(taught, true_lesson()).wizard
    reached = []
    for _ in wizard.screen.rows:
        wizard.press(Press.DOWN)
        reached.append(wizard.screen.cursor)
    assert reached == list(range(len(wizard.screen.rows)))
    wizard.press(Press.DOWN)
    assert wizard.screen.buttons.next == "Check and save"
    wizard.press(Press.DOWN)
    wizard.press(Press.NEXT)
    assert wizard.screen.header.phase == "Bid tracks"
    wizard.press(Press.BACK)
    assert wizard.screen.name == "menu" and not wizard.session.is_over
    wizard.press(Press.BACK)
    assert wizard.session.is_over


def test_presses_during_a_long_job_are_dropped(taught):
    owner = Owner(taught, true_lesson())
    for press in (Press.NEXT, *Press):
        owner.wizard.press(press)
    assert (owner.wizard.screen.name, owner.session.step_name) == (
        "busy",
        "check",
    ) and not owner.session.is_over


@pytest.mark.parametrize("is_closed", [True, False])
def test_the_loop_ends_when_the_wizard_is_left_or_the_window_closed(tmp_path, is_closed):
    window = Window()
    loop, teaching = MainLoop(window), Teaching(LiveCamera(lambda: None), tmp_path / "profile", None, "en")
    try:
        loop.open(teaching)
        if is_closed:
            pygame.event.post(Event(pygame.QUIT))
        for press in (Press.NEXT, Press.NEXT, Press.MENU):
            loop.presses.put(press)
        loop.run()
    finally:
        teaching.close(wait=True)
        window.close()
    assert (teaching.is_over, teaching.saved) == (not is_closed, None)
    assert not (tmp_path / "profile").exists()
