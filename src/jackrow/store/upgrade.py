"""Checks that a database is ours, and brings it to today's schema."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, inspect
from sqlalchemy.exc import DBAPIError

from jackrow.store.copying import copy_sqlite
from jackrow.store.engines import cause_of, describe, is_corruption, make_engine
from jackrow.store.errors import DatabaseRefusedError, LaterVersionError
from jackrow.store.files import sqlite_file
from jackrow.store.pooler import require_notifications
from jackrow.store.schema import VERSION_TABLE, metadata

MIGRATIONS = Path(__file__).with_name("migrations")
_UPGRADE_LOCK = int.from_bytes(b"jackrow")
_UPGRADE_PATIENCE = 60


def upgrade(url: URL, migrations: Path = MIGRATIONS) -> None:
    """Get a database ready to be served from."""
    file = sqlite_file(url)
    if file is None:
        require_notifications(url)
    migrate(url, migrations=migrations)
    if file:
        with _connected(url) as connection:
            _use_write_ahead_log(connection)


def migrate(url: URL, revision: str = "head", migrations: Path = MIGRATIONS) -> None:
    """Brings the schema up to a revision.

    It is safe in several processes at once: one migrates, in one transaction, and the others wait for it.
    """
    with _connected(url) as connection:
        if stored_revision(connection, migrations) not in (revision, revisions(migrations)[-1]):
            _migrate(connection, sqlite_file(url), revision, migrations)


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    file = sqlite_file(url)
    engine = make_engine(url, connections=1)
    try:
        if file and not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o600)  # It holds the seeds of running games.
        if file and file.stat().st_size == 1:  # SQLite takes it for an empty file, and would write over it.
            raise DatabaseRefusedError(f"can't use {file}: file is not a database")
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        advice = "; if it holds games, jackrow rescue may save them" if is_corruption(error) else ""
        raise DatabaseRefusedError(f"can't use {describe(url)}: {cause_of(error, url)}{advice}") from None
    except (OSError, sqlite3.Error) as error:
        raise DatabaseRefusedError(f"can't use {describe(url)}: {error}") from None
    finally:
        engine.dispose()


def stored_revision(connection: Connection, migrations: Path = MIGRATIONS) -> str | None:
    """Reads the schema's revision, or None if empty.

    It writes nothing, and refuses what this version can't use.
    """
    where = describe(connection.engine.url)
    names = set(inspect(connection).get_table_names())
    if not names:
        return None
    revision = None
    if VERSION_TABLE in names:
        revision = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    revision = known_revision(revision, where, migrations)
    if revision == revisions(migrations)[-1] and (lost := set(metadata.tables) - names):
        raise DatabaseRefusedError(f"{where} has lost its table {min(lost)!r}; restore it from a backup")
    return revision


def known_revision(stored: str | None, where: str, migrations: Path = MIGRATIONS) -> str:
    if stored is None:
        raise DatabaseRefusedError(
            f"{where} holds something other than jackrow's games, and was left as it is"
        )
    if stored not in revisions(migrations):
        raise LaterVersionError(f"{where} is from a later version of jackrow; upgrade jackrow to open it")
    return stored


def revisions(migrations: Path = MIGRATIONS) -> list[str]:
    """Lists the revisions by their files' names, so that an ordinary start need not import Alembic."""
    return sorted(file.name.partition("_")[0] for file in migrations.glob("versions/[0-9]*.py"))


def _migrate(connection: Connection, file: Path | None, wanted: str, migrations: Path) -> None:
    from alembic import command
    from alembic.config import Config

    connection.rollback()
    if file:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {_UPGRADE_PATIENCE * 1000}")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_UPGRADE_PATIENCE}s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_UPGRADE_LOCK})")
    revision = stored_revision(connection, migrations)
    if file and revision not in (None, revisions(migrations)[-1]):
        copy_sqlite(file, file.with_name(f"{file.name}.schema-{revision}"))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(config, wanted)
    connection.commit()


def _use_write_ahead_log(connection: Connection) -> None:
    # SQLite does not wait for its lock on this one statement, and another process may be starting too.
    for tries_left in reversed(range(100)):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except DBAPIError as error:
            if not tries_left or "locked" not in str(error.orig):
                raise
            time.sleep(0.02)
        else:
            return
