"""A phone's camera app, played by a server on loopback."""

import base64
import queue
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import cv2
import numpy as np
import pytest

from table_assistant.core.errors import DeviceError, InputError
from table_assistant.devices import stream
from table_assistant.devices.cameras import open_camera
from table_assistant.devices.feed import Feed
from table_assistant.devices.recordings import film_frames
from table_assistant.formats.settings import Settings, load_settings

PATIENCE_SECONDS = 30


class CameraApp(BaseHTTPRequestHandler):
    def do_GET(self):
        app = self.server
        app.login = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic ")).decode()
        if self.path == "/slow":
            app.ending.wait(0.3)
        self.send_response(
            401 if self.path == "/locked" and self.headers["Authorization"] != "Basic YTpiQA==" else 200
        )
        kinds = {"/shot.jpg": "image/jpeg", "/": "text/html"}
        self.send_header("Content-Type", kinds.get(self.path, "multipart/x-mixed-replace; boundary=--edge"))
        self.end_headers()
        with suppress(OSError):
            while app.shade is not None:
                jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), app.shade, np.uint8))[1].tobytes()
                length = b"" if self.path == "/bare" else b"Content-Length: %d\r\n" % len(jpeg)
                part = b"--edge\r\nContent-Type: image/jpeg\r\n" + length + b"\r\n" + jpeg + b"\r\n"
                self.wfile.write(jpeg if self.path in kinds else b"" if app.is_frozen else part)
                if self.path in kinds or app.ending.wait(0.01):
                    return

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def app():
    with ThreadingHTTPServer(("127.0.0.1", 0), CameraApp) as server:
        server.shade, server.is_frozen, server.ending = 40, False, threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.ending.set()
        server.shutdown()


def shades(camera, until):
    return [
        int(camera.frame().mean()) for _frame in iter(lambda: abs(camera.frame().mean() - until) < 3, True)
    ]


@pytest.mark.parametrize("path", ["/video", "/bare", "/shot.jpg"])
def test_frames_come_however_the_app_sends_them(app, path):
    with closing(open_camera(app.address + path, Settings())) as camera:
        assert camera.frame().shape == (48, 64, 3)
        app.shade = 200
        assert set(shades(camera, 200)) <= {40, 200}


def test_frames_that_came_while_nobody_looked_are_dropped():
    given, is_given = queue.SimpleQueue(), threading.Event()

    def frames(_camera):
        yield lambda: "first"
        for name in iter(given.get, None):
            yield lambda name=name: name
        is_given.set()
        given.get()

    camera = stream.StreamCamera("app", frames)
    for name in ("old", "older", "newest", None):
        given.put(name)
    assert is_given.wait(PATIENCE_SECONDS) and camera.frame() == "newest"
    given.put(None)


def test_the_decoder_that_rtsp_uses_gives_the_present_picture(app):
    with closing(
        stream.StreamCamera("app", lambda camera: stream._decoded_frames(f"{app.address}/video", camera))
    ) as camera:
        app.shade = 200
        shades(camera, 200)
        assert camera.frame().mean() > 190


def test_a_frozen_stream_is_lost_and_found_again(app, monkeypatch):
    monkeypatch.setattr(stream, "SILENCE_SECONDS", 0.5)
    lost = queue.SimpleQueue()
    feed = Feed(
        lambda: open_camera(f"{app.address}/video", Settings()),
        tuple,
        lost.put,
        frame_seconds=0.01,
        retry_seconds=0.01,
    )
    with closing(feed):
        feed.start()
        for is_frozen in (True, False):
            app.is_frozen = is_frozen
            assert lost.get(timeout=PATIENCE_SECONDS) == is_frozen


def test_a_password_is_sent_and_never_shown(app):
    address = app.address.replace("//", "//a:{}@") + "/locked"
    with closing(open_camera(address.format("b%40"), Settings())) as camera:
        assert camera.name == app.address
    with pytest.raises(DeviceError, match=f"^{app.address}: it answers 401") as refusal:
        open_camera(address.format("wrong"), Settings())
    assert "wrong" not in str(refusal.value)


@pytest.mark.parametrize("password", ["p#ss", "12#4", "p?s=s", "p/ss", "p@ss", "[p:s s]", "암호"])
def test_a_password_may_hold_any_character(app, password):
    address = app.address.replace("//", f"//me@home:{password}@") + "/video?user=me@home&pwd=a b"
    with closing(open_camera(address, Settings())) as camera:
        assert (camera.name, app.login) == (app.address, f"me@home:{password}")


@pytest.mark.parametrize(
    "typed",
    [
        "admin:hunter2@{}/video",
        "admin;hunter2@{}",
        "htp://admin:hunter2@{}",
        "http:/admin:hunter2@{}",
        "http//admin:hunter2{}",
        "admin:hunter2{}",
        "http://admin:hunter2{}",
        "http://admin hunter2 {}",
        "http://admin:12/hunter2@{}",
        "http://admin:hunter2#@{}x",
        "http://admin:hunter2@[{}",
        "http://{}@admin:hunter2",
        "{}/video?user=admin&pwd=hunter2",
        f"admin:hunter2{'x' * 300}@{{}}",
    ],
    ids=lambda typed: typed[:40],
)
def test_no_slip_in_an_address_shows_its_password(app, tmp_path, capfd, typed):
    typed, path = typed.format(app.address.removeprefix("http://")), tmp_path / "settings.toml"
    lines = [
        'camera = "{}"',
        "camera = {}",
        'camera = "{}',
        'webcam = "{}"',
        'phones = "{}"',
        'language = "{}"',
    ]
    for line in [*lines, ""]:
        path.write_text(line.format(typed))
        with pytest.raises((InputError, DeviceError)) as refusal:
            open_camera(None if line else typed, load_settings(path))
        assert "hunter2" not in str(refusal.value)
    with pytest.raises(InputError) as refusal:
        film_frames(Path(typed))
    assert "hunter2" not in f"{refusal.value}{capfd.readouterr()}"


def test_the_first_frame_may_take_longer_than_a_later_one(app, monkeypatch):
    monkeypatch.setattr(stream, "SILENCE_SECONDS", 0.05)
    with closing(open_camera(f"{app.address}/slow", Settings())) as camera:
        assert camera.name == app.address


def test_rtsp_without_ffmpeg_names_the_cause(app, monkeypatch):
    monkeypatch.setattr(stream, "has_ffmpeg", lambda: False)
    with pytest.raises(DeviceError, match="RTSP needs FFmpeg"):
        open_camera(app.address.replace("http", "rtsp"), Settings())


def test_addresses_that_give_no_video_are_refused_by_cause(app):
    with pytest.raises(DeviceError, match="text/html, not video"):
        open_camera(app.address, Settings())
    with pytest.raises(InputError, match="no address like"):
        open_camera("http://127.0.0.1:port/video", Settings())


def test_the_settings_take_a_stream_and_the_phones(tmp_path):
    (path := tmp_path / "settings.toml").write_text('camera = "RTSP://10.0.0.2/Live"\nphones = "10.0.0.1:80"')
    assert (load_settings(path).camera, load_settings(path).phones) == (
        "RTSP://10.0.0.2/Live",
        ("10.0.0.1", 80),
    )
