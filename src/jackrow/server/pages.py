"""The page and its files."""

import hashlib
import html
import json
import mimetypes
from functools import cache
from pathlib import Path
from string import Template

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

WEB = Path(__file__).parents[1] / "web"
_PAGES = (
    *("/", "/t/{code}", "/t/{code}/", "/t/{code}/tv", "/rules", "/review", "/learn", "/hint", "/guide"),
    *("/games", "/me", "/roster", "/invited", "/home-screen"),
)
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


@cache
def asset_hash() -> str:
    """A hash of the page's files. It changes with any of them, which a version number need not."""
    files = sorted(file for file in WEB.rglob("*") if file.suffix in (*_TYPES, ".html"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]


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


def page(request: Request, status: int = 200) -> Response:
    """Serves the HTML page, whose script picks what to show.

    It is the same for every table, so it tells nobody which exist.
    Only a link's preview is filled in here, since a chat app runs no script.
    """
    accepted = request.headers.get("accept-language", "").lower().split(",")
    codes = (tag.strip()[:2] for tag in accepted)
    words = catalogues()[next((code for code in codes if code in catalogues()), "en")]
    is_invitation = request.scope["path"].startswith(("/t/", "/invited"))
    values = {
        "title": words["preview.invitation" if is_invitation else "preview.title"],
        "description": words["home.tagline"],
        "site": request.app.state.services.options.public_url or str(request.base_url).rstrip("/"),
        "asset_hash": asset_hash(),
    }
    filled = _index().substitute({name: html.escape(value) for name, value in values.items()})
    return HTMLResponse(filled, status)


@cache
def _index() -> Template:
    return Template((WEB / "index.html").read_text(encoding="utf-8"))


async def _page(request: Request) -> Response:
    return page(request)
