"""Loads and adds to the profile on a thread of its own: teaching takes many seconds on a Pi."""

import logging
import queue
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from table_assistant.app.recording import Recorder
from table_assistant.app.tuning import return_memory
from table_assistant.core.cards import Card
from table_assistant.core.errors import InputError
from table_assistant.core.language import _
from table_assistant.screens.requests import KeepCard, KeepPieces
from table_assistant.screens.screen import Tone
from table_assistant.store import profiles
from table_assistant.store.profile_folder import DamagedProfile
from table_assistant.vision.lesson import Image, LearnedCard
from table_assistant.vision.profile import Profile

DAMAGED = _("The profile was damaged and has been set aside. Play on with the buttons, or teach it again.")
UNUSABLE = _("The profile cannot be used. Play on with the buttons, or teach it again.")
KEPT = _("Kept as another example.")
NOT_KEPT = _("That example could not be kept. The profile is as it was.")
RENAMED = _("The cards have their right names now.")
NOT_RENAMED = _("The profile could not be changed. Teach those cards again.")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ProfileUpdate:
    """The result of one job, with any message for the screen."""

    profile: Profile | None  # None: go on with the one in use, if any
    message: str = ""
    tone: Tone = Tone.WARN
    recorded_as: str | None = None


class ProfileWorker:
    """Queues jobs on the profile. Each ends by sending one ProfileUpdate, from the worker's thread."""

    def __init__(
        self, folder: Path, send: Callable[[ProfileUpdate], None], recorder: Recorder | None
    ) -> None:
        self.folder = folder
        self.sides: tuple[str, ...] = ()
        self._send = send
        self._recorder = recorder
        self._jobs: queue.SimpleQueue[Callable[[], ProfileUpdate] | None] = queue.SimpleQueue()
        # A daemon, so that quitting never waits for it: a profile is replaced whole or not at all.
        threading.Thread(target=self._work, name="profile_worker", daemon=True).start()

    def load(self, side: str | None = None) -> None:
        self._jobs.put(lambda: self._load(side))

    def adopt(self, profile: Profile) -> None:
        """Takes up a profile that the wizard has just saved."""
        self._jobs.put(lambda: self._taught(profile))

    def keep(self, example: KeepCard | KeepPieces, frame: Image, side: str) -> None:
        """Adds a correction made in play to the profile, as another example."""
        self._jobs.put(lambda: self._keep(example, frame, side))

    def rename(self, names: Mapping[Card, Card], side: str | None) -> None:
        self._jobs.put(lambda: self._rename(names, side))

    def keep_learned(self, cards: Sequence[LearnedCard]) -> None:
        self._jobs.put(lambda: self._keep_learned(cards))

    def close(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        for job in iter(self._jobs.get, None):
            try:
                self._send(job())
            except Exception as error:
                log.warning("%s", error, exc_info=not isinstance(error, InputError))
                self._send(ProfileUpdate(None, UNUSABLE))
            del job  # it may hold a frame
            return_memory()

    def _load(self, side: str | None) -> ProfileUpdate:
        try:
            if not profiles.has_profile(self.folder):
                return ProfileUpdate(None)
            return self._taught(profiles.load_profile(self.folder, side))
        except DamagedProfile as error:
            aside = profiles.set_aside(self.folder)
            log.warning("%s: the profile is damaged (%s); kept in %s", self.folder, error.cause, aside)
            return ProfileUpdate(None, DAMAGED)

    def _keep(self, example: KeepCard | KeepPieces, frame: Image, side: str) -> ProfileUpdate:
        try:
            if isinstance(example, KeepCard):
                profile = profiles.keep_card(self.folder, frame, example.name, example.corners, side)
            else:
                profile = profiles.keep_pieces(self.folder, frame, example.on, side)
        except InputError as error:
            log.warning("%s", error)
            return ProfileUpdate(None, NOT_KEPT)
        return self._taught(profile, KEPT)

    def _keep_learned(self, cards: Sequence[LearnedCard]) -> ProfileUpdate:
        """Stores the cards that were learned by watching.

        If the disk refuses them, tonight's game still has the names, and the next learns them again.
        """
        try:
            profiles.keep_learned(self.folder, cards)
        except InputError as error:
            log.warning("%s", error)
        return ProfileUpdate(None)

    def _rename(self, names: Mapping[Card, Card], side: str | None) -> ProfileUpdate:
        try:
            return self._taught(profiles.rename_cards(self.folder, names, side), RENAMED)
        except InputError as error:
            log.warning("%s", error)
            return ProfileUpdate(None, NOT_RENAMED)

    def _taught(self, profile: Profile, message: str = "") -> ProfileUpdate:
        self.sides = profiles.taught_sides(self.folder)
        recorded_as = self._recorder.keep_lesson(self.folder, profile.taught.side) if self._recorder else None
        return ProfileUpdate(profile, message, Tone.GOOD, recorded_as)
