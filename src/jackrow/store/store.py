"""The database as the event loop uses it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError

from jackrow.store import rows
from jackrow.store.engines import PATIENCE, cause_of, make_engine, sqlite_file
from jackrow.store.errors import OutdatedError, UnavailableError
from jackrow.tables.table import Table

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)


class _Lane:
    """Threads with a connection each."""

    def __init__(self, url: URL, width: int, autocommit: bool = False) -> None:
        self.autocommit = autocommit
        self.engine: Engine = make_engine(url, width, autocommit)
        self.threads = ThreadPoolExecutor(width, thread_name_prefix="database")


class Store:
    """Runs the functions of `rows`, each in one transaction, off the event loop."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = sqlite_file(url) is not None
        self._writers = _Lane(url, 1 if self.is_sqlite else 2)
        self._movers = _Lane(url, 2, autocommit=True)  # Idle on SQLite.
        self._readers = _Lane(url, 2)
        self.writes_fail = False
        self._last_complaint = ""

    async def ask(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For a query of one statement."""
        return await self._run(self._readers, lambda connection: query(connection, *args, **kwargs))

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For several statements that must see the same moment."""

        def in_snapshot(connection: Connection) -> T:
            connection.exec_driver_sql(
                "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            return query(connection, *args, **kwargs)

        return await self._run(self._readers, in_snapshot)

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Returns once the change is on disk."""
        return await self._write(self._writers, lambda connection: change(connection, *args, **kwargs))

    async def write_again_if_raced(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For a change that finds what its twin stored, once that has committed."""
        with suppress(OutdatedError):
            return await self.write(change, *args, **kwargs)
        return await self.write(change, *args, **kwargs)

    async def update(self, before: Table, after: Table, due_at: float | None) -> None:
        """On PostgreSQL a move takes one round trip, not four: after each, a thread waits for the GIL."""
        at_once = not self.is_sqlite and rows.is_one_move(before, after)
        lane, change = (self._movers, rows.add_move) if at_once else (self._writers, rows.update)
        await self._write(lane, lambda connection: change(connection, before, after, due_at, time.time()))

    async def _write(self, lane: _Lane, change: Callable[[Connection], T]) -> T:
        try:
            result = await self._run(lane, change)
        except UnavailableError:
            self.writes_fail = True
            raise
        if self.writes_fail:
            log.warning("The database works again.")
        self.writes_fail, self._last_complaint = False, ""
        return result

    async def foreign_commits(self) -> int:
        """On SQLite, a number that changes when another process commits."""
        pragma = "PRAGMA data_version"
        return await self._run(
            self._writers, lambda connection: int(connection.exec_driver_sql(pragma).scalar_one())
        )

    def close(self) -> None:
        for lane in (self._readers, self._writers, self._movers):
            lane.threads.shutdown(cancel_futures=True)
            lane.engine.dispose()

    async def _run(self, lane: _Lane, work: Callable[[Connection], T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(lane.threads, self._transact, lane, work, time.monotonic())

    def _transact(self, lane: _Lane, work: Callable[[Connection], T], asked_at: float) -> T:
        # Behind a lock, each in the queue would otherwise wait out its own patience in turn.
        if time.monotonic() - asked_at > 2 * PATIENCE:
            raise UnavailableError
        may_retry = True
        while True:
            committing = lane.autocommit
            try:
                with lane.engine.begin() as connection:
                    result = work(connection)
                    committing = True
                return result
            except IntegrityError:
                raise OutdatedError from None
            except DBAPIError as error:
                # A pooled connection dies when the database restarts. Only a commit leaves doubt.
                if not (error.connection_invalidated and may_retry and not committing):
                    self._complain(cause_of(error, self.url))
                    raise UnavailableError from None
                may_retry = False

    def _complain(self, cause: str) -> None:
        if cause != self._last_complaint:
            self._last_complaint = cause
            log.warning("The database is not working: %s", cause)
