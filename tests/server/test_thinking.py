"""All thinking for requests waits its turn. A suspended worker holds the queue still."""

import os
import select
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from json import dumps

import pytest

from jackrow import Game
from jackrow.records import Record
from jackrow.server.gate.limits import WAITING_PER_ADDRESS
from tests.support.client import RemotePlayer, RemoteTable, call, ok, opening
from tests.support.coaching import COMPILING, short_game
from tests.support.server import Server
from tests.support.waiting import wait_for
from tests.support.workers import suspended, workers_of

POSITION = {"position": "Hand: 7H JD 2S 3C QH KD AS\nBlue: b5 c5 d5 e5\nGreen: e6 f7 g8 a2"}
HOME, ELSEWHERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not hasattr(os, "sched_setaffinity"):
        pytest.skip("the order is certain only with one worker, and so on one core")
    url = f"sqlite:///{tmp_path_factory.mktemp('thinking') / 'games.db'}"
    one_core = ("taskset", "--cpu-list", str(max(os.sched_getaffinity(0))))
    with Server(url, "--trusted-proxy", "127.0.0.1", prefix=one_core) as server:
        ok(call(server, "POST", "/api/hint", body=POSITION))
        yield server


@pytest.fixture
def send(server):
    """Sends a request, and gives its connection without waiting for the answer."""

    def send(address, method="POST", path="/api/hint", token=None, body=POSITION):
        connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=60)))
        headers = {"X-Forwarded-For": address, **({"Authorization": f"Bearer {token}"} if token else {})}
        connection.request(method, path, dumps(body) if isinstance(body, dict) else body, headers)
        return connection

    with ExitStack() as stack:
        yield send


def answered(connections):
    ready, _, _ = select.select([each.sock for each in connections], [], [], 0)
    return [each for each in connections if each.sock in ready]


def fill_up(send, address):
    """Send hints until one is refused, and give those that were not. One of them has the worker."""
    flood = [send(address) for _ in range(WAITING_PER_ADDRESS + 2)]
    (refused,) = wait_for(lambda: answered(flood))
    assert refused.getresponse().status == 429
    flood.remove(refused)
    return flood


@pytest.mark.slow
def test_a_flood_holds_up_neither_moves_nor_another_address_nor_a_housemate(server, send):
    table, housemate = RemoteTable.started(server), RemotePlayer(server, "Bo")
    with suspended(workers_of(server)[0]):
        flood = [send(HOME) for _ in range(40)]
        table.play_one()
        others = [send(ELSEWHERE), send(HOME, token=housemate.key)]
        table.play_one()
        assert answered(flood + others) == []
    assert [each.getresponse().status for each in others] == [200, 200]
    assert len(answered(flood)) < 40  # In order of arrival, all would have come first.
    assert {each.getresponse().status for each in flood} == {200}


@pytest.mark.slow
def test_every_kind_of_thinking_waits_in_the_one_bounded_queue(server, send):
    ann, bo = RemotePlayer(server, "Ann"), RemotePlayer(server, "Bo")
    finished = f"/api/tables/{short_game(server, ann, bo).code}"
    running = RemoteTable.dealt(server, settings={"hints": True})
    file = str(Record.of(Game(seed=1), resigned=[1]))
    requests = [
        ("GET", f"/api/tables/{running.code}/hint", running.tokens[0], None),
        *(("POST", f"/api/review{part}", None, file) for part in ("", "/outline", "/verdicts")),
        ("POST", "/api/tables", None, {"seats": ["human"] * 2, "opening": opening(Game(seed=1))}),
        ("GET", f"{finished}/invitation", None, None),
        ("GET", f"{finished}/record", None, None),
        ("GET", f"{finished}/review/outline", None, None),
        ("POST", f"{finished}/review/verdicts", None, None),
        ("POST", "/api/players/me/progress?today=2026-03-02", ann.key, None),
        ("GET", "/api/players/me/records", ann.key, None),
        ("GET", "/api/lessons", None, None),
    ]
    version = running.view()["version"]
    with suspended(workers_of(server)[0]):
        flood = fill_up(send, HOME)
        for request in requests:
            assert send(HOME, *request).getresponse().status == 429, request
    assert {each.getresponse().status for each in flood} == {200}
    assert running.view()["version"] == version, "a hint that was refused has marked the game"


@pytest.mark.slow
def test_those_who_hang_up_leave_the_queue(server, send):
    ann, bo = RemotePlayer(server, "Ann"), RemotePlayer(server, "Bo")
    finished, address = short_game(server, ann, bo), "192.0.2.3"

    def has_room():  # A zip's answer begins before its first turn.
        with closing(send(address, "GET", "/api/players/me/records", ann.key, None)) as download:
            return download.getresponse().status == 200

    with suspended(workers_of(server)[0]):
        flood = fill_up(send, address)
        assert not has_room()
        for each in flood:
            each.close()
        wait_for(has_room)
    assert finished.call("GET", "/record").is_success


@pytest.mark.slow
def test_a_review_that_nobody_asks_for_any_more_is_not_made(server):
    def ask(seed, path="/api/review/verdicts"):
        file = str(Record.of(Game(seed=seed), resigned=[1]))
        return ok(call(server, "POST", path, content=file, timeout=COMPILING))

    ask(2, "/api/review")
    reviewing = workers_of(server)[1]
    with suspended(reviewing):
        assert [ask(seed)["ahead"] for seed in (3, 4)] == [0, 1]
        for _ in range(16):  # Each waits 0.7 s, and nobody asks for 4 meanwhile.
            assert ask(5)["ahead"] == 2
    ask(5, "/api/review")
    with suspended(reviewing):
        assert (bool(ask(3)["verdicts"]), bool(ask(4)["verdicts"])) == (True, False)
