"""What whoever started the server may do about who can reach it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from jackrow.server.api.network import AddressChoice, Network, NetworkChange, OwnerRequest, Ownership
from jackrow.server.network import owner
from jackrow.server.network.reach import Reach
from jackrow.server.services import services_of

router = APIRouter(prefix="/api")


async def _owners_reach(request: Request) -> Reach:
    owner.require_owner(request)
    return services_of(request).reach


OwnersReach = Annotated[Reach, Depends(_owners_reach)]


@router.get("/owner")
async def ownership(request: Request) -> Ownership:
    return {"is_owner": owner.is_owner(request)}


@router.post("/owner")
async def become_owner(request: Request, response: Response, body: OwnerRequest) -> Ownership:
    """Trade the secret that the server printed for a cookie."""
    owner.admit(request, response, body.secret)
    return {"is_owner": True}


@router.get("/network")
async def network(reach: OwnersReach) -> Network:
    return reach.view()


@router.put("/network")
async def open_or_close(reach: OwnersReach, body: NetworkChange) -> Network:
    await reach.set_open(body.is_open)
    return reach.view()


@router.put("/network/address")
async def pick_address(reach: OwnersReach, body: AddressChoice) -> Network:
    reach.pick(body.address)
    return reach.view()
