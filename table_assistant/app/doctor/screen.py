"""Checks of the display driver, the fonts, the speaker and the voice."""

import os

import pygame

from table_assistant.app.doctor.finding import Finding, Status
from table_assistant.core.language import _, locale_language, translated
from table_assistant.display import theme
from table_assistant.display.fonts import hangul_font, latin_font
from table_assistant.display.quiet import muted_stderr
from table_assistant.display.speech_engines import SpeechError, engines
from table_assistant.display.voice import spoken
from table_assistant.display.window import has_display
from table_assistant.formats.settings import Settings

NO_DISPLAY_MEND = (
    "On a desktop, run this in a terminal there, not over SSH. On Pi OS Lite, plug the screen in, quit the "
    "assistant, and use the table-assistant that hardware/install.sh installs: pip's pygame cannot draw "
    "without a desktop. Screens on the SPI pins do not work."
)


@muted_stderr()
def check_display(settings: Settings) -> Finding:
    if not has_display():
        asked = os.environ.get("SDL_VIDEODRIVER")
        cause = f" (SDL_VIDEODRIVER is {asked})" if asked else ""
        return Finding("display", Status.FAILED, f"no display that anybody would see{cause}", NO_DISPLAY_MEND)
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
        return Finding("display", Status.WARNING, detail, mend)
    if width < theme.DESIGN_SIZE[0] or height < theme.DESIGN_SIZE[1]:
        mend = "Text will be small: use a screen of at least {}x{}.".format(*theme.DESIGN_SIZE)
        return Finding("display", Status.WARNING, detail, mend)
    return Finding("display", Status.OK, detail)


def check_fonts() -> Finding:
    if hangul := hangul_font():
        return Finding("fonts", Status.OK, f"{latin_font().name}, and {hangul.name} for Hangul")
    detail = f"{latin_font().name}, and none for Hangul: Korean screens and names cannot be drawn"
    mend = "Run `sudo apt install fonts-nanum`; on other systems, install Noto Sans KR."
    return Finding("fonts", Status.WARNING, detail, mend)


@muted_stderr()
def check_speaker(settings: Settings) -> Finding:
    if not settings.sound:
        return Finding("speaker", Status.SKIPPED, "sound is off in the settings")
    try:
        pygame.mixer.init()
    except (pygame.error, NotImplementedError):  # the second: a pygame built without its mixer
        if settings.buzzer_pin is not None:
            return Finding("speaker", Status.SKIPPED, "no sound device; the buzzer plays the chimes")
        mend = "For chimes, plug in a USB speaker, or wire a buzzer and set buzzer_pin."
        return Finding("speaker", Status.WARNING, "no sound device", mend)
    pygame.mixer.quit()
    return Finding("speaker", Status.OK, "a sound device opens")


def check_voice(settings: Settings) -> Finding:
    if not settings.sound:
        return Finding("voice", Status.SKIPPED, "sound is off in the settings")
    language, faults = settings.language or locale_language(), []
    for engine in engines(language, settings.voices):
        try:
            engine.render(spoken(translated(_("The market is open."), language), language))
        except SpeechError as error:
            faults.append(str(error))
        else:
            return Finding(
                "voice", Status.WARNING if faults else Status.OK, "; ".join([engine.name, *faults])
            )
        finally:
            engine.close()
    detail = "; ".join(faults) or "no speech engine, so there are only chimes"
    return Finding(
        "voice", Status.WARNING, detail, "Run `sudo apt install espeak-ng`, or hardware/install.sh."
    )
