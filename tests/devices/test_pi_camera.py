import pytest

from table_assistant.core.errors import DeviceError
from table_assistant.devices.cameras import open_camera
from table_assistant.devices.pi_camera import CHANGED_FRAMES, Focus, PiCamera
from table_assistant.formats.settings import Settings
from tests.devices.fakes import EXPOSURE_CONTROLS, GREY, MODULE_1, MODULE_2, MODULE_3


def brightness(camera, frames=1):
    return [camera.frame() for _ in range(frames)][-1].mean()


@pytest.mark.parametrize(
    ("modes", "sensor", "picture"),
    [
        (MODULE_3, (2304, 1296), (2304, 1296)),
        (MODULE_2, (1640, 1232), (1640, 1232)),
        (MODULE_1, (2592, 1944), (2304, 1728)),
        (MODULE_1[:3], (1296, 972), (1296, 972)),
    ],
)
def test_it_takes_the_whole_view_in_the_sensors_own_shape(bench, modes, sensor, picture):
    bench.modes = modes
    PiCamera(Settings())
    configuration = bench.opened[0].configuration
    assert configuration["sensor"] == {"output_size": sensor, "bit_depth": 10}
    assert configuration["main"] == {"size": picture, "format": "RGB888"}
    assert configuration["queue"] is False


@pytest.mark.parametrize(("hertz", "mode", "period"), [(50, 1, 10000), (60, 1, 8333), (0, 0, None)])
def test_anti_flicker_follows_the_mains(bench, hertz, mode, period):
    PiCamera(Settings(mains_hz=hertz))
    applied = bench.opened[0].applied
    assert (applied["AeFlickerMode"], applied.get("AeFlickerPeriod")) == (mode, period)
    assert applied["FrameDurationLimits"][1] > 33_333


def test_the_first_frame_is_already_metered_locked_and_focused(bench):
    camera = PiCamera(Settings())
    assert brightness(camera) == pytest.approx(GREY, abs=2)
    applied = bench.opened[0].applied
    assert applied["ExposureTime"] == pytest.approx(10_000, rel=0.01)
    assert (applied["AnalogueGain"], applied["ColourGains"], applied["AwbEnable"]) == (2.0, (1.8, 1.6), False)
    assert (applied["AfMode"], applied["LensPosition"]) == (0, 1.25)


@pytest.mark.parametrize("light", [0.3, 4.0])
def test_it_meters_again_when_the_room_changes_but_focuses_only_once(bench, light):
    camera = PiCamera(Settings())
    camera.frame()
    bench.light = light
    assert brightness(camera, CHANGED_FRAMES) != pytest.approx(GREY, abs=50)
    assert brightness(camera) == pytest.approx(GREY, abs=3)
    assert bench.opened[0].searches == 1


def test_a_passing_shadow_and_a_resting_sleeve_leave_the_exposure_alone(bench):
    camera = PiCamera(Settings())
    camera.frame()
    bench.opened[0].set_controls = lambda controls: pytest.fail(f"set {controls}")
    for _ in range(3):
        bench.light = 0.3
        brightness(camera, CHANGED_FRAMES - 1)
        bench.light = 1.0
        camera.frame()
    bench.scene[:, :30] = 0.1
    assert brightness(camera, 3 * CHANGED_FRAMES) < GREY


def test_a_failed_focus_holds_one_metre_and_is_tried_again_in_new_light(bench):
    bench.focus_state, bench.light = 3, 0.3
    camera = PiCamera(Settings())
    camera.frame()
    assert camera.focus == Focus(False, 1.0)
    bench.focus_state, bench.light = 2, 1.0
    brightness(camera, CHANGED_FRAMES + 1)
    assert camera.focus == Focus(True, 1.25)


def test_a_focus_search_that_never_ends_is_given_up(bench):
    bench.focus_state = 1
    camera = PiCamera(Settings())
    camera.frame()
    assert (bench.opened[0].applied["AfMode"], camera.focus) == (0, Focus(False, 1.0))


def test_a_distance_in_the_settings_replaces_the_search(bench):
    PiCamera(Settings(focus_cm=50)).frame()
    assert (bench.opened[0].searches, bench.opened[0].applied["LensPosition"]) == (0, 2.0)


def test_it_sets_no_control_that_the_camera_lacks(bench):
    bench.modes, bench.controls = MODULE_2, EXPOSURE_CONTROLS - {"AeFlickerMode", "AeFlickerPeriod"}
    camera = PiCamera(Settings(focus_cm=50))
    assert brightness(camera) == pytest.approx(GREY, abs=2)
    assert camera.focus is None


def test_a_pulled_cable_is_an_error_and_closing_flushes_first(bench):
    camera = PiCamera(Settings())
    bench.is_connected = False
    with pytest.raises(DeviceError, match=r"no picture for 2 seconds.*ribbon"):
        camera.frame()
    camera.close()
    assert bench.opened[0].endings == ["flush", "stop", "close"]


def test_missing_and_busy_cameras_say_why(bench):
    bench.is_busy = True
    with pytest.raises(DeviceError, match="Pi camera: busy"):
        open_camera(None, Settings())
    bench.listed = []
    with pytest.raises(DeviceError, match="none found"):
        open_camera("pi", Settings())
    assert open_camera(None, Settings()) is None


def test_a_webcam_that_libcamera_lists_is_passed_over(bench):
    bench.listed.insert(0, {"Model": "C920", "Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0"})
    assert open_camera(None, Settings()).name == "Pi camera imx708"
    assert bench.opened[0].number == 1


def test_without_picamera2_only_asking_for_it_is_an_error():
    assert open_camera(None, Settings()) is None
    with pytest.raises(DeviceError, match=r"picamera2 cannot be loaded.*install\.sh"):
        open_camera("pi", Settings())
