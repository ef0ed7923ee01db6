"""Live updates."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from jackrow.players.keys import SignedIn
from jackrow.server.api.bodies import Hello
from jackrow.server.api.encoding import encode
from jackrow.server.gate import errors, limits
from jackrow.server.requests.caller import find_room
from jackrow.server.requests.identity import identify
from jackrow.server.rooms.room import Connection, Room
from jackrow.server.services import services_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.tokens import read_code

router = APIRouter()
_HELLO_SECONDS = 10
_GOODBYE_SECONDS = 2
_NO_GOODBYE = 1006
_SERVER_STOPS = 1012


@router.websocket("/api/tables/{code}/socket")
async def socket(websocket: WebSocket, code: str) -> None:
    await websocket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with services_of(websocket).limiter.socket(limits.address_of(websocket.scope)):
                try:
                    tokens = _read_hello(await asyncio.wait_for(_receive(websocket), _HELLO_SECONDS))
                except TimeoutError:
                    tokens = _read_hello("")
                senders = await identify(websocket, tokens, read_code(code))
                room = await find_room(websocket, code, [sender.id for sender in senders if sender])
                await _Conversation(websocket, room).run(senders)
        except errors.EXPECTED as error:
            # A socket that has already closed refuses with RuntimeError.
            with suppress(TimeoutError, RuntimeError):
                async with asyncio.timeout(_GOODBYE_SECONDS):
                    await websocket.send_text(encode({"type": "error", **errors.describe(error)[1]}))
                    await websocket.close(1008)


class _Conversation:
    def __init__(self, websocket: WebSocket, room: Room) -> None:
        self._websocket, self._room, self._services = websocket, room, services_of(websocket)
        self._connection = Connection()
        self._server_stops = self._said_goodbye = False
        self._heard_at = self._room.now()

    async def run(self, senders: list[SignedIn | None]) -> None:
        # Listed before the table is read, so that no change falls between the two.
        self._room.connections.add(self._connection)
        halves: list[asyncio.Task[None]] = []
        try:
            await self._greet(senders)
            halves = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
            ended, _ = await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
            for error in [half.exception() for half in ended]:
                if error:
                    raise error
        finally:
            for half in halves:
                half.cancel()
            self._room.connections.discard(self._connection)
            if not self._server_stops and not self._room.closed:
                self._services.presence.lost(self._room, self._connection.players, self._silent_for())

    def _silent_for(self) -> float:
        """How long the client may have been gone: with no goodbye, ever since its last answer to a ping."""
        unnoticed = 0 if self._said_goodbye else limits.PING_EVERY + limits.PING_PATIENCE
        return min(unnoticed, self._room.now() - self._heard_at)

    async def _greet(self, senders: list[SignedIn | None]) -> None:
        room = self._room
        await self._services.hub.refresh(room)
        if not room.table.has_any_of(sender.id for sender in senders if sender):
            others = (connection for connection in room.connections if connection is not self._connection)
            if sum(not room.table.has_any_of(connection.players) for connection in others) >= limits.WATCHERS:
                raise Refusal("too_many_watchers", limit=limits.WATCHERS)
        self._connection.keys = senders
        self._services.key_watch.watch(self._connection)
        self._connection.refresh()
        self._services.presence.roll_call(room)

    async def _listen(self) -> None:
        try:
            while True:
                text = await _receive(self._websocket)
                self._heard_at = self._room.now()
                self._services.limiter.spend(limits.REQUESTS, limits.address_of(self._websocket.scope))
                if text == "ping":
                    self._connection.pong_due = True
                    self._connection.wake()
                    self._services.presence.heartbeat(self._room)
                else:
                    await self._greet(await identify(self._websocket, _read_hello(text), self._room.code))
        except WebSocketDisconnect as closing:
            self._server_stops = closing.code == _SERVER_STOPS
            self._said_goodbye = closing.code != _NO_GOODBYE

    async def _speak(self) -> None:
        """Sends the table and pongs.

        While a client does not read, this waits in `send`, so nothing piles up.
        """
        connection, room, loop = self._connection, self._room, asyncio.get_running_loop()
        with suppress(RuntimeError):
            while True:
                if room.closed:
                    raise room.closed
                if room.table.state.closed:
                    raise Refusal("no_table")
                if connection.outdated:
                    connection.outdated = False
                    text = room.rendering.message(connection.players, room.now())
                    await self._websocket.send({"type": "websocket.send", "text": text})
                elif connection.pong_due:
                    connection.pong_due = False
                    await self._websocket.send({"type": "websocket.send", "text": '{"type":"pong"}'})
                else:
                    connection.sleep = loop.create_future()
                    await connection.sleep


async def _receive(websocket: WebSocket) -> str:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        # Only a close frame comes with a reason, which may be empty.
        is_abrupt = "reason" not in message and message["code"] != _SERVER_STOPS
        raise WebSocketDisconnect(_NO_GOODBYE if is_abrupt else message["code"])
    return message.get("text") or ""


def _read_hello(text: str) -> list[str]:
    try:
        return Hello.model_validate_json(text).tokens
    except ValidationError:
        raise Refusal("bad_request", cause='send {"tokens": [...]} first, and then that or ping') from None
