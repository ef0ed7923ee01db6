"""Links that work on another device."""

from fastapi import Request

from jackrow.server.api.schemas import Invitation
from jackrow.server.network import addresses
from jackrow.server.network.qr import qr_code
from jackrow.server.services import services_of
from jackrow.server.study.thinking import Thinker


async def invite(request: Request, path: str) -> Invitation:
    options, reach = services_of(request).options, services_of(request).reach
    shared = next(iter(reach.shared()), None)
    name = request.url.hostname or ""
    if options.public_url:
        site = options.public_url
    elif shared and (shared == reach.picked or addresses.is_loopback(name) or addresses.is_everywhere(name)):
        site = addresses.http_address(shared, request.scope["server"][1])
    else:
        site = f"{request.url.scheme}://{request.url.netloc}"
    url = site + path
    qr = await Thinker(request, None).run(qr_code, url)
    return {"url": url, "qr": qr, "reachable": bool(options.public_url or shared)}
