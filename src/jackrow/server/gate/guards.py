"""What every request passes before it reaches a route, and the headers that every answer carries."""

import asyncio
import logging
import re
from functools import lru_cache
from itertools import accumulate
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jackrow.server.gate import cookies, errors, limits
from jackrow.server.gate.hosts import is_home_name
from jackrow.server.options import Options
from jackrow.tables.refusals import Refusal

log = logging.getLogger(__name__)

_FORWARDING = re.compile(
    r"via|cdn-loop|(.+-)?forwarded(-.+)?|.+-(real|client|connecting)-ip|(cf|ngrok|tailscale|x-envoy)-.+"
)
"""The names of the headers that proxies and tunnels add. No browser sends any of them."""
_HOST = re.compile(r"([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_RAW_BODY = ("/api/review", "/api/review/outline", "/api/review/verdicts")
_HOLDS_A_RECORD = (*_RAW_BODY, "/api/review/try", "/api/tables")
_UPLOAD_SECONDS = 60
_IDLE_HEADERS = (b"last-modified", b"accept-ranges")
"""Headers that are dropped to save bytes: a file has its ETag, and a first load has some eighty files."""
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    # Safari before 15.4 does not count a socket as 'self'.
    "frame-ancestors 'none'; connect-src 'self' ws://{host} wss://{host}"
)


class Guards:
    def __init__(self, app: ASGIApp, options: Options, limiter: limits.Limiter) -> None:
        self._app, self._public_url, self._limiter = app, options.public_url, limiter
        self._public_name = urlsplit(options.public_url).hostname if options.public_url else None
        self._expects_proxy = bool(options.public_url or options.trusted_proxies)
        self._has_warned = False
        # Nearly every request brings the same names and the same site as the one before.
        self._refuse_forwarded = lru_cache(64)(self._refuse_forwarded_names)
        self._check_site = lru_cache(64)(self._checked_host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        cookies.take_off_prefix(scope)
        headers: dict[bytes, bytes] = dict(reversed(scope["headers"]))  # The first of a name counts.
        is_http = scope["type"] == "http"
        is_api = scope["path"].startswith("/api/")
        try:
            if not self._expects_proxy:
                self._refuse_forwarded(tuple(headers))
            host = self._check_site(headers.get(b"host", b"localhost"), headers.get(b"origin"))
            if is_http:
                send = _with_headers(send, host, scope["path"])
            if is_api:
                self._limiter.spend(limits.REQUESTS, limits.address_of(scope))
            if is_http and scope["method"] not in ("GET", "HEAD"):
                receive = await _checked_body(scope, headers, receive)
        except Refusal as refusal:
            if is_http:
                await errors.answer_to(Request(scope), refusal)(scope, receive, send)
            else:
                await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    def _refuse_forwarded_names(self, names: tuple[bytes, ...]) -> None:
        """Refuse what a proxy passed on. A tunnel outlasts the server that it was opened for."""
        if name := next(filter(_FORWARDING.fullmatch, (each.decode("latin-1") for each in names)), None):
            if not self._has_warned:
                self._has_warned = True
                log.warning(
                    "A request came through a proxy or a tunnel (it has the header %.40s). All such requests "
                    "are refused. To let them in, start with --public-url and --trusted-proxy. If you expect "
                    "none, close the tunnel that leads to this port.",
                    name,
                )
            raise Refusal("forwarded")

    def _checked_host(self, asked_for: bytes, origin: bytes | None) -> str:
        """Returns the host asked for, or refuses a foreign host or origin.

        Another site's page must not reach this server: not directly, nor by pointing its own name here.
        """
        host = asked_for.decode("latin-1").lower()
        found = _HOST.fullmatch(host)
        name = found[1].strip("[]").removesuffix(".") if found else None
        if name is None or not (name == self._public_name or is_home_name(name)):
            raise Refusal("foreign_host", host=host[:80])
        if origin is not None and origin.decode("latin-1").lower() not in (
            f"http://{host}",
            f"https://{host}",
            self._public_url,
        ):
            raise Refusal("foreign_origin")
        return host


@lru_cache(maxsize=64)
def _policies(host: str, is_api: bool, is_script_or_style: bool) -> list[tuple[bytes, bytes]]:
    headers = [
        (b"x-content-type-options", b"nosniff"),
        (b"cache-control", b"no-store" if is_api else b"no-cache"),
    ]
    # A page's scripts and styles follow the page's own policies, which would add a sixth to a first load.
    if not is_script_or_style:
        headers += [
            (b"content-security-policy", _POLICY.format(host=host).encode()),
            (b"referrer-policy", b"same-origin"),
        ]
    return headers


def _with_headers(send: Send, host: str, path: str) -> Send:
    headers = _policies(
        host, path.startswith("/api/"), path.startswith("/static/") and path.endswith((".js", ".css"))
    )

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            own = [header for header in message.get("headers", ()) if header[0] not in _IDLE_HEADERS]
            message["headers"] = own + headers
        await send(message)

    return sending


async def _checked_body(scope: Scope, headers: dict[bytes, bytes], receive: Receive) -> Receive:
    """Read the body within its limits, and give a way to read it again."""
    limit = limits.RECORD_BYTES if scope["path"] in _HOLDS_A_RECORD else limits.BODY_BYTES
    if int(headers.get(b"content-length", 0)) > limit:
        raise Refusal("too_large", limit=limit)
    body = scope["checked_body"] = await _read(receive, limit)
    if scope["path"] not in _RAW_BODY:
        _check_depth(body)
        # `curl -d` calls its JSON a form. Other sites' forms are stopped by their origin.
        others = [header for header in scope["headers"] if header[0] != b"content-type"]
        scope["headers"] = [*others, (b"content-type", b"application/json")]
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again


async def _read(receive: Receive, limit: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limit:
                    raise Refusal("too_large", limit=limit)
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        pass
    raise Refusal("bad_request", cause="the body did not arrive whole")


def _check_depth(body: bytes) -> None:
    if body.count(b"[") + body.count(b"{") > limits.JSON_DEPTH:
        brackets = re.finditer(rb"[][{}]", _JSON_STRING.sub(b"", body))
        depths = accumulate(1 if bracket[0] in b"[{" else -1 for bracket in brackets)
        if any(depth > limits.JSON_DEPTH for depth in depths):
            raise Refusal("too_deep", limit=limits.JSON_DEPTH)
