"""With --invite-only, tables, reviews and advice are for the owner and those who opened the owner's link."""

from fastapi import Request

from jackrow.players import invitation
from jackrow.server.requests.identity import player_sending
from jackrow.server.requests.owner import is_owner
from jackrow.server.requests.thinking import Thinker
from jackrow.server.services import services_of
from jackrow.tables.refusals import Refusal


async def require_invitation(request: Request) -> None:
    """With --invite-only, refuses all but the owner and the invited. It guards tables, reviews and advice."""
    services = services_of(request)
    if services.options.invite_only and not is_owner(request):
        player = await player_sending(request)
        is_invited = await services.store.query(invitation.is_invited, player.id) if player else False
        if not is_invited:
            raise Refusal("not_invited")


async def invited_thinker(request: Request) -> Thinker:
    """A thinker for what the request itself holds, if its sender may ask for that."""
    await require_invitation(request)
    await request.body()
    player = await player_sending(request)
    return Thinker(request, player.id if player else None)
