"""Hearing of changes that other processes made."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from jackrow.store.engines import postgres_arguments
from jackrow.store.errors import DamagedError, UnavailableError
from jackrow.store.rows import CHANNEL
from jackrow.store.store import Store

_POLL_SECONDS = 0.25


async def follow_changes(
    store: Store, changed: Callable[[str, int], None], unsure: Callable[[], None]
) -> None:
    """Until cancelled, call `changed(code, version)`, or `unsure()` when any table may have changed."""
    if store.is_sqlite:
        await _poll(store, unsure)
        return
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def tell(callback: Callable[..., None], *args: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(callback, *args)

    # A thread, because psycopg's asynchronous connections don't work on the event loop that Windows uses.
    arguments = (store, lambda code, version: tell(changed, code, version), lambda: tell(unsure), stop)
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
    store: Store, changed: Callable[[str, int], None], unsure: Callable[[], None], stop: threading.Event
) -> None:
    import psycopg

    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(**postgres_arguments(store.url)) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            unsure()  # What was announced while nobody listened is lost.
            while not stop.is_set():
                for notice in connection.notifies(timeout=1):
                    code, _, version = notice.payload.partition(" ")
                    with suppress(ValueError):
                        changed(code, int(version))
        stop.wait(_POLL_SECONDS)
