"""A SQLite file in memory, of which no change counts until the browser has stored it."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from jackrow.site.browser import DATABASE, Browser
from jackrow.store.engines import make_engine
from jackrow.store.errors import UnavailableError
from jackrow.store.files import url_of
from jackrow.store.schema import VERSION_TABLE
from jackrow.store.store import Store
from jackrow.store.upgrade import migrate, revisions

T = TypeVar("T")
URL = url_of(Path(DATABASE))


class BrowserDatabase:
    """The store's executor. Each tab has its own, as if it were another server on the same database."""

    def __init__(self, browser: Browser) -> None:
        self.engine = make_engine(URL, 1)
        self._browser, self._lock = browser, asyncio.Lock()
        self._on_foreign_change: Callable[[], None] = lambda: None

    async def open(self) -> None:
        """Read what is stored, and bring it to today's schema."""
        await self._browser.pull()
        while _revision() != revisions()[-1]:
            await self._browser.unpack("rare")
            migrate(URL)  # It refuses a later release's.
            if await self._browser.push() == "failed":
                raise UnavailableError
            await self._browser.pull()

    async def run(self, job: Callable[[], T]) -> T:
        # A caller that gives up must not let the next job read what may yet be taken back.
        return await asyncio.shield(self._run(job))

    async def follow_changes(self, _store: Store, _changed: object, unsure: Callable[[], None]) -> None:
        """Has `unsure` called when a job notices another tab's change. Sweeps run jobs twice a second."""
        self._on_foreign_change = unsure

    def is_stuck(self, seconds: float) -> bool:
        return False

    def cut(self) -> None:
        """Does nothing, since no job waits for a connection."""

    def close(self, patience: float) -> None:
        self.engine.dispose()

    async def _run(self, job: Callable[[], T]) -> T:
        async with self._lock:
            while True:
                if self._browser.is_behind:
                    await self._catch_up()
                result = job()
                if (outcome := await self._browser.push()) == "stored":
                    return result
                self.engine.dispose()  # SQLite's cache holds what was just taken back.
                if outcome == "failed":
                    raise UnavailableError

    async def _catch_up(self) -> None:
        if await self._browser.pull():
            self.engine.dispose()
            self._on_foreign_change()
        if _revision() != revisions()[-1]:
            self._browser.is_behind = True
            self._browser.reload()
            raise UnavailableError


def _revision() -> str:
    with closing(sqlite3.connect(DATABASE)) as connection:
        return str(connection.execute(f"SELECT version_num FROM {VERSION_TABLE}").fetchone()[0])
