"""One request to one table: who asks, and the answer that they may see."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from jackrow.server.api.encoding import encode, merged
from jackrow.server.gate import limits
from jackrow.server.rooms.room import Room
from jackrow.server.services import services_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.table import WATCHER, Role, Table
from jackrow.tables.tokens import hash_token, read_code

T = TypeVar("T")


async def find_room(connection: HTTPConnection, typed_code: str, token_hashes: Iterable[str]) -> Room:
    """After too many wrong codes, a right one looks like a wrong one, except to that table's players."""
    services, address = services_of(connection), limits.address_of(connection.scope)
    try:
        if (code := read_code(typed_code)) is None:
            raise Refusal("no_table")
        room = await services.hub.room(code)
    except Refusal:
        services.limiter.spend(limits.WRONG_CODES, address)
        raise
    refusal = services.limiter.refusal(limits.WRONG_CODES, address)
    if refusal:
        await services.hub.refresh(room)
        if room.table.token_hashes.isdisjoint(token_hashes):
            raise refusal
    return room


class Caller:
    def __init__(self, request: Request, room: Room, token_hash: str | None) -> None:
        self.services, self.room, self.token_hash = services_of(request), room, token_hash

    def role_at(self, table: Table) -> Role:
        if self.token_hash is None:
            return WATCHER
        role = table.role_of(self.token_hash)
        if role == WATCHER:
            raise Refusal("bad_token")
        return role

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
        """A `TableView`. It is built from typed parts, so FastAPI need not check it again."""
        table = self.room.table
        role = table.role_of(self.token_hash) if self.token_hash else WATCHER
        parts = [self.room.public_json(), encode({"is_host": role.is_host})]
        if role.seat is not None:
            parts.append(self.room.hand_json(role.seat))
        return Response(merged(*parts), media_type="application/json")

    def _count_as_here(self) -> None:
        if self.token_hash:
            self.services.presence.heard(self.room, self.token_hash)


class _Arrival(HTTPBearer):
    """Both the dependency and its security scheme, since FastAPI's cost grows with each dependency."""

    async def __call__(self, request: Request, code: str) -> Caller:  # type: ignore[override]
        token_hash = None
        if header := request.headers.get("authorization"):
            scheme, _, token = header.partition(" ")
            if scheme.lower() != "bearer":
                raise Refusal("needs_token")
            token_hash = hash_token(token.strip())
        return Caller(request, await find_room(request, code, [token_hash or ""]), token_hash)


AtTable = Annotated[Caller, Depends(_Arrival(scheme_name="token"))]
