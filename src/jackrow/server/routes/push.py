"""A device's push subscription."""

from fastapi import APIRouter, Request

from jackrow.server.api.push import Push, PushRequest
from jackrow.server.gate import limits
from jackrow.server.push.hosts import allowed_host
from jackrow.server.routes.identity import Me
from jackrow.server.services import services_of
from jackrow.store import push
from jackrow.tables.refusals import Refusal

router = APIRouter(prefix="/api/players/me/push")


@router.get("")
async def show_subscription(request: Request, me: Me) -> Push:
    services = services_of(request)
    found = await services.store.ask(push.subscriber, me.key_hash)
    endpoint, language = (found[1].endpoint, found[1].language) if found else (None, None)
    return {"key": (await services.courier.poster()).public_key, "endpoint": endpoint, "language": language}


@router.put("")
async def subscribe(request: Request, me: Me, body: PushRequest) -> Push:
    """Get word of slow games on this device. It replaces any subscription that the device had."""
    services = services_of(request)
    if not allowed_host(body.endpoint, services.options.push_hosts):
        raise Refusal("unknown_push_service")
    poster = await services.courier.poster()
    wanted = push.Subscription(body.endpoint, body.keys.p256dh, body.keys.auth, body.language)
    if await services.store.ask(push.subscriber, me.key_hash) != (me.id, wanted):
        services.limiter.spend(limits.SUBSCRIPTIONS, limits.address_of(request.scope))
        try:
            poster.encrypt(wanted, "")
        except ValueError:
            raise Refusal(
                "bad_request", cause="nothing can be encrypted for this endpoint and keys"
            ) from None
        await services.store.write(push.subscribe, me.key_hash, wanted)
    return {"key": poster.public_key, "endpoint": body.endpoint, "language": body.language}


@router.delete("", status_code=204)
async def unsubscribe(request: Request, me: Me) -> None:
    await services_of(request).store.write(push.unsubscribe, me.key_hash)
