"""Checks of the camera, and of the light, focus and board in one picture from it."""

from collections.abc import Iterator
from contextlib import closing

from table_assistant.app.doctor.result import CheckResult, Status
from table_assistant.core.errors import DeviceError
from table_assistant.core.teaching import BLUR, GLARE, LIGHT, Aim
from table_assistant.devices.cameras import Camera, ask_for_camera, is_switched_off, open_camera
from table_assistant.devices.pi import pi_model
from table_assistant.devices.pi_camera import Focus, PiCamera
from table_assistant.devices.webcam import Webcam, permission_advice
from table_assistant.formats.settings import Settings
from table_assistant.vision.arrays import mirrored
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Profile
from table_assistant.vision.reader import Reader
from table_assistant.vision.teaching.aim import measure_aim

WEBCAM_WARMING_FRAMES = 8  # a webcam's first pictures are dark and blurred
CAMERA_MEND = 'To play by the buttons alone, set camera = "none" in the settings.'


def check_camera(spec: str | None, settings: Settings, profile: Profile | None) -> Iterator[CheckResult]:
    if is_switched_off(spec, settings):
        yield CheckResult("camera", Status.SKIPPED, "switched off")
        return
    try:
        with closing(_open(spec, settings)) as camera:
            frame = _picture(camera)
    except DeviceError as error:
        yield CheckResult("camera", Status.FAILED, str(error), CAMERA_MEND)
        return
    yield CheckResult("camera", Status.OK, f"{camera.name}, {frame.shape[1]}x{frame.shape[0]}")
    aim = measure_aim(frame)
    yield _check_light(aim)
    yield _check_focus(aim, camera.focus if isinstance(camera, PiCamera) else None)
    yield _check_board(frame, profile)


def _open(spec: str | None, settings: Settings) -> Camera:
    ask_for_camera(spec, settings)
    if camera := open_camera(spec, settings):
        return camera
    if pi_model():
        return PiCamera(settings)  # which says why it was not found
    raise DeviceError(f"none found. Plug in a webcam{permission_advice()}")


def _picture(camera: Camera) -> Image:
    for _ in range(WEBCAM_WARMING_FRAMES if isinstance(camera, Webcam) else 0):
        camera.frame()
    if (frame := camera.frame()) is None:
        raise DeviceError(f"{camera.name}: no picture")
    return frame


def _check_light(aim: Aim) -> CheckResult:
    if aim.light < LIGHT[0]:
        mend = "Uncover the lens, or add a lamp to one side."
        return CheckResult(
            "light", Status.WARNING, f"dark: the bright parts reach {aim.light / 255:.0%}", mend
        )
    if aim.glare > GLARE[0]:
        mend = "Move the lamp aside, or shade it."
        return CheckResult("light", Status.WARNING, f"glare: {aim.glare:.1%} is burnt out", mend)
    return CheckResult("light", Status.OK, "bright enough, and no glare")


def _check_focus(aim: Aim, lens: Focus | None) -> CheckResult:
    if lens and not lens.is_found:
        mend = "Lay the board under the camera in good light and try again, or set focus_cm in the settings."
        return CheckResult("focus", Status.WARNING, "the lens found nothing to focus on", mend)
    held = f", lens held at about {100 / lens.dioptres:.0f} cm" if lens and lens.dioptres > 0 else ""
    if aim.blur <= BLUR[0]:
        return CheckResult("focus", Status.OK, f"sharp{held}")
    lens_mend = "check focus_cm in the settings" if lens else "turn the lens if it is focused by hand"
    mend = f"Lay the board under the camera, peel or wipe the lens, steady the stand, and {lens_mend}."
    return CheckResult("focus", Status.WARNING, f"blurred, or nothing to see{held}", mend)


def _check_board(frame: Image, profile: Profile | None) -> CheckResult:
    if profile is None or not profile.taught.spaces:
        return CheckResult("board", Status.SKIPPED, "no board is taught")
    reader = Reader(profile)
    reading = reader.read(frame, cards=False)
    if not reading.board and reader.read_board(mirrored(frame)).pose:
        mend = "`play` turns it back by itself. Switch the camera's mirroring off before you teach again."
        return CheckResult("board", Status.WARNING, "found, but the camera mirrors its picture", mend)
    if not reading.board:
        mend = "Lay the side that was taught flat, with all its corners in view."
        return CheckResult("board", Status.WARNING, "the taught board is not in the picture", mend)
    spaces = len(profile.taught.spaces)
    return CheckResult(
        "board", Status.OK, f"found, and {spaces - len(reading.unsure)} of {spaces} spaces read"
    )
