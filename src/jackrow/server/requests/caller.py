"""One request to one table: who asks, and the answer that they may see."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from jackrow.players import lists
from jackrow.server.gate import limits
from jackrow.server.requests.identity import Sender, sender_of
from jackrow.server.requests.thinking import Thinker
from jackrow.server.rooms.room import Room
from jackrow.server.services import services_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import ANONYMOUS, Role
from jackrow.tables.table import Table
from jackrow.tables.tokens import read_code

T = TypeVar("T")
_SAME_WRONG_CODE = limits.Rate("times that one wrong code counts", 1, 1 / 3600)


async def find_room(connection: HTTPConnection, typed_code: str, players: Iterable[str]) -> Room:
    """Finds a table's room by its typed code, and limits guessing.

    After too many wrong codes, a right one looks like a wrong one, except to that table's players.
    """
    services, address = services_of(connection), limits.address_of(connection.scope)
    code = typed_code if typed_code in services.hub.rooms else read_code(typed_code)
    try:
        if code is None:
            raise Refusal("no_table")
        room = await services.hub.room(code)
    except Refusal:
        # A page that keeps trying a dead link learns nothing new, so it has made one guess.
        if not services.limiter.refusal(_SAME_WRONG_CODE, f"{address} {code}"):
            services.limiter.spend(limits.WRONG_CODES, address)
            services.limiter.spend(_SAME_WRONG_CODE, f"{address} {code}")
        raise
    refusal = services.limiter.refusal(limits.WRONG_CODES, address)
    if refusal:
        await services.hub.refresh(room)
        if not room.table.has_any_of(players):
            raise refusal
    return room


class Caller:
    def __init__(self, request: Request, room: Room, sender: Sender | None) -> None:
        self.services, self.room, self.sender = services_of(request), room, sender
        self.player = sender.key.id if sender and sender.key else None
        self.now, self._request = room.now, request

    @property
    def address(self) -> str:
        return limits.address_of(self._request.scope)

    @property
    def thinker(self) -> Thinker:
        return Thinker(self._request, self.player)

    def role_at(self, table: Table) -> Role:
        """The sender's role. A player with no place here is a watcher, but a token with none is refused."""
        if table.state.closed:
            raise Refusal("no_table")
        if self.sender is None:
            return ANONYMOUS
        key, role = self.sender.key, table.role_of(self.player or "")
        if key is None or (key.is_token and not role.has_place):
            raise Refusal("bad_token")
        return role

    async def game_number(self, wanted: int | None) -> int:
        """Checks which game is asked for, by default the latest. Anyone may ask, even with a spent token.

        Once its table is closed, only those who played there may.
        """
        await self.services.hub.refresh(self.room)
        table = self.room.table
        if table.state.closed and not await self.services.store.query(
            lists.has_game_at, self.player or "", table.code
        ):
            raise Refusal("no_table")
        number = table.state.game_number if wanted is None else wanted
        if not 1 <= number <= table.state.game_number:
            raise Refusal("not_started") if wanted is None else Refusal("no_game", game=wanted)
        return number

    async def look(self) -> tuple[Table, Role]:
        await self.services.hub.refresh(self.room)
        role = self.role_at(self.room.table)
        self._count_as_here()
        return self.room.table, role

    async def change(self, alter: Callable[[Table, Role], T]) -> T:
        result = await self.services.hub.change(self.room, lambda table: alter(table, self.role_at(table)))
        self._count_as_here()
        return result

    async def act(self, alter: Callable[[Table, Role], None]) -> Response:
        await self.change(alter)
        return self.view()

    def view(self) -> Response:
        """Answers with a `TableView`. It is built from typed parts, so FastAPI need not check it again."""
        table = self.room.table
        role = table.role_of(self.player) if self.player else ANONYMOUS
        rendering, is_host = self.room.rendering, "true" if role.is_host else "false"
        hand = "" if role.seat is None else f",{rendering.hand_members(role.seat)}"
        text = f'{{{rendering.public_members(self.now())},"is_host":{is_host}{hand}}}'
        return Response(text, media_type="application/json")

    def _count_as_here(self) -> None:
        if self.player and self.room.table.role_of(self.player).has_place:
            self.services.presence.heard(self.room, self.player)


async def arrive(request: Request, code: str) -> Caller:
    # A move from an open page saves the trip to the database for its key.
    room = services_of(request).hub.rooms.get(code) if request.scope["path"].endswith("/moves") else None
    sender = await sender_of(request, room.code if room else read_code(code), room)
    room = await find_room(request, code, [sender.key.id] if sender and sender.key else [])
    return Caller(request, room, sender)


class _Arrival(HTTPBearer):
    """The dependency that gives a `Caller`. It is its own security scheme, as each dependency costs time."""

    async def __call__(self, request: Request, code: str) -> Caller:  # type: ignore[override]
        return await arrive(request, code)


AtTable = Annotated[Caller, Depends(_Arrival(scheme_name="token"))]
