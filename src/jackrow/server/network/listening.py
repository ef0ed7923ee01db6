"""Listening on a port, and serving until told to stop."""

import errno
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from jackrow.server.app import create_app
from jackrow.server.gate.limits import SOCKET_MESSAGE_BYTES
from jackrow.server.options import Options

_PORTS_TRIED = 20


def listen(host: str, port: int, or_another: bool) -> socket.socket:
    """The ports after a busy one are tried in order, so that a browser finds its seats there next time."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    for candidate in range(port, port + _PORTS_TRIED) if or_another else ():
        try:
            return socket.create_server((host, candidate), family=family, backlog=2048, dualstack_ipv6=both)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    last = 0 if or_another else port
    return socket.create_server((host, last), family=family, backlog=2048, dualstack_ipv6=both)


def serve(options: Options, listener: socket.socket, ready: Callable[[], None]) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    _allow_many_sockets()
    # Connections inherit both. Left to itself, the system holds megabytes for a client that does not read.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(options),
        log_config=None,
        access_log=False,  # Each path holds a table's code, which lets anyone join it.
        server_header=False,
        proxy_headers=bool(options.trusted_proxies),
        forwarded_allow_ips=list(options.trusted_proxies),
        ws="websockets-sansio",
        ws_max_size=SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # It would cost more memory than all the rest of a socket.
        timeout_keep_alive=75,  # Longer than a proxy keeps its end.
        timeout_graceful_shutdown=3,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _allow_many_sockets() -> None:
    """Many systems start a process with room for 1,024 open files, or 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, most):
            if 0 <= allowed < wanted:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                    return
