"""Taking, changing, leaving and handing over seats."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response

from jackrow.players import keys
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
from jackrow.server.requests.caller import AtTable
from jackrow.server.requests.identity import RequestKey, new_secret
from jackrow.server.requests.links import invite
from jackrow.server.requests.newcomers import admit
from jackrow.tables import hosting, lobby, people, seats, stand_ins, waiting
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.table import Table
from jackrow.tables.tokens import hash_token

router = APIRouter(prefix="/api/tables/{code}")


@router.post("/seats", status_code=201)
async def join(caller: AtTable, body: JoinRequest | None = None, request_key: RequestKey = None) -> NewSeat:
    wanted = body or JoinRequest()
    seat, token = await admit(
        caller,
        wanted.name,
        request_key,
        lambda table, person: lobby.join(table, person, wanted.seat, caller.now()),
        wanted.seat,
    )
    return {"seat": seat, "token": token}


@router.put("/seats/{seat}", responses=TABLE_VIEW)
async def fill_seat(caller: AtTable, seat: int, body: SeatChange) -> Response:
    bot = caller.services.read_occupant(body.occupant)
    return await caller.act(lambda table, role: lobby.fill_seat(table, role, seat, bot))


@router.delete("/seats/{seat}", responses=TABLE_VIEW)
async def vacate_seat(caller: AtTable, seat: int, occupant: str | None = None) -> Response:
    return await caller.act(
        _on(seat, occupant, lambda table, role: seats.vacate(table, role, seat, caller.now()))
    )


@router.put("/seats/{seat}/name", responses=TABLE_VIEW)
async def rename_seat(caller: AtTable, seat: int, body: NameChange, occupant: str | None = None) -> Response:
    now = caller.services.hub.time.wall()
    return await caller.act(
        _on(seat, occupant, lambda table, role: people.rename(table, role, seat, body.name, now))
    )


@router.post("/seats/{seat}/swap", responses=TABLE_VIEW)
async def swap_seats(caller: AtTable, seat: int, body: SeatSwap, occupant: str | None = None) -> Response:
    return await caller.act(
        _on(seat, occupant, lambda table, role: lobby.swap_seats(table, role, seat, body.to))
    )


@router.put("/seats/{seat}/swap-request", responses=TABLE_VIEW)
async def ask_to_swap(caller: AtTable, seat: int, body: SeatSwap, occupant: str | None = None) -> Response:
    """The person in that seat, or the host, grants it by making the swap."""
    return await caller.act(
        _on(seat, occupant, lambda table, role: lobby.ask_to_swap(table, role, seat, body.to))
    )


@router.delete("/seats/{seat}/swap-request", responses=TABLE_VIEW)
async def end_swap_request(caller: AtTable, seat: int, occupant: str | None = None) -> Response:
    return await caller.act(
        _on(seat, occupant, lambda table, role: lobby.end_swap_request(table, role, seat))
    )


@router.post("/seats/{seat}/offer", status_code=201)
async def offer_seat(
    request: Request, caller: AtTable, seat: int, occupant: str | None = None, request_key: RequestKey = None
) -> SeatOffer:
    asked_with = caller.sender.key.key_hash if caller.sender and caller.sender.key else None
    key = new_secret(request_key, "offer", caller.room.code, seat, asked_with)
    caller.services.presence.roll_call(caller.room)  # With no screen open, nobody would ever be missed.

    def offer(table: Table, role: Role) -> None:
        seats.offer(table, role, seat, hash_token(key), asked_with, caller.now())

    if await caller.services.store.ask(keys.issued_for, hash_token(key)) is None:
        await caller.change(_on(seat, occupant, offer))
    # A browser sends nobody what follows the #, so the key reaches no log.
    return {
        **await invite(request, f"/t/{caller.room.code}#claim={key}"),
        "key": key,
        "seconds": seats.OFFER_SECONDS,
    }


@router.post("/claims", status_code=201)
async def claim_seat(caller: AtTable, body: ClaimRequest, request_key: RequestKey = None) -> NewSeat:
    key_hash = hash_token(body.key)
    await caller.services.hub.refresh(caller.room)
    for offer in (seat.offer for seat in caller.room.table.state.seats):
        is_unused = offer and offer.key_hash == key_hash and not offer.used_by
        if (
            is_unused
            and offer
            and offer.asked_with
            and not await caller.services.store.ask(keys.signed_in, [offer.asked_with])
        ):
            raise Refusal("bad_key")
    if caller.sender and not caller.sender.key:  # The offer's key is all that this takes.
        caller.sender = None
    seat, token = await admit(
        caller,
        body.name,
        request_key,
        lambda table, person: seats.claim(table, key_hash, person, caller.now()),
    )
    return {"seat": seat, "token": token}


@router.post("/seats/{seat}/reclaim", responses=TABLE_VIEW)
async def reclaim_seat(caller: AtTable, seat: int) -> Response:
    """For a seat's own player, after it went to another device, or they left it."""

    def alter(table: Table) -> None:
        role = table.role_of(caller.player) if caller.player else caller.role_at(table)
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
    _, token = await admit(
        caller, wanted.name, request_key, lambda table, person: waiting.wait(table, person, wanted.seat)
    )
    return {"token": token}


@router.delete("/waiting/{waiter}", responses=TABLE_VIEW)
async def stop_waiting(caller: AtTable, waiter: int) -> Response:
    return await caller.act(lambda table, role: waiting.stop_waiting(table, role, waiter))


@router.post("/waiting/{waiter}/seat", responses=TABLE_VIEW)
async def grant_seat(caller: AtTable, waiter: int) -> Response:
    return await caller.act(lambda table, role: waiting.grant_seat(table, role, waiter, caller.now()))


@router.post("/host", responses=TABLE_VIEW)
async def become_host(caller: AtTable) -> Response:
    return await caller.act(hosting.take_over)


@router.post("/reactions", responses=TABLE_VIEW)
async def react(caller: AtTable, body: ReactionRequest) -> Response:
    if caller.player:
        caller.services.limiter.spend(limits.REACTIONS, caller.player)
    return await caller.act(lambda table, role: seats.react(table, role, body.reaction))


def _on(
    seat: int, occupant: str | None, alter: Callable[[Table, Role], None]
) -> Callable[[Table, Role], None]:
    def guarded(table: Table, role: Role) -> None:
        seats.require_occupant(table, seat, occupant)
        alter(table, role)

    return guarded
