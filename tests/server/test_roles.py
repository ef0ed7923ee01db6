"""Every route of a table, with every role."""

import re
from itertools import product

import pytest

from jackrow import Game
from tests.support.client import RemotePlayer, RemoteTable, call, ok, opening, refusal

MEMBERS = {"host", "seat 0", "seat 1"}
ANYONE = {*MEMBERS, "nobody", "waiter", "another player"}
# A finished game can be reviewed with a token that holds no seat.
SPENT = {"made up", "another host", "another seat"}
GUESTS = {"another host", "another seat"}
"""A guest is a player, who may come to another table."""
SEATS = {"seat 0", "seat 1"}
# Method, path, the table's phase, body, and who gets past the check of their token.
ROUTES = [
    ("GET", "", "playing", None, ANYONE),
    ("PATCH", "", "lobby", {"settings": {"hints": True}}, {"host"}),
    ("DELETE", "", "playing", None, {"host"}),
    ("GET", "/discards", "playing", None, ANYONE),
    ("GET", "/invitation", "lobby", None, ANYONE),
    ("POST", "/seats", "lobby", {}, ANYONE | GUESTS),
    ("PUT", "/seats/{seat}", "lobby", {"occupant": "bot:easy"}, {"host"}),
    ("DELETE", "/seats/{seat}", "playing", None, {"host", "seat 0"}),
    ("POST", "/seats/{seat}/swap", "lobby", {"to": 2}, {"host", "seat 0"}),
    ("PUT", "/seats/{seat}/swap-request", "lobby", {"to": 1}, {"seat 0"}),
    ("DELETE", "/seats/{seat}/swap-request", "lobby", None, {"host", "seat 0"}),
    ("POST", "/seats/{seat}/offer", "playing", None, {"host", "seat 0"}),
    ("PUT", "/seats/{seat}/name", "playing", {"name": "Blue"}, {"host", "seat 0"}),
    ("POST", "/seats/{seat}/reclaim", "playing", None, {"seat 0"}),
    ("POST", "/waiting", "playing", {}, ANYONE | GUESTS),
    ("DELETE", "/waiting/{waiter}", "playing", None, {"host", "waiter"}),
    ("POST", "/waiting/{waiter}/seat", "playing", None, {"host"}),
    ("PUT", "/seats/{seat}/friend", "lobby", {"player": "00"}, {"host"}),
    ("DELETE", "/seats/{seat}/friend", "lobby", None, {"host"}),
    ("PUT", "/pace", "playing", {"pace": "slow"}, SEATS),
    ("DELETE", "/pace", "playing", None, SEATS),
    ("POST", "/claims", "playing", {"key": "guess"}, set()),
    ("PUT", "/seats/{seat}/stand-in", "playing", None, MEMBERS),
    ("DELETE", "/seats/{seat}/stand-in", "playing", None, {"seat 0"}),
    ("POST", "/host", "playing", None, SEATS),
    ("POST", "/start", "lobby", None, {"host"}),
    ("POST", "/moves", "playing", {"ply": 9, "move": "pass"}, SEATS),
    ("POST", "/undo", "playing", {"ply": 0}, set()),
    ("GET", "/hint", "playing", None, SEATS),
    ("POST", "/resign", "playing", None, SEATS),
    ("PUT", "/clock", "playing", {"paused": True}, {"host"}),
    ("POST", "/reactions", "playing", {"reaction": "wow"}, SEATS),
    ("POST", "/rematch", "playing", {"game": 1}, MEMBERS),
    ("POST", "/lobby", "playing", None, {"host"}),
    ("GET", "/review/outline", "playing", None, ANYONE | SPENT),
    ("POST", "/review/verdicts", "playing", None, ANYONE | SPENT),
    ("GET", "/record", "playing", None, ANYONE | SPENT),
]


def test_no_route_is_left_out(shared_server):
    paths = ok(call(shared_server, "GET", "/openapi.json"))["paths"]
    routes = {
        (method.upper(), path) for path in paths if path.startswith("/api/tables/") for method in paths[path]
    }
    assert routes == {(method, "/api/tables/{code}" + path) for method, path, *_ in ROUTES}


@pytest.fixture(scope="module")
def players(shared_server):
    return {role: RemotePlayer(shared_server, role) for role in ANYONE - {"nobody"}}


@pytest.mark.parametrize("with_keys", [False, True], ids=["tokens", "keys"])
@pytest.mark.parametrize(
    ("method", "path", "phase", "body", "allowed"), ROUTES, ids=[" ".join(route[:2]) for route in ROUTES]
)
def test_only_the_right_people_get_through(
    shared_server, players, with_keys, method, path, phase, body, allowed
):
    keys = {role: player.key for role, player in players.items()} if with_keys else {}
    if with_keys and path.endswith("/name"):  # The host can correct only a guest's.
        allowed = {"seat 0"}

    def new_table():
        dealt = {"settings": {"hints": True}, "opening": opening(Game(seed=1))} if phase == "playing" else {}
        table = RemoteTable(
            shared_server, ["human"] * (2 if dealt else 4), with_keys and players["host"], **dealt
        )
        table.join(token=keys.get("seat 0")), table.join(token=keys.get("seat 1"))
        tokens = {"nobody": None, "another player": players["another player"].key, "host": table.host}
        tokens |= {"seat 0": table.tokens[0], "seat 1": table.tokens[1], **keys}
        if dealt:
            ok(table.call("POST", "/start", table.host))
            tokens["waiter"] = ok(table.call("POST", "/waiting", keys.get("waiter")))["token"]
        return table, tokens

    def send(table, token):
        return table.call(method, path.format(seat=0, waiter=1), token, body)

    table, tokens = new_table()
    foreign = RemoteTable(shared_server)
    foreign.join()
    strangers = {
        "made up": "x" * 43,
        "made-up key": "player." + "x" * 43,
        "no cookie": f"@{players['host'].id}",
    }
    strangers |= {"another host": foreign.host, "another seat": foreign.tokens[0]}
    before = table.view()
    for role, token in (tokens | strangers).items():
        if role not in allowed:
            assert send(table, token).status_code in (401, 403), role
        elif role in SPENT and allowed >= SPENT:
            assert refusal(send(table, token)) == (409, "not_over"), role
    assert table.view() == before
    for role in sorted(allowed & tokens.keys()):
        answer = send(table, tokens[role])
        assert answer.is_success or answer.status_code == 409, (role, answer.text)
        if answer.is_success and method != "GET":
            table, tokens = new_table()


def test_a_players_routes_take_only_a_key_and_the_owners_only_the_owner(shared_server, players):
    paths = ok(call(shared_server, "GET", "/openapi.json"))["paths"]
    table = RemoteTable(shared_server, by=players["host"])
    refused = {
        "/api/players/me": [None, table.host, "player.x", f"@{players['host'].id}"],
        "/api/owner/": [None, table.host, players["host"].key],
    }
    for start, tokens in refused.items():
        routes = [(method, path) for path in paths if path.startswith(start) for method in paths[path]]
        assert len(routes) >= 4
        for (method, path), token in product(routes, tokens):
            filled = re.sub(r"\{\w+\}", "0", path.replace("{code}", table.code))
            assert call(shared_server, method, filled, token, {}).status_code in (401, 403), (method, path)
