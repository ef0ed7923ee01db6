"""Games over days."""

from fastapi import APIRouter, Response

from jackrow.players import totals
from jackrow.server.api.bodies import FriendRequest, PaceRequest
from jackrow.server.api.schemas import TABLE_VIEW
from jackrow.server.requests.caller import AtTable
from jackrow.tables import slow
from jackrow.tables.refusals import Refusal

router = APIRouter(prefix="/api/tables/{code}")


@router.put("/pace", responses=TABLE_VIEW)
async def propose_pace(caller: AtTable, body: PaceRequest) -> Response:
    """Proposes another pace, or agrees to it."""
    return await caller.act(lambda table, role: slow.propose(table, role, body.pace, body.turn_seconds))


@router.delete("/pace", responses=TABLE_VIEW)
async def decline_pace(caller: AtTable) -> Response:
    """Declines the proposed pace."""
    return await caller.act(slow.decline)


@router.put("/seats/{seat}/friend", responses=TABLE_VIEW)
async def invite_friend(caller: AtTable, seat: int, body: FriendRequest) -> Response:
    """Keeps the seat for someone whom the host has played. It shows among their games."""
    _, role = await caller.look()
    role.require_real_host()
    friend = await caller.services.store.query(totals.friend_of, role.player or "", body.player)
    if friend is None:
        raise Refusal("not_a_friend")
    return await caller.act(lambda table, role: slow.invite(table, role, seat, friend))


@router.delete("/seats/{seat}/friend", responses=TABLE_VIEW)
async def uninvite(caller: AtTable, seat: int) -> Response:
    """Frees a seat that was kept for a friend. For the host, or that friend."""
    return await caller.act(lambda table, role: slow.uninvite(table, role, seat))
