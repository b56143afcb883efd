"""The pages under a careless thumb, on an awkward phone, and over a bad connection."""

import json
import re
import zipfile
from pathlib import Path

import cv2

from table_assistant.core.cards import Card
from table_assistant.core.names import COMPANIES
from table_assistant.rules.setup import Setup
from table_assistant.simulator.demo.rig import DEMO_LOOK, FRAME_SIZE
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.render import render
from table_assistant.simulator.view.scene import Scene
from table_assistant.store.games import GameStore
from table_assistant.store.profiles import save_profile
from table_assistant.tracking.log import GameLog

SHARES = [Card("share/epic"), Card("share/cosmic")]
KEEP_SOCKETS = (
    "window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.last = this } }"
)
# As Safari's after a resume: the first never opens, fails or closes.
STUCK_ONCE = """const Real = WebSocket; let made = 0;
window.WebSocket = Object.assign(function (url) {
  return made++ ? new Real(url) : Object.assign(new EventTarget(), { readyState: 0, close() {} });
}, { CONNECTING: 0, OPEN: 1 });"""


def at_the_count(host):
    host.press("score_only", "2", "start", *(f"space/{company}/6" for company in COMPANIES), "next")
    return host


def choose_files(phone, selector, files, meanwhile=tuple):
    with phone.browser.page.expect_file_chooser() as picker:
        phone.touch(selector)
    meanwhile()
    picker.value.set_files(files)


def allow(play, phone):
    phone.sees("#asking b")
    phone.look("asking")
    play.keys("Down", "space")


def download(phone, selector, meanwhile=tuple):
    with phone.browser.page.expect_download() as awaited:
        phone.browser.tap(*phone.point(selector))
        meanwhile()
    return Path(awaited.value.path())


def test_a_refused_value_does_not_stay_and_its_refusal_goes_with_the_next_success(open_page):
    phone, cash = at_the_count(open_page()), "cell/0/money/cash"
    phone.sit(0)
    phone.type(cash, "41\n")
    phone.type(cash, "41,500")
    phone.set("count/done")
    phone.sees("#toast", "whole thousands")
    phone.until(f"""document.querySelector('#seat [data-key="{cash}"] input').value === '41'""")
    phone.sees('[data-panel="count"].warn')
    phone.set("cell/0/shares/epic", "1")
    assert phone.text("#toast") == ""


def test_a_second_tap_does_not_land_on_what_has_slid_under_it(open_page):
    phone = open_page()
    phone.press("new", "2", "kind", "start")
    phone.sit(0, twice=True)
    assert phone.controls()["start"][0] == ""
    phone.set("start", "epic")
    phone.press("next", "next")
    phone.set("note/1/0/card", "share/epic")
    phone.set("note/1/0/pile", "4", twice=True)
    assert phone.browser.evaluate(
        "[...document.querySelectorAll('#seat details[open]')].map((one) => one.dataset.panel)"
    ) == [
        "note/1/1",
        "account",
    ]
    assert [phone.controls()[f"note/1/1/{part}"][0] for part in ("card", "pile")] == ["", ""]


def test_a_press_for_a_screen_that_has_gone_is_dropped(open_page):
    host, guest = open_page(), open_page().tab("table")
    host.press("new", "2", "start")
    guest.browser.page.mouse.move(*guest.point('#buttons [data-key="next"]'))
    guest.browser.page.mouse.down()
    host.press("next")
    guest.browser.page.mouse.up()
    guest.catch_up()
    assert guest.screen == "deal"


def test_the_sheets_keys_are_in_view_upright_and_sideways_and_a_korean_phone_is_korean(open_page):
    upright = at_the_count(open_page(size=(360, 640)))
    sideways = open_page("ko", (915, 330))
    sideways.sees("#seat", "빨강")
    assert sideways.browser.evaluate("document.title") == "테이블 어시스턴트"
    for phone in (upright, sideways.tab("table")):
        phone.sees(".sheet")
        phone.look("sheet")
        for key in range(12):
            phone.point(f'[data-key="key/{key}"]', scrolls=False)
        buttons = "[...document.querySelectorAll('nav button, footer button, .keys button')]"
        assert phone.browser.evaluate(f"Math.min(...{buttons}.map((one) => one.offsetHeight))") >= 44
        assert phone.browser.evaluate(
            f"{buttons}.every((one) => getComputedStyle(one).touchAction === 'manipulation')"
        )
    assert not re.search("Red|Yellow", sideways.text("body"))


def test_a_socket_that_never_opens_is_given_up(open_page):
    assert open_page(script=STUCK_ONCE).screen == "start"


def test_an_open_results_tab_follows_the_records_outlasts_a_failure_and_lists_every_game(play, open_page):
    with GameStore(play.folder) as store:
        for number in range(25):
            result = {
                "winners": ["Ann"],
                "players": [{"name": "Ann", "total": 50 + number}, {"name": "Bob", "total": 9}],
            }
            store.mark(store.start(GameLog(Setup(seated(2))).opening), finished=True, result=result)
    phone, host = open_page(), open_page()
    phone.browser.page.route("**/records*", lambda route: route.abort(), times=1)
    phone.tab("results").sees("#results", "Earlier games (5)")
    phone.touch('[data-key="earlier"]')
    phone.sees('[data-panel="game/1"]', "Ann")
    host.tab("table").answered()
    host.press("score_only", "2", "start", *(f"space/{company}/6" for company in COMPANIES), "next", "key/11")
    host.press("next", "key/7", "key/11")
    host.press_until("winner")
    phone.sees('[data-panel="game/26"]')


def test_long_names_squeeze_no_label_of_the_league(play, open_page):
    names = ["W" * 12, "M" * 12]
    result = {"winners": names, "players": [{"name": name, "total": 50} for name in names]}
    with GameStore(play.folder) as store:
        for _game in range(2):
            store.mark(store.start(GameLog(Setup(seated(2))).opening), finished=True, result=result)
    phone = open_page().tab("results")
    phone.touch('[data-panel="records"] summary')
    phone.look("records")
    labels = "[...document.querySelectorAll('[data-panel=records] .named')]"
    assert phone.browser.evaluate(f"{labels}.map((one) => one.offsetHeight < 30)") == [True, True]


def test_a_photo_is_counted_though_the_picker_cost_the_socket_and_only_of_cards_that_were_taught(
    play, open_page, tmp_path
):
    save_profile(make_lesson(DEMO_LOOK, FRAME_SIZE, cards=SHARES), play.folder / "profile")
    phone = at_the_count(open_page("ko", script=KEEP_SOCKETS))
    phone.sit(1)
    phone.sees('[data-key="photo/shares"]')
    assert "photo/money" not in phone.browser.evaluate("document.querySelector('#seat').innerHTML")
    (photo := tmp_path / "cards.png").write_text("no picture")
    choose_files(phone, '[data-key="photo/shares"]', photo)
    phone.sees("#toast.warn")
    cards = tuple(layout.spread([SHARES[0], *SHARES], 7))
    cv2.imwrite(str(photo), cv2.resize(render(Scene(cards=cards), DEMO_LOOK, FRAME_SIZE), None, fx=3, fy=3))
    choose_files(phone, '[data-key="photo/shares"]', photo, lambda: phone.browser.evaluate("last.close()"))
    phone.sees("#toast.good")
    assert [phone.controls()[f"cell/1/shares/{company}"][0] for company in ("epic", "cosmic")] == ["2", "1"]


def test_the_hosts_tasks_and_the_result_to_take_home(play, open_page, tmp_path):
    host = at_the_count(open_page(script=KEEP_SOCKETS))
    host.press_until("winner")
    host.tab("results")
    assert download(host, '#results [data-key="png"]').read_bytes().startswith(b"\x89PNG")
    assert len(json.loads(download(host, '#results [data-key="json"]').read_text())["players"]) == 2

    host.tab("more").touch('[data-value="ko"]')
    host.open(play.address).sees("#more", "언어")
    backup = download(host, '[data-key="backup"]', lambda: allow(play, host))
    assert "games/1.jsonl" in zipfile.ZipFile(backup).namelist()
    host.sees("#keep", "Keep")
    host.look("more")
    choose_files(host, '[data-key="restore"]', backup)
    host.sees("#toast.warn")
    assert host.screen == "winner"
    host.press_until("afterwards")
    host.press("start")

    (junk := tmp_path / "junk.zip").write_text("no backup")
    choose_files(host.tab("more"), '[data-key="restore"]', junk)
    allow(play, host)
    host.sees("#toast.warn")
    assert not re.search("[a-z]{4}", host.text("#toast"))
    choose_files(host, '[data-key="restore"]', backup, lambda: host.browser.evaluate("last.close()"))
    allow(play, host)
    host.sees("#toast.good")

    host.touch('[data-panel="rules"] summary')
    host.sees("article .drawing")
    host.look("rules")
    cv2.imwrite(str(photo := tmp_path / "board.png"), render(Scene(), DEMO_LOOK, FRAME_SIZE))
    choose_files(host, '#more [data-key="teach"]', [photo, photo])
    allow(play, host)
    host.sees("#toast.good", "계속")
    assert len(list((play.folder / "phone-photos").iterdir())) == 2
