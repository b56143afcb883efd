"""Follows a filmed game with no screen and no presses, by the same watcher, tracker and pages as `play`."""

from collections.abc import Callable
from pathlib import Path

from table_assistant.app.recording import FRAMES_FOLDER, STEPS_FILE
from table_assistant.core.archive import Json
from table_assistant.devices.recordings import film_frames, film_seconds
from table_assistant.rules.setup import Setup
from table_assistant.screens.controller import Controller
from table_assistant.screens.status import phase_shown
from table_assistant.store.games import GameStore
from table_assistant.story.telling import moments
from table_assistant.tracking import record
from table_assistant.vision.watcher import Watcher

Progress = Callable[[int, int, str], None]


def follow_film(film: Path, watcher: Watcher, setup: Setup, progress: Progress | None = None) -> Json:
    """Follows a video, a folder of photos or a recording. Raises InputError for anything else.

    The watcher is left with what it has learned.
    """
    frames = film / FRAMES_FOLDER if (film / STEPS_FILE).is_file() else film
    looks, seconds = film_frames(frames), film_seconds(frames)
    controller = Controller(
        GameStore(None), taught=watcher.reader.profile.taught, language="en", auto_advance=True
    )
    controller.begin(setup)
    screens = [{"at": 0.0, **_shown(controller)}]
    has_seen_board = False
    for at, frame in looks:
        if reading := watcher.feed(frame, at, cards=controller.wants_cards):
            has_seen_board |= reading.board
            controller.see(reading)
            controller.take_requests()
            watcher.known_faces.rename(controller.card_names)
            if not (shown := _shown(controller)).items() <= screens[-1].items():
                screens.append({"at": round(at, 2), **shown})
        if progress and at % 1 == 0:
            progress(int(at), max(int(seconds or 0), int(at)), "seconds of film")
    rounds = list(record.rounds(controller.session.now))
    known = controller.session.known
    story = [moment.to_json(known.game) for moment in moments(known)]
    return {"rounds": rounds, "screens": screens, "story": story, "board": has_seen_board}


def _shown(controller: Controller) -> Json:
    place = controller.place
    assert place, "a game is open"
    return {
        "round": place.round,
        "phase": phase_shown(controller.session).value,
        "alert": controller.alert,
        "payouts": controller.payouts,
    }
