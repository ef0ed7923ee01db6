"""Moves at several tables that share a commit."""

import asyncio
from contextlib import closing

import pytest

from jackrow.store import rows
from jackrow.store.engines import read_address
from jackrow.store.errors import UnavailableError
from jackrow.store.moves import MoveWriter
from jackrow.store.schema import games
from jackrow.store.store import Store
from jackrow.store.threads import ThreadExecutor
from jackrow.store.upgrade import upgrade
from tests.support.sql import connected, sql
from tests.support.tables import moving, started

CODES = ["FIRST", "B", "C", "D"]


def first_moves(address):
    upgrade(read_address(address))
    tables = [started(code) for code in CODES]
    with connected(address) as connection:
        for table in tables:
            rows.insert(connection, table, 9, 0)
            deal = table.current.header.model_dump_json()
            connection.execute(games.insert(), {"code": table.code, "number": 1, "deal": deal})
        connection.commit()
    return [moving(table, table.current.game.legal_moves()[0]) for table in tables]


def write_together(address, changes, given_up=None):
    """What each of B, C and D is told. They come right after another table's move, and so are gathered."""

    async def write(store):
        writer = MoveWriter(store)
        writes = [asyncio.create_task(writer.write(change, 5.0)) for change in changes]
        await asyncio.sleep(0)
        if given_up:
            writes[CODES.index(given_up)].cancel()
        answers = await asyncio.gather(*writes, return_exceptions=True)
        return [each if isinstance(each, bool) else type(each) for each in answers[1:]]

    with closing(Store(read_address(address), ThreadExecutor)) as store:
        return asyncio.run(write(store))


def with_a_move(address):
    return [code for (code,) in sql(address, "SELECT code FROM moves WHERE code != 'FIRST' ORDER BY code")]


def test_a_table_that_has_changed_meanwhile_is_left_out(database):
    changes = first_moves(database)
    sql(database, "UPDATE tables SET version = 7 WHERE code = 'C'")
    assert write_together(database, changes) == [True, False, True]
    assert with_a_move(database) == ["B", "D"]
    with connected(database) as connection:
        stored = rows.load(connection, "D")
    assert (stored.version, stored.same_as(changes[-1].after)) == (1, True)
    assert sql(database, "SELECT due_at, to_move FROM tables WHERE code = 'D'") == [
        (5, stored.player_to_move)
    ]


def test_a_failure_stores_no_half_of_a_move(database):
    changes = first_moves(database)
    sql(database, "INSERT INTO moves VALUES ('D', 1, 0, 'pass', 'pass', 'player')")
    assert write_together(database, changes) == [False] * 3
    assert sql(database, "SELECT code FROM tables WHERE version > 0") == [("FIRST",)]


@pytest.mark.parametrize(
    ("given_up", "answers", "stored"),
    [
        ("B", [asyncio.CancelledError, False, False], []),
        ("C", [True, asyncio.CancelledError, True], ["B", "D"]),
    ],
)
def test_a_move_that_is_given_up_leaves_no_other_waiting(database, given_up, answers, stored):
    assert write_together(database, first_moves(database), given_up) == answers
    assert with_a_move(database) == stored


def test_a_locked_table_holds_up_no_other(postgres):
    changes = first_moves(address := postgres.new_database())
    with connected(address) as connection:
        connection.exec_driver_sql("SELECT FROM tables WHERE code = 'B' FOR UPDATE")
        assert write_together(address, changes) == [False, True, True]


def test_all_are_told_when_the_database_is_locked(postgres):
    changes = first_moves(address := postgres.new_database())
    with connected(address) as connection:
        connection.exec_driver_sql("LOCK tables IN EXCLUSIVE MODE")
        assert write_together(address, changes) == [UnavailableError] * 3
