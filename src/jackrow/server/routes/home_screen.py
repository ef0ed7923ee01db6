"""The page as an app: its manifest and its service worker."""

import json
from contextlib import suppress
from functools import cache
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from jackrow.players import keys
from jackrow.server import pages
from jackrow.server.requests import identity
from jackrow.server.services import services_of
from jackrow.store.errors import OutdatedError, UnavailableError
from jackrow.tables.tokens import hash_token, new_token

router = APIRouter(include_in_schema=False)
APP = {"name": "jackrow", "display": "standalone", "theme_color": "#143f42", "background_color": "#143f42"}
ICONS = [
    {"src": f"/static/art/{name}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
    for name, size, purpose in (
        ("icon-192", 192, "any"),
        ("icon-512", 512, "any"),
        ("icon-full", 512, "maskable"),
    )
]
_APART_FROM_BROWSER = ("iPhone", "iPad", "Mac, Safari")  # An iPad may call itself a Mac.


@router.get("/api/manifest")
async def manifest(request: Request) -> Response:
    """Describes the app for a home screen. It is in the API, since players' cookies are sent only there."""
    is_apart = identity.device_label(request).startswith(_APART_FROM_BROWSER)
    start = f"/home-screen#{urlencode({'link': await _links(request)}, True)}" if is_apart else "/"
    content = {**APP, "id": "/", "start_url": start, "scope": "/", "icons": ICONS}
    return JSONResponse(content, media_type="application/manifest+json")


@router.get("/worker.js")
async def worker() -> Response:
    """Serves the service worker, which shows notifications."""
    return Response(_worker(), media_type="text/javascript")


@router.get("/edition")
async def asset_hash() -> Response:
    """Gives a hash of the page's files, by which an open page notices an upgrade."""
    return PlainTextResponse(pages.asset_hash())


async def _links(request: Request) -> list[str]:
    """Makes a home-screen link for each of this browser's players."""
    services, links = services_of(request), []
    with suppress(UnavailableError, OutdatedError):  # The app then asks for a link.
        for key in identity.keys_in_cookies(request):
            link, now = new_token(), services.hub.time.wall()
            if await services.store.write(keys.add_home_screen_link, hash_token(key), hash_token(link), now):
                links.append(link)
    return links


@cache
def _worker() -> str:
    """The service worker's text.

    It holds the offline page, since a browser reinstalls only when it changes.
    """
    offline, script = (
        (pages.WEB / name).read_text(encoding="utf-8") for name in ("offline.html", "worker.js")
    )
    return f"self.offlinePage = {json.dumps(offline)};\n{script}"
