"""--retention-days"""

import pytest

from tests.support.client import RemoteTable
from tests.support.server import Server
from tests.support.sql import sql
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

DAY = 86_400


def age(url, table, days):
    statement = "UPDATE tables SET changed_at = changed_at - :seconds WHERE code = :code"
    sql(url, statement, seconds=days * DAY, code=table.code)


def slow_game(server, turn_seconds):
    table = RemoteTable(server, settings={"pace": "slow", "turn_seconds": turn_seconds})
    table.join(), table.join()
    return table


def test_only_tables_that_nobody_is_waiting_at_are_deleted_and_that_is_logged(database):
    with Server(database) as server:
        old, fresh, abandoned = RemoteTable.dealt(server), RemoteTable.dealt(server), slow_game(server, None)
        with_time_left, with_no_limit = slow_game(server, 14 * DAY), slow_game(server, None)
        old.play_one()
        for table, days in ((old, 8), (abandoned, 38), (with_time_left, 38), (with_no_limit, 8)):
            age(database, table, days)
        assert old.view()["ply"] == 1
        with Server(database, env={"JACKROW_RETENTION_DAYS": "7"}) as pruning:
            wait_for(lambda: old.code in pruning.log and abandoned.code in pruning.log)
        assert [table.call("GET").status_code for table in (old, abandoned)] == [404, 404]
        assert {table.view()["phase"] for table in (fresh, with_time_left, with_no_limit)} == {"playing"}
        assert sql(database, "SELECT * FROM moves") == []


def test_time_when_no_server_ran_does_not_count(database):
    with Server(database) as server:
        before_the_holiday, long_before = RemoteTable.dealt(server), RemoteTable.dealt(server)
        server.kill()
        sql(database, "UPDATE status SET wall_time = wall_time - :seconds", seconds=30 * DAY)
        age(database, before_the_holiday, 36), age(database, long_before, 38)
        server.arguments += ["--retention-days", "7"]
        server.start()
        wait_for(lambda: long_before.code in server.log)
        assert before_the_holiday.view()["phase"] == "playing"
