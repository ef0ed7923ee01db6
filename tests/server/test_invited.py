"""A server that is kept for those invited."""

import pytest

from tests.support.client import RemotePlayer, RemoteTable, call, ok, refusal
from tests.support.owner import as_owner
from tests.support.server import Server

POSITION = {"position": "Hand: 7H\nBlue: b5"}
NEW_TABLE = {"seats": ["human", "human"]}


@pytest.fixture(scope="module")
def server(new_database):
    with Server(new_database(), "--invite-only") as server:
        yield server


def invitation(server, method="GET"):
    return {
        "key": ok(call(server, method, "/api/owner/invitation", headers=as_owner(server)))["url"].split("=")[
            1
        ]
    }


def test_a_stranger_makes_no_table_but_can_join_and_play(server):
    stranger = RemotePlayer(server, "Red")
    assert refusal(stranger.call("PUT", "/invitation", {"key": ""})) == (403, "bad_invitation")
    host = RemotePlayer(server, "Blue")
    assert host.call("PUT", "/invitation", invitation(server)).is_success
    table = RemoteTable.between(server, host, stranger)
    table.play_one(), table.play_one()
    for token in (None, stranger.key, table.host):
        assert refusal(call(server, "POST", "/api/tables", token, NEW_TABLE)) == (403, "not_invited")
        for path in (
            "/review",
            "/review/outline",
            "/review/verdicts",
            f"/tables/{table.code}/review/verdicts",
        ):
            assert refusal(call(server, "POST", f"/api{path}", token, content="?")) == (403, "not_invited")
        assert refusal(call(server, "POST", "/api/hint", token, POSITION)) == (403, "not_invited")
    assert ok(call(server, "POST", "/api/hint", host.key, POSITION))["moves"]
    assert refusal(stranger.call("POST", "/progress?today=2026-03-02")) == (403, "not_invited")


def test_a_new_link_shuts_out_everyone_but_the_owner_until_they_open_it(server):
    player, old = RemotePlayer(server, "Blue"), invitation(server)
    assert invitation(server) == old
    assert player.call("PUT", "/invitation", old).is_success
    new = invitation(server, "POST")
    assert refusal(player.call("PUT", "/invitation", old)) == (403, "bad_invitation")
    assert refusal(call(server, "POST", "/api/tables", player.key, NEW_TABLE)) == (403, "not_invited")
    ok(call(server, "POST", "/api/tables", body=NEW_TABLE, headers=as_owner(server)))
    assert player.call("PUT", "/invitation", new).is_success
    ok(call(server, "POST", "/api/tables", player.key, NEW_TABLE))


def test_an_open_server_has_no_invitation(shared_server):
    assert ok(call(shared_server, "GET", "/api/owner/invitation", headers=as_owner(shared_server))) is None
