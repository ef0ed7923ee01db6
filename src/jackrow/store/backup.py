"""Backups, checks and rescues. Either kind of database is copied to a SQLite file."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, select
from sqlalchemy.exc import DBAPIError

from jackrow._shell import suggest
from jackrow.store.copying import copy_pages, new_file, open_untouched, scratch
from jackrow.store.engines import cause_of, describe, is_corruption, make_engine, sqlite_file
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.rescue import Findings, rescue_into
from jackrow.store.schema import VERSION_TABLE
from jackrow.store.upgrade import migrate, stored_revision

_DATED = re.compile(r"jackrow-\d{8}-\d{6}\.db")


def dated_name() -> str:
    return f"jackrow-{datetime.now():%Y%m%d-%H%M%S}.db"


def back_up(url: URL, target: Path) -> Findings:
    """Copy the database as it was at one moment, while games go on. Only a sound copy gets the name."""
    _require_new(target)
    with _explained(url, f"can't be backed up to {target}"), new_file(target) as partial:
        if file := sqlite_file(url):
            with closing(open_untouched(file, partial.parent)) as source:
                # A copy waits for a lock without end, unless a read has taken it first.
                source.executescript("BEGIN; SELECT 1 FROM sqlite_master")
                copy_pages(source, partial)
        else:
            _copy_rows(url, _url_of(partial))
        try:
            findings = rescue_into(partial, partial.with_name("trial.db"))
        except DatabaseRefusedError as error:
            raise DatabaseRefusedError(str(error).replace(str(partial), describe(url))) from None
        _require_sound(url, findings, "no backup was made")
    return findings


def keep_newest(latest: Path, count: int) -> None:
    """Of the backups beside it that have dated names. It stays itself, even if the clock was set back."""
    others = sorted(
        file for file in latest.parent.iterdir() if _DATED.fullmatch(file.name) and file != latest
    )
    for file in others[::-1][count - 1 :]:
        file.unlink()


def restore(backup: Path, url: URL) -> None:
    """Fill a database that holds no tables or players yet. The backup itself is not changed."""
    source = _url_of(backup)
    with _explained(source, "can't be restored"), scratch() as folder:
        _require_sound(source, rescue_into(backup, folder / "upgraded.db"), "nothing was restored")
        try:
            _copy_rows(_url_of(folder / "upgraded.db"), url)
        except DBAPIError as error:
            raise DatabaseRefusedError(f"can't fill {describe(url)}: {cause_of(error, url)}") from None


def check(url: URL) -> Findings:
    with _explained(url, "can't be checked"), scratch() as folder:
        return _rescue(url, folder / "trial.db")


def rescue(url: URL, target: Path) -> Findings:
    """Copy all that is sound to a new file. The database itself is not changed."""
    _require_new(target)
    with _explained(url, f"can't be rescued to {target}"), new_file(target) as partial:
        return _rescue(url, partial)


def _rescue(url: URL, target: Path) -> Findings:
    if (file := sqlite_file(url)) is None:
        _copy_rows(url, _url_of(file := target.with_name("as-it-is.db")))
    return rescue_into(file, target)


def _url_of(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def _require_new(target: Path) -> None:
    if target.exists():
        raise DatabaseRefusedError(f"{target} already exists; choose another name")
    for log in (Path(f"{target}-wal"), Path(f"{target}-journal")):
        if log.exists():  # SQLite would play it into the new file.
            raise DatabaseRefusedError(
                f"{log} is from an earlier database; move it with that one, or choose another name"
            )
    if not target.parent.is_dir():
        raise DatabaseRefusedError(f"can't write {target}: there is no folder {target.parent}")


def _require_sound(url: URL, findings: Findings, outcome: str) -> None:
    if findings.damage:
        raise DatabaseRefusedError(f"{describe(url)} is damaged, so {outcome}.\n{account_of(url, findings)}")


def account_of(url: URL, findings: Findings) -> str:
    """What is damaged, and what to do about it."""
    address = f"sqlite:///{url.database}" if sqlite_file(url) else "postgresql://..."
    command = suggest("rescue", "NEW.db", "--db", address)
    advice = f"Sound tables: {findings.sound}. To save them, run: {command}"
    return "\n".join([*findings.damage, advice])


@contextmanager
def _explained(url: URL, failure: str) -> Iterator[None]:
    file = sqlite_file(url)
    try:
        if file and not file.is_file():
            raise DatabaseRefusedError(f"there is no database at {file}")
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        cause = cause_of(error, url) if isinstance(error, DBAPIError) else getattr(error, "strerror", error)
        if is_corruption(error):
            failure = "is damaged, or is no database"
        raise DatabaseRefusedError(f"{describe(url)} {failure}: {cause}") from None


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    engine = make_engine(url, connections=1)
    try:
        with engine.connect() as connection:
            if not sqlite_file(url):
                connection.execution_options(isolation_level="REPEATABLE READ")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection
    finally:
        engine.dispose()


def _copy_rows(source_url: URL, target_url: URL) -> None:
    """Every SQL table, as it is in the source's version of the schema, and as it was at one moment."""
    with _connected(source_url) as source:
        if (revision := stored_revision(source)) is None:
            raise DatabaseRefusedError(f"{describe(source_url)} holds no games")
        migrate(target_url, revision)
        with _connected(target_url) as target:
            (schema := MetaData()).reflect(target, only=lambda name, _: name != VERSION_TABLE)
            for name in ("tables", "players"):
                if name in schema.tables and target.execute(select(schema.tables[name]).limit(1)).first():
                    raise DatabaseRefusedError(
                        f"{describe(target_url)} already holds {name}, and was left as it is"
                    )
            for table in schema.sorted_tables:
                target.execute(table.delete())
                rows = source.execute(table.select().execution_options(yield_per=2000))
                for batch in rows.mappings().partitions():
                    target.execute(table.insert(), [dict(row) for row in batch])
            target.commit()
