"""Nobody can hold a game up for good, or take another's past. And whoever comes back is told."""

import pytest

from jackrow.records import parse_record
from tests.support.client import RemotePlayer, RemoteTable, ok, refusal

SLOW = {"pace": "slow", "turn_seconds": 86_400}


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def family(server):
    return [RemotePlayer(server, name) for name in ("Ann", "Bo", "Cy")]


def test_any_seat_starts_a_slow_clock_again_and_then_it_runs_for_that_turn(server, family):
    ann, bo, _ = family
    table = RemoteTable.between(server, ann, bo, settings=SLOW)
    assert refusal(table.call("PUT", "/clock", bo.key, {"paused": True})) == (403, "host_only")
    ok(table.call("PUT", "/clock", ann.key, {"paused": True}))
    assert not ok(table.call("PUT", "/clock", bo.key, {"paused": False}))["clock"]["paused"]
    assert refusal(table.call("PUT", "/clock", ann.key, {"paused": True})) == (409, "clock_must_run")
    table.play_one()
    assert ok(table.call("PUT", "/clock", ann.key, {"paused": True}))["clock"]["paused"]


def test_what_the_others_agreed_comes_when_the_last_who_has_not_leaves(server, family):
    ann, bo, cy = family
    paced, dealt = (RemoteTable.between(server, *family) for _ in range(2))
    for player in (ann, bo):
        ok(paced.call("PUT", "/pace", player.key, SLOW))
        ok(dealt.call("POST", "/resign", player.key))
    for player in (ann, bo):
        ok(dealt.call("POST", "/rematch", player.key, {"game": 1, "when_ready": True}))
    assert ok(paced.call("DELETE", "/seats/2", cy.key))["settings"]["pace"] == "slow"
    assert ok(dealt.call("DELETE", "/seats/2", cy.key))["game"] == 2
    assert [game["game"] for game in cy.games() if game["code"] == dealt.code] == [1]


def test_a_full_lobby_that_is_set_to_over_days_starts(server):
    table = RemoteTable(server)
    table.join(), table.join()
    assert ok(table.call("PATCH", "", table.host, {"settings": SLOW}))["phase"] == "playing"


def test_a_deleted_tables_games_stay_with_those_who_played_them(server, family):
    ann, bo, cy = family
    table = RemoteTable.between(server, ann, bo)
    ok(table.call("POST", "/resign", ann.key))
    assert bo.call("POST", "/seen", {}).is_success
    ok(table.call("POST", "/rematch", ann.key, {"game": 1}))
    with table.socket(bo.key) as socket:
        socket.receive()
        assert table.call("DELETE", "", ann.key).status_code == 204
        assert socket.error() == "no_table"
    listed = [(game["outcome"], game["is_news"], game["marks"]) for game in bo.games()]
    assert listed == [("won", True, ["table_closed"]), ("won", False, ["table_closed"])]
    assert parse_record(table.call("GET", "/record?game=1", bo.key).content).names == ("Ann", "Bo")
    assert ok(table.call("GET", "/review/outline?game=2", bo.key))["seat"] == 1
    for request in (
        ("GET", "", bo.key),
        ("POST", "/seats", bo.key),
        ("DELETE", "", ann.key),
        ("GET", "/record", cy.key),
    ):
        assert refusal(table.call(*request)) == (404, "no_table"), request


def test_coming_back_i_am_told_of_the_last_game_and_of_who_left(server, family):
    ann, bo, cy = family
    table = RemoteTable.between(server, *family)
    ok(table.call("POST", "/resign", ann.key)), ok(table.call("POST", "/resign", cy.key))
    ok(table.call("POST", "/rematch", ann.key, {"game": 1}))
    ok(table.call("DELETE", "/seats/2", cy.key))
    for _ in range(9):
        ok(table.call("POST", "/reactions", ann.key, {"reaction": "wow"}))
    view = ok(table.call("GET", "", bo.key))
    assert view["last_game"] == {"game": 1, "ending": "resignation", "winner": 1, "winning_seats": [1]}
    assert ("left", "Cy") in [(each["kind"], each["name"]) for each in view["notices"]]
