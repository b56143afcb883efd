"""Runs the programs that turn words into a WAV, offline. The words reach each on its standard input."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

# Where the Pi's installer puts piper, in an environment of its own, and its voices.
INSTALLED_VOICES = Path(sys.prefix, "voice")
PATIENCE_SECONDS = 60
_SAPI = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech;"
    "$s = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$v = $s.GetInstalledVoices() |"
    " Where-Object { $_.VoiceInfo.Culture.Name -like ($env:SPEECH_LANGUAGE + '*') };"
    "if (-not $v) { exit 1 }; $s.SelectVoice(@($v)[0].VoiceInfo.Name);"
    "$s.SetOutputToWaveFile($env:SPEECH_FILE); $s.Speak([Console]::In.ReadToEnd()); $s.Dispose()"
)
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class SpeechError(Exception):
    """An engine failed, and the next best should be tried."""


class Engine(Protocol):
    name: str

    def render(self, words: str) -> bytes: ...

    def close(self) -> None: ...


class Program:
    """An engine that is started afresh for each line. `command` is given the file to write."""

    def __init__(self, name: str, language: str, command: Callable[[Path], Sequence[str]]) -> None:
        self.name, self._language, self._command = name, language, command

    def render(self, words: str) -> bytes:
        try:
            with tempfile.TemporaryDirectory() as folder:
                wav = Path(folder, "line.wav")
                subprocess.run(
                    self._command(wav),
                    input=words.encode() + b"\n",  # some espeak-ng builds drop the last byte
                    env=os.environ | {"SPEECH_FILE": str(wav), "SPEECH_LANGUAGE": self._language},
                    capture_output=True,
                    check=True,
                    timeout=PATIENCE_SECONDS,
                    creationflags=_NO_WINDOW,
                )
                return wav.read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise SpeechError(f"{self.name}: {error}") from error

    def close(self) -> None:
        pass


class Piper:
    """The piper engine. It stays running, since loading a voice takes longer than saying a line."""

    def __init__(self, program: str, model: Path) -> None:
        self.name = f"piper ({model.stem})"
        self._command = [program, "--model", str(model), "--output-dir"]
        self._process: subprocess.Popen[bytes] | None = None
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def render(self, words: str) -> bytes:
        try:
            process = self._process or self._start()
            watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
            watchdog.daemon = True
            watchdog.start()
            try:
                return self._ask(process, words)
            finally:
                watchdog.cancel()
        except (OSError, ValueError) as error:
            self.close()
            raise SpeechError(f"{self.name}: {error}") from error

    def close(self) -> None:
        process, folder, self._process, self._folder = self._process, self._folder, None, None
        if process:
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()
        if folder:
            folder.cleanup()

    def _start(self) -> "subprocess.Popen[bytes]":
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [*self._command, self._folder.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUTF8": "1"},
            creationflags=_NO_WINDOW,
        )
        if sys.platform != "win32":  # it would take every core from the screen and the camera
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 10)
        return self._process

    def _ask(self, process: "subprocess.Popen[bytes]", words: str) -> bytes:
        """Has piper say one line. It answers by logging the file that it wrote."""
        assert process.stdin and process.stderr
        process.stdin.write(words.encode() + b"\n")
        process.stdin.flush()
        last = b""
        for last in process.stderr:
            if b"Wrote " in last:
                wav = Path(last.partition(b"Wrote ")[2].strip().decode())
                content = wav.read_bytes()
                wav.unlink()
                return content
        raise OSError(last.decode(errors="replace").strip() or "it has ended")


def engines(language: str, voices: Path | None = None) -> list[Engine]:
    """The engines that this computer has for the language, best first. `voices` is a folder of piper's."""
    found: list[Engine] = []
    folder = voices or INSTALLED_VOICES
    models = sorted(folder.glob(f"{language}_*.onnx"))
    if models and (piper := shutil.which("piper", path=folder / "bin") or shutil.which("piper")):
        found.append(Piper(piper, models[0]))
    if sys.platform == "darwin" and shutil.which("say"):
        voice = {"ko": "Yuna"}.get(language, "Samantha")
        found.append(
            Program(
                "say", language, lambda wav: ["say", "-v", voice, "--data-format=LEI16@22050", "-o", str(wav)]
            )
        )
    if sys.platform == "win32" and shutil.which("powershell"):
        found.append(
            Program(
                "SAPI",
                language,
                lambda _wav: ["powershell", "-NoProfile", "-NonInteractive", "-Command", _SAPI],
            )
        )
    if shutil.which("espeak-ng"):
        command = ["espeak-ng", "-v", language, "-s", "160", "-b", "1", "--stdin", "-w"]
        found.append(Program("espeak-ng", language, lambda wav: [*command, str(wav)]))
    return found
