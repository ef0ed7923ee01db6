"""Everyone is a player: whoever comes with no key is made a guest."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.support.client import RemotePlayer, RemoteTable, call, ok, refusal
from tests.support.sql import everything_stored


@pytest.fixture
def server(shared_server):
    return shared_server


def mine(server, token, path=""):
    return ok(call(server, "GET", f"/api/players/me{path}", token))


def test_a_token_is_a_guests_key_here_and_at_the_next_table(server):
    table = RemoteTable(server, ["human", "bot:easy"])
    table.join("Blue")
    token = table.tokens[0]
    assert (mine(server, token)["name"], len(mine(server, token, "/games")["games"])) == ("Blue", 1)
    other = RemoteTable(server)
    other.join(token=token)
    assert table.call("DELETE", "", table.host).status_code == 204
    assert (other.view(0)["seat"], other.view()["seats"][0]["name"]) == (0, "Blue")


def test_guests_go_with_their_table(server):
    table, name = RemoteTable(server), f"Guest {secrets.token_hex(4)}"
    table.join(name), table.join()
    ok(table.call("POST", "/start", table.host))
    ok(table.call("POST", "/resign", table.tokens[0]))
    assert table.call("DELETE", "", table.host).status_code == 204
    assert name not in everything_stored(server.database_url)


def test_a_host_token_takes_one_seat_and_brings_guests_to_the_others(server):
    table = RemoteTable(server)
    assert [table.join(name, table.host) for name in ("Blue", "Green")] == [0, 1]
    seats = [(each["name"], each["is_host"]) for each in table.view()["seats"]]
    assert seats == [("Blue", True), ("Green", False)]
    assert [table.view(seat)["seat"] for seat in (0, 1)] == [0, 1]


def test_a_token_that_a_player_holds_gives_no_more_than_its_table(server):
    player, adopted = RemotePlayer(server, "Blue"), RemoteTable(server)
    own = RemoteTable(server, by=player)
    adopted.join("Blue")
    ok(player.call("POST", "/adoptions", {"code": adopted.code, "tokens": [adopted.tokens[0]]}))
    assert adopted.view(0)["seat"] == 0
    for token, elsewhere in ((own.host, adopted), (adopted.tokens[0], own)):
        assert refusal(call(server, "GET", "/api/players/me", token)) == (401, "signed_out")
        assert refusal(elsewhere.call("GET", "", token)) == (401, "bad_token")


def test_an_open_socket_keeps_its_seat_through_an_adoption(two_servers):
    one, other = two_servers
    table, player = RemoteTable.dealt(one), RemotePlayer(one, "Blue")
    with table.socket(table.tokens[0], server=other) as socket:
        socket.receive()
        ok(player.call("POST", "/adoptions", {"code": table.code, "tokens": [table.tokens[0]]}))
        while not socket.until(lambda view: view["seats"][0]["name"] == "Blue")["hands"]:
            pass


def test_a_name_is_stored_once_and_only_its_player_changes_it(two_servers):
    one, other = two_servers
    blue, green = RemotePlayer(one, "Blue"), RemotePlayer(one, "Green")
    first, second = (RemoteTable.between(one, blue, green) for _ in range(2))
    ok(first.call("POST", "/resign", green.key))
    assert refusal(second.call("PUT", "/seats/1/name", blue.key, {"name": "Loser"})) == (403, "own_name")
    name = f"Lime {secrets.token_hex(4)}"
    with first.socket(server=other) as socket:
        socket.receive()
        ok(second.call("PUT", "/seats/1/name", green.key, {"name": name}))
        socket.until(lambda view: view["seats"][1]["name"] == name)
    assert name in first.call("GET", "/record").text
    assert everything_stored(one.database_url).count(name) == 1


def test_a_table_that_is_made_with_another_tables_token_gets_a_token_of_its_own(server):
    first = RemoteTable.dealt(server)
    second = RemoteTable(server, by=SimpleNamespace(key=first.tokens[0]))
    assert refusal(first.call("GET", "", second.host)) == (401, "bad_token")
    assert [second.join(name, second.host) for name in ("Blue", "Green")] == [0, 1]


def the_host_picks_a_seat(server):
    table = RemoteTable(server)
    return table, "/seats", table.host, {"seat": 1}


def a_seat_follows_its_own_offer(server):
    table = RemoteTable.dealt(server)
    key = ok(table.call("POST", "/seats/0/offer", table.tokens[0]))["key"]
    return table, "/claims", table.tokens[0], {"key": key}


def a_leaver_follows_the_hosts_offer(server):
    table = RemoteTable.dealt(server)
    ok(table.call("DELETE", "/seats/0", table.tokens[0]))
    key = ok(table.call("POST", "/seats/0/offer", table.host))["key"]
    return table, "/claims", table.tokens[0], {"key": key}


def a_leaver_joins_the_lobby_again(server):
    table = RemoteTable(server)
    table.join()
    ok(table.call("DELETE", "/seats/0", table.tokens[0]))
    return table, "/seats", table.tokens[0], {}


@pytest.mark.parametrize(
    "arrange",
    [
        the_host_picks_a_seat,
        a_seat_follows_its_own_offer,
        a_leaver_follows_the_hosts_offer,
        a_leaver_joins_the_lobby_again,
    ],
)
def test_a_request_that_changed_its_tokens_role_is_known_when_it_comes_again(two_servers, arrange):
    table, path, token, body = arrange(two_servers[0])
    once = {"Idempotency-Key": secrets.token_hex(16)}

    def send(server):
        return ok(table.call("POST", path, token, body, server, headers=once))

    with ThreadPoolExecutor(2) as pool:
        first, twin = pool.map(send, two_servers)
    seats = table.view()["seats"]
    assert first == twin == send(two_servers[0])
    assert table.view()["seats"] == seats
