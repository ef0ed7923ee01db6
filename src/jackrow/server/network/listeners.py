"""Accepting connections, on addresses that can change while the server runs."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress

from jackrow.server.network import ports
from jackrow.server.network.addresses import EVERYWHERE, LOOPBACK

_log = logging.getLogger(__name__)
_CLIENT_LEFT = (59, 64, 1236, 10057)
"""Windows' ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED, ERROR_CONNECTION_ABORTED and WSAENOTCONN."""


def is_lost_client(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in _CLIENT_LEFT


class Listeners:
    """Accepts connections. On Windows, asyncio's own server stops for good when one accept fails."""

    def __init__(
        self,
        sockets: list[socket.socket],
        new_protocol: Callable[[], asyncio.Protocol],
        drop_visitors: Callable[[], None],
    ) -> None:
        self.port: int = sockets[0].getsockname()[1]
        self.visited = False
        """Whether another device has connected since it was last opened."""
        self._new_protocol, self._drop_visitors = new_protocol, drop_visitors
        self._accepting: dict[str, tuple[socket.socket, asyncio.Task[None]]] = {}
        self._arriving: set[asyncio.Task[None]] = set()
        self._changing = asyncio.Lock()
        for listener in sockets:
            self._start(listener)

    @property
    def is_open(self) -> bool:
        return EVERYWHERE in self._accepting

    async def set_open(self, wanted: bool) -> None:
        """Listen on every address, or on loopback alone. After an `OSError`, it listens as before."""
        async with self._changing:
            if wanted == self.is_open:
                return
            old, new = (LOOPBACK, EVERYWHERE) if wanted else (EVERYWHERE, LOOPBACK)
            # Where the system lets another process have loopback beside us, we never let go of it.
            if not (wanted and ports.binds_apart()):
                await self._stop(old)
            try:
                self._ensure(new)
            except OSError:
                self._ensure(old)
                raise
            self.visited = False
            if not wanted:
                self._drop_visitors()

    async def close(self) -> None:
        async with self._changing:
            for address in list(self._accepting):
                await self._stop(address)

    def _ensure(self, address: str) -> None:
        if address not in self._accepting:
            self._start(ports.listen(address, self.port))

    def _start(self, listener: socket.socket) -> None:
        self._accepting[listener.getsockname()[0]] = listener, asyncio.create_task(self._accept(listener))

    async def _stop(self, address: str) -> None:
        listener, task = self._accepting.pop(address)
        task.cancel()
        await asyncio.wait([task, *self._arriving])
        listener.close()

    async def _accept(self, listener: socket.socket) -> None:
        while True:
            try:
                connection, peer = await asyncio.get_running_loop().sock_accept(listener)
            except OSError as error:
                if is_lost_client(error):
                    await asyncio.sleep(0)
                else:  # Out of files, most likely.
                    _log.warning("can't accept a connection: %s", error)
                    await asyncio.sleep(1)
            else:
                task = asyncio.create_task(self._serve(connection, peer))
                self._arriving.add(task)
                task.add_done_callback(self._arriving.discard)

    async def _serve(self, connection: socket.socket, peer: tuple[str, int]) -> None:
        with suppress(OSError):
            # This computer calls each of its addresses from that same address.
            self.visited |= peer[0] != connection.getsockname()[0]
            await asyncio.get_running_loop().connect_accepted_socket(self._new_protocol, connection)
            return
        connection.close()
