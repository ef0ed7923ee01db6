"""Real processes, killed, raced and starved."""

import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.support.client import RemoteTable, call, ok, refusal
from tests.support.postgres import PASSWORD, Postgres
from tests.support.server import Server
from tests.support.soak import Soak
from tests.support.sql import connected, sql
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


def test_no_acknowledged_move_is_lost_to_a_kill(database):
    soak = Soak(database, seed=1)
    soak.run(kills=3, tables=2)
    assert soak.games >= 2
    assert soak.sent_again


def test_a_bots_turn_goes_on_after_a_restart(database):
    with Server(database, "--bot-delay", "60") as server:
        table = RemoteTable.dealt(server, ["human", "bot:medium"])
        hand = table.play_one()["hand"]
        assert server.stop() == 0
        server.arguments += ["--bot-delay", "0"]
        server.start()
        assert table.wait(lambda view: view["turn"] == 0)["history"][1]["by"] == "bot"
        assert table.view(0)["hand"] == hand


def test_bots_and_clocks_go_on_when_their_process_dies(shared_server):
    with Server(shared_server.database_url, "--bot-delay", "2") as doomed:
        bots = RemoteTable.started(doomed, ["bot:medium"] * 2)
        timed = RemoteTable.dealt(doomed, settings={"turn_seconds": 2})
        doomed.kill()
    # Only the database is asked, so that no request wakes the tables.
    for table in (bots, timed):
        query = f"SELECT ply FROM moves WHERE code = '{table.code}'"
        wait_for(lambda query=query: sql(shared_server.database_url, query))
    assert timed.view(server=shared_server)["history"][0]["by"] == "clock"
    over = bots.wait(lambda view: view["is_over"], shared_server)
    stored = sql(shared_server.database_url, "SELECT ply FROM moves WHERE code = :code", code=bots.code)
    assert sorted(ply for (ply,) in stored) == list(range(over["ply"]))


def test_of_two_moves_at_once_through_two_processes_one_wins(two_servers):
    table, gate = RemoteTable.dealt(two_servers[0]), threading.Barrier(2)

    def send(server, view, move):
        gate.wait()
        return table.move(view["seat"], view["ply"], move, server)

    with ThreadPoolExecutor(2) as pool, table.socket(server=two_servers[1]) as watcher:
        for ply in range(10):
            views = [table.view(ply % 2, server) for server in two_servers]
            moves = [move for move in views[0]["legal_moves"] if "@" in move][:2]
            answers = list(pool.map(send, two_servers, views, moves))
            assert sorted(answer.status_code for answer in answers) == [200, 409]
            shown = watcher.until(lambda view, ply=ply: view["ply"] > ply)["table"]["history"][-1]["move"]
            assert shown.split("=")[0] == moves[answers[1].is_success]


def survives(server, outage):
    """During the outage a move is refused and not shown; afterwards play and bots go on unaided."""
    table = RemoteTable.dealt(server, ["human", "bot:medium"])
    move = table.next_move()
    with table.socket(table.tokens[0], table.host) as screen:
        screen.receive()
        with outage:
            answer = table.move(*move)
            assert refusal(answer) == (503, "try_again")
            assert answer.headers["retry-after"]
            assert call(server, "GET", "/healthz").status_code == 503
            screen.connection.send("ping")
            while (message := screen.receive())["type"] != "pong":
                assert message["table"]["ply"] == 0
        wait_for(lambda: call(server, "GET", "/healthz").is_success)
        assert table.view()["ply"] == 0
        ok(table.move(*move))
        screen.until(lambda view: view["ply"] >= 2)
    assert PASSWORD not in server.log


@contextmanager
def locked(url):
    with connected(url) as connection:
        is_sqlite = url.startswith("sqlite")
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if is_sqlite else "LOCK tables, status IN EXCLUSIVE MODE"
        )
        yield


def test_a_locked_database(database):
    with Server(database) as server:
        survives(server, locked(database))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process's files")
def test_a_full_sqlite_disk(tmp_path):
    @contextmanager
    def full():
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, usual)

    with Server(f"sqlite:///{tmp_path / 'games.db'}") as server:
        survives(server, full())


def test_postgresql_that_is_full_and_then_crashes():
    @contextmanager
    def full():
        refuse = "BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END"
        sql(url, f"CREATE FUNCTION refuse() RETURNS trigger AS $$ {refuse} $$ LANGUAGE plpgsql")
        # On a move's last statement, so that its first must be rolled back.
        sql(url, "CREATE TRIGGER no_room BEFORE INSERT ON moves EXECUTE FUNCTION refuse()")
        sql(url, "CREATE TRIGGER no_room BEFORE UPDATE ON status EXECUTE FUNCTION refuse()")
        yield
        sql(url, "DROP FUNCTION refuse CASCADE")

    @contextmanager
    def down():
        cluster.crash()
        yield
        cluster.start()

    with Postgres() as cluster, Server(url := cluster.new_database()) as server, Server(url) as other:
        survives(server, full())
        table = RemoteTable.dealt(server)
        with table.socket(server=other) as elsewhere:
            elsewhere.receive()
            survives(server, down())
            table.play_one()
            elsewhere.until(lambda view: view["ply"] == 1)


def test_a_client_that_never_reads_holds_nobody_up_and_gets_no_backlog(shared_server):
    table = RemoteTable.dealt(shared_server, ["human"] * 12)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", shared_server.port))
    changes = 300
    with table.socket(*table.tokens.values(), sock=narrow, max_queue=1) as deaf, table.socket() as awake:
        for _ in range(changes):
            last = ok(table.call("POST", "/reactions", table.tokens[0], {"reaction": "wow"}))["version"]
        awake.until(lambda view: view["version"] >= last)
        deaf.until(lambda view: view["version"] >= last)
    assert len(deaf.messages) < changes / 3


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{' WHERE code = :code",
        "UPDATE moves SET move = 'AS@a1' WHERE code = :code",
        "DELETE FROM moves WHERE code = :code AND ply = 0",
        "UPDATE games SET deal = '[]' WHERE code = :code",
    ],
)
def test_one_damaged_table_stops_no_other(two_servers, damage):
    url = two_servers[0].database_url
    damaged, sound = RemoteTable.dealt(two_servers[0]), RemoteTable.dealt(two_servers[1])
    damaged.play_one(), damaged.play_one()
    sql(url, damage, code=damaged.code)
    sql(url, "UPDATE tables SET version = version + 1, due_at = 0 WHERE code = :code", code=damaged.code)
    for server in two_servers:
        assert refusal(damaged.call("GET", server=server)) == (409, "damaged")
    assert sound.play_one()["ply"] == 1
    wait_for(lambda: not sql(url, "SELECT 1 FROM tables WHERE due_at = 0"))


def test_an_operators_bot_plays_and_its_failure_stops_nothing(tmp_path):
    source = tmp_path / "mine.py"
    source.write_text(
        "class Last:\n    def choose(self, view): return view.legal_moves()[-1]\n"
        "class Broken:\n    def choose(self, view): raise ValueError(view.hand)\n"
    )
    own = ["--bot", f"{source}:Last", "--bot", f"shaky={source}:Broken"]
    with Server(f"sqlite:///{tmp_path / 'games.db'}", *own) as server:
        assert ok(call(server, "GET", "/api/about"))["bots"][-2:] == ["Last", "shaky"]
        assert RemoteTable.started(server, ["bot:Last", "bot:shaky"]).wait(lambda view: view["is_over"])
        assert "shaky failed (ValueError)" in server.log
        assert "Last failed" not in server.log
