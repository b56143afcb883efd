import itertools

import cv2
import numpy as np
import pytest

from table_assistant.core.errors import InputError
from table_assistant.devices.cameras import open_camera
from table_assistant.devices.feed import FRAME_SECONDS
from table_assistant.devices.recordings import (
    LONGEST_STEP_SECONDS,
    PHOTO_SECONDS,
    FolderCamera,
    VideoCamera,
    film_frames,
    film_seconds,
)
from table_assistant.formats.settings import Settings
from table_assistant.vision.watching.motion import SETTLE_SECONDS
from tests.formats.samples import SAMPLES


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def every(seconds):
    return itertools.count(0, seconds).__next__


def play(camera):
    levels = []
    while (frame := camera.frame()) is not None:
        levels.append(round(frame.mean() / 10))
    assert camera.frame() is None
    camera.close()
    return levels


@pytest.fixture
def video(tmp_path):
    """Two and a half seconds at eight frames a second. Each frame's grey is ten times its number."""
    path = tmp_path / "evening.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 8, (64, 48))
    for number in range(20):
        writer.write(grey(10 * number))
    writer.release()
    return path


def test_a_video_plays_at_its_own_pace_however_often_it_is_asked(video):
    assert play(VideoCamera(video, clock=every(1 / 4))) == list(range(0, 20, 2))
    assert play(VideoCamera(video, clock=every(1 / 16))) == [number // 2 for number in range(40)]


def test_a_video_waits_for_a_slow_reader(video):
    assert play(VideoCamera(video, clock=every(30))) == [0, 4, 8, 12, 16]


@pytest.mark.parametrize(("step", "frames"), [(FRAME_SECONDS, 12), (30, 6)])
def test_a_folder_shows_each_photo_for_a_while_in_counting_order(tmp_path, caplog, step, frames):
    for name, level in {"shot10.png": 30, "Shot2.JPG": 20, "shot1.png": 10, ".hidden.png": 90}.items():
        cv2.imwrite(str(tmp_path / name), grey(level))
    (tmp_path / "shot3.jpg").write_text("not a photo")
    (tmp_path / "notes.txt").write_text("nor this")
    assert play(FolderCamera(tmp_path, clock=every(step))) == [1] * frames + [2] * frames + [3] * frames
    assert "shot3.jpg" in caplog.text
    assert "notes.txt" not in caplog.text


def test_a_photo_stays_long_enough_to_count_as_still():
    # One step to see the change, and one after it has settled.
    assert SETTLE_SECONDS + 2 * LONGEST_STEP_SECONDS < PHOTO_SECONDS


def test_one_photo_is_a_still_table(tmp_path):
    cv2.imwrite(str(tmp_path / "table.png"), grey(70))
    camera = open_camera(str(tmp_path / "table.png"), Settings())
    assert camera.frame().mean() == camera.frame().mean() == 70


def test_the_flag_wins_over_the_settings(video):
    assert open_camera(None, Settings(camera=str(video))).name == "evening.avi"
    assert open_camera("none", Settings(camera=str(video))) is None


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.mp4", "no such video or folder"), ("junk.mp4", "not a video"), ("empty", "no photo")],
)
def test_what_cannot_be_played_is_refused_by_name_in_one_message(tmp_path, capfd, name, cause):
    (tmp_path / "junk.mp4").write_text("junk")
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match=f"{name}: {cause}"):
        open_camera(str(tmp_path / name), Settings())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("fps", "shown"), [(10, [0, 2, 5, 7, 10]), (4, list(range(12))), (2, sorted([*range(12)] * 2))]
)
def test_a_film_gets_four_looks_a_second_whatever_its_rate(tmp_path, fps, shown):
    path = tmp_path / "film.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), fps, (64, 48))
    for number in range(12):
        writer.write(grey(10 * number))
    writer.release()
    looks = [(at, round(frame.mean() / 10)) for at, frame in film_frames(path)]
    assert looks == [(look / 4, number) for look, number in enumerate(shown)]
    assert film_seconds(path) == pytest.approx(12 / fps)


def test_a_video_whose_rate_varies_is_timed_by_its_stamps():
    """H.264, with a grey of 40 for each second: 30 frames a second, then 10, none from 4 to 5 s, then 30."""
    path = SAMPLES / "varying-rate.mp4"
    # The gap keeps what the last look before it saw.
    times = pytest.approx([3.75 if 16 <= look < 20 else look / 4 for look in range(24)], abs=0.13)
    assert [frame.mean() / 40 for _at, frame in film_frames(path)][:24] == times
    camera = VideoCamera(path, clock=every(1 / 4))
    assert [camera.frame().mean() / 40 for _look in range(24)] == times


def test_a_video_plays_where_opencv_has_no_ffmpeg(video, monkeypatch):
    real = cv2.VideoCapture

    def without_ffmpeg(source, backend, options):
        return real() if backend == cv2.CAP_FFMPEG else real(source, cv2.CAP_OPENCV_MJPEG, options)

    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend != cv2.CAP_FFMPEG)
    monkeypatch.setattr(cv2, "VideoCapture", without_ffmpeg)
    assert play(VideoCamera(video, clock=every(1 / 4))) == list(range(0, 20, 2))


def test_a_folder_is_a_film_of_its_photos(tmp_path):
    for level in (10, 20):
        cv2.imwrite(str(tmp_path / f"{level}.png"), grey(level))
    looks = [(at, frame.mean()) for at, frame in film_frames(tmp_path)]
    assert looks == [(look / 4, 10 if look < 4 * PHOTO_SECONDS else 20) for look in range(24)]
    assert film_seconds(tmp_path) == 2 * PHOTO_SECONDS


@pytest.mark.parametrize("name", ["gone.mp4", "junk.mp4", "empty", "one.png"])
def test_what_is_no_film_is_refused_by_name_before_the_first_frame(tmp_path, name):
    (tmp_path / "junk.mp4").write_text("junk")
    (tmp_path / "empty").mkdir()
    cv2.imwrite(str(tmp_path / "one.png"), grey(70))
    with pytest.raises(InputError, match=name):
        film_frames(tmp_path / name)
