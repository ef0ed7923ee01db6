"""Real processes, with damaged files, frozen databases, lost time and crowds."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import psutil
import pytest

from tests.support.client import RemoteTable, call, refusal
from tests.support.damage import CODES, store_bot_tables, zero_a_page
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.sql import connected, sql
from tests.support.waiting import wait_for
from tests.terminal.commands import jackrow

pytestmark = pytest.mark.slow

TURN = 6
_CLOCK = """
import os, time
true_time = time.time
time.time = lambda: true_time() - 3600 * os.path.exists(os.environ["SET_BACK"])
"""
_BOT = """
import os, time
class Patient:
    def choose(self, view):
        while view.players == 3 and os.path.exists(os.environ["KEEP_THINKING"]):
            time.sleep(0.05)
        return view.legal_moves()[0]
"""


def test_damaged_pages_stop_only_their_own_tables_and_are_reported(tmp_path):
    store_bot_tables(url := f"sqlite:///{tmp_path / 'games.db'}")
    zero_a_page(tmp_path / "games.db", "games")
    lost = set(re.findall(r"Table (\w+) is lost", jackrow("check", "--db", url).stderr))
    sql(url, "UPDATE status SET table_time = 2000, wall_time = 0, resumed_at = 0, grace_until = 0")
    with Server(url, "--bot-delay", "60") as server:
        moved = "SELECT code FROM moves WHERE ply = 6"
        wait_for(lambda: {code for (code,) in sql(url, moved)} == set(CODES) - lost)
        assert {refusal(call(server, "GET", f"/api/tables/{code}")) for code in lost} == {(409, "damaged")}
        assert refusal(call(server, "GET", "/healthz")) == (503, "database_damaged")
        assert "jackrow rescue" in server.log


def test_a_frozen_postgresql_holds_nobody_for_long():
    def timed(request):
        began = time.monotonic()
        return refusal(request()), time.monotonic() - began < 15  # It is 6 s on an idle machine.

    with Postgres() as cluster, Server(url := cluster.new_database()) as server:
        table = RemoteTable.dealt(server, settings={"turn_seconds": TURN})
        table.play_one()
        move = table.next_move()
        requests = [
            lambda: table.move(*move),
            lambda: table.call("GET"),
            lambda: call(server, "GET", "/healthz"),
        ]
        with cluster.frozen(), ThreadPoolExecutor(12) as pool:
            assert set(pool.map(timed, requests * 4)) == {((503, "try_again"), True)}
        assert "The database is not working" in server.log
        wait_for(lambda: table.move(*move).is_success)
        assert sql(url, "SELECT ply, mover FROM moves ORDER BY ply") == [(0, "player"), (1, "player")]
        with cluster.frozen():
            with pytest.raises(httpx2.ReadTimeout):
                table.call("GET", timeout=0.5)
            server.process.terminate()
            server.process.wait(20)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("bad-luck")


@pytest.fixture(scope="module")
def server(folder):
    (folder / "sitecustomize.py").write_text(_CLOCK)
    (folder / "patient.py").write_text(_BOT)
    files = {"PYTHONPATH": folder, "SET_BACK": folder / "set-back", "KEEP_THINKING": folder / "thinking"}
    arguments = ["--bot", f"{folder / 'patient.py'}:Patient", "--bot-delay", "0.2"]
    env = {name: str(path) for name, path in files.items()}
    with Server(f"sqlite:///{folder / 'games.db'}", *arguments, rate_limit=True, env=env) as running:
        yield running


@contextmanager
def stopped(server, folder):
    psutil.Process(server.process.pid).suspend()
    yield
    psutil.Process(server.process.pid).resume()


@contextmanager
def locked(server, folder):
    with connected(server.database_url) as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield


@contextmanager
def restarted_with_the_clock_set_back(server, folder):
    server.kill()
    (folder / "set-back").touch()
    yield
    server.start()
    (folder / "set-back").unlink()


@pytest.mark.parametrize("outage", [stopped, locked, restarted_with_the_clock_set_back])
def test_an_outage_costs_no_turn(server, folder, outage):
    bots = RemoteTable.started(server, ["bot:random"] * 2)
    timed = [RemoteTable.dealt(server, settings={"pace": "live", "turn_seconds": TURN})]
    timed.append(slow := RemoteTable(server, settings={"pace": "slow", "turn_seconds": TURN}))
    slow.join(), slow.join()
    with outage(server, folder):
        time.sleep(TURN + 1)  # The outage itself.
    ply = bots.view()["ply"]
    bots.wait(lambda view: view["ply"] > ply + 1)
    assert [table.view()["ply"] for table in timed] == [0, 0]
    for table in (bots, *timed):
        table.call("DELETE", "", table.host)


def test_bots_and_clocks_go_on_when_the_system_clock_is_set_back(server, folder):
    table = RemoteTable.dealt(server, ["human", "bot:random"], settings={"turn_seconds": 1})
    (folder / "set-back").touch()
    history = table.wait(lambda view: view["ply"] >= 2)["history"]
    assert [each["by"] for each in history[:2]] == ["clock", "bot"]
    (folder / "set-back").unlink()
    table.call("DELETE", "", table.host)


def test_a_persons_opponent_does_not_wait_for_tables_of_bots(server, folder):
    (folder / "thinking").touch()
    crowd = [RemoteTable.started(server, ["bot:Patient"] * 3) for _ in range(min(2 * os.cpu_count() + 2, 60))]
    table = RemoteTable.dealt(server, ["human", "bot:Patient"])
    table.play_one()
    table.wait(lambda view: view["ply"] == 2)
    assert [each.view()["ply"] for each in crowd] == [0] * len(crowd)
    (folder / "thinking").unlink()
    for each in crowd:
        each.wait(lambda view: view["ply"] > 0)
        each.call("DELETE", "", each.host)


def test_a_dead_link_locks_nobody_out(server):
    table = RemoteTable(server)
    assert {call(server, "GET", "/api/tables/AAAAAA").status_code for _ in range(80)} == {404}
    assert table.view()["code"] == table.code


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete an open file")
def test_with_its_file_deleted_no_move_is_taken_and_the_games_are_saved(server, folder):
    """It comes last, since it is the end of the server."""
    table = RemoteTable.dealt(server)
    table.play_one()
    move = table.next_move()
    for file in folder.glob("games.db*"):
        file.unlink()
    assert table.move(*move).status_code == 503
    assert refusal(call(server, "GET", "/healthz")) == (503, "database_damaged")
    saved = wait_for(lambda: re.search(r"saved in (\S+):", server.log))[1]
    assert sql(f"sqlite:///{saved}", "SELECT ply FROM moves WHERE code = :code", code=table.code) == [(0,)]
    server.stop()
    assert not (folder / "games.db").exists()
    assert jackrow("restore", saved, "--db", server.database_url, "--replace").exit_code == 0
    assert table.view(server=server.start())["ply"] == 1
