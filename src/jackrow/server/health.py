"""Whether games can be served, which is whether the database takes a write."""

import asyncio
import time

from jackrow.store import rows
from jackrow.store.errors import UnavailableError
from jackrow.store.store import Store


class Health:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = asyncio.Lock()
        self._probed_at = -1.0
        self._is_well = False

    async def check(self) -> None:
        """All who ask while one probe runs share the next, so a flood of checks is not a flood of writes."""
        asked_at = time.monotonic()
        async with self._lock:
            if self._probed_at <= asked_at:
                self._probed_at = time.monotonic()
                try:
                    await self._store.write(rows.probe)
                    self._is_well = True
                except UnavailableError:
                    self._is_well = False
        if not self._is_well:
            raise UnavailableError
