"""Rewrites the entries of an earlier format in today's terms, as they are read. The stored ones stay."""

from collections.abc import Iterator, Sequence
from typing import Any

from table_assistant.core.archive import Json
from table_assistant.core.codec import decode
from table_assistant.rules.phases import round_phases
from table_assistant.rules.setup import GameKind, Setup

FIRST_WITH_FACTS, FIRST_WITH_KINDS = 3, 4  # formats
FLAGS = ("ledger", "open_books", "sealed", "score_only", "prompts_only")  # in place of a kind
RETIRED_FIELDS = ("piles_taken", "bonds_unknown", "lie")
RETIRED_EVENTS = ("CardsLeft", "PilesTaken", "BooksOpened", "CountBegun")
LEDGER_EVENTS = (
    *("PileSeen", "Laid", "Glimpsed", "Declared", "VarietyClaimed", "CardsGiven"),
    *("BooksAdjusted", "LedgerClosed"),
)


def setup_of(opening: Json) -> Setup:
    """The set-up in a log's first entry, of any format. Raises ValueError, LookupError or TypeError."""
    stored = dict(opening["setup"])
    flags = {flag for flag in FLAGS if stored.pop(flag, False)}
    if "score_only" in flags:
        stored["kind"] = GameKind.SCORE_ONLY
    elif "sealed" in flags:
        stored["kind"] = GameKind.BOOKS
    return decode(Setup, stored)


def is_old_ledger(opening: Json) -> bool:
    """Whether the books were kept from cards that were laid out. Such a game is now a guide."""
    setup = opening["setup"]
    return bool(setup.get("ledger")) and not any(map(setup.get, ("sealed", "score_only", "prompts_only")))


def needs_migration(opening: Json) -> bool:
    return bool(opening["format"] < FIRST_WITH_FACTS or _is_retired(opening))


def entries_of(opening: Json, stored: Sequence[Json]) -> list[Json]:
    """The entries after the first, as today's log reads them."""
    if opening["format"] >= FIRST_WITH_KINDS:
        return list(stored)
    migrated = (at for at, entry in enumerate(stored) if entry.get("format", 0) >= FIRST_WITH_KINDS)
    end = next(migrated, len(stored))
    old = without_retired_fields(unexplained(stored[:end]) if _is_retired(opening) else stored[:end])
    if is_old_ledger(opening):
        old = [_without_events(entry, LEDGER_EVENTS) for entry in old]
    elif _is_retired(opening):
        setup = setup_of(opening)
        old = [_as_guide(entry, setup) for entry in old]
    return [*old, *stored[end:]]


def unexplained(stored: Sequence[Json]) -> list[Json]:
    """The entries without their snapshots, which describe a kind of game that no longer exists."""
    return [
        {"also": entry["amend"]}
        if "amend" in entry
        else {key: part for key, part in entry.items() if key not in ("fact", "back", "state")}
        for entry in stored
    ]


def without_retired_fields(stored: Sequence[Json]) -> list[Json]:
    def kept(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: kept(item) for key, item in part.items() if key not in RETIRED_FIELDS}
        return list(map(kept, part)) if isinstance(part, list) else part

    return [_without_events(kept(entry), RETIRED_EVENTS) for entry in stored]


def _is_retired(opening: Json) -> bool:
    setup = opening["setup"]
    return is_old_ledger(opening) or bool(setup.get("prompts_only") and not setup.get("score_only"))


def _without_events(entry: Json, kinds: Sequence[str]) -> Json:
    said = (key for key in ("do", "also", "unplaced") if key in entry)
    return entry | {key: [event for event in entry[key] if event["kind"] not in kinds] for key in said}


def _as_guide(entry: Json, setup: Setup) -> Json:
    """An entry of Prompts only, which had a phase for the closing prices and counted bonds like cards."""

    def step(old: int) -> int:
        parts = 4 + setup.commodities  # of each player's count; the bonds were the last but one
        return old - (old + 1) // parts if setup.bonds else old

    def events(event: Json) -> Iterator[Json]:
        match event:
            case {"phase": "prices"}:
                yield event | {"phase": "count"}
            case {"kind": "Reached", "phase": "information"}:
                yield event | {"phase": round_phases(setup)[0].value}
            case {"kind": "Reached", "phase": "count"}:
                yield event | {"step": step(event["step"])}
            case {"kind": "Counted", "holding": {"bonds": bonds}} if bonds or "bonds" in event.get(
                "parts", ()
            ):
                yield event | {"holding": event["holding"] | {"bonds": 0}}
                yield {"kind": "BondsHeld", "player": event["player"], "count": bonds}
            case _:
                yield event

    if markers := entry.get("seen", {}).get("markers"):
        read = [{"kind": "MarkerSet", "company": c, "space": space} for c, space in markers.items() if space]
        return {"do" if "step" in entry else "also": read}
    if cards := entry.get("seen", {}).get("cards"):
        laid = [card | {"step": step(card["step"])} if "step" in card else card for card in cards]
        return entry | {"seen": entry["seen"] | {"cards": laid}}
    said = (key for key in ("do", "also") if key in entry)
    return entry | {key: [new for event in entry[key] for new in events(event)] for key in said}
