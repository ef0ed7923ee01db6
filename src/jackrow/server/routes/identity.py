"""Who sends a request: nobody, the holder of a table's token, or a player.

A player's key starts with `player.`. A browser keeps it in a cookie, and sends `@ID` where the key would
go. The cookie alone proves nothing, so no other site can act with it.
"""

import re
from collections.abc import Mapping
from typing import Annotated, NamedTuple

from fastapi import Depends, Header, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from jackrow.server.gate import cookies
from jackrow.server.services import services_of
from jackrow.store import players
from jackrow.store.players import SignedIn
from jackrow.tables.refusals import Refusal
from jackrow.tables.tokens import hash_token, new_token, token_from

KEY_PREFIX = "player."
_COOKIE = "jackrow-player-"
_MOST_COOKIES = 40
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Tizen|Web0S|SMART-?TV": "TV",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
_BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox|FxiOS": "Firefox",
    "Chrome|CriOS": "Chrome",
    "Safari": "Safari",
}

RequestKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=20,
        max_length=200,
        description="Random, and kept secret. With it, the request makes nothing twice if it is sent again.",
    ),
]


class Identity(NamedTuple):
    token: str
    """As it was sent."""
    credential: str
    """Empty for a key that is no good."""
    player: SignedIn | None = None


async def identify(
    connection: HTTPConnection, tokens: list[str], known: Mapping[str, SignedIn] | None = None
) -> list[Identity]:
    """`known` has keys, by hash, that need no looking up."""
    keys = {token: key for token in tokens if (key := _key_behind(connection, token)) is not None}
    found = dict(known or {})
    if hashes := [key_hash for key_hash in map(hash_token, keys.values()) if key_hash not in found]:
        found |= {
            each.key_hash: each for each in await services_of(connection).store.ask(players.signed_in, hashes)
        }
    identities = []
    for token in tokens:
        if token not in keys:
            identities.append(Identity(token, hash_token(token)))
        else:
            player = found.get(hash_token(keys[token]))
            identities.append(Identity(token, player.id if player else "", player))
    return identities


async def sender_of(request: Request, known: Mapping[str, SignedIn] | None = None) -> Identity | None:
    header = request.headers.get("authorization")
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("needs_token")
    (identity,) = await identify(request, [token.strip()], known)
    if not identity.credential:
        raise Refusal("signed_out")
    return identity


async def player_sending(request: Request) -> SignedIn | None:
    """For a route that needs no token, and so overlooks any header but a player's."""
    is_bearer = request.headers.get("authorization", "").lower().startswith("bearer ")
    sender = await sender_of(request) if is_bearer else None
    return sender.player if sender else None


class _Me(HTTPBearer):
    async def __call__(self, request: Request) -> SignedIn:  # type: ignore[override]
        sender = await sender_of(request)
        if sender is None or sender.player is None:
            raise Refusal("signed_out" if sender else "needs_token")
        return sender.player


Me = Annotated[SignedIn, Depends(_Me(scheme_name="token"))]


def new_secret(request_key: str | None, *purpose: object) -> str:
    return token_from(request_key, repr(purpose)) if request_key else new_token()


def keys_in_cookies(connection: HTTPConnection) -> list[str]:
    """Some may be another server's: all ports of a host share their cookies."""
    return [key for name, key in connection.cookies.items() if name.startswith(_COOKIE)][-_MOST_COOKIES:]


def keep_in_cookie(request: Request, response: Response, player: str, key: str | None) -> None:
    """Set a player's cookie, or with no key delete it."""
    cookies.keep(request, response, _COOKIE + player, key)


async def players_in_cookies(request: Request) -> list[tuple[SignedIn, str]]:
    """Those whom this server knows, each with their key."""
    keys = {hash_token(key): key for key in keys_in_cookies(request)}
    found = await services_of(request).store.ask(players.signed_in, list(keys))
    return [(player, keys[player.key_hash]) for player in found]


async def move_cookies(request: Request, response: Response) -> None:
    for player, key in await players_in_cookies(request):
        cookies.move_to_prefix(request, response, _COOKIE + player.id, key)


def device_label(request: Request) -> str:
    """Enough for a player to tell their devices apart, and nothing that the client wrote itself."""
    agent = request.headers.get("user-agent", "")
    found = (
        next((name for mark, name in names.items() if re.search(mark, agent)), None)
        for names in (_SYSTEMS, _BROWSERS)
    )
    return ", ".join(filter(None, found))


def _key_behind(connection: HTTPConnection, token: str) -> str | None:
    if token.startswith("@"):
        return connection.cookies.get(_COOKIE + token[1:], "")
    return token if token.startswith(KEY_PREFIX) else None
