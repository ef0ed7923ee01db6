"""Reviews over HTTP: of files and of stored games, and their queue."""

import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from jackrow import Game
from jackrow.analysis import review_version
from jackrow.records import Record
from jackrow.server.gate import limits
from jackrow.server.study.fair_queue import Asker, FairQueue
from tests.browser import rigging
from tests.support.client import RemotePlayer, RemoteTable, call, ok, opening, refusal
from tests.support.coaching import COMPILING, missed_win, verdicts_of
from tests.support.server import Server
from tests.support.sql import sql
from tests.support.waiting import wait_for
from tests.support.workers import workers_of


def test_a_saved_record_is_reviewed_and_played_on(shared_server):
    game = rigging.self_play(2, 2, 1, lambda game: game.ply == 12)
    saved = str(Record.of(game, names=["Åse"])).replace("\n", "\r\n").encode("utf-16")
    reviewed = ok(call(shared_server, "POST", "/api/review", content=saved, timeout=COMPILING))
    steps = reviewed["review"]["steps"]
    assert (reviewed["seed_checked"], len(steps), steps[-1]["chips"]) == (True, 13, dict(game.chips))
    assert (reviewed["review"]["names"], len(steps[0]["win_chances"])) == (["Åse", ""], 2)

    again = RemoteTable.started(shared_server, opening={"record": reviewed["record"], "ply": 10}).view(0)
    assert (again["chips"], again["hand"]) == (steps[10]["chips"], steps[10]["hands"][0])
    assert (again["seed_hash"], again["ply"]) == (None, 10)
    for path in ("/api/review", "/api/review/outline", "/api/review/verdicts"):
        assert refusal(call(shared_server, "POST", path, content=saved[:-80])) == (422, "bad_file")


def test_a_running_game_shows_no_cards(shared_server):
    table = RemoteTable.started(shared_server)
    for method, part in (("GET", "outline"), ("POST", "verdicts")):
        assert refusal(table.call(method, f"/review/{part}", table.host)) == (409, "not_over")
        assert refusal(table.call(method, f"/review/{part}?game=2")) == (404, "no_game")


@pytest.mark.slow
def test_a_games_review_is_stored_without_names_until_its_version_or_its_table_goes(two_servers):
    server, other = two_servers
    ann, bo = RemotePlayer(server, "Annabel"), RemotePlayer(server, "Bo")
    table = missed_win(server, ann, bo)
    shown = ok(table.call("GET", "/review/outline", bo.key))
    assert (shown["seat"], shown["outline"]["names"]) == (1, ["Annabel", "Bo"])
    verdicts = verdicts_of(table)
    assert verdicts["review"]["mistakes"][-1]["reason"]["code"] == "misses_win"

    def stored(statement="SELECT version, packed FROM reviews", **values):
        return sql(server.database_url, f"{statement} WHERE code = :code", code=table.code, **values)

    ((version, packed),) = stored()
    assert version == review_version()
    assert b"Annabel" not in zlib.decompress(packed)
    # A process that never made this review gives what is stored.
    marked = zlib.compress(zlib.decompress(packed).replace(b'"result":"', b'"result":"stored: '))
    stored("UPDATE reviews SET packed = :packed", packed=marked)
    found = ok(table.call("POST", "/review/verdicts", server=other))["verdicts"]
    assert found["review"]["result"].startswith("stored: ")

    stored("UPDATE reviews SET version = 'older'")
    table.server = other
    assert verdicts_of(table) == verdicts
    assert stored()[0].version == version
    assert ann.call("DELETE").is_success
    assert stored()
    assert bo.call("DELETE").is_success
    assert stored() == []


def test_addresses_take_turns_and_so_do_the_players_behind_one():
    queue = FairQueue()
    for item in ("ann 1", "ann 2", "ann 3", "bo 1"):
        queue.add(Asker("school", item.split()[0]), item)
    for item in ("home 1", "home 2"):
        queue.add(Asker("home"), item)
    promised = list(queue)
    assert promised == ["ann 1", "home 1", "bo 1", "home 2", "ann 2", "ann 3"]
    assert [queue.take() for _ in promised] == promised
    assert not queue


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('school') / 'games.db'}"
    with Server(url, "--trusted-proxy", "127.0.0.1", rate_limit=True) as server:
        ok(call(server, "POST", "/api/review", content=record(0), timeout=COMPILING))
        yield server


def record(seed):
    return str(Record.of(Game(seed=seed), resigned=[1]))


@pytest.mark.slow
def test_thirty_pupils_get_their_reviews_and_hold_up_nobody(school):
    def ask(seed, part="verdicts", address="192.0.2.1"):
        headers = {"X-Forwarded-For": address}
        return ok(call(school, "POST", f"/api/review/{part}", content=record(seed), headers=headers))

    pupils, (_, reviewing) = range(1, 31), workers_of(school)
    with ThreadPoolExecutor(30) as pool:
        # One is enough: the others, if there are more cores, only make the queue shorter.
        reviewing.suspend()
        try:
            assert all(each["outline"]["steps"] for each in pool.map(ask, pupils, ["outline"] * 30))
            for _ in range(3):  # In all, more than the allowance.
                states = list(pool.map(ask, pupils))
            assert any(state["verdicts"] is None for state in states)
            assert ask(99, address="192.0.2.2")["ahead"] <= 2
            playing_on = {"seats": ["human", "bot:easy"], "opening": opening(Game(seed=1))}
            ok(call(school, "POST", "/api/tables", body=playing_on, headers={"X-Forwarded-For": "192.0.2.1"}))
        finally:
            reviewing.resume()
        verdicts = pool.map(lambda seed: wait_for(lambda: ask(seed)["verdicts"], COMPILING), pupils)
        dealt = [each["review"]["steps"][0]["hands"][0] for each in verdicts]
    assert dealt == [list(Game(seed=seed).hand(0)) for seed in pupils]


def test_new_reviews_are_limited(school):
    headers = {"X-Forwarded-For": "192.0.2.3"}
    reasons = (
        call(school, "POST", "/api/review", content=f"junk {number}", headers=headers).json()["reason"]
        for number in range(3 * limits.REVIEWS.burst)
    )
    assert "too_fast" in reasons


def test_a_killed_worker_is_replaced(school):
    for worker in workers_of(school):
        worker.kill()
    ok(call(school, "POST", "/api/review", content=record(100), timeout=COMPILING))
