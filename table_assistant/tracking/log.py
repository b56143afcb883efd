"""A game as a log that only grows: what was said and seen, undone and redone, and what has become fact.

An entry may carry two snapshots. Its `state` is what the screen showed, and overrules a later tracker that
would show something else. Its `fact` is where explaining starts: nothing before that is explained again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import MISSING, dataclass, fields, replace
from typing import Any, Self

from table_assistant.core.archive import Json
from table_assistant.core.codec import decode, decode_changes, encode, encode_changes
from table_assistant.rules.engine import apply, new_game
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import Event, SealedNote, SeatsSwapped
from table_assistant.rules.game import Game
from table_assistant.rules.ledger import notes as _notes  # noqa: F401  (defines the kinds that a log may hold)
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.tracking import facts
from table_assistant.tracking.explain import Explanation, Undone, explain
from table_assistant.tracking.facts import Snapshot
from table_assistant.tracking.migration import old_ledger, repair, upgrade
from table_assistant.tracking.observations import Seen

FORMAT = 4  # format 3 has no kind of game, format 2 no snapshots, and format 1 no observations either
KEPT_EVERY = 32  # explanations, so that an undo need not start from the last fact

Entry = dict[str, Any]


@dataclass
class _Line:
    events: tuple[Event, ...]
    is_step: bool = False  # BACK undoes it
    stands: bool = True
    is_amendment: bool = False  # by the migration, to the count
    is_own: bool = False  # a player's own entry, which the table's BACK leaves alone
    undone_before: frozenset[int] = frozenset()  # the lines that were undone when it was written
    state: Snapshot | None = None
    fact: Snapshot | None = None
    fact_at: int = 0  # the line after which the fact held: this one, or an earlier one
    round: int = 1  # on the screen after it
    after: Explanation | None = None

    @property
    def is_seen(self) -> bool:
        return any(isinstance(event, Seen) for event in self.events)

    @property
    def trail(self) -> Iterable[Event | Undone]:
        return self.events if self.stands else [Undone(e) for e in self.events if isinstance(e, Seen)]


@dataclass(frozen=True)
class _Base:
    """Where explaining starts."""

    written: int  # the line that carries the fact; 0 for the set-up
    at: int
    explained: Explanation


class GameLog:
    """A game's log, and the game that it explains.

    Each method that changes the game returns the entry that `replay` needs to do the same.
    """

    def __init__(self, setup: Setup, start: Game | None = None) -> None:
        """Begins a log. `start` is for a migrated game, which may hold more than its set-up."""
        self.opening: Entry = {"format": FORMAT, "setup": encode(setup)}
        self.migration: Entry | None = None  # for a log of an earlier format: to be stored before any other
        self.unplaced: tuple[Event, ...] = ()  # statements of such a log for which its game has no place
        self.notes: tuple[SealedNote, ...] = ()  # the tracker never sees them, and no undo takes one back
        self.explanation = Explanation.opening(start or new_game(setup))
        self._base = self._start = _Base(0, 0, self.explanation)
        self._lines = [_Line(())]
        self._undone: list[list[int]] = []
        self._undone_lines: frozenset[int] = frozenset()
        self._is_watched = False
        self._written = Snapshot(self.game)  # the last one: each is stored as it differs from that

    @classmethod
    def replay(cls, entries: Iterable[Entry], result: Json | None = None) -> Self:
        """Opens a stored log. Raises ValueError on one that is damaged, or of a later format.

        One of an earlier format is migrated, so that it arrives at its stored `result`.
        """
        opening, *stored = entries
        if opening.get("format") not in range(1, FORMAT + 1):
            raise ValueError(
                f"the game has format {opening.get('format')}; this release reads up to {FORMAT}"
            )
        try:
            setup, rest = upgrade.setup_of(opening), upgrade.entries_of(opening, stored)
            migrated, new = next(filter(is_migration, rest), None), new_game(setup)
            if migrated or not upgrade.needs_migration(opening):
                log = cls(setup, decode_changes(new, migrated.get("start", {})) if migrated else new)
                log._read(rest, migrated["snapshots"] if migrated else {})
                return log
            if upgrade.is_old_ledger(opening):
                lines = cls(setup)._lines_of(upgrade.without_retired_fields(upgrade.unexplained(stored)))
                log = cls(setup, old_ledger.with_books(new, (line.trail for line in lines), stored))
            else:
                log = cls(setup)
            log._migrate(rest, result)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError(f"the log is damaged: {error!r}") from error
        return log

    @property
    def game(self) -> Game:
        """The whole game, with every sealed note. A page is given only a `view` of it."""
        return replace(self.explanation.game, notes=self.notes) if self.notes else self.explanation.game

    def steps(self) -> Iterator[Explanation]:
        """The game as each step that stands left it, from the set-up on, and no guess that was mended."""
        now, base = self.explanation, self._start
        explained, written = base.explained, {self._lines[at].fact_at: at for at in self._facts()}
        for index, line in enumerate(self._lines):
            if line.is_step and line.stands and explained.game.round_number <= now.game.round_number:
                is_told = not (self._is_watched and now.game.setup.has_rounds)
                yield explained if is_told else facts.looking_back(explained, now)
            if index in written:
                base = self._base_after(base, written[index])
                explained = base.explained
            else:
                explained = self._explained(explained, index, base)
        yield now

    @property
    def can_undo(self) -> bool:
        return bool(self._last_step())

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def do(self, *happened: Event) -> Entry:
        """Adds one step, however many events it takes."""
        line = _Line(happened, is_step=True)
        return {"do": encode(happened)} | self._write(line, explain(self.explanation, happened))

    def also(self, *happened: Event) -> Entry:
        """Adds to the last step."""
        return {"also": encode(happened)} | self._write(_Line(happened), explain(self.explanation, happened))

    def own(self, *happened: Event) -> Entry:
        """Adds what a player enters for themself in the open. It is no step, and no undo takes it back."""
        after = explain(self.explanation, happened)
        self._move_notes(happened)
        return {"own": encode(happened)} | self._write(_Line(happened, is_own=True), after)

    def note(self, *notes: SealedNote) -> Entry:
        """Adds sealed notes. They are no step: only their owner can replace them."""
        self.notes = apply(self.game, *notes).notes
        return {"note": encode(notes)}

    def see(self, seen: Seen, *, aside: bool = False) -> Entry:
        """Adds an observation. It is a step if it changes the phase, a price or a pair."""
        line = _Line((seen,), stands=not aside)
        after = explain(self.explanation, line.trail)
        line.is_step = not aside and _gist(after) != _gist(self.explanation)
        return (
            {"seen": _brief(seen)}
            | ({"step": True} if line.is_step else {})
            | ({"aside": True} if aside else {})
            | self._write(line, after)
        )

    def undo(self) -> Entry:
        """Takes back the last step. What the camera saw since stays, unless that step was the camera's."""
        self._explain_from(self._take_back())
        return {"undo": True}

    def redo(self) -> Entry:
        self._explain_from(self._put_back())
        return {"redo": True}

    def _read(self, entries: Iterable[Entry], migrated: Entry) -> None:
        """Takes in every entry, and then explains only what follows the last fact."""
        for entry in entries:
            if line := self._take(entry):
                self._append(line)
                self._attach(migrated.get(str(len(self._lines) - 1), entry))
        self._explain_from(0)

    def _lines_of(self, entries: Iterable[Entry]) -> list[_Line]:
        """The lines of a log, with its undos and redos carried out, and nothing explained."""
        for entry in entries:
            if line := self._take(entry):
                self._append(line)
        return self._lines

    def _take(self, entry: Entry) -> _Line | None:
        """The line that an entry adds, if any."""
        match entry:
            case {"do": list(happened)} | {"also": list(happened)}:
                return _Line(decode(tuple[Event, ...], happened), is_step="do" in entry)
            case {"own": list(happened)}:
                self._move_notes(events := decode(tuple[Event, ...], happened))
                return _Line(events, is_own=True)
            case {"seen": dict(seen)}:
                event = decode(Event, {**seen, "kind": "Seen"})
                return _Line((event,), "step" in entry, "aside" not in entry)
            case {"amend": list(amended), "unplaced": list(unplaced)}:
                self.unplaced = decode(tuple[Event, ...], unplaced)
                return _Line(decode(tuple[Event, ...], amended), is_amendment=True)
            case {"note": list(notes)}:
                self.notes += decode(tuple[SealedNote, ...], notes)
            case {"undo": True}:
                self._take_back()
            case {"redo": True}:
                self._put_back()
            case _:
                raise ValueError(f"not an entry of a game: {entry!r}")
        return None

    def _move_notes(self, happened: Iterable[Event]) -> None:
        for swap in (event for event in happened if isinstance(event, SeatsSwapped)):
            self.notes = tuple(replace(note, player=swap.moved(note.player)) for note in self.notes)

    def _migrate(self, entries: Iterable[Entry], result: Json | None) -> None:
        """Goes through the game once more, and gathers in one entry the snapshots that it now writes."""
        snapshots, unplaced = {}, dict[int, list[Event]]()
        for entry in entries:
            undone, index = self._undone_lines, len(self._lines)
            if not (line := self._take(entry)):
                self._explain_from(min(undone ^ self._undone_lines, default=index - 1))
                continue
            if self._is_watched and line.stands:
                after, unplaced[index] = repair.honoured(self.explanation, line.events)
            else:
                after = explain(self.explanation, line.trail)
            if written := self._write(line, after):
                snapshots[str(index)] = written
        amended = repair.amendments(self.explanation, result) if result else []
        line, index = _Line(tuple(amended), is_amendment=True), len(self._lines)
        snapshots[str(index)] = self._write(line, explain(self.explanation, amended))
        self.unplaced = tuple(e for at, left in unplaced.items() if self._lines[at].stands for e in left)
        self.migration = {
            "format": FORMAT,
            "amend": encode(amended),
            "unplaced": encode(self.unplaced),
            "start": encode_changes(self._start.explained.game, new_game(self._start.explained.game.setup)),
            "snapshots": snapshots,
        }

    def _write(self, line: _Line, after: Explanation) -> Entry:
        """Adds a line, and returns its snapshots. They go in its own entry, so no power cut parts them."""
        before, index = self.explanation, len(self._lines)
        self._append(line)
        self._keep(index, after)
        has_moved_on, written = after.story.place != before.story.place, {}
        if facts.is_play_over(after):
            if has_moved_on or after.game.phase is Phase.FINALE or not facts.is_play_over(before):
                return self._write_fact(facts.snapshot_of(after), index)
        elif (over := facts.rounds_past_mending(after)) >= self._base.explained.game.round_number and (
            has_moved_on or over > facts.rounds_past_mending(before)
        ):
            written = self._write_round(over)
        if self._is_watched and (written or has_moved_on or line.is_step or not line.is_seen):
            written["state"] = encode_changes(facts.snapshot_of(self.explanation), self._written)
            self._attach({"state": written["state"]})
        return written

    def _write_round(self, over: int) -> Entry:
        """Writes a finished round as a fact from the next one's start, if nothing shown changes."""
        lines, base, now = self._lines, self._base, self.explanation
        begun = (at for at in range(base.at + 1, len(lines)) if lines[at - 1].round <= over < lines[at].round)
        for first in reversed(list(begun)):
            # What the camera saw first of a round belongs to it. A statement that began it ends the last.
            at = first - lines[first].is_seen
            fact = facts.round_opened(self._after(at), now, over)
            explained = self._restored(base, fact, at)
            for index in range(at + 1, len(lines)):
                explained = self._explained(explained, index, _Base(len(lines), at, explained))
            if facts.snapshot_of(explained) == facts.snapshot_of(now):
                return self._write_fact(fact, at)
        return {}

    def _write_fact(self, fact: Snapshot, at: int) -> Entry:
        written = {"fact": encode_changes(fact, self._written), "back": len(self._lines) - 1 - at}
        self._attach(written)
        self._explain_from(at)
        return written

    def _attach(self, stored: Entry) -> None:
        """Gives the last line the snapshots of an entry."""
        line, index = self._lines[-1], len(self._lines) - 1
        if "fact" in stored:
            line.fact = self._written = decode_changes(self._written, stored["fact"])
            line.fact_at = range(index, -1, -1)[stored["back"]]
        if "state" in stored:
            line.state = self._written = decode_changes(self._written, stored["state"])

    def _append(self, line: _Line) -> None:
        line.undone_before = self._undone_lines
        self._lines.append(line)
        self._is_watched |= line.is_seen
        if line.is_step:
            self._undone.clear()

    def _last_step(self) -> int:
        lines = self._lines
        return next((at for at in reversed(range(len(lines))) if lines[at].is_step and lines[at].stands), 0)

    def _take_back(self) -> int:
        if not (step := self._last_step()):
            raise IllegalMove("there is nothing to undo")
        is_seen = self._lines[step].is_seen
        lines = enumerate(self._lines[step:], step)
        later = ((at, line) for at, line in lines if not (line.is_amendment or line.is_own))
        self._undone.append([at for at, line in later if line.stands and (is_seen or not line.is_seen)])
        return self._turn(self._undone[-1])

    def _put_back(self) -> int:
        if not self._undone:
            raise IllegalMove("there is nothing to redo")
        return self._turn(self._undone.pop())

    def _turn(self, indexes: list[int]) -> int:
        for index in indexes:
            self._lines[index].stands ^= True
        self._undone_lines ^= frozenset(indexes)
        return indexes[0]

    def _holds(self, index: int) -> bool:
        """Whether a line's snapshots hold: only an undo or a redo of what led to them sets them aside."""
        return all(at > index for at in self._lines[index].undone_before ^ self._undone_lines)

    def _facts(self) -> list[int]:
        return [index for index, line in enumerate(self._lines) if line.fact and self._holds(index)]

    def _restored(self, base: _Base, fact: Snapshot, at: int) -> Explanation:
        lines = self._lines
        trail = (e for i in range(base.at, at) for e in lines[i + 1].trail)
        return facts.restored(fact, facts.skimmed(base.explained, trail))

    def _base_after(self, base: _Base, written: int) -> _Base:
        line = self._lines[written]
        assert line.fact
        return _Base(written, line.fact_at, self._restored(base, line.fact, line.fact_at))

    def _explained(self, before: Explanation, index: int, base: _Base) -> Explanation:
        line = self._lines[index]
        state = line.state if line.state and self._holds(index) else None
        if state and state.game.round_number > before.game.round_number + 1:
            # The ways to guess several unseen rounds are too many to try.
            return facts.restored(state, facts.skimmed(before, line.trail))
        is_moot = line.is_amendment and not facts.is_play_over(before)
        try:
            after = before if is_moot else explain(before, line.trail)
        except IllegalMove:
            if not (self._is_watched or line.is_own):
                raise
            after = before  # this tracker reads the table otherwise, and the snapshot has what was said
        # Before the line that carries the fact, the screen did not yet know all that the fact does.
        if state and index >= base.written and not state.is_shown_by(after):
            after = facts.restored(state, after)
        return after

    def _explain_from(self, changed: int) -> None:
        written = self._facts()
        if self._base.written != max(written, default=0):
            self._base = self._base if self._base.written in written else self._start
            for index in (index for index in written if index > self._base.written):
                self._base = self._base_after(self._base, index)
            changed = 0
        base, changed = self._base, max(changed, self._base.at)
        if changed == base.at:
            self._keep(changed, base.explained)
            changed += 1
        explained = self._after(changed - 1)
        for index in range(changed, len(self._lines)):
            self._keep(index, explained := self._explained(explained, index, base))

    def _after(self, index: int) -> Explanation:
        """The game after a line that is no earlier than the last fact."""
        base, lines = self._base, self._lines
        kept = next((at for at in range(index, base.at, -1) if lines[at].after), base.at)
        explained = lines[kept].after or base.explained
        for later in range(kept + 1, index + 1):
            explained = self._explained(explained, later, base)
        return explained

    def _keep(self, index: int, after: Explanation) -> None:
        line = self._lines[index]
        line.after = self.explanation = after
        line.round = after.game.round_number
        if index > KEPT_EVERY and index % KEPT_EVERY:
            self._lines[index - KEPT_EVERY].after = None


def is_migration(entry: Entry) -> bool:
    return "snapshots" in entry


def without_notes(entries: Iterable[Entry]) -> list[Entry]:
    """A log that may leave the assistant while its game is not over."""
    return [entry for entry in entries if "note" not in entry]


def _gist(explained: Explanation) -> object:
    """What an observation must change to be a step that BACK undoes."""
    return explained.story.place, explained.game.round.moves, explained.game.round.pairs


def _brief(seen: Seen) -> Entry:
    """An observation as it is stored: without the fields that say nothing, which are most of them."""
    entry: Entry = encode(seen)
    del entry["kind"]
    entry["cards"] = [
        _without_defaults(card, stored) for card, stored in zip(seen.cards, entry["cards"], strict=True)
    ]
    return _without_defaults(seen, entry)


def _without_defaults(value: Any, stored: Entry) -> Entry:
    defaults = {
        f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(value)
    }
    return {name: item for name, item in stored.items() if getattr(value, name) != defaults[name]}
