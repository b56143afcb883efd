import io
import os
import queue
import shutil
import sys
import threading
import wave
from pathlib import Path

import numpy as np
import pytest

from table_assistant.app.sound import SoundSystem
from table_assistant.display.sounds import Speaker
from table_assistant.display.speech_engines import Piper, Program, SpeechError, engines
from table_assistant.display.voice import STALE_SECONDS, Voice, spoken
from table_assistant.screens.preferences import Preferences, Sound
from table_assistant.screens.requests import Chime, Headline, Topic
from tests.screens.evening import MENU, Evening

PATIENCE_SECONDS = 30
LINES = {
    "en": "Epic splits: take $10 a card already split.",
    "ko": "Epic 주식 분할: 카드 2장마다 $10를 받으세요.",
}
needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")


def is_speech(wav):
    """Loud enough, as long as a sentence, in syllables, and with a sound that keeps changing."""
    with wave.open(io.BytesIO(wav)) as file:
        rate, samples = file.getframerate(), np.frombuffer(file.readframes(10**7), np.int16) / 32768
    size = rate // 50
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    loudness = np.sqrt((frames**2).mean(axis=1))
    is_loud = loudness > 0.3 * loudness.max()
    spectra = np.abs(np.fft.rfft(frames[is_loud]))
    centroids = spectra @ np.fft.rfftfreq(size, 1 / rate) / spectra.sum(axis=1)
    syllables = np.count_nonzero(np.diff(is_loud.astype(int)) == 1)
    return (
        1.5 < len(samples) / rate < 8 and loudness.max() > 0.05 and syllables >= 6 and centroids.std() > 150
    )


@needs_espeak
@pytest.mark.parametrize("language", LINES)
def test_real_speech_comes_out_and_the_speaker_takes_it(language):
    wav, speaker = engines(language)[-1].render(spoken(LINES[language], language)), Speaker()
    assert is_speech(wav)
    assert speaker.play_wav(wav).get_length() > 1.5
    speaker.close()


@pytest.mark.skipif(
    "TABLE_ASSISTANT_VOICES" not in os.environ, reason="set TABLE_ASSISTANT_VOICES to a folder of piper's"
)
def test_piper_is_preferred_and_speaks_line_after_line():
    best = engines("en", Path(os.environ["TABLE_ASSISTANT_VOICES"]))[0]
    assert isinstance(best, Piper)
    assert all(is_speech(best.render(spoken(LINES["en"], "en"))) for _line in range(2))
    best.close()


def test_an_engine_that_drops_the_last_byte_still_gets_every_word():
    script = "import sys; open(sys.argv[1], 'wb').write(sys.stdin.buffer.read()[:-1])"
    engine = Program("old espeak-ng", "ko", lambda wav: [sys.executable, "-c", script, str(wav)])
    assert engine.render("정산").decode() == "정산"


def test_a_piper_that_cannot_start_is_an_error_that_names_it(tmp_path):
    with pytest.raises(SpeechError, match="piper"):
        Piper(str(tmp_path / "absent"), tmp_path / "en_US-a.onnx").render("Hello")


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("Move Epic from $1 to $12", "en", "Move Epic from 1 dollar to 12 dollars"),
        ("-1: Epic, +4", "en", "minus 1: Epic, plus 4"),
        ("[[h@loU]]\n--help", "en", "h@loU --help"),
        ("Epic 카드 2장, $110, 3라운드", "ko", "에픽 카드 두 장, 백십 달러, 삼 라운드"),
    ],
)
def test_numbers_and_units_are_spelt_out_and_names_stay_text(text, language, words):
    assert spoken(text, language) == words


class Studio:
    """An engine that renders a line only when it is let, and a speaker that notes what it plays."""

    name, now = "studio", 0.0

    def __init__(self):
        self.begun, self.played, self.may_render = queue.SimpleQueue(), queue.SimpleQueue(), threading.Event()

    def render(self, words):
        self.begun.put(words)
        self.may_render.wait(PATIENCE_SECONDS)
        return words

    def is_open(self):
        return True

    def play_wav(self, wav):
        self.played.put(wav)

    def close(self):
        pass

    def all_played(self, voice):
        voice.say(Headline(Topic.NEWS, "end"), "en")
        self.may_render.set()
        played = list(iter(lambda: self.played.get(timeout=PATIENCE_SECONDS), "end"))
        voice.close()
        return played


def test_lines_are_taken_while_the_engine_hangs_and_stale_ones_are_dropped():
    studio = Studio()
    voice = Voice(studio, lambda _language: [studio], lambda: studio.now)
    voice.say(Headline(Topic.PHASE, "Supply"), "en")
    assert studio.begun.get(timeout=PATIENCE_SECONDS) == "Supply"
    voice.say(Headline(Topic.NEWS, "long ago"), "en")
    studio.now += STALE_SECONDS
    for topic, text in [
        (Topic.ALARM, "mended since"),
        (Topic.PHASE, "Demand"),
        (Topic.NEWS, "Boom"),
        (Topic.ALARM, ""),
        (Topic.PHASE, "Action"),
    ]:
        voice.say(Headline(topic, text), "en")
    assert studio.all_played(voice) == ["Boom", "Action"]


def test_the_next_best_engine_takes_over(tmp_path):
    studio = Studio()
    voice = Voice(studio, lambda _language: [Piper(str(tmp_path / "absent"), tmp_path / "en.onnx"), studio])
    voice.say(Headline(Topic.NEWS, "Boom"), "en")
    assert studio.all_played(voice) == ["Boom"]


@pytest.mark.parametrize(
    ("sound", "heard"), [(Sound.OFF, []), (Sound.CHIMES, ["chime"]), (Sound.VOICE, ["chime", "voice"])]
)
def test_off_chimes_or_voice(monkeypatch, sound, heard):
    played = []
    monkeypatch.setattr(Speaker, "play", lambda speaker, _chime: played.append(("chime", speaker.loudness)))
    monkeypatch.setattr(Voice, "say", lambda *_line: played.append(("voice", 0.25)))
    system = SoundSystem()
    system.follow(Preferences(sound, volume=5))
    system.chime(Chime.TICK)
    system.say(Headline(Topic.NEWS, "Boom"), "en")
    system.close()
    assert played == [(what, 0.25) for what in heard]


def test_the_menus_choices_are_remembered():
    evening = Evening()
    evening.press(MENU)
    for key, step in (("sound", -1), ("volume", 1), ("motion", 1)):
        evening.tap(key, step)
    evening.boot()
    assert evening.controller.session.preferences == Preferences(Sound.CHIMES, 8, motion=False)
