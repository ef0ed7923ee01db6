"""A device's push subscription."""

from fastapi import APIRouter, Request

from jackrow.players import outbox
from jackrow.server.api.push import Push, PushRequest
from jackrow.server.gate import limits
from jackrow.server.platform import PushSender
from jackrow.server.requests.identity import Me
from jackrow.server.services import services_of

router = APIRouter(prefix="/api/players/me/push")


@router.get("")
async def show_subscription(request: Request, me: Me) -> Push:
    """Shows this device's Web Push subscription, and the `key` to subscribe with."""
    found = await services_of(request).store.query(outbox.subscriber, me.key_hash)
    endpoint, language = (found[1].endpoint, found[1].language) if found else (None, None)
    return {"key": await _sender(request).public_key(), "endpoint": endpoint, "language": language}


@router.put("")
async def subscribe(request: Request, me: Me, body: PushRequest) -> Push:
    """Subscribes this device to word of games over days, in place of any earlier subscription."""
    services, sender = services_of(request), _sender(request)
    wanted = outbox.Subscription(body.endpoint, body.keys.p256dh, body.keys.auth, body.language)
    if await services.store.query(outbox.subscriber, me.key_hash) != (me.id, wanted):
        services.limiter.spend(limits.SUBSCRIPTIONS, limits.address_of(request.scope))
        await sender.check(wanted)
        await services.store.write(outbox.subscribe, me.key_hash, wanted)
    return {"key": await sender.public_key(), "endpoint": body.endpoint, "language": body.language}


@router.delete("", status_code=204)
async def unsubscribe(request: Request, me: Me) -> None:
    """Ends this device's subscription."""
    await services_of(request).store.write(outbox.unsubscribe, me.key_hash)


def _sender(request: Request) -> PushSender:
    sender = services_of(request).push_sender
    assert sender, "these routes are left out on a platform with no push"
    return sender
