"""Empties the outbox. Any process may claim a message, and no request ever waits for one."""

import asyncio
import importlib
import logging
from typing import TYPE_CHECKING

from jackrow.players import notifications, outbox
from jackrow.players.outbox import Queued, Subscription
from jackrow.server.options import Options
from jackrow.server.push.hosts import allowed_host
from jackrow.server.push.words import notification
from jackrow.server.rooms.hub import Hub
from jackrow.server.rooms.tasks import Tasks
from jackrow.store import rows
from jackrow.store.errors import DamagedError
from jackrow.tables.refusals import Refusal

if TYPE_CHECKING:
    from jackrow.server.push.protocol import Poster

log = logging.getLogger(__name__)

RETRY_SECONDS = (5, 30, 120, 600, 3600, 4 * 3600)
STALE_SECONDS = 86_400
LONGEST_LIFETIME = 7 * 86_400
"""How long a service keeps a message for a device that is off. None keeps one for over four weeks."""
_CLAIM_SECONDS = 60
_AT_ONCE = 100
_GONE = (404, 410)
_BUSY = (406, 408, 429)  # Microsoft's service throttles with 406.
_NO_CONTACT = "mailto:nobody@example.org"  # Apple's refuses a contact at localhost.


class WebPushSender:
    def __init__(self, hub: Hub, tasks: Tasks, options: Options) -> None:
        self._store, self._time, self._tasks = hub.store, hub.time, tasks
        self._named_hosts = options.push_hosts
        site = options.public_url or ""
        self._contact = site if site.startswith("https:") else _NO_CONTACT
        self._poster: Poster | None = None
        self._preparing = asyncio.Lock()
        self._on_the_way = 0
        self._failing: set[str] = set()

    async def public_key(self) -> str:
        return (await self._ready_poster()).public_key

    async def check(self, subscription: Subscription) -> None:
        if not allowed_host(subscription.endpoint, self._named_hosts):
            raise Refusal("unknown_push_service")
        poster = await self._ready_poster()
        try:
            poster.encrypt(subscription, "")
        except ValueError:
            raise Refusal(
                "bad_request", cause="nothing can be encrypted for this endpoint and keys"
            ) from None

    async def _ready_poster(self) -> "Poster":
        """Returns the poster, making it if need be.

        The first call in a database's life makes the signing key.
        """
        async with self._preparing:
            if self._poster is None:
                protocol = await asyncio.to_thread(importlib.import_module, f"{__package__}.protocol")
                key = await self._store.query(outbox.signing_key)
                key = key or await self._store.write(outbox.offer_signing_key, protocol.new_signing_key())
                self._poster = await asyncio.to_thread(protocol.Poster, key, self._contact)
            return self._poster

    async def sweep(self) -> None:
        now, room = self._time.wall(), _AT_ONCE - self._on_the_way
        if room and await self._store.query(outbox.is_due, now):
            for message in await self._store.write(outbox.claim, now, now + _CLAIM_SECONDS, room):
                self._on_the_way += 1
                self._tasks.start(self._deliver(message))

    async def close(self) -> None:
        if self._poster:
            await self._poster.close()

    async def _deliver(self, message: Queued) -> None:
        try:
            wait = await self._attempt(message)
            retry_at = None if wait is None else self._time.wall() + wait
            if retry_at and retry_at > message.queued_at + STALE_SECONDS:
                retry_at = None
            await self._store.write(outbox.settle, message, retry_at)
        finally:
            self._on_the_way -= 1

    async def _attempt(self, message: Queued) -> float | None:
        """Tries to send a message.

        Returns the seconds until the next attempt, or None if there is to be none.
        """
        is_spent = message.attempts > len(RETRY_SECONDS) + 1  # By processes that died while they sent it.
        if is_spent or self._time.wall() > message.queued_at + STALE_SECONDS:
            return None
        if not (subscriber := await self._store.query(outbox.subscriber, message.device)):
            return None
        player, subscription = subscriber
        try:
            table = await self._store.read(rows.load, message.code)
        except DamagedError:
            return None
        host = allowed_host(subscription.endpoint, self._named_hosts)  # The operator may have dropped it.
        if not (host and table and notifications.still_holds(table, player, message.alert)):
            return None
        left = notifications.time_left(table, player, self._time.now())
        deadline, lifetime = (
            left and self._time.wall() + left,
            min(left or LONGEST_LIFETIME, LONGEST_LIFETIME),
        )
        words = notification(table, player, message.alert, subscription.language, deadline)
        poster = await self._ready_poster()
        status, wait = await poster.post(host, subscription, words, f"{table.code} {player}", lifetime)
        return await self._heed(message, subscription, host, status, wait)

    async def _heed(
        self, message: Queued, subscription: Subscription, host: str, status: int | None, retry_after: float
    ) -> float | None:
        if status in _GONE:
            await self._store.write(outbox.unsubscribe, message.device, subscription.endpoint)
        elif status and status < 300:
            self._failing.discard(host)
        else:
            # Once for each spell, and never with the rest of the address, which is a secret.
            if host not in self._failing and len(self._failing) < _AT_ONCE:
                self._failing.add(host)
                fault = f"answers {status}" if status else "is out of reach"
                log.warning("The push service %s %s.", host, fault)
            may_pass = status is None or status >= 500 or status in _BUSY
            if may_pass and message.attempts <= len(RETRY_SECONDS):
                return max(retry_after, RETRY_SECONDS[message.attempts - 1])
        return None
