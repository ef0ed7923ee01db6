"""What whoever started the server may do about who can reach it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from jackrow.server.api.network import AddressChoice, Network, NetworkChange, OwnerRequest, Ownership
from jackrow.server.platform import NetworkExposure
from jackrow.server.requests import owner
from jackrow.server.services import services_of

router = APIRouter(prefix="/api")


async def _owners_exposure(request: Request) -> NetworkExposure:
    owner.require_owner(request)
    exposure = services_of(request).platform.network
    assert exposure, "these routes are left out on a platform with no network"
    return exposure


Exposure = Annotated[NetworkExposure, Depends(_owners_exposure)]


@router.get("/owner")
async def ownership(request: Request) -> Ownership:
    """Says whether the sender is the server's owner."""
    return {"is_owner": owner.is_owner(request)}


@router.post("/owner")
async def become_owner(request: Request, response: Response, body: OwnerRequest) -> Ownership:
    """Trades the secret that the server printed for the owner's cookie."""
    owner.admit(request, response, body.secret)
    return {"is_owner": True}


@router.get("/network")
async def network(exposure: Exposure) -> Network:
    """Shows the owner the server's addresses."""
    return exposure.view()


@router.put("/network")
async def open_or_close(exposure: Exposure, body: NetworkChange) -> Network:
    """Opens the server to the home network, or closes it. For the owner."""
    await exposure.set_open(body.is_open)
    return exposure.view()


@router.put("/network/address")
async def pick_address(exposure: Exposure, body: AddressChoice) -> Network:
    """Picks the address for links and QR codes. For the owner."""
    exposure.pick(body.address)
    return exposure.view()
