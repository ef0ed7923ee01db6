"""The database as the event loop uses it."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, nullcontext
from functools import partial
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from sqlalchemy import URL, Connection, Engine, QueuePool
from sqlalchemy.exc import DBAPIError, IntegrityError

from jackrow.store.engines import PATIENCE, cause_of, describe, is_corruption
from jackrow.store.errors import CorruptError, DatabaseGoneError, OutdatedError, UnavailableError
from jackrow.store.file_watch import FileWatch
from jackrow.store.files import sqlite_file

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)

DEADLINE = 6
"""Seconds until a caller is told to try again, whatever the database is doing."""
_STUCK = 2 * PATIENCE
"""Seconds after which a transaction counts as stuck, and not as just waiting for a lock."""


class Executor(Protocol):
    """Runs jobs that use the database, as many at once as its engine has connections."""

    engine: Engine

    async def run(self, job: Callable[[], T]) -> T: ...

    def is_stuck(self, seconds: float) -> bool:
        """Whether a job has been running for this long."""

    def cut(self) -> None:
        """Wake the jobs that wait for the database, by breaking their connections."""

    def close(self, patience: float) -> None: ...


class Store:
    """Runs functions of a connection, each in one transaction."""

    def __init__(self, url: URL, new_executor: Callable[[URL, int], Executor]) -> None:
        self.url, file = url, sqlite_file(url)
        self.is_sqlite = file is not None
        self._writers = new_executor(url, 1 if self.is_sqlite else 4)
        self._readers = new_executor(url, 2)
        self._executors = (self._readers, self._writers)
        self._watch = file and FileWatch(file)
        self.is_corrupt = False
        self._writes_fail = False
        self._complaints: set[str] = set()
        self._waits: dict[asyncio.Task[Any] | None, asyncio.Timeout] = {}
        self._ends_at = math.inf

    async def query(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a function that reads with one statement, and so needs no snapshot."""
        return await self._run(self._readers, lambda connection: query(connection, *args, **kwargs))

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a function that reads inside a snapshot, so that all its statements see the same moment."""

        def in_snapshot(connection: Connection) -> T:
            connection.exec_driver_sql(
                "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            answer = query(connection, *args, **kwargs)
            if self.is_sqlite:  # It commits nothing that has met a damaged page, not even a read.
                _driver_of(connection).rollback()
            return answer

        return await self._run(self._readers, in_snapshot)

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a function that writes, in one transaction, and returns once the change is on disk."""
        work = partial(self._transact, self._writers, lambda connection: change(connection, *args, **kwargs))
        result: T = await self._write(work)
        self._note_success()
        return result

    async def write_directly(self, commit: Callable[[Any], T]) -> T | None:
        """Runs a function that writes on the driver's own connection, and commits for itself.

        None if the driver fails at once. The caller then turns to `write`, which knows what a failure means.
        """
        result = await self._write(partial(self._commit_directly, commit))
        if result:
            self._note_success()
        return result

    async def _write(self, job: Callable[[float], T]) -> T:
        try:
            async with self.in_time():
                return await self._writers.run(partial(job, time.monotonic()))
        except UnavailableError:
            self._writes_fail = True
            raise

    def _note_success(self) -> None:
        if self._writes_fail:
            log.warning("The database works again.")
        self._writes_fail = False
        self._complaints.clear()

    async def foreign_commits(self) -> int:
        """On SQLite, a number that changes when another process commits."""
        pragma = "PRAGMA data_version"
        return await self._run(
            self._writers, lambda connection: int(connection.exec_driver_sql(pragma).scalar_one())
        )

    def in_time(self) -> AbstractAsyncContextManager[None]:
        """Puts a deadline on calls to the store, and on waits for a lock that is held over such calls.

        A write that is given up on may yet be committed, as may one whose connection broke.
        """
        # An outer deadline always comes first.
        return nullcontext() if asyncio.current_task() in self._waits else self._deadline()

    @asynccontextmanager
    async def _deadline(self) -> AsyncIterator[None]:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        try:
            async with asyncio.timeout_at(min(loop.time() + DEADLINE, self._ends_at)) as wait:
                self._waits[task] = wait
                try:
                    yield
                finally:
                    del self._waits[task]
        except TimeoutError:
            self._writes_fail = True
            self._complain("it does not answer")
            for executor in self._executors:
                if executor.is_stuck(_STUCK):
                    executor.cut()
            raise UnavailableError from None

    def hurry(self, seconds: float) -> None:
        """Makes every call end within this many seconds from now, because the server is stopping."""
        self._ends_at = asyncio.get_running_loop().time() + seconds
        for wait in self._waits.values():
            if not wait.expired():
                wait.reschedule(min(wait.when() or math.inf, self._ends_at))

    def note_corruption(self, cause: str) -> None:
        if not self.is_corrupt:
            self.is_corrupt = True
            advice = "Stop the server, and then run jackrow rescue or restore a backup"
            log.error("%s is damaged: %s. %s.", describe(self.url), cause, advice)

    def close(self) -> None:
        for executor in self._executors:
            if executor.is_stuck(0):
                executor.cut()
            executor.close(patience=0.5)

    async def _run(self, executor: Executor, work: Callable[[Connection], T]) -> T:
        asked_at = time.monotonic()
        async with self.in_time():
            return await executor.run(lambda: self._transact(executor, work, asked_at))

    def _commit_directly(self, commit: Callable[[Any], T], asked_at: float) -> T | None:
        if (began := time.monotonic()) - asked_at > _STUCK:
            raise UnavailableError
        engine = self._writers.engine
        try:
            self._refuse_new_file(self._writers)
            with closing(engine.raw_connection()) as pooled:
                driver: Any = pooled.driver_connection
                try:
                    result = commit(driver)
                finally:
                    if not self.is_sqlite and driver.closed:
                        pooled.invalidate()
                if self._watch:
                    self._watch.require_in_place(driver)
                return result
        except (engine.dialect.loaded_dbapi.Error, DBAPIError) as error:
            if time.monotonic() - began < PATIENCE / 2:
                return None
            # It has waited for a lock or a connection, and so would `write`.
            self._complain(cause_of(error, self.url))
            raise UnavailableError from None

    def _transact(self, executor: Executor, work: Callable[[Connection], T], asked_at: float) -> T:
        # Behind a lock, each in the queue would otherwise wait out its own patience in turn.
        if time.monotonic() - asked_at > _STUCK:
            raise UnavailableError
        may_retry = True
        while True:
            committing = False
            try:
                self._refuse_new_file(executor)
                with executor.engine.connect() as connection:
                    with connection.begin():
                        result = work(connection)
                        committing = True
                    if self._watch:
                        self._watch.require_in_place(_driver_of(connection))
                return result
            except IntegrityError:
                raise OutdatedError from None
            except DBAPIError as error:
                if is_corruption(error):
                    self.note_corruption(cause_of(error, self.url))
                    raise CorruptError("the database can't read its rows") from None
                # A pooled connection dies when the database restarts. Only a commit leaves doubt.
                in_time = time.monotonic() - asked_at < _STUCK
                if not (error.connection_invalidated and may_retry and in_time and not committing):
                    self._complain(cause_of(error, self.url))
                    raise UnavailableError from None
                may_retry = False

    def _refuse_new_file(self, executor: Executor) -> None:
        """Raises if the file is gone, since a new connection would make an empty database in its place."""
        if self._watch and not self._watch.is_in_place():
            if isinstance(executor.engine.pool, QueuePool) and executor.engine.pool.checkedin():
                with executor.engine.connect() as connection:
                    self._watch.require_in_place(_driver_of(connection))
            raise DatabaseGoneError

    def _complain(self, cause: str) -> None:
        if cause not in self._complaints:
            self._complaints.add(cause)
            log.warning("The database is not working: %s", cause)


def _driver_of(connection: Connection) -> Any:
    return connection.connection.driver_connection
