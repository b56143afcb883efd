"""How the assistant sounds and moves, as chosen in the menu."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from table_assistant.core.archive import Archive
from table_assistant.core.codec import decode, encode

MEMORY = "preferences"
LOUDEST = 10


class Sound(StrEnum):
    OFF = auto()
    CHIMES = auto()
    VOICE = auto()  # with the chimes


@dataclass(frozen=True)
class Preferences:
    sound: Sound = Sound.VOICE
    volume: int = 7  # from 1 to LOUDEST
    motion: bool = True
    nudge: int = 0  # seconds after which the voice reminds a bidder; 0 for never

    @classmethod
    def recall(cls, archive: Archive) -> "Preferences":
        try:
            return decode(cls, (archive.recall(MEMORY) or {}).get("chosen", {}))
        except ValueError:
            return cls()

    def changed(self, archive: Archive, **changes: object) -> "Preferences":
        """Applies a change and remembers it, but not what the settings file has overruled."""
        remembered = replace(self.recall(archive), **changes)  # type: ignore[arg-type]
        archive.remember(MEMORY, {"format": 1, "chosen": encode(remembered)})
        return replace(self, **changes)  # type: ignore[arg-type]
