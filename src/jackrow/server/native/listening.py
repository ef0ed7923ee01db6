"""Serving until told to stop."""

import asyncio
import logging
import math
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import uvicorn

from jackrow.server.app import create_app
from jackrow.server.gate import limits
from jackrow.server.native.pings import SparingPings
from jackrow.server.native.platform import native_platform
from jackrow.server.network.addresses import LOOPBACK
from jackrow.server.network.exposure import Exposure
from jackrow.server.network.listeners import Listeners, is_lost_client
from jackrow.server.options import Options
from jackrow.store.backups.automatic import AutomaticBackups
from jackrow.store.files import sqlite_file

_STOP_SECONDS = 10


def serve(options: Options, taken: list[socket.socket], ready: Callable[[], None]) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            asyncio.get_running_loop().set_exception_handler(_report_unless_a_client_left)
            await super().startup([])
            self.listeners = Listeners(taken, self.new_protocol, self.drop_visitors)
            exposure.listeners = self.listeners
            ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            platform.store.hurry(2)  # Or a request to a frozen database would get no answer.
            await self.listeners.close()
            await super().shutdown()

        @contextmanager
        def capture_signals(self) -> Iterator[None]:
            yield  # Uvicorn would raise each signal again, and so end us before the last backup.

        def new_protocol(self) -> asyncio.Protocol:
            protocol: Callable[..., asyncio.Protocol] = config.http_protocol_class
            return protocol(config=config, server_state=self.server_state, app_state=self.lifespan.state)

        def drop_visitors(self) -> None:
            for connection in list(self.server_state.connections):
                if getattr(connection, "server", None) != (LOOPBACK, self.listeners.port):
                    connection.shutdown()

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    _allow_many_sockets()
    exposure, file = Exposure(options), sqlite_file(options.database)
    backups = AutomaticBackups(file) if file else None
    platform = native_platform(options, exposure, backups)
    config = uvicorn.Config(
        create_app(options, platform),
        log_config=None,
        access_log=False,  # Each path holds a table's code, which lets anyone join it.
        server_header=False,
        proxy_headers=bool(options.trusted_proxies),
        forwarded_allow_ips=list(options.trusted_proxies),
        ws=SparingPings,
        ws_max_size=limits.SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # It would cost more memory than all the rest of a socket.
        ws_ping_interval=limits.PING_EVERY,
        ws_ping_timeout=limits.PING_PATIENCE,
        timeout_keep_alive=130,  # Longer than a proxy keeps its end: Caddy's is 120 s.
        timeout_graceful_shutdown=3,
    )
    server = Server(config)
    _end_in_order(server)
    with suppress(KeyboardInterrupt), backups or nullcontext():
        server.run()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Or one more would end Python's clean-up with a traceback.


def _end_in_order(server: uvicorn.Server) -> None:
    """Stop at Ctrl-C, when the terminal is closed, or when the system shuts down.

    People press Ctrl-C several times. Only once a stop has taken long does that give up the last backup.
    """
    asked_at = math.inf

    def stop(number: int, _frame: object) -> None:
        nonlocal asked_at
        server.should_exit, asked_at = True, min(asked_at, time.monotonic())
        if number == signal.SIGINT and time.monotonic() - asked_at > _STOP_SECONDS:
            raise KeyboardInterrupt

    for number in signal.Signals:
        is_under_nohup = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") and not is_under_nohup:
            signal.signal(number, stop)


def _report_unless_a_client_left(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Reports the loop's errors, but not a client's reset, which gets a traceback from asyncio on Windows."""
    if sys.platform != "win32" or not is_lost_client(context.get("exception")):
        loop.default_exception_handler(context)


def _allow_many_sockets() -> None:
    """Raises the limit on open files, which many systems start at 1,024, or 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, most):
            if 0 <= allowed < wanted:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                    return
