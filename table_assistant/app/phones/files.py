"""What phones take away and bring: results and records, photos of cards and of the board, and backups."""

import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from table_assistant.app import backups
from table_assistant.app.front_page import picture_by_process
from table_assistant.app.phones.bridge import Bridge, PhoneTable
from table_assistant.app.phones.seats import PhoneSeats
from table_assistant.app.photo_sources import Album
from table_assistant.app.tuning import return_memory
from table_assistant.core.archive import Json, StoredGame
from table_assistant.core.errors import InputError
from table_assistant.core.language import N_, _, joined, ngettext, translated
from table_assistant.formats.photos import load_lesson_photo, stated_pixels
from table_assistant.formats.results import games_csv, result_csv, result_json
from table_assistant.rules.phases import Phase
from table_assistant.screens.menus.league import record_lines, season_name
from table_assistant.screens.phone.count import TITLES, can_count, photographed
from table_assistant.screens.phone.panels import Refused
from table_assistant.screens.records import ALL_TIME, Records
from table_assistant.screens.wording import unnamed_players
from table_assistant.store.games import GameStore
from table_assistant.tracking.count import Part
from table_assistant.vision.cards.find import find_cards
from table_assistant.vision.profile import Profile
from table_assistant.web.table import HostTask

T = TypeVar("T")

BAD_PHOTO = N_("That photo cannot be used.")
BAD_BACKUP = N_(
    "That is no backup, or it is damaged, too large or from a later release. Nothing was changed."
)
NO_BACKUP = N_("The backup could not be made.")
BAD_DISK = N_("The table's disk could not be used. Is it full?")
MOST_MEGAPIXELS = 16  # the page scales a photo down before it sends it


@dataclass(frozen=True)
class Storage:
    """Where a game night keeps its things. The demo has none."""

    store: GameStore
    data_dir: Path
    profile: Path
    teach_from: Callable[[Album], None]
    adopt: Callable[[Profile], None]


class PhoneFiles:
    def __init__(self, table: PhoneTable, bridge: Bridge, seats: PhoneSeats, storage: Storage | None) -> None:
        self._table, self._bridge, self._seats, self._kept = table, bridge, seats, storage
        self._picture: tuple[object, bytes] = (None, b"")  # everybody asks for the same one

    async def check(self, task: HostTask) -> None:
        def check() -> None:
            self._check_no_wizard()
            if task is HostTask.RESTORE and self._table.controller.game:
                raise Refused(_("First end the game on the table, or put it aside."))

        assert self._storage
        await self._bridge.at_table(check)

    async def records(self, games: int, season: str | None, language: str) -> Json:
        """The latest games and a season's league; by default the latest season's."""
        names = unnamed_players(language)

        def listed(game: StoredGame) -> Json:
            assert game.result
            players = [
                {"name": names.get(p["name"], p["name"]), "total": p["total"]} for p in game.result["players"]
            ]
            winners = [names.get(name, name) for name in game.result["winners"]]
            link = self._records.bg_stats_link(game)
            return {
                "id": game.id,
                "date": game.started[:10],
                "winners": winners,
                "players": players,
                "link": link,
            }

        def gathered() -> Json:
            seasons = [*reversed(self._records.seasons()), ALL_TIME]
            shown = season if season is not None and season in seasons else seasons[0]
            league, finished = (
                self._records.league(shown),
                [game for game in self._records.games() if game.result],
            )
            return {
                "games": list(map(listed, finished[::-1][:games])),
                "earlier": max(len(finished) - games, 0),
                "season": shown,
                "seasons": [(name, translated(season_name(name), language)) for name in seasons],
                "players": [one.to_json() for one in league.ranked()],
                "records": translated(tuple(record_lines(league)), language, names),
            }

        return await self._bridge.at_table(gathered)

    async def all_games(self) -> bytes:
        return games_csv(await self._bridge.at_table(self._records.games))

    async def result(self, game_id: int, kind: str, language: str) -> bytes:
        game = await self._bridge.at_table(lambda: self._records.game(game_id))
        if not (game and (result := game.result)):
            raise Refused(_("That game has no result."), status=404)
        if kind != "png":
            return (result_csv if kind == "csv" else result_json)(result)
        wanted = game, language

        def draw() -> bytes:
            try:
                if self._picture[0] != wanted:
                    self._picture = wanted, picture_by_process(game, entries, language)
            except (OSError, subprocess.SubprocessError) as error:
                raise Refused(_("Only this game's result could be read")) from error
            return self._picture[1]

        if self._picture[0] == wanted:
            return self._picture[1]
        entries = await self._bridge.at_table(lambda: self._table.controller.session.archive.entries(game_id))
        return await self._bridge.in_worker(draw)

    async def count_photo(self, fingerprint: str, part: str, photo: Path) -> str:
        profile = self._table.profile
        deck = (
            profile.deck
            if profile and part in TITLES and can_count(profile.taught.cards, Part(part))
            else None
        )
        if not deck:
            raise Refused(_("The camera has not been taught those cards."))
        cards = await self._bridge.in_worker(
            lambda: _reading(BAD_PHOTO, lambda: find_cards(deck, load_lesson_photo(_small(photo))[0].image))
        )
        names = [card.name for card in cards if card.name]

        def count() -> str:
            game, seat = self._table.controller.game, self._seats.seat_of(fingerprint)
            if not game or game.phase is not Phase.COUNT or seat not in game.seats:
                raise Refused(_("The game has moved on. Please look again."))
            if not (said := photographed(game, seat, Part(part), names)):
                raise Refused(_("No such cards were found. Spread them out, and take the photo from above."))
            self._table.enter_from_seat(said)
            unclear = len(cards) - len(names)
            text = ngettext(
                "{count} card was unclear, and is not counted.",
                "{count} cards were unclear, and are not counted.",
                unclear,
            )
            return joined(
                " ", (_("Counted. Please check the figures."), *[text.format(count=unclear)] * bool(unclear))
            )

        return await self._bridge.at_table(count)

    async def teach(self, photos: list[Path]) -> None:
        storage = self._storage
        if not photos:
            raise Refused(_("Choose the photos first."), status=400)

        def keep() -> Album:
            folder = storage.data_dir / "phone-photos"
            Album(list(map(_small, photos)))  # for its refusals, before the last ones are replaced
            shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree(photos[0].parent, folder)
            return Album([folder])

        await self._bridge.at_table(self._check_no_wizard)
        album = await self._bridge.in_worker(lambda: _reading(BAD_PHOTO, keep))
        await self._bridge.at_table(lambda: storage.teach_from(album))

    async def back_up(self, file: Path) -> None:
        storage = self._storage
        contents = await self._bridge.at_table(storage.store.contents)
        await self._bridge.in_worker(
            lambda: _reading(NO_BACKUP, lambda: backups.back_up(contents, storage.profile, file))
        )

    async def restore(self, file: Path) -> str:
        storage = self._storage

        def add() -> str:
            said = _reading(BAD_DISK, lambda: backups.finish_restore(backup, storage.store))
            if profile:
                storage.adopt(profile)
            self._table.controller.look_at_records()
            return said

        await self.check(HostTask.RESTORE)
        backup, profile = await self._bridge.in_worker(
            lambda: _reading(
                BAD_BACKUP, lambda: backups.begin_restore(file, storage.data_dir, storage.profile)
            )
        )
        return await self._bridge.at_table(add)

    @property
    def _storage(self) -> Storage:
        if not self._kept:
            raise Refused(_("Nothing is saved in this game, because it has no data folder."))
        return self._kept

    def _check_no_wizard(self) -> None:
        if not self._table.shown:
            raise Refused(_("The table is busy. Please try again in a moment."), status=503)

    @property
    def _records(self) -> Records:
        return Records(self._table.controller.session.archive)


def _small(photo: Path) -> Path:
    if stated_pixels(photo) > MOST_MEGAPIXELS * 1e6:
        raise Refused(
            _("That photo is over the limit of {count} megapixels.").format(count=MOST_MEGAPIXELS), status=413
        )
    return photo


def _reading(fault: str, job: Callable[[], T]) -> T:
    """Runs a job on a file. The phone is told what is wrong, but not where the table keeps things."""
    try:
        return job()
    except InputError as error:
        raise Refused(_(fault), 400, str(error).partition(": ")[2] or str(error)) from error
    except OSError as error:
        raise Refused(_(BAD_DISK), 400, error.strerror or "") from error
    finally:
        return_memory()
