"""Posting one message: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292.

It is slow to import, so that waits until somebody subscribes.
"""

import asyncio
import hashlib
import json
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx2
import jwt
from cryptography.hazmat.primitives import serialization
from webpush import WebPush
from webpush.types import WebPushSubscription
from webpush.vapid import VAPID

from jackrow.players.outbox import Subscription

PATIENCE = 10
"""Seconds for a whole exchange with a push service."""
_SIGNATURE_SECONDS = 12 * 3600
"""How long a signature is good for.

At most 24 hours is allowed, and Apple asks for at least an hour's use.
"""


class Answer(NamedTuple):
    status: int | None
    """The HTTP status, or None if no answer came."""
    retry_after: float = 0


def new_signing_key() -> str:
    return VAPID.generate_keys()[0].decode()


class Poster:
    def __init__(self, signing_key: str, contact: str) -> None:
        self._key = signing_key.encode()
        public = serialization.load_pem_private_key(self._key, None).public_key()
        pem = public.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
        self.public_key = VAPID.get_application_server_key(public)
        self._library, self._contact = WebPush(self._key, pem, subscriber=contact), contact
        self._signatures: dict[str, tuple[float, str]] = {}
        direct = httpx2.AsyncHTTPTransport()  # Or a proxy in the environment would get the addresses.
        self._client = httpx2.AsyncClient(transport=direct, follow_redirects=False, timeout=None)

    def encrypt(self, to: Subscription, message: object) -> bytes:
        """Encrypts a message for a subscription. Raises ValueError if its keys are not valid."""
        target = WebPushSubscription.model_validate({"endpoint": to.endpoint, "keys": to._asdict()})
        return self._library.get(json.dumps(message, ensure_ascii=False).encode(), target).encrypted

    async def post(self, host: str, to: Subscription, message: object, topic: str, lifetime: float) -> Answer:
        """Posts a message to a push service.

        While the device is off, the service keeps each topic's last message for its `lifetime`.
        """
        headers = {
            "Authorization": self._authorization(host),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(1, round(lifetime))),
            # At most 32 characters, and the service can read them.
            "Topic": hashlib.sha256(f"{to.auth} {topic}".encode()).hexdigest()[:32],
            "Urgency": "high",  # Anything less waits until a sleeping phone wakes by itself.
        }
        exchange = self._client.stream(
            "POST", to.endpoint, headers=headers, content=self.encrypt(to, message)
        )
        try:
            async with asyncio.timeout(PATIENCE), exchange as response:  # The body is never read.
                return Answer(response.status_code, _seconds(response.headers.get("retry-after", "")))
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError):
            return Answer(None)

    async def close(self) -> None:
        await self._client.aclose()

    def _authorization(self, host: str) -> str:
        """The cached VAPID header for a host.

        The library's own is made anew each time, and leaves the port out of its audience.
        """
        now = time.time()
        self._signatures = {name: kept for name, kept in self._signatures.items() if now < kept[0]}
        if host not in self._signatures:
            claims = {"aud": f"https://{host}", "exp": int(now) + _SIGNATURE_SECONDS, "sub": self._contact}
            self._signatures[host] = (now + _SIGNATURE_SECONDS / 2, jwt.encode(claims, self._key, "ES256"))
        return f"vapid t={self._signatures[host][1]}, k={self.public_key}"


def _seconds(retry_after: str) -> float:
    with suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
