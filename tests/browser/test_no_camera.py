import json

import cv2
import pytest

from table_assistant.core.cards import Card
from table_assistant.core.names import COMPANIES
from table_assistant.simulator.demo.rig import DEMO_LOOK, FRAME_SIZE
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.render import render
from table_assistant.simulator.view.scene import Scene
from table_assistant.store.profiles import save_profile

SHARES = [Card("share/epic"), Card("share/cosmic")]


@pytest.fixture(autouse=True)
def _taught(tmp_path):
    save_profile(make_lesson(DEMO_LOOK, FRAME_SIZE, cards=SHARES), tmp_path / "data" / "profile")


def test_two_careless_phones_press_through_a_game_and_count_by_taps_and_from_a_photo(open_page, tmp_path):
    host, guest = open_page(), open_page("ko")
    host.press("new", "2", "start")
    for seat, phone in enumerate((host, guest)):
        phone.tab("seat")
        phone.touch(f'[data-seat="{seat}"]')
        phone.tab("table")

    guest.page.hover('#buttons [data-key="next"]')
    guest.page.mouse.down()
    host.press("next")
    serial = host.state["serial"]
    guest.page.mouse.up()
    guest.send_nothing()
    assert guest.state["serial"] == serial

    while host.screen["name"] != "prices":
        host.press("next")
    host.press(*(f"space/{company}/6" for company in COMPANIES))
    while host.screen["name"] != "count_entry":
        host.press("next")
    host.set("cell/0/shares/epic", "1")
    host.set("cell/0/money/cash", "$12k")

    guest.tab("seat")
    (photo := tmp_path / "cards.png").write_text("no picture")
    guest.page.set_input_files('input[data-key="photo/shares"]', photo)
    guest.page.wait_for_selector("#toast.warn")
    cards = tuple(layout.spread([SHARES[0], *SHARES], 7))
    cv2.imwrite(str(photo), cv2.resize(render(Scene(cards=cards), DEMO_LOOK, FRAME_SIZE), None, fx=3, fy=3))
    guest.page.set_input_files('input[data-key="photo/shares"]', photo)
    guest.page.wait_for_selector("#toast.good")
    guest.look("photo")
    guest.set("count/done", "")

    host.press("back")
    while not host.state["result"]:
        host.press("next")
    result = json.loads(guest.download('#seat [data-key="json"]').read_text("utf-8"))
    assert [player["total"] for player in result["players"]] == [12 + 6, 3 * 6 + 2 * 10]
