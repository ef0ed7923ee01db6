"""Cookies, and the path that keeps them from this host's other programs.

A browser sends a cookie to every port of its host, and many programs have an /api. So the page calls the API
under a prefix that no neighbour has, and a cookie is set for the path that its request came by.
"""

from fastapi import Request, Response
from starlette.types import Scope

_PREFIX = "/jackrow"
_PROGRAMS_PATH, _PAGES_PATH = "/api", f"{_PREFIX}/api"
_SECONDS = 400 * 86_400  # The longest that browsers allow.


def take_off_prefix(scope: Scope) -> None:
    """Make a request under the page's prefix the same as one to /api, but for where its cookies go."""
    if scope["path"].startswith(f"{_PAGES_PATH}/"):
        scope["path"], scope["cookie_path"] = scope["path"].removeprefix(_PREFIX), _PAGES_PATH


def keep(request: Request, response: Response, name: str, value: str | None) -> None:
    """Set a cookie, or with no value delete it."""
    _set(request, response, name, value, request.scope.get("cookie_path", _PROGRAMS_PATH))


def move_to_prefix(request: Request, response: Response, name: str, value: str) -> None:
    """Move a cookie from /api. One answer does both halves, so nothing is lost if it never arrives."""
    _set(request, response, name, value, _PAGES_PATH)
    _set(request, response, name, None, _PROGRAMS_PATH)


def _set(request: Request, response: Response, name: str, value: str | None, path: str) -> None:
    response.set_cookie(
        name,
        value or "",
        max_age=_SECONDS if value else 0,
        path=path,
        httponly=True,
        samesite="strict",
        secure=request.url.scheme == "https",  # Not always, since phones at home have plain HTTP.
    )
