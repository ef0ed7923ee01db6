"""Every route of a table, with every role."""

import pytest

from tests.support.client import RemoteTable, call, ok

ANYONE = {"nobody", "host", "seat 0", "seat 1"}
MEMBERS = ANYONE - {"nobody"}
SEATS = {"seat 0", "seat 1"}
# Method, path, the table's phase, body, and who gets past the check of their token.
ROUTES = [
    ("GET", "", "playing", None, ANYONE),
    ("PATCH", "", "lobby", {"settings": {"hints": True}}, {"host"}),
    ("DELETE", "", "playing", None, {"host"}),
    ("GET", "/invitation", "lobby", None, ANYONE),
    ("POST", "/seats", "lobby", {}, ANYONE),
    ("PUT", "/seats/{seat}", "lobby", {"occupant": "bot:easy"}, {"host"}),
    ("DELETE", "/seats/{seat}", "playing", None, {"host", "seat 0"}),
    ("POST", "/seats/{seat}/swap", "lobby", {"to": 2}, {"host", "seat 0"}),
    ("POST", "/seats/{seat}/offer", "playing", None, {"host", "seat 0"}),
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
    ("GET", "/record", "playing", None, ANYONE),
]


def test_no_route_is_left_out(shared_server):
    paths = ok(call(shared_server, "GET", "/openapi.json"))["paths"]
    routes = {(method.upper(), path) for path in paths if "{code}" in path for method in paths[path]}
    assert routes == {(method, "/api/tables/{code}" + path) for method, path, *_ in ROUTES}


@pytest.mark.parametrize(
    ("method", "path", "phase", "body", "allowed"), ROUTES, ids=[" ".join(route[:2]) for route in ROUTES]
)
def test_only_the_right_tokens_work(shared_server, method, path, phase, body, allowed):
    def new_table():
        if phase == "playing":
            return RemoteTable.dealt(shared_server, settings={"hints": True})
        table = RemoteTable(shared_server, ["human"] * 4)
        table.join(), table.join()
        return table

    def tokens_of(table):
        return {"nobody": None, "host": table.host, "seat 0": table.tokens[0], "seat 1": table.tokens[1]}

    table, foreign = new_table(), new_table()
    strangers = {"made up": "x" * 43, "another host": foreign.host, "another seat": foreign.tokens[0]}
    before = table.view()
    for role, token in {**tokens_of(table), **strangers}.items():
        if role not in allowed:
            assert table.call(method, path.format(seat=0), token, body).status_code in (401, 403), role
    assert table.view() == before
    for role in allowed:
        table = new_table()
        answer = table.call(method, path.format(seat=0), tokens_of(table)[role], body)
        assert answer.is_success or answer.status_code == 409, (role, answer.text)
