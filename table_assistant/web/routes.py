"""The pages, drawings, downloads and uploads, all under the secret code."""

import asyncio
import hmac
import re
import secrets
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import BodyPartReader, web

from table_assistant.core.language import LANGUAGES, _, translated
from table_assistant.display.fonts import latin_font
from table_assistant.rules.setup import Player, Setup
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.menus.rulebook import rulebook
from table_assistant.screens.phone.panels import Refused
from table_assistant.screens.phone.seating import fingerprint
from table_assistant.web import limits
from table_assistant.web.art import named_art
from table_assistant.web.client import Client
from table_assistant.web.state import Snapshot, screen_json
from table_assistant.web.table import Files, HostTask, Seats, ShowCode

STATIC = Path(__file__).parent / "static"
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".png": "image/png",
    ".csv": "text/csv",
    ".json": "application/json",
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' ws://{host};"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
KEPT = {"Cache-Control": "private, max-age=3600"}
GRANT_SECONDS = 600
HEARTBEAT_SECONDS = 20
MOST_UPLOADS = 6
GAMES_LISTED = 20  # unless the page asks for more
CHUNK = 1 << 16

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Routes:
    def __init__(
        self, seats: Seats, files: Files, latest: Callable[[], Snapshot], gate: limits.Gate, host: str
    ) -> None:
        self.clients: set[Client] = set()
        self._seats, self._files, self._latest, self._gate, self._host = seats, files, latest, gate, host
        self._grants: dict[str, tuple[HostTask, float]] = {}
        self._uploads = 0
        self._static = {path.name: path.read_bytes() for path in STATIC.iterdir()}
        self._fonts = {"regular": latin_font(), "bold": latin_font(bold=True)}

    def application(self) -> web.Application:
        @web.middleware
        async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
            return await self._guarded(request, handler)

        application = web.Application(middlewares=[guarded], client_max_size=limits.MESSAGE_BYTES)
        application.add_routes(
            [
                web.get("/{code}", self._page),
                web.get("/{code}/", self._page),
                web.get("/{code}/socket", self._socket),
                web.get("/{code}/static/{name}", self._file),
                web.get("/{code}/font/{weight:regular|bold}", self._font),
                web.get("/{code}/art/{name:.+}", self._art),
                web.get("/{code}/rules", self._rules),
                web.get("/{code}/records", self._records),
                web.get("/{code}/games.csv", self._all_games),
                web.get(r"/{code}/result/{game:\d{1,9}}.{kind:png|csv|json}", self._result),
                web.post("/{code}/count/{part}", self._count),
                web.post("/{code}/teach/{grant}", self._teach),
                web.get("/{code}/backup/{grant}", self._backup, allow_head=False),
                web.post("/{code}/restore/{grant}", self._restore),
            ]
        )
        return application

    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A stranger learns nothing, not even whether a path exists."""
        code = request.path.split("/")[1:2] or [""]
        status = 0
        if not (request.transport and self._gate.allows(request.remote or "")):
            status = 429
        elif not limits.is_own_origin(request, self._host):
            status = 403
        elif not hmac.compare_digest(code[0].encode(errors="replace"), self._latest().code.encode()):
            status = 404
        if status or not request.transport:
            limits.brake()
            return _final(web.Response(status=status))
        self._gate.trust(request.transport)
        try:
            response = await handler(request)
        except Refused as refusal:
            text = refusal.told(self._language(request))
            response = _final(web.json_response({"refused": text}, status=refusal.status))
        if not response.prepared:
            response.headers.setdefault("Cache-Control", "no-store")
            response.headers.update({name: text.format(host=request.host) for name, text in HEADERS.items()})
        return response

    def _language(self, request: web.Request) -> str:
        asked = request.query.get("language", "")
        return asked if asked in LANGUAGES else self._latest().language

    async def _page(self, _request: web.Request) -> web.Response:
        page = self._static["index.html"].decode().replace("{code}", self._latest().code)
        return web.Response(text=page, content_type="text/html")

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._static or Path(name).suffix not in TYPES:
            raise web.HTTPNotFound
        return web.Response(body=self._static[name], content_type=TYPES[Path(name).suffix], charset="utf-8")

    async def _font(self, request: web.Request) -> web.Response:
        font = self._fonts[request.match_info["weight"]]
        return web.Response(body=font.read_bytes(), content_type="font/ttf", headers=KEPT)

    async def _art(self, request: web.Request) -> web.Response:
        if not (art := named_art(request.match_info["name"], "en")):
            raise web.HTTPNotFound
        return web.Response(text=art, content_type="image/svg+xml", headers=KEPT)

    async def _rules(self, request: web.Request) -> web.Response:
        stories, language = self._latest().stories, self._language(request)
        setup = stories[0].game.setup if stories else Setup((Player("", ""),) * PLAYER_COUNTS[2])
        return web.json_response([screen_json(page, language) for page in rulebook(setup)])

    async def _records(self, request: web.Request) -> web.Response:
        games = request.query.get("games", "")
        count = int(games) if re.fullmatch("[0-9]{1,6}", games) else GAMES_LISTED
        return web.json_response(
            await self._files.records(count, request.query.get("season"), self._language(request))
        )

    async def _all_games(self, _request: web.Request) -> web.Response:
        content, name = await self._files.all_games(), "stockpile-games.csv"
        return web.Response(body=content, content_type=TYPES[".csv"], headers=_saved_as(name))

    async def _result(self, request: web.Request) -> web.Response:
        game, kind = int(request.match_info["game"]), request.match_info["kind"]
        content = await self._files.result(game, kind, self._language(request))
        return web.Response(
            body=content, content_type=TYPES[f".{kind}"], headers=_saved_as(f"stockpile-{game}.{kind}")
        )

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if len(self.clients) >= limits.MOST_SOCKETS:
            return _final(web.Response(status=503))
        # Pings are answered by the client's own loop, so that they count towards its allowance.
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS,
            autoping=False,
            max_msg_size=limits.MESSAGE_BYTES,
            compress=False,
            timeout=1,
        )
        client = Client(request, socket, self._seats, self._latest, self._grant)
        self.clients.add(client)
        try:
            await socket.prepare(request)
            await client.serve()
        finally:
            self.clients.discard(client)
        return socket

    async def _grant(self, task: HostTask, show: ShowCode) -> str:
        await self._files.check(task)
        await self._seats.consent(task, show)
        grant = secrets.token_urlsafe(24)
        self._grants = {grant: (task, time.monotonic() + GRANT_SECONDS)}
        return grant

    def _use_grant(self, request: web.Request, task: HostTask) -> None:
        granted, until = self._grants.pop(request.match_info["grant"], (None, 0))
        if granted is not task or time.monotonic() > until:
            raise Refused(_("That has not been allowed on the table's screen."), status=403)

    async def _count(self, request: web.Request) -> web.Response:
        holder = fingerprint(request.headers.get("Authorization", "").removeprefix("Bearer "))
        if self._latest().seat_of(holder) is None:
            raise Refused(_("Take a seat first."), status=403)
        async with self._upload(request, limits.PHOTO_MEGABYTES) as folder:
            photo = await _save(request.content.read, folder / "photo", limits.PHOTO_MEGABYTES)
            said = await self._files.count_photo(holder, request.match_info["part"], photo)
        return web.json_response({"said": translated(said, self._language(request))})

    async def _teach(self, request: web.Request) -> web.Response:
        self._use_grant(request, HostTask.TEACH)
        async with self._upload(request, limits.PHOTO_MEGABYTES * limits.MOST_PHOTOS) as folder:
            if request.content_type != "multipart/form-data":
                raise web.HTTPBadRequest
            parts, photos = await request.multipart(), list[Path]()
            while isinstance(part := await parts.next(), BodyPartReader):
                if len(photos) == limits.MOST_PHOTOS:
                    raise Refused(
                        _("At most {count} photos can be sent.").format(count=limits.MOST_PHOTOS), status=413
                    )
                photos.append(
                    await _save(
                        part.read_chunk, folder / f"photo-{len(photos) + 1:02}.jpg", limits.PHOTO_MEGABYTES
                    )
                )
            await self._files.teach(photos)
        return web.json_response(
            {"said": translated(_("Go on at the table's screen."), self._language(request))}
        )

    async def _backup(self, request: web.Request) -> web.StreamResponse:
        self._use_grant(request, HostTask.BACKUP)
        with tempfile.TemporaryDirectory() as folder:
            await self._files.back_up(file := Path(folder, "backup.zip"))
            name = f"table-assistant-{time.strftime('%Y-%m-%d')}.zip"
            response = web.StreamResponse(
                headers={**_saved_as(name), "Content-Type": "application/zip", "Cache-Control": "no-store"}
            )
            response.content_length = file.stat().st_size
            await response.prepare(request)
            with file.open("rb") as content:
                async with asyncio.timeout(limits.UPLOAD_SECONDS):
                    while chunk := content.read(CHUNK):
                        await response.write(chunk)
        return response

    async def _restore(self, request: web.Request) -> web.Response:
        self._use_grant(request, HostTask.RESTORE)
        async with self._upload(request, limits.BACKUP_MEGABYTES) as folder:
            said = await self._files.restore(
                await _save(request.content.read, folder / "backup.zip", limits.BACKUP_MEGABYTES)
            )
        return web.json_response({"said": translated(said, self._language(request))})

    @asynccontextmanager
    async def _upload(self, request: web.Request, megabytes: int) -> AsyncIterator[Path]:
        """A folder for what is sent, which is gone afterwards."""
        if request.content_length is None or request.content_length > megabytes << 20:
            raise _too_large(megabytes)
        if self._uploads >= MOST_UPLOADS:
            raise Refused(_("The table is busy. Please try again in a moment."), status=503)
        self._uploads += 1
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                async with asyncio.timeout(limits.UPLOAD_SECONDS):
                    yield Path(folder)
        except (OSError, ValueError) as error:  # a full disk, a lost connection, a time-out or a broken form
            raise Refused(_("That did not work. Please try again."), status=400) from error
        finally:
            self._uploads -= 1


async def _save(read: Callable[[int], Awaitable[bytes]], path: Path, megabytes: int) -> Path:
    with path.open("wb") as file:
        while chunk := await read(CHUNK):
            if file.tell() + len(chunk) > megabytes << 20:
                raise _too_large(megabytes)
            file.write(chunk)
    return path


def _too_large(megabytes: int) -> Refused:
    return Refused(_("That file is over the limit of {size} MB.").format(size=megabytes), status=413)


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def _final(response: web.Response) -> web.Response:
    response.force_close()
    return response
