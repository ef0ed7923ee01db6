"""Whom a request gives a place to, and which token they get for it."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from jackrow.players import keys
from jackrow.server.gate import limits
from jackrow.server.requests.caller import Caller
from jackrow.server.requests.identity import new_secret
from jackrow.tables import people
from jackrow.tables.events import KeyIssued, Remembered
from jackrow.tables.names import Person, check_name
from jackrow.tables.refusals import Refusal
from jackrow.tables.table import Table
from jackrow.tables.tokens import hash_token

T = TypeVar("T")


class _Newcomer(NamedTuple):
    person: Person
    token: str
    issued: KeyIssued | Remembered | None = None
    """What has to be stored for the request to be known when it comes again."""


def new_guest(token: str, name: str, now: float) -> Person:
    """Makes a guest. Their id follows from their token, so a repeated request makes the same guest."""
    return Person(hash_token(f"guest {hash_token(token)}")[:16], name, is_guest=True, named_at=now)


async def admit(
    caller: Caller,
    typed_name: str | None,
    request_key: str | None,
    place: Callable[[Table, Person], T],
    wanted_seat: int | None = None,
) -> tuple[T, str]:
    """Have `place` seat or queue the sender, under the typed name. Gives its answer, and their token."""
    services, name = caller.services, check_name(typed_name)
    person, token, issued = await _newcomer(caller, name, request_key, wanted_seat)
    is_renamed = bool(name) and name != person.name
    if is_renamed:
        person = person._replace(name=name, named_at=services.hub.time.wall())

    def alter(table: Table) -> T:
        if table.state.closed:
            raise Refusal("no_table")
        table.events += filter(None, [issued])
        if table.seat_of(person.id) is None:
            table.people[person.id] = person
            if is_renamed:
                people.set_name(table, person.id, name)
        return place(table, person)

    answer = await services.hub.change(caller.room, alter)
    services.presence.heard(caller.room, person.id)
    return answer, token


async def _newcomer(caller: Caller, name: str, request_key: str | None, wanted_seat: int | None) -> _Newcomer:
    """Works out who is arriving, and their token.

    A player comes as themself. A token stands for one seat, so for a second one it brings a new guest.
    """
    services, sender, code = caller.services, caller.sender, caller.room.code
    await services.hub.refresh(caller.room)
    key = sender.key if sender else None
    role = caller.room.table.role_of(key.id if key else "")
    token = new_secret(request_key, "place", code, key and key.key_hash, name)
    as_themself = Remembered(hash_token(f"themself {token}"))

    async def is_known(key_hash: str) -> bool:
        """Whether this request has come before. If so, it has changed the role that the rest goes by."""
        return bool(request_key) and await services.store.query(keys.issued_for, key_hash) is not None

    if (key.is_token if key else not sender) and await is_known(hash_token(token)):
        for known in await services.store.query(keys.signed_in, [hash_token(token)]):
            return _Newcomer(known.person._replace(name=name or known.name), token)
        raise Refusal("bad_token")
    if sender and not (key and (role.has_place or role.can_reclaim is not None or not key.only_at)):
        raise Refusal("bad_token")
    if sender and key and not (key.is_token and (role.seat is not None or role.is_host)):
        return _Newcomer(key.person, sender.token, as_themself if request_key and key.is_token else None)
    if sender and key and await is_known(as_themself.key_hash):
        return _Newcomer(key.person, sender.token)
    if sender and key and wanted_seat is not None and role.seat == wanted_seat:
        return _Newcomer(key.person, sender.token)  # A waiter's request has come again, with no request key.
    services.limiter.spend(limits.NEW_GUESTS, caller.address)
    if key and role.seat is None:  # The host takes a seat.
        return _Newcomer(key.person, token, KeyIssued(key.id, hash_token(token), key.origin))
    guest = new_guest(token, name, services.hub.time.wall())
    return _Newcomer(guest, token, KeyIssued(guest.id, hash_token(token)))
