"""Links that work on another device."""

from fastapi import Request

from jackrow.players import keys
from jackrow.players.keys import LinkKind
from jackrow.server.api.players import PlayerLink
from jackrow.server.api.schemas import Invitation
from jackrow.server.requests.identity import new_secret
from jackrow.server.requests.thinking import Thinker
from jackrow.server.services import services_of
from jackrow.server.study.qr import qr_code
from jackrow.tables.tokens import hash_token


async def link_to(request: Request, path: str) -> Invitation:
    services = services_of(request)
    network, site = services.platform.network, services.options.public_url
    is_reachable = bool(site or (network and network.view()["addresses"]))
    if network and not site:
        site = network.site_for_others(request.url.hostname or "", request.scope["server"][1])
    site = site or f"{request.url.scheme}://{request.url.netloc}"
    url = site + path
    qr = await Thinker(request, None).run(qr_code, url)
    return {"url": url, "qr": qr, "reachable": is_reachable}


async def link_for(
    request: Request, player: str, kind: LinkKind, origin: str, request_key: str | None, page: str = "/me"
) -> PlayerLink:
    """A link that signs a device in as the player. `origin` is the device that asks for it."""
    services, link = services_of(request), new_secret(request_key, "link", player, kind, origin)
    await services.store.write(
        keys.add_link, player, kind, hash_token(link), origin, services.hub.time.wall()
    )
    seconds = keys.LINK_SECONDS if kind == "device" else None
    return {**await link_to(request, f"{page}#link={link}"), "link": link, "seconds": seconds}
