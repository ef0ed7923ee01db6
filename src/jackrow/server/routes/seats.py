"""Taking, changing, leaving and handing over seats."""

import time

from fastapi import APIRouter, Request, Response

from jackrow.server.api.bodies import ClaimRequest, JoinRequest, ReactionRequest, SeatChange, SeatSwap
from jackrow.server.api.schemas import NewSeat, SeatOffer, TableView
from jackrow.server.gate import limits
from jackrow.server.network.invitations import invite
from jackrow.server.routes.caller import AtTable, Caller
from jackrow.tables import lobby, seats
from jackrow.tables.tokens import hash_token, new_token

router = APIRouter(prefix="/api/tables/{code}")


@router.post("/seats", status_code=201)
async def join(caller: AtTable, body: JoinRequest | None = None) -> NewSeat:
    token, wanted = new_token(), body or JoinRequest()
    seat = await caller.change(
        lambda table, role: lobby.join(table, role, hash_token(token), wanted.name, wanted.seat)
    )
    return _seated(caller, seat, token)


@router.put("/seats/{seat}", response_model=TableView)
async def fill_seat(caller: AtTable, seat: int, body: SeatChange) -> Response:
    bot = caller.services.bots.read_occupant(body.occupant)
    return await caller.act(lambda table, role: lobby.fill_seat(table, role, seat, bot))


@router.delete("/seats/{seat}", response_model=TableView)
async def vacate_seat(caller: AtTable, seat: int) -> Response:
    return await caller.act(lambda table, role: seats.vacate(table, role, seat))


@router.post("/seats/{seat}/swap", response_model=TableView)
async def swap_seats(caller: AtTable, seat: int, body: SeatSwap) -> Response:
    return await caller.act(lambda table, role: lobby.swap_seats(table, role, seat, body.to))


@router.post("/seats/{seat}/offer", status_code=201)
async def offer_seat(request: Request, caller: AtTable, seat: int) -> SeatOffer:
    key = new_token()
    await caller.change(lambda table, role: seats.offer(table, role, seat, hash_token(key), time.time()))
    # A browser sends nobody what follows the #, so the key reaches no log.
    return {
        **invite(request, f"/t/{caller.room.code}#claim={key}"),
        "key": key,
        "seconds": seats.OFFER_SECONDS,
    }


@router.post("/claims", status_code=201)
async def claim_seat(caller: AtTable, body: ClaimRequest) -> NewSeat:
    token = new_token()
    seat = await caller.services.hub.change(
        caller.room, lambda table: seats.claim(table, hash_token(body.key), hash_token(token), time.time())
    )
    return _seated(caller, seat, token)


@router.put("/seats/{seat}/stand-in", response_model=TableView)
async def call_stand_in(caller: AtTable, seat: int) -> Response:
    return await caller.act(lambda table, role: seats.stand_in(table, role, seat))


@router.delete("/seats/{seat}/stand-in", response_model=TableView)
async def dismiss_stand_in(caller: AtTable, seat: int) -> Response:
    return await caller.act(lambda table, role: seats.dismiss_stand_in(table, role, seat, time.time()))


@router.post("/host", response_model=TableView)
async def become_host(caller: AtTable) -> Response:
    return await caller.act(seats.become_host)


@router.post("/reactions", response_model=TableView)
async def react(caller: AtTable, body: ReactionRequest) -> Response:
    if caller.token_hash:
        caller.services.limiter.spend(limits.REACTIONS, caller.token_hash)
    return await caller.act(lambda table, role: seats.react(table, role, body.reaction))


def _seated(caller: Caller, seat: int, token: str) -> NewSeat:
    caller.services.presence.heard(caller.room, hash_token(token))
    return {"seat": seat, "token": token}
