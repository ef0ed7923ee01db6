"""The page and its files."""

import json
import mimetypes
from functools import cache
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

WEB = Path(__file__).parents[1] / "web"
_PAGES = ("/", "/t/{code}", "/t/{code}/", "/t/{code}/tv", "/rules", "/review", "/hint")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json"}


@cache
def languages() -> dict[str, str]:
    files = sorted(WEB.glob("messages/*.json"))
    return {file.stem: json.loads(file.read_bytes())["language.name"] for file in files}


def install(app: FastAPI) -> None:
    # Windows takes these from its registry, which may call a script plain text.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=WEB, check_dir=False), minimum_size=200))
    for path in _PAGES:
        app.add_route(path, _page, include_in_schema=False)


async def _page(_request: Request) -> Response:
    """The same for every code, so it tells nobody which tables exist."""
    return FileResponse(WEB / "index.html", media_type="text/html")
