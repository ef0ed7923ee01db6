"""The page and its files."""

import json
import mimetypes
from functools import cache
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

WEB = Path(__file__).parents[1] / "web"
_PAGES = ("/", "/t/{code}", "/t/{code}/", "/t/{code}/tv", "/rules", "/review", "/hint")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json"}


@cache
def catalogues() -> dict[str, dict[str, str]]:
    """Each language's messages. They are written in a file for each topic, and sent as one."""
    found: dict[str, dict[str, str]] = {}
    for file in sorted(WEB.glob("messages/*/*.json")):
        found.setdefault(file.parent.name, {}).update(json.loads(file.read_bytes()))
    return found


def languages() -> dict[str, str]:
    return {code: messages["language.name"] for code, messages in catalogues().items()}


def install(app: FastAPI) -> None:
    # Windows takes these from its registry, which may call a script plain text.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    for code, messages in catalogues().items():
        app.router.routes.append(
            Route(f"/static/messages/{code}.json", _catalogue(messages), methods=["GET"])
        )
    app.mount("/static", GZipMiddleware(StaticFiles(directory=WEB, check_dir=False), minimum_size=200))
    for path in _PAGES:
        app.add_route(path, _page, include_in_schema=False)


def _catalogue(messages: dict[str, str]) -> ASGIApp:
    async def send_it(scope: Scope, receive: Receive, send: Send) -> None:
        await JSONResponse(messages)(scope, receive, send)

    return GZipMiddleware(send_it)


def page(status: int = 200) -> Response:
    """The same for every address, so it tells nobody which tables exist. Its script picks what to show."""
    return FileResponse(WEB / "index.html", status, media_type="text/html")


async def _page(_request: Request) -> Response:
    return page()
