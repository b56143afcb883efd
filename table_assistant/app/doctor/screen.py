"""Checks of the display, its touch, the fonts, the speaker and the voice."""

import importlib
import os
import time
from collections.abc import Callable
from contextlib import closing

import pygame

from table_assistant.app.doctor.result import CheckResult, Status
from table_assistant.core.errors import DeviceError
from table_assistant.core.language import _, locale_language, translated
from table_assistant.display import theme
from table_assistant.display.fonts import hangul_font, latin_font
from table_assistant.display.quiet import muted_stderr
from table_assistant.display.speech_engines import SpeechError, engines
from table_assistant.display.voice import spoken
from table_assistant.display.window import Window, has_display
from table_assistant.formats.settings import Settings

NO_DISPLAY_MEND = (
    "On a desktop, run this in a terminal there, not over SSH. On Pi OS Lite, plug the screen in, quit the "
    "assistant, and use the table-assistant that hardware/install.sh installs: pip's pygame cannot draw "
    "without a desktop. Screens on the SPI pins do not work."
)

TOUCH_TARGET = (0.2, 0.25)  # shares of the picture; no turn or mirror of it leaves this place where it is
TOUCH_REACH = 0.2
NO_TOUCH_MEND = "If the screen has touch, check its USB lead, and that this user is in the group input."


@muted_stderr()
def check_display(settings: Settings) -> CheckResult:
    if not has_display():
        asked = os.environ.get("SDL_VIDEODRIVER")
        cause = f" (SDL_VIDEODRIVER is {asked})" if asked else ""
        return CheckResult(
            "display", Status.FAILED, f"no display that anybody would see{cause}", NO_DISPLAY_MEND
        )
    pygame.display.init()
    try:
        driver, (width, height) = pygame.display.get_driver(), pygame.display.get_desktop_sizes()[0]
    finally:
        pygame.display.quit()
    if settings.rotation in (90, 270):
        width, height = height, width
    detail = f"{driver}, {width}x{height}, pygame {pygame.version.ver}"
    if height > width:
        rotation = "0" if settings.rotation in (90, 270) else "90 or 270"
        mend = f"The picture is taller than it is wide: set rotation to {rotation} in the settings."
        return CheckResult("display", Status.WARNING, detail, mend)
    if width < theme.DESIGN_SIZE[0] or height < theme.DESIGN_SIZE[1]:
        mend = "Text will be small: use a screen of at least {}x{}.".format(*theme.DESIGN_SIZE)
        return CheckResult("display", Status.WARNING, detail, mend)
    return CheckResult("display", Status.OK, detail)


def check_fonts() -> CheckResult:
    if hangul := hangul_font():
        return CheckResult("fonts", Status.OK, f"{latin_font().name}, and {hangul.name} for Hangul")
    detail = f"{latin_font().name}, and none for Hangul: Korean screens and names cannot be drawn"
    mend = "Run `sudo apt install fonts-nanum`; on other systems, install Noto Sans KR."
    return CheckResult("fonts", Status.WARNING, detail, mend)


@muted_stderr()
def check_speaker(settings: Settings) -> CheckResult:
    if not settings.sound:
        return CheckResult("speaker", Status.SKIPPED, "sound is off in the settings")
    try:
        pygame.mixer.init()
    except (pygame.error, NotImplementedError):  # the second: a pygame built without its mixer
        if settings.buzzer_pin is not None:
            return CheckResult("speaker", Status.SKIPPED, "no sound device; the buzzer plays the chimes")
        mend = "For chimes, plug in a USB speaker, or wire a buzzer and set buzzer_pin."
        return CheckResult("speaker", Status.WARNING, "no sound device", mend)
    pygame.mixer.quit()
    return CheckResult("speaker", Status.OK, "a sound device opens")


def check_voice(settings: Settings) -> CheckResult:
    if not settings.sound:
        return CheckResult("voice", Status.SKIPPED, "sound is off in the settings")
    language, faults = settings.language or locale_language(), []
    for engine in engines(language, settings.voices):
        try:
            engine.render(spoken(translated(_("The market is open."), language), language))
        except SpeechError as error:
            faults.append(str(error))
        else:
            return CheckResult(
                "voice", Status.WARNING if faults else Status.OK, "; ".join([engine.name, *faults])
            )
        finally:
            engine.close()
    detail = "; ".join(faults) or "no speech engine, so there are only chimes"
    return CheckResult(
        "voice", Status.WARNING, detail, "Run `sudo apt install espeak-ng`, or hardware/install.sh."
    )


def check_touch(settings: Settings, seconds: float, ask: Callable[[str], None]) -> CheckResult:
    """Shows a disc and waits `seconds` for a finger; 0 only looks for a touch screen."""
    if not has_display():
        return CheckResult("touch", Status.SKIPPED, "there is no display")
    try:
        with muted_stderr():
            window = Window(fullscreen=settings.fullscreen, rotation=settings.rotation)
        with closing(window):
            if not touch_screens():
                return CheckResult(
                    "touch", Status.SKIPPED, "no touch screen; a mouse does the same", NO_TOUCH_MEND
                )
            if seconds:
                ask(f"Touch the yellow disc on the screen within {seconds:g} seconds (Ctrl-C skips this)")
                return _judge_touch(_next_touch(window, seconds))
    except DeviceError as error:
        return CheckResult("touch", Status.FAILED, str(error))
    except KeyboardInterrupt:
        pass
    return CheckResult("touch", Status.SKIPPED, "there is a touch screen; no touch was tried")


def touch_screens() -> int:
    touch = importlib.import_module("pygame._sdl2.touch")
    return sum(touch.get_device(index) != -1 for index in range(touch.get_num_devices()))


def _next_touch(window: Window, seconds: float) -> tuple[float, float] | None:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        width, height = window.surface.get_size()
        window.surface.fill(theme.NIGHT)
        pygame.draw.circle(
            window.surface, "gold", (TOUCH_TARGET[0] * width, TOUCH_TARGET[1] * height), height / 10
        )
        window.flip()
        for event in window.events(left):
            if event.type == pygame.MOUSEBUTTONDOWN and getattr(event, "touch", False):
                return event.pos[0] / width, event.pos[1] / height
    return None


def _judge_touch(place: tuple[float, float] | None) -> CheckResult:
    if place is None:
        mend = "Check the screen's USB or ribbon lead. Until touch works, teach with a USB mouse."
        return CheckResult("touch", Status.FAILED, "no touch was felt", mend)
    if max(abs(felt - wanted) for felt, wanted in zip(place, TOUCH_TARGET, strict=True)) <= TOUCH_REACH:
        return CheckResult("touch", Status.OK, "the touch landed on the disc")
    mend = (
        "Turn the picture only by rotation in the settings, which turns touches too, and not by the system."
    )
    detail = f"the touch landed {place[0]:.0%} across and {place[1]:.0%} down, away from the disc"
    return CheckResult("touch", Status.FAILED, detail, mend)
