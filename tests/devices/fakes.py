"""A stand-in for picamera2 whose picture answers to the light and to its controls."""

from types import SimpleNamespace

import numpy as np


def _modes(*rows):
    return [{"size": size, "bit_depth": bits, "crop_limits": crop} for size, bits, crop in rows]


MODULE_3 = _modes(  # the Wide has the same sensor
    ((1536, 864), 10, (768, 432, 3072, 1728)),
    ((2304, 1296), 10, (0, 0, 4608, 2592)),
    ((4608, 2592), 10, (0, 0, 4608, 2592)),
)
MODULE_2 = _modes(
    *(
        (size, bits, crop)
        for bits in (8, 10)
        for size, crop in (
            ((640, 480), (1000, 752, 1280, 960)),
            ((1640, 1232), (0, 0, 3280, 2464)),
            ((1920, 1080), (680, 692, 1920, 1080)),
            ((3280, 2464), (0, 0, 3280, 2464)),
        )
    )
)
MODULE_1 = _modes(
    ((640, 480), 10, (16, 0, 2560, 1920)),
    ((1296, 972), 10, (0, 0, 2592, 1944)),
    ((1920, 1080), 10, (348, 434, 1928, 1080)),
    ((2592, 1944), 10, (0, 0, 2592, 1944)),
)
EXPOSURE_CONTROLS = {
    "FrameDurationLimits",
    "ExposureTime",
    "AnalogueGain",
    "AwbEnable",
    "ColourGains",
    "AeFlickerMode",
    "AeFlickerPeriod",
}
FOCUS_CONTROLS = {"AfMode", "AfTrigger", "LensPosition"}
GREY = 120


class Bench:
    """The room and the camera in it. `library` goes where the picamera2 module would."""

    def __init__(self):
        self.listed = [{"Model": "imx708", "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}]
        self.modes, self.controls = MODULE_3, EXPOSURE_CONTROLS | FOCUS_CONTROLS
        self.light, self.scene = 1.0, np.ones((72, 128, 3))
        self.is_connected, self.is_busy, self.focus_state = True, False, 2
        self.opened = []

        def open_camera(number):
            if self.is_busy:
                raise RuntimeError("Camera __init__ sequence did not complete.") from RuntimeError("busy")
            self.opened.append(FakePicamera2(self, number))
            return self.opened[-1]

        open_camera.global_camera_info = lambda: self.listed
        self.library = SimpleNamespace(Picamera2=open_camera)


class FakePicamera2:
    def __init__(self, bench, number):
        self.bench, self.number = bench, number
        self.sensor_modes, self.camera_controls = bench.modes, dict.fromkeys(bench.controls)
        self.applied, self.endings = {}, []
        self.exposure, self.scanning, self.searches = 1000.0, 0, 0

    def create_video_configuration(self, **options):
        return options

    def configure(self, configuration):
        self.configuration = configuration
        self.set_controls(configuration["controls"])

    def camera_configuration(self):
        return self.configuration

    def set_controls(self, controls):
        if unknown := controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self.applied |= controls
        if "AfTrigger" in controls:
            self.scanning, self.searches = 12, self.searches + 1

    def start(self):
        pass

    def capture_metadata(self, *, wait):
        if not self.bench.is_connected:
            raise TimeoutError
        automatic = self.exposure + (10_000 / self.bench.light - self.exposure) * 0.3
        self.exposure = self.applied.get("ExposureTime") or automatic
        self.scanning = max(self.scanning - 1, 0)
        return {
            "ExposureTime": round(self.exposure),
            "AnalogueGain": 2.0,
            "ColourGains": (1.8, 1.6),
            "AfState": 1 if self.scanning else self.bench.focus_state,
            "LensPosition": 7.0 if self.scanning else 1.25,
        }

    def capture_array(self, stream, *, wait):
        level = GREY * self.bench.light * self.capture_metadata(wait=wait)["ExposureTime"] / 10_000
        return np.clip(self.bench.scene * level, 0, 255).astype(np.uint8)

    def cancel_all_and_flush(self):
        self.endings.append("flush")

    def stop(self):
        self.endings.append("stop")

    def close(self):
        self.endings.append("close")
