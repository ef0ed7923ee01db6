"""One request to one table: who asks, and the answer that they may see."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from jackrow.server.api.encoding import encode, merged
from jackrow.server.gate import limits
from jackrow.server.rooms.room import Room
from jackrow.server.routes.identity import Identity, new_secret, sender_of
from jackrow.server.services import services_of
from jackrow.server.study.thinking import Thinker
from jackrow.tables.names import check_name
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Person
from jackrow.tables.table import ANONYMOUS, Role, Table
from jackrow.tables.tokens import hash_token, read_code

T = TypeVar("T")
_SAME_WRONG_CODE = limits.Rate("times that one wrong code counts", 1, 1 / 3600)


async def find_room(connection: HTTPConnection, typed_code: str, credentials: Iterable[str]) -> Room:
    """After too many wrong codes, a right one looks like a wrong one, except to that table's players."""
    services, address = services_of(connection), limits.address_of(connection.scope)
    code = read_code(typed_code)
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
        if not room.table.ids_for(credentials):
            raise refusal
    return room


class Caller:
    def __init__(self, request: Request, room: Room, sender: Identity | None) -> None:
        self.services, self.room, self.sender = services_of(request), room, sender
        self.now = room.now
        self.thinker = Thinker(request, sender.credential if sender else None)

    def role_at(self, table: Table) -> Role:
        """A player with no place here is a watcher, but a token with none is spent."""
        if self.sender is None:
            return ANONYMOUS
        role = table.role_of(self.sender.credential)
        if not role.has_place and not self.sender.player:
            raise Refusal("bad_token")
        return role

    def newcomer(self, name: str | None, request_key: str | None) -> tuple[Person, str]:
        """The person to give a place to, and their token: the sender's own if they are a player, or wait."""
        sender, name = self.sender, check_name(name)
        if sender and sender.player:
            return Person(name=name or sender.player.name, player=sender.player.id), sender.token
        for waiter in self.room.table.state.waiting:
            if sender and waiter.answers_to(sender.credential):
                return waiter.alone(), sender.token
        token = new_secret(request_key, "place", self.room.code)
        return Person(name=name, token_hash=hash_token(token)), token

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
        role = table.role_of(self.sender.credential) if self.sender else ANONYMOUS
        parts = [self.room.public_json(), encode({"is_host": role.is_host})]
        if role.seat is not None:
            parts.append(self.room.hand_json(role.seat))
        return Response(merged(*parts), media_type="application/json")

    def _count_as_here(self) -> None:
        if self.sender and self.room.table.role_of(self.sender.credential).has_place:
            self.services.presence.heard(self.room, self.sender.credential)


class _Arrival(HTTPBearer):
    """Both the dependency and its security scheme, since FastAPI's cost grows with each dependency."""

    async def __call__(self, request: Request, code: str) -> Caller:  # type: ignore[override]
        # A move from an open page saves the trip to the database for its key.
        room = services_of(request).hub.rooms.get(code) if request.scope["path"].endswith("/moves") else None
        sender = await sender_of(request, room.keys_on_screen if room else None)
        return Caller(request, await find_room(request, code, [sender.credential] if sender else []), sender)


AtTable = Annotated[Caller, Depends(_Arrival(scheme_name="token"))]
