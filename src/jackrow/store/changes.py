"""Follows the changes that other processes make to tables."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from jackrow.store.engines import postgres_arguments
from jackrow.store.errors import DamagedError, UnavailableError
from jackrow.store.rows import CHANNEL
from jackrow.store.store import Store

_POLL_SECONDS = 0.25
_GATHER_SECONDS = 0.05
"""After a notification, how long the next ones are left to gather. Most are of this process's own moves,
and waking two threads for each would cost a tenth as much as the move."""


async def follow_changes(
    store: Store, changed: Callable[[str, int], None], unsure: Callable[[], None]
) -> None:
    """Call `changed(code, version)` on each change, or `unsure()` if any table may have changed.

    It runs until cancelled.
    """
    if store.is_sqlite:
        await _poll(store, unsure)
        return
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def tell(callback: Callable[..., None], *args: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(callback, *args)

    def pass_on(payloads: list[str]) -> None:
        for payload in payloads:
            code, _, version = payload.partition(" ")
            with suppress(ValueError):
                changed(code, int(version))

    # A thread, because psycopg's asynchronous connections don't work on the event loop that Windows uses.
    arguments = (store, partial(tell, pass_on), partial(tell, unsure), stop)
    threading.Thread(target=_listen, args=arguments, name="listener", daemon=True).start()
    try:
        await asyncio.Event().wait()
    finally:
        stop.set()


async def _poll(store: Store, unsure: Callable[[], None]) -> None:
    seen = None
    while True:
        with suppress(UnavailableError, DamagedError):
            if (latest := await store.foreign_commits()) != seen:
                seen = latest
                unsure()
        await asyncio.sleep(_POLL_SECONDS)


def _listen(
    store: Store, heard: Callable[[list[str]], None], unsure: Callable[[], None], stop: threading.Event
) -> None:
    import psycopg

    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(**postgres_arguments(store.url)) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            unsure()  # What was announced while nobody listened is lost.
            while not stop.is_set():
                if payloads := [each.payload for each in connection.notifies(timeout=1, stop_after=1)]:
                    heard(payloads)
                    time.sleep(_GATHER_SECONDS)
        stop.wait(_POLL_SECONDS)
