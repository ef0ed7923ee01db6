"""Settings that guard against power cuts and rare races, which no killed process puts to the test."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from jackrow.store.checkpoints import Checkpointer
from jackrow.store.engines import read_address
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.store import Store
from jackrow.store.threads import ThreadExecutor
from jackrow.store.upgrade import upgrade
from tests.support.sql import sql


def of_a_write(address, statement):
    upgrade(url := read_address(address))
    with closing(Store(url, ThreadExecutor)) as store:
        return asyncio.run(store.write(lambda connection: connection.exec_driver_sql(statement).scalar()))


@pytest.mark.parametrize(
    ("setting", "value"), [("synchronous", 2), ("fullfsync", 1), ("wal_autocheckpoint", 0)]
)
def test_sqlite_waits_for_the_disk_and_makes_no_checkpoints_of_its_own(tmp_path, setting, value):
    assert of_a_write(f"sqlite:///{tmp_path / 'games.db'}", f"PRAGMA {setting}") == value


def test_postgresql_waits_for_the_disk_even_where_it_is_set_not_to(postgres):
    address = postgres.new_database()
    sql(address, f"ALTER DATABASE {read_address(address).database} SET synchronous_commit = off")
    assert of_a_write(address, "SHOW synchronous_commit") == "on"


def test_no_checkpoint_is_made_while_another_connection_writes(tmp_path):
    upgrade(read_address(f"sqlite:///{(file := tmp_path / 'games.db')}"))
    with closing(Checkpointer(file)) as checkpointer, closing(sqlite3.connect(file)) as other:
        other.executescript("UPDATE status SET probe = 'in the log'; BEGIN IMMEDIATE")
        before = file.stat().st_mtime_ns
        checkpointer.checkpoint()
        assert file.stat().st_mtime_ns == before
        other.rollback()
        checkpointer.checkpoint()
        assert b"in the log" in file.read_bytes()


def test_a_sqlite_that_is_too_old_is_named_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(DatabaseRefusedError, match=r"SQLite 3\.34\.1, and jackrow needs 3\.35"):
        upgrade(read_address(f"sqlite:///{tmp_path / 'games.db'}"))
    assert list(tmp_path.iterdir()) == []
