"""Who sends a request: nobody, or a player.

A key that was asked for as a player's starts with `player.`, and one that a table handed out as a token does
not. A browser keeps its key in a cookie, and sends `@ID` where the key would go. The cookie alone proves
nothing, so no other site can act with it.
"""

import re
from typing import Annotated, NamedTuple

from fastapi import Depends, Header, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from jackrow.players import keys
from jackrow.players.keys import SignedIn
from jackrow.server.gate import cookies
from jackrow.server.rooms.room import Room
from jackrow.server.services import services_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.tokens import hash_at, hash_token, new_token, token_from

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


class Sender(NamedTuple):
    token: str
    """The token as it was sent."""
    key: SignedIn | None
    """Whose token it is, or None if it is no good."""


async def identify(
    connection: HTTPConnection, tokens: list[str], code: str | None = None
) -> list[SignedIn | None]:
    """Whose each token is, at the table with this code."""
    services, found = services_of(connection), {}
    hashes = [_hash_of(connection, token) for token in tokens]
    forms = [(hash_at(code, each), each) if code else (each,) for each in hashes]
    if forms:
        for key in await services.store.query(keys.signed_in, [each for form in forms for each in form]):
            found[key.key_hash] = key
            services.key_watch.note_use(key.key_hash)
    held = (next(filter(None, map(found.get, form)), None) for form in forms)
    return [key if key and key.only_at in (None, code) else None for key in held]


def _hash_of(connection: HTTPConnection, token: str) -> str:
    return hash_token(connection.cookies.get(cookie_for(token[1:]), "") if token[:1] == "@" else token)


async def sender_of(request: Request, code: str | None = None, room: Room | None = None) -> Sender | None:
    """Identifies a request's sender by its bearer token, or returns None if it has none.

    With the table's `room`, a key that one of its connections holds needs no trip to the database.
    """
    header = request.headers.get("authorization")
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("needs_token")
    token = token.strip()
    if not (key := room.connected_key(_hash_of(request, token)) if room else None):
        (key,) = await identify(request, [token], code)
    if key is None and token.startswith((KEY_PREFIX, "@")):
        raise Refusal("signed_out")
    return Sender(token, key)


async def player_sending(request: Request) -> SignedIn | None:
    """The player who sends a request, if any.

    It is for routes that need no token, so it overlooks any header but a player's.
    """
    is_bearer = request.headers.get("authorization", "").lower().startswith("bearer ")
    sender = await sender_of(request) if is_bearer else None
    return sender.key if sender else None


class _Me(HTTPBearer):
    async def __call__(self, request: Request) -> SignedIn:  # type: ignore[override]
        sender = await sender_of(request)
        if sender is None or sender.key is None:
            raise Refusal("signed_out" if sender else "needs_token")
        return sender.key


Me = Annotated[SignedIn, Depends(_Me(scheme_name="token"))]


def new_secret(request_key: str | None, *purpose: object) -> str:
    """Makes a secret: a random one, or with a request key one that is the same for the same `purpose`.

    The purpose holds the sender and the body too, so that two people who pick one key get two secrets.
    """
    return token_from(request_key, repr(purpose)) if request_key else new_token()


def keys_in_cookies(connection: HTTPConnection) -> list[str]:
    """The players' keys in the cookies. Some may be another server's: all ports of a host share cookies."""
    return [key for name, key in connection.cookies.items() if name.startswith(_COOKIE)][-_MOST_COOKIES:]


def cookie_for(player: str) -> str:
    return _COOKIE + player


def keep_in_cookie(request: Request, response: Response, player: str, key: str | None) -> None:
    """Set a player's cookie, or with no key delete it."""
    cookies.keep(request, response, cookie_for(player), key)


async def players_in_cookies(request: Request) -> list[tuple[SignedIn, str]]:
    """The players in the cookies whom this server knows, each with their key."""
    held = {hash_token(key): key for key in keys_in_cookies(request)}
    found = await services_of(request).store.query(keys.signed_in, list(held))
    return [(player, held[player.key_hash]) for player in found if not player.only_at]


async def move_cookies(request: Request, response: Response) -> None:
    for player, key in await players_in_cookies(request):
        cookies.move_to_prefix(request, response, cookie_for(player.id), key)


def device_label(request: Request) -> str:
    """Names the device's system and browser, to tell devices apart. None of the client's own text is used."""
    agent = request.headers.get("user-agent", "")
    found = (
        next((name for mark, name in names.items() if re.search(mark, agent)), None)
        for names in (_SYSTEMS, _BROWSERS)
    )
    return ", ".join(filter(None, found))
