"""The owner is whoever started the server. They are known by a secret: behind a tunnel, everyone is local."""

import hmac

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from jackrow.server.gate import cookies
from jackrow.server.services import services_of
from jackrow.tables.refusals import Refusal


def is_owner(connection: HTTPConnection) -> bool:
    name, value = _cookie(connection)
    return _same(connection.cookies.get(name, ""), value)


def require_owner(connection: HTTPConnection) -> None:
    if not is_owner(connection):
        raise Refusal("owner_only")


def admit(request: Request, response: Response, secret: str) -> None:
    """Trade the secret for the cookie."""
    if not _same(secret, services_of(request).options.owner_secret):
        raise Refusal("bad_secret")
    cookies.keep(request, response, *_cookie(request))


def move_cookie(request: Request, response: Response) -> None:
    if is_owner(request):
        cookies.move_to_prefix(request, response, *_cookie(request))


def _cookie(connection: HTTPConnection) -> tuple[str, str]:
    """The owner's cookie, as name and value.

    A host's ports share cookies, so each secret has its own name.
    """
    key = services_of(connection).options.owner_secret.encode()
    name, value = (hmac.digest(key, purpose, "sha256").hex() for purpose in (b"name", b"value"))
    return f"jackrow-owner-{name[:8]}", value


def _same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())
