"""Turns an address into database connections that are set up to lose nothing."""

import re
import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from jackrow._extras import require_extra
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.files import data_folder, sqlite_file, url_of

PATIENCE = 2
"""Seconds to wait for a lock or a connection, before telling the player to try again."""
_POSTGRES_OPTIONS = {
    "connect_timeout": PATIENCE,
    # Without these, a database whose network is cut would be waited for without end.
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


def read_address(address: str | None) -> URL:
    """Parses a database's address. With none, it is a SQLite file in the user's data folder."""
    if not address:
        return url_of(data_folder() / "games.db")
    try:
        url = make_url(_with_at_signs_escaped(address))
    except (ArgumentError, ValueError):
        url = URL.create("")
    if url.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return url_of(Path(url.database or "").expanduser())
    # The address is not repeated, since it may hold a password.
    raise DatabaseRefusedError("a database is sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME")


def _with_at_signs_escaped(address: str) -> str:
    """Escapes each @ in a password, or the rest of it would be taken for the host, and be printed as that."""
    if not address.startswith("postgres"):
        return address
    require_extra("postgres", "psycopg")
    from psycopg.pq import Conninfo

    keywords = "|".join(option.keyword.decode() for option in Conninfo.get_defaults())
    place, *query = re.split(rf"(\?(?:{keywords})=)", address, maxsplit=1)
    return place.replace("@", "%40", max(place.count("@") - 1, 0)) + "".join(query).replace("@", "%40")


def describe(url: URL) -> str:
    return str(sqlite_file(url) or f"PostgreSQL database {url.database} on {url.host or 'this computer'}")


def cause_of(error: Exception, url: URL) -> str:
    """The first line of the driver's error.

    The rest, and SQLAlchemy's text, can quote the rows being written.
    """
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    for password in filter(None, (url.password, *url.normalized_query.get("password", ()))):
        cause = cause.replace(password, "***")
    return cause


def is_corruption(error: BaseException) -> bool:
    cause = getattr(error, "orig", error)
    if isinstance(cause, sqlite3.Error):
        # With no code, it is text that the driver could not decode.
        code = getattr(cause, "sqlite_errorcode", None)
        is_garbled = code is None and isinstance(cause, sqlite3.OperationalError)
        return is_garbled or (code or 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return getattr(cause, "sqlstate", None) in ("XX001", "XX002")  # Corrupt data, and a corrupt index.


def postgres_arguments(url: URL) -> dict[str, Any]:
    """The arguments for a connection of psycopg's own, which can listen for notifications."""
    _, given = url.get_dialect()().create_connect_args(url)
    return {**_POSTGRES_OPTIONS, **given, "autocommit": True}


def make_engine(url: URL, connections: int, autocommit: bool = False) -> Engine:
    options: dict[str, Any] = {"pool_size": connections, "max_overflow": 0, "hide_parameters": True}
    if autocommit:
        options["isolation_level"] = "AUTOCOMMIT"
    if sqlite_file(url) is None:
        given = {name: value for name, value in _POSTGRES_OPTIONS.items() if name not in url.query}
        engine = create_engine(url, connect_args=given, **options)
        event.listen(engine, "connect", _prepare_postgres)
    else:
        _require_recent_sqlite()
        engine = create_engine(url, connect_args={"timeout": PATIENCE}, **options)
        event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _require_recent_sqlite() -> None:
    """Refuses a SQLite too old for RETURNING, which the store's statements use."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise DatabaseRefusedError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and jackrow needs 3.35 or later. "
            "Use a Python from python.org, or one that uv installs: uv run --managed-python --no-dev jackrow"
        )


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves data in the drive's cache.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # Or a forgotten name would linger in free pages.
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # See checkpoints.py.


def _prepare_postgres(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{PATIENCE}s'")
    # A frozen process must not hold a table's row against the others.
    connection.execute("SET idle_in_transaction_session_timeout = '10s'")
    if connection.execute("SHOW synchronous_commit").fetchone() == (
        "off",
    ):  # Its other values all wait for the disk.
        connection.execute("SET synchronous_commit = on")
    connection.commit()
