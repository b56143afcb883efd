"""Finds typefaces, and tells which of them really has a character."""

import os
import shutil
import subprocess
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

HANGUL_FONT_VARIABLE = "TABLE_ASSISTANT_HANGUL_FONT"

# Best first: fonts-nanum, Noto CJK, macOS, Windows. Bold matches the weight of our Latin text.
_HANGUL_FILES = (
    "NanumBarunGothicBold.ttf",
    "NanumGothicBold.ttf",
    "NotoSansCJK-Bold.ttc",
    "NotoSansCJKkr-Bold.otf",
    "NotoSansKR-Bold.ttf",
    "AppleSDGothicNeo.ttc",
    "malgunbd.ttf",
    "malgun.ttf",
)
_SYMBOL_FILES = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
_PACKAGED_FILES = ("SourceSansPro-Semibold.ttf", "SourceSansPro-Black.ttf")
_PYGAME_FONT = Path(pygame.__file__).with_name(pygame.font.get_default_font())
_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
_UNASSIGNED = "\u0378"  # no font has it, so each draws its sign for a missing glyph
_PROBE_SIZE = 24
_FONTCONFIG_SECONDS = 5


@lru_cache(maxsize=64)  # each holds a file open
def load(path: Path, size: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    if not load.cache_info().currsize:
        pygame.register_quit(load.cache_clear)  # a font that outlives pygame.quit crashes the process
    return pygame.font.Font(str(path), size)


@lru_cache(maxsize=8192)
def has_glyph(path: Path, character: str) -> bool:
    """Whether the font has the character. Fonts report metrics even if not, so this compares drawings."""
    if unicodedata.category(character) in ("Cc", "Cs"):  # controls, and the stray bytes of a file's name
        return False
    try:
        return character == " " or _drawn(path, character) != _missing_sign(path)
    except (pygame.error, OSError, ValueError, TypeError):  # the last is 2.1.2's for a file that is no font
        return False


@cache
def _missing_sign(path: Path) -> bytes:
    return _drawn(path, _UNASSIGNED)


def _drawn(path: Path, character: str) -> bytes:
    picture = load(path, _PROBE_SIZE).render(f" {character}", True, (255, 255, 255))
    return pygame.surfarray.array_alpha(picture).tobytes()


@cache
def _installed() -> dict[str, Path]:
    folders = (Path(os.path.expanduser(os.path.expandvars(folder))) for folder in _FONT_FOLDERS)
    return {
        name: Path(parent, name)
        for folder in folders
        if folder.is_absolute()
        for parent, _, names in os.walk(folder)
        for name in names
    }


def _korean_by_fontconfig() -> list[Path]:
    if not shutil.which("fc-list"):
        return []
    command = ["fc-list", "--format=%{file}\n", ":lang=ko"]
    try:
        listing = subprocess.run(command, capture_output=True, timeout=_FONTCONFIG_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        return []
    return [Path(os.fsdecode(line)) for line in sorted(listing.splitlines())]


@cache
def hangul_font() -> Path | None:
    """A font of this system that draws Hangul, if there is one."""
    known = [_installed().get(name) for name in _HANGUL_FILES]
    if chosen := os.environ.get(HANGUL_FONT_VARIABLE):
        known.insert(0, Path(chosen))
    found = next((path for path in known if path and has_glyph(path, "한")), None)
    return found or next((path for path in _korean_by_fontconfig() if has_glyph(path, "한")), None)


@cache
def latin_font(bold: bool = False) -> Path:
    """Source Sans Pro from its package, or else the font that comes with pygame."""
    package = find_spec("font_source_sans_pro")
    if package and package.origin:
        path = Path(package.origin).with_name("files") / _PACKAGED_FILES[bold]
        if path.is_file():
            return path
    return _PYGAME_FONT


@lru_cache(maxsize=8192)
def font_for(character: str, bold: bool = False) -> Path | None:
    """The first of our fonts that has this character."""
    if has_glyph(latin_font(bold), character):
        return latin_font(bold)
    others = (hangul_font(), _installed().get(_SYMBOL_FILES[bold]), _PYGAME_FONT)
    return next((path for path in others if path and has_glyph(path, character)), None)


def can_draw(character: str) -> bool:
    """Whether a name may hold the character. Hangul may: the screen says how to get its font."""
    return font_for(character) is not None or unicodedata.name(character, "").startswith("HANGUL")
