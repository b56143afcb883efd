"""The open game: its log, the store that keeps it, the camera that feeds it, and the pages opened over it."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from table_assistant.core.archive import Archive, Json
from table_assistant.core.codec import decode, encode
from table_assistant.core.language import _
from table_assistant.core.reading import Reading, Taught
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import Event, Jumped, SealedNote
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import Rules
from table_assistant.rules.view import view
from table_assistant.screens.camera import CameraStatus
from table_assistant.screens.draft import Draft
from table_assistant.screens.pace import Pace
from table_assistant.screens.phone.seating import Seating
from table_assistant.screens.preferences import Preferences
from table_assistant.screens.records import Records
from table_assistant.screens.requests import Headline, Topic
from table_assistant.screens.screen import Tone
from table_assistant.screens.stack import PageStack
from table_assistant.screens.undoing import undone
from table_assistant.story.moment import Known
from table_assistant.tracking.explain import Explanation
from table_assistant.tracking.log import GameLog
from table_assistant.tracking.migration.repair import carried_over
from table_assistant.tracking.observations import CameraView
from table_assistant.tracking.observe import observe
from table_assistant.tracking.statements import Reached
from table_assistant.tracking.story import Place, Story

HOUSE_RULES = "house_rules"
OPEN_GAME = "table"
MOST_LOOKS = 4  # at one reading: a new phase can make more of it open, and that can start another


class GameSession:
    def __init__(self, archive: Archive, rules: Rules, taught: Taught | None, language: str = "en") -> None:
        self.archive, self.given_rules = archive, rules
        self.camera = CameraStatus(taught)
        self.stack = PageStack(language)
        self.seating = Seating(archive)
        self.auto_advance = True
        self.can_shut_down = False
        self.pace = Pace()
        self.first_modules = Setup((), bonds=False)  # offered until a game has been played
        self.preferences = Preferences.recall(archive)
        self.log: GameLog | None = None
        self.draft: Draft | None = None  # while the open game has a stored result
        self.game_id = 0
        self.is_resumed = False
        self._shown: Callable[[], Explanation] | None = None
        self._before: Reading | None = None
        self._viewed: tuple[object, object] = (None, None)  # what the views were made from
        self._views: dict[int | None, Story] = {}

    @property
    def _log(self) -> GameLog:
        assert self.log is not None, "no game is open"
        return self.log

    @property
    def now(self) -> Explanation:
        return self._shown() if self._shown else self._log.explanation

    @property
    def story(self) -> Story:
        return self.now.story

    @property
    def game(self) -> Game:
        """The game as the whole table may know it."""
        return self.story_for(None).game

    def story_for(self, seat: int | None) -> Story:
        """The story with those sealed notes that the player in this seat may know."""
        now, notes = self.now, self.log.notes if self.log else ()
        if not notes:
            return now.story
        if self._viewed[0] is not now or self._viewed[1] is not notes:
            self._viewed, self._views = (now, notes), {}
        if seat not in self._views:
            self._views[seat] = replace(now.story, game=view(replace(now.game, notes=notes), seat))
        return self._views[seat]

    @property
    def known(self) -> Known:
        """What the table's story of the game may draw on."""
        return Known.of(self.now, self.game)

    @property
    def camera_view(self) -> CameraView:
        return self.now.view

    def looking_at(self, shown: Callable[[], Explanation]) -> "GameSession":
        """The same session, for a page that shows an earlier moment."""
        earlier = copy(self)
        earlier._shown = shown
        return earlier

    @property
    def house_rules(self) -> Rules:
        """The rules for a new game: those given at start-up, with what was changed on screen."""
        changes = (self.archive.recall(HOUSE_RULES) or {}).get("changes", {})
        try:
            return decode(Rules, encode(self.given_rules) | changes) if changes else self.given_rules
        except (ValueError, TypeError):
            return self.given_rules

    def change_house_rules(self, **changes: object) -> None:
        given, changed = encode(self.given_rules), encode(replace(self.house_rules, **changes))  # type: ignore[arg-type]
        differing = {key: value for key, value in changed.items() if value != given[key]}
        self.archive.remember(HOUSE_RULES, {"format": 1, "changes": differing})

    @property
    def last_open(self) -> object:
        """The id of the game that was open last, unless it was left at its result."""
        return (self.archive.recall(OPEN_GAME) or {}).get("game")

    def begin(self, setup: Setup) -> None:
        log = GameLog(setup)
        self._open(self.archive.start(log.opening), log, is_resumed=False)

    def resume(self, game_id: int, log: GameLog) -> None:
        self._store_migration(game_id, log)
        if (stored := self.archive.game(game_id)) and stored.result:
            self._open(game_id, log, is_resumed=True, draft=self._draft_of(game_id, log))
            return
        if self.last_open == game_id and (
            seen := carried_over(self.archive.recall(OPEN_GAME) or {}, log.game)
        ):
            self.archive.append(game_id, log.see(seen, aside=True))
        self._open(game_id, log, is_resumed=True)

    def leave(self) -> None:
        """Goes back to the start page. The game stays stored as it is."""
        if self.draft or (self.log and self._log.game.phase is Phase.FINALE):
            self.archive.remember(OPEN_GAME, {"format": 1, "game": 0})
        self.game_id, self.log, self.draft = 0, None, None
        self.stack.clear()

    def stored(self, game_id: int) -> GameLog | None:
        """Opens a stored game's log; None if it is damaged or was stored by a later release."""
        result = game.result if (game := self.archive.game(game_id)) else None
        try:
            log = GameLog.replay(self.archive.entries(game_id), result)
        except ValueError:
            return None
        self._store_migration(game_id, log)
        return log

    def see(self, reading: Reading) -> None:
        camera = self.camera
        camera.reading = reading
        if reading.cards is not None or not reading.board:
            camera.with_cards = reading
        self._look()

    def do(self, *events: Event, quietly: bool = False) -> bool:
        """Stores one step, or with `quietly` adds to the last one. False if the rules refuse it."""
        try:
            entry = (self._log.also if quietly else self._log.do)(*events)
        except IllegalMove:
            self.stack.tell(_("The rules do not allow that now."), Tone.BAD)
            return False
        self._store(entry)
        self.stack.forget_way_back()
        self._look()
        return True

    def enter_own(self, *said: Event) -> None:
        """Stores what players enter for themselves, sealed or not. The table's BACK takes none of it back."""
        if notes := [event for event in said if isinstance(event, SealedNote)]:
            self.archive.append(self.game_id, entry := self._log.note(*notes))
            if self.draft:  # a note changes no result, so the table is not asked
                self.draft.stored.append(entry)
        if public := [event for event in said if not isinstance(event, SealedNote)]:
            self._store(self._log.own(*public))

    def reach(self, place: Place, *before: Event) -> None:
        self.do(*before, Reached(place.round, place.phase, place.step))

    def jump(self, phase: Phase) -> None:
        left, was_at = self.game, self.story.place
        self.stack.clear()
        self.do(Jumped(phase))
        may_buy = Phase.BONDS in round_phases(left.setup) and not (left.round.bonds or phase is Phase.COUNT)
        if may_buy and was_at <= self.story.at(Phase.BONDS) < self.story.place:
            self.stack.tell(_("If bonds were bought this round, enter them from the menu."))

    def undo(self) -> None:
        if self._log.can_undo:
            before = self._log.explanation
            self._store(self._log.undo())
            what = undone(before, self._log.explanation)
            self.stack.tell(_("Undone: {what}. The menu can redo it.").format(what=what), Tone.PLAIN)
            self.stack.ask_for(Headline(Topic.NEWS))

    def redo(self) -> None:
        if self._log.can_redo:
            self._store(self._log.redo())

    def store_result(self, result: Json | None) -> None:
        """Stores the draft, if there is one, and then the result. With none, the game is in play."""
        with self.archive.together():
            for entry in self.draft.entries if self.draft else ():
                self.archive.append(self.game_id, entry)
            self.archive.mark(self.game_id, finished=result is not None, result=result)
            if result and not self.draft:
                Records(self.archive).note_end(self.game_id)
        self.draft = self._draft_of(self.game_id, self._log) if result else None

    def drop_changes(self) -> None:
        if draft := self.draft:
            del draft.entries[draft.harmless :]
            self.log = GameLog.replay([*draft.stored, *draft.entries])
            self.stack.clear()

    def _draft_of(self, game_id: int, log: GameLog) -> Draft:
        return Draft(list(self.archive.entries(game_id)), log.game.setup.players, log.game)

    def _store(self, entry: Json) -> None:
        if self.draft:
            self.draft.add(entry, self._log.game)
        else:
            self.archive.append(self.game_id, entry)

    def _store_migration(self, game_id: int, log: GameLog) -> None:
        if log.migration:
            self.archive.append(game_id, log.migration)
            log.migration = None

    def _open(self, game_id: int, log: GameLog, *, is_resumed: bool, draft: Draft | None = None) -> None:
        self.draft = draft
        self.game_id, self.log, self.is_resumed, self._before = game_id, log, is_resumed, None
        self.archive.remember(OPEN_GAME, {"format": 1, "game": game_id})
        self.stack.clear()
        self._look()

    def _look(self) -> None:
        """Logs all that the last reading shows and the log lacks."""
        if not self.log or self.draft:
            return
        taught, reading = self.camera.taught or Taught(), self.camera.reading
        for _look in range(MOST_LOOKS):
            if not (seen := observe(self.log.explanation, taught, reading, self._before)):
                break
            self._store(self.log.see(seen))
            self._before = self._before or Reading(things=reading.things)
        if self._before is None or reading.cards is not None or not taught.reads_pairs:
            self._before = reading
