"""The invitation to a server that runs with --invite-only."""

from fastapi import APIRouter, Depends, Request

from jackrow.players import invitation
from jackrow.server.api.bodies import Body, Secret
from jackrow.server.api.schemas import Invitation
from jackrow.server.requests.identity import Me, RequestKey, new_secret
from jackrow.server.requests.links import link_to
from jackrow.server.requests.owner import require_owner
from jackrow.server.services import services_of

router = APIRouter(prefix="/api")


class Acceptance(Body):
    key: Secret
    """What follows `#key=` in the owner's invitation."""


@router.get("/owner/invitation", dependencies=[Depends(require_owner)])
async def show_invitation(request: Request) -> Invitation | None:
    """Gives the owner the invitation link, or null on a server that is open to all."""
    if not services_of(request).options.invite_only:
        return None
    store = services_of(request).store
    key = await store.query(invitation.current) or await store.write(invitation.offer, new_secret(None))
    return await link_to(request, f"/invited#key={key}")


@router.post("/owner/invitation", status_code=201, dependencies=[Depends(require_owner)])
async def replace_invitation(request: Request, request_key: RequestKey = None) -> Invitation:
    """Replaces the invitation. Everyone has to open the new link, and their games go on meanwhile."""
    key = new_secret(request_key, "invitation")
    await services_of(request).store.write(invitation.replace, key)
    return await link_to(request, f"/invited#key={key}")


@router.put("/players/me/invitation", status_code=204)
async def accept_invitation(request: Request, me: Me, body: Acceptance) -> None:
    """Accepts the owner's invitation. With `--invite-only`, new tables, reviews and `/api/hint` need that."""
    await services_of(request).store.write(invitation.accept, me.id, body.key)
