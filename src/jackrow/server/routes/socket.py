"""Live updates."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from jackrow.server.api.bodies import Hello
from jackrow.server.api.encoding import encode
from jackrow.server.gate import errors, limits
from jackrow.server.rooms.room import Room, Screen
from jackrow.server.routes.caller import find_room
from jackrow.server.services import services_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.tokens import hash_token

router = APIRouter()
_HELLO_SECONDS = 10
_GOODBYE_SECONDS = 2
_SERVER_STOPS = 1012


@router.websocket("/api/tables/{code}/socket")
async def socket(websocket: WebSocket, code: str) -> None:
    await websocket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with services_of(websocket).limiter.socket(limits.address_of(websocket.scope)):
                try:
                    token_hashes = _read_hello(await asyncio.wait_for(_receive(websocket), _HELLO_SECONDS))
                except TimeoutError:
                    token_hashes = _read_hello("")
                await _Connection(websocket, await find_room(websocket, code, token_hashes)).run(token_hashes)
        except errors.EXPECTED as error:
            # A socket that has already closed refuses with RuntimeError.
            with suppress(TimeoutError, RuntimeError):
                async with asyncio.timeout(_GOODBYE_SECONDS):
                    await websocket.send_text(encode({"type": "error", **errors.describe(error)[1]}))
                    await websocket.close(1008)


class _Connection:
    def __init__(self, websocket: WebSocket, room: Room) -> None:
        self._websocket, self._room, self._services = websocket, room, services_of(websocket)
        self._screen = Screen()
        self._pong_due = self._server_stops = False

    async def run(self, token_hashes: list[str]) -> None:
        # Listed before the table is read, so that no change falls between the two.
        self._room.screens.add(self._screen)
        halves: list[asyncio.Task[None]] = []
        try:
            await self._greet(token_hashes)
            halves = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
            ended, _ = await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
            for error in [half.exception() for half in ended]:
                if error:
                    raise error
        finally:
            for half in halves:
                half.cancel()
            self._room.screens.discard(self._screen)
            if not self._server_stops and not self._room.closed:
                self._services.presence.lost(self._room, self._screen.token_hashes)

    async def _greet(self, token_hashes: list[str]) -> None:
        room = self._room
        await self._services.hub.refresh(room)
        known = room.table.token_hashes
        if known.isdisjoint(token_hashes):
            others = (screen for screen in room.screens if screen is not self._screen)
            if sum(known.isdisjoint(screen.token_hashes) for screen in others) >= limits.WATCHERS:
                raise Refusal("too_many_watchers", limit=limits.WATCHERS)
        self._screen.token_hashes = token_hashes
        self._screen.refresh()
        self._services.presence.roll_call(room)

    async def _listen(self) -> None:
        try:
            while True:
                text = await _receive(self._websocket)
                self._services.limiter.spend(limits.REQUESTS, limits.address_of(self._websocket.scope))
                if text == "ping":
                    self._pong_due = True
                    self._screen.wake.set()
                    self._services.presence.heartbeat(self._room)
                else:
                    await self._greet(_read_hello(text))
        except WebSocketDisconnect as closing:
            self._server_stops = closing.code == _SERVER_STOPS

    async def _speak(self) -> None:
        """While a client does not read, this waits in `send_text`, and nothing piles up behind it."""
        screen = self._screen
        with suppress(RuntimeError):
            while await screen.wake.wait():
                screen.wake.clear()
                if self._room.closed:
                    raise self._room.closed
                if screen.outdated:
                    screen.outdated = False
                    await self._websocket.send_text(self._message())
                if self._pong_due:
                    self._pong_due = False
                    await self._websocket.send_text('{"type":"pong"}')

    def _message(self) -> str:
        """A `TableMessage`. Tokens are looked up afresh each time, so one that was replaced stops at once."""
        room = self._room
        roles = [room.table.role_of(token_hash) for token_hash in self._screen.token_hashes]
        seats = sorted({role.seat for role in roles if role.seat is not None})
        hands, listed = ",".join(map(room.hand_json, seats)), encode([role._asdict() for role in roles])
        return f'{{"type":"table","table":{room.public_json()},"roles":{listed},"hands":[{hands}]}}'


async def _receive(websocket: WebSocket) -> str:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message.get("code", 1005))
    return message.get("text") or ""


def _read_hello(text: str) -> list[str]:
    try:
        return [hash_token(token) for token in Hello.model_validate_json(text).tokens]
    except ValidationError:
        raise Refusal("bad_request", cause='send {"tokens": [...]} first, and then that or ping') from None
