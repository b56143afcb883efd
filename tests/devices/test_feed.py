import queue
import threading
from contextlib import closing

import cv2
import numpy as np
import pytest

from table_assistant.core.errors import DeviceError
from table_assistant.devices.cameras import open_camera
from table_assistant.devices.feed import Feed
from table_assistant.devices.recordings import SourceGone
from table_assistant.formats.settings import Settings


class Scripted:
    """Gives or raises each step in turn, and then ends."""

    name = "scripted"

    def __init__(self, *steps):
        self.steps, self.threads, self.is_closed = list(steps), set(), False

    def frame(self):
        self.threads.add(threading.current_thread())
        return outcome(self.steps.pop(0)) if self.steps else None

    def close(self):
        self.threads.add(threading.current_thread())
        self.is_closed = True


def outcome(step):
    if isinstance(step, Exception):
        raise step
    return step


def feed_of(*openings, frame_seconds=0.001, keeps_looking=False):
    heard, waiting = queue.SimpleQueue(), list(openings)
    feed = Feed(
        lambda: outcome(waiting.pop(0)),
        heard.put,
        lambda is_lost: heard.put("lost" if is_lost else "back"),
        on_found=heard.put if keeps_looking else None,
        frame_seconds=frame_seconds,
        retry_seconds=0,
    )
    return feed, heard


def take(heard, count):
    return [heard.get(timeout=30) for _ in range(count)]


def test_one_thread_that_is_not_ours_asks_and_closes_the_camera():
    camera = Scripted(1, 2)
    feed, heard = feed_of(camera)
    with closing(feed):
        assert feed.start() == "scripted"
        assert take(heard, 4) == [1, 2, 2, 2]
        assert feed.latest == 2
    assert camera.is_closed
    assert len(camera.threads) == 1
    assert threading.current_thread() not in camera.threads


def test_a_loss_is_told_once_and_the_camera_comes_back_by_itself(caplog):
    cameras = Scripted(1, DeviceError("cable")), Scripted(DeviceError("still")), Scripted(2, 3)
    feed, heard = feed_of(cameras[0], DeviceError("gone"), None, *cameras[1:])
    with closing(feed):
        feed.start()
        assert take(heard, 5) == [1, "lost", 2, "back", 3]
    assert all(camera.is_closed for camera in cameras)
    assert caplog.messages == ["cable"]


def test_an_unforeseen_error_is_logged_in_full_and_survived(caplog):
    feed, heard = feed_of(Scripted(KeyError("odd")), Scripted(1))
    with closing(feed):
        feed.start()
        assert take(heard, 3) == ["lost", 1, "back"]
    assert "Traceback" in caplog.text


def test_it_rests_between_frames_and_closes_without_waiting_for_the_next():
    camera = Scripted(1, 2)
    feed, heard = feed_of(camera, frame_seconds=3600)
    with closing(feed):
        feed.start()
        assert take(heard, 1) == [1]
    assert (camera.steps, camera.is_closed) == ([2], True)


def test_the_first_opening_is_the_callers_to_hear_of():
    assert feed_of(None)[0].start() is None
    with pytest.raises(DeviceError, match="busy"):
        feed_of(DeviceError("busy"))[0].start()


def test_a_camera_that_is_absent_at_the_start_is_looked_for_until_it_comes():
    feed, heard = feed_of(None, DeviceError("busy"), None, Scripted(1), keeps_looking=True)
    with closing(feed):
        assert feed.start() is None
        assert take(heard, 2) == ["scripted", 1]


def test_a_source_that_vanishes_is_lost_and_goes_on_where_it_was_when_it_is_back():
    feed, heard = feed_of(Scripted(1, None, SourceGone("gone"), SourceGone("gone"), None))
    with closing(feed):
        feed.start()
        assert take(heard, 5) == [1, 1, "lost", 1, "back"]


@pytest.mark.parametrize("given", ["1.png", "."])
def test_a_photo_or_a_folder_that_is_removed_says_so(tmp_path, given):
    cv2.imwrite(str(tmp_path / "1.png"), np.zeros((20, 20, 3), np.uint8))
    camera = open_camera(str(tmp_path / given), Settings())
    assert camera.frame() is not None
    (tmp_path / "1.png").unlink()
    with pytest.raises(SourceGone):
        camera.frame()
