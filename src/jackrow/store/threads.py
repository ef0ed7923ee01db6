"""Threads with a connection each, which can't hold the server up when the database stops answering."""

import asyncio
import queue
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, finalize

from sqlalchemy import URL, Engine, event

from jackrow.store.engines import make_engine
from jackrow.store.files import sqlite_file

T = TypeVar("T")


class ThreadExecutor:
    """Runs database jobs on daemon threads. Those of a `ThreadPoolExecutor` would be waited for at exit."""

    def __init__(self, url: URL, width: int) -> None:
        self.engine: Engine = make_engine(url, width)
        self._jobs: queue.SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]] | None] = (
            queue.SimpleQueue()
        )
        self._threads = [
            threading.Thread(target=self._work, name="database", daemon=True) for _ in range(width)
        ]
        self._busy_since: dict[int, float] = {}
        self._sockets: WeakKeyDictionary[Any, socket.socket] = WeakKeyDictionary()
        if sqlite_file(url) is None:
            event.listen(self.engine, "connect", self._keep_socket, insert=True)
            event.listen(self.engine, "close", self._drop_socket)

    async def run(self, job: Callable[[], T]) -> T:
        """Runs a job on one of the threads.

        If the caller is cancelled, a job that has not begun never does.
        """
        if self._threads[0].ident is None:
            for thread in self._threads:
                thread.start()
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((future, job))
        return await future

    def is_stuck(self, seconds: float) -> bool:
        """Whether a job has been running for this long."""
        return any(since <= time.monotonic() - seconds for since in self._busy_since.copy().values())

    def cut(self) -> None:
        """Break the connections, which is the one way to wake a thread that waits for a frozen server."""
        for reference in self._sockets.keyrefs():
            with suppress(OSError, KeyError, TypeError):
                self._sockets[reference()].shutdown(socket.SHUT_RDWR)

    def close(self, patience: float) -> None:
        running = [thread for thread in self._threads if thread.ident is not None]
        for _ in running:
            self._jobs.put(None)
        deadline = time.monotonic() + patience
        for thread in running:
            thread.join(max(0, deadline - time.monotonic()))
        self.engine.dispose()

    def _work(self) -> None:
        while next_job := self._jobs.get():
            self._do(*next_job)
            del next_job  # Or an idle thread would keep its last table in memory.

    def _do(self, future: asyncio.Future[T], job: Callable[[], T]) -> None:
        if future.cancelled():
            return
        self._busy_since[threading.get_ident()] = time.monotonic()
        outcome: tuple[Callable[[Any], None], object]
        try:
            outcome = future.set_result, job()
        except Exception as error:
            outcome = future.set_exception, error
        del self._busy_since[threading.get_ident()]
        with suppress(RuntimeError):  # The loop has closed.
            future.get_loop().call_soon_threadsafe(_settle, future, *outcome)

    def _keep_socket(self, connection: Any, _record: object) -> None:
        # A handle of our own: the driver's number may be another socket's by the time that it is cut.
        self._sockets[connection] = own = socket.socket(fileno=socket.dup(connection.fileno()))
        finalize(connection, own.close)

    def _drop_socket(self, connection: Any, _record: object) -> None:
        if own := self._sockets.pop(connection, None):
            own.close()


def _settle(future: asyncio.Future[Any], setter: Callable[[Any], None], value: object) -> None:
    if not future.cancelled():
        setter(value)
