"""Results, records, photos and backups, to and from a phone."""

import io
import json
import zipfile
from pathlib import Path

import aiohttp
import cv2
import numpy as np
import pytest

from table_assistant.core.cards import Card
from table_assistant.core.errors import InputError
from table_assistant.core.inputs import Press
from table_assistant.rules.events import Counted
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from table_assistant.rules.setup import Player, Setup
from table_assistant.screens.records import Records
from table_assistant.simulator.demo.rig import DEMO_LOOK, FRAME_SIZE
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.render import render
from table_assistant.simulator.view.scene import Scene
from table_assistant.store.backup import read_backup
from table_assistant.store.profiles import save_profile
from tests.app.staged import staged
from tests.phones.conftest import LOOPBACK
from tests.phones.test_seats import begun

SAMPLES = Path(__file__).parents[1] / "samples"
NAMED = Setup((Player("=Sam", "red"), Player("지우", "yellow")))


def finished(table):
    session = begun(table, NAMED).controller.session
    session.jump(Phase.COUNT)
    session.do(Counted(0, Holding("=Sam", 30)))
    session.reach(session.story.at(Phase.FINALE, 7))
    table.press(Press.MENU)
    table.press(Press.MENU)
    return table


def granted(own, task):
    return f"{task}/{own.send(ask=task, meanwhile=own.answering('yes'))['grant']}"


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


def test_the_result_as_a_picture_csv_and_json_and_the_records(table, phone):
    own = phone(finished(table)).connect()
    assert own.state["result"]["id"] == 1
    assert json.loads(own.fetch("result/1.json")[1])["winners"] == ["=Sam"]
    assert own.fetch("result/1.csv")[1].decode("utf-8-sig").splitlines()[1].startswith("'=Sam,yes,30")
    picture = cv2.imdecode(np.frombuffer(own.fetch("result/1.png")[1], np.uint8), cv2.IMREAD_COLOR)
    assert picture.shape[1] == 1080 and picture.std() > 20
    records = json.loads(own.fetch("records")[1])
    assert [(one["name"], one["wins"]) for one in records["players"]] == [("=Sam", 1), ("지우", 0)]
    assert own.state["result"]["link"] == records["games"][0]["link"]
    assert own.fetch("games.csv")[1].decode("utf-8-sig").splitlines()[1].split(",")[::2][:2] == ["1", "'=Sam"]
    assert begun(table) and own.fetch("result/2.json")[0] == 404


def test_saving_the_result_leads_to_the_code_for_a_phone(table):
    assert finished(table).screen.buttons.down == "Save"
    table.press(Press.DOWN)
    table.choose("phones")
    assert table.screen.lines == (table.controller.session.seating.address,)


def test_a_count_from_a_photo(tmp_path, phone):
    shares = [Card("share/epic"), Card("share/cosmic")]
    save_profile(make_lesson(DEMO_LOOK, FRAME_SIZE, cards=shares), tmp_path / "profile")
    photo = render(Scene(cards=tuple(layout.spread([shares[0], *shares], 7))), DEMO_LOOK, FRAME_SIZE)
    with staged(tmp_path, tmp_path / "profile", phones=LOOPBACK) as table:
        begun(table, NAMED).controller.session.jump(Phase.COUNT)
        own = phone(table).connect()
        assert own.fetch("count/shares", "POST", data=jpeg(photo))[0] == 403
        own.sit(1)
        assert (
            own.fetch("count/shares", "POST", data=jpeg(cv2.rotate(photo, cv2.ROTATE_90_CLOCKWISE)))[0] == 200
        )
        for wrong, told in ((b"text", "cannot be used"), (jpeg(photo * 0), "No such cards")):
            refusal = json.loads(own.fetch("count/shares", "POST", data=wrong)[1])["refused"]
            assert told in refusal and "/" not in refusal
        assert "not been taught" in own.fetch("count/money", "POST", data=jpeg(photo))[1].decode()
        assert table.controller.game.holdings[1].shares == {"cosmic": 1, "epic": 2}


def test_photos_to_teach_from_open_the_wizard_which_no_phone_sees(table, phone):
    own, form = phone(begun(table)).connect(), aiohttp.FormData()
    for _photo in range(2):
        form.add_field("photo", jpeg(render(Scene(), DEMO_LOOK, FRAME_SIZE)), filename="../../photo.jpg")
    assert own.fetch("teach/guess", "POST", data=b"")[0] == 403
    assert own.fetch(granted(own, "teach"), "POST", data=form)[0] == 200
    assert len(table.night.teaching.wizard.session.source.paths) == 2
    shown = table.night.teaching.wizard.screen
    own.send(press="next", serial=own.look()["serial"])
    assert (own.state["screen"]["name"], table.night.teaching.wizard.screen.name) == ("at_table", shown.name)


def test_a_backup_carries_games_records_and_profile_to_another_table_but_no_secret(tmp_path, table, phone):
    save_profile(make_lesson(DEMO_LOOK, FRAME_SIZE, cards=()), tmp_path / "profile")
    Records(finished(table).controller.session.archive).rename("=Sam", "Sam")
    own = phone(begun(table)).connect()
    own.sit(0)
    own.send(set="start", value="epic")
    path = granted(own, "backup")
    status, backup = own.fetch(path)
    assert (status, own.fetch(path)[0]) == (200, 403)
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        text = b"".join(archive.read(name) for name in archive.namelist() if name != "profile.zip").decode()
    assert "StartNoted" not in text and own.address.rsplit("/", 1)[1] not in text
    assert "put it aside" in own.send(ask="restore")["refused"]
    assert table.screen.name != "consent"

    with staged(tmp_path / "other", tmp_path / "other" / "profile", phones=LOOPBACK) as other:
        host = phone(other).connect()
        for added in (2, 0):
            assert json.loads(host.fetch(granted(host, "restore"), "POST", data=backup)[1]) == {
                "said": f"Games added: {added}."
            }
        other.wait_until(lambda: other.night.profile)
        assert json.loads(host.fetch("records")[1])["players"][0]["name"] == "Sam"
        assert other.screen.rows[0].key == "resume"
        assert host.fetch(granted(host, "restore"), "POST", data=backup[:-99])[0] == 400


def test_the_stored_sample_of_format_1_opens(tmp_path):
    backup = read_backup(SAMPLES / "backup-1.zip", tmp_path)
    assert [(game.finished, game.events > 1) for game in backup.games] == [(True, True), (False, True)]
    assert json.loads(backup.games[0].result)["winners"] and "records" in backup.memories


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        ({"format": 99, "games": []}, "format 99"),
        ({"games": [{"id": 1}]}, "token"),
        ([], "backup.json"),
        ({"games": [], "memories": 3}, "damaged"),
    ],
)
def test_a_damaged_backup_is_refused_by_cause(tmp_path, index, cause):
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as archive:
        archive.writestr("backup.json", json.dumps(index))
    with pytest.raises(InputError, match=cause):
        read_backup(tmp_path / "backup.zip", tmp_path)
