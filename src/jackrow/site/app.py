"""The app in a browser: started, and handed the page's requests and sockets."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any
from urllib.parse import unquote

from sqlalchemy import Connection
from starlette.types import Message, Scope

from jackrow.players import keys
from jackrow.server.app import add_coach, create_app
from jackrow.server.gate import errors
from jackrow.server.options import Options
from jackrow.server.platform import Platform
from jackrow.server.requests.identity import KEY_PREFIX, cookie_for
from jackrow.server.services import Services
from jackrow.site.browser import Browser
from jackrow.site.database import URL, BrowserDatabase
from jackrow.site.thinking import SameThread, Thinking
from jackrow.store.errors import UnavailableError
from jackrow.store.store import Store
from jackrow.tables.timers import Delays
from jackrow.tables.tokens import hash_token, token_from

OPTIONS = Options(
    database=URL, host="localhost", delays=Delays(0.9, 20), max_tables=1_000_000, rate_limit=False
)
_FOR_THE_COACH = re.compile(r"/(hint|review|progress|questions|answers|lessons|puzzles)\b")

Answer = tuple[int, str, bytes]
"""The status, the content's type, and the content."""


class Site:
    def __init__(self, browser: Browser) -> None:
        self._browser, self._database, self._thinking = browser, BrowserDatabase(browser), Thinking(browser)
        platform = Platform(
            store=Store(URL, lambda *_: self._database),
            decide=self._thinking.decide,
            new_worker=SameThread,
            is_one_device=True,
            follow_changes=self._database.follow_changes,
        )
        self._app = create_app(OPTIONS, platform, with_coach=False)
        self._services: Services = self._app.state.services
        self._life, self._has_coach = AsyncExitStack(), False

    async def start(self) -> None:
        await self._database.open()
        await self._life.enter_async_context(self._services.running(self._app))

    async def load_coach(self) -> None:
        await self._thinking.load()
        if not self._has_coach:
            self._has_coach = True
            add_coach(self._app)

    async def request(self, method: str, path: str, headers_json: str, content: Any) -> Answer:
        """Answers one of the page's requests. `content` is a Uint8Array."""
        headers, body = json.loads(headers_json), content.to_bytes()
        try:
            if path.endswith("/api/everything"):
                return await self._save_or_bring_back(method, headers, body)
            if _FOR_THE_COACH.search(path):
                await self.load_coach()
            scope = {**await self._scope("http", path, headers), "method": method}
        except errors.EXPECTED as error:
            status, refusal = errors.describe(error)
            return status, "application/json", json.dumps(refusal).encode()
        incoming, sent = asyncio.Queue[Message](), list[Message]()
        incoming.put_nowait({"type": "http.request", "body": body})

        async def send(message: Message) -> None:
            sent.append(message)

        await self._app(scope, incoming.get, send)
        kind = dict(sent[0]["headers"]).get(b"content-type", b"").decode()
        return sent[0]["status"], kind, b"".join(message.get("body", b"") for message in sent)

    def socket(self, path: str, on_text: Callable[[str | None], None]) -> Callable[[str | None], None]:
        """Opens a socket to the app, and returns the function that sends to it.

        Either way, None closes it.
        """
        incoming = asyncio.Queue[Message]()
        incoming.put_nowait({"type": "websocket.connect"})

        async def send(message: Message) -> None:
            if "text" in message:
                on_text(message["text"])

        async def serve() -> None:
            try:
                with suppress(UnavailableError):
                    await self._app(await self._scope("websocket", path, {}), incoming.get, send)
            finally:
                on_text(None)

        def say(text: str | None) -> None:
            goodbye = {"type": "websocket.disconnect", "code": 1000, "reason": ""}
            incoming.put_nowait({"type": "websocket.receive", "text": text} if text else goodbye)

        self._services.tasks.start(serve())
        return say

    async def _scope(self, kind: str, path: str, headers: dict[str, str]) -> Scope:
        route, _, query = path.partition("?")
        cookie = await self._services.store.write(
            partial(_cookies, secret=self._browser.secret, now=self._now())
        )
        listed = [
            (name.lower().encode(), value.encode()) for name, value in {**headers, "cookie": cookie}.items()
        ]
        return {
            **{"type": kind, "asgi": {"spec_version": "2.4"}, "scheme": "http", "server": ("localhost", 80)},
            **{"path": unquote(route), "root_path": "", "query_string": query.encode(), "headers": listed},
        }

    def _now(self) -> float:
        return self._services.hub.time.wall()

    async def _save_or_bring_back(self, method: str, headers: dict[str, str], body: bytes) -> Answer:
        await self._browser.unpack("rare")
        from jackrow.site import everything

        hub = self._services.hub
        if method == "POST":
            return 200, "application/zip", await hub.store.query(everything.pack, json.loads(body))
        with everything.unpacked(body) as saved:
            await hub.time.confirm()
            me = headers.get("authorization", "").partition("@")[2]
            account: Any = await hub.store.write(
                everything.bring_back, saved, me, hub.time.now(), self._now()
            )
        await hub.time.beat(at_rest=False)
        hub.players_changed()
        return 200, "application/json", json.dumps(account).encode()


def _cookies(connection: Connection, secret: str, now: float) -> str:
    """Builds a Cookie header with a key for every player but guests, since all of them are this browser's."""
    held = {player: KEY_PREFIX + token_from(secret, player) for player in keys.regulars(connection)}
    keys.ensure_devices(connection, {player: hash_token(key) for player, key in held.items()}, now)
    return "; ".join(f"{cookie_for(player)}={key}" for player, key in held.items())
