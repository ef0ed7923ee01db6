"""Backups. Both kinds of database are backed up as a SQLite file, which a server can run on as it is."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, select
from sqlalchemy.exc import DBAPIError

from jackrow.store import schema
from jackrow.store.copying import copy_sqlite, new_file
from jackrow.store.engines import cause_of, describe, make_engine, sqlite_file
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.upgrade import stored_revision, upgrade


def back_up(url: URL, target: Path) -> None:
    """Copy the database as it was at one moment, while games go on."""
    file = sqlite_file(url)
    if target.exists():
        raise DatabaseRefusedError(f"{target} already exists; choose another name")
    if file and not file.is_file():
        raise DatabaseRefusedError(f"there is no database at {file}")
    try:
        with _snapshot(url) as source:
            if file:
                copy_sqlite(file, target)
            else:
                with new_file(target) as partial:
                    _copy_rows(source, URL.create("sqlite", database=str(partial)))
    except DBAPIError as error:
        raise DatabaseRefusedError(f"can't back up {describe(url)}: {cause_of(error, url)}") from None
    except OSError as error:
        raise DatabaseRefusedError(f"can't write {target}: {error.strerror}") from None
    except sqlite3.Error as error:
        raise DatabaseRefusedError(f"can't write {target}: {error}") from None


def restore(backup: Path, url: URL) -> None:
    """Fill a database that holds no tables yet. The backup itself is not changed."""
    with tempfile.TemporaryDirectory() as folder:
        upgraded = URL.create("sqlite", database=str(Path(folder, "backup.db")))
        back_up(URL.create("sqlite", database=str(backup)), Path(folder, "backup.db"))
        upgrade(upgraded)
        try:
            with _snapshot(upgraded) as source:
                _copy_rows(source, url)
        except DBAPIError as error:
            raise DatabaseRefusedError(f"can't fill {describe(url)}: {cause_of(error, url)}") from None


@contextmanager
def _snapshot(url: URL) -> Iterator[Connection]:
    engine = make_engine(url, connections=1)
    try:
        with engine.connect() as connection:
            if not sqlite_file(url):
                connection.execution_options(isolation_level="REPEATABLE READ")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            if stored_revision(connection) is None:
                raise DatabaseRefusedError(f"{describe(url)} holds no games")
            yield connection
    finally:
        engine.dispose()


def _copy_rows(source: Connection, url: URL) -> None:
    upgrade(url)
    engine = make_engine(url, connections=1)
    try:
        with engine.begin() as target:
            if target.execute(select(schema.tables.c.code).limit(1)).first():
                raise DatabaseRefusedError(f"{describe(url)} already holds tables, and was left as it is")
            target.execute(schema.status.delete())
            for table in schema.metadata.sorted_tables:
                rows = source.execute(table.select().execution_options(yield_per=2000))
                for batch in rows.mappings().partitions():
                    target.execute(table.insert(), [dict(row) for row in batch])
    finally:
        engine.dispose()
