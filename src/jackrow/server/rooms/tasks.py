"""Work that no request waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from jackrow.server.gate.errors import EXPECTED

log = logging.getLogger(__name__)


class Tasks:
    """Runs background tasks.

    Their work follows from the stored tables, so a later sweep retries a failure.
    """

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def repeat(self, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        async def forever() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    report(error)
                await asyncio.sleep(seconds)

        self.start(forever())

    async def stop(self) -> None:
        self._stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            report(error)


def report(error: BaseException) -> None:
    if not isinstance(error, EXPECTED):
        log.error("Background work failed.", exc_info=error)
