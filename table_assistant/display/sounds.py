"""The sound device, if there is one, and the chimes that are synthesised for it."""

import io
import threading
from functools import cache

import numpy as np
import pygame

from table_assistant.display.quiet import muted_stderr
from table_assistant.screens.requests import Chime

_RATE = 44100
_LOUDNESS = 0.5
_ATTACK_SECONDS = 0.004
_RING_SECONDS = 0.35  # that a note sounds on under the next
_OVERTONES = ((1, 1.0), (2, 0.35), (3, 0.12))

# Semitones above concert A, and seconds until the next note.
TUNES: dict[Chime, tuple[tuple[int, float], ...]] = {
    Chime.TICK: ((19, 0.02),),
    Chime.ALERT: ((7, 0.16), (1, 0.22), (7, 0.16), (1, 0.2)),
    Chime.SPLIT: ((3, 0.09), (7, 0.09), (10, 0.09), (15, 0.3)),
    Chime.BANKRUPTCY: ((-2, 0.22), (-3, 0.22), (-4, 0.22), (-5, 0.5)),
    Chime.WINNER: ((3, 0.13), (7, 0.13), (10, 0.13), (15, 0.3), (10, 0.14), (15, 0.14), (19, 0.7)),
}


@cache
def synthesise(chime: Chime, rate: int = _RATE) -> np.ndarray:
    """The chime as 16-bit samples of a small bell."""
    wave = np.zeros(int((sum(seconds for _, seconds in TUNES[chime]) + _RING_SECONDS) * rate) + 1)
    start = 0
    for semitones, seconds in TUNES[chime]:
        time = np.arange(int((seconds + _RING_SECONDS) * rate)) / rate
        phase = 2 * np.pi * 440 * 2 ** (semitones / 12) * time
        swell = np.minimum(time / _ATTACK_SECONDS, 1) * (1 - time / time[-1]) ** 3
        wave[start : start + len(time)] += swell * sum(share * np.sin(n * phase) for n, share in _OVERTONES)
        start += int(seconds * rate)
    samples: np.ndarray = (wave / np.abs(wave).max() * _LOUDNESS * 32767).astype(np.int16)
    return samples


class Speaker:
    """Opens the sound device at the first sound, and stays silent if there is none. Any thread may use it."""

    def __init__(self) -> None:
        self.loudness = 1.0
        self._absent = False
        self._opening = threading.Lock()

    def play(self, chime: Chime) -> None:
        # Another thread may be opening the device, and a press does not wait for that.
        if self.is_open(wait=False):
            rate, _, channels = pygame.mixer.get_init()
            self._sound(pygame.mixer.Sound(buffer=synthesise(chime, rate).repeat(channels).tobytes()))

    def play_wav(self, wav: bytes) -> "pygame.mixer.Sound | None":
        return self._sound(pygame.mixer.Sound(file=io.BytesIO(wav))) if self.is_open() else None

    def is_open(self, *, wait: bool = True) -> bool:
        if not self._opening.acquire(blocking=wait):
            return False
        try:
            if not (self._absent or pygame.mixer.get_init()):
                with muted_stderr():
                    pygame.mixer.init(_RATE, -16, 1, 2048, allowedchanges=0)
        except (pygame.error, NotImplementedError):  # the second: a pygame built without its mixer
            self._absent = True
        finally:
            self._opening.release()
        return not self._absent

    def close(self) -> None:
        with self._opening:
            if not self._absent:
                pygame.mixer.quit()
            self._absent = True

    def _sound(self, sound: "pygame.mixer.Sound") -> "pygame.mixer.Sound":
        sound.set_volume(self.loudness)
        sound.play()
        return sound
