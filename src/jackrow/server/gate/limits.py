"""How much one client may ask."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from starlette.types import Scope

from jackrow.records.lines import MAX_BYTES
from jackrow.tables.refusals import Refusal

BODY_BYTES = 16_384
RECORD_BYTES = MAX_BYTES
SOCKET_MESSAGE_BYTES = 4096
JSON_DEPTH = 8
PING_EVERY, PING_PATIENCE = 10, 8
"""The seconds between pings, and for an answer.

Together they bound how long a socket can be dead unnoticed.
"""
WATCHERS = 100
SOCKETS_PER_ADDRESS = 500
WAITING, WAITING_PER_ADDRESS = 400, 100
"""How many jobs may wait for a review, and as many again for hints and other quick work."""
_KEYS_KEPT = 100_000


class Rate(NamedTuple):
    name: str
    burst: int
    per_second: float


REQUESTS = Rate("requests", 1000, 100)
NEW_TABLES = Rate("new tables", 120, 1 / 10)
NEW_PLAYERS = Rate("new players", 120, 1 / 10)
NEW_GUESTS = Rate("new guests", 1500, 2)
SUBSCRIPTIONS = Rate("new push subscriptions", 60, 1 / 10)
DOWNLOADS = Rate("downloads of all records", 5, 1 / 60)
WRONG_CODES = Rate("wrong codes", 30, 1 / 5)
REVIEWS = Rate("reviews of files", 60, 1 / 2)
OUTLINES = Rate("outlines of files", 120, 1)
REACTIONS = Rate("reactions", 10, 1 / 2)


def address_of(scope: Scope) -> str:
    """The client's address, which a limit applies to.

    For IPv6 it is the /64, since one customer has it all.
    """
    host: str = (scope.get("client") or ("",))[0]
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


class Limiter:
    """Token buckets, each kept as the time at which it is full again."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._full_at: dict[tuple[Rate, str], float] = {}
        self._sockets: Counter[str] = Counter()

    def refusal(self, rate: Rate, key: str) -> Refusal | None:
        """What `spend` would raise now."""
        if (full_at := self._full_at.get((rate, key))) is None:
            return None
        wait = full_at - time.monotonic() - (rate.burst - 1) / rate.per_second
        return Refusal("too_fast", seconds=math.ceil(wait)) if wait > 0 else None

    def spend(self, rate: Rate, key: str) -> None:
        if not self._enabled:
            return
        if refusal := self.refusal(rate, key):
            raise refusal
        # Taken out and put back, so that the dictionary stays in order of use.
        full_at = max(self._full_at.pop((rate, key), 0), time.monotonic())
        self._full_at[rate, key] = full_at + 1 / rate.per_second
        if len(self._full_at) > _KEYS_KEPT:
            self._full_at = dict(list(self._full_at.items())[_KEYS_KEPT // 2 :])

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._enabled and self._sockets[address] >= SOCKETS_PER_ADDRESS:
            raise Refusal("too_many_sockets")
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]
