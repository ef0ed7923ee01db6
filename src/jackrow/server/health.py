"""Whether games can be served, which is whether the database is sound and takes a write."""

import asyncio
import time

from jackrow.store import rows
from jackrow.store.errors import CorruptError, DatabaseGoneError, UnavailableError
from jackrow.store.store import Store
from jackrow.tables.refusals import Refusal


class Health:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = asyncio.Lock()
        self._probed_at = -1.0
        self._trouble: str | None = None

    async def check(self) -> None:
        """Raises a Refusal unless the database is sound and takes a write.

        All who ask while one probe runs share the next, so a flood of checks is not a flood of writes.
        """
        asked_at = time.monotonic()
        async with self._store.in_time(), self._lock:
            if self._probed_at <= asked_at:
                began = time.monotonic()
                self._trouble = await self._probe()
                self._probed_at = began
        if self._trouble:
            raise Refusal(self._trouble)

    async def _probe(self) -> str | None:
        try:
            await self._store.write(rows.probe)
        except (CorruptError, DatabaseGoneError):
            return "database_damaged"
        except UnavailableError:
            return "try_again"
        return "database_damaged" if self._store.is_corrupt else None
