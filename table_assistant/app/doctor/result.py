"""The result of one of the doctor's checks."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"  # a game can be played, with something missing
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class CheckResult:
    check: str
    status: Status
    detail: str
    mend: str = ""  # what the user should do; the names of these fields are those of `doctor --json`
