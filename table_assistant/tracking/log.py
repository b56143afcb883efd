"""A game as a log that only grows: steps done, undone and redone."""

from collections.abc import Iterable
from copy import copy
from typing import Any, Self

from table_assistant.core.codec import decode, encode
from table_assistant.rules.engine import apply, new_game
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import BidsStand, CardsLeft, Event, MovedEarly
from table_assistant.rules.game import Game
from table_assistant.rules.setup import Setup

FORMAT = 1
INCIDENTAL = (BidsStand, CardsLeft, MovedEarly)  # no step depends on these, so they leave Redo alone
Entry = dict[str, Any]


class GameLog:
    """Each method that changes the game returns the entry that `replay` needs to do the same."""

    def __init__(self, setup: Setup) -> None:
        self.opening: Entry = {"format": FORMAT, "setup": encode(setup)}
        self._done: list[tuple[tuple[Event, ...], Game]] = [((), new_game(setup))]
        self._undone: list[tuple[Event, ...]] = []

    @classmethod
    def replay(cls, entries: Iterable[Entry]) -> Self:
        """Raises ValueError on a log that is damaged, or of a later format."""
        opening, *rest = entries
        if opening.get("format") != FORMAT:
            raise ValueError(f"the game has format {opening.get('format')}; this release reads {FORMAT}")
        journal = cls(decode(Setup, opening.get("setup")))
        for entry in rest:
            match entry:
                case {"do": list(happened)}:
                    journal.do(*(decode(Event, event) for event in happened))
                case {"also": list(happened)}:
                    journal.also(*(decode(Event, event) for event in happened))
                case {"undo": True}:
                    journal.undo()
                case {"redo": True}:
                    journal.redo()
                case _:
                    raise ValueError(f"not an entry of a game: {entry!r}")
        return journal

    @property
    def game(self) -> Game:
        return self._done[-1][1]

    @property
    def states(self) -> list[Game]:
        """The game after each step that stands."""
        return [game for _, game in self._done]

    def up_to(self, step: int) -> Self:
        """A copy that stands at `states[step]`."""
        earlier = copy(self)
        earlier._done, earlier._undone = self._done[: step + 1], []
        return earlier

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def do(self, *happened: Event) -> Entry:
        """One step, however many events it takes."""
        self._done.append((happened, apply(self.game, *happened)))
        self._undone.clear()
        return {"do": encode(happened)}

    def also(self, *happened: Event) -> Entry:
        """Adds to the last step, for observations that nobody would want to undo one by one."""
        earlier, game = self._done[-1]
        self._done[-1] = (earlier + happened, apply(game, *happened))
        if not all(isinstance(event, INCIDENTAL) for event in happened):
            self._undone.clear()
        return {"also": encode(happened)}

    def undo(self) -> Entry:
        if not self.can_undo:
            raise IllegalMove("there is nothing to undo")
        self._undone.append(self._done.pop()[0])
        return {"undo": True}

    def redo(self) -> Entry:
        if not self.can_redo:
            raise IllegalMove("there is nothing to redo")
        self._done.append((self._undone[-1], apply(self.game, *self._undone[-1])))
        self._undone.pop()
        return {"redo": True}
