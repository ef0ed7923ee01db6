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
from jackrow.server.api.schemas import TABLE_VIEW, NewQueuedPlayer, NewSeat, SeatOffer
from jackrow.server.gate import limits
from jackrow.server.requests.caller import AtTable
from jackrow.server.requests.identity import RequestKey, new_secret
from jackrow.server.requests.links import link_to
from jackrow.server.requests.newcomers import admit
from jackrow.tables import hosting, lobby, people, seats, stand_ins, waiting
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.table import Table
from jackrow.tables.tokens import hash_token

router = APIRouter(prefix="/api/tables/{code}")


@router.post("/seats", status_code=201)
async def join(caller: AtTable, body: JoinRequest | None = None, request_key: RequestKey = None) -> NewSeat:
    """Takes a seat, and gives its token. A waiting player takes a leaver's seat in this way."""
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
    """Opens a seat in the lobby, or gives it to a bot. For the host."""
    bot = caller.services.bot_named(body.occupant)
    return await caller.act(lambda table, role: lobby.fill_seat(table, role, seat, bot))


@router.delete("/seats/{seat}", responses=TABLE_VIEW)
async def vacate_seat(caller: AtTable, seat: int, occupant: str | None = None) -> Response:
    """Leaves a seat, or as the host removes its player. In a game, a bot stands in."""
    return await caller.act(
        _on(seat, occupant, lambda table, role: seats.vacate(table, role, seat, caller.now()))
    )


@router.put("/seats/{seat}/name", responses=TABLE_VIEW)
async def rename_seat(caller: AtTable, seat: int, body: NameChange, occupant: str | None = None) -> Response:
    """Renames the seat's player everywhere. For that player, and for the host if they are a guest."""
    now = caller.services.hub.time.wall()
    return await caller.act(
        _on(seat, occupant, lambda table, role: people.rename(table, role, seat, body.name, now))
    )


@router.post("/seats/{seat}/swap", responses=TABLE_VIEW)
async def swap_seats(caller: AtTable, seat: int, body: SeatSwap, occupant: str | None = None) -> Response:
    """Changes seats in the lobby, and so sides. Only the host can displace a person."""
    return await caller.act(
        _on(seat, occupant, lambda table, role: lobby.swap_seats(table, role, seat, body.to))
    )


@router.put("/seats/{seat}/swap-request", responses=TABLE_VIEW)
async def ask_to_swap(caller: AtTable, seat: int, body: SeatSwap, occupant: str | None = None) -> Response:
    """Asks to change places. The person in that seat, or the host, grants it by making the swap."""
    return await caller.act(
        _on(seat, occupant, lambda table, role: lobby.ask_to_swap(table, role, seat, body.to))
    )


@router.delete("/seats/{seat}/swap-request", responses=TABLE_VIEW)
async def end_swap_request(caller: AtTable, seat: int, occupant: str | None = None) -> Response:
    """Withdraws or declines a request to change places."""
    return await caller.act(
        _on(seat, occupant, lambda table, role: lobby.end_swap_request(table, role, seat))
    )


@router.post("/seats/{seat}/offer", status_code=201)
async def offer_seat(
    request: Request, caller: AtTable, seat: int, occupant: str | None = None, request_key: RequestKey = None
) -> SeatOffer:
    """Makes a key that moves the seat to another device. It is good once, for ten minutes.

    For the seat's player, and for the host once they are away or have left.
    """
    asked_with = caller.sender.key.key_hash if caller.sender and caller.sender.key else None
    key = new_secret(request_key, "offer", caller.room.code, seat, asked_with)
    caller.services.presence.roll_call(caller.room)  # With no socket open, nobody would ever be missed.

    def offer(table: Table, role: Role) -> None:
        seats.offer(table, role, seat, hash_token(key), asked_with, caller.now())

    if await caller.services.store.query(keys.issued_for, hash_token(key)) is None:
        await caller.change(_on(seat, occupant, offer))
    # A browser sends nobody what follows the #, so the key reaches no log.
    return {
        **await link_to(request, f"/t/{caller.room.code}#claim={key}"),
        "key": key,
        "seconds": seats.OFFER_SECONDS,
    }


@router.post("/claims", status_code=201)
async def claim_seat(caller: AtTable, body: ClaimRequest, request_key: RequestKey = None) -> NewSeat:
    """Takes the seat that a key offers. The seat's old token stops working."""
    key_hash = hash_token(body.key)
    await caller.services.hub.refresh(caller.room)
    for offer in (seat.offer for seat in caller.room.table.state.seats):
        is_unused = offer and offer.key_hash == key_hash and not offer.used_by
        if (
            is_unused
            and offer
            and offer.asked_with
            and not await caller.services.store.query(keys.signed_in, [offer.asked_with])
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
    """Takes back a seat that its own player left, or that went to another device."""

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
    """Lets a bot play for the seat, for one turn if `once`. Others may ask once the seat is away or idle."""
    idle_after = caller.services.options.delays.idle_after
    return await caller.act(
        _on(
            seat,
            occupant,
            lambda table, role: stand_ins.call(table, role, seat, once, idle_after, caller.now()),
        )
    )


@router.delete("/seats/{seat}/stand-in", responses=TABLE_VIEW)
async def dismiss_stand_in(caller: AtTable, seat: int) -> Response:
    """Takes the seat back from its stand-in. So does moving, or coming back from being away."""
    return await caller.act(lambda table, role: stand_ins.dismiss(table, role, seat, caller.now()))


@router.post("/waiting", status_code=201)
async def wait_for_seat(
    caller: AtTable, body: JoinRequest | None = None, request_key: RequestKey = None
) -> NewQueuedPlayer:
    """Waits for a seat to open between games. With `seat`, asks the host for that one as one's own."""
    wanted = body or JoinRequest()
    _, token = await admit(
        caller, wanted.name, request_key, lambda table, person: waiting.wait(table, person, wanted.seat)
    )
    return {"token": token}


@router.delete("/waiting/{waiter}", responses=TABLE_VIEW)
async def stop_waiting(caller: AtTable, waiter: int) -> Response:
    """Takes a player off the waiting list. For the host, or that player."""
    return await caller.act(lambda table, role: waiting.stop_waiting(table, role, waiter))


@router.post("/waiting/{waiter}/seat", responses=TABLE_VIEW)
async def grant_seat(caller: AtTable, waiter: int) -> Response:
    """Gives a waiting player the seat that they asked for, once it is away. For the host."""
    return await caller.act(lambda table, role: waiting.grant_seat(table, role, waiter, caller.now()))


@router.post("/host", responses=TABLE_VIEW)
async def become_host(caller: AtTable) -> Response:
    """Makes a seated player deputy host, while the host is away.

    A deputy may start, deal again, resize the table, fill open seats and pause the clock. They may free or
    give away the seat of someone who is away, but never the host's.
    """
    return await caller.act(hosting.take_over)


@router.post("/reactions", responses=TABLE_VIEW)
async def react(caller: AtTable, body: ReactionRequest) -> Response:
    """Shows one of the fixed reactions to the table."""
    if caller.player:
        caller.services.limiter.spend(limits.REACTIONS, caller.player)
    return await caller.act(lambda table, role: seats.react(table, role, body.reaction))


def _on(
    seat: int, occupant: str | None, alter: Callable[[Table, Role], None]
) -> Callable[[Table, Role], None]:
    def guarded(table: Table, role: Role) -> None:
        seats.require_same_player(table, seat, occupant)
        alter(table, role)

    return guarded
