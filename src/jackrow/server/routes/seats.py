"""Taking, changing, leaving and handing over seats."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response

from jackrow.server.api.bodies import (
    ClaimRequest,
    JoinRequest,
    NameChange,
    ReactionRequest,
    SeatChange,
    SeatSwap,
)
from jackrow.server.api.schemas import TABLE_VIEW, NewSeat, NewWaiter, SeatOffer
from jackrow.server.gate import limits
from jackrow.server.network.invitations import invite
from jackrow.server.routes.caller import AtTable, Caller
from jackrow.server.routes.identity import RequestKey, new_secret
from jackrow.tables import lobby, seats, stand_ins, waiting
from jackrow.tables.state import Person
from jackrow.tables.table import ANONYMOUS, Role, Table
from jackrow.tables.tokens import hash_token

router = APIRouter(prefix="/api/tables/{code}")


@router.post("/seats", status_code=201)
async def join(caller: AtTable, body: JoinRequest | None = None, request_key: RequestKey = None) -> NewSeat:
    wanted = body or JoinRequest()
    _, own = await caller.look()
    if caller.sender and own.seat is not None and own.seat == wanted.seat:
        return {"seat": own.seat, "token": caller.sender.token}  # A waiter's request has come again.
    person, token = caller.newcomer(wanted.name, request_key)
    seat = await caller.change(lambda table, role: lobby.join(table, role, person, wanted.seat, caller.now()))
    return _seated(caller, seat, person, token)


@router.put("/seats/{seat}", responses=TABLE_VIEW)
async def fill_seat(caller: AtTable, seat: int, body: SeatChange) -> Response:
    bot = caller.services.bots.read_occupant(body.occupant)
    return await caller.act(lambda table, role: lobby.fill_seat(table, role, seat, bot))


@router.delete("/seats/{seat}", responses=TABLE_VIEW)
async def vacate_seat(caller: AtTable, seat: int, occupant: str | None = None) -> Response:
    return await caller.act(
        _on(seat, occupant, lambda table, role: seats.vacate(table, role, seat, caller.now()))
    )


@router.put("/seats/{seat}/name", responses=TABLE_VIEW)
async def rename_seat(caller: AtTable, seat: int, body: NameChange, occupant: str | None = None) -> Response:
    return await caller.act(
        _on(seat, occupant, lambda table, role: seats.rename(table, role, seat, body.name))
    )


@router.post("/seats/{seat}/swap", responses=TABLE_VIEW)
async def swap_seats(caller: AtTable, seat: int, body: SeatSwap, occupant: str | None = None) -> Response:
    return await caller.act(
        _on(seat, occupant, lambda table, role: lobby.swap_seats(table, role, seat, body.to))
    )


@router.post("/seats/{seat}/offer", status_code=201)
async def offer_seat(
    request: Request, caller: AtTable, seat: int, occupant: str | None = None, request_key: RequestKey = None
) -> SeatOffer:
    key = new_secret(request_key, "offer", caller.room.code, seat)
    caller.services.presence.roll_call(caller.room)  # With no screen open, nobody would ever be missed.
    await caller.change(
        _on(seat, occupant, lambda table, role: seats.offer(table, role, seat, hash_token(key), caller.now()))
    )
    # A browser sends nobody what follows the #, so the key reaches no log.
    return {
        **await invite(request, f"/t/{caller.room.code}#claim={key}"),
        "key": key,
        "seconds": seats.OFFER_SECONDS,
    }


@router.post("/claims", status_code=201)
async def claim_seat(caller: AtTable, body: ClaimRequest, request_key: RequestKey = None) -> NewSeat:
    person, token = caller.newcomer(body.name, request_key)
    seat = await caller.services.hub.change(
        caller.room, lambda table: seats.claim(table, hash_token(body.key), person, caller.now())
    )
    return _seated(caller, seat, person, token)


@router.post("/seats/{seat}/reclaim", responses=TABLE_VIEW)
async def reclaim_seat(caller: AtTable, seat: int) -> Response:
    """For a seat's own player, after it went to another device, or they left it."""

    def alter(table: Table) -> None:
        role = table.role_of(caller.sender.credential) if caller.sender else ANONYMOUS
        seats.reclaim(table, role, seat, caller.now())

    await caller.services.hub.change(caller.room, alter)
    await caller.look()
    return caller.view()


@router.put("/seats/{seat}/stand-in", responses=TABLE_VIEW)
async def call_stand_in(
    caller: AtTable, seat: int, once: bool = False, occupant: str | None = None
) -> Response:
    idle_after = caller.services.options.pace.idle_after
    return await caller.act(
        _on(
            seat,
            occupant,
            lambda table, role: stand_ins.call(table, role, seat, once, idle_after, caller.now()),
        )
    )


@router.delete("/seats/{seat}/stand-in", responses=TABLE_VIEW)
async def dismiss_stand_in(caller: AtTable, seat: int) -> Response:
    return await caller.act(lambda table, role: stand_ins.dismiss(table, role, seat, caller.now()))


@router.post("/waiting", status_code=201)
async def wait_for_seat(
    caller: AtTable, body: JoinRequest | None = None, request_key: RequestKey = None
) -> NewWaiter:
    """`seat` says that this one is theirs, and asks the host for it."""
    wanted = body or JoinRequest()
    await caller.look()
    person, token = caller.newcomer(wanted.name, request_key)
    await caller.change(lambda table, _: waiting.wait(table, person, wanted.seat))
    caller.services.presence.heard(caller.room, person.id or "")
    return {"token": token}


@router.delete("/waiting/{waiter}", responses=TABLE_VIEW)
async def stop_waiting(caller: AtTable, waiter: int) -> Response:
    return await caller.act(lambda table, role: waiting.stop_waiting(table, role, waiter))


@router.post("/waiting/{waiter}/seat", responses=TABLE_VIEW)
async def grant_seat(caller: AtTable, waiter: int) -> Response:
    return await caller.act(lambda table, role: waiting.grant_seat(table, role, waiter, caller.now()))


@router.post("/host", responses=TABLE_VIEW)
async def become_host(caller: AtTable) -> Response:
    return await caller.act(seats.become_host)


@router.post("/reactions", responses=TABLE_VIEW)
async def react(caller: AtTable, body: ReactionRequest) -> Response:
    if caller.sender:
        caller.services.limiter.spend(limits.REACTIONS, caller.sender.credential)
    return await caller.act(lambda table, role: seats.react(table, role, body.reaction))


def _on(
    seat: int, occupant: str | None, alter: Callable[[Table, Role], None]
) -> Callable[[Table, Role], None]:
    def guarded(table: Table, role: Role) -> None:
        seats.require_occupant(table, seat, occupant)
        alter(table, role)

    return guarded


def _seated(caller: Caller, seat: int, person: Person, token: str) -> NewSeat:
    caller.services.presence.heard(caller.room, person.id or "")
    return {"seat": seat, "token": token}
