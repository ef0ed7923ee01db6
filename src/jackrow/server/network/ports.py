"""Taking a port, so that no other process answers on it."""

import errno
import os
import socket
from contextlib import ExitStack

from jackrow.server.network.addresses import EVERYWHERE, LOOPBACK, is_everywhere

_PORTS_TRIED = 20
_CAUSES = {
    errno.EADDRINUSE: "the port is in use, perhaps by another jackrow",
    errno.EACCES: "the system has reserved that port, or another program has",
    errno.EADDRNOTAVAIL: "this computer has no such address",
}


def take_port(host: str, port: int, or_another: bool) -> list[socket.socket]:
    """Opens the listening sockets on this port, or with `or_another` on a free one.

    The ports after a busy one are tried in order, so that a browser finds its seats there next time.
    """
    for candidate in range(port, port + _PORTS_TRIED) if or_another else ():
        try:
            return _take_whole(host, candidate)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return _take_whole(host, 0 if or_another else port)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    # Connections inherit both. Left to itself, the system holds megabytes for a client that does not read.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def binds_apart() -> bool:
    """Whether a port can have one holder on loopback and another everywhere, as on Windows and macOS."""
    with listen(LOOPBACK, 0) as trial:
        try:
            _check_free(EVERYWHERE, trial.getsockname()[1])
        except OSError:
            return False
    return True


def cause_of(error: OSError) -> str:
    """Says why a port can't be had.

    The words are ours, as `os.strerror` has none for Windows' socket errors.
    """
    if error.errno is None or error.errno < 0 or error.errno == 11001:  # WSAHOST_NOT_FOUND
        return "there is no such address"
    return _CAUSES.get(error.errno) or str(error.strerror).partition(" (while attempting")[0]


def _take_whole(host: str, port: int) -> list[socket.socket]:
    """Takes a port that no other process shares, or the browser could reach one and the phones another."""
    with ExitStack() as on_failure:
        taken = [on_failure.enter_context(listen(host, port))]
        address, port = taken[0].getsockname()[:2]
        if address == LOOPBACK and binds_apart():
            _check_free(EVERYWHERE, port)
        elif is_everywhere(address) and binds_apart():
            taken.append(listen(LOOPBACK, port))
        on_failure.pop_all()
    return taken


def _check_free(host: str, port: int) -> None:
    """Raises OSError if the port is taken.

    It doesn't listen, which would bring up the firewall's question.
    """
    with socket.socket() as trial:
        if os.name == "posix":  # As `listen` does. On Windows it would mean taking the port from its holder.
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((host, port))
