"""Taking, changing, leaving and handing over seats."""

import time

from fastapi import APIRouter, Request, Response

from jackrow.server import limits
from jackrow.server.bodies import ClaimRequest, JoinRequest, ReactionRequest, SeatChange, SeatSwap
from jackrow.server.invitations import invite
from jackrow.server.schemas import NewSeat, SeatOffer, TableView
from jackrow.server.visit import AtTable, Visit
from jackrow.tables import lobby, seats
from jackrow.tables.tokens import hash_token, new_token

router = APIRouter(prefix="/api/tables/{code}")


@router.post("/seats", status_code=201)
async def join(visit: AtTable, body: JoinRequest | None = None) -> NewSeat:
    token, wanted = new_token(), body or JoinRequest()
    seat = await visit.change(
        lambda table, role: lobby.join(table, role, hash_token(token), wanted.name, wanted.seat)
    )
    return _seated(visit, seat, token)


@router.put("/seats/{seat}", response_model=TableView)
async def fill_seat(visit: AtTable, seat: int, body: SeatChange) -> Response:
    bot = visit.services.bots.read_occupant(body.occupant)
    return await visit.act(lambda table, role: lobby.fill_seat(table, role, seat, bot))


@router.delete("/seats/{seat}", response_model=TableView)
async def vacate_seat(visit: AtTable, seat: int) -> Response:
    return await visit.act(lambda table, role: seats.vacate(table, role, seat))


@router.post("/seats/{seat}/swap", response_model=TableView)
async def swap_seats(visit: AtTable, seat: int, body: SeatSwap) -> Response:
    return await visit.act(lambda table, role: lobby.swap_seats(table, role, seat, body.to))


@router.post("/seats/{seat}/offer", status_code=201)
async def offer_seat(request: Request, visit: AtTable, seat: int) -> SeatOffer:
    key = new_token()
    await visit.change(lambda table, role: seats.offer(table, role, seat, hash_token(key), time.time()))
    # A browser sends nobody what follows the #, so the key reaches no log.
    return {
        **invite(request, f"/t/{visit.room.code}#claim={key}"),
        "key": key,
        "seconds": seats.OFFER_SECONDS,
    }


@router.post("/claims", status_code=201)
async def claim_seat(visit: AtTable, body: ClaimRequest) -> NewSeat:
    token = new_token()
    seat = await visit.services.hub.change(
        visit.room, lambda table: seats.claim(table, hash_token(body.key), hash_token(token), time.time())
    )
    return _seated(visit, seat, token)


@router.put("/seats/{seat}/stand-in", response_model=TableView)
async def call_stand_in(visit: AtTable, seat: int) -> Response:
    return await visit.act(lambda table, role: seats.stand_in(table, role, seat))


@router.delete("/seats/{seat}/stand-in", response_model=TableView)
async def dismiss_stand_in(visit: AtTable, seat: int) -> Response:
    return await visit.act(lambda table, role: seats.dismiss_stand_in(table, role, seat, time.time()))


@router.post("/host", response_model=TableView)
async def become_host(visit: AtTable) -> Response:
    return await visit.act(seats.become_host)


@router.post("/reactions", response_model=TableView)
async def react(visit: AtTable, body: ReactionRequest) -> Response:
    if visit.token_hash:
        visit.services.limiter.spend(limits.REACTIONS, visit.token_hash)
    return await visit.act(lambda table, role: seats.react(table, role, body.reaction))


def _seated(visit: Visit, seat: int, token: str) -> NewSeat:
    visit.services.presence.heard(visit.room, hash_token(token))
    return {"seat": seat, "token": token}
