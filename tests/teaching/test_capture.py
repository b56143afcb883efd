"""Teaching from four photos in the wizard, with the buttons alone."""

from dataclasses import replace

import pytest

from table_assistant.core.geometry import contains, middle
from table_assistant.core.inputs import Press
from table_assistant.core.names import COMPANIES
from table_assistant.simulator.art.edition import edition
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import four_photo_scenes
from table_assistant.simulator.view.render import Look, in_frame, render
from table_assistant.simulator.view.scene import Hand
from table_assistant.store.profiles import load_profile_lesson, store_taught
from table_assistant.vision.lesson import Photo
from table_assistant.vision.reader import Reader
from tests.screens.evening import NEXT, UP, Evening
from tests.simulator.variety import samples
from tests.teaching.owner import Owner
from tests.teaching.tables import SIZE, four_photos, moved, true_lesson

UNCOLOURED = Look(2000)
EMPTY, LOWEST, HIGHEST, START = four_photo_scenes()


def push(owner, *presses):
    for press in presses:
        owner.teaching.press(press)
        owner.repaint()


def rest(owner, scene, seconds=2):
    owner.hold(Photo("table", render(scene, Look(), SIZE)), seconds)
    return owner.screen.header.phase


def started(folder):
    owner = Owner(folder, true_lesson())
    push(owner, NEXT)
    return owner


def test_six_presses_lead_from_the_start_screen_to_a_profile_that_reads_prices(tmp_path):
    evening = Evening(begin=False)
    evening.press(UP, UP, NEXT)
    assert [request.name for request in evening.chimes()] == ["TEACH"]
    owner = started(tmp_path)
    owner.show_board(four_photos())
    rings = {ring.company: ring.figures for ring in owner.screen.figure.outlines}
    assert rings["epic"] == tuple(map(str, range(1, 11))) and len(rings[""]) == 7
    push(owner, NEXT)
    assert "learns the company and forecast cards" in owner.screen.title
    assert [row.key for row in owner.screen.rows] == ["bids", "counting", "learned", "advanced"]
    push(owner, NEXT)
    assert owner.session.is_over and owner.taps == 0
    (sample,) = samples(Look(), 1, SIZE)
    assert Reader(owner.teaching.saved).read(sample.frame).markers == sample.truth.markers


def test_no_photo_is_taken_until_the_table_is_right_and_a_wrong_one_is_asked_for_again(tmp_path):
    owner = started(tmp_path)
    assert rest(owner, START, 4) == "The lowest prices"  # it cannot know yet that this was not empty
    rest(owner, LOWEST)
    assert "Take everything off" in owner.screen.notice.text
    rest(owner, EMPTY)
    assert rest(owner, moved(LOWEST, "epic", None)) == "The lowest prices"
    assert owner.screen.notice.text == "Markers seen: 6 of 7."
    assert rest(owner, replace(LOWEST, hands=(Hand((400, 300)),))) == "The lowest prices"
    assert rest(owner, moved(LOWEST, "epic", 2)) == rest(owner, LOWEST) == "The highest prices"
    assert rest(owner, moved(HIGHEST, "cosmic", 1)) == "The highest prices"
    assert owner.screen.notice.text == "Markers still to move: 1."
    assert rest(owner, moved(HIGHEST, "leading", 9)) == "The starts"
    assert rest(owner, START) == "The highest prices"
    assert "Leading Laboratories stands short of its highest price" in owner.screen.title
    assert rest(owner, HIGHEST) == "Standard side"


def test_back_waits_for_the_table_to_change_before_it_takes_that_photo_again(tmp_path):
    owner = started(tmp_path)
    rest(owner, EMPTY, 4)
    push(owner, Press.BACK)
    for _ in range(4):
        owner.wait()
    assert owner.screen.header.phase == "The empty board"
    push(owner, NEXT)
    assert owner.screen.header.phase == "The lowest prices"


def test_where_colours_do_not_tell_it_asks_and_a_wrong_answer_can_be_swapped(tmp_path):
    owner, order = started(tmp_path), edition(UNCOLOURED.edition).design.order
    owner.show_board(four_photos(UNCOLOURED))
    assert (owner.screen.name, owner.screen.buttons.next) == ("whose", "")
    owner.press(order[1], order[0], *order[2:5], "swap", order[0], order[1], "save")
    true, taught = true_lesson(UNCOLOURED, batches=()).board, load_profile_lesson(tmp_path).board
    for space in (f"price/{company}/3" for company in COMPANIES):
        assert middle(taught.spaces[space]) == pytest.approx(middle(true.spaces[space]), abs=4)


def test_a_track_tapped_high_end_first_is_named_and_marked_again_alone(tmp_path):
    owner = started(tmp_path)
    owner.photograph_board()
    owner.mark_tracks(COMPANIES[:2])
    owner.tap_space("price/leading/10")
    owner.tap_space("price/leading/1")
    owner.mark_tracks(COMPANIES[3:])
    owner.tap_space("round/1")
    owner.tap_space("round/7")
    owner.press("next")
    assert "Leading Laboratories is marked from its high end" in owner.screen.lines[0]
    assert (owner.screen.cursor, owner.screen.buttons.next) == (-1, "Mend it")
    owner.press("mend")
    owner.mark_tracks(["leading"])
    owner.press("next")
    assert owner.screen.name == "pieces"


def test_a_price_markers_ring_cannot_be_moved_off_its_start(tmp_path):
    store_taught(true_lesson(), tmp_path, keep_other_side=False)
    owner = Owner(tmp_path, true_lesson())
    owner.press("advanced", "pieces")
    owner.show(true_lesson().pieces[0].photo)
    owner.press("take")
    rings = owner.screen.figure.outlines
    owner.tap(middle(owner.truth.board.spaces["price/epic/6"]))
    assert owner.screen.figure.outlines == rings and "belongs on its start" in owner.screen.notice.text


def test_a_failed_self_check_warns_and_next_does_not_save(tmp_path):
    owner = started(tmp_path)
    owner.show_board(four_photos())
    owner.press("save", "advanced", "area", "next", "check")
    owner.show(four_photos()[0])
    push(owner, NEXT)
    assert "Prices read: 0 of 6" in owner.screen.lines[0]
    push(owner, NEXT, NEXT)
    assert load_profile_lesson(tmp_path).board.card_area is None
    owner.press("anyway")
    area = load_profile_lesson(tmp_path).board.card_area
    piles = (card.center for pile in range(1, 6) for card in layout.pile_cards(pile, ["share/epic"] * 7))
    assert all(contains(area, center) for center in in_frame(list(piles), Look(), SIZE))
