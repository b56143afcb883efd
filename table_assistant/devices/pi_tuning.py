"""Exposure, white balance and focus of a Pi camera: found once, then held while the room stays the same.

Left on automatic, all three would hunt whenever a hand reached in, and a still table would never look still.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from table_assistant.formats.settings import Settings
from table_assistant.vision.lesson import Image

# Ten frames a second costs little, and lifts the video configuration's 33 ms limit on exposure.
FRAME_MICROSECONDS = 100_000

# Counted in the sensor's frames.
CONTROL_DELAY_FRAMES = 6  # before a control shows in the metadata
STEADY_FRAMES = 4
MOST_METERING_FRAMES = 40
MOST_FOCUS_FRAMES = 60
STEADY_SPREAD = 0.01  # white balance creeps to its goal, a twentieth of the way each frame

# Counted in the frames that we take. A reaching arm is gone sooner, and rarely moves the median.
CHANGED_FRAMES = 8
CHANGED_SHARE = 0.2
DARKEST_LEVEL = 40  # below this, sensor noise alone is a large share
SAMPLE_STEP = 32

FALLBACK_DIOPTRES = 1.0  # one metre, about the height of a stand

# libcamera's enumerations.
AUTOMATIC = 0
FLICKER_OFF, FLICKER_MANUAL = 0, 1
AF_MANUAL, AF_AUTO = 0, 1
AF_START = 0
AF_SCANNING, AF_FOCUSED, AF_FAILED = 1, 2, 3


@dataclass(frozen=True)
class Focus:
    is_found: bool
    dioptres: float  # one over the distance in metres


class Tuner:
    def __init__(self, camera: Any, settings: Settings, *, wait: float) -> None:
        self.focus: Focus | None = None
        self._camera, self._settings, self._wait = camera, settings, wait
        self._levels: NDArray[np.float64] | None = None  # of the first frame after metering
        self._changed_frames = CHANGED_FRAMES

    def opening_controls(self) -> dict[str, Any]:
        controls: dict[str, Any] = {"FrameDurationLimits": (FRAME_MICROSECONDS, FRAME_MICROSECONDS)}
        if hertz := self._settings.mains_hz:
            # Lamps pulse twice in each cycle of the mains.
            controls |= {"AeFlickerMode": FLICKER_MANUAL, "AeFlickerPeriod": round(1e6 / (2 * hertz))}
        else:
            controls["AeFlickerMode"] = FLICKER_OFF
        return self._supported(controls)

    def adjust(self) -> None:
        """Before each frame. Takes a second or more the first time, and after the room has changed."""
        if self._changed_frames < CHANGED_FRAMES:
            return
        self._meter()
        # A search that failed, as one does in the dark, gets another try in the new light.
        if "LensPosition" in self._camera.camera_controls and not (self.focus and self.focus.is_found):
            self.focus = self._find_focus()
            self._set({"AfMode": AF_MANUAL, "LensPosition": self.focus.dioptres})
        for _ in range(CONTROL_DELAY_FRAMES):
            self._metadata()
        self._levels, self._changed_frames = None, 0

    def notice(self, picture: Image) -> None:
        """After each frame: counts how long the brightness or colour has been away from what was metered."""
        levels = np.median(picture[::SAMPLE_STEP, ::SAMPLE_STEP].reshape(-1, 3), axis=0)
        if self._levels is None:
            self._levels = levels
        change = np.abs(levels - self._levels) / np.maximum(self._levels, DARKEST_LEVEL)
        self._changed_frames = self._changed_frames + 1 if change.max() > CHANGED_SHARE else 0

    def _meter(self) -> None:
        # Zero means automatic in every picamera2; the newer ones turn it into libcamera's mode controls.
        self._set({"ExposureTime": AUTOMATIC, "AnalogueGain": float(AUTOMATIC), "AwbEnable": True})
        recent: deque[tuple[float, ...]] = deque(maxlen=STEADY_FRAMES)
        for count in range(1, MOST_METERING_FRAMES + 1):
            metadata = self._metadata()
            light = metadata["ExposureTime"] * metadata["AnalogueGain"]
            recent.append((light, *metadata.get("ColourGains", (1.0, 1.0))))
            is_steady = (np.ptp(recent, axis=0) <= STEADY_SPREAD * np.mean(recent, axis=0)).all()
            if is_steady and count >= CONTROL_DELAY_FRAMES + STEADY_FRAMES:
                break
        held = ("ExposureTime", "AnalogueGain", "ColourGains")
        self._set({"AwbEnable": False} | {name: metadata[name] for name in held if name in metadata})

    def _find_focus(self) -> Focus:
        if centimetres := self._settings.focus_cm:
            return Focus(True, 100 / centimetres)
        # Frame by frame, not by autofocus_cycle(), so that a pulled cable is noticed as quickly as ever.
        self._set({"AfMode": AF_AUTO, "AfTrigger": AF_START})
        has_started = False
        for count in range(MOST_FOCUS_FRAMES):
            metadata = self._metadata()
            state = metadata.get("AfState")
            has_started = has_started or state == AF_SCANNING or count > CONTROL_DELAY_FRAMES
            if has_started and state == AF_FOCUSED:
                return Focus(True, metadata["LensPosition"])
            if has_started and state == AF_FAILED:
                break
        return Focus(False, FALLBACK_DIOPTRES)

    def _metadata(self) -> Mapping[str, Any]:
        metadata: Mapping[str, Any] = self._camera.capture_metadata(wait=self._wait)
        return metadata

    def _set(self, controls: Mapping[str, Any]) -> None:
        self._camera.set_controls(self._supported(controls))

    def _supported(self, controls: Mapping[str, Any]) -> dict[str, Any]:
        """picamera2 raises for a control that this camera lacks."""
        known = self._camera.camera_controls
        return {name: value for name, value in controls.items() if name in known}
