import zipfile

import cv2

from table_assistant.simulator.demo.rig import DEMO_LOOK, FRAME_SIZE
from table_assistant.simulator.view.render import render
from table_assistant.simulator.view.scene import Scene


def test_the_rules_a_language_a_backup_and_photos_to_teach_from(play, open_page, tmp_path):
    host = open_page()

    def allow():
        host.page.wait_for_selector('#table[data-screen="at_table"]', state="attached")
        play.keys("Down", "space")

    host.press("score_only", "2", "player:0", "name")
    host.press("back", "back", "start", "space/epic/9", "next")
    host.press("menu", "end", "abandon")
    host.tab("more")
    host.touch('[data-value="ko"]')
    host.page.reload()
    host.until("state.screen.buttons.menu === '메뉴'")
    host.look("more")
    backup = host.download('[data-key="backup"]', allow)
    assert "games/1.jsonl" in zipfile.ZipFile(backup).namelist()

    host.until("state.screen.name === 'start'")
    host.page.set_input_files('[data-key="restore"]', backup)
    allow()
    host.page.wait_for_selector("#toast.good")

    host.touch('[data-panel="rules"] summary')
    host.page.wait_for_selector("article .drawing")
    host.look("rules")

    cv2.imwrite(str(photo := tmp_path / "board.png"), render(Scene(), DEMO_LOOK, FRAME_SIZE))
    host.until("state.screen.name === 'start'")
    host.page.set_input_files('input[data-key="teach"]', [photo, photo])
    allow()
    host.until(
        "state.screen.name === 'at_table' && document.getElementById('toast').textContent.includes('계속')"
    )
    assert len(list((play.folder / "phone-photos").iterdir())) == 2
