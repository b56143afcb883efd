"""All that is heard, as the menu has it: chimes on the speaker and the buzzer, and the voice."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from table_assistant.display.sounds import Speaker
from table_assistant.display.speech_engines import engines
from table_assistant.display.voice import Voice
from table_assistant.screens.preferences import LOUDEST, Preferences, Sound
from table_assistant.screens.requests import Chime, Headline


class SoundSystem:
    def __init__(self, buzzers: Sequence[Callable[[Chime], None]] = (), voices: Path | None = None) -> None:
        self._speaker, self._buzzers = Speaker(), buzzers
        self._voice = Voice(self._speaker, partial(engines, voices=voices))
        self._sound = Sound.VOICE

    def follow(self, preferences: Preferences) -> None:
        self._sound = preferences.sound
        self._speaker.loudness = (preferences.volume / LOUDEST) ** 2  # so that the steps sound even
        if self._sound is not Sound.VOICE:
            self._voice.hush()

    def chime(self, chime: Chime) -> None:
        for play in () if self._sound is Sound.OFF else (self._speaker.play, *self._buzzers):
            play(chime)

    def say(self, headline: Headline, language: str) -> None:
        if self._sound is Sound.VOICE:
            self._voice.say(headline, language)

    def close(self) -> None:
        self._voice.close()
        self._speaker.close()
