"""What whoever started the server may do about who can reach it."""

from fastapi import APIRouter, Request, Response

from jackrow.server.api.network import OwnerRequest, Ownership
from jackrow.server.network import owner

router = APIRouter(prefix="/api")


@router.get("/owner")
async def ownership(request: Request) -> Ownership:
    return {"is_owner": owner.is_owner(request)}


@router.post("/owner")
async def become_owner(request: Request, response: Response, body: OwnerRequest) -> Ownership:
    """Trade the secret that the server printed for a cookie."""
    owner.admit(request, response, body.secret)
    return {"is_owner": True}
