"""A game as a log that only grows: what was said and seen, undone and redone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, dataclass, fields
from typing import Any, Self

from table_assistant.core.codec import decode, encode
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import Event, SealedNote
from table_assistant.rules.game import Game
from table_assistant.rules.ledger import notes as _notes  # noqa: F401  (defines the kinds that a log may hold)
from table_assistant.rules.ledger.events import laid_in
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.tracking.explain import Explanation, Undone, explain
from table_assistant.tracking.observations import Seen

FORMAT = 2  # format 1 has no observations, and is otherwise the same
KEPT_EVERY = 32  # explanations, so that an undo need not start from the beginning

Entry = dict[str, Any]


@dataclass
class _Line:
    events: tuple[Event, ...]
    is_step: bool  # BACK undoes it
    stands: bool = True
    after: Explanation | None = None

    @property
    def is_seen(self) -> bool:
        return any(isinstance(event, Seen) for event in self.events)

    @property
    def is_note(self) -> bool:
        return any(isinstance(event, SealedNote) for event in self.events)

    @property
    def trail(self) -> Iterable[Event | Undone]:
        return self.events if self.stands else [Undone(e) for e in self.events if isinstance(e, Seen)]


class GameLog:
    """Each method that changes the game returns the entry that `replay` needs to do the same."""

    def __init__(self, setup: Setup) -> None:
        self.opening: Entry = {"format": FORMAT, "setup": encode(setup)}
        self._start = self.explanation = Explanation.opening(setup)
        self._lines = [_Line((), is_step=False)]
        self._undone: list[list[int]] = []

    @classmethod
    def replay(cls, entries: Iterable[Entry]) -> Self:
        """Raises ValueError on a log that is damaged, or of a later format."""
        opening, *rest = entries
        if opening.get("format") not in (1, FORMAT):
            raise ValueError(
                f"the game has format {opening.get('format')}; this release reads up to {FORMAT}"
            )
        log = cls(decode(Setup, opening.get("setup")))
        for entry in rest:
            match entry:
                case {"do": list(happened)}:
                    log._say_again(log.do, happened)
                case {"also": list(happened)}:
                    log._say_again(log.also, happened)
                case {"note": list(notes)}:
                    log.note(*(decode(SealedNote, note) for note in notes))
                case {"seen": dict(seen)}:
                    line = _Line(
                        (decode(Event, {**seen, "kind": "Seen"}),), "step" in entry, "aside" not in entry
                    )
                    log._add(line, explain(log.explanation, line.trail))
                case {"undo": True}:
                    log.undo()
                case {"redo": True}:
                    log.redo()
                case _:
                    raise ValueError(f"not an entry of a game: {entry!r}")
        return log

    @property
    def game(self) -> Game:
        return self.explanation.game

    def steps(self) -> Iterator[Explanation]:
        """The game as each step that stands left it, from the set-up on."""
        explained = self._start
        for line in self._lines:
            if line.is_step and line.stands:
                yield explained
            explained = explain(explained, line.trail)
        yield explained

    @property
    def can_undo(self) -> bool:
        return any(line.is_step and line.stands for line in reversed(self._lines))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def do(self, *happened: Event) -> Entry:
        """One step, however many events it takes."""
        self._add(_Line(happened, is_step=True), explain(self.explanation, happened))
        return {"do": encode(happened)}

    def also(self, *happened: Event) -> Entry:
        """Adds to the last step."""
        explain(self.explanation, happened)  # for its refusals
        index = self._last_step()
        self._lines[index].events += happened
        self._explain_from(index)
        return {"also": encode(happened)}

    def note(self, *notes: SealedNote) -> Entry:
        """It is no step: the table's BACK does not take it back, and only its owner can replace it."""
        self._add(_Line(notes, is_step=False), explain(self.explanation, notes))
        return {"note": encode(notes)}

    def see(self, seen: Seen, *, aside: bool = False) -> Entry:
        """An observation is a step if it changes the phase, a price, a pair or a sale."""
        line = _Line((seen,), is_step=False, stands=not aside)
        after = explain(self.explanation, line.trail)
        line.is_step = not aside and _gist(after) != _gist(self.explanation)
        self._add(line, after)
        return (
            {"seen": _brief(seen)}
            | ({"step": True} if line.is_step else {})
            | ({"aside": True} if aside else {})
        )

    def undo(self) -> Entry:
        """What the camera saw after a statement stays. What it saw after a step of its own goes with that."""
        if not self.can_undo:
            raise IllegalMove("there is nothing to undo")
        index = self._last_step()
        end = len(self._lines) if self._lines[index].is_seen else index + 1
        lines = ((at, self._lines[at]) for at in range(index, end))
        self._undone.append([at for at, line in lines if line.stands and not line.is_note])
        self._set(self._undone[-1], stands=False)
        return {"undo": True}

    def redo(self) -> Entry:
        if not self.can_redo:
            raise IllegalMove("there is nothing to redo")
        self._set(self._undone.pop(), stands=True)
        return {"redo": True}

    def _say_again(self, say: Callable[..., Entry], stored: list[Any]) -> None:
        """A later release may explain the observations differently, and must still open the game."""
        try:
            say(*(decode(Event, event) for event in stored))
        except IllegalMove:
            if not any(line.is_seen for line in self._lines):
                raise
            say()

    def _last_step(self) -> int:
        lines = self._lines
        return next((at for at in reversed(range(len(lines))) if lines[at].is_step and lines[at].stands), 0)

    def _add(self, line: _Line, after: Explanation) -> None:
        self._lines.append(line)
        self._keep(len(self._lines) - 1, after)
        if line.is_step:
            self._undone.clear()

    def _keep(self, index: int, after: Explanation) -> None:
        self._lines[index].after = self.explanation = after
        if index > KEPT_EVERY and index % KEPT_EVERY:
            self._lines[index - KEPT_EVERY].after = None

    def _set(self, indexes: list[int], *, stands: bool) -> None:
        for index in indexes:
            self._lines[index].stands = stands
        self._explain_from(indexes[0])

    def _explain_from(self, changed: int) -> None:
        kept = next((at for at in reversed(range(changed)) if self._lines[at].after), -1)
        explained = (self._lines[kept].after if kept >= 0 else None) or self._start
        for index in range(kept + 1, len(self._lines)):
            explained = explain(explained, self._lines[index].trail)
            self._keep(index, explained)


def without_notes(entries: Iterable[Entry]) -> list[Entry]:
    """A log that may leave the assistant while its game is not over."""
    return [entry for entry in entries if "note" not in entry]


def _gist(explained: Explanation) -> object:
    played = explained.game.round
    sales = {seat: laid.cards for seat, laid in laid_in(played, Phase.SELLING).items() if laid.cards}
    return explained.story.place, played.moves, played.pairs, sales


def _brief(seen: Seen) -> Entry:
    """Without the fields that say nothing, which are most of them."""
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
