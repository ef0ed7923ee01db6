"""With --invite-only, tables, reviews and advice are for the owner and those who opened the owner's link."""

from fastapi import APIRouter, Depends, Request

from jackrow.server.api.bodies import Body, Secret
from jackrow.server.api.schemas import Invitation
from jackrow.server.network.invitations import invite
from jackrow.server.network.owner import is_owner, require_owner
from jackrow.server.routes.identity import Me, RequestKey, new_secret, player_sending
from jackrow.server.services import services_of
from jackrow.server.study.thinking import Thinker
from jackrow.store import invited
from jackrow.tables.refusals import Refusal

router = APIRouter(prefix="/api")


class Acceptance(Body):
    key: Secret
    """What follows `#key=` in the owner's invitation."""


async def require_invited(request: Request) -> None:
    """For a route that makes a table, a review or advice."""
    services = services_of(request)
    if services.options.invite_only and not is_owner(request):
        player = await player_sending(request)
        is_invited = await services.store.ask(invited.is_invited, player.id) if player else False
        if not is_invited:
            raise Refusal("not_invited")


async def invited_thinker(request: Request) -> Thinker:
    """A thinker for what the request itself holds, if its sender may ask for that."""
    await require_invited(request)
    await request.body()
    player = await player_sending(request)
    return Thinker(request, player.id if player else None)


@router.get("/owner/invitation", dependencies=[Depends(require_owner)])
async def show_invitation(request: Request) -> Invitation | None:
    """Null on a server that is open to all."""
    if not services_of(request).options.invite_only:
        return None
    store = services_of(request).store
    key = await store.ask(invited.current) or await store.write(invited.offer, new_secret(None))
    return await invite(request, f"/invited#key={key}")


@router.post("/owner/invitation", status_code=201, dependencies=[Depends(require_owner)])
async def replace_invitation(request: Request, request_key: RequestKey = None) -> Invitation:
    """Everyone has to open the new link. Their games go on meanwhile."""
    key = new_secret(request_key, "invitation")
    await services_of(request).store.write(invited.replace, key)
    return await invite(request, f"/invited#key={key}")


@router.put("/players/me/invitation", status_code=204)
async def accept_invitation(request: Request, me: Me, body: Acceptance) -> None:
    await services_of(request).store.write(invited.accept, me.id, body.key)
