import json
import queue

import cv2
import numpy as np
import pygame
import pytest
from gpiozero import LED

from table_assistant.app.doctor import screen, wiring
from table_assistant.cli import main
from table_assistant.commands import doctor as command
from table_assistant.core.inputs import Press
from table_assistant.devices import buzzer, pi
from table_assistant.formats.settings import Settings, default_settings_path
from table_assistant.screens.requests import Chime
from table_assistant.store.profiles import save_profile
from tests.vision.tables import frame, lesson

PINS = Settings().pins


def chequers():
    squares = np.random.default_rng(1).integers(20, 230, (9, 16, 3), dtype=np.uint8)
    return cv2.resize(squares, (480, 270), interpolation=cv2.INTER_NEAREST)


def write_settings(text):
    default_settings_path().parent.mkdir(parents=True, exist_ok=True)
    default_settings_path().write_text(text)


@pytest.fixture(autouse=True)
def a_display(monkeypatch):
    monkeypatch.setattr(screen, "has_display", lambda: True)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(800, 480)])


@pytest.fixture
def doctor(capsys):
    """The exit status, and the results by name. Whatever is wrong must say how to mend it."""

    def doctor(*flags, camera="none"):
        status = main(["doctor", "--json", *map(str, flags), *(["--camera", str(camera)] if camera else [])])
        report = json.loads(capsys.readouterr().out)
        assert report["ok"] == (status == 0)
        assert all(check["mend"] for check in report["checks"] if check["status"] in ("warning", "failed"))
        return status, {check["check"]: f"{check['status']}: {check['detail']}" for check in report["checks"]}

    return doctor


@pytest.fixture
def fingers(monkeypatch, pins):
    """Which pin is pressed when each button is asked for."""
    wired = {press.name: pin for press, pin in PINS.items()}

    def answer(request):
        if pin := wired[request.split()[1]]:
            pins.pin(pin).drive_low()
            pins.pin(pin).drive_high()

    monkeypatch.setattr(command, "_ask", answer)
    return wired


def test_a_sound_pi_passes_and_nothing_is_written(doctor, bench, fingers, tmp_path, monkeypatch):
    monkeypatch.setitem(buzzer.TUNES, Chime.SPLIT, ((1000, 0),))
    write_settings("buzzer_pin = 24")
    bench.scene = chequers() / 120
    status, found = doctor("--data-dir", tmp_path / "data", camera=None)
    assert status == 0
    assert found["camera"] == "ok: Pi camera imx708, 480x270"
    assert found["focus"] == "ok: sharp, lens held at about 80 cm"
    assert found["DOWN button"] == "ok: GPIO 26 (header pin 37)"
    assert found["profile"].startswith("warning: nothing is taught")
    for check in ("settings", "data folder", "display", "light", "buzzer", "NEXT button", "BACK button"):
        assert found[check].startswith("ok")
    assert not (tmp_path / "data").exists()


def test_the_plain_report_says_how_to_mend_and_a_missing_device_is_status_3(capsys, monkeypatch):
    monkeypatch.setattr(screen, "has_display", lambda: False)
    assert main(["doctor"]) == 3
    printed = capsys.readouterr()
    assert "FAILED   display      no display that anybody would see" in printed.out
    assert "-> On a desktop" in printed.out
    assert printed.err == "table-assistant: failed: display, camera\n"


def test_a_pi_with_no_camera_is_told_the_reason(doctor, on_a_pi):
    write_settings("buttons = false")
    assert "picamera2 cannot be loaded" in doctor(camera=None)[1]["camera"]


def test_a_loose_ribbon_fails_and_a_lens_that_finds_nothing_warns(doctor, bench):
    bench.focus_state = 3
    assert doctor(camera="pi")[1]["focus"] == "warning: the lens found nothing to focus on"
    bench.is_connected = False
    status, found = doctor(camera="pi")
    assert (status, found["camera"][:30]) == (3, "failed: Pi camera: no picture ")


@pytest.mark.parametrize(
    ("spoil", "check", "verdict"),
    [
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4), "focus", "warning: blurred"),
        (lambda picture: picture // 5, "light", "warning: dark"),
        (lambda picture: cv2.add(picture, np.full_like(picture, 200)), "light", "warning: glare"),
    ],
)
def test_a_poor_picture_is_a_warning(doctor, tmp_path, spoil, check, verdict):
    cv2.imwrite(str(tmp_path / "table.png"), spoil(chequers()))
    status, found = doctor(camera=tmp_path / "table.png")
    assert (status, found[check][: len(verdict)]) == (0, verdict)


def test_swapped_and_dead_buttons_are_told_apart(doctor, fingers):
    fingers.update(NEXT=PINS[Press.BACK], BACK=PINS[Press.NEXT], UP=None)
    status, found = doctor("--wait", "0.01")
    assert status == 3
    assert found["NEXT button"] == "failed: the press came on GPIO 6 (header pin 31), which is BACK"
    assert found["BACK button"] == "failed: the press came on GPIO 5 (header pin 29), which is NEXT"
    assert found["UP button"] == "failed: no press on GPIO 16 (header pin 36)"
    assert found["DOWN button"].startswith("ok")


def test_a_button_that_is_still_repeating_is_not_taken_for_the_next():
    presses = queue.SimpleQueue()
    for press in (Press.UP, Press.UP, Press.MENU):
        presses.put(press)
    assert wiring._next_new_press(presses, {Press.UP}, 0) is Press.NEXT


def test_skipping_the_presses_still_finds_a_stuck_button_and_a_taken_pin(doctor, pins, monkeypatch):
    monkeypatch.setattr(pins.pin(PINS[Press.BACK]), "_get_state", lambda: 0)
    status, found = doctor("--skip-buttons")
    assert (status, found["NEXT button"][:7]) == (3, "skipped")
    assert found["BACK button"].endswith("is down before anyone presses it")
    with LED(PINS[Press.UP]):
        assert doctor("--skip-buttons")[1]["buttons"].startswith("failed: the UP button on GPIO 16")


def test_ctrl_c_skips_the_rest_of_the_buttons(doctor, pins, monkeypatch):
    def interrupt(_request):
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "_ask", interrupt)
    status, found = doctor()
    assert (status, {found[f"{press.name} button"][:7] for press in PINS}) == (0, {"skipped"})


def test_a_screen_on_its_side_wants_rotation(doctor, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(720, 1280)])
    assert doctor()[1]["display"].startswith("warning: dummy, 720x1280")
    write_settings("rotation = 270")
    assert doctor()[1]["display"].startswith("ok: dummy, 1280x720")


def test_a_missing_hangul_font_is_a_warning(doctor, monkeypatch):
    monkeypatch.setattr(screen, "hangul_font", lambda: None)
    assert doctor()[1]["fonts"].startswith("warning")


@pytest.mark.parametrize(("text", "check"), [("rotaton = 90", "settings"), ('rules = "gone.toml"', "rules")])
def test_a_bad_file_is_status_2_and_the_rest_is_still_checked(doctor, text, check):
    write_settings(text)
    status, found = doctor(camera=None)
    assert (status, found[check][:6], found["display"][:2]) == (2, "failed", "ok")


def test_a_damaged_database_and_profile_are_reported_and_left_alone(doctor, tmp_path):
    (tmp_path / "data" / "profile").mkdir(parents=True)
    files = [tmp_path / "data" / "games.sqlite3", tmp_path / "data" / "profile" / "profile.json"]
    for file in files:
        file.write_text("not what it should be")
    status, found = doctor("--data-dir", tmp_path / "data")
    assert (status, found["data folder"][:6], found["profile"][:6]) == (2, "failed", "failed")
    assert [file.read_text() for file in files] == ["not what it should be"] * 2


def test_the_read_only_overlay_is_noticed_on_a_pi(tmp_path, monkeypatch, on_a_pi):
    monkeypatch.setattr(pi, "MOUNTS_FILE", tmp_path / "mounts")
    pi.MOUNTS_FILE.write_text("/dev/mmcblk0p2 / ext4 rw 0 0\noverlay /srv/box overlay rw 0 0\n")
    assert not pi.has_overlay_root()
    pi.MOUNTS_FILE.write_text("/dev/mmcblk0p2 /media/root-ro ext4 ro 0 0\noverlayroot / overlay rw 0 0\n")
    assert pi.has_overlay_root()


@pytest.mark.parametrize(
    ("place", "status", "detail"),
    [((0.2, 0.25), "ok", "on the disc"), ((0.75, 0.2), "failed", "75% across"), (None, "failed", "no touch")],
)
def test_a_touch_must_land_on_the_disc(monkeypatch, place, status, detail):
    def ask(_request):
        if place:
            pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, touch_id=1, x=place[0], y=place[1]))

    monkeypatch.setattr(screen, "has_display", lambda: True)
    assert screen.check_touch(Settings(), 1, ask).status == "skipped"
    monkeypatch.setattr(screen, "touch_screens", lambda: 1)
    result = screen.check_touch(Settings(), 0.05, ask)
    assert (result.status, detail in result.detail) == (status, True)


def test_a_camera_that_mirrors_is_named(doctor, tmp_path):
    save_profile(lesson(), tmp_path / "profile")
    cv2.imwrite(str(tmp_path / "table.png"), frame()[:, ::-1])
    assert "mirrors" in doctor("--profile", tmp_path / "profile", camera=tmp_path / "table.png")[1]["board"]
