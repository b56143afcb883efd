"""What every page works on: the game, the camera's view of it, the store, and the open pages."""

from __future__ import annotations

from dataclasses import replace

from table_assistant.core.archive import Archive
from table_assistant.core.codec import decode, encode
from table_assistant.core.language import _
from table_assistant.core.reading import Taught
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import Advanced, Event, Jumped
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase, evening_phases
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import Rules
from table_assistant.screens.screen import Tone
from table_assistant.screens.sight import Notes, Sight
from table_assistant.screens.stack import PageStack
from table_assistant.tracking.log import GameLog

HOUSE_RULES = "house_rules"
NOTES = "table"


class GameSession:
    def __init__(self, archive: Archive, rules: Rules, taught: Taught | None, language: str = "en") -> None:
        self.archive = archive
        self.sight = Sight(taught)
        self.journal: GameLog | None = None
        self.game_id = 0
        self.stack = PageStack(language)
        self.given_rules = rules
        try:
            self.notes = decode(Notes, archive.recall(NOTES) or {})
        except ValueError:
            self.notes = Notes()

    @property
    def log(self) -> GameLog:
        assert self.journal is not None, "no game is open"
        return self.journal

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def house_rules(self) -> Rules:
        """The rules for a new game: those given at start-up, with what was changed on screen."""
        changes = (self.archive.recall(HOUSE_RULES) or {}).get("changes", {})
        try:
            return decode(Rules, encode(self.given_rules) | changes) if changes else self.given_rules
        except ValueError:
            return self.given_rules

    def change_house_rules(self, **changes: object) -> None:
        given, changed = encode(self.given_rules), encode(replace(self.house_rules, **changes))  # type: ignore[arg-type]
        differing = {key: value for key, value in changed.items() if value != given[key]}
        self.archive.remember(HOUSE_RULES, {"format": 1, "changes": differing})

    def begin(self, setup: Setup) -> None:
        journal = GameLog(setup)
        self.notes = Notes()
        self.take_up(self.archive.start(journal.opening), journal)

    def take_up(self, game_id: int, journal: GameLog | None) -> None:
        self.game_id, self.journal = game_id, journal
        self.stack.clear()
        self.sight.restore(self.notes if journal and self.notes.game == game_id else Notes())

    def keep_notes(self) -> None:
        if self.journal and (notes := self.sight.notes(self.game_id)) != self.notes:
            self.notes = notes
            self.archive.remember(NOTES, encode(notes))

    def leave(self) -> None:
        """Back to the start page. The game stays stored as it is."""
        if self.journal and self.game.phase is Phase.FINALE:
            self.notes = Notes()  # so that its result is not offered again
            self.archive.remember(NOTES, encode(self.notes))
        self.take_up(0, None)

    def stored(self, game_id: int) -> GameLog | None:
        """None for a game that is damaged or was stored by a later release."""
        try:
            return GameLog.replay(self.archive.entries(game_id))
        except ValueError:
            return None

    def do(self, *events: Event, quietly: bool = False) -> bool:
        """Stores one step, or with `quietly` adds to the last one. False if the rules refuse it."""
        try:
            entry = (self.log.also if quietly else self.log.do)(*events)
        except IllegalMove:
            self.stack.tell(_("The rules do not allow that now."), Tone.BAD)
            return False
        self.archive.append(self.game_id, entry)
        return True

    def advance(self, *before: Event) -> None:
        if self.do(*before, Advanced()):
            self._look_afresh()

    def _look_afresh(self) -> None:
        self.sight.release()
        # A marker may since have really gone where the camera once wrongly saw it.
        if self.game.phase in (Phase.MOVEMENT, Phase.COUNT):
            self.sight.misread.clear()

    def jump(self, phase: Phase, *before: Event) -> None:
        left = self.game
        self.stack.clear()
        self.do(*before, Jumped(phase))
        game, order = self.game, evening_phases(left.setup)
        new_round = game.round_number > left.round_number
        if order.index(phase) < order.index(left.phase) and not new_round:
            self.sight.hold()
            return
        self._look_afresh()
        passed = order[0 if new_round else order.index(left.phase) : order.index(phase)]
        if Phase.BONDS in passed and not game.round.bonds and phase is not Phase.COUNT:
            self.stack.tell(_("If bonds were bought this round, enter them from the menu."))

    def undo(self) -> None:
        if self.log.can_undo:
            self.archive.append(self.game_id, self.log.undo())
            self.sight.hold()
            self.stack.tell(_("Undone. The menu can redo it."), Tone.PLAIN)

    def redo(self) -> None:
        if self.log.can_redo:
            self.archive.append(self.game_id, self.log.redo())
            self.sight.hold()
